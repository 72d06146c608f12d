//! A scene's text, and the ways to load it.

use std::collections::HashSet;

use super::parser::Parser;
use super::{decode, locate};
use crate::scene::{LONG_LISTS, Visit};
use crate::warnings::Warnings;
use crate::{Problem, Result, Scene, Value, limits};

/// The text of a scene file. Every problem that it reports has a [`Problem::location`].
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
}

/// A file with its long lists left unread.
struct Outline<'a> {
    text: &'a str,
    top: Value,
    /// Where each of [`LONG_LISTS`] starts.
    lists: Vec<(&'static str, usize)>,
}

impl Source {
    /// From text that is already decoded.
    pub fn new(text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self { text }
    }

    /// From a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(bytes: Vec<u8>) -> Result<Self> {
        check_size(bytes.len())?;
        decode::decode(&bytes).map(Self::new)
    }

    /// The decoded text, which locations refer to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parses the whole text at once, without checking that it is a scene.
    pub fn value(&self) -> Result<Value> {
        check_size(self.text.len())?;
        let mut parser = Parser::new(&self.text, 0)?;
        let value = parser.value()?;
        parser.finish().map(|()| value)
    }

    /// Builds the scene, holding only one body's values at a time.
    pub fn load(&self) -> Result<Scene> {
        self.load_with(&Value::Null)
    }

    /// Builds the scene with the keys of the object `overrides` in place of the file's top-level settings.
    pub fn load_with(&self, overrides: &Value) -> Result<Scene> {
        let mut outline = self.outline()?;
        for (key, value) in overrides.entries() {
            outline.top.set(key, value.clone());
        }
        Scene::load(&outline.top, &mut |list, visit| outline.each(list, visit)).map_err(|p| self.locate(p))
    }

    /// Builds the scene, and gives warnings of likely slips.
    pub fn check(&self) -> Result<Vec<Problem>> {
        let outline = self.outline()?;
        let found = Warnings::find(&outline.top, &mut |list, visit| outline.each(list, visit));
        let mut warnings = found.map_err(|problem| self.locate(problem))?;
        locate::locate(&self.text, &mut warnings);
        Ok(warnings)
    }

    /// Calls `open` once for each image other than the built-in `"cat"`. The reason that it gives for a
    /// failure, worded to follow the field, becomes an error at the image's first use.
    pub fn check_images(&self, mut open: impl FnMut(&str) -> Result<(), String>) -> Result<()> {
        let outline = self.outline()?;
        let mut seen = HashSet::from([String::from("cat")]);
        let mut check = |look: &Value| match look.get("image").and_then(Value::as_str) {
            Some(image) if seen.insert(image.into()) => {
                open(image).map_err(|why| Problem::new(why).at_key("image"))
            }
            _ => Ok(()),
        };
        let mut visit = |body: &Value| {
            check(body)?;
            let mut kinds = body.get("tileLooks").map_or(&[][..], Value::entries).iter();
            kinds.try_for_each(|(kind, look)| check(look).map_err(|p| p.at_key(kind).at_key("tileLooks")))
        };
        let mut all = || {
            outline.each("bodies", &mut visit)?;
            for list in ["grids", "emitters"] {
                crate::scene::each_item(&outline.top, list, &mut |rule| {
                    rule.get("body").map_or(Ok(()), &mut visit).map_err(|problem| problem.at_key("body"))
                })?;
            }
            Ok(())
        };
        all().map_err(|problem| self.locate(problem))
    }

    /// Gives a problem the location of its field in this text.
    pub fn locate(&self, mut problem: Problem) -> Problem {
        locate::locate(&self.text, std::slice::from_mut(&mut problem));
        problem
    }

    fn outline(&self) -> Result<Outline<'_>> {
        check_size(self.text.len())?;
        let mut parser = Parser::new(&self.text, 0)?;
        let mut lists = Vec::new();
        let top = if parser.at_object() {
            let mut entries = Vec::new();
            parser.object(&mut |parser, key, _| {
                let is_new = |list: &&str| *list == key && lists.iter().all(|(seen, _)| seen != list);
                let value = match LONG_LISTS.into_iter().find(is_new) {
                    Some(list) if parser.at_list() => {
                        lists.push((list, parser.span().start));
                        parser.skip().map(|()| Value::Null)?
                    }
                    _ => parser.value()?,
                };
                entries.push((key.into(), value));
                Ok(())
            })?;
            Value::Object(entries)
        } else {
            parser.value()?
        };
        parser.finish()?;
        Ok(Outline { text: &self.text, top, lists })
    }
}

impl Outline<'_> {
    fn each(&self, list: &str, visit: Visit<'_>) -> Result<()> {
        let Some(&(_, start)) = self.lists.iter().find(|(name, _)| *name == list) else {
            return crate::scene::each_item(&self.top, list, visit);
        };
        Parser::new(self.text, start)?.list(&mut |parser, index| {
            visit(&parser.lone_value()?).map_err(|problem| problem.at_index(index).at_key(list))
        })
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes <= limits::FILE_SIZE {
        return Ok(());
    }
    let mut problem =
        Problem::new(format!("the file has {bytes} bytes, and the limit is {}", limits::FILE_SIZE));
    problem.set_location(locate::location("", 0..0));
    Err(problem)
}
