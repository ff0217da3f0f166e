//! What stands around the suspects of the judged files: in those files, and beside their
//! corrections anywhere in the tree.

use super::suspects::Suspect;
use crate::tree::{Bigrams, Mention, WordIndex};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Surroundings {
    /// How often each correction stands beside the neighbours of its suspect.
    pub bigrams: Bigrams,
    files: FxHashMap<usize, InFile>,
}

#[derive(Default)]
struct InFile {
    /// How many distinct suspects the file's text has that nobody has fixed.
    suspects: usize,
    /// How many English words it has, counting each use.
    words: usize,
    /// The sorted numbers of the corrections of its suspects. In the end, only those are left that
    /// the file has too.
    corrections: Vec<u32>,
}

impl Surroundings {
    /// Takes each suspect with its mentions in the judged files, in order. `english` says of each word
    /// of the tree, by its number, whether it counts as English.
    pub fn find(
        index: &WordIndex,
        english: &[bool],
        suspects: &[(&Suspect, Vec<&Mention>)],
    ) -> Self {
        let mut files = FxHashMap::<usize, InFile>::default();
        let mut pairs = Vec::new();
        for (suspect, mentions) in suspects {
            let corrections = || suspect.corrections.iter().map(|(right, _)| right.as_str());
            let whole = Vec::from_iter(corrections().filter_map(|right| index.number(right)));
            // A text with many known typos is careless, and no sign of jargon.
            let is_crowding =
                !suspect.is_only_copied && suspect.corrections.iter().all(|it| it.1 == 0);
            for in_file in mentions.chunk_by(|a, b| a.file == b.file) {
                let file = files.entry(in_file[0].file).or_default();
                let is_in_text = in_file
                    .iter()
                    .any(|mention| !mention.bytes.is_empty() && !mention.is_encoded());
                file.suspects += usize::from(is_in_text && is_crowding);
                file.corrections.extend(&whole);
            }
            let mut neighbours = Vec::from_iter(mentions.iter().map(|mention| mention.neighbours));
            neighbours.sort_unstable();
            neighbours.dedup();
            for right in corrections() {
                let halves = right.split_once(' ');
                let [first, last] = <[&str; 2]>::from(halves.unwrap_or((right, right)))
                    .map(|word| index.number(word));
                let beside = neighbours
                    .iter()
                    .flat_map(|&[before, after]| [before.zip(first), last.zip(after)]);
                pairs.extend(
                    beside.chain([halves.and(first.zip(last))]).flatten().map(<[u32; 2]>::from),
                );
            }
        }
        // Each word has the last file that had it.
        let last_files = || vec![usize::MAX; index.counts().len()];
        files.par_iter_mut().for_each_init(last_files, |last_files, (&file, in_file)| {
            for word in index.files()[file].iter().flat_map(|words| words.iter()) {
                last_files[word.number() as usize] = file;
                in_file.words += usize::from(english[word.number() as usize]);
            }
            in_file.corrections.retain(|&right| last_files[right as usize] == file);
            in_file.corrections.sort_unstable();
        });
        Self { bigrams: Bigrams::count(index, pairs.into_iter()), files }
    }

    /// Whether a judged file has this correction of one of its suspects.
    pub fn file_has(&self, file: usize, correction: u32) -> bool {
        self.files
            .get(&file)
            .is_some_and(|file| file.corrections.binary_search(&correction).is_ok())
    }

    /// The number of distinct suspects in the file of a mention, as a share of its English words.
    pub fn crowding(&self, mention: &Mention) -> f32 {
        // Adding 500 words keeps a few typos in a short file from giving a high share.
        self.files
            .get(&mention.file)
            .map_or(0.0, |file| file.suspects as f32 / (file.words + 500) as f32)
    }
}
