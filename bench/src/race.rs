//! Timing several runners in turn, so that a busy spell on the machine slows them all alike.

use anyhow::Result;

use crate::engines::{Engine, State};
use crate::layout::Layout;

/// The steps in a turn.
const TURN: u32 = 30;

/// Times are a step's milliseconds.
pub struct Outcome {
    pub mean: f64,
    pub p99: f64,
    pub states: Vec<State>,
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = sorted(values);
    0.5 * (values[(values.len() - 1) / 2] + values[values.len() / 2])
}

/// By nearest rank: of 600 steps, six are slower.
fn p99(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = sorted(values);
    values[(99 * values.len()).div_ceil(100) - 1]
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    libm::exp(mean(&values.into_iter().map(libm::log).collect::<Vec<_>>()))
}

/// Measures each runner in turn, so many times over, and gives each one's median.
pub fn in_turn<T>(
    runners: &mut [T],
    rounds: u32,
    mut measure: impl FnMut(&mut T) -> Result<f64>,
) -> Result<Vec<f64>> {
    let mut samples = vec![Vec::new(); runners.len()];
    for _ in 0..rounds {
        for (runner, samples) in runners.iter_mut().zip(&mut samples) {
            samples.push(measure(runner)?);
        }
    }
    Ok(samples.into_iter().map(median).collect())
}

/// Steps each layout on its engine, afresh for each run.
pub fn race(runners: &[(Engine, &Layout)], steps: u32, runs: u32) -> Result<Vec<Outcome>> {
    let mut times = vec![vec![Vec::new(); runs as usize]; runners.len()];
    let mut worlds = Vec::new();
    for run in 0..runs as usize {
        worlds.clear();
        for (engine, layout) in runners {
            worlds.push(engine.load(layout)?);
        }
        for done in (0..steps).step_by(TURN as usize) {
            for (world, times) in worlds.iter_mut().zip(&mut times) {
                times[run].extend(world.advance(TURN.min(steps - done))?);
            }
        }
    }
    let outcomes = worlds.iter_mut().zip(times).map(|(world, runs)| {
        // Runs repeat exactly, so each step's own median leaves out the moments when the process was not running.
        let typical = (0..steps as usize).map(|step| median(runs.iter().map(|run| run[step])));
        let mean = median(runs.iter().map(|run| mean(run)));
        Ok(Outcome { mean, p99: p99(typical), states: world.states()? })
    });
    outcomes.collect()
}
