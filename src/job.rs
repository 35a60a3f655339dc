//! Long counts, in a folder that the command line's `--job` can also resume. `docs/jobs.md` has the format.
//!
//! ```
//! use ferz::job::{Job, Worker};
//! use ferz::{Control, Question};
//!
//! let (folder, control) = (tempfile::tempdir()?, Control::new());
//! let job = Job::start(folder.path(), &Question::new("queens", "12"), &control)?;
//! // A worker needs only the manifest, so it may be on another machine.
//! for record in Worker::new(&job.manifest(), &control)?.compute(&job.missing(), &control)? {
//!     job.accept(&record)?;
//! }
//! assert_eq!(job.finish(&control)?.total, 14_200u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub use ferz_solve::job::Status;

use crate::{Control, Count, Error, Question};

/// A job folder.
pub struct Job(ferz_solve::job::Job);

/// Computes a job's shards, and reuses its lists from one call to the next.
pub struct Worker(ferz_solve::job::Worker);

impl Job {
    /// Starts a job, or resumes it. A folder that holds anything else is refused and left untouched.
    pub fn start(folder: impl AsRef<Path>, question: &Question, control: &Control) -> Result<Self, Error> {
        ferz_solve::job::Job::start(folder.as_ref(), &question.problem()?, &control.start()?).map(Self)
    }

    /// The text from which a [`Worker`] is made.
    pub fn manifest(&self) -> String {
        self.0.manifest()
    }

    /// The shards that have no record, the largest first.
    pub fn missing(&self) -> Vec<u64> {
        self.0.missing(0, 1)
    }

    /// Reserves the missing shards until [`Job::release`], [`Job::finish`] or the job is dropped, and brings
    /// [`Job::missing`] up to date. Returns false while another run in this folder is at work on any of them.
    pub fn try_claim(&self) -> Result<bool, Error> {
        self.0.try_claim(0, 1)
    }

    /// Waits until every record is on the disk, and then leaves the missing shards to other runs.
    pub fn release(&self) -> Result<(), Error> {
        self.0.release()
    }

    /// Checks a worker's record and writes it down. It reaches the disk within a second.
    pub fn accept(&self, record: &str) -> Result<(), Error> {
        self.0.accept(record)
    }

    /// What is done, and the time left.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// Computes here whatever is still missing, and gives the answer. It first waits for other runs in the folder.
    pub fn finish(&self, control: &Control) -> Result<Count, Error> {
        let run = control.start()?;
        self.0.work(0, 1, &run)?;
        self.0.total(&run).map(Count::from)
    }
}

impl Worker {
    /// Refuses a job whose shards this version would compute differently.
    pub fn new(manifest: &str, control: &Control) -> Result<Self, Error> {
        ferz_solve::job::Worker::new(manifest, &control.start()?).map(Self)
    }

    /// A record for each shard, for [`Job::accept`].
    pub fn compute(&self, shards: &[u64], control: &Control) -> Result<Vec<String>, Error> {
        let records = Mutex::new(Vec::new());
        self.0.compute(shards, &control.start()?, |record| {
            records.lock().unwrap_or_else(PoisonError::into_inner).push(record);
            Ok(())
        })?;
        Ok(records.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
