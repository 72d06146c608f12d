//! How an image lies on a body or in a cell.

use hazumi::{Pose, Vec2};
use resvg::tiny_skia::Transform;

#[derive(Clone, Copy)]
pub struct Placing {
    pub centre: Vec2,
    /// Of the box that it covers, in px.
    pub size: Vec2,
    /// Left to right, top to bottom, and the swap of x and y that comes before those.
    pub flip: [bool; 3],
    pub pixelated: bool,
}

impl Placing {
    /// Where its centre is, on a body at `pose`.
    pub fn pose(&self, pose: Pose) -> Pose {
        Pose::new(pose.to_world(self.centre), pose.angle)
    }

    /// Its size along the image's own axes.
    pub fn unturned_size(&self) -> Vec2 {
        if self.flip[2] { Vec2::new(self.size.y, self.size.x) } else { self.size }
    }

    /// About its centre.
    pub fn flips(&self) -> Transform {
        let [x, y, _] = self.flip.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        if self.flip[2] { Transform::from_row(0.0, y, x, 0.0, 0.0, 0.0) } else { Transform::from_scale(x, y) }
    }
}
