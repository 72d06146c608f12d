//! Characters. One is an ordinary dynamic body, with no friction, whose legs are a force. Before a step, `steer` works
//! out that force and makes its jumps; afterwards, `settle` keeps it on the ground. Both feel their way with `probe`.

mod probe;
mod settle;
mod steer;

use crate::base::check;
use crate::model::body::{Flags, State};
use crate::model::character::Gait;
use crate::{BodyMut, Character, Error, Result, Vec2, World};

/// One character, during `steer` or `settle`.
struct Walker<'a> {
    world: &'a mut World,
    body: u32,
    def: Character,
    gait: Gait,
    /// Its own, in px/s².
    gravity: Vec2,
    /// A unit vector against that, or zero when it is seen from above.
    up: Vec2,
    duration: f64,
}

/// How a character began a step.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    body: u32,
    start: Vec2,
    /// Its velocity at the start, and that at the end if nothing were in the way.
    velocities: [Vec2; 2],
}

impl World {
    /// Runs `work` on a character that is awake.
    fn with_walker<T>(&mut self, body: u32, work: impl FnOnce(&mut Walker) -> T) -> Option<T> {
        let (state, info) = (self.model.bodies.state(body), self.model.bodies.info(body));
        let def = info.def.character.filter(|_| state.flags.has_all(Flags::CHARACTER | Flags::AWAKE))?;
        let (gait, gravity) =
            (**info.extras().gait.as_ref()?, self.model.settings.gravity * info.def.gravity_scale);
        let (up, duration) = ((-gravity).split_or(Vec2::ZERO).0, self.model.settings.duration());
        let mut walker = Walker { world: self, body, def, gait, gravity, up, duration };
        let result = work(&mut walker);
        walker.keep_gait();
        Some(result)
    }

    #[inline(never)]
    pub(super) fn steer_characters(&mut self) -> Vec<Stride> {
        let count = self.model.bodies.characters.len();
        let steer =
            |index: usize| self.with_walker(self.model.bodies.characters[index], |walker| walker.steer());
        (0..count).filter_map(steer).collect()
    }

    #[inline(never)]
    pub(super) fn settle_characters(&mut self, strides: Vec<Stride>) {
        for stride in strides {
            self.with_walker(stride.body, |walker| walker.settle(stride));
        }
    }
}

impl Walker<'_> {
    fn state(&self) -> &State {
        self.world.model.bodies.state(self.body)
    }

    fn state_mut(&mut self) -> &mut State {
        self.world.model.bodies.state_mut(self.body)
    }

    /// Where forces and contacts can see it.
    fn keep_gait(&mut self) {
        let gait = self.gait;
        self.state_mut().support = gait.ground.or(gait.wall).map_or(Vec2::ZERO, |surface| surface.normal);
        self.state_mut().flags.set(Flags::DROPPING, gait.dropping > 0.0);
        self.world.model.bodies.gait_mut(self.body).into_iter().for_each(|own| *own = gait);
    }

    /// Moves it, keeping its contacts.
    fn nudge(&mut self, shift: Vec2) {
        self.state_mut().centre += shift;
        self.world.pipeline.broad_phase.place(&mut self.world.model.bodies, self.body);
    }
}

impl BodyMut<'_> {
    /// Makes a character walk, until the next call: `[-1, 0]` is left at full speed, and `[1, 0]` right. With gravity, only
    /// x counts. Without, it walks in any direction, and no faster than its speed.
    pub fn walk(&mut self, direction: impl Into<Vec2>) -> Result<()> {
        let direction = direction.into();
        check::vector("direction", direction, crate::limits::SPEED)?;
        self.ask(|gait| std::mem::replace(&mut gait.walk, direction) != direction)
    }

    /// Makes a character jump in the next step, or as soon as it can within its `jump_buffer`.
    pub fn jump(&mut self) -> Result<()> {
        self.ask(|gait| {
            (gait.jump_wanted, gait.is_cut) = (Some(0.0), false);
            true
        })
    }

    /// Cuts a character's jump short, as when the button is let go.
    pub fn cut_jump(&mut self) -> Result<()> {
        self.ask(|gait| {
            gait.is_cut = gait.is_jumping || gait.jump_wanted.is_some();
            false
        })
    }

    /// Drops a character through the one-way floor that it stands on, if it stands on one.
    pub fn drop_through(&mut self) -> Result<()> {
        self.ask(|_| true)?;
        self.world.with_walker(self.index, |walker| walker.begin_drop());
        Ok(())
    }

    /// `change` says whether the character must wake.
    fn ask(&mut self, change: impl FnOnce(&mut Gait) -> bool) -> Result<()> {
        let bodies = &mut self.world.model.bodies;
        if bodies.info(self.index).def.character.is_none() {
            return Err(Error::invalid("character", "must be set for the body to walk, jump or drop"));
        }
        if bodies.gait_mut(self.index).is_some_and(change) {
            bodies.wake(self.index);
        }
        Ok(())
    }
}
