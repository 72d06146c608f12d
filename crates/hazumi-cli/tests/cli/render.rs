use std::fs::File;
use std::io::BufReader;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, Frame, Rgba, RgbaImage};
use resvg::{tiny_skia, usvg};

use crate::Folder;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const GREY: Rgba<u8> = Rgba([0xee, 0xee, 0xee, 255]);

/// A red ball at (20 + 100 t, 20).
const BALL: &str = r#"{ "size": [160, 40], "gravity": [0, 0], "bodies": [
    { "name": "ball", "position": [20, 20], "velocity": [100, 0], "shape": { "type": "circle", "radius": 10 }, "fill": "red" }
] }"#;

const EVERY_SHAPE: &str = r#"{ "title": "</title><script>&", "size": [240, 160], "gravity": [0, 0], "bodies": [
    { "position": [30, 30], "angle": 0.3, "shape": { "type": "box", "size": [40, 24], "rounding": 6 }, "stroke": "black" },
    { "position": [70, 20], "shape": { "type": "capsule", "from": [0, 0], "to": [30, 20], "radius": 8 }, "alpha": 0.5 },
    { "position": [130, 10], "shape": { "type": "polygon", "points": [[0, 0], [60, 24], [0, 48], [10, 24]], "rounding": 3 } },
    { "position": [30, 90], "type": "fixed", "shape": { "type": "arc", "radius": 20, "start": 0, "end": "180deg" }, "lineWidth": 4 },
    { "position": [70, 90], "type": "fixed", "shape": { "type": "path", "data": "M0 0C10 40 50 40 60 0" }, "lineWidth": 4 },
    { "position": [1e9, 150], "type": "fixed", "shape": { "type": "plane" }, "lineWidth": 2 },
    { "name": "cat", "position": [190, 100], "angle": 0.5, "image": "cat", "imageSize": [60, 60] }
], "springs": [{ "a": "cat", "b": [230, 10], "lineWidth": 2 }] }"#;

/// The centre's x and the area, counting each pixel by how red it is.
fn ball_in(image: &RgbaImage) -> (f64, f64) {
    let cover = |pixel: &Rgba<u8>| 1.0 - f64::from(pixel[1]) / f64::from(GREY[1]);
    let area: f64 = image.pixels().map(cover).sum();
    (
        image.enumerate_pixels().map(|(x, _, pixel)| (f64::from(x) + 0.5) * cover(pixel)).sum::<f64>() / area,
        area,
    )
}

fn frames(folder: &Folder, name: &str) -> Vec<Frame> {
    let file = BufReader::new(File::open(folder.path(name)).unwrap());
    let frames = match name.ends_with("gif") {
        true => GifDecoder::new(file).unwrap().into_frames(),
        false => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
    };
    frames.collect_frames().unwrap()
}

/// Of the channels, out of 255.
fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn a_still_is_anti_aliased_and_placed_between_steps() {
    let folder = Folder::with_scene(BALL);
    folder.ok("render scene.json -o still.PNG --seconds 0.505 --scale 2");
    let image = folder.image("still.PNG");
    let (x, area) = ball_in(&image);
    assert_eq!((image.dimensions(), image[(141, 40)], image[(0, 0)]), ((320, 80), RED, GREY));
    assert!(
        (x - 141.0).abs() < 0.1 && (area / (400.0 * std::f64::consts::PI) - 1.0).abs() < 0.01,
        "{x} {area}"
    );
    assert!(image.pixels().any(|&pixel| pixel != RED && pixel != GREY));
}

#[test]
fn animations_show_each_frame_at_its_time() {
    let folder = Folder::with_scene(BALL);
    for (name, options, rate) in [("a.gif", "", 50), ("b.gif", "--fps 30", 30), ("c.apng", "", 60)] {
        folder.ok(&format!("render scene.json -o {name} --seconds 1 {options}"));
        let frames = frames(&folder, name);
        assert_eq!(frames.len(), rate, "{name}");
        for (index, frame) in frames.iter().enumerate() {
            let (x, _) = ball_in(frame.buffer());
            assert!(
                (x - 20.0 - 100.0 * index as f64 / rate as f64).abs() < 0.1,
                "{name}, frame {index}: {x}"
            );
        }
        let length: std::time::Duration =
            frames.iter().map(|frame| std::time::Duration::from(frame.delay())).sum();
        assert!((length.as_secs_f64() - 1.0).abs() < 1e-3, "{name}: {length:?}");
    }
}

#[test]
fn numbered_frames_are_the_animations() {
    let folder = Folder::with_scene(BALL);
    folder.ok("render scene.json -o out/f%03d.png --steps 3");
    folder.ok("render scene.json -o all.apng --steps 3");
    assert_eq!(folder.list("out"), ["f000.png", "f001.png", "f002.png"]);
    assert!(*frames(&folder, "all.apng")[2].buffer() == folder.image("out/f002.png"));
}

#[test]
fn svg_png_and_gif_agree_and_text_stays_text() {
    let folder = Folder::with_scene(EVERY_SHAPE);
    for name in ["a.svg", "a.png", "a.gif"] {
        folder.ok(&format!("render scene.json -o {name} --seconds 0"));
    }
    let (svg, png) = (folder.read("a.svg"), folder.image("a.png"));
    assert!(svg.contains("&lt;/title&gt;&lt;script&gt;&amp;"));
    let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(240, 160).unwrap();
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    assert!(mean_difference(pixmap.data(), &png) < 0.6, "{}", mean_difference(pixmap.data(), &png));
    assert!(mean_difference(&folder.image("a.gif"), &png) < 0.2);

    let inside = [(30, 30), (85, 30), (160, 34), (30, 110), (100, 120), (5, 150), (190, 100), (220, 32)];
    assert_eq!(inside.map(|at| png[at] != GREY), [true; 8]);
    assert_eq!([(30, 70), (30, 100), (133, 34), (100, 100)].map(|at| png[at]), [GREY; 4]);
}

#[test]
fn a_trail_covers_its_seconds_and_breaks_at_a_teleport() {
    let control = r#"], "controls": [{ "on": "press", "body": "ball", "position": [110, 20] }] }"#;
    let folder = Folder::with_scene(&BALL.replace("\n] }", control));
    folder.write("input.csv", "step,x,y,down\n30,0,0,1\n");
    let marked = |options: &str| {
        folder.ok(&format!("render scene.json -o a.png --input input.csv --steps 54 {options}"));
        [30, 60, 90, 120].map(|x| folder.image("a.png")[(x, 20)] != GREY)
    };
    assert_eq!(marked(""), [false; 4]);
    assert_eq!(marked("--trails"), [true, true, false, true]);
    assert_eq!(marked("--trails=0.6"), [false, true, false, true]);
}

#[test]
fn an_image_is_fitted_to_its_body_turned_and_faded() {
    let folder = Folder::with_scene(
        r#"{ "size": [60, 60], "background": "black", "bodies": [{ "position": [30, 30], "angle": "90deg",
             "shape": { "type": "box", "size": [40, 20] }, "image": "halves.png", "alpha": 0.5 }] }"#,
    );
    let halves = RgbaImage::from_fn(8, 8, |x, _| if x < 4 { RED } else { Rgba([0, 0, 255, 255]) });
    halves.save(folder.path("halves.png")).unwrap();
    folder.ok("render scene.json -o a.png");
    let colors =
        [(30, 14), (30, 46), (14, 30)].map(|at| folder.image("a.png")[at].0.map(|channel| channel / 127));
    assert_eq!(colors, [[1, 0, 0, 2], [0, 0, 1, 2], [0, 0, 0, 2]]);

    folder.refuses("render scene.json -o halves.png", &["one of the scene's images"]);
    RgbaImage::new(20_000, 1).save(folder.path("halves.png")).unwrap();
    folder.refuses("check scene.json", &["bodies[0].image", "over the limit"]);
    folder.write("halves.png", "not a picture");
    folder.refuses("check scene.json", &["scene.json:2:", "not a PNG"]);
}

#[test]
fn an_image_moves_by_fractions_of_a_pixel() {
    let folder = Folder::with_scene(
        r#"{ "size": [20, 20], "bodies": [{ "position": [10.25, 10], "image": "dot.png" }] }"#,
    );
    let dot = RgbaImage::from_fn(8, 8, |x, y| if x / 2 == 2 && y / 2 == 2 { RED } else { Rgba([0; 4]) });
    dot.save(folder.path("dot.png")).unwrap();
    folder.ok("render scene.json -o a.png");
    let (x, _) = ball_in(&folder.image("a.png"));
    assert!((x - 11.25).abs() < 0.02, "{x}");
}

#[test]
fn a_refusal_leaves_the_output_alone() {
    let folder = Folder::new();
    folder.write("old.gif", "old");
    folder.write("folder.gif/file", "");
    for (arguments, reason) in [
        ("-o old.gif --scale 1000", "over the limit"),
        ("-o old.gif --scale NaN", "--scale"),
        ("-o old.gif --seconds 1e9", "--seconds"),
        ("-o old.gif --seconds -1", "--seconds"),
        ("-o old.gif --fps 60", "50 frames a second"),
        ("-o old.gif --input none.csv", "none.csv"),
        ("-o old.mp4", "%04d.png"),
        ("-o folder.gif", "not a file"),
    ] {
        folder.refuses(&format!("render slope {arguments}"), &[reason]);
    }
    assert_eq!(folder.read("old.gif"), "old");
    assert_eq!(folder.list("."), ["folder.gif", "old.gif"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_output_alone_and_no_litter() {
    for (output, existing) in [("old.gif", "old.gif"), ("%d.png", "0.png")] {
        let folder = Folder::new();
        folder.write(existing, "old");
        let mut child = folder.command(&format!("render yoyo --seconds 3600 -o {output}")).spawn().unwrap();
        crate::wait_for("writing", || {
            folder.list(".").len() > 1 && !folder.list(&folder.list(".")[0]).is_empty()
        });
        crate::press_ctrl_c(&child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!((folder.list("."), folder.read(existing)), (vec![existing.into()], "old".into()));
    }
}
