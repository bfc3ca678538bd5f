//! The tower defence kit, against worked values, and the game's own rules played to their end.

use enfilade::{Arsenal, Error, EventKind, GameData, TowerState, limits};
use enfilade_kits::defence::{
    Defence, Ground, Level, MapDef, Notice, Order, Phase, Refusal, Rules,
};

const GAME: &str = include_str!("../../../games/assets/defence/rules.toml");

const SMALL: &str = r#"
refund = 0.5
projectile.round = { damage = 10 }
weapon.gun = { projectile = "round", hitscan = true, cooldown = 1, range = 3, strategy = "priority" }
weapon.big = { extends = "gun", pellets = 3, range = 4 }
enemy.ant = { health = 25, speed = 2, radius = 0.45, bounty = 7, harm = 2 }
tower = [{ name = "gun", deploy = 0.5, stow = 1, levels = [{ cost = 40, weapon = "gun" }, { cost = 30, weapon = "big" }] }]

[map.bend]
size = [12, 8]
lanes = [[[0, 0], [10, 0], [10, 6]]]
blocked = [[3, 3]]
money = 100
lives = 5
wave = [
  { rest = 2, bonus = 11, groups = [{ enemy = "ant", count = 2, interval = 1.5 }] },
  { rest = 3, toughness = 2, groups = [{ enemy = "ant", count = 1 }] },
]
"#;

fn start(text: &str, map: &str) -> Defence {
    let (arsenal, rules) =
        Arsenal::from_toml_with::<Rules>(text).unwrap_or_else(|error| panic!("{error}"));
    Defence::new(&arsenal, &rules, map).unwrap()
}

/// Runs to a time, and gives each notice with the time at the end of its tick.
fn run_to(game: &mut Defence, seconds: f64) -> Vec<(f64, Notice)> {
    let mut notices = Vec::new();
    while game.world().time() < seconds - 1e-6 && !game.is_over() {
        game.step().unwrap();
        notices.extend(
            game.notices()
                .iter()
                .map(|&notice| (game.world().time(), notice)),
        );
    }
    notices
}

#[track_caller]
fn assert_near(found: [f32; 2], wanted: [f32; 2]) {
    assert!(
        (found[0] - wanted[0]).hypot(found[1] - wanted[1]) < 1e-3,
        "{found:?} is not {wanted:?}"
    );
}

#[test]
fn enemies_walk_their_lane_on_time_at_any_tick_rate() {
    for rate in [10, 60, 144] {
        let mut game = start(&format!("world.tick_rate = {rate}\n{SMALL}"), "bend");
        run_to(&mut game, 2.0);
        assert!(game.enemies().is_empty());
        // The first has walked for 6 s at 2, so 2 past the corner. The second is 1.5 s behind.
        run_to(&mut game, 8.0);
        assert_near(game.enemies()[0].position.0, [10.0, 2.0]);
        assert_near(game.enemies()[1].position.0, [9.0, 0.0]);
        assert_near(
            game.world()
                .body(game.enemies()[0].body)
                .unwrap()
                .position
                .0,
            [10.0, 2.0],
        );
    }
}

#[test]
fn leaks_take_lives_until_the_game_is_lost() {
    let mut game = start(SMALL, "bend");
    // The lane is 16 long: 8 s each, from 2 s and 3.5 s.
    run_to(&mut game, 9.95);
    assert_eq!(game.lives(), 5);
    run_to(&mut game, 10.05);
    assert_eq!(game.lives(), 3);
    run_to(&mut game, 11.55);
    assert_eq!((game.lives(), game.money(), game.wave()), (1, 111, 1));
    assert!(matches!(game.phase(), Phase::Rest { until } if (until - 14.5).abs() < 0.04));
    run_to(&mut game, 15.0);
    assert_eq!(game.enemies()[0].full_health, 50.0);
    run_to(&mut game, 30.0);
    assert_eq!((game.phase(), game.lives()), (Phase::Lost, 0));
    assert_eq!(game.order(Order::Build(0, [1, 1])), Err(Refusal::Over));
    assert_eq!(game.world().bodies().count(), 0);
}

#[test]
fn orders_cost_money_and_refusals_change_nothing() {
    let mut game = start(SMALL, "bend");
    let grounds = [[4, 0], [10, 3], [3, 3], [4, 1], [12, 0]].map(|cell| game.ground(cell));
    assert_eq!(
        grounds,
        [
            Some(Ground::Lane),
            Some(Ground::Lane),
            Some(Ground::Blocked),
            Some(Ground::Open),
            None
        ]
    );
    game.order(Order::Build(0, [4, 1])).unwrap();
    game.order(Order::Upgrade([4, 1])).unwrap();
    assert_eq!(
        (game.money(), game.towers()[&[4, 1]].level, game.range(0, 1)),
        (30, 1, Some(4.0))
    );

    let before = game.checksum();
    for (order, refusal) in [
        (Order::Build(0, [5, 0]), Refusal::BadGround),
        (Order::Build(0, [3, 3]), Refusal::BadGround),
        (Order::Build(0, [i32::MIN, i32::MAX]), Refusal::BadGround),
        (Order::Build(0, [4, 1]), Refusal::Taken),
        (Order::Build(1, [5, 1]), Refusal::NoSuchKind),
        (Order::Build(0, [5, 1]), Refusal::TooDear(40)),
        (Order::Upgrade([4, 1]), Refusal::TopLevel),
        (Order::Upgrade([5, 1]), Refusal::NoTower),
        (Order::Sell([5, 1]), Refusal::NoTower),
    ] {
        assert_eq!(game.order(order), Err(refusal));
    }
    assert_eq!(game.checksum(), before);

    game.order(Order::Sell([4, 1])).unwrap();
    assert_eq!(
        (
            game.money(),
            game.towers().len(),
            game.world().guns().count()
        ),
        (65, 0, 0)
    );
    game.order(Order::CallWave).unwrap();
    game.step().unwrap();
    assert_eq!(
        (game.notices(), game.enemies().len()),
        (&[Notice::WaveBegan(0)][..], 1)
    );
    assert_eq!(game.order(Order::CallWave), Err(Refusal::UnderAttack));
}

#[test]
fn a_tower_deploys_fires_and_stows_and_its_kills_pay() {
    let mut game = start(
        &SMALL
            .replace("count = 2", "count = 1")
            .replace("rest = 3", "rest = 9"),
        "bend",
    );
    game.order(Order::Build(0, [5, 1])).unwrap();
    let mut states = Vec::new();
    let mut kills = Vec::new();
    while game.world().time() < 8.0 {
        game.step().unwrap();
        for event in game.world().events() {
            if let EventKind::Tower { state, .. } = event.kind {
                states.push((state, event.time));
            }
        }
        kills.extend(
            game.notices()
                .iter()
                .filter(|notice| matches!(notice, Notice::Killed(_)))
                .copied(),
        );
    }
    // Its surface is in range at x = 5 − √(3.45² − 1) = 1.698, so at 2.85 s. Three shots, a
    // second apart, kill it.
    let wanted = [
        (TowerState::Deploy, 2.85),
        (TowerState::Firing, 3.35),
        (TowerState::Stow, 5.37),
        (TowerState::Idle, 6.37),
    ];
    assert_eq!(states.len(), 4, "{states:?}");
    for ((state, time), (wanted_state, wanted_time)) in states.iter().zip(wanted) {
        assert!(
            *state == wanted_state && (time - wanted_time).abs() < 0.04,
            "{states:?}"
        );
    }
    assert_eq!(
        (kills.len(), game.money(), game.lives()),
        (1, 100 - 40 + 7 + 11, 5)
    );

    // Upgraded, it deals 30 a shot, which is enough for the last wave's 50.
    game.order(Order::Upgrade([5, 1])).unwrap();
    run_to(&mut game, 30.0);
    assert_eq!((game.phase(), game.lives()), (Phase::Won, 5));
}

#[test]
fn priority_is_the_enemy_nearest_the_end() {
    let mut game = start(SMALL, "bend");
    run_to(&mut game, 6.0);
    // They are at x = 8 and x = 5, and this is nearer to the second.
    game.order(Order::Build(0, [6, 1])).unwrap();
    game.step().unwrap();
    let target = game.world().gun(game.towers()[&[6, 1]].gun).unwrap().target;
    assert_eq!(target, Some(enfilade::Target::Body(game.enemies()[0].body)));
}

/// The game's own towers beside a line of six tough enemies, which walk toward the tower and turn
/// just before it.
fn range_with(tower: &str, cell: [i32; 2], speed: f32) -> Defence {
    let range = format!(
        "[enemy.dummy]\nhealth = 1000\nspeed = {speed}\nradius = 0.45\n\
         [map.range]\nsize = [12, 12]\nlanes = [[[0, 0], [9, 0], [9, 11]]]\nmoney = 500\nlives = 9\n\
         wave = [{{ groups = [{{ enemy = 'dummy', count = 6, interval = {}, start = {} }}] }}]",
        1.0 / speed,
        -8.0 / speed
    );
    let mut game = start(&format!("{GAME}\n{range}"), "range");
    let kind = game
        .rules()
        .towers
        .iter()
        .position(|def| def.name == tower)
        .unwrap();
    game.order(Order::Build(kind, cell)).unwrap();
    game
}

/// What each enemy has lost, front first.
fn losses(game: &Defence) -> Vec<f32> {
    let health = |body| game.world().body(body).unwrap().health.unwrap();
    game.enemies()
        .iter()
        .map(|enemy| (1000.0 - health(enemy.body)).round())
        .collect()
}

#[test]
fn each_of_the_games_towers_does_what_its_name_says() {
    // The enemies all but stand, at x = 8, 7 … 3. Each time allows for turning round, deploying,
    // and one shot.
    for (tower, seconds, wanted) in [
        ("gun", 0.5, [5.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        ("piercing", 1.5, [22.0, 22.0, 22.0, 22.0, 0.0, 0.0]),
        ("ricochet", 1.3, [11.0, 11.0, 11.0, 11.0, 0.0, 0.0]),
        ("beam", 1.5, [34.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        ("splitting", 1.3, [14.0, 10.0, 0.0, 0.0, 0.0, 0.0]),
    ] {
        let mut game = range_with(tower, [10, 0], 0.001);
        run_to(&mut game, seconds);
        assert_eq!(losses(&game), wanted, "{tower}");
    }
}

#[test]
fn a_mortar_leads_its_target_round_a_corner() {
    let mut game = range_with("mortar", [11, 0], 1.0);
    let lob = |(time, notice)| {
        if let Notice::Lobbed { to, seconds, .. } = notice {
            Some((time, to, seconds))
        } else {
            None
        }
    };
    let (time, to, seconds) = run_to(&mut game, 1.5).into_iter().find_map(lob).unwrap();
    // The first starts 1 short of the corner.
    assert_near(to.0, [9.0, (time + seconds - 1.0) as f32]);
    run_to(&mut game, time + seconds - 0.05);
    assert_eq!(losses(&game), [0.0; 6]);
    run_to(&mut game, time + seconds + 0.05);
    assert_eq!(losses(&game), [32.0, 32.0, 0.0, 0.0, 0.0, 0.0]);
}

fn play(game: &mut Defence) {
    while !game.is_over() {
        if let Some(order) = game.suggestion() {
            game.order(order).unwrap();
        }
        game.step().unwrap();
        assert!(game.world().time() < 1000.0);
    }
}

#[test]
fn the_computer_wins_the_meadow_with_the_same_checksum_twice() {
    let [mut first, mut second, mut idle] = [(); 3].map(|()| start(GAME, "meadow"));
    play(&mut first);
    play(&mut second);
    assert_eq!(
        (first.phase(), first.checksum()),
        (Phase::Won, second.checksum())
    );
    assert!((0..6).all(|kind| first.towers().values().any(|tower| tower.kind == kind)));
    assert!(first.towers().values().any(|tower| tower.level > 0));

    let mut reseeded = start(&format!("world.seed = 1\n{GAME}"), "meadow");
    play(&mut reseeded);
    assert_ne!(reseeded.checksum(), first.checksum());
    run_to(&mut idle, 1000.0);
    assert_eq!(idle.phase(), Phase::Lost);
}

#[test]
fn the_stress_map_holds_2000_towers_and_10000_enemies() {
    let mut game = start(GAME, "stress");
    let mut kills = 0;
    for _ in 0..300 {
        game.step().unwrap();
        let fallen = game
            .notices()
            .iter()
            .filter(|notice| matches!(notice, Notice::Killed(_)))
            .count();
        // Those that fall in one tick are replaced as the next begins.
        assert_eq!(game.world().bodies().count() + fallen, 10_000);
        kills += fallen;
    }
    let firing = |gun| game.world().gun(gun).unwrap().tower == Some(TowerState::Firing);
    assert_eq!(
        (game.towers().len(), game.world().guns().count()),
        (2000, 2000)
    );
    assert!(game.world().guns().filter(|&gun| firing(gun)).count() > 1900);
    assert!(kills > 0 && game.world().projectile_count() > 100);
}

#[test]
fn faults_are_named_and_placed() {
    let text = SMALL
        .replace("speed = 2", "speed = -2")
        .replace("\"big\" }", "\"bug\" }")
        .replace("[10, 6]", "[10, 60]")
        .replace("bonus", "bonsu")
        .replace("count = 1 }", "count = 1, lane = 1 }");
    let Err(Error::Load(faults)) = Arsenal::from_toml_with::<Rules>(&text) else {
        panic!("it loaded")
    };
    let faults: Vec<_> = faults
        .iter()
        .map(|fault| (fault.line, fault.message.as_str()))
        .collect();
    let wanted = [
        (6, "`enemy.ant.speed` must be at least 0.001, not -2"),
        (
            7,
            "`tower.0.levels.1.weapon` names no weapon: `bug`; did you mean `big`?",
        ),
        (11, "`map.bend.lanes.0` must stay within 4 cells of the map"),
        (16, "unknown key `bonsu`; did you mean `bonus`?"),
        (
            17,
            "`map.bend.wave.1.groups.0.lane` must be at most 0, not 1",
        ),
    ];
    assert_eq!(faults, wanted);

    let (arsenal, mut rules) = Arsenal::from_toml_with::<Rules>(SMALL).unwrap();
    let refusal = |rules: &Rules, map| Defence::new(&arsenal, rules, map).unwrap_err().to_string();
    assert_eq!(
        refusal(&rules, "bent"),
        "`map` names no map: `bent`; did you mean `bend`?"
    );
    rules
        .maps
        .get_mut("bend")
        .unwrap()
        .garrison
        .insert("gun".into(), 99);
    assert_eq!(
        refusal(&rules, "bend"),
        "`map.bend.garrison` must be at most the 25 cells that lie beside the lanes"
    );
}

#[test]
fn rules_past_a_limit_are_refused_by_its_name() {
    let (arsenal, rules) = Arsenal::from_toml_with::<Rules>(SMALL).unwrap();
    let refusal = |rules: &Rules| {
        Defence::new(&arsenal, rules, "bend")
            .unwrap_err()
            .to_string()
    };
    let with_maps = |map: MapDef| Rules {
        maps: (0..5).map(|it| (it.to_string(), map.clone())).collect(),
        ..rules.clone()
    };
    let bend = &rules.maps["bend"];
    assert!(
        refusal(&with_maps(MapDef {
            size: [1024; 2],
            ..bend.clone()
        }))
        .contains("4,194,304 cells in all")
    );
    let lanes = vec![[[0, 0], [10, 0]].repeat(50); 256];
    assert!(
        refusal(&with_maps(MapDef {
            lanes,
            ..bend.clone()
        }))
        .contains("1,000,000 of lane in all")
    );

    let mut armoured = rules.clone();
    armoured.enemies.get_mut("ant").unwrap().armour = (0..65)
        .map(|it| (it.to_string().as_str().into(), 0.5))
        .collect();
    assert_eq!(
        refusal(&armoured),
        "`enemy.ant.armour` must have at most 64 types"
    );

    let mut faulty = rules.clone();
    let stray = Level {
        weapon: "bug".into(),
        ..rules.towers[0].levels[0].clone()
    };
    faulty.towers[0].levels = vec![stray; 10_000];
    assert_eq!(faulty.faults(arsenal.definitions()).0.len(), limits::FAULTS);
}
