use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::math::{clamp, min};

fn strokes(data: &str) -> Result<Vec<Stroke>> {
    crate::Shape::path_strokes(data)
}

/// Each end, with the direction that leads out of the stroke there.
fn ends(stroke: Stroke) -> [(Vec2, Vec2); 2] {
    match stroke {
        Stroke::Line { from, to } => {
            let along = (to - from) / from.distance(to);
            [(from, -along), (to, along)]
        }
        Stroke::Arc { centre, radius, start, end } => {
            let (first, last) = (Vec2::from_angle(start), Vec2::from_angle(end));
            [(centre + first * radius, -first.perp()), (centre + last * radius, last.perp())]
        }
    }
}

fn distance(strokes: &[Stroke], point: Vec2) -> f64 {
    let each = |&stroke: &Stroke| match stroke {
        Stroke::Line { from, to } => {
            let share = (point - from).dot(to - from) / (to - from).length_squared();
            point.distance(from.lerp(to, clamp(share, 0.0, 1.0)))
        }
        Stroke::Arc { centre, radius, start, end } => {
            if ((point - centre).angle() - start).rem_euclid(TAU) <= end - start {
                (point.distance(centre) - radius).abs()
            } else {
                min(ends(stroke)[0].0.distance(point), ends(stroke)[1].0.distance(point))
            }
        }
    };
    strokes.iter().map(each).fold(f64::INFINITY, min)
}

fn assert_follows(strokes: &[Stroke], curve: impl Fn(f64) -> Vec2) {
    for index in 0..=200 {
        let gap = distance(strokes, curve(f64::from(index) / 200.0));
        assert!(gap < 0.055, "{gap} px off at sample {index}");
    }
}

fn assert_smooth(strokes: &[Stroke]) {
    for pair in strokes.windows(2) {
        let meets = |(a, out): (Vec2, Vec2)| {
            ends(pair[1]).iter().any(|&(b, back)| a.distance(b) < 1e-6 && (out + back).length() < 1e-3)
        };
        assert!(ends(pair[0]).into_iter().any(meets), "a gap or kink in {pair:?}");
    }
}

#[test]
fn every_spelling_of_a_path_agrees() {
    let square = strokes("M 10 10 L 20 10 L 20 20.5 L 10 20.5 Z").unwrap();
    assert_eq!(square.len(), 4);
    for data in ["M10,10H20V20.5H10z", "m1e1 10 10 0 0 10.5-10-0z", "M+10 100E-1h9.5.5v.105e2h-10L10 10Z"] {
        let read = strokes(data).unwrap();
        assert!(
            square.iter().flat_map(|&line| ends(line)).all(|(end, _)| distance(&read, end) == 0.0),
            "{data}"
        );
    }
    assert_eq!(strokes("M0 0c0 9 9 9 9 0s9-9 9 0"), strokes("M0 0C0 9 9 9 9 0 9-9 18-9 18 0"));
    assert_eq!(strokes("M0 0q9 9 18 0t18 0"), strokes("M0 0Q9 9 18 0Q27-9 36 0"));
    assert_eq!(strokes("M0 0a5 5 0 0110 0"), strokes("M0 0 A 5,5 0 0,1 10,0"));
    assert_eq!(strokes("M0 0h5zm1 1h5").unwrap()[2], strokes("M1 1H6").unwrap()[0]);
}

#[test]
fn commas_and_points_are_taken_where_svg_forbids_them() {
    for data in ["M 10. 50. L 90. 50.", "M,10,50,L,90,50", ",M10,,50\x0cL90 , 50,", "M10 50H9.e1"] {
        assert_eq!(strokes(data), strokes("M10 50L90 50"), "{data:?}");
    }
    assert_eq!(strokes("M0 0A5,5,0,,0 ,1,,10,0,z,"), strokes("M0 0A5 5 0 0 1 10 0z"));
}

#[test]
fn circular_arcs_stay_whole_and_take_the_flagged_way_round() {
    for (flags, x, y, sweep) in [("0 1", 0.0, 10.0, 0.5), ("0 0", 10.0, 0.0, 0.5), ("1 1", 10.0, 0.0, 1.5)] {
        let read = strokes(&format!("M0 0A10 10 0 {flags} 10 10")).unwrap();
        let [Stroke::Arc { centre, radius, start, end }] = read[..] else { panic!("{read:?}") };
        assert!(centre.distance(Vec2::new(x, y)) < 1e-9 && (radius - 10.0).abs() < 1e-9);
        assert!((end - start - sweep * PI).abs() < 1e-9);
        assert!(distance(&read, Vec2::ZERO) < 1e-9 && distance(&read, Vec2::new(10.0, 10.0)) < 1e-9);
    }
    assert!(distance(&strokes("M0 0A1 1 0 0 0 100 0").unwrap(), Vec2::new(50.0, 50.0)) < 1e-9);
}

#[test]
fn ellipses_and_waves_are_close_and_smooth() {
    let ellipse = strokes("M0 -200A200 50 90 0 1 0 200A200 50 90 0 1 0 -200").unwrap();
    assert_follows(&ellipse, |t| Vec2::new(50.0 * libm::sin(TAU * t), 200.0 * libm::cos(TAU * t)));
    assert_smooth(&ellipse);
    let wave = strokes("M0 0C0 0 100 200 200 100S300 0 400 50").unwrap();
    assert_smooth(&wave);
    assert!(ellipse.len() < 100 && wave.len() < 100, "{} and {}", ellipse.len(), wave.len());
}

#[test]
fn a_very_flat_arc_becomes_lines_that_still_follow_it() {
    let read = strokes("M-3000 0A500000 500000 0 0 1 3000 0").unwrap();
    assert!(read.iter().all(|stroke| matches!(stroke, Stroke::Line { .. })));
    let height = |x: f64| (25e10 - x * x).sqrt();
    assert_follows(&read, |t| Vec2::new(3000.0 * t, height(3000.0) - height(3000.0 * t)));
}

#[test]
fn errors_give_the_place() {
    for (data, message) in [
        ("L 1 1", "data must begin with M or m at character 1"),
        ("M 0 0 L 1", "data needs a number at character 10"),
        (
            "M0 0h1 é",
            "data needs a command (one of MLHVCSQTAZ), or in an arc a flag (0 or 1), at character 8",
        ),
        (
            "M0 0h1z 1",
            "data needs a command (one of MLHVCSQTAZ), or in an arc a flag (0 or 1), at character 9",
        ),
        (
            "M0 0A1 1 0 2 0 1 1",
            "data needs a command (one of MLHVCSQTAZ), or in an arc a flag (0 or 1), at character 12",
        ),
        ("M0 0h1e999", "data needs a number at character 6"),
        ("M0 0h1v1e99", "data goes beyond 10000000 px at command 3"),
    ] {
        assert_eq!(strokes(data).unwrap_err().to_string(), message);
    }
    assert!(strokes(" M 1 1 ").unwrap_err().to_string().contains("must draw something"));
    assert!(strokes(&format!("M0 0{}", "h1".repeat(200_000))).unwrap_err().to_string().contains("more than"));
    assert!(strokes("M0 0A1e-8 1e7 0 1 1 1e7 0").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Points on a coarse grid make many cusps, loops and repeated control points.
    #[test]
    fn any_cubic_is_followed(grid in prop::array::uniform8(0..4), scale in 0.1..300.0) {
        let n = grid.map(|cell| f64::from(cell) * scale);
        let [a, b, c, d] = [0, 2, 4, 6].map(|index| Vec2::new(n[index], n[index + 1]));
        prop_assume!([b, c, d] != [a; 3]);
        let data = format!("M{} {}C{} {} {} {} {} {}", n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
        assert_follows(&strokes(&data).unwrap(), |t| {
            let s = 1.0 - t;
            a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
        });
    }

    #[test]
    fn any_text_gives_usable_strokes_or_an_error(data in "M0 0([aAcCsqtlhzm](-?[019](e-?[0-9])? ){0,7}){1,3}") {
        for stroke in strokes(&data).unwrap_or_default() {
            prop_assert!(ends(stroke).iter().all(|(end, out)| (end.length() + out.length()).is_finite()));
        }
    }
}
