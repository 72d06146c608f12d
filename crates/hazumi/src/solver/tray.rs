//! Contacts in lanes, ready for the kernels: all of a world's, or those of one band.

use super::Levers;
use super::ball::BallBatch;
use super::hull::HullBatch;
use super::palette::{Palette, Pass, Seat};
use super::sheet::Sheets;
use super::softness::Softness;
use crate::contact::Contact;
use crate::crew::Crew;
use crate::math::Both;
use crate::reserve::Room;

/// A contact's frequency over the substep rate, between movers and against fixed geometry; and its damping ratio.
const BALL_SPRINGS: ([f64; 2], f64) = ([0.25, 0.5], 10.0);
/// Above √2 / 2π, a tall stack's slowest swaying grows instead of dying out. Stacks of boxes sway; piles of balls don't.
const HULL_SPRINGS: ([f64; 2], f64) = ([0.19, 0.38], 2.0);

/// For balls and then hulls: between movers, and against fixed geometry.
pub(super) type Softnesses = [[Softness; 2]; 2];

pub(super) fn softnesses(substep: f64) -> Softnesses {
    [BALL_SPRINGS, HULL_SPRINGS]
        .both(|(shares, damping)| shares.both(|share| Softness::new(share, damping, substep)))
}

/// Bodies in slots before this one have no colours barred, since in a small world each colour costs a batch.
const FIRST_SCRAMBLED: u32 = 64;

/// Bars a contact from the first two colours, as if at random. A lattice would otherwise get a regular colouring, and some
/// of those keep a wide pile shaking.
#[inline(always)]
fn barred_colours(contact: &Contact) -> u32 {
    let [a, b] = contact.key.bodies;
    let hash = (a.wrapping_mul(0x9E37_79B1) ^ b).wrapping_mul(0x85EB_CA6B);
    if b < FIRST_SCRAMBLED { 0 } else { hash >> 30 }
}

/// What a dynamic body is up against, in the order of solving: fixed geometry has the last word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Against {
    Dynamic,
    Kinematic,
    Fixed,
}

/// What a contact's two bodies are to the solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roles {
    pub dynamic: [bool; 2],
    pub against: Against,
}

/// Where the solver has a contact in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Slot {
    /// It is solved with the joints.
    #[default]
    Ride,
    /// It waits for its band's turn, with its friction.
    WaitingBall(Roles, f32),
    /// The same, with the index of its levers.
    WaitingHull(Roles, u32),
    Ball(Against, Seat),
    Hull(Against, Seat),
    /// With its normal impulse over the step.
    Solved(f32),
}

/// A palette for each kind of [`Against`].
#[derive(Debug, Default)]
pub(super) struct Tray {
    balls: [Palette<BallBatch>; 3],
    hulls: [Palette<HullBatch>; 3],
}

impl Tray {
    pub fn clear(&mut self) {
        self.balls.iter_mut().for_each(Palette::clear);
        self.hulls.iter_mut().for_each(Palette::clear);
    }

    /// For a pile of all the bodies, with a quarter of them on geometry.
    pub fn reserve(&mut self, room: Room) {
        let needs = [(Against::Dynamic, 12, 2), (Against::Kinematic, 4, 16), (Against::Fixed, 4, 4)];
        for (against, colours, share) in needs {
            if room.kinematics || against != Against::Kinematic {
                let lanes = room.bodies / share;
                self.balls[against as usize].reserve(room.bodies, colours, lanes);
                if room.hulls {
                    self.hulls[against as usize].reserve(room.bodies, colours, lanes);
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.balls.iter().all(Palette::is_empty) && !self.has_hulls()
    }

    pub fn has_hulls(&self) -> bool {
        self.hulls.iter().any(|hulls| !hulls.is_empty())
    }

    /// `all_rows` has an item for each row that this tray may use.
    #[inline(always)]
    pub fn add_ball(
        &mut self,
        contact: &Contact,
        (rows, roles): ([u32; 2], Roles),
        all_rows: &[u32],
        friction: f32,
    ) -> Slot {
        let (batch, seat) =
            self.balls[roles.against as usize].seat(rows, roles.dynamic, barred_colours(contact), all_rows);
        let lane = seat.lane();
        (batch.normal[0][lane], batch.normal[1][lane]) = (contact.normal[0], contact.normal[1]);
        (batch.first_gap[lane], batch.friction[lane]) = (contact.gap, friction);
        (batch.push[lane], batch.slide[lane]) = (contact.impulses[0], contact.impulses[2]);
        Slot::Ball(roles.against, seat)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn add_hull(
        &mut self,
        contact: &Contact,
        (rows, roles): ([u32; 2], Roles),
        all_rows: &[u32],
        levers: &Levers,
    ) -> Slot {
        let (batch, seat) = self.hulls[roles.against as usize].seat(rows, roles.dynamic, 0, all_rows);
        let (lane, [first, second]) = (seat.lane(), &mut batch.points);
        (batch.normal[0][lane], batch.normal[1][lane]) = (contact.normal[0], contact.normal[1]);
        for (index, lever) in [first, second, &mut batch.tangent].into_iter().enumerate() {
            (lever.arms[0][lane], lever.arms[1][lane]) = (levers.arms[index][0], levers.arms[index][1]);
            lever.impulse[lane] = contact.impulses[index];
        }
        (batch.first_gaps[0][lane], batch.first_gaps[1][lane]) = (levers.gaps[0], levers.gaps[1]);
        let [friction, surface_speed, rolling] = levers.grip;
        (batch.friction[lane], batch.surface_speed[lane]) = (friction, surface_speed);
        if rolling > 0.0 {
            batch.resists_rolling = true;
            (batch.rolling_limit[lane], batch.rolling[lane]) = (rolling, contact.impulses[3]);
        }
        Slot::Hull(roles.against, seat)
    }

    #[inline(never)]
    pub fn run(&mut self, crew: &Crew, rows: &Sheets, pass: Pass, [balls, hulls]: &Softnesses) {
        for against in [Against::Dynamic, Against::Kinematic, Against::Fixed] {
            let (side, all_dynamic) = (usize::from(against == Against::Fixed), against == Against::Dynamic);
            self.balls[against as usize].run(crew, rows, pass, &balls[side], all_dynamic);
            self.hulls[against as usize].run(crew, rows, pass, &hulls[side], all_dynamic);
        }
    }

    /// What a contact is up against, its last impulses, and its normal impulse over the step.
    #[inline(always)]
    pub fn result(&self, slot: Slot) -> Option<(Against, [f32; 4], f32)> {
        match slot {
            Slot::Ball(against, seat) => {
                let (batch, lane) = (self.balls[against as usize].batch(seat), seat.lane());
                Some((against, [batch.push[lane], 0.0, batch.slide[lane], 0.0], batch.total[lane]))
            }
            Slot::Hull(against, seat) => {
                let (batch, lane) = (self.hulls[against as usize].batch(seat), seat.lane());
                let [first, second] = &batch.points;
                let impulses = [
                    first.impulse[lane],
                    second.impulse[lane],
                    batch.tangent.impulse[lane],
                    batch.rolling[lane],
                ];
                Some((against, impulses, batch.total[lane]))
            }
            _ => None,
        }
    }
}
