//! A body's shapes as figures, in its own frame.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use hazumi::{BodyId, Part, Shape, Vec2};
use hazumi_scene::Paint;

use super::Style;
use super::figure::Figure;
use super::pen::Pen;

/// Each figure holds many shapes, so that where they overlap they are painted once. Planes are left out.
pub struct Outline {
    pub solid: Figure,
    /// The solid shapes' outline, if that is not the same path.
    pub edge: Option<Figure>,
    pub thin: Figure,
}

/// An outline, and the parts that it was made from.
type Kept = (Vec<Part>, Rc<Outline>);

thread_local! {
    /// By a body's slot. Paths and holes take too long to work out for every frame.
    static KEPT: RefCell<BTreeMap<u32, Kept>> = RefCell::default();
}

/// The radius of a part that is a disc round its body's position.
pub fn ball_radius(part: &Part) -> Option<f64> {
    match *part {
        Part { shape: Shape::Circle { radius, .. }, position: Vec2::ZERO, scale, .. } => {
            (scale.x == scale.y).then_some(radius * scale.x.abs())
        }
        _ => None,
    }
}

impl Outline {
    pub fn of(parts: &[&Part]) -> Result<Self> {
        let [mut solid, mut edge, mut thin] = [(); 3].map(|()| Pen::default());
        let mut has_pieces = false;
        for part in parts {
            let pieces = part.filled_pieces()?;
            has_pieces |= !pieces.is_empty();
            match part.shape {
                _ if !pieces.is_empty() => solid.pieces(part, &pieces),
                Shape::Circle { .. } | Shape::Box { .. } | Shape::Capsule { .. } | Shape::Polygon { .. } => {
                    solid.part(part)?
                }
                _ => {
                    thin.part(part)?;
                    continue;
                }
            }
            edge.part(part)?;
        }
        let circle = if let [part] = parts { ball_radius(part) } else { None };
        let figure = |pen: Pen| Figure { path: pen.path.finish(), circle: None };
        Ok(Self {
            solid: Figure { circle, ..figure(solid) },
            edge: has_pieces.then(|| figure(edge)),
            thin: figure(thin),
        })
    }

    pub fn of_body(id: BodyId, parts: &[&Part]) -> Result<Rc<Self>> {
        if !parts.iter().any(|part| matches!(part.shape, Shape::Path { .. } | Shape::Polygon { .. })) {
            return Self::of(parts).map(Rc::new);
        }
        KEPT.with_borrow_mut(|kept| match kept.get(&id.index()) {
            Some((own, outline)) if own.iter().eq(parts.iter().copied()) => Ok(outline.clone()),
            _ => {
                let outline = Rc::new(Self::of(parts)?);
                kept.insert(id.index(), (parts.iter().copied().cloned().collect(), outline.clone()));
                Ok(outline)
            }
        })
    }

    /// In the order that they are drawn.
    pub fn figures(&self, paint: Paint) -> impl Iterator<Item = (&Figure, Style)> {
        let line = |stroke| Style::line(stroke, paint.line_width, paint.alpha);
        let stroke = if self.edge.is_some() { [0; 4] } else { paint.outline };
        let solid = Some((&self.solid, Style { fill: paint.fill, ..line(stroke) }));
        let edge = self.edge.as_ref().map(|edge| (edge, line(paint.outline)));
        [solid, edge, Some((&self.thin, line(paint.line)))].into_iter().flatten()
    }
}
