//! The command line: a thin shell that reads a question, asks it, and prints the answer.

mod args;
mod capture;
mod console;
mod count;
mod explain;
mod input;
mod jobs;
mod optimum;
mod pictures;
mod placements;
mod progress;
mod reference;
mod serve;
mod slips;

use std::io;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use console::Console;
use ferz_model::{Goal, InputError, Wording};
use ferz_solve::Error;

/// Whether the answer is yes. A count always is.
type Outcome = Result<bool, Failure>;

enum Failure {
    Solver(Error),
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Solver(error)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Solver(error.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs the `ferz` command.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::try_parse().unwrap_or_else(|error| slips::with_tips(error).exit());
    let mut console = Console::new(common);
    let outcome = dispatch(command, &mut console);
    // A reader that has gone does not turn a no into a yes.
    let flushed = console.finish().or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    });
    let (status, message) = match outcome.and_then(|is_yes| Ok(flushed.map(|()| is_yes)?)) {
        Ok(is_yes) => return ExitCode::from(u8::from(!is_yes)),
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => (2, format!("cannot write the output: {error}")),
        Err(Failure::Solver(Error::Input(error))) => (2, error.worded(Wording::COMMAND_LINE)),
        Err(Failure::Solver(error @ Error::Internal(_))) => (70, error.to_string()),
        Err(Failure::Solver(error)) => (3, error.to_string()),
    };
    console::warn(&format!("ferz: {message}"));
    ExitCode::from(status)
}

fn dispatch(command: Command, console: &mut Console) -> Outcome {
    match command {
        Command::Count(args) => count::count(&args, console),
        Command::List(args) => placements::list(&args, console),
        Command::Find(args) => placements::find(&args, console),
        Command::Check(args) => placements::check(&args, console),
        Command::Max(args) => optimum::optimum(Goal::Max, &args, console),
        Command::Min(args) => optimum::optimum(Goal::Min, &args, console),
        Command::Verify(args) => optimum::verify(&args, console),
        Command::Capture(args) => capture::capture(&args, console),
        Command::Explain(args) => explain::explain(&args, console),
        Command::Serve(args) => serve::serve(&args, console),
        Command::Job(command) => jobs::job(&command, console),
        Command::Pieces { piece } => reference::pieces(piece.as_deref(), console),
        Command::Completions { shell } => reference::completions(shell, console),
        Command::Man => reference::man(console),
    }
}
