//! The targets whose input is text, and their seeds.

use std::path::{Path, PathBuf};

use enfilade::{AnyScene, Loader, Scene, Wall, WallShape, World};

use crate::chaos;
use crate::exercise::{assert_caches_change_nothing, assert_finite, assert_reopens, exercise};

/// A large pool takes long to fill, which is not a fault.
const MAX_CAPACITY: u32 = 300;
const TICKS: u32 = 6;

/// Runs a scene, and returns whether the world accepted all of it.
fn play<const N: usize>(mut scene: Scene<N>) -> bool {
    scene.settings.capacity = scene.settings.capacity.min(MAX_CAPACITY);
    let Ok(mut world) = World::new(&scene.arsenal, scene.settings) else {
        return false;
    };
    chaos::register(&mut world);
    let is_placed = scene.place_in(&mut world).is_ok();
    assert_caches_change_nothing(&world, TICKS);
    exercise(&mut world, TICKS, assert_finite);
    assert_reopens(&world);
    is_placed
}

/// The loader chooses the format by the file's name.
fn load_and_play(file_name: &str, bytes: &[u8]) -> bool {
    match Loader::new().with_file(file_name, bytes).preview(file_name) {
        Ok(AnyScene::D2(scene)) => play(scene),
        Ok(AnyScene::D3(scene)) => play(scene),
        Err(error) => {
            assert!(!error.to_string().is_empty());
            false
        }
    }
}

pub fn scene(bytes: &[u8]) -> bool {
    load_and_play("a.toml", bytes)
}

pub fn scene_seeds() -> Vec<Vec<u8>> {
    let gallery = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes");
    let mut seeds = Vec::new();
    for folder in ["impacts", "weapons", "patterns"] {
        for path in toml_files(&gallery.join(folder)) {
            seeds.push(std::fs::read(path).expect("a scene"));
        }
    }
    seeds.push(chaos::text::<2>().into());
    seeds.push(chaos::text::<3>().into());
    seeds
}

/// Sorted, so that a seeded run is the same on every machine.
fn toml_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).expect("the gallery");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("a file").path()).collect();
    paths.retain(|path| path.extension() == Some("toml".as_ref()));
    paths.sort();
    paths
}

/// Uses the input as the formula of several keys in one pattern.
pub fn formula(bytes: &[u8]) -> bool {
    let formula = format!("'''{}'''", String::from_utf8_lossy(bytes));
    let timeline = format!("[{{ turn_rate = {formula}, over = {formula} }}]");
    let fire = format!(
        "{{ fire = 'a', ring = 3, speed = {formula}, angle = {formula}, timeline = {timeline} }}"
    );
    let repeat = format!("{{ repeat = 3, every = {formula}, steps = [{fire}] }}");
    let text = format!("projectile.a = {{}}\npattern.p.steps = [{repeat}]");
    scene(text.as_bytes())
}

pub fn formula_seeds() -> Vec<Vec<u8>> {
    vec![
        "1.5e-2 * (rank + 2 ^ -3) % 7".into(),
        "if(rank < 1 and not 0, rand(0, 0.1), clamp(sqrt(2), 0, atan2(1, 2)))".into(),
    ]
}

pub fn bulletml(bytes: &[u8]) -> bool {
    load_and_play("a.xml", bytes)
}

pub fn bulletml_seeds() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../crates/enfilade/tests/it/chaos.xml").into(),
        include_bytes!("../../scenes/patterns/peacock.xml").into(),
    ]
}

/// Loads the input as a mesh, and flies one shot in a world that has it as a wall.
pub fn gltf(bytes: &[u8]) -> bool {
    const SCENE: &str = "
        world.dimensions = 3
        projectile.a = {}
        shot = [{ projectile = 'a', velocity = [1, 1, 99] }]";
    let Ok(mesh) = Loader::new().with_file("a.gltf", bytes).mesh("a.gltf") else {
        return false;
    };
    let scene = Scene::<3>::from_toml(SCENE).expect("a valid scene");
    let mut world = scene.world().expect("a valid scene");
    let is_added = world.add_wall(Wall::new(WallShape::Mesh(mesh))).is_ok();
    exercise(&mut world, 3, assert_finite);
    is_added
}

pub fn gltf_seeds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../seeds/triangle.gltf").into()]
}
