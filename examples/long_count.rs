//! Counts in a folder that survives a crash, and audits the result. Its argument is the folder.

use ferz::job::{Job, Sample};
use ferz::{Aim, Control, Question};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder for the job")?;
    let question = Question::new("queens", "14");
    let control = Control::new().on_progress(|progress| eprint!("\r{:.0}%", 100.0 * progress.fraction));
    println!("{}", question.plan(Aim::Count, &control)?.reasons.join(" "));

    let job = Job::start(folder, &question, &control)?;
    let status = job.status();
    println!("{} of {} shards were done already.", status.done, status.shards);
    println!("\r{} placements", job.finish(&control)?.total);

    let seed = 1;
    let audit = job.audit(Sample::Shards(3), seed, &control)?;
    println!("\r{} shards were computed again; they agree: {}", audit.checked, audit.is_sound());
    Ok(())
}
