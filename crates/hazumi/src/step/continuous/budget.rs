//! In a crowd the number of impacts has no bound, so each body has a budget for them. Running out never lets a body
//! through another.
//!
//! Two dynamic bodies that have run out, or are in a pile, may overlap, and the solver parts them in the next step.
//! But they may not pass the depth `CORE`: that is an impact of their cores, and after too many both halt for the
//! rest of the step. A body that runs out against fixed geometry halts; against a kinematic body, it moves with that
//! body.

use super::ImpactContext;
use crate::Vec2;
use crate::base::math::{Both, max};
use crate::base::slot_set::SlotSet;
use crate::model::body::{Flags, Link, Motion, State};
use crate::step::trajectory::look_ahead;

/// For impacts with dynamic bodies. An elastic one costs 1; a ball between a wall and one 1,000 times its mass needs 50.
const DYNAMIC: u16 = 128;
/// The cost of an impact with no bounce. Such hits die out quickly, and the solver gives much the same result.
const DEAD_HIT: f64 = 32.0;
/// The cost of another between the same two bodies, if they touch nothing else. They are sliding on each other as they
/// turn, which the solver would follow badly, and they are no crowd.
const LONE_HIT: f64 = 3.0;
/// The further budget for impacts of cores, once `DYNAMIC` is spent.
const CORES: u16 = 8 * DEAD_HIT as u16;
/// For impacts with geometry; see [`Effort`].
const GEOMETRY: u16 = 256;

/// For this much of the end of its budget, a wedged body slides along fixed geometry but keeps its velocity for the
/// next step.
const SLIDES: u16 = 8;
/// Further hits that pass a body from one kinematic carrier to another. After that it is being crushed.
const CARRIES: u16 = 16;

/// What an impact with geometry costs.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Alone = 1,
    WithIsland = 4,
    /// No time has passed since the last, and nothing was closing: the body is wedged.
    InVain = 32,
}

/// What a body's path follows once its budget has run out, whatever its velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Restraint {
    #[default]
    Free,
    Halted,
    /// By this kinematic body.
    Carried(u32),
}

/// What has happened to a body in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// Counts its changes of path, so that impacts predicted on an old path are dropped.
    pub stamp: u32,
    on_dynamic: u16,
    /// The dynamic body that it last hit, if the two touched nothing else.
    lone_partner: Option<u32>,
    on_geometry: u16,
    /// Stretches of path since its last impact.
    pub stretches: u16,
    /// How often its island's forces have been worked out.
    pub legs: u16,
    /// How many large impact islands it has been in.
    pub large_islands: u8,
    /// When those forces must be worked out again, if before the step ends.
    pub leg_end: Option<f64>,
    /// Whether an impact has changed its path, so that the solver's work no longer keeps it clear of its contacts.
    pub is_struck: bool,
    has_hit_fixed: bool,
    pub restraint: Restraint,
    /// A kinematic body that it can't get out of the way of.
    pub crusher: Option<u32>,
}

impl Budget {
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.on_dynamic >= DYNAMIC
    }
}

#[derive(Debug, Default)]
pub(super) struct Budgets {
    /// For each body slot.
    all: Vec<Budget>,
    used: SlotSet,
}

impl Budgets {
    pub fn reset(&mut self, slots: usize) {
        self.used.members().iter().for_each(|&body| self.all[body as usize] = Budget::default());
        self.used.clear();
        self.all.resize(slots, Budget::default());
    }

    #[inline(always)]
    pub fn of(&self, body: u32) -> &Budget {
        &self.all[body as usize]
    }

    #[inline]
    pub fn of_mut(&mut self, body: u32) -> &mut Budget {
        self.used.insert(body);
        &mut self.all[body as usize]
    }

    /// Whether two dynamic bodies are left to the solver, until their cores meet.
    #[inline]
    pub fn are_crowded(&self, pair: [u32; 2], states: [&State; 2]) -> bool {
        let may_break = (states[0].flags | states[1].flags).has(Flags::BREAKS);
        (0..2).all(|side| {
            (states[side].is(Flags::PILED) && !may_break)
                || (states[side].is(Flags::CROWDED) && self.of(pair[side]).is_spent())
        })
    }

    /// Whether two bodies can still hit each other in this step.
    #[inline]
    pub fn may_hit(&self, pair: [u32; 2], states: [&State; 2]) -> bool {
        let side = usize::from(!states[0].is(Flags::DYNAMIC));
        let (own, other) = (self.of(pair[side]), pair[1 - side]);
        if states[1 - side].is(Flags::DYNAMIC) {
            own.restraint == Restraint::Free || self.of(other).restraint == Restraint::Free
        } else if states[1 - side].is(Flags::KINEMATIC) {
            own.crusher != Some(other)
                && own.restraint != Restraint::Carried(other)
                && own.on_geometry < GEOMETRY + CARRIES
        } else {
            own.restraint != Restraint::Halted
        }
    }
}

impl ImpactContext<'_> {
    /// Charges a pair, which has been brought to the time of an impact, for that. It `is_lone` if its island had no more.
    pub(super) fn charge(
        &mut self,
        pair: [u32; 2],
        normal: Vec2,
        bounce: f64,
        effort: Effort,
        is_lone: bool,
    ) {
        match pair.both(|body| self.bodies.state(body).is(Flags::DYNAMIC)) {
            [true, true] => self.charge_dynamic(pair, bounce, is_lone),
            [true, _] => self.charge_geometry(pair, normal, effort),
            _ => self.charge_geometry([pair[1], pair[0]], normal, effort),
        }
    }

    fn charge_dynamic(&mut self, pair: [u32; 2], bounce: f64, is_lone: bool) {
        let is_core = self.budgets.are_crowded(pair, pair.both(|body| self.bodies.state(body)));
        let loss = if is_core { 1.0 } else { max(1.0 - bounce * bounce, 0.0) };
        for (body, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let budget = self.budgets.of_mut(body);
            let partner = std::mem::replace(&mut budget.lone_partner, is_lone.then_some(other));
            let dead = if is_lone && !is_core && partner == Some(other) { LONE_HIT } else { DEAD_HIT };
            let spent = budget.on_dynamic.saturating_add(1 + ((dead - 1.0) * loss * loss) as u16);
            budget.on_dynamic = if is_core { spent } else { spent.min(budget.on_dynamic.max(DYNAMIC)) };
            if budget.is_spent() {
                self.bodies.state_mut(body).flags.set(Flags::CROWDED, true);
            }
        }
        if pair.iter().all(|&body| self.budgets.of(body).on_dynamic >= DYNAMIC + CORES) {
            pair.into_iter().for_each(|body| self.hold(body, Restraint::Halted));
        }
    }

    /// Halts or carries a body, and what this impact has moved of those that are joined to it.
    fn hold(&mut self, body: u32, restraint: Restraint) {
        let budget = self.budgets.of_mut(body);
        if budget.restraint == restraint {
            return self.restrain(body);
        }
        (budget.restraint, budget.on_geometry) = (restraint, budget.on_geometry.max(GEOMETRY));
        self.restrain(body);
        for index in 0..self.bodies.info(body).extras().links.len() {
            let link = self.bodies.info(body).extras().links[index];
            let other = self
                .cx
                .links
                .other_end(link, body)
                .filter(|other| matches!(link, Link::Joint(_)) && self.moved.contains(other));
            if let Some(other) = other.filter(|&other| self.budgets.of(other).restraint == Restraint::Free) {
                self.hold(other, restraint);
            }
        }
    }

    fn charge_geometry(&mut self, [body, geometry]: [u32; 2], normal: Vec2, effort: Effort) {
        let is_kinematic = self.bodies.state(geometry).is(Flags::KINEMATIC);
        let (budget, state) = (self.budgets.of_mut(body), self.bodies.state_mut(body));
        let cost = if budget.on_geometry < GEOMETRY { effort as u16 } else { 1 };
        budget.on_geometry = budget.on_geometry.saturating_add(cost);
        budget.has_hit_fixed |= !is_kinematic;
        if budget.on_geometry < GEOMETRY {
            if !is_kinematic && budget.on_geometry >= GEOMETRY - SLIDES {
                state.pseudo_velocity -= normal * (state.velocity + state.pseudo_velocity).dot(normal);
                state.acceleration -= normal * state.acceleration.dot(normal);
                state.motion = Motion::Held;
                look_ahead(state, 0, budget.leg_end.unwrap_or(self.cx.duration));
            }
            return;
        }
        if is_kinematic && budget.has_hit_fixed {
            // The speed that it gained bouncing between the kinematic body and the fixed one would fling it out when
            // they part.
            (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
            state.flags.set(Flags::CROWDED, true);
        }
        self.hold(body, if is_kinematic { Restraint::Carried(geometry) } else { Restraint::Halted });
    }

    /// Overrules the new path of a body that has run out.
    #[inline]
    pub(super) fn restrain(&mut self, body: u32) {
        let (state, end) = (self.bodies.state(body), self.cx.duration);
        let (pace, turn, acceleration) = match self.budgets.of(body).restraint {
            Restraint::Free => return,
            Restraint::Halted => (Vec2::ZERO, 0.0, Vec2::ZERO),
            Restraint::Carried(carrier) => {
                let (carrier, time) = (self.bodies.state(carrier), state.since);
                let (arm, turn) = (state.centre - carrier.centre_at(time), carrier.turn_at(time));
                let remaining = max(end - time, crate::base::tolerance::INSTANT);
                let swing = arm.rotate(turn * remaining) - arm;
                (
                    carrier.velocity + arm.perp() * turn,
                    turn,
                    (swing / remaining - arm.perp() * turn) * (2.0 / remaining),
                )
            }
        };
        let state = self.bodies.state_mut(body);
        (state.pseudo_velocity, state.acceleration) = (pace - state.velocity, acceleration);
        (state.pseudo_spin, state.spin_acceleration) = (turn - state.spin, 0.0);
        (state.motion, state.until) = (Motion::Held, end);
        self.budgets.of_mut(body).leg_end = None;
    }
}
