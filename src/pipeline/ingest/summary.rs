//! What one run did.

use super::job::OpenedRepository;
use crate::model::{Item, Problem};
use crate::pipeline::run::Removed;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use typomine_text::counted;

#[derive(Debug, Default)]
pub struct Summary {
    /// The number of sources that did not fail, whether or not they had anything new.
    pub read: u64,
    /// How many of the sources in `read` were not even opened, since they had not changed.
    pub unchanged: u64,
    /// The location of each source that failed, with the cause.
    pub failed: Vec<(String, String)>,
    /// The number of retired sources that could not be read, as expected.
    pub retired: u64,
    /// The files that were found in a folder and hold no mail.
    pub unrelated: Vec<String>,
    pub messages: u64,
    pub commits: u64,
    /// The number of stored items that were read again, for example because the options were wider.
    pub reread: u64,
    /// The location of each source that lacks stored mail, with the number of those messages.
    pub lost_mail: Vec<(String, u64)>,
    pub removed: Removed,
    /// The new locations of the sources that were renamed because another took their location.
    pub set_aside: Vec<String>,
    pub warnings: Vec<String>,
    /// For each source with problems, their number and the first cause.
    pub problems: BTreeMap<String, (u64, String)>,
    pub interrupted: bool,
    pub repositories: Vec<OpenedRepository>,
    /// With `--origins`, how many typos have a known origin, and how many typos there are.
    pub origins: Option<(u64, u64)>,
    /// The run's row of the `runs` view.
    pub run: Map<String, Value>,
}

/// A snapshot of the summary's counts, which is restored if provisional events are undone.
pub(super) struct Progress {
    source: String,
    messages: u64,
    reread: u64,
    problems: Option<(u64, String)>,
}

impl Summary {
    /// The error to exit with once everything else is done, if a source failed.
    pub fn failure(&self) -> Option<String> {
        let sources = counted(self.failed.len() as u64, "source", "sources");
        (!self.failed.is_empty()).then(|| format!("{sources} could not be read"))
    }

    pub fn problem_count(&self) -> u64 {
        self.problems.values().map(|(count, _)| count).sum()
    }

    /// The object that `--json` prints.
    pub fn to_json(&self) -> Value {
        let failed = self.failed.iter().map(|(at, error)| json!({"location": at, "error": error}));
        let shrunk =
            self.lost_mail.iter().map(|(at, lost)| json!({"location": at, "lost_messages": lost}));
        let mut object = Value::Object(self.run.clone());
        let options = object["options"].as_str().and_then(|text| serde_json::from_str(text).ok());
        object["options"] = options.unwrap_or_default();
        object["new_messages"] = self.messages.into();
        object["new_commits"] = self.commits.into();
        object["problems"] = self.problem_count().into();
        object["failed"] = failed.collect();
        object["shrunk"] = shrunk.collect();
        object
    }

    pub(super) fn progress(&self, source: &str) -> Progress {
        let Self { messages, reread, .. } = *self;
        let problems = self.problems.get(source).cloned();
        Progress { source: source.to_owned(), messages, reread, problems }
    }

    pub(super) fn go_back_to(&mut self, Progress { source, messages, reread, problems }: Progress) {
        (self.messages, self.reread) = (messages, reread);
        self.problems.remove(&source);
        self.problems.extend(problems.map(|problems| (source, problems)));
    }

    pub(super) fn add_problem(&mut self, source: &str, problem: &Problem) {
        let first = || (0, problem.reason.clone());
        self.problems.entry(source.to_owned()).or_insert_with(first).0 += 1;
    }

    pub(super) fn add_item(&mut self, source: &str, item: &Item) {
        *match (item.replaces, &item.message) {
            (Some(_), _) => &mut self.reread,
            (None, Some(_)) => &mut self.messages,
            (None, None) => &mut self.commits,
        } += u64::from(item.message.is_some() || !item.sightings.is_empty());
        item.problems.iter().for_each(|problem| self.add_problem(source, problem));
    }
}
