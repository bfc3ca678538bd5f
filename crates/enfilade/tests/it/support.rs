use enfilade::{Event, EventKind, Scene, Vector, World};
use fastrand::Rng;

pub fn stage<const N: usize>(text: &str) -> (Scene<N>, World<N>) {
    let mut scene = Scene::from_toml(text).unwrap_or_else(|error| panic!("{error}"));
    (
        scene.settings.report_launches,
        scene.settings.report_expiries,
    ) = (true, true);
    let world = scene.world().unwrap();
    (scene, world)
}

pub fn run<const N: usize>(world: &mut World<N>, seconds: f64) -> Vec<Event<N>> {
    let mut events = Vec::new();
    for _ in 0..(seconds * world.settings().tick_rate).round() as u32 {
        world.step();
        events.extend(world.events());
    }
    events
}

/// What `$pattern` binds in each event that it matches.
macro_rules! each {
    ($events:expr, $time:pat, $pattern:pat => $value:expr) => {
        $events
            .iter()
            .filter_map(|event| {
                if let ($time, $pattern) = (event.time, event.kind) {
                    Some($value)
                } else {
                    None
                }
            })
            .collect::<Vec<_>>()
    };
}
pub(crate) use each;

pub fn launch_times<const N: usize>(events: &[Event<N>]) -> Vec<f64> {
    each!(events, time, EventKind::Launched { .. } => (time * 1e6).round() / 1e6)
}

#[track_caller]
pub fn assert_near<const N: usize>(got: Vector<N>, want: [f32; N], within: f32) {
    assert!(
        (got - want.into()).length() <= within,
        "{got:?} is not within {within} of {want:?}"
    );
}

pub fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

pub fn within<const N: usize>(random: &mut Rng, half: f32) -> Vector<N> {
    Vector([0; N].map(|_| between(random, -half, half)))
}

pub fn direction<const N: usize>(random: &mut Rng) -> Vector<N> {
    let vector = within::<N>(random, 1.0);
    vector / vector.length()
}
