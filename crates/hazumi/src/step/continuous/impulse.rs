//! The impulses of one impact.

use super::Sweep;
use super::bounce::velocity_at;
use crate::Vec2;
use crate::base::math::{Both, clamp, max};
use crate::base::tolerance::STILL;
use crate::geometry::Manifold;
use crate::model::body::Flags;
use crate::step::narrow_phase::Friction;
use crate::step::solver::joint::{Equation, Node};

/// An impact is passed on through at most this many joints; the solver catches up with the rest.
const MOST_JOINTS: usize = 24;
/// Friction's limit depends on the normal impulse, which friction changes; this many rounds settle that.
const FRICTION_ROUNDS: usize = 3;

pub(super) struct Blow {
    pub manifold: Manifold,
    /// From the first body to the second.
    pub normal: Vec2,
    pub bounce: f64,
    pub grip: Friction,
    /// Which bodies can't be pushed into their supports.
    pub braced: [bool; 2],
}

impl super::Impacts<'_> {
    /// Changes the velocities, and returns the impulse along the normal.
    pub(super) fn exchange(&mut self, sweep: &mut Sweep, bodies: [u32; 2], time: f64, blow: &Blow) -> f64 {
        let central = |&body: &u32| {
            let state = self.bodies.state(body);
            !state.is(Flags::DYNAMIC) || (state.is(Flags::ROUND) && !state.is(Flags::JOINTED))
        };
        if bodies.iter().all(central) && blow.braced == [false; 2] {
            self.exchange_centrally(bodies, time, blow)
        } else {
            self.exchange_together(sweep, bodies, time, blow)
        }
    }

    /// The normal passes through both centres, so bounce and friction do not affect each other.
    fn exchange_centrally(&mut self, bodies: [u32; 2], time: f64, blow: &Blow) -> f64 {
        let [a, b] = bodies.both(|body| self.bodies.state(body));
        let (point, normal, tangent) = (blow.manifold.points()[0].position, blow.normal, blow.normal.perp());
        let relative = velocity_at(b, point, time) - velocity_at(a, point, time);
        let mobility = a.inverse_mass + b.inverse_mass;
        let push = (1.0 + blow.bounce) * max(-relative.dot(normal), 0.0) / mobility;
        let arms = [a, b].both(|state| (point - state.centre).dot(normal));
        let turning = a.inverse_inertia * arms[0] * arms[0] + b.inverse_inertia * arms[1] * arms[1];
        let limit = blow.grip.friction * push;
        let slide =
            clamp((blow.grip.surface_speed - relative.dot(tangent)) / (mobility + turning), -limit, limit);
        for ((body, arm), sign) in bodies.into_iter().zip(arms).zip([-1.0, 1.0]) {
            let state = self.bodies.state_mut(body);
            if state.is(Flags::DYNAMIC) {
                state.velocity += (normal * push + tangent * slide) * (sign * state.inverse_mass);
                state.spin += sign * slide * arm * state.inverse_inertia;
            }
        }
        push
    }

    /// Solves both points, friction, supports and joints at once.
    fn exchange_together(&mut self, sweep: &mut Sweep, bodies: [u32; 2], time: f64, blow: &Blow) -> f64 {
        let network = &mut sweep.network;
        network.clear();
        network.time = time;
        for body in bodies {
            let state = self.bodies.state(body);
            if state.is(Flags::DYNAMIC) && state.is(Flags::JOINTED) {
                network.add_group(
                    &crate::step::solver::joint::Sources {
                        bodies: self.bodies,
                        links: self.cx.links,
                        loads: self.joint_loads,
                    },
                    body,
                    sweep.duration,
                    MOST_JOINTS,
                );
            }
        }
        // The second body comes first, so that a positive speed is a parting one.
        let ends = [network.node(self.bodies, bodies[1]), network.node(self.bodies, bodies[0])];
        network.resist(sweep.duration);
        for side in (0..2).filter(|&side| blow.braced[side]) {
            let (state, ground) =
                (self.bodies.state(bodies[side]), network.add_node(Node::point(Vec2::ZERO)));
            let direction = state.brace.split_or(Vec2::ZERO).0;
            let support =
                Equation::at_point(&network.nodes, [ends[1 - side], ground], state.centre, direction);
            let target = crate::base::math::min(support.speed(&network.nodes), 0.0);
            network.equations.push(Equation { target, high: f64::INFINITY, ..support });
        }

        let (first, points) = (network.equations.len(), blow.manifold.points());
        // Each equation's speed beyond what it holds to, before the blow.
        let before = &mut sweep.speeds;
        before.clear();
        before.extend(
            network.equations.iter().map(|equation| equation.speed(&network.nodes) - equation.target),
        );
        for point in points {
            let push = Equation::at_point(&network.nodes, ends, point.position, blow.normal);
            let parting = push.speed(&network.nodes);
            // Holding back a point that is leaving would cost an elastic hit energy; it has its own hit if need be.
            if parting < STILL || blow.bounce == 0.0 {
                before.push(parting);
                network.equations.push(Equation {
                    target: blow.bounce * max(-parting, 0.0),
                    high: f64::INFINITY,
                    ..push
                });
            }
        }
        let last = network.equations.len();
        let middle = points[0].position.lerp(points[points.len() - 1].position, 0.5);
        let slide = Equation::at_point(&network.nodes, ends, middle, blow.normal.perp());
        before.push(slide.speed(&network.nodes) - blow.grip.surface_speed);
        network.equations.push(Equation { target: blow.grip.surface_speed, ..slide });

        let pressure =
            |equations: &[Equation]| equations[first..last].iter().map(|push| push.impulse).sum::<f64>();
        network.solve();
        for _ in 0..FRICTION_ROUNDS {
            let limit = blow.grip.friction * pressure(&network.equations);
            let slide = &mut network.equations[last];
            if limit == slide.high || (slide.impulse.abs() < slide.high && slide.impulse.abs() < limit) {
                break;
            }
            (slide.low, slide.high) = (-limit, limit);
            network.solve();
        }

        // Newton's rule with friction can make energy (Kane, 1984). If it has, the whole blow is scaled back.
        let (mut work, mut curve) = (0.0, 0.0);
        for (index, (equation, before)) in network.equations.iter().zip(before.iter()).enumerate() {
            let offset = if (first..last).contains(&index) { 0.0 } else { equation.target };
            work += equation.impulse * before;
            curve += equation.impulse * (equation.speed(&network.nodes) - offset - before);
        }
        if blow.bounce <= 1.0 && 2.0 * work + curve > 1e-9 * curve && curve > 0.0 {
            let scale = clamp(-2.0 * work / curve, 0.0, 1.0);
            for equation in &mut network.equations {
                equation.set(&mut network.nodes, equation.impulse * scale);
            }
        }

        let push = pressure(&network.equations);
        if !network.nodes.iter().all(|node| (node.velocity.x + node.velocity.y + node.spin).is_finite()) {
            return 0.0;
        }
        network.store_impact(self.joint_loads, sweep.duration);
        for index in 0..sweep.network.nodes.len() {
            let node = sweep.network.nodes[index];
            if let Some(body) = node.body.filter(|_| node.is_dynamic()) {
                self.join_impact(sweep, body, time);
                let state = self.bodies.state_mut(body);
                (state.velocity, state.spin) = (node.velocity, node.spin);
            }
        }
        push
    }
}
