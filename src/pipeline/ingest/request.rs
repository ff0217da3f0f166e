//! What the user asked of one `ingest`.

use crate::ingest::location;
use crate::ingest::scope::Options;
use jiff::Timestamp;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::path::PathBuf;

pub struct Request {
    /// The name of the command, `ingest` or `mine`, for the record of the run.
    pub command: &'static str,
    /// The sources as the user named them: paths, URLs, or `-` for standard input.
    pub sources: Vec<OsString>,
    /// The list that `--from` named. Its lines are among `sources`.
    pub list: Option<SourceList>,
    /// The revisions to read of each git repository. An empty list means `HEAD`.
    pub revisions: Vec<String>,
    pub options: Options,
    /// The name for the changes of every source.
    pub project: Option<String>,
    pub origins: bool,
    /// Whether to remove the stored items that the sources no longer hold.
    pub prune: bool,
}

pub struct SourceList {
    pub path: PathBuf,
    /// Why the list gave no sources. The run is recorded all the same, as a failed one.
    pub failure: Option<String>,
}

impl Request {
    /// The options that were given, for the record of the run. The sources are not among them,
    /// since a URL may hold secrets.
    pub fn recorded_options(&self) -> Value {
        let Options { period, all_commits, keywords, excludes } = &self.options;
        let day = |second| {
            Timestamp::from_second(second).ok().map(|time| time.strftime("%F").to_string())
        };
        let mut options = json!({
            "from": self.list.as_ref().map(|list| location::of_name(list.path.as_os_str())),
            "rev": self.revisions,
            "since": day(period.start),
            "until": day(period.end.saturating_sub(1)),
            "all_commits": all_commits,
            "keyword": keywords,
            "exclude": excludes,
            "origins": self.origins,
            "project": self.project,
            "prune": self.prune,
        });
        if let Some(options) = options.as_object_mut() {
            options.retain(|_, value| ![json!(null), json!(false), json!([])].contains(value));
        }
        options
    }
}
