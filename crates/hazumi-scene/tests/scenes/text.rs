//! Files as people really have them, and errors that point into them.

use hazumi_scene::{Problem, Scene, Source, Value, limits};

use crate::{load, refusal, value};

const CLEAN: &str = r#"{"stepRate":60,"bodies":[{"name":"猫🐈","position":[1,2]}]}"#;
const UNTIDY: &str = "// 猫のシーン\r\n{ /* a\r\n b */ \"stepRate\": 60.0,\r\n\u{3000}\"bodies\": [\r\n\
    {\"name\": \"猫\\ud83d\\udc08\", \"position\": [1e0, 2.0,],},\r\n],\r\n} // the end";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The line, the column and the text pointed at.
fn place<'a>(text: &'a str, problem: &Problem) -> (usize, usize, &'a str) {
    let at = problem.location().unwrap();
    (at.line, at.column, &text[at.offset..at.offset + at.length])
}

#[test]
fn every_encoding_and_untidiness_gives_the_same_scene() {
    let clean = load(CLEAN).snapshot();
    let marked = format!("\u{feff}{UNTIDY}");
    for bytes in
        [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into(), UNTIDY.into()]
    {
        assert_eq!(Source::decode(bytes).unwrap().load().unwrap().snapshot(), clean);
    }
}

#[test]
fn other_encodings_are_refused_at_the_line_where_they_show() {
    let shift_jis = b"{\n \"title\": \"\x94\x4c\" }".to_vec();
    let problem = Source::decode(shift_jis).unwrap_err();
    assert_eq!((problem.fix(), problem.location().unwrap().line), (Some("Save it as UTF-8."), 2));
    for bytes in [
        vec![0xff, 0xfe, b'{'],
        vec![0xff, 0xfe, 0x00, 0xd8, b'{', 0],
        vec![0xff, 0xfe, 0, 0],
        utf16("{}", u16::to_le_bytes),
    ] {
        assert_eq!(Source::decode(bytes).unwrap_err().fix(), Some("Save it as UTF-8."));
    }
}

#[test]
fn errors_point_at_the_value_the_key_or_the_object_that_lacks_one() {
    for (text, expected) in [
        ("{\r\n'bodies': [{},\r\n { 'name': '猫', 'mass': -1 }] }", (3, 25, "-1")),
        ("{\r'bodies': [{ 'position': [1, 2, 3] }] }", (2, 26, "[1, 2, 3]")),
        ("{ 'bodies': [{ 'mas': 1 }] }", (1, 16, "'mas'")),
        ("{ 'sleep': true,\n  'sleep': true }", (2, 3, "'sleep'")),
        ("{ 'bodies': [\n{ 'shape': { 'type': 'box' } }] }", (2, 12, "{")),
        ("{ 'springs': [{ 'a': 'x', 'b': [0, 0] }],\n'bodies': [] }", (1, 22, "'x'")),
    ] {
        assert_eq!(place(text, &refusal(text)), expected, "{text}");
    }
}

#[test]
fn syntax_errors_say_what_to_do() {
    for (text, line, words) in [
        ("", 1, "expected a value, but found the end of the file"),
        ("{ 'sleep': true\n 'walls': true }", 2, "comma missing"),
        ("{\n sleep: true }", 2, r#"Put it in double quotes: "sleep""#),
        ("{ 'stepping': exact, }", 1, "double quotes"),
        ("{ 'background': #fff }", 1, "A colour goes in double quotes"),
        ("{ “sleep”: true }", 1, "straight double quotes"),
        ("{ 'size': [1，2] }", 1, "ASCII punctuation"),
        ("{\n'bodies': [\n{},\n", 2, r#"this "[" is never closed"#),
        ("{ 'bodies': [{}} }", 1, r#"expected "," or "]""#),
        ("{ \"title\": \"C:\\scenes\" }", 1, "backslash"),
        ("{} /* ", 1, "unterminated comment"),
        ("{}\n{}", 2, "expected the end of the file"),
    ] {
        let problem = refusal(text);
        assert!(problem.to_string().contains(words), "{text}: {problem}");
        assert_eq!(problem.location().unwrap().line, line, "{text}");
    }
}

#[test]
fn deep_nesting_is_refused_before_the_stack_runs_out() {
    for opening in ["[", "{'a':", "{'bodies':["] {
        let problem = refusal(&opening.repeat(100_000));
        assert!(problem.reason().contains(&format!("more than {} deep", limits::DEPTH)), "{problem}");
    }
}

#[test]
fn a_stream_of_values_builds_the_same_scene() {
    let mut bodies = vec![value("{ 'name': '猫🐈', 'position': [1, 2] }")];
    let scene = Scene::from_stream(&value("{}"), &mut |_| Ok(bodies.pop())).unwrap();
    assert_eq!(scene.snapshot(), load(CLEAN).snapshot());
    let problem =
        Scene::from_stream(&value("{ 'bodies': [{}] }"), &mut |_| Ok(Some(Value::Null))).unwrap_err();
    assert_eq!(problem.field(), "bodies[1]");
}

#[test]
fn a_missing_image_is_placed_at_its_first_use() {
    let text = "{ 'bodies': [{ 'image': 'cat' }, { 'image': 'a.png' }, { 'image': 'a.png' }],
        'emitters': [{ 'body': { 'image': '犬.png' } }] }";
    let mut asked = Vec::new();
    let result = Source::new(text).check_images(|image| {
        asked.push(image.to_string());
        if image == "a.png" { Ok(()) } else { Err("can't be read".into()) }
    });
    let problem = result.unwrap_err();
    assert_eq!(problem.to_string(), "emitters[0].body.image can't be read");
    assert_eq!((place(text, &problem).2, asked.len()), ("'犬.png'", 2));
    assert_eq!(load(text).images(), ["cat", "a.png", "犬.png"]);
}

#[test]
fn written_json_reads_back_to_the_same_bits() {
    let numbers = [0.1 + 0.2, -0.0, 1e21, 5e-324, f64::MAX, 123456789.0].map(Value::from).to_vec();
    let text = Value::from("\"\\\n\u{1}</script>猫");
    let original =
        Value::Object(vec![("a\"".into(), text), ("b".into(), vec![Value::from(numbers); 9].into())]);
    assert_eq!(format!("{:?}", value(&original.to_json())), format!("{original:?}"));
    assert_eq!(value("{'a':[1,2.5],'b':{}}").to_json(), "{ \"a\": [1, 2.5], \"b\": {} }\n");
}
