//! The driving game, as a player runs it.

mod support;

use support::{Game, count, run_headless};

const PROGRAM: &str = env!("CARGO_BIN_EXE_driving");

/// The number that follows a name in a line of the log.
fn number_after(line: &str, name: &str) -> f32 {
    let rest = line
        .split_once(name)
        .unwrap_or_else(|| panic!("no {name} in {line}"))
        .1;
    rest.split([',', ']'])
        .next()
        .unwrap()
        .trim()
        .parse()
        .unwrap()
}

#[test]
fn the_computer_wins_with_the_same_checksum_twice() {
    let result = run_headless(PROGRAM, &[]);
    assert!(
        result.starts_with("Won") && result.contains("checksum"),
        "{result}"
    );
    assert_eq!(result, run_headless(PROGRAM, &[]));
    assert_ne!(result, run_headless(PROGRAM, &["--seed", "4"]));
}

#[test]
#[ignore = "needs Xvfb"]
fn it_is_played_with_keys_and_the_mouse() {
    let mut game = Game::start(PROGRAM, &[]);
    let is_paint = |[red, green, blue]: [u8; 3]| red < 60 && green > 70 && blue > 150;
    // Until shaders are ready the window can show noise, which has paint but no solid gauge.
    let is_green = |[red, green, blue]: [u8; 3]| red < 120 && green > 200 && blue < 130;
    game.wait_to_see("driving-start", |screen| {
        let has_armour_gauge = count(screen, [90, 628, 140, 629], is_green) == 50;
        has_armour_gauge && count(screen, [540, 400, 740, 620], is_paint) > 100
    });

    // The gauges fill or drain as the car gathers speed, the gun heats and the mortar reloads.
    let is_lit = |colour: [u8; 3]| colour.iter().any(|&part| part > 200);
    let lit = move |screen: &_, row: u32| {
        count(screen, [90, 628 + row * 21, 270, 629 + row * 21], is_lit)
    };
    game.input("mousemove 900 200 mousedown 1 mousedown 3 keydown w");
    game.wait_to_see("driving-firing", |screen| {
        lit(screen, 1) > 40 && lit(screen, 2) < 170 && lit(screen, 3) < 170
    });
    game.input("key p");
    let line = game.wait_for("paused");
    assert!(number_after(&line, "gun: ") >= 1.0 && number_after(&line, "mortar: ") >= 1.0);

    game.input("mouseup 1 mouseup 3 keyup w key r");
    game.wait_for("restarted");
    // The wheel is at full lock long before the mortar is a quarter reloaded.
    game.input("keydown a keydown space");
    game.wait_to_see("driving-steering", |screen| {
        lit(screen, 2) == 180 && (45..170).contains(&lit(screen, 3))
    });
    game.input("key p");
    let line = game.wait_for("paused");
    assert_eq!(
        [
            number_after(&line, "steer_angle: "),
            number_after(&line, "gun: ")
        ],
        [34.0, 0.0]
    );
}
