//! The metadata of a mail, without the patches in it.

use jiff::Timestamp;

/// One mail or saved post.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    /// A hash that is equal for two records of one message. It covers the Message-ID and the letters
    /// and digits of the subject or, if there is no id, the content. Databases store it.
    pub key: u64,
    pub message_id: Option<String>,
    pub in_reply_to: Option<String>,
    pub list: Option<String>,
    /// The project that the `List-Id` header names. It is not stored.
    pub list_project: Option<String>,
    /// Whether a header shows that a git hook sent the mail. It is not stored.
    pub is_from_hook: bool,
    pub subject: Option<String>,
    /// A name or login, never an e-mail address.
    pub author: Option<String>,
    pub date: Option<Timestamp>,
    pub kind: MessageKind,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::AsRefStr,
    strum::EnumString,
)]
#[strum(serialize_all = "kebab-case")]
pub enum MessageKind {
    Commit,
    PullRequest,
    Review,
    Patch,
    Reply,
    #[default]
    Other,
}
