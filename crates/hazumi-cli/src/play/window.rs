//! Turns the window's events into the scene's input, and paces the frames.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::window::{CursorIcon, WindowId};

use super::screen::Screen;
use super::session::Session;
use crate::terminal::say;

/// How often the files and Ctrl-C are looked at.
const POLL: Duration = Duration::from_millis(100);

pub struct Player {
    pub outcome: Result<()>,
    session: Session,
    /// Where the input is saved on quitting.
    record: Option<PathBuf>,
    screen: Option<Screen>,
    interrupted: Arc<AtomicBool>,
    is_ctrl_held: bool,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
    frame_time: Duration,
    /// When the scene was last advanced; `None` while it is still.
    last_frame: Option<Instant>,
    last_poll: Instant,
}

impl Player {
    pub fn new(session: Session, record: Option<PathBuf>, interrupted: Arc<AtomicBool>) -> Self {
        Self {
            outcome: Ok(()),
            session,
            record,
            screen: None,
            interrupted,
            is_ctrl_held: false,
            finger: None,
            frame_time: Duration::from_secs(1) / 60,
            last_frame: None,
            last_poll: Instant::now(),
        }
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }

    fn redraw(&self) {
        self.screen.iter().for_each(|screen| screen.window.request_redraw());
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let scene = self.session.scene_mut();
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => screen.draw(&self.session)?,
            WindowEvent::Resized(_) => self.redraw(),
            WindowEvent::CursorMoved { position, .. } => {
                let at = screen.to_scene(position, scene.size());
                self.session.move_pointer(at)?;
                let scene = self.session.scene();
                screen.window.set_cursor(match (scene.is_dragging(), scene.draggable_at(at)) {
                    (true, _) => CursorIcon::Grabbing,
                    (false, Some(_)) => CursorIcon::Grab,
                    (false, None) => CursorIcon::Default,
                });
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                scene.set_down(state.is_pressed())
            }
            WindowEvent::Touch(touch) if *self.finger.get_or_insert(touch.id) == touch.id => {
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                let at = screen.to_scene(touch.location, scene.size());
                self.session.move_pointer(at)?;
                self.session.scene_mut().set_down(is_down);
                self.finger = self.finger.filter(|_| is_down);
            }
            // Releases go to whichever window has the focus next.
            WindowEvent::Focused(false) => {
                scene.set_down(false);
                hazumi_scene::KEYS.iter().for_each(|key| scene.set_key(key, false));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.is_ctrl_held = modifiers.state().control_key(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(events, &event)?,
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) -> Result<()> {
        let is_press = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key {
            // The variants are named after the web's codes, as scenes' keys are, but for one.
            let code = format!("{code:?}").replace("Super", "Meta");
            if self.session.scene().uses_key(&code)
                && !(is_press && self.is_ctrl_held && !code.starts_with("Control"))
            {
                self.session.scene_mut().set_key(&code, is_press);
                return Ok(());
            }
        }
        if !is_press {
            return Ok(());
        }
        match event.logical_key.as_ref() {
            Key::Character(".") => {
                self.session.is_paused = true;
                self.session.step()?;
            }
            _ if event.repeat => {}
            Key::Named(NamedKey::Space) | Key::Character("p" | "P") => self.session.is_paused ^= true,
            Key::Character("r" | "R") => self.session.restart()?,
            Key::Named(NamedKey::Escape) => events.exit(),
            _ => {}
        }
        self.redraw();
        Ok(())
    }

    /// Does what is due, and says when to come back.
    fn tick(&mut self) -> Result<Instant> {
        if self.last_poll.elapsed() >= POLL {
            self.last_poll = Instant::now();
            if self.session.reload_if_saved() {
                self.last_frame = None;
                self.redraw();
            }
        }
        let now = Instant::now();
        if self.session.is_still() {
            self.last_frame = None;
            return Ok(now + POLL);
        }
        let last = *self.last_frame.get_or_insert(now);
        if now < last + self.frame_time {
            return Ok(last + self.frame_time);
        }
        self.last_frame = Some(now);
        self.session.advance((now - last).as_secs_f64())?;
        self.redraw();
        Ok(now + self.frame_time)
    }
}

impl ApplicationHandler for Player {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = Screen::open(events, &self.session).map(|screen| {
            let millihertz =
                screen.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            self.frame_time = Duration::from_secs(1000) / millihertz.unwrap_or(0).clamp(60_000, 240_000);
            self.screen = Some(screen);
        });
        self.exit_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let handled = self.handle(events, event);
        self.exit_on_error(events, handled);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() || self.interrupted.load(Ordering::Relaxed) {
            return events.exit();
        }
        let ticked = self.tick().map(|next| events.set_control_flow(ControlFlow::WaitUntil(next)));
        self.exit_on_error(events, ticked);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The window must go while its connection to the display is still open.
        self.screen = None;
        // After Cmd+Q on macOS the process ends as this returns, so saving and reporting can't wait.
        if let Some(Err(error)) = self.record.as_ref().map(|path| self.session.save_recording(path)) {
            say(format_args!("error: {error:#}"));
            self.outcome = Err(anyhow!("the recording was not saved"));
        }
    }
}
