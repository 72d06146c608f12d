//! The edges of the view: walls, and bodies that leave.

use std::f64::consts::{FRAC_PI_2, PI};

use hazumi::{Body, BodyDef, BodyId, BodyType, Bounds, Shape, Vec2, World};

use super::Scene;
use crate::format::{BodySpec, Home, LeaveView, Parse, SceneSettings, Side, Traits};
use crate::{Color, Problem, Result, Value};

/// A wall is a plane, solid all the way out, so that nothing can be pushed through or start behind it.
fn wall(side: Side, size: Vec2) -> BodyDef {
    let (position, angle) = match side {
        Side::Left => (Vec2::ZERO, FRAC_PI_2),
        Side::Right => (size, -FRAC_PI_2),
        Side::Top => (Vec2::new(size.x, 0.0), PI),
        Side::Bottom => (Vec2::new(0.0, size.y), 0.0),
    };
    let mut def = BodyDef::fixed(Shape::plane()).position(position).angle(angle);
    def.tags = vec!["wall".into(), side.write().as_str().unwrap_or_default().into()];
    def
}

/// Wholly beyond an edge and moving away from it, so that bodies can still be sent in from outside.
fn has_left(body: Body<'_>, view: Bounds) -> bool {
    let velocity = body.velocity();
    if velocity == Vec2::ZERO || !body.is_enabled() {
        return false;
    }
    let bounds = body.bounds();
    (velocity.x < 0.0 && bounds.max.x < view.min.x)
        || (velocity.x > 0.0 && bounds.min.x > view.max.x)
        || (velocity.y < 0.0 && bounds.max.y < view.min.y)
        || (velocity.y > 0.0 && bounds.min.y > view.max.y)
}

#[cold]
fn wall_problem(error: hazumi::Error) -> Problem {
    Problem::new(format!("can't be made: {}", Problem::from(error))).at_key("walls")
}

/// Makes sure that [`Scene::place_walls`] will succeed with these settings, in a world of `body_count` bodies.
pub(super) fn check_walls(settings: &SceneSettings, body_count: usize) -> Result<()> {
    if body_count + settings.walls.0.len() > hazumi::limits::BODIES {
        return Err(Problem::new("can't be made: the world is full").at_key("walls"));
    }
    let mut trial = World::new(settings.engine)?;
    settings
        .walls
        .0
        .iter()
        .try_for_each(|side| trial.add(wall(*side, settings.size())).map(drop))
        .map_err(wall_problem)
}

impl Scene {
    /// Adds, moves and removes walls to match the settings.
    pub(super) fn place_walls(&mut self) -> Result<()> {
        let old = std::mem::take(&mut self.walls);
        let sides = self.settings.walls.0.clone();
        for (_, id) in old.iter().filter(|(side, _)| !sides.contains(side)) {
            // The caller may have removed it already.
            let _ = self.remove_body(*id);
        }
        for side in sides {
            let def = wall(side, self.size());
            let id = match old.iter().find(|(own, id)| *own == side && self.world.contains(*id)) {
                Some(&(_, id)) => self.world.body_mut(id)?.set_position(def.position).map(|()| id)?,
                None => {
                    let mut spec = BodySpec { def, ..BodySpec::new() };
                    spec.look.stroke = Some(Color::read(&"none".into())?);
                    let added = self.add_spec(spec, &Value::Null);
                    added.map_err(|problem| {
                        Problem::new(format!("can't be made: {problem}")).at_key("walls")
                    })?
                }
            };
            self.walls.push((side, id));
        }
        Ok(())
    }

    pub(super) fn leave_rule(&self, traits: &Traits) -> LeaveView {
        traits.leave_view.unwrap_or(self.settings.leave_view)
    }

    /// Readies a body's rule for leaving the view: one that respawns and has no home gets its present state.
    pub(super) fn prepare_departure(&mut self, id: BodyId, traits: &mut Traits) {
        let rule = self.leave_rule(traits);
        self.watches_view |= matches!(rule, LeaveView::Remove | LeaveView::Respawn);
        // The engine wraps bodies itself, so that predictions do too.
        if let Ok(mut body) = self.world.body_mut(id)
            && body.get().wraps() != (rule == LeaveView::Wrap)
        {
            let _ = body.set_def(body.get().def().wraps(rule == LeaveView::Wrap));
        }
        if rule == LeaveView::Respawn
            && traits.home.is_none()
            && let Ok(body) = self.world.body(id)
            && body.body_type() != BodyType::Fixed
        {
            let (position, angle, velocity, spin) =
                (body.position(), body.angle(), body.velocity(), body.spin());
            traits.home = Some(Box::new(Home { position, angle, velocity, spin }));
        }
    }

    pub(super) fn prepare_departures(&mut self) {
        let mut bodies = std::mem::take(&mut self.bodies);
        for (id, entry) in bodies.entries_mut() {
            self.prepare_departure(id, &mut entry.traits);
        }
        self.bodies = bodies;
    }

    /// Applies its rule to each body that has left the view.
    pub(super) fn settle_departures(&mut self) {
        if self.watches_view {
            let view = Bounds::new(Vec2::ZERO, self.size());
            let gone: Vec<BodyId> =
                self.world.bodies().filter(|body| has_left(*body, view)).map(Body::id).collect();
            gone.into_iter().for_each(|id| self.depart(id));
        }
    }

    fn depart(&mut self, id: BodyId) {
        let traits = self.traits(id);
        match traits.and_then(|traits| traits.leave_view).unwrap_or(self.settings.leave_view) {
            LeaveView::Keep | LeaveView::Wrap => {}
            LeaveView::Remove => {
                if self.remove_body(id).is_ok() {
                    self.removed.push(id);
                }
            }
            LeaveView::Respawn => {
                if let Some(home) = traits.and_then(|traits| traits.home.as_deref().cloned()) {
                    self.put_body(
                        id,
                        Some(home.position),
                        Some(home.angle),
                        Some(home.velocity),
                        Some(home.spin),
                    );
                }
            }
        }
    }
}
