//! Findings for a person: the place, the advice, and the line with the mistake marked.

use super::position::{Positioned, positions, positions_in};
use super::{CheckedFile, advice};
use crate::Finding;
use anstyle::{AnsiColor, Style};
use std::io::{Result, Write};
use typomine_text::prose::line_around;
use typomine_text::{decode, printable};
use unicode_width::UnicodeWidthStr;

/// How many bytes of a long line are shown on either side of the mistake.
const REACH: usize = 100;

pub fn write(file: &CheckedFile, colour: bool, out: &mut dyn Write) -> Result<()> {
    positions(file).try_for_each(|positioned| {
        write_place(file, &positioned, colour, out)?;
        write_marked_line(file, &positioned, colour, out)
    })
}

/// Writes one finding between the lines before and after it, where those are not blank.
pub fn write_in_context(
    file: &CheckedFile,
    finding: &Finding,
    colour: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let dim = style(Style::new().dimmed(), colour);
    let write_line_at = |offset: Option<usize>, out: &mut dyn Write| {
        let Some(offset) = offset.filter(|_| !finding.is_in_name()) else { return Ok(()) };
        let line = decode(file.text[line_around(&file.text, offset)].trim_ascii());
        let shown = &line[..line.floor_char_boundary(2 * REACH)];
        let dots = if shown.len() < line.len() { "..." } else { "" };
        match shown {
            "" => Ok(()),
            shown => writeln!(out, "    {dim}{}{dots}{dim:#}", printable(shown)),
        }
    };
    let (before, after) = file.text.split_at(finding.bytes.start);
    for positioned in positions_in(&file.text, std::slice::from_ref(finding)) {
        write_place(file, &positioned, colour, out)?;
        write_line_at(memchr::memrchr(b'\n', before), out)?;
        write_marked_line(file, &positioned, colour, out)?;
        write_line_at(memchr::memchr(b'\n', after).map(|end| before.len() + end + 1), out)?;
    }
    Ok(())
}

fn style(style: Style, colour: bool) -> Style {
    if colour { style } else { Style::new() }
}

fn write_place(
    file: &CheckedFile,
    positioned: &Positioned<'_>,
    colour: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let bold = style(Style::new().bold(), colour);
    let Positioned { finding, column, .. } = positioned;
    let path = printable(&file.path);
    let line = finding.line;
    writeln!(out, "{bold}{path}:{line}:{column}{bold:#}: {}", printable(&advice(finding)))
}

fn write_marked_line(
    file: &CheckedFile,
    positioned: &Positioned<'_>,
    colour: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let red = style(AnsiColor::Red.on_default().bold(), colour);
    let finding = positioned.finding;
    let [before, after] = match finding.is_in_name() {
        true => <[&str; 2]>::from(file.path.rsplit_once(&finding.text).unwrap_or_default())
            .map(|part| printable(part).into_owned()),
        false => around(&file.text, positioned),
    };
    let word = printable(&finding.text);
    writeln!(out, "    {before}{red}{word}{red:#}{after}")?;
    let indent = " ".repeat(before.width());
    let marks = "^".repeat(word.width());
    writeln!(out, "    {indent}{red}{marks}{red:#} {}", printable(&finding.reason))
}

/// The printable text of the line before and after the mistake.
fn around(text: &[u8], positioned: &Positioned<'_>) -> [String; 2] {
    let line = &positioned.line;
    let word = &positioned.finding.bytes;
    let starts_character = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let start = line.start.max(word.start.saturating_sub(REACH));
    let start = (start..word.start).find(starts_character).unwrap_or(word.start);
    let end =
        (word.end..=line.end.min(word.end + REACH)).rfind(starts_character).unwrap_or(word.end);
    let before = decode(&text[start..word.start]);
    let after = decode(&text[word.end..end]);
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    [
        format!("{}{}", dots(word.start > line.start + REACH), printable(before.trim_start())),
        format!("{}{}", printable(after.trim_end()), dots(line.end > word.end + REACH)),
    ]
}
