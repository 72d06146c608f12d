//! What fields do to a body.
//!
//! Wind and drag are linear, and have a closed form between the times at which a body crosses a field's edge.
//! Attraction and buoyancy depend on where the body is, and are integrated by the Runge-Kutta-Nyström method of
//! fourth order, with that closed form in place of its straight lines.

use super::Forces;
use super::forces::LinearLaw;
use crate::base::math::{max, min};
use crate::base::tolerance::ROUNDING;
use crate::geometry::{Collider, Form, Frame, Outline, Piece, Placed, solid_or_all, wetted};
use crate::model::body::State;
use crate::model::field::FieldSource;
use crate::{Bounds, Vec2};

/// The sum of the fields on a body, as accelerations.
#[derive(Clone, Copy, Default)]
pub(super) struct Push {
    /// With the pull of any flow, which is `drag × flow`.
    pub acceleration: Vec2,
    pub twist: f64,
    pub drag: f64,
    /// How quickly it varies along the body's path, per second.
    pub rate: f64,
}

/// How far a body goes, and how fast it then is. The angle and spin are the second's x.
pub(super) type Travel = [(Vec2, Vec2); 2];

/// Where a body is taken to be.
#[derive(Clone, Copy)]
struct Sample {
    centre: Vec2,
    angle: f64,
    time: f64,
}

impl Sample {
    fn of(state: &State) -> Self {
        Self { centre: state.centre, angle: state.angle, time: state.since }
    }
}

impl Forces<'_> {
    /// Whether a field may act on a body in this step.
    #[inline(always)]
    pub fn is_near_field(&self, state: &State) -> bool {
        !self.sources.is_empty() && self.near(state).next().is_some()
    }

    fn near(&self, state: &State) -> impl Iterator<Item = &FieldSource> {
        let (duration, size) = (self.settings.duration(), |vector: Vec2| vector.x.abs() + vector.y.abs());
        let travel = 2.0 * (size(state.velocity) + size(self.settings.gravity) * duration) * duration;
        let area = Bounds::at(state.centre).grow(state.reach + travel);
        self.sources.iter().filter(move |source| source.bounds.overlaps(area))
    }

    fn felt(&self, body: u32, state: &State) -> impl Iterator<Item = &FieldSource> {
        self.near(state).filter(move |source| source.acts_on(body, self.infos))
    }

    /// Gravity, applied forces and fields, as accelerations of the centre and the angle of a body at rest where it is.
    pub fn pull(&self, body: u32, state: &State) -> (Vec2, f64) {
        let ((acceleration, twist), push) = (self.applied(body, state), self.push(body, state));
        (acceleration + push.acceleration, twist + push.twist)
    }

    /// Whether a field slows a body where it is.
    pub fn feels_drag(&self, body: u32, state: &State) -> bool {
        self.push(body, state).drag > 0.0
    }

    #[inline]
    pub(super) fn push(&self, body: u32, state: &State) -> Push {
        if self.sources.is_empty() { Push::default() } else { self.push_at(body, state, Sample::of(state)) }
    }

    /// The push somewhere on a chord, all along which the body is in the fields that it began in.
    fn push_at(&self, body: u32, state: &State, at: Sample) -> Push {
        self.sum(body, state, at, &|source| {
            f64::from(source.holds(self.colliders, state.centre, state.since))
        })
    }

    /// At the end of a step, about the most work that fields can have done on a unit of a body's mass.
    pub fn field_work(&self, body: u32, state: &State) -> f64 {
        if !self.is_near_field(state) {
            return 0.0;
        }
        let before = self.poses[body as usize][0];
        let first = Sample {
            centre: before.to_world(self.infos[body as usize].local_centre),
            angle: before.angle,
            time: 0.0,
        };
        let work = |at: Sample| {
            let push = self
                .sum(body, state, at, &|source| f64::from(source.holds(self.colliders, at.centre, at.time)));
            push.acceleration.dot(state.centre - first.centre)
                + push.twist * state.gyration() * (state.angle - first.angle)
        };
        max(work(first), work(Sample { time: self.settings.duration(), ..Sample::of(state) }))
    }

    /// The mean push on a body that keeps its velocity for so many seconds.
    pub(super) fn mean_push(&self, body: u32, state: &State, duration: f64) -> Push {
        let (start, half) = (state.since, 0.5 * duration);
        let path = |time: f64| state.centre + state.velocity * (time - start);
        let middle =
            Sample { centre: path(start + half), angle: state.angle + state.spin * half, time: start + half };
        self.sum(body, state, middle, &|source| {
            let crossing =
                source.crossing(self.colliders, &path, state.velocity.length(), [start, start + duration]);
            let before = crossing.map_or(1.0, |time| (time - start) / duration);
            if source.holds(self.colliders, state.centre, start) { before } else { 1.0 - before }
        })
    }

    /// `weight` gives the share in which a field that is not a fluid acts.
    #[inline(never)]
    fn sum(&self, body: u32, state: &State, at: Sample, weight: &dyn Fn(&FieldSource) -> f64) -> Push {
        let mut push = Push::default();
        // What a fluid bears up against; the mass displaced, and its first moment.
        let mut gravity = self.settings.gravity * self.infos[body as usize].def.gravity_scale;
        let (mut displaced, mut moment) = (0.0, Vec2::ZERO);
        for source in self.felt(body, state) {
            let (field, speed) = (&source.field, state.velocity.distance(source.velocity));
            let (share, wetness) = if field.density > 0.0 {
                let (share, area, first_moment) = self.immersion(body, source, at);
                (displaced, moment) =
                    (displaced + field.density * area, moment + first_moment * field.density);
                // A thin body is in and out of a fluid sooner, and bobs faster.
                let bobbing = gravity.length() * field.density * state.inverse_mass * 4.0 * state.reach;
                let stir = speed + state.turn_at(state.since).abs() * state.reach;
                push.rate = max(push.rate, 0.5 * max(stir / f64::from(state.thickness), bobbing.sqrt()));
                // Drag follows the mass of fluid moved aside, so a body that floats high feels all of it.
                (share, max(share, min(field.density * area * state.inverse_mass, 1.0)))
            } else {
                (weight(source), 0.0)
            };
            let drag = field.drag * max(share, wetness);
            push.acceleration += field.acceleration * share + field.flow * drag;
            push.drag += drag;
            if field.attraction != 0.0 && share > 0.0 {
                // Once the position is within the body, the pull fades to nothing, as it would inside a planet.
                let offset = source.position_at(at.time) - at.centre;
                let distance = max(offset.length(), max(min(state.thickness.into(), state.reach), 1.0));
                let (exponent, depth) =
                    (field.falloff + 1.0, 1.0 - offset.length_squared() / (distance * distance));
                // Three terms of the true law's series in `depth`. A kink in the pull would upset the energy at each pass.
                let core = 1.0 + 0.5 * exponent * depth * (1.0 + 0.25 * (exponent + 2.0) * depth);
                let strength = field.attraction * share * core / power(distance, exponent);
                (push.acceleration, gravity) =
                    (push.acceleration + offset * strength, gravity + offset * strength);
                push.rate = max(push.rate, max(speed / distance, strength.abs().sqrt()));
            }
        }
        let most = 2.0 * self.settings.top_speed * self.settings.step_rate;
        push.acceleration = (push.acceleration - gravity * (displaced * state.inverse_mass)).capped(most);
        push.twist = gravity.cross(moment) * state.inverse_inertia;
        push
    }

    /// The share of a body's area that is in a fluid, that area, and its first moment about the centre of mass.
    fn immersion(&self, body: u32, source: &FieldSource, at: Sample) -> (f64, f64, Vec2) {
        let frame = Frame { centre: at.centre, rotation: Vec2::from_angle(at.angle) };
        let sphere =
            Collider::One(Piece::new(Form::Point(Vec2::ZERO), source.field.range.unwrap_or_default(), 0));
        let (fluid, place) = if source.has_shape {
            (&self.colliders[source.body as usize], source.frame_at(at.time))
        } else {
            (&sphere, Frame { centre: source.position_at(at.time), ..frame })
        };
        let (mut whole, mut area, mut moment) = (0.0, 0.0, Vec2::ZERO);
        for piece in solid_or_all(self.colliders[body as usize].pieces()) {
            let (own, outline) = (Placed { piece, frame }, Outline::of(Placed { piece, frame }, at.centre));
            let mut add =
                |(more, its_moment): (f64, Vec2)| (area, moment) = (area + more, moment + its_moment);
            whole += outline.moments().0;
            if source.has_shape || source.field.range.is_some() {
                fluid.visit_near(place, own, 0.0, &mut |_, fluid| add(wetted(&outline, fluid, at.centre)));
            } else {
                add(outline.moments());
            }
        }
        // Shapes of one fluid that overlap can't wet more than the whole body.
        let scale = if area > whole { whole / area } else { 1.0 };
        (area * scale / max(whole, ROUNDING), area * scale, moment * scale)
    }

    /// Where a free body's laws and fields take it in so many seconds. `first` is the push at the start.
    pub(super) fn travel(
        &self,
        body: u32,
        state: &State,
        laws: [LinearLaw; 2],
        first: Push,
        duration: f64,
    ) -> Travel {
        let solve = |pushes: &[(Push, f64)], duration: f64| {
            let [mut law, mut spin_law] = laws;
            for (push, weight) in pushes {
                (law.acceleration, law.damping) =
                    (law.acceleration + push.acceleration * *weight, law.damping + push.drag * weight);
                spin_law.acceleration.x += push.twist * weight;
                spin_law.damping += push.drag * weight;
            }
            [law.solve(state.velocity, duration), spin_law.solve(Vec2::new(state.spin, 0.0), duration)]
        };
        if first.rate == 0.0 {
            return solve(&[(first, 1.0)], duration);
        }
        let push_after = |push: Push, duration: f64| {
            let [(shift, _), (turn, _)] = solve(&[(push, 1.0)], duration);
            let at = Sample {
                centre: state.centre + shift,
                angle: state.angle + turn.x,
                time: state.since + duration,
            };
            self.push_at(body, state, at)
        };
        let middle = push_after(first, 0.5 * duration);
        let last = push_after(middle, duration);
        let places = solve(&[(first, 1.0 / 3.0), (middle, 2.0 / 3.0)], duration);
        let speeds = solve(&[(first, 1.0 / 6.0), (middle, 4.0 / 6.0), (last, 1.0 / 6.0)], duration);
        [(places[0].0, speeds[0].1), (places[1].0, speeds[1].1)]
    }

    /// A time just after the path that a body has first takes its centre into or out of a field that is not a fluid.
    pub(super) fn first_crossing(&self, body: u32, state: &State) -> Option<f64> {
        let (window, path) = ([state.since, state.until], |time| state.centre_at(time));
        let speed = max(state.pace_at(state.since).length(), state.pace_at(state.until).length());
        let area = Bounds::at(state.centre).grow(speed * (state.until - state.since));
        let edges = self.sources.iter().filter(|source| {
            source.field.density == 0.0 && source.bounds.overlaps(area) && source.acts_on(body, self.infos)
        });
        edges.filter_map(|source| source.crossing(self.colliders, &path, speed, window)).reduce(min)
    }
}

fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 3.0 { base * base * base } else { libm::exp(exponent * libm::log(base)) }
}
