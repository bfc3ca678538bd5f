//! All reading from disk: which files a load may open, and how much of them.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::limits;

/// What a file's size counts toward.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    Text,
    #[cfg(feature = "gltf")]
    Model,
}

/// Files in memory, by folded path.
pub(super) type Given = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Debug, Default)]
pub(super) struct Files {
    /// If there are any, they stand in for the disk.
    given: Arc<Given>,
    /// Nothing outside it may be read.
    pub folder: Option<PathBuf>,
    /// The text was given directly, so it has no folder for other files to be in.
    pub is_detached: bool,
    /// Those that it has read or tried to, in order.
    pub tried: Vec<PathBuf>,
    reads: usize,
    /// By budget.
    bytes: [u64; 2],
}

impl Files {
    pub fn new(folder: Option<PathBuf>, given: Arc<Given>) -> Self {
        Self {
            given,
            folder,
            ..Self::default()
        }
    }

    /// The same for every path to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        if self.given.is_empty() {
            path.canonicalize().unwrap_or_else(|_| path.to_owned())
        } else {
            fold(path)
        }
    }

    /// The path of the file that a load starts from.
    pub fn first(&self, path: &Path) -> PathBuf {
        self.folder
            .as_ref()
            .map_or_else(|| path.to_owned(), |folder| folder.join(path))
    }

    /// The path of a file that the one at `from` names.
    pub fn resolve(&self, from: &Path, name: &str) -> Result<PathBuf, String> {
        if self.is_detached {
            return Err(format!(
                "cannot read {name}, as this text did not come from a file"
            ));
        }
        if name.contains(char::is_control) {
            let (name, cause) = (
                name.escape_debug(),
                "in double quotes a backslash starts an escape",
            );
            return Err(format!(
                "cannot read {name}, as it holds a control character; {cause}, so write `/`"
            ));
        }
        // Either slash works everywhere, so that a scene saved on one system loads on another.
        let path = from.with_file_name(name.replace('\\', "/"));
        // By its spelling first, so that a mod cannot learn what is outside, or reach a network share.
        let depth_after = |depth: usize, part: Component<'_>| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::Prefix(_) | Component::RootDir => None,
        };
        let stays_in = |folder: &Path| {
            path.strip_prefix(folder)
                .ok()?
                .components()
                .try_fold(0, depth_after)
        };
        match &self.folder {
            Some(folder) if Path::new(name).has_root() || stays_in(folder).is_none() => {
                Err(outside(name))
            }
            _ => Ok(path),
        }
    }

    pub fn read(&mut self, path: &Path, budget: Budget) -> Result<Vec<u8>, String> {
        let path = &if self.given.is_empty() {
            path.to_owned()
        } else {
            fold(path)
        };
        let name = path.display();
        let failure = |error: std::io::Error| format!("cannot read {name}: {error}");
        self.reads += 1;
        if self.reads > limits::FILES {
            return Err(format!(
                "cannot read {name}, as a scene is limited to {} files",
                limits::FILES
            ));
        }
        if !self.tried.iter().any(|tried| tried == path) {
            self.tried.push(path.to_owned());
        }
        if !self.given.is_empty() {
            let bytes = self
                .given
                .get(path)
                .cloned()
                .ok_or_else(|| format!("cannot read {name}: no such file"))?;
            return self
                .count(path, budget, bytes.len())
                .map(|()| bytes.to_vec());
        }
        let mut real = path.to_owned();
        if let Some(folder) = &self.folder {
            real = path.canonicalize().map_err(failure)?;
            if !real.starts_with(folder.canonicalize().map_err(failure)?) {
                return Err(outside(name));
            }
        }
        // Opening a pipe can wait for ever, so only the user's own choice of first file may be one.
        let metadata = real.metadata().map_err(failure)?;
        if !metadata.is_file() && (self.reads > 1 || self.folder.is_some()) {
            return Err(format!("cannot read {name}, as it is not a plain file"));
        }
        let (mut bytes, left) = (Vec::new(), self.check_room(path, budget, metadata.len())?);
        std::fs::File::open(real)
            .and_then(|file| file.take(left + 1).read_to_end(&mut bytes))
            .map_err(failure)?;
        self.count(path, budget, bytes.len()).map(|()| bytes)
    }

    pub fn read_text(&mut self, path: &Path) -> Result<String, String> {
        let bytes = self.read(path, Budget::Text)?;
        let problem = match String::from_utf8(bytes) {
            // Text in UTF-16 with no byte-order mark can be valid UTF-8, with a zero beside each character.
            Ok(text) if text.bytes().take(2).any(|byte| byte == 0) => {
                "it looks like UTF-16".to_owned()
            }
            Ok(text) => return Ok(text),
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                format!(
                    "line {} is in another encoding",
                    valid.split(|&byte| byte == b'\n').count()
                )
            }
        };
        Err(format!(
            "{} must be saved as UTF-8, but {problem}",
            path.display()
        ))
    }

    /// Takes a file's size from a budget.
    pub fn count(&mut self, path: &Path, budget: Budget, bytes: usize) -> Result<(), String> {
        let room = self.check_room(path, budget, bytes as u64);
        self.bytes[budget as usize] += bytes as u64;
        room.map(drop)
    }

    /// Gives the bytes that are left.
    fn check_room(&self, path: &Path, budget: Budget, bytes: u64) -> Result<u64, String> {
        let (limit, what) = match budget {
            Budget::Text => (limits::FILE_BYTES, "TOML and XML"),
            #[cfg(feature = "gltf")]
            Budget::Model => (limits::MODEL_BYTES, "glTF"),
        };
        let left = limit.saturating_sub(self.bytes[budget as usize]);
        let refusal = || {
            format!(
                "{} passes the limit of {} MiB of {what} in a scene",
                path.display(),
                limit >> 20
            )
        };
        if bytes <= left {
            Ok(left)
        } else {
            Err(refusal())
        }
    }
}

/// A path without `.` and, where it can be, `..`, by its spelling alone.
pub(super) fn fold(path: &Path) -> PathBuf {
    let mut folded = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if folded.file_name().is_some() => _ = folded.pop(),
            _ => folded.push(part),
        }
    }
    folded
}

fn outside(name: impl std::fmt::Display) -> String {
    format!("cannot read {name}, as a mod can only name files inside its own folder")
}
