//! Writes each language's side of the interface in `enfilade-ffi/src/api`.

mod c;
mod csharp;
mod exports;
mod model;
mod read;
mod typescript;
mod unity;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::model::Api;

const USAGE: &str = "usage: enfilade-bindgen write | check | unity FOLDER
  write   rewrites the generated files
  check   fails if any of them has drifted
  unity   builds the native library, and lays out the Unity package in FOLDER";

type Writer = fn(&Api) -> String;

const OUTPUTS: [(&str, Writer); 4] = [
    ("crates/enfilade-ffi/src/exports.rs", exports::file),
    ("bindings/c/include/enfilade.h", c::file),
    ("bindings/csharp/Enfilade/Generated.cs", csharp::file),
    ("bindings/js/src/generated.ts", typescript::file),
];

/// The first line of each generated file.
const NOTICE: &str = "// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade-ffi/src/api. Do not edit.";

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let checks = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["write"] => false,
        ["check"] => true,
        ["unity", folder] => return unity::lay_out(&root, Path::new(folder)),
        _ => bail!(USAGE),
    };
    let api = read::api(&root.join("crates/enfilade-ffi/src/api"))?;
    for (path, write) in OUTPUTS {
        let text = format!("{NOTICE}\n{}", write(&api));
        // Git may have checked it out with other line ends.
        if !fs::read_to_string(root.join(path)).is_ok_and(|old| old.lines().eq(text.lines())) {
            ensure!(
                !checks,
                "{path} has drifted: run `cargo run -p enfilade-bindgen write`"
            );
            fs::write(root.join(path), text)?;
        }
    }
    Ok(())
}
