//! Sleep: an island of bodies that rest on or hang from each other stops together, and wakes together.

use super::trajectory::Forces;
use crate::base::tolerance::HOP;
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, Flags, Rest};
use crate::model::contact::ContactCache;
use crate::model::event::Events;
use crate::model::link::Links;
use crate::{Event, EventKinds, Settings, Vec2};

/// A hanging body is at its balance if it accelerates by less than this, in px/s².
const BALANCED: f64 = 10.0 * STOPPED;
/// It is coming to rest if its mean speed falls to this share in a spell, or is under [`DEAD_STILL`] px/s.
const SLOWING: f64 = 0.98;
const DEAD_STILL: f64 = 0.1 * STOPPED;
/// Islands are considered this often, in seconds.
const SPELL: f64 = 0.25;
/// Below this speed, in px/s, a body that something holds has stopped: what is left is the solver's rounding.
const STOPPED: f64 = 0.01;
/// The same for one that a field slows, as water does one that floats.
const ADRIFT: f64 = 0.1;
/// A supported body that is slower than this, in px/s, creeps too slowly to see…
const CREEP: f64 = 1.5;
/// …and is not on its way anywhere if its velocity changes by less than this in a spell: alone, and in a pile.
const STEADY: [f64; 2] = [0.05, 0.3];
/// A jointed or piled body that strays less than this, in px, in so many spells only trembles.
const TREMBLE: (f64, u32) = (0.45, 8);
/// A jointed body that has been calm for this many spells need not creep steadily.
const SHUFFLING: u32 = 12;

/// Marks an island that must stay awake.
const RESTLESS: u8 = 1;
/// One with a body that creeps on its support, against friction.
const CREEPS: u8 = 2;
/// One with a jointed body that moves as slowly. It rests only if it is being carried by one that creeps.
const DRIFTS: u8 = 4;

#[derive(Debug, Default)]
pub(super) struct Sleep {
    islands: UnionFind,
}

impl Sleep {
    /// Puts the islands that have come to rest to sleep.
    #[inline(never)]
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
        if bodies.changes.awake_set {
            bodies.list_awake();
        }
        let islands = &mut self.islands;
        islands.resize(bodies.states.len());
        let mut any = false;
        for index in 0..bodies.awake.len() {
            let body = bodies.awake[index];
            let is_dynamic = bodies.state(body).is(Flags::DYNAMIC);
            let marks =
                if is_dynamic { unrest(settings, links, bodies, body, spell_steps) } else { RESTLESS };
            islands.start(body, marks);
            any |= marks != RESTLESS;
        }
        if any {
            find_islands(links, bodies, contacts, islands);
            for index in 0..bodies.awake.len() {
                let body = bodies.awake[index];
                let root = islands.root(body);
                if islands.marks(root) & RESTLESS == 0 && islands.marks(root) != DRIFTS {
                    bodies.put_to_sleep(body, root);
                    events.report(EventKinds::SLEEP, Event::Sleep { body: bodies.id(body) });
                }
            }
        }
    }
}

/// The marks that a body gives its island: none if it has been calm for long enough, and is not merely slow. Notes how
/// it has moved in this spell.
fn unrest(settings: &Settings, links: &Links, bodies: &mut Bodies, body: u32, spell_steps: u32) -> u8 {
    let (state, pose, earlier) = (bodies.state(body), bodies.pose(body), bodies.info(body).rest);
    let calm_spells = u32::from(state.calm) / spell_steps;
    let (shift, radius) = (pose.position - earlier.pose.position, crate::base::math::max(state.reach, 1.0));
    let travel = [shift.x, shift.y, (pose.angle - earlier.pose.angle) * radius];
    let (mean, before) = (
        travel.map(|part| part * settings.step_rate / f64::from(spell_steps)),
        earlier.velocity.map(f64::from),
    );
    let stray = [0, 1, 2].map(|part| f64::from(earlier.stray[part]) + travel[part]);
    let length = |[x, y, rim]: [f64; 3]| (x * x + y * y + rim * rim).sqrt();
    let (speed, change) = (
        length([state.velocity.x, state.velocity.y, state.spin * radius]),
        length([0, 1, 2].map(|part| mean[part] - before[part])),
    );
    let stays = calm_spells > 0 && length(stray) < TREMBLE.0;
    let trembles = stays && earlier.spells >= TREMBLE.1 && state.is(Flags::JOINTED | Flags::STACKED);

    let settled = if state.is(Flags::SUPPORTED) {
        // Nothing will ever stop a body that glides alone without friction.
        let creep = if state.is(Flags::STACKED) || state.sqrt_friction > 0.0 { CREEP } else { STOPPED };
        (speed < STOPPED && length(mean) < STEADY[0])
            || (length(mean) < creep && change < STEADY[usize::from(state.is(Flags::STACKED))])
    } else if Forces::new(settings, links, bodies).feels_drag(body, state) {
        state.acceleration.length() < 10.0 * BALANCED
            && speed < ADRIFT
            && length(mean) <= length(before) + DEAD_STILL
    } else if state.is(Flags::LINKED | Flags::TETHERED) {
        let is_slowing = length(mean) < SLOWING * length(before);
        state.acceleration.length() < BALANCED && speed < STOPPED && (is_slowing || speed < DEAD_STILL)
    } else {
        // In the open, only drag stops a body; it has `speed / drag` px still to go.
        let def = &bodies.info(body).def;
        Forces::new(settings, links, bodies).pull(body, state) == (Vec2::ZERO, 0.0)
            && state.velocity.length() <= HOP * def.drag
            && (state.spin * radius).abs() <= HOP * def.spin_drag
    };
    // Joints and contacts can keep each other quivering, far too finely to see, and that walks a body along.
    let is_steady = change < STEADY[0] || (calm_spells >= SHUFFLING && length(before) < CREEP);
    let shuffles = state.is(Flags::JOINTED)
        && calm_spells >= 2
        && length(mean) < CREEP
        && is_steady
        && !bodies.info(body).extras().links.iter().any(|&link| links.is_driven(link));
    let creeps = state.is(Flags::SUPPORTED) && state.sqrt_friction > 0.0 && length(mean) >= STEADY[0];
    let marks = match (trembles || (settled && calm_spells >= 2), shuffles) {
        (false, false) => RESTLESS,
        _ if creeps => CREEPS,
        (true, _) => 0,
        (false, true) => DRIFTS,
    };
    let (stray, spells) =
        if stays { (stray.map(|part| part as f32), earlier.spells.saturating_add(1)) } else { ([0.0; 3], 0) };
    bodies.infos[body as usize].rest = Rest { pose, velocity: mean.map(|part| part as f32), stray, spells };
    marks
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

/// Keeps awake all that a moving field acts on.
pub(super) fn stir(bodies: &mut Bodies, broad_phase: &super::broad_phase::BroadPhase) {
    let mut stirred = Vec::new();
    for source in &bodies.sources {
        let swing = if source.has_shape { source.spin.abs() * bodies.state(source.body).reach } else { 0.0 };
        if source.velocity.length() + swing > CREEP {
            broad_phase.visit_movable(source.bounds, &mut |body, _| {
                let state = bodies.state(body);
                // Fat AABBs depend on history, so they only narrow the search.
                let is_near = source.bounds.overlaps(bodies.collider(body).rough_bounds(state.frame()));
                stirred.extend(
                    (is_near && (state.calm > 0 || state.is_asleep()) && source.acts_on(body, &bodies.infos))
                        .then_some(body),
                );
            });
        }
    }
    stirred.sort_unstable();
    stirred.into_iter().for_each(|body| bodies.wake(body));
}
