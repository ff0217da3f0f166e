//! Shows a pair with its verdict, its signals and the lines that it changed.

use crate::model::{Excerpt, ExplainedChange, ExplainedPair, Sample};
use crate::patch::log;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::io::Write;
use typomine_text::{counted, printable};
use unicode_width::UnicodeWidthStr;

/// How many characters of a line are shown on either side of the word.
const MARGIN: usize = 60;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();

pub struct Explainer {
    /// Whether the word is shown in colour. If not, carets under the line point at it.
    pub colour: bool,
}

impl Explainer {
    pub fn write_word(
        &self,
        word: &str,
        pairs: &Sample<ExplainedPair>,
        out: &mut dyn Write,
    ) -> Result<()> {
        if pairs.shown.is_empty() {
            writeln!(out, "No stored patch replaces \"{}\" or puts it in.", printable(word))?;
        }
        for (at, pair) in pairs.shown.iter().enumerate() {
            write!(out, "{}", if at == 0 { "" } else { "\n" })?;
            self.write_pair(pair, out)?;
        }
        write_rest(pairs.more, "\n", ("pair", "pairs"), out)
    }

    pub fn write_pair(&self, pair: &ExplainedPair, out: &mut dyn Write) -> Result<()> {
        let word = |word: &str| {
            if word.is_empty() { "(nothing)".to_owned() } else { printable(word).into_owned() }
        };
        let mut names = format!("{} -> {}", word(&pair.old), word(&pair.new));
        if let Some(last) = pair.correction.as_ref().filter(|last| last.to_lowercase() != pair.new)
        {
            names += &format!(" -> {}", word(last));
        }
        let fixes = counted(pair.fixes.into(), "fix", "fixes");
        write!(out, "{}: {} ({}, {fixes}", self.styled(BOLD, &names), pair.verdict, pair.class)?;
        if !pair.signals.is_empty() || pair.confidence > 0.0 {
            write!(out, ", confidence {:.3}", pair.confidence)?;
        }
        writeln!(out, ")\n  Why: {}", printable(&pair.reason))?;
        for (wording, weight) in &pair.signals {
            writeln!(out, "    {weight:+.1}  {}", printable(wording))?;
        }
        for change in &pair.changes.shown {
            self.write_change(pair, change, out)?;
        }
        write_rest(pair.changes.more, "\n  ", ("change", "changes"), out)
    }

    fn write_change(
        &self,
        pair: &ExplainedPair,
        change: &ExplainedChange,
        out: &mut dyn Write,
    ) -> Result<()> {
        let names = [
            change.date.as_deref().and_then(|date| date.get(..10)).map(str::to_owned),
            change.project.clone(),
            change.revision.map(|revision| format!("r{revision}")),
            change.sha.as_deref().and_then(|sha| sha.get(..12)).map(str::to_owned),
            change.author.as_ref().map(|author| format!("by {author}")),
            (!change.announced).then(|| "[silent]".to_owned()),
            (!change.landed).then(|| "[not landed]".to_owned()),
            change.reverted.then(|| "[reverted]".to_owned()),
            (!change.counted && !change.reverted).then(|| "[not counted]".to_owned()),
        ];
        let names: Vec<String> = names.into_iter().flatten().collect();
        writeln!(
            out,
            "\n  {}\n    {}",
            printable(&names.join(" ")),
            printable(log::title(&change.log))
        )?;
        if let Some(url) = &change.url {
            writeln!(out, "    {}", printable(url))?;
        }
        for (role, source, message) in &change.sightings {
            let message = message.as_ref().map(|id| format!(", message {id}")).unwrap_or_default();
            writeln!(out, "    {}", printable(&format!("seen as {role} in {source}{message}")))?;
        }
        for edit in &change.edits.shown {
            writeln!(out, "    {}:{} ({})", printable(&edit.path), edit.line, edit.context)?;
            self.write_line('-', RED, &edit.old, &pair.old, out)?;
            self.write_line('+', GREEN, &edit.new, &pair.new, out)?;
        }
        write_rest(change.edits.more, "    ", ("place", "places"), out)
    }

    fn write_line(
        &self,
        marker: char,
        style: Style,
        line: &Excerpt,
        word: &str,
        out: &mut dyn Write,
    ) -> Result<()> {
        let letters: Vec<char> = line.text.chars().collect();
        let start = (line.column as usize).saturating_sub(1).min(letters.len());
        let end = (start + word.chars().count()).min(letters.len());
        let from = start.saturating_sub(MARGIN);
        let to = (end + MARGIN).min(letters.len());
        let part = |from: usize, to: usize| {
            printable(&letters[from..to].iter().collect::<String>()).into_owned()
        };
        let cut = |is_cut: bool| if is_cut { "..." } else { "" };
        let before = format!("      {marker} {}{}", cut(from > 0), part(from, start).trim_start());
        let word = part(start, end);
        writeln!(
            out,
            "{before}{}{}{}",
            self.styled(style, &word),
            part(end, to).trim_end(),
            cut(to < letters.len())
        )?;
        if !self.colour && !word.is_empty() {
            writeln!(out, "{}{}", " ".repeat(before.width()), "^".repeat(word.width()))?;
        }
        Ok(())
    }

    fn styled(&self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

pub(super) fn write_rest(
    rest: usize,
    indent: &str,
    (one, many): (&str, &str),
    out: &mut dyn Write,
) -> Result<()> {
    if rest > 0 {
        let more = counted(rest as u64, &format!("more {one}"), &format!("more {many}"));
        writeln!(out, "{indent}and {more} (see `show --all`)")?;
    }
    Ok(())
}
