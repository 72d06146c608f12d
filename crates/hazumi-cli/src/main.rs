//! The `hazumi` command: plays, renders, plots and traces scenes.

mod check;
mod input;
mod limits;
mod listing;
mod new;
#[cfg(feature = "render")]
mod output;
#[cfg(feature = "render")]
mod picture;
#[cfg(feature = "play")]
mod play;
#[cfg(feature = "render")]
mod plot;
#[cfg(feature = "render")]
mod render;
mod replay;
mod scene_file;
mod spring;
mod terminal;
mod trace;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Plays, renders, plots and traces 2D physics scenes.
#[derive(Parser)]
#[command(name = "hazumi", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene in a window, reloading it when its file is saved
    #[cfg(feature = "play")]
    Play(play::Args),
    /// Draw a scene as an animation, a still or numbered frames
    #[cfg(feature = "render")]
    Render(render::Args),
    /// Chart position, speed and energy over time
    #[cfg(feature = "render")]
    Plot(plot::Args),
    /// Print the motion of every body as CSV
    Trace(trace::Args),
    /// Find a scene's errors and likely slips
    Check(check::Args),
    /// Start a scene file
    New(new::Args),
    /// Convert between the ways of describing a spring, and print its CSS
    Spring(spring::Args),
    /// Print the JSON Schema of scene files
    Schema,
    /// Print a shell's completion script
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn run(command: Option<Command>) -> Result<()> {
    let Some(command) = command else { return listing::run(&Cli::command()) };
    match command {
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(args),
        #[cfg(feature = "render")]
        Command::Render(args) => render::run(&args),
        #[cfg(feature = "render")]
        Command::Plot(args) => plot::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Check(args) => check::run(&args),
        Command::New(args) => new::run(&args),
        Command::Spring(args) => spring::run(&args),
        Command::Schema => Ok(io::stdout().write_all(hazumi_scene::SCHEMA.as_bytes())?),
        Command::Completions { shell } => {
            // Not straight to standard output, where the generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hazumi", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

/// Whether the reader, such as `head`, has simply seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
