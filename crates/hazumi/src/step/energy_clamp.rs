//! Contacts and joints do no work, but a solver that has not converged can: a heavy body that wedges a light one
//! against a wall is thrown back harder than it came. An island that ends a step with more energy than it was given is
//! slowed. It may keep a little, for settling and ripple; but that allowance comes back only as energy is lost, so small
//! gains can't add up.

use super::context::StepContext;
use super::solver::joints::{EndPose, JointLaw};
use super::trajectory::Forces;
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::{RIPPLE, settling};
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, Flags, Link, State};
use crate::model::changes::Changes;
use crate::model::contact::{Contact, ContactCache, ContactKey};
use crate::{End, Pose, Vec2};

/// The island has a motor, conveyor, bumper, field or kinematic body, which may do work.
const POWERED: u8 = 1;
/// The island touches or hangs from something fixed, so its momentum is not conserved.
const GROUNDED: u8 = 2;
/// The island has a spring. That can press bodies into each other, and be stretched as they are parted, again and again.
const SPRUNG: u8 = 4;

/// There, a gain that no slowing can take back is owed, up to this many allowances. An overlap that the caller has made
/// is undone too, so a debt fades, at this rate per second.
const MOST_DEBT: f64 = 16.0;
const FORGIVING: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
struct Account {
    mass: f64,
    momentum: Vec2,
    kinetic: f64,
    /// What that may be.
    allowed: f64,
    /// How much of that is allowance, when none has been spent.
    allowance: f64,
}

/// What is done to each body of an island.
#[derive(Default)]
struct Settlement {
    allowance_spent: f32,
    /// The velocity that its bodies share, and the share that each keeps of the rest of its motion.
    slowing: Option<(Vec2, f64)>,
}

impl Account {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        (self.mass, self.momentum) = (self.mass + other.mass, self.momentum + other.momentum);
        (self.kinetic, self.allowed) = (self.kinetic + other.kinetic, self.allowed + other.allowed);
        self.allowance += other.allowance;
    }

    /// For the sum of an island with these marks.
    fn settle(&self, marks: u8, duration: f64) -> Settlement {
        if marks & POWERED != 0 || self.mass == 0.0 {
            return Settlement::default();
        }
        let common = if marks & GROUNDED == 0 { self.momentum / self.mass } else { Vec2::ZERO };
        let kept = 0.5 * self.mass * common.length_squared();
        let is_in_debt = marks & SPRUNG != 0 && self.allowed < kept;
        Settlement {
            allowance_spent: if is_in_debt { 1.0 + self.debt(kept, duration) } else { self.spent() },
            slowing: (self.kinetic > max(self.allowed, 0.0))
                .then(|| (common, clamp((self.allowed - kept) / (self.kinetic - kept), 0.0, 1.0).sqrt())),
        }
    }

    /// The share of the allowance that has been spent, once the excess is gone.
    fn spent(&self) -> f32 {
        if self.allowance > 0.0 {
            clamp(1.0 - (self.allowed - self.kinetic) / self.allowance, 0.0, 1.0) as f32
        } else {
            0.0
        }
    }

    /// The excess that is left when only the kinetic energy `kept` is, for each unit of mass.
    fn debt(&self, kept: f64, duration: f64) -> f32 {
        let debt = clamp(kept - self.allowed, 0.0, MOST_DEBT * self.allowance);
        min(debt / (self.mass * (1.0 + FORGIVING * duration)), f32::MAX.into()) as f32
    }
}

/// A spring or joint of an awake, dynamic body.
#[derive(Clone, Copy, Debug)]
struct Tie {
    body: u32,
    other: Option<u32>,
    /// What it makes of their island.
    marks: u8,
    /// The link, if it stores energy.
    spring: Option<Link>,
}

#[derive(Debug, Default)]
pub(super) struct EnergyClamp {
    islands: UnionFind,
    /// For each body slot.
    accounts: Vec<Account>,
    /// Kept until the links or the awake bodies change.
    ties: Option<Vec<Tie>>,
}

impl EnergyClamp {
    pub fn take_in_changes(&mut self, changes: &Changes) {
        if changes.awake_set || changes.links || changes.joint_settings {
            self.ties = None;
        }
    }

    /// The bodies must be at the ends of their paths, and still have the step's forces.
    #[inline(never)]
    pub fn apply(
        &mut self,
        cx: StepContext,
        bodies: &mut Bodies,
        contacts: &ContactCache,
        struck: &[ContactKey],
    ) {
        let (Self { islands, accounts, ties }, forces) = (
            self,
            Forces {
                settings: cx.settings,
                links: cx.links,
                infos: &bodies.infos,
                poses: &bodies.poses,
                colliders: &bodies.colliders,
                sources: &bodies.sources,
            },
        );
        let account = |body: u32| open_account(&forces, body, &bodies.states[body as usize], cx.duration);
        let has_gained =
            |&body: &u32| matches!(account(body), Account { kinetic, allowed, .. } if kinetic > allowed);
        if cx.links.springs.slots.len() == 0 && !bodies.awake.iter().any(has_gained) {
            // Bodies in a pile pass energy to and fro, which only their sum would tell from a gain.
            for &body in &bodies.awake {
                let state = &mut bodies.states[body as usize];
                if !state.is(Flags::PILED) {
                    state.allowance_spent = open_account(&forces, body, state, cx.duration).spent();
                }
            }
            return;
        }
        // A free path through a field is exact, but the field's work on it is only estimated.
        let is_carried =
            |state: &State| forces.is_near_field(state) && !state.is(Flags::SUPPORTED | Flags::LINKED);
        islands.resize(bodies.states.len());
        accounts.resize(bodies.states.len(), Account::default());
        for &body in &bodies.awake {
            islands.start(body, if is_carried(bodies.state(body)) { POWERED } else { 0 });
            accounts[body as usize] = Account::default();
        }
        let loads = contacts.current.iter().filter(|contact| contact.loaded);
        let states = bodies.states.as_slice();
        for Contact { key, .. } in loads {
            let [a, b] = key.bodies.both(|body| states[body as usize].flags);
            if a.only(b).has_all(Flags::DYNAMIC | Flags::AWAKE | Flags::PLAIN) {
                islands.join(key.bodies[0], key.bodies[1]);
            } else {
                join_pieces(bodies, islands, *key, false);
            }
        }
        struck.iter().for_each(|&key| join_pieces(bodies, islands, key, true));
        if bodies.changes.awake_set {
            *ties = None;
        }
        let ties = ties.get_or_insert_with(|| list_ties(cx, bodies));
        for tie in ties.iter() {
            match tie.other {
                Some(other) if is_moved(&states[other as usize]) => islands.join(tie.body, other),
                other => join(bodies, islands, [Some(tie.body), other], false),
            }
            if tie.marks != 0 {
                islands.mark(tie.body, tie.marks);
            }
        }
        for &Tie { body, spring, .. } in ties.iter() {
            let Some(link) = spring.filter(|_| islands.marks(body) & POWERED == 0) else { continue };
            let [before, after] = potentials(cx, bodies, link);
            let (account, ripple) = (&mut accounts[islands.root(body) as usize], RIPPLE * max(before, after));
            account.allowed +=
                before - after + ripple * max(f64::from(1.0 - bodies.state(body).allowance_spent), 0.0);
            account.allowance += ripple;
        }
        for &body in &bodies.awake {
            let root = islands.root(body);
            if islands.root_marks(root) & POWERED == 0 {
                accounts[root as usize].add(account(body));
            }
        }
        // Neighbours in the list mostly share an island.
        let (mut last_root, mut settlement) = (None, Settlement::default());
        for &body in &bodies.awake {
            let root = islands.root(body);
            if last_root.replace(root) != Some(root) {
                settlement = accounts[root as usize].settle(islands.root_marks(root), cx.duration);
            }
            let state = &mut bodies.states[body as usize];
            state.allowance_spent = settlement.allowance_spent;
            if let Some((common, scale)) = settlement.slowing {
                (state.velocity, state.spin) = (common.lerp(state.velocity, scale), state.spin * scale);
            }
        }
    }
}

#[inline(always)]
fn is_moved(state: &State) -> bool {
    state.flags.has_all(Flags::DYNAMIC | Flags::AWAKE)
}

fn list_ties(StepContext { links, .. }: StepContext, bodies: &Bodies) -> Vec<Tie> {
    let mut ties = Vec::new();
    let is_linked = |state: &State| state.is(Flags::DYNAMIC) && state.is(Flags::LINKED | Flags::TETHERED);
    for &body in bodies.awake.iter().filter(|&&body| is_linked(bodies.state(body))) {
        for &link in &bodies.info(body).extras().links {
            let first = links.ends(link).0;
            if first != body && is_moved(bodies.state(first)) {
                continue;
            }
            let marks = match link {
                _ if links.is_driven(link) => POWERED,
                Link::Spring(_) => SPRUNG,
                Link::Joint(index) if links.joints.get(index).over.is_some() => GROUNDED,
                Link::Joint(_) => 0,
            };
            ties.push(Tie {
                body,
                other: links.other_end(link, body),
                marks,
                spring: links.has_spring(link).then_some(link),
            });
        }
    }
    ties
}

#[inline(always)]
fn open_account(forces: &Forces, body: u32, state: &State, duration: f64) -> Account {
    // One that was woken in this step and not moved has nothing to account for.
    if !state.is(Flags::DYNAMIC) || state.until == f64::INFINITY {
        return Account::default();
    }
    let (mass, kinetic) = (1.0 / state.inverse_mass, state.kinetic(state.velocity, state.spin));
    let field_work = if forces.sources.is_empty() { 0.0 } else { forces.field_work(body, state) };
    let given = state.first_energy - forces.potential(body, state) + field_work;
    let allowance = mass * (RIPPLE * max(given, 0.0) + settling(state.pull, duration));
    let left = f64::from(1.0 - state.allowance_spent);
    let allowed = mass * given + left * if left < 0.0 { mass } else { allowance };
    Account { mass, momentum: state.velocity * mass, kinetic: mass * kinetic, allowed, allowance }
}

#[inline]
fn centre_of(bodies: &Bodies, body: u32, pose: Pose) -> Vec2 {
    if bodies.state(body).is(Flags::ECCENTRIC) {
        pose.to_world(bodies.info(body).local_centre)
    } else {
        pose.position
    }
}

/// The energy in a link's springs, before the step and after it.
fn potentials(cx: StepContext, bodies: &Bodies, link: Link) -> [f64; 2] {
    let (law, (a, b)) = (JointLaw::new(link, cx.links, bodies), cx.links.ends(link));
    [0, 1].both(|when| {
        law.potential([End::Body(bodies.id(a)), b].both(|end| match end.body() {
            Some(body) => {
                let pose =
                    bodies.poses[body as usize][if bodies.state(body).is(Flags::AWAKE) { when } else { 1 }];
                EndPose::new(centre_of(bodies, body, pose), pose.angle)
            }
            None => EndPose::new(cx.links.pose_of(end, &[]).position, 0.0),
        }))
    })
}

#[inline(never)]
fn join_pieces(bodies: &Bodies, islands: &mut UnionFind, key: ContactKey, is_hit: bool) {
    let does_work = |side: usize| {
        let (body, piece) = (key.bodies[side], key.pieces[side]);
        let state = bodies.state(body);
        (state.is(Flags::CONVEYS) || (is_hit && (state.bounce > 1.0 || !state.is(Flags::PLAIN)))) && {
            let material = bodies.material(body, piece);
            material.surface_speed != 0.0 || (is_hit && material.bounce > 1.0)
        }
    };
    join(bodies, islands, key.bodies.both(Some), does_work(0) || does_work(1));
}

#[inline(never)]
fn join(bodies: &Bodies, islands: &mut UnionFind, ends: [Option<u32>; 2], is_powered: bool) {
    let moves = |end: Option<u32>| end.filter(|&body| is_moved(bodies.state(body)));
    let (body, other) = match ends.both(moves) {
        [Some(a), Some(b)] => {
            islands.join(a, b);
            if is_powered {
                islands.mark(a, POWERED);
            }
            return;
        }
        [Some(body), None] => (body, ends[1]),
        [None, Some(body)] => (body, ends[0]),
        [None, None] => return,
    };
    let has_moved = other.is_some_and(|other| {
        let [before, after] = bodies.poses[other as usize];
        bodies.state(other).is(Flags::KINEMATIC) && before != after
    });
    islands.mark(body, if is_powered || has_moved { POWERED } else { GROUNDED });
}
