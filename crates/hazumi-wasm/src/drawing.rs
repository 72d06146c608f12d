//! Poses in bulk, and looks as numbers.

use hazumi::{BodyId, BodyType, Part, Shape, Vec2};
use hazumi_scene::LinePaint;
use hazumi_scene::codec::encode;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::key::Key;

/// 0xRRGGBBAA.
fn colour(rgba: [u8; 4]) -> f64 {
    u32::from_be_bytes(rgba).into()
}

/// The radius of a body that is drawn as nothing but a disc round its position.
fn ball_radius(parts: &[Part]) -> Option<f64> {
    match *parts {
        [Part { shape: Shape::Circle { radius, .. }, position: Vec2::ZERO, scale, sensor: false, .. }] => {
            (scale.x == scale.y).then_some(radius * scale.x.abs())
        }
        _ => None,
    }
}

fn push_line(lines: &mut Vec<f64>, [from, to]: [Vec2; 2], paint: LinePaint, a: BodyId) {
    if paint.stroke[3] > 0 && paint.line_width > 0.0 {
        lines.extend([
            from.x,
            from.y,
            to.x,
            to.y,
            colour(paint.stroke),
            paint.line_width,
            paint.alpha,
            a.key(),
        ]);
    }
}

#[wasm_bindgen]
impl Core {
    /// One more than the highest index in use.
    #[wasm_bindgen(getter = slotCount)]
    pub fn slot_count(&self) -> u32 {
        self.scene.world().bodies().map(|body| body.id().index() + 1).max().unwrap_or(0)
    }

    /// Each array must hold `slot_count` numbers.
    #[wasm_bindgen(js_name = bulkPoses)]
    pub fn bulk_poses(&self, blend: f64, x: &mut [f32], y: &mut [f32], angle: &mut [f32]) {
        x.fill(f32::NAN);
        y.fill(f32::NAN);
        angle.fill(f32::NAN);
        for body in self.scene.world().bodies() {
            let (index, pose) = (body.id().index() as usize, body.interpolated_pose(blend));
            (x[index], y[index]) = (pose.position.x as f32, pose.position.y as f32);
            angle[index] = pose.angle as f32;
        }
    }

    /// x, y and angle for each slot, in 64 bits, so that a camera far from the origin sees no jitter.
    #[wasm_bindgen(js_name = drawnPoses)]
    pub fn drawn_poses(&self, blend: f64, poses: &mut [f64]) {
        let (poses, _) = poses.as_chunks_mut();
        for body in self.scene.world().bodies() {
            let pose = body.interpolated_pose(blend);
            poses[body.id().index() as usize] = [pose.position.x, pose.position.y, pose.angle];
        }
    }

    #[wasm_bindgen(getter)]
    pub fn background(&self) -> f64 {
        colour(self.scene.background().rgba())
    }

    /// The numbers that `Scenery` reads; none for a disabled body. An image's box, where it is known, comes last.
    pub fn appearance(&self, key: f64) -> Result<Vec<f64>> {
        let body = self.body(key)?;
        let (look, paint) = (self.scene.look(body.id()), self.scene.paint(body.id()));
        let def = body.def();
        if !def.enabled {
            return Ok(Vec::new());
        }
        let radius = ball_radius(&def.parts).filter(|_| look.image.is_none() && def.field.is_none());
        let is_loose = radius.is_some()
            && def.body_type == BodyType::Dynamic
            && !def.sensor
            && def.layers & def.mask != 0;
        let (to_min, to_max) = (body.position() - body.bounds().min, body.bounds().max - body.position());
        let corner = Vec2::new(to_min.x.max(to_max.x), to_min.y.max(to_max.y));

        let mut numbers = [paint.fill, paint.outline, paint.line, paint.trail].map(colour).to_vec();
        numbers.extend([paint.line_width, paint.alpha, look.z, look.trail]);
        numbers.extend([radius.unwrap_or(0.0), is_loose.into(), radius.unwrap_or(corner.length())]);
        if look.image.is_some()
            && look.tile_looks.is_empty()
            && let Some(bounds) = self.scene.image_bounds(body.id())
        {
            let size = bounds.max - bounds.min;
            numbers.extend([bounds.min.x, bounds.min.y, size.x, size.y]);
        }
        Ok(numbers)
    }

    /// What `Scenery` needs of any body but a plain ball.
    pub fn drawn(&self, key: f64) -> Result<Vec<u8>> {
        let body = self.body(key)?;
        Ok(encode(&self.scene.look(body.id()).drawn_value(body.def())))
    }

    /// The code points of a tile map's kinds, row by row, in a window that takes every `stride`th cell. A cell
    /// outside the map is -1.
    #[wasm_bindgen(js_name = drawnCells)]
    pub fn drawn_cells(
        &self,
        key: f64,
        left: i32,
        top: i32,
        columns: i32,
        rows: i32,
        stride: i32,
    ) -> Result<Vec<f64>> {
        let mut cells = Vec::new();
        if let [Part { shape: Shape::Tiles { tiles, .. }, .. }] = self.body(key)?.parts() {
            for row in 0..rows {
                for column in 0..columns {
                    let kind = tiles.get((left + column * stride) as u32, (top + row * stride) as u32);
                    cells.push(kind.map_or(-1.0, |kind| u32::from(kind).into()));
                }
            }
        }
        Ok(cells)
    }

    /// Eight numbers for each line of the springs and joints that are drawn; `paintLinks` reads them.
    #[wasm_bindgen(js_name = linkLines)]
    pub fn link_lines(&self, blend: f64) -> Result<Vec<f64>> {
        let world = self.scene.world();
        let mut lines = Vec::new();
        for (id, def) in world.springs() {
            if let Some(paint) = self.scene.spring_paint(id) {
                push_line(&mut lines, world.spring_ends(id, blend)?, paint, def.a);
            }
        }
        for (id, def) in world.joints() {
            if let Some(paint) = self.scene.joint_paint(id) {
                world.joint_lines(id, blend)?.for_each(|line| push_line(&mut lines, line, paint, def.a));
            }
        }
        Ok(lines)
    }
}
