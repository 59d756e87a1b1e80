//! Starts the real `grab` on a display of its own, and works it with a real pointer and keyboard.
//!
//! The client describes each frame in a file (see `src/dev_tools`): its widgets by label, the places that a board
//! names, and facts such as the round. Every step here waits for a state in that file, so a slow machine only makes a
//! test slower.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use tempfile::TempDir;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(15);
/// If this variable names a folder, screenshots are left there.
const SCREENSHOTS: &str = "GRAB_SCREENSHOTS";

/// Rendering without a GPU takes every core, so window tests take turns. Hold the result for the whole test.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A folder for the client's settings and saves.
pub struct Home {
    folder: TempDir,
    /// Further variables for the client's environment.
    pub variables: Vec<(&'static str, PathBuf)>,
}

impl Home {
    /// The home of somebody who has never played.
    pub fn empty() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            variables: Vec::new(),
        }
    }

    /// A home with an 800x600 window and no animations.
    pub fn new() -> Self {
        Self::with_settings("window: (800, 600), reduced_motion: true")
    }

    /// A home with these fields in its settings.
    pub fn with_settings(fields: &str) -> Self {
        let home = Self::empty();
        std::fs::write(
            home.path().join("settings.ron"),
            format!("(version: 1, {fields})"),
        )
        .unwrap();
        home
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The command that starts `grab` in this home, on no display yet.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grab"));
        command
            .args(args)
            .current_dir(self.path())
            .env("GRAB_HOME", self.path())
            .env(
                "XDG_CACHE_HOME",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
            )
            .envs(self.variables.clone())
            .stdin(Stdio::null())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }
}

/// One frame of the client.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Screen {
    pub frame: u64,
    pub pointer: Option<[f32; 2]>,
    pub facts: BTreeMap<String, String>,
    pub items: Vec<Item>,
}

/// A widget, or a place on a board.
#[derive(Clone, Debug, Deserialize)]
pub struct Item {
    pub name: String,
    pub value: String,
    pub rect: [f32; 4],
    pub clickable: bool,
    pub hovered: bool,
}

impl Item {
    pub fn centre(&self) -> [f32; 2] {
        [
            f32::midpoint(self.rect[0], self.rect[2]).round(),
            f32::midpoint(self.rect[1], self.rect[3]).round(),
        ]
    }
}

impl Screen {
    /// A fact's value, or "" if it is not reported now.
    pub fn fact(&self, name: &str) -> &str {
        self.facts.get(name).map_or("", String::as_str)
    }

    /// A fact that is a count; 0 if it is not reported now.
    pub fn number(&self, name: &str) -> usize {
        self.fact(name).parse().unwrap_or(0)
    }

    /// Whether any label contains this text.
    pub fn shows(&self, text: &str) -> bool {
        self.items.iter().any(|item| item.name.contains(text))
    }

    /// Whatever has exactly this name and can be clicked, from the top.
    pub fn targets(&self, name: &str) -> Vec<&Item> {
        self.items
            .iter()
            .filter(|item| item.clickable && item.name == name)
            .collect()
    }
}

/// A process that is killed when it is dropped.
struct Owned(Child);

impl Owned {
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        let status = Command::new("sh").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server of our own.
pub struct Display {
    pub name: String,
    server: Owned,
}

impl Display {
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1920x1200x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Owned(server.expect("Xvfb is needed; `cargo xtask test` installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            name: format!(":{}", number.trim()),
            server,
        }
    }
}

/// A running client. Dropping it is `kill -9`.
pub struct Client {
    process: Owned,
    display: Display,
    folder: TempDir,
    window: String,
    last_clicked: String,
}

impl Client {
    /// Starts `grab ARGS` and waits for its first complete frame.
    pub fn start(home: &Home, args: &[&str]) -> Self {
        Self::start_scaled(home, args, 1.0)
    }

    /// The same on a screen with this scale factor.
    pub fn start_scaled(home: &Home, args: &[&str], scale: f32) -> Self {
        let display = Display::start();
        let folder = TempDir::new().unwrap();
        let mut command = home.command(args);
        command
            .env("DISPLAY", &display.name)
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        command.env("GRAB_PROBE", folder.path().join("screen.json"));
        command
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join("stderr")).unwrap());
        let mut client = Self {
            process: Owned(command.spawn().unwrap()),
            display,
            folder,
            window: String::new(),
            last_clicked: String::new(),
        };
        client.wait("the first frame", |screen| {
            screen.fact("compiling") == "false"
        });
        client.window = client.xdotool(&["search", "--onlyvisible", "--class", "grab"]);
        // There is no window manager to do it.
        client.xdotool(&["windowfocus", &client.window]);
        client
    }

    /// The client's process id.
    #[allow(dead_code, reason = "the benchmark shares this module")]
    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    /// Quits with the key for that, and makes sure that the client ends well.
    pub fn quit(mut self) {
        self.input(&["keydown", "ctrl"]);
        self.xdotool(&["key", "q"]);
        let deadline = Instant::now() + PATIENCE;
        while self.process.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "the client did not quit");
            std::thread::sleep(POLL);
        }
        assert!(self.process.0.wait().unwrap().success());
    }

    /// The latest frame.
    pub fn screen(&self) -> Screen {
        let json = std::fs::read(self.folder.path().join("screen.json"));
        json.map(|json| serde_json::from_slice(&json).unwrap())
            .unwrap_or_default()
    }

    /// Waits for a frame that is `ready`, and returns it. `what` is named if none comes.
    pub fn wait(&mut self, what: &str, mut ready: impl FnMut(&Screen) -> bool) -> Screen {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let screen = self.screen();
            if ready(&screen) {
                return screen;
            }
            if self.process.0.try_wait().unwrap().is_some() || Instant::now() > deadline {
                self.fail(what);
            }
            std::thread::sleep(POLL);
        }
    }

    /// Waits until a fact has this value.
    pub fn wait_fact(&mut self, name: &str, value: impl ToString) -> Screen {
        let value = value.to_string();
        self.wait(&format!("{name} to be {value}"), |screen| {
            screen.fact(name) == value
        })
    }

    /// Waits until some label contains this text.
    pub fn wait_text(&mut self, text: &str) -> Screen {
        self.wait(&format!("the text `{text}`"), |screen| screen.shows(text))
    }

    /// Clicks the widget or place with this name as soon as there is one. Then wait for what the click does.
    pub fn click(&mut self, name: &str) {
        self.hover(name);
        if self.last_clicked == name {
            // Two quick clicks on one place would be one double click.
            std::thread::sleep(Duration::from_millis(550));
        }
        self.press(1);
        name.clone_into(&mut self.last_clicked);
    }

    /// Clicks with the press and the release in one frame, as a tap on a touchpad has them.
    pub fn tap(&mut self, name: &str) {
        self.hover(name);
        let releases = self.screen().number("releases");
        self.process.signal("STOP");
        self.xdotool(&["click", "1"]);
        self.process.signal("CONT");
        self.wait("the tap to arrive", |screen| {
            screen.number("releases") > releases
        });
    }

    /// Does something while the client can finish no frame, as a hidden window on Wayland cannot.
    pub fn without_frames<T>(&self, work: impl FnOnce() -> T) -> T {
        self.display.server.signal("STOP");
        let result = work();
        self.display.server.signal("CONT");
        result
    }

    /// The colours of the window's pixels in a rectangle, as bytes of red, green and blue.
    pub fn pixels(&self, [left, top, width, height]: [u32; 4]) -> Vec<u8> {
        let output = Command::new("import")
            .args(["-display", &self.display.name, "-window", &self.window])
            .args(["-crop", &format!("{width}x{height}+{left}+{top}")])
            .args(["-depth", "8", "rgb:-"])
            .output();
        output.expect("this needs ImageMagick").stdout
    }

    /// Puts the pointer on the widget or place with this name, scrolling to it if need be.
    pub fn hover(&mut self, name: &str) {
        let deadline = Instant::now() + PATIENCE;
        // Several may have the name while only one can be reached, and a new dialog takes some frames to settle.
        for attempt in 0.. {
            let screen = self.wait(&format!("`{name}` to be offered"), |screen| {
                !screen.targets(name).is_empty()
            });
            let targets = screen.targets(name);
            let [x, y] = targets[attempt % targets.len()].centre();
            let middle = screen.number("height") as f32 / 2.0;
            let in_window = (0.0..2.0 * middle).contains(&y);
            if in_window
                && self
                    .point_at([x, y])
                    .targets(name)
                    .iter()
                    .any(|target| target.hovered)
            {
                return;
            }
            if Instant::now() > deadline {
                self.fail(&format!("`{name}` to come within reach"));
            }
            if !in_window || attempt % (3 * targets.len() + 1) == 3 * targets.len() {
                self.point_at([x, middle]);
                self.press(if y > middle { 5 } else { 4 });
            }
        }
    }

    /// Moves the pointer to a pixel of the window, and returns a frame that has seen it there.
    pub fn point_at(&mut self, [x, y]: [f32; 2]) -> Screen {
        let before = self.screen();
        // Only a real movement makes a new frame.
        let stays = before
            .pointer
            .is_some_and(|[at_x, at_y]| at_x.round() == x && at_y.round() == y);
        let x = x + f32::from(stays);
        self.xdotool(&[
            "mousemove",
            "--window",
            &self.window,
            &x.to_string(),
            &y.to_string(),
        ]);
        let arrived = |[at_x, at_y]: [f32; 2]| (at_x - x).abs() < 0.6 && (at_y - y).abs() < 0.6;
        self.wait("the pointer", |screen| {
            screen.frame > before.frame && screen.pointer.is_some_and(arrived)
        })
    }

    /// Clicks a button where the pointer is: 1 is the left one, 3 the right, and 4 and 5 turn the wheel up and down.
    pub fn press(&mut self, button: u8) {
        self.input(&["click", &button.to_string()]);
    }

    /// Drags with the left button from one pixel to another.
    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.point_at(from);
        self.input(&["mousedown", "1"]);
        self.point_at(to);
        self.input(&["mouseup", "1"]);
    }

    /// Presses a key as xdotool names it: `space`, `Left`, `ctrl+v`.
    pub fn key(&mut self, key: &str) {
        if key.contains('+') {
            // egui learns a frame late that a dialog has closed, and shortcuts are off until then.
            for _ in 0..2 {
                self.key("Shift_R");
            }
        }
        let releases = self.screen().number("releases") + key.split('+').count();
        // With no delay, a chord arrives within one frame, as a quick player's does on a slow machine.
        self.xdotool(&["key", "--delay", "0", key]);
        self.wait(&format!("the key {key} to arrive"), |screen| {
            screen.number("releases") >= releases
        });
    }

    /// Replaces the text of the field with this name.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.key("ctrl+a");
        self.xdotool(&["type", "--", text]);
        self.wait(&format!("`{text}` in {name}"), |screen| {
            screen.targets(name).iter().any(|it| it.value == text)
        });
    }

    /// Leaves a screenshot called `name` if `GRAB_SCREENSHOTS` names a folder.
    pub fn screenshot(&mut self, name: &str) {
        if std::env::var_os(SCREENSHOTS).is_some() {
            // Each of these waits for a frame, so by the last one new pictures and dialogs are on screen.
            for _ in 0..3 {
                self.key("Shift_R");
            }
            self.save_screenshot(name);
        }
    }

    fn save_screenshot(&self, name: &str) {
        if let Some(folder) = std::env::var_os(SCREENSHOTS).map(PathBuf::from) {
            let mut import = Command::new("import");
            import
                .args(["-display", &self.display.name, "-window", &self.window])
                .arg(folder.join(format!("{name}.png")));
            import.status().expect("screenshots need ImageMagick");
        }
    }

    /// Sends a press or a release, and waits until the client has taken it in.
    fn input(&mut self, args: &[&str]) {
        let presses = self.screen().number("presses");
        let releases = self.screen().number("releases");
        self.xdotool(args);
        let is_press = args[0].ends_with("down");
        self.wait(&format!("the input {args:?} to arrive"), |screen| {
            if is_press {
                screen.number("presses") > presses
            } else {
                screen.number("releases") > releases
            }
        });
    }

    fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(args)
            .env("DISPLAY", &self.display.name)
            .output();
        let output = output.expect("xdotool is needed; `cargo xtask test` installs it");
        assert!(
            output.status.success(),
            "xdotool {args:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn fail(&mut self, what: &str) -> ! {
        // `import` would wait for ever for the window of a client that has crashed.
        if !self.window.is_empty() && self.process.0.try_wait().unwrap().is_none() {
            self.save_screenshot("failure");
        }
        let screen = self.screen();
        let names = Vec::from_iter(screen.items.iter().map(|item| &item.name).take(200));
        let stderr = std::fs::read_to_string(self.folder.path().join("stderr")).unwrap_or_default();
        panic!(
            "waited in vain for {what}\nfacts: {:?}\non screen: {names:?}\nstderr:\n{stderr}",
            screen.facts
        );
    }
}
