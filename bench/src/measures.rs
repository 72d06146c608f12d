//! Each measure prints a Markdown table.

use anyhow::{Context, Result};

use crate::engines::{Engine, State};
use crate::layout::Layout;
use crate::scenes::Scene;
use crate::{Options, memory, name, quality};

/// Runners take turns of this many steps, so that a busy spell on the machine slows them all alike.
const TURN: u32 = 30;

#[derive(Clone)]
struct Outcome {
    /// A step's mean, in the best run.
    milliseconds: f64,
    states: Vec<State>,
}

fn race(runners: &[(Engine, &Layout)], steps: u32, runs: u32) -> Result<Vec<Outcome>> {
    let mut best = vec![Outcome { milliseconds: f64::INFINITY, states: Vec::new() }; runners.len()];
    for _ in 0..runs {
        let mut worlds =
            runners.iter().map(|(engine, layout)| engine.load(layout)).collect::<Result<Vec<_>>>()?;
        let mut seconds = vec![0.0; worlds.len()];
        for done in (0..steps).step_by(TURN as usize) {
            for (world, total) in worlds.iter_mut().zip(&mut seconds) {
                *total += world.advance(TURN.min(steps - done))?.as_secs_f64();
            }
        }
        for ((world, total), best) in worlds.iter_mut().zip(seconds).zip(&mut best) {
            let milliseconds = best.milliseconds.min(1000.0 * total / f64::from(steps));
            *best = Outcome { milliseconds, states: world.states()? };
        }
    }
    Ok(best)
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn comparison(
    title: &str,
    options: &Options,
    scenes: &[Scene],
    runs: u32,
) -> Result<Vec<(String, Vec<f64>)>> {
    let mut rows = Vec::new();
    heading(title, &["Scene", "Engine", "ms a step", "Hazumi is faster by", "At the end"]);
    for &scene in scenes {
        let layout = scene.layout(options.seed, options.scale);
        let runners: Vec<_> = options.engines.iter().map(|&engine| (engine, &layout)).collect();
        let outcomes = race(&runners, options.steps, runs)?;
        let results = || options.engines.iter().zip(&outcomes);
        let ours =
            results().find(|(engine, _)| **engine == Engine::Hazumi).map(|(_, ours)| ours.milliseconds);
        for (&engine, Outcome { milliseconds, states }) in results() {
            let ratio =
                ours.filter(|_| engine != Engine::Hazumi).map(|ours| format!("{:.2}×", milliseconds / ours));
            println!(
                "| {:<12} | {:<6} | {milliseconds:>9.4} | {:>7} | {} |",
                name(scene),
                format!("{engine:?}"),
                ratio.unwrap_or_default(),
                quality::remark(scene, &layout, states)
            );
        }
        rows.push((name(scene), outcomes.iter().map(|outcome| outcome.milliseconds).collect()));
    }
    Ok(rows)
}

pub fn speed(options: &Options) -> Result<()> {
    let title = format!("Speed, over {} steps on one thread", options.steps);
    let rows = comparison(&title, options, options.scenes_or(&Scene::MAIN), options.runs)?;
    if let Some(path) = &options.chart {
        std::fs::write(path, crate::chart::draw(&options.engines, &rows)?)
            .with_context(|| format!("can't write the chart to {}", path.display()))?;
    }
    Ok(())
}

/// A run lasts about a millisecond, so the best of many is needed.
pub fn small(options: &Options) -> Result<()> {
    let engines = options.engines.iter().copied().filter(|&engine| engine != Engine::Rapier).collect();
    comparison("Ten bodies", &Options { engines, ..options.clone() }, &[Scene::Ten], 50 * options.runs)
        .map(drop)
}

pub fn scaling(options: &Options) -> Result<()> {
    heading(
        "Ten times the bodies",
        &["Scene", "Engine", "Bodies", "Their cost, over a tenth as many", "Ten times as many, over that"],
    );
    for &scene in options.scenes_or(&[Scene::Pile, Scene::Gas]) {
        let layouts = [0.1, 1.0, 10.0].map(|factor| scene.layout(options.seed, factor * options.scale));
        for &engine in options.engines.iter().filter(|&&engine| engine != Engine::Rapier) {
            let times =
                race(&layouts.each_ref().map(|layout| (engine, layout)), options.steps, options.runs)?;
            let [below, above] =
                [0, 1].map(|index| times[index + 1].milliseconds / times[index].milliseconds);
            println!(
                "| {:<8} | {engine:?} | {} | {below:.1}× | {above:.1}× |",
                name(scene),
                layouts[1].movers()
            );
        }
    }
    Ok(())
}

pub fn threads(options: &Options) -> Result<()> {
    heading("Two threads", &["Scene", "Bodies", "ms on one", "ms on two", "Faster by"]);
    let large =
        options.scenes_or(&[Scene::Pile, Scene::Gas]).iter().flat_map(|&scene| [(scene, 10.0), (scene, 1.0)]);
    for (scene, factor) in large.chain([(Scene::Ten, 1.0)]) {
        let layout = scene.layout(options.seed, factor * options.scale);
        let runs = options.runs * if scene == Scene::Ten { 50 } else { 1 };
        let times = race(&[(Engine::Hazumi, &layout), (Engine::HazumiOnTwo, &layout)], options.steps, runs)?;
        let (one, two) = (times[0].milliseconds, times[1].milliseconds);
        anyhow::ensure!(times[0].states == times[1].states, "two threads gave other bits than one");
        println!("| {:<8} | {} | {one:.4} | {two:.4} | {:.2}× |", name(scene), layout.movers(), one / two);
    }
    Ok(())
}

pub fn cliffs(options: &Options) -> Result<()> {
    heading("Awkward crowds", &["Scene", "ms a step", "Plain scene", "ms a step", "Cost", "At the end"]);
    let pairs = [
        (Scene::MixedRadii, Scene::Pile),
        (Scene::FastInGas, Scene::HotGas),
        (Scene::FastInPile, Scene::Pile),
    ];
    for (awkward, plain) in pairs {
        let layouts = [awkward, plain].map(|scene| scene.layout(options.seed, options.scale));
        let times =
            race(&layouts.each_ref().map(|layout| (Engine::Hazumi, layout)), options.steps, options.runs)?;
        let (high, low) = (times[0].milliseconds, times[1].milliseconds);
        let remark = quality::remark(awkward, &layouts[0], &times[0].states);
        println!(
            "| {:<12} | {high:.3} | {:<4} | {low:.3} | {:.2}× | {remark} |",
            name(awkward),
            name(plain),
            high / low
        );
    }
    Ok(())
}

pub fn memory(options: &Options) -> Result<()> {
    // Long enough for the pile to have landed, which is when it has the most contacts.
    let steps = options.steps.min(90);
    heading(&format!("Memory, over {steps} steps"), &["Scene", "Balls", "Most held, MB", "ms a step"]);
    for &scene in options.scenes_or(&[Scene::Pile, Scene::Gas]) {
        let layout = scene.layout(options.seed, 100.0 * options.scale);
        let (time, usage) = memory::watch(|| Engine::Hazumi.load(&layout)?.advance(steps));
        let (megabytes, milliseconds) =
            (usage.peak_bytes as f64 / 1e6, 1000.0 * (time? / steps).as_secs_f64());
        println!("| {:<8} | {} | {megabytes:.0} | {milliseconds:.1} |", name(scene), layout.movers());
    }
    Ok(())
}

pub fn allocations(options: &Options) -> Result<()> {
    const WARM_UP: u32 = 5;
    const LAST: u32 = 60;
    let (first, last) = (format!("In the next {}", options.steps), format!("In {LAST} more"));
    heading(&format!("Allocations after {WARM_UP} steps"), &["Scene", &first, &last]);
    for &scene in options.scenes_or(&Scene::MAIN) {
        let mut world = Engine::Hazumi.load(&scene.layout(options.seed, options.scale))?;
        world.advance(WARM_UP)?;
        let mut count = |steps| {
            let (result, usage) = memory::watch(|| world.advance(steps));
            result.map(|_| usage.allocations)
        };
        println!("| {:<8} | {} | {} |", name(scene), count(options.steps)?, count(LAST)?);
    }
    Ok(())
}
