//! Grids and emitters: many bodies from one description.

use std::f64::consts::TAU;

use hazumi::{Vec2, limits::*};

use super::body::BodySpec;
use super::field::{LARGEST_COUNT, Parse, text};
use super::record::{Record, Slot::*, Slots, require};
use crate::problem::within;
use crate::{Color, Look, Problem, Result, Value, limits};

/// A body, and how its copies differ.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pattern {
    /// Always given, once read.
    body: Option<BodySpec>,
    /// The width and height of the box, centred on a copy's place, that it lands in at random.
    spread: Vec2,
    seed: u64,
    fills: Vec<Color>,
}

impl Pattern {
    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("body", Plain(&mut self.body)),
            ("spread", Ranged(&mut self.spread, 0.0, LARGEST_SIZE)),
            ("seed", Plain(&mut self.seed)),
            ("fills", Plain(&mut self.fills)),
        ]
    }

    pub fn body(&self) -> BodySpec {
        self.body.clone().unwrap_or_else(BodySpec::new)
    }

    pub fn look(&self) -> Option<&Look> {
        self.body.as_ref().map(|body| &body.look)
    }

    fn copy(&self, number: u64) -> BodySpec {
        let mut body = self.body();
        body.def.position +=
            Vec2::new(self.spread.x * self.chance(number, 0), self.spread.y * self.chance(number, 1));
        if !self.fills.is_empty() {
            body.look.fill = Some(self.fills[(number % self.fills.len() as u64) as usize].clone());
        }
        body
    }

    /// From −0.5 up to 0.5. It is a hash (SplitMix64's) of the copy's number, so there is no state to save.
    /// Scene files depend on these very numbers: never change them.
    fn chance(&self, number: u64, channel: u64) -> f64 {
        let mix = |bits: u64| {
            let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ (bits >> 31)
        };
        (mix(mix(self.seed) ^ (number << 2 | channel)) >> 11) as f64 / (1u64 << 53) as f64 - 0.5
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pattern: Pattern,
    columns: u64,
    rows: u64,
    spacing: Vec2,
    /// Odd rows lie between the columns of the even ones, and so hold one body fewer.
    stagger: bool,
}

impl Grid {
    pub fn read(value: &Value) -> Result<Self> {
        let mut grid = Self::new();
        grid.read_keys(value)?;
        require(value, &["body", "spacing"])?;
        if let Some(name) = value.get("body").and_then(|body| body.given("name")) {
            // Its copies add a dash and up to seven digits.
            within("body", within("name", text(name, limits::NAME - 8)))?;
        }
        Ok(grid)
    }

    fn new() -> Self {
        Self { pattern: Pattern::default(), columns: 1, rows: 1, spacing: Vec2::ZERO, stagger: false }
    }

    pub fn count(&self) -> u64 {
        self.columns * self.rows - if self.stagger { self.rows / 2 } else { 0 }
    }

    /// Row by row from the top, each from the left.
    pub fn each_body(&self, visit: &mut dyn FnMut(BodySpec) -> Result<()>) -> Result<()> {
        let mut number = 0;
        for row in 0..self.rows {
            let is_shifted = self.stagger && row % 2 == 1;
            for column in 0..self.columns - u64::from(is_shifted) {
                let mut body = self.pattern.copy(number);
                let across = column as f64 + if is_shifted { 0.5 } else { 0.0 };
                body.def.position += Vec2::new(self.spacing.x * across, self.spacing.y * row as f64);
                body.traits.name = body.traits.name.map(|name| format!("{name}-{number}").into());
                visit(body)?;
                number += 1;
            }
        }
        Ok(())
    }
}

impl Record for Grid {
    fn what(&self) -> &'static str {
        "a grid"
    }

    fn slots(&mut self) -> Slots<'_> {
        let mut slots = self.pattern.slots();
        slots.extend([
            ("columns", Ranged(&mut self.columns, 1.0, BODIES as f64)),
            ("rows", Ranged(&mut self.rows, 1.0, BODIES as f64)),
            ("spacing", Ranged(&mut self.spacing, -LARGEST_SIZE, LARGEST_SIZE)),
            ("stagger", Plain(&mut self.stagger)),
        ]);
        slots
    }

    fn blank(&self) -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Emitter {
    pub pattern: Pattern,
    /// Bodies a second.
    pub rate: f64,
    /// The most that are alive at once.
    pub cap: u64,
    /// At the cap, the oldest makes way.
    pub recycle: bool,
    total: Option<u64>,
    angle_spread: f64,
    speed_spread: f64,
    emitted: u64,
}

impl Emitter {
    fn new() -> Self {
        Self {
            pattern: Pattern::default(),
            rate: 10.0,
            cap: 100,
            recycle: false,
            total: None,
            angle_spread: 0.0,
            speed_spread: 0.0,
            emitted: 0,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.rate == 0.0 || self.cap == 0 || self.total.is_some_and(|total| self.emitted >= total)
    }

    pub fn count_one(&mut self) {
        self.emitted = (self.emitted + 1) % (LARGEST_COUNT + 1);
    }

    pub fn next_body(&self) -> BodySpec {
        let mut body = self.pattern.copy(self.emitted);
        let (velocity, speed) = (body.def.velocity, body.def.velocity.length());
        let direction = if speed > 0.0 { velocity / speed } else { Vec2::new(1.0, 0.0) };
        let velocity = velocity + direction * (self.speed_spread * self.pattern.chance(self.emitted, 2));
        body.def.velocity = velocity.rotate(self.angle_spread * self.pattern.chance(self.emitted, 3));
        body
    }
}

impl Parse for Emitter {
    fn parse(value: &Value) -> Result<Self> {
        let mut emitter = Self::new();
        emitter.read_keys(value)?;
        require(value, &["body"])?;
        if value.get("body").is_some_and(|body| body.given("name").is_some()) {
            let problem =
                Problem::new("would be the name of every body emitted").with_fix("Give them tags instead.");
            return Err(problem.about_key("name").at_key("body"));
        }
        Ok(emitter)
    }

    fn write(&self) -> Value {
        self.clone().write_keys()
    }
}

impl Record for Emitter {
    fn what(&self) -> &'static str {
        "an emitter"
    }

    fn slots(&mut self) -> Slots<'_> {
        let mut slots = self.pattern.slots();
        slots.extend([
            ("rate", Ranged(&mut self.rate, 0.0, limits::EMITTER_RATE)),
            ("cap", Ranged(&mut self.cap, 0.0, BODIES as f64)),
            ("recycle", Plain(&mut self.recycle)),
            ("total", Plain(&mut self.total)),
            // A whole turn, with room for rounding.
            ("angleSpread", Angle(&mut self.angle_spread, TAU + 0.02)),
            ("speedSpread", Ranged(&mut self.speed_spread, 0.0, SPEED)),
            ("emitted", Plain(&mut self.emitted)),
        ]);
        slots
    }

    fn blank(&self) -> Self {
        Self::new()
    }
}
