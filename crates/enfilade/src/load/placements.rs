//! Reads a scene's settings and placements.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::document::Document;
use super::node::{Entry, Node, Value};
use super::scene::{ClockSetting, Named, Placements, SceneSource, handle_at};
use super::sources::Sources;
use crate::check::{self, Checked, Faults};
use crate::{
    Body, BodyHandle, Definitions, Emitter, Error, Force, Gun, Mesh, Scene, Settings, Shot, Vector,
    Wall, WallShape, Wave, limits,
};

impl Document {
    /// Reads the rest of a scene. The definitions must have been checked.
    pub fn finish_scene<const N: usize>(
        &mut self,
        mut root: Node,
        definitions: Definitions,
    ) -> Result<Scene<N>, Error> {
        add_placeholder_shapes(&mut root);
        let settings = root
            .get("world")
            .and_then(|table| read_settings(&mut self.sources, table, &definitions))
            .unwrap_or_default();
        let mut reader = PlacementReader {
            sources: &mut self.sources,
            root: &root,
            definitions: &definitions,
            bodies: BTreeMap::new(),
        };
        let placements = reader.read_all(&settings);
        Ok(Scene {
            arsenal: self.finish_arsenal(definitions)?,
            settings,
            placements,
            source: self.take_source(root),
        })
    }

    fn take_source(&mut self, mut root: Node) -> Arc<SceneSource> {
        // The tree is kept to find what fired a shot. Walls fire nothing, and can be large.
        root.set("wall", Node::list(root.span, Vec::new()));
        self.move_definitions_into(&mut root);
        Arc::new(SceneSource {
            root,
            map: std::mem::take(&mut self.sources.map),
            files: self.sources.files.tried.clone(),
            tag_names: std::mem::take(&mut self.sources.tag_names),
        })
    }
}

/// A wall cannot be read with no `shape`. So each wall that has only a `gltf` is given one, which
/// its model later replaces. The placeholder has the span of the `gltf` value.
fn add_placeholder_shapes(root: &mut Node) {
    let Some(Value::List(walls)) = root.get_mut("wall").map(|node| &mut node.value) else {
        return;
    };
    for wall in walls {
        let (Some(model), None) = (wall.get("gltf"), wall.get("shape")) else {
            continue;
        };
        let span = model.span;
        let value = Value::Integer(1);
        let sphere = Entry::new("sphere".to_owned(), Node { span, value });
        wall.set("shape", Node::table(span, vec![sphere]));
    }
}

fn read_settings<const N: usize>(
    sources: &mut Sources,
    table: &Node,
    definitions: &Definitions,
) -> Option<Settings<N>> {
    check_dimensions(sources, table, N);
    let settings: Settings<N> = sources.read(table, "world", &["dimensions"])?;
    sources.report(table, settings.faults());
    let projectiles = definitions.projectiles.values();
    if let Err(error) = settings.check_reserves(projectiles.map(|projectile| projectile.reserve)) {
        sources.report_error(table, &error);
    }
    Some(settings)
}

fn check_dimensions(sources: &mut Sources, table: &Node, wanted: usize) {
    let problem = match sources.read_key::<u32>(table, "dimensions") {
        None => return,
        Some(dimensions) if dimensions as usize == wanted => return,
        Some(2 | 3) => format!("must be {wanted} here"),
        Some(_) => "must be 2 or 3".to_owned(),
    };
    sources.report_error(table, &Error::invalid("dimensions", problem));
}

struct PlacementReader<'a> {
    sources: &'a mut Sources,
    root: &'a Node,
    definitions: &'a Definitions,
    /// The bodies that the file names.
    bodies: BTreeMap<&'a str, BodyHandle>,
}

impl<'a> PlacementReader<'a> {
    fn read_all<const N: usize>(&mut self, settings: &Settings<N>) -> Placements<N> {
        self.index_bodies();
        Placements {
            clocks: self.list("clock", &[], |_, _, clock| clock_faults(clock)),
            bodies: self.read_bodies(settings),
            walls: self.read_walls(),
            forces: self.list("force", &[], |_, _, force: &mut Force<N>| force.faults()),
            shots: self.read_shots(settings),
            guns: self.read_guns(),
            emitters: self.read_emitters(settings),
            waves: self.list("wave", &[], |_, _, wave: &mut Wave<N>| wave.faults()),
        }
    }

    fn index_bodies(&mut self) {
        let tables = self.root.get("body").map_or(&[][..], Node::items);
        for (index, table) in tables.iter().enumerate() {
            if let Some(name) = table.get("name").and_then(Node::text) {
                self.bodies.insert(name, handle_at(index));
            }
        }
    }

    fn read_bodies<const N: usize>(&mut self, settings: &Settings<N>) -> Named<Body<N>> {
        let caller_keys = ["name", "place"];
        self.named_list("body", &caller_keys, |reader, table, body: &mut Body<N>| {
            if let Some(position) = reader.read_place(table, settings) {
                body.position = position;
            }
            body.faults()
        })
    }

    fn read_walls<const N: usize>(&mut self) -> Named<Wall<N>> {
        let caller_keys = ["name", "gltf"];
        self.named_list("wall", &caller_keys, |reader, table, wall: &mut Wall<N>| {
            if let Some(mesh) = reader.read_model(table, N) {
                set_mesh(wall, mesh);
            }
            wall.faults()
        })
    }

    fn read_shots<const N: usize>(&mut self, settings: &Settings<N>) -> Vec<Shot<N>> {
        let projectiles = &self.definitions.projectiles;
        let caller_keys = ["owner", "target"];
        self.list("shot", &caller_keys, |reader, table, shot: &mut Shot<N>| {
            shot.owner = reader.read_body(table, "owner");
            shot.target = reader.read_body(table, "target");
            Faults::of([
                shot.check(),
                settings.check_rewind("rewind", shot.rewind.into()),
                check_defined(table, "projectile", projectiles),
            ])
        })
    }

    fn read_guns<const N: usize>(&mut self) -> Named<Gun<N>> {
        let weapons = &self.definitions.weapons;
        let caller_keys = ["name", "carrier"];
        self.named_list("gun", &caller_keys, |reader, table, gun: &mut Gun<N>| {
            gun.carrier = reader.read_body(table, "carrier");
            let mut faults = gun.faults();
            faults.note([check_defined(table, "weapon", weapons)]);
            faults
        })
    }

    fn read_emitters<const N: usize>(&mut self, settings: &Settings<N>) -> Named<Emitter<N>> {
        let patterns = &self.definitions.patterns;
        let finish = |reader: &mut Self, table: &Node, emitter: &mut Emitter<N>| {
            emitter.carrier = reader.read_body(table, "carrier");
            emitter.target = reader.read_body(table, "target");
            if let Some(position) = reader.read_place(table, settings) {
                emitter.position = position;
            }
            match patterns.get(text_at(table, "pattern")) {
                Some(pattern) => emitter.faults(pattern.parameters.keys().map(String::as_str)),
                None => Faults::of([check_defined(table, "pattern", patterns)]),
            }
        };
        self.named_list("emitter", &["name", "carrier", "target", "place"], finish)
    }

    /// Reads each `[[key]]` table. `finish` fills in what comes from `caller_keys`, and checks the
    /// result. A table that cannot be read is left out, and has logged a fault.
    fn list<T: DeserializeOwned>(
        &mut self,
        key: &str,
        caller_keys: &[&str],
        finish: impl Fn(&mut Self, &Node, &mut T) -> Faults,
    ) -> Vec<T> {
        let mut items = Vec::new();
        for table in self.tables(key) {
            let Some(mut item) = self.sources.read(table, key, caller_keys) else {
                continue;
            };
            if self.sources.is_full() {
                break;
            }
            let faults = finish(self, table, &mut item);
            self.sources.report(table, faults);
            items.push(item);
        }
        items
    }

    fn named_list<T: DeserializeOwned>(
        &mut self,
        key: &str,
        caller_keys: &[&str],
        finish: impl Fn(&mut Self, &Node, &mut T) -> Faults,
    ) -> Named<T> {
        Named {
            names: self.read_names(key),
            items: self.list(key, caller_keys, finish),
        }
    }

    fn tables(&mut self, key: &str) -> &'a [Node] {
        let Some(node) = self.root.get(key) else {
            return &[];
        };
        if !matches!(node.value, Value::List(_)) {
            let message = format!("each `{key}` needs double brackets: [[{key}]]");
            self.sources.fault(node.span, message);
        }
        node.items()
    }

    /// The name of each `[[key]]` table. One that has none is called by its number.
    fn read_names(&mut self, key: &str) -> Vec<String> {
        let mut names = Vec::new();
        let mut seen = BTreeSet::new();
        for (index, table) in self.tables(key).iter().enumerate() {
            let name = self.sources.read_key(table, "name");
            let name = name.unwrap_or_else(|| format!("{key} {}", index + 1));
            if !seen.insert(name.clone()) {
                let message = format!("another {key} is already called `{name}`");
                self.sources.fault(table.locate("name"), message);
            }
            names.push(name);
        }
        names
    }

    /// The position that a table's `place` key gives, in the playfield's normalised coordinates.
    fn read_place<const N: usize>(
        &mut self,
        table: &Node,
        settings: &Settings<N>,
    ) -> Option<Vector<N>> {
        let place: Vector<N> = self.sources.read_key(table, "place")?;
        let has_field = settings.field.is_some();
        let has_position = table.get("position").is_some();
        let faults = Faults::of([
            check::that("place", has_field, "needs a `field` in [world]"),
            check::that("place", !has_position, "cannot go with `position`"),
        ]);
        self.sources.report(table, faults);
        Some(settings.field?.point(place))
    }

    /// The body that a key of a table names.
    fn read_body(&mut self, table: &Node, key: &str) -> Option<BodyHandle> {
        let name: String = self.sources.read_key(table, key)?;
        let body = self.bodies.get(name.as_str()).copied();
        if body.is_none() && !self.sources.is_full() {
            let unknown = Error::unknown("body", &name, self.bodies.keys().copied());
            self.sources.report_error(table, &unknown.within(key));
        }
        body
    }

    /// The triangles of the file that a wall's `gltf` key names.
    fn read_model(&mut self, table: &Node, dimensions: usize) -> Option<Mesh<3>> {
        let node = table.get("gltf")?;
        let name: String = self.sources.read(node, "gltf", &[])?;
        let has_own_shape = table.locate("shape") != node.span;
        let mesh = if has_own_shape {
            Err("`gltf` cannot go with `shape`".into())
        } else if dimensions != 3 {
            Err("`gltf` is only for 3D; give [world] `dimensions = 3`".into())
        } else {
            read_gltf(self.sources, node, &name)
        };
        self.sources.ok_or_fault(node.span, mesh)
    }
}

#[cfg(feature = "gltf")]
fn read_gltf(sources: &mut Sources, node: &Node, name: &str) -> Result<Mesh<3>, String> {
    let path = sources.resolve(node.span, name)?;
    super::gltf::read_file(sources, &path)
}

#[cfg(not(feature = "gltf"))]
fn read_gltf(_: &mut Sources, _: &Node, _: &str) -> Result<Mesh<3>, String> {
    Err("glTF needs the `gltf` feature of the `enfilade` crate".into())
}

/// Makes a model the shape of a wall. The wall's own surface overrides the model's materials.
fn set_mesh<const N: usize>(wall: &mut Wall<N>, mut mesh: Mesh<3>) {
    if wall.surface.is_some() {
        mesh.surfaces = Vec::new();
    }
    wall.shape = WallShape::Mesh(Mesh {
        vertices: mesh.vertices.into_iter().map(Vector::resize).collect(),
        triangles: mesh.triangles,
        surfaces: mesh.surfaces,
    });
}

fn clock_faults(clock: &ClockSetting) -> Faults {
    let exists = clock.number.0 < limits::CLOCKS;
    let problem = format!("must be below {}", limits::CLOCKS);
    Faults::of([
        check::that("number", exists, &problem),
        check::range("scale", clock.scale, 0.0, limits::CLOCK_SCALE),
    ])
}

/// Checks that a table's `key` names a definition. The id that was read is only the name's hash, so
/// this goes back to the text.
fn check_defined<T>(table: &Node, key: &'static str, known: &BTreeMap<String, T>) -> Checked {
    check::known(key, text_at(table, key), key, known)
}

fn text_at<'a>(table: &'a Node, key: &str) -> &'a str {
    table.get(key).and_then(Node::text).unwrap_or_default()
}
