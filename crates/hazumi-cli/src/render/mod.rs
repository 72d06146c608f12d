//! `hazumi render`: a scene as an animation, a still or numbered frames. One frame is held at a time.

mod apng;
mod change;
mod frames;
mod gif;
mod palette;
pub mod progress;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::ProgressBar;

use crate::output::{self, Staging};
use crate::picture::{Images, Picture, Raster, Svg, Trails};
use crate::replay::{self, Length, Replay};
use crate::scene_file::SceneFile;
use crate::terminal::{count, say};
use frames::Pattern;

/// A GIF's delays count in hundredths of a second, and browsers slow down any under two.
const GIF_RATE: u16 = 50;
const USUAL_RATE: u16 = 60;
const MOVING_TRAIL_SECONDS: f64 = 1.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: replay::Args,
    /// An animation (.gif, .apng), a still of the last moment (.png, .svg), or numbered frames (out/%04d.png)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    length: Length,
    /// Frames a second [default: 60, or 50 for a GIF]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=240))]
    fps: Option<u16>,
    /// Pixels to one of the scene's
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
    /// Draw every moving body's path: all of it in a still, its last second in an animation, or its last S
    #[arg(long, value_name = "S", require_equals = true)]
    trails: Option<Option<f64>>,
}

enum Format {
    Gif,
    Apng,
    Png,
    Svg,
    Frames(Pattern),
}

impl Args {
    fn format(&self) -> Result<Format> {
        Ok(match (output::extension(&self.output).as_str(), Pattern::of(&self.output)) {
            ("png", Some(pattern)) => Format::Frames(pattern),
            ("gif", None) => Format::Gif,
            ("apng", None) => Format::Apng,
            ("png", None) => Format::Png,
            ("svg", None) => Format::Svg,
            ("gif" | "apng" | "svg", Some(_)) => bail!("numbered frames must be PNG, as in frames/%04d.png"),
            _ => bail!(
                "{} is not in a known format. Use .gif, .apng, .png or .svg, or for video tools frames/%04d.png",
                self.output.display()
            ),
        })
    }

    fn frame_rate(&self, format: &Format) -> Result<u16> {
        let is_gif = matches!(format, Format::Gif);
        let rate = self.fps.unwrap_or(if is_gif { GIF_RATE } else { USUAL_RATE });
        ensure!(
            !is_gif || rate <= GIF_RATE,
            "a GIF can't show over {GIF_RATE} frames a second. Use .apng, or a lower --fps"
        );
        Ok(rate)
    }
}

/// A scene that can be wound forward to any time.
struct Film {
    replay: Replay,
    images: Images,
    trails: Trails,
    progress: ProgressBar,
}

impl Film {
    fn at(&mut self, seconds: f64) -> Result<Picture<'_>> {
        let due = progress::steps_in(seconds, &self.replay.scene);
        while (self.replay.scene.world().steps() as f64) < due {
            self.replay.step()?;
            self.trails.extend(&self.replay.scene)?;
            self.progress.inc(1);
        }
        let blend = 1.0 - (due.ceil() - due);
        Ok(Picture { scene: &self.replay.scene, images: &self.images, trails: &self.trails, blend })
    }
}

/// Takes frames in order.
trait Animation {
    fn add(&mut self, frame: &Raster) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}

pub fn run(args: &Args) -> Result<()> {
    output::discard_on_interrupt()?;
    let format = args.format()?;
    let rate = args.frame_rate(&format)?;
    let is_still = matches!(format, Format::Png | Format::Svg);
    ensure!(args.scale > 0.0 && args.scale.is_finite(), "--scale must be above 0, not {}", args.scale);
    let trail = args
        .trails
        .map(|seconds| seconds.unwrap_or(if is_still { f64::INFINITY } else { MOVING_TRAIL_SECONDS }));
    ensure!(trail.is_none_or(|seconds| seconds >= 0.0), "--trails must be 0 seconds or more");

    let file = SceneFile::open(&args.replay.scene)?;
    let replay = Replay::new(&file, &args.replay)?;
    let images = Images::load(&file)?;
    ensure!(
        !images.came_from(&args.output),
        "{} is one of the scene's images. Choose another name",
        args.output.display()
    );
    let seconds = args
        .length
        .seconds(&replay, if is_still && trail.is_none() { 0.0 } else { Length::USUAL_SECONDS })?;
    let trails = Trails::new(&replay.scene, trail)?;
    let mut film = Film { progress: progress::bar(seconds, &replay.scene), replay, images, trails };

    let summary = if is_still {
        still(args, &format, &mut film, seconds)?
    } else {
        animation(args, format, &mut film, seconds, rate)?
    };
    film.progress.finish_and_clear();
    say(format_args!("Wrote {}: {summary}.", args.output.display()));
    Ok(())
}

fn raster(args: &Args, film: &Film) -> Result<Raster> {
    Raster::new(film.replay.scene.size(), args.scale).map_err(|error| anyhow!("{error}. Use a lower --scale"))
}

fn still(args: &Args, format: &Format, film: &mut Film, seconds: f64) -> Result<String> {
    let raster = matches!(format, Format::Png).then(|| raster(args, film)).transpose()?;
    let (staging, mut out) = Staging::single(&args.output)?;
    let picture = film.at(seconds)?;
    if let Some(mut raster) = raster {
        picture.draw(&mut raster)?;
        raster.write_png(&mut out)?;
    } else {
        let mut svg = Svg::begin(&mut out, picture.scene.size(), args.scale, picture.scene.title())?;
        picture.draw(&mut svg)?;
        svg.finish()?;
    }
    out.flush()?;
    staging.commit()?;
    Ok(format!("the scene at {seconds:.2} s"))
}

fn animation(args: &Args, format: Format, film: &mut Film, seconds: f64, rate: u16) -> Result<String> {
    let mut raster = raster(args, film)?;
    let frames = ((seconds * f64::from(rate)).round() as u32).max(1);
    let mut animation: Box<dyn Animation> = match format {
        Format::Frames(pattern) => Box::new(frames::Frames::new(&args.output, pattern)?),
        Format::Gif => Box::new(gif::Gif::new(&args.output, &raster, rate)?),
        _ => Box::new(apng::Apng::new(&args.output, &raster, rate, frames)?),
    };
    for frame in 0..frames {
        film.at(f64::from(frame) / f64::from(rate))?.draw(&mut raster)?;
        animation.add(&raster)?;
    }
    film.progress.finish_and_clear();
    animation.finish()?;
    let (width, height) = (raster.pixmap.width(), raster.pixmap.height());
    Ok(format!("{} of {width} × {height}, {rate} a second", count(frames.into(), "frame")))
}
