//! Reads an SVG image as a browser does, where resvg alone would size or colour it differently.

use std::cell::RefCell;
use std::ops::Range;

use anyhow::Result;
use resvg::usvg::Tree;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use svgtypes::{Length, LengthUnit, ViewBox};

use super::markup;

/// CSS gives this size to an image that has none, or fits the image's ratio into it.
const DEFAULT_SIZE: [f64; 2] = [300.0, 150.0];
const COLOUR_ATTRIBUTES: [&str; 7] =
    ["style", "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
/// The colour functions that resvg can't read.
const NEW_COLOURS: [&str; 6] = ["color", "hwb", "lab", "lch", "oklab", "oklch"];

/// A range of the text, and what takes its place.
type Edit = (Range<usize>, String);

/// Whatever may look different in a browser is added to `doubts`.
pub fn decode(file: &[u8], doubts: &mut Vec<String>) -> Result<Tree> {
    let text = str::from_utf8(file)?;
    let document =
        Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() })?;
    if document.descendants().any(|node| node.has_tag_name("foreignObject")) {
        doubts.push("the HTML in its <foreignObject> is left out".into());
    }
    let mut edits = size_edits(document.root_element());
    for place in document.descendants().flat_map(places_of_colours) {
        edits.extend(colour_edits(text, place));
    }
    let edited = apply(text, edits);

    // This fails, harmlessly, for every image but the first.
    log::set_logger(&Listener).ok();
    log::set_max_level(log::LevelFilter::Warn);
    HEARD.set(Some(Vec::new()));
    let tree = markup::parse(edited.as_bytes());
    doubts.extend(HEARD.take().unwrap_or_default());
    tree
}

fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        // An entity that is used twice gives the same edit twice.
        if let Some(kept) = text.get(done..range.start) {
            edited.extend([kept, &replacement]);
            done = range.end;
        }
    }
    edited + &text[done..]
}

/// Writes out the natural size where the root leaves it open: a percentage counts as no length.
fn size_edits(root: Node) -> Vec<Edit> {
    let sides = ["width", "height"];
    let given = sides.map(|side| {
        root.attribute(side)?.parse::<Length>().ok().filter(|length| length.unit != LengthUnit::Percent)
    });
    let view = root.attribute("viewBox").and_then(|text| text.parse::<ViewBox>().ok());
    let supplied = match (view, given) {
        (None, _) => DEFAULT_SIZE.map(Some),
        (Some(ViewBox { w, h, .. }), [None, None]) => {
            let scale = f64::min(DEFAULT_SIZE[0] / w, DEFAULT_SIZE[1] / h);
            [w, h].map(|side| Some((side * scale).round().max(1.0)))
        }
        // resvg takes the missing side from the ratio.
        _ => [None; 2],
    };
    let start = root.range().start;
    let tag = &root.document().input_text()[start..];
    let after_name = start + tag.find(|c: char| c.is_whitespace() || c == '/' || c == '>').unwrap_or(0);
    let edit = |side: usize| {
        let own = root.attribute_node(sides[side]).map(|attribute| attribute.range());
        let written = supplied[side].map(|size| format!(r#" {}="{size}""#, sides[side]));
        (own.unwrap_or(after_name..after_name), written.unwrap_or_default())
    };
    (0..2).filter(|&side| given[side].is_none()).map(edit).collect()
}

fn places_of_colours(node: Node) -> Vec<Range<usize>> {
    let attributes = node.attributes().filter(|attribute| COLOUR_ATTRIBUTES.contains(&attribute.name()));
    let sheet = node.has_tag_name("style").then(|| node.range());
    attributes.map(|attribute| attribute.range()).chain(sheet).collect()
}

/// Turns each of [`NEW_COLOURS`] into sRGB.
fn colour_edits(text: &str, place: Range<usize>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut end = place.start;
    for piece in text[place].split_inclusive(')') {
        end += piece.len();
        let Some((before, _)) = piece.rsplit_once('(') else { continue };
        let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-').len();
        if NEW_COLOURS.iter().any(|name| name.eq_ignore_ascii_case(&before[start..]))
            && let Ok(colour) = csscolorparser::parse(&piece[start..])
        {
            let [red, green, blue, alpha] = colour.to_rgba8();
            edits.push((
                end - piece.len() + start..end,
                format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
            ));
        }
    }
    edits
}

thread_local! {
    /// resvg's complaints, while an image is being read.
    static HEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// resvg tells of what it can't draw only through the `log` crate.
struct Listener;

impl log::Log for Listener {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.target().starts_with("usvg")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            HEARD.with_borrow_mut(|heard| heard.as_mut().map(|heard| heard.push(record.args().to_string())));
        }
    }

    fn flush(&self) {}
}
