//! A text that is open in the editor.

use super::client::Level;
use super::protocol::{Opened, Uri};
use anyhow::{Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use typomine_check::{CheckedFile, Placement, Project, Settings, Severity, why_excluded};

pub struct Document {
    pub uri: Uri,
    pub version: i64,
    pub text: String,
    /// Whether a message has been lost since the text came, which may have changed it.
    pub may_be_stale: bool,
    pub footing: Footing,
    /// What the checker made of the text. It is `None` until this version has been judged.
    pub verdict: Option<Verdict>,
    /// Whether the editor has been sent the verdict.
    pub is_published: bool,
    /// The cause that the editor's log last gave for not checking it.
    pub logged_cause: Option<String>,
}

pub enum Verdict {
    Checked {
        file: CheckedFile,
        /// Whether a grammar has been asked which findings are automatic.
        is_confirmed: bool,
    },
    /// Nothing is reported, for this cause.
    LeftOut(String),
}

/// What a document is judged by, apart from the other files of its project.
pub struct Footing {
    pub placement: Placement,
    /// Whether the text has no file, so that nothing tells its code from its prose.
    pub is_nameless: bool,
    /// Whether the configuration has changed since the project was counted.
    pub is_ahead_of_project: bool,
    why_unlisted: Option<&'static str>,
    /// The configuration alone, which judges the text for as long as its project is not counted.
    alone: Result<Project>,
    /// The files that the configuration may come from, each with the stamp that it had.
    sources: Vec<(PathBuf, Stamp)>,
}

/// The size and the date of a file, if it exists.
type Stamp = Option<(u64, SystemTime)>;

fn stamped(path: PathBuf) -> (PathBuf, Stamp) {
    let stamp = path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    (path, stamp)
}

impl Footing {
    pub fn of(uri: &Uri, folders: &[PathBuf], settings: &Settings) -> Self {
        let path = uri.path().filter(|path| !path.is_dir());
        let placement = match &path {
            Some(path) => Placement::of_file(path, folders),
            None => Placement::of_nameless(folders),
        };
        let mut sources =
            Vec::from_iter(placement.configuration(settings).into_iter().map(stamped));
        let alone = Project::open_alone(&placement, settings.clone());
        sources.extend(alone.iter().flat_map(Project::word_lists).map(stamped));
        let why_unlisted = placement.why_unlisted();
        let is_nameless = path.is_none();
        Self { placement, is_nameless, is_ahead_of_project: false, why_unlisted, alone, sources }
    }

    /// Whether the configuration has changed since it was read.
    pub fn is_outdated(&self) -> bool {
        self.sources.iter().any(|(path, stamp)| stamped(path.clone()).1 != *stamp)
    }

    /// Whether the text counts as a file of a project.
    pub fn is_in_project(&self) -> bool {
        self.why_unlisted.is_none() && self.placement.location.project().is_some()
    }

    /// What is wrong with the configuration.
    pub fn faults(&self) -> Vec<(Level, String)> {
        let warnings = match &self.alone {
            Ok(project) => project.warnings(),
            Err(error) => return vec![(Level::Error, format!("{error:#}"))],
        };
        let level =
            |severity| if severity == Severity::Error { Level::Error } else { Level::Warning };
        warnings.into_iter().map(|warning| (level(warning.severity), warning.text)).collect()
    }
}

impl Document {
    pub fn new(opened: Opened, footing: Footing) -> Self {
        let Opened { uri, version, text } = opened;
        Self {
            uri,
            version,
            text,
            may_be_stale: false,
            footing,
            verdict: None,
            is_published: false,
            logged_cause: None,
        }
    }

    /// Lets the text stand in for its file in a project.
    pub fn enter(&self, project: &mut Project) -> Result<()> {
        project.set_text(&self.footing.placement.place, self.text.as_bytes())
    }

    /// Judges the text by its counted project, or without one by itself.
    pub fn judge(&mut self, counted: Option<&mut Project>) {
        let judged = self.with_project(counted, |project, place| project.check(place));
        self.is_published = false;
        self.verdict = Some(match judged {
            Ok(Ok(file)) => Verdict::Checked { file, is_confirmed: false },
            Ok(Err(exclusion)) => Verdict::LeftOut(why_excluded(exclusion).into()),
            Err(error) => Verdict::LeftOut(format!("{error:#}")),
        });
    }

    /// The judged file, in which only those findings are automatic that `--write` would correct. There
    /// is none while the project is still to be counted, or has yet to follow a new configuration.
    pub fn confirmed(&mut self, counted: Option<&mut Project>) -> Option<&CheckedFile> {
        let is_provisional = counted.is_none() || self.footing.is_ahead_of_project;
        if self.footing.is_nameless || self.footing.is_in_project() && is_provisional {
            return None;
        }
        let mut verdict = self.verdict.take();
        if let Some(Verdict::Checked { file, is_confirmed: is_confirmed @ false }) = &mut verdict {
            let confirm = |project: &Project, _: &Path| {
                project.confirm(file);
                Ok(())
            };
            *is_confirmed = self.with_project(counted, confirm).is_ok();
        }
        self.verdict = verdict;
        match &self.verdict {
            Some(Verdict::Checked { file, is_confirmed: true }) => Some(file),
            _ => None,
        }
    }

    pub fn checked(&self) -> Option<&CheckedFile> {
        match self.verdict.as_ref()? {
            Verdict::Checked { file, .. } => Some(file),
            Verdict::LeftOut(_) => None,
        }
    }

    /// Calls `work` with the project that holds this text, and with its path there.
    fn with_project<T>(
        &mut self,
        counted: Option<&mut Project>,
        work: impl FnOnce(&Project, &Path) -> Result<T>,
    ) -> Result<T> {
        let Footing { placement, why_unlisted, alone, .. } = &mut self.footing;
        if let Some(cause) = why_unlisted {
            bail!(*cause);
        }
        let alone = alone.as_mut().map_err(|error| anyhow!("{error:#}"))?;
        let project = counted.unwrap_or(alone);
        project.set_text(&placement.place, self.text.as_bytes())?;
        work(project, &placement.place)
    }
}
