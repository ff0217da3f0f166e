//! Finds where some words stand in a tree, and beside which words their corrections stand.

use super::{Files, TextFile, visit};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use typomine_text::WordCounts;
use typomine_text::prose::{Cutter, Document, Form, Piece, Place, runs};

/// The number that stands for no word, at the edge of a phrase.
const NOTHING: u32 = u32::MAX;

/// One occurrence of a word.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// The index of its file among the tree's paths.
    pub file: usize,
    pub line: u32,
    pub bytes: Range<usize>,
    /// The word as it is written there.
    pub text: Box<str>,
    /// What surrounds it, or `None` in a file that is not reported on.
    pub place: Option<Place>,
    /// The numbers of the words before and after it, in its sentence or identifier.
    pub neighbours: [u32; 2],
    /// The number of distinct suspects in its file, as a share of the file's words.
    pub crowding: f32,
}

/// Why a word is looked for. A word may be both a suspect and a correction, as `through` is in a
/// list with `trough->through` and `through->thru`.
#[derive(Clone, Copy, Default)]
struct Interest {
    is_correction: bool,
    is_suspect: bool,
}

pub struct Mentions<'a> {
    numbers: FxHashMap<&'a str, u32>,
    words: Vec<&'a str>,
    by_word: FxHashMap<u32, Vec<Mention>>,
    /// What each worker saw of the corrections.
    seen: Vec<CorrectionUses>,
}

#[derive(Default)]
struct CorrectionUses {
    /// How often two words stand in a row, of which one is a correction.
    bigrams: FxHashMap<[u32; 2], u32>,
    /// The pairs of a correction and a file, where the file has both that correction and a suspect.
    files: FxHashSet<(u32, usize)>,
}

impl<'a> Mentions<'a> {
    /// Searches the files whose words were counted in `counts`.
    pub fn find<'w>(
        files: &dyn Files,
        counts: &'a WordCounts,
        suspects: impl Iterator<Item = &'w str>,
        corrections: impl Iterator<Item = &'w str>,
    ) -> Self {
        let words: Vec<&str> = counts.keys().map(|word| &**word).collect();
        let numbers: FxHashMap<&str, u32> = words.iter().copied().zip(0..).collect();
        let mut interests = vec![Interest::default(); numbers.len()];
        let at = |word: &str| numbers.get(word).map(|&at| at as usize);
        let corrections = corrections.flat_map(|correction| correction.split(' '));
        corrections.filter_map(at).for_each(|at| interests[at].is_correction = true);
        suspects.filter_map(at).for_each(|at| interests[at].is_suspect = true);
        let finder = || Finder {
            numbers: &numbers,
            interests: &interests,
            cutter: Cutter::default(),
            last_files: vec![usize::MAX; interests.len()],
            found: Vec::new(),
            seen: CorrectionUses::default(),
        };
        let mut by_word = FxHashMap::<u32, Vec<Mention>>::default();
        let mut seen = Vec::new();
        for finder in visit(files, finder, Finder::read) {
            for (word, mention) in finder.found {
                by_word.entry(word).or_default().push(mention);
            }
            seen.push(finder.seen);
        }
        by_word.values_mut().for_each(|mentions| mentions.sort_by_key(|mention| mention.file));
        Self { numbers, words, by_word, seen }
    }

    /// The mentions of a suspect, in order of file and line.
    pub fn of(&self, suspect: &str) -> &[Mention] {
        let mentions = self.numbers.get(suspect).and_then(|word| self.by_word.get(word));
        mentions.map_or(&[], Vec::as_slice)
    }

    /// The words before and after a mention, where it has them.
    pub fn neighbours(&self, mention: &Mention) -> [Option<&'a str>; 2] {
        mention.neighbours.map(|number| self.words.get(number as usize).copied())
    }

    /// How often the tree has two words in a row. One of them must be a correction.
    pub fn bigram_count(&self, first: &str, second: &str) -> u32 {
        let (Some(&first), Some(&second)) = (self.numbers.get(first), self.numbers.get(second))
        else {
            return 0;
        };
        self.seen.iter().filter_map(|seen| seen.bigrams.get(&[first, second])).sum()
    }

    /// Whether the file of a mention also has the correction.
    pub fn shares_file(&self, mention: &Mention, correction: &str) -> bool {
        self.numbers.get(correction).is_some_and(|&word| {
            self.seen.iter().any(|seen| seen.files.contains(&(word, mention.file)))
        })
    }
}

struct Finder<'a> {
    numbers: &'a FxHashMap<&'a str, u32>,
    interests: &'a [Interest],
    cutter: Cutter,
    /// The last file that had each word.
    last_files: Vec<usize>,
    found: Vec<(u32, Mention)>,
    seen: CorrectionUses,
}

/// A suspect in the file that is being read.
struct Hit {
    piece: Piece,
    bytes: Range<usize>,
    neighbours: [u32; 2],
}

/// Whether two words with this gap between them are neighbours. They are across a space, a hyphen,
/// or a line end followed by comment marks.
fn joins_words(gap: &[u8]) -> bool {
    match gap {
        [b' ' | b'-'] => true,
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => {
            rest.iter().all(|byte| matches!(byte, b' ' | b'\t' | b'/' | b'*' | b'#'))
        }
        _ => false,
    }
}

impl Finder<'_> {
    fn read(&mut self, file: &TextFile<'_>) {
        if !file.is_counted() {
            return;
        }
        let mut hits = Vec::<Hit>::new();
        let mut corrections = Vec::new();
        let text = file.text;
        let mut previous = NOTHING;
        let mut previous_end = 0;
        let mut words = 0usize;
        let interest = |word: u32| self.interests.get(word as usize).copied().unwrap_or_default();
        for run in runs(text) {
            let number = |word: &str| self.numbers.get(word).copied();
            let pieces = self.cutter.pieces(text, run.clone(), number);
            if pieces.is_empty() || !joins_words(&text[previous_end..run.start]) {
                previous = NOTHING;
            }
            previous_end = run.end;
            for &piece in pieces {
                let word = piece.word;
                let is_joined = piece.form == Form::Joined;
                let before = if is_joined { NOTHING } else { previous };
                let first = interest(before);
                let second = interest(word);
                if let (true, Some(hit)) = (first.is_suspect, hits.last_mut())
                    && hit.piece.word == before
                {
                    hit.neighbours[1] = word;
                }
                if before != NOTHING && (first.is_correction || second.is_correction) {
                    *self.seen.bigrams.entry([before, word]).or_default() += 1;
                }
                if second.is_suspect {
                    let bytes = piece.within(&run);
                    hits.push(Hit { piece, bytes, neighbours: [before, NOTHING] });
                }
                if second.is_correction && self.last_files[word as usize] != file.index {
                    self.last_files[word as usize] = file.index;
                    corrections.push((word, file.index));
                }
                previous = if is_joined { previous } else { word };
                words += 1;
            }
        }
        if !hits.is_empty() {
            self.seen.files.extend(corrections);
            self.describe(hits, file, words);
        }
    }

    fn describe(&mut self, mut hits: Vec<Hit>, file: &TextFile<'_>, words: usize) {
        hits.sort_by_key(|hit| hit.bytes.start);
        let distinct: FxHashSet<u32> = hits.iter().map(|hit| hit.piece.word).collect();
        // Adding 1000 words keeps a few typos in a short file from giving a high share.
        let crowding = distinct.len() as f32 / (words + 1000) as f32;
        let document = file.exclusion.is_none().then(|| Document::new(&file.kind, file.text));
        let mut line = 1;
        let mut counted = 0;
        for Hit { piece, bytes, neighbours } in hits {
            line += memchr::memchr_iter(b'\n', &file.text[counted..bytes.start]).count() as u32;
            counted = bytes.start;
            let place = document.as_ref().map(|document| document.place(bytes.clone(), piece.form));
            let text = String::from_utf8_lossy(&file.text[bytes.clone()]).into();
            let mention =
                Mention { file: file.index, line, bytes, text, place, neighbours, crowding };
            self.found.push((piece.word, mention));
        }
    }
}
