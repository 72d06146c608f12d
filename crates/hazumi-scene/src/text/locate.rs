//! Finds a field in the text. Values carry no positions, so a scene without problems pays nothing for them.

use std::ops::Range;

use super::parser::Parser;
use crate::problem::Step;
use crate::{Location, Problem, Result};

/// Gives each problem that has none the place of its field, or of the nearest value that would hold the field.
pub(super) fn locate(text: &str, problems: &mut [Problem]) {
    let lost: Vec<usize> = (0..problems.len()).filter(|&i| problems[i].location().is_none()).collect();
    if lost.is_empty() {
        return;
    }
    let mut search = Search { problems, spans: vec![None; problems.len()] };
    // Text that doesn't parse to its end still places the fields before the fault.
    let _ = Parser::new(text, 0).and_then(|mut parser| search.visit(&mut parser, &lost, 0));
    let spans = search.spans;
    for (problem, span) in problems.iter_mut().zip(spans) {
        if let Some(span) = span {
            problem.set_location(location(text, span));
        }
    }
}

struct Search<'a> {
    problems: &'a [Problem],
    spans: Vec<Option<Range<usize>>>,
}

impl Search<'_> {
    /// Walks one value, which the first `depth` steps of each of the `wanted` problems lead to.
    fn visit(&mut self, parser: &mut Parser<'_>, wanted: &[usize], depth: usize) -> Result<()> {
        let problems = self.problems;
        let following = |is_next: &dyn Fn(&Step) -> bool| -> Vec<usize> {
            wanted.iter().copied().filter(|&i| problems[i].path().get(depth).is_some_and(is_next)).collect()
        };
        let first_token = parser.span();
        wanted.iter().for_each(|&i| self.spans[i] = Some(first_token.clone()));
        if wanted.is_empty() || !(parser.at_object() || parser.at_list()) {
            return parser.skip();
        }
        if parser.at_list() {
            parser.list(&mut |parser, index| {
                self.visit(parser, &following(&|step| *step == Step::Index(index)), depth + 1)
            })?;
        } else {
            // A later match replaces an earlier one, so a repeated key is shown where it repeats.
            parser.object(&mut |parser, key, key_span| {
                let inner = following(&|step| matches!(step, Step::Key(name) if name == key));
                self.visit(parser, &inner, depth + 1)?;
                for i in inner {
                    if problems[i].blames_key() && problems[i].path().len() == depth + 1 {
                        self.spans[i] = Some(key_span.clone());
                    }
                }
                Ok(())
            })?;
        }
        for &i in wanted.iter().filter(|&&i| problems[i].path().len() == depth) {
            self.spans[i] = Some(first_token.start..parser.last_end());
        }
        Ok(())
    }
}

/// Lines end in LF, CRLF or CR.
pub(super) fn location(text: &str, span: Range<usize>) -> Location {
    let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&i| text.is_char_boundary(i)).unwrap_or(0);
    let offset = boundary(span.start);
    let bytes = text.as_bytes();
    let (mut line, mut line_start) = (1, 0);
    for (i, &byte) in bytes[..offset].iter().enumerate() {
        if byte == b'\n' || (byte == b'\r' && bytes.get(i + 1) != Some(&b'\n')) {
            (line, line_start) = (line + 1, i + 1);
        }
    }
    let column = text[line_start..offset].chars().count() + 1;
    Location { line, column, offset, length: boundary(span.end).saturating_sub(offset) }
}
