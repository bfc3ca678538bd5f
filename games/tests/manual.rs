//! The games take the command lines that the manual gives them.

use std::path::Path;
use std::process::Command;

/// Returns the options that a line of the manual passes to a game, if the line is a command.
fn options_in<'a>(line: &'a str, game: &str) -> Option<&'a str> {
    let command = line.split(" #").next()?;
    let (program, arguments) = command.split_once(' ')?;
    if program == "cargo" {
        let after_dashes = arguments.split_once(" -- ");
        return Some(after_dashes.map_or("", |(_, options)| options));
    }
    (program == game).then_some(arguments)
}

#[test]
fn the_manuals_options_are_known() {
    let games = [
        ("versus", env!("CARGO_BIN_EXE_versus")),
        ("defence", env!("CARGO_BIN_EXE_defence")),
        ("driving", env!("CARGO_BIN_EXE_driving")),
    ];
    for (name, program) in games {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../docs/{name}.md"));
        let page = std::fs::read_to_string(page).unwrap();
        let lines = page.lines().filter_map(|line| options_in(line, name));
        let lines: Vec<_> = lines.collect();
        assert!(!lines.is_empty(), "{name}");
        for options in lines {
            // It stops at `--help`, once it has parsed the rest.
            let output = Command::new(program)
                .args(options.split_whitespace())
                .arg("--help")
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{name} {options}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }
}
