//! Files, and what is said about bad ones.

use enfilade::{AnyScene, Arsenal, Error, Scene};

fn faults(text: &str) -> Vec<String> {
    let Err(Error::Load(faults)) = AnyScene::from_toml(text) else {
        panic!("{text} was accepted")
    };
    faults
        .iter()
        .map(|fault| format!("{}:{} {}", fault.line, fault.column, fault.message))
        .collect()
}

#[test]
fn every_fault_is_listed_at_once() {
    let text = "\
[projectile.slug]
lifetme = 2
damage = 'lots'
shape = { circel = 1 }
splash = { radius = -1, falloff = 'lineer' }
pierce = 1.5
[weapon.rifle]
projectile = 'slgu'
speed = inf
[pattern.p]
steps = [{ fire = 'slug', speed = '7 * j' }, { wait = 1, ring = 3 }, { fan = 3, call = 'q' }]
[[body]]
name = 'é'
position = [1, 2, 3]
[[shot]]
projectile = 'slug'
owner = 'e'
[[guns]]
";
    let expected = [
        "2:1 unknown key `lifetme`; did you mean `lifetime`?",
        "3:10 `damage` must be a number, not \"lots\"",
        "4:9 `shape` must be one of `point`, `circle`, `sphere`, `box`, `capsule`, not `circel`; did you mean `circle`?",
        "5:21 `splash.radius` must be above 0",
        "5:35 `falloff` must be one of `none`, `linear`, not `lineer`; did you mean `linear`?",
        "6:10 `pierce` must be a whole number from 0, or \"unlimited\", not 1.5",
        "7:1 `cooldown` and `charge` must add up to more than 0",
        "8:14 `projectile` names no projectile: `slgu`; did you mean `slug`?",
        "9:9 `speed` must be a finite number, not inf",
        "11:35 `steps.0.speed` has an unknown name `j`",
        "11:65 `steps.1.ring` cannot go with `wait`; give it a step of its own",
        "11:78 `steps.2.fan` needs `spread`",
        "11:88 `steps.2.call` names no pattern: `q`",
        "14:12 `position` needs 2 numbers, not 3",
        "17:9 `owner` names no body: `e`",
        "18:3 unknown key `guns`; did you mean `gun`?",
    ];
    let got = faults(text);
    assert_eq!(got.len(), expected.len(), "{got:#?}");
    got.iter()
        .zip(expected)
        .for_each(|(got, expected)| assert!(got.starts_with(expected), "{got}"));
}

#[test]
fn a_fault_shows_its_source_line() {
    let shown = Arsenal::from_toml("[projectile.slug]\r\nlifetme = 2\r\n")
        .unwrap_err()
        .to_string();
    assert_eq!(
        shown,
        "error: unknown key `lifetme`; did you mean `lifetime`?\n --> <text>:2:1\n  |\n2 | lifetme = 2\n  | ^^^^^^^"
    );
}

#[test]
fn files_as_people_save_them_give_the_same_world() {
    let text = "[projectile.'弾']\npierce = 2\nlifetime = 3\n[[shot]]\nprojectile = '弾'\nvelocity = [1, 2]\n";
    let checksum = |text: &str| {
        Scene::<2>::from_toml(text)
            .unwrap()
            .world()
            .unwrap()
            .checksum()
    };
    for variant in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace(' ', "\t"),
        text.replace("2\n", "2.0\n"),
    ] {
        assert_eq!(checksum(&variant), checksum(text));
    }
}

#[test]
fn includes_are_relative_and_read_once_and_loops_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    write(
        "armes é/base.toml",
        "[projectile.slug]\ndamage = 3\nsplash = { radius = 2, damage = 5 }",
    );
    write("armes é/more.toml", "include = ['base.toml']");
    let scene = write(
        "scene.toml",
        "include = ['armes é/more.toml', 'armes é\\base.toml']\n[projectile.big]\nextends = 'slug'\nsplash = { radius = 9 }",
    );
    let big = Arsenal::load(&scene).unwrap().definitions().projectiles["big"].clone();
    assert_eq!(
        (
            big.damage,
            big.splash.map(|splash| (splash.radius, splash.damage))
        ),
        (3.0, Some((9.0, 5.0)))
    );

    let refusal = |name: &str, text: &str| {
        write(name, text)
            .exists()
            .then(|| Arsenal::load(&scene).unwrap_err().to_string())
            .unwrap()
    };
    assert!(
        refusal("armes é/more.toml", "[projectile.slug]")
            .contains("the projectile `slug` is also defined in")
    );
    assert!(
        refusal("armes é/more.toml", "include = ['../scene.toml']")
            .contains("loop: scene.toml → more.toml → scene.toml")
    );
    assert!(refusal("armes é/more.toml", "include = ['gone.toml']").contains("cannot read"));
    assert!(
        faults("[projectile]\na = { extends = 'b' }\nb = { extends = 'a' }")[1]
            .contains("loop: a → b → a")
    );
}

#[test]
fn a_scene_that_cannot_be_placed_leaves_the_world_as_it_was() {
    let text = "body = [{ name = 'crate' }]\nforce = [{ custom = { name = 'gust' } }]";
    let scene = enfilade::Scene::<2>::from_toml(text).unwrap();
    let mut world = enfilade::World2::new(&scene.arsenal, scene.settings).unwrap();
    let before = world.clone();
    let error = scene.place_in(&mut world).unwrap_err();
    assert!(error.to_string().contains("`gust`"), "{error}");
    assert_eq!(world.first_difference(&before), None);
}
