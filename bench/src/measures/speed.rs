//! The cost of a step, beside other engines'.

use anyhow::{Context, Result, ensure};

use super::{heading, show_engine, show_ratio, speedup};
use crate::engines::Engine;
use crate::options::{Options, name};
use crate::race::{geometric_mean, race};
use crate::scenes::Scene;
use crate::{chart, quality};

/// Prints one table, and gives each scene's mean times.
fn compare(title: &str, options: &Options, scenes: &[Scene], runs: u32) -> Result<Vec<chart::Row>> {
    heading(
        &format!("{title}, over {} steps on one thread; the median of {runs}", options.steps),
        &[
            "Scene",
            "Engine",
            "Mean, ms",
            "99th percentile, ms",
            "Hazumi is faster by",
            "At the 99th",
            "At the end",
        ],
    );
    let (mut rows, mut ratios) = (Vec::new(), Vec::new());
    for &scene in scenes {
        let layout = scene.layout(options.seed, options.scale);
        let engines = options.engines_that(|engine| engine != Engine::Matter && engine.runs(scene));
        let runners: Vec<_> = engines.iter().map(|&engine| (engine, &layout)).collect();
        let outcomes = race(&runners, options.steps, runs)?;
        for (index, (&engine, outcome)) in engines.iter().zip(&outcomes).enumerate() {
            let by_mean = speedup(&engines, index, |index| outcomes[index].mean);
            let by_p99 = speedup(&engines, index, |index| outcomes[index].p99);
            ratios.extend(by_mean.zip(by_p99).map(|(mean, p99)| (engine, [mean, p99])));
            println!(
                "| {:<14} | {} | {:>8.4} | {:>8.4} | {} | {} | {} |",
                name(scene),
                show_engine(engine),
                outcome.mean,
                outcome.p99,
                show_ratio(by_mean),
                show_ratio(by_p99),
                quality::remark(scene, &layout, &outcome.states)
            );
        }
        rows.push((
            name(scene),
            engines.into_iter().zip(outcomes.iter().map(|outcome| outcome.mean)).collect(),
        ));
    }
    for &engine in &options.engines {
        let own: Vec<_> = ratios.iter().filter(|(peer, _)| *peer == engine).map(|(_, pair)| pair).collect();
        if own.len() == scenes.len() && own.len() > 1 {
            let [mean, p99] =
                [0, 1].map(|at| show_ratio(Some(geometric_mean(own.iter().map(|pair| pair[at])))));
            println!("| Geometric mean | {} | {:8} | {:8} | {mean} | {p99} | |", show_engine(engine), "", "");
        }
    }
    Ok(rows)
}

pub fn speed(options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for (title, scenes) in options.tables() {
        rows.extend(compare(&title, options, scenes, options.runs)?);
    }
    if let Some(path) = &options.chart {
        std::fs::write(path, chart::draw(&rows)?)
            .with_context(|| format!("can't write the chart to {}", path.display()))?;
    }
    Ok(())
}

/// A run of ten bodies lasts a few milliseconds, so it takes many to give a steady figure.
const SMALL_RUNS: u32 = 50;

pub fn small(options: &Options) -> Result<()> {
    let options = Options { engines: options.engines_that(Engine::is_complete), ..options.clone() };
    compare("Ten bodies", &options, &[Scene::Ten], SMALL_RUNS * options.runs).map(drop)
}

pub fn threads(options: &Options) -> Result<()> {
    heading("Two threads", &["Scene", "Bodies", "ms on one", "ms on two", "Faster by"]);
    let usual = [Scene::Pile, Scene::Gas, Scene::Ten];
    for &scene in if options.scenes.is_empty() { &usual[..] } else { &options.scenes } {
        let layout = scene.layout(options.seed, options.scale);
        let runs = options.runs * if scene == Scene::Ten { SMALL_RUNS } else { 1 };
        let times = race(&[(Engine::Hazumi, &layout), (Engine::HazumiOnTwo, &layout)], options.steps, runs)?;
        let (one, two) = (times[0].mean, times[1].mean);
        ensure!(times[0].states == times[1].states, "two threads gave other bits than one");
        println!("| {:<8} | {} | {one:.4} | {two:.4} | {:.2}× |", name(scene), layout.movers(), one / two);
    }
    Ok(())
}
