//! `--picture`: writes a drawing to a file, in the format that its name asks for.

use std::path::{Path, PathBuf};

use ferz_model::{InputError, Problem, Problems, refuse};
use ferz_show::{Diagram, Language, MAX_DRAWN_SIDE, picture, sentences};

use super::console::{require_writable, write_file};

/// The most squares on a sheet of boards.
pub(super) const MAX_SHEET_SQUARES: u64 = 100_000;

/// Where a picture goes, if one was asked for.
pub(super) struct Canvas(Option<PathBuf>);

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Canvas {
    /// Refuses a file that could not be written, before any work.
    pub fn new(path: Option<&Path>) -> Result<Self, InputError> {
        if path.is_some_and(|path| !has_extension(path, "svg") && !has_extension(path, "png")) {
            refuse!("--picture needs a file name that ends in .svg or .png");
        }
        path.map_or(Ok(()), require_writable)?;
        Ok(Self(path.map(Path::to_owned)))
    }

    /// The same for a picture of boards, which must be few and small enough to draw.
    pub fn for_boards(path: Option<&Path>, problems: &Problems) -> Result<Self, InputError> {
        if path.is_some()
            && problems.all.iter().any(|problem| problem.board.rows.max(problem.board.columns) > MAX_DRAWN_SIDE)
        {
            refuse!("--picture draws boards up to {MAX_DRAWN_SIDE}×{MAX_DRAWN_SIDE}");
        } else if path.is_some()
            && problems.all.iter().map(|problem| problem.board.area()).sum::<u64>() > MAX_SHEET_SQUARES
        {
            refuse!("--picture draws at most {MAX_SHEET_SQUARES} squares on one sheet");
        }
        Self::new(path)
    }

    /// The same for a plot, which needs a range of sizes.
    pub fn for_plot(path: Option<&Path>, problems: &Problems) -> Result<Self, InputError> {
        if path.is_some() && !problems.is_range {
            refuse!(
                "here --picture plots the answers against the size, so it needs a range of sizes such as 1..12; `list` draws the boards"
            );
        }
        Self::new(path)
    }

    /// How many boards of this problem fit a sheet: none, if no picture is wanted.
    pub fn room(&self, problem: &Problem) -> usize {
        if self.0.is_some() { (MAX_SHEET_SQUARES / problem.board.area()).clamp(1, 400) as usize } else { 0 }
    }

    fn write(&self, svg: impl FnOnce() -> String) -> Result<(), InputError> {
        match &self.0 {
            Some(path) if has_extension(path, "png") => write_file(
                path,
                picture::png(&svg()).ok_or_else(|| InputError::new("the picture cannot be drawn as PNG; try .svg"))?,
            ),
            Some(path) => write_file(path, svg()),
            None => Ok(()),
        }
    }

    /// The boards are worked out only if a picture is wanted.
    pub fn draw<D: IntoIterator<Item = Diagram>>(&self, diagrams: impl FnOnce() -> D) -> Result<(), InputError> {
        self.write(|| picture::sheet(&diagrams().into_iter().collect::<Vec<_>>()))
    }

    /// One answer for each problem of a range.
    pub fn plot(&self, problems: &Problems, answers: Vec<String>, language: Language) -> Result<(), InputError> {
        self.write(|| {
            let points: Vec<(u32, String)> =
                problems.all.iter().map(|problem| problem.board.rows).zip(answers).collect();
            picture::plot(
                &problems.all.last().map(|problem| sentences::series(problem, language)).unwrap_or_default(),
                &points,
            )
        })
    }
}
