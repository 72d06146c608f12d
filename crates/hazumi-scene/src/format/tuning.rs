//! The four ways to describe a spring. The description is kept, so that what was set reads back.

use hazumi::Tuning;

use super::record::{Record, Slot::*, Slots, conflict, require};
use crate::problem::within;
use crate::{Problem, Result, Value};

/// The keys of each description, and their defaults. The last one's are inside `perFrame`.
const WAYS: [&[(&str, f64)]; 4] = [
    &[("frequency", 2.0), ("dampingRatio", 0.5)],
    &[("stiffness", 100.0), ("damping", 10.0), ("mass", 1.0)],
    &[("duration", 0.5), ("bounce", 0.0)],
    &[("spring", f64::NAN), ("friction", 1.0), ("frameRate", 60.0)],
];
const BY_FREQUENCY: usize = 0;
const BY_STIFFNESS: usize = 1;
const BY_DURATION: usize = 2;
const PER_FRAME: usize = 3;

/// The keys that an object with a description inline must let through.
pub(super) const KEYS: [&str; 8] =
    ["frequency", "dampingRatio", "stiffness", "damping", "mass", "duration", "bounce", "perFrame"];

/// A spring as its author described it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Description {
    /// An index into [`WAYS`].
    way: usize,
    numbers: [f64; 3],
}

/// Reads an object that holds one description of a spring: `frequency` and `dampingRatio`; `stiffness`,
/// `damping` and `mass`; `duration` and `bounce`; or `perFrame`.
pub fn read_tuning(value: &Value) -> Result<Tuning> {
    Description::default().patch_object(value)
}

impl Default for Description {
    fn default() -> Self {
        Self::new(BY_FREQUENCY)
    }
}

impl Description {
    fn new(way: usize) -> Self {
        Self {
            way,
            numbers: [0, 1, 2].map(|index| WAYS[way].get(index).map_or(0.0, |(_, default)| *default)),
        }
    }

    /// This description if it still gives `tuning`; otherwise the engine was told directly, so a new one.
    pub fn or_measured(self, tuning: Tuning) -> Self {
        if self.tuning().is_ok_and(|own| own == tuning) { self } else { Self::measured(tuning) }
    }

    fn measured(tuning: Tuning) -> Self {
        Self { way: BY_FREQUENCY, numbers: [tuning.frequency(), tuning.damping_ratio(), 0.0] }
    }

    /// Like [`Self::patch`], for an object that holds nothing else.
    pub fn patch_object(&mut self, value: &Value) -> Result<Tuning> {
        AnyWay.read_keys(value)?;
        self.patch(value)
    }

    /// Takes the keys of a description from an object whose keys have been checked.
    pub fn patch(&mut self, value: &Value) -> Result<Tuning> {
        let mut chosen: Option<(usize, &str)> = None;
        let mut own = Vec::new();
        for (key, item) in value.entries() {
            let inline = WAYS[..PER_FRAME].iter().position(|keys| keys.iter().any(|(known, _)| known == key));
            let Some(way) = inline.or((key == "perFrame").then_some(PER_FRAME)) else { continue };
            match chosen {
                // A null beside another description is a key being cleared, not a second description.
                _ if item.is_null() && way != self.way => continue,
                Some((first, other)) if first != way && value.given(other).is_some() => match item {
                    Value::Null => continue,
                    _ => return Err(conflict(key, other)),
                },
                Some((first, _)) if first != way => own.clear(),
                _ => {}
            }
            chosen = Some((way, key));
            own.push((key.clone(), item.clone()));
        }
        match (chosen, value.given("perFrame")) {
            (None, _) => {}
            (Some((PER_FRAME, _)), None) => *self = Self::default(),
            (Some((PER_FRAME, _)), Some(constants)) => {
                self.switch_to(PER_FRAME)?;
                within("perFrame", self.read_keys(constants))?;
                if self.numbers[0].is_nan() {
                    within("perFrame", require(constants, &["spring"]))?;
                }
            }
            (Some((way, _)), _) => {
                self.switch_to(way)?;
                self.read_keys(&Value::Object(own))?;
            }
        }
        self.tuning()
    }

    /// Every spring has a frequency and a damping ratio, so either can be set alone. The other descriptions
    /// start from their defaults.
    fn switch_to(&mut self, way: usize) -> Result<()> {
        if way != self.way {
            *self = if way == BY_FREQUENCY { Self::measured(self.tuning()?) } else { Self::new(way) };
        }
        Ok(())
    }

    fn tuning(&self) -> Result<Tuning> {
        let [a, b, c] = self.numbers;
        match self.way {
            BY_FREQUENCY => Ok(Tuning::from_frequency(a, b)?),
            BY_STIFFNESS => Ok(Tuning::from_stiffness(a, b, c)?),
            BY_DURATION => Ok(Tuning::from_duration(a, b)?),
            _ => within("perFrame", Tuning::from_per_frame(a, b, c).map_err(Problem::from)),
        }
    }

    /// Adds every key of the description to an object: without them, it would not be told from another.
    pub fn write_into(&self, object: &mut Value) {
        let mut constants = Value::Object(Vec::new());
        let target = if self.way == PER_FRAME { &mut constants } else { &mut *object };
        for ((key, _), number) in WAYS[self.way].iter().zip(self.numbers) {
            target.set(key, number.into());
        }
        if self.way == PER_FRAME {
            object.set("perFrame", constants);
        }
    }
}

impl Record for Description {
    fn what(&self) -> &'static str {
        "a spring's per-frame constants"
    }

    fn slots(&mut self) -> Slots<'_> {
        WAYS[self.way].iter().zip(&mut self.numbers).map(|((key, _), number)| (*key, Plain(number))).collect()
    }

    fn blank(&self) -> Self {
        Self::new(self.way)
    }
}

/// Checks an object's keys against those of all four descriptions.
struct AnyWay;

impl Record for AnyWay {
    fn what(&self) -> &'static str {
        "a spring's tuning"
    }

    fn slots(&mut self) -> Slots<'_> {
        KEYS.map(|key| (key, Later)).into()
    }

    fn blank(&self) -> Self {
        Self
    }
}
