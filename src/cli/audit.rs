//! `typomine audit`.

use super::Session;
use super::output::{check_apart, write_to};
use crate::audit::{self, Complaint, Fault};
use crate::export::Dictionary;
use crate::pipeline;
use crate::report::Layout;
use anyhow::Result;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use typomine_text::{printable, thousands};

/// List the bad entries of another checker: words used on purpose, and doubtful corrections
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine audit codespell --for . --format words -o .codespell.valid-words
  typomine audit typos --for .
  typomine audit dictionary.txt --format csv")]
pub struct Arguments {
    /// A dictionary of codespell, typos or lintian; `codespell` and `typos` mean the installed ones
    dictionary: PathBuf,
    /// List only the words that the checker flags in this folder or bare repository, and decide
    /// from their uses there whether they are meant
    #[arg(long = "for", value_name = "TREE")]
    tree: Option<PathBuf>,
    /// How to write the result
    #[arg(short, long, value_enum, default_value_t = Shape::Table)]
    format: Shape,
    /// Replace this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shape {
    /// Aligned columns
    Table,
    /// With a header row, and safe to open in a spreadsheet
    Csv,
    /// An array with one object per entry
    Json,
    /// Only the words that are used on purpose, for `codespell -I` and `export --exclude-words`
    Words,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<()> {
        let tree = self.tree.as_deref();
        let output = self.output.as_deref();
        let dictionary = Dictionary::from(self.dictionary.clone());
        let inputs = dictionary.files(tree.unwrap_or(Path::new(".")));
        output.map_or(Ok(()), |output| check_apart(output, &inputs))?;
        let store = session.read_if_any()?;
        let audit = pipeline::audit(store.as_ref(), &dictionary, tree, output)?;
        audit.warnings.iter().for_each(|warning| session.warn(&format!("warning: {warning}")));
        write_to(output, store.as_ref(), |out| self.write(&audit.complaints, out))?;
        let count = |fault| thousands(words_with(fault, &audit.complaints).len() as u64);
        session.note(&format!(
            "{} used on purpose, {} contradicted by the fixes, {} ambiguous but applied",
            count(Fault::UsedOnPurpose),
            count(Fault::Contradicted),
            count(Fault::Ambiguous)
        ));
        Ok(())
    }

    fn write(&self, complaints: &[Complaint], out: &mut dyn Write) -> Result<()> {
        let layout = match self.format {
            Shape::Table => Layout::Table,
            Shape::Csv => Layout::Csv,
            Shape::Json => Layout::Json,
            Shape::Words => {
                let mut words = words_with(Fault::UsedOnPurpose, complaints).into_iter();
                return Ok(words.try_for_each(|word| writeln!(out, "{}", printable(word)))?);
            }
        };
        let mut rows = complaints.iter().map(|complaint| Ok(audit::row(complaint)));
        layout.write(&audit::columns(self.tree.is_some()), &mut rows, out)
    }
}

/// The words with this fault, each once. They are sorted, so that a saved list diffs well.
fn words_with(fault: Fault, complaints: &[Complaint]) -> BTreeSet<&str> {
    let faulty = complaints.iter().filter(|complaint| complaint.fault == fault);
    faulty.map(|complaint| complaint.listed.word.as_str()).collect()
}
