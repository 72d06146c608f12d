//! Contacts and joints do no work, but a solver that has not converged can: a heavy body that wedges a light one
//! against a wall is thrown back harder than it came. A group that ends with more energy than it was given is slowed.

use super::rows::NOBODY;
use super::{Row, Rows, Solver};
use crate::body::Flags;
use crate::islands::Islands;
use crate::math::Both;
use crate::tolerance::{RIPPLE, settling};
use crate::{Vec2, World};

/// The group has a motor, spring, conveyor or kinematic body, which may do work.
const DRIVEN: u8 = 1;
/// The group touches or hangs from something fixed, so its momentum is not conserved.
const GROUNDED: u8 = 2;

#[derive(Clone, Copy, Debug, Default)]
struct Account {
    mass: f64,
    momentum: Vec2,
    energy: f64,
    allowed: f64,
}

#[derive(Debug, Default)]
pub(super) struct Governor {
    islands: Islands,
    accounts: Vec<Account>,
}

impl Governor {
    pub fn reserve(&mut self, rows: usize) {
        self.islands.reserve(rows);
        reserve!(rows; self.accounts);
    }
}

fn split(row: Row) -> (Vec2, f64) {
    (Vec2::new(row[0].into(), row[1].into()), row[2].into())
}

impl World {
    /// As the solver had it: 0 for a row that is not a dynamic body's.
    #[inline]
    fn inverse_mass(&self, rows: &Rows, row: usize) -> f32 {
        self.bodies.states.get(rows.bodies[row] as usize).map_or(0.0, |state| state.inverse_mass as f32)
    }

    /// For a unit of a row's mass: its kinetic energy after the solver, and the most that it could have alone.
    #[inline]
    fn energies(&self, solver: &Solver, row: usize, duration: f64) -> [f64; 2] {
        let body = solver.rows.bodies[row];
        let (state, (pull, twist)) = (self.bodies.state(body), self.applied(body));
        let kinetic = |(velocity, spin)| state.kinetic(velocity, spin);
        let (shift, turn) = split(solver.rows.shift[row]);
        let given = kinetic((state.velocity, state.spin)) + pull.dot(shift) + state.gyration() * twist * turn;
        [
            kinetic(split(solver.rows.velocity[row])),
            crate::math::max(given, 0.0) * (1.0 + RIPPLE) + settling(pull, duration),
        ]
    }

    #[inline(never)]
    pub(super) fn govern(&self, solver: &mut Solver, duration: f64) {
        let rows = 1..solver.rows.bodies.len();
        let dynamic = |solver: &Solver, row: usize| self.inverse_mass(&solver.rows, row) > 0.0;
        let gained =
            |row| matches!(self.energies(solver, row, duration), [energy, allowed] if energy > allowed);
        if !rows.clone().any(|row| dynamic(solver, row) && gained(row)) {
            return;
        }
        let mut governor = std::mem::take(&mut solver.governor);
        let Governor { islands, accounts } = &mut governor;
        self.group_rows(solver, islands);
        accounts.clear();
        accounts.resize(rows.end, Account::default());
        for row in rows.clone().filter(|&row| dynamic(solver, row)) {
            let (mass, [energy, allowed]) =
                (1.0 / f64::from(self.inverse_mass(&solver.rows, row)), self.energies(solver, row, duration));
            let account = &mut accounts[islands.root(row as u32) as usize];
            account.mass += mass;
            account.momentum += split(solver.rows.velocity[row]).0 * mass;
            account.energy += energy * mass;
            account.allowed += allowed * mass;
        }
        for row in rows {
            let (marks, account) = (islands.marks(row as u32), accounts[islands.root(row as u32) as usize]);
            if marks & DRIVEN == 0 && account.energy > account.allowed {
                let common = if marks & GROUNDED == 0 { account.momentum / account.mass } else { Vec2::ZERO };
                let kept = 0.5 * account.mass * common.length_squared();
                let scale =
                    crate::math::clamp((account.allowed - kept) / (account.energy - kept), 0.0, 1.0).sqrt();
                let (velocity, spin) = split(solver.rows.velocity[row]);
                let velocity = common.lerp(velocity, scale);
                solver.rows.velocity[row] =
                    [velocity.x, velocity.y, spin * scale, 0.0].map(|value| value as f32);
            }
        }
        solver.governor = governor;
    }

    fn group_rows(&self, solver: &Solver, islands: &mut Islands) {
        let rows = &solver.rows;
        islands.resize(rows.bodies.len());
        (0..rows.bodies.len() as u32).for_each(|row| islands.start(row, 0));
        let mut tie = |ends: [Option<u32>; 2], driven: bool| {
            let [a, b] = ends.both(|end| end.map_or(0, |body| rows.row_of[body as usize]));
            let (a, b) = if self.inverse_mass(rows, a as usize) > 0.0 { (a, b) } else { (b, a) };
            if self.inverse_mass(rows, b as usize) > 0.0 {
                islands.join(a, b);
            } else {
                let moving = b != 0 && self.bodies.state(rows.bodies[b as usize]).is_active();
                islands.mark(a, if moving { DRIVEN } else { GROUNDED });
            }
            if driven {
                islands.mark(a, DRIVEN);
            }
        };
        // A body that bore no load keeps its free path, so slowing it would pay for nothing.
        for contact in self.contacts.current.iter().filter(|contact| contact.loaded) {
            let (bodies, pieces) = (contact.key.bodies, contact.key.pieces);
            let conveys = |side: usize| {
                self.bodies.state(bodies[side]).is(Flags::CONVEYS)
                    && self.bodies.material(bodies[side], pieces[side]).surface_speed != 0.0
            };
            tie(bodies.both(Some), conveys(0) || conveys(1));
        }
        for &body in rows
            .bodies
            .iter()
            .filter(|&&body| body != NOBODY && self.bodies.state(body).is(Flags::LINKED | Flags::TETHERED))
        {
            for &link in &self.bodies.info(body).extras().links {
                let (a, b) = self.link_ends(link);
                tie([Some(a), b.body()], !self.is_passive(link));
            }
        }
    }
}
