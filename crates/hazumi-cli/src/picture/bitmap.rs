//! Decodes a PNG, JPEG, GIF or WebP image to the pixels that a browser shows.

use std::io::Cursor;

use anyhow::{Result, bail};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout};
use resvg::tiny_skia::ColorU8;

use crate::limits;

/// In sRGB, with premultiplied alpha. Whatever may look different in a browser is added to `doubts`.
pub fn decode(file: &[u8], format: ImageFormat, doubts: &mut Vec<String>) -> Result<RgbaImage> {
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    limits::check_picture(width.into(), height.into())?;
    // Browsers turn a photograph the way its camera was held, unless it is a WebP.
    let orientation = match format {
        ImageFormat::WebP => Orientation::NoTransforms,
        _ => decoder.orientation()?,
    };
    let profile = decoder.icc_profile().ok().flatten();
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let mut pixels = image.into_rgba8();
    match profile.map(|profile| to_srgb(&pixels, &profile)) {
        Some(Ok(converted)) => pixels = converted,
        Some(Err(error)) => doubts.push(format!("its colour profile is ignored ({error})")),
        None if format == ImageFormat::Png && has_own_colour_space(file)? => {
            doubts.push("its gamma and primaries are ignored, as they are not in an ICC profile".into())
        }
        None => {}
    }
    for pixel in pixels.pixels_mut() {
        let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
    }
    Ok(pixels)
}

fn to_srgb(pixels: &RgbaImage, profile: &[u8]) -> Result<RgbaImage> {
    let profile = ColorProfile::new_from_slice(profile)?;
    let grey: Vec<u8>;
    let (layout, source) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, pixels.as_raw()),
        DataColorSpace::Gray => {
            grey = pixels.pixels().flat_map(|pixel| [pixel[0], pixel[3]]).collect();
            (Layout::GrayAlpha, &grey)
        }
        _ => bail!("it is neither RGB nor grey"),
    };
    let mut converted = RgbaImage::new(pixels.width(), pixels.height());
    profile
        .create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, Default::default())?
        .transform(source, &mut converted)?;
    Ok(converted)
}

/// Whether a PNG's `cICP`, `gAMA` or `cHRM` chunk says that it isn't sRGB.
fn has_own_colour_space(file: &[u8]) -> Result<bool> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let info = reader.info();
    if let Some(codes) = info.coding_independent_code_points {
        // sRGB's numbers in ITU-T H.273.
        return Ok((codes.color_primaries, codes.transfer_function) != (1, 13));
    }
    let differs = |value: png::ScaledFloat, srgb: f32| (value.into_value() - srgb).abs() > 0.01;
    Ok(info.srgb.is_none()
        && (info.gama_chunk.is_some_and(|gamma| differs(gamma, 1.0 / 2.2))
            || info.chrm_chunk.is_some_and(|own| differs(own.red.0, 0.64) || differs(own.green.0, 0.3))))
}
