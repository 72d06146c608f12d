//! One step. The solver carries loads, and the sweep carries impacts.

use crate::body::{Bodies, Flags};
use crate::math::clamp;
use crate::neighbours::Filter;
use crate::path::Fall;
use crate::{Bounds, Event, EventKinds, Pose, Vec2, World, limits};

impl World {
    /// Advances by one fixed step.
    pub fn step(&mut self) {
        let duration = self.settings.duration();
        self.begin_reports();
        if self.is_classic() {
            self.take_in_changes();
            self.move_classically(duration);
        } else {
            self.with_crew(|world| world.move_exactly(duration));
        }

        self.steps = self.steps.wrapping_add(1);
        self.report_touches();
        self.report_leavers();
        self.break_joints();
        self.remove_vanished();
        self.put_resting_groups_to_sleep();
        self.events.publish();
    }

    fn move_exactly(&mut self, duration: f64) {
        let mut solver = self.scratch.solver.take().unwrap_or_default();
        let mut sweep = self.scratch.sweep.take().unwrap_or_default();
        loop {
            let is_new_roster = self.bodies.roster_changed || self.scratch.room.bodies == 0;
            self.take_in_changes();
            if is_new_roster {
                self.reserve(&mut solver, &mut sweep);
            }
            self.plan_free_paths(duration);
            self.neighbours.update(
                Filter { bodies: &self.bodies, joined: &self.joined },
                self.crew.simd,
                duration,
            );
            // A group that is touched wakes, and has contacts of its own to find.
            if self.find_contacts(&mut solver, &mut sweep.pairs, duration) {
                break;
            }
        }
        self.carry_loads(&mut solver, duration);
        self.carry_impacts(&mut sweep, duration);
        self.sense(duration);
        self.finish_paths(duration);
        (self.scratch.solver, self.scratch.sweep) = (Some(solver), Some(sweep));
    }

    fn begin_reports(&mut self) {
        // A restored world may bring wakings that nobody here listens for.
        if !self.events.wants(EventKinds::SLEEP) {
            self.events.fresh.clear();
        }
        let needs_trails = self.scratch.keeps_trails || self.has_sensing_to_do();
        self.scratch.trails.reset(needs_trails, self.bodies.states.len());
    }

    fn take_in_changes(&mut self) {
        if self.links_changed {
            self.classify_links();
        }
        self.contacts.tidy(&mut self.bodies);
        if self.bodies.roster_changed {
            self.bodies.refresh_roster();
        }
    }

    #[inline(never)]
    pub(crate) fn plan_free_paths(&mut self, duration: f64) {
        let mut leftovers = std::mem::take(&mut self.scratch.leftovers);
        let (Bodies { states, colliders, awake, .. }, settings) = (&mut self.bodies, self.settings);
        let ((covers, loose), fall) = (self.neighbours.boxes(), Fall::new(&settings, duration));
        let colliders = colliders.as_slice();
        self.crew.share_bodies(
            awake,
            (states, covers),
            true,
            &mut leftovers,
            #[inline(always)]
            move |body, state, cover, left| {
                cover.tight = if let Some(aabb) = state.plan_plain_fall(&fall) {
                    aabb
                } else if !(state.is(Flags::DYNAMIC) && state.plan_parabola(&settings, duration)) {
                    cover.stray = f32::INFINITY;
                    return left.special.push(body);
                } else if state.is(Flags::SOLID | Flags::SENSOR) {
                    state.path_box(&colliders[body as usize], duration)
                } else {
                    return cover.stray = f32::INFINITY;
                };
                let is_free = !state.is(Flags::LEANING) & (state.until >= duration);
                cover.stray = if is_free { fall.distance as f32 } else { f32::INFINITY };
                left.escaped.offer(body, !loose[body as usize].contains(&cover.tight));
            },
        );
        self.neighbours.note_escapes(&leftovers, self.bodies.awake.len());
        for left in &leftovers {
            for &body in &left.special {
                if self.bodies.state(body).is(Flags::DYNAMIC) {
                    self.plan_flight(body, duration);
                } else {
                    self.plan_kinematic(body, duration);
                }
                self.cover_path(body, duration);
            }
        }
        self.scratch.leftovers = leftovers;
    }

    #[inline(never)]
    fn finish_paths(&mut self, duration: f64) {
        let mut leftovers = std::mem::take(&mut self.scratch.leftovers);
        let (Bodies { states, poses, awake, .. }, top_speed) = (&mut self.bodies, self.settings.top_speed);
        self.crew.share_bodies(
            awake,
            (states, poses),
            true,
            &mut leftovers,
            #[inline(always)]
            move |body, state, poses, left| {
                state.advance(duration);
                let edge = |value| clamp(value, -limits::COORDINATE, limits::COORDINATE);
                state.centre = Vec2::new(edge(state.centre.x), edge(state.centre.y));
                state.note_calm();
                state.flags.set(Flags::ONE_STEP, false);
                (state.since, state.stamp, state.spent, state.bounces, state.legs) = (0.0, 0, 0, 0, 0);
                if state.is(Flags::DRIVEN | Flags::TUNED | Flags::ECCENTRIC) {
                    left.special.push(body);
                } else {
                    state.cap(top_speed);
                    *poses = [poses[1], Pose { position: state.centre, angle: state.angle }];
                }
            },
        );
        for &body in leftovers.iter().flat_map(|left| &left.special) {
            if self.bodies.state(body).is(Flags::DRIVEN) {
                self.finish_drive(body, duration);
            }
            self.cap_speed(body);
            self.bodies.publish_pose(body);
        }
        self.scratch.leftovers = leftovers;
    }

    fn finish_drive(&mut self, body: u32, duration: f64) {
        let drive = self.bodies.infos[body as usize].take_drive();
        let state = self.bodies.state_mut(body);
        state.flags.set(Flags::DRIVEN, false);
        let Some(target) = drive.and_then(|drive| drive.target) else { return };
        // It lands on the very pose asked for, unless the top speed held it back.
        let rounding = 1e-9 * (1.0 + duration * (state.velocity.length() + state.spin.abs()));
        if state.centre.distance(target.position) + (state.angle - target.angle).abs() < rounding {
            (state.centre, state.angle) = (target.position, target.angle);
            if !state.is(Flags::ROUND) {
                state.rotation = Vec2::from_angle(target.angle);
            }
        }
        (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
    }

    fn report_leavers(&mut self) {
        let Some(view) = self.settings.view.filter(|_| self.events.wants(EventKinds::LEFT_VIEW)) else {
            return;
        };
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            let state = self.bodies.state(body);
            let inside = view.contains(state.centre)
                || (view.overlaps(Bounds::at(state.centre).grow(state.reach))
                    && view.overlaps(self.bodies.collider(body).bounds(state.frame())));
            if !inside && !state.is(Flags::OUT_OF_VIEW) {
                self.events.fresh.push(Event::LeftView { body: self.bodies.id(body) });
            }
            self.bodies.state_mut(body).flags.set(Flags::OUT_OF_VIEW, !inside);
        }
    }

    fn remove_vanished(&mut self) {
        for index in 0..self.scratch.vanished.len() {
            let body = self.bodies.id(self.scratch.vanished[index]);
            if self.remove(body).is_ok() {
                self.events.report(EventKinds::VANISHED, Event::Vanished { body });
            }
        }
        self.scratch.vanished.clear();
    }
}
