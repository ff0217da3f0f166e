//! What other dictionaries already say, for `--new-to`.

mod codespell;
mod list;
mod parse;
mod typos;

pub use list::{Dictionary, List};
pub use parse::Listed;
pub use typos::flagged_in as flagged_by_typos;

use super::misspelling::Misspelling;
use super::word_file::fold;
use anyhow::Result;
use std::path::Path;

#[derive(Default)]
pub struct Known {
    lists: Vec<List>,
    /// The names of the dictionaries that hold no words, which usually means that a wrong file was
    /// given.
    pub empty: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Novelty {
    New,
    Known,
    Conflict(String),
}

impl Known {
    /// Reads what the dictionaries say about these misspellings, for the project in `folder`.
    pub fn read(
        dictionaries: &[Dictionary],
        folder: &Path,
        misspellings: &[Misspelling],
    ) -> Result<Self> {
        let mut known = Self::default();
        for dictionary in dictionaries {
            let words = misspellings.iter().flat_map(|misspelling| {
                misspelling.offered().into_iter().chain([misspelling.word.as_str()])
            });
            let lists = dictionary.read(folder, words)?;
            if let Dictionary::File(path) = dictionary
                && lists.iter().all(List::is_empty)
            {
                known.empty.push(path.display().to_string());
            }
            known.lists.extend(lists);
        }
        Ok(known)
    }

    /// Whether the lists lack the entry, have it or contradict it. If one disputes `wetter` in
    /// `wehter->wetter, whether`, the whole entry is in conflict, since `wehter->whether` alone
    /// would be applied unasked. An optional list can make an entry known, but cannot contradict it.
    pub(super) fn novelty(&self, misspelling: &Misspelling) -> Novelty {
        let wrong = fold(&misspelling.word);
        let ours: Vec<String> = misspelling.corrections.iter().map(|right| fold(right)).collect();
        let conflict = |list: &List, claim: String| {
            let corrections = misspelling.offered().join(", ");
            Novelty::Conflict(format!("{}->{corrections}: {} {claim}", misspelling.word, list.name))
        };
        let theirs: Vec<_> = self.lists_with(&wrong).collect();
        if !theirs.is_empty() {
            // A list that flags a word without correcting it contradicts nothing.
            let dissent = ours.iter().find_map(|right| {
                let agreed = theirs.iter().any(|(_, rights)| rights.contains(right));
                let mut deciding = theirs.iter().filter(|(list, _)| list.is_default());
                deciding.find(|(_, rights)| !agreed && !rights.is_empty())
            });
            return dissent.map_or(Novelty::Known, |(list, rights)| {
                conflict(list, format!("corrects it to {}", rights.join(", ")))
            });
        }
        for right in misspelling.offered().into_iter().map(fold) {
            if let Some((list, _)) = self.lists_with(&right).find(|(list, _)| list.is_default()) {
                return conflict(list, format!("has {right} as a misspelling"));
            }
        }
        match self.lists.iter().find(|list| list.is_default() && list.valid.contains(&wrong)) {
            Some(list) => conflict(list, format!("has {wrong} as a correct word")),
            None => Novelty::New,
        }
    }

    fn lists_with(&self, word: &str) -> impl Iterator<Item = (&List, &Vec<String>)> {
        self.lists.iter().filter_map(move |list| Some((list, &list.flagged.get(word)?.corrections)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_default_list_can_contradict_an_entry() {
        let novelty = |builtin_name: &str, wrong: &str, right: &str| {
            let list =
                List::parse("a.txt", "behavior->behaviour\nclas->class\nfo->uint\n").unwrap();
            let list = List { builtin_name: Some(builtin_name.to_owned()), ..list };
            let known = Known { lists: vec![list], ..Known::default() };
            known.novelty(&Misspelling::of(wrong, &[right]))
        };
        for (wrong, right, optional) in [
            ("behavoir", "behavior", Novelty::New),
            ("uint", "unit", Novelty::New),
            ("clas", "clause", Novelty::Known),
        ] {
            assert_eq!(novelty("en_to_en-OX", wrong, right), optional);
            assert!(matches!(novelty("rare", wrong, right), Novelty::Conflict(_)), "{wrong}");
        }
    }

    #[test]
    fn an_entry_is_new_known_or_contradicted() {
        let list = |text, name: &str| List::parse(name, text).unwrap();
        let lists = vec![
            list("teh->the\nwich->which\nwether->weather, whether,\nbadd->\n", "a.txt"),
            list("[default.extend-words]\nwich = 'with'\nnd = 'nd'\n", "b.toml"),
        ];
        let known = Known { lists, ..Known::default() };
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
