//! Reads the words and paths that a project has told cspell to accept.

use super::reader::{Reader, resolve};
use super::rules::Rules;
use super::{Checker, own};
use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;
use std::sync::LazyLock;
use typomine_text::pattern;
use typomine_text::word_file::content_lines;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Configuration {
    words: Vec<String>,
    ignore_words: Vec<String>,
    user_words: Vec<String>,
    ignore_paths: Vec<serde_json::Value>,
    /// The names of the dictionaries that are in use.
    dictionaries: Vec<String>,
    dictionary_definitions: Vec<Dictionary>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dictionary {
    name: String,
    path: String,
}

/// Reads a `cspell.json` in `folder`.
pub fn read(text: &str, folder: &str, reader: &Reader<'_>) -> Result<Rules> {
    let configuration: Configuration = serde_json::from_str(&as_strict_json(text))?;
    let paths = Vec::from_iter(configuration.ignore_paths.iter().filter_map(|path| path.as_str()));
    let mut rules =
        Rules { excluded_paths: Some(own::patterns(&paths)?), ..Rules::new(Checker::Cspell) };
    let mut words =
        [configuration.words, configuration.ignore_words, configuration.user_words].concat();
    for Dictionary { name, path } in &configuration.dictionary_definitions {
        // A packaged or compiled dictionary is none of the project's own words.
        let is_own_list = path.ends_with(".txt") && !path.contains("node_modules/");
        if is_own_list && configuration.dictionaries.contains(name) {
            let file = resolve(folder, path);
            let list = reader.text(&file).with_context(|| format!("cannot read {path}"))?;
            let list = list.unwrap_or_default();
            words.extend(content_lines(&list).map(|(_, word)| word.to_owned()));
            rules.list_files.push(file);
        }
    }
    // A word after `!` is forbidden. The other marks say how a word may join others.
    let allowed = words.iter().filter(|word| !word.starts_with('!'));
    rules.accept_words_and_phrases(allowed.map(|word| word.trim_matches(['~', '*', '+'])));
    Ok(rules)
}

/// Removes the comments and the trailing commas that cspell allows. Line numbers stay the same.
fn as_strict_json(text: &str) -> String {
    const STRING: &str = r#"("(?:[^"\\]|\\.)*")"#;
    static COMMENT: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"{STRING}|//.*|/\*(?s:.*?)\*/")));
    static LAST_COMMA: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"{STRING}|,(\s*[\]}}])")));
    let without_comments = COMMENT.replace_all(text, |found: &regex::Captures<'_>| {
        let line_ends = || found[0].matches('\n').collect();
        found.get(1).map_or_else(line_ends, |string| string.as_str().to_owned())
    });
    LAST_COMMA.replace_all(&without_comments, "$1$2").into_owned()
}
