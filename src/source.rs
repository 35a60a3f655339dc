//! The text of a file, with its name for messages.

use std::fs::File;
use std::io::Read;

use ferz_model::read;

use crate::InputError;

/// A text that holds a board, a position or a certificate. Errors in it name its file, and the doubts about its
/// encoding join the question's notes.
#[derive(Clone, Debug)]
pub struct Source(pub(crate) ferz_model::Source);

impl Source {
    /// The largest file of boards.
    pub const MAX_BOARD_BYTES: usize = read::MAX_FILE_BYTES;
    /// The largest file of draughts positions.
    pub const MAX_POSITION_BYTES: usize = ferz_draughts::MAX_FILE_BYTES;
    /// The largest certificate.
    pub const MAX_CERTIFICATE_BYTES: usize = ferz_model::certificate::MAX_BYTES;

    /// Reads to the end, in any encoding that ferz knows, or refuses as soon as `max_bytes` is passed.
    pub fn read(reader: impl Read, name: &str, max_bytes: usize) -> Result<Self, InputError> {
        let decoded = read::read_limited(reader, max_bytes).and_then(|bytes| ferz_model::Source::decode(&bytes));
        let mut source = decoded.map_err(|error| error.in_file(Some(name)))?;
        source.file = Some(name.to_owned());
        Ok(Self(source))
    }

    /// The same for a file, which is refused unread if it is too large.
    pub fn read_file(file: File, name: &str, max_bytes: usize) -> Result<Self, InputError> {
        if file.metadata().is_ok_and(|data| data.len() > max_bytes as u64) {
            return Err(read::too_large(max_bytes).in_file(Some(name)));
        }
        Self::read(file, name, max_bytes)
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The name of its file, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Whether an argument is a size or a range of sizes.
    pub fn is_size(argument: &str) -> bool {
        read::is_size(argument)
    }

    /// Whether an argument that names no file can be meant as a board itself.
    pub fn is_board(argument: &str) -> bool {
        read::is_inline_board(argument)
    }

    /// Whether an argument that names no file can be meant as a draughts position itself.
    pub fn is_position(argument: &str) -> bool {
        ferz_draughts::is_inline_position(argument)
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        Self(text.to_owned().into())
    }
}
