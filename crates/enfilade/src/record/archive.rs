//! Worlds as portable bytes.
//!
//! A stored file is a header, then MessagePack with named fields, so that a later release can add a field with a
//! default and still open it. The header is eight bytes of magic, the format version (u16), the dimensions (u16),
//! the simulation version (u32), the body's length (u64) and an XXH3 hash of all the rest (u64), little-endian.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::finite::check_finite;
use crate::handle::Slots;
use crate::level::{Bodies, WallState, Walls};
use crate::pattern::Patterns;
use crate::projectile::{Pool, StoredPool};
use crate::step::{History, Scratch, Showings};
use crate::time::Time;
use crate::weapon::Guns;
use crate::world::{Catalog, Layer, Timing};
use crate::{Error, Event, Force, ForceHandle, Settings, Wall, WallHandle, Wave, World};

/// The layout of saved games and replays. Every release opens all earlier ones.
pub const FORMAT_VERSION: u16 = 1;

/// It goes up whenever the same calls may give other bits or another checksum. Peers must agree on it.
pub const SIMULATION_VERSION: u32 = 3;

pub(super) const SAVE: &[u8; 8] = b"ENFSAVE\n";
pub(super) const REPLAY: &[u8; 8] = b"ENFPLAY\n";
const HEADER: usize = 32;
/// Deeper than any pattern may nest.
const DEEPEST: usize = 256;

/// What the header of a saved game or a replay says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stored {
    /// It is a replay, and not a saved game.
    pub is_replay: bool,
    /// 2 or 3.
    pub dimensions: usize,
    /// The [`SIMULATION_VERSION`] that made it.
    pub simulation_version: u32,
}

pub(super) fn damaged(cause: impl Into<String>) -> Error {
    Error::Stored(cause.into())
}

/// Checks that bytes are a whole and undamaged saved game or replay, and says what kind.
pub fn inspect(bytes: &[u8]) -> Result<Stored, Error> {
    if ![SAVE, REPLAY]
        .iter()
        .any(|magic| magic.iter().zip(bytes).all(|(ours, theirs)| ours == theirs))
    {
        return Err(damaged("is not an Enfilade saved game or replay"));
    }
    let (header, body) = bytes
        .split_at_checked(HEADER)
        .ok_or_else(|| damaged("is cut short, within its header"))?;
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0u64, |number, &byte| number << 8 | u64::from(byte))
    };
    let (format, length) = (number(&header[8..10]), number(&header[16..24]));
    if format > FORMAT_VERSION.into() {
        Err(damaged(format!(
            "is in format {format}, from a later release; this one reads up to {FORMAT_VERSION}"
        )))
    } else if (body.len() as u64) < length {
        Err(damaged(format!(
            "is cut short: it has {} of its {length} bytes",
            body.len()
        )))
    } else if xxh3_64_with_seed(body, xxh3_64(&header[..24])) != number(&header[24..]) {
        Err(damaged("is damaged: its hash does not match"))
    } else {
        let (dimensions, simulation_version) = (
            number(&header[10..12]) as usize,
            number(&header[12..16]) as u32,
        );
        Ok(Stored {
            is_replay: header.starts_with(REPLAY),
            dimensions,
            simulation_version,
        })
    }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("the world's state has no type that MessagePack refuses")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let mut deserializer = rmp_serde::Deserializer::from_read_ref(bytes);
    deserializer.set_max_depth(DEEPEST);
    T::deserialize(&mut deserializer).map_err(|error| damaged(format!("is damaged: {error}")))
}

pub(super) fn seal<const N: usize>(
    magic: &[u8; 8],
    simulation_version: u32,
    value: &impl Serialize,
) -> Vec<u8> {
    let body = encode(value);
    let versions = [FORMAT_VERSION.to_le_bytes(), (N as u16).to_le_bytes()].concat();
    let header = [
        magic,
        &versions[..],
        &simulation_version.to_le_bytes(),
        &(body.len() as u64).to_le_bytes(),
    ]
    .concat();
    [
        &header[..],
        &xxh3_64_with_seed(&body, xxh3_64(&header)).to_le_bytes(),
        &body,
    ]
    .concat()
}

pub(super) fn unseal<const N: usize, T: DeserializeOwned>(
    is_replay: bool,
    bytes: &[u8],
) -> Result<(Stored, T), Error> {
    let stored = inspect(bytes)?;
    if stored.is_replay != is_replay {
        Err(damaged(if is_replay {
            "is a saved game, not a replay"
        } else {
            "is a replay, not a saved game"
        }))
    } else if stored.dimensions != N {
        Err(damaged(format!(
            "is of a {}D world, not a {N}D one",
            stored.dimensions
        )))
    } else {
        Ok((stored, decode(&bytes[HEADER..])?))
    }
}

/// What is large and never changes, by digest. The keyframes of a replay share one set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Assets<const N: usize> {
    walls: BTreeMap<u64, Wall<N>>,
    layers: BTreeMap<u64, Layer>,
    /// The walls whose indexes have been built.
    #[serde(skip)]
    built: BTreeMap<u64, Arc<WallState<N>>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State<const N: usize> {
    settings: Settings<N>,
    layers: Vec<u64>,
    timing: Timing,
    pool: StoredPool<N>,
    bodies: Bodies<N>,
    walls: Slots<WallHandle, u64>,
    forces: Slots<ForceHandle, Arc<Force<N>>>,
    guns: Guns<N>,
    patterns: Patterns<N>,
    waves: Vec<(Time, Wave<N>)>,
    history: History<N>,
    showings: Showings<N>,
    early_events: Vec<Event<N>>,
}

#[derive(Serialize, Deserialize)]
struct Save<const N: usize> {
    assets: Assets<N>,
    state: State<N>,
}

impl<const N: usize> World<N> {
    /// The whole world as bytes that any platform and any later release can open, with its definitions and walls.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut assets = Assets::default();
        let state = self.store(&mut assets);
        seal::<N>(SAVE, SIMULATION_VERSION, &Save { assets, state })
    }

    /// Opens what [`to_bytes`](Self::to_bytes) gave. If that world used extensions, use [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut world = Self::blank()?;
        world.load(bytes).map(|()| world)
    }

    /// Becomes the world that [`to_bytes`](Self::to_bytes) saved, with the definitions that it had then, and keeps
    /// the extensions that are registered here.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Save { mut assets, state } = unseal::<N, Save<N>>(false, bytes)?.1;
        self.unstore(state, &mut assets)
    }

    pub(super) fn blank() -> Result<Self, Error> {
        Self::new(
            &Default::default(),
            Settings {
                capacity: 1,
                ..Settings::default()
            },
        )
    }

    pub(super) fn store(&self, assets: &mut Assets<N>) -> State<N> {
        assets.layers.extend(self.catalog.layers.iter().cloned());
        State {
            settings: self.settings,
            layers: self
                .catalog
                .layers
                .iter()
                .map(|&(digest, _)| digest)
                .collect(),
            timing: self.timing,
            pool: self.pool.store(),
            bodies: self.bodies.clone(),
            walls: self.walls.slots.map(|wall| {
                assets
                    .walls
                    .entry(wall.digest)
                    .or_insert_with(|| wall.wall.clone());
                wall.digest
            }),
            forces: self.forces.clone(),
            guns: self.guns.clone(),
            patterns: self.patterns.clone(),
            waves: self.waves.clone(),
            history: self.history.clone(),
            showings: self.showings.clone(),
            early_events: self.early_events.clone(),
        }
    }

    pub(super) fn unstore(&mut self, state: State<N>, assets: &mut Assets<N>) -> Result<(), Error> {
        let State {
            settings,
            timing,
            bodies,
            forces,
            guns,
            patterns,
            waves,
            history,
            showings,
            early_events,
            ..
        } = state;
        let unsound = |part: &str| damaged(format!("is damaged: its {part} do not hold together"));
        let bad_value = |error: Error| damaged(format!("is damaged: {error}"));
        settings.faults().first().map_err(bad_value)?;

        check_finite(&(
            &bodies,
            &guns,
            &patterns,
            &history,
            &showings,
            &early_events,
            state.pool.records(),
        ))?;

        let layers: Option<Vec<Layer>> = state
            .layers
            .iter()
            .map(|digest| assets.layers.get(digest).cloned())
            .collect();
        let catalog = Catalog::new(layers.ok_or_else(|| unsound("definitions"))?, &settings)
            .map_err(bad_value)?;
        state
            .walls
            .validate()
            .then_some(())
            .ok_or_else(|| unsound("walls"))?;
        for (_, digest) in state.walls.iter() {
            let wall = assets.walls.get(digest).ok_or_else(|| unsound("walls"))?;
            wall.faults().first().map_err(bad_value)?;
            assets
                .built
                .entry(*digest)
                .or_insert_with(|| Arc::new(WallState::new(wall.clone())));
        }
        let mut pool = Pool::new(settings.capacity, catalog.kinds.len());
        pool.reserve(&catalog.reserves);
        pool.unstore(state.pool, |kind| {
            Some(catalog.kinds.get(kind as usize)?.family)
        })
        .ok_or_else(|| unsound("projectiles"))?;

        let mut world = Self {
            settings,
            catalog: Arc::new(catalog),
            timing,
            pool,
            bodies,
            walls: Arc::new(Walls::from_slots(
                state.walls.map(|digest| assets.built[digest].clone()),
            )),
            forces,
            guns,
            patterns,
            waves,
            history,
            showings,
            events: Vec::new(),
            early_events,
            wakes_are_stale: true,
            new_walls: None,
            extensions: self.extensions.clone(),
            tape_mark: None,
            scratch: Scratch::default(),
        };
        world
            .unsound_part()
            .map_or(Ok(()), |part| Err(unsound(part)))?;
        if let Some(missing) = world.missing_extension() {
            return Err(damaged(format!(
                "needs a custom {missing} that has not been registered"
            )));
        }
        world.set_alarms();
        std::mem::swap(&mut world.scratch, &mut self.scratch);
        *self = world;
        Ok(())
    }

    /// The first part whose numbers point outside what exists.
    fn unsound_part(&self) -> Option<&'static str> {
        let (timing, catalog) = (&self.timing, &self.catalog);
        let is_timely = timing.ticks < 1 << 48
            && timing.now == timing.tick.end
            && timing.now == Time::of_tick(timing.ticks, self.settings.millihertz())
            && timing.clocks.iter().all(|&(scale, span)| {
                (0.0..=crate::limits::CLOCK_SCALE).contains(&scale)
                    && Time::ZERO <= span.start
                    && span.start <= span.end
                    && span.end < Time::NEVER
            });
        let are_guns_sound = self.guns.slots.validate()
            && self.guns.slots.iter().all(|(_, gun)| {
                (gun.weapon as usize) < catalog.weapons.len()
                    && gun.cycle.is_sound()
                    && gun.spec.faults().first().is_ok()
            });
        let scripts = self
            .pool
            .live_slots()
            .filter_map(|slot| self.pool.extra(slot).script);
        let are_proxies_sound = self
            .pool
            .live_slots()
            .filter_map(|slot| self.pool.extra(slot).proxy)
            .all(|proxy| self.bodies.slots.find(proxy).is_some());
        let parts = [
            ("clocks", is_timely),
            (
                "bodies",
                self.history
                    .bodies()
                    .chain([&self.bodies])
                    .all(Bodies::is_sound)
                    && are_proxies_sound,
            ),
            (
                "forces",
                self.forces.validate()
                    && self
                        .forces
                        .iter()
                        .all(|(_, force)| force.faults().first().is_ok()),
            ),
            ("guns", are_guns_sound),
            ("patterns", self.patterns.is_sound(catalog, scripts)),
            (
                "waves",
                self.waves
                    .iter()
                    .all(|(_, wave)| wave.faults().first().is_ok()),
            ),
        ];
        parts
            .into_iter()
            .find(|(_, is_sound)| !is_sound)
            .map(|(part, _)| part)
    }

    fn missing_extension(&self) -> Option<&'static str> {
        let known = &self.extensions;
        let lacks_force = |force: &Force<N>| matches!(force, Force::Custom { name, .. } if !known.forces.contains_key(name));
        let mut in_code = self
            .patterns
            .emitters
            .iter()
            .map(|(_, emitter)| emitter.mount)
            .filter(|mount| mount.runs.is_some());
        if self.forces.iter().any(|(_, force)| lacks_force(force)) {
            Some("force")
        } else if self
            .guns
            .slots
            .iter()
            .any(|(_, gun)| self.check_strategies(gun.weapon).is_err())
        {
            Some("strategy")
        } else {
            in_code
                .any(|mount| !known.patterns.contains_key(&mount.pattern))
                .then_some("pattern")
        }
    }
}
