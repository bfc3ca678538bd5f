//! Makes a playable scene from a pattern, by adding an emitter, a target and a playfield.

use std::collections::BTreeSet;
use std::path::Path;

use super::document::Document;
use super::node::Node;
use super::scene::Named;
use crate::{
    AnyScene, Body, BodyHandle, Bounds, Emitter, Error, Field, PatternId, Scene, Shape, Vector,
};

/// The name of the body that the emitter aims at.
const PLAYER: &str = "player";
/// The longest side of the field is this many times the radius of a player that is added.
const PLAYER_RADII_PER_FIELD: f32 = 200.0;
/// Half the longest side of a field that is added is this many times its margin.
const MARGINS_PER_HALF_FIELD: f32 = 8.0;

/// Where a preview's emitter and player go. 2D ignores each third coordinate.
#[derive(Clone, Copy)]
struct Layout {
    /// The size of the field, if the file has none.
    field_size: [f32; 3],
    /// In the field's normalised coordinates.
    emitter: [f32; 3],
    /// In the field's normalised coordinates.
    player: [f32; 3],
}

impl Layout {
    fn field<const N: usize>(self) -> Field<N> {
        let half: Vector<N> = Vector(self.field_size).resize() * 0.5;
        Field {
            min: -half,
            max: half,
            margin: half.max_abs() / MARGINS_PER_HALF_FIELD,
        }
    }
}

const LAYOUT_2D: Layout = Layout {
    field_size: [600.0, 800.0, 0.0],
    emitter: [0.5, 0.75, 0.5],
    player: [0.5, 0.125, 0.5],
};
const LAYOUT_3D: Layout = Layout {
    field_size: [40.0, 30.0, 40.0],
    emitter: [0.25, 0.5, 0.5],
    player: [0.875, 0.5, 0.5],
};

impl Document {
    pub fn preview(&mut self, path: &Path, pattern: Option<&str>) -> Result<AnyScene, Error> {
        #[cfg(feature = "bulletml")]
        if bulletml::is_bulletml(path) {
            return bulletml::preview(self, path, pattern).map(AnyScene::D2);
        }
        let root = self.load(path)?;
        let has_shooter = ["emitter", "gun", "shot"]
            .iter()
            .any(|key| root.get(key).is_some());
        let pattern = match pattern {
            Some(pattern) => Some(pattern.to_owned()),
            None if has_shooter => None,
            None => main_pattern(&root).map(str::to_owned),
        };
        let mut scene = self.any_scene(root)?;
        if let Some(pattern) = pattern {
            match &mut scene {
                AnyScene::D2(scene) => play_pattern(scene, &pattern, LAYOUT_2D)?,
                AnyScene::D3(scene) => play_pattern(scene, &pattern, LAYOUT_3D)?,
            }
        }
        Ok(scene)
    }
}

/// The first of the file's own patterns that no other pattern calls, and no weapon fires.
fn main_pattern(root: &Node) -> Option<&str> {
    let mut used = BTreeSet::new();
    for section in root.entries() {
        for entry in section.node.entries() {
            // A pattern that only calls itself is still unused.
            let own_name = (section.key == "pattern").then_some(entry.key.as_str());
            find_used_patterns(&entry.node, own_name, &mut used);
        }
    }
    let patterns = root.get("pattern")?.entries().iter();
    let unused = patterns.filter(|entry| !used.contains(entry.key.as_str()));
    let first = unused.min_by_key(|entry| entry.key_span)?;
    Some(&first.key)
}

fn find_used_patterns<'a>(node: &'a Node, own_name: Option<&str>, used: &mut BTreeSet<&'a str>) {
    for key in ["call", "pattern"] {
        if let Some(name) = node.get(key).and_then(Node::text)
            && Some(name) != own_name
        {
            used.insert(name);
        }
    }
    for child in node.children() {
        find_used_patterns(child, own_name, used);
    }
}

/// Replaces a scene's emitters with one that plays a pattern at the player.
fn play_pattern<const N: usize>(
    scene: &mut Scene<N>,
    pattern: &str,
    layout: Layout,
) -> Result<(), Error> {
    let id = scene.arsenal.pattern(pattern)?;
    let mut emitter = match placed_emitter(scene, id) {
        Some(placed) => {
            if fits_in_added_field(scene, &placed, layout) {
                ensure_field(scene, layout);
            }
            placed
        }
        None => {
            let field = ensure_field(scene, layout);
            let from = field.point(Vector(layout.emitter).resize());
            let to = field.point(Vector(layout.player).resize());
            let direction = (to - from).unit_or(Vector::X);
            Emitter::new(id).at(from).direction(direction)
        }
    };
    if emitter.target.is_none() {
        let player = ensure_player(scene, layout);
        emitter.target = Some(player).filter(|&player| emitter.carrier != Some(player));
    }
    scene.placements.emitters = Named {
        names: vec![pattern.to_owned()],
        items: vec![emitter],
    };
    Ok(())
}

/// The scene's emitter of a pattern, or else its first emitter with that pattern in place of its
/// own. It starts at once.
fn placed_emitter<const N: usize>(scene: &Scene<N>, pattern: PatternId) -> Option<Emitter<N>> {
    let emitters = &scene.placements.emitters.items;
    let own = emitters.iter().find(|emitter| emitter.pattern == pattern);
    let mut emitter = own.or(emitters.first())?.clone();
    if own.is_none() {
        emitter.pattern = pattern;
        emitter.with.clear();
    }
    emitter.delay = 0.0;
    Some(emitter)
}

/// A field that left the emitter outside would end all its bullets as they were fired.
fn fits_in_added_field<const N: usize>(
    scene: &Scene<N>,
    emitter: &Emitter<N>,
    layout: Layout,
) -> bool {
    let carrier = scene
        .bodies()
        .find(|&(body, _)| emitter.carrier == Some(body));
    let position = match carrier {
        Some((_, body)) => body.position + body.rotation.apply(emitter.position),
        None => emitter.position,
    };
    let field = layout.field::<N>();
    Bounds::new(field.min, field.max).contains(position)
}

/// The scene's player. If it has none, it is given one.
fn ensure_player<const N: usize>(scene: &mut Scene<N>, layout: Layout) -> BodyHandle {
    if let Ok(player) = scene.body(PLAYER) {
        return player;
    }
    let field = field_of(scene).unwrap_or(layout.field());
    let radius = (field.max - field.min).max_abs() / PLAYER_RADII_PER_FIELD;
    let position = field.point(Vector(layout.player).resize());
    let body = Body::new(Shape::Circle(radius)).at(position);
    scene.placements.bodies.push(PLAYER, body)
}

/// The scene's bounds or field.
fn field_of<const N: usize>(scene: &Scene<N>) -> Option<Field<N>> {
    let of_bounds = |Bounds { min, max }: Bounds<N>| Field {
        min,
        max,
        margin: 0.0,
    };
    let settings = &scene.settings;
    settings.bounds.map(of_bounds).or(settings.field)
}

/// As [`field_of`]. If the scene has neither, it is given the layout's field.
fn ensure_field<const N: usize>(scene: &mut Scene<N>, layout: Layout) -> Field<N> {
    field_of(scene).unwrap_or_else(|| *scene.settings.field.insert(layout.field()))
}

/// Previews of a BulletML file on its own.
#[cfg(feature = "bulletml")]
mod bulletml {
    use std::path::Path;

    use super::{Document, LAYOUT_2D, Layout, play_pattern};
    use crate::load::diagnostics::whole_file_error;
    use crate::load::xml;
    use crate::{BulletMl, Error, Scene};

    /// The definitions that the file is played with, and the name of their pattern.
    const DEFINITIONS: &str = "[projectile.bullet]
            shape = { circle = 2 }
            look = { sprite = 'rice', size = [11, 6], colour = '#ff6ea8' }
            [pattern.top]
            projectile = 'bullet'";
    const PATTERN: &str = "top";

    // Most published BulletML was written for fields of these sizes.
    const VERTICAL: Layout = Layout {
        field_size: [300.0, 400.0, 0.0],
        ..LAYOUT_2D
    };
    const HORIZONTAL: Layout = Layout {
        field_size: [400.0, 300.0, 0.0],
        emitter: [0.75, 0.5, 0.5],
        player: [0.125, 0.5, 0.5],
    };

    pub fn is_bulletml(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("xml") || extension.eq_ignore_ascii_case("bml")
    }

    pub fn preview(
        document: &mut Document,
        path: &Path,
        pattern: Option<&str>,
    ) -> Result<Scene<2>, Error> {
        let root = document.parse(Path::new("<preview>"), DEFINITIONS)?;
        let mut definitions = document.read_definitions();
        let file = xml::read_file(&mut document.sources, path);
        let file = file.map_err(|message| whole_file_error(path, message))?;
        let Some(bulletml) = document.attach_bulletml(PATTERN, file) else {
            return Err(document.sources.error());
        };
        let layout = layout_of(&bulletml);
        if let Some(definition) = definitions.patterns.get_mut(PATTERN) {
            definition.bulletml = Some(bulletml);
        }
        let mut scene = document.finish_scene(root, definitions)?;
        play_pattern(&mut scene, pattern.unwrap_or(PATTERN), layout)?;
        Ok(scene)
    }

    fn layout_of(bulletml: &BulletMl) -> Layout {
        let root = bulletml.0.first();
        match root.and_then(|root| root.kind.as_deref()) {
            Some("horizontal") => HORIZONTAL,
            _ => VERTICAL,
        }
    }
}
