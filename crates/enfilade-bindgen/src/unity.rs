//! The Unity package: the C# sources, the Unity layer, and the native library for this machine.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// It overwrites its own files and leaves all others, such as Unity's `.meta` and other platforms' libraries.
pub fn lay_out(root: &Path, package: &Path) -> Result<()> {
    let manifest = fs::read_to_string(package.join("package.json"));
    let is_ours = manifest.map_or(true, |manifest| manifest.contains("\"rs.enfilade.unity\""));
    ensure!(
        is_ours,
        "{} already holds another package",
        package.display()
    );

    let profile = std::env::var("ENFILADE_PROFILE").unwrap_or("release".into());
    let target = std::path::absolute(
        std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from),
    )?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args([
            "build",
            "--locked",
            "-p",
            "enfilade-ffi",
            "--profile",
            &profile,
            "--target-dir",
        ])
        .arg(&target);
    ensure!(
        cargo.current_dir(root).status()?.success(),
        "the native library did not build"
    );

    let library = format!("{DLL_PREFIX}enfilade_ffi{DLL_SUFFIX}");
    let built = target
        .join(if profile == "dev" { "debug" } else { &profile })
        .join(library);
    copy(&built, &package.join("Plugins"))?;
    for folder in ["", "Runtime", "Editor"] {
        copy_files(
            &root.join("bindings/unity").join(folder),
            &package.join(folder),
            &["cs", "json", "asmdef", "shader"],
        )?;
    }
    copy_files(
        &root.join("bindings/csharp/Enfilade"),
        &package.join("Runtime/Core"),
        &["cs"],
    )?;
    ["LICENSE-MIT", "LICENSE-APACHE"]
        .iter()
        .try_for_each(|licence| copy(&root.join(licence), package))
}

fn copy_files(from: &Path, to: &Path, extensions: &[&str]) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|own| extensions.iter().any(|wanted| own == *wanted))
        {
            copy(&path, to)?;
        }
    }
    Ok(())
}

fn copy(file: &Path, folder: &Path) -> Result<()> {
    let to = folder.join(file.file_name().unwrap_or_default());
    let copied = fs::create_dir_all(folder).and_then(|()| fs::copy(file, &to));
    copied
        .map(drop)
        .with_context(|| format!("cannot copy {} to {}", file.display(), to.display()))
}
