//! `ferz job`, and the `--job` and `--estimate` of `ferz count`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use ferz_model::{Problem, ProblemRecord};
use ferz_show::sentences;
use ferz_solve::job::Job;
use ferz_solve::{Error, Interval, Run, units};
use serde_json::json;

use super::args::JobCommand;
use super::{Console, Outcome};
use crate::json;

/// Without `--sample`, an audit starts no more shards after this long.
const AUDIT_TIME: Duration = Duration::from_secs(20);

pub(super) fn estimate(problem: &Problem, run: &Run, console: &mut Console) -> Outcome {
    let estimate = ferz_solve::estimate(problem, run)?;
    let Interval { low, likely, high } = estimate.seconds;
    let hours = Interval { low: low / 3600.0, likely: likely / 3600.0, high: high / 3600.0 };
    if console.options.json {
        let interval = |interval: Option<Interval>| {
            interval.map(|Interval { low, likely, high }| json!({ "low": low, "likely": likely, "high": high }))
        };
        let estimates = json!({ "core_hours": interval(Some(hours)), "bytes": interval(estimate.bytes), "count": interval(estimate.count) });
        console.json(
            json!({ "estimate": estimates, "question": ProblemRecord::from(problem), "engine": estimate.engine }),
        )?;
        return Ok(true);
    }
    let range = |interval: Option<Interval>, show: fn(f64) -> String| {
        interval.map_or("not known".into(), |i| format!("{} ({} to {})", show(i.likely), show(i.low), show(i.high)))
    };
    console.line(format_args!("This is an estimate, from a sample of the {} engine's work.", estimate.engine))?;
    console.line(format_args!(
        "core-hours: {}",
        range(Some(hours), |hours| if hours < 1.0 { format!("{hours:.1e}") } else { units::roughly(hours) })
    ))?;
    console.line(format_args!("time on one core: {}", range(Some(estimate.seconds), units::seconds)))?;
    console.line(format_args!("memory: {}", range(estimate.bytes, units::bytes)))?;
    console.line(format_args!("estimated count: {}", range(estimate.count, |count| format!("{count:.3e}"))))?;
    Ok(true)
}

/// Does a whole job and prints its answer, or does one slice and prints nothing.
pub(super) fn work(
    folder: &Path,
    part: Option<(u64, u64)>,
    problem: &Problem,
    run: &Run,
    console: &mut Console,
) -> Outcome {
    let job = Job::start(folder, problem, run)?;
    job.status()
        .damaged
        .iter()
        .take(5)
        .for_each(|place| console.note(&format!("ferz: {place}: a damaged record is ignored")));
    let (number, parts) = part.unwrap_or((1, 1));
    if !job.try_claim(number - 1, parts)? {
        console.note(&format!("ferz: {}: another run is at work on these shards; waiting for it", folder.display()));
    }
    job.work(number - 1, parts, run)?;
    if part.is_some() { Ok(true) } else { total(&job, run, console) }
}

fn total(job: &Job, run: &Run, console: &mut Console) -> Outcome {
    let count = job.total(run)?;
    if console.options.json {
        console.json(json::count(job.problem(), &count))?;
    } else {
        console.line(super::count::lines(&count).join("\n"))?;
    }
    Ok(true)
}

fn open(folders: &[PathBuf], run: &Run) -> Result<Job, Error> {
    let job = Job::open(&folders[0], run)?;
    folders[1..].iter().try_for_each(|folder| job.include(folder))?;
    Ok(job)
}

pub(super) fn job(command: &JobCommand, console: &mut Console) -> Outcome {
    let run = console.start()?;
    match command {
        JobCommand::Merge { folders } => total(&open(folders, &run)?, &run, console),
        JobCommand::Status { folders } => status(&open(folders, &run)?, console),
        JobCommand::Audit { folders, sample, seed } => audit(&open(folders, &run)?, *sample, *seed, &run, console),
    }
}

fn audit(job: &Job, sample: Option<u64>, seed: Option<u64>, run: &Run, console: &mut Console) -> Outcome {
    let seed = seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_nanos().into()));
    let started = Instant::now();
    let audit = job.audit(seed, run, |begun| sample.map_or(started.elapsed() < AUDIT_TIME, |sample| begun < sample))?;
    // A record that fails its checksum has been altered, and an audit must not pass over that.
    let status = job.status();
    let altered = if status.done < status.shards { &status.damaged[..] } else { &[] };
    let is_sound = audit.mismatches.is_empty() && altered.is_empty();
    let report = if console.options.json {
        json!({
            "valid": is_sound, "checked": audit.checked, "shards": audit.shards, "fraction": audit.fraction,
            "mismatches": audit.mismatches, "damaged": altered, "unchecked": audit.unchecked, "seed": seed,
        })
        .to_string()
    } else {
        // Rounded down, so that 100% means all.
        let percent = (1e4 * audit.fraction).floor() / 100.0;
        let percent = if audit.checked < audit.shards { percent.min(99.99) } else { percent };
        let mut lines = vec![format!(
            "{} of {} shards, {percent:.2}% of the work, were computed again by another method (seed {seed}).",
            audit.checked, audit.shards
        )];
        lines.extend(audit.mismatches.iter().map(|shard| format!("mismatch: shard {shard}")));
        lines.extend(altered.iter().map(|place| format!("mismatch: {place} fails its checksum")));
        lines.push(if is_sound { "All of them agree." } else { "The job cannot be trusted as it stands." }.into());
        lines.extend(audit.unchecked.iter().map(|what| format!("not checked: {what}")));
        lines.join("\n")
    };
    let printed = console.line(report);
    // A closed pipe ends a command with exit 0, which must not hide a mismatch.
    if is_sound {
        printed?;
    }
    Ok(is_sound)
}

fn status(job: &Job, console: &mut Console) -> Outcome {
    let status = job.status();
    if console.options.json {
        console.line(json!({
            "shards": status.shards, "done": status.done, "fraction": status.fraction, "core_seconds_spent": status.seconds_spent,
            "core_seconds_left": status.seconds_left, "damaged": status.damaged, "question": ProblemRecord::from(job.problem()),
        }))?;
        return Ok(true);
    }
    console.line(sentences::question(job.problem(), console.language))?;
    console.line(format_args!(
        "done: {} of {} shards, {:.1}% of the work, in {} on one core",
        status.done,
        status.shards,
        100.0 * status.fraction,
        units::seconds(status.seconds_spent)
    ))?;
    let left = if status.done == status.shards {
        "nothing".into()
    } else {
        status.seconds_left.map_or("not known yet".into(), |left| format!("about {} on one core", units::seconds(left)))
    };
    console.line(format_args!("left: {left}"))?;
    status.damaged.iter().try_for_each(|place| console.line(format_args!("damaged, and ignored: {place}")))?;
    Ok(true)
}
