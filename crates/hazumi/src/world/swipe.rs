//! Finding the joints that a swipe crosses.

use crate::base::check;
use crate::base::math::min;
use crate::model::body::Flags;
use crate::{JointId, JointKind, Result, Vec2, World};

impl World {
    /// The joints that a line from one point to another crosses, nearest to `from` first.
    ///
    /// A rod, rope or pulley is crossed on its [lines](Self::joint_lines). A hinge is crossed between its anchor and
    /// the centre of either dynamic body, so a swipe through a chain finds one hinge. Other joints are not found.
    pub fn query_joints(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<Vec<JointId>> {
        self.joints_across(from.into(), to.into())
    }

    fn joints_across(&self, from: Vec2, to: Vec2) -> Result<Vec<JointId>> {
        check::point("from", from)?;
        check::point("to", to)?;
        let (mut found, mut shares) = (Vec::new(), Vec::new());
        for (id, def) in self.joints().filter(|(_, def)| !self.model.bodies.is_idle((def.a.index(), def.b))) {
            let mut first = f64::INFINITY;
            let mut cross = |line| first = min(first, crossing(from, to, line));
            if def.has_length() {
                self.joint_lines(id, 1.0)?.for_each(cross);
            } else if def.kind == JointKind::Hinge {
                // Both lines start at one anchor, so that no swipe slips between the two.
                let [anchor, _] = self.joint_ends(id, 1.0)?;
                for body in [Some(def.a.index()), def.b.body()].into_iter().flatten() {
                    let state = self.model.bodies.state(body);
                    if state.is(Flags::DYNAMIC) {
                        cross([anchor, state.centre]);
                    }
                }
            }
            if first <= 1.0 {
                let place = shares.partition_point(|&share| share <= first);
                shares.insert(place, first);
                found.insert(place, id);
            }
        }
        Ok(found)
    }
}

/// The share of the way at which a ray crosses a line, or infinity. An end that is on the ray counts as on one side of
/// it, so of two lines that meet there just one is crossed.
fn crossing(from: Vec2, to: Vec2, [start, end]: [Vec2; 2]) -> f64 {
    let (way, line) = (to - from, end - start);
    let share = (start - from).cross(line) / way.cross(line);
    let straddles = (way.cross(start - from) > 0.0) != (way.cross(end - from) > 0.0);
    if straddles && share >= 0.0 { share } else { f64::INFINITY }
}
