//! Each measure prints a Markdown table.

pub mod cliffs;
pub mod node;
pub mod queries;
pub mod scaling;
pub mod speed;

use crate::engines::Engine;

fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// How many times as fast as the engine at `index` Hazumi is, if Hazumi ran and that is another engine.
fn speedup(engines: &[Engine], index: usize, time: impl Fn(usize) -> f64) -> Option<f64> {
    let ours = engines.iter().position(|&engine| engine == Engine::Hazumi)?;
    (ours != index).then(|| time(index) / time(ours))
}

fn show_ratio(ratio: Option<f64>) -> String {
    format!("{:>7}", ratio.map(|ratio| format!("{ratio:.2}×")).unwrap_or_default())
}

fn show_engine(engine: Engine) -> String {
    format!("{:<6}", format!("{engine:?}"))
}
