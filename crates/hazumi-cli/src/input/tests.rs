use hazumi::Vec2;
use hazumi_scene::Input;

use super::{Recording, read};

const CLEAN: &str = "step,x,y,down,keys\n0,1234.5,-20,0,\n1200,80.25,320,1,ArrowLeft Space\n";

fn expected() -> Recording {
    let keys = vec!["ArrowLeft".to_owned(), "Space".to_owned()];
    let first = (0, Input::new(Vec2::new(1234.5, -20.0), false, Vec::new()));
    Recording { changes: [first, (1200, Input::new(Vec2::new(80.25, 320.0), true, keys))].into() }
}

fn parse(bytes: impl AsRef<[u8]>) -> Result<Recording, String> {
    read::recording(bytes.as_ref(), drop).map_err(|fault| format!("{}: {}", fault.line, fault.message))
}

#[test]
fn reads_what_spreadsheets_save() {
    let variants = [
        CLEAN,
        &format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace(',', "\t"),
        &format!("Pointer run, take 2,,\n,,,,\n\n{CLEAN},,,,\n\n# the end\n"),
        "sep=;\nStep;X;Y;Down;Keys\n0;1.234,5;-20;FALSE;\n1.200;80,25;320;TRUE;ArrowLeft;\n".replace("Left;", "Left Space").as_str(),
        "step,x,y,down,keys\n0,\"1,234.50\",−20,0\n\"1,200\",8.025E+01,３２０,1.0,\"arrowleft, space\"\n",
        "keys, down, note, y (px), x (px), step\nArrowLeft+Space, yes, \"hi\", 320, 80.25, 1200.0\n, no, , -20, 1 234.5, 0",
    ]
    .map(String::from);
    for text in variants {
        assert_eq!(parse(&text), Ok(expected()), "{text:?}");
    }
}

#[test]
fn reads_any_usual_encoding() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
        assert_eq!(parse(&bytes), Ok(expected()));
        assert!(parse(&bytes[2..]).unwrap_err().contains("save the file as UTF-8"));
    }
    assert_eq!(parse([b"caf\xe9 \x83\x7c\n", CLEAN.as_bytes()].concat()), Ok(expected()));
}

#[test]
fn three_decimals_are_decimals_in_a_plain_csv() {
    let recording = parse("step,x,y,down\n0,1.234,0,0").unwrap();
    assert_eq!(recording.change_at(0).unwrap().pointer.x, 1.234);
}

#[test]
fn names_the_line_and_cell_of_what_is_wrong_or_ambiguous() {
    for (text, message) in [
        ("", "1: there is no header"),
        ("0,1,2,0", "1: there is no header"),
        ("title\nstep,x,down", "2: the header has no \"y\" column"),
        ("step,x,x,y,down", "1: the header has \"x\" twice"),
        ("step;x;y;down\n0;1,234;0;0", "2: x \"1,234\" could be 1234 or 1.234"),
        ("step;x;y;down\n1.000;1;0;0", "2: step \"1.000\" could be 1 or 1000"),
        ("step,x,y,down\n0,1,5,2,0", "2: the row has more cells"),
        ("step,x,y,down\n\n\n0,NaN,0,0", "4: x \"NaN\" is not a number"),
        ("step,x,y,down\n#REF!,0,0,0", "2: step \"#REF!\" is not a number"),
        ("step,x,y,down\n0,1e13,0,0", "2: x \"1e13\" is over the limit"),
        ("step,x,y,down\n0,1,,0", "2: y is empty"),
        ("step,x,y,down\n1.5,0,0,0", "2: step \"1.5\" must be a whole number"),
        ("step,x,y,down\n-1,0,0,0", "2: step \"-1\" must be a whole number"),
        ("step,x,y,down\n0,0,0,2", "2: down \"2\" must be 1 or 0"),
        ("step,x,y,down\n3,0,0,0\n3,1,0,0", "3: step 3 already has other input"),
        (
            "step,x,y,down,keys\n0,0,0,0,Left",
            "2: keys has \"Left\", which is not a key. Did you mean \"ArrowLeft\"?",
        ),
        ("PK\x03\x04", "1: this is a workbook"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn warns_of_a_column_that_it_ignores() {
    let mut warnings = Vec::new();
    read::recording(b"step,x,y,down,key\n0,0,0,0,Space", |warning| warnings.push(warning)).unwrap();
    assert!(warnings.concat().contains("\"key\" is ignored"));
}
