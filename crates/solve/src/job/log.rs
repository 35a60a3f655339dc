//! Gets a run's records onto the disk, so that they outlast a power cut.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::records::unique_name;

/// A power cut loses at most this much finished work, and tiny shards do not each wait for the disk.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// Makes the names in a folder last. Syncing a new file saves its content, but not its name.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows, some network file systems and folders that may not be listed offer no way to do it.
    let is_not_offered = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported)
    };
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if is_not_offered(&error) => Ok(()),
        outcome => outcome,
    }
}

/// This run's file of records, made when the first is written.
#[derive(Default)]
pub(super) struct Log(Option<OpenLog>);

struct OpenLog {
    file: File,
    /// The next record may be hours away, so a thread syncs by the clock. It ends early only at an error.
    syncer: JoinHandle<io::Result<()>>,
    /// Dropping it ends that thread.
    keep_syncing: Sender<()>,
}

impl OpenLog {
    fn create(folder: &Path) -> io::Result<Self> {
        let file = File::create_new(folder.join(unique_name("shards-")))?;
        sync_folder(folder)?;
        let same_file = file.try_clone()?;
        let (keep_syncing, closed) = mpsc::channel();
        let syncer = thread::Builder::new().spawn(move || {
            while closed.recv_timeout(SYNC_EVERY) == Err(RecvTimeoutError::Timeout) {
                same_file.sync_data()?;
            }
            Ok(())
        })?;
        Ok(Self { file, syncer, keep_syncing })
    }

    fn close(self) -> io::Result<()> {
        drop(self.keep_syncing);
        let earlier = self.syncer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        earlier.and(self.file.sync_data())
    }
}

impl Log {
    pub fn append(&mut self, folder: &Path, line: &str) -> io::Result<()> {
        let open = match &mut self.0 {
            Some(open) => open,
            None => self.0.insert(OpenLog::create(folder)?),
        };
        let written = open.file.write_all(format!("{line}\n").as_bytes());
        // After a failure the file may end in half a line, so it is not used again.
        if written.is_err() || open.syncer.is_finished() {
            return written.and(self.close());
        }
        Ok(())
    }

    /// Waits until every record is on the disk. A later record starts a new file.
    pub fn close(&mut self) -> io::Result<()> {
        self.0.take().map_or(Ok(()), OpenLog::close)
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        _ = self.close();
    }
}
