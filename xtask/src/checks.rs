//! Every check that a change must pass.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::process::{Run, cargo, node, npm_tool, root};
use crate::{setup, web};

pub fn all() -> Result<()> {
    // A missing prerequisite should show before minutes of compiling, not after.
    setup::node_modules()?;
    setup::chromium()?;
    rust()?;
    web()?;
    eprintln!("Every check passed");
    Ok(())
}

pub fn rust() -> Result<()> {
    setup::rustfmt_and_clippy()?;
    setup::virtual_display()?;
    for workspace in [root().to_owned(), root().join("bench"), root().join("fuzz")] {
        cargo().current_dir(&workspace).args(["fmt", "--all", "--check"]).run()?;
        let lint = ["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"];
        cargo().current_dir(&workspace).args(lint).run()?;
    }
    // Apart, xtask's tests reuse the build that is running, and its dependencies add no features to the rest.
    cargo().args(["test", "--locked", "--package", "xtask"]).run()?;
    cargo().args(["test", "--locked"]).run()
}

pub fn web() -> Result<()> {
    setup::chromium()?;
    let tarball = web::tarball()?;
    npm_tool("publint").arg("--strict").arg(&tarball).run()?;
    // A WebAssembly file has no types to resolve.
    npm_tool("attw")
        .arg(&tarball)
        .args(["--format", "table-flipped", "--exclude-entrypoints", "hazumi.wasm"])
        .run()?;
    npm_tool("biome").args(["check", "--error-on-warnings"]).run()?;
    npm_tool("tsc").args(["--project", "web", "--strict"]).run()?;
    web::site()?;
    let mut tests = Vec::new();
    find_tests(Path::new("web"), &mut tests)?;
    tests.sort();
    node().args(["--test", "--test-reporter=spec", "--test-concurrency=2"]).args(tests).run()
}

/// Node 20 takes no patterns. Paths are relative to the root.
fn find_tests(folder: &Path, tests: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(root().join(folder))? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() && entry.file_name() != "node_modules" {
            find_tests(&path, tests)?;
        } else if path.to_string_lossy().ends_with(".test.ts") {
            tests.push(path);
        }
    }
    Ok(())
}
