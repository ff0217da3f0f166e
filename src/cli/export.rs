//! `typomine export`.

use super::output::{check_apart, is_closed_pipe, write_to};
use super::session::Session;
use super::usage_error;
use crate::export::{Dictionary, Export, Format, Selection, SplitBy, read_words};
use crate::model::{Class, RunName, Within};
use crate::period::Period;
use crate::pipeline::{self, Database};
use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};
use strum::VariantNames;
use typomine_text::{counted, thousands};

/// How many of the misspellings that were left out for one reason are named.
const NAMED: usize = 5;

/// Write the dictionary for a spell checker, or as data
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    typomine export -o dictionary.txt\n  \
    typomine export --for . -o .typomine.txt\n  \
    typomine export --builtin --extended --format typos --new-to typos -o typomine.toml\n  \
    typomine export --phrases --format vale -o styles/Typomine/Phrases.yml\n  \
    typomine export --builtin --new-to codespell --limit 50 --evidence pr.md\n  \
    typomine export --format examples --split-by project --card card.md -o examples.jsonl")]
pub struct Arguments {
    /// What to write [default: codespell, or csv with --phrases]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
    /// Replace this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the published dictionary that is built into typomine; needs no database
    #[arg(long, conflicts_with_all = ["tree", "project", "since", "class"])]
    builtin: bool,
    /// Add the misspellings that the fixes imply: other forms of the fixed words, likely slips, and
    /// typos that nobody has fixed
    #[arg(long, conflicts_with_all = ["tree", "phrases", "project", "since", "class", "new_in"])]
    extended: bool,
    /// Write the phrases that are always wrong, such as "bigger then"; --format can be vale,
    /// lintian, harper, csv or json
    #[arg(long, conflicts_with_all = [
        "tree", "evidence", "project", "since", "class", "min_projects", "exclude_words", "new_to",
    ])]
    phrases: bool,
    /// Only the misspellings that `check` finds in this folder or bare repository, including those
    /// that nobody has fixed before; needs no database
    #[arg(long = "for", value_name = "TREE")]
    tree: Option<PathBuf>,
    /// Also write a Markdown table of the fixes behind each exported entry
    #[arg(long, value_name = "FILE")]
    evidence: Option<PathBuf>,
    /// Only pairs that at least N changes fixed
    #[arg(long, value_name = "N")]
    min_fixes: Option<usize>,
    /// Only pairs that were fixed in at least N projects
    #[arg(long, value_name = "N")]
    min_projects: Option<usize>,
    /// Only pairs, or examples, with at least this confidence, from 0 to 1
    #[arg(long, value_name = "X", value_parser = super::input::fraction)]
    min_confidence: Option<f64>,
    /// Only the N misspellings with the most fixes; with --new-to, those that the most projects and
    /// authors fixed; with --extended, those that are likeliest to be met
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Write the entries with the most evidence first; CSV and JSON of words gain the numbers of
    /// projects and authors
    #[arg(long)]
    best_first: bool,
    /// Count only this project's fixes (repeatable)
    #[arg(long, value_name = "NAME")]
    project: Vec<String>,
    /// Count only fixes from this date on: 2019, 2019-01 or 2019-01-31
    #[arg(long, value_name = "DATE", value_parser = Period::parse)]
    since: Option<Period>,
    /// Only the entries that this run added: an id from the `runs` view, or `last`
    #[arg(long, value_name = "RUN", conflicts_with_all = ["builtin", "class"])]
    new_in: Option<RunName>,
    /// Export this class of pairs; only `misspelling` is safe to auto-fix (repeatable)
    #[arg(long, value_parser = PossibleValuesParser::new(Class::VARIANTS))]
    class: Vec<String>,
    /// Leave out the words in this file, which are valid in your project (repeatable)
    #[arg(long, value_name = "FILE")]
    exclude_words: Vec<PathBuf>,
    /// Leave out the entries that this codespell, typos or lintian dictionary has or contradicts.
    /// `codespell` and `typos` mean the installed checkers, and `typos` also leaves out the words
    /// that your project's configuration accepts (repeatable)
    #[arg(long, value_name = "FILE")]
    new_to: Vec<PathBuf>,
    /// With --format examples, which of them must be in the same split [default: line]
    #[arg(long, value_enum, value_name = "GROUP")]
    split_by: Option<SplitBy>,
    /// With --format examples, also write a data card: their sources, counts, method and limits
    #[arg(long, value_name = "FILE")]
    card: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<()> {
        let selection = self.selection()?;
        if self.format() == Format::Examples {
            return self.write_examples(&selection, session);
        }
        self.check_format(&selection).map_err(|error| usage_error(&error.to_string()))?;
        self.check_outputs(&selection)?;
        let store = match (self.builtin, &self.tree) {
            (true, _) => None,
            (_, Some(_)) => session.read_if_any()?,
            _ => Some(session.read()?),
        };
        let store = store.as_ref();
        let data = selection.data_classes();
        if !data.is_empty() {
            session.warn(&format!(
                "warning: {} pairs are data, not safe to auto-fix: their old words are often right",
                data.join(", ")
            ));
        }
        let export = pipeline::export(store, self.format(), &selection, self.evidence.is_some())?;
        export.warnings.iter().for_each(|warning| session.warn(&format!("warning: {warning}")));
        write_beside(self.evidence.as_deref(), store, |out| export.write_evidence(out))?;
        write_to(self.output.as_deref(), store, |out| export.write(out))?;
        self.summarise(&export, &selection, session);
        Ok(())
    }

    fn write_examples(&self, selection: &Selection, session: &Session) -> Result<()> {
        let options_of_entries = [
            ("--builtin", self.builtin),
            ("--extended", self.extended),
            ("--phrases", self.phrases),
            ("--for", self.tree.is_some()),
            ("--evidence", self.evidence.is_some()),
            ("--min-projects", self.min_projects.is_some()),
            ("--new-in", self.new_in.is_some()),
            ("--new-to", !self.new_to.is_empty()),
        ];
        if let Some((option, _)) = options_of_entries.iter().find(|(_, is_given)| *is_given) {
            let message = format!(
                "{option} cannot be used with --format examples, which writes edits, not entries"
            );
            return Err(usage_error(&message));
        }
        self.check_outputs(selection)?;
        let database = session.read()?;
        let examples = pipeline::examples(&database, selection)?;
        let card = |out: &mut dyn Write| examples.write_card(selection, out);
        write_beside(self.card.as_deref(), Some(&database), card)?;
        write_to(self.output.as_deref(), &database, |out| examples.write(out))?;
        if examples.inseparable > 0 {
            let edits = counted(examples.inseparable as u64, "edit", "edits");
            session.note(&format!(
                "left out {edits} that cannot be applied without the rest of the change to the \
                 line, or would show an e-mail address"
            ));
        }
        if let unsourced @ 1.. = examples.unsourced_count() {
            session.note(&format!(
                "no repository or message is known for {}; a clone needs a remote named origin \
                 when it is ingested",
                counted(unsourced as u64, "example", "examples")
            ));
        }
        let place = self.file().map(|file| format!(" to {}", file.display())).unwrap_or_default();
        session.note(&format!(
            "exported {}{place} ({} in the test split)",
            counted(examples.count() as u64, "example", "examples"),
            thousands(examples.test_count() as u64)
        ));
        Ok(())
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(if self.phrases { Format::Csv } else { Format::Codespell })
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    fn check_format(&self, selection: &Selection) -> Result<()> {
        selection.check_format(self.format())?;
        ensure!(
            self.split_by.is_none() && self.card.is_none(),
            "--split-by and --card are for training examples; add --format examples"
        );
        ensure!(
            !(self.builtin && self.format().needs_lines()),
            "the built-in dictionary has no source lines, so it cannot be written as typo-corpus"
        );
        ensure!(
            self.format() != Format::Harper || self.file().is_some() || !io::stdout().is_terminal(),
            "--format harper writes a zip archive; save it with -o typomine.weirpack"
        );
        Ok(())
    }

    fn selection(&self) -> Result<Selection> {
        Ok(Selection {
            output: self.output.clone(),
            builtin: self.builtin,
            extended: self.extended,
            phrases: self.phrases,
            best_first: self.best_first,
            min_fixes: self.min_fixes.unwrap_or_default(),
            min_projects: self.min_projects.unwrap_or_default(),
            min_confidence: self.min_confidence.unwrap_or_default(),
            limit: self.limit,
            new_in: self.new_in,
            within: Within { projects: self.project.clone(), since: self.since },
            classes: self.class.clone(),
            valid_words: read_words(&self.exclude_words)?,
            new_to: self.new_to.iter().cloned().map(Dictionary::from).collect(),
            tree: self.tree.clone(),
            split_by: self.split_by.unwrap_or_default(),
        })
    }

    /// Refuses to write the export and its evidence or card to one file, or any over an input list.
    fn check_outputs(&self, selection: &Selection) -> Result<()> {
        let output = self.output.as_deref().unwrap_or(Path::new("-"));
        let resolve = |path: &Path| fs::canonicalize(path).or_else(|_| path::absolute(path)).ok();
        for (option, file) in [("--evidence", &self.evidence), ("--card", &self.card)] {
            ensure!(
                file.as_deref().is_none_or(|file| resolve(file) != resolve(output)),
                "{option} needs a file of its own; it cannot go where the export goes"
            );
        }
        let lists =
            selection.new_to.iter().flat_map(|dictionary| dictionary.files(selection.folder()));
        let inputs: Vec<_> = lists.chain(self.exclude_words.clone()).collect();
        let mut outputs = [&self.output, &self.evidence, &self.card].into_iter().flatten();
        outputs.try_for_each(|output| check_apart(output, &inputs))
    }

    fn summarise(&self, export: &Export, selection: &Selection, session: &Session) {
        let (one, many) =
            if self.phrases { ("phrase", "phrases") } else { ("misspelling", "misspellings") };
        let misspellings = |count: usize| counted(count as u64, one, many);
        for conflict in &export.left_out.conflicts {
            session.note(&format!("conflict: {conflict}"));
        }
        for (reason, words) in &export.left_out.by_reason {
            let named = words.iter().take(NAMED).map(|word| format!("{word:?}"));
            let more = (words.len() > NAMED).then(|| "...".to_owned());
            let named = named.chain(more).collect::<Vec<_>>().join(", ");
            session.note(&format!("left out {}: {reason} ({named})", misspellings(words.len())));
        }
        let file = self.file();
        let place = file.map(|file| format!(" to {}", file.display())).unwrap_or_default();
        let kinds = [
            (export.predicted_count(), "predicted"),
            (export.ambiguous_count(), "with several corrections"),
        ];
        let kinds = kinds.iter().filter(|(count, _)| *count > 0);
        let kinds: Vec<_> =
            kinds.map(|(count, kind)| format!("{} {kind}", thousands(*count as u64))).collect();
        let kinds =
            if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
        session
            .note(&format!("exported {}{place}{kinds}", misspellings(export.misspelling_count())));
        let extension = file.and_then(Path::extension).and_then(|extension| extension.to_str());
        if self.format.is_none()
            && !(self.phrases && extension == Some("csv"))
            && matches!(extension, Some("csv" | "json" | "toml" | "yml" | "vim" | "weirpack"))
        {
            let format = if self.phrases { "CSV" } else { "codespell's format" };
            session
                .warn(&format!("warning: the file is in {format}; choose another with --format"));
        }
        selection.caution(self.format()).into_iter().for_each(|line| session.note(line));
        for line in export.how_to_load(file).unwrap_or_default().lines() {
            session.note(line);
        }
    }
}

/// Writes a file that goes with the export, if one was asked for. If it goes to a closed pipe, that
/// is no error, so that the export is still written.
fn write_beside(
    path: Option<&Path>,
    store: Option<&Database>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let written = path.map_or(Ok(()), |path| write_to(Some(path), store, write));
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
