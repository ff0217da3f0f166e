//! Reads codespell's configuration, whose keys are the names of its command-line options.

use super::reader::{Reader, resolve};
use super::rules::Rules;
use super::{Checker, folders_of, ini, python_pattern, toml_table};
use anyhow::{Context, Result};
use toml::{Table, Value};
use typomine_text::word_file::{content_lines, fold};

pub fn from_ini(text: &str, folder: &str, reader: &Reader<'_>) -> Result<Rules> {
    Ok(from_settings(ini::section(text, "codespell")?, folder, reader))
}

/// Reads the table `tool.codespell` of a `pyproject.toml`, if it has one.
pub fn from_toml(text: &str, folder: &str, reader: &Reader<'_>) -> Result<Option<Rules>> {
    let Some(table) = toml_table::parse::<Table>(text, &["tool", "codespell"])? else {
        return Ok(None);
    };
    let settings = table.into_iter().filter_map(|(key, value)| {
        let value = match value {
            Value::String(text) => text,
            Value::Array(items) => Vec::from_iter(items.iter().flat_map(Value::as_str)).join(","),
            Value::Boolean(true) => String::new(),
            _ => return None,
        };
        Some((key.to_lowercase(), value))
    });
    Ok(Some(from_settings(settings.collect(), folder, reader)))
}

fn from_settings(settings: Vec<(String, String)>, folder: &str, reader: &Reader<'_>) -> Rules {
    let mut rules = Rules::new(Checker::Codespell);
    for (key, value) in settings {
        if let Err(error) = apply(&mut rules, &key.replace('_', "-"), &value, folder, reader) {
            rules.problems.push((format!("{error:#}"), true));
        }
    }
    rules
}

fn apply(
    rules: &mut Rules,
    key: &str,
    value: &str,
    folder: &str,
    reader: &Reader<'_>,
) -> Result<()> {
    let items = value.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty());
    let read = |name: &str, rules: &mut Rules| {
        // codespell looks from the folder in which it is run, which may be any folder above.
        let places = folders_of(folder).rev().map(|(above, _)| resolve(above, name));
        let mut places = places.filter(|path| !matches!(reader.text(path), Ok(None)));
        let path = places.next().unwrap_or_else(|| resolve(folder, name));
        let text = reader.text(&path).and_then(|text| text.context("it does not exist"));
        rules.list_files.push(path);
        text.with_context(|| format!("cannot read {name}, which is named in {key}"))
    };
    match key {
        "ignore-words-list" => items.for_each(|word| add_word(rules, word)),
        "ignore-words" => {
            for name in items {
                let text = read(name, rules)?;
                content_lines(&text).for_each(|(_, word)| add_word(rules, word));
            }
        }
        "exclude-file" => {
            for name in items {
                let text = read(name, rules)?;
                rules.lines.extend(text.lines().map(|line| line.trim_end().into()));
            }
        }
        "dictionary" => {
            // The lists that are named replace codespell's own, unless `-` is among them.
            if items.clone().all(|name| name != "-") {
                rules.own_lists = Some(String::new());
            }
            rules.list_files.extend(items.map(|name| resolve(folder, name)));
        }
        "builtin" => _ = rules.own_lists.get_or_insert(value.to_owned()),
        "check-hidden" => rules.reads_hidden = true,
        "uri-ignore-words-list" => {
            let pattern = rules.compile(r"\b[a-z]+://\S+|[\w.%+-]+@[\w.-]+", key);
            rules.line_patterns.extend(pattern);
        }
        "skip" => rules.skipped_globs.extend(items.map(|glob| glob.trim_end_matches('/').into())),
        "ignore-regex" => {
            let pattern = rules.compile(&python_pattern::translate(value), value);
            rules.line_patterns.extend(pattern);
        }
        "ignore-multiline-regex" => {
            let pattern =
                rules.compile(&format!("(?s){}", python_pattern::translate(value)), value);
            rules.text_patterns.extend(pattern);
        }
        "ignore-sic" => {
            let pattern = rules.compile(r#"(?i)[\w'’-]+["'’”)\s]*\[sic\]"#, key);
            rules.line_patterns.extend(pattern);
        }
        _ => {}
    }
    Ok(())
}

/// Accepts a word as codespell does. One that is listed in lower case is accepted however it is
/// written, and any other only as it stands.
fn add_word(rules: &mut Rules, word: &str) {
    match word == word.to_lowercase() {
        true => rules.words.insert(fold(word)),
        false => rules.exact.insert(word.to_owned()),
    };
}
