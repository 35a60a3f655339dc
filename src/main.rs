//! The `ferz` command.

fn main() -> std::process::ExitCode {
    ferz::command_line()
}
