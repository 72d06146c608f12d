//! Sets working memory aside as bodies come, so that a step allocates nothing even when they first meet or pile up.
//! Until it is used, that costs only addresses.

use crate::World;
use crate::body::Flags;
use crate::solver::Solver;
use crate::sweep::Sweep;

/// Beyond this, memory matters more, and an allocation is nothing beside a step.
const MOST_BODIES: usize = 20_000;

/// Gives each list room for so many items in all.
macro_rules! reserve {
    ($count:expr; $($list:expr),+) => {{
        $($list.reserve_exact(usize::saturating_sub($count, $list.len()));)+
    }};
}

/// What memory has been set aside for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Room {
    pub bodies: usize,
    /// For all bodies, awake or not.
    pub slots: usize,
    /// Whether any body is more than a ball.
    pub hulls: bool,
    pub kinematics: bool,
}

impl Room {
    /// Equal balls in their tightest packing have three each.
    pub fn contacts(self) -> usize {
        4 * self.bodies
    }

    pub fn pairs(self) -> usize {
        6 * self.bodies
    }
}

impl World {
    /// For the bodies that are awake. WebAssembly never gives memory back, so there lists grow only as needed.
    pub(crate) fn reserve(&mut self, solver: &mut Solver, sweep: &mut Sweep) {
        if cfg!(target_family = "wasm") {
            return;
        }
        let (mut room, awake) = (self.scratch.room, &self.bodies.awake);
        if room.bodies < awake.len() + 2 {
            room.bodies = (awake.len() + awake.len() / 4 + 16).min(MOST_BODIES);
        }
        room.slots = self.bodies.states.len().next_power_of_two().min(4 * MOST_BODIES);
        for state in awake.iter().map(|&body| self.bodies.state(body)) {
            room.hulls |= !state.is(Flags::BALL) || state.is(Flags::KINEMATIC);
            room.kinematics |= state.is(Flags::KINEMATIC);
        }
        if std::mem::replace(&mut self.scratch.room, room) == room {
            return;
        }
        solver.reserve(room);
        sweep.reserve(room);
        self.neighbours.reserve(room);
        self.scratch.finding.reserve(room);
        reserve!(room.contacts(); self.contacts.current);
        self.scratch.leftovers.resize_with(self.scratch.leftovers.len().max(1), Default::default);
        for left in &mut self.scratch.leftovers {
            reserve!(room.bodies; left.special);
            left.escaped.reserve(room.bodies);
        }
    }
}
