//! A scene's picture, drawn by the same rules as the browser's stage, on pixels or as SVG.

mod bitmap;
mod figure;
mod images;
pub mod markup;
mod order;
mod pen;
mod raster;
mod svg;
mod trails;
mod vector;

use anyhow::Result;
use hazumi::{Body, Bounds, Pose, Shape, Vec2};
use hazumi_scene::{LinePaint, Scene};

use figure::Figure;
use images::Image;
pub use images::Images;
pub use raster::Raster;
pub use svg::Svg;
pub use trails::Trails;

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// A colour with an alpha byte of 0 draws nothing.
#[derive(Clone, Copy)]
pub struct Style {
    fill: Rgba,
    stroke: Rgba,
    line_width: f64,
    alpha: f64,
}

impl Style {
    fn line(stroke: Rgba, line_width: f64, alpha: f64) -> Self {
        Self { fill: [0; 4], stroke, line_width, alpha }
    }

    fn has_stroke(&self) -> bool {
        self.stroke[3] > 0 && self.line_width > 0.0
    }
}

/// Something to draw on, in scene coordinates.
pub trait Surface {
    fn background(&mut self, color: Rgba) -> Result<()>;
    fn figure(&mut self, figure: &Figure, pose: Pose, style: Style) -> Result<()>;
    /// Stretches the image over `area` of the frame that `pose` places.
    fn image(&mut self, image: &Image, area: Bounds, pose: Pose, alpha: f64) -> Result<()>;
}

/// One moment of a scene.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    pub images: &'a Images,
    pub trails: &'a Trails,
    /// From 0 at the start of the last step to 1 at its end.
    pub blend: f64,
}

impl Picture<'_> {
    pub fn draw(&self, surface: &mut impl Surface) -> Result<()> {
        let (scene, world) = (self.scene, self.scene.world());
        let bodies = order::of(scene);
        surface.background(scene.background().rgba())?;
        for body in &bodies {
            self.draw_trail(surface, body)?;
        }
        for (id, _) in world.springs() {
            self.draw_link(surface, world.spring_ends(id, self.blend)?, scene.spring_paint(id))?;
        }
        for (id, _) in world.joints() {
            self.draw_link(surface, world.joint_ends(id, self.blend)?, scene.joint_paint(id))?;
        }
        bodies.iter().try_for_each(|body| self.draw_body(surface, body))
    }

    fn view(&self) -> Bounds {
        Bounds::new(Vec2::ZERO, self.scene.size())
    }

    fn draw_trail(&self, surface: &mut impl Surface, body: &Body) -> Result<()> {
        let paint = self.scene.paint(body.id());
        let strokes = self.trails.strokes(body.id(), body.interpolated_pose(self.blend).position);
        let trail = Figure::lines(strokes, self.view().grow(paint.line_width));
        surface.figure(&trail, Pose::default(), Style::line(paint.trail, paint.line_width, paint.alpha))
    }

    fn draw_link(&self, surface: &mut impl Surface, ends: [Vec2; 2], paint: Option<LinePaint>) -> Result<()> {
        let Some(paint) = paint else { return Ok(()) };
        let line = Figure::lines([ends], self.view().grow(paint.line_width));
        surface.figure(&line, Pose::default(), Style::line(paint.stroke, paint.line_width, paint.alpha))
    }

    fn draw_body(&self, surface: &mut impl Surface, body: &Body) -> Result<()> {
        let (look, paint) = (self.scene.look(body.id()), self.scene.paint(body.id()));
        let pose = body.interpolated_pose(self.blend);
        let view = self.view().grow(paint.line_width);
        let solid = Style {
            fill: paint.fill,
            stroke: paint.outline,
            line_width: paint.line_width,
            alpha: paint.alpha,
        };
        let thin = Style::line(paint.line, paint.line_width, paint.alpha);
        let figures = Figure::of(body.parts())?;
        for (figure, style) in figures.iter().zip([solid, thin]) {
            if figure.bounds(pose).is_some_and(|bounds| bounds.overlaps(view)) {
                surface.figure(figure, pose, style)?;
            }
        }
        for plane in body.parts().iter().filter(|part| matches!(part.shape, Shape::Plane { .. })) {
            let placed = Pose::new(pose.to_world(plane.position), pose.angle + plane.angle);
            surface.figure(&Figure::plane(placed, look.plane_length, view), Pose::default(), thin)?;
        }
        let Some(image) = look.image.as_deref().and_then(|name| self.images.get(name)) else { return Ok(()) };
        let centred = |size: Vec2| Bounds::new(size * -0.5, size * 0.5);
        let area = self.scene.image_bounds(body.id()).unwrap_or(centred(image.size));
        let reach = area.min.length() + area.max.length();
        if view.grow(reach).contains(pose.position) {
            surface.image(image, area, pose, paint.alpha)
        } else {
            Ok(())
        }
    }
}
