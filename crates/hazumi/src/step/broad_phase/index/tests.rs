//! An index against a plain list of boxes, through any sequence of edits.

use super::*;
use crate::geometry::cast::BoxCast;
use crate::{Bounds, Vec2};
use proptest::prelude::*;

const SLOTS: u32 = 150;

fn any_box() -> impl Strategy<Value = Aabb> {
    let side = || prop_oneof![12 => 4.0_f32..12.0, 1 => 0.0_f32..900.0];
    let far = prop_oneof![60 => Just(1.0_f32), 1 => Just(1e5_f32)];
    (-400.0_f32..400.0, -300.0_f32..300.0, side(), side(), far)
        .prop_map(|(x, y, w, h, far)| Aabb { min: [x * far, y * far], max: [x * far + w, y * far + h] })
}

fn sorted(mut bodies: Vec<u32>) -> Vec<u32> {
    bodies.sort_unstable();
    bodies
}

/// A square of 10,000 tiles, packed.
fn tiles() -> (ProxyIndex, Proxies) {
    let (mut index, mut proxies) = (ProxyIndex::default(), Proxies::default());
    proxies.resize(10_001);
    for (slot, aabb) in proxies.fat.iter_mut().enumerate() {
        let min = [16.0 * (slot % 100) as f32, 16.0 * (slot / 100) as f32];
        *aabb = Aabb { min, max: min.map(|side| side + 16.0) };
    }
    index.build(&Vec::from_iter(0..10_000), &mut proxies);
    (index, proxies)
}

#[test]
fn a_thousand_edits_among_ten_thousand_boxes_pack_nothing() {
    let (mut index, mut proxies) = tiles();
    let packed = index.grid.bodies.clone();
    index.remove(7, &proxies);
    for _ in 0..500 {
        index.insert(&[10_000], &mut proxies);
        index.end_edits(&mut proxies);
        index.remove(10_000, &proxies);
        index.end_edits(&mut proxies);
    }
    assert_eq!((index.grid.bodies.len(), index.grid.vacancies), (packed.len(), 1));
}

#[test]
fn a_long_cast_reads_nothing_beyond_its_first_hit() {
    let (index, proxies) = tiles();
    let cast = BoxCast::new(Bounds::at(Vec2::new(-5.0, -2.0)), Vec2::new(0.6, 0.8));
    let (mut limit, mut visits) = (3000.0, 0);
    let visit = &mut |body: u32| {
        visits += 1;
        limit = cast.span(proxies.fat[body as usize].bounds(), limit).map_or(limit, |[entry, _]| entry);
        limit
    };
    index.cast(SimdLevel::new(), &mut Walk { cast: &cast, limit: 3000.0, visit });
    assert!(visits <= 8 && (limit - 5.0 / 0.6).abs() < 0.01, "{visits} visits, to {limit}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn searches_and_casts_find_each_box_once(
        edits in prop::collection::vec((0..SLOTS, prop::option::weighted(0.8, any_box()), 0..40), 0..400),
        probes in prop::collection::vec((any_box(), prop_oneof![Just(0.0), 0.0..6.3], 0.0..2000.0), 12),
    ) {
        let (mut index, mut proxies, simd) = (ProxyIndex::default(), Proxies::default(), SimdLevel::new());
        let mut boxes = [None; SLOTS as usize];
        proxies.resize(boxes.len());
        for (body, aabb, die) in edits {
            boxes[body as usize] = aabb;
            proxies.fat[body as usize] = aabb.unwrap_or_default();
            match (aabb, die) {
                (None, _) => index.remove(body, &proxies),
                (_, 0..20) => index.update(body, &proxies),
                _ => index.insert(&[body], &mut proxies),
            }
            if die == 0 {
                index.end_edits(&mut proxies);
            }
        }
        let those = |wanted: &dyn Fn(Aabb) -> bool| {
            Vec::from_iter((0..SLOTS).filter(|&body| boxes[body as usize].is_some_and(wanted)))
        };
        prop_assert_eq!(sorted(index.members().collect()), those(&|_| true));
        for (probe, angle, limit) in probes {
            let (mut found, mut visited, mut met) = (Found::default(), Vec::new(), Vec::new());
            index.query(simd, &probe, &mut found);
            index.visit(simd, &probe, &mut |body, _| visited.push(body));
            let near = those(&|aabb| aabb.overlaps(&probe));
            prop_assert_eq!([&sorted(found.bodies().to_vec()), &sorted(visited)], [&near; 2]);

            let cast = BoxCast::new(probe.bounds(), Vec2::from_angle(angle));
            let visit = &mut |body| {
                met.push(body);
                limit
            };
            index.cast(simd, &mut Walk { cast: &cast, limit, visit });
            prop_assert_eq!(sorted(met), those(&|aabb| cast.span(aabb.bounds(), limit).is_some()));
        }
    }
}
