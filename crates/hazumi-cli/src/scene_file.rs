//! Finds the scene that the command line names, and says where in it a problem lies.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use data_url::DataUrl;
use hazumi_scene::{Problem, Scene, Source, Value, builtin};
use percent_encoding::percent_decode_str;
use unicode_width::UnicodeWidthStr;

use crate::limits;

/// Characters quoted on each side of a problem; a whole scene may be on one line.
const EXCERPT: usize = 50;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Stepping {
    /// The real engine
    Exact,
    /// The per-frame recipe of canvas tutorials
    Classic,
}

pub struct SceneFile {
    /// As it was typed.
    pub path: PathBuf,
    pub source: Source,
}

impl SceneFile {
    /// A file of that name comes before a built-in scene, so new built-in scenes never hide one.
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(source) = path.to_str().filter(|_| !path.is_file()).and_then(builtin::source) {
            return Ok(Self { path: path.into(), source });
        }
        let bytes = match limits::read_file(path, hazumi_scene::limits::FILE_SIZE as u64) {
            Err(error) if is_not_found(&error) => {
                bail!("{} is neither a file nor a built-in scene. {}", path.display(), suggestion(path))
            }
            other => other.with_context(|| format!("can't read {}", path.display()))?,
        };
        let source =
            Source::decode(bytes).map_err(|problem| anyhow!("{}: {problem}", place(path, &problem)))?;
        Ok(Self { path: path.into(), source })
    }

    pub fn load(&self, stepping: Option<Stepping>) -> Result<Scene> {
        let overrides = stepping.map(|stepping| match stepping {
            Stepping::Exact => ("stepping".to_owned(), Value::from("exact")),
            Stepping::Classic => ("stepping".to_owned(), Value::from("classic")),
        });
        let overrides = Value::Object(overrides.into_iter().collect());
        self.source.load_with(&overrides).map_err(|problem| self.error(&problem))
    }

    /// Gives `use_image` the name and bytes of each of the scene's images.
    pub fn read_images(&self, mut use_image: impl FnMut(&str, Vec<u8>) -> Result<()>) -> Result<()> {
        let read = |name: &str| {
            if let Ok(address) = DataUrl::process(name) {
                let (bytes, _) =
                    address.decode_to_vec().map_err(|error| format!("is a damaged data URL: {error}"))?;
                return use_image(name, bytes).map_err(|error| format!("can't be used: {error:#}"));
            }
            if name.contains("://") {
                return Err(
                    "is a web address, and this tool fetches nothing. Save the image beside the scene".into(),
                );
            }
            let path = self.image_path(name);
            if !path.is_file() {
                return Err(format!(
                    "is missing: there is no file {}. Paths start from the scene's folder",
                    path.display()
                ));
            }
            let used = limits::read_file(&path, limits::IMAGE_FILE).and_then(|bytes| use_image(name, bytes));
            used.map_err(|error| format!("can't be used: {}: {error:#}", path.display()))
        };
        self.source.check_images(read).map_err(|problem| self.error(&problem))
    }

    /// The file of exactly that name, or else the one that a page would ask for: `a%20b.png?v=2` is `a b.png`.
    pub fn image_path(&self, name: &str) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        // Scenes written on Windows should open everywhere.
        let name = name.replace('\\', "/");
        if folder.join(&name).is_file() {
            return folder.join(name);
        }
        let address = name.trim().split(['?', '#']).next().unwrap_or_default();
        folder.join(&*percent_decode_str(address).decode_utf8_lossy())
    }

    pub fn error(&self, problem: &Problem) -> anyhow::Error {
        anyhow!(self.describe(problem))
    }

    /// `FILE:LINE:COLUMN: message`, and under it the text at fault.
    pub fn describe(&self, problem: &Problem) -> String {
        let message = format!("{}: {problem}", place(&self.path, problem));
        match problem.location().and_then(|at| excerpt(self.source.text(), at.offset, at.length)) {
            Some(excerpt) => format!("{message}\n{excerpt}"),
            None => message,
        }
    }
}

fn is_not_found(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
}

fn suggestion(path: &Path) -> String {
    let with_extension = path.with_extension("json");
    if with_extension.is_file() {
        format!("Did you mean {}?", with_extension.display())
    } else if let Some(name) = path.to_str().and_then(builtin::suggest) {
        format!("Did you mean {name}?")
    } else {
        format!("The built-in scenes are {}.", builtin::NAMES.join(", "))
    }
}

fn place(path: &Path, problem: &Problem) -> String {
    match problem.location() {
        Some(at) => format!("{}:{}:{}", path.display(), at.line, at.column),
        None => path.display().to_string(),
    }
}

fn excerpt(text: &str, offset: usize, length: usize) -> Option<String> {
    let (before, after) = text.split_at_checked(offset)?;
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let before: Vec<_> = before.chars().rev().take_while(in_line).take(EXCERPT).collect();
    let before = before.iter().rev().collect::<String>().trim_start().replace('\t', " ");
    let after = after.chars().take_while(in_line).take(EXCERPT).collect::<String>().replace('\t', " ");
    let marks = "^".repeat(after.get(..length).unwrap_or(&after).width().max(1));
    Some(format!("    {before}{after}\n    {}{marks}", " ".repeat(before.width())))
}
