//! Checks every code block and every link in the manual.

#[expect(dead_code, reason = "this test needs only some of the helpers")]
mod common;

use std::collections::BTreeSet;
use std::fs::{copy, create_dir_all, read, read_dir, read_to_string, write};
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{enfilade, printed, project};
use enfilade::{AnyScene, EventKind, Loader, Scene};
use serde_json::Value;

const FENCE: &str = "```";

struct Page {
    /// Relative to the project's root.
    path: String,
    text: String,
}

struct Block {
    page: String,
    language: String,
    /// Its position among its page's blocks of that language, from 1.
    number: usize,
    code: String,
}

fn read_project_file(path: &str) -> String {
    read_to_string(project(path)).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

fn pages() -> Vec<Page> {
    let mut pages = Vec::new();
    for folder in ["", "docs/"] {
        for file in files_in(&project(folder)) {
            let path = format!("{folder}{}", file.file_name().unwrap().display());
            if path.ends_with(".md") {
                let text = read_project_file(&path);
                pages.push(Page { path, text });
            }
        }
    }
    pages
}

fn blocks_of(page: &Page) -> Vec<Block> {
    assert!(
        !page.text.contains("~~~"),
        "{} must fence its blocks with backticks",
        page.path
    );
    let mut blocks: Vec<Block> = Vec::new();
    for fenced in page.text.split(FENCE).skip(1).step_by(2) {
        let (language, code) = fenced.split_once('\n').unwrap();
        let language = language.trim();
        let earlier = blocks.iter().filter(|block| block.language == language);
        blocks.push(Block {
            page: page.path.clone(),
            language: language.into(),
            number: earlier.count() + 1,
            code: code.into(),
        });
    }
    blocks
}

#[test]
fn every_block_is_checked_here_or_built_elsewhere() {
    let workspace = cargo_metadata(&project("Cargo.toml"));
    let blocks: Vec<Block> = pages().iter().flat_map(blocks_of).collect();
    assert!(blocks.len() > 30);

    let mut last_output = String::new();
    for block in &blocks {
        println!("{}: {} block {}", block.page, block.language, block.number);
        match block.language.as_str() {
            "rust" | "rust,no_run" => assert_is_a_doctest(block),
            "c" | "cmake" | "csharp" | "js" => assert_is_built_by_ci(block),
            "toml" => run_scene(AnyScene::from_toml(&block.code)),
            "toml,fragment" => run_scene(complete_fragment(&block.code)),
            "toml,cargo" => check_manifest(&block.code),
            "sh" => last_output = check_commands(&block.code, &workspace),
            "text" => assert!(
                last_output.contains(&block.code),
                "the commands before it print:\n{last_output}"
            ),
            _ => panic!("nothing checks this kind of block"),
        }
    }
}

fn assert_is_a_doctest(block: &Block) {
    let doctests = read_project_file("manual/src/lib.rs") + &read_project_file("games/src/lib.rs");
    let include = format!("/{}\")]", block.page);
    assert!(doctests.contains(&include), "add it to manual/src/lib.rs");
}

/// `.ci/bindings` extracts a block with `block PAGE LANGUAGE [NUMBER] >FILE`.
fn assert_is_built_by_ci(block: &Block) {
    let script = read_project_file(".ci/bindings");
    let page = block.page.trim_start_matches("docs/");
    let call = format!("block {page} {}", block.language);
    let by_number = script.contains(&format!("{call} {}", block.number));
    let by_default = block.number == 1 && script.contains(&format!("{call} >"));
    assert!(by_number || by_default, "add it to .ci/bindings");
}

fn run_scene(scene: Result<AnyScene, enfilade::Error>) {
    fn run<const N: usize>(scene: &Scene<N>) {
        let mut world = scene.world().unwrap();
        world.advance(5.0).unwrap();
        for event in world.events() {
            let went_wrong = matches!(
                event.kind,
                EventKind::Fault { .. } | EventKind::Dropped { .. }
            );
            assert!(!went_wrong, "{event:?}");
        }
    }
    match scene {
        Ok(AnyScene::D2(scene)) => run(&scene),
        Ok(AnyScene::D3(scene)) => run(&scene),
        Err(error) => panic!("{error}"),
    }
}

/// Loads part of a scene, with the definitions and files that the manual's fragments refer to.
fn complete_fragment(fragment: &str) -> Result<AnyScene, enfilade::Error> {
    let dimensions = if fragment.contains("gltf") { 3 } else { 2 };
    let scene = format!("{fragment}[world]\ndimensions = {dimensions}\n[projectile.rice]");
    let bulletml = read(project("scenes/patterns/peacock.xml")).unwrap();
    let gltf = read(project("fuzz/seeds/triangle.gltf")).unwrap();
    Loader::new()
        .with_file("scene.toml", scene.into_bytes())
        .with_file("boss.xml", bulletml)
        .with_file("level.glb", gltf)
        .any_scene("scene.toml")
}

/// Fails on an "unused key" warning too, which is all that Cargo gives for an unknown key.
fn cargo(arguments: &str, manifest: &Path) -> Vec<u8> {
    let output = Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .args(["--offline", "--manifest-path"])
        .arg(manifest)
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");
    assert!(!stderr.contains("unused"), "{stderr}");
    output.stdout
}

fn cargo_metadata(manifest: &Path) -> Value {
    serde_json::from_slice(&cargo("metadata --no-deps --format-version 1", manifest)).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Checks a part of a game's `Cargo.toml`.
fn check_manifest(code: &str) {
    const PACKAGE: &str = "[package]\nname = 'game'\nedition = '2024'\n[lib]\npath = 'lib.rs'";
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("Cargo.toml");

    write(&manifest, format!("{code}{PACKAGE}")).unwrap();
    let metadata = cargo_metadata(&manifest);
    for dependency in list(&metadata["packages"][0]["dependencies"]) {
        let path = dependency["path"].as_str().unwrap_or_default();
        if let Some((_, in_clone)) = path.split_once("/enfilade/") {
            assert!(project(in_clone).join("Cargo.toml").exists(), "{in_clone}");
        }
    }

    // `metadata` gives no warnings but `fetch` does, and with no dependencies it fetches nothing.
    let profiles = code.find("[profile").map_or("", |start| &code[start..]);
    write(&manifest, format!("{profiles}{PACKAGE}")).unwrap();
    cargo("fetch", &manifest);
}

/// Checks each command of a block, and returns what its `enfilade` commands print.
fn check_commands(code: &str, workspace: &Value) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut output = String::new();
    for line in code.lines() {
        let without_comment = line.split(" #").next().unwrap();
        for command in without_comment.split("&&") {
            output += &check_command(command, workspace, folder.path());
        }
    }
    output
}

/// Runs an `enfilade` command and returns what it prints. For any other, checks what it names.
fn check_command(command: &str, workspace: &Value, folder: &Path) -> String {
    let sets_a_variable = |word: &&str| word.contains('=');
    let words: Vec<&str> = command
        .split_whitespace()
        .skip_while(sets_a_variable)
        .collect();
    for word in &words {
        if let Some(("scenes" | "crates" | "bindings", _)) = word.split_once('/') {
            assert!(project(word).exists(), "{word}");
        }
    }
    match &words[..] {
        // It would open a window.
        ["enfilade", "view", ..] => parse_only(&words[1..], folder),
        ["enfilade", arguments @ ..] => return run_enfilade(arguments, folder),
        // The README's scene takes long, so only CI runs it.
        ["cargo", "run", "--release", "--", arguments @ ..] => parse_only(arguments, folder),
        ["cargo", ..] => check_cargo(&words, workspace),
        ["fuzz/run", target, ..] => {
            let targets = read_project_file("fuzz/src/lib.rs");
            assert!(targets.contains(&format!("name: {target:?}")), "{target}");
        }
        // The games' tests parse the first, and `.ci/bindings` runs the like of the others.
        ["versus" | "cd" | "cmake" | "npm" | "rustup", ..] => {}
        _ => panic!("nothing checks `{command}`"),
    }
    String::new()
}

/// The command stops at `--help`, once it has parsed the arguments before it.
fn parse_only(arguments: &[&str], folder: &Path) {
    enfilade(folder, &format!("{} --help", arguments.join(" "))).success();
}

fn run_enfilade(arguments: &[&str], folder: &Path) -> String {
    for argument in arguments {
        if argument.starts_with("scenes/") {
            copy_scenes(Path::new(argument).parent().unwrap(), folder);
        }
    }
    printed(&enfilade(folder, &arguments.join(" ")).success())
}

/// Copies the files of one of the project's folders to the same relative path in `folder`.
fn copy_scenes(scenes: &Path, folder: &Path) {
    let destination = folder.join(scenes);
    create_dir_all(&destination).unwrap();
    for file in files_in(&project("").join(scenes)) {
        copy(&file, destination.join(file.file_name().unwrap())).unwrap();
    }
}

/// Checks that the package, targets and features of a Cargo command exist.
fn check_cargo(words: &[&str], workspace: &Value) {
    let cargo_words = words.split(|&word| word == "--").next().unwrap();
    let value_of = |option: &str| {
        let pair = cargo_words.windows(2).find(|pair| pair[0] == option)?;
        Some(pair[1])
    };

    let mut packages: Vec<&Value> = list(&workspace["packages"]).iter().collect();
    if let Some(name) = value_of("-p") {
        packages.retain(|package| package["name"] == name);
    }
    assert!(!packages.is_empty(), "no such package in {words:?}");

    for kind in ["bin", "example", "test"] {
        if let Some(name) = value_of(&format!("--{kind}")) {
            let exists = packages
                .iter()
                .any(|package| targets_of(package, kind).contains(&name));
            assert!(exists, "no such {kind} in {words:?}");
        }
    }
    if let Some(features) = value_of("--features") {
        for feature in features.split(',') {
            let exists = packages
                .iter()
                .any(|package| package["features"][feature].is_array());
            assert!(exists, "no feature {feature}");
        }
    }
}

/// The names of a package's targets of one kind.
fn targets_of<'a>(package: &'a Value, kind: &str) -> Vec<&'a str> {
    list(&package["targets"])
        .iter()
        .filter(|target| target["kind"][0] == kind)
        .map(|target| target["name"].as_str().unwrap())
        .collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_and_picture_has_one() {
    let mut linked = BTreeSet::new();
    for page in pages() {
        let prose: String = page.text.split(FENCE).step_by(2).collect();
        for rest in prose.split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if !link.starts_with("https://") {
                linked.insert(follow_link(&page.path, link));
            }
        }
    }
    for folder in ["docs", "docs/images"] {
        for file in files_in(&project(folder)) {
            let file = file.canonicalize().unwrap();
            let is_linked = linked.contains(&file);
            assert!(is_linked, "nothing links to {}", file.display());
        }
    }
}

/// Returns the file that a link leads to, after checking that the file and the heading exist.
fn follow_link(page: &str, link: &str) -> PathBuf {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let mut path = project(page);
    if !file.is_empty() {
        path.set_file_name(file);
    }
    let path = match path.canonicalize() {
        Ok(path) => path,
        Err(error) => panic!("{page} links to {link}: {error}"),
    };
    if !anchor.is_empty() {
        let text = read_to_string(&path).unwrap();
        let exists = text.lines().filter_map(anchor_of).any(|it| it == anchor);
        assert!(exists, "{page} links to {link}, which is no heading");
    }
    path
}

/// The anchor that GitHub gives to a heading, or `None` if the line is not a heading.
fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    Some(anchor)
}

#[test]
fn cargo_run_has_one_program_to_choose_from() {
    let workspace = cargo_metadata(&project("Cargo.toml"));
    let default_members = list(&workspace["workspace_default_members"]);
    let mut programs = Vec::new();
    for package in list(&workspace["packages"]) {
        if default_members.contains(&package["id"]) {
            programs.extend(targets_of(package, "bin"));
        }
    }
    assert_eq!(programs, ["enfilade"]);
}
