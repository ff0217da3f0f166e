//! Finds where some words stand in a tree, and the company that their corrections keep.

use super::cut::{Cutter, Form, Piece, runs};
use super::setting::{Setting, Surveyor};
use super::{Files, visit};
use crate::model::WordCounts;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// The number of no word: the edge of a phrase.
const NOTHING: u32 = u32::MAX;

/// One place of a word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mention {
    /// Its index in the tree's paths.
    pub file: usize,
    pub line: u32,
    pub setting: Setting,
    /// The numbers of the words before and after it, in its sentence or identifier.
    pub neighbours: [u32; 2],
    /// The share of its file's words that were also looked for.
    pub crowding: f32,
}

/// A word may be both, as `through` is in a list with `trough->through` and `through->thru`.
#[derive(Clone, Copy, Default)]
struct Interest {
    is_correction: bool,
    is_suspect: bool,
}

pub struct Mentions<'a> {
    numbers: FxHashMap<&'a str, u32>,
    by_word: FxHashMap<u32, Vec<Mention>>,
    company: Vec<Company>,
}

/// What one worker saw of the corrections.
#[derive(Default)]
struct Company {
    /// Two words in a row.
    phrases: FxHashSet<[u32; 2]>,
    /// A word, and a file that has it and a suspect.
    files: FxHashSet<(u32, usize)>,
}

impl<'a> Mentions<'a> {
    /// `counts` are those of the same files.
    pub fn find<'w>(
        files: &dyn Files,
        counts: &'a WordCounts,
        suspects: impl Iterator<Item = &'w str>,
        corrections: impl Iterator<Item = &'w str>,
    ) -> Self {
        let numbers: FxHashMap<&str, u32> = counts.keys().map(|word| &**word).zip(0..).collect();
        let mut interests = vec![Interest::default(); numbers.len()];
        let at = |word: &str| numbers.get(word).map(|&at| at as usize);
        corrections.filter_map(at).for_each(|at| interests[at].is_correction = true);
        suspects.filter_map(at).for_each(|at| interests[at].is_suspect = true);
        let finder = || Finder {
            numbers: &numbers,
            interests: &interests,
            cutter: Cutter::default(),
            last_files: vec![usize::MAX; interests.len()],
            found: Vec::new(),
            company: Company::default(),
        };
        let (mut by_word, mut company) = (FxHashMap::<u32, Vec<Mention>>::default(), Vec::new());
        let paths = files.paths();
        for finder in visit(files, finder, |finder, at, text| finder.read(at, &paths[at], text)) {
            for (word, mention) in finder.found {
                by_word.entry(word).or_default().push(mention);
            }
            company.push(finder.company);
        }
        by_word.values_mut().for_each(|mentions| mentions.sort_by_key(|mention| mention.file));
        Self { numbers, by_word, company }
    }

    /// In order of file and line.
    pub fn of(&self, suspect: &str) -> &[Mention] {
        let mentions = self.numbers.get(suspect).and_then(|word| self.by_word.get(word));
        mentions.map_or(&[], Vec::as_slice)
    }

    /// Beside how many of the mention's two neighbours the correction stands elsewhere.
    pub fn fitting_neighbours(&self, mention: &Mention, correction: &str) -> usize {
        let Some(&word) = self.numbers.get(correction) else { return 0 };
        let [before, after] = mention.neighbours;
        let is_seen =
            |phrase: &&[u32; 2]| self.company.iter().any(|seen| seen.phrases.contains(*phrase));
        [[before, word], [word, after]].iter().filter(is_seen).count()
    }

    pub fn shares_file(&self, mention: &Mention, correction: &str) -> bool {
        self.numbers.get(correction).is_some_and(|&word| {
            self.company.iter().any(|seen| seen.files.contains(&(word, mention.file)))
        })
    }
}

struct Finder<'a> {
    numbers: &'a FxHashMap<&'a str, u32>,
    interests: &'a [Interest],
    cutter: Cutter,
    /// By word.
    last_files: Vec<usize>,
    found: Vec<(u32, Mention)>,
    company: Company,
}

/// A suspect in the file that is being read.
struct Hit {
    piece: Piece,
    bytes: Range<usize>,
    neighbours: [u32; 2],
}

impl Finder<'_> {
    fn read(&mut self, file: usize, path: &str, text: &[u8]) {
        let (mut hits, mut corrections) = (Vec::<Hit>::new(), Vec::new());
        let (mut previous, mut previous_end, mut words) = (NOTHING, 0, 0usize);
        let interest = |word: u32| self.interests.get(word as usize).copied().unwrap_or_default();
        for run in runs(text) {
            if !matches!(text[previous_end..run.start], [b' ' | b'-']) {
                previous = NOTHING;
            }
            previous_end = run.end;
            let number = |word: &str| self.numbers.get(word).copied();
            for &piece in self.cutter.pieces(&text[run.clone()], number) {
                let (word, is_joined) = (piece.word, piece.form == Form::Joined);
                let before = if is_joined { NOTHING } else { previous };
                let (first, second) = (interest(before), interest(word));
                if let (true, Some(hit)) = (first.is_suspect, hits.last_mut())
                    && hit.piece.word == before
                {
                    hit.neighbours[1] = word;
                }
                if before != NOTHING && (first.is_correction || second.is_correction) {
                    self.company.phrases.insert([before, word]);
                }
                if second.is_suspect {
                    let bytes = piece.within(&run);
                    hits.push(Hit { piece, bytes, neighbours: [before, NOTHING] });
                }
                if second.is_correction && self.last_files[word as usize] != file {
                    self.last_files[word as usize] = file;
                    corrections.push((word, file));
                }
                previous = if is_joined { previous } else { word };
                words += 1;
            }
        }
        if !hits.is_empty() {
            self.company.files.extend(corrections);
            self.place(hits, file, Surveyor::new(path, text), words);
        }
    }

    fn place(&mut self, mut hits: Vec<Hit>, file: usize, mut surveyor: Surveyor<'_>, words: usize) {
        hits.sort_by_key(|hit| hit.bytes.start);
        let distinct: FxHashSet<u32> = hits.iter().map(|hit| hit.piece.word).collect();
        // The margin keeps one typo in a file of ten words from looking like a crowd.
        let crowding = distinct.len() as f32 / (words + 200) as f32;
        for Hit { piece, bytes, neighbours } in hits {
            let (line, setting) = surveyor.survey(bytes, piece.form);
            self.found.push((piece.word, Mention { file, line, setting, neighbours, crowding }));
        }
    }
}
