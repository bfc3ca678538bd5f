//! The command on what is far outside the usual: sizes, names, and files that are not plain.

#[allow(dead_code, reason = "it uses a part")]
mod common;

use common::{enfilade, folder_with, printed};

/// The pixels at the top left, middle and bottom right of a scene's picture.
fn diagonal(scene: &str) -> [[u8; 3]; 3] {
    let folder = folder_with(scene);
    enfilade(
        folder.path(),
        "run scene.toml --ticks 1 --size 64 --png out.png --gif out.gif --sheet s.png",
    )
    .success();
    let picture = tiny_skia::Pixmap::load_png(folder.path().join("out.png")).unwrap();
    [2, 32, 61].map(|at| {
        picture
            .pixel(at, at)
            .map(|it| [it.red(), it.green(), it.blue()])
            .unwrap()
    })
}

#[test]
fn what_is_huge_or_far_away_is_drawn() {
    const SKY: [u8; 3] = [10, 11, 22];
    const WALL: [u8; 3] = [74, 84, 112];
    let walled = |wall: &str| {
        diagonal(&format!(
            "world.bounds = {{ min = [-1, -1], max = [1, 1] }}\n[[wall]]\n{wall}"
        ))
    };
    assert_eq!(walled("shape.circle = 1e9"), [WALL; 3]);
    assert_eq!(
        walled("shape.polyline = [[-1e9, 1e9], [1e9, -1e9]]"),
        [WALL; 3]
    );
    assert_eq!(
        walled("shape.box = [1e5, 1e5]\nposition = [0, -50000.5]"),
        [SKY, SKY, WALL]
    );
    let [corner, middle, _] =
        diagonal("projectile.a = {}\nshot = [{ projectile = 'a', position = [1e9, 1e9] }]");
    assert!(corner == SKY && middle != SKY, "{corner:?} {middle:?}");
}

#[test]
fn a_run_too_long_to_count_is_refused() {
    let said = printed(
        &enfilade(
            folder_with("").path(),
            &format!("run scene.toml --ticks {}", u64::MAX),
        )
        .code(1),
    );
    assert!(
        said.contains("--ticks must be at most 6000000000"),
        "{said}"
    );
}

#[test]
fn names_stay_text_in_a_terminal() {
    const NAME: &str = r#""弾\u001b[2J\u009b""#;
    let runs = format!(
        "body = [{{ name = {NAME}, health = 1 }}]
         pattern.{NAME}.steps = [{{ wait = '1 / (t - t)' }}]"
    );
    for (scene, command, times) in [
        (&runs, "run scene.toml --ticks 2", 2),
        (&runs, "run scene.toml --pattern 弾[2J", 1),
        (
            &format!("projectile.a.extends = {NAME}"),
            "check scene.toml",
            1,
        ),
    ] {
        let said = printed(&enfilade(folder_with(scene).path(), command));
        assert!(
            !said.contains(['\u{1b}', '\u{9b}']) && said.matches("[2J\\u{9b}").count() == times,
            "{said}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_a_link_and_replaces_only_a_plain_file() {
    let folder = folder_with("");
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("real.replay"), "").unwrap();
    std::os::unix::fs::symlink("real.replay", path("link.replay")).unwrap();
    enfilade(
        folder.path(),
        "run scene.toml --ticks 1 --record link.replay",
    )
    .success();
    enfilade(folder.path(), "replay real.replay").success();
    assert!(path("link.replay").is_symlink());

    assert!(
        std::process::Command::new("mkfifo")
            .arg(path("pipe"))
            .status()
            .unwrap()
            .success()
    );
    for command in ["run scene.toml --record pipe", "replay pipe"] {
        assert!(
            printed(&enfilade(folder.path(), command).code(1)).contains("not a plain file"),
            "{command}"
        );
    }
}
