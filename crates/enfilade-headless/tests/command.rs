//! The command as a user meets it, and the scenes that the project ships.

mod common;

use std::collections::BTreeSet;
use std::path::PathBuf;

use common::{enfilade, folder_with, printed, project};
use enfilade::{AnyScene, EventKind, Scene};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(project(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect()
}

const TINTED: &str = r##"
[world]
bounds = { min = [-50, -50], max = [50, 50] }
[projectile.tile]
look = { sprite = "greys.png", size = [100, 100], colour = "#ff0000" }
[[shot]]
projectile = "tile"
"##;

#[test]
fn a_users_sprite_is_tinted_in_pngs_and_gifs() {
    let folder = folder_with(TINTED);
    assert!(
        printed(&enfilade(folder.path(), "run scene.toml --png out.png").code(1))
            .contains("cannot read the sprite greys.png")
    );
    let mut greys = tiny_skia::Pixmap::new(100, 100).unwrap();
    for (index, texel) in greys.data_mut().chunks_mut(4).enumerate() {
        let grey = [0, 64, 128, 191, 255][index % 100 / 20];
        texel.copy_from_slice(&[grey, grey, grey, 255]);
    }
    greys.save_png(folder.path().join("greys.png")).unwrap();
    enfilade(
        folder.path(),
        "run scene.toml --seconds 0.2 --size 100 --png out.png --gif out.gif",
    )
    .success();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options
        .read_info(std::fs::File::open(folder.path().join("out.gif")).unwrap())
        .unwrap();
    let mut pictures: Vec<Vec<u8>> = frames
        .into_iter()
        .map(|frame| frame.unwrap().buffer.into())
        .collect();
    assert_eq!(pictures.len(), 5);
    pictures.push(
        tiny_skia::Pixmap::load_png(folder.path().join("out.png"))
            .unwrap()
            .take(),
    );
    for picture in pictures {
        let bands = [10, 30, 50, 70, 90].map(|x| &picture[4 * (5000 + x)..][..3]);
        assert_eq!(
            bands,
            [
                [0, 0, 0],
                [128, 0, 0],
                [255, 1, 1],
                [255, 127, 127],
                [255, 255, 255]
            ]
        );
    }
}

#[test]
fn render_draws_a_stretch_of_a_run() {
    let folder = folder_with(
        "world.bounds = { min = [0, -10], max = [100, 10] }
         projectile.dot = { shape = { circle = 3 } }
         shot = [{ projectile = 'dot', velocity = [10, 0] }]",
    );
    assert!(printed(&enfilade(folder.path(), "render scene.toml").code(1)).contains("--sheet OUT"));
    let pictures = "--gif out.gif --png out.png --sheet sheet.png --frames 2";
    enfilade(
        folder.path(),
        &format!("render scene.toml --from 2 --seconds 4 --size 200 {pictures}"),
    )
    .success();

    // The middle of what is white along a row of pixels.
    let dot = |row: &[u8]| {
        let white: Vec<usize> = (0..row.len() / 4)
            .filter(|x| row[4 * x..][..3].iter().all(|&it| it > 200))
            .collect();
        (white[0] + white[white.len() - 1]).div_ceil(2)
    };
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options
        .read_info(std::fs::File::open(folder.path().join("out.gif")).unwrap())
        .unwrap();
    let places: Vec<usize> = frames
        .into_iter()
        .map(|frame| dot(&frame.unwrap().buffer[33 * 800..][..800]))
        .collect();
    assert_eq!((places.len(), places[0], places[50]), (100, 40, 80));

    let [last, sheet] = ["out.png", "sheet.png"]
        .map(|name| tiny_skia::Pixmap::load_png(folder.path().join(name)).unwrap());
    assert_eq!(dot(&last.data()[33 * 800..][..800]), 120);
    let row = &sheet.data()[4 * (6 + 16) * sheet.width() as usize..];
    assert_eq!(
        [dot(&row[4 * 6..][..400]), dot(&row[4 * 112..][..400])],
        [40, 60]
    );
}

#[test]
fn bare_bulletml_runs_and_is_drawn() {
    let (folder, text) = (
        folder_with(""),
        std::fs::read(project("scenes/patterns/peacock.xml")).unwrap(),
    );
    std::fs::write(folder.path().join("boss.xml"), text).unwrap();
    assert!(
        printed(&enfilade(folder.path(), "run boss.xml --seconds 1 --json").success())
            .contains("launched")
    );
    enfilade(
        folder.path(),
        "render boss.xml --seconds 1 --size 100 --png out.png",
    )
    .success();
    let picture = tiny_skia::Pixmap::load_png(folder.path().join("out.png")).unwrap();
    assert!(
        picture
            .pixels()
            .iter()
            .filter(|pixel| pixel.red() > 128)
            .count()
            > 20
    );
}

#[test]
fn the_starter_scene_runs_and_overwrites_nothing() {
    let folder = folder_with("mine");
    assert!(printed(&enfilade(folder.path(), "new").code(1)).contains("cannot write scene.toml"));
    assert_eq!(
        std::fs::read_to_string(folder.path().join("scene.toml")).unwrap(),
        "mine"
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

    enfilade(folder.path(), "new boss.toml").success();
    assert!(peak_of(AnyScene::load(folder.path().join("boss.toml"))) > 100);
    let text =
        printed(&enfilade(folder.path(), "analyze boss.toml --seconds 6 --games 0").success());
    assert!(
        text.contains("route        found") && text.contains("needler"),
        "{text}"
    );
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = printed(&enfilade(&project(""), &format!("completions {shell}")).success());
        assert!(
            ["analyze", "require-route", "sheet"]
                .iter()
                .all(|word| script.contains(word)),
            "{shell}"
        );
    }
    enfilade(&project(""), "completions dos").code(2);
}

#[test]
fn check_lists_the_faults_of_every_file() {
    let folder = folder_with("[projectile.slug]\nlifetme = 2\ndamage = -1\n");
    std::fs::write(
        folder.path().join("good.toml"),
        "[projectile.a]\nshape = { box = [1, 1, 1] }",
    )
    .unwrap();
    let text = printed(&enfilade(folder.path(), "check scene.toml gone.toml good.toml").code(1));
    for part in [
        "scene.toml:2:1",
        "did you mean `lifetime`?",
        "3 | damage = -1",
        "cannot read gone.toml",
        "good.toml: ok",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn check_reports_what_loads_but_cannot_be_meant() {
    let check = |text: &str, status: i32| {
        let scene = format!("projectile.a = {{ damage_type = 'fire' }}\n{text}");
        printed(&enfilade(folder_with(&scene).path(), "check scene.toml").code(status))
    };
    let forever = |steps: &str| {
        format!(
            "pattern.p.steps = [{{ repeat = 'forever', steps = [{steps}] }}]
             pattern.rest.steps = [{{ call = 'nap' }}]
             pattern.nap.steps = [{{ wait = 1 }}]
             pattern.ping.steps = [{{ emit = 'ping' }}]"
        )
    };
    for steps in [
        "{ wait = 0 }",
        "{ call = 'ping' }",
        "{ fire = 'a', timeline = [{ wait = 1 }] }",
    ] {
        let said = check(&forever(steps), 1);
        let report = "error: `pattern.p.steps.0` repeats for ever with no wait";
        assert!(
            said.contains(report) && said.contains("scene.toml:2:20"),
            "{said}"
        );
    }
    for steps in ["{ wait = 'rank' }", "{ parallel = [[{ call = 'rest' }]] }"] {
        assert_eq!(check(&forever(steps), 0), "scene.toml: ok\n");
    }
    let said = check("pattern.p.steps = [{ emit = 'a' }, { call = 'p' }]", 1);
    assert!(
        said.contains("`pattern.p.steps.1` calls its own pattern for ever"),
        "{said}"
    );

    let said = check("pattern.p.steps = [{ fire = 'a', ring = 8 }]", 0);
    assert!(
        said.contains("warning: `pattern.p.steps.0` has no `speed`"),
        "{said}"
    );
    assert_eq!(
        check("pattern.p.steps = [{ fire = 'a', speed = 0 }]", 0),
        "scene.toml: ok\n"
    );

    let said = check("body = [{}, { armour = { fire = 0.5, fier = 0.5 } }]", 0);
    let report = "warning: `body.1.armour` is against `fier`";
    assert!(said.contains(report) && !said.contains("`fire`"), "{said}");
}

#[test]
fn check_reads_the_rules_of_each_kit() {
    for rules in [
        "crates/enfilade-kits/src/versus/standard.toml",
        "games/assets/defence/rules.toml",
        "games/assets/driving/rules.toml",
    ] {
        let text = std::fs::read_to_string(project(rules)).unwrap();
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let said = printed(&enfilade(folder_with(&saved).path(), "check scene.toml").success());
        assert_eq!(said, "scene.toml: ok\n", "{rules}");

        let broken = format!("nonsense = 1\n{text}");
        let said = printed(&enfilade(folder_with(&broken).path(), "check scene.toml").code(1));
        assert_eq!(said.matches("error: ").count(), 1, "{said}");
        assert!(said.contains("scene.toml:1:1"), "{said}");
    }
}

#[test]
fn check_finds_nothing_in_the_shipped_scenes() {
    for folder in ["", "/dodging", "/impacts", "/patterns", "/weapons"] {
        for file in files(&format!("scenes{folder}"), "toml") {
            let name = file.file_name().unwrap().to_str().unwrap();
            let run = enfilade(file.parent().unwrap(), &format!("check {name}"));
            assert_eq!(printed(&run), format!("{name}: ok\n"));
        }
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let files = [
        (
            "scene.toml",
            "include = 'art/shots.toml'\npattern.p.steps = [{ fire = 'a', speed = 9 }]",
        ),
        ("art/shots.toml", "projectile.a.look.sprite = 'a.png'"),
        ("a.png", "a picture"),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let own = "one of the scene's own files";
    let mut cases = vec![
        ("run scene.toml --record scene.toml", own),
        ("run scene.toml --gif art/../scene.toml", own),
        ("render scene.toml --png a.png", own),
        ("analyze scene.toml --replay ./art/shots.toml", own),
        ("analyze scene.toml --plot scene.toml", own),
        ("run scene.toml --png out --record ./out", "twice"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("scene.toml", folder.path().join("link")).unwrap();
        cases.push(("run scene.toml --record link", own));
    }
    for (arguments, cause) in cases {
        let said = printed(&enfilade(folder.path(), arguments).code(1));
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    for (name, text) in files {
        assert_eq!(
            std::fs::read_to_string(folder.path().join(name)).unwrap(),
            text
        );
    }
}

#[test]
fn another_pattern_plays_from_the_scenes_own_emitter() {
    let folder = folder_with("");
    enfilade(folder.path(), "new boss.toml").success();
    let run = |options: &str| {
        let arguments = format!("run boss.toml --seconds 3 --json{options}");
        let text = printed(&enfilade(folder.path(), &arguments).success());
        text.lines().last().unwrap().to_owned()
    };
    assert_eq!(run(" --pattern flower"), run(""));

    let text = "projectile.a = {}
        pattern.p = { parameters = { n = 1 }, steps = [{ wait = 'n' }] }
        pattern.q.steps = [{ fire = 'a', aim = true, speed = 60 }]
        body = [
            { name = 'boss', position = [5000, 0], shape.circle = 9 },
            { name = 'guard', position = [5000, 30], shape.circle = 9, team = 'red' },
            { name = 'hero', position = [5000, 60], shape.circle = 9 },
        ]
        emitter = [{ pattern = 'p', with.n = 2, delay = 9, carrier = 'boss', team = 'red', target = 'hero' }]";
    let arguments = "run scene.toml --pattern q --seconds 1 --json";
    let text = printed(&enfilade(folder_with(text).path(), arguments).success());
    let hits: Vec<&str> = text.lines().filter(|it| it.contains("\"hit\"")).collect();
    assert!(
        matches!(hits[..], [hit] if hit.contains("\"hero\"")),
        "{text}"
    );
}

#[test]
fn check_reads_bulletml() {
    let folder = folder_with("");
    for (name, step) in [("good.XML", "<vanish/>"), ("bad.xml", "<vanesh/>")] {
        let text = format!("<bulletml>\n<action label='top'>{step}</action></bulletml>");
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let text = printed(&enfilade(folder.path(), "check good.XML bad.xml").code(1));
    assert!(
        text.contains("good.XML: ok") && text.contains("bad.xml:2:"),
        "{text}"
    );
}

#[test]
fn a_recording_replays_and_a_damaged_one_is_refused() {
    let folder =
        folder_with(&std::fs::read_to_string(project("scenes/impacts/grenade.toml")).unwrap());
    let summary = printed(
        &enfilade(
            folder.path(),
            "run scene.toml --seconds 12 --record run.replay",
        )
        .success(),
    );
    let checksum = summary
        .lines()
        .find_map(|line| line.trim().strip_prefix("checksum"))
        .unwrap()
        .trim();
    assert!(summary.contains("sentry 20"), "{summary}");
    let verdict = printed(&enfilade(folder.path(), "replay run.replay").success());
    assert_eq!(
        verdict,
        format!("run.replay: all 720 ticks match, ending at checksum {checksum}\n")
    );

    let bytes = std::fs::read(folder.path().join("run.replay")).unwrap();
    std::fs::write(folder.path().join("run.replay"), &bytes[..bytes.len() / 2]).unwrap();
    assert!(printed(&enfilade(folder.path(), "replay run.replay").code(1)).contains("cut short"));
    enfilade(
        folder.path(),
        "run scene.toml --record other.replay --png gone/out.png",
    )
    .code(1);
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        2,
        "nothing half written is left"
    );
}

#[test]
fn names_stay_text_in_json() {
    let folder = folder_with(
        "[projectile.a]\n[[shot]]\nprojectile = 'a'\n[[body]]\nname = \"弾 \\\"\\n\"\nshape = { circle = 1 }",
    );
    let lines = printed(&enfilade(folder.path(), "run scene.toml --ticks 1 --json").success());
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(lines.lines().nth(1).unwrap()).unwrap()["target"],
        "弾 \"\n"
    );
}

/// The most projectiles at once, in five seconds without a fault or a drop.
fn peak<const N: usize>(scene: &Scene<N>) -> usize {
    let mut world = scene.world().unwrap();
    let tick = |_| {
        world.step();
        assert!(!world.events().iter().any(|event| matches!(
            event.kind,
            EventKind::Fault { .. } | EventKind::Dropped { .. }
        )));
        world.projectile_count()
    };
    (0..300).map(tick).max().unwrap()
}

fn peak_of(scene: Result<AnyScene, enfilade::Error>) -> usize {
    match scene.unwrap_or_else(|error| panic!("{error}")) {
        AnyScene::D2(scene) => peak(&scene),
        AnyScene::D3(scene) => peak(&scene),
    }
}

#[test]
fn the_shipped_patterns_run() {
    let busy: BTreeSet<_> = files("scenes/patterns", "toml")
        .into_iter()
        .filter(|path| peak_of(AnyScene::load(path)) > 40)
        .collect();
    assert_eq!(busy.len(), 13, "{busy:?}");
    assert!(peak_of(AnyScene::load(project("scenes/bloom.toml"))) > 100_000);
}
