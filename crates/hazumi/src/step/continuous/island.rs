//! Gathers the island of an impact: the struck bodies, and what they touch or are joined to at that instant.

use super::ImpactContext;
use super::rows::{ImpactRow, RowBody, RowSolver};
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{CORE, DEAD_BOUNCE, GRAZE, HOP, RESIDUE, TOUCH};
use crate::geometry::{Manifold, Point, Separation, filtered_separation};
use crate::model::body::{Flags, Link, Motion, State};
use crate::model::contact::ContactKey;
use crate::step::broad_phase::{Found, PairFilter};
use crate::step::narrow_phase::{Friction, ghost_filter, passes_one_way, pressing};
use crate::step::solver::joints::{EndPose, JointLaw};
use crate::step::trajectory::Forces;
use std::ops::Range;

/// Once the island has this many times the mass of the lighter struck body, what it rests on counts as ground, and what
/// else it presses on takes its share of the impulse and passes that on by impacts of its own.
const ENOUGH_MASS: f64 = 4.0;
/// An island has at most this many touches between dynamic bodies, and an eighth as many in a crowd…
const MOST_TOUCHES: usize = 32;
/// …and is searched no further past this many members, or this many loops of joints. The solver catches up with the rest in the next step.
const MOST_MEMBERS: usize = 128;
const MOST_LOOPS: usize = 8;
/// A spring brings its other end in if the island has fewer members than this, and that end no more links than this.
const MOST_SPRUNG: [usize; 2] = [8, 3];
/// A body that has been in this many large islands in a step counts as in a crowd.
const MOST_LARGE_ISLANDS: u8 = 2;
/// A contact bears weight if the cosine between its normal and gravity is at least this.
const BEARING: f64 = 0.1;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// All that it touches is in the island.
    Inner,
    /// It is pushed, but what holds it is not in the island.
    Edge,
    /// Its path stays as it is.
    Ground,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub body: Option<u32>,
    pub role: Role,
    pub pose: EndPose,
    /// Whether its contacts and joints have been gathered.
    is_searched: bool,
}

/// Two pieces that touch. The first body's member comes second in `ends`, so that a positive speed is a parting one.
#[derive(Clone, Debug)]
pub(super) struct Touching {
    pub key: ContactKey,
    pub ends: [u32; 2],
    /// From the first body to the second.
    pub normal: Vec2,
    pub manifold: Manifold,
    pub friction: Friction,
    /// What it bounces with in this impact.
    pub bounce: f64,
    /// Its fastest point's, in px/s.
    pub closing: f64,
    /// The acceleration that presses it together, in px/s².
    pub load: f64,
    /// How fast the normal turns as it slides, in rad/px; negative inside an arc.
    pub curvature: f64,
    /// Whether it is a ball that is only following the inside of an arc.
    pub is_following: bool,
    /// The greatest impulse at each point. It is finite only if this touch breaks a body.
    pub strength: [f64; 2],
    /// Its normal rows in the solve in hand.
    pub rows: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct IslandJoint {
    pub link: Link,
    pub law: JointLaw,
    pub ends: [u32; 2],
    pub rows: Range<usize>,
}

/// In the order of finding, which keeps the matrix narrow.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would be an allocation for each joint in each impact")]
pub(super) enum IslandConstraint {
    Touch(Touching),
    Joint(IslandJoint),
}

#[derive(Debug, Default)]
pub(super) struct ImpactIsland {
    pub members: Vec<Member>,
    /// One for each member.
    pub motions: Vec<RowBody>,
    pub constraints: Vec<IslandConstraint>,
    pub rows: Vec<ImpactRow>,
    pub solver: RowSolver,
    /// Working memory: one for each member, and one for each row.
    pub saved: Vec<RowBody>,
    pub speeds: Vec<f64>,
    /// For each body slot, its member.
    member_of: Vec<u32>,
    mass: f64,
    loops: usize,
    touches: usize,
    found: Found,
    others: Vec<u32>,
    pieces: Vec<[u32; 2]>,
}

impl ImpactIsland {
    /// A row that pushes a touching pair apart along `direction`, at a point.
    pub fn row_at(
        members: &[Member],
        motions: &[RowBody],
        ends: [u32; 2],
        point: Vec2,
        direction: Vec2,
    ) -> ImpactRow {
        ImpactRow::new(
            motions,
            ends,
            direction,
            ends.both(|end| (point - members[end as usize].pose.centre).cross(direction)),
        )
    }

    fn add(&mut self, body: Option<u32>, role: Role, pose: EndPose, motion: RowBody) -> u32 {
        self.members.push(Member { body, role, pose, is_searched: false });
        self.motions.push(motion);
        self.members.len() as u32 - 1
    }

    pub fn is_large(&self) -> bool {
        self.touches >= MOST_TOUCHES / 2
    }

    fn member(&self, body: u32) -> Option<&Member> {
        self.members.get(self.member_of[body as usize] as usize)
    }
}

/// The velocity of a body's material at some time on its path.
pub(super) fn velocity_at(state: &State, point: Vec2, time: f64) -> Vec2 {
    let (velocity, spin) = state.motion_at(time);
    velocity + (point - state.centre_at(time)).perp() * spin
}

impl ImpactContext<'_> {
    /// How two pieces stand, if they touch.
    pub(super) fn touching(&self, key: ContactKey, time: f64) -> Option<Touching> {
        let states @ [a, b] = key.bodies.both(|body| self.bodies.state(body));
        let (apart, manifold) = if a.flags.only(b.flags).has(Flags::ROUND) {
            let centre = a.centre_at(time);
            let apart = Separation::of_circles(centre, b.centre_at(time), a.reach + b.reach);
            (apart, Manifold::one(Point { position: centre + apart.normal * a.reach, gap: apart.gap }))
        } else {
            let placed = &[0, 1].both(
                #[inline(always)]
                |side| self.bodies.placed(key.bodies[side], key.pieces[side], states[side].frame_at(time)),
            );
            let apart = filtered_separation(placed, &|| ghost_filter(a, b, time, self.cx.duration));
            if apart.gap >= TOUCH
                || self.bodies.is_on_seam(key, placed, &apart)
                || passes_one_way(placed, states, &apart, || self.contacts.get(key).is_some())
            {
                return None;
            }
            (apart, Manifold::new(placed, &apart))
        };
        let (normal, points) = (apart.normal, manifold.points());
        let gap = points.iter().fold(f64::INFINITY, |least, point| min(least, point.gap));
        if gap >= TOUCH {
            return None;
        }
        let (bounce, friction) = if a.flags.only(b.flags).has(Flags::PLAIN) {
            (max(a.bounce, b.bounce), Friction::of_plain(a, b))
        } else {
            self.bodies.mix_materials(key)
        };
        let relative =
            |point: &Point| velocity_at(a, point.position, time) - velocity_at(b, point.position, time);
        // A corner that is still in the air has its own impact, unless it would only come to rest.
        let level = if bounce > 0.0 { max(gap, 0.0) + HOP } else { TOUCH };
        let [first, second] = manifold.ends();
        let manifold = if max(first.gap, second.gap) < level {
            manifold
        } else {
            Manifold::one(if first.gap < second.gap { first } else { second })
        };
        let closing = manifold
            .points()
            .iter()
            .fold(f64::NEG_INFINITY, |fastest, point| max(fastest, relative(point).dot(normal)));
        let slide = (a.motion_at(time).0 - b.motion_at(time).0).cross(normal);
        let load = max(
            max(
                pressing(a, b, normal),
                min((a.acceleration - b.acceleration).dot(normal), a.pull.length() + b.pull.length()),
            ) - apart.curvature * slide * slide,
            0.0,
        );
        let (ends, curvature) = ([NONE; 2], apart.curvature);
        // Following the inside of an arc is a run of tiny elastic bounces, so it costs no speed.
        let is_following = curvature < 0.0
            && closing * closing < 2.0 * load * (GRAZE + 2.0 * TOUCH)
            && -curvature * slide * slide > BEARING * load;
        Some(Touching {
            key,
            ends,
            normal,
            manifold,
            friction,
            bounce,
            closing,
            load,
            curvature,
            is_following,
            strength: [f64::INFINITY; 2],
            rows: 0..0,
        })
    }

    /// Fills the island from two bodies, or one twice, and the touch between them.
    #[inline(never)]
    pub(super) fn gather(
        &self,
        island: &mut ImpactIsland,
        seeds: [u32; 2],
        first: Option<Touching>,
        time: f64,
    ) {
        island
            .members
            .drain(..)
            .filter_map(|member| member.body)
            .for_each(|body| island.member_of[body as usize] = NONE);
        island.member_of.resize(self.bodies.states.len(), NONE);
        island.motions.clear();
        island.constraints.clear();
        (island.mass, island.loops, island.touches) = (0.0, 0, 0);
        let ends = seeds.both(|body| self.enlist(island, body, Role::Inner, time));
        let first_key = first.as_ref().map(|touch| touch.key);
        island.constraints.extend(
            first.map(|touch| IslandConstraint::Touch(Touching { ends: [ends[1], ends[0]], ..touch })),
        );
        let [a, b] = seeds.both(|body| self.bodies.state(body).inverse_mass);
        let enough = ENOUGH_MASS / if a * b > 0.0 && a != b { min(a, b) } else { max(a, b) };
        let waits = |member: &Member| member.role == Role::Inner && !member.is_searched;
        while let Some(next) = island.members.iter().position(waits) {
            let Some(body) = island.members[next].body else { break };
            let has_room = island.members.len() < MOST_MEMBERS
                && island.loops < MOST_LOOPS
                && (island.touches < MOST_TOUCHES || self.bodies.state(body).is(Flags::JOINTED));
            if seeds.contains(&body) || has_room {
                self.gather_joints(island, body, time);
                self.gather_touches(island, body, first_key, enough, time);
                island.members[next].is_searched = true;
            } else {
                island.members[next].role = Role::Edge;
            }
        }
    }

    /// A body's member, which is made if need be. A body takes the most active role that it is given.
    fn enlist(&self, island: &mut ImpactIsland, body: u32, role: Role, time: f64) -> u32 {
        let state = self.bodies.state(body);
        if island.member(body).is_none() {
            let (centre, angle, (velocity, spin)) =
                (state.centre_at(time), state.angle_at(time), state.motion_at(time));
            // Only joints need the rotation.
            let pose = if state.is(Flags::LINKED | Flags::TETHERED) {
                EndPose::new(centre, angle)
            } else {
                EndPose { centre, angle, rotation: Vec2::ZERO }
            };
            island.member_of[body as usize] =
                island.add(Some(body), Role::Ground, pose, RowBody { velocity, spin, ..RowBody::default() });
        }
        let index = island.member_of[body as usize];
        let before = island.members[index as usize].role;
        if state.is(Flags::DYNAMIC) && role == Role::Inner {
            island.members[index as usize].role = role;
        }
        if state.is(Flags::DYNAMIC) && role != Role::Ground && before == Role::Ground {
            island.members[index as usize].role = role;
            let motion = &mut island.motions[index as usize];
            (motion.inverse_mass, motion.inverse_inertia) = (state.inverse_mass, state.inverse_inertia);
            island.mass += 1.0 / state.inverse_mass;
        }
        index
    }

    fn gather_joints(&self, island: &mut ImpactIsland, body: u32, time: f64) {
        if !self.bodies.state(body).is(Flags::LINKED | Flags::TETHERED) {
            return;
        }
        let links = self.cx.links;
        for &link in &self.bodies.info(body).extras().links {
            let other = links.other_end(link, body);
            let known = other.and_then(|other| island.member(other));
            if known.is_some_and(|member| member.is_searched) {
                continue;
            }
            // A spring passes no impulse on, but its other end must feel the new pull, or momentum is made. In a net,
            // that end has too many other pulls to notice.
            let feels = |other: u32| self.bodies.info(other).extras().links.len() <= MOST_SPRUNG[1];
            let is_inner = matches!(link, Link::Joint(_))
                || (island.members.len() < MOST_SPRUNG[0] && other.is_some_and(feels));
            let role = if is_inner { Role::Inner } else { Role::Ground };
            island.loops +=
                usize::from(role == Role::Inner && known.is_some_and(|member| member.role != Role::Ground));
            let law = JointLaw::at(link, links, self.bodies, time, self.cx.duration);
            let ends = law.bodies.both(|end| match end {
                Some(end) => self.enlist(island, end, role, time),
                None => {
                    let pose = EndPose::new(links.pose_of(links.ends(link).1, &[]).position, 0.0);
                    island.add(None, Role::Ground, pose, RowBody::default())
                }
            });
            island.constraints.push(IslandConstraint::Joint(IslandJoint { link, law, ends, rows: 0..0 }));
        }
    }

    fn gather_touches(
        &self,
        island: &mut ImpactIsland,
        body: u32,
        known: Option<ContactKey>,
        enough: f64,
        time: f64,
    ) {
        let state = self.bodies.state(body);
        if !state.is(Flags::SOLID) {
            return;
        }
        let filter = PairFilter { bodies: self.bodies, joined: &self.cx.links.joined };
        self.broad_phase.around(&[body], &self.bodies.swept[body as usize].aabb, &mut island.found);
        let (mut others, centre) = (std::mem::take(&mut island.others), state.centre_at(time));
        others.clear();
        others.extend(island.found.bodies().iter().filter(|&&other| {
            let theirs = self.bodies.state(other);
            let reach = state.reach + theirs.reach + TOUCH;
            self.bodies.may_meet(body, other)
                && (theirs.centre_at(time) - centre).length_squared() < reach * reach
                && filter.allows(body, other)
                && !island.member(other).is_some_and(|member| member.is_searched)
                && self.may_support([body, other], [state, theirs])
        }));
        // The order in which the broad phase finds them depends on its history.
        others.sort_unstable();
        let is_lively = matches!(island.constraints.first(), Some(IslandConstraint::Touch(first)) if first.bounce >= DEAD_BOUNCE);
        let is_crowded = (state.is(Flags::CROWDED | Flags::PILED) && !is_lively)
            || self.budgets.of(body).large_islands >= MOST_LARGE_ISLANDS;
        let is_full = island.mass >= enough;
        for &other in &others {
            if island.touches >= if is_crowded { MOST_TOUCHES / 8 } else { MOST_TOUCHES }
                && self.bodies.state(other).is(Flags::DYNAMIC)
            {
                continue;
            }
            let pair = [body.min(other), body.max(other)];
            self.bodies.piece_pairs(pair, [time; 2], TOUCH, &mut island.pieces);
            for index in 0..island.pieces.len() {
                let key = ContactKey { bodies: pair, pieces: island.pieces[index] };
                let is_crushing = || {
                    self.bodies.state(other).is(Flags::KINEMATIC)
                        && self.contacts.get(key).is_some_and(|contact| contact.is_crushing)
                };
                let Some(touch) =
                    (known != Some(key) && !is_crushing()).then(|| self.touching(key, time)).flatten()
                else {
                    continue;
                };
                let Some(role) = self.role_across(&touch, [body, other], is_full) else {
                    continue;
                };
                island.touches += usize::from(self.bodies.state(other).is(Flags::DYNAMIC));
                self.enlist(island, other, role, time);
                let ends = [pair[1], pair[0]].both(|body| island.member_of[body as usize]);
                island.constraints.push(IslandConstraint::Touch(Touching { ends, ..touch }));
            }
        }
        island.others = others;
    }

    fn may_support(&self, [body, other]: [u32; 2], [own, theirs]: [&State; 2]) -> bool {
        // In a pile, the solver does well enough with a neighbour that would bring all its joints along.
        let is_costly = own.is(Flags::PILED | Flags::CROWDED)
            && theirs.flags.has_all(Flags::DYNAMIC | Flags::JOINTED | Flags::PILED);
        !(is_costly
            || (own.flags | theirs.flags).has(Flags::VANISHES)
            || theirs.motion == Motion::Vanished
            || self.budgets.of(body).crusher == Some(other)
            || (self.broad_phase.is_jammed(body) && self.broad_phase.is_jammed(other)))
    }

    /// What part the `other` body of a touch takes in the impact, if any.
    fn role_across(&self, touch: &Touching, [body, other]: [u32; 2], is_full: bool) -> Option<Role> {
        let (own, theirs) = (self.bodies.state(body), self.bodies.state(other));
        let gap = min(touch.manifold.ends()[0].gap, touch.manifold.ends()[1].gap);
        let is_hit = touch.closing > RESIDUE && touch.rebounds();
        if is_hit && gap > HOP {
            return None;
        }
        if !theirs.is(Flags::DYNAMIC) {
            return Some(Role::Ground);
        }
        let pull = Forces::new(self.cx.settings, self.cx.links, self.bodies).pull(other, theirs).0;
        let downwards = touch.normal.dot(pull) * if body < other { 1.0 } else { -1.0 };
        let lower = if downwards > 0.0 { theirs } else { own };
        let is_loaded = lower.is_held() && downwards.abs() > BEARING * pull.length();
        // Lively bodies that only lie side by side pass a hit on in turn, as in Newton's cradle.
        if !(is_hit || is_loaded || touch.bounce < DEAD_BOUNCE)
            || gap < -0.5 * CORE * own.depth_to_middles(theirs)
        {
            return None;
        }
        let is_calm =
            theirs.velocity.length() <= pull.length() * self.cx.duration && theirs.is(Flags::SUPPORTED);
        Some(match (is_full && is_loaded, is_loaded && downwards > 0.0 && is_calm) {
            (false, _) => Role::Inner,
            // A push on one of its bodies alone would open a joint.
            (true, false) if theirs.is(Flags::JOINTED) => Role::Inner,
            (true, false) => Role::Edge,
            (true, true) => Role::Ground,
        })
    }
}

impl Touching {
    /// Whether it would rise far enough to see.
    pub fn rebounds(&self) -> bool {
        let rebound = self.bounce * self.closing;
        rebound > 0.0 && rebound * rebound >= 2.0 * self.load * HOP
    }

    /// Midway between its points.
    pub fn middle(&self) -> Vec2 {
        let [first, second] = self.manifold.ends();
        first.position.lerp(second.position, 0.5)
    }
}
