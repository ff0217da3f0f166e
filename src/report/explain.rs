//! Shows a pair with its verdict, its signals and the lines that it changed.

use crate::differ::tokens::folded;
use crate::model::Excerpt;
use crate::patch::log;
use crate::store::{ExplainedChange, ExplainedPair, Store};
use crate::text::{counted, printable};
use anyhow::Result;
use std::io::Write;
use unicode_width::UnicodeWidthStr;

/// How many pairs, changes of a pair, and lines of a change a brief explanation shows.
const PAIRS: usize = 8;
const CHANGES: usize = 4;
const LINES: usize = 2;

/// Characters of a line that are shown on either side of the word.
const MARGIN: usize = 60;

const BOLD: &str = "1";
const RED: &str = "1;31";
const GREEN: &str = "1;32";

pub struct Explainer<'a> {
    pub store: &'a Store,
    /// Without colour, carets under a line point at the word.
    pub colour: bool,
    pub is_brief: bool,
}

impl Explainer<'_> {
    pub fn write_word(&self, word: &str, out: &mut dyn Write) -> Result<()> {
        let word = folded(word.trim());
        let pairs = if word.is_empty() { Vec::new() } else { self.store.pairs_of(&word)? };
        if pairs.is_empty() {
            writeln!(out, "No stored patch replaces \"{}\" or puts it in.", printable(&word))?;
        }
        for (at, pair) in self.first(&pairs, PAIRS).iter().enumerate() {
            write!(out, "{}", if at == 0 { "" } else { "\n" })?;
            self.write_pair(pair, out)?;
        }
        self.write_rest(&pairs, PAIRS, "\n", ("pair", "pairs"), out)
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
        if !pair.signals.is_empty() {
            write!(out, ", confidence {:.3}", pair.confidence)?;
        }
        writeln!(out, ")\n  Why: {}", printable(&pair.reason))?;
        for signal in &pair.signals {
            writeln!(out, "    {:+.1}  {}", signal.1, printable(&signal.0))?;
        }
        let changes = self.store.changes_of(pair.id)?;
        for change in self.first(&changes, CHANGES) {
            self.write_change(pair, change, out)?;
        }
        self.write_rest(&changes, CHANGES, "\n  ", ("change", "changes"), out)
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
        for (role, source, message) in self.store.places_of(change.id)? {
            let message = message.map(|id| format!(", message {id}")).unwrap_or_default();
            writeln!(out, "    {}", printable(&format!("seen as {role} in {source}{message}")))?;
        }
        let edits = self.store.edits_of(pair.id, change.id)?;
        for edit in self.first(&edits, LINES) {
            writeln!(out, "    {}:{} ({})", printable(&edit.path), edit.line, edit.context)?;
            self.write_line('-', RED, &edit.old, &pair.old, out)?;
            self.write_line('+', GREEN, &edit.new, &pair.new, out)?;
        }
        self.write_rest(&edits, LINES, "    ", ("place", "places"), out)
    }

    fn write_line(
        &self,
        marker: char,
        style: &str,
        line: &Excerpt,
        word: &str,
        out: &mut dyn Write,
    ) -> Result<()> {
        let letters: Vec<char> = line.text.chars().collect();
        let start = (line.column as usize).saturating_sub(1).min(letters.len());
        let end = (start + word.chars().count()).min(letters.len());
        let (from, to) = (start.saturating_sub(MARGIN), (end + MARGIN).min(letters.len()));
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

    fn first<'a, T>(&self, all: &'a [T], most: usize) -> &'a [T] {
        if self.is_brief { &all[..all.len().min(most)] } else { all }
    }

    fn write_rest<T>(
        &self,
        all: &[T],
        most: usize,
        indent: &str,
        (one, many): (&str, &str),
        out: &mut dyn Write,
    ) -> Result<()> {
        let rest = all.len() - self.first(all, most).len();
        if rest > 0 {
            let more = counted(rest as u64, &format!("more {one}"), &format!("more {many}"));
            writeln!(out, "{indent}and {more} (see `show --all`)")?;
        }
        Ok(())
    }

    fn styled(&self, style: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }
}
