//! Lays out the Unity package: the C# sources, the Unity layer, and the native library for the
//! platform that this runs on.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const PACKAGE_NAME: &str = "rs.enfilade.unity";

/// Overwrites the package's own files. It leaves all others, such as Unity's `.meta` files and the
/// libraries for other platforms.
pub fn lay_out(root: &Path, package: &Path) -> Result<()> {
    if let Ok(manifest) = fs::read_to_string(package.join("package.json")) {
        ensure!(
            manifest.contains(&format!("\"{PACKAGE_NAME}\"")),
            "{} already holds another package",
            package.display()
        );
    }

    copy(&build_library(root)?, &package.join("Plugins"))?;
    for folder in ["", "Runtime", "Editor"] {
        let from = root.join("bindings/unity").join(folder);
        copy_files(
            &from,
            &package.join(folder),
            &["cs", "json", "asmdef", "shader"],
        )?;
    }
    let core = root.join("bindings/csharp/Enfilade");
    copy_files(&core, &package.join("Runtime/Core"), &["cs"])?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        copy(&root.join(licence), package)?;
    }
    Ok(())
}

/// Builds the native library, and returns its path.
fn build_library(root: &Path) -> Result<PathBuf> {
    let profile = env::var("ENFILADE_PROFILE").unwrap_or("release".into());
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let target = std::path::absolute(target)?;
    let status = Command::new(env!("CARGO"))
        .args(["build", "--locked", "-p", "enfilade-ffi"])
        .args(["--profile", &profile])
        .arg("--target-dir")
        .arg(&target)
        .current_dir(root)
        .status()?;
    ensure!(status.success(), "the native library did not build");

    let folder = if profile == "dev" { "debug" } else { &profile };
    Ok(target
        .join(folder)
        .join(format!("{DLL_PREFIX}enfilade_ffi{DLL_SUFFIX}")))
}

fn copy_files(from: &Path, to: &Path, extensions: &[&str]) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let path = entry?.path();
        let extension = path.extension().unwrap_or_default();
        if extensions.iter().any(|wanted| extension == *wanted) {
            copy(&path, to)?;
        }
    }
    Ok(())
}

fn copy(file: &Path, folder: &Path) -> Result<()> {
    let to = folder.join(file.file_name().unwrap_or_default());
    let context = || format!("cannot copy {} to {}", file.display(), to.display());
    fs::create_dir_all(folder).with_context(context)?;
    fs::copy(file, &to).with_context(context)?;
    Ok(())
}
