//! The progress bar.

use super::interrupt;
use super::session::Session;
use crate::ingest::{Observer, Unit};
use crate::text::printable;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::time::Duration;

pub struct Progress<'a> {
    session: &'a Session,
    bar: ProgressBar,
}

impl<'a> Progress<'a> {
    pub fn new(session: &'a Session) -> Self {
        let is_shown = !session.quiet && io::stderr().is_terminal();
        let bar = if is_shown { ProgressBar::no_length() } else { ProgressBar::hidden() };
        Self { session, bar }
    }

    /// For work whose size is not known.
    pub fn wait(&self, message: &'static str) {
        self.bar.set_style(ProgressStyle::default_spinner());
        self.bar.set_message(message);
    }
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
        interrupt::is_requested()
    }
}
