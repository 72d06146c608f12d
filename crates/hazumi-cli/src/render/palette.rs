//! Chooses a GIF frame's colours.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use color_quant::NeuQuant;

type Rgb = [u8; 3];

const COLORS: usize = 255;
/// The commonest colours are kept as they are, or flat fills would flicker from frame to frame.
const EXACT: usize = 63;

pub struct Palette {
    pub colors: Vec<Rgb>,
    indices: BTreeMap<Rgb, u8>,
}

impl Palette {
    pub fn of(pixels: impl Iterator<Item = Rgb>) -> Self {
        let mut counts = BTreeMap::new();
        pixels.for_each(|color| *counts.entry(color).or_insert(0_u32) += 1);
        let mut used: Vec<Rgb> = counts.keys().copied().collect();
        used.sort_by_cached_key(|color| Reverse(counts[color]));
        let colors = if used.len() <= COLORS {
            used.clone()
        } else {
            [&used[..EXACT], &summarise(&used[EXACT..])].concat()
        };
        let indices = used.iter().map(|&color| (color, nearest(&colors, color))).collect();
        Self { colors, indices }
    }

    /// Of a colour that was among the pixels.
    pub fn index(&self, color: Rgb) -> u8 {
        self.indices[&color]
    }
}

fn summarise(colors: &[Rgb]) -> Vec<Rgb> {
    /// The quantiser learns by example, and needs about this many.
    const SAMPLES: usize = 4096;
    let samples = colors.iter().cycle().take(colors.len().max(SAMPLES));
    let samples: Vec<u8> = samples.flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    let skip = (colors.len() / SAMPLES).clamp(1, 30) as i32;
    NeuQuant::new(skip, COLORS - EXACT, &samples).color_map_rgb().as_chunks().0.to_vec()
}

fn nearest(colors: &[Rgb], to: Rgb) -> u8 {
    let distance =
        |color: &Rgb| color.iter().zip(to).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    colors.iter().enumerate().min_by_key(|(_, color)| distance(color)).map_or(0, |(index, _)| index as u8)
}
