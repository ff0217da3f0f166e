//! Adds an entry to the key `accept` of a configuration, and keeps every other byte of its text.

use super::own;
use crate::rewrite::{Edit, edited};
use anyhow::{Context, Result, ensure};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use typomine_text::printable_json;
use typomine_text::prose::line_around;
use typomine_text::word_file::fold;

/// The text of a file with this name, once it accepts a word or phrase too.
pub fn with_entry(name: &str, text: &str, entry: &str) -> Result<Vec<u8>> {
    own::read(name, text)?;
    let document = DeTable::parse(text)?;
    let list = own::key_paths(name).iter().find_map(|keys| {
        let mut keys = keys.iter();
        keys.try_fold(document.get_ref(), |table, key| table.get(*key)?.get_ref().as_table())?
            .get("accept")
    });
    // TOML reads every escape that JSON writes.
    let quoted = printable_json(&serde_json::to_string(entry)?);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let edits = match list {
        Some(list) if has(list, entry) => Vec::new(),
        Some(list) => add_to_list(text, list, &quoted, line_end),
        None => {
            ensure!(!own::is_shared_file(name), "typomine's table there has no key `accept`");
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { line_end };
            vec![insertion(text.len(), format!("{gap}accept = [{quoted}]{line_end}"))]
        }
    };
    let new = edited(text.as_bytes(), &edits);
    own::read(name, str::from_utf8(&new)?).context("its list has an unusual layout")?;
    Ok(new)
}

fn entries<'a, 'i>(list: &'a Spanned<DeValue<'i>>) -> &'a [Spanned<DeValue<'i>>] {
    list.get_ref().as_array().map_or(&[], |array| array)
}

fn has(list: &Spanned<DeValue<'_>>, entry: &str) -> bool {
    let mut listed = entries(list).iter().filter_map(|listed| listed.get_ref().as_str());
    listed.any(|listed| fold(listed) == fold(entry))
}

/// Puts the entry on a line of its own if the closing bracket has one, and else after the last entry.
fn add_to_list(text: &str, list: &Spanned<DeValue<'_>>, quoted: &str, line_end: &str) -> Vec<Edit> {
    let line_before = |offset: usize| &text[line_around(text.as_bytes(), offset).start..offset];
    let closing = list.span().end - 1;
    let Some(last) = entries(list).last().map(Spanned::span) else {
        return vec![insertion(list.span().start + 1, quoted.to_owned())];
    };
    if !line_before(closing).trim().is_empty() {
        return vec![insertion(last.end, format!(", {quoted}"))];
    }
    let comma = if text[last.end..].trim_start().starts_with(',') { "" } else { "," };
    let indent =
        String::from_iter(line_before(last.start).chars().take_while(|c| " \t".contains(*c)));
    vec![
        insertion(last.end, comma.to_owned()),
        insertion(closing - line_before(closing).len(), format!("{indent}{quoted},{line_end}")),
    ]
}

fn insertion(offset: usize, text: String) -> Edit {
    Edit { bytes: offset..offset, text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(name: &str, text: &str, entry: &str) -> String {
        String::from_utf8(with_entry(name, text, entry).unwrap()).unwrap()
    }

    #[test]
    fn the_entry_follows_the_layout_of_the_list() {
        for (before, after) in [
            ("", "accept = [\"new\"]\n"),
            ("# Ours.\r\nonly = 'word'", "# Ours.\r\nonly = 'word'\r\naccept = [\"new\"]\r\n"),
            ("accept = [] # None.\n", "accept = [\"new\"] # None.\n"),
            ("\u{feff}accept = ['a',]\n", "\u{feff}accept = ['a', \"new\",]\n"),
            ("accept = [\n  'a' # Why.\n]\n", "accept = [\n  'a', # Why.\n  \"new\",\n]\n"),
            ("accept = [\r\n\t'a',\r\n]", "accept = [\r\n\t'a',\r\n\t\"new\",\r\n]"),
            ("accept = ['NEW']\n", "accept = ['NEW']\n"),
        ] {
            assert_eq!(added(".typomine.toml", before, "new"), after);
        }
        let shared = "[tool.typomine]\naccept = ['a']\n[other]\n";
        assert_eq!(added("pyproject.toml", shared, "b"), shared.replace("'a'", "'a', \"b\""));
    }

    #[test]
    fn an_entry_stays_text() {
        let entry = "a\"]\nexclude = ['*'] \\ \u{7f}\u{1b}";
        let table: toml::Table = added(".typomine.toml", "", entry).parse().unwrap();
        assert_eq!(table.len(), 1);
        assert_eq!(table["accept"][0].as_str(), Some(entry));
    }

    #[test]
    fn a_broken_file_is_not_added_to() {
        for text in ["accept = 'a'", "accept = [", "[table]\n"] {
            assert!(with_entry(".typomine.toml", text, "new").is_err(), "{text}");
        }
    }
}
