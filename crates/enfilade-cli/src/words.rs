//! Users' names, and what is said about them, for a terminal.

use enfilade::{EventKind, Scene, World};

/// A user's text, with nothing in it that a terminal would act on.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(|it| {
            if it.is_control() {
                it.escape_default().to_string()
            } else {
                it.to_string()
            }
        })
        .collect()
}

/// The definitions that ran away with themselves in the last tick, and how.
pub fn faults<const N: usize>(scene: &Scene<N>, world: &World<N>) -> impl Iterator<Item = String> {
    world.events().iter().filter_map(|event| match event.kind {
        EventKind::Fault { name, fault } => {
            Some(format!("`{}` {fault}", scene.text_of(name).unwrap_or("?")))
        }
        _ => None,
    })
}
