//! Steps through the doubtful pairs at a plain prompt, which also works over a pipe.

use super::keyboard;
use crate::cli::{Session, output};
use crate::model::{ExplainedPair, Review};
use crate::pipeline::{self, Detail};
use crate::report::Explainer;
use crate::store::Store;
use crate::text::counted;
use anyhow::Result;
use std::io::{self, Write};

const PROMPT: &str = "[a]ccept, [r]eject, the old [w]ord is valid, [s]kip, [u]ndo, [q]uit: ";

enum Answer {
    Decide(Review),
    Skip,
    Undo,
    Quit,
}

impl Answer {
    fn parse(line: &str, pair: &ExplainedPair) -> Option<Self> {
        let decide = |correction: Option<&String>, accepted: bool| {
            let (misspelling, correction) = (pair.old.clone(), correction.cloned());
            Self::Decide(Review { misspelling, correction, accepted })
        };
        Some(match line.trim().to_lowercase().as_str() {
            "a" | "accept" | "y" | "yes" => decide(Some(&pair.new), true),
            "r" | "reject" | "n" | "no" => decide(Some(&pair.new), false),
            "w" | "word" => decide(None, false),
            "s" | "skip" | "" => Self::Skip,
            "u" | "undo" => Self::Undo,
            "q" | "quit" => Self::Quit,
            _ => return None,
        })
    }
}

pub fn step_through(store: &Store, session: &Session) -> Result<()> {
    let mut pairs = store.doubtful_pairs()?;
    let explainer = Explainer { colour: output::wants_colour() };
    let (mut out, mut answers) = (io::stdout().lock(), keyboard::lines());
    // Each answer: its pair, the decision, and the decisions on that word before it.
    let mut decided: Vec<(usize, Review, Vec<_>)> = Vec::new();
    let mut at = 0;
    let count = pairs.len();
    while let Some(pair) = pairs.get_mut(at) {
        let is_valid =
            |review: &Review| review.correction.is_none() && review.misspelling == pair.old;
        if decided.iter().any(|(_, review, _)| is_valid(review)) {
            at += 1;
            continue;
        }
        write!(out, "\n({} of {}) ", at + 1, count)?;
        pipeline::add_evidence(store, pair, Detail::BRIEF)?;
        explainer.write_pair(pair, &mut out)?;
        write!(out, "\n{PROMPT}")?;
        out.flush()?;
        let Some(line) = answers.next().transpose()? else { break };
        match Answer::parse(&String::from_utf8_lossy(&line), pair) {
            Some(Answer::Decide(review)) => {
                let mut before = store.dated_reviews()?;
                before.retain(|(earlier, _)| earlier.misspelling == pair.old);
                store.save_review(&review)?;
                decided.push((at, review, before));
                at += 1;
            }
            Some(Answer::Undo) => {
                let Some((earlier, review, before)) = decided.pop() else { continue };
                let mut others = store.dated_reviews()?;
                others.retain(|(other, _)| other.misspelling != review.misspelling);
                store.replace_reviews([others, before].concat())?;
                at = earlier;
            }
            Some(Answer::Skip) => at += 1,
            Some(Answer::Quit) => break,
            None => writeln!(out, "\nThat is not one of the answers.")?,
        }
        store.commit()?;
    }
    if pairs.is_empty() {
        session.note("There are no doubtful pairs.");
    } else {
        writeln!(out)?;
        session
            .note(&format!("Stored {}.", counted(decided.len() as u64, "decision", "decisions")));
    }
    Ok(())
}
