//! Runs the command in a folder of its own.

use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn enfilade(folder: &Path, arguments: &str) -> Assert {
    assert_cmd::cargo::cargo_bin_cmd!("enfilade")
        .current_dir(folder)
        .args(arguments.split(' '))
        .assert()
}

pub fn printed(run: &Assert) -> String {
    String::from_utf8([&run.get_output().stdout[..], &run.get_output().stderr].concat()).unwrap()
}

pub fn folder_with(scene: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scene.toml"), scene).unwrap();
    folder
}
