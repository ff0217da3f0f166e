//! What every source is reduced to: a [`Change`] with its log and, if it was mined, its hunks.

mod hunk;
pub mod log;
pub mod unified;

pub use hunk::{CONTEXT_LINES, FilePatch, Hunk, Line, Side};

use jiff::Timestamp;

/// One commit or mailed patch, as one source tells it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Change {
    pub role: Role,
    /// A label for people, such as `cfe` or `polly`. It never identifies a change.
    pub project: Option<String>,
    /// The Subversion revision.
    pub revision: Option<i64>,
    /// The whole git hash, in lower case.
    pub sha: Option<String>,
    /// The review that a proposal belongs to: `D1234`, or `owner/repository#77`.
    pub review: Option<String>,
    /// Where a browser shows it.
    pub url: Option<String>,
    /// A name or login, never an e-mail address.
    pub author: Option<String>,
    pub date: Option<Timestamp>,
    /// The title, then the rest of the description. No list of files.
    pub log: String,
    /// `None` when the diff was not wanted, and so not read.
    pub patch: Option<Vec<FilePatch>>,
}

crate::named_enum! {
    /// How a change was seen, most trustworthy first.
    #[derive(Default)]
    pub enum Role {
        Commit = "commit",
        CommitMail = "commit-mail",
        PullRequest = "pull-request",
        Review = "review",
        #[default]
        Patch = "patch",
    }
}

impl Role {
    pub fn is_landed(self) -> bool {
        self <= Self::CommitMail
    }
}

/// One mail or saved post.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    /// Equal for two records of one message: a hash of the Message-ID with the letters and
    /// digits of the subject or, with no id, of the content. Databases store it.
    pub key: u64,
    pub message_id: Option<String>,
    pub in_reply_to: Option<String>,
    pub list: Option<String>,
    pub subject: Option<String>,
    /// A name or login, never an e-mail address.
    pub author: Option<String>,
    pub date: Option<Timestamp>,
    pub kind: MessageKind,
}

crate::named_enum! {
    #[derive(Default)]
    pub enum MessageKind {
        Commit = "commit",
        PullRequest = "pull-request",
        Review = "review",
        Patch = "patch",
        Reply = "reply",
        #[default]
        Other = "other",
    }
}
