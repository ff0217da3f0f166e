//! Says which checkers' exports leave an entry out, and why.

use super::{Format, Misspelling};
use clap::ValueEnum;

/// Some formats that cannot hold an entry, all for one reason.
pub struct Omission {
    /// The values of `--format`.
    pub formats: Vec<String>,
    pub reason: &'static str,
}

/// Asks every format about a misspelled word or phrase, as `export` would.
pub fn omissions(misspelling: &Misspelling) -> Vec<Omission> {
    let mut omissions: Vec<Omission> = Vec::new();
    for format in Format::value_variants() {
        let is_phrase = misspelling.word.contains(' ');
        let target = if is_phrase { format.for_phrases() } else { format.for_words() };
        let Ok(Err(reason)) = target.map(|target| target.check(misspelling)) else { continue };
        let name = format.to_possible_value().map(|value| value.get_name().to_owned());
        match omissions.iter_mut().find(|omission| omission.reason == reason) {
            Some(omission) => omission.formats.extend(name),
            None => omissions.push(Omission { formats: Vec::from_iter(name), reason }),
        }
    }
    omissions
}
