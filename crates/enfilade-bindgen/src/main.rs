//! Writes the code that would otherwise be copied by hand for each language.
//!
//! From the library's event types it writes the command's JSON and the C ABI's flat event. From the
//! C ABI, in `enfilade-ffi/src/api`, it writes the exported functions, the C header, and the C# and
//! TypeScript classes.

mod c;
mod csharp;
mod events;
mod exports;
mod model;
mod read;
mod source;
mod text;
mod typescript;
mod unity;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

const USAGE: &str = "usage: enfilade-bindgen write | check | unity FOLDER
  write   rewrites the generated files
  check   fails if any of them is out of date
  unity   builds the native library, and lays out the Unity package in FOLDER";

const WRITE_COMMAND: &str = "cargo run -p enfilade-bindgen write";
const EVENT_SOURCE: &str = "crates/enfilade/src/event";
const API_SOURCE: &str = "crates/enfilade-ffi/src/api";

/// What to do with a generated file that is out of date.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Write,
    Check,
}

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["write"] => generate(&root, Mode::Write),
        ["check"] => generate(&root, Mode::Check),
        ["unity", folder] => unity::lay_out(&root, Path::new(folder)),
        _ => bail!(USAGE),
    }
}

fn generate(root: &Path, mode: Mode) -> Result<()> {
    // The flat event is part of the API, so it is written before the API is read.
    let events = events::read(&root.join("crates/enfilade/src"))?;
    let event_files = [
        (
            "crates/enfilade-cli/src/json/generated.rs",
            events::json::file(&events)?,
        ),
        (
            "crates/enfilade-ffi/src/api/world_event.rs",
            events::flat::file(&events)?,
        ),
    ];
    for (path, code) in event_files {
        update(root, path, EVENT_SOURCE, &code, mode)?;
    }

    let api = read::api(&root.join(API_SOURCE))?;
    let api_files = [
        ("crates/enfilade-ffi/src/exports.rs", exports::file(&api)),
        ("bindings/c/include/enfilade.h", c::file(&api)),
        ("bindings/csharp/Enfilade/Generated.cs", csharp::file(&api)),
        ("bindings/js/src/generated.ts", typescript::file(&api)),
    ];
    for (path, code) in api_files {
        update(root, path, API_SOURCE, &code, mode)?;
    }
    Ok(())
}

fn update(root: &Path, path: &str, source: &str, code: &str, mode: Mode) -> Result<()> {
    let text = format!("// Written by `{WRITE_COMMAND}` from {source}. Do not edit.\n{code}");
    let file = root.join(path);
    // Compared by line, because Git may have checked the file out with other line ends.
    if fs::read_to_string(&file).is_ok_and(|old| old.lines().eq(text.lines())) {
        return Ok(());
    }
    ensure!(
        mode == Mode::Write,
        "{path} is out of date: run `{WRITE_COMMAND}`"
    );
    Ok(fs::write(file, text)?)
}
