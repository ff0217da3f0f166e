//! The progress bar.

use super::interrupt;
use super::session::Session;
use crate::ingest::location::SEPARATORS;
use crate::pipeline::{Observer, Unit};
use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use typomine_text::{printable, thousands};

/// A check that ends sooner than this shows no bar, so that a hook does not flicker.
const CHECK_PATIENCE: Duration = Duration::from_millis(400);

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

    /// Shows how many of the files of a tree a check has read, once that takes a while.
    pub fn of_files(&self) -> impl Fn(usize, usize) + Sync {
        let started = Instant::now();
        let is_shown = AtomicBool::new(false);
        move |done, all| {
            if self.bar.is_hidden() || started.elapsed() < CHECK_PATIENCE {
                return;
            }
            if !is_shown.swap(done < all, Ordering::Relaxed) {
                self.start("Reading", Unit::Files);
                self.grow(all as u64);
            }
            self.bar.set_position(done as u64);
            if done == all {
                self.wait("Judging");
            }
        }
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
        let (amount, label): (fn(u64) -> String, _) = match unit {
            Unit::Bytes => (|bytes| HumanBytes(bytes).to_string(), ""),
            Unit::Commits => (thousands, " commits"),
            Unit::Files => (thousands, " files"),
            Unit::Messages => (thousands, " messages"),
            Unit::Words => (thousands, " words"),
        };
        // A pipe has no known size, so no total or remaining time is shown for it.
        let figures = move |state: &ProgressState, out: &mut dyn Write| {
            let done = amount(state.pos());
            let rate = amount(state.per_sec() as u64);
            let _ = match state.len().map(amount) {
                Some(total) => {
                    let left = HumanDuration(state.eta());
                    write!(out, "{done}/{total}{label}, {rate}/s, {left:#} left")
                }
                None => write!(out, "{done}{label}, {rate}/s"),
            };
        };
        if let Ok(style) = ProgressStyle::with_template("{msg:20!} {wide_bar} {figures}") {
            self.bar.set_style(style.with_key("figures", figures));
        }
        let name = name.trim_end_matches(SEPARATORS).rsplit(SEPARATORS).next().unwrap_or(name);
        self.bar.set_message(printable(name).into_owned());
        self.bar.unset_length();
        self.bar.reset();
        self.bar.enable_steady_tick(Duration::from_millis(200));
    }

    fn wait(&self, message: &'static str) {
        self.bar.set_style(ProgressStyle::default_spinner());
        self.bar.set_message(message);
    }

    fn grow(&self, amount: u64) {
        self.bar.update(|state| state.set_len(state.len().unwrap_or(0) + amount));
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
