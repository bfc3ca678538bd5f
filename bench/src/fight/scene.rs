//! The scene of `fight`, which the benchmark of the bindings plays too.

use std::fmt::Write;

use enfilade::Vec2;

pub const SIZES: [usize; 3] = [100, 10_000, 300_000];
/// The frames after which bullets end as fast as they are fired.
pub const WARM_UP_FRAMES: usize = 300;
/// Each enemy keeps this many bullets in flight, for each one in its rings.
const BULLETS_PER_RING_SIZE: usize = 100;
const MOST_RING_SIZE: usize = 100;
/// The player goes once round a circle in this many frames.
pub const FRAMES_PER_LAP: usize = 540;

pub fn player_position(frame: usize) -> Vec2 {
    let degrees = 360.0 * (frame % FRAMES_PER_LAP) as f32 / FRAMES_PER_LAP as f32;
    Vec2::from_angle(degrees) * 100.0 - Vec2::Y * 300.0
}

/// Of the enemies' bullets, two fifths fly straight, two fifths curve, and the rest stop and aim.
pub fn text(bullets: usize) -> String {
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
