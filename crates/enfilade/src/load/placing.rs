//! Reads a scene's settings and placements.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::document::Document;
use super::node::{Node, Value};
use super::scene::{ClockSetting, nth};
use super::sources::Sources;
use crate::check::{self, Faults};
use crate::{
    Arsenal, Body, BodyHandle, Definitions, Emitter, Error, Field, Force, Gun, Scene, Settings,
    Shot, Vector, Wall, Wave, limits,
};

impl<const N: usize> Scene<N> {
    /// The definitions must have been checked.
    pub(super) fn read(
        document: &mut Document,
        mut top: Node,
        definitions: Definitions,
    ) -> Result<Self, Error> {
        reserve_models(&mut top);
        let root = &top;
        let sources = &mut document.sources;
        let settings = root
            .get("world")
            .and_then(|world| read_settings(sources, world, &definitions));
        let mut placing = Placing {
            sources,
            root,
            bodies: BTreeMap::new(),
            field: settings.and_then(|settings| settings.field),
        };

        let clocks = placing.list("clock", &[], |_, _, clock: &mut ClockSetting| {
            let number = clock
                .number
                .check()
                .map_err(|_| Error::invalid("number", format!("must be below {}", limits::CLOCKS)));
            Faults::of([
                number,
                check::range("scale", clock.scale, 0.0, limits::CLOCK_SCALE),
            ])
        });
        let bodies = placing.named_list(
            "body",
            &["name", "place"],
            |placing, node, body: &mut Body<N>| {
                placing.place(node, &mut body.position);
                body.faults()
            },
        );
        placing.learn_bodies();
        let walls = placing.named_list(
            "wall",
            &["name", "gltf"],
            |placing, node, wall: &mut Wall<N>| {
                if let Some(name) = node.get("gltf") {
                    _ = placing
                        .model(node, name, wall)
                        .map_err(|message| placing.sources.fault(name.place, message));
                }
                wall.faults()
            },
        );
        let forces = placing.list("force", &[], |_, _, force: &mut Force<N>| force.faults());
        let shots = placing.list(
            "shot",
            &["owner", "target"],
            |placing, node, shot: &mut Shot<N>| {
                (shot.owner, shot.target) =
                    (placing.body(node, "owner"), placing.body(node, "target"));
                Faults::of([
                    shot.check(),
                    settings
                        .unwrap_or_default()
                        .check_rewind("rewind", shot.rewind.into()),
                    definitions.has_projectile("projectile", text_at(node, "projectile")),
                ])
            },
        );

        let guns = placing.named_list(
            "gun",
            &["name", "carrier"],
            |placing, node, gun: &mut Gun<N>| {
                gun.carrier = placing.body(node, "carrier");
                let mut faults = gun.faults();
                faults.note([definitions.has_weapon("weapon", text_at(node, "weapon"))]);
                faults
            },
        );
        let emitters = placing.named_list(
            "emitter",
            &["name", "carrier", "target", "place"],
            |placing, node, emitter: &mut Emitter<N>| {
                (emitter.carrier, emitter.target) =
                    (placing.body(node, "carrier"), placing.body(node, "target"));
                placing.place(node, &mut emitter.position);
                match definitions.patterns.get(text_at(node, "pattern")) {
                    Some(pattern) => emitter.faults(pattern.parameters.keys().map(String::as_str)),
                    None => {
                        Faults::of([definitions.has_pattern("pattern", text_at(node, "pattern"))])
                    }
                }
            },
        );
        let waves = placing.list("wave", &[], |_, _, wave: &mut Wave<N>| wave.faults());

        sources.verdict()?;
        let (files, names) = (
            sources.files.tried.clone(),
            std::mem::take(&mut sources.names),
        );
        let (arsenal, settings) = (Arsenal(Arc::new(definitions)), settings.unwrap_or_default());
        // Walls can be large, and fire nothing.
        top.set(
            "wall",
            Node {
                place: top.place,
                value: Value::List(Vec::new()),
            },
        );
        document.merge_into(&mut top);
        let source = Arc::new((top, std::mem::take(&mut document.sources.texts)));
        Ok(Self {
            arsenal,
            settings,
            clocks,
            bodies,
            walls,
            forces,
            shots,
            guns,
            emitters,
            waves,
            names,
            files,
            source,
        })
    }
}

/// Gives each wall that has a `gltf` a shape to be read with, which the model then replaces.
fn reserve_models(root: &mut Node) {
    let Value::Table(entries) = &mut root.value else {
        return;
    };
    let walls = entries
        .iter_mut()
        .find(|entry| entry.key == "wall")
        .map(|entry| &mut entry.node.value);
    let Some(Value::List(walls)) = walls else {
        return;
    };
    for wall in walls.iter_mut().filter(|wall| wall.get("shape").is_none()) {
        let Some(place) = wall.get("gltf").map(|name| name.place) else {
            continue;
        };
        let mut shape = Node {
            place,
            value: Value::Table(Vec::new()),
        };
        shape.set(
            "sphere",
            Node {
                place,
                value: Value::Integer(1),
            },
        );
        wall.set("shape", shape);
    }
}

fn text_at<'a>(table: &'a Node, key: &str) -> &'a str {
    table.get(key).and_then(Node::text).unwrap_or_default()
}

fn read_settings<const N: usize>(
    sources: &mut Sources,
    world: &Node,
    definitions: &Definitions,
) -> Option<Settings<N>> {
    let dimensions: u32 = sources.read_key(world, "dimensions").unwrap_or(N as u32);
    let problem = if matches!(dimensions, 2 | 3) {
        format!("must be {N} here")
    } else {
        "must be 2 or 3".to_owned()
    };
    sources.report(
        world,
        Faults::of([check::that(
            "dimensions",
            dimensions as usize == N,
            &problem,
        )]),
    );
    let settings: Settings<N> = sources.read(world, "world", &["dimensions"])?;
    sources.report(world, settings.faults());
    let reserves = definitions
        .projectiles
        .values()
        .map(|projectile| projectile.reserve);
    sources.report(world, Faults::of([settings.check_reserves(reserves)]));
    Some(settings)
}

struct Placing<'a, const N: usize> {
    field: Option<Field<N>>,
    sources: &'a mut Sources,
    root: &'a Node,
    bodies: BTreeMap<&'a str, BodyHandle>,
}

impl<'a, const N: usize> Placing<'a, N> {
    fn tables(&mut self, key: &str) -> &'a [Node] {
        let Some(node) = self.root.get(key) else {
            return &[];
        };
        let Value::List(tables) = &node.value else {
            self.sources.fault(
                node.place,
                format!("each `{key}` needs double brackets: [[{key}]]"),
            );
            return &[];
        };
        tables
    }

    fn learn_bodies(&mut self) {
        let tables = self.tables("body").iter().enumerate();
        self.bodies = tables
            .filter_map(|(index, body)| Some((body.get("name")?.text()?, nth(index))))
            .collect();
    }

    /// `finish` fills in what comes from the keys in `also`, and checks the result.
    fn list<T: DeserializeOwned>(
        &mut self,
        key: &str,
        also: &[&str],
        finish: impl Fn(&mut Self, &Node, &mut T) -> Faults,
    ) -> Vec<T> {
        let tables = self.tables(key);
        let read = |node: &Node| {
            let mut value = self
                .sources
                .read(node, key, also)
                .filter(|_| !self.sources.is_full())?;
            let faults = finish(self, node, &mut value);
            self.sources.report(node, faults);
            Some(value)
        };
        tables.iter().filter_map(read).collect()
    }

    fn named_list<T: DeserializeOwned>(
        &mut self,
        key: &str,
        also: &[&str],
        finish: impl Fn(&mut Self, &Node, &mut T) -> Faults,
    ) -> Vec<(String, T)> {
        let mut seen = BTreeSet::new();
        let mut names = Vec::new();
        for (node, number) in self.tables(key).iter().zip(1..) {
            let name = self
                .sources
                .read_key(node, "name")
                .unwrap_or_else(|| format!("{key} {number}"));
            if !seen.insert(name.clone()) {
                self.sources.fault(
                    node.locate("name"),
                    format!("another {key} is already called `{name}`"),
                );
            }
            names.push(name);
        }
        names
            .into_iter()
            .zip(self.list(key, also, finish))
            .collect()
    }

    /// Sets a position from a table's `place`, which is in the playfield's normalised coordinates.
    fn place(&mut self, table: &Node, position: &mut Vector<N>) {
        let Some(place) = self.sources.read_key::<Vector<N>>(table, "place") else {
            return;
        };
        let has_field = check::that("place", self.field.is_some(), "needs a `field` in [world]");
        let is_alone = check::that(
            "place",
            table.get("position").is_none(),
            "cannot go with `position`",
        );
        self.sources
            .report(table, Faults::of([has_field, is_alone]));
        *position = self.field.map_or(*position, |field| field.point(place));
    }

    /// Gives a wall the triangles of the glTF file that it names.
    #[cfg(feature = "gltf")]
    fn model(&mut self, table: &Node, name: &Node, wall: &mut Wall<N>) -> Result<(), String> {
        let Some(written) = self.sources.read::<String>(name, "gltf", &[]) else {
            return Ok(());
        };
        if table.locate("shape") != name.place {
            return Err("`gltf` cannot go with `shape`".into());
        } else if N != 3 {
            return Err("`gltf` is only for 3D; give [world] `dimensions = 3`".into());
        }
        let path = self.sources.resolve(name.place, &written)?;
        let crate::Mesh {
            vertices,
            triangles,
            surfaces,
        } = self.sources.read_gltf(&path)?;
        let vertices = vertices.into_iter().map(Vector::resize).collect();
        let surfaces = if wall.surface.is_some() {
            Vec::new()
        } else {
            surfaces
        };
        wall.shape = crate::WallShape::Mesh(crate::Mesh {
            vertices,
            triangles,
            surfaces,
        });
        Ok(())
    }

    #[cfg(not(feature = "gltf"))]
    fn model(&mut self, _: &Node, _: &Node, _: &mut Wall<N>) -> Result<(), String> {
        Err("glTF needs the `gltf` feature of the `enfilade` crate".into())
    }

    /// The body that a key of a table names.
    fn body(&mut self, table: &Node, key: &str) -> Option<BodyHandle> {
        let name: String = self.sources.read_key(table, key)?;
        let body = self.bodies.get(name.as_str()).copied();
        if body.is_none() && !self.sources.is_full() {
            let unknown = Error::unknown("body", &name, self.bodies.keys().copied());
            self.sources
                .report(table, Faults(vec![unknown.within(key)]));
        }
        body
    }
}
