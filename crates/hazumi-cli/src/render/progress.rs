//! How far a run has got.

use hazumi_scene::Scene;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// May have a fraction, but never one that only rounding made.
pub fn steps_in(seconds: f64, scene: &Scene) -> f64 {
    let steps = seconds * scene.world().settings().step_rate;
    if (steps - steps.round()).abs() < 1e-6 { steps.round() } else { steps }
}

/// Counts steps. It shows only on a terminal.
pub fn bar(seconds: f64, scene: &Scene) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
    ProgressBar::new(steps_in(seconds, scene).ceil() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
