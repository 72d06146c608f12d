//! When two pieces on their paths first touch.
//!
//! Two balls under the same acceleration give a quadratic. Everything else is conservative advancement of second
//! order: a plane between the pieces is fixed to one of them, and time goes on until some corner of the other could
//! reach it. That is exact in one pass for a ball on a still face, and converges like Newton's method elsewhere.

use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{CORE, GRAZE, INSIDE, NEAR, SINK, STILL, TOUCH};
use crate::geometry::{
    ArcForm, Feature, Form, Frame, Manifold, Piece, Placed, Separation, filtered_separation,
};
use crate::model::body::{Flags, Motion, State};
use crate::model::contact::Contact;
use crate::step::narrow_phase::{ghost_filter, passes_one_way};

/// A gap this small, in px, is closed.
const CLOSED: f64 = 1e-8;
/// A corner that lies on the plane and is not leaving it may sink this far, so that time can go on.
const SLACK: f64 = 1e-4;
/// The same if either piece turns, which makes the bounds looser and the passes shorter.
const TURNING_SLACK: f64 = 2e-3;
/// After this many passes the search reports where it has got to, and is started again from there.
const MOST_PASSES: u32 = 24;
/// The solver's rounding leaves a resting body closing at up to this speed, in px/s.
const HELD_STILL: f64 = 0.01;
/// A normal within this cosine of a body's support is that support again.
const SAME_SUPPORT: f64 = 0.99;
/// A body that rises through a one-way line slower than this, in px/s, has stopped rising.
const RISING: f64 = 1e-3;
/// At its sink limit, a body that can go on for less than this share of the step has hit.
const NO_PROGRESS: f64 = 1e-6;
/// Added to a speed that divides, in px/s.
const LEAST_SPEED: f64 = 1e-9;

/// Cores that have met may sink by this further share of the way to their middles, so that they can roll on each other.
const CORE_SLACK: f64 = 0.02;
/// That slack ends at this share, or a pair would work its way to where it counts as made inside each other.
const DEEPEST_CORE: f64 = 0.5 * (CORE + INSIDE);

/// How far a pair may overlap before that is an impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Depth {
    Surface,
    /// A resting contact may sink a little further.
    Resting,
    /// A body in a pile may sink into geometry as far as any body may. So may two that turn on each other.
    SinkLimit,
    /// A crowded pair may overlap up to its cores.
    Core,
}

impl Depth {
    /// The gap at the impact, given that at the start of the search; nothing if there can be no impact.
    #[inline]
    fn floor(self, [a, b]: [&State; 2], first_gap: f64) -> Option<f64> {
        match self {
            Self::Surface => Some(0.0),
            Self::Resting => Some(min(first_gap, 0.0) - TOUCH),
            Self::SinkLimit => Some(min(first_gap, -if a.is(Flags::DYNAMIC) { a } else { b }.sink_limit())),
            Self::Core => (!a.is_inside(b, first_gap)).then(|| {
                let depth = a.depth_to_middles(b);
                max(min(first_gap - CORE_SLACK * depth, -CORE * depth), min(first_gap, -DEEPEST_CORE * depth))
            }),
        }
    }
}

/// The first time at which `gap + rate × t + bend × t² / 2` is 0, for a gap that is not negative.
#[inline]
pub(super) fn first_root(gap: f64, rate: f64, bend: f64) -> f64 {
    let discriminant = rate * rate - 2.0 * bend * gap;
    if rate < 0.0 && discriminant >= 0.0 {
        2.0 * gap / (discriminant.sqrt() - rate)
    } else if bend < 0.0 {
        (rate + discriminant.sqrt()) / -bend
    } else {
        f64::INFINITY
    }
}

/// The same, but a gap that is closed and not opening is given `slack`.
#[inline]
fn safe_time(gap: f64, rate: f64, bend: f64, slack: f64) -> f64 {
    let leaving = rate > 0.0 && rate * rate > 2.0 * bend.abs() * slack;
    first_root(
        if gap > CLOSED {
            gap
        } else if leaving {
            0.0
        } else {
            slack
        },
        rate,
        bend,
    )
}

/// Whether a gap stays open for a time, or at least keeps opening, if its rate and bend are no less than these.
#[inline(always)]
fn is_clear(gap: f64, rate: f64, bend: f64, window: f64) -> bool {
    let least_rate = rate + 0.5 * min(bend, 0.0) * window;
    least_rate > 0.0 || gap + least_rate * window > CLOSED
}

#[inline]
fn still_speed(a: &State, b: &State) -> f64 {
    if a.motion == Motion::Held || b.motion == Motion::Held { HELD_STILL } else { STILL }
}

/// Whether the circles round two bodies may overlap by `depth` between two times.
#[inline(always)]
pub(super) fn within_reach(a: &State, b: &State, [start, end]: [f64; 2], depth: f64) -> bool {
    let (offset, pace) = (b.centre_at(start) - a.centre_at(start), b.pace_at(start) - a.pace_at(start));
    let (bend, window, reach) = (b.acceleration - a.acceleration, end - start, a.reach + b.reach - depth);
    // Along the first line of centres the gap is a parabola, and no gap is smaller.
    let square = offset.length_squared();
    let least =
        square + min(offset.dot(pace), 0.0) * window + min(offset.dot(bend), 0.0) * (0.5 * window * window);
    (least <= 0.0) | (least * least <= (reach + CLOSED) * (reach + CLOSED) * square)
}

/// Whether the solver's result shows that a contact with geometry sinks too little to be an impact. The bodies must
/// be on the paths that the solver gave them.
#[inline]
pub(super) fn stays_clear([a, b]: [&State; 2], contact: &Contact, end: f64) -> bool {
    let (mover, ground) = if a.is(Flags::DYNAMIC) { (a, b) } else { (b, a) };
    let (first, last) = (f64::from(contact.gap), f64::from(contact.last_gap));
    // The solver's gap is along a fixed normal, at one or two points. A path can sag below its ends, and turning brings
    // other corners down.
    let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
    let sag = max((b.acceleration - a.acceleration).dot(normal), 0.0) * 0.125 * end * end;
    let turn = mover.fastest_turn(0.0, end) * end;
    let swing = if ground.is(Flags::KINEMATIC) {
        ground.fastest_turn(0.0, end) * end * (ground.centre.distance(mover.centre) + mover.reach)
    } else {
        0.0
    };
    let room = if mover.is(Flags::PILED) {
        mover.sink_limit()
    } else {
        min(TOUCH - min(first, 0.0), mover.sink_limit())
    };
    mover.motion == Motion::Held && min(first, last) - sag - turn * mover.reach - swing > -room
}

/// How deep to look for an impact between two dynamic bodies that the solver has in contact, if they turn too far in the
/// step for it to follow. It keeps their normal and points of contact as they were.
#[inline]
pub(super) fn depth_if_turning([a, b]: [&State; 2], end: f64) -> Option<Depth> {
    let turns = [a, b].both(|state| state.fastest_turn(0.0, end) * end);
    let swing = turns[0] * a.reach + turns[1] * b.reach;
    let is_loose = !(a.flags | b.flags).has(Flags::PILED | Flags::CROWDED | Flags::JOINTED);
    if is_loose && (turns[0] + turns[1]) * (swing + (a.velocity - b.velocity).length() * end) > 2.0 * SINK {
        Some(Depth::SinkLimit)
    } else {
        (swing > CORE * a.depth_to_middles(b)).then_some(Depth::Core)
    }
}

/// Whether two bodies, on their paths, come no nearer to each other along a normal than a search would let them.
#[inline]
pub(super) fn keep_distance([a, b]: [&State; 2], normal: Vec2, [start, end]: [f64; 2]) -> bool {
    let swing = a.fastest_turn(start, end) * a.reach + b.fastest_turn(start, end) * b.reach;
    let (rate, bend) =
        ((b.pace_at(start) - a.pace_at(start)).dot(normal), (b.acceleration - a.acceleration).dot(normal));
    is_clear(SLACK, rate - swing, bend, end - start)
}

/// Whether two round bodies do not overlap.
#[inline]
pub(super) fn are_apart(a: &State, b: &State, time: f64) -> bool {
    let reach = a.reach + b.reach - SLACK;
    (b.centre_at(time) - a.centre_at(time)).length_squared() > reach * reach
}

/// When two round bodies first touch.
#[inline]
pub(super) fn of_balls(a: &State, b: &State, [start, end]: [f64; 2], depth: Depth) -> Option<f64> {
    let (offset, pace) = (b.centre_at(start) - a.centre_at(start), b.pace_at(start) - a.pace_at(start));
    let (bend, window, mut reach) = (b.acceleration - a.acceleration, end - start, a.reach + b.reach);
    let (square, along, still) = (offset.length_squared(), offset.dot(pace), still_speed(a, b));
    if depth != Depth::Surface {
        reach += depth.floor([a, b], square.sqrt() - reach)?;
    }
    if bend == Vec2::ZERO {
        let (excess, miss) = (square - reach * reach, offset.cross(pace));
        let discriminant = pace.length_squared() * reach * reach - miss * miss;
        let elapsed = max(excess, 0.0) / (discriminant.sqrt() - along);
        return (along < -still * reach && discriminant > 0.0 && elapsed <= window)
            .then_some(start + elapsed);
    }
    let mut elapsed = 0.0;
    for _ in 0..MOST_PASSES {
        let (normal, distance) = (offset + (pace + bend * (0.5 * elapsed)) * elapsed).split_or(Vec2::ZERO);
        let rate = (pace + bend * elapsed).dot(normal);
        if distance - reach <= CLOSED && rate < -still {
            break;
        }
        elapsed += safe_time(distance - reach, rate, bend.dot(normal), SLACK);
        if elapsed > window {
            return None;
        }
    }
    Some(start + elapsed)
}

/// Two pieces of any form.
pub(super) struct Search<'a> {
    pub states: [&'a State; 2],
    pub pieces: [&'a Piece; 2],
    /// Where each piece's coordinates start, from its body's centre.
    pub origins: [Vec2; 2],
    /// Whether they meet only across a seam of a tile map.
    pub is_on_seam: &'a dyn Fn(&[Placed; 2], &Separation) -> bool,
    /// The step's length.
    pub duration: f64,
    pub depth: Depth,
    /// Whether an impact has changed either path.
    pub is_struck: bool,
    /// Whether the pair is one of the solver's contacts.
    pub has_contact: bool,
}

/// One piece's body at an instant.
struct MovingPiece<'a> {
    state: &'a State,
    piece: &'a Piece,
    frame: Frame,
    pace: Vec2,
    turn: f64,
    /// Bounds over the rest of the search: on the rate of turn, and on a point's acceleration for each px of arm.
    fastest_turn: f64,
    whirl: f64,
    /// The bound that this gives on the acceleration of its frame's centre about its body's.
    sway: f64,
}

impl MovingPiece<'_> {
    fn placed(&self) -> Placed<'_> {
        Placed { piece: self.piece, frame: self.frame }
    }

    fn pace_of(&self, point: Vec2) -> Vec2 {
        self.pace + (point - self.frame.centre).perp() * self.turn
    }
}

/// What a pass knows.
struct Advancement<'a> {
    /// The piece that the plane is fixed to.
    owner: &'a MovingPiece<'a>,
    other: &'a MovingPiece<'a>,
    window: f64,
    slack: f64,
    still: f64,
}

impl Search<'_> {
    #[inline(always)]
    fn side(&self, index: usize, time: f64, end: f64) -> MovingPiece<'_> {
        let state = self.states[index];
        let fastest_turn = state.fastest_turn(time, end);
        let whirl = fastest_turn * fastest_turn
            + if state.is(Flags::ROUND) { 0.0 } else { state.spin_acceleration.abs() };
        let (mut frame, mut pace, turn, mut sway) =
            (state.frame_at(time), state.pace_at(time), state.turn_at(time), 0.0);
        if state.is(Flags::TILED) {
            let arm = self.origins[index].turn(frame.rotation);
            (frame.centre, pace, sway) = (frame.centre + arm, pace + arm.perp() * turn, whirl * arm.length());
        }
        MovingPiece { state, piece: self.pieces[index], frame, pace, turn, fastest_turn, whirl, sway }
    }

    pub fn run(&self, [start, end]: [f64; 2]) -> Option<f64> {
        let [a, b] = self.states;
        let mover = if a.is(Flags::DYNAMIC) { a } else { b };
        let geometry = !(a.is(Flags::DYNAMIC) && b.is(Flags::DYNAMIC));
        let (mut time, mut first_gap) = (start, 0.0);
        for pass in 0..MOST_PASSES {
            let sides = [self.side(0, time, end), self.side(1, time, end)];
            let placed = &[sides[0].placed(), sides[1].placed()];
            let ghost_filter = &ghost_filter(a, b, time, self.duration);
            let apart = filtered_separation(placed, &|| *ghost_filter);
            if pass == 0 {
                first_gap = apart.gap;
            }
            let turning = sides[0].whirl + sides[1].whirl > 0.0;
            let pivots = turning && first_gap < TOUCH && self.is_struck;
            let is_supported = ghost_filter.is_some_and(|ghost_filter| {
                ghost_filter.held && ghost_filter.normal.dot(apart.normal) > SAME_SUPPORT
            });
            // Nothing is pressed deeper into geometry than its limit, or than it already is.
            let deepest = if geometry { min(-mover.sink_limit(), first_gap) } else { f64::NEG_INFINITY };
            let rests =
                self.depth == Depth::Surface && (pivots || is_supported) && apart.feature != Feature::Inside;
            let mut floor =
                max(if rests { Depth::Resting } else { self.depth }.floor(self.states, first_gap)?, deepest);

            let (owner, other) = (&sides[usize::from(apart.flipped)], &sides[usize::from(!apart.flipped)]);
            let outward = if apart.flipped { -apart.normal } else { apart.normal };
            if apart.feature == Feature::Inside && floor > -GRAZE && grazes(owner, other, outward, &apart) {
                floor = max(-GRAZE, deepest);
            }
            let at_limit = apart.gap <= deepest + CLOSED;
            let slack = if at_limit {
                0.0
            } else if turning {
                TURNING_SLACK
            } else {
                SLACK
            };
            let pass = Advancement { owner, other, window: end - time, slack, still: still_speed(a, b) };
            let (mut wait, mut closing) = match &owner.piece.form {
                Form::Arc(arc) => pass.round_arc(arc, &apart, outward, floor),
                _ => pass.past_plane(&apart, outward, floor),
            };
            if apart.gap < floor + TOUCH && (self.is_on_seam)(placed, &apart) {
                return None;
            }
            let passes =
                apart.gap < floor + TOUCH && passes_one_way(placed, self.states, &apart, || self.has_contact);
            if apart.gap < -SLACK && !passes && (a.flags | b.flags).has(Flags::VANISHES) {
                return Some(time);
            }
            if passes {
                // It can land on the line only after it has stopped rising.
                let (rate, bend) = ((other.pace - owner.pace).dot(outward), pass.acceleration().dot(outward));
                (wait, closing) =
                    (if rate > RISING && bend < 0.0 { -rate / bend } else { f64::INFINITY }, false);
            }
            if closing && other.piece.is_circle() {
                return Some(time);
            }
            if closing {
                // A corner can cross the plane beyond the end of the face.
                let touches = |point: &crate::geometry::Point| {
                    let rate = (other.pace_of(point.position) - owner.pace_of(point.position)).dot(outward);
                    point.gap < floor + SLACK && rate < -pass.still
                };
                let manifold = Manifold::new(placed, &apart);
                if manifold.points().iter().any(touches) {
                    return Some(time);
                }
                wait = Advancement { slack: GRAZE, ..pass }.past_plane(&apart, outward, floor).0;
                if geometry && manifold.points().is_empty() {
                    // It is about to slide onto the face, and may be off it again before it has sunk by that slack.
                    wait = min(wait, NEAR / ((other.pace - owner.pace).length() + LEAST_SPEED));
                }
            }
            if at_limit && wait < NO_PROGRESS * self.duration {
                return Some(time);
            }
            time += wait;
            if time > end || time.is_nan() {
                return None;
            }
        }
        Some(time)
    }
}

/// Whether a circle meets the inside of an arc at so fine an angle that it is only following it.
fn grazes(arc: &MovingPiece, circle: &MovingPiece, inward: Vec2, apart: &Separation) -> bool {
    let pace = circle.pace - arc.pace;
    let (rate, slide) = (pace.dot(inward), pace.cross(inward));
    // What gap is left would add to its speed towards the arc.
    rate * rate < -2.0 * apart.curvature * slide * slide * (GRAZE - max(apart.gap, 0.0))
}

impl Advancement<'_> {
    fn acceleration(&self) -> Vec2 {
        self.other.state.acceleration - self.owner.state.acceleration
    }

    /// How long no corner can reach the plane, and whether one is on it and closing.
    fn past_plane(&self, apart: &Separation, outward: Vec2, floor: f64) -> (f64, bool) {
        let Self { owner, other, window, .. } = *self;
        let acceleration = self.acceleration();
        // Most pairs stay clear of a plane that does not turn, however they do, which needs no look at the corners.
        let rate = (other.pace - owner.pace).dot(outward);
        let least_bend = min(acceleration.dot(outward), 0.0) - (owner.sway + other.sway);
        let swing = owner.fastest_turn * owner.state.reach + other.fastest_turn * other.state.reach;
        if is_clear(apart.gap - floor, rate - swing, least_bend, window) {
            return (f64::INFINITY, false);
        }
        let mut bend = acceleration.dot(outward) - (owner.sway + other.sway);
        let mut bend_per_arm = other.whirl;
        if owner.whirl > 0.0 {
            let (pull, speed) = (acceleration.length(), (other.pace - owner.pace).length());
            let (speed, distance) = (speed + pull * window, other.frame.centre.distance(owner.frame.centre));
            bend -= 2.0 * owner.fastest_turn * speed
                + owner.whirl * (distance + speed * window)
                + pull * min(owner.fastest_turn * window, 2.0);
            bend_per_arm += 2.0 * owner.fastest_turn * other.fastest_turn + owner.whirl;
        }
        let (mut wait, mut closing) = (f64::INFINITY, false);
        let mut visit = |corner: Vec2, height: f64| {
            let point = other.frame.to_world(corner);
            let (gap, rate) =
                (apart.gap + height - floor, (other.pace_of(point) - owner.pace_of(point)).dot(outward));
            // Most corners stay clear throughout, which takes no square root to see.
            let least_bend = min(bend - bend_per_arm * other.state.reach, 0.0);
            if min(gap, gap + (rate + 0.5 * least_bend * window) * window) > CLOSED {
                return;
            }
            let arm = if bend_per_arm > 0.0 { corner.length() } else { 0.0 };
            closing |= gap <= CLOSED && rate < -self.still;
            wait = min(wait, safe_time(gap, rate, bend - bend_per_arm * arm, self.slack));
        };
        match &other.piece.form {
            Form::Hull(hull) => {
                let up = outward.unturn(other.frame.rotation);
                let lowest = hull.points().fold(f64::INFINITY, |low, point| min(low, point.dot(up)));
                hull.points().for_each(|point| visit(point, point.dot(up) - lowest));
                // However fast it spins, it stays within its reach of its centre.
                let clear = apart.gap - lowest + other.piece.radius - other.state.reach - floor;
                if clear > 0.0 && owner.whirl == 0.0 {
                    wait = max(wait, first_root(clear, rate, bend));
                }
            }
            Form::Point(centre) => visit(*centre, 0.0),
            Form::Arc(_) => {}
        }
        (wait, closing)
    }

    /// The same for a circle and an arc, which no plane parts.
    fn round_arc(&self, arc: &ArcForm, apart: &Separation, outward: Vec2, floor: f64) -> (f64, bool) {
        let Self { owner, other, window, slack, still } = *self;
        let Form::Point(local) = other.piece.form else { return (f64::INFINITY, false) };
        let (centre, clearance) =
            (other.frame.to_world(local), other.piece.radius + owner.piece.radius + floor);
        // The circle's motion against a point of the arc's body: offset, pace, and the doubt in its acceleration.
        let against = |point: Vec2| {
            let place = owner.frame.to_world(point);
            let doubt =
                owner.whirl * point.length() + other.whirl * local.length() + (owner.sway + other.sway);
            (centre - place, other.pace_of(centre) - owner.pace_of(place), doubt)
        };
        let acceleration = self.acceleration();
        let outside = |(offset, pace, doubt): (Vec2, Vec2, f64), radius: f64| {
            let (normal, distance) = offset.split_or(outward);
            safe_time(distance - radius, pace.dot(normal), acceleration.dot(normal) - doubt, slack)
        };

        let (offset, pace, doubt) = against(arc.centre);
        let (distance, pull) = (offset.length(), acceleration.length() + doubt);
        let speed = pace.length() + pull * window;
        let room = arc.radius - clearance;
        let on_side = matches!(apart.feature, Feature::Inside | Feature::Outside);
        let mut wait = if !on_side && (distance - arc.radius).abs() < clearance {
            0.0
        } else if distance >= arc.radius {
            outside((offset, pace, doubt), arc.radius + clearance)
        } else if room > CLOSED {
            // In terms of (room² − distance²) / (2 room), which is smooth.
            let sway = min(pull * room, acceleration.dot(offset) + doubt * room + pull * speed * window);
            let gap = (room - distance) * (room + distance) / (2.0 * room);
            safe_time(gap, -offset.dot(pace) / room, -(speed * speed + sway) / room, slack)
        } else {
            slack / (speed + LEAST_SPEED)
        };
        if !arc.is_ring() {
            let direction = offset.unturn(owner.frame.rotation);
            if !arc.spans(direction) && !on_side {
                // Until the centre comes in front of the arc, only a tip can be hit.
                let aside =
                    |end: Vec2| if direction.dot(end) > 0.0 { direction.cross(end).abs() } else { distance };
                let sweep_speed = speed + owner.fastest_turn * (distance + speed * window);
                wait = max(
                    wait,
                    (min(aside(arc.ends[0]), aside(arc.ends[1])) + SLACK) / (sweep_speed + LEAST_SPEED),
                );
                wait = arc
                    .tips()
                    .into_iter()
                    .fold(wait, |wait, tip| min(wait, outside(against(tip), clearance)));
            }
        }
        let rate = (other.pace_of(centre) - owner.pace_of(centre)).dot(outward);
        (wait, apart.gap - floor <= 100.0 * CLOSED && rate < -still)
    }
}

#[cfg(test)]
mod tests;
