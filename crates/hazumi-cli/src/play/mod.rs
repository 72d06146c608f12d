//! `hazumi play`: a scene in a window.

mod banner;
mod screen;
mod session;
mod watch;
mod window;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use winit::event_loop::EventLoop;

use crate::output::{self, Staging};
use crate::scene_file::Stepping;
use session::Session;
use window::Player;

const KEYS: &str =
    "Space or P pauses, . steps, R restarts, Esc quits. Hold Ctrl for a key that the scene uses.";

#[derive(clap::Args)]
#[command(after_help = KEYS)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    #[arg(default_value = "yoyo")]
    scene: PathBuf,
    /// Step this way, whatever the scene says
    #[arg(long)]
    stepping: Option<Stepping>,
    /// On quitting, save the input since the last restart, for the --input of trace, render and plot
    #[arg(long, value_name = "CSV")]
    record: Option<PathBuf>,
    /// Start paused
    #[arg(long)]
    paused: bool,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.record {
        ensure!(
            output::extension(path) == "csv",
            "--record needs a name that ends in .csv, not {}",
            path.display()
        );
        // Finding out at the end that it can't be written would lose the recording.
        Staging::single(path)?;
    }
    let session = Session::open(args.scene, args.stepping, args.paused)?;
    let events = EventLoop::new().map_err(no_display)?;
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;

    crate::terminal::say(KEYS);
    let mut player = Player::new(session, args.record, interrupted);
    events.run_app(&mut player).context("the window failed")?;
    player.outcome
}

fn no_display(error: winit::error::EventLoopError) -> anyhow::Error {
    // The library's message opens with a place in its own source, which is of no use to anyone.
    let cause = error.to_string();
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, cause)| cause);
    anyhow!(
        "there is no display to open a window on ({}).\n\
         To see a scene without one, draw it to a file: hazumi render SCENE -o scene.gif",
        cause.trim_end_matches('.')
    )
}
