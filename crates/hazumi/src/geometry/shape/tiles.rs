//! Tile maps as users describe them.

use crate::base::{check, limits};
use crate::{Error, Part, Result, Shape, Vec2};
use std::sync::Arc;

/// Cells are kept in pages of this many, so that a copy of a map shares all but the pages that are then changed.
const PAGE: usize = 4096;
/// Empty, solid, two slopes and a one-way top.
const BUILT_IN: [char; 5] = [' ', '#', '/', '\\', '-'];

/// A grid of cells, each of some kind that a character stands for. The first cell's top left corner is the origin.
///
/// `#` is solid, `/` and `\` are floors that slope as they look, `-` is one-way along the cell's top, and a space is
/// empty. A copy is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    size: Vec2,
    /// Columns and rows.
    counts: [u32; 2],
    /// Each cell's place in `kinds`, row by row.
    pages: Arc<Vec<Arc<[u16]>>>,
    /// In order of key, with the built-in ones.
    kinds: Arc<[(char, Vec<Part>)]>,
}

impl Tiles {
    /// A map from its cells' size and its rows. Short rows are padded with spaces.
    ///
    /// `kinds` adds kinds of your own, or replaces built-in ones. Their shapes are placed from the cell's centre.
    pub fn new(
        size: impl Into<Vec2>,
        rows: &[impl AsRef<str>],
        kinds: Vec<(char, Vec<Part>)>,
    ) -> Result<Self> {
        Self::of_rows(size.into(), &rows.iter().map(AsRef::as_ref).collect::<Vec<_>>(), kinds)
    }

    fn of_rows(size: Vec2, rows: &[&str], own_kinds: Vec<(char, Vec<Part>)>) -> Result<Self> {
        check::size("size", size.x)?;
        check::size("size", size.y)?;
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if columns.max(1).saturating_mul(rows.len()) > limits::CELLS {
            return Err(Error::invalid("rows", format!("must hold at most {} cells", limits::CELLS)));
        }
        check::vector(
            "size",
            Vec2::new(size.x * columns as f64, size.y * rows.len() as f64),
            limits::LARGEST_SIZE,
        )
        .map_err(|_| Error::invalid("size", "makes the map larger than 10,000,000 px"))?;
        let mut kinds = Vec::from(BUILT_IN.map(|key| (key, Self::built_in(key, size))));
        kinds.extend(own_kinds);
        // Of kinds with one key, the last given is kept.
        kinds.reverse();
        crate::base::sort::by(&mut kinds, |a, b| a.0.cmp(&b.0));
        kinds.dedup_by_key(|kind| kind.0);
        if kinds.len() > usize::from(u16::MAX) {
            return Err(Error::invalid("kinds", format!("must be at most {} in number", u16::MAX)));
        }
        let counts = [columns as u32, rows.len() as u32];
        let mut tiles = Self { size, counts, pages: Arc::default(), kinds: kinds.into() };
        let mut cells = Vec::with_capacity(columns * rows.len());
        let mut last = (' ', tiles.index_of(' ').unwrap_or_default());
        for (row, text) in rows.iter().enumerate() {
            for (column, key) in text.chars().chain(std::iter::repeat(' ')).take(columns).enumerate() {
                if key != last.0 {
                    let place =
                        || format!("has {key:?} at row {row}, column {column}, which is not a kind of tile");
                    last = (key, tiles.index_of(key).ok_or_else(|| Error::invalid("rows", place()))?);
                }
                cells.push(last.1);
            }
        }
        tiles.pages = Arc::new(cells.chunks(PAGE).map(Arc::from).collect());
        Ok(tiles)
    }

    /// The shape of a built-in kind in a cell of this size, from the cell's centre; none for any other key.
    pub fn built_in(key: char, size: Vec2) -> Vec<Part> {
        let (x, y) = (0.5 * size.x, 0.5 * size.y);
        let shape = match key {
            '#' => Shape::rect(size.x, size.y),
            '/' => Shape::polygon([[-x, y], [x, -y], [x, y]]),
            '\\' => Shape::polygon([[-x, y], [-x, -y], [x, y]]),
            '-' => Shape::one_way_line([-x, -y], [x, -y]),
            _ => return Vec::new(),
        };
        vec![shape.into()]
    }

    /// A cell's width and height, in px.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many columns and rows it has.
    pub fn counts(&self) -> [u32; 2] {
        self.counts
    }

    /// Every kind, with its shapes, in order of key.
    pub fn kinds(&self) -> &[(char, Vec<Part>)] {
        &self.kinds
    }

    /// The kinds that are not as [`Self::built_in`] gives them.
    pub fn own_kinds(&self) -> impl Iterator<Item = &(char, Vec<Part>)> {
        self.kinds
            .iter()
            .filter(|(key, parts)| !BUILT_IN.contains(key) || *parts != Self::built_in(*key, self.size))
    }

    /// The kind of a cell, if the map has that cell.
    pub fn get(&self, column: u32, row: u32) -> Option<char> {
        self.cell(column, row).map(|cell| self.kinds[self.kind_of(cell)].0)
    }

    /// The rows, as [`Self::new`] takes them.
    pub fn rows(&self) -> Vec<String> {
        let text = |row| (0..self.counts[0]).filter_map(|column| self.get(column, row)).collect();
        (0..self.counts[1]).map(text).collect()
    }

    /// Changes the kind of a cell.
    pub fn set(&mut self, column: u32, row: u32, kind: char) -> Result<()> {
        check::range("column", column.into(), 0.0, f64::from(self.counts[0]) - 1.0)?;
        check::range("row", row.into(), 0.0, f64::from(self.counts[1]) - 1.0)?;
        let unknown = || Error::invalid("kind", format!("is {kind:?}, which is not a kind of tile"));
        let (index, cell) =
            (self.index_of(kind).ok_or_else(unknown)?, (row * self.counts[0] + column) as usize);
        Arc::make_mut(&mut Arc::make_mut(&mut self.pages)[cell / PAGE])[cell % PAGE] = index;
        Ok(())
    }

    /// A cell's number, row by row.
    #[inline]
    pub(crate) fn cell(&self, column: u32, row: u32) -> Option<u32> {
        (column < self.counts[0] && row < self.counts[1]).then(|| row * self.counts[0] + column)
    }

    /// A cell's place in [`Self::kinds`].
    #[inline]
    pub(crate) fn kind_of(&self, cell: u32) -> usize {
        self.pages[cell as usize / PAGE][cell as usize % PAGE].into()
    }

    fn index_of(&self, key: char) -> Option<u16> {
        self.kinds.binary_search_by_key(&key, |kind| kind.0).ok().map(|index| index as u16)
    }
}
