//! `ferz serve`.

use std::net::{Ipv4Addr, TcpListener};

use ferz_model::message;

use super::args::ServeArgs;
use super::console::Console;
use super::failure::Verdict;
use crate::{Control, InputError};

pub(super) fn serve(args: &ServeArgs, console: &mut Console) -> Verdict {
    let limits = console.options.limits();
    // Bad limits should fail now, and not at each question.
    Control::from(limits).validate()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port))
        .map_err(|error| InputError::from(message!("cannot-listen", port = args.port, error)))?;
    let address = format!("http://{}/", listener.local_addr()?);
    console.line(format_args!("ferz is at {address} (Ctrl-C stops it)"))?;
    console.flush()?;
    if console.is_terminal && !args.no_open {
        // Some openers wait for the browser to close. Without a browser, the address above is enough.
        std::thread::spawn(move || open::that(address));
    }
    crate::serve::serve(listener, limits, console.language)?;
    Ok(true)
}
