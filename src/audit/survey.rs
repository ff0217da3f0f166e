//! Where a checker would flag its words in one tree.

use super::purpose::Flag;
use crate::export::{List, Listed};
use crate::model::WordCounts;
use crate::prose::{FileKind, Setting};
use crate::tree::{Files, Mention, Mentions};

pub struct Survey<'a> {
    mentions: Mentions<'a>,
    paths: &'a [String],
    ignored: Option<usize>,
}

/// The flags of one word.
pub struct Presence {
    pub flags: Vec<Flag>,
    pub files: usize,
    /// The path and line of the first.
    pub place: String,
}

impl<'a> Survey<'a> {
    /// `counts` are those of `files`. `ignored` is the index of one that does not count.
    pub fn new(
        lists: &[List],
        files: &'a dyn Files,
        counts: &'a WordCounts,
        ignored: Option<usize>,
    ) -> Self {
        let entries = lists.iter().flat_map(|list| list.flagged.values());
        let present = entries.filter(|listed| counts.contains_key(listed.word.as_str()));
        let words = present.clone().map(|listed| listed.word.as_str());
        let corrections = present.flat_map(|listed| &listed.corrections).map(String::as_str);
        let mentions = Mentions::find(files, counts, words, corrections);
        Self { mentions, paths: files.paths(), ignored }
    }

    /// `None` if the checker would not flag the word.
    pub fn presence(&self, listed: &Listed, with_parts: bool) -> Option<Presence> {
        let is_flagged = |mention: &&Mention| {
            Some(mention.file) != self.ignored
                && (with_parts
                    || !mention
                        .place
                        .map_or(Setting::all(), |it| it.setting)
                        .contains(Setting::PART))
        };
        let mentions: Vec<_> = self.mentions.of(&listed.word).iter().filter(is_flagged).collect();
        let first = mentions.first()?;
        let place = format!("{}:{}", self.paths[first.file], first.line);
        let (mut flags, mut files) = (Vec::new(), 0);
        for in_file in mentions.chunk_by(|a, b| a.file == b.file) {
            let is_translation = FileKind::of(&self.paths[in_file[0].file]).is_translation;
            flags.extend(in_file.iter().map(|mention| {
                let fits = |right: &String| self.mentions.fitting_neighbours(mention, right) > 0;
                let correction_fits = listed.corrections.iter().any(fits);
                Flag {
                    setting: mention.place.map_or(Setting::all(), |it| it.setting),
                    is_translation,
                    correction_fits,
                }
            }));
            files += 1;
        }
        Some(Presence { flags, files, place })
    }
}
