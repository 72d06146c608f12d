//! `hazumi trace`: every moving body's state, as CSV.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;

use anyhow::Result;
use hazumi::BodyType;
use hazumi_scene::Scene;

use crate::replay::{self, Replay};
use crate::scene_file::SceneFile;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: replay::Args,
    /// How many steps to take
    #[arg(long, value_name = "N")]
    steps: u64,
    /// Print step 0 and every Kth step
    #[arg(long, value_name = "K", default_value_t = NonZeroU64::MIN)]
    every: NonZeroU64,
    /// Share the steps of a large scene among this many threads; the output is the same
    #[arg(long, value_name = "T", default_value_t = 1)]
    threads: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let mut replay = Replay::new(&SceneFile::open(&args.replay.scene)?, &args.replay)?;
    replay.scene.world_mut().set_threads(args.threads)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    writeln!(out, "step,time,body,x,y,angle,vx,vy,spin")?;
    write_rows(&mut out, &replay.scene)?;
    for step in 1..=args.steps {
        replay.step()?;
        if step % args.every == 0 {
            write_rows(&mut out, &replay.scene)?;
        }
    }
    Ok(())
}

fn write_rows(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let world = scene.world();
    let mut digits = ryu::Buffer::new();
    let moment = format!("{},{},", world.steps(), shortest(&mut digits, world.time()));
    let mut movers: Vec<_> = world.bodies().filter(|body| body.body_type() != BodyType::Fixed).collect();
    movers.sort_by_key(|body| scene.number(body.id()));
    for body in movers {
        write!(out, "{moment}{}", text_cell(&scene.label(body.id())))?;
        let (position, velocity) = (body.position(), body.velocity());
        for value in [position.x, position.y, body.angle(), velocity.x, velocity.y, body.spin()] {
            write!(out, ",{}", shortest(&mut digits, value))?;
        }
        writeln!(out)?;
    }
    // A reader sees each step as it comes, and a closed pipe is noticed at once.
    out.flush()
}

/// The fewest digits that read back to the same bits.
fn shortest(digits: &mut ryu::Buffer, value: f64) -> &str {
    let text = digits.format(value);
    text.strip_suffix(".0").unwrap_or(text)
}

/// A name as a cell that spreadsheets show as text: an apostrophe goes before whatever would start a
/// formula, or before another apostrophe, so that two names never become one. Spreadsheets in some
/// countries start a new cell at a semicolon, even inside quotes.
fn text_cell(name: &str) -> String {
    let starts_formula = |text: &str| {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''])
    };
    let mut cell = String::new();
    for piece in name.split_inclusive([';', '\t', '\r', '\n']) {
        if starts_formula(piece) {
            cell.push('\'');
        }
        cell.push_str(piece);
    }
    if cell.contains([',', '"', ';', '\t', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}
