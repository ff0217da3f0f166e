//! Where a word stands, and whether it may be changed there.

use serde::{Deserialize, Serialize};

/// Where a word stands.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::AsRefStr,
    strum::EnumString,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Context {
    Prose,
    Comment,
    String,
    Identifier,
}

/// Whether a place may be rewritten without asking. The variants go from the most freedom to the
/// least, so the maximum over several places holds for all of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rewrite {
    /// The place is a comment or prose that the project wrote, and one correction is clear.
    Safe,
    /// The place is a sentence in a string, which a program or its tests may depend on, or it is a
    /// phrase that some sentence makes right.
    Unsafe,
    /// The place is code, a name or a path, or no correction is clear.
    Never,
}
