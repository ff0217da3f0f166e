//! `typomine show`.

use super::{Session, output};
use crate::model::Sample;
use crate::pipeline::{self, Detail, TreeCheck};
use crate::report::{Explainer, builtin, exported, living};
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;
use typomine_text::lexicon;
use typomine_text::prose::folded;

/// Show the evidence for a misspelling, correction or phrase, and why it is or is not an entry
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine show recieve
  typomine show separate --all
  typomine show \"bigger then\"
  typomine show lenght --for .
  typomine show \"bigger then\" --for .")]
pub struct Show {
    /// A misspelling, a correction or a phrase, in upper or lower case
    word: String,
    /// Show every pair, change and line, not only the first few
    #[arg(long)]
    all: bool,
    /// Also say why `check` does or does not report the word or phrase in this folder or bare repository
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
            exported::write_omissions(&explanation.exported, out)?;
            builtin::write_prediction(explanation.predicted.as_ref(), out)?;
            builtin::write_entries(&word, &explanation.builtin, store.is_some(), out)?;
            living::write_use(&word, explanation.stored_use, out)?;
            let Some(check) = check else { return Ok(()) };
            let is_phrase = word.contains(' ');
            if !is_phrase {
                write_in_tree(&check, &word, detail, out)?;
            }
            if is_phrase || lexicon::is_valid(&word) {
                let mut places = pipeline::phrase_places(&check, &word);
                // Nearly every use of a valid word is right, so only its findings are of interest.
                places.retain(|place| is_phrase || place.finding.is_some());
                if is_phrase || !places.is_empty() {
                    writeln!(out)?;
                    living::write_phrase_places(places, detail.pairs, out)?;
                }
            }
            Ok(())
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
