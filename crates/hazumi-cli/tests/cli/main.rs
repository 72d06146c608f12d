//! Runs the `hazumi` binary as its users do, each test in an empty folder.

mod files;
#[cfg(feature = "render")]
mod images;
#[cfg(feature = "render")]
mod plot;
#[cfg(feature = "render")]
mod render;
#[cfg(feature = "render")]
mod tiles;
mod tools;
mod trace;
#[cfg(all(feature = "play", target_os = "linux"))]
mod window;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the scene in `scene.json`.
    fn with_scene(text: &str) -> Self {
        let folder = Self::new();
        folder.write("scene.json", text);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hazumi"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, words: &[&str]) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {}: {message}", output.status);
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: no {words:?} in {message}");
    }
}

#[cfg(feature = "render")]
impl Folder {
    fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// The limit only ends a test that would otherwise hang.
#[cfg(all(feature = "render", unix))]
#[track_caller]
fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    let happened = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        has_happened()
    });
    assert!(happened, "waited in vain for {what}");
}

#[cfg(all(feature = "render", unix))]
fn press_ctrl_c(child: &std::process::Child) {
    let status = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(status.unwrap().success());
}
