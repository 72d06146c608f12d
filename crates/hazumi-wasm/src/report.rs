//! What the last step did, as one array that `events.ts` reads.

use hazumi::{BodyId, Event, EventKinds, PartRef};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::gameplay::part_numbers;
use crate::key::Key;

/// A record is one of these, a count, and that many numbers.
#[derive(Clone, Copy)]
enum Record {
    Hit,
    ContactBegin,
    ContactEnd,
    SensorEnter,
    SensorExit,
    Sleep,
    Wake,
    LeftView,
    Vanished,
    JointBroken,
    Added,
    Removed,
    Moved,
}

/// What the engine must listen to for each event, in the order of `Record`.
const KINDS: [EventKinds; Record::Added as usize] = [
    EventKinds::HIT,
    EventKinds::CONTACT,
    EventKinds::CONTACT,
    EventKinds::SENSOR,
    EventKinds::SENSOR,
    EventKinds::SLEEP,
    EventKinds::SLEEP,
    EventKinds::LEFT_VIEW,
    EventKinds::VANISHED,
    EventKinds::JOINT_BROKEN,
];

#[wasm_bindgen]
impl Core {
    /// `wanted` has a bit for each `Record`.
    pub fn listen(&mut self, wanted: u32) {
        let kinds = (0..).zip(KINDS).filter(|(bit, _)| wanted >> bit & 1 == 1);
        self.scene.listen(kinds.fold(EventKinds::NONE, |all, (_, kind)| all | kind));
        self.listening = wanted;
    }

    pub fn report(&self) -> Vec<f64> {
        let mut report = Vec::new();
        let mut push = |record: Record, bodies: &[BodyId], parts: Option<[PartRef; 2]>, numbers: &[f64]| {
            if record as u32 >= Record::Added as u32 || self.listening >> record as u32 & 1 == 1 {
                let parts = parts.map(part_numbers);
                let parts = parts.as_slice().as_flattened();
                report
                    .extend([f64::from(record as u32), (bodies.len() + parts.len() + numbers.len()) as f64]);
                report.extend(bodies.iter().map(|body| body.key()));
                report.extend_from_slice(parts);
                report.extend_from_slice(numbers);
            }
        };
        for event in self.scene.world().events() {
            match *event {
                Event::Hit(hit) => {
                    let (point, normal) = (hit.point, hit.normal);
                    let numbers = [normal.x, normal.y, hit.time, point.x, point.y, hit.speed, hit.impulse];
                    push(Record::Hit, &[hit.a, hit.b], Some(hit.parts), &numbers);
                }
                Event::ContactBegin { a, b, parts, normal, .. } => {
                    push(Record::ContactBegin, &[a, b], Some(parts), &[normal.x, normal.y])
                }
                Event::ContactEnd { a, b, parts, .. } => push(Record::ContactEnd, &[a, b], Some(parts), &[]),
                Event::SensorEnter { sensor, body, parts, time, .. } => {
                    push(Record::SensorEnter, &[sensor, body], Some(parts), &[time])
                }
                Event::SensorExit { sensor, body, parts, time, .. } => {
                    push(Record::SensorExit, &[sensor, body], Some(parts), &[time])
                }
                Event::Sleep { body, .. } => push(Record::Sleep, &[body], None, &[]),
                Event::Wake { body, .. } => push(Record::Wake, &[body], None, &[]),
                Event::LeftView { body, .. } => push(Record::LeftView, &[body], None, &[]),
                Event::Vanished { body, position, .. } => {
                    push(Record::Vanished, &[body], None, &[position.x, position.y])
                }
                Event::JointBroken { joint, .. } => push(Record::JointBroken, &[], None, &[joint.key()]),
                _ => {}
            }
        }
        let scene = &self.scene;
        for (record, bodies) in [
            (Record::Added, scene.added()),
            (Record::Removed, scene.removed()),
            (Record::Moved, scene.moved()),
        ] {
            bodies.iter().for_each(|body| push(record, &[*body], None, &[]));
        }
        report
    }
}
