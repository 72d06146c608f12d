use image::{Rgba, RgbaImage};

use crate::Folder;

/// A half-transparent black map of `side` × `side` cells, of two kinds in turn, turned about a point near the view.
fn map_scene(side: usize, look: &str) -> Folder {
    let rows = vec!["#X".repeat(side / 2); side];
    let shape =
        format!(r#"{{ "type": "tiles", "size": [7, 7], "rows": {rows:?}, "kinds": {{ "X": {{}} }} }}"#);
    let folder = Folder::with_scene(&format!(
        r#"{{ "size": [60, 40], "background": "white", "bodies": [
            {{ "type": "fixed", "position": [-30.3, -60.6], "angle": 0.3, "alpha": 0.5, "shape": {shape}, {look} }}
        ] }}"#
    ));
    // The middle frame of nine is black, and the rest are red.
    let colour = |x, y| Rgba([if x / 7 == 1 && y / 7 == 1 { 0 } else { 255 }, 0, 0, 255]);
    RgbaImage::from_fn(21, 21, colour).save(folder.path("set.png")).unwrap();
    folder
}

const LOOKS: [&str; 3] = [
    r#""fill": "black""#,
    r##""image": "set.png", "tileLooks": { "#": 4, "X": { "frame": 4, "flipDiagonal": true } }"##,
    r##""pixelated": true, "tileLooks": { "#": { "image": "set.png", "sheet": { "size": [7, 7] }, "frame": 4 },
        "X": { "image": "set.png", "sheet": { "size": [3, 3], "margin": 8 } } }"##,
];

#[test]
fn no_scale_shows_a_gap_between_tiles_or_a_neighbouring_frame() {
    for look in LOOKS {
        let folder = map_scene(40, look);
        for scale in [0.1, 0.73, 1.0, 3.3] {
            folder.ok(&format!("render scene.json -o a.png --steps 0 --scale {scale}"));
            let image = folder.image("a.png");
            let odd = image.pixels().find(|pixel| pixel.0[..3].iter().any(|byte| byte.abs_diff(127) > 2));
            assert_eq!(odd, None, "{look} at {scale}");
        }
    }
}

#[test]
fn an_svg_holds_only_the_cells_in_view() {
    for look in LOOKS {
        let [small, large] = [40, 1000].map(|side| {
            let folder = map_scene(side, look);
            folder.ok("render scene.json -o a.svg --steps 0");
            folder.read("a.svg")
        });
        assert!(small.contains("<path") || small.contains("<use"));
        assert_eq!(small, large);
    }
}

#[test]
fn a_disabled_body_is_not_drawn_and_nor_are_its_links() {
    let folder = Folder::with_scene(
        r#"{ "size": [60, 40], "bodies": [
            { "name": "on", "position": [5, 5] },
            { "name": "off", "position": [30, 20], "shape": { "type": "circle", "radius": 9 }, "enabled": false }
        ], "springs": [{ "a": "on", "b": "off" }], "joints": [{ "type": "rod", "a": "off", "b": [50, 5] }] }"#,
    );
    folder.ok("render scene.json -o a.png --steps 0");
    assert!(folder.image("a.png").pixels().all(|pixel| pixel.0 == [0xee, 0xee, 0xee, 255]));
}

#[test]
fn a_bad_look_is_refused_with_its_field() {
    for (look, words) in [
        (r#""sheet": { "margin": 1 }"#, ["sheet.size", "missing"]),
        (r#""sheet": { "size": [8, 8], "margin": -1 }"#, ["sheet.margin", "at least 0"]),
        (r#""frame": 1.5"#, ["frame", "whole number"]),
        (r#""tileLooks": { "ab": 1 }"#, ["tileLooks.ab", "one character"]),
        (r#""tileLooks": { "X": 1, "Y": 2, "X": 3 }"#, ["tileLooks.X", "twice"]),
        (r#""tileLooks": { "X": { "flipx": true } }"#, ["tileLooks.X.flipx", "flipX"]),
        (r#""tileLooks": { "X": { "image": "gone.png" } }"#, ["gone.png", "image"]),
    ] {
        map_scene(2, look).refuses("render scene.json -o a.png", &words);
    }
}
