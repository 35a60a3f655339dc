//! `ferz verify`.

use serde_json::json;

use super::args::VerifyArgs;
use super::console::Console;
use super::failure::Verdict;
use super::{files, input};
use crate::{Certificate, InputError, Source, VerifyError, json};

pub(super) fn verify(args: &VerifyArgs, console: &mut Console) -> Verdict {
    let source = input::file(&args.file, Source::MAX_CERTIFICATE_BYTES)?;
    let in_file = |error: InputError| error.in_file(source.name());
    let certificate: Certificate = source.text().parse().map_err(in_file)?;
    if let Some(stem) = &args.export {
        let refutation = certificate.export()?;
        for (extension, text) in [("cnf", refutation.cnf), ("drat", refutation.drat), ("lrat", refutation.lrat)] {
            files::write(&stem.with_added_extension(extension), text)?;
        }
    }
    let verdict = certificate.verify(console.language);
    let is_valid = verdict.is_ok();
    let line = match verdict {
        Ok(claim) if console.options.json => json::claim(&claim).to_string(),
        Ok(claim) => claim.statement,
        Err(VerifyError::Unsound(reason)) if console.options.json => {
            json!({ "valid": false, "reason": reason }).to_string()
        }
        Err(VerifyError::Unsound(reason)) => format!("Rejected: {reason}."),
        Err(VerifyError::Malformed(error)) => return Err(in_file(error).into()),
    };
    console.line(line)?;
    Ok(is_valid)
}
