//! Where bodies have been.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Result, ensure};
use hazumi::{BodyId, BodyType, Vec2};
use hazumi_scene::Scene;

use crate::limits::TRAIL_POINTS;

struct Mark {
    step: u64,
    at: Vec2,
    /// False after a teleport, which breaks the line.
    joined: bool,
}

pub struct Trails {
    /// The length of every moving body's trail, whatever its look says.
    seconds: Option<f64>,
    marks: BTreeMap<u64, VecDeque<Mark>>,
}

impl Trails {
    pub fn new(scene: &Scene, seconds: Option<f64>) -> Result<Self> {
        let mut trails = Self { seconds, marks: BTreeMap::new() };
        trails.extend(scene)?;
        Ok(trails)
    }

    /// To be called after each step.
    pub fn extend(&mut self, scene: &Scene) -> Result<()> {
        let world = scene.world();
        self.marks.retain(|&id, _| world.contains(BodyId::from_bits(id)));
        let mut teleported: Vec<_> = scene.moved().iter().map(|id| id.to_bits()).collect();
        teleported.sort_unstable();
        let mut points = 0;
        for body in world.bodies().filter(|body| body.body_type() != BodyType::Fixed) {
            let seconds = self.seconds.unwrap_or(scene.look(body.id()).trail);
            if seconds <= 0.0 {
                continue;
            }
            let id = body.id().to_bits();
            let marks = self.marks.entry(id).or_default();
            let joined = teleported.binary_search(&id).is_err();
            marks.push_back(Mark { step: world.steps(), at: body.position(), joined });
            let oldest = world.steps().saturating_sub((seconds * world.settings().step_rate).round() as u64);
            while marks.front().is_some_and(|mark| mark.step < oldest) {
                marks.pop_front();
            }
            points += marks.len();
        }
        ensure!(
            points <= TRAIL_POINTS,
            "the trails are over the limit of {TRAIL_POINTS} points. Make them shorter"
        );
        Ok(())
    }

    /// Whether every trail has shrunk to where its body is.
    #[cfg(feature = "play")]
    pub fn are_points(&self) -> bool {
        self.marks.values().all(|marks| marks.iter().all(|mark| mark.at == marks[0].at))
    }

    /// The unbroken runs of a body's trail. The last ends at `head`, where the body is drawn.
    pub fn strokes(&self, body: BodyId, head: Vec2) -> Vec<Vec<Vec2>> {
        let mut runs: Vec<Vec<Vec2>> = Vec::new();
        for mark in self.marks.get(&body.to_bits()).into_iter().flatten() {
            match runs.last_mut().filter(|_| mark.joined) {
                Some(run) => run.push(mark.at),
                None => runs.push(vec![mark.at]),
            }
        }
        if let Some(last) = runs.last_mut().and_then(|run| run.last_mut()) {
            *last = head;
        }
        runs
    }
}
