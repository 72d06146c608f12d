//! Contacts and joints do no work, but a solver that has not converged can: a heavy body that wedges a light one
//! against a wall is thrown back harder than it came. An island that ends with more energy than it was given is slowed.

use super::bodies::{NOBODY, SolverBodies};
use crate::Vec2;
use crate::base::math::Both;
use crate::base::simd::Row;
use crate::base::tolerance::{RIPPLE, settling};
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, Flags};
use crate::model::contact::Contact;
use crate::step::context::StepContext;
use crate::step::trajectory::Forces;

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
pub(super) struct EnergyClamp {
    islands: UnionFind,
    accounts: Vec<Account>,
}

fn split(row: Row) -> (Vec2, f64) {
    (Vec2::new(row[0].into(), row[1].into()), row[2].into())
}

impl EnergyClamp {
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        contacts: &[Contact],
        solved: &mut SolverBodies,
    ) {
        let rows = 1..solved.bodies.len();
        let dynamic = |solved: &SolverBodies, row: usize| inverse_mass(bodies, solved, row) > 0.0;
        let gained = |row| matches!(energies(cx, bodies, solved, row), [energy, allowed] if energy > allowed);
        if !rows.clone().any(|row| dynamic(solved, row) && gained(row)) {
            return;
        }

        let EnergyClamp { islands, accounts } = self;
        find_islands(cx, bodies, contacts, solved, islands);
        accounts.clear();
        accounts.resize(rows.end, Account::default());
        for row in rows.clone().filter(|&row| dynamic(solved, row)) {
            let (mass, [energy, allowed]) =
                (1.0 / f64::from(inverse_mass(bodies, solved, row)), energies(cx, bodies, solved, row));
            let account = &mut accounts[islands.root(row as u32) as usize];
            account.mass += mass;
            account.momentum += split(solved.velocity[row]).0 * mass;
            account.energy += energy * mass;
            account.allowed += allowed * mass;
        }
        for row in rows {
            let (marks, account) = (islands.marks(row as u32), accounts[islands.root(row as u32) as usize]);
            if marks & DRIVEN == 0 && account.energy > account.allowed {
                let common = if marks & GROUNDED == 0 { account.momentum / account.mass } else { Vec2::ZERO };
                let kept = 0.5 * account.mass * common.length_squared();
                let scale =
                    crate::base::math::clamp((account.allowed - kept) / (account.energy - kept), 0.0, 1.0)
                        .sqrt();
                let (velocity, spin) = split(solved.velocity[row]);
                let velocity = common.lerp(velocity, scale);
                solved.velocity[row] = [velocity.x, velocity.y, spin * scale, 0.0].map(|value| value as f32);
            }
        }
    }
}
/// As the solver had it: 0 for a row that is not a dynamic body's.
#[inline]
fn inverse_mass(bodies: &Bodies, rows: &SolverBodies, row: usize) -> f32 {
    bodies.states.get(rows.bodies[row] as usize).map_or(0.0, |state| state.inverse_mass as f32)
}

/// For a unit of a row's mass: its kinetic energy after the solver, and the most that it could have alone.
#[inline]
fn energies(cx: StepContext, bodies: &Bodies, solved: &SolverBodies, row: usize) -> [f64; 2] {
    let body = solved.bodies[row];
    let state = bodies.state(body);
    let (pull, twist) = Forces::new(cx.settings, cx.links, bodies).applied(body, state);
    let kinetic = |(velocity, spin)| state.kinetic(velocity, spin);
    let (shift, turn) = split(solved.shift[row]);
    let given = kinetic((state.velocity, state.spin)) + pull.dot(shift) + state.gyration() * twist * turn;
    [
        kinetic(split(solved.velocity[row])),
        crate::base::math::max(given, 0.0) * (1.0 + RIPPLE) + settling(pull, cx.duration),
    ]
}

fn find_islands(
    cx: StepContext,
    bodies: &Bodies,
    contacts: &[Contact],
    rows: &SolverBodies,
    islands: &mut UnionFind,
) {
    islands.resize(rows.bodies.len());
    (0..rows.bodies.len() as u32).for_each(|row| islands.start(row, 0));
    let mut tie = |ends: [Option<u32>; 2], driven: bool| {
        let [a, b] = ends.both(|end| end.map_or(0, |body| rows.row_of[body as usize]));
        let (a, b) = if inverse_mass(bodies, rows, a as usize) > 0.0 { (a, b) } else { (b, a) };
        if inverse_mass(bodies, rows, b as usize) > 0.0 {
            islands.join(a, b);
        } else {
            let moving = b != 0 && bodies.state(rows.bodies[b as usize]).is_active();
            islands.mark(a, if moving { DRIVEN } else { GROUNDED });
        }
        if driven {
            islands.mark(a, DRIVEN);
        }
    };
    // A body that bore no load keeps its free path, so slowing it would pay for nothing.
    for contact in contacts.iter().filter(|contact| contact.loaded) {
        let (pair, pieces) = (contact.key.bodies, contact.key.pieces);
        let conveys = |side: usize| {
            bodies.state(pair[side]).is(Flags::CONVEYS)
                && bodies.material(pair[side], pieces[side]).surface_speed != 0.0
        };
        tie(pair.both(Some), conveys(0) || conveys(1));
    }
    for &body in rows
        .bodies
        .iter()
        .filter(|&&body| body != NOBODY && bodies.state(body).is(Flags::LINKED | Flags::TETHERED))
    {
        for &link in &bodies.info(body).extras().links {
            let (a, b) = cx.links.ends(link);
            tie([Some(a), b.body()], !cx.links.is_passive(link));
        }
    }
}
