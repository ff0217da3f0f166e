//! Writes figures for the terminal: the screen of `stats`, its JSON, and the headline of `mine`.

use super::figures::{ClassCount, Common, Overview, Year, continuous, leaders, listed};
use anyhow::Result;
use serde::Serialize;
use std::io::Write;
use typomine_text::{counted, printable, printable_json, thousands};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The screen fits the smallest common terminal, which has 80 columns and 24 lines.
const SCREEN_WIDTH: usize = 80;
const LEFT_WIDTH: usize = 38;
const PAIRS_ON_SCREEN: usize = 15;
const PAIRS_IN_HEADLINE: usize = 10;
const CHART_HEIGHT: u64 = 3;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Serialize)]
pub struct Stats {
    #[serde(flatten)]
    pub overview: Overview,
    pub commonest: Vec<Common>,
    pub classes: Vec<ClassCount>,
    pub years: Vec<Year>,
    // These two repeat fields of the overview, so that they come last in the JSON: new keys go
    // after the old ones.
    pub searched_changes: u64,
    pub misspellings: u64,
}

impl Stats {
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        Ok(writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(self)?))?)
    }

    pub fn write_screen(&self, out: &mut dyn Write) -> Result<()> {
        let mut left = self.funnel();
        if !self.classes.is_empty() {
            left.push("Pairs by class".to_owned());
            left.extend(self.classes.iter().map(|class| figure(class.pairs, &class.class)));
        }
        let pairs = &self.commonest[..self.commonest.len().min(PAIRS_ON_SCREEN)];
        let right = pair_lines(pairs, self.overview.misspellings);
        for at in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|side| side.get(at).map_or("", String::as_str));
            let line = fitted(left, LEFT_WIDTH) + &fitted(right, SCREEN_WIDTH - LEFT_WIDTH);
            writeln!(out, "{}", line.trim_end())?;
        }
        for line in self.year_chart() {
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn funnel(&self) -> Vec<String> {
        let all = &self.overview;
        let mut title = counted(all.sources, "source", "sources");
        title.extend(all.years().map(|years| format!(", {years}")));
        let mut lines = vec![
            title,
            figure(all.messages, "messages"),
            figure(all.changes, "commits and patches"),
        ];
        if all.searched_changes < all.changes {
            lines.push(figure(all.searched_changes, "were searched"));
        }
        lines.extend([
            figure(all.announced_changes, "announce a typo fix"),
            figure(all.edits, "word edits"),
            figure(all.fixes, "fixes of misspellings"),
            figure(all.entries, "dictionary entries"),
            figure(all.doubtful, "doubtful pairs"),
        ]);
        if all.problems > 0 {
            lines.push(figure(all.problems, "skipped or read in part"));
        }
        lines
    }

    fn year_chart(&self) -> Vec<String> {
        let years: Vec<_> = self.years.iter().map(|year| (year.year, year.share)).collect();
        let years = continuous(&years, SCREEN_WIDTH / 3);
        let busiest = leaders(&years, |(_, share)| share.fixes);
        let Some(most) = busiest.first().map(|(_, share)| share.fixes) else { return Vec::new() };
        let busiest = listed(busiest.iter().map(|(year, _)| year.to_string()), busiest.len());
        let width = if years.len() * 5 <= SCREEN_WIDTH { 4 } else { 2 };
        let mut lines =
            vec![String::new(), format!("Fixes by year (most: {} in {busiest})", thousands(most))];
        for row in (0..CHART_HEIGHT).rev() {
            let bars = years.iter().map(|(_, share)| {
                let height = (share.fixes * CHART_HEIGHT * 8).div_ceil(most);
                let block = EIGHTHS[height.saturating_sub(row * 8).min(8) as usize];
                block.to_string().repeat(width) + " "
            });
            lines.push(bars.collect());
        }
        let label = |year: i64| format!("{:0width$} ", year % 10_i64.pow(width as u32));
        lines.push(years.iter().map(|(year, _)| label(*year)).collect());
        lines
    }
}

/// Writes the headline figures and the commonest misspellings, in at most 15 lines.
pub fn write_headline(all: &Overview, commonest: &[Common], out: &mut dyn Write) -> Result<()> {
    let pairs = &commonest[..commonest.len().min(PAIRS_IN_HEADLINE)];
    let mut read = counted(all.changes, "change", "changes");
    read.extend(all.years().map(|years| format!(" ({years})")));
    writeln!(out, "Of {read}, {} fixed misspellings.", thousands(all.fixing_changes))?;
    if all.searched_changes < all.changes {
        let searched = counted(all.searched_changes, "was", "were");
        writeln!(
            out,
            "Only {searched} searched, so fixes that no log mentions may be missing (see --all-commits)."
        )?;
    }
    writeln!(
        out,
        "Learned {} from {}.",
        counted(all.entries, "dictionary entry", "dictionary entries"),
        counted(all.fixes, "fix", "fixes")
    )?;
    if !pairs.is_empty() {
        writeln!(out, "\n{}", pair_lines(pairs, all.misspellings).join("\n"))?;
    }
    Ok(())
}

fn figure(number: u64, label: &str) -> String {
    format!("{:>11}  {}", thousands(number), printable(label))
}

/// Lists the pairs under a title. `misspellings` is how many the dictionary has, which is fewer
/// than its entries if one has two corrections.
fn pair_lines(pairs: &[Common], misspellings: u64) -> Vec<String> {
    let widest = pairs.iter().map(|pair| printable(&pair.misspelling).width()).max();
    let Some(widest) = widest else { return Vec::new() };
    let lines = pairs.iter().map(|pair| {
        let misspelling = fitted(&printable(&pair.misspelling), widest);
        format!("{:>5}  {misspelling} -> {}", thousands(pair.fixes), printable(&pair.correction))
    });
    [format!("Fixes  Commonest of {}", counted(misspellings, "misspelling", "misspellings"))]
        .into_iter()
        .chain(lines)
        .collect()
}

/// Pads or cuts the text to `width` columns.
fn fitted(text: &str, width: usize) -> String {
    if let Some(gap) = width.checked_sub(text.width()) {
        return text.to_owned() + &" ".repeat(gap);
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    kept.chain(['…']).collect()
}
