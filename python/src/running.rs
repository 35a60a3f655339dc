//! Runs the library's work on another thread, while the caller's thread attends to Python.
//!
//! Python handles signals only on its main thread. Progress is reported from the caller's thread too, so the solver's
//! threads never wait for the GIL, and a callback's exception has a caller to go to.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ferz::{Control, Error, InputError, Limits, Progress};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::answers::ProgressFields;
use crate::errors::raise;
use crate::options::word;

/// How often a wait is broken to look for Ctrl-C and for progress.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The limits of one call from Python, and its progress callback. It serves one call, because a cancellation lasts.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Runner {
    pub control: Control,
    callback: Option<Py<PyAny>>,
    unreported: Arc<Mutex<Option<Progress>>>,
}

#[pymethods]
impl Runner {
    #[new]
    #[pyo3(signature = (*, threads=None, time_limit=None, memory_limit=None, engine=None, progress=None))]
    fn new(
        threads: Option<usize>,
        time_limit: Option<f64>,
        memory_limit: Option<u64>,
        engine: Option<&Bound<PyAny>>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let mut limits = Limits::default();
        limits.threads = threads;
        limits.time_limit = time_limit.map(duration).transpose()?;
        limits.memory_limit = memory_limit;
        limits.engine = engine.map(word).transpose()?;

        let mut runner = Self { control: limits.into(), callback: progress, unreported: Arc::default() };
        if runner.callback.is_some() {
            let unreported = Arc::clone(&runner.unreported);
            runner.control = runner.control.on_progress(move |progress| {
                *unreported.lock().unwrap_or_else(PoisonError::into_inner) = Some(*progress);
            });
        }
        Ok(runner)
    }
}

fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        raise(InputError::new(format!("`time_limit` is a finite number of seconds from 0, and not {seconds}")))
    })
}

impl Runner {
    /// Does the work with the GIL released. It has ended by the time that this returns, even with an exception.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Control) -> Result<T, Error> + Send) -> PyResult<T> {
        let outcome = py.detach(|| {
            let (sender, receiver) = mpsc::channel();
            std::thread::scope(|scope| {
                std::thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work(&self.control)))?;
                self.wait(&receiver)
            })
        })?;
        match outcome {
            Some(outcome) => outcome.map_err(raise),
            None => Err(lost_answer()),
        }
    }

    /// The next message, or `None` if the sender is gone. Call it with the GIL released.
    ///
    /// An exception from a signal's handler or from the callback cancels the work.
    pub fn wait<T>(&self, receiver: &Receiver<T>) -> PyResult<Option<T>> {
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(message) => return Ok(Some(message)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| self.attend(py))?,
            }
        }
    }

    /// Handles signals, and reports any new progress.
    pub fn attend(&self, py: Python) -> PyResult<()> {
        py.check_signals().and_then(|()| self.report(py)).inspect_err(|_| self.control.cancel())
    }

    fn report(&self, py: Python) -> PyResult<()> {
        let Some(callback) = &self.callback else { return Ok(()) };
        let latest = self.unreported.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(progress) = latest {
            callback.call1(py, (ProgressFields::from(progress),))?;
        }
        Ok(())
    }
}

/// The exception for a thread that ended without saying how.
pub fn lost_answer() -> PyErr {
    PyRuntimeError::new_err("the solver ended without an answer")
}
