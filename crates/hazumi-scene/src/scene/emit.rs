//! Runs a scene's emitters.

use std::collections::VecDeque;

use hazumi::BodyId;

use super::Scene;
use crate::Value;

/// What an emitter has under way.
#[derive(Clone, Default)]
pub(super) struct Flow {
    /// Steps until the next body, times the emitter's rate: whole rates then never gather rounding errors.
    pub wait: f64,
    /// Its bodies, oldest first. Those that have gone are dropped only when the list reaches the cap.
    pub alive: VecDeque<BodyId>,
}

impl Scene {
    pub(super) fn run_emitters(&mut self) {
        for index in 0..self.flows.len() {
            self.run_emitter(index);
        }
    }

    fn run_emitter(&mut self, index: usize) {
        let emitter = &self.settings.emitters[index];
        let (rate, cap, recycle) = (emitter.rate, emitter.cap as usize, emitter.recycle);
        let (mut count, mut is_counted) = (0, false);
        while self.flows[index].wait <= 0.0 {
            let flow = &mut self.flows[index];
            if flow.alive.len() >= cap && !is_counted {
                flow.alive.retain(|id| self.world.contains(*id));
                is_counted = true;
            }
            let is_full = flow.alive.len() >= cap;
            if self.settings.emitters[index].is_spent() || (is_full && !recycle) {
                flow.wait = 0.0;
                return;
            }
            // Any more in one step, and a body would make way before it had ever moved.
            if count == cap {
                flow.wait = 0.0;
                break;
            }
            flow.wait += self.world.settings().step_rate;
            while self.flows[index].alive.len() >= cap
                && let Some(oldest) = self.flows[index].alive.pop_front()
            {
                if self.remove_body(oldest).is_ok() {
                    self.removed.push(oldest);
                }
            }
            self.emit(index);
            count += 1;
        }
        self.flows[index].wait -= rate;
    }

    /// A body that the world refuses (it is full, or the spread went past a limit) is skipped.
    fn emit(&mut self, index: usize) {
        let emitter = &mut self.settings.emitters[index];
        let mut body = emitter.next_body();
        emitter.count_one();
        body.traits.emitter = Some(index as u64);
        if let Ok(id) = self.add_spec(body, &Value::Null) {
            self.added.push(id);
        }
    }

    pub(super) fn emitters_are_idle(&self) -> bool {
        self.settings.emitters.iter().zip(&self.flows).all(|(emitter, flow)| {
            let alive = || flow.alive.iter().filter(|id| self.world.contains(**id)).count();
            emitter.is_spent() || (!emitter.recycle && alive() as u64 >= emitter.cap)
        })
    }

    /// Rebuilds the flows' lists from the bodies' own records of their emitters.
    pub(super) fn recount_flows(&mut self) {
        let count = self.settings.emitters.len();
        self.flows.resize_with(count, Flow::default);
        self.flows.iter_mut().for_each(|flow| flow.alive.clear());
        for (_, entry) in self.bodies.entries_mut::<BodyId>() {
            entry.traits.emitter.take_if(|index| *index >= count as u64);
        }
        for id in if count == 0 { Vec::new() } else { self.bodies_in_order() } {
            if let Some(index) = self.traits(id).and_then(|traits| traits.emitter) {
                self.flows[index as usize].alive.push_back(id);
            }
        }
    }
}
