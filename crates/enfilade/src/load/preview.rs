//! Makes a playable scene of a pattern that has none.

use std::collections::BTreeSet;
use std::path::Path;

use super::document::Document;
use super::node::Node;
use crate::{AnyScene, Body, Emitter, Error, Field, Scene, Shape, Vector};

const PLAYER: &str = "player";

/// Where an emitter and its target go.
#[derive(Clone, Copy)]
struct Stage {
    /// Of the field, for a file that has none.
    size: [f32; 3],
    /// In the field's normalised coordinates.
    emitter: [f32; 3],
    player: [f32; 3],
}

const UPRIGHT: Stage = Stage {
    size: [600.0, 800.0, 0.0],
    emitter: [0.5, 0.75, 0.5],
    player: [0.5, 0.125, 0.5],
};
const SOLID: Stage = Stage {
    size: [40.0, 30.0, 40.0],
    emitter: [0.25, 0.5, 0.5],
    player: [0.875, 0.5, 0.5],
};

impl Document {
    pub fn preview(&mut self, path: &Path, pattern: Option<&str>) -> Result<AnyScene, Error> {
        #[cfg(feature = "bulletml")]
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
        {
            return self
                .preview_bulletml(path, pattern.unwrap_or("top"))
                .map(AnyScene::D2);
        }
        let root = self.load(path)?;
        let is_placed = ["emitter", "gun", "shot"]
            .iter()
            .any(|key| root.get(key).is_some());
        let pattern = pattern
            .map(str::to_owned)
            .or_else(|| main_pattern(&root).filter(|_| !is_placed));
        Ok(match (self.any_scene(root)?, pattern) {
            (AnyScene::D2(scene), Some(pattern)) => AnyScene::D2(scene.staged(&pattern, UPRIGHT)?),
            (AnyScene::D3(scene), Some(pattern)) => AnyScene::D3(scene.staged(&pattern, SOLID)?),
            (scene, None) => scene,
        })
    }

    /// The field is of the size that most published BulletML was written for.
    #[cfg(feature = "bulletml")]
    fn preview_bulletml(&mut self, path: &Path, pattern: &str) -> Result<Scene<2>, Error> {
        const BULLET: &str = "[projectile.bullet]
            shape = { circle = 2 }
            look = { sprite = 'rice', size = [11, 6], colour = '#ff6ea8' }
            [pattern.top]
            projectile = 'bullet'";
        let root = self.begin(Path::new("<preview>"), BULLET)?;
        let mut definitions = self.definitions();
        let bulletml = self.read_bulletml("top", path);
        let bulletml =
            bulletml.map_err(|message| super::sources::whole_file_error(path, message))?;
        self.sources.verdict()?;
        let stage = match bulletml
            .as_ref()
            .and_then(|bulletml| bulletml.0.first()?.kind.as_deref())
        {
            Some("horizontal") => Stage {
                size: [400.0, 300.0, 0.0],
                emitter: [0.75, 0.5, 0.5],
                player: [0.125, 0.5, 0.5],
            },
            _ => Stage {
                size: [300.0, 400.0, 0.0],
                ..UPRIGHT
            },
        };
        definitions
            .patterns
            .values_mut()
            .for_each(|pattern| pattern.bulletml.clone_from(&bulletml));
        Scene::read(self, root, definitions)?.staged(pattern, stage)
    }
}

/// The first of the file's own patterns that no other pattern calls, and no weapon fires.
fn main_pattern(root: &Node) -> Option<String> {
    fn gather<'a>(node: &'a Node, own: &str, used: &mut BTreeSet<&'a str>) {
        let names = ["call", "pattern"]
            .into_iter()
            .filter_map(|key| node.get(key)?.text());
        used.extend(names.filter(|&name| name != own));
        node.children().for_each(|child| gather(child, own, used));
    }
    let mut used = BTreeSet::new();
    for section in root.entries() {
        for entry in section.node.entries() {
            gather(
                &entry.node,
                if section.key == "pattern" {
                    &entry.key
                } else {
                    ""
                },
                &mut used,
            );
        }
    }
    let unused = root
        .get("pattern")?
        .entries()
        .iter()
        .filter(|entry| !used.contains(entry.key.as_str()));
    unused
        .min_by_key(|entry| entry.place)
        .map(|entry| entry.key.clone())
}

impl<const N: usize> Scene<N> {
    fn staged(mut self, pattern: &str, stage: Stage) -> Result<Self, Error> {
        let half: Vector<N> = Vector(stage.size).resize() * 0.5;
        let field = match self.settings.bounds {
            Some(bounds) => Field {
                min: bounds.min,
                max: bounds.max,
                margin: 0.0,
            },
            None => *self.settings.field.get_or_insert(Field {
                min: -half,
                max: half,
                margin: half.max_abs() / 8.0,
            }),
        };
        let [from, to] =
            [stage.emitter, stage.player].map(|place| field.point(Vector(place).resize()));
        let shape = Shape::Circle((field.max - field.min).max_abs() / 200.0);
        let player = self
            .body(PLAYER)
            .unwrap_or_else(|_| self.add_body(PLAYER, Body::new(shape).at(to)));
        let emitter = Emitter::new(self.arsenal.pattern(pattern)?).target(player);
        self.emitters = vec![(
            pattern.to_owned(),
            emitter.at(from).direction((to - from).unit_or(Vector::X)),
        )];
        Ok(self)
    }
}
