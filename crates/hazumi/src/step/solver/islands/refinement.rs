//! How many substeps an island needs.
//!
//! A contact is a spring whose frequency is a fixed share of the substep rate. So more substeps make it stiffer, which
//! a light body under a heavy one needs, and a tall stack, or it would buckle.

use super::columns::buckling;
use super::{GROUNDED, Islands, Summary};
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::SINK;
use crate::model::body::{Bodies, Flags, Link};
use crate::model::contact::Contact;
use crate::model::joint::JointLoad;
use crate::step::context::StepContext;
use crate::step::narrow_phase::{Against, ContactArms, ContactSetup, Kernel};
use crate::step::solver::contacts::CONTACT_ANGLE;
use crate::step::solver::joints::FASTEST_QUIVER;
use crate::{JointKind, Vec2};

/// An island takes at most 2 to this power times the usual substeps…
pub(crate) const MOST_REFINEMENT: u8 = 4;
/// …and no more than would cost as much as this many bodies.
pub(super) const MOST_WORK: u32 = 2048;
/// An island's substeps are halved at most once in this many steps, which is time enough for a tall stack to settle.
const FALL_PERIOD: u64 = 32;
/// They are not halved until they would bear this many times the need.
const HYSTERESIS: f64 = 2.0;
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
/// No stiffness would bear a crush, so an island in one takes at most 2 to this power times the usual substeps.
const MOST_CRUSHED_REFINEMENT: u8 = 2;

impl Islands {
    /// Raises each island's need to what its contacts' loads call for.
    pub(super) fn weigh_contacts(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        contacts: &[Contact],
        setups: &[ContactSetup],
        arms: &[ContactArms],
    ) {
        let may_buckle =
            |&body: &u32| self.sets.root(body) == body && self.summaries[body as usize].may_buckle();
        if bodies.awake.iter().any(may_buckle) {
            self.columns.find(bodies, contacts, setups, arms);
        }
        let (mut all_arms, substep_rate) = (arms.iter(), cx.substep_rate());
        let stiffness = (CONTACT_ANGLE * substep_rate) * (CONTACT_ANGLE * substep_rate);
        for (contact, ContactSetup { roles, kernel, .. }) in contacts.iter().zip(setups) {
            let arms = (*kernel == Kernel::Hull).then(|| all_arms.next()).flatten();
            let force = f64::from(contact.impulses[0] + contact.impulses[1]) * substep_rate;
            let body = contact.key.bodies[usize::from(!roles.dynamic[0])];
            let (own, root) = (bodies.state(body), self.sets.root(body));
            let summary = &self.summaries[root as usize];
            let need = match roles.against {
                _ if 2 * summary.bodies > MOST_WORK => continue,
                Against::Dynamic => self.need_between(bodies, root, (contact, arms), [force, stiffness]),
                Against::Fixed
                    if (own.is(Flags::ROUND) && summary.is_of_balls())
                        || !summary.is_pile()
                        || !summary.is_large() =>
                {
                    let sink = MOST_SINK * own.sink_limit();
                    if summary.is_load(contact, sink) {
                        force * own.inverse_mass / (sink * stiffness)
                    } else {
                        0.0
                    }
                }
                _ => continue,
            };
            let summary = &mut self.summaries[root as usize];
            summary.need = max(summary.need, need);
        }
    }

    /// The need of a contact between two dynamic bodies. `stiffness` is its ω² with the usual substeps.
    #[inline]
    fn need_between(
        &mut self,
        bodies: &Bodies,
        root: u32,
        (contact, arms): (&Contact, Option<&ContactArms>),
        [force, stiffness]: [f64; 2],
    ) -> f64 {
        let (summary, [a, b]) =
            (&self.summaries[root as usize], contact.key.bodies.both(|body| bodies.state(body)));
        let lighter = usize::from(a.inverse_mass <= b.inverse_mass);
        let (light, is_jointed) = ([a, b][lighter], (a.flags | b.flags).has(Flags::JOINTED));
        // A new contact has borne nothing yet, but will bear at least what lies on it.
        let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
        let weight = max(a.pull.dot(normal) / a.inverse_mass, -b.pull.dot(normal) / b.inverse_mass);
        let force = max(force, weight);

        let is_heaped = (summary.is_pile() || is_jointed)
            && !(a.flags.only(b.flags).has(Flags::ROUND) && summary.is_of_balls());
        let [least, most] = MOST_SQUEEZE.both(|share| share * f64::from(light.thickness));
        let squeeze = match (is_heaped, summary.is_large()) {
            (false, _) => least,
            (true, false) => clamp(SINK, least, most),
            (true, true) => f64::INFINITY,
        };
        let load = if summary.is_load(contact, squeeze) { force } else { weight };
        let mut need = (a.inverse_mass + b.inverse_mass) / squeeze * load;

        if let Some(ContactArms { arms: [first, second, _], .. }) = arms
            && contact.two_points
            && (contact.impulses[0] > 0.0) == (contact.impulses[1] > 0.0)
            && !is_jointed
            && light.inverse_inertia > 0.0
            && summary.may_buckle()
            && let count = self.columns.count(contact.key.bodies[lighter])
            && (count > TALLEST_PROPPED || !summary.is_pile())
        {
            // A column that has just been built will bear its whole weight. Stiffened only then, it would hop.
            let is_new = summary.loaded_contacts == 0 && self.sets.root_marks(root) & GROUNDED != 0;
            let load = if is_new { summary.mass * light.pull.dot(normal).abs() } else { force };
            let height = summary.height(light.pull.split_or(normal).0);
            need = max(need, buckling(light, count, height, (first[0] - second[0]).into()) * load);
        }

        let unease = weight * light.inverse_mass / max(light.pull.length(), 1.0) / EASY_RATIO;
        // A paddle on a fixed hinge does not lie on the large heap that it stirs.
        let is_anchored = || self.anchored.iter().any(|&(body, _)| body == contact.key.bodies[1 - lighter]);
        let is_borne = is_heaped && summary.is_large() && unease > 1.0 / HYSTERESIS && is_anchored();
        max(need / stiffness, if is_borne { 0.0 } else { unease })
    }

    /// Tension makes a light link vibrate sideways, which the joints must damp unless the substeps can follow it.
    pub(super) fn weigh_joints(&mut self, cx: StepContext, bodies: &Bodies, loads: &[JointLoad]) {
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

    fn is_large(&self) -> bool {
        self.bodies > LARGEST_STIFF_HEAP
    }

    /// Whether a contact that may be pressed in by so many px bears a load. A hit that it has just stopped leaves as great a
    /// force, but has not pressed it in.
    fn is_load(&self, contact: &Contact, allowed: f64) -> bool {
        self.refinement > 0 || f64::from(contact.gap) < -LEAST_PRESSED * allowed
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

    /// It falls with hysteresis. Among loose bodies it falls only a level at a time, once in a [`FALL_PERIOD`]: a stack hops a
    /// little as it is stiffened, and if it were softened again while it bore no load, it would never stop.
    pub(super) fn choose_refinement(&self, steps: u64) -> u8 {
        let limit = if self.is_crushed { MOST_CRUSHED_REFINEMENT } else { MOST_REFINEMENT };
        let most = (MOST_WORK / self.bodies).checked_ilog2().map_or(0, |most| limit.min(most as u8));
        let enough_for = |need: f64| {
            (0..most).find(|&refinement| need <= f64::from(1_u32 << (2 * refinement))).unwrap_or(most)
        };
        // A few bodies that join a large heap don't pass theirs on to it.
        let mean = ((self.refinements + self.bodies / 2) / self.bodies) as u8;
        let last = if self.is_large() { mean } else { self.refinement };
        let least = if self.need > 0.0 && 2 * self.jointed < self.bodies {
            last.saturating_sub(steps.is_multiple_of(FALL_PERIOD).into()).min(most)
        } else {
            0
        };
        last.clamp(enough_for(self.need), enough_for(HYSTERESIS * self.need)).max(least)
    }
}
