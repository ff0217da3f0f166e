//! The words of every file of a tree, and how often the tree uses each.

use super::concordance::{Concordance, Occurrence};
use super::file_words::{FileWords, NUMBER_BITS};
use super::{Files, TextFile, visit};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};
use typomine_text::prose::Cutter;
use typomine_text::{WordCount, lexicon};

/// Gives each word a number. The numbers depend on the order in which files were read, so no
/// finding may depend on them.
#[derive(Default)]
pub struct Numbering {
    words: Vec<Arc<str>>,
    numbers: FxHashMap<Arc<str>, u32>,
    /// The numbers that were released, and go to the next new words.
    free: Vec<u32>,
}

impl Numbering {
    pub fn of(words: &[&str]) -> Self {
        let words: Vec<Arc<str>> = words.iter().map(|&word| word.into()).collect();
        Self { numbers: words.iter().cloned().zip(0..).collect(), words, free: Vec::new() }
    }

    /// The words in the order of their numbers.
    pub fn words(&self) -> &[Arc<str>] {
        &self.words
    }

    /// The number of a word, or `None` for a new one if all four million numbers are taken.
    fn add(&mut self, word: &str) -> Option<u32> {
        self.numbers.get(word).copied().or_else(|| {
            let next = Some(self.words.len() as u32).filter(|next| next >> NUMBER_BITS == 0);
            let number = self.free.pop().or(next)?;
            let word = Arc::<str>::from(word);
            self.numbers.insert(word.clone(), number);
            match self.words.get_mut(number as usize) {
                Some(released) => *released = word,
                None => self.words.push(word),
            }
            Some(number)
        })
    }

    /// Forgets a word, so that those which are typed and deleted again take no memory.
    fn release(&mut self, number: u32) {
        self.numbers.remove(&self.words[number as usize]);
        self.free.push(number);
    }
}

/// Cuts files into words for one worker. All workers share one numbering.
pub struct WordCutter<'a> {
    numbering: &'a Mutex<Numbering>,
    cutter: Cutter,
}

impl<'a> WordCutter<'a> {
    pub fn new(numbering: &'a Mutex<Numbering>) -> Self {
        Self { numbering, cutter: Cutter::default() }
    }

    pub fn cut(&mut self, path: &str, text: &[u8]) -> FileWords {
        let number =
            |word: &str| self.numbering.lock().unwrap_or_else(PoisonError::into_inner).add(word);
        FileWords::cut(path, text, &mut self.cutter, number)
    }
}

#[derive(Default)]
pub struct WordIndex {
    numbering: Numbering,
    /// The count of each word, by its number.
    counts: Vec<WordCount>,
    /// The words of each file, or `None` for a file whose words do not count.
    files: Vec<Option<FileWords>>,
    concordance: Option<Concordance>,
}

/// Whether a concordance keeps the uses of a word. Valid words are most of a tree, and are looked for
/// only if a review calls one a typo.
fn is_in_concordance(word: &str) -> bool {
    !lexicon::is_listed(word)
}

impl WordIndex {
    /// Reads all the files.
    pub fn of(files: &dyn Files) -> Self {
        let numbering = Mutex::default();
        let worker = || (WordCutter::new(&numbering), Vec::new());
        let read = |(cutter, cut): &mut (WordCutter<'_>, Vec<_>), file: &TextFile<'_>| {
            cut.extend(
                file.is_counted()
                    .then(|| (file.index, cutter.cut(&files.paths()[file.index], file.text))),
            );
        };
        let mut all = Vec::from_iter(files.paths().iter().map(|_| None));
        for (index, words) in visit(files, worker, read).into_iter().flat_map(|(_, cut)| cut) {
            all[index] = Some(words);
        }
        Self::new(numbering.into_inner().unwrap_or_else(PoisonError::into_inner), all)
    }

    /// Counts the words of files that were cut with this numbering.
    pub fn new(numbering: Numbering, files: Vec<Option<FileWords>>) -> Self {
        let size = numbering.words.len();
        let count = |share: &[Option<FileWords>]| {
            // Each word has its count, and the last file that had it.
            let mut counts = vec![(WordCount::default(), 0); size];
            for (file, words) in (1_u32..).zip(share.iter().flatten()) {
                for word in words.iter() {
                    let (count, last_file) = &mut counts[word.number() as usize];
                    count.uses = count.uses.saturating_add(1);
                    count.files += u32::from(std::mem::replace(last_file, file) != file);
                }
            }
            counts
        };
        let share = files.len().div_ceil(rayon::current_num_threads().min(8)).max(1);
        let mut counts = vec![WordCount::default(); size];
        for of_share in files.par_chunks(share).map(count).collect::<Vec<_>>() {
            for (total, (count, _)) in counts.iter_mut().zip(of_share) {
                total.uses = total.uses.saturating_add(count.uses);
                total.files += count.files;
            }
        }
        Self { numbering, counts, files, concordance: None }
    }

    /// Builds the concordance, which makes it quick to judge one file again and again.
    pub fn prepare_for_edits(&mut self) {
        let is_kept =
            Vec::from_iter(self.numbering.words.iter().map(|word| is_in_concordance(word)));
        let mut concordance = Concordance::default();
        for (file, words) in self.files.iter().enumerate() {
            if let Some(words) = words {
                concordance.add(file, words, |word| is_kept[word as usize]);
            }
        }
        self.concordance = Some(concordance);
    }

    /// Gives a file another text, or with `None` takes its words out of the counts. The file after
    /// the last one is added.
    pub fn replace(&mut self, file: usize, path: &str, text: Option<&[u8]>) {
        let number = |word: &str| self.numbering.add(word);
        let new = text.map(|text| (text, number));
        let new =
            new.map(|(text, number)| FileWords::cut(path, text, &mut Cutter::default(), number));
        self.counts.resize(self.numbering.words.len(), WordCount::default());
        self.files.resize_with(self.files.len().max(file + 1), || None);
        for (words, sign) in [(&self.files[file], -1), (&new, 1)] {
            let mut numbers =
                Vec::from_iter(words.iter().flat_map(FileWords::iter).map(|word| word.number()));
            numbers.sort_unstable();
            for same in numbers.chunk_by(|a, b| a == b) {
                let count = &mut self.counts[same[0] as usize];
                count.uses = count.uses.saturating_add_signed(sign * same.len() as i32);
                count.files = count.files.saturating_add_signed(sign);
            }
        }
        let old = std::mem::replace(&mut self.files[file], new);
        if let Some(concordance) = &mut self.concordance {
            let is_kept = |word: u32| is_in_concordance(&self.numbering.words[word as usize]);
            old.iter().for_each(|words| concordance.remove(file, words));
            self.files[file].iter().for_each(|words| concordance.add(file, words, is_kept));
        }
        for word in old.iter().flat_map(FileWords::distinct) {
            if self.counts[word as usize].uses == 0 {
                self.numbering.release(word);
            }
        }
    }

    pub(super) fn concordance(&self) -> Option<&Concordance> {
        self.concordance.as_ref()
    }

    /// Where a word stands, in order, if that is known without a search.
    pub(super) fn occurrences(&self, word: u32) -> Option<&[Occurrence]> {
        let concordance = self.concordance()?;
        is_in_concordance(self.word(word)).then(|| concordance.occurrences(word))
    }

    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    pub fn number(&self, word: &str) -> Option<u32> {
        self.numbering.numbers.get(word).copied()
    }

    pub fn word(&self, number: u32) -> &str {
        &self.numbering.words[number as usize]
    }

    /// The count of each word, by its number. A word that has left the tree has no uses.
    pub fn counts(&self) -> &[WordCount] {
        &self.counts
    }

    /// How the tree uses a word, which is given in lower case.
    pub fn count(&self, word: &str) -> WordCount {
        self.number(word).map(|number| self.counts[number as usize]).unwrap_or_default()
    }

    pub fn has(&self, word: &str) -> bool {
        self.count(word).uses > 0
    }

    /// The words that the tree uses, in no fixed order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let counted = self.numbering.words.iter().zip(&self.counts);
        counted.filter(|(_, count)| count.uses > 0).map(|(word, _)| &**word)
    }

    /// The words of each file.
    pub fn files(&self) -> &[Option<FileWords>] {
        &self.files
    }

    /// The files whose words count, each with its index.
    pub fn counted_files(&self) -> impl ParallelIterator<Item = (usize, &FileWords)> {
        let files = self.files.par_iter().enumerate();
        files.filter_map(|(index, words)| Some((index, words.as_ref()?)))
    }
}
