//! The render pipeline, and its variants.

use bevy::asset::load_embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::view::ViewUniform;

use super::draw::BatchUniform;

#[derive(Resource)]
pub(super) struct Pipeline {
    pub layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub dimensions: usize,
    /// Its positions and normals; `None` for a sprite.
    pub mesh: Option<VertexBufferLayout>,
    pub writes_depth: bool,
    pub format: TextureFormat,
    pub samples: u32,
    pub space: Option<CompositingSpace>,
}

pub(super) fn init(mut commands: Commands, assets: Res<AssetServer>) {
    let entries = (
        uniform_buffer::<ViewUniform>(true),
        uniform_buffer::<BatchUniform>(true),
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    );
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries);
    commands.insert_resource(Pipeline {
        layout: BindGroupLayoutDescriptor::new("enfilade", &entries),
        shader: load_embedded_asset!(&*assets, "projectiles.wgsl"),
    });
}

impl SpecializedRenderPipeline for Pipeline {
    type Key = Key;

    fn specialize(&self, key: Key) -> RenderPipelineDescriptor {
        let vector = if key.dimensions == 2 {
            VertexFormat::Float32x2
        } else {
            VertexFormat::Float32x3
        };
        let formats = [vector, vector, vector, VertexFormat::Unorm8x4];
        let mut instances =
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, formats);
        instances.array_stride = 4 * vector.size();
        let switches = [
            ("FLAT", key.dimensions == 2),
            ("MESH", key.mesh.is_some()),
            ("SRGB_OUTPUT", key.space == Some(CompositingSpace::Srgb)),
            ("OKLAB_OUTPUT", key.space == Some(CompositingSpace::Oklab)),
        ];
        let shader_defs: Vec<_> = switches
            .into_iter()
            .filter(|&(_, is_on)| is_on)
            .map(|(name, _)| name.into())
            .collect();
        // Premultiplied, so that an additive look only has to give no opacity.
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        RenderPipelineDescriptor {
            label: Some("enfilade".into()),
            layout: vec![self.layout.clone()],
            primitive: match key.mesh {
                Some(_) => PrimitiveState {
                    cull_mode: Some(Face::Back),
                    ..default()
                },
                None => PrimitiveState {
                    topology: PrimitiveTopology::TriangleStrip,
                    ..default()
                },
            },
            vertex: VertexState {
                shader: self.shader.clone(),
                shader_defs: shader_defs.clone(),
                buffers: [instances].into_iter().chain(key.mesh).collect(),
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs,
                targets: vec![Some(ColorTargetState {
                    format: key.format,
                    blend,
                    write_mask: ColorWrites::ALL,
                })],
                ..default()
            }),
            depth_stencil: Some(DepthStencilState {
                // 2D cameras have the same.
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(key.writes_depth),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState {
                count: key.samples,
                ..default()
            },
            ..default()
        }
    }
}
