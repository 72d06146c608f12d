//! The eight-wide manifolds of balls and boxes, against the scalar ones.

use super::*;
use crate::base::simd::{LANES, Lanes, load};
use crate::geometry::{FAR, Vectors, WideManifolds, WideShapes};
use fearless_simd::{Level, dispatch};

/// What 32 bits lose over a few tens of px, with room for the slope of a clipped face.
const WITHIN: f64 = 2e-3;

fn any_ball_or_box() -> impl Strategy<Value = Solid> {
    let shape = prop_oneof![
        1 => (1.0..20.0).prop_map(Shape::circle),
        2 => (2.0..40.0, 2.0..40.0).prop_map(|(width, height)| Shape::rect(width, height)),
    ];
    // Stacks are level or nearly so, where two faces compete.
    let angle = prop_oneof![Just(0.0), -0.01..0.01, 0.0..6.3];
    (shape, [-30.0..30.0, -30.0..30.0], angle)
        .prop_map(|(shape, position, angle): (_, [f64; 2], _)| Solid::new(shape, position, angle))
}

/// Two that are near enough to be a contact.
fn any_pair() -> impl Strategy<Value = [Solid; 2]> {
    (any_ball_or_box(), any_ball_or_box(), -0.5..0.25).prop_map(|(a, b, gap)| {
        let b = bring_to(gap, &a, &b);
        [a, b]
    })
}

fn collide_wide(pairs: &[[Solid; 2]]) -> WideManifolds {
    let lanes = |each: &dyn Fn(&[Solid; 2]) -> f64| -> Lanes {
        std::array::from_fn(|lane| each(&pairs[lane]) as f32)
    };
    let vectors =
        |each: &dyn Fn(&[Solid; 2]) -> Vec2| [lanes(&|pair| each(pair).x), lanes(&|pair| each(pair).y)];
    let shapes = [0, 1].map(|side| WideShapes {
        rotation: vectors(&|pair| pair[side].frame.rotation),
        half: vectors(&|pair| Collider::One(pair[side].piece.clone()).half_size().unwrap_or_default()),
        radius: lanes(&|pair| pair[side].piece.radius),
    });
    let offset = |[a, b]: &[Solid; 2]| b.frame.centre - a.frame.centre;
    let radii = |[a, b]: &[Solid; 2]| a.piece.radius + b.piece.radius;
    let excess = lanes(&|pair| offset(pair).length_squared() - radii(pair) * radii(pair));
    let (offset, radii, mut wide) = (vectors(&offset), lanes(&radii), WideManifolds::default());
    dispatch!(Level::new(), simd => {
        wide.of_balls(simd, Vectors::load(simd, &offset), load(simd, &excess), load(simd, &radii));
        wide.of_boxes(simd, Vectors::load(simd, &offset), &shapes);
    });
    wide
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_lane_has_the_scalar_normal_points_and_gaps(pairs in prop::collection::vec(any_pair(), LANES)) {
        let wide = collide_wide(&pairs);
        for (lane, [a, b]) in pairs.iter().enumerate() {
            let (apart, scalar) = (a.separation(b), a.manifold(b));
            let normal = Vec2::new(wide.normal[0][lane].into(), wide.normal[1][lane].into());
            if normal.distance(apart.normal) > WITHIN {
                // Rounding may choose either of two axes, but only if they are as good as each other.
                let gap = -b.support(-normal) - a.support(normal);
                prop_assert!((gap - apart.gap).abs() < WITHIN / 10.0, "lane {}: {:?} for {:?}", lane, normal, apart);
                continue;
            }
            let count = wide.gaps.iter().filter(|gaps| gaps[lane] < FAR).count();
            if count != scalar.points().len() {
                // Where corners only just meet, the two differ in how near two points must be to be one.
                let [first, second] = scalar.ends();
                let widths = [first.position.distance(second.position), (wide.aside[1][lane] - wide.aside[0][lane]).into()];
                let is_corner = |solid: &Solid| {
                    let aside = a.frame.centre.dot(normal.perp()) + f64::from(wide.aside[0][lane]);
                    solid.core().iter().any(|corner| (corner.dot(normal.perp()) - aside).abs() < WITHIN)
                };
                prop_assert!(widths[0].max(widths[1]) < WITHIN && is_corner(a) && is_corner(b), "lane {}", lane);
                continue;
            }
            let places: Vec<Vec2> =
                scalar.points().iter().map(|point| (point.position - a.frame.centre).unturn(apart.normal)).collect();
            for (index, (point, place)) in scalar.points().iter().zip(&places).enumerate() {
                let error = (point.gap - f64::from(wide.gaps[index][lane])).abs()
                    + (place.y - f64::from(wide.aside[index][lane])).abs();
                prop_assert!(error < WITHIN, "lane {}: {:?} for {:?}", lane, wide, scalar);
            }
            // Between two balls, the scalar point is on the second's surface and the wide one on the first's.
            let shift = if a.piece.is_circle() && b.piece.is_circle() { apart.gap } else { 0.0 };
            let along = places.iter().map(|place| place.x).sum::<f64>() / count as f64 - shift;
            prop_assert!(count == 0 || (along - f64::from(wide.along[lane])).abs() < WITHIN, "lane {}", lane);
        }
    }
}
