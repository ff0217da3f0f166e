//! `typomine show`.

use super::{Session, output};
use crate::differ::tokens::folded;
use crate::pipeline::{self, Detail};
use crate::report::Explainer;
use anyhow::Result;

/// Show the evidence for a misspelling or correction, and why it is or is not an entry
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  typomine show recieve\n  typomine show separate --all")]
pub struct Show {
    /// A misspelling or a correction, in any case
    word: String,
    /// Show every pair, change and line, not only the first few
    #[arg(long)]
    all: bool,
}

impl Show {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.read()?;
        let word = folded(self.word.trim());
        let detail = if self.all { Detail::ALL } else { Detail::BRIEF };
        let pairs = store.snapshot(|| pipeline::explain_word(&store, &word, detail))?;
        let explainer = Explainer { colour: output::wants_colour() };
        output::print(|out| explainer.write_word(&word, &pairs, out))
    }
}
