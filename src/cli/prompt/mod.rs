//! Asks a person to choose, for `review` and `check --interactive`.

mod keyboard;

pub use keyboard::Keyboard;

use std::io::{self, Write};
use typomine_text::printable;

/// The answers that a question has. Each stands for a `T`.
pub struct Menu<T>(Vec<Choice<T>>);

struct Choice<T> {
    /// How the prompt shows it, as in `[s]kip`.
    label: String,
    /// What may be typed for it, in lower case. An empty one stands for Enter.
    spellings: Vec<String>,
    meaning: T,
}

impl<T> Menu<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn offer(&mut self, label: &str, spellings: &[&str], meaning: T) -> &mut Self {
        let spellings = spellings.iter().map(|&spelling| spelling.to_owned()).collect();
        self.0.push(Choice { label: label.to_owned(), spellings, meaning });
        self
    }

    /// Adds the answers that every step through a list has.
    pub fn offer_moves(&mut self, skip: T, undo: T, quit: T) -> &mut Self {
        self.offer("[s]kip", &["s", "skip", ""], skip).offer("[u]ndo", &["u", "undo"], undo).offer(
            "[q]uit",
            &["q", "quit"],
            quit,
        )
    }

    /// Asks until one of the answers is given. The result is `None` if the input ends first.
    pub fn ask(mut self, keyboard: &Keyboard) -> io::Result<Option<T>> {
        let labels = Vec::from_iter(self.0.iter().map(|choice| &*choice.label)).join(", ");
        loop {
            show(&labels)?;
            let Some(answer) = keyboard.answer()? else { return end_line() };
            let answer = answer.trim().to_lowercase();
            match self.0.iter().position(|choice| choice.spellings.contains(&answer)) {
                Some(chosen) => return Ok(Some(self.0.swap_remove(chosen).meaning)),
                None => say("That is not one of the answers.")?,
            }
        }
    }
}

/// Asks for a line of text. The result is `None` if the input ends first.
pub fn ask_for_text(question: &str, keyboard: &Keyboard) -> io::Result<Option<String>> {
    show(question)?;
    keyboard.line()?.map_or_else(end_line, |line| Ok(Some(line.trim().to_owned())))
}

/// Writes a line between two questions.
pub fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
}

fn show(question: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{}: ", printable(question))?;
    out.flush()
}

/// Ends the line of a question that got no answer.
fn end_line<T>() -> io::Result<Option<T>> {
    say("").map(|()| None)
}
