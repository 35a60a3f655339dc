//! The files that a command writes.

use std::path::Path;

use ferz_model::message;

use crate::{InputError, Message};

pub(super) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), InputError> {
    std::fs::write(path, contents).map_err(|error| about(path, message!("cannot-write", error)))
}

/// Refuses a file that could not be written, before any long work.
pub(super) fn require_writable(path: Option<&Path>) -> Result<(), InputError> {
    let Some(path) = path else { return Ok(()) };
    if path.is_dir() {
        Err(about(path, message!("cannot-write-to-folder")))
    } else if !folder_of(path).is_dir() {
        Err(about(path, message!("cannot-write-without-folder")))
    } else {
        Ok(())
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

fn about(path: &Path, fault: Message) -> InputError {
    InputError::from(fault).in_file(Some(&path.to_string_lossy()))
}
