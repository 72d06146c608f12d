//! A scene's picture, drawn by the same rules as the browser's stage, on pixels or as SVG.

mod bitmap;
mod figure;
mod images;
pub mod markup;
mod order;
mod outline;
mod pen;
mod placing;
mod raster;
mod svg;
mod tiles;
mod trails;
mod vector;

use anyhow::Result;
use hazumi::{Body, Bounds, Part, Pose, Shape, Vec2};
use hazumi_scene::{LinePaint, Scene};

use figure::Figure;
use images::Image;
pub use images::Images;
use outline::Outline;
use placing::Placing;
pub use raster::Raster;
pub use svg::Svg;
use tiles::TileMap;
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
    /// Pixels to one of the scene's.
    fn scale(&self) -> f64;
    fn background(&mut self, color: Rgba) -> Result<()>;
    fn figure(&mut self, figure: &Figure, pose: Pose, style: Style) -> Result<()>;
    /// `placing` is within the frame that `pose` places.
    fn image(&mut self, image: &Image, placing: Placing, pose: Pose, alpha: f64) -> Result<()>;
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
            for line in world.joint_lines(id, self.blend)? {
                self.draw_link(surface, line, scene.joint_paint(id))?;
            }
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
        match body.parts() {
            [part @ Part { shape: Shape::Tiles { tiles, .. }, .. }] => {
                let (images, view) = (self.images, self.view());
                TileMap { tiles, look, paint, images, pose: place(part, pose), scale: part.scale }
                    .draw(surface, view)?
            }
            _ if [paint.fill, paint.outline, paint.line].iter().all(|color| color[3] == 0) => {}
            _ => self.draw_shapes(surface, body, pose)?,
        }
        let name = look.image.as_deref().filter(|_| look.tile_looks.is_empty());
        let Some(whole) = name.and_then(|name| self.images.get(name)) else { return Ok(()) };
        let frame = look.sheet.map(|sheet| whole.frame(sheet.frame(whole.size, look.frame))).transpose()?;
        let image = frame.as_deref().unwrap_or(whole);
        let area =
            self.scene.image_bounds(body.id()).unwrap_or(Bounds::new(image.size * -0.5, image.size * 0.5));
        let placing = Placing {
            centre: area.min.lerp(area.max, 0.5) + look.image_position,
            size: area.max - area.min,
            flip: [look.flip_x, look.flip_y, false],
            pixelated: look.pixelated,
        };
        if self.view().grow(placing.size.length()).contains(placing.pose(pose).position) {
            surface.image(image, placing, pose, paint.alpha)?;
        }
        Ok(())
    }

    fn draw_shapes(&self, surface: &mut impl Surface, body: &Body, pose: Pose) -> Result<()> {
        let (look, paint) = (self.scene.look(body.id()), self.scene.paint(body.id()));
        let view = self.view().grow(paint.line_width);
        let parts: Vec<&Part> = body.parts().iter().filter(|part| body.is_sensor() || !part.sensor).collect();
        for (figure, style) in Outline::of_body(body.id(), &parts)?.figures(paint) {
            if figure.bounds(pose).is_some_and(|bounds| bounds.overlaps(view)) {
                surface.figure(figure, pose, style)?;
            }
        }
        for plane in parts.iter().filter(|part| matches!(part.shape, Shape::Plane { .. })) {
            let length = look.plane_length.map(|length| length * plane.scale.x.signum());
            let style = Style::line(paint.line, paint.line_width, paint.alpha);
            surface.figure(&Figure::plane(place(plane, pose), length, view), Pose::default(), style)?;
        }
        Ok(())
    }
}

/// Where a part is, on a body at `pose`.
fn place(part: &Part, pose: Pose) -> Pose {
    Pose::new(pose.to_world(part.position), pose.angle + part.angle)
}
