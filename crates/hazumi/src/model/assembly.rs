//! Assemblies: dynamic bodies that joints hold together. What a joint may have to bear follows from its assembly.

use super::body::{Bodies, Flags};
use crate::base::arena::Table;
use crate::base::math::max;
use crate::base::union_find::UnionFind;
use crate::{End, JointDef, JointKind};

/// No motor is stronger than it takes to accelerate its whole assembly at this many px/s². Contacts are springs that
/// bear about so much, so a blocked motor stalls before it forces a body through what blocks it.
const GREATEST_LOAD: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Assembly {
    pub mass: f64,
    pub heaviest: f64,
    /// The sum of its bodies' radii, in px: about the longest lever in it.
    pub size: f64,
    /// The mass of all but its wheels, for each wheel.
    pub sprung_mass: f64,
    /// Whether its joints make a loop, among themselves or through the ground, and so can pull against each other.
    pub is_closed: bool,
}

impl Assembly {
    /// The force at which any of its motors stalls.
    pub fn strength(&self) -> f64 {
        self.mass * GREATEST_LOAD
    }

    fn add(&mut self, body: u32, bodies: &Bodies) {
        self.heaviest = max(self.heaviest, bodies.info(body).mass);
        self.mass += bodies.info(body).mass;
        self.size += max(bodies.state(body).reach, 1.0);
    }

    /// That of a spring, which holds only its two ends.
    pub fn of_pair(a: u32, b: End, bodies: &Bodies) -> Self {
        let (mut assembly, ends) = (Self::default(), [Some(a), b.body()].into_iter().flatten());
        ends.filter(|&body| bodies.state(body).is(Flags::DYNAMIC))
            .for_each(|body| assembly.add(body, bodies));
        assembly
    }
}

/// The assembly of each joint slot.
pub(super) fn assemblies(joints: &Table<JointDef>, bodies: &Bodies) -> Vec<Assembly> {
    if joints.slots.len() == 0 {
        return Vec::new();
    }
    let dynamic_ends = |def: &JointDef| {
        let is_live = !bodies.is_idle((def.a.index(), def.b));
        [Some(def.a.index()), def.b.body()]
            .map(|end| end.filter(|&body| is_live && bodies.state(body).is(Flags::DYNAMIC)))
    };
    let (slots, mut sets) = (bodies.states.len(), UnionFind::default());
    sets.resize(slots);
    (0..slots as u32).for_each(|body| sets.start(body, 0));
    let mut is_wheel = vec![false; slots];
    for (_, def) in joints.iter() {
        if let [Some(a), Some(b)] = dynamic_ends(def) {
            sets.join(a, b);
            is_wheel[a as usize] |= def.kind == JointKind::Wheel;
        }
    }
    let mut totals = vec![(Assembly::default(), 0.0); slots];
    for body in
        (0..slots as u32).filter(|&body| bodies.state(body).flags.has_all(Flags::DYNAMIC | Flags::JOINTED))
    {
        let (assembly, wheels) = &mut totals[sets.root(body) as usize];
        assembly.add(body, bodies);
        if is_wheel[body as usize] { *wheels += 1.0 } else { assembly.sprung_mass += bodies.info(body).mass }
    }
    // A tree has one joint fewer than bodies, and the ground counts as one body.
    let mut counts = vec![[0_usize; 3]; slots];
    for body in
        (0..slots as u32).filter(|&body| bodies.state(body).flags.has_all(Flags::DYNAMIC | Flags::JOINTED))
    {
        counts[sets.root(body) as usize][0] += 1;
    }
    for ends in joints.iter().map(|(_, def)| dynamic_ends(def)) {
        let Some(body) = ends.into_iter().flatten().next() else { continue };
        let [_, ground, count] = &mut counts[sets.root(body) as usize];
        (*ground, *count) = (usize::from(*ground > 0 || ends.contains(&None)), *count + 1);
    }
    let mut assemblies = vec![Assembly::default(); joints.values.len()];
    for (key, def) in joints.iter() {
        let Some(body) = dynamic_ends(def).into_iter().flatten().next() else { continue };
        let ((assembly, wheels), [members, ground, count]) =
            (totals[sets.root(body) as usize], counts[sets.root(body) as usize]);
        assemblies[key.index as usize] = Assembly {
            sprung_mass: assembly.sprung_mass / max(wheels, 1.0),
            is_closed: count >= members + ground,
            ..assembly
        };
    }
    assemblies
}
