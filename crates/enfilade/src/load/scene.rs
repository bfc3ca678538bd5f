//! Scenes: definitions, and the placements that set up a world to try them in.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::diagnostics::{Location, SourceMap};
use super::document::Document;
use super::node::{Node, Value};
use crate::handle::Handle;
use crate::precompiled::precompiled;
use crate::{
    Arsenal, Body, BodyHandle, Clock, Emitter, EmitterHandle, Error, Force, Gun, GunHandle, Loader,
    Settings, Shot, Tag, Target, Wall, Wave, World, check,
};

/// A scene in 2D or 3D, whichever its file is for.
#[derive(Clone, Debug)]
pub enum AnyScene {
    /// A 2D scene.
    D2(Scene<2>),
    /// A 3D scene.
    D3(Scene<3>),
}

/// The contents of a scene file: an arsenal, a world's settings, and the things to place in it.
///
/// ```
/// use enfilade::Scene;
///
/// let scene = Scene::<2>::from_toml(
///     "projectile.slug = { damage = 40 }
///      body = [{ name = 'crate', shape = { circle = 1 }, position = [5, 0], health = 100 }]
///      shot = [{ projectile = 'slug', velocity = [600, 0] }]",
/// )?;
/// let mut world = scene.world()?;
/// world.step();
/// assert_eq!(world.body(scene.body("crate")?)?.health, Some(60.0));
/// # Ok::<(), enfilade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene<const N: usize> {
    /// The scene's definitions.
    pub arsenal: Arsenal,
    /// The settings in the scene's `[world]` table. You can change them before you make a world.
    pub settings: Settings<N>,
    pub(super) placements: Placements<N>,
    pub(super) source: Arc<SceneSource>,
}

/// The things that a scene puts in a world.
#[derive(Clone, Debug)]
pub(super) struct Placements<const N: usize> {
    pub clocks: Vec<ClockSetting>,
    pub bodies: Named<Body<N>>,
    pub walls: Named<Wall<N>>,
    pub forces: Vec<Force<N>>,
    pub shots: Vec<Shot<N>>,
    pub guns: Named<Gun<N>>,
    pub emitters: Named<Emitter<N>>,
    pub waves: Vec<Wave<N>>,
}

/// The pace of a clock, for the shots, guns and emitters on it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ClockSetting {
    /// Which clock, from 0 to 15.
    pub number: Clock,
    /// How fast it runs: 0.5 is slow motion, and 0 a time stop.
    pub scale: f64,
}

/// What a scene keeps of its files, to lead from a tag or a path back to the text.
#[derive(Debug)]
pub(super) struct SceneSource {
    /// The top table, with the definitions of all the files.
    pub root: Node,
    pub map: SourceMap,
    pub files: Vec<PathBuf>,
    pub tag_names: BTreeMap<Tag, String>,
}

/// Placements of one kind, each with its name at the same index.
#[derive(Clone, Debug)]
pub(super) struct Named<T> {
    pub names: Vec<String>,
    pub items: Vec<T>,
}

impl<T> Named<T> {
    /// Adds a placement, and gives the handle that it will have.
    pub fn push<H: Handle>(&mut self, name: &str, item: T) -> H {
        self.names.push(name.to_owned());
        self.items.push(item);
        handle_at(self.items.len() - 1)
    }

    fn handle<H: Handle>(&self, name: &str) -> Result<H, Error> {
        find_name(H::NOUN, &self.names, name).map(handle_at)
    }

    fn name(&self, handle: impl Handle) -> Option<&str> {
        self.names.get(index_of(handle)?).map(String::as_str)
    }

    fn iter<H: Handle>(&self) -> impl Iterator<Item = (H, &T)> {
        let items = self.items.iter().enumerate();
        items.map(|(index, item)| (handle_at(index), item))
    }
}

fn find_name(what: &'static str, names: &[String], name: &str) -> Result<usize, Error> {
    let index = names.iter().position(|other| other == name);
    index.ok_or_else(|| Error::unknown(what, name, names.iter().map(String::as_str)))
}

/// A new world fills its slots in order, and each starts at this generation. So a scene knows its
/// handles before it has a world.
const FIRST_GENERATION: NonZeroU32 = NonZeroU32::MIN;

/// The handle that a new world gives to the placement at an index.
pub(super) fn handle_at<H: Handle>(index: usize) -> H {
    H::new(index as u32, FIRST_GENERATION)
}

/// The reverse of [`handle_at`].
fn index_of(handle: impl Handle) -> Option<usize> {
    (handle.generation() == FIRST_GENERATION).then_some(handle.slot())
}

impl AnyScene {
    /// Loads a scene from a TOML file, with the definitions of the files that it includes.
    ///
    /// The scene has the dimensions that its `world.dimensions` gives. Without that key it is 2D,
    /// unless its definitions are valid only in 3D.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if a file cannot be read, has faults, or passes one of the
    /// [`limits`](crate::limits). The error lists each fault with its file, line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        load_any_file(path.as_ref())
    }

    /// As [`load`](Self::load), from TOML text.
    ///
    /// ```
    /// use enfilade::AnyScene;
    ///
    /// match AnyScene::from_toml("world.dimensions = 3")? {
    ///     AnyScene::D2(_) => unreachable!(),
    ///     AnyScene::D3(scene) => assert_eq!(scene.world()?.tick(), 0),
    /// }
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`load`](Self::load) does. Text cannot name another file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut document = Document::default();
        let root = document.load_text(text)?;
        document.any_scene(root)
    }
}

fn load_any_file(path: &Path) -> Result<AnyScene, Error> {
    Loader::new().any_scene(path)
}

fn load_file<const N: usize>(path: &Path) -> Result<Scene<N>, Error> {
    Loader::new().scene(path)
}

fn load_text<const N: usize>(text: &str) -> Result<Scene<N>, Error> {
    let mut document = Document::default();
    let root = document.load_text(text)?;
    document.scene(root)
}

impl Document {
    pub fn scene<const N: usize>(&mut self, root: Node) -> Result<Scene<N>, Error> {
        let definitions = self.read_definitions();
        self.check_definitions(&definitions, Some(N));
        self.finish_scene(root, definitions)
    }

    pub fn any_scene(&mut self, root: Node) -> Result<AnyScene, Error> {
        let definitions = self.read_definitions();
        let declared = root.get("world").and_then(|world| world.get("dimensions"));
        let candidates: &[usize] = match declared.map(|node| &node.value) {
            Some(Value::Integer(3) | Value::Float(3.0)) => &[3],
            // If it is not 2, reading the settings will say so.
            Some(_) => &[2],
            None => &[2, 3],
        };
        let is_valid = |&dimensions: &usize| definitions.check(Some(dimensions)).is_ok();
        let dimensions = match candidates.iter().copied().find(is_valid) {
            Some(dimensions) => dimensions,
            None => {
                self.check_definitions(&definitions, Some(candidates[0]));
                candidates[0]
            }
        };
        if dimensions == 3 {
            self.finish_scene(root, definitions).map(AnyScene::D3)
        } else {
            self.finish_scene(root, definitions).map(AnyScene::D2)
        }
    }
}

impl<const N: usize> Scene<N> {
    /// Loads a scene from a TOML file, with the definitions of the files that it includes.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// std::fs::write("range.toml", "[world]\ndimensions = 3\ntick_rate = 120")?;
    ///
    /// let scene = enfilade::Scene::<3>::load("range.toml")?;
    /// assert_eq!(scene.settings.tick_rate, 120.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if a file cannot be read, has faults, or passes one of the
    /// [`limits`](crate::limits), or if the scene is not for `N` dimensions. The error lists each
    /// fault with its file, line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        precompiled!(load_file::<N> => fn(&Path) -> Result<Scene<N>, Error>)(path.as_ref())
    }

    /// As [`load`](Self::load), from TOML text. See [`Scene`] for an example.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`load`](Self::load) does. Text cannot name another file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        precompiled!(load_text::<N> => fn(&str) -> Result<Scene<N>, Error>)(text)
    }

    /// Makes a world at time 0, with all the scene's placements in it. Each placement has the same
    /// handle in every world that the scene makes.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Invalid`] if you have made the settings or a body invalid, or
    /// [`Error::PoolFull`] if the scene's shots do not fit in the world.
    pub fn world(&self) -> Result<World<N>, Error> {
        precompiled!(make_world::<N> => fn(&Scene<N>) -> Result<World<N>, Error>)(self)
    }

    /// Adds the scene's placements to a world that has none yet. Use this in place of
    /// [`world`](Self::world) to register your own extensions first.
    ///
    /// ```
    /// use enfilade::{Scene, World};
    ///
    /// let scene = Scene::<2>::from_toml("body = [{ name = 'crate' }]")?;
    /// let mut world = World::new(&scene.arsenal, scene.settings)?;
    /// scene.place_in(&mut world)?;
    /// assert!(world.body(scene.body("crate")?).is_ok());
    /// assert!(scene.place_in(&mut world).is_err());
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Invalid`] if the world has been stepped or has had a body, wall, gun or
    /// emitter. If the world refuses a placement, this gives its error and leaves the world as it
    /// was.
    pub fn place_in(&self, world: &mut World<N>) -> Result<(), Error> {
        let place = precompiled!(
            Placements::<N>::try_add_to => fn(&Placements<N>, &mut World<N>) -> Result<(), Error>
        );
        place(&self.placements, world)
    }

    /// The handle of the body that has this name.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Unknown`] if there is none.
    pub fn body(&self, name: &str) -> Result<BodyHandle, Error> {
        self.placements.bodies.handle(name)
    }

    /// One of the scene's bodies, which you can change before you make a world.
    pub fn body_mut(&mut self, body: BodyHandle) -> Option<&mut Body<N>> {
        self.placements.bodies.items.get_mut(index_of(body)?)
    }

    /// The handle of the gun that has this name.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Unknown`] if there is none.
    pub fn gun(&self, name: &str) -> Result<GunHandle, Error> {
        self.placements.guns.handle(name)
    }

    /// The handle of the emitter that has this name.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Unknown`] if there is none.
    pub fn emitter(&self, name: &str) -> Result<EmitterHandle, Error> {
        self.placements.emitters.handle(name)
    }

    /// The scene's bodies as its file gives them, each with its handle.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyHandle, &Body<N>)> {
        self.placements.bodies.iter()
    }

    /// The scene's guns as its file gives them, each with its handle.
    pub fn guns(&self) -> impl Iterator<Item = (GunHandle, &Gun<N>)> {
        self.placements.guns.iter()
    }

    /// The scene's emitters as its file gives them, each with its handle.
    pub fn emitters(&self) -> impl Iterator<Item = (EmitterHandle, &Emitter<N>)> {
        self.placements.emitters.iter()
    }

    /// The name of one of the scene's guns.
    pub fn name_of_gun(&self, gun: GunHandle) -> Option<&str> {
        self.placements.guns.name(gun)
    }

    /// The name of one of the scene's emitters.
    pub fn name_of_emitter(&self, emitter: EmitterHandle) -> Option<&str> {
        self.placements.emitters.name(emitter)
    }

    /// The name of one of the scene's bodies or walls. Those that the file does not name are called
    /// `body 1`, `wall 2` and so on.
    pub fn name_of(&self, target: Target) -> Option<&str> {
        match target {
            Target::Body(body) => self.placements.bodies.name(body),
            Target::Wall(wall) => self.placements.walls.name(wall),
            _ => None,
        }
    }

    /// The text in the scene's files that a tag was made from.
    pub fn text_of(&self, tag: Tag) -> Option<&str> {
        self.source.text_of(tag)
    }

    /// The files that the scene was read from, with its own file first.
    pub fn files(&self) -> &[PathBuf] {
        &self.source.files
    }

    /// Finds where a definition or placement is written.
    ///
    /// `path` is a dotted path such as `weapon.rifle.spread` or `gun.0`, or the path of an
    /// [`Origin`](crate::Origin). If the files have only the start of it, that part is located.
    ///
    /// ```
    /// let scene = enfilade::Scene::<2>::from_toml("[projectile.slug]\ndamage = 40")?;
    /// let location = scene.locate("projectile.slug.damage").unwrap();
    /// assert_eq!((location.line, location.column, &*location.text), (2, 10, "40"));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn locate(&self, path: &str) -> Option<Location> {
        self.source.locate(path)
    }
}

fn make_world<const N: usize>(scene: &Scene<N>) -> Result<World<N>, Error> {
    let mut world = World::new(&scene.arsenal, scene.settings)?;
    scene.placements.add_to(&mut world)?;
    Ok(world)
}

impl<const N: usize> Placements<N> {
    fn try_add_to(&self, world: &mut World<N>) -> Result<(), Error> {
        check::that("world", world.is_untouched(), "must be new")?;
        let before = world.clone();
        self.add_to(world)
            .inspect_err(|_| world.clone_from(&before))
    }

    fn add_to(&self, world: &mut World<N>) -> Result<(), Error> {
        for clock in &self.clocks {
            world.set_clock_scale(clock.number, clock.scale)?;
        }
        for body in &self.bodies.items {
            world.add_body(body.clone())?;
        }
        for wall in &self.walls.items {
            world.add_wall(wall.clone())?;
        }
        for force in &self.forces {
            world.add_force(force.clone())?;
        }
        for gun in &self.guns.items {
            world.add_gun(gun.clone())?;
        }
        for emitter in &self.emitters.items {
            world.add_emitter(emitter.clone())?;
        }
        for &wave in &self.waves {
            world.add_wave(wave)?;
        }
        world.launch_batch(&self.shots)?;
        Ok(())
    }
}

impl SceneSource {
    fn text_of(&self, tag: Tag) -> Option<&str> {
        self.tag_names.get(&tag).map(String::as_str)
    }

    fn locate(&self, path: &str) -> Option<Location> {
        let span = self.root.locate(path);
        if span == self.root.span {
            return None;
        }
        Some(self.map.locate(span))
    }
}
