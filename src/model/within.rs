//! A choice of changes by project and date.

use crate::period::Period;

/// The changes whose fixes are counted.
#[derive(Debug, Clone, Default)]
pub struct Within {
    /// The chosen projects. An empty list chooses every project.
    pub projects: Vec<String>,
    pub since: Option<Period>,
}

impl Within {
    pub fn is_everything(&self) -> bool {
        self.projects.is_empty() && self.since.is_none()
    }

    pub fn start(&self) -> Option<i64> {
        self.since.map(|period| period.start)
    }
}
