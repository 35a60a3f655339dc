//! `ferz serve`.

use std::net::{Ipv4Addr, TcpListener};

use ferz_model::InputError;
use ferz_solve::Run;

use super::args::ServeArgs;
use super::{Console, Outcome};

pub(super) fn serve(args: &ServeArgs, console: &mut Console) -> Outcome {
    // Bad settings should fail now, and not at each question.
    Run::new(console.settings())?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(|error| {
        InputError::new(format!("cannot listen on port {}: {error}; choose another with --port", args.port))
    })?;
    let address = format!("http://{}/", listener.local_addr()?);
    console.line(format_args!("ferz is at {address} (Ctrl-C stops it)"))?;
    console.flush()?;
    if console.is_terminal && !args.no_open {
        // Some openers wait for the browser to close. Without a browser, the address above is enough.
        std::thread::spawn(move || open::that(address));
    }
    crate::serve::serve(listener, console.settings(), console.language)?;
    Ok(true)
}
