//! Finds the islands, and decides for each whether it is a pile, whether it needs more substeps, and whether a
//! kinematic body is crushing it.
//!
//! A contact is a spring whose frequency is a fixed share of the substep rate. So more substeps make it stiffer, which
//! a light body under a heavy one needs, and a tall stack, or it would buckle.

use super::columns::{ColumnFinder, buckling};
use super::contacts::CONTACT_ANGLE;
use super::joints::FASTEST_QUIVER;
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::{DEAD_BOUNCE, SINK};
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, Flags, Link};
use crate::model::contact::Contact;
use crate::model::joint::JointLoad;
use crate::step::context::StepContext;
use crate::step::narrow_phase::{Against, Collisions, ContactArms, ContactSetup, Kernel, Roles};
use crate::{Bounds, JointKind, Vec2};

/// An island takes at most 2 to this power times the usual substeps…
pub(crate) const MOST_REFINEMENT: u8 = 4;
/// …and no more than would cost as much as this many bodies.
const MOST_WORK: u32 = 2048;
/// With this many contacts and joints, islands are found only once in `SELDOM` steps, unless some take extra
/// substeps.
const MANY_CONTACTS: usize = 100;
/// So they are with more awake bodies than this.
const MANY_BODIES: usize = 1000;
const SELDOM: u64 = 8;
/// An island's substeps are halved at most once in this many steps, which is time enough for a tall stack to settle.
const FALL_PERIOD: u64 = 32;
/// An island is a pile if its loaded contacts between dynamic bodies reach the first number, and those plus its
/// jointed bodies the second; or if its bodies that hardly bounce outnumber its jointed ones by the third.
const PILE: [u32; 3] = [2, 16, 48];
/// A load may press two bodies together by the first of these shares of the lighter one's half width. In a heap, where
/// one contact would make all the rest dearer, it may press them by up to the second, as long as that is within `SINK`.
const MOST_SQUEEZE: [f64; 2] = [0.04, 0.2];
/// A heap of more bodies than this is stiffened only for a tall column or a heavy load, and not for its own weight.
const LARGEST_STIFF_HEAP: u32 = 256;
/// A load may press a body into fixed geometry by this share of its sink limit. The springs there are four times as
/// stiff, and a corner is a quarter as heavy as its body.
const MOST_SINK: f64 = 0.4;
/// A force is a load once it has pressed its contact in by this share of what those allow.
const LEAST_PRESSED: f64 = 0.4;
/// A load takes about the square root of the mass ratio in substeps to build up. This ratio takes one usual step.
const EASY_RATIO: f64 = 24.0;
/// In a pile, what lies beside a column of up to this many bodies props it up.
const TALLEST_PROPPED: u32 = 7;
/// With more loaded contacts than this for each body, an island is braced and has no columns.
const BRACED: f64 = 1.3;
/// A chain that swings freely, faster than this in px/s, whips: its tension leaps from one step to the next, and
/// damping the vibration that follows would cost most of its energy.
const WHIPPING_SPEED: f64 = 50.0;
/// So a whipping chain gets enough substeps for this many times its tension.
const WHIP_MARGIN: f64 = 400.0;
/// It gets at most this many times the usual substeps, divided by its number of bodies, before rounding up.
const MOST_WHIP_WORK: u32 = 96;
/// A load is a crush if it is this many times what the whole island's weight and momentum account for.
const CRUSH: f64 = 4.0;
/// No stiffness would bear a crush, so an island in one takes at most 2 to this power times the usual substeps.
const MOST_CRUSHED_REFINEMENT: u8 = 2;

/// The island touches fixed geometry.
const GROUNDED: u8 = 1;

/// What an island touches or hangs from, besides its own bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Backing {
    #[default]
    Nothing,
    /// One kinematic body, which it is free to move with.
    Carrier(u32),
    /// Something that it can be crushed against.
    Firm,
}

impl Backing {
    /// That of a body that is not dynamic, or of a point of the world.
    fn of(bodies: &Bodies, body: Option<u32>) -> Self {
        body.filter(|&body| bodies.state(body).is(Flags::KINEMATIC)).map_or(Self::Firm, Self::Carrier)
    }

    fn add(&mut self, other: Self) {
        *self = if [Self::Nothing, other].contains(self) { other } else { Self::Firm };
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    bodies: u32,
    /// Between its dynamic bodies: all, and those that bore a load.
    contacts: u32,
    loaded_contacts: u32,
    jointed: u32,
    round: u32,
    /// Its bodies that hardly bounce.
    dead: u32,
    has_contacts: bool,
    is_crushed: bool,
    backing: Backing,
    /// Whether a load presses two of its bodies further together than geometry would yield.
    is_squashed: bool,
    /// The sum of the impulses of kinematic bodies on it, in a substep.
    pushed: f64,
    /// In px/s.
    fastest: f64,
    mass: f64,
    bounds: Bounds,
    /// The square of how many times the usual substeps it needs.
    need: f64,
    /// The sum of the refinements that its bodies had.
    refinements: u32,
    /// The greatest of them, until the new one is chosen.
    refinement: u8,
}

#[derive(Debug, Default)]
pub(super) struct Islands {
    sets: UnionFind,
    /// For each body slot that is the root of an island.
    summaries: Vec<Summary>,
    columns: ColumnFinder,
    /// Working memory: the bodies with a link to something that is not dynamic.
    anchored: Vec<(u32, Backing)>,
    /// Whether it is known that no awake body is refined, which saves a pass over them.
    pub are_unrefined: bool,
}

impl Islands {
    /// Sets each awake body's refinement and `PILED` flag, and marks the contacts that are crushes. Returns a bit for each
    /// refinement that is in use, and whether a linked body's has changed.
    #[inline(never)]
    pub fn refine(
        &mut self,
        cx: StepContext,
        bodies: &mut Bodies,
        contacts: &mut [Contact],
        Collisions { setups, arms, .. }: &mut Collisions,
        joints: &[JointLoad],
    ) -> (u32, bool) {
        let count = contacts.len() + cx.links.joints.slots.len();
        let is_small = count < MANY_CONTACTS && bodies.awake.len() < MANY_BODIES;
        // Until it is stiffened, an island under a press takes hundreds of impacts in each step.
        let may_be_pressed = || {
            let press = if count < MOST_WORK as usize { Against::Kinematic } else { Against::Crusher };
            setups.iter().any(|setup| [press, Against::Crusher].contains(&setup.roles.against))
        };
        let is_due = count > 0 && (is_small || cx.steps.is_multiple_of(SELDOM) || may_be_pressed());
        self.are_unrefined =
            self.are_unrefined || bodies.awake.iter().all(|&body| bodies.state(body).refinement == 0);
        if !is_due && self.are_unrefined {
            return (1, false);
        }
        self.find(cx, bodies, contacts, setups);
        if bodies
            .awake
            .iter()
            .any(|&body| self.sets.root(body) == body && self.summaries[body as usize].may_buckle())
        {
            self.columns.find(bodies, contacts, setups, arms);
        }
        self.weigh_contacts(cx, bodies, contacts, setups, arms);
        self.weigh_joints(cx, bodies, joints);
        let (mut in_use, mut has_changed) = (1, false);
        for &body in &bodies.awake {
            // A root comes before the rest of its island.
            let root = self.sets.root(body);
            let summary = &mut self.summaries[root as usize];
            if root == body {
                summary.refinement = summary.choose_refinement(cx.steps.is_multiple_of(FALL_PERIOD));
            }
            let state = &mut bodies.states[body as usize];
            has_changed |= std::mem::replace(&mut state.refinement, summary.refinement) != summary.refinement
                && state.is(Flags::LINKED | Flags::TETHERED);
            state.flags.set(Flags::PILED, summary.is_pile());
            in_use |= 1 << summary.refinement;
        }
        self.are_unrefined = in_use == 1;
        (in_use, has_changed)
    }

    fn find(&mut self, cx: StepContext, bodies: &Bodies, contacts: &[Contact], setups: &[ContactSetup]) {
        let Self { sets, summaries, anchored, .. } = self;
        sets.resize(bodies.states.len());
        summaries.resize(bodies.states.len(), Summary::default());
        bodies.awake.iter().for_each(|&body| sets.start(body, 0));
        for (contact, ContactSetup { roles, .. }) in contacts.iter().zip(setups) {
            match roles.against {
                Against::Dynamic => sets.join(contact.key.bodies[0], contact.key.bodies[1]),
                Against::Fixed => sets.mark(contact.key.bodies[usize::from(roles.dynamic[1])], GROUNDED),
                _ => {}
            }
        }
        anchored.clear();
        let is_linked = |&&body: &&u32| {
            bodies.state(body).is(Flags::DYNAMIC) && bodies.state(body).is(Flags::LINKED | Flags::TETHERED)
        };
        for &body in bodies.awake.iter().filter(is_linked) {
            for &link in &bodies.info(body).extras().links {
                match cx.links.other_end(link, body) {
                    Some(other) if bodies.state(other).is(Flags::DYNAMIC) => {
                        if other < body {
                            sets.join(body, other);
                        }
                    }
                    other => anchored.push((body, Backing::of(bodies, other))),
                }
            }
        }
        for &body in &bodies.awake {
            let (state, root) = (bodies.state(body), sets.root(body));
            let (summary, bounds) = (
                &mut summaries[root as usize],
                Bounds::at(state.centre).grow(min(state.thickness.into(), state.reach)),
            );
            if root == body {
                *summary = Summary { bounds, ..Summary::default() };
            }
            summary.bodies += 1;
            summary.fastest = max(summary.fastest, state.velocity.x.abs() + state.velocity.y.abs());
            summary.has_contacts |= state.is(Flags::SUPPORTED);
            summary.dead += u32::from(f64::from(state.rough_bounce) < DEAD_BOUNCE);
            summary.round += u32::from(state.is(Flags::ROUND));
            summary.jointed += u32::from(state.is(Flags::JOINTED));
            summary.mass += if state.inverse_mass > 0.0 { 1.0 / state.inverse_mass } else { 0.0 };
            summary.bounds = summary.bounds.union(bounds);
            summary.refinement = summary.refinement.max(state.refinement);
            summary.refinements += u32::from(state.refinement);
        }
        for &(body, backing) in anchored.iter() {
            summaries[sets.root(body) as usize].backing.add(backing);
        }
        for (contact, setup) in contacts.iter().zip(setups) {
            let (impulse, Roles { dynamic, against }) =
                (contact.impulses[0] + contact.impulses[1], setup.roles);
            let summary = &mut summaries[sets.root(contact.key.bodies[usize::from(!dynamic[0])]) as usize];
            summary.contacts += u32::from(against == Against::Dynamic);
            if against != Against::Dynamic {
                let other = contact.key.bodies[usize::from(dynamic[0])];
                summary.backing.add(if against == Against::Fixed {
                    Backing::Firm
                } else {
                    Backing::Carrier(other)
                });
            }
            if against == Against::Kinematic {
                summary.pushed += f64::from(impulse);
            } else if against == Against::Dynamic && impulse > 0.0 {
                summary.loaded_contacts += 1;
                summary.is_squashed |= contact.gap < -SINK as f32;
            }
        }
    }

    fn weigh_contacts(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        contacts: &mut [Contact],
        setups: &mut [ContactSetup],
        arms: &[ContactArms],
    ) {
        let mut all_arms = arms.iter();
        let substep_rate = cx.settings.step_rate * f64::from(cx.settings.substeps());
        let stiffness = (CONTACT_ANGLE * substep_rate) * (CONTACT_ANGLE * substep_rate);
        for (contact, ContactSetup { roles, kernel, .. }) in contacts.iter_mut().zip(setups) {
            let arms = (*kernel == Kernel::Hull).then(|| all_arms.next()).flatten();
            let force = f64::from(contact.impulses[0] + contact.impulses[1]) * substep_rate;
            let root = self.sets.root(contact.key.bodies[usize::from(!roles.dynamic[0])]);
            let summary = &mut self.summaries[root as usize];
            // With nothing to be crushed against, a body that has sunk deep is only pressed hard, as in a fast drum.
            if roles.against == Against::Crusher && summary.backing != Backing::Firm {
                (contact.is_crushing, roles.against) = (false, Against::Kinematic);
            }
            summary.is_crushed |= roles.against == Against::Crusher;
            // A hit that a contact has just stopped leaves as great a force as a load does, but has not pressed it in.
            let is_load =
                |allowed: f64| summary.refinements > 0 || f64::from(contact.gap) < -LEAST_PRESSED * allowed;
            if roles.against == Against::Dynamic && 2 * summary.bodies <= MOST_WORK {
                let [a, b] = contact.key.bodies.both(|body| bodies.state(body));
                // A new contact has borne nothing yet, but will bear at least what lies on it.
                let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
                let weight = max(a.pull.dot(normal) / a.inverse_mass, -b.pull.dot(normal) / b.inverse_mass);
                let force = max(force, weight);
                let [light_body, heavy_body] = [false, true].both(|is_heavy| {
                    contact.key.bodies[usize::from(is_heavy == (a.inverse_mass > b.inverse_mass))]
                });
                let light = bodies.state(light_body);
                let is_heaped = (summary.is_pile() || (a.flags | b.flags).has(Flags::JOINTED))
                    && !(a.flags.only(b.flags).has(Flags::ROUND) && summary.is_of_balls());
                let [least, most] = MOST_SQUEEZE.both(|share| share * f64::from(light.thickness));
                let squeeze = match is_heaped {
                    false => least,
                    true if summary.bodies <= LARGEST_STIFF_HEAP => clamp(SINK, least, most),
                    true => f64::INFINITY,
                };
                let mut need = (a.inverse_mass + b.inverse_mass) / squeeze
                    * if is_load(squeeze) { force } else { weight };
                // Only faces that lie flat on each other make a column.
                if let Some(ContactArms { arms: [first, second, _], .. }) = arms
                    && contact.two_points
                    && (contact.impulses[0] > 0.0) == (contact.impulses[1] > 0.0)
                    && !(a.flags | b.flags).has(Flags::JOINTED)
                    && light.inverse_inertia > 0.0
                    && summary.may_buckle()
                    && let count = self.columns.count(light_body)
                    && (count > TALLEST_PROPPED || !summary.is_pile())
                {
                    // A column that has just been built will bear its whole weight. Stiffened only then, it would hop.
                    let is_new = summary.loaded_contacts == 0 && self.sets.root_marks(root) & GROUNDED != 0;
                    let load = if is_new { summary.mass * light.pull.dot(normal).abs() } else { force };
                    let (height, span) =
                        (summary.height(light.pull.split_or(normal).0), (first[0] - second[0]).into());
                    need = max(need, buckling(light, count, height, span) * load);
                }
                // A paddle on a fixed hinge does not lie on the heap that it stirs.
                let is_borne =
                    squeeze == f64::INFINITY && self.anchored.iter().any(|&(body, _)| body == heavy_body);
                let ratio =
                    if is_borne { 0.0 } else { weight * light.inverse_mass / max(light.pull.length(), 1.0) };
                summary.need = max(summary.need, max(need / stiffness, ratio / EASY_RATIO));
            } else if roles.against == Against::Fixed && 2 * summary.bodies <= MOST_WORK {
                let own = bodies.state(contact.key.bodies[usize::from(roles.dynamic[1])]);
                if is_load(MOST_SINK * own.sink_limit())
                    && ((own.is(Flags::ROUND) && summary.is_of_balls())
                        || !summary.is_pile()
                        || summary.bodies <= LARGEST_STIFF_HEAP)
                {
                    summary.need = max(
                        summary.need,
                        force * own.inverse_mass / (MOST_SINK * own.sink_limit() * stiffness),
                    );
                }
            } else if roles.against == Against::Kinematic && self.sets.marks(root) & GROUNDED != 0 {
                let [own, press] = [roles.dynamic[1], roles.dynamic[0]]
                    .both(|side| bodies.state(contact.key.bodies[usize::from(side)]));
                let bearable = summary.mass
                    * (own.pull.length() + press.velocity_of(own.centre).length() * cx.settings.step_rate);
                // What yields may be this contact, or those between the bodies behind it.
                let yields = force > CRUSH * bearable && f64::from(contact.gap) < -0.5 * own.sink_limit();
                let squashes =
                    summary.is_squashed && force > 0.0 && summary.pushed * substep_rate > CRUSH * bearable;
                if (yields || squashes) && press.is_active() {
                    (contact.is_crushing, contact.impulses, roles.against) =
                        (true, [0.0; 4], Against::Crusher);
                }
            }
        }
    }

    /// Tension makes a light link vibrate sideways, which the joints must damp unless the substeps can follow it.
    fn weigh_joints(&mut self, cx: StepContext, bodies: &Bodies, loads: &[JointLoad]) {
        let substep = cx.duration / f64::from(cx.settings.substeps());
        for &body in bodies
            .awake
            .iter()
            .filter(|&&body| bodies.state(body).flags.has_all(Flags::DYNAMIC | Flags::JOINTED))
        {
            let (state, extras) = (bodies.state(body), bodies.info(body).extras());
            let summary = &mut self.summaries[self.sets.root(body) as usize];
            if summary.has_contacts || summary.fastest < WHIPPING_SPEED {
                continue;
            }
            let most = f64::from(MOST_WHIP_WORK / summary.bodies);
            for &link in extras.links.iter() {
                let Link::Joint(index) = link else { continue };
                let (def, [along, across, _]) =
                    (cx.links.joints.get(index), loads[index as usize].last_forces);
                if matches!(def.kind, JointKind::Hinge | JointKind::Rod | JointKind::Rope) {
                    let anchor =
                        if def.a.index() == body { def.anchor_a } else { def.anchor_b.unwrap_or_default() };
                    let swing = def.length.map_or(0.0, |length| state.inverse_mass / max(length, 1.0));
                    let quiver = (along * along + across * across).sqrt()
                        * (state.inverse_inertia * anchor.distance(bodies.info(body).local_centre) + swing);
                    summary.need = max(
                        summary.need,
                        min(WHIP_MARGIN * quiver * substep * substep / FASTEST_QUIVER, most * most),
                    );
                }
            }
        }
    }
}

impl Summary {
    fn is_of_balls(&self) -> bool {
        2 * self.round >= self.bodies
    }

    fn is_pile(&self) -> bool {
        (self.loaded_contacts >= PILE[0] && self.loaded_contacts + self.jointed >= PILE[1])
            || self.dead >= self.jointed + PILE[2]
    }

    /// Whether it is small enough to be stiffened, and has so few contacts that a column may stand free in it.
    fn may_buckle(&self) -> bool {
        let bearing = if self.loaded_contacts == 0 { self.contacts } else { self.loaded_contacts };
        bearing > 0 && f64::from(bearing) < BRACED * f64::from(self.bodies) && 2 * self.bodies <= MOST_WORK
    }

    fn height(&self, down: Vec2) -> f64 {
        let size = self.bounds.max - self.bounds.min;
        down.x.abs() * size.x + down.y.abs() * size.y
    }

    /// It falls with hysteresis. Among loose bodies it falls only a level at a time, when it `may_fall`: a stack hops a
    /// little as it is stiffened, and if it were softened again while it bore no load, it would never stop.
    fn choose_refinement(&self, may_fall: bool) -> u8 {
        let limit = if self.is_crushed { MOST_CRUSHED_REFINEMENT } else { MOST_REFINEMENT };
        let most = (MOST_WORK / self.bodies).checked_ilog2().map_or(0, |most| limit.min(most as u8));
        let enough_for = |need: f64| {
            (0..most).find(|&refinement| need <= f64::from(1_u32 << (2 * refinement))).unwrap_or(most)
        };
        // A few bodies that join a large heap don't pass theirs on to it.
        let mean = ((self.refinements + self.bodies / 2) / self.bodies) as u8;
        let last = if self.bodies > LARGEST_STIFF_HEAP { mean } else { self.refinement };
        let least = if self.need > 0.0 && 2 * self.jointed < self.bodies {
            last.saturating_sub(may_fall.into()).min(most)
        } else {
            0
        };
        last.clamp(enough_for(self.need), enough_for(2.0 * self.need)).max(least)
    }
}
