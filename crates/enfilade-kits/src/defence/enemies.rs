//! Enemies: spawning them, walking them down their lanes, and removing them.

use enfilade::{Body, BodyHandle, Error, EventKind, Tag, Target, Vec2, Vector};

use super::{Defence, Notice};

/// The width, in cells, of the strip along a lane that enemies' hitboxes are scattered over.
const SCATTER_WIDTH: f32 = 0.9;

/// An enemy on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    /// The number of enemies that entered before this one. It is also its body's user value.
    pub id: u64,
    /// The name of its kind in [`Rules::enemies`](super::Rules::enemies).
    pub kind: Tag,
    /// Its body in the world, which holds its present health.
    pub body: BodyHandle,
    /// Its position, in cells.
    pub position: Vec2,
    /// Its velocity, in cells per second.
    pub velocity: Vec2,
    /// The health that it entered with.
    pub full_health: f32,
    /// The money paid for destroying it.
    pub bounty: u32,
    harm: u32,
    lane: usize,
    spawn_time: f64,
    /// From the centre line of its lane.
    offset: Vec2,
    speed: f32,
}

impl Enemy {
    /// How far along its lane it is. This follows from the time alone, so it is the same at every
    /// tick rate.
    fn distance_at(&self, time: f64) -> f32 {
        self.speed * (time - self.spawn_time) as f32
    }
}

/// Buffers for moving every enemy in one call.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveBuffers {
    bodies: Vec<BodyHandle>,
    positions: Vec<Vec2>,
    priorities: Vec<f32>,
}

impl MoveBuffers {
    fn clear(&mut self) {
        self.bodies.clear();
        self.positions.clear();
        self.priorities.clear();
    }
}

impl Defence {
    /// Adds an enemy from a group of the present wave, as far along its lane as it would have
    /// walked since `spawn_time`.
    pub(super) fn spawn_enemy(
        &mut self,
        group: usize,
        lane: usize,
        spawn_time: f64,
    ) -> Result<(), Error> {
        let wave = &self.map.waves[self.wave];
        let name = &wave.groups[group].enemy;
        let def = &self.rules.enemies[name];
        let id = self.next_enemy_id;
        let full_health = def.health * wave.toughness;

        let scatter = (SCATTER_WIDTH - 2.0 * def.radius).max(0.0);
        let offset = Vector([self.random.f32() - 0.5, self.random.f32() - 0.5]) * scatter;
        let distance = def.speed * (self.world.time() - spawn_time) as f32;
        let point = self.grid.lanes[lane].point_at(distance);
        let position = point.position + offset;

        let mut body = Body::circle(def.radius)
            .at(position)
            .health(full_health)
            .user(id);
        body.armour = def.armour.clone();
        let body = self.world.add_body(body)?;
        self.enemies.push(Enemy {
            id,
            kind: Tag::from(name.as_str()),
            body,
            position,
            velocity: point.direction * def.speed,
            full_health,
            bounty: def.bounty,
            harm: def.harm,
            lane,
            spawn_time,
            offset,
            speed: def.speed,
        });
        self.next_enemy_id += 1;
        Ok(())
    }

    /// Where an enemy will be at a time, if it lives.
    pub(super) fn predict_position(&self, enemy: &Enemy, time: f64) -> Vec2 {
        let lane = &self.grid.lanes[enemy.lane];
        lane.point_at(enemy.distance_at(time)).position + enemy.offset
    }

    /// Removes the enemies that have reached the end of their lane, and takes lives for them.
    pub(super) fn remove_leaked_enemies(&mut self) -> Result<(), Error> {
        let now = self.world.time();
        let lanes = &self.grid.lanes;
        let has_leaked = |enemy: &mut Enemy| enemy.distance_at(now) >= lanes[enemy.lane].length;
        for enemy in self.enemies.extract_if(.., has_leaked) {
            self.world.remove_body(enemy.body)?;
            self.lives = self.lives.saturating_sub(enemy.harm);
            self.notices.push(Notice::Leaked(enemy));
        }
        Ok(())
    }

    /// Moves each enemy to where it is at the end of the next tick.
    pub(super) fn move_enemies(&mut self) -> Result<(), Error> {
        let end_time = (self.world.tick() + 1) as f64 / self.rules.world.tick_rate;
        let buffers = &mut self.move_buffers;
        buffers.clear();
        for enemy in &mut self.enemies {
            let lane = &self.grid.lanes[enemy.lane];
            let distance = enemy.distance_at(end_time);
            let point = lane.point_at(distance);
            enemy.position = point.position + enemy.offset;
            enemy.velocity = point.direction * enemy.speed;
            buffers.bodies.push(enemy.body);
            buffers.positions.push(enemy.position);
            // The enemy with the least lane left has the highest priority as a target.
            buffers.priorities.push((distance - lane.length).min(0.0));
        }
        self.world
            .move_bodies(&buffers.bodies, &buffers.positions)?;
        self.world
            .set_priorities(&buffers.bodies, &buffers.priorities)
    }

    /// Removes the enemies that the last tick destroyed, and pays their bounties.
    pub(super) fn remove_killed_enemies(&mut self) -> Result<(), Error> {
        let mut killed_ids = Vec::new();
        for event in self.world.events() {
            if let EventKind::Destroyed {
                target: Target::Body(_),
                target_user,
                ..
            } = event.kind
            {
                killed_ids.push(target_user);
            }
        }
        if killed_ids.is_empty() {
            return Ok(());
        }
        killed_ids.sort_unstable();
        let is_killed = |enemy: &mut Enemy| killed_ids.binary_search(&enemy.id).is_ok();
        for enemy in self.enemies.extract_if(.., is_killed) {
            self.world.remove_body(enemy.body)?;
            self.money = self.money.saturating_add(enemy.bounty);
            self.notices.push(Notice::Killed(enemy));
        }
        Ok(())
    }
}
