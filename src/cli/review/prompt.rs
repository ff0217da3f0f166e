//! Steps through the doubtful pairs at a plain prompt, which also works over a pipe.

use crate::cli::{Session, output};
use crate::learn::Review;
use crate::report::Explainer;
use crate::store::Store;
use crate::text::counted;
use anyhow::Result;
use std::io::{self, BufRead, Write};

const PROMPT: &str = "[a]ccept, [r]eject, the old [w]ord is valid, [s]kip, [u]ndo, [q]uit: ";

pub fn step_through(store: &Store, session: &Session) -> Result<()> {
    let pairs = store.doubtful_pairs()?;
    let explainer = Explainer { store, colour: output::wants_colour(), is_brief: true };
    let (mut out, mut answers) = (io::stdout().lock(), io::stdin().lock().split(b'\n'));
    let mut decided: Vec<(usize, Review)> = Vec::new();
    let mut at = 0;
    while let Some(pair) = pairs.get(at) {
        if decided
            .iter()
            .any(|(_, review)| review.correction.is_none() && review.misspelling == pair.old)
        {
            at += 1;
            continue;
        }
        write!(out, "\n({} of {}) ", at + 1, pairs.len())?;
        explainer.write_pair(pair, &mut out)?;
        write!(out, "\n{PROMPT}")?;
        out.flush()?;
        let answer = answers.next().transpose()?.unwrap_or_else(|| b"q".to_vec());
        let (correction, accepted) =
            match String::from_utf8_lossy(&answer).trim().to_lowercase().as_str() {
                "a" | "accept" | "y" | "yes" => (Some(pair.new.clone()), true),
                "r" | "reject" | "n" | "no" => (Some(pair.new.clone()), false),
                "w" | "word" => (None, false),
                "s" | "skip" | "" => {
                    at += 1;
                    continue;
                }
                "u" | "undo" => {
                    if let Some((earlier, review)) = decided.pop() {
                        store.remove_reviews(&review.misspelling, review.correction.as_deref())?;
                        store.commit()?;
                        at = earlier;
                    }
                    continue;
                }
                "q" | "quit" => break,
                _ => continue,
            };
        let review = Review { misspelling: pair.old.clone(), correction, accepted };
        store.save_review(&review)?;
        store.commit()?;
        decided.push((at, review));
        at += 1;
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
