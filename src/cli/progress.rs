//! The progress bar, and the warning that a question will take very long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ferz_solve::{OnProgress, Progress, units};
use indicatif::{ProgressBar, ProgressStyle};

/// Quick answers get no bar.
const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
/// Work longer than this is announced even off a terminal, once the estimate has had a moment to settle.
const VERY_LONG_SECONDS: f64 = 7.0 * 86_400.0;
const SETTLING: Duration = Duration::from_millis(1500);
const STEPS: u64 = 1000;

struct State {
    latest: Option<(Progress, Instant)>,
    bar: Option<ProgressBar>,
    last_output: Instant,
    has_warned: bool,
}

pub(super) struct Reporter {
    state: Arc<Mutex<State>>,
    /// Dropping it ends the thread that draws.
    _ticker: Sender<()>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Reporter {
    pub fn new() -> Self {
        let state =
            Arc::new(Mutex::new(State { latest: None, bar: None, last_output: Instant::now(), has_warned: false }));
        let ((ticker, ticks), shared) = (mpsc::channel(), Arc::clone(&state));
        if std::io::stderr().is_terminal() {
            // Without this thread there is no bar, and no other harm.
            _ = std::thread::Builder::new().spawn(move || {
                while ticks.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    lock(&shared).draw();
                }
            });
        }
        Self { state, _ticker: ticker }
    }

    pub fn listener(&self) -> OnProgress {
        let state = Arc::clone(&self.state);
        Arc::new(move |progress| {
            let mut state = lock(&state);
            state.latest = Some((*progress, Instant::now()));
            if progress.seconds_left > VERY_LONG_SECONDS
                && progress.elapsed > SETTLING
                && !std::mem::replace(&mut state.has_warned, true)
            {
                state.clear();
                let time = units::seconds(progress.seconds_left);
                super::console::warn(&format!(
                    "ferz: at this rate the {} engine needs about {time}; Ctrl-C stops it",
                    progress.engine
                ));
            }
        })
    }

    /// Takes the bar off the screen, for other output.
    pub fn make_way(&self) {
        lock(&self.state).clear();
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.make_way();
    }
}

impl State {
    fn clear(&mut self) {
        self.last_output = Instant::now();
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }

    fn draw(&mut self) {
        if self.last_output.elapsed() < QUIET {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS));
        // Some stages cannot say how far they have come, and an old figure would mislead.
        let (template, message) = match self.latest.filter(|(_, heard)| heard.elapsed() < 5 * QUIET) {
            Some((progress, _)) => {
                bar.set_position((progress.fraction * STEPS as f64) as u64);
                (
                    "{bar:30} {percent:>2}% {msg}",
                    format!("about {} left ({})", units::seconds(progress.seconds_left.max(2.0)), progress.engine),
                )
            }
            None => (
                "{spinner} {msg}",
                format!(
                    "working for {}; the time left is not known",
                    units::seconds(self.last_output.elapsed().as_secs_f64())
                ),
            ),
        };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.set_message(message);
        bar.tick();
    }
}
