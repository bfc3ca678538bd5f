//! A whole frame of a bullet hell: patterns, timelines, guns, events and draw data.

mod scene;

use std::hint::black_box;

use enfilade::{BodyHandle, DrawData, Scene, World2};

use crate::table::Table;
use crate::timing::mean_nanoseconds;

const TIMED_FRAMES: usize = 240;

pub fn run(table: &Table) {
    for n in scene::SIZES {
        table.figure("fight", n, "ns", || {
            let mut fight = Fight::new(n);
            fight.world.set_instruction_set(table.set);
            (0..scene::WARM_UP_FRAMES).for_each(|_| fight.frame());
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
        let scene = Scene::from_toml(&scene::text(bullets)).expect("a valid scene");
        Self {
            world: scene.world().expect("a valid scene"),
            player: scene.body("player").expect("a player"),
            data: DrawData::default(),
        }
    }

    fn frame(&mut self) {
        let world = &mut self.world;
        let position = scene::player_position(world.tick() as usize);
        world.move_body(self.player, position).expect("a live body");
        world.advance(1.0 / 60.0).expect("a valid time");
        for event in world.events() {
            black_box(event);
        }
        world.write_instances(black_box(&mut self.data));
    }
}
