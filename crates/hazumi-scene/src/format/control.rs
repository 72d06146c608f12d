//! Controls: what a press, a release or a key does.

use hazumi::{Vec2, limits::*};

use super::field::{Parse, Text, words};
use super::record::{Record, Slot::*, Slots, conflict, require};
use crate::{Problem, Result, Value, suggest};

/// The keys that a control can name: places on the keyboard, as the web's `KeyboardEvent.code` has them.
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "Escape", "Tab", "Backspace",
    "ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight",
    "KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI", "KeyJ", "KeyK", "KeyL", "KeyM",
    "KeyN", "KeyO", "KeyP", "KeyQ", "KeyR", "KeyS", "KeyT", "KeyU", "KeyV", "KeyW", "KeyX", "KeyY", "KeyZ",
    "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
    "Comma", "Period", "Slash", "Semicolon", "Quote", "BracketLeft", "BracketRight", "Backslash", "Backquote",
    "Minus", "Equal", "Insert", "Delete", "Home", "End", "PageUp", "PageDown",
];

words!(Trigger {
    Press: "press",
    Release: "release",
    KeyDown: "keyDown",
    KeyUp: "keyUp",
    KeyHeld: "keyHeld"
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Press,
    Release,
    KeyDown,
    KeyUp,
    /// Every step for which the key is down.
    KeyHeld,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Point(Vec2),
    Pointer,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk(pub Vec2);

/// Its body or joint is looked up each time that it fires, so it works again on a new one of the same name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Control {
    /// Always given, once read.
    pub on: Option<Trigger>,
    pub key: Option<Text>,
    pub body: Option<Text>,
    pub position: Option<Place>,
    pub angle: Option<f64>,
    pub velocity: Option<Vec2>,
    pub spin: Option<f64>,
    /// A direction; a number is one to the right.
    pub walk: Option<Walk>,
    /// False cuts a jump short.
    pub jump: Option<bool>,
    pub drop: Option<bool>,
    pub joint: Option<Text>,
    pub motor_speed: Option<f64>,
}

impl Parse for Control {
    fn parse(value: &Value) -> Result<Self> {
        let mut control = Self::default();
        control.read_keys(value)?;
        require(value, &["on"])?;
        match (control.on, &control.key) {
            (Some(Trigger::Press | Trigger::Release), None) => {}
            (Some(Trigger::Press | Trigger::Release), Some(_)) => {
                let fix = r#"For a key, write "on": "keyDown" or "keyUp"."#;
                return Err(Problem::new("has no use in a control of the pointer")
                    .with_fix(fix)
                    .about_key("key"));
            }
            (_, None) => require(value, &["key"])?,
            (_, Some(key)) => check_key(key).map_err(|problem| problem.at_key("key"))?,
        }
        let of_body = ["position", "angle", "velocity", "spin", "walk", "jump", "drop", "body"]
            .into_iter()
            .find(|k| value.given(k).is_some());
        let of_joint = ["motorSpeed", "joint"].into_iter().find(|key| value.given(key).is_some());
        match (of_body, of_joint) {
            (Some(key), Some(other)) => return Err(conflict(other, key)),
            (None, Some(_)) => require(value, &["joint", "motorSpeed"])?,
            (None | Some("body"), None) => {
                let fix = "Give a body and its position, angle, velocity, spin, walk, jump or drop, or a joint and its motorSpeed.";
                return Err(Problem::new("does nothing").with_fix(fix));
            }
            (Some(_), None) => require(value, &["body"])?,
        }
        Ok(control)
    }

    fn write(&self) -> Value {
        self.clone().write_keys()
    }
}

fn check_key(key: &str) -> Result<()> {
    if KEYS.contains(&key) {
        return Ok(());
    }
    let guess = match key.as_bytes() {
        b" " => "Space".into(),
        [digit] if digit.is_ascii_digit() => format!("Digit{key}"),
        [letter] if letter.is_ascii_alphabetic() => format!("Key{key}"),
        _ => key.into(),
    };
    Err(Problem::expected(r#"a key's code, such as "ArrowLeft", "Space", "KeyA" or "Digit1""#, &key.into())
        .or_meant(suggest::nearest(&guess, &mut KEYS.iter().copied())))
}

impl Record for Control {
    fn what(&self) -> &'static str {
        "a control"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("on", Plain(&mut self.on)),
            ("key", Plain(&mut self.key)),
            ("body", Plain(&mut self.body)),
            ("position", Plain(&mut self.position)),
            ("angle", Angle(&mut self.angle, ANGLE)),
            ("velocity", Ranged(&mut self.velocity, -SPEED, SPEED)),
            ("spin", Angle(&mut self.spin, SPEED)),
            ("walk", Ranged(&mut self.walk, -1.0, 1.0)),
            ("jump", Plain(&mut self.jump)),
            ("drop", Plain(&mut self.drop)),
            ("joint", Plain(&mut self.joint)),
            ("motorSpeed", Angle(&mut self.motor_speed, SPEED)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

/// Reads a point within the world's limits.
pub(crate) fn read_place(value: &Value) -> Result<Vec2> {
    let mut point = Vec2::ZERO;
    Ranged(&mut point, -COORDINATE, COORDINATE).assign(value).map(|()| point)
}

impl Parse for Place {
    fn parse(value: &Value) -> Result<Self> {
        match value {
            Value::String(word) if word == "pointer" => Ok(Self::Pointer),
            Value::String(_) => Err(Problem::expected(r#"a point [x, y] or "pointer""#, value)),
            _ => read_place(value).map(Self::Point),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Point(point) => (*point).into(),
            Self::Pointer => "pointer".into(),
        }
    }
}

impl Parse for Walk {
    fn parse(value: &Value) -> Result<Self> {
        if value.as_array().is_some() {
            Vec2::parse(value)
        } else {
            f64::parse(value).map(|x| Vec2::new(x, 0.0))
        }
        .map(Self)
    }

    fn write(&self) -> Value {
        if self.0.y == 0.0 { self.0.x.into() } else { self.0.into() }
    }
}
