//! Decides whether a phrase that was fixed is wrong wherever it stands.

use crate::model::Slip;
use typomine_text::lexicon::{self, RealWordEdit, corpus, slip};

/// Estimates how often the text of the corpus has a phrase, or gives `None` if it cannot tell. It
/// is asked about the phrases that were not counted exactly.
pub type Estimate = fn(&str) -> Option<u32>;

/// An estimate is raised to at least this many uses, since the rarest phrases are estimated as 0.
const UNSEEN_USES: u32 = 2;

/// The least share of a phrase's fixes that a correction needs.
const LEAST_SHARE: f64 = 0.25;

/// The evidence that one kind of mistake needs. The more a mistake depends on the rest of its
/// sentence, the more it needs.
struct Needs {
    /// The least number of independent fixes.
    witnesses: u32,
    /// The most files of the corpus that may have the phrase, for each fix of it. Even a real
    /// mistake stays unfixed in a few places.
    uses_per_fix: u32,
    /// The corpus must have the correction at least this many times as often as the phrase.
    advantage: u32,
}

/// The evidence needed for a wrong article, as in `a empty`. Only the next word's sound decides it.
const ARTICLE: Needs = Needs { witnesses: 1, uses_per_fix: 12, advantage: 15 };
/// The evidence needed for a doubled word, as in `the the`.
const DOUBLED: Needs = Needs { witnesses: 2, uses_per_fix: 4, advantage: 0 };
/// The evidence needed for a homophone with several fixes, as in `rather then`.
const COMMON_HOMOPHONE: Needs = Needs { witnesses: 3, uses_per_fix: 4, advantage: 50 };
/// The evidence needed for a homophone with few fixes, if it is a function word such as `then`.
const RARE_HOMOPHONE: Needs = Needs { witnesses: 1, uses_per_fix: 25, advantage: 30 };
/// The evidence needed for any other wrong word, as in `be use`.
const WRONG_WORD: Needs = Needs { witnesses: 3, uses_per_fix: 4, advantage: 200 };
/// The evidence needed for an extra word, as in `is are`, or a missing one.
const EXTRA_OR_MISSING_WORD: Needs = Needs { witnesses: 4, uses_per_fix: 3, advantage: 400 };

/// Returns the confidence that the phrase is wrong wherever it stands. The error is the reason why
/// it is no entry, as `show` prints it. `fixes` is the number of its fixes in the database.
pub fn judge(
    phrase: &str,
    correction: &str,
    fixes: u32,
    estimate: Estimate,
) -> Result<f64, &'static str> {
    let [wrong, right] = [phrase, correction].map(|text| Vec::from_iter(text.split(' ')));
    let judge = Judge { own_fixes: fixes, estimate };
    let confidence = judge.weigh(&wrong, &right)?;
    match judge.has_wrong_part(&wrong, &right) {
        true => Err("a shorter phrase inside it is wrong by itself"),
        false => Ok(confidence),
    }
}

struct Judge {
    own_fixes: u32,
    estimate: Estimate,
}

impl Judge {
    /// Whether a shorter phrase inside this one is wrong by itself, as `bigger then` is inside
    /// `is bigger then`.
    fn has_wrong_part(&self, wrong: &[&str], right: &[&str]) -> bool {
        if wrong.len() <= 2 || right.len() <= 1 {
            return false;
        }
        let without_first = (wrong[0] == right[0]).then(|| (&wrong[1..], &right[1..]));
        let without_last = (wrong.last() == right.last())
            .then(|| (&wrong[..wrong.len() - 1], &right[..right.len() - 1]));
        let mut parts = without_first.into_iter().chain(without_last);
        parts.any(|(wrong, right)| {
            self.weigh(wrong, right).is_ok() || self.has_wrong_part(wrong, right)
        })
    }

    fn weigh(&self, wrong: &[&str], right: &[&str]) -> Result<f64, &'static str> {
        let phrase = wrong.join(" ");
        let correction = right.join(" ");
        let counted = corpus::usage(&phrase);
        let corrections = if counted.fixes > 0 { corpus::corrections(&phrase) } else { Vec::new() };
        let agreeing = corrections.iter().find(|(other, _)| *other == correction);
        // The database and the corpus may hold the same fixes, so the counts are not added up.
        let fixes = agreeing.map_or(0, |(_, fixes)| *fixes).max(self.own_fixes);
        // Many fixes in one project may only show its own style. So the corpus gives one witness
        // for each project that made the fix, and the database one for every two fixes.
        let in_projects = agreeing.map_or(0, |(_, fixes)| counted.fixing_projects.min(*fixes));
        let witnesses = in_projects.max(self.own_fixes.div_ceil(2));
        let needs = needs(wrong, right, witnesses)?;
        if witnesses < needs.witnesses {
            return Err("too few fixes show that it is wrong in every sentence");
        }
        if f64::from(fixes) < LEAST_SHARE * f64::from(counted.fixes) {
            return Err("most of its fixes made another correction");
        }
        let unknown = "the corpus cannot tell how usual it is in living text";
        let uses = match counted.fixes {
            0 => (self.estimate)(&phrase).ok_or(unknown)?.max(UNSEEN_USES),
            _ => counted.in_text.files,
        };
        if uses > needs.uses_per_fix.saturating_mul(counted.fixes.max(fixes)) {
            return Err(
                "living text keeps it far more often than it is fixed, so it is right in some sentences",
            );
        }
        let right_uses = match corpus::usage(&correction).in_text.files {
            0 => (self.estimate)(&correction).unwrap_or(0),
            files => files,
        };
        if right_uses < needs.advantage * (uses + 1) {
            return Err("living text does not clearly prefer the correction");
        }
        // The confidence is the correction's share of the uses of both phrases, lowered by 5% for
        // one fix, by 2.5% for two, and so on.
        let share = f64::from(right_uses + 1) / f64::from(right_uses + 1 + uses);
        let confidence = share * (1.0 - 0.1 * 0.5f64.powf(fixes.into()));
        Ok((confidence * 1000.0).floor().min(999.0) / 1000.0)
    }
}

fn needs(wrong: &[&str], right: &[&str], witnesses: u32) -> Result<Needs, &'static str> {
    if wrong.windows(2).any(|pair| pair[0] == pair[1]) {
        let is_undoubled = wrong.len() == 2 && right == &wrong[..1];
        return is_undoubled
            .then_some(DOUBLED)
            .ok_or("a doubled word is listed without the words around it");
    }
    let changed = wrong.iter().zip(right).find(|(old, new)| old != new);
    let Some((old, new)) = changed.filter(|_| wrong.len() == right.len()) else {
        return Ok(EXTRA_OR_MISSING_WORD);
    };
    let are_small = lexicon::is_function_word(old) && lexicon::is_function_word(new);
    Ok(match RealWordEdit::of(old, new, false) {
        RealWordEdit::Article if wrong.len() == 2 && wrong[0] == *old => ARTICLE,
        RealWordEdit::Article => {
            return Err("a wrong article is listed with only the word after it");
        }
        _ if !are_homophones(old, new) => WRONG_WORD,
        _ if witnesses >= COMMON_HOMOPHONE.witnesses => COMMON_HOMOPHONE,
        _ if wrong.len() == 2 && are_small => RARE_HOMOPHONE,
        _ => WRONG_WORD,
    })
}

/// Whether two words sound the same. Unless they differ by an apostrophe, both need four letters:
/// shorter words, such as `in` and `on`, differ by a vowel without sounding alike.
fn are_homophones(old: &str, new: &str) -> bool {
    match slip::slip(old, new) {
        Some(Slip::Apostrophe) => true,
        Some(Slip::SoundAlike) => old.len().min(new.len()) >= 4,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fake corpus, which has counts for a few phrases that were never fixed.
    fn estimate(phrase: &str) -> Option<u32> {
        match phrase {
            "a kiln" | "hotter than" | "is hotter than" | "kiln is" => Some(900),
            "kiln are" => Some(40),
            _ if phrase.contains("rivet") => None,
            _ => Some(0),
        }
    }

    #[test]
    fn a_phrase_needs_the_evidence_of_its_kind() {
        for (phrase, correction, fixes, is_wrong) in [
            ("the the", "the", 1, true),
            ("of the the", "of the", 9, false),
            ("that that", "that", 1, false),
            ("rather then", "rather than", 1, true),
            ("form the", "from the", 1, false),
            ("an kiln", "a kiln", 1, true),
            ("an rivet", "a rivet", 1, false),
            ("hotter then", "hotter than", 1, true),
            ("is hotter then", "is hotter than", 1, false),
            ("kiln as", "kiln is", 1, false),
            ("kiln as", "kiln is", 5, true),
            ("kiln are", "kiln is", 5, false),
        ] {
            let verdict = judge(phrase, correction, fixes, estimate);
            assert_eq!(verdict.is_ok(), is_wrong, "{phrase} with {fixes} fixes: {verdict:?}");
        }
    }
}
