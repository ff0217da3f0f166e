//! The progress bar, and Ctrl-C.

use super::session::Session;
use crate::ingest::{Observer, Unit};
use crate::text::printable;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::{self, IsTerminal, Write as _};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub const HOW_TO_RESUME: &str =
    "interrupted; what was read is stored. Run the same command again to resume";

/// The exit status of a program that SIGINT ended.
const INTERRUPTED: i32 = 130;

/// Time for the writer to commit. Past it the process just ends, which SQLite survives too.
const GRACE: Duration = Duration::from_millis(600);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Progress<'a> {
    session: &'a Session,
    bar: ProgressBar,
}

impl<'a> Progress<'a> {
    pub fn new(session: &'a Session) -> Self {
        let is_shown = !session.quiet && io::stderr().is_terminal();
        let bar = if is_shown { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let stopped = bar.clone();
        // It fails only in a program that embeds the library and has a handler of its own.
        let _ = ctrlc::set_handler(move || {
            IS_INTERRUPTED.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            stopped.finish_and_clear();
            exit_interrupted();
        });
        Self { session, bar }
    }

    /// For work whose size is not known.
    pub fn wait(&self, message: &'static str) {
        self.bar.set_style(ProgressStyle::default_spinner());
        self.bar.set_message(message);
    }
}

pub fn exit_interrupted() -> ! {
    let _ = writeln!(io::stderr().lock(), "{HOW_TO_RESUME}");
    std::process::exit(INTERRUPTED)
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

impl Observer for Progress<'_> {
    fn start(&self, name: &str, unit: Unit) {
        if self.bar.is_hidden() {
            return;
        }
        let amount = match unit {
            Unit::Bytes => "{bytes}/{total_bytes}, {bytes_per_sec}",
            Unit::Commits => "{human_pos}/{human_len} commits, {rate}/s",
            Unit::Messages => "{human_pos}/{human_len} messages, {rate}/s",
        };
        let rate = |state: &ProgressState, out: &mut dyn Write| {
            let _ = write!(out, "{}", indicatif::HumanCount(state.per_sec() as u64));
        };
        if let Ok(style) = ProgressStyle::with_template(&format!(
            "{{msg:20!}} {{wide_bar}} {amount}, {{eta}} left"
        )) {
            self.bar.set_style(style.with_key("rate", rate));
        }
        let name = name.trim_end_matches('/').rsplit('/').next().unwrap_or(name);
        self.bar.set_message(printable(name).into_owned());
        self.bar.set_length(0);
        self.bar.reset();
        self.bar.enable_steady_tick(Duration::from_millis(200));
    }

    fn grow(&self, amount: u64) {
        self.bar.inc_length(amount);
    }

    fn advance(&self, amount: u64) {
        self.bar.inc(amount);
    }

    fn fail(&self, source: &str, cause: &str) {
        self.bar.suspend(|| self.session.warn(&format!("error: {source}: {cause}")));
    }

    fn is_interrupted(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}
