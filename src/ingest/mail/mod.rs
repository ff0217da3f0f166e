//! Mail: archives, MIME, and the layouts of commit mail.
//!
//! [`open`] cuts a stream into records, and [`read`] turns one record into a message and its
//! sightings. Text stays as bytes until it is needed, since most diffs are never looked at.

mod archive;
mod date;
mod diff;
mod encoding;
mod envelope;
mod headers;
mod html;
mod layout;
mod mime;
mod recognise;
mod record;
mod saved_page;
mod scan;
mod separator;
mod stream;
mod subject;
mod window;

pub use archive::{Archive, open};
pub use recognise::obstacle;
pub use record::read;

use crate::model::{Message, Sighting};

/// The format of a file or stream of mail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "format-patch is the name of git's command")]
pub enum Format {
    Mbox,
    /// A text volume of a Mailman 2 archive.
    Pipermail,
    FormatPatch,
    /// One message, with no separator line.
    Message,
    /// A bare diff, or the output of `git log -p` or `git show`.
    Patch,
    /// Pipermail's HTML page for one message.
    Page,
    /// The text of a page, as copied from a browser.
    SavedPage,
    /// One of pipermail's listings. It holds no mail.
    Index,
}

impl Format {
    /// The value of `sources.kind`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mbox => "mbox",
            Self::Pipermail => "pipermail",
            Self::FormatPatch => "format-patch",
            Self::Message => "message",
            Self::Patch => "patch",
            Self::Page => "page",
            Self::SavedPage => "saved-page",
            Self::Index => "index",
        }
    }
}

/// One message as its archive holds it, without the blank lines after it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    /// The position of the record in its archive. The first is 1.
    pub number: u64,
    pub bytes: Vec<u8>,
}

/// A record that could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    pub number: u64,
    pub reason: String,
    pub loss: Loss,
}

/// How much of an archive is lost with a skipped record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    Record,
    /// The file is cut off or unreadable from this record on. The earlier records are sound.
    Rest,
    /// A compressed member failed its checksum. This record and all later ones may hold wrong
    /// letters, even those that were already handed out.
    Damage,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mail {
    pub message: Message,
    pub sightings: Vec<Sighting>,
    /// The reasons why the message could be read only in part.
    pub problems: Vec<String>,
}

/// Adds a problem, unless the mail already has it.
fn report(problems: &mut Vec<String>, problem: &str) {
    if !problems.iter().any(|known| known == problem) {
        problems.push(problem.to_owned());
    }
}

#[cfg(test)]
mod tests;
