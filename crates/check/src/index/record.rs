//! The index of a tree as the cache holds it: its numbered words, and a record of each file.

use crate::cache::CacheFile;
use crate::predict::phrases::FileSentences;
use crate::tree::{FileWords, Nature, Numbering, WordIndex};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use typomine_text::Exclusion;

/// This many records share a frame, which keeps a frame in the processor's cache.
const FRAME_RECORDS: usize = 64;

/// Words that have left the tree keep their numbers until there are this many, and more than others.
const MOST_UNUSED_WORDS: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// While the file has this stamp, it need not be read to see that it is the same.
    pub stamp: Option<u64>,
    pub nature: Nature,
    pub words: Option<FileWords>,
    pub sentences: Option<FileSentences>,
}

impl Record {
    /// Drops what a file with this exclusion does not add to its tree, and returns whether the
    /// record has all that it does add.
    pub fn fit(&mut self, exclusion: Option<Exclusion>, wants_sentences: bool) -> bool {
        let is_counted = self.nature.is_counted(exclusion);
        self.words.take_if(|_| !is_counted);
        self.sentences.take_if(|_| exclusion.is_some());
        self.words.is_some() == is_counted
            && (self.sentences.is_some() || exclusion.is_some() || !wants_sentences)
    }
}

#[derive(Default)]
pub struct Records {
    pub numbering: Numbering,
    pub by_path: FxHashMap<String, Record>,
}

impl Records {
    /// Reads the records up to the first damaged frame.
    pub fn load(file: &CacheFile) -> Option<Self> {
        let mut reader = file.reader()?;
        let numbering = Numbering::of(&reader.read::<Vec<&str>>()?);
        let mut by_path = FxHashMap::default();
        while let Some(records) = reader.read::<Vec<(String, Record)>>() {
            by_path.extend(records);
        }
        Some(Self { numbering, by_path })
    }

    pub fn save(
        file: &CacheFile,
        numbering: &Numbering,
        paths: &[String],
        records: &[Option<Record>],
    ) {
        let words = Vec::from_iter(numbering.words().iter().map(|word| &**word));
        let named =
            paths.iter().zip(records).filter_map(|(path, record)| Some((path, record.as_ref()?)));
        let named = Vec::from_iter(named);
        file.replace(|writer| {
            writer.write(&words)?;
            named.chunks(FRAME_RECORDS).try_for_each(|frame| writer.write(&frame))
        });
    }
}

/// Whether so many numbered words have left the tree that the cached index should start afresh.
pub fn is_mostly_unused(words: &WordIndex) -> bool {
    let unused = words.counts().iter().filter(|count| count.uses == 0).count();
    unused > MOST_UNUSED_WORDS.max(words.counts().len() / 2)
}
