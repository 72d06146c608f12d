//! Finds bodies that start inside fixed or kinematic geometry.

use hazumi::{Body, BodyId, BodyType, End, Filter, Part, Shape, World};

use crate::format::Grid;
use crate::problem::quote;
use crate::{Problem, Scene, Value};

/// Overlap that rounded coordinates explain, in px.
const SLACK: f64 = 1.0;

/// A warning for each of the first `listed` bodies that is buried, and for the first such body of each grid.
pub(super) fn find(scene: &Scene, top: &Value, listed: u64) -> impl Iterator<Item = Problem> {
    let grids = top.get("grids").and_then(Value::as_array).unwrap_or_default();
    let mut grid_ends = vec![listed];
    for grid in grids {
        grid_ends.push(grid_ends[grid_ends.len() - 1] + Grid::read(grid).map_or(0, |grid| grid.count()));
    }
    let ground = Ground::new(scene.world());
    let mut last_grid = None;
    scene.world().bodies().filter(|body| body.body_type() == BodyType::Dynamic).filter_map(move |body| {
        let number = scene.number(body.id())?;
        let grid = grid_ends.partition_point(|end| *end <= number).checked_sub(1);
        if grid.is_some() && grid == last_grid {
            return None;
        }
        let wall = scene.world().body(ground.around(body)?).ok()?;
        last_grid = grid;
        let wall = match (scene.name(wall.id()), wall.tags()) {
            (None, [kind, side])
                if kind == "wall" && scene.number(wall.id()) >= grid_ends.last().copied() =>
            {
                format!("the {side} wall")
            }
            _ => quote(&scene.label(wall.id())),
        };
        let whom = if grid.is_some() { "a body of the grid" } else { "the body" };
        let problem =
            Problem::new(format!("puts {whom} inside {wall}")).with_fix("Move it clear.").at_key("position");
        Some(match grid {
            Some(index) => problem.at_key("body").at_index(index).at_key("grids"),
            None => problem.at_index(number as usize).at_key("bodies"),
        })
    })
}

/// A world's solid geometry alone, so that a query doesn't wade through the movers.
struct Ground {
    world: World,
    /// By index in `world`: the original body, its mask and its group.
    originals: Vec<(BodyId, u32, Option<String>)>,
    /// Pairs that are ignored or on a joint, which may overlap; as bits, in order.
    joined: Vec<[u64; 2]>,
}

impl Ground {
    fn new(whole: &World) -> Self {
        let mut ground = Self { world: World::default(), originals: Vec::new(), joined: Vec::new() };
        for body in whole.bodies().filter(|body| body.body_type() != BodyType::Dynamic && !body.is_sensor()) {
            let mut def = body.def();
            def.parts.retain(|part| {
                !part.one_way
                    && !matches!(
                        part.shape,
                        Shape::Line { one_way: true, .. } | Shape::Chain { one_way: true, .. }
                    )
            });
            let (mask, group) = (def.mask, def.group.clone());
            if ground.world.add(def).is_ok() {
                ground.originals.push((body.id(), mask, group));
            }
        }
        let mut joined = Vec::new();
        joined.extend(whole.ignored_pairs().map(|(pair, _)| pair.map(BodyId::to_bits)));
        for (_, joint) in whole.joints().filter(|(_, joint)| !joint.collide) {
            if let End::Body(b) = joint.b {
                joined.push([joint.a.min(b).to_bits(), joint.a.max(b).to_bits()]);
            }
        }
        joined.sort_unstable();
        Self { joined, ..ground }
    }

    /// The geometry that the body is well inside, if any.
    fn around(&self, body: Body<'_>) -> Option<BodyId> {
        if self.originals.is_empty() || body.is_sensor() || !body.is_enabled() {
            return None;
        }
        let def = body.def();
        let touched = def.parts.iter().filter(|part| !part.sensor && !part.one_way).filter_map(|part| {
            let (mut probe, filter) = (part.clone(), Filter::default().mask(part.mask.unwrap_or(def.mask)));
            probe.shape = shrunk(part)?;
            self.world.query_shape(probe, body.pose(), &filter).ok()
        });
        let is_joined = |id: BodyId| {
            self.joined.binary_search(&[id.min(body.id()).to_bits(), id.max(body.id()).to_bits()]).is_ok()
        };
        let mut originals = touched.flatten().filter_map(|id| self.originals.get(id.index() as usize));
        let shares = |group: &Option<String>| group.is_some() && *group == def.group;
        originals
            .find(|(id, mask, group)| mask & def.layers != 0 && !shares(group) && !is_joined(*id))
            .map(|(id, ..)| *id)
    }
}

/// The shape with [`SLACK`] taken off all round. Thin shapes have nothing to take it from.
fn shrunk(part: &Part) -> Option<Shape> {
    let slack = SLACK / part.scale.x.abs().min(part.scale.y.abs());
    let less = |half: f64| (half - slack).max(half / 2.0);
    match &part.shape {
        &Shape::Circle { radius, .. } => Some(Shape::circle(less(radius))),
        &Shape::Capsule { from, to, radius, .. } => Some(Shape::capsule(from, to, less(radius))),
        &Shape::Box { size, rounding, .. } => {
            let (x, y) = (less(size.x / 2.0), less(size.y / 2.0));
            Some(Shape::rounded_rect(2.0 * x, 2.0 * y, (rounding - slack).max(0.0).min(x).min(y)))
        }
        Shape::Polygon { points, holes, .. } if holes.is_empty() => {
            // Scaled about its middle, so that no corner moves more than the slack.
            let middle =
                points.iter().fold(hazumi::Vec2::ZERO, |sum, point| sum + *point) / points.len() as f64;
            let reach = points.iter().fold(0.0, |reach: f64, point| reach.max(point.distance(middle)));
            Some(Shape::polygon(points.iter().map(|point| middle.lerp(*point, less(reach) / reach))))
        }
        _ => None,
    }
}
