//! Sensors. Once a step's impacts are settled, each body's real path is followed past the sensors near it.

mod crossing;

use super::broad_phase::{BroadPhase, Found};
use super::context::StepContext;
use super::trajectory::{Leg, Trails};
use crate::base::aabb::Aabb;
use crate::base::math::min;
use crate::base::slot_set::SlotSet;
use crate::model::body::{Bodies, Flags};
use crate::model::event::{Events, Meeting};
use crate::{Bounds, Event, EventKinds, PartRef};
use crossing::Encounter;
pub(crate) use crossing::overlaps;

#[derive(Default)]
pub(crate) struct Sensors {
    /// Whether overlaps between bodies that stand still are known, but for those of `edited` bodies. Checking them
    /// again changes nothing.
    pub is_settled: bool,
    edited: SlotSet,
    /// A box round everywhere that a sensor may be. Bodies outside it need no search.
    area: Aabb,
    scratch: SensorScratch,
}

/// Working memory.
#[derive(Default)]
struct SensorScratch {
    /// A sensor's slot, and then a body's.
    candidates: Vec<[u32; 2]>,
    found: Found,
    inside: Vec<Meeting>,
    zones: Vec<Option<PartRef>>,
    pieces: Vec<[u32; 2]>,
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
    #[inline(never)]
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
        events.inside.retain(|meeting| meeting.pair.iter().all(|id| slots.holds(id.0)));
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
        let mut known = events.inside.as_slice();
        for index in 0..scratch.candidates.len() {
            let slots = scratch.candidates[index];
            let count = known.iter().take_while(|old| old.pair.map(|id| id.index()) == slots).count();
            let own = known.split_off(..count).unwrap_or_default();
            let has_changed = |&slot: &u32| bodies.state(slot).is(Flags::AWAKE) || self.edited.contains(slot);
            if !self.is_settled || slots.iter().any(has_changed) || !search.senses(slots[0], slots[1]) {
                search.follow(slots, own, scratch, duration, &mut events.fresh);
            } else {
                scratch.inside.extend(own);
            }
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
    fn senses(&self, sensor: u32, body: u32) -> bool {
        senses(self.bodies, self.joined, sensor, body)
    }

    fn trail_bounds(&self, body: u32, duration: f64) -> Bounds {
        let boxes = self.trails.legs(body, self.bodies, duration).map(|leg| leg.bounds(body, self.bodies));
        boxes.reduce(Bounds::union).unwrap_or_default()
    }

    /// Lists the pairs that overlapped, and those that may have come to.
    fn list_candidates(&self, scratch: &mut SensorScratch, inside: &[Meeting], duration: f64) {
        let SensorScratch { candidates, found, .. } = scratch;
        let (bodies, trails) = (self.bodies, self.trails);
        let is_sensor = |body: u32| bodies.state(body).is(Flags::SENSOR);
        candidates.clear();
        candidates.extend(inside.iter().map(|old| old.pair.map(|id| id.index())));
        let mut consider = |own: u32, other: u32| {
            for (sensor, body) in [(own, other), (other, own)] {
                candidates.extend(self.senses(sensor, body).then_some([sensor, body]));
            }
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
            let near =
                |&&body: &&u32| self.senses(sensor, body) && area.overlaps(self.trail_bounds(body, duration));
            trails.bent().iter().filter(near).for_each(|&body| consider(sensor, body));
        }
        crate::base::sort::pairs(candidates);
        candidates.dedup();
    }

    /// Reports a pair's entries and exits, and keeps the meetings that last. `known` are those before the step.
    fn follow(
        &self,
        slots: [u32; 2],
        known: &[Meeting],
        scratch: &mut SensorScratch,
        duration: f64,
        events: &mut Vec<Event>,
    ) {
        let (SensorScratch { inside, zones, pieces, .. }, bodies) = (scratch, self.bodies);
        let (pair @ [sensor, body], is_sensed) =
            (slots.map(|slot| bodies.id(slot)), self.senses(slots[0], slots[1]));
        zones.clear();
        zones.extend(known.iter().map(|old| old.zone));
        let mut note = |zone| {
            if let Err(place) = zones.binary_search(&zone) {
                zones.insert(place, zone);
            }
        };
        if is_sensed && bodies.info(slots[0]).def.sensor {
            note(None);
        } else if is_sensed {
            self.each_span(slots, duration, &mut |encounter| {
                encounter.list_pairs(pieces);
                pieces.iter().for_each(|&[own, _]| note(crossing::zone_of(bodies, slots[0], own)));
            });
        }
        for &zone in &*zones {
            let mut meeting = known.iter().find(|old| old.zone == zone).copied();
            let mut is_inside = meeting.is_some();
            let mut cross = |time: f64, nearest: [u32; 2]| match meeting.take() {
                Some(Meeting { parts, .. }) => events.push(Event::SensorExit { sensor, body, parts, time }),
                None => {
                    let parts = bodies.part_refs(slots, nearest);
                    events.push(Event::SensorEnter { sensor, body, parts, time });
                    meeting = Some(Meeting { pair, zone, parts });
                }
            };
            if is_sensed {
                self.each_span(slots, duration, &mut |encounter| {
                    encounter.list_pairs(pieces);
                    pieces.retain(|&[own, _]| crossing::zone_of(bodies, slots[0], own) == zone);
                    encounter.follow(&mut is_inside, pieces, &mut cross);
                });
            } else {
                cross(0.0, [0; 2]);
            }
            inside.extend(meeting);
        }
    }

    /// Visits each span of the step in which neither body changes its path.
    fn each_span(&self, slots: [u32; 2], duration: f64, visit: &mut dyn FnMut(Encounter)) {
        let (bodies, trails) = (self.bodies, self.trails);
        let mut walks = slots.map(|slot| trails.legs(slot, bodies, duration));
        let (mut legs, mut start) = ([None; 2], 0.0);
        loop {
            for (leg, walk) in legs.iter_mut().zip(&mut walks) {
                *leg = leg.filter(|leg: &Leg| leg.end > start).or_else(|| walk.next());
            }
            let [Some(sensor), Some(body)] = legs else { return };
            let end = min(sensor.end, body.end);
            visit(Encounter { bodies, slots, paths: [sensor.path, body.path], start, end });
            start = end;
        }
    }
}

/// A sensor notices the solid bodies that it could collide with if it were solid, and kinematic ones too; and other
/// sensors if it asks to. Two tile maps never notice each other.
pub(crate) fn senses(bodies: &Bodies, joined: &[[u32; 2]], sensor: u32, body: u32) -> bool {
    let (own, other) = (bodies.state(sensor).flags, bodies.state(body).flags);
    own.has(Flags::SENSOR)
        && sensor != body
        && (other.has(Flags::SOLID) || (other.has(Flags::SENSOR) && bodies.info(sensor).def.sees_sensors))
        && (own | other).has(Flags::DYNAMIC | Flags::KINEMATIC)
        && !own.only(other).has(Flags::TILED)
        && bodies.are_compatible(sensor, body)
        && joined.binary_search(&[sensor.min(body), sensor.max(body)]).is_err()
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
