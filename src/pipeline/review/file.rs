//! The text file in which decisions are shared. Each line is `accept WRONG->RIGHT`,
//! `reject WRONG->RIGHT` or `reject WRONG`. A phrase with no correction is put in double quotes.

use crate::model::Review;
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;

pub fn write(reviews: &[Review], out: &mut dyn Write) -> Result<()> {
    for review in reviews {
        let verb = if review.accepted { "accept" } else { "reject" };
        let correction =
            review.correction.as_ref().map(|right| format!("->{right}")).unwrap_or_default();
        let quote = if review.is_phrase() && review.correction.is_none() { "\"" } else { "" };
        writeln!(out, "{verb} {quote}{}{quote}{correction}", review.misspelling)?;
    }
    Ok(())
}

/// Reads the decisions of a file. Those with no correction are put first, since storing one of them
/// replaces the decisions on that word's pairs.
pub fn parse(text: &str) -> Result<Vec<Review>> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let mut reviews = (1..)
        .zip(lines)
        .filter(|(_, line)| !line.is_empty())
        .map(|(number, line): (usize, &str)| {
            parse_line(line).with_context(|| format!("line {number}"))
        })
        .collect::<Result<Vec<Review>>>()?;
    reviews.sort_by_key(|review| review.correction.is_some());
    Ok(reviews)
}

fn parse_line(line: &str) -> Result<Review> {
    let (verb, words) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let accepted = match verb.to_lowercase().as_str() {
        "accept" => true,
        "reject" => false,
        _ => bail!("expected `accept WRONG->RIGHT`, `reject WRONG->RIGHT` or `reject WRONG`"),
    };
    let (wrong, right) =
        words.split_once("->").map_or((words, None), |(wrong, right)| (wrong, Some(right)));
    ensure!(right.is_some() || !accepted, "`accept` needs a correction, as in `accept teh->the`");
    let phrase = wrong.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let phrase = phrase.filter(|phrase| phrase.contains(' '));
    ensure!(
        right.is_some() || phrase.is_some() || !wrong.trim().contains(' '),
        "put `->` between the two words, or put a phrase in double quotes"
    );
    Review::new(phrase.unwrap_or(wrong), right, accepted)
}
