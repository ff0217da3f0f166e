//! `typomine show`.

use super::{Session, output};
use crate::model::Sample;
use crate::pipeline::{self, Detail, TreeCheck};
use crate::report::{Explainer, builtin, living};
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;
use typomine_text::prose::folded;

/// Show the evidence for a misspelling, correction or phrase, and why it is or is not an entry
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine show recieve
  typomine show separate --all
  typomine show \"bigger then\"
  typomine show lenght --for .")]
pub struct Show {
    /// A misspelling, a correction or a phrase, in upper or lower case
    word: String,
    /// Show every pair, change and line, not only the first few
    #[arg(long)]
    all: bool,
    /// Also say why `check` does or does not report the word in this folder or bare repository
    #[arg(long = "for", value_name = "TREE")]
    tree: Option<PathBuf>,
}

impl Show {
    pub fn run(self, session: &Session) -> Result<()> {
        let tree = self.tree.as_deref().map(|tree| pipeline::open_tree(tree, None)).transpose()?;
        // A database that the user named must exist, unless `--for` was given.
        let is_optional = tree.is_some() || session.db.as_os_str() == "typomine.db";
        let store = if is_optional { session.read_if_any()? } else { Some(session.read()?) };
        let word = folded(&self.word).split_whitespace().collect::<Vec<_>>().join(" ");
        let detail = if self.all { Detail::ALL } else { Detail::BRIEF };
        let explanation = pipeline::explain(store.as_ref(), &word, detail)?;
        let check =
            tree.as_ref().map(|tree| pipeline::tree_check(tree, store.as_ref())).transpose()?;
        output::print(|out| {
            if let Some(pairs) = &explanation.pairs {
                Explainer { colour: output::wants_colour() }.write_word(&word, pairs, out)?;
                writeln!(out)?;
            }
            builtin::write_entries(&word, &explanation.builtin, store.is_some(), out)?;
            living::write_use(&word, explanation.stored_use, out)?;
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
    living::write_count(check.tree().words().count(word), out)?;
    writeln!(out)?;
    match check.judge(word) {
        Ok(judged) => {
            let places = Sample::first(detail.pairs, judged.places);
            living::write_prediction(&judged.prediction, &judged.finding, &places, out)
        }
        Err(reason) => living::write_no_prediction(reason, out),
    }
}
