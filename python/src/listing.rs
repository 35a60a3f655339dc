//! Placements on demand. The library pushes them, so it runs on a thread that blocks once it is a little ahead.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

use ferz::Error;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::placement::Placement;
use crate::running::{Runner, lost_answer};

/// How many placements may wait for the reader. This bounds the memory.
const MOST_AHEAD: usize = 64;

/// A search under way. Its owner must call `close`.
#[pyclass(frozen)]
pub struct Listing {
    runner: Py<Runner>,
    search: Mutex<Option<Search>>,
}

struct Search {
    placements: Receiver<ferz::Placement>,
    thread: JoinHandle<Result<(), Error>>,
}

impl Listing {
    pub fn start(problem: ferz::Problem, runner: Py<Runner>) -> PyResult<Self> {
        let (sender, placements) = mpsc::sync_channel(MOST_AHEAD);
        let control = runner.get().control.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            problem.list(&control, |placement| match sender.send(placement) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            })
        })?;
        Ok(Self { runner, search: Mutex::new(Some(Search { placements, thread })) })
    }

    fn next_placement(&self) -> PyResult<Option<ferz::Placement>> {
        let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(running) = &*search
            && let Some(placement) = self.runner.get().wait(&running.placements)?
        {
            return Ok(Some(placement));
        }
        // A search that failed must not look like one that found everything.
        if let Some(ended) = search.take() {
            ended.thread.join().map_err(|_| lost_answer())?.map_err(raise)?;
        }
        Ok(None)
    }
}

#[pymethods]
impl Listing {
    fn __iter__(listing: PyRef<Self>) -> PyRef<Self> {
        listing
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Placement>> {
        self.runner.get().attend(py)?;
        Ok(py.detach(|| self.next_placement())?.map(Placement))
    }

    /// Stops the search, and waits for its thread to end.
    fn close(&self, py: Python) {
        self.runner.get().control.cancel();
        py.detach(|| {
            let search = self.search.lock().unwrap_or_else(PoisonError::into_inner).take();
            if let Some(Search { placements, thread }) = search {
                // This frees a thread that is waiting to send. Nobody wants its outcome.
                drop(placements);
                _ = thread.join();
            }
        });
    }
}
