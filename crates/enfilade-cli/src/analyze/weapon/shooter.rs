//! A gun, and a player who fires it as fast as it goes.

use anyhow::Result;
use enfilade::{
    AimMode, Event, EventKind, Gun, GunHandle, GunState, UNLIMITED, WeaponDef, WeaponId, World,
};

/// No measurement fires for longer than this, or more often.
const MAX_SECONDS: f64 = 600.0;
const MAX_VOLLEYS: usize = 20_000;

pub struct Shooter<'a, const N: usize> {
    pub world: World<N>,
    pub gun: GunHandle,
    /// Says how to work the trigger.
    weapon: &'a WeaponDef,
    /// The time of each volley so far. Each tick of a beam is a volley.
    pub volley_times: Vec<f64>,
}

impl<'a, const N: usize> Shooter<'a, N> {
    /// Adds a gun with the weapon `id`, which is `weapon` or is derived from it.
    pub fn new(mut world: World<N>, id: WeaponId, weapon: &'a WeaponDef) -> Result<Self> {
        let gun = world.add_gun(Gun {
            aim: AimMode::Assisted,
            ..Gun::new(id)
        })?;
        world.set_reserve(gun, UNLIMITED)?;
        Ok(Self {
            world,
            gun,
            weapon,
            volley_times: Vec::new(),
        })
    }

    /// Works the trigger, runs one tick, and returns its events.
    pub fn step(&mut self) -> Result<&[Event<N>]> {
        let gun = self.world.gun(self.gun)?;
        let is_fully_charged =
            self.weapon.hold.is_some() && gun.state == GunState::Charging && gun.progress >= 1.0;
        let needs_new_pull = self.weapon.semi_automatic && gun.state == GunState::Idle;
        if is_fully_charged || needs_new_pull {
            self.world.set_trigger(self.gun, false)?;
        }
        self.world.set_trigger(self.gun, !is_fully_charged)?;
        self.world.step();

        if self.weapon.beam.is_none() {
            for event in self.world.events() {
                if matches!(event.kind, EventKind::Volley { .. }) {
                    self.volley_times.push(event.time);
                }
            }
        } else if self.world.gun(self.gun)?.beam.is_some() {
            self.volley_times.push(self.world.time());
        }
        Ok(self.world.events())
    }

    pub fn is_at_limit(&self) -> bool {
        self.world.time() >= MAX_SECONDS || self.volley_times.len() >= MAX_VOLLEYS
    }

    /// Fires until the rate is steady, and gives the volleys per second. With `needs_pauses`, that
    /// takes in several reloads or overheats.
    pub fn measure_rate(mut self, needs_pauses: bool) -> Result<f64> {
        const MIN_SECONDS: f64 = 10.0;
        const MIN_SPIN_UPS: f64 = 4.0;
        const MIN_BURSTS: usize = 6;
        const MIN_PAUSES: usize = 12;
        let spin_up_time = self.weapon.spin_up.map_or(0.0, |spin_up| spin_up.time);
        let burst_length = self.weapon.burst.map_or(1, |burst| burst.count as usize);
        let mut pauses = 0;
        while !self.is_at_limit() {
            let has_enough = self.world.time() >= MIN_SECONDS + MIN_SPIN_UPS * spin_up_time
                && self.volley_times.len() >= MIN_BURSTS * burst_length
                && (!needs_pauses || pauses >= MIN_PAUSES);
            if has_enough {
                break;
            }
            pauses += self.step()?.iter().filter(|event| is_pause(event)).count();
        }
        // The first third is left out, as a gun starts cold.
        let count = self.volley_times.len();
        let steady = rate_over_whole_cycles(&self.volley_times[count / 3..]);
        Ok(steady.unwrap_or(count as f64 / self.world.time()))
    }
}

fn is_pause<const N: usize>(event: &Event<N>) -> bool {
    matches!(
        event.kind,
        EventKind::Reloading { .. } | EventKind::Overheated { .. }
    )
}

/// Volleys per second, from the first of the longest gaps to the last, if there are two such gaps.
fn rate_over_whole_cycles(times: &[f64]) -> Option<f64> {
    let gap_before = |index: usize| times[index] - times[index - 1];
    let longest_gap = (1..times.len()).map(gap_before).fold(0.0, f64::max);
    let mut cycle_starts = (1..times.len()).filter(|&index| gap_before(index) >= 0.9 * longest_gap);
    let first = cycle_starts.next()?;
    let last = cycle_starts.next_back()?;
    let duration = times[last] - times[first];
    (duration > 0.0).then(|| (last - first) as f64 / duration)
}
