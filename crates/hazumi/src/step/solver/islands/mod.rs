//! Finds the islands, and decides for each whether it is a pile, whether it needs more substeps, and whether a
//! kinematic body is crushing it.

mod columns;
mod refinement;

pub(crate) use refinement::MOST_REFINEMENT;

use crate::Bounds;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{DEAD_BOUNCE, SINK};
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, Flags};
use crate::model::contact::Contact;
use crate::model::joint::JointLoad;
use crate::step::context::StepContext;
use crate::step::narrow_phase::{Against, Collisions, ContactSetup, Roles};
use columns::ColumnFinder;
use refinement::MOST_WORK;

/// With this many contacts and joints, islands are found only once in `SELDOM` steps, unless some take extra
/// substeps.
const MANY_CONTACTS: usize = 100;
/// So they are with more awake bodies than this.
const MANY_BODIES: usize = 1000;
const SELDOM: u64 = 8;
/// An island is a pile if its loaded contacts between dynamic bodies reach the first number, and those plus its
/// jointed bodies the second; or if its bodies that hardly bounce outnumber its jointed ones by the third.
const PILE: [u32; 3] = [2, 16, 48];
/// A load is a crush if it is this many times what the whole island's weight and momentum account for.
const CRUSH: f64 = 4.0;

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
        self.find_crushes(cx, bodies, contacts, setups);
        self.weigh_contacts(cx, bodies, contacts, setups, arms);
        self.weigh_joints(cx, bodies, joints);
        let (mut in_use, mut has_changed) = (1, false);
        for &body in &bodies.awake {
            // A root comes before the rest of its island.
            let root = self.sets.root(body);
            let summary = &mut self.summaries[root as usize];
            if root == body {
                summary.refinement = summary.choose_refinement(cx.steps);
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

    /// Marks the contacts at which a kinematic body crushes an island, and unmarks those at which it can't.
    fn find_crushes(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        contacts: &mut [Contact],
        setups: &mut [ContactSetup],
    ) {
        let substep_rate = cx.substep_rate();
        for (contact, ContactSetup { roles, .. }) in contacts.iter_mut().zip(setups) {
            if !matches!(roles.against, Against::Kinematic | Against::Crusher) {
                continue;
            }
            let [own, press] =
                [roles.dynamic[1], roles.dynamic[0]].both(|side| contact.key.bodies[usize::from(side)]);
            let summary = &mut self.summaries[self.sets.root(own) as usize];
            // With nothing to be crushed against, a body that has sunk deep is only pressed hard, as in a fast drum.
            if summary.backing != Backing::Firm {
                (contact.is_crushing, roles.against) = (false, Against::Kinematic);
            } else if roles.against == Against::Crusher {
                summary.is_crushed = true;
            } else if self.sets.marks(own) & GROUNDED != 0 {
                let (own, press) = (bodies.state(own), bodies.state(press));
                let force = f64::from(contact.impulses[0] + contact.impulses[1]) * substep_rate;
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
}

impl Summary {
    fn is_pile(&self) -> bool {
        (self.loaded_contacts >= PILE[0] && self.loaded_contacts + self.jointed >= PILE[1])
            || self.dead >= self.jointed + PILE[2]
    }
}
