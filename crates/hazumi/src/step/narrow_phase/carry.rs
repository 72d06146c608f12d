//! Contact persistence: what a contact inherits from the last step, above all its warm start.

use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::FAR;
use crate::model::contact::{Contact, ContactKey};

/// A contact is warm started if its normal has turned by less than this cosine, about 25°.
const SAME_NORMAL: f32 = 0.9;

impl Contact {
    #[inline(always)]
    pub(super) fn new(key: ContactKey, normal: [f32; 2], gap: f32, old: Option<&Self>) -> Self {
        let touching = (gap < TOUCH as f32) | (old.is_some_and(|old| old.touching) & (gap < NEAR as f32));
        Self { key, normal, gap, touching, ..Self::default() }
    }

    /// Warm starts from `old`, unless the normal has turned by over about 26°. Points have no feature ids: if one gap
    /// is much the smaller, that point takes the whole normal impulse.
    #[inline(always)]
    pub(super) fn carry_over(&mut self, old: Option<&Contact>, [left, right]: [f32; 2]) {
        self.two_points = right < FAR;
        let is_alike =
            |old: &&Contact| self.normal[0] * old.normal[0] + self.normal[1] * old.normal[1] >= SAME_NORMAL;
        let Some(old) = old.filter(is_alike) else { return };
        let [first, second, friction, rolling] = old.impulses;
        let [first, second] = match first + second {
            total if right > left + NEAR as f32 => [total, 0.0],
            total if left > right + NEAR as f32 => [0.0, total],
            _ if old.two_points => [first, second],
            total => [0.5 * total; 2],
        };
        self.impulses = [first, second, friction, rolling];
    }

    /// The same contact, with its whole load on one point.
    #[inline(always)]
    pub(super) fn at_one_point(self) -> Self {
        let [first, second, friction, rolling] = self.impulses;
        Self { impulses: [first + second, 0.0, friction, rolling], two_points: false, ..self }
    }
}
