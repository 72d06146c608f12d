//! Costs that should stay flat: each awkward case is set against a plain one.

use std::f64::consts::{FRAC_PI_2, PI};

use anyhow::Result;

use super::{heading, show_engine};
use crate::engines::{Engine, Interactive, time};
use crate::layout::{Kind, Layout, Outline, Piece, Surface};
use crate::options::{Options, name};
use crate::quality;
use crate::race::{in_turn, mean, median, race};
use crate::scenes::Scene;
use crate::scenes::kit::{Dice, GRAVITY, cells};

/// Hazumi's default material.
const PLAIN: Surface = Surface { bounce: 0.0, friction: 0.3 };

/// A floor at y = 0 and two walls, of thick boxes.
fn bin(width: f64, height: f64) -> Layout {
    let mut layout = Layout::open(GRAVITY);
    layout.add(Piece::block([0.5 * width, 50.0], [width + 200.0, 100.0], PLAIN).fixed());
    for x in [-50.0, width + 50.0] {
        layout.add(Piece::block([x, -0.5 * height], [100.0, height], PLAIN).fixed());
    }
    layout
}

/// Planes are what a scene's `walls` are made of.
pub fn walls(options: &Options) -> Result<()> {
    heading("A heap of 1,000 between walls", &["Between planes, ms a step", "Between boxes", "Cost"]);
    let mut planes = Layout::open(GRAVITY);
    for (at, angle) in
        [([0.0; 2], 0.0), ([0.0; 2], FRAC_PI_2), ([1200.0, 0.0], -FRAC_PI_2), ([0.0, -900.0], PI)]
    {
        planes.add(Piece { angle, ..Piece::new(Outline::Plane, at, PLAIN).fixed() });
    }
    let layouts = [planes, bin(1200.0, 900.0)].map(|mut layout| {
        let mut dice = Dice::new(options.seed);
        for [column, row] in cells(50, 20) {
            let outline = if column % 2.0 == 0.0 { Outline::rect([18.0; 2]) } else { Outline::ball(9.0) };
            layout.add(Piece::new(
                outline,
                [30.0 + 23.0 * column + dice.between(0.0, 1.0), -20.0 - 24.0 * row],
                PLAIN,
            ));
        }
        layout
    });
    let times =
        race(&layouts.each_ref().map(|layout| (Engine::Hazumi, layout)), options.steps, options.runs)?;
    println!("| {:.3} | {:.3} | {:.2}× |", times[0].mean, times[1].mean, times[0].mean / times[1].mean);
    Ok(())
}

/// Fifty balls on rows of 500 tiles.
fn tiled_level(rows: usize) -> Layout {
    let mut layout = Layout::open(GRAVITY);
    layout
        .pieces
        .extend(cells(500, rows).map(|cell| Piece::block(cell.map(|n| 16.0 * n), [16.0; 2], PLAIN).fixed()));
    layout.pieces.extend(cells(50, 1).map(|[column, _]| Piece::ball([30.0 * column, -20.0], 8.0, PLAIN)));
    layout
}

/// Steps after each edit, since an engine may put off the work until then.
fn edit_tile(world: &mut dyn Interactive) -> Result<()> {
    world.add(&Piece::block([2000.0, -100.0], [16.0; 2], PLAIN).fixed())?;
    world.advance(1)?;
    world.teleport_last([2016.0, -100.0])?;
    world.advance(1)?;
    world.remove_last()?;
    world.advance(1).map(drop)
}

pub fn edits(options: &Options) -> Result<()> {
    heading(
        "Adding, moving and removing a fixed tile, with a step after each",
        &["Engine", "Among 50,000, ms", "Among 5,000", "Cost"],
    );
    for engine in options.engines_that(Engine::is_complete) {
        let mut worlds = Vec::new();
        for rows in [100, 10] {
            let mut world = engine.load_interactive(&tiled_level(rows))?;
            world.advance(30)?;
            worlds.push(world);
        }
        let times = in_turn(&mut worlds, 5 * options.runs, |world| {
            let (milliseconds, result) = time(|| (0..30).try_for_each(|_| edit_tile(world.as_mut())));
            result.map(|()| milliseconds / 30.0)
        })?;
        println!(
            "| {} | {:.4} | {:.4} | {:.2}× |",
            show_engine(engine),
            times[0],
            times[1],
            times[0] / times[1]
        );
    }
    Ok(())
}

/// Lets a square of boxes settle, then drives a press 80 px into it. Gives the mean step at rest, the worst mean
/// of ten steps under the press, and the worst step.
fn crush(engine: Engine, side: usize, seed: u64) -> Result<[f64; 3]> {
    let (width, height, mut dice) = (21.0 * side as f64, 20.0 * side as f64, Dice::new(seed));
    let mut layout = bin(width, height + 200.0);
    for [column, row] in cells(side, side) {
        layout.add(Piece::block(
            [10.5 + 21.0 * column + dice.between(0.0, 0.4), -10.0 - 20.0 * row],
            [20.0; 2],
            PLAIN,
        ));
    }
    let mut world = engine.load_interactive(&layout)?;
    world.advance(600)?;
    let resting = mean(&world.advance(200)?);
    let press = Piece::block([0.5 * width, -height - 60.0], [width, 40.0], PLAIN);
    world.add(&Piece { kind: Kind::Kinematic, velocity: [0.0, 60.0], ..press })?;
    let times = world.advance(120)?;
    let worst = |span| times.chunks(span).map(mean).fold(0.0, f64::max);
    Ok([resting, worst(10), worst(1)])
}

pub fn press(options: &Options) -> Result<()> {
    heading(
        "A kinematic press on boxes",
        &["Boxes", "Engine", "At rest, ms a step", "In the worst ten steps", "Cost", "The worst step, ms"],
    );
    for side in [10.0, 17.0].map(|side| ((side * options.scale.sqrt()).round() as usize).max(1)) {
        for engine in options.engines_that(Engine::is_complete) {
            let runs =
                (0..options.runs).map(|_| crush(engine, side, options.seed)).collect::<Result<Vec<_>>>()?;
            let [resting, ten, one] = [0, 1, 2].map(|index| median(runs.iter().map(|run| run[index])));
            let (boxes, engine) = (side * side, show_engine(engine));
            println!("| {boxes} | {engine} | {resting:.4} | {ten:.3} | {:.1}× | {one:.3} |", ten / resting);
        }
    }
    Ok(())
}

pub fn crowds(options: &Options) -> Result<()> {
    heading("Awkward crowds", &["Scene", "ms a step", "Plain scene", "ms a step", "Cost", "At the end"]);
    let pairs = [
        (Scene::MixedRadii, Scene::Pile),
        (Scene::FastInGas, Scene::HotGas),
        (Scene::FastInPile, Scene::Pile),
    ];
    for (awkward, plain) in pairs {
        let layouts = [awkward, plain].map(|scene| scene.layout(options.seed, options.scale));
        let times =
            race(&layouts.each_ref().map(|layout| (Engine::Hazumi, layout)), options.steps, options.runs)?;
        let (high, low) = (times[0].mean, times[1].mean);
        let remark = quality::remark(awkward, &layouts[0], &times[0].states);
        println!(
            "| {:<12} | {high:.3} | {:<4} | {low:.3} | {:.2}× | {remark} |",
            name(awkward),
            name(plain),
            high / low
        );
    }
    Ok(())
}
