//! Which changes of a source are read, and which of them are mined.
//!
//! A source remembers the [`Options`] of every run that read it, and its [`Scope`] is their
//! union. So wider options add, and narrower ones remove nothing.

use crate::period::Period;
use anyhow::{Context, Result};
use globset::{Glob, GlobSet, GlobSetBuilder};
use jiff::Timestamp;
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use typomine_text::pattern;

/// A quick first test: every announcement holds one of these. It is far faster than `ANNOUNCEMENT`,
/// which matters because every log is searched.
static KEYWORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)typo|spel|tfix"));

static ANNOUNCEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        // `typo` may be a word of a name, as in `FixTypos`, but does not count in `securitypolicy`.
        r"(?i)(?:^|[^a-z]|fix|fixe[ds])typo(?:graphic|fix|[a-z]{0,3}(?:[^a-z]|$))",
        r"|(?-i:Typo[A-Z]|[a-z]Typos?(?:[^a-z]|$))",
        r"|spelling|mis+pel|spello|codespell|spell.?check|(?-u:\btfix\b)"
    ))
});

/// The options of one `ingest`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub period: Period,
    pub all_commits: bool,
    pub keywords: Vec<String>,
    pub excludes: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { period: Period::ALWAYS, all_commits: false, keywords: vec![], excludes: vec![] }
    }
}

impl Options {
    /// Whether these options read everything that `other` would.
    pub fn covers(&self, other: &Self) -> bool {
        self.period.covers(other.period)
            && self.all_commits >= other.all_commits
            && other.keywords.iter().all(|keyword| self.keywords.contains(keyword))
            && self.excludes.iter().all(|glob| other.excludes.contains(glob))
    }
}

#[derive(Debug)]
pub struct Scope(Vec<Rule>);

#[derive(Debug)]
struct Rule {
    period: Period,
    all_commits: bool,
    keywords: Vec<Regex>,
    excludes: GlobSet,
}

impl Scope {
    pub fn new(runs: &[Options]) -> Result<Self> {
        let rule = |options: &Options| -> Result<Rule> {
            Ok(Rule {
                period: options.period,
                all_commits: options.all_commits,
                keywords: options.keywords.iter().map(|k| keyword(k)).collect::<Result<_>>()?,
                excludes: exclusions(&options.excludes)?,
            })
        };
        runs.iter().map(rule).collect::<Result<_>>().map(Self)
    }

    /// Whether some run asked for the diffs of commits that announce no fix.
    pub fn has_silent_commits(&self) -> bool {
        self.0.iter().any(|rule| rule.all_commits)
    }

    /// What is wanted from an item of this date, or `None` if it is not to be read at all.
    pub fn at(&self, date: Option<Timestamp>) -> Option<Wanted<'_>> {
        let wanted = Wanted { scope: self, date };
        wanted.rules().next().is_some().then_some(wanted)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Wanted<'a> {
    scope: &'a Scope,
    date: Option<Timestamp>,
}

impl<'a> Wanted<'a> {
    fn rules(self) -> impl Iterator<Item = &'a Rule> {
        self.scope.0.iter().filter(move |rule| rule.period.contains(self.date))
    }

    /// Whether the log says that it fixes spelling.
    pub fn announces(self, log: &str) -> bool {
        KEYWORD.is_match(log) && ANNOUNCEMENT.is_match(log)
            || self.rules().flat_map(|rule| &rule.keywords).any(|keyword| keyword.is_match(log))
    }

    /// Whether the diff that goes with this log is worth reading.
    pub fn patch(self, log: &str) -> bool {
        self.rules().any(|rule| rule.all_commits) || self.announces(log)
    }

    pub fn file(self, path: &str, announced: bool) -> bool {
        self.rules().any(|rule| (announced || rule.all_commits) && !rule.excludes.is_match(path))
    }
}

pub fn keyword(pattern: &str) -> Result<Regex> {
    Ok(RegexBuilder::new(pattern).case_insensitive(true).build()?)
}

/// Compiles the patterns of `--exclude`. Each matches a file or folder at any depth, since mail
/// puts prefixes before paths.
pub fn exclusions(patterns: &[String]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let stem = pattern.trim_start_matches("./").trim_matches('/');
        for glob in [format!("**/{stem}"), format!("**/{stem}/**")] {
            set.add(Glob::new(&glob).with_context(|| format!("bad pattern {pattern}"))?);
        }
    }
    Ok(set.build()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_excluded_at_any_depth() {
        let options = Options { excludes: vec!["test/".into()], ..Options::default() };
        let scope = Scope::new(&[options]).unwrap();
        let wanted = scope.at(None).unwrap();
        assert!(!wanted.file("test/a.c", true) && !wanted.file("clang/test/b/a.c", true));
        assert!(wanted.file("latest/a.c", true));
    }

    #[test]
    fn typo_announces_only_as_a_word() {
        let scope = Scope::new(&[Options::default()]).unwrap();
        let announces = |log| scope.at(None).unwrap().announces(log);
        for log in ["Typo", "doc:typos.", "fixtypo", "FixTypos", "fix_typo", "Typographical error"]
        {
            assert!(announces(log), "{log}");
        }
        for log in ["Load the securitypolicy", "Use EmptyPool", "Better typography", "A typology"] {
            assert!(!announces(log), "{log}");
        }
    }

    #[test]
    fn keywords_add_to_the_built_in_ones() {
        let options = Options { keywords: vec!["wfix".into()], ..Options::default() };
        let scope = Scope::new(&[options]).unwrap();
        let wanted = scope.at(None).unwrap();
        assert!(wanted.announces("WFIX") && wanted.announces("open.2: tfix"));
        assert!(!wanted.announces("hotfix"));
    }
}
