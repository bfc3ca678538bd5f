//! The tower defence game, as a player runs it.

mod support;

use support::{Game, count, run_headless};

const PROGRAM: &str = env!("CARGO_BIN_EXE_defence");

/// The meadow's cells are 50⅓ pixels across, and [0, 0] is at the bottom left of the room between
/// the panels.
fn pixel_of([x, y]: [u32; 2]) -> [u32; 2] {
    [61 + x * 151 / 3, 619 - y * 151 / 3]
}

fn click(game: &Game, cell: [u32; 2], button: u8) {
    let [x, y] = pixel_of(cell);
    game.input(&format!("mousemove {x} {y} click {button}"));
}

fn is_grass([red, green, blue]: [u8; 3]) -> bool {
    (70..85).contains(&red) && (120..135).contains(&green) && blue < 80
}

#[test]
fn the_computer_wins_with_the_same_checksum_twice() {
    let result = run_headless(PROGRAM, &[]);
    assert!(
        result.starts_with("Won at wave 8") && result.contains("checksum"),
        "{result}"
    );
    assert_eq!(result, run_headless(PROGRAM, &[]));
}

#[test]
fn a_game_with_no_window_stops_if_its_rules_never_end_it() {
    let rules = tempfile::NamedTempFile::new().unwrap();
    let text = "world.tick_rate = 1
        projectile.round = {}
        weapon.gun = { projectile = 'round', speed = 20, cooldown = 1, range = 3 }
        tower = [{ name = 'gun', levels = [{ cost = 40, weapon = 'gun' }] }]
        enemy.snail = { health = 1, speed = 0.001, radius = 0.3 }
        map.meadow = { size = [9, 3], lanes = [[[0, 1], [8, 1]]], money = 0, lives = 1, wave = [{ groups = [
          { enemy = 'snail', count = 1 }] }] }";
    std::fs::write(&rules, text).unwrap();
    let result = run_headless(PROGRAM, &["--rules", rules.path().to_str().unwrap()]);
    assert!(
        result.starts_with("Undecided at wave 1 after 3600 s"),
        "{result}"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn it_is_played_with_keys_and_the_mouse() {
    let mut game = Game::start(PROGRAM, &[]);
    game.wait_to_see("defence-start", |screen| {
        count(screen, [0, 0, 1280, 720], is_grass) > 300_000
    });
    game.input("key p");
    click(&game, [3, 10], 1);
    game.wait_for("is refused: it is not open ground");
    click(&game, [5, 8], 1);
    game.wait_for("Build(0, [5, 8]) leaves 160");
    click(&game, [5, 8], 3);
    game.wait_for("Sell([5, 8]) leaves 188");
    game.input("key 5");
    click(&game, [5, 9], 1);
    game.wait_for("Build(4, [5, 9]) leaves 108");
    click(&game, [5, 9], 1);
    game.wait_for("Upgrade([5, 9]) leaves 28");

    game.input("key p key space key f");
    let [left, top] = pixel_of([4, 10]);
    let [right, bottom] = pixel_of([6, 8]);
    let is_violet = |[red, green, blue]: [u8; 3]| blue > 170 && red > green && green < blue - 50;
    game.wait_to_see("defence-tower", |screen| {
        count(screen, [left, top, right, bottom], is_violet) > 100
    });
    game.wait_for("wave 1 is cleared, with 20 lives");
    game.input("mousemove 5 5 key p key r");
    game.wait_for("restarted");
    game.wait_to_see("defence-again", |screen| {
        count(screen, [left, top, right, bottom], is_violet) == 0
    });
}
