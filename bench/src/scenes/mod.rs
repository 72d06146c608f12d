//! The scenes, made from a seed. `scale` multiplies the number of bodies.

mod basic;
mod driven;
mod heaps;
mod jointed;
pub mod kit;

use clap::ValueEnum;

use crate::layout::Layout;
use basic::{evened_out, gas, pile, with_fast_ball};
use kit::Dice;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Scene {
    /// 10,000 balls settle
    Pile,
    /// 10,000 elastic balls without gravity
    Gas,
    /// 4,975 balls, 3,960 pegs, 100 ramps
    Plinko,
    /// 10,000 knots, 19,701 springs
    Net,
    /// 5,040 boxes
    Pyramids,
    /// 5,000 balls and boxes
    Rubble,
    /// 200 rag dolls of 10 capsules
    Ragdolls,
    /// A cloth of 4,900 hinges
    Mesh,
    /// 200 cars on hills
    Cars,
    /// 3,000 convex polygons
    Stones,
    /// 3,000 capsules
    Pills,
    /// 800 bodies of two to four boxes
    Letters,
    /// 2,025 boxes in a turning drum
    Drum,
    /// A block through 3,000 boxes
    Wreck,
    /// 1,140 capsules on 4,800 tiles
    Tiles,
    /// 4,000 lively balls
    Pit,
    /// 5,000 balls, stirred
    Mixer,
    /// A pyramid of 5,050 boxes
    Tower,
    /// 20 loaded bridges of 40 hinged planks
    Bridges,
    /// 60 rag dolls on stairs
    Stairs,
    /// 100 bodies of mixed shapes
    Medley,
    /// A motor stirs 1,024 mixed shapes
    Stirrer,
    /// 1,500 bodies of two parts
    Pairs,
    /// Ten balls and boxes in a room
    Ten,
    /// The pile, under balls of radii from 2 to 200
    MixedRadii,
    /// The gas, with one ball at 100,000 px/s
    FastInGas,
    /// The gas, with the energy of that ball shared out from the start
    HotGas,
    /// The pile, with one elastic ball at 100,000 px/s
    FastInPile,
}

/// Scenes that share a table and a geometric mean.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Set {
    /// Six of balls, boxes and springs
    Basic,
    /// Twelve of joints, other shapes and machinery
    Games,
    /// Five smaller ones that mix those
    Levels,
}

impl Set {
    pub fn scenes(self) -> &'static [Scene] {
        use Scene::*;
        match self {
            Self::Basic => &[Pile, Gas, Plinko, Net, Pyramids, Rubble],
            Self::Games => {
                &[Ragdolls, Mesh, Cars, Stones, Pills, Letters, Drum, Wreck, Tiles, Pit, Mixer, Tower]
            }
            Self::Levels => &[Bridges, Stairs, Medley, Stirrer, Pairs],
        }
    }
}

impl Scene {
    /// Whether it has only fixed or dynamic balls, boxes and lines, and springs.
    pub fn is_basic(self) -> bool {
        ![Set::Games, Set::Levels].iter().any(|set| set.scenes().contains(&self))
    }

    pub fn layout(self, seed: u64, scale: f64) -> Layout {
        let dice = &mut Dice::new(seed);
        let scaled = |count: f64| ((count * scale).round() as usize).max(1);
        let side = |count: f64| ((count * scale.sqrt()).round() as usize).max(1);
        match self {
            Self::Pile => pile(dice, scaled(200.0), 0.0),
            Self::Gas => gas(dice, side(100.0)),
            Self::Plinko => basic::plinko(dice, scaled(100.0)),
            Self::Net => basic::net(dice, scaled(100.0)),
            Self::Pyramids => basic::pyramids(scaled(24.0)),
            Self::Rubble => basic::rubble(dice, scaled(100.0)),
            Self::Ragdolls => jointed::ragdolls(dice, scaled(25.0)),
            Self::Mesh => jointed::mesh(dice, scaled(50.0)),
            Self::Cars => jointed::cars(dice, scaled(200.0)),
            Self::Stones => heaps::stones(dice, scaled(75.0)),
            Self::Pills => heaps::pills(dice, scaled(75.0)),
            Self::Letters => heaps::letters(dice, scaled(40.0)),
            Self::Drum => driven::drum(dice, side(45.0)),
            Self::Wreck => driven::wreck(dice, scaled(50.0)),
            Self::Tiles => driven::tiles(dice, scaled(400.0)),
            Self::Pit => heaps::pit(dice, scaled(100.0)),
            Self::Mixer => driven::mixer(dice, scaled(100.0), scaled(3.0)),
            Self::Tower => heaps::tower(side(100.0)),
            Self::Bridges => jointed::bridges(dice, scaled(20.0)),
            Self::Stairs => jointed::stairs(dice, scaled(10.0)),
            Self::Medley => heaps::medley(dice, scaled(10.0)),
            Self::Stirrer => jointed::stirrer(dice, side(32.0)),
            Self::Pairs => heaps::pairs(dice, scaled(50.0)),
            Self::Ten => basic::ten(dice),
            Self::MixedRadii => basic::mixed_radii(dice, scaled(200.0)),
            Self::FastInGas => with_fast_ball(gas(dice, side(100.0))),
            Self::HotGas => evened_out(with_fast_ball(gas(dice, side(100.0)))),
            Self::FastInPile => with_fast_ball(pile(dice, scaled(200.0), 0.0)),
        }
    }
}
