//! One piece sliding into another.

use super::*;
use crate::base::tolerance::{SEAM, SINK, TOUCH};
use crate::geometry::cast::cast;

const LENGTH: f64 = 300.0;

/// A piece that starts clear of anything at the origin, and a heading roughly towards that.
fn any_throw() -> impl Strategy<Value = (Solid, Vec2)> {
    (any_solid(), 0.0..6.3).prop_map(|(solid, angle)| {
        let direction = Vec2::from_angle(angle);
        (solid.shifted(direction * -0.5 * LENGTH), direction)
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cast_stops_where_the_pieces_first_touch(still in any_solid(), (mover, direction) in any_throw()) {
        let hit = cast(mover.placed(), still.placed(), direction, LENGTH);
        let clear = hit.map_or(LENGTH, |hit| hit.distance);
        for sample in 0..20 {
            prop_assert!(still.exact_gap(&mover.shifted(direction * (clear * f64::from(sample) / 20.0))) > 0.0);
        }
        if let Some(hit) = hit {
            let arrived = mover.shifted(direction * hit.distance);
            prop_assert!((arrived.support(-hit.normal) + still.support(hit.normal)).abs() < 1e-9);
            prop_assert!(still.height_of(hit.point).abs() + arrived.height_of(hit.point).abs() < 1e-6);
        }
    }

    /// A square hit is taken without a look at what lies beside it.
    #[test]
    fn no_surface_could_carry_a_square_hit_past(still in any_solid(), (mover, direction) in any_throw()) {
        let hit = cast(mover.placed(), still.placed(), direction, LENGTH);
        if let Some(hit) = hit.filter(|hit| hit.is_square(direction)) {
            let arrived = mover.shifted(direction * hit.distance);
            for degrees in (30..=330).step_by(5) {
                let up = hit.normal.rotate(f64::from(degrees).to_radians());
                prop_assert!(arrived.support(-up) + still.support(up) > SINK + TOUCH + SEAM);
            }
        }
    }
}
