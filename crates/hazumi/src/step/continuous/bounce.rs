//! One impact: what touches, whether it ends at rest, and the paths that the bodies leave on.

use super::impulse::Blow;
use super::{Moved, Sweep, budget};
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{GRAZE, HOP, TOUCH};
use crate::geometry::{Manifold, Point, Separation, separation};
use crate::model::body::{Flags, State};
use crate::model::contact::ContactKey;
use crate::step::broad_phase::PairFilter;
use crate::step::narrow_phase::Friction;
use crate::step::narrow_phase::{ghost_filter, is_audible, passes_one_way, pressing};
use crate::step::trajectory::look_ahead;
use crate::{Event, EventKinds, Hit, Vec2};

/// In a hit that ends at rest, a supported body is not pushed into its support by one this many times heavier.
const HEAVY: f64 = 4.0;

/// Whether a push in this direction would drive a body into its support.
fn is_braced(state: &State, push: Vec2) -> bool {
    state.brace.dot(push) < -0.1 * state.brace.length()
}

impl super::Impacts<'_> {
    pub(super) fn strike(&mut self, sweep: &mut Sweep, key: ContactKey, time: f64) {
        for body in key.bodies {
            self.join_impact(sweep, body, time);
        }
        let (apart, manifold) = self.touch(sweep, key, time);
        let states = key.bodies.both(|body| self.bodies.state(body));
        let materials = || [0, 1].both(|side| self.bodies.material(key.bodies[side], key.pieces[side]));
        let (bounce, grip) = if states.iter().all(|state| state.is(Flags::BALL)) {
            let friction = f64::from(states[0].grip * states[1].grip);
            (max(states[0].bounce, states[1].bounce), Friction { friction, rolling: 0.0, surface_speed: 0.0 })
        } else {
            let sides =
                [0, 1].both(|side| (states[side], self.bodies.piece(key.bodies[side], key.pieces[side])));
            (materials()[0].bounce_with(materials()[1]), Friction::new(materials(), sides))
        };
        // A search that ran long stops short of the touch, and only costs budget.
        if apart.gap < TOUCH && !manifold.points().is_empty() {
            self.collide(
                sweep,
                key,
                time,
                &apart,
                Blow { manifold, normal: apart.normal, bounce, grip, braced: [false; 2] },
            );
        } else {
            self.leave(sweep);
        }
        match key.bodies.both(|body| self.bodies.state(body).is(Flags::DYNAMIC)) {
            [true, true] => key
                .bodies
                .iter()
                .for_each(|&body| budget::charge_for_mover(self.bodies.state_mut(body), bounce)),
            [first, _] => {
                let bodies = if first { key.bodies } else { [key.bodies[1], key.bodies[0]] };
                self.bodies.charge_for_geometry(bodies, apart.normal, sweep.duration);
            }
        }
    }

    /// Brings a dynamic body to the time of an impact that will change its path.
    pub(super) fn join_impact(&mut self, sweep: &mut Sweep, body: u32, time: f64) {
        let state = self.bodies.state(body);
        if !state.is(Flags::DYNAMIC) || sweep.moved.iter().any(|moved| moved.body == body) {
            return;
        }
        if state.until == f64::INFINITY {
            // It began the step asleep, so whatever held it then still does.
            let held = state.is(Flags::SUPPORTED | Flags::LINKED);
            self.bodies.wake(body);
            let pull = crate::step::trajectory::Forces::new(self.cx.settings, self.cx.links, self.bodies)
                .applied(body, self.bodies.state(body))
                .0;
            let state = self.bodies.state_mut(body);
            state.flags.set(Flags::HELD, held);
            state.pull = pull;
        }
        self.advance(body, time);
        let state = self.bodies.state_mut(body);
        state.flags.set(Flags::STRUCK, true);
        state.legs = 0;
        let work_ahead = state.work_ahead(sweep.duration);
        sweep.moved.push(Moved { body, velocity: state.velocity, work_ahead });
    }

    fn separation_at(&self, key: ContactKey, time: f64, duration: f64) -> Option<(Separation, Manifold)> {
        let states = key.bodies.both(|body| self.bodies.state(body));
        let placed = [0, 1]
            .both(|side| self.bodies.placed(key.bodies[side], key.pieces[side], states[side].frame_at(time)));
        let apart = separation(placed[0], placed[1], ghost_filter(states[0], states[1], time, duration));
        (!passes_one_way(placed, states, &apart))
            .then(|| (apart, Manifold::new(placed[0], placed[1], &apart)))
    }

    fn touch(&self, sweep: &mut Sweep, key: ContactKey, time: f64) -> (Separation, Manifold) {
        let [a, b] = key.bodies.both(|body| self.bodies.state(body));
        if a.is(Flags::ROUND) && b.is(Flags::ROUND) {
            let centre = a.centre_at(time);
            let apart = Separation::of_circles(centre, b.centre_at(time), a.reach + b.reach);
            return (
                apart,
                Manifold::one(Point { position: centre + apart.normal * a.reach, gap: apart.gap }),
            );
        }
        let Some((apart, manifold)) = self.separation_at(key, time, sweep.duration) else {
            return (Separation::of_circles(a.centre, b.centre, 0.0), Manifold::default());
        };
        let mut span = Span::new(apart.normal);
        span.extend(
            &manifold,
            manifold.points().iter().fold(f64::INFINITY, |least, point| min(least, point.gap)),
        );
        let side = usize::from(b.is(Flags::DYNAMIC));
        let (mover, ground) = (key.bodies[side], key.bodies[1 - side]);
        if !self.bodies.state(mover).is(Flags::ROUND) && !self.bodies.state(ground).is(Flags::DYNAMIC) {
            self.gather_flush(sweep, [mover, ground], time, (&apart, side), &mut span);
        }
        (apart, span.manifold())
    }

    /// A body that lands across two tiles, or on two legs, must not be spun by meeting one of them first.
    fn gather_flush(
        &self,
        sweep: &mut Sweep,
        [mover, ground]: [u32; 2],
        time: f64,
        (apart, side): (&Separation, usize),
        span: &mut Span,
    ) {
        let is_wall =
            |body: u32| !self.bodies.state(body).is(Flags::DYNAMIC | Flags::KINEMATIC | Flags::GONE);
        let filter = PairFilter { bodies: self.bodies, joined: &self.cx.links.joined };
        self.broad_phase.around(&self.bodies.swept[mover as usize].aabb, &mut sweep.found);
        for &other in sweep.found.bodies() {
            if (other != ground && !(is_wall(other) && is_wall(ground)))
                || !filter.allows(mover, other)
                || !self.bodies.may_meet(mover, other)
            {
                continue;
            }
            let bodies = if side == 0 { [mover, other] } else { [other, mover] };
            self.bodies.piece_pairs(bodies, [time; 2], TOUCH, &mut sweep.pieces);
            for &pieces in &sweep.pieces {
                if let Some((also, manifold)) =
                    self.separation_at(ContactKey { bodies, pieces }, time, sweep.duration)
                    && also.normal.dot(apart.normal) > 1.0 - 1e-6
                {
                    span.extend(&manifold, apart.gap);
                }
            }
        }
    }

    fn collide(&mut self, sweep: &mut Sweep, key: ContactKey, time: f64, apart: &Separation, mut blow: Blow) {
        let ([a, b], normal) = (key.bodies.both(|body| self.bodies.state(body)), blow.normal);
        let relative =
            |point: &Point| velocity_at(a, point.position, time) - velocity_at(b, point.position, time);
        let points = blow.manifold.points();
        let closing = points.iter().fold(0.0, |fastest, point| max(fastest, relative(point).dot(normal)));
        let slide = (a.velocity - b.velocity).cross(normal);
        let swerve = apart.curvature * slide * slide;
        let load =
            max(max(pressing(a, b, normal), (a.acceleration - b.acceleration).dot(normal)) - swerve, 0.0);

        // Following the inside of an arc is a run of tiny elastic bounces, so it costs no speed.
        let follows = apart.curvature < 0.0 && closing * closing < 2.0 * load * (GRAZE + 2.0 * TOUCH);
        let rebound = blow.bounce * closing;
        let mut rests = !follows && (rebound == 0.0 || rebound * rebound < 2.0 * load * HOP);
        let collapsing = budget::is_running_out(a) || budget::is_running_out(b);
        if rests || (collapsing && blow.bounce < 1.0) {
            let crushes = |light: &State, heavy: &State, push| {
                heavy.is(Flags::DYNAMIC)
                    && light.inverse_mass > HEAVY * heavy.inverse_mass
                    && is_braced(light, push)
            };
            blow.braced = [crushes(a, b, -normal), crushes(b, a, normal)];
            rests |= blow.braced.contains(&true);
        }
        blow.bounce = if follows {
            1.0
        } else if rests {
            0.0
        } else {
            blow.bounce
        };

        let point = points[0].position.lerp(points[points.len() - 1].position, 0.5);
        let vanishes = (a.flags | b.flags).has(Flags::VANISHES);
        let was_held = (a.flags | b.flags).has(Flags::HELD);
        let impulse = self.exchange(sweep, key.bodies, time, &blow);
        self.leave(sweep);
        if was_held {
            self.give_back_gain(sweep);
        }
        if rests && apart.curvature >= 0.0 {
            self.come_to_rest(key.bodies, normal, swerve);
        }
        if rests || follows || collapsing {
            self.brace(key.bodies, normal, blow.braced);
        }
        self.part_paths(key.bodies, time, &blow, sweep.duration);

        if !vanishes && !self.events.wants(EventKinds::HIT) && !self.events.wants(EventKinds::CONTACT) {
            return;
        }
        let [a, b] = key.bodies.both(|body| self.bodies.id(body));
        if vanishes || (!follows && is_audible(closing, load)) {
            self.events.report(
                EventKinds::HIT,
                Event::Hit(Hit { a, b, time, point, normal, speed: closing, impulse }),
            );
        }
        if self.events.wants(EventKinds::CONTACT) {
            self.struck.push([a, b]);
        }
        for body in key.bodies.into_iter().filter(|_| vanishes) {
            if self.bodies.state(body).is(Flags::VANISHES) {
                self.bodies.state_mut(body).flags.set(Flags::GONE, true);
                self.vanished.push(self.bodies.id(body));
            }
        }
    }

    /// Sets each moved body on its new path. One that is held keeps its acceleration, unless it was knocked clear.
    fn leave(&mut self, sweep: &mut Sweep) {
        for moved in &mut sweep.moved {
            let Moved { body, velocity: before, .. } = *moved;
            let state = self.bodies.state_mut(body);
            let lift = (state.velocity - before).dot(state.brace);
            let clear = lift > 0.0
                && lift * lift
                    > state.pull.length_squared()
                        * state.brace.length_squared()
                        * 0.25
                        * sweep.duration
                        * sweep.duration;
            if clear {
                state.brace = Vec2::ZERO;
            }
            let curves = state.is(Flags::TETHERED | Flags::TUNED) && !state.is(Flags::SUPPORTED);
            if state.is(Flags::PINNED) {
                self.cap_speed(body);
                self.bodies.pin(body, sweep.duration);
            } else if state.is(Flags::LINKED) || (state.is(Flags::HELD) && !clear && !curves) {
                self.cap_speed(body);
                let state = self.bodies.state_mut(body);
                // A strong load that would add to the new speed still bends the path, but does no work.
                let half = 0.5 * (sweep.duration - state.since);
                if state.is(Flags::JOINTED)
                    && state.acceleration.length_squared() > 16.0 * state.pull.length_squared()
                    && state.acceleration.dot(state.velocity + state.acceleration * half) > 0.0
                {
                    state.pseudo_velocity += std::mem::take(&mut state.acceleration) * half;
                    state.pseudo_spin += std::mem::take(&mut state.spin_acceleration) * half;
                }
                look_ahead(state, sweep.duration);
            } else {
                // On a true parabola over geometry, neither it nor another body has had anything in advance.
                if !state.is(Flags::STACKED) && state.acceleration != Vec2::ZERO {
                    moved.work_ahead = 0.0;
                }
                self.plan_flight(body, sweep.duration);
            }
        }
    }

    /// Each body's part, along the normal, of a change that stops the two `closing`. One that is backed by its support
    /// gives up no more than its `own` approach.
    fn shares(&self, bodies: [u32; 2], normal: Vec2, closing: f64, own: [Vec2; 2]) -> [f64; 2] {
        let [a, b] = bodies.both(|body| self.bodies.state(body));
        let weights = [a, b].both(|state| if state.is(Flags::PINNED) { 0.0 } else { state.inverse_mass });
        let shares = weights.both(|weight| closing * weight / (weights[0] + weights[1] + 1e-300));
        let is_free = [weights[0] > 0.0 && !is_braced(a, -normal), weights[1] > 0.0 && !is_braced(b, normal)];
        let passed_on = match is_free {
            [false, true] => max(shares[0] - max(own[0].dot(normal), 0.0), 0.0),
            [true, false] => -max(shares[1] - max(-own[1].dot(normal), 0.0), 0.0),
            _ => 0.0,
        };
        [passed_on - shares[0], passed_on + shares[1]]
    }

    /// For the rest of the step, the pair bears its load.
    fn come_to_rest(&mut self, bodies: [u32; 2], normal: Vec2, swerve: f64) {
        let own = bodies.both(|body| self.bodies.state(body).acceleration);
        let load = (own[0] - own[1]).dot(normal) - swerve;
        if load > 0.0 {
            for (body, share) in bodies.into_iter().zip(self.shares(bodies, normal, load, own)) {
                let state = self.bodies.state_mut(body);
                if share != 0.0 {
                    state.acceleration += normal * share;
                    state.flags.set(Flags::HELD, true);
                    state.flags.set(Flags::CURVED, false);
                }
            }
        }
    }

    /// Notes that a body now leans on geometry, or on a body that does.
    fn brace(&mut self, bodies: [u32; 2], normal: Vec2, braced: [bool; 2]) {
        for (side, push) in [(0, -normal), (1, normal)] {
            let other = self.bodies.state(bodies[1 - side]);
            let backed = !other.is(Flags::DYNAMIC) || braced[1 - side] || is_braced(other, -push);
            let state = self.bodies.state_mut(bodies[side]);
            if backed && state.is(Flags::DYNAMIC) && (state.brace == Vec2::ZERO || !state.is(Flags::HELD)) {
                state.brace = push;
                state.flags.set(Flags::RESTED, true);
            }
        }
    }

    /// Paths differ from velocities by their drift. Makes sure that they no longer close either.
    fn part_paths(&mut self, bodies: [u32; 2], time: f64, blow: &Blow, duration: f64) {
        let points = blow.manifold.points();
        // Turned into another's drift, a light body's spin drift could fling a heavy one.
        for (body, towards) in bodies.into_iter().zip([blow.normal, -blow.normal]) {
            let state = self.bodies.state_mut(body);
            let closes =
                |point: &Point| (point.position - state.centre).cross(towards) * state.pseudo_spin > 0.0;
            if state.is(Flags::HELD) && !state.is(Flags::PINNED | Flags::ROUND) && points.iter().any(closes) {
                state.pseudo_spin = 0.0;
            }
        }
        let [a, b] = bodies.both(|body| self.bodies.state(body));
        let pace = |state: &State, point: Vec2| {
            state.pace_at(time) + (point - state.centre_at(time)).perp() * state.turn_at(time)
        };
        let geometry = !(a.is(Flags::DYNAMIC) && b.is(Flags::DYNAMIC));
        let limit = if a.is(Flags::DYNAMIC) { a.sink_limit() } else { b.sink_limit() };
        let shortfall = points.iter().fold(0.0, |most, point| {
            // One that has sunk deep into geometry climbs back out.
            let climb =
                if geometry { 2.0 * min(max(-point.gap - 0.5 * limit, 0.0), limit) / duration } else { 0.0 };
            max(most, (pace(a, point.position) - pace(b, point.position)).dot(blow.normal) + climb)
        });
        if shortfall > 1e-9 {
            let shares = self.shares(bodies, blow.normal, shortfall, [a.pseudo_velocity, b.pseudo_velocity]);
            for (body, share) in bodies.into_iter().zip(shares) {
                self.bodies.state_mut(body).pseudo_velocity += blow.normal * share;
            }
        }
    }
}

/// The velocity of a body's material. Geometry is not brought to the time of an impact, but never accelerates.
pub(super) fn velocity_at(state: &State, point: Vec2, time: f64) -> Vec2 {
    state.velocity + (point - state.centre_at(time)).perp() * state.spin
}

/// The two outermost of some points of contact that share a normal.
struct Span {
    normal: Vec2,
    ends: Option<[Point; 2]>,
}

impl Span {
    fn new(normal: Vec2) -> Self {
        Self { normal, ends: None }
    }

    /// Takes in the points that are level with `gap`.
    fn extend(&mut self, manifold: &Manifold, gap: f64) {
        let place = |point: &Point| (self.normal.cross(point.position), point.gap);
        for point in manifold.points().iter().filter(|point| point.gap < max(gap, 0.0) + HOP) {
            let [low, high] = self.ends.get_or_insert([*point; 2]);
            *low = if place(point) < place(low) { *point } else { *low };
            *high = if place(point) > place(high) { *point } else { *high };
        }
    }

    fn manifold(&self) -> Manifold {
        self.ends.map_or(Manifold::default(), |ends| Manifold::span(ends, self.normal))
    }
}
