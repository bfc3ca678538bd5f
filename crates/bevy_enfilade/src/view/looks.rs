//! The sprites, meshes and beams that definitions' names stand for.

use bevy::asset::AssetPath;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::{Look, WeaponId};

use super::View;
use super::sprite_files::SpriteFile;

/// The built-in sprites, in the shader's order. The first serves for any name that is not known.
pub(crate) const SHAPES: [&str; 9] = [
    "orb", "rice", "diamond", "arrow", "star", "ring", "beam", "streak", "spark",
];

/// The sprites and meshes that looks name, and the looks of beams. A name of yours hides a built-in one.
#[derive(Resource, Default)]
pub struct Looks {
    /// Each with its part of the image, from 0 to 1.
    sprites: HashMap<String, (Handle<Image>, Rect)>,
    /// By the arsenal that names each, and that name.
    pub(super) files: HashMap<(Option<AssetPath<'static>>, String), SpriteFile>,
    meshes: HashMap<String, Handle<Mesh>>,
    beams: HashMap<WeaponId, (Color, f32)>,
}

/// What a batch's instances are drawn as.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// By its place in [`SHAPES`].
    Shape(usize),
    Sprite(AssetId<Image>, Rect),
    Mesh(AssetId<Mesh>),
}

const WHOLE: Rect = Rect {
    min: Vec2::ZERO,
    max: Vec2::ONE,
};

impl Looks {
    /// Names an image, which points along +x. Its greys take each projectile's colour.
    pub fn add_sprite(&mut self, name: impl Into<String>, image: Handle<Image>) -> &mut Self {
        self.sprites.insert(name.into(), (image, WHOLE));
        self
    }

    /// Names the cells of an atlas, in order.
    pub fn add_atlas(
        &mut self,
        image: Handle<Image>,
        layout: &TextureAtlasLayout,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> &mut Self {
        let size = layout.size.as_vec2();
        for (name, cell) in names.into_iter().zip(&layout.textures) {
            let part = Rect {
                min: cell.min.as_vec2() / size,
                max: cell.max.as_vec2() / size,
            };
            self.sprites.insert(name.into(), (image.clone(), part));
        }
        self
    }

    /// Names a mesh of triangles with normals, which points along +x and is scaled by the look's size.
    pub fn add_mesh(&mut self, name: impl Into<String>, mesh: Handle<Mesh>) -> &mut Self {
        self.meshes.insert(name.into(), mesh);
        self
    }

    /// Gives a weapon's beam a colour and a width, or gives its hitscan shots tracers.
    pub fn add_beam(
        &mut self,
        weapon: impl Into<WeaponId>,
        colour: impl Into<Color>,
        width: f32,
    ) -> &mut Self {
        self.beams.insert(weapon.into(), (colour.into(), width));
        self
    }

    pub(crate) fn beam(&self, weapon: WeaponId) -> Option<(Color, f32)> {
        self.beams.get(&weapon).copied()
    }

    pub(crate) fn form<const N: usize>(&self, look: &Look, view: &View<N>) -> Form {
        if let Some(mesh) = look
            .mesh
            .as_ref()
            .filter(|_| N == 3)
            .and_then(|name| self.meshes.get(name))
        {
            return Form::Mesh(mesh.id());
        }
        let Some(name) = &look.sprite else {
            return Form::Shape(0);
        };
        if let Some((image, part)) = self.sprites.get(name) {
            Form::Sprite(image.id(), *part)
        } else if let Some(shape) = SHAPES.iter().position(|shape| shape == name) {
            Form::Shape(shape)
        } else {
            let file = self.files.get(&(view.source.clone(), name.clone()));
            // A bullet must be seen even while its file is loading, missing or broken.
            file.and_then(SpriteFile::image)
                .map_or(Form::Shape(0), |image| Form::Sprite(image, WHOLE))
        }
    }
}

/// A mesh that fills the cube of side 1, or a sphere for a name that is not known.
fn built_in_mesh(name: &str) -> Mesh {
    let along_x = |mesh: Mesh| mesh.rotated_by(Quat::from_rotation_arc(Vec3::Y, Vec3::X));
    match name {
        "box" => Cuboid::default().into(),
        "cone" => along_x(Cone::default().mesh().resolution(12).into()),
        "capsule" => along_x(
            Capsule3d::new(0.25, 0.5)
                .mesh()
                .longitudes(12)
                .latitudes(8)
                .into(),
        )
        .scaled_by(vec3(1.0, 2.0, 2.0)),
        _ => Sphere::default().mesh().uv(14, 10),
    }
}

/// Loads the files and makes the meshes that looks name, as each is first drawn.
pub(super) fn load_named<const N: usize>(
    views: Query<&View<N>>,
    mut looks: ResMut<Looks>,
    assets: Option<Res<AssetServer>>,
    images: Option<Res<Assets<Image>>>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
) {
    for (view, batch) in views
        .iter()
        .flat_map(|view| view.data.batches.iter().map(move |batch| (view, batch)))
    {
        if let Some((name, meshes)) = batch.look.mesh.as_ref().zip(meshes.as_mut())
            && !looks.meshes.contains_key(name)
        {
            looks.add_mesh(name, meshes.add(built_in_mesh(name)));
        }
        if let Some((name, assets)) = batch.look.sprite.as_ref().zip(assets.as_ref())
            && images.is_some()
            && name.to_lowercase().ends_with(".png")
            && !looks.sprites.contains_key(name)
        {
            let load = || SpriteFile::load(assets, view.source.as_ref(), name);
            looks
                .files
                .entry((view.source.clone(), name.clone()))
                .or_insert_with(load);
        }
    }
}
