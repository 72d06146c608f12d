//! Rays, shape casts and overlaps, beside Box2D's.

use anyhow::Result;

use super::{heading, show_engine, show_ratio, speedup};
use crate::engines::{Engine, Interactive, Probe, time};
use crate::layout::{Layout, Piece, Point};
use crate::options::Options;
use crate::race::in_turn;
use crate::scenes::kit::{Dice, GRIP, cells, oddment};

/// The width and height of each level, in px.
const SIDE: f64 = 4800.0;
const ORIGINS: usize = 400;
const BALL: Probe = Probe::Ball { radius: 8.0 };
const PLAYER: Probe = Probe::Box { size: [12.0, 20.0] };

#[derive(Clone, Copy)]
enum Query {
    Ray(f64),
    Cast(Probe, f64),
    Overlap(Probe),
}

const QUERIES: [(&str, Query); 7] = [
    ("Ray, 300 px", Query::Ray(300.0)),
    ("Ray, 3,000 px", Query::Ray(3000.0)),
    ("Ball cast, 300 px", Query::Cast(BALL, 300.0)),
    ("Box cast, 300 px", Query::Cast(PLAYER, 300.0)),
    ("Box cast, 3,000 px", Query::Cast(PLAYER, 3000.0)),
    ("Overlap, disc of 60 px", Query::Overlap(Probe::Ball { radius: 30.0 })),
    ("Overlap, box of 300 px", Query::Overlap(Probe::Box { size: [300.0; 2] })),
];

impl Query {
    /// The distance that was clear, or the number of bodies found.
    fn ask(self, world: &dyn Interactive, &(from, heading): &(Point, Point)) -> Result<f64> {
        let travel = |length: f64| heading.map(|part| part * length);
        Ok(match self {
            Self::Ray(length) => length * world.cast_ray(from, travel(length))?,
            Self::Cast(probe, length) => length * world.cast_shape(probe, from, travel(length))?,
            Self::Overlap(probe) => world.count_overlaps(probe, from)? as f64,
        })
    }
}

fn scattered_tiles(dice: &mut Dice, count: usize) -> Layout {
    let mut tile = || {
        let at = [(); 2].map(|()| 16.0 * dice.below(SIDE as usize / 16) as f64);
        Piece::block(at, [16.0; 2], GRIP).fixed()
    };
    Layout { pieces: (0..count).map(|_| tile()).collect(), ..Layout::default() }
}

/// Loose bodies that stay where they are, so that every engine is asked about the same world.
fn floating_shapes(dice: &mut Dice) -> Layout {
    let shape = |cell: Point| {
        let at = cell.map(|n| SIDE / 70.0 * n + dice.between(-15.0, 15.0));
        oddment(dice, at, 16.0, GRIP)
    };
    Layout { pieces: cells(70, 70).map(shape).collect(), ..Layout::default() }
}

/// Places and headings in the middle of a level. Each is in the open, since engines differ on a cast from within.
fn origins(dice: &mut Dice, world: &dyn Interactive) -> Result<Vec<(Point, Point)>> {
    let mut origins = Vec::new();
    while origins.len() < ORIGINS {
        let at = [(); 2].map(|()| SIDE * dice.between(0.35, 0.65));
        if world.count_overlaps(Probe::Ball { radius: 13.0 }, at)? == 0 {
            origins.push((at, dice.velocity(1.0)));
        }
    }
    Ok(origins)
}

pub fn queries(options: &Options) -> Result<()> {
    heading(
        "Queries",
        &["Among", "Query", "Engine", "µs each", "Hazumi is faster by", "Mean px clear, or bodies found"],
    );
    let (dice, engines) = (&mut Dice::new(options.seed), options.engines_that(Engine::is_complete));
    let levels = [
        ("20,000 tiles", scattered_tiles(dice, 20_000)),
        ("1,000 tiles", scattered_tiles(dice, 1000)),
        ("4,900 loose shapes", floating_shapes(dice)),
    ];
    for (level, layout) in levels {
        let mut worlds = Vec::new();
        for engine in &engines {
            let mut world = engine.load_interactive(&layout)?;
            world.advance(2)?;
            worlds.push(world);
        }
        let Some(first) = worlds.first() else { break };
        let origins = origins(dice, first.as_ref())?;
        for (title, query) in QUERIES {
            let ask_all = |world: &dyn Interactive| {
                origins.iter().map(|origin| query.ask(world, origin)).sum::<Result<f64>>()
            };
            let times = in_turn(&mut worlds, 5 * options.runs, |world| {
                let (milliseconds, answer) = time(|| ask_all(world.as_ref()));
                answer.map(|_| 1000.0 * milliseconds / ORIGINS as f64)
            })?;
            for (index, world) in worlds.iter().enumerate() {
                println!(
                    "| {level:<18} | {title:<22} | {} | {:>8.2} | {} | {:.1} |",
                    show_engine(engines[index]),
                    times[index],
                    show_ratio(speedup(&engines, index, |index| times[index])),
                    ask_all(world.as_ref())? / ORIGINS as f64
                );
            }
        }
    }
    Ok(())
}
