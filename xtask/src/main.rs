//! The project's tasks, run as `cargo xtask TASK`. Each sets up what it needs.

mod bench;
mod bounds_failures;
mod checks;
mod install;
mod portable;
mod process;
mod setup;
mod toolchain;
mod wasm;
mod web;

use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str = "\
Usage: cargo xtask TASK

  play [VITE OPTIONS]  Build the package and serve the playground on localhost
  site                 Build the playground to static files, in target/site
  test [rust|web]      Run every check, or one half of them
  test install         Install from the crates' packages and from git, with cargo and npm; try Jest and Vitest
  test portable        Build on the oldest Rust, and check the pinned states on AArch64 and in Firefox
  bench [ARGUMENTS]    Run the benchmarks
  package              Build the npm package, in dist
  wasm                 Build only the WebAssembly, in web/generated
  size                 Report the download size of the npm package

Environment:
  HAZUMI_SKIP_WASM=1   Keep the WebAssembly that is already in web/generated
  HAZUMI_CHROMIUM      The browser for tests, if Chromium is not on PATH
  HAZUMI_FIREFOX       The same for Firefox, in `test portable`";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["play", options @ ..] => web::play(options),
        ["site"] => web::package().and_then(|()| web::site()),
        ["test"] => checks::all(),
        ["test", "rust"] => checks::rust(),
        ["test", "web"] => checks::web(),
        ["test", "install"] => install::all(),
        ["test", "portable"] => portable::all(),
        ["bench", arguments @ ..] => bench::run(arguments),
        ["package"] => web::package(),
        ["wasm"] => wasm::build(),
        ["size"] => web::size(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("`{}` is not a task\n\n{USAGE}", arguments.join(" ")),
    }
}
