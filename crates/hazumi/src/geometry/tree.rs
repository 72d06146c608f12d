//! A static bounding volume hierarchy over one body's pieces, in the body's frame, so that it never needs rebuilding.

use super::cast::BoxCast;
use crate::Bounds;
use crate::base::math::Both;
use crate::base::sort;
use std::cmp::Ordering;

/// Nodes in depth-first order.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree(Vec<TreeNode>);

#[derive(Clone, Copy, Debug)]
struct TreeNode {
    bounds: Bounds,
    /// The first node that is not below this one.
    after: u32,
    piece: Option<u32>,
}

/// The order of two leaves' middles along an axis.
fn compare(leaves: &[(u32, Bounds)], axis: usize, a: usize, b: usize) -> Ordering {
    let middle = |leaf: usize| {
        let sum = leaves[leaf].1.min + leaves[leaf].1.max;
        if axis == 0 { sum.x } else { sum.y }
    };
    middle(a).total_cmp(&middle(b)).then(a.cmp(&b))
}

impl Tree {
    pub fn new(leaves: Vec<(u32, Bounds)>) -> Self {
        let mut tree = Self(Vec::with_capacity(2 * leaves.len()));
        let sorted = [0, 1].both(|axis| sort::order(leaves.len(), &|a, b| compare(&leaves, axis, a, b)));
        tree.split(&leaves, sorted);
        tree
    }

    /// `sorted` lists the branch's leaves twice: along x, and along y.
    fn split(&mut self, leaves: &[(u32, Bounds)], sorted: [Vec<usize>; 2]) {
        let own = &sorted[0];
        let Some(bounds) = own.iter().map(|&leaf| leaves[leaf].1).reduce(Bounds::union) else { return };
        let index = self.0.len();
        self.0.push(TreeNode { bounds, after: 0, piece: (own.len() == 1).then(|| leaves[own[0]].0) });
        if own.len() > 1 {
            let size = bounds.max - bounds.min;
            let axis = if size.x > size.y { 0 } else { 1 };
            let median = sorted[axis][own.len() / 2];
            let mut halves: [[Vec<usize>; 2]; 2] = Default::default();
            for (list, sorted) in sorted.iter().enumerate() {
                for &leaf in sorted {
                    halves[usize::from(compare(leaves, axis, leaf, median).is_ge())][list].push(leaf);
                }
            }
            halves.into_iter().for_each(|half| self.split(leaves, half));
        }
        self.0[index].after = self.0.len() as u32;
    }

    /// Visits the pieces whose boxes a cast meets within `limit` px, the nearer branch first. `visit` gives the limit
    /// from then on.
    pub fn cast(&self, cast: &BoxCast, mut limit: f64, visit: &mut dyn FnMut(u32) -> f64) {
        if self.0.first().is_some_and(|root| cast.span(root.bounds, limit).is_some()) {
            self.descend(0, cast, &mut limit, visit);
        }
    }

    fn descend(&self, index: usize, cast: &BoxCast, limit: &mut f64, visit: &mut dyn FnMut(u32) -> f64) {
        if let Some(piece) = self.0[index].piece {
            *limit = visit(piece);
            return;
        }
        let mut children = [index + 1, self.0[index + 1].after as usize].both(|child| {
            (child, cast.span(self.0[child].bounds, *limit).map_or(f64::INFINITY, |[entry, _]| entry))
        });
        if children[1].1 < children[0].1 {
            children.reverse();
        }
        for (child, entry) in children {
            if entry <= *limit {
                self.descend(child, cast, limit, visit);
            }
        }
    }

    pub fn query(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        let mut index = 0;
        while let Some(node) = self.0.get(index) {
            if !node.bounds.overlaps(bounds) {
                index = node.after as usize;
                continue;
            }
            if let Some(piece) = node.piece {
                visit(piece);
            }
            index += 1;
        }
    }
}
