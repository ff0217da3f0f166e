//! Counts each word of a tree, and the files that hold it.

use super::{Files, TextFile, visit};
use crate::model::{WordCount, WordCounts};
use crate::prose::{Cutter, runs};
use rustc_hash::FxHashMap;

pub fn count(files: &dyn Files) -> WordCounts {
    let mut all = WordCounts::default();
    for Counter { numbers, counts, .. } in visit(files, Counter::default, Counter::read) {
        all.reserve(numbers.len().saturating_sub(all.len()));
        for (word, number) in numbers {
            let (total, (own, _)) = (all.entry(word).or_default(), counts[number as usize]);
            total.files = total.files.saturating_add(own.files);
            total.uses = total.uses.saturating_add(own.uses);
        }
    }
    all
}

#[derive(Default)]
struct Counter {
    cutter: Cutter,
    numbers: FxHashMap<Box<str>, u32>,
    /// The count of each word, indexed by its number, with the last file that had the word.
    counts: Vec<(WordCount, usize)>,
}

impl Counter {
    fn read(&mut self, file: &TextFile<'_>) {
        if !file.is_counted() {
            return;
        }
        let (text, file) = (file.text, file.index);
        for run in runs(text) {
            let pieces = self.cutter.pieces(&text[run], |word| {
                self.numbers.get(word).copied().or_else(|| {
                    let number = self.counts.len() as u32;
                    self.numbers.insert(word.into(), number);
                    self.counts.push((WordCount::default(), usize::MAX));
                    Some(number)
                })
            });
            for piece in pieces {
                let (count, last_file) = &mut self.counts[piece.word as usize];
                count.uses = count.uses.saturating_add(1);
                count.files += u32::from(std::mem::replace(last_file, file) != file);
            }
        }
    }
}
