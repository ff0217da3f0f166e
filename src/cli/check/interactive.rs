//! The questions of `check --interactive`.

use crate::cli::output;
use crate::cli::prompt::{Keyboard, Menu, ask_for_text, say};
use anyhow::Result;
use std::io::{self, Write};
use typomine_check::{Name, Question, Rename, Tally, Triage, acceptable};
use typomine_text::counted;

/// A renaming lists at most this many of its files.
const MOST_LISTED_FILES: usize = 10;

enum Answer {
    Take(String),
    TakeEverywhere(String),
    Type,
    Accept,
    Skip,
    Undo,
    Quit,
}

enum RenameAnswer {
    Everywhere(Rename),
    Here,
    Back,
    Quit,
}

/// Whether the questions go on.
#[derive(PartialEq, Eq)]
enum Flow {
    Go,
    Stop,
}

struct Interview<'t, 's> {
    triage: &'t mut Triage<'s>,
    keyboard: Keyboard,
}

/// Asks about each finding, until none is left or the person stops.
pub fn step_through(triage: &mut Triage<'_>) -> io::Result<()> {
    let mut interview = Interview { triage, keyboard: Keyboard::of_keys() };
    while interview.ask()? == Flow::Go {}
    say("")
}

pub fn describe(tally: &Tally) -> String {
    let places = counted(tally.corrected_places as u64, "place", "places");
    let files = counted(tally.corrected_files as u64, "file", "files");
    let accepted = counted(tally.accepted as u64, "word or phrase", "words or phrases");
    match (tally.corrected_places, tally.accepted) {
        (0, 0) => "Changed nothing.".into(),
        (0, _) => format!("Accepted {accepted}."),
        (_, 0) => format!("Corrected {places} in {files}."),
        _ => format!("Corrected {places} in {files}, and accepted {accepted}."),
    }
}

impl Interview<'_, '_> {
    /// Asks the present question once, and does what the answer says.
    fn ask(&mut self) -> io::Result<Flow> {
        let Some(question) = self.triage.question() else { return self.ask_after_the_last() };
        let mut out = io::stdout();
        write!(out, "\n({} of {}) ", question.number, self.triage.count())?;
        question.file.write_in_context(question.finding, output::wants_colour(), &mut out)?;
        question.obstacle.iter().try_for_each(|obstacle| say(obstacle))?;
        let name = Name::of(&question.file.text, question.finding);
        match self.menu(&question, name.as_ref()).ask(&self.keyboard)? {
            Some(Answer::Take(right)) => return self.take(&right, name),
            Some(Answer::TakeEverywhere(right)) => report(self.triage.correct_everywhere(&right))?,
            Some(Answer::Type) => {
                let request = format!("Write in place of `{}`", question.finding.text);
                match ask_for_text(&request, &self.keyboard)? {
                    Some(right) if right.is_empty() || right == question.finding.text => {}
                    Some(right) => return self.take(&right, name),
                    None => return Ok(Flow::Stop),
                }
            }
            Some(Answer::Accept) => match self.triage.accept() {
                Ok(list) => say(&format!("Added it to {list}."))?,
                Err(error) => report(Err(error))?,
            },
            Some(Answer::Skip) => self.triage.skip(),
            Some(Answer::Undo) => report(self.triage.undo())?,
            Some(Answer::Quit) | None => return Ok(Flow::Stop),
        }
        Ok(Flow::Go)
    }

    /// Gives the last answer its chance to be undone, if it changed anything.
    fn ask_after_the_last(&mut self) -> io::Result<Flow> {
        if !self.triage.has_last_answer_written() {
            return Ok(Flow::Stop);
        }
        say("")?;
        say("That was the last finding.")?;
        let mut menu = Menu::new();
        menu.offer("[u]ndo", &["u"], true).offer("[q]uit", &["q", ""], false);
        match menu.ask(&self.keyboard)? {
            Some(true) => report(self.triage.undo()).map(|()| Flow::Go),
            _ => Ok(Flow::Stop),
        }
    }

    fn menu(&self, question: &Question<'_>, name: Option<&Name>) -> Menu<Answer> {
        let mut menu = Menu::new();
        let corrections = &question.corrections;
        if question.obstacle.is_none() {
            for (number, right) in (1..).zip(corrections) {
                let shown = match name {
                    Some(name) => name.with(right).to_string(),
                    None if right.is_empty() => "remove it".into(),
                    None => right.clone(),
                };
                let key = number.to_string();
                let keys = if number == 1 { &[&key, "y"][..] } else { &[&*key] };
                menu.offer(&format!("[{key}] {shown}"), keys, Answer::Take(right.clone()));
            }
            if let Some(best) = corrections.first().filter(|_| name.is_none())
                && let places @ 2.. = self.triage.count_everywhere(best)
            {
                let which = if corrections.len() > 1 { " get [1]" } else { "" };
                let label = format!("[a]ll {places} places{which}");
                menu.offer(&label, &["a"], Answer::TakeEverywhere(best.clone()));
            }
            menu.offer("[t]ype another", &["t"], Answer::Type);
        }
        if let Some(entry) = acceptable(&question.file.text, question.finding) {
            menu.offer(&format!("[k]eep `{entry}` from now on"), &["k"], Answer::Accept);
        }
        menu.offer_moves(Answer::Skip, Answer::Undo, Answer::Quit);
        menu
    }

    /// Makes a correction. For a name, it first shows what a renaming would change, and asks.
    fn take(&mut self, right: &str, name: Option<Name>) -> io::Result<Flow> {
        let Some(name) = name else { return report(self.triage.correct(right)).map(|()| Flow::Go) };
        if let refusal @ Err(_) = self.triage.admit(right) {
            return report(refusal).map(|()| Flow::Go);
        }
        let mut menu = Menu::new();
        match self.triage.plan_rename(right) {
            Ok(rename) => {
                show_rename(&name, right, &rename)?;
                menu.offer("[r]ename them all", &["r"], RenameAnswer::Everywhere(rename));
            }
            Err(refusal) => say(&format!("It cannot be renamed: {refusal:#}."))?,
        }
        menu.offer("change it [h]ere only", &["h"], RenameAnswer::Here);
        menu.offer("go [b]ack", &["b", ""], RenameAnswer::Back);
        menu.offer("[q]uit", &["q"], RenameAnswer::Quit);
        match menu.ask(&self.keyboard)? {
            Some(RenameAnswer::Everywhere(rename)) => report(self.triage.rename(rename))?,
            Some(RenameAnswer::Here) => report(self.triage.correct(right))?,
            Some(RenameAnswer::Back) => {}
            Some(RenameAnswer::Quit) | None => return Ok(Flow::Stop),
        }
        Ok(Flow::Go)
    }
}

fn show_rename(name: &Name, right: &str, rename: &Rename) -> io::Result<()> {
    let uses = counted(rename.files().map(|(_, uses)| uses as u64).sum(), "use", "uses");
    let files = counted(rename.files().len() as u64, "file", "files");
    say(&format!("Renaming `{name}` to `{}` changes {uses} in {files}:", name.with(right)))?;
    for (path, uses) in rename.files().take(MOST_LISTED_FILES) {
        say(&format!("{uses:6}  {path}"))?;
    }
    match rename.files().len().saturating_sub(MOST_LISTED_FILES) {
        0 => Ok(()),
        more => say(&format!("        and {more} more")),
    }
}

/// Says why an answer could not be followed. Its question is then asked again.
fn report(outcome: Result<()>) -> io::Result<()> {
    outcome.or_else(|error| say(&format!("That could not be done: {error:#}.")))
}
