//! Plays a game on a display of its own, with real key and mouse input. It needs Xvfb, xdotool,
//! ImageMagick, and Mesa to draw in software.

#![allow(dead_code, reason = "each test uses a part")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tiny_skia::Pixmap;

/// Long, as drawing in software on a busy machine is slow.
const TIMEOUT: Duration = Duration::from_secs(300);

/// Ends with the test, pass or fail.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub struct Game {
    game: Process,
    _server: Process,
    display: String,
    lines: Receiver<String>,
}

impl Game {
    /// Starts a program from outside the project, and gives its window the keyboard.
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .expect("Xvfb starts")
            .unwrap();
        let display = format!(":{number}");

        let (output, input) = std::io::pipe().unwrap();
        let mut game = Command::new(program);
        game.args(arguments)
            .current_dir(std::env::temp_dir())
            .stdout(input.try_clone().unwrap())
            .stderr(input);
        game.envs([
            ("DISPLAY", &*display),
            ("WGPU_BACKEND", "vulkan"),
            ("WINIT_X11_SCALE_FACTOR", "1"),
            ("NO_COLOR", "1"),
        ]);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        let mut game = Self {
            game: Process(game.spawn().unwrap()),
            _server: server,
            display,
            lines,
        };
        let focus = [
            "search",
            "--onlyvisible",
            "--name",
            "Enfilade",
            "windowfocus",
        ];
        game.wait_until("a window", |game| game.tool("xdotool", &focus));
        game
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> bool {
        let status = Command::new(name)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .status();
        status
            .unwrap_or_else(|error| panic!("cannot run {name}: {error}"))
            .success()
    }

    /// Runs xdotool's commands, such as `keydown w` or `mousemove 40 60 click 1`.
    pub fn input(&self, commands: &str) {
        assert!(
            self.tool("xdotool", &commands.split_whitespace().collect::<Vec<_>>()),
            "xdotool {commands}"
        );
    }

    /// The next line of the game's output or log that holds this text.
    pub fn wait_for(&self, text: &str) -> String {
        let end = Instant::now() + TIMEOUT;
        loop {
            let line = self
                .lines
                .recv_timeout(end.saturating_duration_since(Instant::now()));
            let line = line.unwrap_or_else(|error| panic!("the game never said `{text}`: {error}"));
            println!("{line}");
            assert!(!line.contains(" ERROR "), "the game logged an error");
            if line.contains(text) {
                return line;
            }
        }
    }

    /// Saves the screen as `NAME.png` in the build folder's `tmp`.
    pub fn screenshot(&self, name: &str) -> Pixmap {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(name)
            .with_extension("png");
        assert!(self.tool(
            "import",
            &[
                "-silent",
                "-window",
                "root",
                &format!("PNG24:{}", path.display())
            ]
        ));
        Pixmap::load_png(path).unwrap()
    }

    /// Takes screenshots until one shows what is wanted.
    pub fn wait_to_see(&mut self, name: &str, is_wanted: impl Fn(&Pixmap) -> bool) {
        self.wait_until(name, |game| is_wanted(&game.screenshot(name)));
    }

    fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let end = Instant::now() + TIMEOUT;
        while !is_done(self) {
            let has_ended = self.game.0.try_wait().unwrap().is_some();
            let said = || self.lines.try_iter().collect::<Vec<_>>().join("\n");
            assert!(
                !has_ended && Instant::now() < end,
                "the game never showed {what}, and said:\n{}",
                said()
            );
            std::thread::sleep(Duration::from_millis(500));
        }
    }
}

/// What a program prints with `--headless`, with no display and from outside the project.
pub fn run_headless(program: &str, arguments: &[&str]) -> String {
    let mut game = Command::new(program);
    let output = game
        .arg("--headless")
        .args(arguments)
        .env_remove("DISPLAY")
        .current_dir(std::env::temp_dir())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// How many pixels of a part of the screen, `[left, top, right, bottom]`, have a red, green and
/// blue that pass a test.
pub fn count(
    screen: &Pixmap,
    [left, top, right, bottom]: [u32; 4],
    test: impl Fn([u8; 3]) -> bool,
) -> usize {
    let pixels = (top..bottom).flat_map(|y| (left..right).filter_map(move |x| screen.pixel(x, y)));
    pixels
        .filter(|pixel| test([pixel.red(), pixel.green(), pixel.blue()]))
        .count()
}
