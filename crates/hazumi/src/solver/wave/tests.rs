use super::*;
use crate::{BodyDef, Settings, Shape};

/// The solver of a packed heap that is being stirred, with its contacts found and its bands cut.
fn cut_heap(columns: u32, step_rate: f64) -> (World, Solver) {
    let mut world = World::new(Settings::default().gravity([0.0, 720.0]).step_rate(step_rate)).unwrap();
    world.add(BodyDef::fixed(Shape::plane())).unwrap();
    for index in 0..20_500_u32 {
        let (column, row) = (f64::from(index % columns), f64::from(index / columns));
        let def = BodyDef::dynamic(Shape::circle(5.02)).velocity([f64::from(index % 5), 0.0]);
        world.add(def.position([10.0 * column + 5.0 * (row % 2.0), -5.0 - 8.66 * row])).unwrap();
    }
    world.step();
    let mut solver = Solver::default();
    world.plan_free_paths(1.0 / step_rate);
    let filter = crate::neighbours::Filter { bodies: &world.bodies, joined: &[] };
    world.neighbours.update(filter, world.crew.simd, 1.0 / step_rate);
    assert!(world.find_contacts(&mut solver, &mut Vec::new(), 1.0 / step_rate));
    solver.loads.resize_with(world.bodies.states.len(), Loads::default);
    solver.bands.cut(&mut solver.rows, &solver.queue.ends, &world);
    (world, solver)
}

#[test]
fn a_wave_gives_the_result_of_taking_each_pass_over_all_bands() {
    // Wide and tall, with more bands than stages and with fewer.
    for (columns, step_rate) in [(2000, 240.0), (20, 60.0), (150, 15.0)] {
        let (mut world, mut solver) = cut_heap(columns, step_rate);
        world.solve_in_bands(&mut solver, 1.0 / step_rate);

        let (mut plain, Solver { mut rows, bands, queue, loads, .. }) = cut_heap(columns, step_rate);
        let (mut contacts, substeps) =
            (std::mem::take(&mut plain.contacts.current), plain.settings.substeps());
        let substep = 1.0 / step_rate / f64::from(substeps);
        rows.lay_out();
        let course = Course {
            world: &plain,
            bands: &bands,
            queue: &queue,
            contacts: Shelves::new(&mut contacts),
            trays: &Vec::from_iter((0..=2 * bands.len()).map(|_| Mutex::default())),
            under_way: bands.len(),
            bodies: &rows.bodies.clone(),
            row_of: &rows.row_of.clone(),
            loads: &loads,
            softness: softnesses(substep),
            duration: 1.0 / step_rate,
            substep: substep as f32,
            stages: 2 + 2 * substeps as usize,
        };
        (0..=bands.seam()).for_each(|band| course.load(band));
        for stage in 0..course.stages {
            let take = |wing: &Range<usize>, band, rows: &mut Run| {
                course.advance(wing, band + stage, stage..stage + 1, rows);
            };
            let (mut rows, wings) = (rows.whole().0, bands.wings());
            for wing in &wings {
                (wing.start..wing.end - 1).for_each(|band| take(wing, band, &mut rows));
            }
            if stage > 0 {
                course.take_pass(bands.seam(), stage, &mut rows);
            }
            wings.iter().for_each(|wing| take(wing, wing.end - 1, &mut rows));
        }
        (0..=bands.seam()).for_each(|band| course.unload(band));

        let seam = Vec::from_iter(bands.contacts(bands.seam()).flatten());
        assert!(seam.iter().any(|&&index| contacts[index as usize].loaded));
        assert!(bands.len() > 20 && contacts.iter().filter(|contact| contact.loaded).count() > 20_000);
        assert!(*rows.velocity == *solver.rows.velocity && *rows.shift == *solver.rows.shift);
        assert!(contacts.iter().zip(&world.contacts.current).all(|(a, b)| a.impulses == b.impulses));
    }
}

#[test]
fn the_wings_are_about_equal_and_every_contact_is_within_the_reach_of_one_band() {
    for columns in [2000, 20, 150] {
        let (world, Solver { rows, bands, queue, .. }) = cut_heap(columns, 60.0);
        let [first, second] = bands.wings().map(|wing| bands.rows(wing).len());
        assert!(first.abs_diff(second) < (first + second) / 50, "{first} and {second} rows");
        let mut indices = Vec::new();
        for band in 0..=bands.seam() {
            for &index in bands.contacts(band).flatten() {
                let is_reached =
                    |body: u32| bands.reach(band).contains(&(rows.row_of[body as usize] as usize));
                assert!(queue.ends[index as usize].into_iter().all(is_reached));
                indices.push(index as usize);
            }
        }
        indices.sort_unstable();
        assert!(indices.into_iter().eq(0..world.contacts.current.len()));
    }
}
