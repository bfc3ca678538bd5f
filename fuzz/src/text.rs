//! The targets whose input is text.

use std::collections::BTreeSet;

use enfilade::{AnyScene, Loader, Scene, Wall, WallShape, World};

use crate::chaos;
use crate::exercise::{assert_caches_change_nothing, assert_finite, assert_reopens, exercise};

fn play<const N: usize>(mut scene: Scene<N>) -> bool {
    // A large pool takes long to fill, and rightly so.
    scene.settings.capacity = scene.settings.capacity.min(300);
    let Ok(mut world) = World::new(&scene.arsenal, scene.settings) else {
        return false;
    };
    chaos::register(&mut world);
    let is_placed = scene.place_in(&mut world).is_ok();
    assert_caches_change_nothing(&world, 6);
    exercise(&mut world, 6, assert_finite);
    assert_reopens(&world);
    is_placed
}

fn preview(mut loader: Loader, path: &str) -> bool {
    match loader.preview(path) {
        Ok(AnyScene::D2(scene)) => play(scene),
        Ok(AnyScene::D3(scene)) => play(scene),
        Err(error) => {
            assert!(!error.to_string().is_empty());
            false
        }
    }
}

pub fn scene(bytes: &[u8]) -> bool {
    preview(Loader::new().with_file("a.toml", bytes), "a.toml")
}

pub fn scenes() -> Vec<Vec<u8>> {
    let gallery = ["impacts", "weapons", "patterns"]
        .into_iter()
        .flat_map(|folder| {
            let files =
                std::fs::read_dir(format!("{}/../scenes/{folder}", env!("CARGO_MANIFEST_DIR")))
                    .expect("the gallery");
            files
                .map(|file| file.expect("a file").path())
                .collect::<BTreeSet<_>>()
        });
    let gallery = gallery.filter(|path| path.extension() == Some("toml".as_ref()));
    let gallery = gallery.map(|path| std::fs::read(path).expect("a scene"));
    gallery
        .chain([chaos::text::<2>().into(), chaos::text::<3>().into()])
        .collect()
}

pub fn formula(bytes: &[u8]) -> bool {
    let it = format!("'''{}'''", String::from_utf8_lossy(bytes));
    let step = format!(
        "fire = 'a', ring = 3, speed = {it}, angle = {it}, timeline = [{{ turn_rate = {it}, over = {it} }}]"
    );
    scene(
        format!("projectile.a = {{}}\npattern.p.steps = [{{ repeat = 3, every = {it}, steps = [{{ {step} }}] }}]")
            .as_bytes(),
    )
}

pub fn formulas() -> Vec<Vec<u8>> {
    let formulas = [
        "1.5e-2 * (rank + 2 ^ -3) % 7",
        "if(rank < 1 and not 0, rand(0, 0.1), clamp(sqrt(2), 0, atan2(1, 2)))",
    ];
    formulas.map(Vec::from).into()
}

pub fn bulletml(bytes: &[u8]) -> bool {
    preview(Loader::new().with_file("a.xml", bytes), "a.xml")
}

pub fn bulletmls() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../crates/enfilade/tests/it/chaos.xml").into(),
        include_bytes!("../../scenes/patterns/peacock.xml").into(),
    ]
}

pub fn gltf(bytes: &[u8]) -> bool {
    let Ok(mesh) = Loader::new().with_file("a.gltf", bytes).mesh("a.gltf") else {
        return false;
    };
    let scene = Scene::from_toml(
        "world.dimensions = 3\nprojectile.a = {}\nshot = [{ projectile = 'a', velocity = [1, 1, 99] }]",
    );
    let mut world = scene
        .and_then(|scene: Scene<3>| scene.world())
        .expect("a valid scene");
    let is_added = world.add_wall(Wall::new(WallShape::Mesh(mesh))).is_ok();
    exercise(&mut world, 3, assert_finite);
    is_added
}

pub fn gltfs() -> Vec<Vec<u8>> {
    vec![include_bytes!("../seeds/triangle.gltf").into()]
}
