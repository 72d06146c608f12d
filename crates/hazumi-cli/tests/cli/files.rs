use crate::Folder;

const CLEAN: &str = r#"{
  "stepRate": 60,
  "bodies": [{ "name": "玉", "position": [100, 100], "shape": { "type": "circle", "radius": 30 } }]
}"#;

#[test]
fn an_untidy_file_gives_what_a_clean_one_does() {
    let folder = Folder::with_scene(CLEAN);
    let expected = folder.ok("trace scene.json --steps 5");
    let untidy = format!("\u{feff}// 場面\n{}", CLEAN.replace("60,", "60.0, /* Hz */").replace("}]", "},],"));
    let untidy = untidy.replace('\n', "\r\n");
    let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [untidy.as_bytes(), &utf16] {
        folder.write("場面/玉.json", bytes);
        assert_eq!(folder.ok("trace 場面/玉.json --steps 5"), expected);
    }
}

#[test]
fn an_error_gives_file_line_field_and_fix() {
    let folder = Folder::with_scene(&CLEAN.replace("radius", "radus"));
    for command in ["check scene.json", "trace scene.json --steps 1"] {
        folder.refuses(
            command,
            &["scene.json:3:", "bodies[0].shape.radus", "Did you mean \"radius\"", "^^^^^"],
        );
    }
}

#[test]
fn a_missing_scene_gets_a_suggestion() {
    let folder = Folder::with_scene(CLEAN);
    folder.refuses("check rampz", &["Did you mean ramps?"]);
    folder.refuses("check scene", &["Did you mean scene.json?"]);
    folder.refuses("check nothing/like/it.json", &["slope, ledge"]);
    folder.refuses("check .", &["is a folder"]);
}

#[test]
fn a_file_comes_before_a_built_in_scene_of_its_name() {
    let folder = Folder::new();
    folder.write("slope", CLEAN);
    assert!(folder.ok("trace slope --steps 0").contains("玉"));
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = Folder::new();
    let file = std::fs::File::create(folder.path("huge.json")).unwrap();
    file.set_len(hazumi_scene::limits::FILE_SIZE as u64 + 1).unwrap();
    folder.refuses("check huge.json", &["over the limit of 1024 MiB"]);
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let folder = Folder::with_scene(&CLEAN.replace("\"position\"", "\"angle\": 45, \"position\""));
    assert_eq!(folder.ok("check scene.json"), "scene.json: ok, with 1 warning\n");
    folder.refuses("check --strict scene.json", &["warning: scene.json:3:", "45deg"]);
    folder.refuses("check slope none ledge", &["1 of 3 scenes failed"]);
}

#[test]
fn images_are_found_beside_the_scene_and_never_fetched() {
    let folder = Folder::new();
    let scene = |image: &str| format!("{{ \"bodies\": [\n{{ \"image\": \"{image}\" }}] }}");
    folder.write("level/scene.json", scene(r"絵\\猫.svg"));
    folder.refuses("check level/scene.json", &["level/scene.json:2:", "bodies[0].image", "is missing"]);
    folder.write("level/絵/猫.svg", hazumi_scene::builtin::CAT);
    folder.ok("check level/scene.json");
    folder.write(
        "inline.json",
        scene("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"),
    );
    folder.ok("check inline.json");
    folder.write("web.json", scene("file:///cat.png"));
    folder.refuses("check web.json", &["fetches nothing"]);
}
