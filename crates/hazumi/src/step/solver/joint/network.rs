//! Jointed bodies in groups, each solved at once, for a substep or for an impact.

use super::equations::{Equation, Equations, Node};
use super::laws::{Company, Half, Law, Rule, Stage};
use super::measure::{Mount, Track};
use super::recipe::Recipe;
use crate::geometry::Form;
use crate::model::body::{Bodies, Link};
use crate::model::contact::{ContactCache, ContactKey};
use crate::model::joint::{JointLoad, MOST_RULES};
use crate::model::link::Links;
use crate::model::spring::Treatment;
use crate::step::narrow_phase::ArcContact;
use crate::step::solver::bodies::SolverBodies;
use crate::{End, Vec2};
use std::ops::Range;

/// A group is cut where its matrix would reach back more than this many ties, as in a mesh; the parts are then
/// solved in turn. Chains, bridges, cars and rag dolls are never cut.
const WIDEST_BAND: u32 = 16;

pub(crate) struct Sources<'a> {
    pub bodies: &'a Bodies,
    pub links: &'a Links,
    pub loads: &'a [JointLoad],
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Link(Link),
    Contact(ContactKey),
}

/// A joint, spring or arc contact.
#[derive(Debug)]
struct Tie {
    source: Source,
    mount: Mount,
    company: Company,
    rules: Range<usize>,
    /// The linear impulse of the last half substep.
    tension: f64,
    /// Sums over the step: the impulse on the first node, the angular impulse, and the first rule's impulse.
    push: Vec2,
    twist: f64,
    first_total: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Network {
    pub nodes: Vec<Node>,
    /// One for each rule, then any that the caller adds.
    pub equations: Vec<Equation>,
    ties: Vec<Tie>,
    rules: Vec<Rule>,
    values: Vec<f64>,
    /// The first rule of each group.
    groups: Vec<usize>,
    /// For each node: its row in the solver, and its centre and angle at the start of the step.
    bindings: Vec<(u32, Vec2, f64)>,
    /// For each node: the first tie on it in the latest group, and whether its own ties have been added.
    visits: Vec<(u32, bool)>,
    group_start: u32,
    ahead: Vec<Node>,
    /// For each body slot, its node plus one, or 0.
    node_of: Vec<u32>,
    /// The time within the step at which bodies are read.
    pub time: f64,
    solver: Equations,
}

impl Network {
    pub fn clear(&mut self) {
        self.nodes.drain(..).filter_map(|node| node.body).for_each(|body| self.node_of[body as usize] = 0);
        self.ties.clear();
        self.rules.clear();
        self.groups.clear();
        self.visits.clear();
        self.equations.clear();
    }

    /// For an impact between bodies without joints.
    pub fn add_node(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        self.visits.push((u32::MAX, false));
        self.nodes.len() as u32 - 1
    }

    /// A body's node, which is made if need be.
    pub fn node(&mut self, bodies: &Bodies, body: u32) -> u32 {
        self.node_of.resize(self.node_of.len().max(bodies.states.len()), 0);
        if self.node_of[body as usize] == 0 {
            self.node_of[body as usize] = 1 + self.add_node(Node::at(body, bodies.state(body), self.time));
        }
        self.node_of[body as usize] - 1
    }

    /// Adds what is tied to a dynamic body, breadth first, which keeps the matrix narrow; up to about `most` ties.
    pub fn add_group(&mut self, world: &Sources, body: u32, substep: f64, most: usize) {
        let first = self.node(world.bodies, body) as usize;
        if self.visits[first].1 {
            return;
        }
        self.start_group();
        let (found_from, first_tie, first_group) = (self.nodes.len(), self.ties.len(), self.groups.len());
        let mut least = f64::INFINITY;
        for step in 0.. {
            let node = if step == 0 { first } else { found_from + step - 1 };
            if node >= self.nodes.len() {
                break;
            }
            let Some(body) = self.nodes[node].body.filter(|_| self.nodes[node].is_dynamic()) else {
                continue;
            };
            self.visits[node].1 = true;
            least = crate::base::math::min(least, self.nodes[node].inverse_mass);
            for &link in &world.bodies.info(body).extras().links {
                let (a, b) = world.links.ends(link);
                let other = if a == body { b.body() } else { Some(a) };
                let added = other.is_some_and(|other| self.is_visited(other));
                let batched = matches!(link, Link::Spring(index)
                    if most < usize::MAX || matches!(world.links.springs.get(index).treatment, Treatment::Batched { .. }));
                if !added && !batched && self.ties.len() < most {
                    self.add_link(world, link, substep);
                }
            }
        }
        let company = Company { least_inverse_mass: least, cut: self.groups.len() > first_group };
        self.ties[first_tie..].iter_mut().for_each(|tie| tie.company = company);
    }

    fn is_visited(&self, body: u32) -> bool {
        self.node_of[body as usize].checked_sub(1).is_some_and(|node| self.visits[node as usize].1)
    }

    fn start_group(&mut self) {
        self.groups.push(self.rules.len());
        self.group_start = self.ties.len() as u32;
    }

    fn add_link(&mut self, world: &Sources, link: Link, substep: f64) {
        let (a, b) = world.links.ends(link);
        let anchors = match link {
            Link::Spring(index) => {
                [world.links.springs.get(index).def.anchor_a, world.links.springs.get(index).def.anchor_b]
            }
            Link::Joint(index) => [
                world.links.joints.get(index).anchor_a,
                world.links.joints.get(index).anchor_b.unwrap_or_default(),
            ],
        };
        let (mut mount, mut crowding, mut weight) = (Mount::default(), 0.0, 1e-300);
        for (side, end) in [End::Body(world.bodies.id(a)), b].into_iter().enumerate() {
            (mount.nodes[side], mount.anchors[side]) = match end.body() {
                Some(body) => {
                    let (info, inverse_mass) =
                        (world.bodies.info(body), world.bodies.state(body).inverse_mass);
                    crowding += inverse_mass * info.extras().links.len() as f64;
                    weight += inverse_mass;
                    (self.node(world.bodies, body), anchors[side] - info.extras().local_centre)
                }
                None => (
                    self.add_node(Node::point(world.links.pose_of(end, &world.bodies.poses).position)),
                    anchors[side],
                ),
            };
        }
        let tie = self.ties.len() as u32;
        let reaches_far = |node: u32| {
            (self.group_start..tie.saturating_sub(WIDEST_BAND)).contains(&self.visits[node as usize].0)
        };
        if mount.nodes.iter().any(|&node| self.nodes[node as usize].is_dynamic() && reaches_far(node)) {
            self.start_group();
        }
        for node in mount.nodes {
            let first = &mut self.visits[node as usize].0;
            *first = if (self.group_start..tie).contains(first) { *first } else { tie };
        }
        let first = self.rules.len();
        if let Link::Joint(index) = link {
            let def = world.links.joints.get(index);
            (mount.axis, mount.rest_angle) =
                (def.axis / def.axis.length(), def.rest_angle.unwrap_or_default());
        }
        let mut recipe = Recipe {
            rules: &mut self.rules,
            mount: &mount,
            nodes: &self.nodes,
            substep,
            crowding: crowding / weight,
        };
        let mut tension = 0.0;
        match link {
            Link::Spring(index) => recipe.linked_spring(&world.links.springs.get(index).def),
            Link::Joint(index) => {
                let joint = &world.loads[index as usize];
                recipe.joint(world.links.joints.get(index));
                self.rules[first..]
                    .iter_mut()
                    .zip(joint.impulses)
                    .for_each(|(rule, impulses)| rule.impulses = impulses);
                tension = joint.force.length() * 0.5 * substep;
            }
        }
        self.add_tie(Source::Link(link), mount, first, tension);
    }

    fn add_tie(&mut self, source: Source, mount: Mount, first: usize, tension: f64) {
        let rules = first..self.rules.len();
        self.ties.push(Tie {
            source,
            mount,
            company: Company::default(),
            rules,
            tension,
            push: Vec2::ZERO,
            twist: 0.0,
            first_total: 0.0,
        });
    }

    pub fn add_ride(&mut self, world: &Sources, contacts: &ContactCache, ride: ArcContact) {
        let Some(contact) = contacts.get(ride.key) else { return };
        let order = if ride.arc_is_second { [0, 1] } else { [1, 0] };
        let [circle, arc] =
            order.map(|side| world.bodies.piece(contact.key.bodies[side], contact.key.pieces[side]));
        let (Form::Point(centre), Form::Arc(form)) = (&circle.form, &arc.form) else { return };
        let side = if ride.inside { -1.0 } else { 1.0 };
        let mount = Mount {
            nodes: order.map(|side| self.node(world.bodies, contact.key.bodies[side])),
            anchors: [*centre, form.centre],
            track: Some(Track {
                arc: **form,
                side,
                circle_radius: circle.radius,
                clearance: circle.radius + arc.radius,
            }),
            ..Mount::default()
        };
        self.start_group();
        let first = self.rules.len();
        Recipe { rules: &mut self.rules, mount: &mount, nodes: &self.nodes, substep: 0.0, crowding: 0.0 }
            .ride(ride.grip);
        let [push, _, slide, rolling] = contact.impulses;
        for (rule, impulse) in self.rules[first..].iter_mut().zip([push, slide, rolling]) {
            rule.impulses = [0.5 * f64::from(impulse); 2];
        }
        self.add_tie(Source::Contact(ride.key), mount, first, 0.0);
    }

    /// Gives each node a row in the solver.
    pub fn bind(&mut self, bodies: &Bodies, rows: &mut SolverBodies) {
        self.bindings.clear();
        let row = |node: &Node, rows: &mut SolverBodies| node.body.map_or(0, |body| rows.row(bodies, body));
        self.bindings.extend(self.nodes.iter().map(|node| (row(node, rows), node.centre, node.angle)));
    }

    /// Solves the half of a substep before the move, or `after` it.
    #[inline]
    pub fn half_step(&mut self, rows: &mut SolverBodies, substep: f64, after: bool) {
        if !self.ties.is_empty() {
            self.read(rows, after);
            self.measure(after);
            self.impose(substep, if after { Stage::After } else { Stage::First });
            if !after {
                // Where the bodies are heading, and how taut the joints are, can be trusted only now.
                self.look_ahead(substep);
                self.impose(substep, Stage::Refined);
            }
            self.tally(after);
            self.write(rows);
        }
    }

    /// Ends a step. A lock under load gives way at the speed at which it is mended, so it never moves at that speed;
    /// left in the bodies, it would keep them awake.
    pub fn settle(&mut self, rows: &mut SolverBodies) {
        if !self.ties.is_empty() {
            self.read(rows, false);
            for (equation, rule) in self.equations.iter_mut().zip(&self.rules) {
                if matches!(rule.law, Law::Lock(_)) {
                    equation.target = equation.softness * equation.impulse;
                }
            }
            self.solve_groups();
            self.write(rows);
        }
    }

    fn write(&self, rows: &mut SolverBodies) {
        for (node, &(row, ..)) in self.nodes.iter().zip(&self.bindings).filter(|(node, _)| node.is_dynamic())
        {
            rows.set_velocity(row, [node.velocity.x as f32, node.velocity.y as f32, node.spin as f32, 0.0]);
        }
    }

    fn read(&mut self, rows: &SolverBodies, moved: bool) {
        for (node, &(row, centre, angle)) in
            self.nodes.iter_mut().zip(&self.bindings).filter(|(_, bound)| bound.0 != 0)
        {
            let [velocity, shift] = [&rows.velocity, &rows.shift].map(|all| all[row as usize].map(f64::from));
            (node.velocity, node.spin) = (Vec2::new(velocity[0], velocity[1]), velocity[2]);
            if moved {
                (node.centre, node.angle) = (centre + Vec2::new(shift[0], shift[1]), angle + shift[2]);
                node.rotation = Vec2::from_angle(node.angle);
            }
        }
    }

    /// Makes each rule's equation, with no impulse yet.
    fn make_equations(&mut self) {
        self.equations.clear();
        self.values.clear();
        for tie in &self.ties {
            let ends = tie.mount.nodes.map(|node| &self.nodes[node as usize]);
            for rule in &self.rules[tie.rules.clone()] {
                let (value, equation) = tie.mount.measure(rule.measure, ends);
                self.values.push(value);
                self.equations.push(equation);
            }
        }
    }

    fn measure(&mut self, after: bool) {
        self.make_equations();
        for (equation, rule) in self.equations.iter_mut().zip(&self.rules) {
            equation.set(&mut self.nodes, rule.warm_start(after));
        }
    }

    fn look_ahead(&mut self, substep: f64) {
        self.ahead.clear();
        self.ahead.extend(self.nodes.iter().map(|node| {
            let angle = node.angle + node.spin * substep;
            let rotation = if node.spin == 0.0 { node.rotation } else { Vec2::from_angle(angle) };
            Node { centre: node.centre + node.velocity * substep, angle, rotation, ..*node }
        }));
        for tie in &mut self.ties {
            let pushes = self.equations[tie.rules.clone()]
                .iter()
                .map(|equation| equation.direction * equation.impulse);
            tie.tension = pushes.fold(Vec2::ZERO, |sum, push| sum + push).length();
        }
    }

    /// Sets each equation's law, and solves the groups in turn.
    fn impose(&mut self, substep: f64, stage: Stage) {
        for tie in &self.ties {
            let pressure =
                self.rules.get(tie.rules.start).map_or(0.0, |rule| rule.impulses[0] + rule.impulses[1]);
            let half = Half {
                nodes: &self.nodes,
                ahead: &self.ahead,
                stage,
                company: tie.company,
                substep,
                tension: tie.tension,
                pressure: 0.5 * pressure.abs(),
            };
            for index in tie.rules.clone() {
                self.rules[index].impose(&mut self.equations[index], self.values[index], &tie.mount, half);
            }
        }
        self.solve_groups();
    }

    fn solve_groups(&mut self) {
        for (index, &start) in self.groups.iter().enumerate() {
            let end = self.groups.get(index + 1).copied().unwrap_or(self.rules.len());
            self.solver.solve(&mut self.nodes, &mut self.equations[start..end]);
        }
    }

    fn tally(&mut self, after: bool) {
        for tie in &mut self.ties {
            let mut push = Vec2::ZERO;
            for index in tie.rules.clone() {
                let (rule, equation) = (&mut self.rules[index], &self.equations[index]);
                let impulse = if equation.impulse.is_finite() { equation.impulse } else { 0.0 };
                rule.impulses[usize::from(after)] = impulse;
                push += equation.direction * impulse;
                tie.twist += if rule.measure == super::measure::Measure::Angle { impulse } else { 0.0 };
                if index == tie.rules.start {
                    tie.first_total += impulse;
                }
            }
            tie.push += push;
            tie.tension = push.length();
        }
    }

    /// Keeps the joints' impulses, and hands over those of arc contacts: number, impulses, total, gap.
    pub fn store(
        &self,
        joints: &mut [JointLoad],
        duration: f64,
        mut contact: impl FnMut(ContactKey, [f32; 4], f32),
    ) {
        for tie in &self.ties {
            let rules = &self.rules[tie.rules.clone()];
            match tie.source {
                Source::Link(Link::Joint(index)) => {
                    let joint = &mut joints[index as usize];
                    debug_assert!(rules.len() <= MOST_RULES);
                    joint.impulses.iter_mut().zip(rules).for_each(|(kept, rule)| *kept = rule.impulses);
                    (joint.force, joint.torque) = (tie.push / duration, tie.twist / duration);
                }
                Source::Link(Link::Spring(_)) => {}
                Source::Contact(index) => {
                    let whole = |rule: usize| (rules[rule].impulses[0] + rules[rule].impulses[1]) as f32;
                    contact(index, [whole(0), 0.0, whole(1), whole(2)], tie.first_total as f32);
                }
            }
        }
    }

    /// Makes the equations by which the joints pass an impact on.
    pub fn resist(&mut self, duration: f64) {
        self.make_equations();
        for ((equation, rule), &value) in self.equations.iter_mut().zip(&self.rules).zip(&self.values) {
            rule.resist(equation, value, &self.nodes, duration);
        }
    }

    /// Solves all equations as one group.
    pub fn solve(&mut self) {
        self.solver.solve(&mut self.nodes, &mut self.equations);
    }

    /// Adds what the joints bore in an impact to their force over the step.
    pub fn store_impact(&self, joints: &mut [JointLoad], duration: f64) {
        for tie in &self.ties {
            let Source::Link(Link::Joint(index)) = tie.source else { continue };
            for equation in &self.equations[tie.rules.clone()] {
                joints[index as usize].force += equation.direction * (equation.impulse / duration);
            }
        }
    }
}
