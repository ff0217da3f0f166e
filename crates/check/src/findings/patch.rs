//! The automatic findings as a patch for `git apply`. It is made of bytes, so a file's encoding
//! and line ends stay as they are.

use crate::rewrite::Correction;
use anyhow::Result;
use gix_imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};
use std::io::{self, Write};
use std::ops::Range;

const CONTEXT_LINES: u32 = 3;

pub fn write(file: &Correction, out: &mut dyn Write) -> Result<()> {
    let [old, new] = ["a/", "b/"].map(|prefix| quoted(prefix, &file.project_path));
    writeln!(out, "diff --git {old} {new}\n--- {old}\n+++ {new}")?;
    let input = InternedInput::new(&file.before[..], &file.after[..]);
    let changes: Vec<Hunk> = Diff::compute(Algorithm::Myers, &input).hunks().collect();
    for near in changes.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT_LINES) {
        write_hunk(near, &input, out)?;
    }
    Ok(())
}

/// Writes one hunk for changes that are so near that their context lines touch or overlap.
fn write_hunk(
    changes: &[Hunk],
    input: &InternedInput<&[u8]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let first = &changes[0];
    let last = &changes[changes.len() - 1];
    let above = first.before.start.min(CONTEXT_LINES);
    let below = (input.before.len() as u32 - last.before.end).min(CONTEXT_LINES);
    let span =
        |start: u32, end: u32| format!("{},{}", start - above + 1, above + end - start + below);
    let old = span(first.before.start, last.before.end);
    writeln!(out, "@@ -{old} +{} @@", span(first.after.start, last.after.end))?;
    let mut write_lines = |sign: &[u8], side: &[Token], lines: Range<u32>| {
        side[lines.start as usize..lines.end as usize].iter().try_for_each(|&token| {
            let line = input.interner[token];
            let note = if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" };
            out.write_all(&[sign, line, note.as_bytes()].concat())
        })
    };
    let mut written_to = first.before.start - above;
    for change in changes {
        write_lines(b" ", &input.before, written_to..change.before.start)?;
        write_lines(b"-", &input.before, change.before.clone())?;
        write_lines(b"+", &input.after, change.after.clone())?;
        written_to = change.before.end;
    }
    write_lines(b" ", &input.before, written_to..written_to + below)
}

/// A path as git writes it in a patch: in quotes and with octal escapes, unless it is plain.
fn quoted(prefix: &str, path: &[u8]) -> String {
    let escaped = path.iter().map(|&byte| match byte {
        b'"' | b'\\' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    });
    let escaped: String = escaped.collect();
    let quote = if escaped.contains([' ', '\\']) { "\"" } else { "" };
    format!("{quote}{prefix}{escaped}{quote}")
}
