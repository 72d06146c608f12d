//! The pointer and the keys. A step sees only their state, never their events, so a row of state for each
//! step replays a whole run.

use hazumi::Vec2;

use super::Scene;
use crate::format::read_place;
use crate::problem::within;
use crate::{Problem, Result, limits};

/// The state of the pointer and the keyboard for one step.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Where the pointer is, in the scene's coordinates.
    pub pointer: Vec2,
    /// Whether it is pressed.
    pub down: bool,
    /// The codes of the keys that are held, such as `ArrowLeft`.
    pub keys: Vec<String>,
}

impl Input {
    /// An input from its parts.
    pub fn new(pointer: impl Into<Vec2>, down: bool, keys: Vec<String>) -> Self {
        Self { pointer: pointer.into(), down, keys }
    }

    pub(super) fn holds(&self, code: &str) -> bool {
        self.keys.iter().any(|key| key == code)
    }

    fn hold(&mut self, code: &str, held: bool) {
        if !held {
            self.keys.retain(|key| key != code);
        } else if !self.holds(code) && self.keys.len() < limits::HELD && code.len() <= limits::NAME {
            self.keys.push(code.into());
        }
    }
}

#[derive(Clone)]
pub(super) struct Inputs {
    /// What the step before the last one used.
    pub previous: Input,
    /// What the last step used.
    pub used: Input,
    /// What the next step will use: each button's first change since the last step, so that no tap is lost.
    pub next: Input,
    /// How things really stand, which the step after that will use.
    pub latest: Input,
    /// Where the pointer went after a press that no step had seen yet.
    pub deferred: Option<Vec2>,
}

impl Inputs {
    pub fn new(pointer: Vec2) -> Self {
        let idle = Input::new(pointer, false, Vec::new());
        Self { previous: idle.clone(), used: idle.clone(), next: idle.clone(), latest: idle, deferred: None }
    }

    fn advance(&mut self, pointer: Vec2) {
        std::mem::swap(&mut self.previous, &mut self.used);
        std::mem::swap(&mut self.used, &mut self.next);
        self.used.pointer = pointer;
        self.next.down = self.latest.down;
        self.next.keys.clone_from(&self.latest.keys);
    }

    fn is_press_unseen(&self) -> bool {
        self.next.down && !self.used.down
    }

    pub fn is_pending(&self) -> bool {
        self.deferred.is_some() || self.next.down != self.used.down || self.next.keys != self.used.keys
    }
}

impl Scene {
    /// Moves the pointer. After a press it stays put until a step has seen that, so that a flick grabs what it
    /// landed on: move first, then press.
    pub fn set_pointer(&mut self, pointer: impl Into<Vec2>) -> Result<()> {
        let pointer = pointer.into();
        if self.inputs.is_press_unseen() {
            self.inputs.deferred = Some(within("pointer", read_place(&pointer.into()))?);
        } else {
            self.world.set_pointer(pointer)?;
            self.inputs.deferred = None;
        }
        Ok(())
    }

    /// Presses or releases the pointer, from the next step on. A tap between two steps lasts for one.
    pub fn set_down(&mut self, down: bool) {
        let inputs = &mut self.inputs;
        inputs.latest.down = down;
        if down != inputs.used.down {
            inputs.next.down = down;
        }
    }

    /// Presses or releases the key with this code, from the next step on. A tap between two steps lasts for
    /// one. Keys beyond [`limits::HELD`] are not noticed, as on a real keyboard.
    pub fn set_key(&mut self, code: &str, held: bool) {
        let inputs = &mut self.inputs;
        inputs.latest.hold(code, held);
        if held != inputs.used.holds(code) {
            inputs.next.hold(code, held);
        }
    }

    /// Sets exactly what the next step will use, and later ones until something changes it.
    pub fn set_input(&mut self, input: &Input) -> Result<()> {
        if input.keys.len() > limits::HELD {
            return Err(Problem::new(format!("must have at most {} items", limits::HELD)).at_key("keys"));
        }
        self.world.set_pointer(input.pointer)?;
        self.inputs.deferred = None;
        self.inputs.next.clone_from(input);
        self.inputs.latest.clone_from(input);
        Ok(())
    }

    /// What the last step used. Given to [`Self::set_input`] before the same step of another run, it has the
    /// same effect to the last bit.
    pub fn input(&self) -> &Input {
        &self.inputs.used
    }

    pub(super) fn advance_input(&mut self) {
        if !self.inputs.is_press_unseen()
            && let Some(pointer) = self.inputs.deferred.take()
        {
            // It was checked when it was deferred.
            let _ = self.world.set_pointer(pointer);
        }
        self.inputs.advance(self.world.pointer());
    }
}
