//! Any bytes give a scene that steps, saves and restores, or an error that points into the text.

#![no_main]

use hazumi_scene::{Problem, Scene, Source, Value};

/// A few digits ask a grid for a million bodies. That is allowed, but would take all of the fuzzer's time.
const MOST_BODIES: f64 = 300.0;

fn is_crowded(scene: &Value) -> bool {
    let list = |key| scene.get(key).and_then(Value::as_array).into_iter().flatten();
    let number = |rule: &Value, key| rule.get(key).and_then(Value::as_f64).unwrap_or(1.0);
    list("grids").any(|grid| number(grid, "columns") * number(grid, "rows") > MOST_BODIES)
        || list("emitters").any(|emitter| number(emitter, "rate") > MOST_BODIES)
}

fn check_location(source: &Source, problem: &Problem) {
    if let Some(at) = problem.location() {
        assert!(source.text().get(at.offset..at.offset + at.length).is_some(), "{problem} is misplaced");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode(bytes.to_vec()) else { return };
    if source.value().is_ok_and(|scene| is_crowded(&scene)) {
        return;
    }
    match source.check() {
        Ok(warnings) => warnings.iter().for_each(|warning| check_location(&source, warning)),
        Err(problem) => return check_location(&source, &problem),
    }
    let mut scene = source.load().expect("a checked scene loads");
    (0..3).for_each(|_| scene.step());
    for body in scene.world().bodies() {
        assert!((body.position().length() + body.velocity().length() + body.angle()).is_finite());
    }
    Scene::restore(&scene.snapshot()).expect("its snapshot opens");
    Source::new(scene.to_value().to_json()).load().expect("its saved file opens");
});
