//! The syntax of codespell's, lintian's and typos' dictionaries, told apart by their content.

use crate::export::word_file::{content_lines, fold};
use anyhow::{Context, Result, ensure};

/// A misspelling and its corrections, folded.
type Listed = (String, Vec<String>);

/// What people call the first column when they add a header.
const HEADINGS: [&str; 7] =
    ["misspelling", "misspelled", "mistake", "typo", "wrong", "incorrect", "word"];

pub fn entries(text: &str) -> Result<Vec<Listed>> {
    let mentions = |mark: &str| content_lines(text).any(|(_, line)| line.contains(mark));
    if content_lines(text).any(|(_, line)| line.starts_with('[')) || mentions("extend-words") {
        typos_configuration(text)
    } else if let Some(arrow) = ["->", "||"].into_iter().find(|arrow| mentions(arrow)) {
        arrows(text, arrow)
    } else {
        table(text)
    }
}

fn listed<'a>(wrong: &str, rights: impl IntoIterator<Item = &'a str>) -> Listed {
    let rights = rights.into_iter().flat_map(|right| right.split(',')).map(fold);
    (fold(wrong), rights.filter(|right| !right.is_empty()).collect())
}

fn arrows(text: &str, arrow: &str) -> Result<Vec<Listed>> {
    // lintian's directives, such as @include-parent.
    let lines = content_lines(text).filter(|(_, line)| !line.starts_with('@'));
    let read = |(number, line): (usize, &str)| {
        // A spreadsheet quotes a line that holds a comma.
        let (wrong, rights) = line
            .trim_matches('"')
            .split_once(arrow)
            .with_context(|| format!("line {number} is not wrong{arrow}right: {}", start(line)))?;
        Ok(listed(wrong, [rights]))
    };
    lines.map(read).collect()
}

/// typos' `words.csv`, with whichever separator a spreadsheet gave it.
fn table(text: &str) -> Result<Vec<Listed>> {
    let lines = || content_lines(text).filter(|(_, line)| !line.starts_with("sep="));
    let Some(separator) = lines().find_map(|(_, line)| line.matches([',', ';', '\t']).next())
    else {
        ensure!(
            lines().next().is_none(),
            "it has no lines like wrong->right, wrong||right or wrong,right; \
             a list of valid words goes to --exclude-words"
        );
        return Ok(Vec::new());
    };
    let lines: Vec<_> = lines().collect();
    let content: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator.as_bytes()[0]);
    let mut entries = Vec::new();
    for (record, &(number, line)) in reader.from_reader(content.as_bytes()).records().zip(&lines) {
        let record = record?;
        ensure!(!record.as_slice().contains('\n'), "line {number} does not close its quote");
        // A spreadsheet that took `teh,the` for one cell saves it as `"teh,the"`.
        let cells = record.iter().flat_map(|cell| cell.split(separator));
        let mut cells = cells.map(|cell| cell.trim().trim_matches('"'));
        let (wrong, rights) = listed(cells.next().unwrap_or_default(), cells);
        if wrong.is_empty() && rights.is_empty()
            || entries.is_empty() && HEADINGS.contains(&&*wrong)
        {
            continue;
        }
        let is_word = wrong.chars().all(|c| c.is_alphanumeric() || "'-_.".contains(c));
        ensure!(is_word && !wrong.is_empty(), "line {number} is not wrong,right: {}", start(line));
        entries.push((wrong, rights));
    }
    Ok(entries)
}

/// `extend-words` may be in `[default]` or `[type.NAME]`, and under the prefix of a
/// `pyproject.toml` or `Cargo.toml`.
fn typos_configuration(text: &str) -> Result<Vec<Listed>> {
    let root: toml::Table = text.parse().context("it is not a valid configuration of typos")?;
    let (mut entries, mut tables) = (Vec::new(), vec![&root]);
    while let Some(table) = tables.pop() {
        for (name, inner) in table.iter().filter_map(|(name, v)| Some((name, v.as_table()?))) {
            if name == "extend-words" {
                entries.extend(inner.iter().map(|(wrong, right)| listed(wrong, right.as_str())));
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
        let expected = [listed("teh", ["the"]), listed("wich", ["which"])];
        for text in [
            "teh->the\nwich->which,\n",
            "# ours\n\n TEH -> The \n\"wich->which,\"",
            "# mistake->correction\n@include-parent\nteh||the\nwich||which # seen twice\n",
            "teh,the\nwich,which\n",
            "sep=;\nTypo;Correction;\n\"teh\";\"the\";\n;;\nwich; which;\n",
            "\"teh,the\"\nwich, \"which\"\n",
            "teh\tthe\nwich\twhich\n",
            "[default.extend-words]\n\"teh\" = \"the\"\nwich = 'which' # a->b\n",
            "[tool.typos.type.py]\nextend-words = { teh = 'the', wich = 'which' }\n",
        ] {
            assert_eq!(entries(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        for (text, cause) in [
            ("teh->the\n\nwich which\n", "line 3 is not wrong->right: wich which"),
            ("Dear all, hello\n", "line 1 is not wrong,right"),
            ("teh,the\n\nwich,\"which\nadn,and\n", "line 3 does not close its quote"),
            ("teh\nwich\n", "--exclude-words"),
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
