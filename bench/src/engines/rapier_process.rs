//! Rapier wants `target-cpu=native`, and Hazumi must be timed without it. So Rapier runs in a second
//! build of this program, which times its own steps. A request is a number of steps, or `null` for the states.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};

use super::{Simulation, State};
use crate::layout::Layout;

pub struct RapierProcess {
    child: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl RapierProcess {
    pub fn new(layout: &Layout) -> Result<Self> {
        let mut child = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--release", "--features", "rapier", "--target-dir", "target/native"])
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env("RUSTFLAGS", "-C target-cpu=native")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let requests = child.stdin.take().context("no pipe to Rapier")?;
        let answers = BufReader::new(child.stdout.take().context("no pipe from Rapier")?);
        let mut process = Self { child, requests, answers };
        process.ask::<()>(layout)?;
        Ok(process)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: impl Serialize) -> Result<T> {
        writeln!(self.requests, "{}", serde_json::to_string(&request)?).context("Rapier stopped")?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        serde_json::from_str(&answer).context("Rapier stopped")
    }
}

impl Simulation for RapierProcess {
    fn advance(&mut self, steps: u32) -> Result<Vec<f64>> {
        self.ask(steps)
    }

    fn states(&mut self) -> Result<Vec<State>> {
        self.ask(())
    }
}

impl Drop for RapierProcess {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
