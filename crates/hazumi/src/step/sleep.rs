//! Sleep: an island of bodies that rest on or hang from each other stops together, and wakes together.

use super::trajectory::Forces;
use crate::base::tolerance::{self, CALM_SPEED};
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, Flags};
use crate::model::contact::ContactCache;
use crate::model::event::Events;
use crate::model::link::Links;
use crate::{Event, EventKinds, Settings, Vec2};

/// Groups are considered this often, in seconds, and must have been calm for two such spells.
const SPELL: f64 = 0.25;

/// Below this speed, in px/s, a body that something holds has stopped: what is left is the solver's rounding.
const STOPPED: f64 = 0.01;

/// Marks a group that must stay awake.
const RESTLESS: u8 = 1;

#[derive(Debug, Default)]
pub(super) struct Sleep {
    islands: UnionFind,
}

impl Sleep {
    /// Puts the islands that have come to rest to sleep.

    pub fn update(
        &mut self,
        steps: u64,
        settings: &Settings,
        links: &Links,
        bodies: &mut Bodies,
        contacts: &ContactCache,
        events: &mut Events,
    ) {
        let spell_steps = (SPELL * settings.step_rate).ceil() as u32;
        if !settings.sleep || !steps.is_multiple_of(spell_steps.into()) || bodies.awake.is_empty() {
            return;
        }
        if bodies.changes.roster {
            bodies.list_awake();
        }
        let islands = &mut self.islands;
        islands.resize(bodies.states.len());
        let mut any = false;
        for index in 0..bodies.awake.len() {
            let body = bodies.awake[index];
            let settled = bodies.state(body).is(Flags::DYNAMIC)
                && has_settled(settings, links, bodies, body, spell_steps);
            islands.start(body, if settled { 0 } else { RESTLESS });
            any |= settled;
        }
        if any {
            find_islands(links, bodies, contacts, islands);
            for index in 0..bodies.awake.len() {
                let body = bodies.awake[index];
                let root = islands.root(body);
                if islands.marks(root) == 0 {
                    put_to_sleep(bodies, events, body, root);
                }
            }
        }
    }
}
/// Whether a body has been calm for long enough, and is not merely slow.
fn has_settled(settings: &Settings, links: &Links, bodies: &mut Bodies, body: u32, spell_steps: u32) -> bool {
    let state = bodies.state(body);
    if u32::from(state.calm) < spell_steps {
        return false;
    }
    let motion = [state.velocity.x, state.velocity.y, state.spin * crate::base::math::max(state.reach, 1.0)];
    let earlier = bodies.info(body).earlier_motion.map(f64::from);
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let speed = dot(motion, motion).sqrt();
    let unaccelerated = state.acceleration.length() < 10.0 * STOPPED;
    let slowing = dot(motion, earlier) < 0.98 * dot(earlier, earlier) && dot(earlier, earlier) > 0.0;
    let settled = if state.is(Flags::SUPPORTED) {
        speed < STOPPED || (slowing && speed < 0.2 * CALM_SPEED)
    } else if state.is(Flags::LINKED | Flags::TETHERED) {
        unaccelerated && speed < STOPPED && (slowing || speed < 0.1 * STOPPED)
    } else {
        // In the open, only drag stops a body; it has `speed / drag` px still to go.
        let def = &bodies.info(body).def;
        Forces::new(settings, links, bodies).applied(body, state) == (Vec2::ZERO, 0.0)
            && state.velocity.length() <= tolerance::HOP * def.drag
            && motion[2].abs() <= tolerance::HOP * def.spin_drag
    };
    let ready = settled && u32::from(state.calm) >= 2 * spell_steps;
    bodies.infos[body as usize].earlier_motion = motion.map(|value| value as f32);
    ready
}

fn find_islands(links: &Links, bodies: &Bodies, contacts: &ContactCache, islands: &mut UnionFind) {
    let mut tie = |a: u32, b: u32| {
        let states = [a, b].map(|body| bodies.state(body));
        match states.map(|state| state.is(Flags::DYNAMIC) && state.is(Flags::AWAKE)) {
            [true, true] => islands.join(a, b),
            [true, false] if states[1].is_active() => islands.mark(a, RESTLESS),
            [false, true] if states[0].is_active() => islands.mark(b, RESTLESS),
            _ => {}
        }
    };
    contacts.current.iter().for_each(|contact| tie(contact.key.bodies[0], contact.key.bodies[1]));
    for &body in &bodies.awake {
        for (a, b) in bodies.info(body).extras().links.iter().map(|&link| links.ends(link)) {
            b.body().into_iter().for_each(|b| tie(a, b));
        }
    }
}

/// `root` is the group's first body, so it is already asleep unless it is this one.
fn put_to_sleep(bodies: &mut Bodies, events: &mut Events, body: u32, root: u32) {
    let after_root = std::mem::replace(&mut bodies.infos[root as usize].next_asleep, body);
    bodies.infos[body as usize].next_asleep = if body == root { root } else { after_root };
    let state = bodies.state_mut(body);
    state.flags.set(Flags::AWAKE | Flags::CROWDED, false);
    state.coast();
    (state.velocity, state.spin, state.load, state.pull) = (Vec2::ZERO, 0.0, Vec2::ZERO, Vec2::ZERO);
    (state.until, state.calm, state.margin_speed) = (f64::INFINITY, 0, 0.0);
    let poses = &mut bodies.poses[body as usize];
    poses[0] = poses[1];
    bodies.sleeper_count += 1;
    bodies.changes.note_sleep();
    events.report(EventKinds::SLEEP, Event::Sleep { body: bodies.id(body) });
}
