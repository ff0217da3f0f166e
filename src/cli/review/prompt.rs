//! Steps through the doubtful pairs at a plain prompt, which also works over a pipe.

use super::keyboard;
use crate::cli::output;
use crate::model::{ExplainedPair, Review};
use crate::pipeline::review::Queue;
use crate::report::Explainer;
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
            let misspelling = pair.old.clone();
            let correction = correction.cloned();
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

pub fn step_through(queue: &mut Queue<'_>) -> Result<()> {
    let explainer = Explainer { colour: output::wants_colour() };
    let mut out = io::stdout().lock();
    let mut answers = keyboard::lines();
    let count = queue.pair_count();
    while let Some((number, pair)) = queue.current()? {
        write!(out, "\n({number} of {count}) ")?;
        explainer.write_pair(pair, &mut out)?;
        write!(out, "\n{PROMPT}")?;
        out.flush()?;
        let Some(line) = answers.next().transpose()? else { break };
        match Answer::parse(&String::from_utf8_lossy(&line), pair) {
            Some(Answer::Decide(review)) => queue.decide(review)?,
            Some(Answer::Undo) => queue.undo()?,
            Some(Answer::Skip) => queue.skip(),
            Some(Answer::Quit) => break,
            None => writeln!(out, "\nThat is not one of the answers.")?,
        }
    }
    if count > 0 {
        writeln!(out)?;
    }
    Ok(())
}
