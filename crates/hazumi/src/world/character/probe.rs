//! What a character stands on, leans on, and would meet if it moved.

use super::Walker;
use crate::base::math::max;
use crate::base::tolerance::TOUCH;
use crate::geometry::{Collider, Frame, Piece, Placed, separation, solid_or_all};
use crate::model::body::Flags;
use crate::step::broad_phase::PairFilter;
use crate::step::least_facing;
use crate::world::query::Sight;
use crate::{Body, Surface, Vec2};

/// A slope this much, in its cosine, past `max_slope` is still at it.
const SLOPE_ROUNDING: f64 = 1e-6;
/// A surface leans if the cosine between its normal and up is more than this, and is overhead below the second.
pub(super) const LEANING: f64 = 0.05;
const OVERHEAD: f64 = -0.5;
/// The top of a step is looked for this many px behind its edge.
const TREAD: f64 = 0.1;
/// A way out of a tile map is looked for at this share of its radius apart, so many times.
const ESCAPE: (f64, u32) = (0.25, 32);

/// A surface, and the piece that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    pub surface: Surface,
    pub piece: u32,
    /// Whether it is the edge of a step, or a wedge, which the character crosses as if it were level.
    pub is_edge: bool,
}

impl Walker<'_> {
    pub(super) fn is_dynamic(&self, surface: Surface) -> bool {
        self.world.model.bodies.state(surface.body.index()).is(Flags::DYNAMIC)
    }

    /// What it would first meet in moving by `shift`, from `offset` off where it is, and after how many px.
    pub(super) fn slide(&self, offset: Vec2, shift: Vec2) -> Option<(Foothold, f64)> {
        let (bodies, own) = (&self.world.model.bodies, self.body);
        let filter = PairFilter { bodies, joined: &self.world.model.links.joined };
        let stops = |own_piece: u32, [other, piece]: [u32; 2], normal: Option<Vec2>| {
            let side = bodies.placed(other, piece, bodies.state(other).frame()).solid_side();
            bodies.pieces_collide([own, other], [own_piece, piece])
                && side
                    .zip(normal)
                    .is_none_or(|(side, normal)| side.dot(normal) >= least_facing(self.state()))
        };
        let is_solid = |other: u32| filter.allows(own, other) && !bodies.state(other).is(Flags::VANISHES);
        let frame = Frame { centre: self.state().centre + offset, ..self.state().frame() };
        let (hit, [_, piece]) = self.world.first_hit(
            bodies.collider(own),
            frame,
            shift,
            Sight { body: &is_solid, piece: &stops },
        )?;
        let surface = Surface { body: hit.body, part: hit.part, point: hit.point, normal: hit.normal };
        Some((Foothold { surface, piece, is_edge: false }, hit.distance))
    }

    /// The shortest move along an axis that frees it, if its centre is inside a tile map. The cells round it would only
    /// push it from one to the next.
    pub(super) fn way_out(&self) -> Option<Vec2> {
        let (bodies, own, frame) = (&self.world.model.bodies, self.body, self.state().frame());
        let filter = PairFilter { bodies, joined: &self.world.model.links.joined };
        let stops = |map: u32, piece: u32| {
            bodies.pieces_collide([own, map], [0, piece])
                && bodies.placed(map, piece, frame).solid_side().is_none()
        };
        let is_buried_in = |&map: &u32| {
            bodies.state(map).is(Flags::TILED)
                && filter.allows(own, map)
                && bodies
                    .collider(map)
                    .contains(bodies.state(map).frame().to_local(frame.centre), &|piece| stops(map, piece))
        };
        let map = self.world.neighbours(own).into_iter().find(is_buried_in)?;
        let is_free = |&shift: &Vec2| {
            let (frame, mut is_free) = (Frame { centre: frame.centre + shift, ..frame }, true);
            for piece in solid_or_all(bodies.collider(own).pieces()) {
                let moved = Placed { piece, frame };
                bodies.collider(map).visit_near(bodies.state(map).frame(), moved, 0.0, &mut |piece, cell| {
                    is_free = is_free && !(stops(map, piece) && separation(cell, moved).gap < -TOUCH);
                });
            }
            is_free
        };
        let up = if self.up == Vec2::ZERO { Vec2::new(0.0, -1.0) } else { self.up };
        let reach = |sample: u32| f64::from(sample) * ESCAPE.0 * self.state().reach;
        (1..=ESCAPE.1)
            .flat_map(|sample| [up, up.perp(), -up.perp(), -up].map(|way| way * reach(sample)))
            .find(is_free)
    }

    pub(super) fn is_gentle(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= libm::cos(self.def.max_slope) - SLOPE_ROUNDING
    }

    /// Whether a surface is ground: a gentle slope, or the edge of a low step, which a round foot meets at any angle.
    pub(super) fn is_standable(&self, Surface { body, point, normal, .. }: Surface) -> bool {
        if self.is_gentle(normal) || normal.dot(self.up) <= LEANING {
            return self.is_gentle(normal);
        }
        if self.height_of(point) > self.def.step_height + TOUCH {
            return false;
        }
        let (bodies, right) = (&self.world.model.bodies, self.up.perp());
        let above = point - right * (TREAD * normal.dot(right).signum()) + self.up * (10.0 * TREAD);
        let sight = Sight {
            body: &|other| other == body.index(),
            piece: &|_, [other, piece], _| !bodies.is_sensor(other, piece),
        };
        let frame = Frame { centre: above, ..self.state().frame() };
        let top =
            self.world.first_hit(&Collider::One(Piece::point()), frame, self.up * (-20.0 * TREAD), sight);
        top.is_some_and(|(hit, _)| self.is_gentle(hit.normal))
    }

    pub(super) fn as_ground(&self, foothold: Foothold) -> Foothold {
        let level = Surface { normal: self.up, ..foothold.surface };
        if self.is_gentle(foothold.surface.normal) {
            foothold
        } else {
            Foothold { surface: level, is_edge: true, ..foothold }
        }
    }

    /// How far a point is above its soles, in px.
    pub(super) fn height_of(&self, point: Vec2) -> f64 {
        let (pieces, frame) = (self.world.model.bodies.collider(self.body).pieces(), self.state().frame());
        let depth = solid_or_all(pieces)
            .fold(0.0, |most, piece| max(most, Placed { piece, frame }.support(-self.up)));
        (point - frame.centre).dot(self.up) + depth
    }

    /// The ground that it touches, and the wall. Only one that was on the ground stands on the edges of steps.
    pub(super) fn footing(&self, was_on_ground: bool) -> (Option<Foothold>, Option<Surface>) {
        let (right, heading) = (self.up.perp(), self.heading());
        let (mut ground, mut wall, mut steep): (Option<Foothold>, Option<Surface>, _) =
            (None, None, [None; 2]);
        let mut ceiling = None;
        for (touch, piece) in self.world.touches(self.body) {
            let (normal, surface) = (
                touch.normal,
                Surface {
                    body: touch.other,
                    part: touch.other_part,
                    point: touch.point,
                    normal: touch.normal,
                },
            );
            // Of two floors it takes the one that rises ahead, or else the flatter.
            let merit = |normal: Vec2| LEANING * normal.dot(self.up) - normal.dot(heading);
            if self.is_gentle(normal) || (was_on_ground && self.is_standable(surface)) {
                let own = self.as_ground(Foothold { surface, piece, is_edge: false });
                if ground.is_none_or(|best| {
                    merit(own.surface.normal) > merit(best.surface.normal) + SLOPE_ROUNDING
                }) {
                    ground = Some(own);
                }
            } else if normal.dot(self.up) > OVERHEAD {
                if wall.is_none_or(|best| merit(normal) > merit(best.normal)) {
                    wall = Some(surface);
                }
                if normal.dot(self.up) > LEANING {
                    steep[usize::from(normal.dot(right) > 0.0)] =
                        Some(self.as_ground(Foothold { surface, piece, is_edge: false }));
                }
            } else {
                ceiling = Some(surface);
            }
        }
        // A ceiling that the ground ahead rises to meet stops it as a wall does.
        if let (None, Some(ground), Some(ceiling)) = (wall, ground, ceiling) {
            let tangent = ground.surface.normal.perp();
            if (tangent * heading.dot(tangent)).dot(ceiling.normal) < -LEANING * heading.length() {
                wall = Some(Surface { normal: -heading / heading.length(), ..ceiling });
            }
        }
        // Wedged between two steep slopes, it must still be able to jump out.
        (ground.or(steep[0].and(steep[1])), wall)
    }

    /// The way that it has been asked to go, no longer than 1.
    pub(super) fn heading(&self) -> Vec2 {
        let walk = self.gait.walk;
        if self.up == Vec2::ZERO { walk.capped(1.0) } else { self.right() * walk.x.clamp(-1.0, 1.0) }
    }

    /// Across gravity, and to the right on screen whichever way up the character is.
    pub(super) fn right(&self) -> Vec2 {
        if self.up.y > 0.0 { -self.up.perp() } else { self.up.perp() }
    }

    /// The mean velocity of the ground under its feet, over the next step or over the last.
    pub(super) fn velocity_of(&self, Foothold { surface, piece, .. }: Foothold, is_ahead: bool) -> Vec2 {
        let (bodies, index, point) = (&self.world.model.bodies, surface.body.index(), surface.point);
        let (state, [before, after]) = (bodies.state(index), bodies.poses[index as usize]);
        let own = if !state.is(Flags::KINEMATIC) {
            Body { bodies, index }.velocity_at(point)
        } else if is_ahead {
            let ((velocity, spin), arm) = (bodies.next_motion(index, self.duration), point - state.centre);
            velocity + (arm.rotate(spin * self.duration) - arm) / self.duration
        } else {
            (point - before.to_world(after.to_local(point))) / self.duration
        };
        own + surface.normal.perp() * bodies.material(index, piece).surface_speed
    }
}
