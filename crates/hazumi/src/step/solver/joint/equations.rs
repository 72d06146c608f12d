//! Solves a few bounded, linear equations between bodies at once: an active-set method over a banded LDLᵀ.

use crate::Vec2;
use crate::base::math::{clamp, max};
use crate::model::body::State;

/// Passes over the active set. Warm starts make one the usual number.
const ROUNDS: usize = 6;
const UNSEEN: u32 = u32::MAX;

/// A body, or a point that stands for one, as the equations see it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub centre: Vec2,
    pub angle: f64,
    pub rotation: Vec2,
    pub velocity: Vec2,
    pub spin: f64,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    pub body: Option<u32>,
}

impl Node {
    pub fn point(centre: Vec2) -> Self {
        Self { centre, rotation: Vec2::new(1.0, 0.0), ..Self::default() }
    }

    pub fn at(body: u32, state: &State, time: f64) -> Self {
        let (angle, elapsed) = (state.angle_at(time), time - state.since);
        Self {
            centre: state.centre_at(time),
            angle,
            rotation: Vec2::from_angle(angle),
            velocity: state.velocity + state.acceleration * elapsed,
            spin: state.spin + state.spin_acceleration * elapsed,
            inverse_mass: state.inverse_mass,
            inverse_inertia: state.inverse_inertia,
            body: Some(body),
        }
    }

    pub fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }
}

/// `speed + softness × impulse = target`, with the impulse kept from `low` to `high`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Equation {
    pub nodes: [u32; 2],
    /// A unit impulse pushes the first node along this, and the second against it…
    pub direction: Vec2,
    /// …and turns each by this.
    pub turns: [f64; 2],
    pub target: f64,
    pub softness: f64,
    pub low: f64,
    pub high: f64,
    pub impulse: f64,
}

impl Equation {
    /// One that pushes the first node along `direction` at a point, and the second against it.
    pub fn at_point(nodes: &[Node], ends: [u32; 2], point: Vec2, direction: Vec2) -> Self {
        let [a, b] = ends.map(|end| (point - nodes[end as usize].centre).cross(direction));
        Self { nodes: ends, direction, turns: [a, -b], ..Self::default() }
    }

    #[inline]
    pub fn speed(&self, nodes: &[Node]) -> f64 {
        let [a, b] = self.nodes.map(|node| &nodes[node as usize]);
        (a.velocity - b.velocity).dot(self.direction) + a.spin * self.turns[0] + b.spin * self.turns[1]
    }

    /// The speed that a unit impulse here gives along `other`.
    #[inline]
    pub fn coupling(&self, other: &Self, nodes: &[Node]) -> f64 {
        let along = self.direction.dot(other.direction);
        let mut sum = 0.0;
        for (own, theirs, sign) in [(0, 0, 1.0), (1, 1, 1.0), (0, 1, -1.0), (1, 0, -1.0)] {
            if self.nodes[own] == other.nodes[theirs] {
                let node = &nodes[self.nodes[own] as usize];
                sum += sign * along * node.inverse_mass
                    + self.turns[own] * other.turns[theirs] * node.inverse_inertia;
            }
        }
        sum
    }

    /// Changes the impulse, and the nodes' velocities with it.
    #[inline]
    pub fn set(&mut self, nodes: &mut [Node], impulse: f64) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        for (end, sign) in [(0, change), (1, -change)] {
            let node = &mut nodes[self.nodes[end] as usize];
            node.velocity += self.direction * (sign * node.inverse_mass);
            node.spin += self.turns[end] * change * node.inverse_inertia;
        }
    }

    #[inline]
    fn shortfall(&self, nodes: &[Node]) -> f64 {
        self.target - self.speed(nodes) - self.softness * self.impulse
    }

    /// Whether the impulse can move the way that the equation needs.
    #[inline]
    fn is_free(&self, nodes: &[Node]) -> bool {
        match (self.impulse > self.low, self.impulse < self.high) {
            (true, true) => true,
            (false, true) => self.shortfall(nodes) > 1e-9,
            (true, false) => self.shortfall(nodes) < -1e-9,
            (false, false) => false,
        }
    }
}

/// Working memory.
#[derive(Debug, Default)]
pub(crate) struct Equations {
    active: Vec<bool>,
    /// For each active equation: its number, its first column, and where its row starts in `factor`.
    rows: Vec<[usize; 3]>,
    factor: Vec<f64>,
    inverse_pivots: Vec<f64>,
    changes: Vec<f64>,
    /// For each node, the first active equation on it.
    first_on: Vec<u32>,
}

impl Equations {
    pub fn solve(&mut self, nodes: &mut [Node], equations: &mut [Equation]) {
        for equation in equations.iter_mut() {
            equation.set(nodes, clamp(equation.impulse, equation.low, equation.high));
        }
        self.active.clear();
        self.active.extend(equations.iter().map(|equation| equation.is_free(nodes)));
        for round in 1..=ROUNDS {
            if round == ROUNDS {
                // Whatever else is left undone, the unbounded equations must hold.
                let unbounded = equations.iter().map(|equation| {
                    equation.high - equation.low == f64::INFINITY && equation.low == -equation.high
                });
                self.active.iter_mut().zip(unbounded).for_each(|(active, unbounded)| *active &= unbounded);
            }
            self.find_changes(nodes, equations);
            let mut pinned = false;
            for (&[index, ..], change) in self.rows.iter().zip(&self.changes) {
                let equation = &mut equations[index];
                let wanted = equation.impulse + change;
                if wanted < equation.low || wanted > equation.high {
                    equation.set(nodes, clamp(wanted, equation.low, equation.high));
                    (self.active[index], pinned) = (false, true);
                }
            }
            if pinned {
                continue;
            }
            for (&[index, ..], change) in self.rows.iter().zip(&self.changes) {
                let equation = &mut equations[index];
                equation.set(nodes, equation.impulse + change);
            }
            let mut freed = false;
            for (active, equation) in
                self.active.iter_mut().zip(equations.iter()).filter(|(active, _)| !**active)
            {
                *active = equation.is_free(nodes);
                freed |= *active;
            }
            if !freed || round + 2 >= ROUNDS {
                break;
            }
        }
    }

    /// Finds the changes of impulse that would satisfy all active equations.
    fn find_changes(&mut self, nodes: &[Node], equations: &[Equation]) {
        let Self { active, rows, factor, inverse_pivots, changes, first_on } = self;
        first_on.resize(max(first_on.len(), nodes.len()), UNSEEN);
        rows.clear();
        factor.clear();
        inverse_pivots.clear();
        changes.clear();
        for (index, equation) in equations.iter().enumerate().filter(|(index, _)| active[*index]) {
            let (row, start) = (rows.len(), factor.len());
            let mut first = row;
            for node in equation.nodes.into_iter().filter(|&node| nodes[node as usize].is_dynamic()) {
                let seen = &mut first_on[node as usize];
                *seen = (*seen).min(row as u32);
                first = first.min(*seen as usize);
            }
            for &[other, other_first, other_start] in &rows[first..] {
                let (column, from) = (first + factor.len() - start, first.max(other_first));
                let own = &factor[start + from - first..];
                let theirs = &factor[other_start + from - other_first..other_start + column - other_first];
                let known: f64 = own.iter().zip(theirs).map(|(a, b)| a * b).sum();
                factor.push(equation.coupling(&equations[other], nodes) - known);
            }
            let diagonal = equation.coupling(equation, nodes) + equation.softness;
            let (mut pivot, mut change) = (diagonal, equation.shortfall(nodes));
            for (column, entry) in (first..).zip(&mut factor[start..]) {
                let scaled = *entry * inverse_pivots[column];
                pivot -= scaled * *entry;
                change -= scaled * changes[column];
                *entry = scaled;
            }
            // An equation that the earlier ones already settle, or that nothing can move, is left alone.
            inverse_pivots.push(if pivot > 1e-11 * diagonal && pivot > 1e-200 { 1.0 / pivot } else { 0.0 });
            changes.push(change);
            rows.push([index, first, start]);
        }
        changes.iter_mut().zip(inverse_pivots.iter()).for_each(|(change, inverse)| *change *= inverse);
        for (row, &[index, first, start]) in rows.iter().enumerate().rev() {
            let solved = changes[row];
            changes[first..row]
                .iter_mut()
                .zip(&factor[start..])
                .for_each(|(change, entry)| *change -= entry * solved);
            equations[index].nodes.iter().for_each(|&node| first_on[node as usize] = UNSEEN);
        }
    }
}
