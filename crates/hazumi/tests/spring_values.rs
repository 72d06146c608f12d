//! Keeps the table that `hazumi/spring`, the TypeScript twin of `motion`, is tested against.
//! Run with `HAZUMI_BLESS=1` to rewrite it after a deliberate change.

use hazumi::Tuning;
use hazumi::motion::{Spring, css_easing};

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/springs.json");

fn row(options: &str, tuning: Tuning) -> String {
    let mut spring = Spring::new(-20.0, tuning).unwrap();
    spring.set_target(100.0).unwrap();
    spring.set_velocity(-300.0).unwrap();
    let samples = [0.0, 0.001, 0.05, 0.3, 1.0, 7.0].map(|time| [time, spring.at(time).0, spring.at(time).1]);
    let (settling_time, css) = (spring.settling_time(), css_easing(tuning, 1.5).unwrap());
    format!(
        r#"{{"options": {{{options}}}, "settlingTime": {settling_time}, "samples": {samples:?}, "css": "{css}"}}"#
    )
}

#[test]
fn the_table_holds_what_the_rust_spring_gives() {
    let rows = [
        (r#""frequency": 3, "dampingRatio": 0.25"#, Tuning::from_frequency(3.0, 0.25)),
        (r#""dampingRatio": 0.999999999"#, Tuning::from_frequency(2.0, 0.999999999)),
        (r#""dampingRatio": 1.000000001"#, Tuning::from_frequency(2.0, 1.000000001)),
        (r#""stiffness": 4, "damping": 35, "mass": 0.5"#, Tuning::from_stiffness(4.0, 35.0, 0.5)),
        (r#""duration": 0.3"#, Tuning::from_duration(0.3, 0.0)),
        (r#""bounce": 0.4"#, Tuning::from_duration(0.5, 0.4)),
        (r#""bounce": -0.5"#, Tuning::from_duration(0.5, -0.5)),
        (r#""perFrame": {"spring": 0.03, "friction": 0.95}"#, Tuning::from_per_frame(0.03, 0.95, 60.0)),
        (
            r#""perFrame": {"spring": 0.02, "friction": 0.5, "frameRate": 30}"#,
            Tuning::from_per_frame(0.02, 0.5, 30.0),
        ),
    ];
    let table =
        format!("[\n{}\n]\n", rows.map(|(options, tuning)| row(options, tuning.unwrap())).join(",\n"));
    if std::env::var_os("HAZUMI_BLESS").is_some() {
        std::fs::write(TABLE, &table).unwrap();
    }
    assert!(std::fs::read_to_string(TABLE).unwrap().lines().eq(table.lines()));
}
