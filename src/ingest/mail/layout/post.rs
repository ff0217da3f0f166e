//! A message as the layouts see it.

use crate::ingest::mail::mime::Decoded;
use crate::ingest::mail::{Format, envelope, scan, subject};
use crate::ingest::scope::Wanted;
use crate::model::{Message, Role, Sighting};

/// What pipermail puts before each attachment.
const NEXT_PART: &str = "-------------- next part --------------";

pub struct Post<'a> {
    pub message: &'a Message,
    pub format: Format,
    pub subject: &'a str,
    /// The first text part of the mail, without the blank lines at its start.
    pub body: &'a [u8],
    pub attachments: Vec<&'a [u8]>,
    /// Whether the archive replaced an attached patch with a link.
    pub lost_patch: bool,
    /// The hash in the separator that `git format-patch` wrote.
    pub hash: Option<String>,
    pub wanted: Wanted<'a>,
}

impl<'a> Post<'a> {
    pub fn new(
        decoded: &'a Decoded<'_>,
        format: Format,
        hash: Option<String>,
        wanted: Wanted<'a>,
    ) -> Self {
        let mut body = None;
        let mut attachments = Vec::new();
        let mut lost_patch = false;
        for text in &decoded.texts {
            let mut start = 0;
            for end in scan::lines_starting(text, NEXT_PART).chain([text.len()]) {
                let part = scan::skip_blank_lines(&text[start..end]);
                if scan::first_line(part).ends_with(b" was scrubbed...") {
                    lost_patch |= names_patch(part);
                } else if body.is_none() {
                    body = Some(part);
                } else {
                    attachments.push(part);
                }
                start = text.len() - scan::split_line(&text[end..]).1.len();
            }
        }
        let message = &decoded.message;
        let body = body.unwrap_or_default();
        let subject = message.subject.as_deref().unwrap_or_default();
        Self { message, format, subject, body, attachments, lost_patch, hash, wanted }
    }

    /// Starts a sighting with the project, author and date that the headers give.
    pub fn sighting(&self, role: Role, log: String) -> Sighting {
        Sighting {
            role,
            project: self.list_project().map(str::to_owned),
            author: self.message.author.clone(),
            date: self.message.date,
            log,
            ..Sighting::default()
        }
    }

    /// The project that the list is named after.
    fn list_project(&self) -> Option<&'a str> {
        let stem = || self.message.list.as_deref().and_then(subject::list_stem);
        self.message.list_project.as_deref().or_else(stem)
    }

    /// The name in the `Author:` line of `fields`.
    pub fn author(&self, fields: &[u8]) -> Option<String> {
        self.person(&scan::field(fields, "Author:")?)
    }

    /// The name in the value of a field. If the archive garbled it, as in `D?v One`, and it matches
    /// the sender's `Dév One`, the sender's name is used.
    pub fn person(&self, value: &str) -> Option<String> {
        let name = envelope::person(value)?;
        let is_kept = |c: &char| c.is_ascii() && *c != '?';
        let sender = self.message.author.as_ref().filter(|sender| {
            name.contains('?') && sender.chars().filter(is_kept).eq(name.chars().filter(is_kept))
        });
        sender.cloned().or(Some(name))
    }

    /// The project that LLVM's mailers put first in the subject.
    pub fn project_tag(&self) -> Option<String> {
        let (tag, _) = subject::split_tag(self.without_list_tag(self.subject))?;
        (!tag.is_empty() && !tag.contains(' ')).then(|| tag.to_lowercase())
    }

    /// Removes the list's tag from a subject. A tag that does not end like `-commits` is recognised
    /// if it is the list's name, or if a second tag and a revision follow, as in
    /// `[list] [llvm] r123 - x`.
    pub fn without_list_tag(&self, subject: &'a str) -> &'a str {
        let bare = subject::bare(subject);
        let Some((tag, rest)) = subject::split_tag(bare) else { return bare };
        let is_list = self.message.list.as_ref().is_some_and(|list| list.eq_ignore_ascii_case(tag));
        match subject::split_tag(rest) {
            Some((_, title)) if is_list || subject::committed_title(title).is_some() => rest,
            _ => bare,
        }
    }
}

fn names_patch(stub: &[u8]) -> bool {
    let field = |name: &str| scan::field(stub, name).unwrap_or_default().to_lowercase();
    let name = field("Name:");
    let kind = field("Type:");
    ["patch", "diff"].iter().any(|word| name.contains(&format!(".{word}")) || kind.ends_with(word))
}
