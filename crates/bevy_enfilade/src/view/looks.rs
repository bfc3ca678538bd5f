//! The sprites, meshes and beams that definitions' names stand for.

use bevy::asset::AssetPath;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::{Look, WeaponId};

use super::View;
use super::sprite_files::SpriteFile;

/// The built-in sprites, in the shader's order.
pub(crate) const SHAPES: [&str; 9] = [
    "orb", "rice", "diamond", "arrow", "star", "ring", "beam", "streak", "spark",
];
/// The orb, which stands in for any sprite that is not known.
const FALLBACK_SHAPE: Drawable = Drawable::Shape(0);
pub(crate) const BEAM_SHAPE: Drawable = Drawable::Shape(6);

/// The UV rectangle of a whole image.
const WHOLE_IMAGE: Rect = Rect {
    min: Vec2::ZERO,
    max: Vec2::ONE,
};

/// Gives your own images and meshes names that a projectile's `look` can use, and styles beams.
///
/// A name that you add hides a built-in one. You need not add a PNG file: a `look` can give its
/// path.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn add_looks(mut looks: ResMut<Looks>, assets: Res<AssetServer>) {
///     // For projectiles with `look = { sprite = "bolt" }`.
///     looks.add_sprite("bolt", assets.load("bolt.png"));
///     // For the weapon called `laser`.
///     looks.add_beam("laser", Color::srgb(1.0, 0.2, 0.5), 4.0);
/// }
/// ```
#[derive(Resource, Default)]
pub struct Looks {
    /// Each with its UV rectangle.
    sprites: HashMap<String, (Handle<Image>, Rect)>,
    /// By the path of the arsenal that names the file, and the name that it uses.
    pub(super) files: HashMap<(Option<AssetPath<'static>>, String), SpriteFile>,
    meshes: HashMap<String, Handle<Mesh>>,
    beams: HashMap<WeaponId, BeamLook>,
}

#[derive(Clone, Copy)]
pub(crate) struct BeamLook {
    pub colour: Color,
    pub width: f32,
}

/// What a batch's instances are drawn as.
#[derive(Clone, Copy)]
pub(crate) enum Drawable {
    /// An index in [`SHAPES`].
    Shape(usize),
    /// An image, and a UV rectangle in it.
    Sprite(AssetId<Image>, Rect),
    Mesh(AssetId<Mesh>),
}

impl Looks {
    /// Adds an image as a sprite. It should point along +x. Its greys are tinted with each
    /// projectile's colour.
    pub fn add_sprite(&mut self, name: impl Into<String>, image: Handle<Image>) -> &mut Self {
        self.sprites.insert(name.into(), (image, WHOLE_IMAGE));
        self
    }

    /// Adds the cells of a texture atlas as sprites, with one name for each cell, in order.
    pub fn add_atlas(
        &mut self,
        image: Handle<Image>,
        layout: &TextureAtlasLayout,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> &mut Self {
        let size = layout.size.as_vec2();
        for (name, cell) in names.into_iter().zip(&layout.textures) {
            let uv_rect = Rect {
                min: cell.min.as_vec2() / size,
                max: cell.max.as_vec2() / size,
            };
            self.sprites.insert(name.into(), (image.clone(), uv_rect));
        }
        self
    }

    /// Adds a mesh for 3D looks. It must be triangles with normals, and should point along +x. The
    /// look's `size` scales it.
    pub fn add_mesh(&mut self, name: impl Into<String>, mesh: Handle<Mesh>) -> &mut Self {
        self.meshes.insert(name.into(), mesh);
        self
    }

    /// Sets the colour and width of a weapon's beam. For a hitscan weapon, it turns on tracers of
    /// that colour and width.
    pub fn add_beam(
        &mut self,
        weapon: impl Into<WeaponId>,
        colour: impl Into<Color>,
        width: f32,
    ) -> &mut Self {
        let colour = colour.into();
        self.beams.insert(weapon.into(), BeamLook { colour, width });
        self
    }

    pub(crate) fn beam(&self, weapon: WeaponId) -> Option<BeamLook> {
        self.beams.get(&weapon).copied()
    }

    pub(crate) fn drawable<const N: usize>(&self, look: &Look, view: &View<N>) -> Drawable {
        if N == 3
            && let Some(name) = &look.mesh
            && let Some(mesh) = self.meshes.get(name)
        {
            return Drawable::Mesh(mesh.id());
        }
        let Some(name) = &look.sprite else {
            return FALLBACK_SHAPE;
        };
        if let Some((image, uv_rect)) = self.sprites.get(name) {
            return Drawable::Sprite(image.id(), *uv_rect);
        }
        if let Some(index) = SHAPES.iter().position(|shape| shape == name) {
            return Drawable::Shape(index);
        }
        let file = self.files.get(&(view.arsenal_path.clone(), name.clone()));
        match file.and_then(SpriteFile::image) {
            Some(image) => Drawable::Sprite(image, WHOLE_IMAGE),
            // A bullet must be seen even while its file is loading, missing or broken.
            None => FALLBACK_SHAPE,
        }
    }
}

/// Returns a mesh that fills the unit cube. A name that is not known gives a sphere.
fn built_in_mesh(name: &str) -> Mesh {
    let y_to_x = Quat::from_rotation_arc(Vec3::Y, Vec3::X);
    match name {
        "box" => Cuboid::default().into(),
        "cone" => Mesh::from(Cone::default().mesh().resolution(12)).rotated_by(y_to_x),
        "capsule" => {
            let capsule = Capsule3d::new(0.25, 0.5).mesh().longitudes(12).latitudes(8);
            let along_x = Mesh::from(capsule).rotated_by(y_to_x);
            along_x.scaled_by(vec3(1.0, 2.0, 2.0))
        }
        _ => Sphere::default().mesh().uv(14, 10),
    }
}

/// Loads the files and builds the meshes that looks name, as each is first drawn.
pub(super) fn load_look_assets<const N: usize>(
    views: Query<&View<N>>,
    mut looks: ResMut<Looks>,
    assets: Option<Res<AssetServer>>,
    images: Option<Res<Assets<Image>>>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
) {
    for view in &views {
        for batch in &view.data.batches {
            if let Some(name) = &batch.look.mesh
                && let Some(meshes) = &mut meshes
                && !looks.meshes.contains_key(name)
            {
                looks.add_mesh(name, meshes.add(built_in_mesh(name)));
            }
            if let Some(name) = &batch.look.sprite
                && let Some(assets) = &assets
                && images.is_some()
                && name.to_lowercase().ends_with(".png")
                && !looks.sprites.contains_key(name)
            {
                let key = (view.arsenal_path.clone(), name.clone());
                let load = || SpriteFile::load(assets, view.arsenal_path.as_ref(), name);
                looks.files.entry(key).or_insert_with(load);
            }
        }
    }
}
