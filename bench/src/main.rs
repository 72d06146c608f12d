//! Times Hazumi beside other engines. Run it with `cargo xtask bench`.

// The build with Rapier only serves the other build's requests.
#![cfg_attr(feature = "rapier", allow(dead_code))]

mod chart;
mod engines;
mod layout;
mod measures;
mod memory;
mod options;
mod quality;
mod race;
mod scene_file;
mod scenes;

use anyhow::Result;
use clap::ValueEnum;

use measures::{cliffs, node, queries, scaling, speed};
use options::{Measure, Options};

fn run(measure: Measure, options: &Options) -> Result<()> {
    match measure {
        Measure::Speed => speed::speed(options),
        Measure::Small => speed::small(options),
        Measure::Queries => queries::queries(options),
        Measure::Walls => cliffs::walls(options),
        Measure::Edits => cliffs::edits(options),
        Measure::Press => cliffs::press(options),
        Measure::Crowds => cliffs::crowds(options),
        Measure::Scaling => scaling::time(options),
        Measure::Memory => scaling::memory(options),
        Measure::Threads => speed::threads(options),
        Measure::Wasm => node::wasm(options),
        Measure::All => {
            let mut each = Measure::value_variants().iter().filter(|&&each| each != Measure::All);
            each.try_for_each(|&each| run(each, options))
        }
        _ => node::script(measure, options, &[]),
    }
}

#[cfg(not(feature = "rapier"))]
fn main() -> Result<()> {
    let options = <Options as clap::Parser>::parse();
    options.check()?;
    options.measures.iter().try_for_each(|&measure| run(measure, &options))
}

#[cfg(feature = "rapier")]
fn main() -> Result<()> {
    engines::rapier::serve()
}
