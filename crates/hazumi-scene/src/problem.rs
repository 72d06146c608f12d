//! Errors and warnings: which field, what is wrong with it, and how it might be mended.

use std::fmt::{self, Write};

use crate::Value;

/// The result of a call that checks its input.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Something wrong, or suspect, in a scene. A call that returns one as its error has changed nothing.
///
/// It displays as the field, the reason and the fix. The file and line are the caller's to add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    path: Vec<Step>,
    reason: String,
    fix: Option<String>,
    location: Option<Location>,
    /// The fault is in the last key itself, not in its value.
    blames_key: bool,
}

/// One step from a value to a value inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

/// A stretch of a scene's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// Where it starts in the decoded text, in bytes of UTF-8.
    pub offset: usize,
    /// In bytes of UTF-8.
    pub length: usize,
}

impl Problem {
    /// A problem with no field yet. Word the reason to follow a field's name: "must be a number".
    pub fn new(reason: impl Into<String>) -> Self {
        Self::from_reason(reason.into())
    }

    #[cold]
    #[inline(never)]
    fn from_reason(reason: String) -> Self {
        Self(Box::new(Details { reason, ..Details::default() }))
    }

    /// Places the field inside the given key.
    #[must_use]
    pub fn at_key(self, key: &str) -> Self {
        self.inside(Step::Key(key.into()))
    }

    /// Places the field inside the given item of a list.
    #[must_use]
    pub fn at_index(self, index: usize) -> Self {
        self.inside(Step::Index(index))
    }

    /// The path to the value, such as `bodies[2].shape.radius`; empty if the problem is with the whole.
    pub fn field(&self) -> String {
        let mut field = String::new();
        for step in &self.0.path {
            // Writing to a string can't fail.
            let _ = match step {
                Step::Index(index) => write!(field, "[{index}]"),
                Step::Key(key) if !is_plain(key) => write!(field, "[{}]", quote(key)),
                Step::Key(key) if field.is_empty() => field.write_str(key),
                Step::Key(key) => write!(field, ".{key}"),
            };
        }
        field
    }

    /// What is wrong, worded to follow the field.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The likely fix, as a sentence.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }

    /// Where it is, if the scene came from text.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// "must be `wanted`, not" what was found.
    #[cold]
    pub(crate) fn expected(wanted: &str, found: &Value) -> Self {
        let found = match found {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => show(*number),
            Value::String(text) => quote(text),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "an object".into(),
            Value::Body(_) => "a body".into(),
        };
        Self::new(format!("must be {wanted}, not {found}"))
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// Replaces the fix with a guess at the word meant, if there is one.
    pub(crate) fn or_meant(self, guess: Option<&str>) -> Self {
        match guess {
            Some(word) => self.with_fix(format!("Did you mean {}?", quote(word))),
            None => self,
        }
    }

    /// Like [`Self::at_key`], for a fault in the key itself.
    pub(crate) fn about_key(mut self, key: &str) -> Self {
        self.0.blames_key = true;
        self.at_key(key)
    }

    pub(crate) fn path_mut(&mut self) -> &mut Vec<Step> {
        &mut self.0.path
    }

    #[inline(never)]
    fn inside(mut self, step: Step) -> Self {
        self.0.path.insert(0, step);
        self
    }
}

#[cfg(feature = "text")]
impl Problem {
    pub(crate) fn path(&self) -> &[Step] {
        &self.0.path
    }

    pub(crate) fn blames_key(&self) -> bool {
        self.0.blames_key
    }

    pub(crate) fn set_location(&mut self, location: Location) {
        self.0.location = Some(location);
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.path.is_empty() {
            write!(f, "{} ", self.field())?;
        }
        f.write_str(self.reason())?;
        self.fix().map_or(Ok(()), |fix| write!(f, ". {fix}"))
    }
}

impl std::error::Error for Problem {}

impl From<hazumi::Error> for Problem {
    /// The engine's `parts[1].spin_drag` becomes `parts[1].spinDrag`.
    fn from(error: hazumi::Error) -> Self {
        let hazumi::Error::Invalid { field, reason, .. } = error else { return Self::new(error.to_string()) };
        let mut problem = Self::new(reason);
        for piece in field.split(['.', '[', ']']).filter(|piece| !piece.is_empty()) {
            let piece = if piece == "body_type" { "type" } else { piece };
            problem.0.path.push(piece.parse().map_or_else(|_| Step::Key(camel_case(piece)), Step::Index));
        }
        problem
    }
}

/// Places the error of a result inside a key.
pub(crate) fn within<T>(key: &str, result: Result<T>) -> Result<T> {
    result.map_err(|problem| problem.at_key(key))
}

fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    let mut after_gap = false;
    for letter in name.chars() {
        if letter != '_' {
            camel.push(if after_gap { letter.to_ascii_uppercase() } else { letter });
        }
        after_gap = letter == '_';
    }
    camel
}

const LONGEST_QUOTE: usize = 60;

fn is_plain(key: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
    (1..=LONGEST_QUOTE).contains(&key.len()) && key.bytes().all(is_letter)
}

/// A user's text for a message: in quotes, short, and with nothing that a terminal would act on.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for (count, letter) in text.chars().enumerate() {
        if count == LONGEST_QUOTE {
            quoted.push('…');
            break;
        }
        let reorders = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        quoted.push(if letter.is_control() || reorders { '\u{fffd}' } else { letter });
    }
    quoted.push('"');
    quoted
}

/// A number for a message.
pub(crate) fn show(number: f64) -> String {
    without_point_zero(hazumi::show_number(number))
}

pub(crate) fn without_point_zero(mut text: String) -> String {
    if text.ends_with(".0") {
        text.truncate(text.len() - 2);
    }
    text
}
