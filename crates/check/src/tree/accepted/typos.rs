//! Reads the configuration of typos.

use super::rules::{FileType, Rules};
use super::{Checker, own, toml_table};
use anyhow::Result;
use globset::{Glob, GlobSet, GlobSetBuilder};
use serde::Deserialize;
use std::collections::BTreeMap;
use typomine_text::word_file::fold;

/// Each line names a type of files, and then lists its globs.
const FILE_TYPES: &str = include_str!("../../../data/typos-types.txt");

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
    ignore_dot: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Settings {
    extend_glob: Vec<String>,
    check_file: Option<bool>,
    check_filename: Option<bool>,
    locale: Option<String>,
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
        let Some(Configuration { files, default, by_type }) = toml_table::parse(text, keys)? else {
            continue;
        };
        let mut checked_types = Vec::new();
        let mut of_types = Vec::new();
        for (name, settings) in by_type {
            let file_type = file_type(&name, &settings.extend_glob)?;
            checked_types.extend((settings.check_file == Some(true)).then(|| file_type.clone()));
            of_types.push(Rules { only_type: Some(file_type), ..rules(settings) });
        }
        all.push(Rules {
            excluded_paths: Some(own::patterns(&files.extend_exclude)?),
            checked_types,
            reads_hidden: files.ignore_hidden == Some(false),
            reads_ignored: files.ignore_vcs.or(files.ignore_files) == Some(false),
            follows_dot_ignore: files.ignore_dot.or(files.ignore_files) != Some(false),
            ..rules(default)
        });
        all.extend(of_types);
    }
    Ok(all)
}

fn rules(settings: Settings) -> Rules {
    let mut rules = Rules::new(Checker::Typos);
    // typos accepts a word that is mapped to itself, as in `teh = "teh"`.
    for (word, right) in settings.extend_words {
        match fold(&word) == fold(&right) {
            true => _ = rules.words.insert(fold(&word)),
            false => _ = rules.corrections.insert(fold(&word), right),
        }
    }
    let names = settings.extend_identifiers.into_iter().filter(|(name, right)| name == right);
    rules.exact.extend(names.map(|(name, _)| name));
    let [text_patterns, word_patterns, name_patterns] = [
        settings.extend_ignore_re,
        settings.extend_ignore_words_re,
        settings.extend_ignore_identifiers_re,
    ]
    .map(|sources| sources.iter().filter_map(|source| rules.compile(source, source)).collect());
    Rules {
        text_patterns,
        word_patterns,
        name_patterns,
        skips_all: settings.check_file == Some(false),
        skips_names: settings.check_filename == Some(false),
        locale: settings.locale,
        ..rules
    }
}

/// A type of files such as `md`, with the globs that the configuration adds to typos' own.
fn file_type(name: &str, added_globs: &[String]) -> Result<FileType> {
    let listed = FILE_TYPES.lines().filter_map(|line| line.split_once(": "));
    let known = listed.filter(|(known, _)| *known == name).flat_map(|(_, globs)| globs.split(", "));
    Ok(FileType(glob_set(known.chain(added_globs.iter().map(String::as_str)))?))
}

fn glob_set<'a>(globs: impl Iterator<Item = &'a str>) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        set.add(Glob::new(glob)?);
    }
    Ok(set.build()?)
}
