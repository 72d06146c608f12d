//! `hazumi plot`: position, speed and energy over time.

mod chart;
mod energy;
mod series;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use hazumi::{BodyId, BodyType};
use hazumi_scene::Scene;
use resvg::tiny_skia::Transform;

use crate::output::{self, Staging};
use crate::picture::{Raster, markup};
use crate::render::progress;
use crate::replay::{self, Length, Replay};
use crate::scene_file::SceneFile;
use crate::terminal::say;
use chart::{Chart, Panel};
use series::Series;

/// Pixels of a PNG to one of the chart's, so that it is sharp on dense screens.
const PNG_SCALE: f64 = 2.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: replay::Args,
    /// The chart, as .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    length: Length,
    /// A body to follow, by name or as #3; up to six [default: the first six that move]
    #[arg(long = "body", value_name = "NAME")]
    bodies: Vec<String>,
}

struct Followed {
    id: BodyId,
    /// x, y and speed.
    series: [Series; 3],
}

pub fn run(args: &Args) -> Result<()> {
    output::discard_on_interrupt()?;
    let format = output::extension(&args.output);
    ensure!(
        format == "svg" || format == "png",
        "{} is not in a known format. Use .svg or .png",
        args.output.display()
    );
    ensure!(
        args.bodies.len() <= chart::MOST_SERIES,
        "--body can be given at most {} times",
        chart::MOST_SERIES
    );
    let mut replay = Replay::new(&SceneFile::open(&args.replay.scene)?, &args.replay)?;
    let seconds = args.length.seconds(&replay, Length::USUAL_SECONDS)?;
    ensure!(seconds > 0.0, "--seconds must be above 0");
    let (staging, mut out) = Staging::single(&args.output)?;

    let chart = measure(args, &mut replay, seconds)?;
    let svg = chart.to_string();
    if format == "png" {
        let mut raster = Raster::new(chart.size(), PNG_SCALE)?;
        let scale = Transform::from_scale(PNG_SCALE as f32, PNG_SCALE as f32);
        resvg::render(&markup::parse(svg.as_bytes())?, scale, &mut raster.pixmap.as_mut());
        raster.write_png(&mut out)?;
    } else {
        out.write_all(svg.as_bytes())?;
    }
    out.flush()?;
    staging.commit()?;
    say(format_args!("Wrote {}.", args.output.display()));
    Ok(())
}

fn measure(args: &Args, replay: &mut Replay, seconds: f64) -> Result<Chart> {
    let follow =
        |scene: &Scene, id| Followed { id, series: [(); 3].map(|()| Series::new(scene.label(id), seconds)) };
    let named = |name: &String| replay.scene.body(name).map_err(|problem| anyhow!("--body: {problem}"));
    let mut followed =
        args.bodies.iter().map(|name| Ok(follow(&replay.scene, named(name)?))).collect::<Result<Vec<_>>>()?;
    let mut energies = energy::NAMES.map(|name| Series::new(name.into(), seconds));
    let bar = progress::bar(seconds, &replay.scene);
    loop {
        let (scene, world) = (&replay.scene, replay.scene.world());
        if args.bodies.is_empty() {
            let room = chart::MOST_SERIES - followed.len();
            followed.extend(new_movers(scene).into_iter().take(room).map(|id| follow(scene, id)));
        }
        for Followed { id, series } in &mut followed {
            let Ok(body) = world.body(*id) else { continue };
            let values = [body.position().x, body.position().y, body.velocity().length()];
            series.iter_mut().zip(values).for_each(|(series, value)| series.add(world.time(), value));
        }
        energies
            .iter_mut()
            .zip(energy::of(scene)?)
            .for_each(|(series, value)| series.add(world.time(), value));
        if world.steps() as f64 + 1.0 > progress::steps_in(seconds, scene) {
            break;
        }
        replay.step()?;
        bar.inc(1);
    }
    ensure!(!followed.is_empty(), "{} has no moving body to plot", args.replay.scene.display());

    let of_bodies = |index: usize| followed.iter().map(|body| body.series[index].clone()).collect();
    let panels = vec![
        Panel { title: "x, px", series: of_bodies(0), downwards: false },
        Panel { title: "y, px (down, as on screen)", series: of_bodies(1), downwards: true },
        Panel { title: "speed, px/s", series: of_bodies(2), downwards: false },
        Panel {
            title: "energy of the whole scene, mass·px²/s²", series: energies.into(), downwards: false
        },
    ];
    let title = Some(replay.scene.title()).filter(|title| !title.is_empty());
    Ok(Chart {
        title: title.map_or_else(|| args.replay.scene.display().to_string(), String::from),
        seconds,
        panels,
    })
}

/// The moving bodies that the scene started with, or that its last step made.
fn new_movers(scene: &Scene) -> Vec<BodyId> {
    let world = scene.world();
    let mut ids = if world.steps() == 0 {
        world.bodies().map(|body| body.id()).collect()
    } else {
        scene.added().to_vec()
    };
    ids.retain(|&id| world.body(id).is_ok_and(|body| body.body_type() != BodyType::Fixed));
    ids.sort_by_key(|&id| scene.number(id));
    ids
}
