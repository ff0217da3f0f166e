//! Carries the correction that a person chose at one place over to the other places of that mistake.

use super::sheet::Sheet;
use crate::{Finding, FindingKind, Name, acceptable};
use typomine_text::Context;
use typomine_text::prose::with_capitals_of;
use typomine_text::word_file::fold;

pub struct Choice {
    /// The mistake as it was written.
    written: String,
    /// The word or phrase that tells it from other mistakes.
    mistake: Option<String>,
    replacement: String,
}

impl Choice {
    pub fn new(sheet: &Sheet, finding: &Finding, replacement: &str) -> Self {
        let mistake = acceptable(&sheet.file.text, finding);
        Self { written: finding.text.clone(), mistake, replacement: replacement.to_owned() }
    }

    /// The correction of another finding of the same mistake, with the capitals of its place.
    pub fn carried_to(&self, sheet: &Sheet, finding: &Finding) -> Option<String> {
        let Self { written, mistake, replacement } = self;
        let is_same = finding.text.eq_ignore_ascii_case(written)
            && mistake.is_some()
            && acceptable(&sheet.file.text, finding) == *mistake;
        let right = match finding.kind {
            _ if !is_same => return None,
            _ if finding.text == *written => replacement.clone(),
            // A capital that the mistake lacked belongs to the word, as in `Python`.
            FindingKind::Word if !written.contains(char::is_uppercase) => {
                with_capitals_of(&finding.text, replacement)
            }
            FindingKind::Word => with_capitals_of(&finding.text, &replacement.to_lowercase()),
            FindingKind::Phrase => {
                finding.corrections.iter().find(|right| fold(right) == fold(replacement))?.clone()
            }
        };
        sheet.admit(finding, &right).is_ok().then_some(right)
    }

    /// Does what [`Self::carried_to`] does, for a place that the person does not see. Names and held
    /// files are left for questions of their own, as is a string that an apostrophe could end.
    pub fn carried_unseen_to(&self, sheet: &Sheet, finding: &Finding) -> Option<String> {
        let is_plain = |right: &str| right.chars().all(|c| c.is_alphanumeric() || c == ' ');
        self.carried_to(sheet, finding).filter(|right| {
            !sheet.is_held
                && Name::of(&sheet.file.text, finding).is_none()
                && (finding.context != Context::String || is_plain(right))
        })
    }
}
