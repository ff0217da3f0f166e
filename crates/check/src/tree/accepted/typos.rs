//! Reads the configuration of typos.

use super::Checker;
use super::rules::Rules;
use anyhow::{Result, anyhow, bail};
use globset::{Glob, GlobSet, GlobSetBuilder};
use ignore::gitignore::GitignoreBuilder;
use ignore::types::TypesBuilder;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Table, Value};
use typomine_text::word_file::fold;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Configuration {
    files: Paths,
    default: Settings,
    #[serde(rename = "type")]
    by_type: BTreeMap<String, Settings>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Paths {
    extend_exclude: Vec<String>,
    ignore_hidden: Option<bool>,
    ignore_files: Option<bool>,
    ignore_vcs: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Settings {
    extend_glob: Vec<String>,
    check_file: Option<bool>,
    extend_words: BTreeMap<String, String>,
    extend_identifiers: BTreeMap<String, String>,
    extend_ignore_re: Vec<String>,
    extend_ignore_words_re: Vec<String>,
    extend_ignore_identifiers_re: Vec<String>,
}

/// Reads the configuration at each of these paths of keys in a TOML file.
pub fn read(text: &str, key_paths: &[&[&str]]) -> Result<Vec<Rules>> {
    let mut all = Vec::new();
    for keys in key_paths {
        let Some(table) = table_at(text, keys)? else { continue };
        let configuration: Configuration = table
            .try_into()
            .map_err(|error| anyhow!(error.to_string().trim().replace('\n', " ")))?;
        let mut excluded = GitignoreBuilder::new("");
        for line in &configuration.files.extend_exclude {
            excluded.add_line(None, line)?;
        }
        all.push(Rules {
            excluded_paths: Some(excluded.build()?),
            reads_hidden: configuration.files.ignore_hidden == Some(false),
            reads_ignored: configuration.files.ignore_vcs.or(configuration.files.ignore_files)
                == Some(false),
            ..rules(configuration.default)
        });
        for (name, settings) in configuration.by_type {
            let only_names = Some(names_of_type(&name, &settings.extend_glob)?);
            let skips_all = settings.check_file == Some(false);
            all.push(Rules { only_names, skips_all, ..rules(settings) });
        }
    }
    Ok(all)
}

/// The table at this path of keys in a TOML file, if there is one.
pub fn table_at(text: &str, keys: &[&str]) -> Result<Option<Table>> {
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    for key in keys {
        table = match table.remove(*key) {
            Some(Value::Table(inner)) => inner,
            Some(_) => bail!("{key} is not a table"),
            None => return Ok(None),
        };
    }
    Ok(Some(table))
}

fn rules(settings: Settings) -> Rules {
    let mut rules = Rules::new(Checker::Typos);
    // typos accepts a word that is mapped to itself, as in `teh = "teh"`.
    let words = settings.extend_words.iter().filter(|(word, right)| fold(word) == fold(right));
    rules.words.extend(words.map(|(word, _)| fold(word)));
    let names = settings.extend_identifiers.into_iter().filter(|(name, right)| name == right);
    rules.exact.extend(names.map(|(name, _)| name));
    let [text_patterns, word_patterns, name_patterns] = [
        settings.extend_ignore_re,
        settings.extend_ignore_words_re,
        settings.extend_ignore_identifiers_re,
    ]
    .map(|sources| sources.iter().filter_map(|source| rules.compile(source)).collect());
    Rules { text_patterns, word_patterns, name_patterns, ..rules }
}

/// The globs of a file type such as `md`. typos took its table of types from ripgrep, so ripgrep's
/// table is used here.
fn names_of_type(name: &str, added_globs: &[String]) -> Result<GlobSet> {
    let types = TypesBuilder::new().add_defaults().definitions();
    let known = types.iter().filter(|known| known.name() == name).flat_map(|known| known.globs());
    let mut names = GlobSetBuilder::new();
    for glob in known.chain(added_globs) {
        names.add(Glob::new(glob)?);
    }
    Ok(names.build()?)
}
