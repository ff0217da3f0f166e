//! Finds a phrase in one tree, with what `check` reports at each of its places.

use crate::model::PhrasePlace;
use rayon::prelude::*;
use regex::bytes::Regex;
use typomine_check::{FindingKind, TreeCheck, tree};

/// What may stand between two words of a sentence: spaces, or a line end and a comment's marks.
const GAP: &str = r"(?:[ \t]+|[ \t]*\r?\n[ \t/*#;!%>-]*)";

/// The places of a phrase in lower case, those with a finding first. A finding usually covers only
/// the one word of the phrase that is wrong.
pub fn phrase_places(check: &TreeCheck<'_>, phrase: &str) -> Vec<PhrasePlace> {
    let words: Vec<String> = phrase.split(' ').map(regex::escape).collect();
    let words = words.join(GAP).replace('\'', "['’]");
    // This fails only for a phrase so long that no sentence holds it.
    let Ok(pattern) = Regex::new(&format!(r"(?i)(?-u:\b){words}(?-u:\b)")) else {
        return Vec::new();
    };
    let tree = check.tree();
    let files = tree.asked_files();
    let mut findings = check.findings_in(&files);
    findings.retain(|finding| finding.kind == FindingKind::Phrase);
    let in_file = |file: usize| {
        let mut buffer = Vec::new();
        let Some(text) = tree::text_of(tree.files(), file, &mut buffer) else { return Vec::new() };
        let mut line = 1;
        let mut counted_until = 0;
        let places = pattern.find_iter(&text).map(|found| {
            line += memchr::memchr_iter(b'\n', &text[counted_until..found.start()]).count();
            counted_until = found.start();
            let finding = findings.iter().find(|finding| {
                finding.file == file
                    && finding.bytes.start < found.end()
                    && found.start() < finding.bytes.end
            });
            PhrasePlace {
                path: tree.path_as_asked(file).to_owned(),
                line,
                finding: finding.cloned(),
            }
        });
        places.collect()
    };
    let mut places: Vec<PhrasePlace> = files.into_par_iter().flat_map_iter(in_file).collect();
    places.sort_by_key(|place| place.finding.is_none());
    places
}
