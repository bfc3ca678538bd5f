//! The window, on a display of its own. `.ci/view` runs these.

#![cfg(all(feature = "view", target_os = "linux"))]

#[path = "../../../games/tests/support/mod.rs"]
mod support;

use std::path::Path;

use support::{Game as Window, count};
use tiny_skia::Pixmap;

/// The part of the screen that shows the scene.
const STAGE: [u32; 4] = [0, 0, 940, 560];

const SCENE: &str = "include = ['bullets.toml']
world.field = { min = [-100, -100], max = [100, 100] }
body = [{ name = 'you', position = [60, 80], shape = { circle = 3 } }]
emitter = [{ pattern = 'boss', position = [-80, 0], target = 'you' }]
pattern.boss.steps = [{ fire = 'seed', speed = 10, timeline = [{ wait = 1 },
  { fire = 'ball', speed = '30 + 100 * (target_x < 0 or rank > 0.8)' }, { vanish = true },
] }]";

fn bullets(colour: &str) -> String {
    format!(
        "projectile.seed = {{}}\nprojectile.ball = {{ shape = {{ circle = 2 }}, look = {{ size = [20, 20], colour = '{colour}' }} }}"
    )
}

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green < 40 && blue > 200
}

fn is_yellow([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green > 200 && blue < 40
}

fn is_body([red, green, blue]: [u8; 3]) -> bool {
    (60..90).contains(&red) && (145..175).contains(&green) && blue > 190
}

fn is_error([red, green, blue]: [u8; 3]) -> bool {
    red > 240 && (85..110).contains(&green) && green == blue
}

/// The middle of the stage's pixels that pass a test, if there are enough of them.
fn middle(screen: &Pixmap, test: fn([u8; 3]) -> bool) -> Option<[u32; 2]> {
    let pixels = (0..STAGE[3]).flat_map(|y| (0..STAGE[2]).map(move |x| [x, y]));
    let found: Vec<_> = pixels
        .filter(|&[x, y]| count(screen, [x, y, x + 1, y + 1], test) == 1)
        .collect();
    (found.len() > 30).then(|| {
        [0, 1].map(|axis| found.iter().map(|pixel| pixel[axis]).sum::<u32>() / found.len() as u32)
    })
}

fn wait_to_find(
    window: &mut Window,
    name: &str,
    test: fn([u8; 3]) -> bool,
    is_wanted: impl Fn([u32; 2]) -> bool,
) -> [u32; 2] {
    let found = std::cell::Cell::new(None);
    window.wait_to_see(name, |screen| {
        found.set(middle(screen, test).filter(|&at| is_wanted(at)));
        found.get().is_some()
    });
    found.get().unwrap()
}

fn near(place: [u32; 2]) -> impl Fn([u32; 2]) -> bool {
    move |other| place[0].abs_diff(other[0]) + place[1].abs_diff(other[1]) <= 3
}

fn open(folder: &Path) -> Window {
    std::fs::write(folder.join("scene.toml"), SCENE).unwrap();
    std::fs::write(folder.join("bullets.toml"), bullets("#ff00ff")).unwrap();
    Window::start(
        env!("CARGO_BIN_EXE_enfilade"),
        &[
            "view",
            folder.join("scene.toml").to_str().unwrap(),
            "--at",
            "2",
        ],
    )
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edit_shows_at_the_same_moment_and_a_broken_file_keeps_the_last_good_scene() {
    let folder = tempfile::tempdir().unwrap();
    let (included, mut window) = (folder.path().join("bullets.toml"), open(folder.path()));
    let place = wait_to_find(&mut window, "view-opened", is_magenta, |_| true);

    std::fs::write(&included, bullets("#ffff00")).unwrap();
    wait_to_find(&mut window, "view-edited", is_yellow, near(place));

    std::fs::write(&included, bullets("#ff00ff").replace("circle", "circel")).unwrap();
    window.wait_for("did you mean `circle`?");
    window.wait_to_see("view-broken", |screen| {
        count(screen, STAGE, is_error) > 1000 && middle(screen, is_yellow).is_some_and(near(place))
    });

    // As editors that save by renaming do, and after the file has been missed.
    std::fs::remove_file(&included).unwrap();
    window.wait_for("cannot read");
    std::fs::write(folder.path().join("draft"), bullets("#ff00ff")).unwrap();
    std::fs::rename(folder.path().join("draft"), &included).unwrap();
    window.wait_to_see("view-mended", |screen| {
        count(screen, STAGE, is_error) == 0 && middle(screen, is_magenta).is_some_and(near(place))
    });

    std::fs::write(
        folder.path().join("scene.toml"),
        SCENE.replace("'30 +", "'60 +"),
    )
    .unwrap();
    wait_to_find(&mut window, "view-faster", is_magenta, |[x, _]| {
        x > place[0] + 50
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_and_keys_inspect_step_steer_and_pan() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path());
    let place @ [x, y] = wait_to_find(&mut window, "view-still", is_magenta, |_| true);

    window.input(&format!("mousemove {x} {y} click 1"));
    window.wait_for("scene.toml:6:3: ball #2, fired by seed #1 at 1.00 s");
    window.wait_for("scene.toml:5:23: seed #1, fired at 0.00 s");
    window.wait_for("scene.toml:4:12: from emitter 1");

    window.input(&format!("key h{}", " comma".repeat(20)));
    wait_to_find(&mut window, "view-stepped-back", is_magenta, |at| {
        at[0] < x - 20
    });
    window.input(&format!("key h{}", " period".repeat(20)));
    wait_to_find(&mut window, "view-stepped-on", is_magenta, near(place));

    // The ball is faster when its target is on the left.
    let [left, top] = wait_to_find(&mut window, "view-target", is_body, |_| true);
    window.input(&format!(
        "mousemove {left} {top} mousedown 1 sleep 1 mousemove 300 {top}"
    ));
    wait_to_find(&mut window, "view-dragged", is_magenta, |at| {
        at[0] > x + 200
    });
    window.input("mouseup 1 keydown Right");
    wait_to_find(&mut window, "view-steered", is_magenta, near(place));
    window.input("keyup Right mousemove 100 400 mousedown 1 sleep 1 mousemove 100 380 sleep 1 mousemove 100 300");
    wait_to_find(&mut window, "view-panned", is_magenta, |at| {
        at[0].abs_diff(x) < 3 && at[1] < y - 70
    });
    window.input("mouseup 1 key f");
    wait_to_find(&mut window, "view-framed", is_magenta, near(place));

    // The rank's slider, and then the button that undoes it.
    window.input("mousemove 1155 97 mousedown 1");
    wait_to_find(&mut window, "view-ranked", is_magenta, |at| at[0] > x + 200);
    window.input("mouseup 1 sleep 1 mousemove 1018 149 sleep 1 click 1");
    wait_to_find(&mut window, "view-reset", is_body, near([left, top]));
    wait_to_find(&mut window, "view-reset", is_magenta, near(place));

    window.input("key space");
    wait_to_find(&mut window, "view-playing", is_magenta, |at| at[0] > x + 20);
}
