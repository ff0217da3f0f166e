//! A change, and the places where it was seen.

use crate::patch::FilePatch;
use crate::patch::log::Verb;
use jiff::Timestamp;

/// One commit or mailed patch, as it appears in one source.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sighting {
    pub role: Role,
    /// The project's name, such as `cfe` or `polly`. It never identifies a change.
    pub project: Option<String>,
    /// The Subversion revision.
    pub revision: Option<i64>,
    /// The whole git hash, in lower case.
    pub sha: Option<String>,
    /// The review that a proposal belongs to: `D1234`, or `owner/repository#77`.
    pub review: Option<String>,
    /// The address of a web page that shows the change.
    pub url: Option<String>,
    /// A name or login, never an e-mail address.
    pub author: Option<String>,
    pub date: Option<Timestamp>,
    /// A hash of who wrote a commit and when, which a rebase or cherry-pick leaves as it is.
    pub authorship: Option<u32>,
    /// The title and then the rest of the description, without any list of files.
    pub log: String,
    /// Whether this is the second or a later mail of a commit that was split over several. Such a
    /// mail has no log, so its subject is used as one.
    pub is_later_part: bool,
    /// The changed files. It is `None` if the diff was not wanted, and so was not read.
    pub patch: Option<Vec<FilePatch>>,
}

/// How a change was seen, most trustworthy first.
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
pub enum Role {
    Commit,
    CommitMail,
    PullRequest,
    Review,
    #[default]
    Patch,
}

impl Role {
    pub fn is_landed(self) -> bool {
        self <= Self::CommitMail
    }
}

/// A commit or mailed patch, however often it was seen. It is described by its best sighting.
/// Where that lacks a revision, sha or URL, a `*_from` field is the id of a sighting that has it.
#[derive(Debug, Default, PartialEq)]
pub struct Change {
    pub id: i64,
    pub revision_from: Option<i64>,
    pub sha_from: Option<i64>,
    pub url_from: Option<i64>,
    pub announced: bool,
    pub fate: Fate,
}

/// Whether a change was reverted, and whether it reverts, restores or copies another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fate {
    /// Whether the change was undone, and has not been restored since.
    pub reverted: bool,
    /// What the change does to an earlier one, according to its own log.
    pub verb: Option<Verb>,
}
