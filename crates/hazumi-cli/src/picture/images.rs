//! A scene's images, decoded once and resized for how large they are drawn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use hazumi::Vec2;
use image::{ImageFormat, RgbaImage, imageops};
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::Tree;

use super::{bitmap, vector};
use crate::limits;
use crate::scene_file::SceneFile;
use crate::terminal::say;

/// Pixels along a side of a resized copy; it is stretched from there.
const LARGEST_COPY: f64 = 4096.0;
/// Pixels in the resized copies kept of one image.
const KEPT_PIXELS: u32 = 32_000_000;

pub struct Images {
    by_name: BTreeMap<String, Image>,
    paths: Vec<PathBuf>,
    /// How many of the images may look different in a browser.
    pub warnings: usize,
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
    /// Warns on standard error of each image that may look different in a browser.
    pub fn load(file: &SceneFile) -> Result<Self> {
        let cat = Image::decode(hazumi_scene::builtin::CAT.into(), &mut Vec::new())?;
        let mut images = Self { by_name: [("cat".to_owned(), cat)].into(), paths: Vec::new(), warnings: 0 };
        let mut pixels = 0.0;
        file.read_images(|name, bytes| {
            let mut doubts = Vec::new();
            let image = Image::decode(bytes, &mut doubts)?;
            if let Some(doubt) = doubts.first() {
                // A data URL is too long to quote whole.
                let scene = file.path.display();
                say(format_args!(
                    "warning: {scene}: {name:.80} may look different in a browser: {doubt:.200}"
                ));
                images.warnings += 1;
            }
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
    fn decode(file: Vec<u8>, doubts: &mut Vec<String>) -> Result<Self> {
        let (content, media_type) = match image::guess_format(&file).ok().filter(ImageFormat::reading_enabled)
        {
            Some(format) => (Content::Pixels(bitmap::decode(&file, format, doubts)?), format.to_mime_type()),
            None => {
                let tree = vector::decode(&file, doubts).map_err(|error| {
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
