//! Exports the built-in dictionary and the files in `reports`.

use super::mined::Mined;
use super::step::Step;
use crate::files;
use crate::manifest::sha256;
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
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

/// The forests that `export --extended` reads.
const FORESTS: [&str; 2] = ["data/dictionary/met.forest", "data/dictionary/typo.forest"];

const BUILT_IN_WORDS: &str = "data/dictionary/words.csv";

/// A link has this many digits of its commit's sha.
const SHORT_SHA: usize = 12;

/// The columns of the table of words that say how much evidence an entry has.
#[derive(Deserialize)]
struct Evidence {
    misspelling: String,
    fixes: u32,
    projects: u32,
    url: String,
}

/// Writes the files of the part `dictionary`, whose forests the step has already fitted.
pub fn of_corpus(step: &Step<'_>, mined: &Mined, new_to: &[PathBuf]) -> Result<()> {
    let database = &mined.database;
    let exporter = Exporter::new(step, mined)?;
    let words = exporter.table_of_words(&FORESTS, &["--extended"])?;
    step.write(BUILT_IN_WORDS, &words)?;
    step.write("reports/dictionary.txt", exporter.words(&[], [""; 0])?)?;
    // Extending takes long, so the result is read back from the table.
    let built_in = ["export", "--quiet", "--builtin", "--extended"];
    let extended = step.typomine_with(&[BUILT_IN_WORDS], database, built_in)?;
    step.write("reports/dictionary-extended.txt", extended)?;
    step.write("reports/new.txt", exporter.new_entries(&words, new_to)?)?;
    let phrases = step.typomine(database, ["export", "--quiet", "--phrases"])?;
    step.write("reports/phrases.tsv", phrases.replace(',', "\t"))?;
    step.write("data/dictionary/phrases.csv", phrases)?;
    save_figures(step, database)
}

pub fn of_llvm(step: &Step<'_>, mined: &Mined, new_to: &[PathBuf]) -> Result<()> {
    let database = &mined.database;
    let exporter = Exporter::new(step, mined)?;
    let words = exporter.table_of_words(&[], &[])?;
    step.write("reports/llvm-dictionary.txt", exporter.words(&[], [""; 0])?)?;
    step.write("reports/llvm-new.txt", exporter.new_entries(&words, new_to)?)?;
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
    mined: &'a Mined,
    /// The file that lists those misspellings.
    names: PathBuf,
}

impl<'a> Exporter<'a> {
    fn new(step: &'a Step<'a>, mined: &'a Mined) -> Result<Self> {
        let mut listed = String::new();
        for (misspelling, name) in ask::<(String, String)>(step, mined, include_str!("names.sql"))?
        {
            // `mark` and `will` are ordinary words too, so their misspellings stay.
            if !lexicon::is_listed(&name) {
                listed += &format!("{misspelling}\n");
            }
        }
        let names = step.folder.join("names.txt");
        files::write(&names, listed)?;
        Ok(Self { step, mined, names })
    }

    /// Runs `export`, which is also handed these `results` of the step.
    fn words(
        &self,
        results: &[&str],
        options: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<String> {
        let mut arguments = Vec::from(
            ["export", "--quiet", "--exclude-words"].map(OsStr::new).map(OsStr::to_owned),
        );
        arguments.push(self.names.clone().into());
        arguments.extend(options.into_iter().map(|option| option.as_ref().to_owned()));
        self.step.typomine_with(results, &self.mined.database, arguments)
    }

    /// The words as CSV, the best first, with one more column: `url` links to a fix of the entry.
    fn table_of_words(&self, results: &[&str], options: &[&str]) -> Result<String> {
        let links = self.links()?;
        let exported =
            self.words(results, [options, &["--format", "csv", "--best-first"]].concat())?;
        let mut rows = csv::Reader::from_reader(exported.as_bytes());
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(rows.headers()?.iter().chain(["url"]))?;
        for row in rows.records() {
            let row = row?;
            let link = links.get(&(row[0].to_owned(), row[1].to_owned()));
            table.write_record(row.iter().chain([link.map_or("", String::as_str)]))?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }

    /// The link to the clearest fix of each misspelling and correction. It is made from the table
    /// of repositories, since a clone may not say where it came from.
    fn links(&self) -> Result<BTreeMap<(String, String), String>> {
        let fixes: Vec<(String, String, String, String)> =
            ask(self.step, self.mined, include_str!("links.sql"))?;
        let mut links = BTreeMap::new();
        for (misspelling, correction, project, sha) in fixes {
            let source = self.mined.sources.get(&project);
            let source = source.with_context(|| format!("{project} is no listed repository"))?;
            let link = format!("https://github.com/{}/commit/{sha:.SHORT_SHA$}", source.github);
            links.insert((misspelling, correction), link);
        }
        Ok(links)
    }

    /// The table of the entries that the other checkers lack, the best first, with their fixes,
    /// their projects and a link to one fix. `words` is the result of [`Self::table_of_words`].
    fn new_entries(&self, words: &str, new_to: &[PathBuf]) -> Result<String> {
        let mut evidence = BTreeMap::<String, Vec<Evidence>>::new();
        for row in csv::Reader::from_reader(words.as_bytes()).deserialize() {
            let row: Evidence = row?;
            evidence.entry(row.misspelling.clone()).or_default().push(row);
        }
        let lists = new_to.iter().flat_map(|list| [OsStr::new("--new-to"), list.as_os_str()]);
        let mut table = "entry\tfixes\tprojects\tcommit\n".to_owned();
        for entry in self.words(&[], lists.chain([OsStr::new("--best-first")]))?.lines() {
            let misspelling = entry.split("->").next().unwrap_or_default();
            let rows = evidence.get(misspelling).map_or(&[][..], Vec::as_slice);
            let fixes: u32 = rows.iter().map(|row| row.fixes).sum();
            let projects = rows.iter().map(|row| row.projects).max().unwrap_or_default();
            let link = rows.first().map_or("", |row| &row.url);
            table += &format!("{entry}\t{fixes}\t{projects}\t{link}\n");
        }
        Ok(table)
    }
}

/// The rows of the answer to an SQL query.
fn ask<Row: DeserializeOwned>(step: &Step<'_>, mined: &Mined, query: &str) -> Result<Vec<Row>> {
    let answer = step.typomine(&mined.database, ["sql", "--format", "csv", "--", query])?;
    Ok(csv::Reader::from_reader(answer.as_bytes()).deserialize().collect::<Result<_, _>>()?)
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
