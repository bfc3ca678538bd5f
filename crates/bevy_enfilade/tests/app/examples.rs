//! The examples run, and draw their bullets.

use std::fs::{File, read_to_string};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// `cargo test` builds them beside the tests.
fn example(name: &str) -> PathBuf {
    std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .join("examples")
        .join(name)
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The screen's pixels.
fn screen() -> Vec<[u8; 3]> {
    let output = Command::new("import")
        .args(["-silent", "-window", "root", "-depth", "8", "rgb:-"])
        .output()
        .unwrap();
    output.stdout.as_chunks().0.to_vec()
}

#[test]
#[ignore = "needs a display of its own, and ImageMagick"]
fn each_shows_bullets_of_its_colour() {
    let amber = [0xff, 0xb0, 0x20];
    let gold = [0xff, 0xd0, 0x40];
    let all = [
        ("first_gun", amber),
        ("turret", [0x40, 0xd0, 0x60]),
        ("avian", amber),
        ("boss", gold),
        ("shooter", [0xff, 0x50, 0x90]),
    ];
    for (name, colour) in all
        .into_iter()
        .filter(|&(name, _)| name != "avian" || cfg!(feature = "avian2d"))
    {
        let log = tempfile::NamedTempFile::new().unwrap();
        let _running = Running(
            Command::new(example(name))
                .stderr(File::create(&log).unwrap())
                .spawn()
                .unwrap(),
        );
        let is_near = |pixel: &[u8; 3]| {
            pixel
                .iter()
                .zip(colour)
                .all(|(&found, wanted)| found.abs_diff(wanted) < 8)
        };
        let started = Instant::now();
        loop {
            let is_drawn = screen().into_iter().filter(is_near).count() > 20;
            let log = read_to_string(&log).unwrap();
            assert!(
                started.elapsed().as_secs() < 300
                    && !log.contains("ERROR")
                    && !log.contains("panicked"),
                "{name}: {log}"
            );
            if is_drawn {
                break;
            }
            std::thread::sleep(Duration::from_millis(500));
        }
    }
}

#[test]
#[ignore = "needs a GPU, or a driver in software"]
fn the_benchmark_draws_its_bullets_both_ways() {
    let output = Command::new(example("swarm")).arg("500").output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let table = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        table.lines().filter(|row| row.ends_with(" 500")).count(),
        2,
        "{table}"
    );
}

#[test]
fn the_guide_opens_with_the_first_example_which_is_short() {
    let guide = include_str!("../../../../docs/bevy.md");
    let example = include_str!("../../examples/first_gun.rs");
    let code = &example[example.find("use ").unwrap()..];
    assert!(guide.contains(code) && guide.contains(include_str!("../../assets/first_gun.toml")));
    assert!(example.lines().count() < 30);
}
