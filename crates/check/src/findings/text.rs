//! Findings for a person: the place, the advice, and the line with the mistake marked.

use super::position::{Positioned, positions};
use super::{CheckedFile, advice};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::io::Write;
use typomine_text::{decode, printable};
use unicode_width::UnicodeWidthStr;

/// How many bytes of a long line are shown on either side of the mistake.
const REACH: usize = 100;

pub fn write(file: &CheckedFile, colour: bool, out: &mut dyn Write) -> Result<()> {
    let style = |style: Style| if colour { style } else { Style::new() };
    let bold = style(Style::new().bold());
    let red = style(AnsiColor::Red.on_default().bold());
    for positioned in positions(file) {
        let Positioned { finding, column, .. } = positioned;
        let path = printable(&file.path);
        let line = finding.line;
        writeln!(out, "{bold}{path}:{line}:{column}{bold:#}: {}", printable(&advice(finding)))?;
        let [before, after] = match finding.is_in_name() {
            true => <[&str; 2]>::from(file.path.rsplit_once(&finding.text).unwrap_or_default())
                .map(|part| printable(part).into_owned()),
            false => around(&file.text, &positioned),
        };
        let word = printable(&finding.text);
        writeln!(out, "    {before}{red}{word}{red:#}{after}")?;
        let indent = " ".repeat(before.width());
        let marks = "^".repeat(word.width());
        let reason = format!(" {}", printable(&finding.reason));
        writeln!(out, "    {indent}{red}{marks}{red:#}{}", reason.trim_end())?;
    }
    Ok(())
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
