//! The versus kit, through its public API.

use std::sync::Arc;

use enfilade::{Error, Vec2};
use enfilade_kits::dodge::Strength;
use enfilade_kits::versus::Side::{Left, Right};
use enfilade_kits::versus::{
    Arcade, Cargo, Choice, Computer, EventKind, Input, Match, Phase, Rules, Screen, Seat, Side,
};

const IDLE: Input = Input {
    x: 0,
    y: 0,
    focus: false,
    fire: false,
    charge: false,
    pause: false,
};
const FIRE: Input = Input { fire: true, ..IDLE };
const CHARGE: Input = Input {
    charge: true,
    ..IDLE
};
const PAUSE: Input = Input {
    pause: true,
    ..IDLE
};

/// Small rules with round numbers, in which nothing happens by itself until the guardian comes.
const PLAIN: &str = "
lives = 2
rounds_to_win = 2
round_seconds = 30
invulnerability = 1
hit_clears = 60
field = { min = [0, 0], max = [400, 400], margin = 20 }
capacity = 1000
spawn = [0.5, 0.1]
graze = 0
graze_gauge = 0.25
graze_score = 7
wave_interval = [1000, 1000]
chain = { seconds = 0.25, damage_per_second = 60, window = 1, gauge = 0, sends_every = 100 }
crossing = { seconds = 0.5, projectiles = ['echo', 'boulder'], heights = [0.9, 0.9], speeds = [0, 0], spread = 0 }
guardian = { enemies = ['guardian'], path = [[0.5, 0.9]], seconds = 1, stays = true }
enemy_wave = []

[[character]]
name = 'Plain'
about = ''
sprite = ''
colour = '#ffffff'
speed = 120
focused_speed = 60
hitbox = 2
shot = 'gun'
focused_shot = 'twin'
burst_scale = 1
charge_seconds = 0.5
refill = 0.5
levels = [
  { name = '', pattern = 'snipe', place = [0.5, 0.9], clears = 0 },
  { name = '', pattern = 'litter', place = [0.5, 0.5], clears = 0 },
  { name = '', pattern = 'stream', place = [0.5, 0.9], clears = 500 },
]

[enemy]
mote = { sprite = '', colour = '#ffffff', radius = 5, health = 1, burst = 40, score = 10 }
guardian = { sprite = '', colour = '#ffffff', radius = 5, pattern = 'stream' }

[projectile]
shot = { damage = 1 }
pellet = {}
echo = {}
boulder = { immune = true }

[weapon]
gun = { projectile = 'shot', speed = 2000, cooldown = 10 }
twin = { extends = 'gun', pellets = 2 }

[pattern]
snipe.steps = [{ fire = 'pellet', aim = true, speed = 600 }]
stream.steps = [{ repeat = 'forever', every = 0.1, steps = [{ call = 'snipe' }] }]
litter.steps = [
  { fire = 'pellet', ring = 4, radius = 20, speed = 0 },
  { fire = 'pellet', radius = 130, speed = 0 },
  { fire = 'boulder', radius = 10, speed = 0 },
]
";

/// The plain rules, with some of their text replaced.
fn rules(changes: &[(&str, &str)]) -> Result<Rules, Error> {
    Rules::from_toml(&changes.iter().fold(PLAIN.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    }))
}

/// A match on those, as its first fight begins.
fn fight(changes: &[(&str, &str)]) -> Match {
    let mut game = Match::new(rules(changes).unwrap(), [0, 0], 1).unwrap();
    until(&mut game, [IDLE; 2], |game| game.phase() == Phase::Fight);
    game
}

/// Gives the events of both fields.
fn run(game: &mut Match, inputs: [Input; 2], ticks: u32) -> Vec<(Side, EventKind)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.step(inputs).unwrap();
        events.extend(Side::BOTH.iter().flat_map(|&side| {
            game.field(side)
                .events()
                .iter()
                .map(move |it| (side, it.kind))
        }));
    }
    events
}

/// Gives the ticks that it took.
fn until(game: &mut Match, inputs: [Input; 2], is_done: impl Fn(&Match) -> bool) -> u32 {
    let step = |_: &u32| game.step(inputs).map(|()| is_done(game)).unwrap();
    (1..20_000).find(step).expect("it never happened")
}

/// Has the left side send a level, once its gauge allows.
fn send(game: &mut Match, level: f32) {
    until(game, [CHARGE, IDLE], |game| {
        game.field(Left).avatar().charge() >= level
    });
    game.step([IDLE; 2]).unwrap();
}

fn count(game: &Match, side: Side, projectile: &str) -> usize {
    game.field(side)
        .world()
        .projectiles()
        .filter(|it| it.identity.definition == projectile.into())
        .count()
}

fn lives(game: &Match) -> [u32; 2] {
    Side::BOTH.map(|side| game.field(side).avatar().lives())
}

fn is_knock_out(game: &Match) -> bool {
    matches!(game.phase(), Phase::KnockOut { .. })
}

fn computers_play(
    rules: &Arc<Rules>,
    strengths: [Strength; 2],
    characters: [usize; 2],
    seed: u64,
) -> Match {
    let mut game = Match::new(rules.clone(), characters, seed).unwrap();
    let [mut left, mut right] = strengths.map(Computer::new);
    for _ in 0..200_000 {
        game.play([&mut left, &mut right]).unwrap();
        for event in Side::BOTH
            .iter()
            .flat_map(|&side| game.field(side).world().events())
        {
            use enfilade::EventKind::{Dropped, Fault};
            assert!(
                !matches!(event.kind, Dropped { .. } | Fault { .. }),
                "{event:?}"
            );
        }
        if game.winner().is_some() {
            return game;
        }
    }
    panic!("the match did not end");
}

#[test]
fn the_standard_rules_are_five_lives_three_rounds_and_three_minutes() {
    let rules = Rules::standard();
    assert_eq!(
        (
            rules.lives,
            rules.rounds_to_win,
            rules.round_seconds,
            rules.characters.len()
        ),
        (5, 3, 180.0, 3)
    );
}

#[test]
fn computers_finish_a_match_with_the_same_checksum_twice() {
    let rules = Arc::new(Rules::standard());
    let [first, again, other] =
        [3, 3, 4].map(|seed| computers_play(&rules, [Strength::Weak; 2], [1, 2], seed));
    assert_eq!(first.wins(first.winner().unwrap()), 3);
    assert_eq!(first.checksum(), again.checksum());
    assert_ne!(first.field(Left).score(), other.field(Left).score());
}

#[test]
fn the_strong_computer_beats_the_weak_in_nine_of_ten() {
    let rules = Arc::new(Rules::standard());
    // Every pairing of characters, from either side.
    let strong_wins = |seed: &usize| {
        let strong = Side::BOTH[seed % 2];
        let mut strengths = [Strength::Weak; 2];
        strengths[strong.index()] = Strength::Strong;
        computers_play(&rules, strengths, [seed % 3, seed / 3 % 3], *seed as u64).winner()
            == Some(strong)
    };
    let wins = (0..10).filter(strong_wins).count();
    assert!(wins >= 9, "it won {wins}");
}

#[test]
fn an_avatar_moves_at_its_speeds_and_stays_in_its_field() {
    let mut game = fight(&[]);
    run(
        &mut game,
        [
            Input { x: 100, ..IDLE },
            Input {
                y: 1,
                focus: true,
                ..IDLE
            },
        ],
        60,
    );
    let position = |game: &Match, side| game.field(side).avatar().position();
    assert!((position(&game, Left) - Vec2::from([320.0, 40.0])).length() < 0.01);
    assert!((position(&game, Right) - Vec2::from([200.0, 100.0])).length() < 0.01);

    run(
        &mut game,
        [
            Input { x: 1, y: 1, ..IDLE },
            Input {
                x: -128,
                y: -1,
                ..IDLE
            },
        ],
        600,
    );
    assert_eq!(
        [position(&game, Left).0, position(&game, Right).0],
        [[387.5; 2], [12.5; 2]]
    );
}

#[test]
fn focus_changes_the_shot_and_charging_holds_fire() {
    let mut game = fight(&[]);
    run(
        &mut game,
        [Input {
            charge: true,
            ..FIRE
        }; 2],
        3,
    );
    assert_eq!(count(&game, Left, "shot"), 0);
    run(
        &mut game,
        [
            FIRE,
            Input {
                focus: true,
                ..FIRE
            },
        ],
        1,
    );
    assert_eq!(
        [count(&game, Left, "shot"), count(&game, Right, "shot")],
        [1, 2]
    );
}

#[test]
fn a_charge_stops_at_the_gauge_and_spends_whole_levels() {
    let mut game = fight(&[("refill = 0.5", "refill = 0")]);
    run(&mut game, [CHARGE, IDLE], 29);
    assert_eq!(run(&mut game, [IDLE; 2], 1), []);
    assert_eq!(
        run(&mut game, [CHARGE, IDLE], 200),
        [(Left, EventKind::Charged)]
    );
    assert_eq!(game.field(Left).avatar().charge(), 1.0);
    assert_eq!(
        run(&mut game, [IDLE; 2], 1),
        [(Left, EventKind::Released { level: 1 })]
    );
    assert_eq!(
        Side::BOTH.map(|side| game.field(side).avatar().gauge()),
        [0.0, 1.0]
    );

    let mut game = fight(&[]);
    run(&mut game, [IDLE; 2], 600);
    assert_eq!(game.field(Left).avatar().gauge(), 3.0);
    send(&mut game, 2.5);
    assert!((game.field(Left).avatar().gauge() - 1.0).abs() < 0.01);
    assert_eq!(
        game.field(Right).incoming()[0].cargo,
        Cargo::Attack { level: 2 }
    );
    run(&mut game, [IDLE; 2], 31);
    assert_eq!(
        [count(&game, Left, "pellet"), count(&game, Right, "pellet")],
        [0, 5]
    );
}

#[test]
fn a_hit_clears_what_is_near_and_gives_a_short_invulnerability() {
    let mut game = fight(&[("lives = 2", "lives = 9")]);
    send(&mut game, 2.0);
    send(&mut game, 3.0);
    until(&mut game, [IDLE; 2], |game| lives(game) == [9, 8]);
    assert!(game.field(Right).avatar().is_invulnerable());
    // A bullet arrives every 6 ticks.
    let ticks = until(&mut game, [IDLE; 2], |game| lives(game) == [9, 7]);
    assert!((60..=66).contains(&ticks), "{ticks}");

    let at_rest = |game: &Match| {
        game.field(Right)
            .world()
            .projectiles()
            .filter(|it| it.speed == 0.0)
            .count()
    };
    assert_eq!(
        at_rest(&game),
        5,
        "only the pellet 30 from the avatar has gone"
    );
    assert!(game.field(Left).incoming().is_empty());
}

#[test]
fn a_graze_scores_and_fills_the_gauge() {
    let mut game = fight(&[
        ("graze = 0", "graze = 20"),
        ("aim = true", "angle = 2"),
        ("refill = 0.5", "refill = 0"),
    ]);
    send(&mut game, 1.0);
    assert_eq!(run(&mut game, [IDLE; 2], 90), [(Right, EventKind::Grazed)]);
    assert_eq!(
        (
            game.field(Right).score(),
            game.field(Right).avatar().gauge(),
            lives(&game)
        ),
        (7, 1.25, [2, 2])
    );
}

/// Five motes, 30 apart, of which the first passes the middle of the field after 10 seconds.
const FILE: (&str, &str) = (
    "enemy_wave = []",
    "enemy_wave = [{ enemies = ['mote', 'mote', 'mote', 'mote', 'mote'], every = 1.5, path = [[0, 0.5], [1, 0.5]], seconds = 20 }]",
);

fn shoot_the_first_mote(game: &mut Match) -> Vec<(Side, EventKind)> {
    until(game, [IDLE; 2], |game| {
        game.field(Right)
            .enemies()
            .first()
            .is_some_and(|it| (it.position[0] - 200.0).abs() < 2.0)
    });
    run(game, [IDLE, FIRE], 100)
}

#[test]
fn one_shot_sets_off_a_chain() {
    let mut game = fight(&[FILE, ("sends_every = 100", "sends_every = 2")]);
    let links = (1..=5).map(|link| (Right, EventKind::Burst { link }));
    assert_eq!(
        shoot_the_first_mote(&mut game),
        [(Right, EventKind::Struck)]
            .into_iter()
            .chain(links)
            .collect::<Vec<_>>()
    );
    assert_eq!(
        (game.field(Right).score(), game.field(Left).enemies().len()),
        (150, 5)
    );
    run(&mut game, [IDLE; 2], 60);
    assert_eq!(
        (game.field(Right).chain(), count(&game, Left, "echo")),
        (0, 2)
    );
}

#[test]
fn bullets_caught_in_a_burst_cross_to_the_other_field() {
    let mut game = fight(&[FILE]);
    send(&mut game, 2.0);
    shoot_the_first_mote(&mut game);
    assert_eq!(
        [
            count(&game, Right, "pellet"),
            count(&game, Right, "boulder")
        ],
        [1, 1]
    );
    let arrived: Vec<_> = game.field(Left).world().projectiles().collect();
    assert_eq!((arrived.len(), count(&game, Left, "echo")), (4, 4));
    assert!(
        arrived
            .iter()
            .all(|it| it.position[1] == 360.0 && it.identity.user == 1)
    );
}

#[test]
fn touching_an_enemy_hurts() {
    let mut game = fight(&[FILE, ("spawn = [0.5, 0.1]", "spawn = [0.5, 0.5]")]);
    run(&mut game, [IDLE, Input { y: -1, ..IDLE }], 620);
    assert_eq!(lives(&game), [1, 2]);
}

#[test]
fn rounds_go_to_the_survivor_until_the_match_is_won() {
    let mut game = fight(&[]);
    for round in 1..=2 {
        assert_eq!(
            (
                game.round(),
                lives(&game),
                game.field(Right).world().projectile_count()
            ),
            (round, [2, 2], 0)
        );
        send(&mut game, 3.0);
        until(&mut game, [IDLE; 2], is_knock_out);
        assert_eq!(
            (game.phase(), game.wins(Left), game.wins(Right)),
            (Phase::KnockOut { winner: Some(Left) }, round, 0)
        );
        until(&mut game, [IDLE; 2], |game| {
            game.phase() == Phase::Fight || game.winner().is_some()
        });
    }
    assert_eq!(game.winner(), Some(Left));
}

#[test]
fn the_guardian_enters_both_fields_when_time_is_up_and_play_goes_on() {
    let mut game = fight(&[]);
    assert_eq!(
        until(&mut game, [IDLE; 2], |game| game.seconds_left() == 0.0),
        30 * 60
    );
    assert!(game.field(Left).enemies().is_empty());
    run(&mut game, [FIRE; 2], 20);
    assert_eq!(
        Side::BOTH.map(|side| game.field(side).enemies().len()),
        [1, 1]
    );
    assert_eq!(
        (game.phase(), game.field(Left).world().settings().rank),
        (Phase::Fight, 1.0)
    );
}

#[test]
fn double_knock_outs_score_for_both_and_lead_to_sudden_death() {
    let mut game = fight(&[]);
    // The third is a sudden death that settles nothing.
    for wins in 1..=3 {
        until(&mut game, [IDLE; 2], is_knock_out);
        assert_eq!(
            (game.phase(), game.wins(Left), game.wins(Right)),
            (Phase::KnockOut { winner: None }, wins, wins)
        );
        until(&mut game, [IDLE; 2], |game| game.phase() == Phase::Fight);
        assert_eq!(
            (game.is_sudden_death(), lives(&game)),
            if wins < 2 {
                (false, [2, 2])
            } else {
                (true, [1, 1])
            }
        );
    }
    let ticks = until(&mut game, [IDLE, Input { x: 1, ..IDLE }], is_knock_out);
    assert!(ticks < 60, "the guardian is there from the start");
    until(&mut game, [IDLE; 2], |game| game.winner().is_some());
    assert_eq!(
        (game.winner(), game.wins(Left), game.wins(Right)),
        (Some(Right), 3, 4)
    );
}

#[test]
fn the_standard_guardian_ends_a_round_between_strong_computers() {
    let rules = Rules {
        round_seconds: 1.0,
        lives: 1,
        rounds_to_win: 1,
        ..Rules::standard()
    };
    assert_eq!(
        computers_play(&Arc::new(rules), [Strength::Strong; 2], [0, 2], 1).seconds_left(),
        0.0
    );
}

#[test]
fn a_full_pool_stops_nothing() {
    let mut game = Match::new(
        Rules {
            capacity: 5,
            ..Rules::standard()
        },
        [0, 1],
        1,
    )
    .unwrap();
    run(&mut game, [FIRE; 2], 1500);
    assert!(game.field(Left).score() > 0);
}

#[test]
fn faults_in_the_rules_are_named_and_placed() {
    let faults = [
        ("lives = 2", "lives = 0", "`lives` must be at least 1", 2),
        (
            "hitbox = 2",
            "hitbox = nan",
            "`hitbox` must be a finite number",
            26,
        ),
        ("shot = 'gun'", "shot = 'gum'", "did you mean `gun`?", 27),
        (
            "pattern = 'litter'",
            "pattern = 'letter'",
            "did you mean `litter`?",
            34,
        ),
        (
            "path = [[0.5, 0.9]]",
            "path = []",
            "`guardian.path` needs 1 to 16 entries, not 0",
            16,
        ),
        (
            "enemies = ['guardian']",
            "enemies = ['guard']",
            "did you mean `guardian`?",
            16,
        ),
    ];
    for (old, new, message, line) in faults {
        let Err(Error::Load(found)) = rules(&[(old, new)]) else {
            panic!("{new} was accepted")
        };
        assert!(
            found.len() == 1 && found[0].message.contains(message) && found[0].line == line,
            "{found:?}"
        );
    }
    let refusal = |rules, characters| Match::new(rules, characters, 0).unwrap_err().to_string();
    assert_eq!(
        refusal(Rules::standard(), [0, 3]),
        "`characters` must be below 3, not 3"
    );
    assert!(
        refusal(
            Rules {
                invulnerability: -1.0,
                ..Rules::standard()
            },
            [0, 0]
        )
        .contains("`invulnerability`")
    );
}

fn tap(arcade: &mut Arcade, side: Side, keys: &[Input]) {
    for &key in keys {
        arcade
            .step(if side == Left {
                [key, IDLE]
            } else {
                [IDLE, key]
            })
            .unwrap();
        arcade.step([IDLE; 2]).unwrap();
    }
}

fn against_the_computer(rules: Rules) -> Arcade {
    Arcade::new(
        rules,
        [
            Seat::default(),
            Seat {
                computer: Some(Strength::Fair),
                ..Seat::default()
            },
        ],
        5,
    )
    .unwrap()
}

#[test]
fn one_player_goes_through_select_pause_winner_and_rematch() {
    let mut arcade = against_the_computer(Rules {
        lives: 1,
        rounds_to_win: 1,
        ..Rules::standard()
    });
    let [left, right, up, down] =
        [(-1, 0), (1, 0), (0, 1), (0, -1)].map(|(x, y)| Input { x, y, ..IDLE });
    tap(
        &mut arcade,
        Left,
        &[right, FIRE, CHARGE, left, left, FIRE, right, up],
    );
    assert_eq!(
        (arcade.screen(), arcade.seat(Right).computer),
        (Screen::Select, Some(Strength::Strong))
    );
    tap(&mut arcade, Left, &[FIRE]);
    let names = Side::BOTH.map(|side| arcade.game().field(side).avatar().character().name.clone());
    assert_eq!(
        (arcade.screen(), names),
        (Screen::Play, ["Prism", "Vesper"].map(String::from))
    );

    tap(&mut arcade, Left, &[PAUSE]);
    let paused = arcade.game().checksum();
    tap(&mut arcade, Left, &[down, down]);
    assert_eq!(
        (arcade.screen(), arcade.choice(), arcade.game().checksum()),
        (Screen::Paused, Some(Choice::Select), paused)
    );
    tap(&mut arcade, Left, &[PAUSE]);
    (0..20_000)
        .find(|_| {
            arcade
                .step([IDLE; 2])
                .is_ok_and(|()| arcade.screen() == Screen::Over)
        })
        .unwrap();
    assert_eq!(
        (arcade.game().winner(), arcade.choice()),
        (Some(Right), Some(Choice::Rematch))
    );

    tap(&mut arcade, Left, &[FIRE]);
    assert_eq!(
        (
            arcade.screen(),
            arcade.game().phase(),
            arcade.game().wins(Right)
        ),
        (Screen::Play, Phase::Ready, 0)
    );
    tap(&mut arcade, Left, &[PAUSE, up, FIRE]);
    assert_eq!(
        (arcade.screen(), arcade.seat(Left).is_ready),
        (Screen::Select, false)
    );
}

#[test]
fn a_second_player_takes_the_computers_seat_and_gives_it_back() {
    let mut arcade = against_the_computer(Rules::standard());
    tap(&mut arcade, Right, &[FIRE]);
    tap(&mut arcade, Left, &[FIRE, FIRE]);
    assert_eq!(
        (arcade.screen(), arcade.seat(Right)),
        (Screen::Select, Seat::default())
    );
    tap(&mut arcade, Right, &[CHARGE]);
    tap(&mut arcade, Left, &[CHARGE, CHARGE]);
    assert_eq!(
        Side::BOTH.map(|side| arcade.seat(side).computer),
        [None, Some(Strength::Fair)]
    );
}

#[test]
fn select_rehearses_each_characters_own_patterns() {
    let mut rules = Rules::standard();
    Arc::make_mut(&mut rules.characters[0]).levels.truncate(1);
    let mut arcade = Arcade::new(
        rules,
        [0, 1].map(|character| Seat {
            character,
            ..Seat::default()
        }),
        0,
    )
    .unwrap();
    tap(&mut arcade, Left, &[IDLE; 25]);
    let counts =
        Side::BOTH.map(|side| ["dart", "petal"].map(|name| count(arcade.game(), side, name) > 0));
    assert_eq!(counts, [[true, false], [false, true]]);
}

#[test]
fn a_clone_rolls_back_whatever_is_pressed() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut straight = against_the_computer(Rules::standard());
    let mut input = || {
        let x = random.i8(-1..=1);
        let y = random.i8(..);
        let pause = random.u8(..12) == 0;
        Input {
            x,
            y,
            focus: random.bool(),
            fire: random.bool(),
            charge: random.u8(..3) == 0,
            pause,
        }
    };
    let mut rolled = straight.clone();
    let mut screens = Vec::new();
    for _ in 0..200 {
        let saved = rolled.clone();
        let guess = [input(), input()];
        let truth = [input(), input()];
        for _ in 0..5 {
            rolled.step(guess).unwrap();
        }
        rolled = saved;
        for _ in 0..20 {
            rolled.step(truth).unwrap();
            straight.step(truth).unwrap();
        }
        assert_eq!(rolled.checksum(), straight.checksum());
        screens.push(rolled.screen());
    }
    assert!(
        [Screen::Select, Screen::Play, Screen::Paused]
            .iter()
            .all(|screen| screens.contains(screen))
    );
}
