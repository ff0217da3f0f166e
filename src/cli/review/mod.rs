//! `typomine review` records a person's decisions, which outrank the miner's.

mod prompt;

use super::summary::report_dictionary;
use super::{Session, input, interrupt, output, usage_error};
use crate::model::Review;
use crate::pipeline::{IfMissing, review};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use typomine_text::counted;
use typomine_text::lexicon;

/// Step through the doubtful pairs, or record decisions from scripts and files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine review
  typomine review reject crate
  typomine review export -o typo-reviews.txt")]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Put a pair in the dictionary
    #[command(after_help = "Example:\n  typomine review accept fo of")]
    Accept { wrong: String, right: String },
    /// Keep a pair out of the dictionary; without RIGHT, keep out every pair for the word WRONG
    #[command(
        after_help = "Examples:\n  typomine review reject tabel label\n  typomine review reject referer"
    )]
    Reject { wrong: String, right: Option<String> },
    /// Take back the decision on a pair; without RIGHT, take back every decision on the word WRONG
    #[command(after_help = "Example:\n  typomine review undo referer")]
    Undo { wrong: String, right: Option<String> },
    /// Write all decisions as sorted text, to keep in git
    #[command(after_help = "Example:\n  typomine review export -o typo-reviews.txt")]
    Export {
        /// Replace this file [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Add the decisions in a file, with lines like `accept teh->the` and `reject referer`
    #[command(after_help = "Example:\n  typomine review import typo-reviews.txt")]
    Import {
        /// The file, or - for standard input
        file: PathBuf,
        /// Also take back the stored decisions that the file lacks
        #[arg(long)]
        replace: bool,
    },
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<()> {
        let decision = |wrong: &str, right: Option<&str>, accepted: bool| {
            Review::new(wrong, right, accepted).map_err(|error| usage_error(&error.to_string()))
        };
        match self.action {
            None => ask(session),
            Some(Action::Accept { wrong, right }) => {
                let review = decision(&wrong, Some(&right), true)?;
                if lexicon::is_valid(&review.misspelling) {
                    session.warn(&format!(
                        "warning: {wrong} is a valid word, and checkers will change it wherever it stands"
                    ));
                }
                save(session, &[review], false)
            }
            Some(Action::Reject { wrong, right }) => {
                save(session, &[decision(&wrong, right.as_deref(), false)?], false)
            }
            Some(Action::Undo { wrong, right }) => {
                let review = decision(&wrong, right.as_deref(), false)?;
                let database = session.write(IfMissing::Refuse)?;
                ensure!(
                    review::take_back(&database, &review).with_context(|| session.cannot_write())?,
                    "there is no such decision on {wrong}; `typomine review export` lists them"
                );
                report_dictionary(session, &database, None)
            }
            Some(Action::Export { output }) => {
                let database = session.read()?;
                output::write_to(output.as_deref(), &database, |out| review::export(&database, out))
            }
            Some(Action::Import { file, replace }) => {
                let reviews = review::parse(&input::read_text(&file)?)
                    .with_context(|| format!("cannot read {}", file.display()))?;
                save(session, &reviews, replace)
            }
        }
    }
}

/// Asks about each doubtful pair. However the prompt ends, the answers so far reach the dictionary.
fn ask(session: &Session) -> Result<()> {
    let database = session.write(IfMissing::Refuse)?;
    let mut queue = review::Queue::of_doubtful_pairs(&database)?;
    let asked = prompt::step_through(&mut queue);
    match queue.pair_count() {
        0 => session.note("There are no doubtful pairs."),
        _ => report_stored(session, queue.decision_count()),
    }
    queue.finish().with_context(|| session.cannot_write())?;
    report_dictionary(session, &database, None)?;
    interrupt::exit_if_deferred();
    asked
}

fn save(session: &Session, reviews: &[Review], replace: bool) -> Result<()> {
    let database = session.write(IfMissing::Refuse)?;
    review::save(&database, reviews, replace).with_context(|| session.cannot_write())?;
    report_stored(session, reviews.len());
    report_dictionary(session, &database, None)
}

fn report_stored(session: &Session, decisions: usize) {
    session.note(&format!("Stored {}.", counted(decisions as u64, "decision", "decisions")));
}
