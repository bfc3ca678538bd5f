//! The render pipeline, and its variants.

use bevy::asset::load_embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::view::ViewUniform;
use bevy::shader::ShaderDefVal;

use super::draw::BatchUniform;

#[derive(Resource)]
pub(super) struct Pipeline {
    pub layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub dimensions: usize,
    /// The layout of a mesh's positions and normals, or `None` for a sprite.
    pub mesh: Option<VertexBufferLayout>,
    pub writes_depth: bool,
    pub format: TextureFormat,
    pub samples: u32,
    pub compositing_space: Option<CompositingSpace>,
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

impl Key {
    /// Returns the layout of the library's `Instance`: three vectors, and a padded colour.
    fn instance_layout(&self) -> VertexBufferLayout {
        let vector = if self.dimensions == 2 {
            VertexFormat::Float32x2
        } else {
            VertexFormat::Float32x3
        };
        let formats = [vector, vector, vector, VertexFormat::Unorm8x4];
        let mut layout = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, formats);
        layout.array_stride = 4 * vector.size();
        layout
    }

    fn shader_defs(&self) -> Vec<ShaderDefVal> {
        let mut defs = Vec::new();
        if self.dimensions == 2 {
            defs.push("WORLD_2D".into());
        }
        if self.mesh.is_some() {
            defs.push("MESH".into());
        }
        match self.compositing_space {
            Some(CompositingSpace::Srgb) => defs.push("SRGB_OUTPUT".into()),
            Some(CompositingSpace::Oklab) => defs.push("OKLAB_OUTPUT".into()),
            _ => {}
        }
        defs
    }
}

impl SpecializedRenderPipeline for Pipeline {
    type Key = Key;

    fn specialize(&self, key: Key) -> RenderPipelineDescriptor {
        let shader_defs = key.shader_defs();
        let mut buffers = vec![key.instance_layout()];
        let mut primitive = PrimitiveState::default();
        if let Some(mesh) = key.mesh {
            buffers.push(mesh);
            primitive.cull_mode = Some(Face::Back);
        } else {
            primitive.topology = PrimitiveTopology::TriangleStrip;
        }
        // With premultiplied alpha, an additive look only has to output an alpha of 0.
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        RenderPipelineDescriptor {
            label: Some("enfilade".into()),
            layout: vec![self.layout.clone()],
            primitive,
            vertex: VertexState {
                shader: self.shader.clone(),
                shader_defs: shader_defs.clone(),
                buffers,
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
                // 2D cameras use the same format.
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
