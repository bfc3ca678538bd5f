//! What the shaders draw, read back from a texture.

use std::sync::mpsc::channel;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::image::ImageSampler;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_enfilade::prelude::*;

use crate::support::*;

const SIDE: u32 = 128;

/// A camera that sees from -64 to 64, on black.
struct Studio {
    app: App,
    target: Handle<Image>,
    picture: Image,
}

impl Studio {
    fn new(camera: impl Bundle, assets: &std::path::Path) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(AssetPlugin {
                file_path: assets.display().to_string(),
                watch_for_changes_override: Some(false),
                ..default()
            })
            .disable::<LogPlugin>()
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        // The examples add it in the usual order.
        let mut app = app_with((EnfiladePlugin::default(), plugins, EnfiladeDebugPlugin));
        let target = app.world_mut().add_asset(Image::new_target_texture(
            SIDE,
            SIDE,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let scaling_mode = ScalingMode::FixedVertical {
            viewport_height: SIDE as f32,
        };
        let projection = Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        });
        app.insert_resource(ClearColor(Color::BLACK));
        show_gizmos(&mut app, false);
        app.spawn((
            camera,
            projection,
            Tonemapping::None,
            DebandDither::Disabled,
            RenderTarget::from(target.clone()),
        ));
        Self {
            app,
            target,
            picture: default(),
        }
    }

    fn scene<const N: usize>(&mut self, text: &str) -> Entity {
        let scene = self.app.arsenal(text);
        self.app.spawn(Arena::<N>::scene(scene))
    }

    /// Until these sprites have loaded or failed, they are drawn as orbs.
    fn wait_for_files(&mut self, paths: &[&'static str]) {
        let assets = self.app.world().resource::<AssetServer>().clone();
        let state = |path: &str| {
            assets
                .get_path_id(path.to_owned())
                .map(|id| assets.load_state(id))
        };
        let is_done =
            |path: &&str| state(path).is_some_and(|state| state.is_loaded() || state.is_failed());
        self.app.until("the sprites", |_| paths.iter().all(is_done));
        self.app.frames(3);
    }

    /// Takes pictures until something is drawn at a point.
    fn shoot_until_lit(&mut self, x: i32, y: i32) {
        for _ in 0..100 {
            let (sender, receiver) = channel();
            let screenshot = Screenshot::image(self.target.clone());
            self.app
                .world_mut()
                .spawn(screenshot)
                .observe(move |shot: On<ScreenshotCaptured>| {
                    sender.send(shot.image.clone()).ok();
                });
            self.app.until("a picture", |_| {
                receiver
                    .try_recv()
                    .map(|picture| self.picture = picture)
                    .is_ok()
            });
            if self.pixel(x, y) != Vec3::ZERO {
                return;
            }
        }
        panic!("nothing is drawn at {x}, {y}");
    }

    /// In sRGB.
    fn pixel(&self, x: i32, y: i32) -> Vec3 {
        let middle = SIDE as i32 / 2;
        self.picture
            .get_color_at((middle + x) as u32, (middle - y) as u32)
            .unwrap()
            .to_srgba()
            .to_vec3()
    }
}

fn show_gizmos(app: &mut App, are_shown: bool) {
    app.world_mut()
        .resource_mut::<GizmoConfigStore>()
        .config_mut::<EnfiladeGizmos>()
        .0
        .enabled = are_shown;
}

/// A row of texels.
fn greys(greys: &[f32]) -> Image {
    let bytes = greys
        .iter()
        .flat_map(|&grey| Srgba::rgb(grey, grey, grey).to_u8_array())
        .collect();
    let size = Extent3d {
        width: greys.len() as u32,
        height: 1,
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    Image {
        sampler: ImageSampler::nearest(),
        ..image
    }
}

fn shot(name: &str, look: &str, position: &[i32]) -> String {
    let velocity = vec![0; position.len()];
    format!(
        "[projectile.{name}]\nlifetime = 'forever'\nlook = {{ {look} }}\n[[shot]]\nprojectile = '{name}'\nposition = {position:?}\nvelocity = {velocity:?}\n"
    )
}

fn tints<const N: usize>(studio: &mut Studio) {
    let ramp = studio.app.world_mut().add_asset(greys(&[0.25, 0.5, 0.75]));
    studio
        .app
        .world_mut()
        .resource_mut::<Looks>()
        .add_sprite("ramp", ramp);
    let look = format!(
        "sprite = 'ramp', colour = '#ff0000', size = {:?}",
        &[60, 10, 10][..N]
    );
    studio.scene::<N>(&format!(
        "world.dimensions = {N}\n{}",
        shot("tinted", &look, &[0, 50, 0][..N])
    ));
    studio.shoot_until_lit(0, 50);
    assert_near(studio.pixel(-20, 50), vec3(0.5, 0.0, 0.0));
    assert_near(studio.pixel(0, 50), vec3(1.0, 0.0, 0.0));
    assert_near(studio.pixel(20, 50), vec3(1.0, 0.5, 0.5));
    assert_eq!(studio.pixel(0, 40), Vec3::ZERO);
}

#[test]
#[ignore = "needs a GPU, or a driver in software"]
fn in_2d_tints_atlases_files_blending_layers_and_lasers() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    greys(&[0.25])
        .try_into_dynamic()
        .unwrap()
        .save(folder.path().join("art/dark.png"))
        .unwrap();
    let file = shot(
        "file",
        "sprite = 'dark.png', colour = '#00ff00', size = [9, 9]",
        &[50, 50],
    );
    std::fs::write(folder.path().join("art/scene.toml"), file).unwrap();
    let mut studio = Studio::new(Camera2d, folder.path());
    tints::<2>(&mut studio);

    let scene = studio
        .app
        .world()
        .resource::<AssetServer>()
        .load("art/scene.toml");
    studio.app.spawn(Arena2d::scene(scene));
    studio.wait_for_files(&["art/dark.png"]);
    studio.shoot_until_lit(50, 50);
    assert_near(studio.pixel(50, 50), vec3(0.0, 0.5, 0.0));

    let atlas = studio.app.world_mut().add_asset(greys(&[1.0, 0.5]));
    let layout = TextureAtlasLayout::from_grid(UVec2::ONE, 2, 1, None, None);
    let mut looks = studio.app.world_mut().resource_mut::<Looks>();
    looks.add_atlas(atlas, &layout, ["white", "flat"]).add_beam(
        "ray",
        Color::srgb(0.0, 0.0, 1.0),
        12.0,
    );
    let flat = |name, rest: &str, x| {
        shot(
            name,
            &format!("sprite = 'flat', size = [9, 9], {rest}"),
            &[x, 20],
        )
    };
    let shots = [
        flat("under", "colour = '#ff0000'", -40),
        flat("added", "colour = '#00ff00', additive = true, layer = 1", -40),
        flat("over", "colour = '#00ff00', layer = 2", -20),
        flat("hidden", "colour = '#ff0000'", -20),
        flat("behind", "colour = '#ff0000'", 0),
        flat("ahead", "colour = '#ff0000', layer = 2", 20),
        shot("orb", "colour = '#00ff00', size = [20, 20]", &[45, 20]),
        "[projectile.laser]\nlaser = { length = 40, width = 12 }\nlifetime = 'forever'\nlook.colour = '#ff0000'
         [[shot]]\nprojectile = 'laser'\nposition = [-50, -10]\nvelocity = [0, 0]
         [weapon.ray]\nbeam = { damage_per_second = 1 }\nrange = 40\n[[gun]]\nweapon = 'ray'\nposition = [10, -10]"
            .to_owned(),
    ];
    studio.scene::<2>(&shots.concat());
    studio.app.spawn((
        Sprite::from_color(Color::srgb(0.0, 0.0, 1.0), vec2(40.0, 9.0)),
        Transform::from_xyz(10.0, 20.0, 1.0),
    ));
    let [moved, unseen, hidden] =
        [0, 20, 40].map(|x| studio.scene::<2>(&shot("dot", "size = [8, 8]", &[x, -40])));
    studio
        .app
        .insert(moved, at(-40.0, 40.0).with_scale(Vec3::splat(2.0)));
    studio.app.insert(unseen, RenderLayers::layer(1));
    studio.app.insert(hidden, Visibility::Hidden);
    studio.app.frames(3);
    studio.shoot_until_lit(-8, 20);
    for (x, y, wanted) in [
        (-40, 20, vec3(1.0, 1.0, 0.0)),
        (-20, 20, Vec3::Y),
        (0, 20, Vec3::Z),
        (20, 20, Vec3::X),
        (45, 20, Vec3::ONE),
        (53, 20, Vec3::Y),
        (-15, -10, Vec3::ONE),
        (-15, -14, Vec3::X),
        (-5, -10, Vec3::ZERO),
        (45, -14, Vec3::Z),
        (-40, -40, Vec3::ONE),
        (20, -40, Vec3::ZERO),
        (40, -40, Vec3::ZERO),
    ] {
        assert!(
            studio.pixel(x, y).distance(wanted) < 0.1,
            "{} at {x}, {y} is not {wanted}",
            studio.pixel(x, y)
        );
    }
}

#[test]
#[ignore = "needs a GPU, or a driver in software"]
fn no_sprite_file_stops_the_game_or_hides_a_bullet() {
    let folder = tempfile::tempdir().unwrap();
    let save = |image: Image, name: &str| {
        image
            .try_into_dynamic()
            .unwrap()
            .save(folder.path().join(name))
            .unwrap()
    };
    let dark = greys(&[0.25]).try_into_dynamic().unwrap();
    dark.to_luma16()
        .save(folder.path().join("grey16.png"))
        .unwrap();
    dark.to_luma_alpha16()
        .save(folder.path().join("alpha16.png"))
        .unwrap();
    dark.to_rgb16()
        .save(folder.path().join("colour16.png"))
        .unwrap();
    save(greys(&[0.25; 100_000]), "vast.png");
    std::fs::write(folder.path().join("torn.png"), "not a picture").unwrap();
    let files = [
        "grey16.png",
        "alpha16.png",
        "colour16.png",
        "vast.png",
        "torn.png",
        "absent.png",
        "../outside.png",
    ];

    let mut studio = Studio::new(Camera2d, folder.path());
    let whole_numbers = Image::new_fill(
        default(),
        TextureDimension::D2,
        &[0; 2],
        TextureFormat::R16Uint,
        default(),
    );
    let whole_numbers = studio.app.world_mut().add_asset(whole_numbers);
    studio
        .app
        .world_mut()
        .resource_mut::<Looks>()
        .add_sprite("unfit", whole_numbers);
    let places = (-55..).step_by(15);
    let shots = files
        .iter()
        .chain(&["unfit"])
        .zip(places.clone())
        .map(|(file, x)| {
            shot(
                &format!("at{x}"),
                &format!("sprite = '{file}', colour = '#00ff00', size = [14, 14]"),
                &[x, 0],
            )
        });
    studio.scene::<2>(&shots.collect::<String>());
    studio.wait_for_files(&files[..6]);
    studio.shoot_until_lit(-55, 0);
    for (file, x) in files.into_iter().zip(places) {
        let wanted = if file.contains("16") {
            vec3(0.0, 0.5, 0.0)
        } else {
            Vec3::ONE
        };
        assert!(
            studio.pixel(x, 0).distance(wanted) < 0.02,
            "{file} is drawn as {}",
            studio.pixel(x, 0)
        );
    }
    assert!(studio.app.should_exit().is_none());
    assert_eq!(times_logged("vast.png is 100000 by 1"), 1);
    assert_eq!(times_logged("`../outside.png` is outside the assets"), 1);
}

#[test]
#[ignore = "needs a GPU, or a driver in software"]
fn the_debug_plugin_outlines_a_body() {
    let mut studio = Studio::new(Camera2d, "assets".as_ref());
    show_gizmos(&mut studio.app, true);
    studio.scene::<2>("body = [{ position = [10, 0], shape = { circle = 30 } }]");
    studio.shoot_until_lit(10, 30);
    assert_eq!(studio.pixel(10, 0), Vec3::ZERO);
}

#[test]
#[ignore = "needs a GPU, or a driver in software"]
fn in_3d_tints_meshes_depth_and_tracers() {
    let mut studio = Studio::new(Camera3d::default(), "assets".as_ref());
    tints::<3>(&mut studio);

    studio
        .app
        .world_mut()
        .resource_mut::<Looks>()
        .add_beam("rail", Color::WHITE, 6.0);
    let shots = [
        shot("near", "mesh = 'box', colour = '#00ff00', size = [20, 20, 20]", &[0, 0, 0]),
        shot("far", "mesh = 'sphere', colour = '#ff0000', size = [40, 40, 40], layer = 1", &[0, 0, -50]),
        shot("covered", "size = [8, 8, 8], layer = 2", &[0, 0, -20]),
        "[projectile.slug]\n[weapon.rail]\nprojectile = 'slug'\nhitscan = true\nrange = 50\ncooldown = 0.01
         [[gun]]\nweapon = 'rail'\nposition = [-50, -40, 0]\n[[gun]]\nweapon = 'rail'\nposition = [-50, -55, 0]
         [[wall]]\nposition = [-20, -55, 0]\nshape = { sphere = 1 }"
            .to_owned(),
    ];
    studio.scene::<3>(&format!("world.dimensions = 3\n{}", shots.concat()));
    studio.app.frames(3);
    studio.shoot_until_lit(0, 0);
    let near = studio.pixel(0, 0);
    let far = studio.pixel(15, 0);
    assert!(
        near.y > 0.5 && near.x < 0.1 && far.x > 0.5 && far.y < 0.1,
        "{near} and {far}"
    );
    let lit =
        [(-5, -40), (5, -40), (-25, -55), (-15, -55)].map(|(x, y)| studio.pixel(x, y).x > 0.5);
    assert_eq!(
        lit,
        [true, false, true, false],
        "a miss reaches the range, and a hit the wall"
    );
}
