//! A static bounding volume hierarchy over one body's pieces, in the body's frame, so that it never needs rebuilding.

use super::cast::BoxCast;
use crate::Bounds;
use crate::base::math::Both;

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

impl Tree {
    pub fn new(mut leaves: Vec<(u32, Bounds)>) -> Self {
        let mut tree = Self(Vec::with_capacity(2 * leaves.len()));
        tree.split(&mut leaves);
        tree
    }

    fn split(&mut self, leaves: &mut [(u32, Bounds)]) {
        let Some(bounds) = leaves.iter().map(|leaf| leaf.1).reduce(Bounds::union) else { return };
        let index = self.0.len();
        self.0.push(TreeNode { bounds, after: 0, piece: (leaves.len() == 1).then(|| leaves[0].0) });
        if leaves.len() > 1 {
            let size = bounds.max - bounds.min;
            let middle = |leaf: &(u32, Bounds)| {
                let sum = leaf.1.min + leaf.1.max;
                if size.x > size.y { sum.x } else { sum.y }
            };
            let half = leaves.len() / 2;
            leaves.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)).then(a.0.cmp(&b.0)));
            let (left, right) = leaves.split_at_mut(half);
            self.split(left);
            self.split(right);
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
