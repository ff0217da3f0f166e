//! What other dictionaries already say, for `--new-to`.

mod parse;

use super::installed;
use super::misspelling::Misspelling;
use super::word_file::{fold, read_text};
use anyhow::{Context, Result, ensure};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Known(Vec<List>);

#[derive(Debug, PartialEq, Eq)]
pub enum Novelty {
    New,
    Known,
    Conflict(String),
}

/// One file. Its words are folded.
struct List {
    name: String,
    corrections: HashMap<String, Vec<String>>,
    /// Its corrections, and the words that it allows.
    valid: HashSet<String>,
}

impl Known {
    /// Reads these files. The name `codespell` stands for all lists of the installed one.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut lists = Vec::new();
        for path in paths {
            if path == Path::new("codespell") {
                for path in installed::codespell_lists()? {
                    let file = path.file_name().unwrap_or_default().display();
                    lists.push(List::read(&path, format!("codespell's {file}"))?);
                }
            } else {
                ensure!(
                    path != Path::new("typos") || path.is_file(),
                    "typos keeps its list inside its binary; give --new-to a copy of \
                     crates/typos-dict/assets/words.csv from the crate-ci/typos repository"
                );
                lists.push(List::read(path, path.display().to_string())?);
            }
        }
        Ok(Self(lists))
    }

    /// The names of the files that say nothing.
    pub fn empty_lists(&self) -> impl Iterator<Item = &str> {
        let is_empty = |list: &&List| list.corrections.is_empty() && list.valid.is_empty();
        self.0.iter().filter(is_empty).map(|list| list.name.as_str())
    }

    /// If a list disputes `wetter` in `wehter->wetter, whether`, the word is a conflict as a whole:
    /// `wehter->whether` alone would be applied unasked.
    pub(super) fn novelty(&self, misspelling: &Misspelling) -> Novelty {
        let wrong = fold(&misspelling.word);
        let ours: Vec<String> = misspelling.corrections.iter().map(|right| fold(right)).collect();
        let conflict = |list: &List, claim: String| {
            let corrections = misspelling.corrections.join(", ");
            Novelty::Conflict(format!("{}->{corrections}: {} {claim}", misspelling.word, list.name))
        };
        let theirs: Vec<_> = self.lists_with(&wrong).collect();
        if !theirs.is_empty() {
            // A list that flags a word without correcting it contradicts nothing.
            let dissent = ours.iter().find_map(|right| {
                let agreed = theirs.iter().any(|(_, rights)| rights.contains(right));
                theirs.iter().find(|(_, rights)| !agreed && !rights.is_empty())
            });
            return dissent.map_or(Novelty::Known, |(list, rights)| {
                conflict(list, format!("corrects it to {}", rights.join(", ")))
            });
        }
        for right in &ours {
            if let Some((list, _)) = self.lists_with(right).next() {
                return conflict(list, format!("has {right} as a misspelling"));
            }
        }
        match self.0.iter().find(|list| list.valid.contains(&wrong)) {
            Some(list) => conflict(list, format!("has {wrong} as a correct word")),
            None => Novelty::New,
        }
    }

    fn lists_with(&self, word: &str) -> impl Iterator<Item = (&List, &Vec<String>)> {
        self.0.iter().filter_map(move |list| Some((list, list.corrections.get(word)?)))
    }
}

impl List {
    fn read(path: &Path, name: String) -> Result<Self> {
        read_text(path)
            .and_then(|text| Self::parse(&text, name))
            .with_context(|| format!("cannot read the dictionary {}", path.display()))
    }

    fn parse(text: &str, name: String) -> Result<Self> {
        let mut list = Self { name, corrections: HashMap::new(), valid: HashSet::new() };
        for (wrong, rights) in parse::entries(text)? {
            list.valid.extend(rights.iter().cloned());
            // typos' configuration allows a word by correcting it to itself.
            if rights != [wrong.as_str()] {
                list.corrections.entry(wrong).or_default().extend(rights);
            }
        }
        Ok(list)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_new_known_or_contradicted() {
        let list = |text, name: &str| List::parse(text, name.into()).unwrap();
        let known = Known(vec![
            list("teh->the\nwich->which\nwether->weather, whether,\nbadd->\n", "a.txt"),
            list("[default.extend-words]\nwich = 'with'\nnd = 'nd'\n", "b.toml"),
        ]);
        let novelty = |wrong, rights: &[&str]| known.novelty(&Misspelling::of(wrong, rights));
        let conflict = |sentence: &str| Novelty::Conflict(sentence.into());
        assert_eq!(novelty("blokc", &["block"]), Novelty::New);
        assert_eq!(novelty("wether", &["Whether"]), Novelty::Known);
        assert_eq!(novelty("wich", &["which", "with"]), Novelty::Known);
        assert_eq!(novelty("badd", &["bad"]), Novelty::Known);
        assert_eq!(novelty("teh", &["ten"]), conflict("teh->ten: a.txt corrects it to the"));
        assert_eq!(
            novelty("wehter", &["wetter", "wether"]),
            conflict("wehter->wetter, wether: a.txt has wether as a misspelling")
        );
        assert_eq!(novelty("nd", &["and"]), conflict("nd->and: b.toml has nd as a correct word"));
    }
}
