//! Properties that must hold for any input. The fuzz targets in `tests/fuzz` call these functions,
//! which panic if a property is violated.

use crate::differ;
use crate::ingest::mail::{self, Record, Skipped};
use crate::ingest::scope::{Options, Scope};
use crate::patch::{self, FilePatch, Hunk, Line, Side, log, unified};
use std::io::{self, Read};
use std::sync::LazyLock;
use typomine_text::prose;

static EVERYTHING: LazyLock<Scope> = LazyLock::new(|| {
    Scope::new(&[Options { all_commits: true, ..Options::default() }]).expect("it is valid")
});

/// An archive gives the same records however it is read, and each of them is a mail.
pub fn splitter(input: &[u8]) {
    let Ok(Some(archive)) = mail::open(input) else { return };
    let format = archive.format();
    let records: Vec<Result<Record, Skipped>> = archive.collect();
    // Damage in gzip data is noticed only at the end of a read, so the records before it depend on
    // the size of the reads. Only undamaged archives are compared.
    if records.iter().all(Result::is_ok) {
        let again = mail::open(Trickle(input)).ok().flatten().expect("it is still mail");
        assert_eq!(again.collect::<Vec<_>>(), records);
    }
    for record in records.into_iter().flatten() {
        let mail = mail::read(&record.bytes, format, &EVERYTHING).expect("it is in scope");
        for sighting in mail.sightings {
            log::trailers(&sighting.log);
            log::svn_project(&sighting.log);
            log::relation(&sighting.log);
            log::title_key(log::title(&sighting.log));
            sighting.patch.iter().flatten().for_each(reads_back);
        }
    }
}

/// Whatever is parsed as a hunk can be stored and parsed again, whole or block by block.
pub fn diff_parser(input: &[u8]) {
    for file in patch::parse(&typomine_text::decode(input)).files {
        reads_back(&file);
        let hunks = file.hunks.into_iter().flat_map(Hunk::into_blocks).collect();
        reads_back(&FilePatch { hunks, ..file });
    }
}

/// Tokens are ordered slices of their line, and the hunks that are kept give the same edits again.
///
/// The first line of the input is a path, and the others are the lines of a hunk.
pub fn tokenizer(input: &[u8]) {
    let text = typomine_text::decode(input);
    let mut lines = text.lines().map(|line| line.trim_end_matches('\r'));
    let path = lines.next().unwrap_or_default().to_owned();
    let lines: Vec<Line> = lines.map(hunk_line).collect();
    for line in &lines {
        let mut found = Vec::new();
        let mut end = 0;
        prose::tokenize(&line.text, 0, &mut found);
        for token in found {
            assert!(token.start >= end && !token.text.is_empty());
            assert_eq!(&line.text[token.start..token.end()], token.text);
            end = token.end();
        }
    }
    let hunks = vec![Hunk { old_start: 1, new_start: 1, lines, contexts: Vec::new() }];
    for announced in [true, false] {
        let examine = |hunks| differ::examine(FilePatch { path: path.clone(), hunks }, announced);
        let findings = examine(hunks.clone());
        assert!(findings.edits.iter().all(|edit| edit.old_word != edit.new_word));
        assert_eq!(examine(stored(&findings.hunks)).edits, findings.edits);
    }
}

fn hunk_line(line: &str) -> Line {
    let (side, text) = match line.split_at_checked(1) {
        Some(("-", text)) => (Side::Removed, text),
        Some(("+", text)) => (Side::Added, text),
        _ => (Side::Context, line),
    };
    Line { side, text: text.to_owned() }
}

fn reads_back(file: &FilePatch) {
    assert_eq!(stored(&file.hunks), file.hunks);
}

/// Writes the hunks as text and parses them again, as storing and loading them does.
fn stored(hunks: &[Hunk]) -> Vec<Hunk> {
    unified::parse_hunks(&hunks.iter().map(Hunk::to_string).collect::<String>())
}

/// Hands out its bytes a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let size = out.len().min(61);
        self.0.read(&mut out[..size])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::path::Path;

    #[test]
    fn the_seeds_pass_every_target() {
        for folder in ["data/sample", "tests/fuzz/seeds"] {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
            for file in fs::read_dir(folder).unwrap() {
                let input = fs::read(file.unwrap().path()).unwrap();
                assert!(mail::open(&input[..]).unwrap().is_some());
                for target in [splitter, diff_parser, tokenizer] {
                    target(&input);
                }
            }
        }
    }
}
