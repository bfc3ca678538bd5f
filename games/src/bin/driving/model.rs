//! Models, built of coloured blocks. Each points along +x.

use std::f32::consts::FRAC_PI_2;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub const STEEL: Color = Color::srgb(0.36, 0.38, 0.42);
pub const RUBBER: Color = Color::srgb(0.09, 0.09, 0.1);
pub const GLASS: Color = Color::srgb(0.16, 0.25, 0.35);
pub const WHITE: Color = Color::srgb(0.93, 0.92, 0.88);

/// One mesh, with its colours in its vertices.
#[derive(Default)]
pub struct Model(Option<Mesh>);

impl Model {
    pub fn add(&mut self, shape: impl Into<Mesh>, transform: Transform, colour: Color) {
        let shape = shape.into().transformed_by(transform);
        let colours = vec![colour.to_linear().to_f32_array(); shape.count_vertices()];
        let shape = shape.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours);
        match &mut self.0 {
            Some(mesh) => mesh
                .merge(&shape)
                .expect("Bevy's shapes have the same attributes"),
            None => self.0 = Some(shape),
        }
    }

    /// Adds a box of this full size.
    pub fn block(&mut self, size: impl Into<Vec3>, centre: impl Into<Vec3>, colour: Color) {
        let transform = Transform::from_translation(centre.into());
        self.add(Cuboid::from_size(size.into()), transform, colour);
    }

    /// Adds a cylinder along the x axis, between two values of x.
    pub fn tube(&mut self, radius: f32, [from, to]: [f32; 2], colour: Color) {
        let cylinder = Cylinder::new(radius, to - from).mesh().resolution(12);
        let transform = Transform::from_xyz(from.midpoint(to), 0.0, 0.0)
            .with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        self.add(cylinder, transform, colour);
    }
}

/// Turns models into meshes and materials.
#[derive(SystemParam)]
pub struct ModelAssets<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

/// The one material of all the parts of a car or a tower, so that they blacken together.
#[derive(Component, Clone)]
pub struct SharedMaterial(Handle<StandardMaterial>);

impl ModelAssets<'_> {
    pub fn new_material(&mut self) -> SharedMaterial {
        SharedMaterial(self.materials.add(StandardMaterial {
            perceptual_roughness: 0.9,
            reflectance: 0.15,
            ..default()
        }))
    }

    /// Returns the components that draw a model.
    pub fn build(
        &mut self,
        model: Model,
        material: &SharedMaterial,
    ) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        let mesh = model.0.map(|mesh| self.meshes.add(mesh));
        let material = MeshMaterial3d(material.0.clone());
        (Mesh3d(mesh.unwrap_or_default()), material)
    }

    /// Blackens a material as `health` falls from 1 to 0.
    pub fn scorch(&mut self, material: &SharedMaterial, health: f32) {
        let brightness = if health > 0.0 {
            0.5 + 0.5 * health
        } else {
            0.22
        };
        let colour = Color::srgb(brightness, brightness, brightness);
        if let Some(mut material) = self.materials.get_mut(&material.0)
            && material.base_color != colour
        {
            material.base_color = colour;
        }
    }
}
