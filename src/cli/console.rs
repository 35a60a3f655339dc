//! Standard output and standard error, and the options that every command shares.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;

use ferz_model::{InputError, Message, Placed, Problem, Problems, Wording};
use ferz_show::{Diagram, Format, Language, Style, sentences};
use ferz_solve::{Error, Plan, Run, Settings};
use serde_json::{Value, json};

use super::args::Common;
use super::progress::Reporter;
use super::{Failure, Outcome};

pub(super) struct Console {
    pub options: Common,
    pub language: Language,
    pub style: Style,
    pub is_terminal: bool,
    out: BufWriter<Stdout>,
    reporter: Option<Reporter>,
    run: Option<Run>,
    notes: Vec<String>,
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub(super) fn warn(message: &str) {
    _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), InputError> {
    std::fs::write(path, contents)
        .map_err(|error| InputError::new(format!("cannot write it: {error}")).in_file(Some(&path.to_string_lossy())))
}

/// Refuses a file that could not be written, before any long work.
pub(super) fn require_writable(path: &Path) -> Result<(), InputError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let fault = if path.is_dir() {
        "it is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(InputError::new(format!("cannot write it: {fault}")).in_file(Some(&path.to_string_lossy())))
}

impl Console {
    pub fn new(options: Common) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let is_capable = is_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let style = Style {
            glyphs: is_capable,
            colour: is_capable && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        };
        let language = options.lang.unwrap_or_else(Language::of_locale);
        Self {
            options,
            language,
            style,
            is_terminal,
            out: BufWriter::new(io::stdout()),
            reporter: None,
            run: None,
            notes: Vec::new(),
        }
    }

    pub fn settings(&self) -> Settings {
        let Common { threads, time_limit, memory_limit, engine, .. } = self.options;
        Settings { threads, time_limit, memory_limit, engine, ..Settings::default() }
    }

    /// Starts the clock and the progress bar.
    pub fn start(&mut self) -> Result<Run, Error> {
        let on_progress = Some(self.reporter.insert(Reporter::new()).listener());
        let run = Run::new(Settings { on_progress, ..self.settings() })?;
        Ok(self.run.insert(run).clone())
    }

    /// The run whose clock is going. If there is none, it starts now.
    pub fn running(&mut self) -> Result<Run, Error> {
        self.run.clone().map_or_else(|| self.start(), Ok)
    }

    /// Says how the question was understood. Only a doubtful reading is mentioned off a terminal.
    pub fn introduce(&mut self, problems: &Problems) {
        self.tell(&problems.notes);
        if let Some(problem) = problems.all.last().filter(|_| io::stderr().is_terminal()) {
            let others = if problems.all.len() > 1 { "… " } else { "" };
            warn(&format!("{others}{}", sentences::question(problem, self.language)));
        }
    }

    /// Prints notes on how the question was read, and keeps them for its JSON.
    pub fn tell(&mut self, notes: &[Message]) {
        for note in Wording::COMMAND_LINE.all(notes) {
            warn(&format!("ferz: note: {note}"));
            self.notes.push(note);
        }
    }

    /// Prints the answer to a question as JSON, with the notes on how it was read.
    pub fn json(&mut self, mut object: Value) -> io::Result<()> {
        object["notes"] = json!(self.notes);
        self.line(object)
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        if !self.is_terminal {
            return self.out.write_all(text.as_bytes());
        }
        self.reporter.iter().for_each(Reporter::make_way);
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }

    pub fn line(&mut self, line: impl std::fmt::Display) -> io::Result<()> {
        self.print(&format!("{line}\n"))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Writes a line to standard error, clear of the progress bar.
    pub fn note(&self, message: &str) {
        self.reporter.iter().for_each(Reporter::make_way);
        warn(message);
    }

    /// A placement in the format asked for; by default, a board with labels on a terminal and a bare grid elsewhere.
    pub fn placement(
        &self,
        problem: &Problem,
        placement: &[Placed],
        format: Option<Format>,
    ) -> Result<String, InputError> {
        match (format.is_none() && self.is_terminal).then(|| Diagram::new(problem, placement)).flatten() {
            Some(diagram) => Ok(self.style.diagrams(&[diagram])),
            None => Ok(format.unwrap_or(Format::usual(problem)).write(problem, placement)? + "\n"),
        }
    }

    /// Answers each of several boards on a line of its own, or all in one JSON object.
    /// `answer` gives a board's lines, its JSON, and whether it is a yes.
    pub fn each_board(
        &mut self,
        problems: &Problems,
        mut answer: impl FnMut(&Problem) -> Result<(Vec<String>, Value, bool), Failure>,
    ) -> Outcome {
        let (mut results, mut all_yes) = (Vec::new(), true);
        for problem in &problems.all {
            let (lines, json, is_yes) = match answer(problem) {
                Err(Failure::Solver(limit @ (Error::TimeLimit | Error::MemoryLimit(_))))
                    if self.options.json && problems.is_many() =>
                {
                    // There is no `results`, so that no program takes these for all the boards.
                    let unfinished = problems.all.len() - results.len();
                    self.json(json!({ "stopped": limit.to_string(), "unfinished": unfinished, "finished": results }))?;
                    return Err(limit.into());
                }
                outcome => outcome?,
            };
            all_yes &= is_yes;
            if self.options.json {
                results.push(json);
                continue;
            }
            let size = if problems.is_range { format!("{} ", problem.board.rows) } else { String::new() };
            lines.iter().try_for_each(|line| self.line(format_args!("{size}{line}")))?;
            self.flush()?;
        }
        match &results[..] {
            [] => {}
            [only] if !problems.is_many() => self.json(only.clone())?,
            _ => self.json(json!({ "results": results }))?,
        }
        Ok(all_yes)
    }

    pub fn plans(&mut self, problems: &Problems, plan: impl Fn(&Problem) -> Result<Plan, Error>) -> Outcome {
        self.each_board(problems, |problem| {
            let Plan { engine, reasons } = plan(problem)?;
            let json =
                json!({ "engine": engine, "reasons": reasons, "question": ferz_model::ProblemRecord::from(problem) });
            Ok((vec![format!("{engine}: {}", reasons.join(" "))], json, true))
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.reporter = None;
        self.out.flush()
    }
}
