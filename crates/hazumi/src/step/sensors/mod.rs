//! Sensors. Once a step's impacts are settled, each body's real path is followed past the sensors near it.

mod crossing;

use super::broad_phase::{BroadPhase, Found};
use super::context::StepContext;
use super::trajectory::{Leg, Trails};
use crate::base::aabb::Aabb;
use crate::base::math::min;
use crate::base::slot_set::SlotSet;
use crate::model::body::{Bodies, Flags};
use crate::model::event::Events;
use crate::{BodyId, Bounds, Event, EventKinds};
use crossing::Encounter;

#[derive(Default)]
pub(crate) struct Sensors {
    /// Whether overlaps between bodies that stand still are known, but for those of `edited` bodies. Checking them
    /// again changes nothing.
    is_settled: bool,
    edited: SlotSet,
    /// A box round everywhere that a sensor may be. Bodies outside it need no search.
    area: Aabb,
    scratch: SensorScratch,
}

/// Working memory.
#[derive(Default)]
struct SensorScratch {
    /// A sensor's slot in the high half, and a body's in the low.
    candidates: Vec<u64>,
    found: Found,
    inside: Vec<[BodyId; 2]>,
    pieces: Vec<[u32; 2]>,
}

fn key(sensor: u32, body: u32) -> u64 {
    u64::from(sensor) << 32 | u64::from(body)
}

pub(super) fn are_needed(bodies: &Bodies, events: &Events) -> bool {
    events.wants(EventKinds::SENSOR) && (bodies.sensor_count > 0 || !events.inside.is_empty())
}

impl Sensors {
    pub fn take_in_changes(&mut self, bodies: &Bodies) {
        for &body in bodies.changes.placed.members().iter().filter(|_| self.is_settled) {
            self.edited.insert(body);
            self.area = self.area.union(&sensed_area(bodies, body));
        }
    }

    /// Reports entries and exits. Every body must still be on the last leg of its path.
    pub fn sense(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        broad_phase: &BroadPhase,
        trails: &Trails,
        events: &mut Events,
    ) {
        if !are_needed(bodies, events) {
            events.inside.clear();
            self.edited.clear();
            // With no sensors, there is no overlap to miss.
            (self.is_settled, self.area) = (bodies.sensor_count == 0, Aabb::EMPTY);
            return;
        }
        let (scratch, slots, duration) = (&mut self.scratch, &bodies.slots, cx.duration);
        events.inside.retain(|pair| pair.iter().all(|id| slots.holds(id.0)));
        if !self.is_settled {
            let areas = (0..bodies.states.len() as u32).map(|body| sensed_area(bodies, body));
            self.area = areas.fold(Aabb::EMPTY, |all, area| all.union(&area));
        }
        let search = SensorSearch {
            bodies,
            broad_phase,
            trails,
            joined: &cx.links.joined,
            area: self.area,
            is_settled: self.is_settled,
            edited: self.edited.members(),
        };
        search.list_candidates(scratch, &events.inside, duration);
        scratch.inside.clear();
        for index in 0..scratch.candidates.len() {
            let slots = [(scratch.candidates[index] >> 32) as u32, scratch.candidates[index] as u32];
            let pair @ [sensor, body] = slots.map(|slot| bodies.id(slot));
            let mut is_inside = events.inside.binary_search(&pair).is_ok();
            let mut report = |time, entered| {
                events.fresh.push(if entered {
                    Event::SensorEnter { sensor, body, time }
                } else {
                    Event::SensorExit { sensor, body, time }
                });
            };
            if !search.senses(slots[0], slots[1]) {
                report(0.0, false);
                continue;
            }
            let has_changed = |&slot: &u32| bodies.state(slot).is(Flags::AWAKE) || self.edited.contains(slot);
            if !self.is_settled || slots.iter().any(has_changed) {
                search.follow(slots, &mut is_inside, scratch, duration, &mut report);
            }
            scratch.inside.extend(is_inside.then_some(pair));
        }
        std::mem::swap(&mut events.inside, &mut scratch.inside);
        self.is_settled = true;
        self.edited.clear();
    }
}

/// What the search for crossings reads.
struct SensorSearch<'a> {
    bodies: &'a Bodies,
    broad_phase: &'a BroadPhase,
    trails: &'a Trails,
    joined: &'a [[u32; 2]],
    area: Aabb,
    is_settled: bool,
    edited: &'a [u32],
}

impl SensorSearch<'_> {
    /// A sensor notices the solid bodies that it could collide with if it were solid, and kinematic ones too.
    fn senses(&self, sensor: u32, body: u32) -> bool {
        let (own, other) = (self.bodies.state(sensor).flags, self.bodies.state(body).flags);
        own.has(Flags::SENSOR)
            && other.has(Flags::SOLID)
            && (own | other).has(Flags::DYNAMIC | Flags::KINEMATIC)
            && self.bodies.layers_meet(sensor, body)
            && self.joined.binary_search(&[sensor.min(body), sensor.max(body)]).is_err()
    }

    fn trail_bounds(&self, body: u32, duration: f64) -> Bounds {
        let boxes = self.trails.legs(body, self.bodies, duration).map(|leg| leg.bounds(body, self.bodies));
        boxes.reduce(Bounds::union).unwrap_or_default()
    }

    /// Lists the pairs that overlapped, and those that may have come to.
    fn list_candidates(&self, scratch: &mut SensorScratch, inside: &[[BodyId; 2]], duration: f64) {
        let SensorScratch { candidates, found, .. } = scratch;
        let (bodies, trails) = (self.bodies, self.trails);
        let is_sensor = |body: u32| bodies.state(body).is(Flags::SENSOR);
        candidates.clear();
        candidates.extend(inside.iter().map(|[sensor, body]| key(sensor.index(), body.index())));
        let mut consider = |own: u32, other: u32| {
            let (sensor, body) = if is_sensor(own) { (own, other) } else { (other, own) };
            candidates.extend(self.senses(sensor, body).then(|| key(sensor, body)));
        };
        let still =
            (0..if self.is_settled { 0 } else { bodies.states.len() as u32 }).filter(|&body| is_sensor(body));
        for body in bodies.awake.iter().chain(self.edited).copied().chain(still) {
            if bodies.state(body).is(Flags::SOLID | Flags::SENSOR) {
                for leg in trails.legs(body, bodies, duration) {
                    let aabb = Aabb::round(leg.bounds(body, bodies));
                    if self.area.overlaps(&aabb) {
                        self.broad_phase.query(&aabb, found);
                        found.bodies().iter().for_each(|&other| consider(body, other));
                    }
                }
            }
        }
        // The grids know only the last leg of a path, so two bent paths can hide from each other.
        for &sensor in trails.bent().iter().filter(|&&body| is_sensor(body)) {
            let area = self.trail_bounds(sensor, duration);
            let near = |&&body: &&u32| !is_sensor(body) && area.overlaps(self.trail_bounds(body, duration));
            trails.bent().iter().filter(near).for_each(|&body| consider(sensor, body));
        }
        candidates.sort_unstable();
        candidates.dedup();
    }

    /// Follows a pair through each span of the step in which neither changes its path.
    fn follow(
        &self,
        slots: [u32; 2],
        is_inside: &mut bool,
        scratch: &mut SensorScratch,
        duration: f64,
        report: &mut dyn FnMut(f64, bool),
    ) {
        let (bodies, trails) = (self.bodies, self.trails);
        let mut walks = slots.map(|slot| trails.legs(slot, bodies, duration));
        let (mut legs, mut start) = ([None; 2], 0.0);
        loop {
            for (leg, walk) in legs.iter_mut().zip(&mut walks) {
                *leg = leg.filter(|leg: &Leg| leg.end > start).or_else(|| walk.next());
            }
            let [Some(sensor), Some(body)] = legs else { return };
            let end = min(sensor.end, body.end);
            let encounter = Encounter { bodies, slots, paths: [sensor.path, body.path], start, end };
            encounter.follow(is_inside, &mut scratch.pieces, report);
            start = end;
        }
    }
}

/// Where a body may sense others until it is next edited.
fn sensed_area(bodies: &Bodies, body: u32) -> Aabb {
    let state = bodies.state(body);
    if !state.is(Flags::SENSOR) {
        Aabb::EMPTY
    } else if state.is(Flags::DYNAMIC | Flags::KINEMATIC) {
        Aabb { min: [f32::MIN; 2], max: [f32::MAX; 2] }
    } else {
        Aabb::round(bodies.collider(body).rough_bounds(state.frame()))
    }
}
