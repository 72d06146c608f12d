//! The symbolic part of a sparse block LDLᵀ: which 3 × 3 blocks an island's matrix has, and in what order they change.
//!
//! Joints come leaves first, so a tree has no fill-in and takes linear time (Baraff, "Linear-time dynamics using
//! Lagrange multipliers", 1996), and a truss or loop has a narrow band.

use super::block::JointForm;
use std::ops::Range;

/// An island is solved directly if that takes at most this many block products for each joint…
const PRODUCTS_PER_JOINT: usize = 40;
/// …or in all. Beyond that, as in a mesh, each joint is solved alone and the substeps iterate.
const FEW_PRODUCTS: usize = 1500;

/// What islands must share to be solved side by side.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Topology {
    /// Each joint's form, and its two bodies among the island's.
    pub joints: Vec<(JointForm, [u32; 2])>,
    /// For each body. One that is not dynamic is listed once for each joint.
    pub is_dynamic: Vec<bool>,
}

/// Two joints that share a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coupling {
    pub entry: usize,
    /// The later joint and then the earlier, each with the end that is on the body.
    pub ends: [(usize, usize); 2],
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub topology: Topology,
    /// For each joint, the entries below its diagonal.
    pub columns: Vec<Range<usize>>,
    /// For each entry, the later joint whose row it is in.
    pub rows: Vec<usize>,
    pub couplings: Vec<Coupling>,
    /// The entry that each product of two in one column changes, in the order of factoring.
    pub targets: Vec<usize>,
    /// Whether any axis has a limit or a motor, and so may need solving again.
    pub has_bounds: bool,
}

impl Plan {
    /// Nothing if the matrix is too dense.
    pub fn new(topology: &Topology) -> Option<Self> {
        let count = topology.joints.len();
        let mut on_body = vec![Vec::new(); topology.is_dynamic.len()];
        for (joint, (_, bodies)) in topology.joints.iter().enumerate() {
            (0..2).for_each(|end| on_body[bodies[end] as usize].push((joint, end)));
        }
        let has_bounds = topology.joints.iter().any(|(form, _)| form.has_bounds());
        let mut plan = Self { topology: topology.clone(), has_bounds, ..Self::default() };
        let (mut fill, mut products) = (vec![Vec::new(); count], 0);
        for (joint, (_, bodies)) in topology.joints.iter().enumerate() {
            let mut later = std::mem::take(&mut fill[joint]);
            let neighbours = bodies.iter().flat_map(|&body| &on_body[body as usize]);
            later.extend(neighbours.map(|&(other, _)| other).filter(|&other| other > joint));
            later.sort_unstable();
            later.dedup();
            products += later.len() * (later.len() + 1) / 2;
            if products > FEW_PRODUCTS.max(PRODUCTS_PER_JOINT * count) {
                return None;
            }
            if let [next, rest @ ..] = later.as_slice() {
                fill[*next].extend(rest);
            }
            plan.columns.push(plan.rows.len()..plan.rows.len() + later.len());
            plan.rows.extend(later);
        }
        for ends in &on_body {
            for (index, &later) in ends.iter().enumerate() {
                for &earlier in &ends[..index] {
                    plan.couplings
                        .push(Coupling { entry: plan.entry(later.0, earlier.0), ends: [later, earlier] });
                }
            }
        }
        for column in plan.columns.clone() {
            for entry in column.clone().rev() {
                for above in column.start..entry {
                    plan.targets.push(plan.entry(plan.rows[entry], plan.rows[above]));
                }
            }
        }
        Some(plan)
    }

    fn entry(&self, row: usize, column: usize) -> usize {
        let entries = self.columns[column].clone();
        entries.start + self.rows[entries].partition_point(|&other| other < row)
    }
}
