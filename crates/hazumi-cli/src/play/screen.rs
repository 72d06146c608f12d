//! The window's pixels: the scene as large as fits, centred.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use hazumi::Vec2;
use resvg::tiny_skia::Pixmap;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::banner;
use super::session::Session;
use crate::picture::Raster;

const LETTERBOX: u32 = 0x20_2428;
/// The most that a new window takes, so that it fits on a laptop.
const LARGEST: Vec2 = Vec2::new(1200.0, 760.0);
const SMALLEST: LogicalSize<f64> = LogicalSize::new(160.0, 120.0);

pub struct Screen {
    pub window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    title: String,
    /// Setting text is slow, so it is kept with the message that it shows.
    banner: Option<(String, Pixmap)>,
}

fn failure(error: SoftBufferError) -> anyhow::Error {
    anyhow!("can't draw in the window: {error}")
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, session: &Session) -> Result<Self> {
        let view = session.scene().size();
        let size = view * (LARGEST.x / view.x).min(LARGEST.y / view.y).min(1.0);
        let size = LogicalSize::new(size.x.max(SMALLEST.width), size.y.max(SMALLEST.height));
        let title = session.title();
        let attributes = Window::default_attributes().with_title(&title).with_inner_size(size);
        let window = Rc::new(events.create_window(attributes.with_min_inner_size(SMALLEST))?);
        let context = Context::new(window.clone()).map_err(failure)?;
        let surface = Surface::new(&context, window.clone()).map_err(failure)?;
        Ok(Self { window, surface, title, banner: None })
    }

    /// Pixels to one of the scene's, and the pixel where the scene's origin is.
    fn fit(&self, view: Vec2) -> (f64, Vec2) {
        let size = self.window.inner_size();
        let size = Vec2::new(size.width.max(1).into(), size.height.max(1).into());
        let scale = (size.x / view.x).min(size.y / view.y);
        let margin = (size - view * scale) / 2.0;
        (scale, Vec2::new(margin.x.max(0.0).floor(), margin.y.max(0.0).floor()))
    }

    pub fn to_scene(&self, position: PhysicalPosition<f64>, view: Vec2) -> Vec2 {
        let (scale, origin) = self.fit(view);
        (Vec2::new(position.x, position.y) - origin) / scale
    }

    pub fn draw(&mut self, session: &Session) -> Result<()> {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        let view = session.scene().size();
        let (scale, origin) = self.fit(view);
        let mut raster = Raster::new(view, scale)?;
        session.picture().draw(&mut raster)?;
        self.banner = match (&session.error, self.banner.take()) {
            (None, _) => None,
            (Some(error), Some(kept)) if *error == kept.0 && kept.1.width() == size.width => Some(kept),
            (Some(error), _) => {
                Some((error.clone(), banner::draw(error, size.width, self.window.scale_factor())?))
            }
        };

        self.surface.resize(width, height).map_err(failure)?;
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        buffer.fill(LETTERBOX);
        copy(&raster.pixmap, &mut buffer, size.width as usize, origin);
        if let Some((_, banner)) = &self.banner {
            copy(banner, &mut buffer, size.width as usize, Vec2::ZERO);
        }
        self.window.pre_present_notify();
        buffer.present().map_err(failure)?;

        let title = session.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}

/// Over white, like a page behind a canvas.
fn copy(pixmap: &Pixmap, buffer: &mut [u32], stride: usize, corner: Vec2) {
    let rows = pixmap.data().as_chunks().0.chunks(pixmap.width() as usize);
    for (target, row) in buffer.chunks_mut(stride).skip(corner.y as usize).zip(rows) {
        for (target, &[red, green, blue, alpha]) in target[corner.x as usize..].iter_mut().zip(row) {
            *target = u32::from_be_bytes([0, red, green, blue]) + u32::from(255 - alpha) * 0x01_0101;
        }
    }
}
