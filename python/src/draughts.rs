//! Draughts positions.

use ferz::draughts;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::options::word;
use crate::placement::Squares;
use crate::running::Runner;

/// The text of a position, or of a collection of games.
#[pyclass(frozen)]
pub struct Position(draughts::Position);

#[derive(IntoPyObject)]
struct CaptureFields {
    answer: usize,
    removed: Squares,
    path: Squares,
    #[pyo3(item("move"))]
    notation: String,
    game: usize,
}

impl From<draughts::Capture> for CaptureFields {
    fn from(capture: draughts::Capture) -> Self {
        Self {
            answer: capture.answer(),
            removed: capture.removed,
            path: capture.path,
            notation: capture.notation,
            game: capture.game,
        }
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str, rules: Option<&Bound<PyAny>>, side: Option<&Bound<PyAny>>, size: Option<u32>) -> PyResult<Self> {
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
        Ok(Self(position))
    }

    fn notes(&self, py: Python) -> PyResult<Vec<String>> {
        py.detach(|| self.0.notes()).map_err(raise)
    }

    fn capture(&self, py: Python) -> PyResult<CaptureFields> {
        let capture = Runner::default().run(py, |control| self.0.capture(control))?;
        Ok(capture.into())
    }

    fn capture_each(&self, py: Python) -> PyResult<Vec<CaptureFields>> {
        let captures = Runner::default().run(py, |control| self.0.capture_each(control))?;
        Ok(captures.into_iter().map(CaptureFields::from).collect())
    }
}
