//! Makes findings of the judged places, and decides which of them may be rewritten.

use super::judge::{JudgedPlace, JudgedWord};
use super::suspects::{Asked, Suspect};
use crate::{Entry, Finding, FindingKind, Review, Reviews};
use rustc_hash::FxHashSet;
use typomine_text::lexicon;
use typomine_text::prose::{Setting, with_capitals_of};
use typomine_text::{Rewrite, counted};

/// A place is reported if its probability is at least `REPORTED_FROM`, and may be rewritten if it
/// is at least `AUTOMATIC_FROM`. `docs/fitting.md` has the precision and recall on held-out
/// histories.
const REPORTED_FROM: f64 = 0.67;
const AUTOMATIC_FROM: f64 = 0.8;

/// A correction that no known fix has made needs this probability instead.
const UNSEEN_AUTOMATIC_FROM: f64 = 0.95;

/// A correction is applied automatically only if it has at least this share of the likelihood.
pub const CLEAR_FROM: f32 = 0.95;

/// What the user's entries and reviews settle, whatever the model says.
#[derive(Default)]
pub struct Policy<'a> {
    /// The words that a review accepted as typos, each with the corrections that reviews gave.
    pub accepted: Asked<'a>,
    reviews: Reviews<'a>,
    /// The corrections of entries, in lower case.
    corrections: FxHashSet<String>,
}

impl<'a> Policy<'a> {
    pub fn new(entries: &'a [Entry], reviews: &'a [Review]) -> Self {
        let mut accepted = Asked::default();
        for (wrong, right) in reviews.iter().filter_map(Review::accepted_pair) {
            accepted.entry(wrong).or_default().push(right);
        }
        let corrections = entries.iter().map(|entry| entry.correction.to_lowercase()).collect();
        Self { accepted, reviews: Reviews::of(reviews), corrections }
    }

    /// Whether a review or, failing that, an entry says that the word is spelled correctly.
    pub fn is_valid(&self, word: &str) -> bool {
        self.reviews.on_word(word).map_or_else(|| self.corrections.contains(word), |typo| !typo)
    }

    /// Drops the corrections that reviews rule out, and returns whether the word is still a
    /// suspect.
    pub fn narrow(&self, Suspect { word, corrections, .. }: &mut Suspect) -> bool {
        corrections.retain(|(right, _)| !self.reviews.rule_out(word, right));
        !corrections.is_empty() && !self.is_valid(word)
    }

    /// The places of a word that are reported, in order. `least` gives the least probability that is
    /// reported in a file, if that is not the usual one.
    pub fn findings(
        &self,
        judged: &JudgedWord<'_>,
        least: impl Fn(usize) -> Option<f64>,
    ) -> Vec<Finding> {
        let is_accepted = self.accepted.contains_key(judged.word);
        // The model takes `debuggee` for a slip of `debugger`, since both fit the same sentences.
        if !is_accepted && lexicon::is_agent_counterpart(judged.word) {
            return Vec::new();
        }
        let probability =
            |place: &JudgedPlace<'_>| if is_accepted { 1.0 } else { place.probability };
        let is_likely = |place: &&JudgedPlace<'_>| {
            probability(place) >= least(place.mention.file).unwrap_or(REPORTED_FROM)
        };
        let mut reported = judged.places.iter().filter(is_likely).peekable();
        let names = reported.peek().map(|_| Names::of(judged)).unwrap_or_default();
        let finding = |judged: &JudgedPlace<'_>| {
            let JudgedPlace { mention, place, corrections, .. } = judged;
            let needed = if judged.fixes > 0 { AUTOMATIC_FROM } else { UNSEEN_AUTOMATIC_FROM };
            let is_sure = probability(judged) >= needed
                && corrections.first().is_some_and(|(_, share)| *share >= CLEAR_FROM)
                && (is_accepted || !judged.is_guess)
                && !names.may_be_meant_by(judged);
            let cased = |(right, _): &(&str, f32)| match place
                .setting
                .intersects(Setting::CODE | Setting::PART | Setting::HYPHENATED)
            {
                true => with_capitals_of(&mention.text, right),
                false => with_capitals_of(&mention.text, &lexicon::spelling(right)),
            };
            Finding {
                file: mention.file,
                bytes: mention.bytes.clone(),
                line: mention.line,
                text: mention.text.to_string(),
                corrections: corrections.iter().map(cased).collect(),
                kind: FindingKind::Word,
                context: place.context,
                probability: probability(judged),
                rewrite: if is_sure { place.rewrite } else { Rewrite::Never },
                reason: reason(judged, is_accepted),
            }
        };
        reported.map(finding).collect()
    }
}

/// Says in one sentence why a place is reported.
fn reason(place: &JudgedPlace<'_>, is_accepted: bool) -> String {
    match place.fixes {
        _ if place.mention.bytes.is_empty() => "It is in the name of the file.".into(),
        _ if is_accepted => Review::REASON.into(),
        0 => "It is no common word or term, and likely slips lead to it.".into(),
        fixes => {
            format!("People made this correction in {}.", counted(fixes.into(), "fix", "fixes"))
        }
    }
}

/// The places where a misspelled word is also used as a name. A sentence that may refer to that
/// name is not rewritten, since the two would no longer match.
#[derive(Default)]
struct Names {
    /// Whether the word is anywhere in code, a sample, a path or an address.
    is_anywhere: bool,
    /// The files that use it as a variable, a function or the like.
    files: FxHashSet<usize>,
}

impl Names {
    fn of(judged: &JudgedWord<'_>) -> Self {
        let mut names = Self::default();
        for (file, place) in
            judged.mentions.iter().filter_map(|mention| Some((mention.file, mention.place?)))
        {
            let setting = place.setting;
            if setting.contains(Setting::ENCODED) {
                continue;
            }
            names.is_anywhere |= !setting.contains(Setting::BARE)
                || setting.intersects(Setting::CODE | Setting::SAMPLE);
            if setting.contains(Setting::CODE)
                && !setting.intersects(Setting::PART | Setting::MEMBER)
            {
                names.files.insert(file);
            }
        }
        names
    }

    /// Whether the word at this place may refer to the name. It may in any file that uses the name.
    /// Elsewhere it may unless it stands between other words, with no hyphen (as a package's name
    /// has).
    fn may_be_meant_by(&self, judged: &JudgedPlace<'_>) -> bool {
        let setting = judged.place.setting;
        let is_deep_in_a_sentence =
            setting.contains(Setting::BETWEEN_WORDS) && !setting.contains(Setting::HYPHENATED);
        self.files.contains(&judged.mention.file) || self.is_anywhere && !is_deep_in_a_sentence
    }
}
