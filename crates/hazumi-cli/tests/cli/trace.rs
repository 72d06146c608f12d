use std::io::Read;
use std::process::Stdio;

use hazumi_scene::builtin;

use crate::Folder;

fn rows(csv: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect()
}

fn number(row: &csv::StringRecord, column: usize) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn prints_each_mover_at_step_0_and_every_kth() {
    let folder = Folder::with_scene(
        r#"{ "bodies": [
            { "type": "fixed", "name": "peg" },
            { "name": "stone", "velocity": [30, 0] },
            { "type": "kinematic", "spin": 2 }
        ] }"#,
    );
    let trace = folder.ok("trace scene.json --steps 70 --every 30");
    assert!(
        trace
            .starts_with("step,time,body,x,y,angle,vx,vy,spin\n0,0,stone,0,0,0,30,0,0\n0,0,#2,0,0,0,0,0,2\n")
    );
    let rows = rows(&trace);
    assert_eq!(rows.iter().map(|row| &row[0]).collect::<Vec<_>>(), ["0", "0", "30", "30", "60", "60"]);
    for (column, expected) in [(1, 1.0), (3, 30.0), (4, 360.0), (7, 720.0)] {
        assert!((number(&rows[4], column) - expected).abs() < 1e-6, "{:?}", rows[4]);
    }
}

#[test]
fn threads_change_nothing_in_the_output() {
    let folder = Folder::new();
    assert_eq!(folder.ok("trace ramps --steps 50 --threads 2"), folder.ok("trace ramps --steps 50"));
}

#[test]
fn numbers_read_back_to_the_same_bits() {
    let mut scene = builtin::source("ramps").unwrap().load().unwrap();
    for row in rows(&Folder::new().ok("trace ramps --steps 200")) {
        let ball = scene.world().body(scene.body("ball").unwrap()).unwrap();
        let state =
            [ball.position().x, ball.position().y, ball.angle(), ball.velocity().x, ball.velocity().y];
        assert_eq!([3, 4, 5, 6, 7].map(|column| number(&row, column).to_bits()), state.map(f64::to_bits));
        scene.step();
    }
}

#[test]
fn input_applies_to_the_step_after_its_row_and_classic_follows_the_recipe() {
    let folder = Folder::new();
    folder.write("input.csv", "y,x,down,step\n100,300,0,2\n");
    let rows = rows(&folder.ok("trace follow --stepping classic --steps 4 --input input.csv"));
    assert_eq!(number(&rows[2], 3), 0.0);
    let first = 0.03 * 300.0 * 0.95;
    assert!((number(&rows[3], 3) - first).abs() < 1e-9);
    assert!((number(&rows[4], 3) - (first + (first + 0.03 * (300.0 - first)) * 0.95)).abs() < 1e-9);
}

#[test]
fn names_stay_text() {
    let names = [
        (r#"a,\"b\""#, r#"a,"b""#),
        ("=1+1", "'=1+1"),
        ("'=1+1", "''=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2", "'-2"),
        ("a;+b", "a;'+b"),
        ("ボール-1", "ボール-1"),
    ];
    let bodies = names.map(|(name, _)| format!(r#"{{ "name": "{name}" }}"#)).join(",");
    let trace =
        Folder::with_scene(&format!(r#"{{ "bodies": [{bodies}] }}"#)).ok("trace scene.json --steps 0");
    assert_eq!(rows(&trace).iter().map(|row| &row[2]).collect::<Vec<_>>(), names.map(|(_, cell)| cell));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("trace yoyo --steps 1000000000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bad_arguments_and_input_are_named() {
    let folder = Folder::new();
    folder.write("input.csv", "step,x,y,down\n0,1,2,0\n5,abc,2,0\n");
    folder.refuses("trace follow --steps 1 --input input.csv", &["input.csv:3:", "\"abc\""]);
    folder.refuses("trace follow --steps 1 --input none.csv", &["can't read none.csv"]);
    folder.refuses("trace follow --steps 1 --every 0", &["--every"]);
    folder.refuses("trace car --steps 1 --stepping classic", &["classic"]);
}
