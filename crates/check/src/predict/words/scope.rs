//! Says which files of a tree have their words judged.

use crate::cache::Memo;
use crate::tree::{self, Files, Mention, NameCutter, WordIndex};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A tree, and the part of it that is judged.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub(crate) files: &'a dyn Files,
    pub(crate) index: &'a WordIndex,
    pub(crate) memo: &'a Memo,
    /// The files whose text is judged, in order.
    pub(crate) texts: &'a [usize],
    /// The files whose name is judged, in order.
    pub(crate) names: &'a [usize],
}

impl Scope<'_> {
    /// The words of the texts that are judged.
    pub(super) fn words(&self) -> Vec<&str> {
        let mut is_there = vec![false; self.index.counts().len()];
        for words in self.texts.iter().filter_map(|&file| self.index.files()[file].as_ref()) {
            words.iter().for_each(|word| is_there[word.number() as usize] = true);
        }
        let numbers = (0..).zip(is_there).filter(|(_, is_there)| *is_there);
        numbers.map(|(number, _)| self.index.word(number)).collect()
    }

    /// The mentions of each wanted word in the names that are judged.
    pub(super) fn in_names(
        &self,
        is_wanted: impl Fn(&str) -> bool + Sync,
    ) -> FxHashMap<String, Vec<Mention>> {
        let in_name = |cutter: &mut NameCutter, &file: &usize| {
            tree::in_name(self.index, file, &self.files.paths()[file], cutter, &is_wanted)
        };
        let found: Vec<_> = self.names.par_iter().map_init(NameCutter::default, in_name).collect();
        let mut by_word = FxHashMap::<String, Vec<Mention>>::default();
        for (word, mention) in found.into_iter().flatten() {
            by_word.entry(word).or_default().push(mention);
        }
        by_word
    }
}

/// Some files that are all judged, with no cache and no configuration, as in training.
pub struct WholeTree<'a> {
    files: &'a dyn Files,
    pub index: WordIndex,
    memo: Memo,
    all: Vec<usize>,
}

impl<'a> WholeTree<'a> {
    pub fn of(files: &'a dyn Files) -> Self {
        let all = (0..files.paths().len()).collect();
        Self { files, index: WordIndex::of(files), memo: Memo::default(), all }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope {
            files: self.files,
            index: &self.index,
            memo: &self.memo,
            texts: &self.all,
            names: &[],
        }
    }
}
