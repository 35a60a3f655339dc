//! The native half of the Python package. `ferz/__init__.py` gives it its public face.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ferz::{BigUint, Control, Error, InputError, Language, draughts, job};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

type Squares = Vec<(u32, u32)>;

fn raise(error: Error) -> PyErr {
    match error {
        Error::Input(_) => PyValueError::new_err(error.to_string()),
        Error::TimeLimit => PyTimeoutError::new_err(error.to_string()),
        Error::MemoryLimit(_) => PyMemoryError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

fn word<T: std::str::FromStr<Err = InputError>>(value: &Bound<PyAny>) -> PyResult<T> {
    value.str()?.to_cow()?.parse().map_err(|error: InputError| raise(error.into()))
}

/// Works on another thread with the GIL released, and cancels the work at Ctrl-C.
fn interruptible<T: Send>(
    py: Python,
    control: &Control,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(move || _ = sender.send(work(control)));
            loop {
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Ok(outcome) => return outcome.map_err(raise),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| control.cancel())?
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the solver ended without an answer"));
                    }
                }
            }
        })
    })
}

/// Pieces on a board.
#[pyclass(frozen, eq, module = "ferz")]
#[derive(PartialEq)]
struct Placement(ferz::Placement);

#[pymethods]
impl Placement {
    #[getter]
    fn squares(&self) -> Squares {
        self.0.squares()
    }

    #[getter]
    fn kinds(&self) -> Vec<&str> {
        self.0.kinds()
    }

    fn format(&self, format: &Bound<PyAny>) -> PyResult<String> {
        self.0.format(word(format)?).map_err(|error| raise(error.into()))
    }

    fn __len__(&self) -> usize {
        self.0.squares().len()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.0.to_svg()
    }
}

/// A question with its limits. It serves one call, because a cancellation lasts.
#[pyclass(frozen)]
struct Question(ferz::Question, Control);

#[pymethods]
impl Question {
    #[new]
    fn new(piece: &str, board: &[u8], options: &Bound<PyDict>) -> PyResult<Self> {
        let (mut question, mut control) = (ferz::Question::from_bytes(piece, board).map_err(raise)?, Control::new());
        for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
            match name.extract::<String>()?.as_str() {
                "rule" => question = question.rule(word(&value)?),
                "pieces" => question = question.pieces(word(&value)?),
                "up_to" => question = question.up_to(word(&value)?),
                "wrap" => question = question.wrap(word(&value)?),
                "input_format" => question = question.input_format(word(&value)?),
                "given" => question = question.given(&value.extract::<String>()?),
                "marks" => question = question.marks(&value.extract::<String>()?),
                "quota" => question = question.quota(value.extract()?),
                "regions" => question = question.regions(value.extract()?),
                "skip_lines" => question = question.skip_lines(value.extract()?),
                "first_diagonals" => question = question.first_diagonals(value.extract()?),
                "threads" => control = control.threads(value.extract()?),
                "memory_limit" => control = control.memory_limit(value.extract()?),
                "engine" => control = control.engine(word(&value)?),
                "time_limit" => {
                    control = control.time_limit(
                        Duration::try_from_secs_f64(value.extract()?)
                            .map_err(|error| PyValueError::new_err(error.to_string()))?,
                    )
                }
                other => return Err(pyo3::exceptions::PyTypeError::new_err(format!("unknown option {other:?}"))),
            }
        }
        Ok(Self(question, control))
    }

    fn notes(&self, py: Python) -> PyResult<Vec<String>> {
        py.detach(|| self.0.notes()).map_err(raise)
    }

    fn count(&self, py: Python) -> PyResult<(BigUint, Option<Vec<BigUint>>)> {
        interruptible(py, &self.1, |control| self.0.count(control)).map(|count| (count.total, count.each))
    }

    fn list(&self, py: Python, limit: usize) -> PyResult<Vec<Placement>> {
        let mut placements = Vec::new();
        interruptible(py, &self.1, |control| {
            self.0.list(control, |placement| {
                placements.extend((placements.len() < limit).then_some(Placement(placement)));
                if placements.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        Ok(placements)
    }

    fn find(&self, py: Python, seed: u64) -> PyResult<Option<Placement>> {
        Ok(interruptible(py, &self.1, |control| self.0.find(seed, control))?.map(Placement))
    }

    fn find_two(&self, py: Python) -> PyResult<Vec<Placement>> {
        Ok(interruptible(py, &self.1, |control| self.0.find_two(control))?.into_iter().map(Placement).collect())
    }

    /// The placement, the basis, the reason and the certificate.
    fn optimum(
        &self,
        py: Python,
        is_max: bool,
        refutation_limit: u64,
        lang: &Bound<PyAny>,
    ) -> PyResult<Option<(Placement, &'static str, String, String)>> {
        let language: Language = word(lang)?;
        interruptible(py, &self.1, |control| {
            let Some(best) = (if is_max { self.0.max(control)? } else { self.0.min(control)? }) else {
                return Ok(None);
            };
            Ok(Some((
                Placement(best.placement().clone()),
                best.basis(),
                best.reason(language),
                best.certificate(refutation_limit, control)?,
            )))
        })
    }

    /// The faults, and the notes.
    fn check(&self, py: Python, lang: &Bound<PyAny>) -> PyResult<(Vec<String>, Vec<String>)> {
        let language = word(lang)?;
        interruptible(py, &self.1, |_| self.0.check(language)).map(|check| (check.faults, check.notes))
    }

    fn job(&self, py: Python, folder: PathBuf) -> PyResult<Job> {
        Ok(Job(interruptible(py, &self.1, |control| job::Job::start(folder, &self.0, control))?, self.1.clone()))
    }
}

#[pyclass(frozen)]
struct Job(job::Job, Control);

#[pymethods]
impl Job {
    fn manifest(&self) -> String {
        self.0.manifest()
    }

    fn missing(&self) -> Vec<u64> {
        self.0.missing()
    }

    fn try_claim(&self, py: Python) -> PyResult<bool> {
        py.detach(|| self.0.try_claim()).map_err(raise)
    }

    fn release(&self, py: Python) -> PyResult<()> {
        py.detach(|| self.0.release()).map_err(raise)
    }

    fn accept(&self, record: &str) -> PyResult<()> {
        self.0.accept(record).map_err(raise)
    }

    fn finish(&self, py: Python) -> PyResult<(BigUint, Option<Vec<BigUint>>)> {
        interruptible(py, &self.1, |control| self.0.finish(control)).map(|count| (count.total, count.each))
    }
}

#[pyclass(frozen)]
struct Worker(job::Worker);

/// The limits of one call to a worker. It uses one thread: a cluster brings its own.
fn worker_control(time_limit: Option<f64>, memory_limit: Option<u64>) -> Control {
    let mut control = Control::new().threads(1);
    if let Some(seconds) = time_limit {
        control = control.time_limit(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    }
    if let Some(bytes) = memory_limit {
        control = control.memory_limit(bytes);
    }
    control
}

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python, manifest: &str, time_limit: Option<f64>, memory_limit: Option<u64>) -> PyResult<Self> {
        let control = worker_control(time_limit, memory_limit);
        interruptible(py, &control, |control| job::Worker::new(manifest, control)).map(Self)
    }

    fn compute(
        &self,
        py: Python,
        shards: Vec<u64>,
        time_limit: Option<f64>,
        memory_limit: Option<u64>,
    ) -> PyResult<Vec<String>> {
        interruptible(py, &worker_control(time_limit, memory_limit), |control| self.0.compute(&shards, control))
    }
}

#[pyfunction]
fn verify(py: Python, certificate: &str) -> PyResult<(u64, bool, String)> {
    let claim = py.detach(|| ferz::verify(certificate)).map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok((claim.answer, claim.is_optimal, claim.statement))
}

/// The pieces to remove, the path, the move and the game's number.
type Capture = (Squares, Squares, String, usize);

/// The answers, and the notes on the text. Several games are refused unless `each` is set.
#[pyfunction]
fn capture(
    py: Python,
    text: &str,
    rules: Option<&Bound<PyAny>>,
    side: Option<&Bound<PyAny>>,
    size: Option<u32>,
    each: bool,
) -> PyResult<(Vec<Capture>, Vec<String>)> {
    let mut position = draughts::Position::new(text);
    if let Some(rules) = rules {
        position = position.rules(word(rules)?);
    }
    if let Some(side) = side {
        position = position.side(word(side)?);
    }
    if let Some(size) = size {
        position = position.size(size);
    }
    interruptible(py, &Control::new(), |control| {
        let captures = if each { position.capture_each(control)? } else { vec![position.capture(control)?] };
        let answers = captures.into_iter().map(|answer| (answer.removed, answer.path, answer.notation, answer.game));
        Ok((answers.collect(), position.notes()?))
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Job, Placement, Question, Worker, capture, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
