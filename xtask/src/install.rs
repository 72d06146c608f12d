//! Installs Hazumi by each route that people use, outside the checkout, and tries what arrives.
//!
//! The routes that start from a git URL see the last commit, not the working tree.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, cargo, command, root};
use crate::setup;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARIES: [&str; 2] = ["hazumi", "hazumi-scene"];
const TOOL: &str = "hazumi-cli";

/// Prints 360, the distance fallen in a second.
const FALL: &str = r#"
    import { World } from "hazumi";
    const world = new World({ bodies: [{ name: "ball" }] });
    world.step(60);
    console.log(Math.round(world.body("ball").y));"#;

pub fn all() -> Result<()> {
    let folder = env::temp_dir().join(format!("hazumi-install-{}", std::process::id()));
    fs::create_dir(&folder)?;
    let result = [tool_from_packages, tool_from_git, npm_from_git, test_runners]
        .iter()
        .try_for_each(|route| route(&folder));
    fs::remove_dir_all(&folder)?;
    result.inspect(|()| eprintln!("Every way to install works"))
}

fn tool_from_packages(folder: &Path) -> Result<()> {
    let crates = || LIBRARIES.into_iter().chain([TOOL]);
    let mut package = cargo();
    package.args(["package", "--locked", "--allow-dirty", "--target-dir"]).arg(target());
    package.args(crates().flat_map(|name| ["--package", name])).run()?;

    let unpacked = |name: &str| folder.join(format!("{name}-{VERSION}"));
    for name in crates() {
        let archive = target().join(format!("package/{name}-{VERSION}.crate"));
        command("tar").current_dir(folder).arg("-xzf").arg(archive).run()?;
        for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
            ensure!(unpacked(name).join(file).is_file(), "the package of {name} lacks {file}");
        }
    }
    // The unpacked libraries stand in for the registry, which has yet to hear of this version.
    let patch = |name| ["--config".into(), format!("patch.crates-io.{name}.path={:?}", unpacked(name))];
    let prefix = folder.join("from-packages");
    cargo_install(&prefix)
        .arg("--path")
        .arg(unpacked(TOOL))
        .args(LIBRARIES.into_iter().flat_map(patch))
        .run()?;
    try_tool(&prefix)
}

fn tool_from_git(folder: &Path) -> Result<()> {
    let prefix = folder.join("from-git");
    cargo_install(&prefix).args(["--locked", "--git", &repository_url(), TOOL]).run()?;
    try_tool(&prefix)
}

fn npm_from_git(folder: &Path) -> Result<()> {
    let project = folder.join("npm-user");
    fs::create_dir(&project)?;
    fs::write(project.join("package.json"), r#"{ "name": "user" }"#)?;
    let mut npm = setup::npm()?;
    npm.current_dir(&project).env_remove("HAZUMI_SKIP_WASM");
    npm.args(["install", "--no-audit", "--allow-git=root", &format!("git+{}", repository_url())]).run()?;

    let fallen = command("node").current_dir(&project).args(["--input-type=module", "--eval", FALL]).read();
    ensure!(fallen.as_deref() == Some("360"), "the package from git gave {fallen:?}, not 360");
    let types = project.join("node_modules/hazumi/dist/types/index.d.ts");
    ensure!(types.is_file(), "the package from git has no types");
    Ok(())
}

/// Jest and Vitest each load modules in their own way, and jsdom hides some of Node's globals.
fn test_runners(folder: &Path) -> Result<()> {
    const TEST: &str = r#"
        test("a ball falls", () => {
            const world = new World({ bodies: [{ name: "玉", position: { x: 0, y: 0 }, data: { hp: 1 } }] });
            world.step(60);
            const ball = World.restore(world.snapshot()).body("玉");
            expect([Math.round(ball.y), ball.name, ball.data.hp, new Spring(2).value]).toEqual([360, "玉", 1, 2]);
            expect(() => world.body("bell")).toThrow(HazumiError);
        });"#;
    let project = folder.join("npm-user");
    let mut npm = setup::npm()?;
    npm.current_dir(&project).args(["install", "--no-audit", "--allow-git=root"]);
    npm.args(["jest@29", "jest-environment-jsdom@29", "vitest@3"]).run()?;
    let requires =
        r#"const { HazumiError, World } = require("hazumi"), { Spring } = require("hazumi/spring");"#;
    let imports = r#"import { HazumiError, World } from "hazumi"; import { Spring } from "hazumi/spring";"#;
    fs::write(project.join("required.test.js"), [requires, TEST].concat())?;
    fs::write(project.join("imported.test.mjs"), [imports, TEST].concat())?;
    for environment in ["node", "jsdom"] {
        let jest = ["node_modules/jest/bin/jest.js", "required", "--env", environment];
        let vitest =
            ["node_modules/vitest/vitest.mjs", "run", "imported", "--globals", "--environment", environment];
        command("node").current_dir(&project).args(jest).run()?;
        command("node").current_dir(&project).args(vitest).run()?;
    }
    Ok(())
}

/// A debug build from the same files as a release build, in a fraction of the time.
fn cargo_install(prefix: &Path) -> Command {
    let mut install = cargo();
    install.args(["install", "--debug", "--root"]).arg(prefix).arg("--target-dir").arg(target());
    install
}

/// `yoyo` needs both a built-in scene and the cat.
fn try_tool(prefix: &Path) -> Result<()> {
    let hazumi = |arguments: &str| {
        let output = command(prefix.join("bin/hazumi")).current_dir(prefix).args(arguments.split(' ')).read();
        output.with_context(|| format!("the installed `hazumi {arguments}` failed"))
    };
    hazumi("new mine")?;
    hazumi("check --strict mine.json")?;
    ensure!(hazumi("trace slope --steps 1")?.contains("\n0,0,ball,100,100,"), "the trace is wrong");
    hazumi("render yoyo -o yoyo.svg")?;
    ensure!(fs::read_to_string(prefix.join("yoyo.svg"))?.contains("<image"), "the cat is missing");
    Ok(())
}

fn target() -> PathBuf {
    root().join("target/install")
}

fn repository_url() -> String {
    let path = root().to_string_lossy().replace('\\', "/");
    format!("file:///{}", path.trim_start_matches('/'))
}
