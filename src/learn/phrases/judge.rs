//! Decides whether a phrase that was fixed is wrong wherever it stands.

use crate::lexicon::corpus;

/// The fewest projects of the corpus that must have fixed a phrase.
const LEAST_PROJECTS: u32 = 3;

/// A mistake lives on in a few files for each time that it is fixed. A phrase in more is meant.
const MOST_FILES_PER_FIX: f64 = 4.0;

/// Living text must have the correction in this many files for each one with the phrase.
const LEAST_ADVANTAGE: f64 = 20.0;

/// The least share of a phrase's fixes that a correction needs.
const LEAST_SHARE: f64 = 0.25;

/// The confidence that the phrase is wrong wherever it stands. The error is the reason why it is
/// no entry, as `show` prints it. `fixes` are those of the database.
pub fn judge(phrase: &str, correction: &str, fixes: usize) -> Result<f64, &'static str> {
    let words: Vec<&str> = phrase.split(' ').collect();
    let mut shorter = (2..words.len()).flat_map(|length| words.windows(length));
    if shorter.any(|part| is_wrong_in_corpus(&part.join(" "))) {
        return Err("a shorter phrase inside it is wrong by itself");
    }
    weigh(phrase, correction, fixes as u32)
}

fn is_wrong_in_corpus(phrase: &str) -> bool {
    corpus::usage(phrase).fixing_projects >= LEAST_PROJECTS
        && corpus::corrections(phrase).iter().any(|(right, _)| weigh(phrase, right, 0).is_ok())
}

fn weigh(phrase: &str, correction: &str, own_fixes: u32) -> Result<f64, &'static str> {
    let (wrong, right) = (corpus::usage(phrase), corpus::usage(correction));
    let agreeing = corpus::corrections(phrase).into_iter().find(|(other, _)| other == correction);
    // The database may hold the very fixes that the corpus does, so the two are not added up.
    let agreeing = f64::from(agreeing.map_or(0, |(_, fixes)| fixes).max(own_fixes));
    let (files, right_files) = (f64::from(wrong.in_text.files), f64::from(right.in_text.files));
    if wrong.fixing_projects < LEAST_PROJECTS {
        Err("too few projects of the corpus have fixed it to tell whether it is ever right")
    } else if agreeing < LEAST_SHARE * f64::from(wrong.fixes) {
        Err("most of its fixes made another correction")
    } else if files > MOST_FILES_PER_FIX * f64::from(wrong.fixes) {
        Err(
            "living text keeps it far more often than it is fixed, so it is right in some sentences",
        )
    } else if right_files < LEAST_ADVANTAGE * (files + 1.0) {
        Err("living text does not clearly prefer the correction")
    } else {
        let confidence = right_files / (right_files + files) * (1.0 - 0.5f64.powf(agreeing + 1.0));
        Ok((confidence * 1000.0).floor().min(999.0) / 1000.0)
    }
}
