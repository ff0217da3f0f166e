//! What one `ingest`, `mine`, `merge`, `forget` or `retire` did.

use std::str::FromStr;

/// What became of one source in a run. The sources of a `merge` are its shards.
#[derive(Debug, Clone, Default)]
pub struct RunSource {
    pub location: String,
    pub status: SourceStatus,
    pub new_items: u64,
    pub removed_items: u64,
    pub error: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SourceStatus {
    Read,
    #[default]
    Unchanged,
    /// The source lacks mail that is stored, or the run removed items of it.
    Shrunk,
    Failed,
    /// The run retired the source, or could not read it because it is retired.
    Retired,
}

/// A run as the user names it on the command line: by its id, or as `last`.
#[derive(Debug, Clone, Copy)]
pub enum RunName {
    Id(i64),
    Last,
}

impl FromStr for RunName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            name if name.eq_ignore_ascii_case("last") => Ok(Self::Last),
            id => id.parse().map(Self::Id).or(Err("expected the id of a run, or `last`")),
        }
    }
}
