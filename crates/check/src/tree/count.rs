//! Counts each word of a tree, and the files that hold it.

use super::{Files, TextFile, visit};
use rustc_hash::FxHashMap;
use typomine_text::prose::{Cutter, RunId, run_hash, runs};
use typomine_text::{WordCount, WordCounts};

/// This many runs are found before any is looked up. In a loop that only looks up, the processor
/// waits for several cache misses at once.
pub const BATCH_RUNS: usize = 256;

pub fn count(files: &dyn Files) -> WordCounts {
    let mut all = WordCounts::default();
    for Counter { numbers, counts, .. } in visit(files, Counter::default, Counter::read) {
        all.reserve(numbers.len().saturating_sub(all.len()));
        for (word, number) in numbers {
            let total = all.entry(word).or_default();
            let (own, _) = counts[number as usize];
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
    /// How often the current file has each run, indexed by the run's id.
    uses_in_file: Vec<u32>,
    /// The ids of the current file's distinct runs are written to the start of this buffer.
    distinct: Vec<RunId>,
}

impl Counter {
    /// Counts the runs of a file, and then the words of each distinct run. A file repeats most of
    /// its runs, so that is quicker than going through the words of every run.
    fn read(&mut self, file: &TextFile<'_>) {
        if !file.is_counted() {
            return;
        }
        let distinct = self.count_runs(file.text);
        for &id in &self.distinct[..distinct] {
            let uses = std::mem::take(&mut self.uses_in_file[id as usize]);
            for piece in self.cutter.pieces_of(id) {
                let (count, last_file) = &mut self.counts[piece.word as usize];
                count.uses = count.uses.saturating_add(uses);
                count.files += u32::from(std::mem::replace(last_file, file.index) != file.index);
            }
        }
        if self.cutter.is_full() {
            self.cutter = Cutter::default();
        }
    }

    /// Fills in `uses_in_file` and `distinct`, and returns the number of distinct runs.
    fn count_runs(&mut self, text: &[u8]) -> usize {
        let mut runs = runs(text);
        let mut distinct = 0;
        let mut batch = Vec::with_capacity(BATCH_RUNS);
        loop {
            batch.extend(
                runs.by_ref().take(BATCH_RUNS).map(|run| (run_hash(text, run.clone()), run)),
            );
            if batch.is_empty() {
                return distinct;
            }
            for (key, run) in batch.drain(..) {
                let id = self.id(&text[run], key);
                // Every id is written, and only a new one is kept. A branch here would be
                // mispredicted too often.
                *slot(&mut self.distinct, distinct) = id;
                let uses = slot(&mut self.uses_in_file, id as usize);
                distinct += usize::from(*uses == 0);
                *uses += 1;
            }
        }
    }

    fn id(&mut self, run: &[u8], key: u64) -> RunId {
        self.cutter.id(run, key, |word| {
            self.numbers.get(word).copied().or_else(|| {
                let number = self.counts.len() as u32;
                self.numbers.insert(word.into(), number);
                self.counts.push((WordCount::default(), usize::MAX));
                Some(number)
            })
        })
    }
}

/// The element at an index of the list, which grows with zeros if it is too short.
fn slot(list: &mut Vec<u32>, index: usize) -> &mut u32 {
    if index >= list.len() {
        list.resize(2 * index + 1, 0);
    }
    &mut list[index]
}
