use crate::Folder;

/// The heights on the page of the points of each line, in the order drawn.
fn lines(svg: &str) -> Vec<Vec<f64>> {
    let heights = |rest: &str| {
        let points = rest.split('"').next().unwrap().split(' ');
        points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect()
    };
    svg.split("<polyline points=\"").skip(1).map(heights).collect()
}

fn spread(heights: &[f64]) -> f64 {
    heights.iter().copied().fold(f64::MIN, f64::max) - heights.iter().copied().fold(f64::MAX, f64::min)
}

#[test]
fn an_undamped_spring_trades_energy_and_keeps_the_total() {
    let folder = Folder::with_scene(
        r#"{ "bodies": [{ "name": "<b>&", "position": [200, 100], "shape": { "type": "circle", "radius": 5 } }],
             "springs": [{ "a": "<b>&", "b": [200, 100], "frequency": 0.5, "dampingRatio": 0 }] }"#,
    );
    folder.ok("plot scene.json -o plot.svg --seconds 2");
    let svg = folder.read("plot.svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    let spreads: Vec<_> = lines(&svg).iter().map(|line| spread(line)).collect();
    let [x, y, speed, springs, height, motion, total] = spreads[..] else { panic!("{spreads:?}") };
    assert!(x == 0.0 && total <= 0.1, "{spreads:?}");
    assert!([y, speed, springs, height, motion].iter().all(|&spread| spread > 5.0), "{spreads:?}");
}

#[test]
fn it_draws_a_png_and_names_an_unknown_body() {
    let folder = Folder::new();
    folder.ok("plot ramps -o plot.png --seconds 0.5 --body ball");
    assert!(folder.image("plot.png").pixels().any(|pixel| pixel.0 == [0x00, 0x72, 0xb2, 255]));
    folder.refuses("plot ramps -o other.svg --body bal", &["--body", "\"ball\""]);
    assert_eq!(folder.list("."), ["plot.png"]);
}
