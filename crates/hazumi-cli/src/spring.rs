//! `hazumi spring`: one spring in every description, and as CSS.

use std::io::{self, Write};

use anyhow::Result;
use hazumi::motion::css_easing;
use hazumi_scene::{Value, read_tuning};

const FRAME_RATE: f64 = 60.0;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Give one description. What it leaves out has the same default as in a scene file."
)]
pub struct Args {
    /// Undamped swings a second
    #[arg(long, value_name = "HZ", help_heading = "By frequency")]
    frequency: Option<f64>,
    /// 0 swings for ever; 1 just avoids overshoot
    #[arg(long, value_name = "RATIO", help_heading = "By frequency")]
    damping_ratio: Option<f64>,
    /// Force for each unit of stretch
    #[arg(long, help_heading = "By stiffness")]
    stiffness: Option<f64>,
    /// Force for each unit of speed
    #[arg(long, help_heading = "By stiffness")]
    damping: Option<f64>,
    /// The mass that they act on
    #[arg(long, help_heading = "By stiffness")]
    mass: Option<f64>,
    /// Seconds that it seems to take
    #[arg(long, value_name = "S", help_heading = "By duration")]
    duration: Option<f64>,
    /// From -1 (sluggish) through 0 (no overshoot) to 1 (swings for ever)
    #[arg(long, help_heading = "By duration")]
    bounce: Option<f64>,
    /// The share of the distance added to the velocity each frame
    #[arg(long, help_heading = "Per frame")]
    spring: Option<f64>,
    /// The share of the velocity kept each frame
    #[arg(long, requires = "spring", help_heading = "Per frame")]
    friction: Option<f64>,
    /// Frames a second
    #[arg(long, value_name = "HZ", requires = "spring", help_heading = "Per frame")]
    frame_rate: Option<f64>,
    /// The easing's speed at the start, in whole distances a second
    #[arg(long, default_value_t = 0.0, help_heading = "CSS")]
    velocity: f64,
    /// Print only the duration and easing
    #[arg(long, help_heading = "CSS")]
    css: bool,
}

impl Args {
    /// As a scene file would say it, so that both get the same defaults and checks.
    fn description(&self) -> Value {
        let given = |keys: &[(&str, Option<f64>)]| -> Vec<_> {
            keys.iter().filter_map(|&(key, value)| Some((key.to_owned(), Value::from(value?)))).collect()
        };
        let mut keys = given(&[
            ("frequency", self.frequency),
            ("dampingRatio", self.damping_ratio),
            ("stiffness", self.stiffness),
            ("damping", self.damping),
            ("mass", self.mass),
            ("duration", self.duration),
            ("bounce", self.bounce),
        ]);
        let per_frame =
            given(&[("spring", self.spring), ("friction", self.friction), ("frameRate", self.frame_rate)]);
        if !per_frame.is_empty() {
            keys.push(("perFrame".into(), Value::Object(per_frame)));
        }
        Value::Object(keys)
    }
}

/// To six significant figures.
fn short(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

pub fn run(args: &Args) -> Result<()> {
    let tuning = read_tuning(&args.description())?;
    let easing = css_easing(tuning, args.velocity);
    let mut out = io::stdout().lock();
    if args.css {
        return Ok(writeln!(out, "{}", easing?)?);
    }
    let easing = if tuning.damping_ratio() < 0.001 { None } else { Some(easing?) };

    let (mass, rate) = (args.mass.unwrap_or(1.0), args.frame_rate.unwrap_or(FRAME_RATE));
    let [frequency, ratio, stiffness, damping, duration, bounce] = [
        tuning.frequency(),
        tuning.damping_ratio(),
        tuning.stiffness(mass),
        tuning.damping(mass),
        tuning.duration(),
        tuning.bounce(),
    ]
    .map(short);
    writeln!(out, r#""frequency": {frequency}, "dampingRatio": {ratio}"#)?;
    writeln!(out, r#""stiffness": {stiffness}, "damping": {damping}, "mass": {mass}"#)?;
    writeln!(out, r#""duration": {duration}, "bounce": {bounce}"#)?;
    let [spring, friction] = <[f64; 2]>::from(tuning.per_frame(rate)).map(short);
    let swing_rate = frequency * (1.0 - ratio * ratio).max(0.0).sqrt();
    if swing_rate <= rate / 2.0 && spring.is_finite() {
        writeln!(
            out,
            r#""perFrame": {{ "spring": {spring}, "friction": {friction}, "frameRate": {rate} }}"#
        )?;
    } else {
        writeln!(out, "It is too quick for per-frame constants at {rate} frames a second.")?;
    }

    match easing {
        Some(easing) => {
            writeln!(out, "\nIt settles in {} s.\n\ntransition: transform {easing};", easing.duration)?
        }
        None => writeln!(out, "\nIt hardly settles, so it has no CSS easing.")?,
    }
    Ok(())
}
