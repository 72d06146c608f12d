//! What happened in a step.

use crate::{BodyId, JointId, PartRef, Vec2};
use std::ops::{BitOr, BitOrAssign};

/// Two bodies struck each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body with the lower [`index`](BodyId::index).
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// The shapes of `a` and `b` that touched.
    pub parts: [PartRef; 2],
    /// Seconds from the start of the step.
    pub time: f64,
    /// Where they touched.
    pub point: Vec2,
    /// The unit normal, from `a` towards `b`.
    pub normal: Vec2,
    /// How fast they were closing along the normal, in px/s.
    pub speed: f64,
    /// The impulse along the normal.
    pub impulse: f64,
}

/// Something that happened in a step. Times are seconds from the start of that step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Event {
    /// An impact. Resting and rolling make none.
    Hit(Hit),
    /// Two bodies began to touch, at these of their shapes and with this normal from `a` towards `b`. After a bounce, the
    /// end follows in the next step.
    #[non_exhaustive]
    ContactBegin { a: BodyId, b: BodyId, parts: [PartRef; 2], normal: Vec2 },
    /// Two bodies stopped touching. Removing one of them makes no event.
    #[non_exhaustive]
    ContactEnd { a: BodyId, b: BodyId, parts: [PartRef; 2] },
    /// A body began to overlap a sensor, at these shapes of the sensor and the body. Each sensor shape of a solid body, and
    /// each such cell of a tile map, reports for itself.
    #[non_exhaustive]
    SensorEnter { sensor: BodyId, body: BodyId, parts: [PartRef; 2], time: f64 },
    /// A body stopped overlapping a sensor. The shapes are those of its entry.
    #[non_exhaustive]
    SensorExit { sensor: BodyId, body: BodyId, parts: [PartRef; 2], time: f64 },
    /// A body fell asleep.
    #[non_exhaustive]
    Sleep { body: BodyId },
    /// A body woke, in this step or since the one before.
    #[non_exhaustive]
    Wake { body: BodyId },
    /// A joint passed its break force, and has been removed.
    #[non_exhaustive]
    JointBroken { joint: JointId },
    /// A body is now wholly outside the settings' view, having been at least partly inside or newly added.
    #[non_exhaustive]
    LeftView { body: BodyId },
    /// A body that vanishes at its first hit was hit, or one that breaks was hit too hard. It has been removed, at
    /// this position.
    #[non_exhaustive]
    Vanished { body: BodyId, position: Vec2 },
    /// A body that wraps has come back at the other side of the view.
    #[non_exhaustive]
    Wrapped { body: BodyId },
}

impl Event {
    /// When it happened, for events that know.
    pub(crate) fn time(&self) -> Option<f64> {
        match *self {
            Self::Hit(Hit { time, .. }) | Self::SensorEnter { time, .. } | Self::SensorExit { time, .. } => {
                Some(time)
            }
            _ => None,
        }
    }
}

/// A set of kinds of event. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventKinds(u32);

impl EventKinds {
    /// No events, which is how a world starts.
    pub const NONE: Self = Self(0);
    /// [`Event::Hit`].
    pub const HIT: Self = Self(1);
    /// [`Event::ContactBegin`] and [`Event::ContactEnd`].
    pub const CONTACT: Self = Self(1 << 1);
    /// [`Event::SensorEnter`] and [`Event::SensorExit`].
    pub const SENSOR: Self = Self(1 << 2);
    /// [`Event::Sleep`] and [`Event::Wake`].
    pub const SLEEP: Self = Self(1 << 3);
    /// [`Event::JointBroken`].
    pub const JOINT_BROKEN: Self = Self(1 << 4);
    /// [`Event::LeftView`].
    pub const LEFT_VIEW: Self = Self(1 << 5);
    /// [`Event::Vanished`].
    pub const VANISHED: Self = Self(1 << 6);
    /// [`Event::Wrapped`].
    pub const WRAPPED: Self = Self(1 << 7);
    /// Every kind.
    pub const ALL: Self = Self((1 << 8) - 1);

    /// Whether all of `kinds` are in the set.
    pub fn contains(self, kinds: Self) -> bool {
        self.0 & kinds.0 == kinds.0
    }
}

impl BitOr for EventKinds {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for EventKinds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Two bodies that events have reported as touching, or a sensor and a body inside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub pair: [BodyId; 2],
    /// The sensor shape, where each reports for itself.
    pub zone: Option<PartRef>,
    /// The shapes that met first.
    pub parts: [PartRef; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Events {
    pub wanted: EventKinds,
    /// Those of the last step.
    pub published: Vec<Event>,
    /// Those since then.
    pub fresh: Vec<Event>,
    /// The pairs of bodies last reported as touching, in order.
    pub touching: Vec<Meeting>,
    /// Each sensor with each body last reported inside it, in order.
    pub inside: Vec<Meeting>,
}

impl Events {
    #[inline]
    pub fn wants(&self, kind: EventKinds) -> bool {
        self.wanted.contains(kind)
    }

    #[inline]
    pub fn report(&mut self, kind: EventKinds, event: Event) {
        if self.wants(kind) {
            self.fresh.push(event);
        }
    }

    /// Orders the step's events: wakings, then those with a time, then the rest as they came.
    pub fn publish(&mut self, woken: &mut Vec<BodyId>) {
        woken.drain(..).for_each(|body| self.report(EventKinds::SLEEP, Event::Wake { body }));
        let key = |event: &Event| {
            event.time().unwrap_or(if matches!(event, Event::Wake { .. }) { -1.0 } else { f64::MAX })
        };
        crate::base::sort::by(&mut self.fresh, |a, b| key(a).total_cmp(&key(b)));
        std::mem::swap(&mut self.published, &mut self.fresh);
        self.fresh.clear();
    }
}
