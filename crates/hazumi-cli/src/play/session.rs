//! Everything about playing a scene that needs no window: time, reloading and recording.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use hazumi::{Clock, Vec2};
use hazumi_scene::{Scene, Source};

use super::watch::Watch;
use crate::input::Recording;
use crate::output::Staging;
use crate::picture::{Images, Picture, Trails};
use crate::scene_file::{SceneFile, Stepping};
use crate::terminal::{count, say};

/// One run of a scene, from its start.
struct Take {
    scene: Scene,
    clock: Clock,
    trails: Trails,
    recording: Recording,
}

impl Take {
    fn new(scene: Scene) -> Result<Self> {
        let (clock, trails) = (Clock::new(scene.world().settings().step_rate)?, Trails::new(&scene, None)?);
        Ok(Self { scene, clock, trails, recording: Recording::default() })
    }
}

pub struct Session {
    path: PathBuf,
    stepping: Option<Stepping>,
    watch: Watch,
    /// The last version that loaded, as it starts.
    start: Scene,
    images: Images,
    take: Take,
    /// Where the mouse or finger last was, which a restart keeps.
    pointer: Option<Vec2>,
    pub is_paused: bool,
    /// What is wrong with the file as it was last saved.
    pub error: Option<String>,
}

impl Session {
    /// A file that exists but has a mistake opens empty, showing it, ready to be mended.
    pub fn open(path: PathBuf, stepping: Option<Stepping>, is_paused: bool) -> Result<Self> {
        let mut watch = Watch::default();
        watch.add(path.clone());
        let file = SceneFile::open(&path)?;
        let empty = SceneFile { path: path.clone(), source: Source::new("{}") };
        let (start, images) = (empty.load(None)?, Images::load(&empty)?);
        let take = Take::new(start.clone())?;
        let mut session =
            Self { path, stepping, watch, start, images, take, pointer: None, is_paused, error: None };
        session.load(Ok(file));
        Ok(session)
    }

    pub fn scene(&self) -> &Scene {
        &self.take.scene
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.take.scene
    }

    pub fn picture(&self) -> Picture<'_> {
        let Take { scene, clock, trails, .. } = &self.take;
        Picture {
            scene,
            images: &self.images,
            trails,
            blend: if self.is_paused { 1.0 } else { clock.blend() },
        }
    }

    pub fn title(&self) -> String {
        let state = match (&self.error, self.is_paused) {
            (Some(_), _) => " (error)".into(),
            (None, true) => format!(" (paused at step {})", self.scene().world().steps()),
            (None, false) => String::new(),
        };
        format!("{}{state} - Hazumi", self.path.display())
    }

    /// Returns whether there was anything to reload.
    pub fn reload_if_saved(&mut self) -> bool {
        let saved = self.watch.poll();
        if saved {
            self.load(SceneFile::open(&self.path));
        }
        saved
    }

    /// On an error, the last good scene runs on.
    fn load(&mut self, file: Result<SceneFile>) {
        let loaded = file.and_then(|file| {
            let start = file.load(self.stepping)?;
            start.images().into_iter().for_each(|name| self.watch.add(file.image_path(name)));
            (self.images, self.start) = (Images::load(&file)?, start);
            self.restart()
        });
        self.error = None;
        loaded.unwrap_or_else(|error| self.report(&error));
    }

    fn report(&mut self, error: &anyhow::Error) {
        say(format_args!("error: {error:#}"));
        self.error = Some(format!("{error:#}"));
    }

    pub fn restart(&mut self) -> Result<()> {
        self.take = Take::new(self.start.clone())?;
        self.pointer.map_or(Ok(()), |at| self.move_pointer(at))
    }

    pub fn move_pointer(&mut self, at: Vec2) -> Result<()> {
        self.take.scene.set_pointer(at)?;
        self.pointer = Some(at);
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        let due = if self.is_paused { 0 } else { self.take.clock.advance(seconds) };
        (0..due).try_for_each(|_| self.step())
    }

    pub fn step(&mut self) -> Result<()> {
        let Take { scene, trails, recording, .. } = &mut self.take;
        let step = scene.world().steps();
        scene.step();
        recording.record(step, scene.input());
        trails.extend(scene)
    }

    /// Whether the picture stays as it is until there is input.
    pub fn is_still(&self) -> bool {
        self.is_paused || (self.scene().is_at_rest() && self.take.trails.are_points())
    }

    pub fn save_recording(&self, path: &Path) -> Result<()> {
        let steps = self.scene().world().steps();
        if steps == 0 {
            say("No step was taken, so nothing was recorded.");
            return Ok(());
        }
        let (staging, mut out) = Staging::single(path)?;
        self.take.recording.write(&mut out, steps)?;
        out.flush()?;
        staging.commit()?;
        say(format_args!("Wrote {}: {}. Replay it with --input.", path.display(), count(steps, "step")));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use hazumi::Vec2;

    use super::*;
    use crate::replay::{self, Replay};

    #[test]
    fn a_recording_replays_to_the_same_bits() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let input = folder.path().join("input.csv");
        for name in ["yoyo", "spring", "cradle", "car"] {
            let mut session = Session::open(name.into(), None, false)?;
            for frame in 0..150 {
                let scene = session.scene_mut();
                scene.set_pointer(scene.size() * 0.5 + Vec2::from_angle(f64::from(frame) / 7.0) * 100.0)?;
                scene.set_down(frame % 20 < 13);
                // Taps shorter than a step.
                scene.set_key("ArrowRight", frame % 3 == 0);
                scene.set_key("ArrowRight", frame % 50 > 30);
                session.advance([0.004, 0.017, 0.05, 0.009][frame as usize % 4])?;
            }
            session.step()?;
            session.save_recording(&input)?;

            let args = replay::Args { scene: name.into(), stepping: None, input: Some(input.clone()) };
            let mut replay = Replay::new(&SceneFile::open(&args.scene)?, &args)?;
            (0..session.scene().world().steps()).try_for_each(|_| replay.step())?;
            let states = |scene: &Scene| -> Vec<_> {
                scene.world().bodies().map(|body| (body.pose(), body.velocity(), body.spin())).collect()
            };
            assert_eq!(states(&replay.scene), states(session.scene()), "{name}");
        }
        Ok(())
    }
}
