//! Exports the built-in dictionary and the files in `reports`.

use super::step::Step;
use crate::files;
use crate::manifest::sha256;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use typomine_text::lexicon;

/// The queries behind the figures of `reports/README.md`.
const QUERIES: [&str; 6] =
    ["overview", "commonest", "slips", "hardest-words", "by-context", "announced-or-silent"];

/// This many lines of each of their answers are saved.
const LINES_OF_ANSWER: usize = 8;

/// The columns of an exported CSV that say how much evidence an entry has.
#[derive(Deserialize)]
struct Evidence {
    misspelling: String,
    fixes: u32,
    projects: u32,
}

pub fn of_corpus(step: &Step<'_>, database: &Path, new_to: &[PathBuf]) -> Result<()> {
    let exporter = Exporter::new(step, database)?;
    let words = exporter.words_as_csv()?;
    step.write("reports/dictionary.txt", exporter.words([""; 0])?)?;
    step.write("reports/new.txt", exporter.new_entries(&words, new_to)?)?;
    step.write("data/dictionary/words.csv", words)?;
    let phrases = step.typomine(database, ["export", "--quiet", "--phrases"])?;
    step.write("reports/phrases.tsv", phrases.replace(',', "\t"))?;
    step.write("data/dictionary/phrases.csv", phrases)?;
    save_figures(step, database)
}

pub fn of_llvm(step: &Step<'_>, database: &Path, new_to: &[PathBuf]) -> Result<()> {
    let exporter = Exporter::new(step, database)?;
    step.write("reports/llvm-dictionary.txt", exporter.words([""; 0])?)?;
    step.write("reports/llvm-new.txt", exporter.new_entries(&exporter.words_as_csv()?, new_to)?)?;
    step.write("reports/llvm.html", step.typomine(database, ["report", "--no-evidence"])?)?;
    save_figures(step, database)
}

/// Says which version of another checker's list this is: that of an installed checker, or a file's
/// SHA-256.
pub fn describe(list: &Path) -> Result<String> {
    if let Some(checker @ ("codespell" | "typos")) = list.to_str() {
        let output = Command::new(checker).arg("--version").output();
        let output = output.with_context(|| format!("cannot run {checker}; is it installed?"))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        return Ok(format!("{checker} {}", printed.split_whitespace().last().unwrap_or_default()));
    }
    let name = list.file_name().unwrap_or_default().display();
    Ok(format!("{name} {}", sha256(&files::read(list)?)))
}

/// Exports a database's words, without the misspellings of people's names.
struct Exporter<'a> {
    step: &'a Step<'a>,
    database: &'a Path,
    /// The file that lists those misspellings.
    names: PathBuf,
}

impl<'a> Exporter<'a> {
    fn new(step: &'a Step<'a>, database: &'a Path) -> Result<Self> {
        let query = ["sql", "--format", "csv", "--", include_str!("names.sql")];
        let answer = step.typomine(database, query)?;
        let mut listed = String::new();
        for row in csv::Reader::from_reader(answer.as_bytes()).deserialize() {
            let (misspelling, name): (String, String) = row?;
            // `mark` and `will` are ordinary words too, so their misspellings stay.
            if !lexicon::is_listed(&name) {
                listed += &format!("{misspelling}\n");
            }
        }
        let names = step.folder.join("names.txt");
        files::write(&names, listed)?;
        Ok(Self { step, database, names })
    }

    fn words(&self, options: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
        let mut arguments = Vec::from(
            ["export", "--quiet", "--exclude-words"].map(OsStr::new).map(OsStr::to_owned),
        );
        arguments.push(self.names.clone().into());
        arguments.extend(options.into_iter().map(|option| option.as_ref().to_owned()));
        self.step.typomine(self.database, arguments)
    }

    fn words_as_csv(&self) -> Result<String> {
        self.words(["--format", "csv", "--best-first"])
    }

    /// The table of the entries that the other checkers lack, the best first, with their fixes and
    /// projects. `words` is the result of [`Self::words_as_csv`].
    fn new_entries(&self, words: &str, new_to: &[PathBuf]) -> Result<String> {
        let mut evidence = BTreeMap::<String, (u32, u32)>::new();
        for row in csv::Reader::from_reader(words.as_bytes()).deserialize() {
            let row: Evidence = row?;
            let (fixes, projects) = evidence.entry(row.misspelling).or_default();
            *fixes += row.fixes;
            *projects = row.projects.max(*projects);
        }
        let lists = new_to.iter().flat_map(|list| [OsStr::new("--new-to"), list.as_os_str()]);
        let mut table = "entry\tfixes\tprojects\n".to_owned();
        for entry in self.words(lists.chain([OsStr::new("--best-first")]))?.lines() {
            let misspelling = entry.split("->").next().unwrap_or_default();
            let (fixes, projects) = evidence.get(misspelling).copied().unwrap_or_default();
            table += &format!("{entry}\t{fixes}\t{projects}\n");
        }
        Ok(table)
    }
}

fn save_figures(step: &Step<'_>, database: &Path) -> Result<()> {
    let mut figures = String::new();
    for query in QUERIES {
        let answer = step.typomine(database, ["sql", "--name", query])?;
        let lines: String = answer.split_inclusive('\n').take(LINES_OF_ANSWER).collect();
        figures += &format!("{query}\n{lines}\n");
    }
    let path = step.folder.join("figures.txt");
    eprintln!("  the figures for reports/README.md are in {}", path.display());
    files::write(&path, figures)
}
