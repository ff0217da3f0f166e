//! Sorts the edits that leave only real words on both sides, such as `then` to `than`.
//!
//! The confidence of such an edit, the dictionary of phrases and the fitting of the phrase model
//! all start from this one sorting.

use super::{is_common, is_function_word, is_inflection_change, is_regional_variant, slip};

/// Groups of irregular forms that agree with different subjects or tenses.
const AGREEMENTS: [&[&str]; 8] = [
    &["is", "are", "be"],
    &["was", "were"],
    &["be", "been"],
    &["has", "have"],
    &["do", "does"],
    &["don't", "doesn't"],
    &["this", "these"],
    &["isn't", "aren't"],
];

/// The letters in which two accepted spellings of one word may differ, apart from those of dialects.
const SPELLINGS: [(&str, &str); 29] = [
    ("eabl", "abl"),
    ("ement", "ment"),
    ("eous", "ous"),
    ("eing", "ing"),
    ("eriz", "riz"),
    ("ical", "ic"),
    ("not", "'t"),
    ("tor", "ter"),
    ("oes", "os"),
    ("usse", "use"),
    ("ices", "exes"),
    ("ulae", "ulas"),
    ("ilst", "ile"),
    ("ngst", "ng"),
    ("tise", "tice"),
    ("ynch", "ync"),
    ("amming", "aming"),
    ("wards", "ward"),
    ("ussing", "using"),
    ("iassed", "iased"),
    ("earnt", "earned"),
    ("urnt", "urned"),
    ("eamt", "eamed"),
    ("eapt", "eaped"),
    ("spelt", "spelled"),
    ("spilt", "spilled"),
    ("farthe", "furthe"),
    ("insur", "ensur"),
    ("inquir", "enquir"),
];

/// What was the matter with the old text, going by the two words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RealWordEdit {
    /// A word was written twice: `the the`.
    Repeated,
    /// Another word was dropped.
    Extra,
    /// A word was added.
    Missing,
    /// `a` became `an`, or the reverse.
    Article,
    /// Both spellings are right: `useable` and `usable`, or `can't` and `cannot`.
    Variant,
    /// The word got another ending: `use` to `used`.
    Inflection,
    /// The word got another irregular form: `is` to `are`.
    Agreement,
    /// The new word is spelled nearly alike: `then` to `than`.
    LookAlike,
    /// It is simply another word, which is mostly a matter of style: `which` to `that`.
    Rewording,
}

impl RealWordEdit {
    /// Sorts the change of `old` to `new`, either of which may be empty. `is_doubled` says whether
    /// the old word stood beside a copy of itself.
    pub fn of(old: &str, new: &str, is_doubled: bool) -> Self {
        let agree = || AGREEMENTS.iter().any(|forms| forms.contains(&old) && forms.contains(&new));
        // A function word takes no regular ending, so `it` to `its` is no inflection.
        let has_function_word = || is_function_word(old) || is_function_word(new);
        let is_near = || slip::is_near(old, new) && strsim::osa_distance(old, new) <= 2;
        match (old, new) {
            (_, "") if is_doubled => Self::Repeated,
            (_, "") => Self::Extra,
            ("", _) => Self::Missing,
            ("a", "an") | ("an", "a") => Self::Article,
            _ if are_both_right(old, new) => Self::Variant,
            _ if is_inflection_change(old, new) && (agree() || !has_function_word()) => {
                Self::Inflection
            }
            _ if agree() => Self::Agreement,
            _ if is_near() && (has_function_word() || is_common(new)) => Self::LookAlike,
            _ => Self::Rewording,
        }
    }
}

/// Whether the two are accepted spellings of one word.
pub fn are_both_right(first: &str, second: &str) -> bool {
    let is_respelled = |&(one, other): &(&str, &str)| {
        (first.contains(one) || second.contains(one))
            && first.replace(one, other) == second.replace(one, other)
    };
    // In a very short word such letters are no ending: `dos` is no spelling of `does`.
    let have_stems = first.len().min(second.len()) > 3;
    is_regional_variant(first, second) || have_stems && SPELLINGS.iter().any(is_respelled)
}

#[cfg(test)]
mod tests {
    use super::RealWordEdit::{self, *};

    #[test]
    fn each_edit_has_its_kind() {
        for (old, new, kind) in [
            ("on", "", Extra),
            ("", "be", Missing),
            ("a", "an", Article),
            ("queueing", "queuing", Variant),
            ("initialise", "initialize", Variant),
            ("learnt", "learned", Variant),
            ("focussing", "focusing", Variant),
            ("farther", "further", Variant),
            ("use", "used", Inflection),
            ("is", "are", Agreement),
            ("it", "its", LookAlike),
            ("here", "there", LookAlike),
            ("dos", "does", LookAlike),
            ("which", "that", Rewording),
        ] {
            assert_eq!(RealWordEdit::of(old, new, false), kind, "{old} to {new}");
        }
        assert_eq!(RealWordEdit::of("the", "", true), Repeated);
    }
}
