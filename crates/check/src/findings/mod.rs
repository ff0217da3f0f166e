//! The ways to give out the findings of a check: as text, as JSON, as SARIF, as annotations or as
//! a patch.

mod acceptable;
mod github;
mod json;
mod listing;
mod name;
mod patch;
mod position;
mod sarif;
mod text;

pub use acceptable::acceptable;
pub use listing::{ListedFile, why_excluded};
pub use name::Name;

use crate::rewrite::Correction;
use crate::{Finding, FindingKind};
use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;

/// A file that has findings.
pub struct CheckedFile {
    /// The path as the user would type it in the current folder.
    pub path: String,
    /// The path from the top of the repository, as `git apply` and code hosts expect it.
    pub project_path: Vec<u8>,
    /// The absolute path, which holds no link.
    pub place: PathBuf,
    /// The text that was judged.
    pub text: Vec<u8>,
    /// The findings in the file, in order and without overlaps.
    pub findings: Vec<Finding>,
}

impl CheckedFile {
    /// A correction of this file that changes nothing yet.
    pub fn unchanged(&self) -> Correction {
        Correction {
            path: self.path.clone(),
            project_path: self.project_path.clone(),
            place: self.place.clone(),
            before: self.text.clone(),
            after: self.text.clone(),
            mistakes: 0,
        }
    }

    /// Writes one finding as [`Format::Text`] does, between the lines before and after it.
    pub fn write_in_context(
        &self,
        finding: &Finding,
        colour: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        text::write_in_context(self, finding, colour, out)
    }
}

/// A way to write out findings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each finding with its line and corrections, for a person
    #[default]
    Text,
    /// One object a line
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for a GitHub workflow
    Github,
    /// The automatic corrections, for `git apply`
    Patch,
}

impl Format {
    /// Whether the format says which findings are automatic, so that they must be confirmed.
    pub fn shows_automatic(self) -> bool {
        matches!(self, Self::Json | Self::Sarif | Self::Patch)
    }

    /// Writes the findings of these files, or for a patch the corrections. Only the text has any
    /// use for `colour`.
    pub fn write(
        self,
        files: &[CheckedFile],
        corrections: &[Correction],
        colour: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        match self {
            Self::Text => Ok(files.iter().try_for_each(|file| text::write(file, colour, out))?),
            Self::Json => files.iter().try_for_each(|file| json::write(file, out)),
            Self::Sarif => sarif::write(files, out),
            Self::Github => files.iter().try_for_each(|file| github::write(file, out)),
            Self::Patch => corrections.iter().try_for_each(|file| patch::write(file, out)),
        }
    }
}

/// Says what to do about a finding, as in "`wich` should be `which` or `with`".
fn advice(finding: &Finding) -> String {
    let choices = finding.corrections.iter().map(|right| match right.as_str() {
        "" => "removed".to_owned(),
        right => format!("`{right}`"),
    });
    match &choices.collect::<Vec<_>>()[..] {
        [] => format!("`{}` looks wrong", finding.text),
        [only] => format!("`{}` should be {only}", finding.text),
        [others @ .., last] => {
            format!("`{}` should be {} or {last}", finding.text, others.join(", "))
        }
    }
}

/// The advice followed by its reason, for the formats that have one message for a finding.
pub fn message(finding: &Finding) -> String {
    format!("{}. {}", advice(finding), finding.reason)
}

fn title(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Word => "Misspelled word",
        FindingKind::Phrase => "Wrong word in its sentence",
    }
}

#[cfg(test)]
mod tests;
