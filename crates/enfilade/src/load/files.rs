//! All reading of files: which ones a load may open, and how many bytes of them.
//!
//! An error here is a message, which the caller puts at the line that named the file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::limits;

/// The limit that a file's size counts toward.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    Text,
    #[cfg(feature = "gltf")]
    Model,
}

impl Budget {
    fn limit(self) -> u64 {
        match self {
            Self::Text => limits::FILE_BYTES,
            #[cfg(feature = "gltf")]
            Self::Model => limits::MODEL_BYTES,
        }
    }

    fn refusal(self, path: &Path) -> String {
        let formats = match self {
            Self::Text => "TOML and XML",
            #[cfg(feature = "gltf")]
            Self::Model => "glTF",
        };
        let mebibytes = self.limit() >> 20;
        let path = path.display();
        format!("{path} passes the limit of {mebibytes} MiB of {formats} in a scene")
    }
}

/// The contents of files, by their [`normalize`]d paths.
pub(super) type MemoryFiles = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Debug, Default)]
pub(super) struct Files {
    /// If there are any, the disk is not read.
    memory: Arc<MemoryFiles>,
    /// Nothing outside this folder may be read.
    mod_folder: Option<PathBuf>,
    /// The load began with text and not a path, so there is no folder to find other files in.
    is_from_text: bool,
    /// The files that have been read or tried, in order.
    pub tried: Vec<PathBuf>,
    read_count: usize,
    /// Indexed by [`Budget`].
    bytes_spent: [u64; 2],
}

impl Files {
    pub fn new(mod_folder: Option<PathBuf>, memory: Arc<MemoryFiles>) -> Self {
        Self {
            memory,
            mod_folder,
            ..Self::default()
        }
    }

    /// Counts text that was given directly, and gives the path that messages show for it. Such text
    /// can name no other file.
    pub fn admit_text(&mut self, text: &str) -> Result<&'static Path, String> {
        let path = Path::new(TEXT_PATH);
        self.is_from_text = true;
        self.spend(path, Budget::Text, text.len())?;
        Ok(path)
    }

    fn uses_disk(&self) -> bool {
        self.memory.is_empty()
    }

    /// A path that is the same for every way of naming one file.
    pub fn canonical(&self, path: &Path) -> PathBuf {
        if self.uses_disk() {
            path.canonicalize().unwrap_or_else(|_| path.to_owned())
        } else {
            normalize(path)
        }
    }

    /// The path of the file that the file at `from` calls `name`.
    pub fn resolve(&self, from: &Path, name: &str) -> Result<PathBuf, String> {
        if self.is_from_text {
            return Err(format!(
                "cannot read {name}, as this text did not come from a file"
            ));
        }
        if name.contains(char::is_control) {
            return Err(format!(
                "cannot read {}, as it holds a control character; \
                 in double quotes a backslash starts an escape, so write `/`",
                name.escape_debug()
            ));
        }
        // Either slash works everywhere, so that a scene saved on one system loads on another.
        let path = from.with_file_name(name.replace('\\', "/"));
        // This test does not touch the disk. So a mod cannot learn which files exist outside its
        // folder, or reach a network share. Symbolic links are tested when the file is read.
        if let Some(folder) = &self.mod_folder
            && (Path::new(name).has_root() || !stays_inside(folder, &path))
        {
            return Err(outside_mod(&name));
        }
        Ok(path)
    }

    pub fn read(&mut self, path: &Path, budget: Budget) -> Result<Vec<u8>, String> {
        let path = if self.uses_disk() {
            path.to_owned()
        } else {
            normalize(path)
        };
        self.read_count += 1;
        if self.read_count > limits::FILES {
            return Err(format!(
                "cannot read {}, as a scene is limited to {} files",
                path.display(),
                limits::FILES
            ));
        }
        if !self.tried.contains(&path) {
            self.tried.push(path.clone());
        }
        if self.uses_disk() {
            self.read_from_disk(&path, budget)
        } else {
            self.read_from_memory(&path, budget)
        }
    }

    fn read_from_memory(&mut self, path: &Path, budget: Budget) -> Result<Vec<u8>, String> {
        let Some(bytes) = self.memory.get(path).cloned() else {
            return Err(format!("cannot read {}: no such file", path.display()));
        };
        self.spend(path, budget, bytes.len())?;
        Ok(bytes.to_vec())
    }

    fn read_from_disk(&mut self, path: &Path, budget: Budget) -> Result<Vec<u8>, String> {
        let name = path.display();
        let failure = |error: std::io::Error| format!("cannot read {name}: {error}");
        let mut real_path = path.to_owned();
        if let Some(folder) = &self.mod_folder {
            real_path = path.canonicalize().map_err(failure)?;
            if !real_path.starts_with(folder.canonicalize().map_err(failure)?) {
                return Err(outside_mod(&name));
            }
        }

        // Opening a pipe can block for ever, so only a file that the user chose may be one.
        let is_users_choice = self.read_count == 1 && self.mod_folder.is_none();
        let metadata = real_path.metadata().map_err(failure)?;
        if !metadata.is_file() && !is_users_choice {
            return Err(format!("cannot read {name}, as it is not a plain file"));
        }
        let left = self.bytes_left(budget);
        if metadata.len() > left {
            return Err(budget.refusal(path));
        }

        // A pipe has no length, and a file can grow. One byte more than is left shows either.
        let mut file = File::open(real_path).map_err(failure)?.take(left + 1);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failure)?;
        self.spend(path, budget, bytes.len())?;
        Ok(bytes)
    }

    /// Reads a file that must be UTF-8.
    pub fn read_text(&mut self, path: &Path) -> Result<String, String> {
        let bytes = self.read(path, Budget::Text)?;
        let problem = match String::from_utf8(bytes) {
            // UTF-16 with no byte-order mark can be valid UTF-8, with a zero beside each character.
            Ok(text) if text.bytes().take(2).any(|byte| byte == 0) => {
                "it looks like UTF-16".to_owned()
            }
            Ok(text) => return Ok(text),
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid.split(|&byte| byte == b'\n').count();
                format!("line {line} is in another encoding")
            }
        };
        let path = path.display();
        Err(format!("{path} must be saved as UTF-8, but {problem}"))
    }

    /// Counts a file's size toward a budget.
    pub fn spend(&mut self, path: &Path, budget: Budget, bytes: usize) -> Result<(), String> {
        let left = self.bytes_left(budget);
        self.bytes_spent[budget as usize] += bytes as u64;
        if bytes as u64 > left {
            return Err(budget.refusal(path));
        }
        Ok(())
    }

    fn bytes_left(&self, budget: Budget) -> u64 {
        let spent = self.bytes_spent[budget as usize];
        budget.limit().saturating_sub(spent)
    }
}

/// The path that messages show for text that was given directly.
pub(super) const TEXT_PATH: &str = "<text>";

/// Removes each `.` from a path, and each `..` that it can, without touching the disk.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            _ => normal.push(part),
        }
    }
    normal
}

/// Whether a path, as it is written, starts in `folder` and at no point leaves it.
fn stays_inside(folder: &Path, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(folder) else {
        return false;
    };
    let mut depth = 0;
    for part in relative.components() {
        match part {
            Component::Normal(_) => depth += 1,
            Component::CurDir => {}
            Component::ParentDir if depth > 0 => depth -= 1,
            Component::ParentDir | Component::Prefix(_) | Component::RootDir => return false,
        }
    }
    true
}

fn outside_mod(name: &dyn Display) -> String {
    format!("cannot read {name}, as a mod can only name files inside its own folder")
}
