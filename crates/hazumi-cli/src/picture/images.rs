//! A scene's images, decoded once and resized for how large they are drawn.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use hazumi::{Bounds, Vec2};
use image::{ImageBuffer, ImageFormat, Rgba, RgbaImage, imageops};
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
    /// No other image has the same.
    pub id: u64,
    /// Its media type and bytes, if it came from a file.
    file: Option<(&'static str, Vec<u8>)>,
    content: Content,
    copies: RefCell<BTreeMap<[u32; 2], Rc<Pixmap>>>,
    /// By left, top, width and height.
    frames: RefCell<BTreeMap<[u32; 4], Rc<Image>>>,
}

enum Content {
    Vector(Box<Tree>),
    /// With premultiplied alpha, so that resizing leaves no fringe.
    Pixels(RgbaImage),
    /// Drawn for one picture, at about the size that it is shown.
    Drawn(Rc<Pixmap>),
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
        let image = Self::new(content, Some((media_type, file)));
        limits::check_picture(image.size.x, image.size.y)?;
        Ok(image)
    }

    fn new(content: Content, file: Option<(&'static str, Vec<u8>)>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let size = match &content {
            Content::Vector(tree) => Vec2::new(tree.size().width().into(), tree.size().height().into()),
            Content::Pixels(pixels) => Vec2::new(pixels.width().into(), pixels.height().into()),
            Content::Drawn(pixmap) => Vec2::new(pixmap.width().into(), pixmap.height().into()),
        };
        let id = MADE.fetch_add(1, Ordering::Relaxed);
        Self { size, id, file, content, copies: RefCell::default(), frames: RefCell::default() }
    }

    pub fn drawn(pixmap: Pixmap) -> Self {
        Self::new(Content::Drawn(Rc::new(pixmap)), None)
    }

    /// Its media type and bytes. One that came from no file is a PNG.
    pub fn file(&self) -> Result<(&'static str, Cow<'_, [u8]>)> {
        Ok(match &self.file {
            Some((media_type, bytes)) => (media_type, bytes.into()),
            None => ("image/png", self.natural()?.encode_png()?.into()),
        })
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.content, Content::Vector(_))
    }

    /// A part of it, on whole pixels, as an image by itself, so that smoothing blends no neighbour into its edges.
    pub fn frame(&self, area: Bounds) -> Result<Rc<Self>> {
        let size = area.max - area.min;
        let place = [area.min.x.round(), area.min.y.round(), size.x.max(1.0), size.y.max(1.0)];
        let key @ [left, top, width, height] = place.map(|pixels| pixels as u32);
        if let Some(frame) = self.frames.borrow().get(&key) {
            return Ok(frame.clone());
        }
        let mut cut = RgbaImage::new(width, height);
        let whole = self.natural()?;
        let whole = ImageBuffer::<Rgba<u8>, _>::from_raw(whole.width(), whole.height(), whole.data());
        imageops::replace(&mut cut, &whole.context("can't cut an image")?, -i64::from(left), -i64::from(top));
        let frame = Rc::new(Self::new(Content::Pixels(cut), None));
        self.frames.borrow_mut().insert(key, frame.clone());
        Ok(frame)
    }

    /// A copy at its natural size.
    pub fn natural(&self) -> Result<Rc<Pixmap>> {
        self.copy([self.size.x, self.size.y].map(|side| side.round().max(1.0) as u32))
    }

    /// A copy of about that many pixels.
    pub fn resized(&self, size: Vec2) -> Result<Rc<Pixmap>> {
        self.copy([size.x, size.y].map(|side| side.round().clamp(1.0, LARGEST_COPY) as u32))
    }

    fn copy(&self, size: [u32; 2]) -> Result<Rc<Pixmap>> {
        let mut copies = self.copies.borrow_mut();
        if let Some(copy) = copies.get(&size) {
            return Ok(copy.clone());
        }
        if copies.keys().map(|[width, height]| width * height).sum::<u32>() > KEPT_PIXELS {
            copies.clear();
        }
        let copy = self.draw(size).context("can't resize an image")?;
        copies.insert(size, copy.clone());
        Ok(copy)
    }

    fn draw(&self, [width, height]: [u32; 2]) -> Option<Rc<Pixmap>> {
        match &self.content {
            Content::Vector(tree) => {
                let mut pixmap = Pixmap::new(width, height)?;
                let stretch = Transform::from_scale(
                    width as f32 / self.size.x as f32,
                    height as f32 / self.size.y as f32,
                );
                resvg::render(tree, stretch, &mut pixmap.as_mut());
                Some(Rc::new(pixmap))
            }
            Content::Pixels(pixels) => {
                let resized = imageops::resize(pixels, width, height, imageops::FilterType::Triangle);
                Pixmap::from_vec(resized.into_raw(), IntSize::from_wh(width, height)?).map(Rc::new)
            }
            Content::Drawn(pixmap) => Some(pixmap.clone()),
        }
    }
}
