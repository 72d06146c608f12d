use hazumi_scene::{Source, builtin};

use crate::Folder;

#[test]
fn with_no_command_it_lists_scenes_and_commands() {
    let listing = Folder::new().ok("");
    for name in builtin::NAMES.iter().chain(&["trace", "check", "new", "spring", "schema", "completions"]) {
        assert!(listing.contains(&format!("\n  {name} ")), "{name}");
    }
}

#[test]
fn new_makes_a_sound_scene_and_replaces_nothing() {
    let folder = Folder::new();
    folder.ok("new");
    folder.ok("check --strict scene.json");
    folder.ok("new copy --from ramps");
    assert_eq!(folder.ok("trace copy.json --steps 30"), folder.ok("trace ramps --steps 30"));
    folder.write("mine.json", "work");
    folder.refuses("new mine", &["mine.json already exists"]);
    assert_eq!(folder.read("mine.json"), "work");
}

#[test]
fn spring_converts_the_tutorials_constants() {
    let output = Folder::new().ok("spring --spring 0.03 --friction 0.95");
    assert!(output.starts_with("\"frequency\": 1.63482, \"dampingRatio\": 0.149807\n"), "{output}");
    assert!(
        output.contains(r#""spring": 0.03, "friction": 0.95"#) && output.contains("s linear(0, "),
        "{output}"
    );
}

#[test]
fn each_description_of_a_spring_can_be_pasted_into_a_scene() {
    let output = Folder::new().ok("spring --stiffness 200 --damping 20 --mass 2");
    for line in output.lines().take(4) {
        let tuning =
            hazumi_scene::read_tuning(&Source::new(format!("{{ {line} }}")).value().unwrap()).unwrap();
        assert!((tuning.frequency() - 10.0 / std::f64::consts::TAU).abs() < 1e-4, "{line}");
        assert!((tuning.damping_ratio() - 0.5).abs() < 1e-4, "{line}");
    }
}

#[test]
fn spring_says_what_it_can_not_do() {
    let folder = Folder::new();
    folder.refuses("spring --frequency 2 --stiffness 100", &["frequency", "stiffness"]);
    folder.refuses("spring --frequency -2", &["frequency"]);
    folder.refuses("spring --damping-ratio 0 --css", &["has to end"]);
    assert!(folder.ok("spring --damping-ratio 0").contains("no CSS easing"));
    assert!(folder.ok("spring --frequency 50 --damping-ratio 0.1").contains("too quick"));
}

#[test]
fn schema_and_completions_are_printed() {
    let folder = Folder::new();
    assert!(Source::new(folder.ok("schema")).value().unwrap().get("properties").is_some());
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.ok(&format!("completions {shell}")).contains("damping-ratio"), "{shell}");
    }
}
