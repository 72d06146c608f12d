//! What springs and joints share: their ends, their storage, and what they mean for their bodies.

pub(crate) use super::assembly::Assembly;
use super::assembly::assemblies;
use super::body::{Bodies, Flags, Link};
use super::joint::Winch;
use super::spring::{SpringLink, Treatment};
use crate::base::arena::Table;
use crate::motion::tuning::transition;
use crate::{BodyId, JointDef, JointKind, Pose, Settings, SpringDef, Vec2};

/// What a spring or joint ties its body to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// Another body.
    Body(BodyId),
    /// A point of the world.
    Point(Vec2),
    /// Wherever [`World::set_pointer`](crate::World::set_pointer) last put the pointer.
    Pointer,
}

impl End {
    pub(crate) fn body(self) -> Option<u32> {
        if let Self::Body(id) = self { Some(id.index()) } else { None }
    }
}

impl From<BodyId> for End {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

impl From<Vec2> for End {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<[f64; 2]> for End {
    fn from(point: [f64; 2]) -> Self {
        Self::Point(point.into())
    }
}

impl Bodies {
    /// Whether either end of a link is switched off.
    pub fn is_idle(&self, (a, b): (u32, End)) -> bool {
        [Some(a), b.body()].into_iter().flatten().any(|body| !self.info(body).def.enabled)
    }
}

/// The springs and joints of a world. A step only reads them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub springs: Table<SpringLink>,
    /// With every option that depends on the bodies' poses filled in.
    pub joints: Table<JointDef>,
    pub pointer: Vec2,
    /// Those that end at the pointer.
    pub on_pointer: Vec<Link>,
    /// Pairs that a joint keeps from colliding: lower slot first, in order.
    pub joined: Vec<[u32; 2]>,
    /// The slots of the ropes and pulleys that have motors.
    pub winches: Vec<u32>,
    /// For each joint slot.
    assemblies: Vec<Assembly>,
}

impl Links {
    /// The frame that an end's anchor is given in, at the start of the step.
    pub fn pose_of(&self, end: End, poses: &[[Pose; 2]]) -> Pose {
        match end {
            End::Body(id) => poses[id.index() as usize][1],
            End::Point(point) => Pose::new(point, 0.0),
            End::Pointer => Pose::new(self.pointer, 0.0),
        }
    }

    /// Where a spring's ends are at the start of the step.
    pub fn spring_points(&self, def: &SpringDef, poses: &[[Pose; 2]]) -> [Vec2; 2] {
        [(def.a.into(), def.anchor_a), (def.b, def.anchor_b)]
            .map(|(end, anchor)| self.pose_of(end, poses).to_world(anchor))
    }

    /// Whether a link may do work that no spring has stored: it has a motor, or is a grab.
    pub fn is_driven(&self, link: Link) -> bool {
        let Link::Joint(index) = link else { return false };
        let def = self.joints.get(index);
        def.kind == JointKind::Grab
            || def.b == End::Pointer
            || def.motor.is_some_and(|motor| motor.speed != 0.0)
    }

    pub fn has_spring(&self, link: Link) -> bool {
        let Link::Joint(index) = link else { return true };
        let def = self.joints.get(index);
        def.spring.is_some() || matches!(def.kind, JointKind::Wheel | JointKind::AngularSpring)
    }

    /// Whether a spring ties two bodies that are not both round. It can press them together with many times their
    /// weight, so as they turn they must not be left to the solver's straight-line guess at their gap.
    #[inline]
    pub fn are_sprung(&self, [a, b]: [u32; 2], bodies: &Bodies) -> bool {
        !bodies.state(a).flags.only(bodies.state(b).flags).has(Flags::ROUND)
            && self.share_spring([a, b], bodies)
    }

    #[inline]
    pub fn share_spring(&self, [a, b]: [u32; 2], bodies: &Bodies) -> bool {
        let ties = |&link: &Link| matches!(link, Link::Spring(_)) && self.other_end(link, a) == Some(b);
        self.springs.slots.len() > 0
            && bodies.state(a).flags.only(bodies.state(b).flags).has(Flags::LINKED)
            && bodies.info(a).extras().links.iter().any(ties)
    }

    /// Whether it is a spring between centres that the solver takes eight at a time.
    pub fn is_batched(&self, link: Link) -> bool {
        matches!(link, Link::Spring(index) if matches!(self.springs.get(index).treatment, Treatment::Batched { .. }))
    }

    /// The body at the end that `body` is not at.
    #[inline]
    pub fn other_end(&self, link: Link, body: u32) -> Option<u32> {
        let (a, b) = self.ends(link);
        if a == body { b.body() } else { Some(a) }
    }

    pub fn assembly(&self, link: Link) -> Assembly {
        match link {
            Link::Spring(index) => self.springs.get(index).assembly,
            Link::Joint(index) => self.assemblies[index as usize],
        }
    }

    /// What the motor of a rope or pulley does in a step.
    pub fn winch(&self, link: Link, duration: f64) -> Option<Winch> {
        let Link::Joint(index) = link else { return None };
        self.joints.get(index).winch(duration, self.assembly(link).strength())
    }

    pub(crate) fn ends(&self, link: Link) -> (u32, End) {
        match link {
            Link::Spring(index) => (self.springs.get(index).def.a.index(), self.springs.get(index).def.b),
            Link::Joint(index) => (self.joints.get(index).a.index(), self.joints.get(index).b),
        }
    }

    /// The pair that a joint keeps from colliding, lower slot first.
    fn kept_apart(joint: &JointDef, bodies: &Bodies) -> Option<[u32; 2]> {
        let (a, b) = (joint.a.index(), joint.b.body()?);
        // A rope that is hooked to the level must not let its body fall through the level.
        let is_hook =
            joint.has_length() && !bodies.state(a).flags.only(bodies.state(b).flags).has(Flags::DYNAMIC);
        (!joint.collide && !is_hook).then_some([a.min(b), a.max(b)])
    }

    /// One body's share of `joined`, which holds even after edits.
    pub(crate) fn joined_to(&self, body: u32, bodies: &Bodies) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        for &link in &bodies.info(body).extras().links {
            if let Link::Joint(index) = link {
                pairs.extend(Self::kept_apart(self.joints.get(index), bodies));
            }
        }
        crate::base::sort::pairs(&mut pairs);
        pairs
    }

    /// Works out anew how each spring is treated, and the flags of each linked body.
    pub(crate) fn classify(&mut self, bodies: &mut Bodies, settings: &Settings) {
        for state in &mut bodies.states {
            state.flags.set(Flags::TETHERED | Flags::LINKED | Flags::JOINTED, false);
        }
        let mut known = None;
        for index in 0..self.springs.values.len() as u32 {
            if self.springs.slots.holds(self.springs.slots.key(index))
                && !bodies.is_idle(self.ends(Link::Spring(index)))
            {
                let def = self.springs.get(index).def;
                // Nets repeat one tuning thousands of times.
                let gains = known.filter(|(tuning, _)| *tuning == def.tuning).map(|(_, gains)| gains);
                let gains = gains.unwrap_or_else(|| Self::substep_gains(&def, settings, 0));
                known = Some((def.tuning, gains));
                self.springs.get_mut(index).assembly = Assembly::of_pair(def.a.index(), def.b, bodies);
                self.springs.get_mut(index).treatment = Self::classify_spring(&def, gains, bodies, settings);
            }
        }
        let before = std::mem::take(&mut self.joined);
        self.winches.clear();
        for (key, joint) in self.joints.iter() {
            if bodies.is_idle((joint.a.index(), joint.b)) {
                continue;
            }
            if joint.winch(0.0, 0.0).is_some() {
                self.winches.push(key.index);
            }
            let (a, b) = (joint.a.index(), joint.b.body());
            for body in [Some(a), b].into_iter().flatten() {
                bodies.state_mut(body).flags.set(Flags::LINKED | Flags::JOINTED, true);
            }
            self.joined.extend(Self::kept_apart(joint, bodies));
        }
        crate::base::sort::pairs(&mut self.joined);
        self.assemblies = assemblies(&self.joints, bodies);
        if self.joined != before {
            bodies.changes.awake_set = true;
        }
    }

    /// The gains with which half a kick before each substep's move, and half after, give the exact period and decay.
    fn substep_gains(def: &SpringDef, settings: &Settings, refinement: u8) -> Option<[f64; 2]> {
        let substep = settings.duration() / f64::from(settings.substeps() << refinement);
        let omega = def.tuning.angular_frequency();
        let [[a, b], [c, d]] = transition(omega, def.tuning.damping_ratio() * omega, substep);
        let determinant = a * d - b * c;
        let stiffness = 2.0 * ((1.0 - a) * (1.0 - d) - b * c) / (substep * (1.0 + determinant));
        (omega * substep < 2.0)
            .then_some([stiffness * substep, 2.0 * (1.0 - determinant) / (1.0 + determinant)])
    }

    /// A batched spring's stiffness and damping, as in [`Treatment::Batched`], for a substep halved `refinement` times.
    pub fn batched_gains(&self, index: u32, settings: &Settings, refinement: u8) -> Option<[f32; 2]> {
        let spring = self.springs.get(index);
        let Treatment::Batched { stiffness, damping } = spring.treatment else { return None };
        if refinement == 0 {
            return Some([stiffness, damping]);
        }
        let [stiffness, damping] = Self::substep_gains(&spring.def, settings, refinement)?;
        let substep_rate = settings.step_rate * f64::from(settings.substeps() << refinement);
        Some([(stiffness * substep_rate) as f32, damping as f32])
    }

    fn classify_spring(
        def: &SpringDef,
        gains: Option<[f64; 2]>,
        bodies: &mut Bodies,
        settings: &Settings,
    ) -> Treatment {
        let ends = [(Some(def.a.index()), def.anchor_a), (def.b.body(), def.anchor_b)];
        let (mut central, mut movers, mut weight, mut share) = (true, 0, 0.0, 0.0);
        for (body, anchor) in ends.into_iter().filter_map(|(body, anchor)| Some((body?, anchor))) {
            let (state, info) = (bodies.state(body), bodies.info(body));
            if state.is(Flags::DYNAMIC | Flags::KINEMATIC) {
                central &= anchor == info.local_centre;
                movers += 1;
                weight += state.inverse_mass;
                share += state.inverse_mass * info.extras().links.len() as f64;
            }
        }
        let flag = if central && movers == 1 && def.length == 0.0 { Flags::TETHERED } else { Flags::LINKED };
        for body in ends.into_iter().filter_map(|(body, _)| body) {
            bodies.state_mut(body).flags.set(flag, true);
        }
        // All of a body's springs pull at once, so together they must stay well within what a substep can follow.
        match gains {
            Some([stiffness, damping]) if central && (stiffness + damping) * share <= 1.5 * weight => {
                let substep_rate = settings.step_rate * f64::from(settings.substeps());
                Treatment::Batched { stiffness: (stiffness * substep_rate) as f32, damping: damping as f32 }
            }
            _ => Treatment::Jointed,
        }
    }
}
