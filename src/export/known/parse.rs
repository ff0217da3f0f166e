//! The syntax of codespell's, lintian's and typos' dictionaries, told apart by their content.

use crate::export::word_file::{content_lines, fold};
use anyhow::{Context, Result, bail, ensure};

/// One line of a dictionary, with its words in lower case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub word: String,
    pub corrections: Vec<String>,
    /// Whether the checker rewrites the word when it is told to fix, and does not only flag it.
    pub is_applied: bool,
}

impl Listed {
    /// Makes a line from its words. Each of `rights` may hold several corrections with commas
    /// between them. As in codespell, any comma means that the word is only flagged.
    pub fn new<'a>(wrong: &str, rights: impl IntoIterator<Item = &'a str>) -> Self {
        let rights = rights.into_iter().filter(|right| !right.is_empty());
        let mut corrections: Vec<_> = rights.flat_map(|right| right.split(',')).map(fold).collect();
        let is_applied = corrections.len() == 1 && !corrections[0].is_empty();
        corrections.retain(|right| !right.is_empty());
        Self { word: fold(wrong), corrections, is_applied }
    }

    /// Merges another line about the same word into this one.
    pub fn add(&mut self, other: &Self) {
        self.is_applied &= other.is_applied && self.corrections == other.corrections;
        for right in &other.corrections {
            if !self.corrections.contains(right) {
                self.corrections.push(right.clone());
            }
        }
    }
}

/// What people call the first column when they add a header.
const HEADINGS: [&str; 7] =
    ["misspelling", "misspelled", "mistake", "typo", "wrong", "incorrect", "word"];

pub enum Syntax {
    /// The configuration of typos, in TOML.
    Configuration,
    /// Lines with this separator, which is `->` for codespell and `||` for lintian.
    Arrows(&'static str),
    /// The rows of `words.csv`, which is the list of typos.
    Table,
}

impl Syntax {
    pub fn of(text: &str) -> Self {
        let mentions = |mark: &str| content_lines(text).any(|(_, line)| line.contains(mark));
        if content_lines(text).any(|(_, line)| line.starts_with('[')) || mentions("extend-words") {
            return Self::Configuration;
        }
        ["->", "||"].into_iter().find(|arrow| mentions(arrow)).map_or(Self::Table, Self::Arrows)
    }
}

pub fn entries(text: &str) -> Result<Vec<Listed>> {
    match Syntax::of(text) {
        Syntax::Configuration => typos_configuration(text),
        Syntax::Arrows(arrow) => arrows(text, arrow),
        Syntax::Table => table(text),
    }
}

fn arrows(text: &str, arrow: &str) -> Result<Vec<Listed>> {
    // Skip lintian's directives, such as @include-parent.
    let lines = content_lines(text).filter(|(_, line)| !line.starts_with('@'));
    let read = |(number, line): (usize, &str)| {
        // A spreadsheet quotes a line that holds a comma.
        let (wrong, rights) = line
            .trim_matches('"')
            .split_once(arrow)
            .filter(|(wrong, rights)| !wrong.trim().is_empty() && !rights.contains(arrow))
            .with_context(|| {
                format!("line {number} is not in the form wrong{arrow}right: {}", start(line))
            })?;
        Ok(Listed::new(wrong, [rights]))
    };
    lines.map(read).collect()
}

/// Reads typos' `words.csv`, with whichever separator a spreadsheet gave it.
fn table(text: &str) -> Result<Vec<Listed>> {
    let lines = || content_lines(text).filter(|(_, line)| !line.starts_with("sep="));
    let Some(separator) = lines().find_map(|(_, line)| line.matches([',', ';', '\t']).next())
    else {
        if let Some((number, line)) = lines().next() {
            bail!(
                "line {number} is not in the form `wrong->right`, `wrong||right` or `wrong,right`: {}; \
                 if this file lists valid words, pass it to --exclude-words instead",
                start(line)
            );
        }
        return Ok(Vec::new());
    };
    let lines: Vec<_> = lines().collect();
    let content: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator.as_bytes()[0]);
    let mut entries = Vec::new();
    let mut columns = usize::MAX;
    let mut automatic = None;
    for (record, &(number, line)) in reader.from_reader(content.as_bytes()).records().zip(&lines) {
        let record = record?;
        ensure!(!record.as_slice().contains('\n'), "line {number} does not close its quote");
        // A spreadsheet that took `teh,the` for one cell saves it as `"teh,the"`.
        let cells = record.iter().flat_map(|cell| cell.split(separator));
        let mut cells = cells.map(|cell| cell.trim().trim_matches('"'));
        let mut listed = Listed::new(cells.next().unwrap_or_default(), cells.take(columns));
        listed.is_applied &= automatic.and_then(|column| record.get(column)) != Some("0");
        let word = listed.word.as_str();
        if entries.is_empty() && HEADINGS.contains(&word) {
            // In typomine's own CSV only the second column is a correction, and the rest are
            // figures.
            if record.get(2).is_some_and(|heading| fold(heading) == "fixes") {
                columns = 1;
                automatic = record.iter().position(|heading| fold(heading) == "automatic");
            }
        } else if !word.is_empty() || !listed.corrections.is_empty() {
            let is_word = word.chars().all(|c| c.is_alphanumeric() || "'-_.".contains(c));
            ensure!(
                is_word && !word.is_empty(),
                "line {number} is not in the form wrong,right: {}",
                start(line)
            );
            entries.push(listed);
        }
    }
    Ok(entries)
}

/// Collects the `extend-words` tables of typos' configuration. They may be in `[default]` or
/// `[type.NAME]`, and under the prefix of a `pyproject.toml` or `Cargo.toml`.
fn typos_configuration(text: &str) -> Result<Vec<Listed>> {
    let root: toml::Table = text.parse().context("it is not a valid configuration of typos")?;
    let mut entries = Vec::new();
    let mut tables = vec![&root];
    while let Some(table) = tables.pop() {
        for (name, inner) in table.iter().filter_map(|(name, v)| Some((name, v.as_table()?))) {
            if name == "extend-words" {
                entries
                    .extend(inner.iter().map(|(wrong, right)| Listed::new(wrong, right.as_str())));
            } else {
                tables.push(inner);
            }
        }
    }
    Ok(entries)
}

fn start(line: &str) -> String {
    line.chars().take(60).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_syntax_gives_the_same_entries() {
        let expected = [Listed::new("teh", ["the"]), Listed::new("wich", ["which"])];
        for text in [
            "teh->the\nwich->which\n",
            "# ours\n\n TEH -> The \n\"wich->which\"",
            "# mistake->correction\n@include-parent\nteh||the\nwich||which # seen twice\n",
            "teh,the\nwich,which\n",
            "sep=;\nTypo;Correction;\n\"teh\";\"the\";\n;;\nwich; which;\n",
            "\"teh,the\"\nwich, \"which\"\n",
            "misspelling,correction,fixes,confidence\nteh,the,3,0.9\nwich,which,1,0.8\n",
            "teh\tthe\nwich\twhich\n",
            "[default.extend-words]\n\"teh\" = \"the\"\nwich = 'which' # a->b\n",
            "[tool.typos.type.py]\nextend-words = { teh = 'the', wich = 'which' }\n",
        ] {
            assert_eq!(entries(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn only_a_lone_correction_without_a_comma_is_applied() {
        for text in [
            "teh->the\nalot->a lot,\nwich->which, with,\n",
            "misspelling,correction,fixes,automatic\nteh,the,3,1\nwaht,want,1,0\n",
            "teh,the,\nalot,\nwich,which,with\n",
            "[default.extend-words]\nteh = 'the'\nalot = ''\n",
        ] {
            let applied = entries(text).unwrap().into_iter().filter(|listed| listed.is_applied);
            assert_eq!(applied.collect::<Vec<_>>(), [Listed::new("teh", ["the"])], "{text}");
        }
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        for (text, cause) in [
            ("teh->the\n\nwich which\n", "line 3 is not in the form wrong->right: wich which"),
            ("Dear all, hello\n", "line 1 is not in the form wrong,right"),
            ("teh,the\n\nwich,\"which\nadn,and\n", "line 3 does not close its quote"),
            ("teh\nwich\n", "--exclude-words"),
            ("# ours\nteh\n", "line 2"),
            ("teh->the\n->which\n", "line 2"),
            ("teh->the->then\n", "line 1"),
            ("[default.extend-words]\nteh =\n", "line 2"),
        ] {
            let error = format!("{:#}", entries(text).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn an_empty_dictionary_is_valid() {
        assert_eq!(entries("# nothing yet\n").unwrap(), []);
    }
}
