//! Scenes: definitions, and the placements that set up a world to try them in.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::document::Document;
use super::node::{Node, Value};
use super::sources::{Location, Texts};
use crate::check;
use crate::handle::Handle;
use crate::{
    Arsenal, Body, BodyHandle, Clock, Emitter, EmitterHandle, Error, Force, Gun, GunHandle, Loader,
    Settings, Shot, Tag, Target, Wall, Wave, World,
};

/// A scene, in however many dimensions its file gives.
#[derive(Clone, Debug)]
pub enum AnyScene {
    /// A 2D scene.
    D2(Scene<2>),
    /// A 3D scene.
    D3(Scene<3>),
}

/// An arsenal, and the settings and placements for a world.
#[derive(Clone, Debug)]
pub struct Scene<const N: usize> {
    /// Its definitions.
    pub arsenal: Arsenal,
    /// Its `[world]`, which may be changed before a world is made.
    pub settings: Settings<N>,
    pub(super) clocks: Vec<ClockSetting>,
    pub(super) bodies: Vec<(String, Body<N>)>,
    pub(super) walls: Vec<(String, Wall<N>)>,
    pub(super) forces: Vec<Force<N>>,
    pub(super) shots: Vec<Shot<N>>,
    pub(super) guns: Vec<(String, Gun<N>)>,
    pub(super) emitters: Vec<(String, Emitter<N>)>,
    pub(super) waves: Vec<Wave<N>>,
    pub(super) names: BTreeMap<Tag, String>,
    pub(super) files: Vec<PathBuf>,
    /// The top table, with the definitions of all its files, and their text.
    pub(super) source: Arc<(Node, Texts)>,
}

/// The pace of a clock, for the shots, guns and emitters on it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ClockSetting {
    /// Which clock, from 0 to 15.
    pub(super) number: Clock,
    /// How fast it runs: 0.5 is slow motion, and 0 a time stop.
    pub(super) scale: f64,
}

impl AnyScene {
    /// Loads a TOML file, with the definitions of those that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().any_scene(path)
    }

    /// As [`load`](Self::load), from text that includes no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut document = Document::default();
        document
            .load_text(text)
            .and_then(|root| document.any_scene(root))
    }
}

impl Document {
    pub fn scene<const N: usize>(&mut self, root: Node) -> Result<Scene<N>, Error> {
        let definitions = self.definitions();
        self.check(&definitions, Some(N));
        Scene::read(self, root, definitions)
    }

    pub fn any_scene(&mut self, root: Node) -> Result<AnyScene, Error> {
        let definitions = self.definitions();
        let declared = root.get("world").and_then(|world| world.get("dimensions"));
        let choices: &[usize] = match declared.map(|node| &node.value) {
            Some(Value::Integer(3) | Value::Float(3.0)) => &[3],
            Some(_) => &[2],
            None => &[2, 3],
        };
        let fits = choices
            .iter()
            .find(|&&dimensions| definitions.check(Some(dimensions)).is_ok());
        if fits.is_none() {
            self.check(&definitions, Some(choices[0]));
        }
        if *fits.unwrap_or(&choices[0]) == 3 {
            Scene::read(self, root, definitions).map(AnyScene::D3)
        } else {
            Scene::read(self, root, definitions).map(AnyScene::D2)
        }
    }
}

/// The handle that a fresh world gives to the thing at a place in its list.
pub(super) fn nth<H: Handle>(index: usize) -> H {
    H::new(index as u32, NonZeroU32::MIN)
}

fn named<T, H: Handle>(what: &'static str, list: &[(String, T)], name: &str) -> Result<H, Error> {
    let unknown = || Error::unknown(what, name, list.iter().map(|(name, _)| name.as_str()));
    list.iter()
        .position(|(other, _)| other == name)
        .map(nth)
        .ok_or_else(unknown)
}

impl<const N: usize> Scene<N> {
    /// Loads a TOML file, which must be for `N` dimensions.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().scene(path)
    }

    /// As [`load`](Self::load), from text that includes no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut document = Document::default();
        document
            .load_text(text)
            .and_then(|root| document.scene(root))
    }

    /// Makes a world with everything in place, at time 0. The handles of its placements are the same each time.
    pub fn world(&self) -> Result<World<N>, Error> {
        let mut world = World::new(&self.arsenal, self.settings)?;
        self.place_in(&mut world).map(|()| world)
    }

    /// Adds the placements to a world that has none yet, such as one with extensions registered.
    pub fn place_in(&self, world: &mut World<N>) -> Result<(), Error> {
        check::that("world", world.is_untouched(), "must be new")?;
        self.clocks
            .iter()
            .try_for_each(|clock| world.set_clock_scale(clock.number, clock.scale))?;
        self.bodies
            .iter()
            .try_for_each(|(_, body)| world.add_body(body.clone()).map(drop))?;
        self.walls
            .iter()
            .try_for_each(|(_, wall)| world.add_wall(wall.clone()).map(drop))?;
        self.forces
            .iter()
            .try_for_each(|force| world.add_force(force.clone()).map(drop))?;
        self.guns
            .iter()
            .try_for_each(|(_, gun)| world.add_gun(gun.clone()).map(drop))?;
        self.emitters
            .iter()
            .try_for_each(|(_, emitter)| world.add_emitter(emitter.clone()).map(drop))?;
        self.waves
            .iter()
            .try_for_each(|&wave| world.add_wave(wave))?;
        world.launch_batch(&self.shots).map(drop)
    }

    /// The handle of a named body.
    pub fn body(&self, name: &str) -> Result<BodyHandle, Error> {
        named("body", &self.bodies, name)
    }

    /// One of its bodies, to change before a world is made.
    pub fn body_mut(&mut self, body: BodyHandle) -> Option<&mut Body<N>> {
        name_at(&self.bodies, body)?;
        Some(&mut self.bodies[body.slot()].1)
    }

    /// The handle of a named gun.
    pub fn gun(&self, name: &str) -> Result<GunHandle, Error> {
        named("gun", &self.guns, name)
    }

    /// The handle of a named emitter.
    pub fn emitter(&self, name: &str) -> Result<EmitterHandle, Error> {
        named("emitter", &self.emitters, name)
    }

    /// Its guns, as it places them.
    pub fn guns(&self) -> impl Iterator<Item = (GunHandle, &Gun<N>)> {
        self.guns
            .iter()
            .enumerate()
            .map(|(index, (_, gun))| (nth(index), gun))
    }

    /// Its emitters, as it places them.
    pub fn emitters(&self) -> impl Iterator<Item = (EmitterHandle, &Emitter<N>)> {
        self.emitters
            .iter()
            .enumerate()
            .map(|(index, (_, emitter))| (nth(index), emitter))
    }

    /// Places one more body, and gives the handle that it will have.
    pub(super) fn add_body(&mut self, name: impl Into<String>, body: Body<N>) -> BodyHandle {
        self.bodies.push((name.into(), body));
        nth(self.bodies.len() - 1)
    }

    /// The name of one of its guns.
    pub fn name_of_gun(&self, gun: GunHandle) -> Option<&str> {
        name_at(&self.guns, gun)
    }

    /// The name of one of its emitters.
    pub fn name_of_emitter(&self, emitter: EmitterHandle) -> Option<&str> {
        name_at(&self.emitters, emitter)
    }

    /// The name of one of its bodies or walls. One that was given none is called `body 1`, `wall 2` and so on.
    pub fn name_of(&self, target: Target) -> Option<&str> {
        match target {
            Target::Body(body) => name_at(&self.bodies, body),
            Target::Wall(wall) => name_at(&self.walls, wall),
            _ => None,
        }
    }

    /// The text in its files that a tag stands for.
    pub fn text_of(&self, tag: Tag) -> Option<&str> {
        self.names.get(&tag).map(String::as_str)
    }

    /// The files that it was read from, its own first.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Where a definition or placement is written, by a path such as `weapon.rifle.spread`, `gun.0` or an
    /// [`Origin`](crate::Origin)'s. It follows as much of the path as the files have.
    pub fn locate(&self, path: &str) -> Option<Location> {
        let (top, texts) = &*self.source;
        Some(top.locate(path))
            .filter(|&place| place != top.place)
            .map(|place| texts.locate(place))
    }
}

fn name_at<T, H: Handle>(list: &[(String, T)], handle: H) -> Option<&str> {
    list.get(handle.slot())
        .filter(|_| handle.generation() == NonZeroU32::MIN)
        .map(|(name, _)| name.as_str())
}
