//! The top level of a scene file.

use std::sync::Arc;

use hazumi::{Bounds, Settings, Stepping, Vec2, limits::COORDINATE};

use super::body::LeaveView;
use super::control::Control;
use super::field::{Parse, words};
use super::record::{Record, Slot::*, Slots};
use super::repeat::Emitter;
use crate::problem::{show, within};
use crate::{Color, Problem, Result, Value, limits};

words!(Stepping { Exact: "exact", Classic: "classic" });
words!(Side { Left: "left", Right: "right", Top: "top", Bottom: "bottom" });

const DEFAULT_SIZE: Vec2 = Vec2::new(400.0, 400.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// The sides of the view that have a wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Walls(pub Vec<Side>);

/// Every top-level key but the lists of bodies, grids, springs and joints.
#[derive(Clone, Debug)]
pub(crate) struct SceneSettings {
    schema: Option<String>,
    pub title: String,
    pub description: String,
    pub size: Option<Vec2>,
    pub background: Color,
    /// A copy of the world's, which may have been changed there since.
    pub engine: Settings,
    /// A copy, like `engine`.
    pub pointer: Vec2,
    pub walls: Walls,
    pub draggable: bool,
    pub leave_view: LeaveView,
    pub data: Option<Arc<Value>>,
    pub controls: Vec<Control>,
    pub emitters: Vec<Emitter>,
}

impl Default for SceneSettings {
    fn default() -> Self {
        Self {
            schema: None,
            title: String::new(),
            description: String::new(),
            size: None,
            background: Color::background(),
            engine: Settings::default(),
            pointer: Vec2::ZERO,
            walls: Walls::default(),
            draggable: false,
            leave_view: LeaveView::Keep,
            data: None,
            controls: Vec::new(),
            emitters: Vec::new(),
        }
    }
}

impl SceneSettings {
    /// Changes the keys that `value` has.
    pub fn patch(&mut self, value: &Value) -> Result<()> {
        // A newer file is likely to have keys that are unknown here, which would be the wrong complaint.
        within("version", value.given("version").map_or(Ok(()), check_version))?;
        for list in ["controls", "grids", "emitters"] {
            if value.get(list).and_then(Value::as_array).is_some_and(|items| items.len() > limits::RULES) {
                return Err(Problem::new(format!("must have at most {} items", limits::RULES)).at_key(list));
            }
        }
        self.read_keys(value)?;
        self.fit_view();
        Ok(())
    }

    pub fn fit_view(&mut self) {
        self.engine.view = Some(Bounds::new(Vec2::ZERO, self.size()));
    }

    pub fn size(&self) -> Vec2 {
        self.size.unwrap_or(DEFAULT_SIZE)
    }
}

fn check_version(value: &Value) -> Result<()> {
    match u64::parse(value)? {
        0 => Err(Problem::expected("at least 1", value)),
        version if version > u64::from(limits::VERSION) => {
            let (version, newest) = (show(version as f64), limits::VERSION);
            Err(Problem::new(format!("is {version}, but this release reads scenes up to version {newest}"))
                .with_fix("Update Hazumi."))
        }
        _ => Ok(()),
    }
}

impl Record for SceneSettings {
    fn what(&self) -> &'static str {
        "a scene"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("$schema", Plain(&mut self.schema)),
            ("version", Later),
            ("title", Plain(&mut self.title)),
            ("description", Plain(&mut self.description)),
            ("size", Ranged(&mut self.size, 1.0, limits::VIEW_SIZE)),
            ("background", Plain(&mut self.background)),
            ("gravity", Plain(&mut self.engine.gravity)),
            ("stepRate", Plain(&mut self.engine.step_rate)),
            ("stepping", Plain(&mut self.engine.stepping)),
            ("sleep", Plain(&mut self.engine.sleep)),
            ("topSpeed", Plain(&mut self.engine.top_speed)),
            ("walls", Plain(&mut self.walls)),
            ("pointer", Ranged(&mut self.pointer, -COORDINATE, COORDINATE)),
            ("draggable", Plain(&mut self.draggable)),
            ("leaveView", Plain(&mut self.leave_view)),
            ("data", Plain(&mut self.data)),
            ("bodies", Later),
            ("grids", Later),
            ("springs", Later),
            ("joints", Later),
            ("ignore", Later),
            ("controls", Plain(&mut self.controls)),
            ("emitters", Plain(&mut self.emitters)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

impl Parse for Walls {
    fn parse(value: &Value) -> Result<Self> {
        let sides = match value {
            Value::Bool(false) => Vec::new(),
            Value::Bool(true) => vec![Side::Left, Side::Right, Side::Top, Side::Bottom],
            Value::Array(_) => Vec::parse(value)?,
            _ => {
                return Err(Problem::expected(r#"true, false or a list of sides such as ["bottom"]"#, value));
            }
        };
        match (0..sides.len()).find(|&index| sides[..index].contains(&sides[index])) {
            Some(index) => Err(Problem::new("is given twice").at_index(index)),
            None => Ok(Self(sides)),
        }
    }

    fn write(&self) -> Value {
        if self.0.len() == 4 { true.into() } else { self.0.write() }
    }
}
