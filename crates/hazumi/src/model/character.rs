//! Characters as users describe them, and what one remembers from step to step.

use crate::base::builder::setters;
use crate::base::{check, limits};
use crate::{BodyId, PartRef, Result, Vec2};

/// Makes a dynamic body walk and jump. It does not turn, and has no friction of its own.
///
/// Up is against its gravity. Without gravity it is seen from above, and walks in any direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Its full walking speed, in px/s along the ground. The default is 200.
    pub speed: f64,
    /// The seconds that it takes to reach that speed, or to stop. The default is 0.1.
    pub acceleration_time: f64,
    /// The share of that acceleration that it has in the air. The default is 0.6.
    pub air_control: f64,
    /// In px. The default is 80.
    pub jump_height: f64,
    /// The share of its rising speed that a jump keeps when it is cut short. The default is 0.5.
    pub jump_cut: f64,
    /// How many more jumps it has in the air. The default is 0.
    pub air_jumps: u32,
    /// For this many seconds after it has walked off an edge, it can still jump. The default is 0.1.
    pub coyote_time: f64,
    /// A jump that is asked for up to this many seconds before it lands is still made. The default is 0.1.
    pub jump_buffer: f64,
    /// The steepest ground that it stands on, in radians. The default is 50°.
    pub max_slope: f64,
    /// The highest step that it walks up or down, in px. The default is 8.
    pub step_height: f64,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            speed: 200.0,
            acceleration_time: 0.1,
            air_control: 0.6,
            jump_height: 80.0,
            jump_cut: 0.5,
            air_jumps: 0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            max_slope: 50_f64.to_radians(),
            step_height: 8.0,
        }
    }
}

impl Character {
    setters! {
        speed: f64, acceleration_time: f64, air_control: f64, jump_height: f64, jump_cut: f64, air_jumps: u32,
        coyote_time: f64, jump_buffer: f64, max_slope: f64, step_height: f64,
    }

    pub(crate) fn check(&self) -> Result<()> {
        let ranges = [
            ("speed", self.speed, limits::SPEED),
            ("acceleration_time", self.acceleration_time, 1e3),
            ("air_control", self.air_control, 1.0),
            ("jump_height", self.jump_height, limits::LARGEST_SIZE),
            ("jump_cut", self.jump_cut, 1.0),
            ("coyote_time", self.coyote_time, 1e3),
            ("jump_buffer", self.jump_buffer, 1e3),
            ("max_slope", self.max_slope, 1.55),
            ("step_height", self.step_height, limits::LARGEST_SIZE),
        ];
        ranges.into_iter().try_for_each(|(field, value, most)| check::range(field, value, 0.0, most))
    }
}

/// The ground that a character stands on, or the wall that it touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Whose it is.
    pub body: BodyId,
    /// Which of that body's shapes.
    pub part: PartRef,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, towards the character.
    pub normal: Vec2,
}

/// What a character has been asked to do, and where it has got to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gait {
    /// As a share of its speed.
    pub walk: Vec2,
    /// For how many seconds a jump that was asked for has waited.
    pub jump_wanted: Option<f64>,
    /// Whether that jump, or the one in hand, is to be cut short.
    pub is_cut: bool,
    /// Whether it is rising from a jump.
    pub is_jumping: bool,
    pub air_jumps_made: u32,
    /// For how many more seconds it may jump as if on the ground.
    pub coyote: f64,
    /// For how many more seconds it passes through one-way floors.
    pub dropping: f64,
    pub ground: Option<Surface>,
    pub wall: Option<Surface>,
    /// The velocity of the ground that it stands on, or last stood on.
    pub carried: Vec2,
    /// The part of its speed across gravity that is its own doing, in px/s. Only that part is braked in the air.
    pub stride: f64,
    /// What its legs add to its acceleration in this step.
    pub effort: Vec2,
}

impl Gait {
    /// It keeps what it has been asked to do, and nothing of where it was.
    pub fn teleported(&self) -> Self {
        Self { walk: self.walk, jump_wanted: self.jump_wanted, is_cut: self.is_cut, ..Self::default() }
    }
}
