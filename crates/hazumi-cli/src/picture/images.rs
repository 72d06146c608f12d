//! A scene's images, decoded once and resized for how large they are drawn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use hazumi::Vec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};
use resvg::tiny_skia::{ColorU8, IntSize, Pixmap, Transform};
use resvg::usvg::Tree;

use super::markup;
use crate::limits;
use crate::scene_file::SceneFile;

/// Pixels along a side of a resized copy; it is stretched from there.
const LARGEST_COPY: f64 = 4096.0;
/// Pixels in the resized copies kept of one image.
const KEPT_PIXELS: u32 = 32_000_000;

pub struct Images {
    by_name: BTreeMap<String, Image>,
    paths: Vec<PathBuf>,
}

pub struct Image {
    /// Its natural size.
    pub size: Vec2,
    pub file: Vec<u8>,
    pub media_type: &'static str,
    content: Content,
    copies: RefCell<BTreeMap<[u32; 2], Rc<Pixmap>>>,
}

enum Content {
    Vector(Box<Tree>),
    /// With premultiplied alpha, so that resizing leaves no fringe.
    Pixels(RgbaImage),
}

impl Images {
    pub fn load(file: &SceneFile) -> Result<Self> {
        let cat = Image::decode(hazumi_scene::builtin::CAT.into())?;
        let mut images = Self { by_name: [("cat".to_owned(), cat)].into(), paths: Vec::new() };
        let mut pixels = 0.0;
        file.read_images(|name, bytes| {
            let image = Image::decode(bytes)?;
            pixels += image.size.x * image.size.y;
            ensure!(
                pixels <= limits::IMAGE_PIXELS as f64,
                "the images are over the limit of {} pixels in all",
                limits::IMAGE_PIXELS
            );
            images.by_name.insert(name.into(), image);
            images.paths.extend(file.image_path(name).canonicalize());
            Ok(())
        })?;
        Ok(images)
    }

    pub fn get(&self, name: &str) -> Option<&Image> {
        self.by_name.get(name)
    }

    pub fn came_from(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.paths.contains(&path))
    }
}

impl Image {
    fn decode(file: Vec<u8>) -> Result<Self> {
        let (content, media_type) = match image::guess_format(&file).ok().filter(ImageFormat::reading_enabled)
        {
            Some(format) => (Content::Pixels(decode_pixels(&file, format)?), format.to_mime_type()),
            None => {
                let tree = markup::parse(&file).map_err(|error| {
                    anyhow!("it is not a PNG, JPEG, GIF or WebP image, nor SVG ({error})")
                })?;
                (Content::Vector(Box::new(tree)), "image/svg+xml")
            }
        };
        let size = match &content {
            Content::Vector(tree) => Vec2::new(tree.size().width().into(), tree.size().height().into()),
            Content::Pixels(pixels) => Vec2::new(pixels.width().into(), pixels.height().into()),
        };
        limits::check_picture(size.x, size.y)?;
        Ok(Self { size, file, media_type, content, copies: RefCell::default() })
    }

    /// A copy of about that many pixels.
    pub fn resized(&self, size: Vec2) -> Result<Rc<Pixmap>> {
        let size = [size.x, size.y].map(|side| side.round().clamp(1.0, LARGEST_COPY) as u32);
        let mut copies = self.copies.borrow_mut();
        if let Some(copy) = copies.get(&size) {
            return Ok(copy.clone());
        }
        if copies.keys().map(|[width, height]| width * height).sum::<u32>() > KEPT_PIXELS {
            copies.clear();
        }
        let copy = Rc::new(self.draw(size).context("can't resize an image")?);
        copies.insert(size, copy.clone());
        Ok(copy)
    }

    fn draw(&self, [width, height]: [u32; 2]) -> Option<Pixmap> {
        match &self.content {
            Content::Vector(tree) => {
                let mut pixmap = Pixmap::new(width, height)?;
                let stretch = Transform::from_scale(
                    width as f32 / self.size.x as f32,
                    height as f32 / self.size.y as f32,
                );
                resvg::render(tree, stretch, &mut pixmap.as_mut());
                Some(pixmap)
            }
            Content::Pixels(pixels) => {
                let resized = imageops::resize(pixels, width, height, imageops::FilterType::Triangle);
                Pixmap::from_vec(resized.into_raw(), IntSize::from_wh(width, height)?)
            }
        }
    }
}

fn decode_pixels(file: &[u8], format: ImageFormat) -> Result<RgbaImage> {
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    limits::check_picture(width.into(), height.into())?;
    // Browsers turn a photograph the way its camera was held.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let mut pixels = image.into_rgba8();
    for pixel in pixels.pixels_mut() {
        let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
    }
    Ok(pixels)
}
