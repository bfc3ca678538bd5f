//! Sending waves in, and walking their enemies down the lanes.

use enfilade::{Body, Error, Tag, Vec2};

use super::{Defence, Enemy, Notice, Phase};

/// One group's enemies on one lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stream {
    group: usize,
    lane: usize,
    pub left: u32,
    /// The next is due `sent` intervals after this.
    pub since: f64,
    sent: u32,
}

impl Defence {
    pub(super) fn begin_wave(&mut self, time: f64) {
        let mut streams = Vec::new();
        for (number, group) in self.map.waves[self.wave].groups.iter().enumerate() {
            let lanes = group.lane.map_or(0..self.plan.lanes.len(), |lane| {
                lane as usize..lane as usize + 1
            });
            let since = time + group.start;
            streams.extend(lanes.map(|lane| Stream {
                group: number,
                lane,
                left: group.count,
                since,
                sent: 0,
            }));
        }
        (self.streams, self.phase) = (streams, Phase::Attack);
        self.notices.push(Notice::WaveBegan(self.wave));
    }

    pub(super) fn send_enemies(&mut self) -> Result<(), Error> {
        let (now, count) = (self.world.time(), self.streams.len());
        // A different stream goes first in each tick, so that all share the room on a crowded map.
        for turn in 0..count {
            let index = ((self.world.tick() + turn as u64) % count as u64) as usize;
            let mut stream = self.streams[index];
            let interval = self.map.waves[self.wave].groups[stream.group].interval;
            while stream.left > 0 {
                let due = stream.since + interval * f64::from(stream.sent);
                if due > now {
                    break;
                } else if self.enemies.len() >= self.map.crowd as usize {
                    (stream.since, stream.sent) = (now, 0);
                    break;
                }
                self.enter(stream, due)?;
                (stream.left, stream.sent) = (stream.left - 1, stream.sent + 1);
            }
            self.streams[index] = stream;
        }
        self.streams.retain(|stream| stream.left > 0);
        Ok(())
    }

    fn enter(&mut self, stream: Stream, entered: f64) -> Result<(), Error> {
        let wave = &self.map.waves[self.wave];
        let name = &wave.groups[stream.group].enemy;
        let def = &self.rules.enemies[name];
        let (id, full_health) = (self.entered, def.health * wave.toughness);
        let offset = Vec2::from([self.random.f32() - 0.5, self.random.f32() - 0.5])
            * (0.9 - 2.0 * def.radius).max(0.0);
        let distance = def.speed * (self.world.time() - entered) as f32;
        let (point, heading) = self.plan.lanes[stream.lane].at(distance);
        let body = Body {
            armour: def.armour.clone(),
            ..Body::circle(def.radius)
        };
        let body = self
            .world
            .add_body(body.at(point + offset).health(full_health).user(id))?;
        self.enemies.push(Enemy {
            id,
            kind: Tag::from(name.as_str()),
            body,
            position: point + offset,
            velocity: heading * def.speed,
            full_health,
            lane: stream.lane,
            entered,
            offset,
            speed: def.speed,
            bounty: def.bounty,
            harm: def.harm,
        });
        self.entered += 1;
        Ok(())
    }

    /// Where an enemy will be, if it lives.
    pub(super) fn place_at(&self, enemy: &Enemy, time: f64) -> Vec2 {
        self.plan.lanes[enemy.lane].at(enemy.distance_at(time)).0 + enemy.offset
    }

    /// Moves each enemy to where it is after the next tick. Those that have reached the end take lives.
    pub(super) fn march(&mut self) -> Result<(), Error> {
        let (now, next) = (
            self.world.time(),
            (self.world.tick() + 1) as f64 / self.rules.world.tick_rate,
        );
        let lanes = &self.plan.lanes;
        for enemy in self.enemies.extract_if(.., |enemy| {
            enemy.distance_at(now) >= lanes[enemy.lane].length
        }) {
            self.world.remove_body(enemy.body)?;
            self.lives = self.lives.saturating_sub(enemy.harm);
            self.notices.push(Notice::Leaked(enemy));
        }
        let Moves {
            bodies,
            positions,
            priorities,
        } = &mut self.moves;
        bodies.clear();
        positions.clear();
        priorities.clear();
        for enemy in &mut self.enemies {
            let (lane, distance) = (&lanes[enemy.lane], enemy.distance_at(next));
            let (point, heading) = lane.at(distance);
            (enemy.position, enemy.velocity) = (point + enemy.offset, heading * enemy.speed);
            bodies.push(enemy.body);
            positions.push(enemy.position);
            priorities.push((distance - lane.length).min(0.0));
        }
        self.world.move_bodies(bodies, positions)?;
        self.world.set_priorities(bodies, priorities)
    }
}

/// Buffers for moving every enemy in one call.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    bodies: Vec<enfilade::BodyHandle>,
    positions: Vec<Vec2>,
    priorities: Vec<f32>,
}

impl Enemy {
    fn distance_at(&self, time: f64) -> f32 {
        self.speed * (time - self.entered) as f32
    }
}
