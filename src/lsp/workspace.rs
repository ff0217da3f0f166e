//! The open documents and their projects. It decides what must be judged again, and when.

use super::Reading;
use super::actions::diagnostics;
use super::client::{Client, Level, Progress};
use super::document::{Document, Footing, Verdict};
use super::projects::Projects;
use super::protocol::{Opened, Uri};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;
use typomine_check::{Location, Project, Settings};

/// After a document is opened or saved, its tree is searched for changed files after this
/// time. The wait lets one look serve a burst of such events.
const LOOK_AFTER_FILE_EVENT: Duration = Duration::from_millis(500);

/// While the user types, the tree is looked at this often.
const LOOK_WHILE_TYPING: Duration = Duration::from_secs(30);

const PUBLISH: &str = "textDocument/publishDiagnostics";

pub struct Workspace {
    pub client: Client,
    pub settings: Settings,
    folders: Vec<PathBuf>,
    /// The document that was changed last comes last.
    documents: Vec<Document>,
    projects: Projects,
    /// The sign of progress for each project that is being counted for the first time.
    counting: BTreeMap<Location, Progress>,
    /// The signs of progress that end once every document has its new diagnostics.
    ending: Vec<Progress>,
    /// The faults of the configuration that the user has been told of, and that are not mended.
    faults: BTreeSet<(Level, String)>,
}

impl Workspace {
    pub fn new(settings: Settings, projects: Projects) -> Self {
        Self {
            client: Client::default(),
            settings,
            folders: Vec::new(),
            documents: Vec::new(),
            projects,
            counting: BTreeMap::new(),
            ending: Vec::new(),
            faults: BTreeSet::new(),
        }
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.iter().find(|document| document.uri == *uri)
    }

    fn take_document(&mut self, uri: &Uri) -> Option<Document> {
        self.documents.extract_if(.., |document| document.uri == *uri).next()
    }

    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(added);
        self.renew_footings(|_| true);
    }

    pub fn open(&mut self, opened: Opened) {
        self.take_document(&opened.uri);
        let footing = Footing::of(&opened.uri, &self.folders, &self.settings);
        self.documents.push(Document::new(opened, footing));
        self.look_within(self.documents.len() - 1, LOOK_AFTER_FILE_EVENT);
        self.show_new_faults();
    }

    pub fn change(&mut self, uri: &Uri, version: i64, text: String) {
        if let Some(document) = self.take_document(uri) {
            self.documents.push(Document {
                version,
                text,
                may_be_stale: false,
                verdict: None,
                ..document
            });
            self.look_within(self.documents.len() - 1, LOOK_WHILE_TYPING);
        }
    }

    /// Logs a message that could not be followed.
    pub fn pass_over(&mut self, what: &str, cause: &str) {
        self.documents.iter_mut().for_each(|document| document.may_be_stale = true);
        self.client.log(&format!("passed over {what}: {cause}"));
    }

    pub fn save(&mut self, uri: &Uri) {
        if let Some(index) = self.index_of(uri) {
            self.look_within(index, LOOK_AFTER_FILE_EVENT);
        }
        self.follow_configuration();
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(Document { footing, text, .. }) = self.take_document(uri) else { return };
        // The project still counts the editor's text, which is right only if it was saved.
        let is_saved =
            || fs::read(&footing.placement.place).is_ok_and(|saved| saved == text.as_bytes());
        if footing.is_in_project() && !is_saved() {
            self.projects.read_again(&footing.placement.location);
        }
        self.client.notify(PUBLISH, json!({"uri": uri, "diagnostics": []}));
    }

    fn index_of(&self, uri: &Uri) -> Option<usize> {
        self.documents.iter().position(|document| document.uri == *uri)
    }

    /// Plans a look at the project of a document. A new project is counted at once.
    fn look_within(&mut self, document: usize, mut time: Duration) {
        let footing = &self.documents[document].footing;
        let location = &footing.placement.location;
        let Some(root) = location.project().filter(|_| footing.is_in_project()) else { return };
        if !self.projects.has(location) {
            let progress = self.client.begin_progress(&format!("Reading {}", root.display()));
            self.counting.insert(location.clone(), progress);
            time = Duration::ZERO;
        }
        self.projects.look_within(location, time);
    }

    /// Takes up any change of the configuration. Few editors report those, so its files are polled.
    pub fn follow_configuration(&mut self) {
        self.renew_footings(Footing::is_outdated);
    }

    fn renew_footings(&mut self, is_chosen: impl Fn(&Footing) -> bool) {
        for index in 0..self.documents.len() {
            let document = &mut self.documents[index];
            if is_chosen(&document.footing) {
                let footing = Footing::of(&document.uri, &self.folders, &self.settings);
                let old = std::mem::replace(&mut document.footing, footing);
                document.footing.is_ahead_of_project = true;
                document.verdict = None;
                // These are one project, unless the document has left it for another.
                self.projects.read_again(&old.placement.location);
                self.projects.read_again(&document.footing.placement.location);
                self.look_within(index, Duration::ZERO);
            }
        }
        self.show_new_faults();
    }

    fn show_new_faults(&mut self) {
        let faults = self.documents.iter().flat_map(|document| document.footing.faults()).collect();
        let known = std::mem::replace(&mut self.faults, faults);
        self.faults.difference(&known).for_each(|(level, text)| self.client.show(*level, text));
    }

    /// Drops the projects in which no document is open.
    pub fn drop_unused_projects(&mut self) {
        let is_used = |location: &Location| {
            self.counting.contains_key(location)
                || self.documents.iter().any(|document| is_in(document, location))
        };
        self.projects.retain(is_used);
    }

    pub fn start_due_looks(&mut self) {
        self.projects.start_due_looks();
    }

    pub fn end_look(&mut self, location: &Location, reading: Option<Box<Reading>>) {
        if reading.is_some() {
            let is_outdated = self.projects.is_look_outdated(location);
            for document in self.documents.iter_mut().filter(|document| is_in(document, location)) {
                document.footing.is_ahead_of_project &= is_outdated;
                document.verdict = None;
            }
        }
        if let Err(error) = self.projects.end_look(location, reading) {
            self.client.log(&format!("{error:#}"));
        }
        let Some(progress) = self.counting.remove(location) else { return };
        self.ending.push(progress);
        let warnings = self.projects.counted(location).map(|project| project.warnings());
        warnings.iter().flatten().for_each(|warning| self.client.log(&warning.text));
    }

    /// Whether every document has been judged and published.
    pub fn is_idle(&self) -> bool {
        let is_done = |document: &Document| document.verdict.is_some() && document.is_published;
        self.documents.iter().all(is_done)
    }

    /// Judges the document that has waited for the shortest time, since the user is looking at it.
    pub fn judge_next(&mut self) {
        if let Some(index) = self.documents.iter().rposition(|document| document.verdict.is_none())
        {
            self.judged_at(index);
        }
    }

    /// A document with its verdict, and with its project if that is counted.
    pub fn judged(&mut self, uri: &Uri) -> Option<(&mut Document, Option<&mut Project>, &Client)> {
        let index = self.index_of(uri)?;
        Some(self.judged_at(index))
    }

    fn judged_at(&mut self, index: usize) -> (&mut Document, Option<&mut Project>, &Client) {
        let location = &self.documents[index].footing.placement.location;
        let mut counted = self.projects.counted(location);
        if let Some(project) = &mut counted {
            // The words of the other unsaved texts count too. A failure shows when each is judged.
            let waiting = self.documents.iter().filter(|other| other.verdict.is_none());
            waiting
                .filter(|other| is_in(other, location))
                .for_each(|other| _ = other.enter(project));
        }
        let document = &mut self.documents[index];
        if document.verdict.is_none() {
            document.judge(counted.as_deref_mut());
        }
        (document, counted, &self.client)
    }

    /// Sends the verdicts that the editor lacks. One that a newer version has overtaken is gone by now.
    pub fn publish(&mut self) {
        for document in self.documents.iter_mut().filter(|document| !document.is_published) {
            let cause = match &document.verdict {
                None => continue,
                Some(Verdict::LeftOut(cause)) => Some(cause.clone()),
                Some(Verdict::Checked { .. }) => None,
            };
            if let Some(cause) = cause.as_ref().filter(|_| cause != document.logged_cause) {
                self.client.log(&format!("{} is not checked, because {cause}", document.uri.0));
            }
            let list = document.checked().map(|file| diagnostics(file, &self.client));
            let params = json!({
                "uri": document.uri,
                "version": document.version,
                "diagnostics": list.unwrap_or_default(),
            });
            self.client.notify(PUBLISH, params);
            document.logged_cause = cause;
            document.is_published = true;
        }
        if self.is_idle() {
            self.ending.drain(..).for_each(|progress| self.client.end_progress(progress));
        }
    }
}

fn is_in(document: &Document, location: &Location) -> bool {
    document.footing.is_in_project() && document.footing.placement.location == *location
}
