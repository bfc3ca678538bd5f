//! The versus program, as players run it.

mod support;

use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};

use enfilade_kits::versus::Rules;
use support::{Game, count};
use tempfile::NamedTempFile;

const VERSUS: &str = env!("CARGO_BIN_EXE_versus");

/// The standard rules, with some of their text replaced.
fn rules(changes: &[(&str, &str)]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let text = changes
        .iter()
        .fold(Rules::STANDARD.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        });
    std::fs::write(&file, text).unwrap();
    file
}

fn short_rules() -> NamedTempFile {
    rules(&[
        ("lives = 5", "lives = 1"),
        ("rounds_to_win = 3", "rounds_to_win = 2"),
    ])
}

fn start(arguments: &str, rules: &NamedTempFile) -> Child {
    let mut command = Command::new(VERSUS);
    command
        .arg("--headless")
        .arg("--rules")
        .arg(rules.path())
        .args(arguments.split(' '));
    command
        .current_dir(std::env::temp_dir())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Whether it succeeded, its output, and its errors.
fn finish(child: Child) -> (bool, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Starts two computers against each other on loopback, each with options of its own.
fn peers(options: [&str; 2], rules: &NamedTempFile) -> [Child; 2] {
    let sockets = [0; 2].map(|_| UdpSocket::bind("127.0.0.1:0").unwrap());
    let [left, right] = sockets.map(|socket| socket.local_addr().unwrap());
    let common = "--characters cinder prism";
    [
        start(
            &format!(
                "--left fair --right {right} --port {} {common} {}",
                left.port(),
                options[0]
            ),
            rules,
        ),
        start(
            &format!(
                "--left {left} --right weak --port {} {common} {}",
                right.port(),
                options[1]
            ),
            rules,
        ),
    ]
}

#[test]
fn a_headless_match_ends_with_the_same_checksum_twice() {
    let rules = short_rules();
    let [first, again, other] =
        [1, 1, 2].map(|seed| finish(start(&format!("--left weak --seed {seed}"), &rules)));
    assert!(
        first.0 && first.1.contains("wins; rounds 2") && first.1.contains("checksum"),
        "{first:?}"
    );
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn two_processes_finish_a_match_over_loopback_in_sync() {
    let [left, right] = peers(["--patience 300"; 2], &short_rules()).map(finish);
    assert!(
        left.0 && right.0 && left.1.contains("wins; rounds 2"),
        "{left:?} {right:?}"
    );
    assert_eq!(left.1, right.1);
    let rollbacks = |errors: &str| {
        errors
            .trim()
            .strip_prefix("rollbacks ")
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    assert!(rollbacks(&left.2) + rollbacks(&right.2) > 0);
}

#[test]
fn two_processes_that_differ_are_stopped() {
    // The first to notice may be gone before the other does.
    let ends = peers(
        ["--patience 5 --seed 1", "--patience 5 --seed 2"],
        &short_rules(),
    )
    .map(finish);
    assert!(
        ends.iter().all(|end| !end.0)
            && ends
                .iter()
                .any(|end| end.2.contains("the two games differ")),
        "{ends:?}"
    );
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (arguments, lives, cause) in [
        (
            "--left weak --characters cinder moth",
            1,
            "no character `moth`; there are Cinder, Vesper, Prism",
        ),
        ("--left mighty", 1, "not player, weak, fair or strong"),
        ("--left player", 1, "a player needs a window"),
        (
            "--left 127.0.0.1:1 --right 127.0.0.1:2",
            1,
            "only one side can be remote",
        ),
        ("--left weak", 0, "`lives` must be at least 1"),
    ] {
        let (succeeded, _, errors) = finish(start(
            arguments,
            &rules(&[("lives = 5", &format!("lives = {lives}"))]),
        ));
        assert!(!succeeded && errors.contains(cause), "{errors}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn keys_play_it_from_select_to_a_rematch() {
    const BOTTOM_LEFT_CORNER: [u32; 4] = [36, 540, 90, 676];
    const FIRST_LEVEL: [u32; 4] = [32, 691, 186, 698];
    // Only the players can hurt each other, so it goes the same way however slowly it is drawn.
    let rules = rules(&[
        ("lives = 5", "lives = 1"),
        ("rounds_to_win = 3", "rounds_to_win = 1"),
        ("round_seconds = 180", "round_seconds = 3000"),
        ("pattern = \"sting\"", ""),
        ("pattern = \"lantern\"", ""),
    ]);
    let mut game = Game::start(
        VERSUS,
        &["--rules", rules.path().to_str().unwrap(), "--seed", "1"],
    );
    let press = |game: &Game, key: &str, outcome: &str| {
        game.input(&format!("key {key}"));
        game.wait_for(outcome);
    };
    let is_gold = |[red, green, blue]: [u8; 3]| red > 240 && green > 190 && blue < 170;
    let is_cyan = |[red, green, blue]: [u8; 3]| red < 170 && green > 200 && blue > 240;

    game.wait_for("Select: round 1 Ready, Cinder (player, choosing) v Vesper (fair, choosing)");
    press(&game, "Left", "Prism (player, choosing)");
    game.wait_to_see("versus-select", |screen| {
        count(screen, [260, 330, 460, 380], is_cyan) > 200
    });
    press(&game, "z", "Prism (player, ready)");
    press(&game, "Up", "Vesper (strong, choosing)");
    press(&game, "comma", "Vesper (player, choosing)");
    press(&game, "comma", "Play: round 1 Fight");
    game.input("keydown a");
    game.wait_to_see("versus-play", |screen| {
        count(screen, BOTTOM_LEFT_CORNER, is_cyan) > 50
    });

    press(&game, "Escape", "Paused");
    game.wait_to_see("versus-pause", |screen| {
        count(screen, [500, 330, 780, 370], is_gold) > 200
    });
    press(&game, "Escape", "Play");
    game.input("keyup a keydown x");
    game.wait_to_see("versus-charge", |screen| {
        count(screen, FIRST_LEVEL, |rgb| rgb == [255; 3]) > 900
    });
    game.input("keyup x");
    game.wait_for("Prism (player, lives 1, attacks 1)");
    game.wait_for("Over: round 1 Over { winner: Left }");
    game.wait_to_see("versus-winner", |screen| {
        count(screen, [500, 555, 780, 595], is_gold) > 200
    });
    press(
        &game,
        "z",
        "Play: round 1 Ready, Prism (player, lives 1, attacks 0) v Vesper (player, lives 1",
    );
}
