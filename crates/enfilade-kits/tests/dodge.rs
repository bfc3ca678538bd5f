//! The computer player, and what it sees.

use enfilade::{BodyHandle, Bounds, EventKind, Scene, Vec2, Vector, World2};
use enfilade_kits::dodge::{
    Avatar, Danger, Dodger, Limits, Move, Obstacle, Strength, find_route, map_danger,
};

const AVATAR: Avatar = Avatar {
    speed: 240.0,
    focused_speed: 100.0,
    radius: 3.0,
    area: Bounds {
        min: Vector([-200.0, -240.0]),
        max: Vector([200.0, 240.0]),
    },
};

fn stage(seed: u64, text: &str) -> (World2, BodyHandle) {
    let scene = Scene::<2>::from_toml(&format!(
        "world = {{ seed = {seed}, field = {{ min = [-200, -240], max = [200, 240], margin = 30 }} }}
         body = [{{ name = 'player', position = [0, -180], shape = {{ circle = 3 }}, team = 'blue' }}]
         projectile.orb = {{ shape = {{ circle = 5 }} }}
         {text}"
    ))
    .unwrap();
    (scene.world().unwrap(), scene.body("player").unwrap())
}

/// Gives the moves, and the number of hits.
fn play(
    world: &mut World2,
    body: BodyHandle,
    dodger: &mut Dodger,
    goal: Option<Vec2>,
    ticks: u32,
) -> (Vec<Move>, usize) {
    let mut moves = Vec::new();
    let mut hits = 0;
    for _ in 0..ticks {
        let input = dodger.steer(world, body, goal).unwrap();
        world
            .move_body(
                body,
                AVATAR.moved(world.body(body).unwrap().position, input, 1.0 / 60.0),
            )
            .unwrap();
        world.step();
        moves.push(input);
        hits += world
            .events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Hit { .. }))
            .count();
    }
    (moves, hits)
}

fn dodger(strength: Strength) -> Dodger {
    Dodger::new(AVATAR, strength.limits(480.0)).unwrap()
}

fn hits_with(limits: Limits, text: &str) -> usize {
    let (mut world, body) = stage(0, text);
    play(
        &mut world,
        body,
        &mut Dodger::new(AVATAR, limits).unwrap(),
        None,
        240,
    )
    .1
}

const STORM: &str = "
    pattern.storm.steps = [{ repeat = 'forever', every = 0.15, steps = [
      { fire = 'orb', offset = [0, 'rand(-150, 150)'], ring = 16, angle = 'rand(0, 360)', speed = 'rand(90, 200)' },
      { fire = 'orb', aim = true, speed = 220 },
    ] }]
    emitter = [{ pattern = 'storm', position = [0, 160], direction = [0, -1], target = 'player' }]";

#[test]
fn the_stronger_are_hit_less() {
    let [weak, fair, strong] = Strength::ALL.map(|strength| {
        let hits = (0..3).map(|seed| {
            let (mut world, body) = stage(seed, STORM);
            play(
                &mut world,
                body,
                &mut dodger(strength),
                Some(Vector([0.0, -180.0])),
                1200,
            )
            .1
        });
        hits.sum::<usize>()
    });

    assert!(
        weak > 2 * fair && fair > strong && strong <= 1,
        "{weak}, {fair} and {strong} hits"
    );
}

#[test]
fn a_clone_makes_the_same_moves() {
    let (mut world, body) = stage(1, STORM);
    let mut first = dodger(Strength::Strong);
    play(&mut world, body, &mut first, None, 203);
    let mut copy = world.clone();
    let mut second = first.clone();
    let moves = play(&mut world, body, &mut first, None, 300).0;
    assert!(moves.iter().any(|&input| input != Move::STILL));
    assert_eq!(moves, play(&mut copy, body, &mut second, None, 300).0);
    assert_eq!(world.checksum(), copy.checksum());
}

#[test]
fn each_limit_holds_it_back() {
    let shot = "shot = [{ projectile = 'orb', position = [0, 20], velocity = [0, -500] }]";
    let able = Limits {
        reaction: 0.2,
        sight: 300.0,
        turns: 10.0,
    };
    assert_eq!(hits_with(able, shot), 0);
    assert_eq!(
        hits_with(
            Limits {
                reaction: 0.4,
                ..able
            },
            shot
        ),
        1
    );
    assert_eq!(
        hits_with(
            Limits {
                sight: 80.0,
                ..able
            },
            shot
        ),
        1
    );

    let (mut world, body) = stage(0, STORM);
    let moves = play(&mut world, body, &mut dodger(Strength::Weak), None, 600).0;
    let turns = moves.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!((5..=40).contains(&turns), "{turns} turns in 10 s");
}

#[test]
fn it_dodges_lasers_tails_curves_and_what_waits() {
    let threats = [
        "projectile.it = { laser = { length = 600, width = 40, warning = 0.6 }, lifetime = 1 }
         shot = [{ projectile = 'it', position = [0, 230], heading = [0, -1] }]",
        "projectile.it = { laser = { length = 200, width = 8 }, turn_rate = 40, lifetime = 3 }
         shot = [{ projectile = 'it', position = [0, -20], heading = [-1, -1] }]",
        "projectile.it = { shape = { circle = 6 }, trail = { seconds = 2 } }
         shot = [{ projectile = 'it', position = [-190, -180], velocity = [200, 0] }]",
        "projectile.it = { shape = { circle = 9 }, turn_rate = 180 }
         shot = [{ projectile = 'it', position = [0, -80], velocity = [-157, 0] }]",
        "projectile.it = { shape = { box = [30, 30] }, delay = 0.5 }
         shot = [{ projectile = 'it', position = [0, -180] }]",
    ];
    for threat in threats {
        assert!(
            hits_with(
                Limits {
                    reaction: 5.0,
                    sight: 0.0,
                    turns: 1.0
                },
                threat
            ) > 0,
            "{threat}"
        );
        assert_eq!(
            hits_with(Strength::Strong.limits(480.0), threat),
            0,
            "{threat}"
        );
    }
}

#[test]
fn the_world_lists_near_hostile_hitboxes_in_its_own_time() {
    let (mut world, body) = stage(
        0,
        "projectile.beam = { laser = { length = 300, width = 8, warning = 1 }, lifetime = 2, turn_rate = 40 }
         clock = [{ number = 1, scale = 0.5 }]
         shot = [{ projectile = 'beam', position = [0, 100], heading = [0, -1], clock = 1 },
                 { projectile = 'orb', position = [0, 100] },
                 { projectile = 'orb', position = [20, -180], team = 'blue' }]",
    );
    world.advance(0.5).unwrap();
    let mut threats = Vec::new();
    world.threats(body, 50.0, &mut threats).unwrap();
    let [beam] = threats[..] else {
        panic!("{threats:?}")
    };
    assert_eq!(
        (beam.half.0, beam.offset.0, beam.radius),
        ([150.0, 4.0], [150.0, 0.0], 0.0)
    );
    assert_eq!((beam.age, beam.lasts, beam.turn_rate), (-1.5, 5.5, 20.0));
}

#[test]
fn it_ignores_its_own_team_and_drifts_to_its_goal() {
    let (mut world, body) = stage(
        0,
        "shot = [{ projectile = 'orb', position = [0, 0], velocity = [0, -200], team = 'blue' }]",
    );
    let mut dodger = dodger(Strength::Strong);
    assert_eq!(
        play(&mut world, body, &mut dodger, None, 90).0,
        [Move::STILL; 90]
    );
    let goal = Vector([150.0, 30.0]);
    play(&mut world, body, &mut dodger, Some(goal), 120);
    assert!((world.body(body).unwrap().position - goal).length() < 6.0);
}

#[test]
fn it_goes_round_an_obstacle() {
    let (mut world, body) = stage(0, "");
    let mut dodger = dodger(Strength::Fair);
    let rock = Obstacle {
        position: Vector([0.0, -80.0]),
        velocity: Vector::ZERO,
        radius: 30.0,
    };
    let goal = Vector::ZERO;
    for _ in 0..240 {
        let input = dodger
            .steer_among(&world, body, Some(goal), &[rock])
            .unwrap();
        let position = AVATAR.moved(world.body(body).unwrap().position, input, 1.0 / 60.0);
        assert!((position - rock.position).length() > 33.0);
        world.move_body(body, position).unwrap();
        world.step();
    }
    assert!(world.body(body).unwrap().position.length() < 12.0);
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let limits = Strength::Fair.limits(480.0);
    let refusal = |avatar, limits| Dodger::new(avatar, limits).unwrap_err().to_string();
    assert!(
        refusal(
            Avatar {
                speed: f32::NAN,
                ..AVATAR
            },
            limits
        )
        .contains("speed")
    );
    assert!(
        refusal(
            Avatar {
                area: Bounds::new([1.0; 2], [0.0; 2]),
                ..AVATAR
            },
            limits
        )
        .contains("area")
    );
    assert!(
        refusal(
            AVATAR,
            Limits {
                turns: 0.0,
                ..limits
            }
        )
        .contains("turns")
    );

    let (world, body) = stage(0, "");
    let rock = Obstacle {
        position: Vector([0.0, -180.0]),
        velocity: Vector::ZERO,
        radius: -60.0,
    };
    let steered = dodger(Strength::Strong).steer_among(&world, body, None, &[rock]);
    assert!(steered.unwrap_err().to_string().contains("radius"));
}

#[test]
fn walls_stop_a_player_who_then_slides_along_them() {
    for shape in ["box = [900, 20]", "polyline = [[-450, -10], [450, -10]]"] {
        let (mut world, body) = stage(
            0,
            &format!("wall = [{{ position = [0, -140], shape.{shape} }}]"),
        );
        let input = Move {
            x: 1,
            y: 1,
            focused: false,
        };
        for _ in 0..60 {
            AVATAR.play(&mut world, body, input).unwrap();
        }
        let Vector([x, y]) = world.body(body).unwrap().position;
        assert!(
            (x - 169.7).abs() < 0.1 && (-156.0..-153.0).contains(&y),
            "{x} {y}"
        );
    }
}

/// A bullet that fills a corridor comes down it. `left_wall` is that side of the corridor.
fn corridor(left_wall: &str) -> (World2, BodyHandle) {
    let text = format!(
        "projectile.plug = {{ shape.box = [20, 38], through_walls = true }}
         shot = [{{ projectile = 'plug', position = [0, 0], velocity = [0, -120] }}]
         wall = [{{ shape.polyline = [[20, -300], [20, 300]] }}, {left_wall}]"
    );
    stage(0, &text)
}

#[test]
fn a_route_leaves_a_corridor_only_by_its_door() {
    let (world, body) = corridor("{ shape.polyline = [[-20, -300], [-20, 300]] }");
    assert!(
        find_route(&world, body, AVATAR, 150, 0.1)
            .unwrap()
            .hurt
            .is_some()
    );

    let with_door = "{ shape.polyline = [[-20, -300], [-20, -150]] }, { shape.polyline = [[-20, -110], [-20, 300]] }";
    let (mut world, body) = corridor(with_door);
    let route = find_route(&world, body, AVATAR, 150, 1.0).unwrap();
    assert_eq!(route.hurt, None);
    let mut crossings = Vec::new();
    for input in route.moves {
        let was_inside = world.body(body).unwrap().position[0] > -20.0;
        AVATAR.play(&mut world, body, input).unwrap();
        let Vector([x, y]) = world.body(body).unwrap().position;
        crossings.extend((was_inside != (x > -20.0)).then_some(y));
    }
    assert!(!crossings.is_empty(), "it never left");
    assert!(
        crossings.iter().all(|y| (-150.0..-110.0).contains(y)),
        "{crossings:?}"
    );
}

/// The map of a second.
fn danger(text: &str) -> Danger {
    let (world, body) = stage(0, text);
    let route = find_route(&world, body, AVATAR, 60, 1.0).unwrap();
    assert_eq!(route.hurt, None);
    map_danger(&world, body, AVATAR, &route).unwrap()
}

fn is_dangerous(danger: &Danger, point: [f32; 2]) -> bool {
    let cell_side = (danger.region.max[0] - danger.region.min[0]) / danger.size[0] as f32;
    let [column, row] = ((Vector(point) - danger.region.min) / cell_side)
        .0
        .map(|it| it as usize);
    danger.seconds[row * danger.size[0] + column] > 0.0
}

#[test]
fn the_map_shows_splash_but_not_behind_a_wall() {
    let bomb = "projectile.bomb = { fuse.time = 0.5, splash = { radius = 100, damage = 1 } }
        shot = [{ projectile = 'bomb' }]";
    let open = danger(bomb);
    let circle = std::f32::consts::PI * 103.0 * 103.0;
    assert!((open.safe_share.unwrap() - (1.0 - circle / (400.0 * 480.0))).abs() < 0.002);

    let shielded = danger(&format!(
        "{bomb}\nwall = [{{ position = [40, 0], shape.box = [4, 60] }}]"
    ));
    let points = [
        [30.0, 0.0],
        [70.0, 0.0],
        [-70.0, 0.0],
        [40.0, 80.0],
        [0.0, 110.0],
    ];
    assert_eq!(
        points.map(|it| is_dangerous(&open, it)),
        [true, true, true, true, false]
    );
    assert_eq!(
        points.map(|it| is_dangerous(&shielded, it)),
        [true, false, true, true, false]
    );
}

#[test]
fn the_map_shows_beams_and_hitscans_as_far_as_they_reach() {
    let guns = "weapon.ray = { beam = { damage_per_second = 1 } }
        weapon.rail = { projectile = 'orb', hitscan = true, cooldown = 9, range = 100 }
        wall = [{ position = [100, 0], shape.circle = 10 }]
        gun = [
            { weapon = 'ray', position = [-150, 0] },
            { weapon = 'rail', position = [-150, 50] },
            { weapon = 'ray', carrier = 'player', direction = [0, -1] },
        ]";
    let map = danger(guns);
    let points = [
        [80.0, 0.0],
        [150.0, 0.0],
        [-60.0, 50.0],
        [-40.0, 50.0],
        [0.0, -220.0],
    ];
    assert_eq!(
        points.map(|it| is_dangerous(&map, it)),
        [true, false, true, false, false]
    );
    assert!(!map.reacts && map.safe_share.is_some_and(|share| share > 0.95));
}

#[test]
fn a_computer_player_does_not_walk_into_a_beam() {
    let beam = "weapon.ray = { beam = { damage_per_second = 1 } }
        gun = [{ weapon = 'ray', position = [-220, -60] }]";
    let (mut world, body) = stage(0, beam);
    let mut dodger = dodger(Strength::Strong);
    for _ in 0..120 {
        let input = dodger
            .steer(&world, body, Some(Vector([0.0, 100.0])))
            .unwrap();
        assert!(!AVATAR.play(&mut world, body, input).unwrap());
    }
    assert!(world.body(body).unwrap().position[1] > -100.0);
}
