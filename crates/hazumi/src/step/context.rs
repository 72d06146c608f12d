//! What every stage may read, and none may change.

use crate::Settings;
use crate::base::executor::Executor;
use crate::model::link::Links;

#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub settings: &'a Settings,
    pub links: &'a Links,
    pub executor: &'a Executor,
    /// The length of the step, in seconds. Times within it run from 0 to this.
    pub duration: f64,
    /// How many steps came before.
    pub steps: u64,
}

impl<'a> StepContext<'a> {
    pub fn new(settings: &'a Settings, links: &'a Links, executor: &'a Executor, steps: u64) -> Self {
        Self { settings, links, executor, steps, duration: settings.duration() }
    }

    /// The usual substeps in a second.
    pub fn substep_rate(&self) -> f64 {
        self.settings.step_rate * f64::from(self.settings.substeps())
    }
}
