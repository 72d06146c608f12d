//! Images as designers export them. `web/test/native-images.test.ts` compares more of them with Chromium.

use image::codecs::{png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder, Rgba, RgbaImage};
use moxcms::ColorProfile;

use crate::Folder;

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg""#;

/// The image at its natural size, in the middle of a black scene of 400 × 200.
fn scene_with(image: &str) -> Folder {
    let body = format!(r#"{{ "position": [200, 100], "image": "{image}" }}"#);
    Folder::with_scene(&format!(r#"{{ "size": [400, 200], "background": "black", "bodies": [{body}] }}"#))
}

/// Of an image that must draw without a warning.
#[track_caller]
fn picture_of(file: impl AsRef<[u8]>) -> RgbaImage {
    let folder = scene_with("it");
    folder.write("it", file);
    folder.ok("check --strict scene.json");
    folder.ok("render scene.json -o a.png");
    folder.image("a.png")
}

fn lit_size(picture: &RgbaImage) -> [usize; 2] {
    let is_lit = |x, y| picture[(x, y)][0] > 100;
    [(0..400).filter(|&x| is_lit(x, 100)).count(), (0..200).filter(|&y| is_lit(200, y)).count()]
}

#[track_caller]
fn assert_middle(picture: &RgbaImage, colour: [u8; 3]) {
    let found = picture[(200, 100)];
    assert!(colour.iter().zip(found.0).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {colour:?}");
}

fn png_with_profile(profile: Vec<u8>, pixel: &[u8], kind: ExtendedColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_icc_profile(profile).unwrap();
    encoder.write_image(&pixel.repeat(16), 4, 4, kind).unwrap();
    file
}

#[test]
fn an_svg_may_use_the_newer_colour_functions() {
    let p3 = "color(display-p3 0.7255 0.2784 0.2275)";
    for content in [
        format!(r#"<rect width="8" height="8" style="fill:#C83C32;fill:{p3};fill-opacity:1;"/>"#),
        format!(r#"<style>/* é */ .a {{ fill: {p3} }}</style><rect class="a" width="8" height="8"/>"#),
        r#"<path d="M0 4H8" stroke-width="8" stroke="HWB(4 19.6% 21.6%)"/>"#.into(),
    ] {
        assert_middle(&picture_of(format!(r#"{SVG} width="8" height="8">{content}</svg>"#)), [200, 60, 50]);
    }
}

#[test]
fn an_svg_without_a_size_has_the_one_that_css_gives_it() {
    for (attributes, size) in [
        (r#"viewBox="0 0 24 24""#, [150, 150]),
        (r#"width="100%" height="100%" viewBox="0 0 1000 100""#, [300, 30]),
        (r#"width="40" height="100%" viewBox="0 0 2 1""#, [40, 20]),
        (r#"height="20""#, [300, 20]),
        ("", [300, 150]),
    ] {
        let file = format!(r#"{SVG} {attributes}><rect width="100%" height="100%" fill="red"/></svg>"#);
        assert_eq!(lit_size(&picture_of(file)), size, "{attributes}");
    }
}

#[test]
fn a_colour_profile_is_applied() {
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    assert_middle(&picture_of(png_with_profile(p3, &[185, 71, 58], ExtendedColorType::Rgb8)), [200, 60, 50]);
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_middle(&picture_of(png_with_profile(linear, &[128], ExtendedColorType::L8)), [188; 3]);
}

#[test]
fn a_webp_is_not_turned_by_its_exif() {
    // One entry: the orientation, 6, which is a quarter turn.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut file);
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&[255; 40 * 20 * 3], 40, 20, ExtendedColorType::Rgb8).unwrap();
    assert_eq!(lit_size(&picture_of(file)), [40, 20]);
}

#[test]
fn what_cannot_be_drawn_as_a_browser_would_is_a_warning() {
    let mut linear = Vec::new();
    let mut encoder = png::Encoder::new(&mut linear, 1, 1);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    encoder.write_header().unwrap().write_image_data(&[128]).unwrap();
    let svg = |content: &str| format!("{SVG}>{content}</svg>").into_bytes();
    for (file, reason) in [
        (svg(r#"<rect width="8" height="8" fill="var(--ink, red)"/>"#), "var(--ink, red)"),
        (svg("<foreignObject/>"), "<foreignObject>"),
        (png_with_profile(vec![7; 200], &[0], ExtendedColorType::L8), "colour profile"),
        (linear, "gamma"),
    ] {
        let folder = scene_with("it");
        folder.write("it", file);
        folder.refuses("check --strict scene.json", &["warning: scene.json: it may look", reason]);
        let rendered = folder.run("render scene.json -o a.png");
        assert!(rendered.status.success() && String::from_utf8_lossy(&rendered.stderr).contains(reason));
    }
}

#[test]
fn a_name_is_read_as_an_address_unless_a_file_has_exactly_that_name() {
    let red = RgbaImage::from_pixel(4, 4, Rgba([255, 0, 0, 255]));
    for (name, file) in [
        ("my%20ball.png", "my ball.png"),
        ("%E7%8C%AB.png?v=2#top", "猫.png"),
        ("100%25.png", "100%25.png"),
        ("#1.png", "#1.png"),
    ] {
        let folder = scene_with(name);
        red.save(folder.path(file)).unwrap();
        folder.ok("render scene.json -o a.png");
        assert_middle(&folder.image("a.png"), [255, 0, 0]);
    }
}
