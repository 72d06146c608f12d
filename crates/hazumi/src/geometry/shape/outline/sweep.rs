//! Fills a planar graph with triangles, in one sweep from left to right.
//!
//! Winding numbers tell which edges border the filled area. Between each two of those lies a span, whose left end is
//! a chain of edges that each new point cuts triangles from, as in the triangulation of a monotone polygon.

use super::mesh::{HalfEdge, Triangulation};
use super::snap::{Graph, HOLE, area};
use crate::FillRule;

/// An edge that the sweep line crosses.
#[derive(Clone, Copy)]
struct Crossed {
    edge: usize,
    /// The winding number just past it, towards greater y.
    winding: i32,
}

/// Those of `crossed` that end at a point; or if none does, the place where the point lies among them.
#[inline(never)]
fn ending_at(graph: &Graph, crossed: &[Crossed], point: usize) -> (usize, usize) {
    let side = |crossed: &Crossed| side_of(graph, crossed.edge, point);
    let first = crossed.partition_point(|crossed| side(crossed) > 0);
    (first, first + crossed[first..].iter().take_while(|crossed| side(crossed) == 0).count())
}

#[inline(never)]
fn side_of(graph: &Graph, edge: usize, point: usize) -> i64 {
    let [from, to] = graph.edges[edge].ends;
    area(graph.points[from], graph.points[to], graph.points[point])
}

/// Side `i` of the result is edge `i` of the graph. One that borders nothing is a ring by itself.
pub(super) fn triangulate(graph: &Graph, rule: FillRule) -> Triangulation {
    let is_filled = |winding: i32| match rule {
        FillRule::EvenOdd => winding & 1 != 0,
        FillRule::NonZero => winding != 0 && winding.abs() < HOLE / 2,
    };
    let count = graph.edges.len();
    let alone = |side| HalfEdge { start: graph.middle, next: side, previous: side };
    let mut mesh = Triangulation { sides: (0..count).map(alone).collect(), outline: count };
    // Borders come in pairs, one for each span. The first of a pair runs rightwards, and the second leftwards.
    let (mut all, mut borders): (Vec<Crossed>, Vec<Crossed>) = (Vec::new(), Vec::new());
    // For the first border of a span, the side that leaves the span's rightmost point.
    let mut tips = vec![0; count];
    // The sides that meet at this point, in pairs: one that leaves it, and the one that arrives before that.
    let mut meeting: Vec<usize> = Vec::new();
    let mut edge = 0;

    for (point, &at) in graph.points.iter().enumerate() {
        let (first, last) = ending_at(graph, &borders, point);
        let (start, mut end) = ending_at(graph, &all, point);
        all.drain(start..end);
        end = start;
        while edge < count && graph.edges[edge].ends[0] == point {
            let mut place = start;
            while place < end && side_of(graph, all[place].edge, graph.edges[edge].ends[1]) > 0 {
                place += 1;
            }
            all.insert(place, Crossed { edge, winding: 0 });
            (edge, end) = (edge + 1, end + 1);
        }
        meeting.clear();
        let mut winding = if start == 0 { 0 } else { all[start - 1].winding };
        for crossed in &mut all[start..end] {
            let (was_filled, edge) = (is_filled(winding), graph.edges[crossed.edge]);
            winding += edge.weight;
            crossed.winding = winding;
            if is_filled(winding) != was_filled {
                mesh.sides[crossed.edge].start = graph.points[edge.ends[usize::from(was_filled)]];
                meeting.push(crossed.edge);
            }
        }
        let fresh = meeting.len();
        if first == last && fresh == 0 {
            continue;
        }

        // Spans that end here are all in sight of the point.
        for span in first.div_ceil(2)..last / 2 {
            let mut side = borders[2 * span + 1].edge;
            mesh.link(&[borders[2 * span].edge, side]);
            while mesh.face(side).nth(3).is_some() {
                side = mesh.clip(mesh.sides[side].next);
            }
        }
        let mut kept = [0; 2];
        if first < last {
            kept = [borders[first].edge, borders[last - 1].edge];
        } else if first % 2 == 1 {
            // The point splits a span, with a cut to its tip.
            let tip = tips[borders[first - 1].edge];
            kept = [mesh.sides.len(), mesh.sides.len() + 1];
            let side = mesh.sides[tip];
            mesh.sides.extend([HalfEdge { start: at, ..side }, side]);
            mesh.link(&[side.previous, kept[1]]);
            mesh.link(&[kept[0], tip]);
        }
        borders.drain(first..last);
        for (index, &edge) in meeting.iter().enumerate() {
            borders.insert(first + index, Crossed { edge, winding: 0 });
        }
        if first % 2 == 1 {
            meeting.insert(0, kept[0]);
        }
        if last % 2 == 1 {
            meeting.push(kept[1]);
        }
        for (index, pair) in meeting.chunks_exact(2).enumerate() {
            let span = 2 * (first / 2 + index);
            mesh.link(&[pair[1], pair[0]]);
            tips[borders[span].edge] =
                clip_round(&mut mesh, pair[0], borders[span].edge, borders[span + 1].edge);
        }
    }
    mesh
}

/// Cuts off every triangle that a span's new tip can see, and gives the side that then leaves the tip.
fn clip_round(mesh: &mut Triangulation, mut tip: usize, rightwards: usize, leftwards: usize) -> usize {
    let is_convex = |mesh: &Triangulation, side| {
        let [a, b, c] = mesh.corner(side);
        area(a, b, c) > 0
    };
    loop {
        let HalfEdge { next, previous, .. } = mesh.sides[tip];
        if tip != rightwards && next != rightwards && is_convex(mesh, next) {
            tip = mesh.clip(next);
        } else if previous != leftwards
            && mesh.sides[previous].previous != leftwards
            && is_convex(mesh, previous)
        {
            mesh.clip(previous);
        } else {
            return tip;
        }
    }
}
