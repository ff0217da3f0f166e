//! What every file of a tree says that bears on the others: its words and its sentences. A file is
//! read only if the cache does not have it as it now is.

mod record;

use crate::cache::{CacheFile, Memo};
use crate::predict::phrases::habits::HabitsElsewhere;
use crate::predict::phrases::{FileSentences, Suspicions, read_sentences};
use crate::tree::{
    Accepted, Content, Contents, Files, Nature, Unread, Unsaved, WordCutter, WordIndex,
    each_in_batches, file_key, read_file, text,
};
use record::{Record, Records};
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use typomine_text::Exclusion;
use typomine_text::prose::{Document, FileKind};

/// The cached index is written again once it would save a run this share of the tree's bytes, as a
/// divisor. Up to then, reading the changed files again is quicker than writing it.
const REWRITTEN_FROM_SHARE: u64 = 200;

/// Hashing a file is about this many times quicker than cutting it into words and sentences.
const HASHING_SPEED: u64 = 10;

/// The outlines of files are kept up to this many bytes of their text. In a larger tree, the other
/// files are scanned for their comments again if they hold a suspect.
const MOST_OUTLINED_BYTES: u64 = 384 << 20;

/// The memo may hold this many bytes, and a quarter of the tree's own.
const LEAST_MEMO_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub struct Index {
    pub words: WordIndex,
    /// The sentences of each file, or `None` if it is not reported on or phrases are not wanted.
    pub sentences: Vec<Option<FileSentences>>,
    pub habits_elsewhere: HabitsElsewhere,
    pub memo: Memo,
    has_sentences: bool,
    /// The size of the files that were read.
    bytes: u64,
}

/// What is needed to index a tree.
pub struct Indexer<'a> {
    pub accepted: &'a Accepted,
    /// The cache folder and the tree's root, unless there is to be no cache.
    pub cache: Option<(&'a Path, &'a Path)>,
    pub wants_sentences: bool,
    /// Whether the file at a path will be judged. Its sentences are then searched while they are at
    /// hand.
    pub is_judged: &'a (dyn Fn(&str) -> bool + Sync),
    /// This is told how many files are done, and how many there are.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// What the workers share.
struct Run<'a> {
    indexer: &'a Indexer<'a>,
    source: &'a dyn Files,
    memo: &'a Memo,
    suspicions: Suspicions,
    /// How much work, in bytes, the next run is spared if the cache is written again.
    spared: AtomicU64,
    outlined_bytes: AtomicU64,
}

impl Indexer<'_> {
    pub fn index(&self, source: Box<dyn Files>) -> (Contents, Index) {
        let cache_file =
            |kind| self.cache.and_then(|(folder, root)| CacheFile::new(folder, root, kind));
        let index_file = cache_file("index");
        let (cached, memo) = rayon::join(
            || index_file.as_ref().and_then(Records::load).unwrap_or_default(),
            || Memo::load(cache_file("memo")),
        );
        let Records { numbering, mut by_path } = cached;
        let paths = source.paths();
        let cached = Vec::from_iter(paths.iter().map(|path| Mutex::new(by_path.remove(path))));
        let numbering = Mutex::new(numbering);
        let run = Run {
            indexer: self,
            source: &*source,
            memo: &memo,
            suspicions: Suspicions::default(),
            spared: AtomicU64::new(0),
            outlined_bytes: AtomicU64::new(0),
        };
        let done = AtomicUsize::new(0);
        let worker = || (WordCutter::new(&numbering), Vec::new(), Vec::new());
        let workers = each_in_batches(paths.len(), worker, |(cutter, buffer, indexed), file| {
            let known = cached[file].lock().unwrap_or_else(PoisonError::into_inner).take();
            indexed.push((file, run.index_file(file, known, cutter, buffer)));
            (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, paths.len());
        });
        let mut indexed = Vec::from_iter(workers.into_iter().flat_map(|(_, _, indexed)| indexed));
        indexed.sort_unstable_by_key(|(file, _)| *file);
        let (contents, records): (Vec<Content>, Vec<Option<Record>>) =
            indexed.into_iter().map(|(_, both)| both).unzip();
        let bytes: u64 = records.iter().flatten().map(|record| record.nature.bytes).sum();
        let spared = run.spared.into_inner();
        let numbering = numbering.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = index_file.as_ref().filter(|_| spared > bytes / REWRITTEN_FROM_SHARE) {
            Records::save(file, &numbering, paths, &records);
        }
        let parts = |record: Option<Record>| {
            record.map_or((None, None), |record| (record.words, record.sentences))
        };
        let (words, sentences) = records.into_iter().map(parts).unzip();
        let words = WordIndex::new(numbering, words);
        if let Some(file) = index_file.filter(|_| record::is_mostly_unused(&words)) {
            file.replace(|_| Ok(()));
        }
        let index = Index {
            words,
            sentences,
            habits_elsewhere: HabitsElsewhere::default(),
            memo,
            has_sentences: self.wants_sentences,
            bytes,
        };
        (Contents::new(source, contents), index)
    }
}

impl Run<'_> {
    fn index_file(
        &self,
        file: usize,
        known: Option<Record>,
        cutter: &mut WordCutter<'_>,
        buffer: &mut Vec<u8>,
    ) -> (Content, Option<Record>) {
        let Indexer { accepted, wants_sentences, is_judged, .. } = *self.indexer;
        let path = &self.source.paths()[file];
        let stamp = self.source.stamp(file);
        let content = |nature: Nature| Content {
            nature: Some(nature),
            exclusion: nature.exclusion(path, accepted),
            ..Content::default()
        };
        let mut known = known;
        if let Some(record) = known.as_mut().filter(|known| stamp.is_some() && known.stamp == stamp)
        {
            let content = content(record.nature);
            if record.fit(content.exclusion, wants_sentences) {
                return (content, known);
            }
        }
        let is_included = || accepted.denies(path, Exclusion::TooLarge);
        if let Err(unread) = read_file(self.source, file, is_included, buffer) {
            return (unread_content(unread, accepted.exclusion(path).is_some()), None);
        }
        let nature = Nature::of(path, buffer);
        let mut content = content(nature);
        let mut record = match known.filter(|known| known.nature.hash == nature.hash) {
            Some(known) => Record { stamp, ..known },
            None => Record { stamp, nature, words: None, sentences: None },
        };
        let is_complete = record.fit(content.exclusion, wants_sentences);
        let Some(text) = text(buffer).filter(|_| !is_complete) else {
            let spared = if stamp.is_some() { nature.bytes / HASHING_SPEED } else { 0 };
            self.spared.fetch_add(spared, Ordering::Relaxed);
            return (content, Some(record));
        };
        self.spared.fetch_add(nature.bytes, Ordering::Relaxed);
        record.words.get_or_insert_with(|| cutter.cut(path, &text));
        if wants_sentences && content.exclusion.is_none() {
            let document = Document::new(&FileKind::of(path), &text);
            let judged =
                is_judged(path).then(|| (&self.suspicions, self.memo, file_key(path, &nature)));
            record.sentences = Some(read_sentences(&document, &text, judged));
            let outlined = || self.outlined_bytes.fetch_add(nature.bytes, Ordering::Relaxed);
            if judged.is_some() && outlined() < MOST_OUTLINED_BYTES {
                content.outline = Mutex::new(Some(document.with_text(&[])));
            }
        }
        (content, Some(record))
    }
}

/// A failure to read a file does not matter if the project excludes the file.
fn unread_content(unread: Unread, is_excluded: bool) -> Content {
    let (exclusion, failure) = match unread {
        Unread::TooLarge => (Exclusion::TooLarge, None),
        Unread::Link => (Exclusion::Link, None),
        Unread::Failed(cause) => (Exclusion::Unreadable, Some(cause).filter(|_| !is_excluded)),
    };
    Content { exclusion: Some(exclusion), failure, ..Content::default() }
}

impl Index {
    /// Lets a text stand in for the file at this path, which need not exist. Returns its index.
    pub fn set_text(
        &mut self,
        contents: &mut Contents,
        accepted: &Accepted,
        path: &str,
        unsaved: Unsaved,
    ) -> usize {
        let bytes = unsaved.judged.as_ref().unwrap_or(&unsaved.text);
        let nature = Nature::of(path, bytes);
        let exclusion = nature.exclusion(path, accepted);
        let content = Content {
            nature: Some(nature),
            exclusion,
            unsaved: Some(unsaved),
            ..Content::default()
        };
        let file = contents.set(path, content);
        let mut buffer = Vec::new();
        let text = crate::tree::text_of(contents, file, &mut buffer);
        self.words.replace(file, path, text.as_deref().filter(|_| nature.is_counted(exclusion)));
        self.sentences.resize_with(self.sentences.len().max(file + 1), || None);
        self.sentences[file] = None;
        self.habits_elsewhere.follow(file);
        if self.has_sentences && exclusion.is_none() {
            contents.with_document(file, &mut |document, text| {
                self.sentences[file] = Some(read_sentences(document, text, None));
            });
        }
        file
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.memo.save((LEAST_MEMO_BYTES + self.bytes / 4) as usize);
    }
}
