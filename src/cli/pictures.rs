//! `--picture`: writes a drawing to a file, in the format that its name asks for.

use std::path::{Path, PathBuf};

use ferz_model::{InputError, Problem, Problems, refuse};
use ferz_show::picture::{self, Raster};
use ferz_show::{Diagram, MAX_DRAWN_SIDE, sentences};
use ferz_solve::{Error, Run};

use super::console::{require_writable, write_file};
use super::{Console, Failure};

/// The most squares on a sheet of boards.
pub(super) const MAX_SHEET_SQUARES: u64 = 100_000;
/// A square's text, in the few copies that building a sheet makes.
const SVG_BYTES_A_SQUARE: usize = 600;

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

    /// The boards are worked out only if a picture is wanted.
    pub fn draw<D: IntoIterator<Item = Diagram>>(
        &self,
        console: &mut Console,
        diagrams: impl FnOnce() -> D,
    ) -> Result<(), Failure> {
        let Some(path) = &self.0 else { return Ok(()) };
        let diagrams: Vec<Diagram> = diagrams().into_iter().collect();
        let squares: usize = diagrams.iter().map(|diagram| diagram.cells.len()).sum();
        write(path, console, move |run| {
            run.afford((squares * SVG_BYTES_A_SQUARE) as f64, "the picture")?;
            Ok(picture::sheet(&diagrams))
        })
    }

    /// One answer for each problem of a range.
    pub fn plot(&self, console: &mut Console, problems: &Problems, answers: Vec<String>) -> Result<(), Failure> {
        let Some(path) = &self.0 else { return Ok(()) };
        let points: Vec<(u32, String)> = problems.all.iter().map(|problem| problem.board.rows).zip(answers).collect();
        let title = problems.all.last().map(|problem| sentences::series(problem, console.language)).unwrap_or_default();
        write(path, console, move |_| Ok(picture::plot(&title, &points)))
    }
}

/// Sends out the answer that has been printed, and then draws under what is left of the limits.
fn write(
    path: &Path,
    console: &mut Console,
    svg: impl FnOnce(&Run) -> Result<String, Error> + Send + 'static,
) -> Result<(), Failure> {
    console.flush()?;
    let wants_png = has_extension(path, "png");
    let drawn = console.running()?.wait_for(move |run| {
        let svg = svg(run)?;
        if wants_png { png(&svg, run) } else { Ok(svg.into_bytes()) }
    });
    if let Err(Error::TimeLimit | Error::MemoryLimit(_)) = drawn {
        let advice = if wants_png { "; an .svg takes far less time and memory" } else { "" };
        console.note(&format!("ferz: the answer stands, but {} was not drawn{advice}", path.display()));
    }
    Ok(write_file(path, drawn?)?)
}

fn png(svg: &str, run: &Run) -> Result<Vec<u8>, Error> {
    let undrawable = || InputError::new("the picture cannot be drawn as PNG; try .svg");
    let parsed = Raster::bytes_to_parse(svg);
    run.afford(parsed as f64, "the picture")?;
    let raster = Raster::parse(svg).ok_or_else(undrawable)?;
    run.afford((parsed + raster.bytes_to_draw()) as f64, "the picture")?;
    Ok(raster.png().ok_or_else(undrawable)?)
}
