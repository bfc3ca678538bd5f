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
    pub fn add(&mut self, shape: impl Into<Mesh>, place: Transform, colour: Color) -> &mut Self {
        let shape = shape.into().transformed_by(place);
        let colours = vec![colour.to_linear().to_f32_array(); shape.count_vertices()];
        let shape = shape.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours);
        match &mut self.0 {
            Some(mesh) => mesh
                .merge(&shape)
                .expect("Bevy's shapes have the same attributes"),
            None => self.0 = Some(shape),
        }
        self
    }

    /// A box, by its full sizes and its middle.
    pub fn block(
        &mut self,
        size: impl Into<Vec3>,
        middle: impl Into<Vec3>,
        colour: Color,
    ) -> &mut Self {
        self.add(
            Cuboid::from_size(size.into()),
            Transform::from_translation(middle.into()),
            colour,
        )
    }

    /// A cylinder along x, from one place on that axis to another.
    pub fn tube(&mut self, radius: f32, [from, to]: [f32; 2], colour: Color) -> &mut Self {
        let place = Transform::from_xyz(from.midpoint(to), 0.0, 0.0)
            .with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        self.add(
            Cylinder::new(radius, to - from).mesh().resolution(12),
            place,
            colour,
        )
    }
}

/// Turns models into things to spawn.
#[derive(SystemParam)]
pub struct Workshop<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

/// A material for all the parts of one thing, so that they blacken together.
#[derive(Component, Clone)]
pub struct Finish(Handle<StandardMaterial>);

impl Workshop<'_> {
    pub fn finish(&mut self) -> Finish {
        Finish(self.materials.add(StandardMaterial {
            perceptual_roughness: 0.9,
            reflectance: 0.15,
            ..default()
        }))
    }

    pub fn part(
        &mut self,
        model: &mut Model,
        finish: &Finish,
    ) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        let mesh = model.0.take().map(|mesh| self.meshes.add(mesh));
        (
            Mesh3d(mesh.unwrap_or_default()),
            MeshMaterial3d(finish.0.clone()),
        )
    }

    /// Blackens a thing as its share of health falls.
    pub fn scorch(&mut self, finish: &Finish, health: f32) {
        let light = if health > 0.0 {
            0.5 + 0.5 * health
        } else {
            0.22
        };
        let colour = Color::srgb(light, light, light);
        if let Some(mut material) = self
            .materials
            .get_mut(&finish.0)
            .filter(|material| material.base_color != colour)
        {
            material.base_color = colour;
        }
    }
}
