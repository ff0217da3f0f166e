//! `typomine show`.

use super::{Session, output};
use crate::differ::tokens::folded;
use crate::lexicon::{self, corpus};
use crate::model::Sample;
use crate::pipeline::{self, Detail, Tree, TreeCheck};
use crate::report::{Explainer, living};
use crate::store::Store;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

/// Show the evidence for a misspelling or correction, and why it is or is not an entry
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine show recieve
  typomine show separate --all
  typomine show lenght --for .")]
pub struct Show {
    /// A misspelling or a correction, in any case
    word: String,
    /// Show every pair, change and line, not only the first few
    #[arg(long)]
    all: bool,
    /// Also say why the word is or is not predicted in this folder or bare repository
    #[arg(long = "for", value_name = "TREE")]
    tree: Option<PathBuf>,
}

impl Show {
    pub fn run(self, session: &Session) -> Result<()> {
        let tree = self.tree.as_deref().map(Tree::open).transpose()?;
        let store = if tree.is_some() { session.read_if_any()? } else { Some(session.read()?) };
        let word = folded(self.word.trim());
        let detail = if self.all { Detail::ALL } else { Detail::BRIEF };
        let read = |store: &Store| {
            store.snapshot(|| {
                Ok((
                    pipeline::explain_word(store, &word, detail)?,
                    pipeline::stored_use(store, &word)?,
                ))
            })
        };
        let (pairs, stored) = store.as_ref().map(read).transpose()?.unzip();
        let check = tree.as_ref().map(|tree| TreeCheck::new(tree, store.as_ref())).transpose()?;
        output::print(|out| {
            if let Some(pairs) = &pairs {
                Explainer { colour: output::wants_colour() }.write_word(&word, pairs, out)?;
                writeln!(out)?;
            }
            let is_meant = lexicon::is_on_purpose(&word, stored.unwrap_or_default());
            living::write_use(&word, corpus::usage(&word), stored, is_meant, out)?;
            check.map_or(Ok(()), |check| write_in_tree(&check, &word, detail, out))
        })
    }
}

fn write_in_tree(
    check: &TreeCheck<'_>,
    word: &str,
    detail: Detail,
    out: &mut dyn Write,
) -> Result<()> {
    living::write_count(check.counts.get(word).copied().unwrap_or_default(), out)?;
    writeln!(out)?;
    match check.judge(word) {
        Ok(judged) => {
            let places = Sample::first(detail.pairs, judged.places);
            living::write_prediction(&judged.prediction, &judged.finding, &places, out)
        }
        Err(reason) => living::write_no_prediction(reason, out),
    }
}
