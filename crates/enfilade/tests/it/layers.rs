//! The library's modules use each other in one direction only. docs/architecture.md explains them.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use only those before it.
const LAYERS: &str = "precompiled limits digest math tag error check time colour spelling handle \
    store geometry flight defs event tick collision targeting projectile impact weapon pattern \
    step persist world control load derive_toml api";

/// Guns and scripts reach projectiles only through `step`.
const KEPT_APART: [(&str, &str); 4] = [
    ("weapon", "projectile"),
    ("weapon", "impact"),
    ("pattern", "projectile"),
    ("pattern", "impact"),
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.split_whitespace().position(|name| name == module)
}

/// The first name of each path in `code` that starts at `crate::`, inside braces too.
fn names_from_root(code: &str) -> Vec<String> {
    let first_name = |path: &str| -> String {
        let is_in_name = |c: &char| c.is_alphanumeric() || *c == '_' || *c == '*';
        path.trim_start().chars().take_while(is_in_name).collect()
    };
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        names.push(first_name(path));
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            match c {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(c, '{' | ',') {
                names.push(first_name(&path[at + 1..]));
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// What is wrong with one file of `module`.
fn faults(module: &str, source: &str) -> Vec<String> {
    let Some(own) = layer(module) else {
        return vec![format!("`{module}` is not in LAYERS")];
    };
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    // The unit tests at the end of a file may use the public API.
    let source = source.split("\nmod tests {").next().unwrap();
    let code: String = source.lines().filter(is_code).collect();
    let is_above_world = Some(own) > layer("world");
    let is_allowed = |name: &String| match layer(name) {
        Some(used) => used <= own && !KEPT_APART.contains(&(module, name)),
        // A name that the root re-exports hides its module, which may be a higher one.
        None => name == "setters" || is_above_world,
    };
    let mut faults: Vec<String> = names_from_root(&code)
        .into_iter()
        .filter(|name| !is_allowed(name))
        .map(|name| format!("uses `crate::{name}`"))
        .collect();
    if code.contains("> World<N> {") && !matches!(module, "world" | "derive_toml") {
        faults.push("adds methods to `World`".into());
    }
    faults
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path];
    }
    let entries = fs::read_dir(path).unwrap();
    entries
        .flat_map(|entry| files_under(entry.unwrap().path()))
        .collect()
}

#[test]
fn no_two_modules_use_each_other() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in files_under(source.clone()) {
        let relative = file.strip_prefix(&source).unwrap();
        let top = relative.iter().next().unwrap().to_str().unwrap();
        if top != "lib.rs" && file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            for fault in faults(top.trim_end_matches(".rs"), &text) {
                found.push(format!("{}: {fault}", relative.display()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_use_in_the_wrong_direction_is_found() {
    assert!(faults("weapon", "use crate::{math::{a, b}, defs::Gun};").is_empty());
    for (module, source) in [
        ("math", "use crate::world::World;"),
        ("flight", "use crate::{math::{a, b},\n step::Systems};"),
        ("weapon", "fn f(_: crate::projectile::Change) {}"),
        ("defs", "use crate::World;"),
        ("load", "impl<const N: usize> World<N> {"),
        ("unlisted", ""),
    ] {
        assert_eq!(faults(module, source).len(), 1, "{module}: {source}");
    }
}
