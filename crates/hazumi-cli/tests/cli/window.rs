//! Plays in a real window, on an X server of the test's own, with real pointer and key events.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, AtomEnum, ConfigureWindowAux, ConnectionExt, ImageFormat, InputFocus, MapState,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::{Folder, press_ctrl_c, wait_for};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const GREY: [u8; 3] = [0xee; 3];
const BANNER: [u8; 3] = [0x99, 0x1b, 0x1b];
const ESCAPE: u32 = 0xff1b;
const DOWN_ARROW: u32 = 0xff54;

const SCENE: &str = r#"{ "size": [240, 200], "gravity": [0, 0], "draggable": true,
  "bodies": [{ "name": "ball", "position": [40, 120], "shape": { "type": "circle", "radius": 15 }, "fill": "red" }],
  "controls": [{ "on": "keyDown", "key": "ArrowDown", "body": "ball", "position": [200, 170], "velocity": [0, 0] }] }"#;

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Desktop {
    player: Process,
    x: RustConnection,
    window: xproto::Window,
    _server: Process,
}

impl Desktop {
    fn play(folder: &Folder, arguments: &str) -> Self {
        let options = "-displayfd 1 -nolisten tcp -noreset -screen 0 640x480x24".split(' ');
        let server = Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed; `cargo xtask test` installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (x, _) = x11rb::connect(Some(&display)).unwrap();
        let mut command = folder.command(&format!("play {arguments}"));
        command.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        let mut player = Process(command.spawn().unwrap());
        let mut window = None;
        wait_for("the window", || {
            assert_eq!(player.0.try_wait().unwrap(), None);
            let windows = x.query_tree(x.setup().roots[0].root).unwrap().reply().unwrap().children;
            let state = |id| x.get_window_attributes(id).unwrap().reply().ok().map(|reply| reply.map_state);
            window = windows.into_iter().find(|&id| state(id) == Some(MapState::VIEWABLE));
            window.is_some()
        });
        // There is no window manager to do this.
        x.set_input_focus(InputFocus::PARENT, window.unwrap(), x11rb::CURRENT_TIME).unwrap().check().unwrap();
        Self { player, x, window: window.unwrap(), _server: server }
    }

    fn send(&self, event: u8, detail: u8, [x, y]: [i16; 2]) {
        self.x.xtest_fake_input(event, detail, 0, x11rb::NONE, x, y, 0).unwrap().check().unwrap();
    }

    fn tap(&self, symbol: impl Into<u32>) {
        let (symbol, first) = (symbol.into(), self.x.setup().min_keycode);
        let map =
            self.x.get_keyboard_mapping(first, self.x.setup().max_keycode - first).unwrap().reply().unwrap();
        let index =
            map.keysyms.chunks(map.keysyms_per_keycode.into()).position(|symbols| symbols[0] == symbol);
        for event in [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT] {
            self.send(event, first + index.unwrap() as u8, [0, 0]);
        }
    }

    fn pixels(&self, [x, y]: [i16; 2], [width, height]: [u16; 2]) -> Vec<[u8; 3]> {
        let image = self.x.get_image(ImageFormat::Z_PIXMAP, self.window, x, y, width, height, !0).unwrap();
        image.reply().unwrap().data.chunks(4).map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect()
    }

    #[track_caller]
    fn shows(&self, color: [u8; 3], at: [i16; 2]) {
        wait_for(&format!("{color:?} at {at:?}"), || self.pixels(at, [1, 1]) == [color]);
    }

    fn title(&self) -> String {
        let property =
            self.x.get_property(false, self.window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 100).unwrap();
        String::from_utf8(property.reply().unwrap().value).unwrap()
    }

    #[track_caller]
    fn is_titled(&self, words: &str) {
        wait_for(words, || self.title().contains(words));
    }

    fn exit_status(&mut self) -> ExitStatus {
        wait_for("the exit", || self.player.0.try_wait().unwrap().is_some());
        self.player.0.wait().unwrap()
    }

    fn exits_well(&mut self) {
        assert!(self.exit_status().success());
    }
}

#[test]
fn with_no_display_it_points_to_render() {
    Folder::new().refuses("play", &["no display", "hazumi render"]);
    Folder::new().refuses("play --record scene.json", &[".csv"]);
}

#[test]
fn a_drag_and_a_key_are_recorded_and_replay_to_the_same_picture() {
    let folder = Folder::with_scene(SCENE);
    let mut desktop = Desktop::play(&folder, "scene.json --record input.csv");
    desktop.shows(RED, [40, 120]);
    desktop.tap(DOWN_ARROW);
    desktop.shows(RED, [200, 170]);

    // Paused, so that the press is sure to get a step before the pointer moves away.
    desktop.tap('p');
    desktop.send(xproto::MOTION_NOTIFY_EVENT, 0, [200, 170]);
    desktop.send(xproto::BUTTON_PRESS_EVENT, 1, [0, 0]);
    desktop.tap('.');
    desktop.send(xproto::MOTION_NOTIFY_EVENT, 0, [100, 50]);
    desktop.tap(' ');
    desktop.shows(RED, [100, 50]);
    desktop.tap('p');
    desktop.is_titled("paused");

    let steps: String = desktop.title().chars().filter(char::is_ascii_digit).collect();
    let seen = desktop.pixels([0, 0], [240, 200]);
    desktop.tap(ESCAPE);
    desktop.exits_well();
    assert!(
        folder.read("input.csv").ends_with(&format!("\n{steps},100,50,1,\n")),
        "{}",
        folder.read("input.csv")
    );
    folder.ok("render scene.json --input input.csv -o end.png");
    assert!(folder.image("end.png").pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).eq(seen));
}

#[test]
fn a_recording_that_cannot_be_saved_fails_the_command() {
    let folder = Folder::with_scene(SCENE);
    let mut desktop = Desktop::play(&folder, "scene.json --paused --record input.csv");
    desktop.tap('.');
    desktop.is_titled("paused at step 1");
    folder.write("input.csv/in-the-way", "");
    desktop.tap(ESCAPE);
    assert_eq!(desktop.exit_status().code(), Some(1));
}

#[test]
fn it_steps_restarts_and_fits_a_resized_window() {
    let folder = Folder::with_scene(&SCENE.replace("\"fill\"", "\"velocity\": [3000, 0], \"fill\""));
    let mut desktop = Desktop::play(&folder, "scene.json --paused --record input.csv");
    desktop.is_titled("paused at step 0");
    desktop.tap('.');
    desktop.tap('.');
    desktop.is_titled("paused at step 2");
    desktop.shows(RED, [140, 120]);
    desktop.tap('r');
    desktop.shows(RED, [40, 120]);

    // Twice the size, with 60 px to spare on each side.
    let size = ConfigureWindowAux::new().width(600).height(400);
    desktop.x.configure_window(desktop.window, &size).unwrap().check().unwrap();
    desktop.shows(RED, [140, 240]);
    desktop.send(xproto::MOTION_NOTIFY_EVENT, 0, [80, 40]);
    desktop.tap('.');
    desktop.is_titled("paused at step 1");
    press_ctrl_c(&desktop.player.0);
    desktop.exits_well();
    assert_eq!(folder.read("input.csv"), "step,x,y,down,keys\n0,10,20,0,\n1,10,20,0,\n");
}

#[test]
fn it_reloads_on_saving_and_shows_an_error_over_the_last_good_scene() {
    let folder = Folder::with_scene("{ \"size\": ");
    let desktop = Desktop::play(&folder, "scene.json");
    desktop.shows(BANNER, [2, 2]);
    let size = ConfigureWindowAux::new().width(240).height(200);
    desktop.x.configure_window(desktop.window, &size).unwrap().check().unwrap();
    folder.write("scene.json", SCENE);
    desktop.shows(RED, [40, 120]);
    desktop.shows(GREY, [2, 2]);

    folder.write("scene.json", SCENE.replace("\"fill\"", "\"fil\""));
    desktop.shows(BANNER, [2, 2]);
    desktop.shows(RED, [40, 132]);
    assert!(desktop.pixels([0, 10], [240, 20]).iter().any(|pixel| pixel[2] > 200), "the message has no text");

    // As editors that write a new file and rename it do.
    folder.write("new.json", SCENE.replace("red", "blue"));
    std::fs::rename(folder.path("new.json"), folder.path("scene.json")).unwrap();
    desktop.shows(BLUE, [40, 120]);
    desktop.shows(GREY, [2, 2]);
}
