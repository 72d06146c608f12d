//! A scene described for no engine in particular. Pixels, seconds, y down.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const STEP_RATE: f64 = 60.0;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Outline {
    Ball { radius: f64 },
    Box { size: Point },
    Line { from: Point, to: Point },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Surface {
    pub bounce: f64,
    pub friction: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Piece {
    pub outline: Outline,
    pub surface: Surface,
    pub fixed: bool,
    pub position: Point,
    pub angle: f64,
    pub velocity: Point,
}

impl Piece {
    pub fn new(outline: Outline, position: Point, surface: Surface) -> Self {
        Self { outline, surface, fixed: false, position, angle: 0.0, velocity: [0.0; 2] }
    }

    pub fn ball(position: Point, radius: f64, surface: Surface) -> Self {
        Self::new(Outline::Ball { radius }, position, surface)
    }

    pub fn line(from: Point, to: Point, surface: Surface) -> Self {
        Self { fixed: true, ..Self::new(Outline::Line { from, to }, [0.0; 2], surface) }
    }
}

/// A spring between the pieces at two indices.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
    pub frequency: f64,
    pub damping_ratio: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Layout {
    pub gravity: Point,
    pub pieces: Vec<Piece>,
    pub links: Vec<Link>,
}

impl Layout {
    /// Four walls from the origin to `[width, height]`, with gravity pulling down.
    pub fn room([width, height]: Point, gravity: f64, surface: Surface) -> Self {
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height], [0.0, 0.0]];
        let pieces = corners.windows(2).map(|ends| Piece::line(ends[0], ends[1], surface)).collect();
        Self { gravity: [0.0, gravity], pieces, links: Vec::new() }
    }

    pub fn movers(&self) -> usize {
        self.pieces.iter().filter(|piece| !piece.fixed).count()
    }

    /// As a scene file, which is how the Node half gets the very same scenes.
    pub fn to_scene_file(&self) -> Value {
        let bodies = self.pieces.iter().enumerate().map(|(index, piece)| {
            let shape = match piece.outline {
                Outline::Ball { radius } => json!({ "type": "circle", "radius": radius }),
                Outline::Box { size } => json!({ "type": "box", "size": size }),
                Outline::Line { from, to } => json!({ "type": "line", "from": from, "to": to }),
            };
            json!({
                "name": format!("b{index}"), "type": if piece.fixed { "fixed" } else { "dynamic" },
                "shape": shape, "position": piece.position, "angle": piece.angle, "velocity": piece.velocity,
                "bounce": piece.surface.bounce, "friction": piece.surface.friction,
            })
        });
        let springs = self.links.iter().map(|link| {
            let [a, b] = link.ends.map(|index| format!("b{index}"));
            json!({
                "a": a, "b": b, "length": link.length,
                "frequency": link.frequency, "dampingRatio": link.damping_ratio,
            })
        });
        json!({
            "gravity": self.gravity, "stepRate": STEP_RATE, "sleep": false,
            "bodies": bodies.collect::<Value>(), "springs": springs.collect::<Value>(),
        })
    }
}
