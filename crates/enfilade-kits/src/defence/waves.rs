//! Beginning and ending waves, and timing the entry of their enemies.

use enfilade::Error;

use super::{Defence, Notice, Phase};

/// Spawns one group's enemies on one lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spawner {
    group: usize,
    lane: usize,
    pub remaining: u32,
    /// The next enemy is due `spawned` intervals after this time.
    pub start_time: f64,
    spawned: u32,
}

impl Defence {
    pub(super) fn begin_wave(&mut self, time: f64) {
        self.spawners.clear();
        for (index, group) in self.map.waves[self.wave].groups.iter().enumerate() {
            let lanes = match group.lane {
                Some(lane) => lane as usize..lane as usize + 1,
                None => 0..self.grid.lanes.len(),
            };
            for lane in lanes {
                self.spawners.push(Spawner {
                    group: index,
                    lane,
                    remaining: group.count,
                    start_time: time + group.start,
                    spawned: 0,
                });
            }
        }
        self.phase = Phase::Attack;
        self.notices.push(Notice::WaveBegan(self.wave));
    }

    pub(super) fn end_wave(&mut self) {
        self.money = self.money.saturating_add(self.map.waves[self.wave].bonus);
        self.notices.push(Notice::WaveCleared(self.wave));
        let Some(next) = self.map.waves.get(self.wave + 1) else {
            self.phase = Phase::Won;
            return;
        };
        self.wave += 1;
        self.phase = Phase::Rest {
            until: self.world.time() + next.rest,
        };
    }

    pub(super) fn spawn_due_enemies(&mut self) -> Result<(), Error> {
        let count = self.spawners.len() as u64;
        // A different spawner goes first in each tick, so that all get a turn on a crowded map.
        for turn in 0..count {
            let index = (self.world.tick() + turn) % count;
            self.run_spawner(index as usize)?;
        }
        self.spawners.retain(|spawner| spawner.remaining > 0);
        Ok(())
    }

    fn run_spawner(&mut self, index: usize) -> Result<(), Error> {
        let now = self.world.time();
        let mut spawner = self.spawners[index];
        let interval = self.map.waves[self.wave].groups[spawner.group].interval;
        while spawner.remaining > 0 {
            let due = spawner.start_time + interval * f64::from(spawner.spawned);
            if due > now {
                break;
            }
            if self.enemies.len() >= self.map.crowd as usize {
                // Restart the schedule, or those that waited would appear far down the lane.
                spawner.start_time = now;
                spawner.spawned = 0;
                break;
            }
            self.spawn_enemy(spawner.group, spawner.lane, due)?;
            spawner.remaining -= 1;
            spawner.spawned += 1;
        }
        self.spawners[index] = spawner;
        Ok(())
    }
}
