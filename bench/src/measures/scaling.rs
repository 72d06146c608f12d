//! How Hazumi's time and memory grow from a tenth of a scene to all of it.

use anyhow::Result;

use super::heading;
use crate::engines::Engine;
use crate::layout::Layout;
use crate::options::{Options, name};
use crate::{memory, race::race};

fn table(
    title: &str,
    unit: &str,
    options: &Options,
    cost: impl Fn(&[Layout; 2]) -> Result<[f64; 2]>,
) -> Result<()> {
    let (tenth, full) = (format!("{unit} at a tenth"), format!("{unit} at full size"));
    heading(title, &["Scene", "Moving bodies", "Times as many", &tenth, &full, "Times as much"]);
    for scene in options.chosen_scenes() {
        let layouts = [0.1, 1.0].map(|share| scene.layout(options.seed, share * options.scale));
        let ([few, many], [low, high]) = (layouts.each_ref().map(Layout::movers), cost(&layouts)?);
        // Rows and columns are whole, so the small scene is seldom exactly a tenth.
        let (name, count) = (name(scene), many as f64 / few as f64);
        println!(
            "| {name:<8} | {many:>5} | {count:>4.1}× | {low:>7.4} | {high:>7.4} | {:>4.1}× |",
            high / low
        );
    }
    Ok(())
}

pub fn time(options: &Options) -> Result<()> {
    table("Time, from a tenth of a scene to all of it", "ms a step", options, |layouts| {
        let times =
            race(&layouts.each_ref().map(|layout| (Engine::Hazumi, layout)), options.steps, options.runs)?;
        Ok([times[0].mean, times[1].mean])
    })
}

pub fn memory(options: &Options) -> Result<()> {
    let megabytes = |layout: &Layout| {
        let (bytes, result) = memory::peak(|| Engine::Hazumi.load(layout)?.advance(options.steps));
        result.map(|_| bytes as f64 / 1e6)
    };
    table("Most memory held, from a tenth of a scene to all of it", "MB", options, |[few, many]| {
        Ok([megabytes(few)?, megabytes(many)?])
    })
}
