//! Messages for a terminal, which may quote users' text.

use enfilade::{EventKind, Scene, World};

/// Escapes the control characters in a user's text, so that a terminal does not act on them.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Prints an error and its causes to standard error.
pub fn print_error(error: &anyhow::Error) {
    // A load error is a list that has its own headings and line breaks.
    if let Some(list @ enfilade::Error::Load(_)) = error.downcast_ref() {
        for line in list.to_string().lines() {
            eprintln!("{}", escape_controls(line));
        }
        eprintln!();
    } else {
        eprintln!("error: {}", escape_controls(&format!("{error:#}")));
    }
}

/// Describes each `Fault` event of the last tick, with the name of the definition at fault.
pub fn fault_messages<const N: usize>(
    scene: &Scene<N>,
    world: &World<N>,
) -> impl Iterator<Item = String> {
    world.events().iter().filter_map(|event| match event.kind {
        EventKind::Fault { name, fault } => {
            Some(format!("`{}` {fault}", scene.text_of(name).unwrap_or("?")))
        }
        _ => None,
    })
}
