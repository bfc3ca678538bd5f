//! Every block of code and every link in the manual.

#[expect(dead_code, reason = "it needs only a part")]
mod common;

use std::collections::BTreeSet;
use std::fs::{read, read_dir, read_to_string, write};
use std::path::Path;
use std::process::Command;

use common::{enfilade, printed, project};
use enfilade::{AnyScene, EventKind, Loader, Scene};
use serde_json::Value;

/// Their paths from the project's root, and their texts.
fn pages() -> Vec<(String, String)> {
    let names = |folder: &'static str| {
        let entries = read_dir(project(folder)).unwrap();
        entries.map(move |entry| format!("{folder}{}", entry.unwrap().file_name().display()))
    };
    let pages = names("")
        .chain(names("docs/"))
        .filter(|path| path.ends_with(".md"));
    pages
        .map(|path| (read_to_string(project(&path)).unwrap(), path))
        .map(|(text, path)| (path, text))
        .collect()
}

struct Block {
    page: String,
    language: String,
    /// Its place among its page's blocks of that language, from 1.
    number: usize,
    code: String,
}

fn blocks() -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (page, text) in pages() {
        assert!(
            !text.contains("~~~"),
            "{page} must fence its blocks with backticks"
        );
        for fenced in text.split("```").skip(1).step_by(2) {
            let (language, code) = fenced.split_once('\n').unwrap();
            let number = 1 + blocks
                .iter()
                .filter(|block| block.page == page && block.language == language)
                .count();
            blocks.push(Block {
                page: page.clone(),
                language: language.trim().into(),
                number,
                code: code.into(),
            });
        }
    }
    blocks
}

#[test]
fn every_block_is_checked_here_or_built_elsewhere() {
    let source = |path: &str| read_to_string(project(path)).unwrap();
    let (doctests, bindings) = (
        source("manual/src/lib.rs") + &source("games/src/lib.rs"),
        source(".ci/bindings"),
    );
    let workspace = cargo_metadata(&project("Cargo.toml"));
    let (blocks, mut output) = (blocks(), String::new());
    assert!(blocks.len() > 30);
    for Block {
        page,
        language,
        number,
        code,
    } in blocks
    {
        println!("{page}: {language} block {number}");
        match language.as_str() {
            "rust" | "rust,no_run" => {
                assert!(
                    doctests.contains(&format!("/{page}\")]")),
                    "add it to manual/src/lib.rs"
                )
            }
            "c" | "cmake" | "csharp" | "js" => {
                let taken = format!("block {} {language} ", page.trim_start_matches("docs/"));
                let is_taken = |end: &str| bindings.contains(&format!("{taken}{end}"));
                assert!(
                    is_taken(&number.to_string()) || (number == 1 && is_taken(">")),
                    "add it to .ci/bindings"
                );
            }
            "toml" => run_scene(AnyScene::from_toml(&code)),
            "toml,fragment" => run_scene(completed(&code)),
            "toml,cargo" => check_manifest(&code),
            "sh" => output = check_commands(&code, &workspace),
            "text" => assert!(
                output.contains(&code),
                "the commands before it print:\n{output}"
            ),
            _ => panic!("nothing checks this kind of block"),
        }
    }
}

fn run_scene(scene: Result<AnyScene, enfilade::Error>) {
    fn run<const N: usize>(scene: &Scene<N>) {
        let mut world = scene.world().unwrap();
        world.advance(5.0).unwrap();
        assert!(
            !world
                .events()
                .iter()
                .any(|it| matches!(it.kind, EventKind::Fault { .. } | EventKind::Dropped { .. }))
        );
    }
    match scene.unwrap_or_else(|error| panic!("{error}")) {
        AnyScene::D2(scene) => run(&scene),
        AnyScene::D3(scene) => run(&scene),
    }
}

/// A part of a scene, with the definitions and files that such parts name.
fn completed(fragment: &str) -> Result<AnyScene, enfilade::Error> {
    let dimensions = if fragment.contains("gltf") { 3 } else { 2 };
    Loader::new()
        .with_file(
            "scene.toml",
            format!("{fragment}[world]\ndimensions = {dimensions}\n[projectile.rice]").into_bytes(),
        )
        .with_file(
            "boss.xml",
            read(project("scenes/patterns/peacock.xml")).unwrap(),
        )
        .with_file(
            "level.glb",
            read(project("fuzz/seeds/triangle.gltf")).unwrap(),
        )
        .any_scene("scene.toml")
}

/// Fails on a warning too, which is all that Cargo gives for an unknown key.
fn cargo(arguments: &str, manifest: &Path) -> Vec<u8> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args(arguments.split(' '))
        .args(["--offline", "--manifest-path"])
        .arg(manifest)
        .output()
        .unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !complaint.contains("unused"),
        "{complaint}"
    );
    output.stdout
}

fn cargo_metadata(manifest: &Path) -> Value {
    serde_json::from_slice(&cargo("metadata --no-deps --format-version 1", manifest)).unwrap()
}

fn check_manifest(code: &str) {
    let folder = tempfile::tempdir().unwrap();
    let manifest = |part: &str| {
        let path = folder.path().join("Cargo.toml");
        write(
            &path,
            format!("{part}[package]\nname = 'game'\nedition = '2024'\n[lib]\npath = 'lib.rs'"),
        )
        .unwrap();
        path
    };
    for dependency in cargo_metadata(&manifest(code))["packages"][0]["dependencies"]
        .as_array()
        .unwrap()
    {
        if let Some((_, inside)) = dependency["path"]
            .as_str()
            .and_then(|path| path.split_once("/enfilade/"))
        {
            assert!(project(inside).join("Cargo.toml").exists(), "{inside}");
        }
    }
    // `metadata` warns of nothing, and with no dependencies there is nothing to fetch.
    cargo(
        "fetch",
        &manifest(code.find("[profile").map_or("", |start| &code[start..])),
    );
}

/// Runs a block's `enfilade` commands, and gives what they print. Of the others, it checks what they name.
fn check_commands(code: &str, workspace: &Value) -> String {
    let (folder, mut output) = (tempfile::tempdir().unwrap(), String::new());
    for command in code
        .lines()
        .flat_map(|line| line.split(" #").next().unwrap().split("&&"))
    {
        let words: Vec<&str> = command
            .split_whitespace()
            .skip_while(|word| word.contains('='))
            .collect();
        for path in words.iter().filter(|word| {
            ["scenes/", "crates/", "bindings/"]
                .iter()
                .any(|top| word.starts_with(top))
        }) {
            assert!(project(path).exists(), "{path}");
        }
        let (arguments, is_run) = match words[..] {
            ["enfilade", name, ..] => (&words[1..], name != "view"),
            // CI runs the README's, which is long.
            ["cargo", "run", "--release", "--", ..] => (&words[4..], false),
            ["cargo", ..] => {
                check_cargo(&words, workspace);
                continue;
            }
            ["fuzz/run", target, ..] => {
                assert!(
                    read_to_string(project("fuzz/src/lib.rs"))
                        .unwrap()
                        .contains(&format!("name: {target:?}"))
                );
                continue;
            }
            // The games' tests parse the first, and `.ci/bindings` does as the others do.
            ["versus" | "cd" | "cmake" | "npm" | "rustup", ..] => continue,
            _ => panic!("nothing checks `{command}`"),
        };
        for scene in arguments.iter().filter(|word| word.starts_with("scenes/")) {
            copy_scenes(Path::new(scene).parent().unwrap(), folder.path());
        }
        // It stops at `--help`, once it has parsed the rest.
        let arguments = arguments.join(" ") + if is_run { "" } else { " --help" };
        output += &printed(&enfilade(folder.path(), &arguments).success());
    }
    output
}

fn copy_scenes(scenes: &Path, folder: &Path) {
    std::fs::create_dir_all(folder.join(scenes)).unwrap();
    for entry in read_dir(project("").join(scenes))
        .unwrap()
        .map(Result::unwrap)
        .filter(|it| it.path().is_file())
    {
        std::fs::copy(entry.path(), folder.join(scenes).join(entry.file_name())).unwrap();
    }
}

fn check_cargo(words: &[&str], workspace: &Value) {
    let words = words.split(|&word| word == "--").next().unwrap();
    let after = |option: &str| {
        words
            .windows(2)
            .find(|pair| pair[0] == option)
            .map(|pair| pair[1])
    };
    let packages = workspace["packages"].as_array().unwrap().iter();
    let packages: Vec<_> = packages
        .filter(|package| after("-p").is_none_or(|name| package["name"] == name))
        .collect();
    assert!(!packages.is_empty(), "no such package in {words:?}");
    for kind in ["bin", "example", "test"] {
        let mut targets = packages
            .iter()
            .flat_map(|package| package["targets"].as_array().unwrap());
        let has =
            |name: &str| targets.any(|target| target["name"] == name && target["kind"][0] == kind);
        assert!(
            after(&format!("--{kind}")).is_none_or(has),
            "no such {kind} in {words:?}"
        );
    }
    for feature in after("--features")
        .into_iter()
        .flat_map(|list| list.split(','))
    {
        assert!(
            packages
                .iter()
                .any(|package| package["features"][feature].is_array()),
            "no feature {feature}"
        );
    }
}

#[test]
fn every_link_leads_somewhere_and_every_page_and_picture_has_one() {
    let mut linked = BTreeSet::new();
    for (page, text) in pages() {
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() {
                project(&page)
            } else {
                project(&page).with_file_name(file)
            };
            linked.insert(
                path.canonicalize()
                    .unwrap_or_else(|error| panic!("{page} links to {link}: {error}")),
            );
            let has_anchor = || {
                read_to_string(&path)
                    .unwrap()
                    .lines()
                    .any(|line| anchor_of(line) == Some(anchor.into()))
            };
            assert!(
                anchor.is_empty() || has_anchor(),
                "{page} links to {link}, which is no heading"
            );
        }
    }
    for entry in ["docs", "docs/images"]
        .into_iter()
        .flat_map(|folder| read_dir(project(folder)).unwrap())
    {
        let path = entry.unwrap().path().canonicalize().unwrap();
        assert!(
            path.is_dir() || linked.contains(&path),
            "nothing links to {}",
            path.display()
        );
    }
}

fn anchor_of(line: &str) -> Option<String> {
    let heading = line
        .strip_prefix('#')?
        .trim_start_matches('#')
        .trim()
        .to_lowercase()
        .replace(' ', "-");
    Some(
        heading
            .chars()
            .filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter))
            .collect(),
    )
}

#[test]
fn cargo_run_has_one_program_to_choose_from() {
    let workspace = cargo_metadata(&project("Cargo.toml"));
    let list = |value: &Value| value.as_array().unwrap().clone();
    let is_default =
        |package: &Value| list(&workspace["workspace_default_members"]).contains(&package["id"]);
    let targets = list(&workspace["packages"])
        .into_iter()
        .filter(is_default)
        .flat_map(|it| list(&it["targets"]));
    let programs: Vec<Value> = targets
        .filter(|it| it["kind"][0] == "bin")
        .map(|it| it["name"].clone())
        .collect();
    assert_eq!(programs, ["enfilade"]);
}
