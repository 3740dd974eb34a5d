//! Progress on standard error: a bar on a terminal, and plain lines anywhere else.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const LINE_INTERVAL: Duration = Duration::from_secs(5);
const STEPS: u64 = 1000;

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new() -> Progress {
        let bar = io::stderr().is_terminal().then(|| {
            let style =
                ProgressStyle::with_template("{elapsed:>4} [{bar:28}] {percent:>3}% {wide_msg}");
            let bar = ProgressBar::new(STEPS)
                .with_style(style.expect("the template is valid").progress_chars("=> "));
            bar.enable_steady_tick(Duration::from_millis(250));
            bar
        });
        Progress { bar, started: Instant::now(), last_line: Mutex::new(Instant::now()) }
    }

    /// Shows that `fraction` of this run's work is done, and what is being done now.
    pub fn set(&self, fraction: f64, doing: &str) {
        // The mean rate so far is steadier than the recent rate that indicatif would use.
        let message = if fraction > 0.01 {
            let left = self.started.elapsed().as_secs_f64() * (1.0 - fraction) / fraction;
            format!("about {} left: {doing}", duration(left))
        } else {
            doing.to_owned()
        };
        if let Some(bar) = &self.bar {
            bar.set_position((fraction * STEPS as f64) as u64);
            bar.set_message(message);
        } else if let Ok(mut last) = self.last_line.lock()
            && last.elapsed() >= LINE_INTERVAL
        {
            *last = Instant::now();
            note(&format!("{:3.0}% {message}", 100.0 * fraction));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Writes a line to standard error. Work goes on if nobody is reading.
pub(super) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", crate::units::printable(line));
}

/// A time for people: `42 s` or `3 min 10 s`.
pub(super) fn duration(seconds: f64) -> String {
    match seconds.ceil() as u64 {
        whole @ ..100 => format!("{whole} s"),
        whole => format!("{} min {} s", whole / 60, whole % 60),
    }
}
