//! A whole frame of a bullet hell: patterns, timelines, guns, events and draw data.

use std::fmt::Write;
use std::hint::black_box;

use enfilade::{BodyHandle, DrawData, Scene, Vec2, World2};

use crate::table::Table;
use crate::timing::mean_nanoseconds;

/// Each enemy keeps this many bullets in flight, for each one in its rings.
const BULLETS_PER_RING_SIZE: usize = 100;
const MOST_RING_SIZE: usize = 100;
const WARM_UP_FRAMES: usize = 300;
const TIMED_FRAMES: usize = 240;

pub fn run(table: &Table) {
    for n in [100, 10_000, 300_000] {
        table.figure("fight", n, "ns", || {
            let mut fight = Fight::new(n);
            fight.world.set_instruction_set(table.set);
            (0..WARM_UP_FRAMES).for_each(|_| fight.frame());
            let count = fight.world.projectile_count();
            assert!((n * 9 / 10..n * 13 / 10).contains(&count), "{count}");
            mean_nanoseconds(TIMED_FRAMES, || fight.frame())
        });
    }
}

struct Fight {
    world: World2,
    player: BodyHandle,
    data: DrawData<2>,
}

impl Fight {
    fn new(bullets: usize) -> Self {
        let scene = Scene::from_toml(&scene_text(bullets)).expect("a valid scene");
        Self {
            world: scene.world().expect("a valid scene"),
            player: scene.body("player").expect("a player"),
            data: DrawData::default(),
        }
    }

    fn frame(&mut self) {
        let world = &mut self.world;
        let sway = Vec2::from_angle(40.0 * world.time() as f32) * 100.0;
        world
            .move_body(self.player, sway - Vec2::Y * 300.0)
            .expect("a live body");
        world.advance(1.0 / 60.0).expect("a valid time");
        for event in world.events() {
            black_box(event);
        }
        world.write_instances(black_box(&mut self.data));
    }
}

/// Of the enemies' bullets, two fifths fly straight, two fifths curve, and the rest stop and aim.
fn scene_text(bullets: usize) -> String {
    let ring = (bullets / BULLETS_PER_RING_SIZE).min(MOST_RING_SIZE);
    let enemies = bullets / BULLETS_PER_RING_SIZE / ring;
    let mut text = format!(
        "[world]
         capacity = {capacity}
         bounds = {{ min = [-960, -540], max = [960, 540] }}
         [projectile]
         rice = {{ lifetime = 4, shape.circle = 3 }}
         petal = {{ extends = 'rice', turn_rate = 25 }}
         kunai = {{ extends = 'rice', timeline = [
             {{ speed = 0, over = 0.7 }},
             {{ wait = 0.4 }},
             {{ aim = true, speed = 110 }},
         ] }}
         dart = {{ lifetime = 1, damage = 1, homing.turn_rate = 120 }}
         [weapon.darts]
         projectile = 'dart'
         speed = 900
         cooldown = 0.1
         [pattern.storm]
         steps = [{{ repeat = 'forever', every = 0.2, steps = [
             {{ fire = 'rice', ring = {twice}, angle = '7 * i', speed = 70, hue = '3 * k' }},
             {{ wait = 0.07 }},
             {{ fire = 'petal', ring = {twice}, angle = '-11 * i', speed = 'rand(50, 90)' }},
             {{ fire = 'kunai', ring = {ring}, angle = 'rand(0, 360)', speed = 200 }},
         ] }}]
         [[body]]
         name = 'player'
         team = 'heroes'
         position = [100, -300]
         shape.circle = 2
         graze = 16
         [[gun]]
         weapon = 'darts'
         carrier = 'player'
         aim = 'automatic'
        ",
        capacity = 2 * bullets,
        twice = 2 * ring,
    );
    for index in 0..enemies {
        let [x, y] = (Vec2::from_angle(137.0 * index as f32) * (5.0 * index as f32)).0;
        writeln!(
            text,
            "[[body]]\nname = 'enemy{index}'\nteam = 'foes'\nposition = [{x}, {y}]
             shape.circle = 12
             [[emitter]]\npattern = 'storm'\ncarrier = 'enemy{index}'\ntarget = 'player'"
        )
        .expect("text");
    }
    text
}
