//! Limits, progress and cancellation.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use ferz_solve::{Run, Settings};

use crate::{Engine, Error, Progress};

/// How questions are run. Clones share one cancellation.
///
/// ```
/// use ferz::{Control, Error, Question};
///
/// let control = Control::new();
/// let handle = control.clone();
/// let control = control.on_progress(move |progress| {
///     if progress.seconds_left > 60.0 {
///         handle.cancel();
///     }
/// });
/// assert_eq!(Question::new("queens", "24").count(&control).unwrap_err(), Error::Cancelled);
/// ```
#[derive(Clone, Default)]
pub struct Control(Settings);

impl Control {
    /// All cores, half of the memory that the process may use, and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self(Settings { threads: Some(threads), ..self.0 })
    }

    /// Gives each question this long.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self(Settings { time_limit: Some(limit), ..self.0 })
    }

    /// Lets tables fill this many bytes.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self(Settings { memory_limit: Some(bytes), ..self.0 })
    }

    /// Overrides the planner.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self(Settings { engine: Some(engine), ..self.0 })
    }

    /// Calls `listener` about ten times a second during long work, from the threads that do it.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self(Settings { on_progress: Some(Arc::new(listener)), ..self.0 })
    }

    /// Makes every question under this control, now and later, end with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn start(&self) -> Result<Run, Error> {
        Run::new(self.0.clone())
    }
}
