//! Steps through the doubtful pairs at a plain prompt, which also works over a pipe.

use crate::cli::output;
use crate::cli::prompt::{Keyboard, Menu};
use crate::model::{ExplainedPair, Review};
use crate::pipeline::review::Queue;
use crate::report::Explainer;
use anyhow::Result;
use std::io::{self, Write};

enum Answer {
    Decide(Review),
    Skip,
    Undo,
    Quit,
}

fn menu(pair: &ExplainedPair) -> Menu<Answer> {
    let decide = |correction: Option<&String>, accepted: bool| {
        let misspelling = pair.old.clone();
        let correction = correction.cloned();
        Answer::Decide(Review { misspelling, correction, accepted })
    };
    let mut menu = Menu::new();
    menu.offer("[a]ccept", &["a", "accept", "y", "yes"], decide(Some(&pair.new), true))
        .offer("[r]eject", &["r", "reject", "n", "no"], decide(Some(&pair.new), false))
        .offer("the old [w]ord is valid", &["w", "word"], decide(None, false))
        .offer_moves(Answer::Skip, Answer::Undo, Answer::Quit);
    menu
}

pub fn step_through(queue: &mut Queue<'_>) -> Result<()> {
    let explainer = Explainer { colour: output::wants_colour() };
    let mut out = io::stdout();
    let keyboard = Keyboard::of_lines();
    let count = queue.pair_count();
    while let Some((number, pair)) = queue.current()? {
        write!(out, "\n({number} of {count}) ")?;
        explainer.write_pair(pair, &mut out)?;
        writeln!(out)?;
        match menu(pair).ask(&keyboard)? {
            Some(Answer::Decide(review)) => queue.decide(review)?,
            Some(Answer::Undo) => queue.undo()?,
            Some(Answer::Skip) => queue.skip(),
            Some(Answer::Quit) | None => break,
        }
    }
    if count > 0 {
        writeln!(out)?;
    }
    Ok(())
}
