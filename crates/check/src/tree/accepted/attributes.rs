//! Reads what `.gitattributes` files say with `linguist-vendored` and `linguist-generated`.

use super::folders_of;
use gix::glob::pattern::Case;
use gix::glob::{Pattern, wildmatch};
use gix_attributes::StateRef;
use gix_attributes::parse::Kind;
use rustc_hash::FxHashMap;
use typomine_text::Exclusion;

pub const NAMES: [(&str, Exclusion); 2] =
    [("linguist-vendored", Exclusion::Vendored), ("linguist-generated", Exclusion::Generated)];

/// One attribute as a line sets it: on, off, or back to unspecified.
type Assignment = (Exclusion, Option<bool>);

#[derive(Default)]
pub struct Attributes {
    /// The lines of each folder's file that set one of the attributes, in order.
    by_folder: FxHashMap<String, Vec<(Pattern, Assignment)>>,
    /// The lines of `.git/info/attributes`, which override all others.
    overriding: Vec<(Pattern, Assignment)>,
    /// Whether git compares paths without regard to case.
    pub ignores_case: bool,
    /// What each macro, defined as `[attr]NAME ...`, stands for.
    macros: FxHashMap<String, Vec<Assignment>>,
}

impl Attributes {
    /// Adds a file that holds for one folder. It overrides those that were added for that folder.
    pub fn add(&mut self, folder: &str, text: &str) {
        let lines = self.parse(text);
        self.by_folder.entry(folder.to_owned()).or_default().extend(lines);
    }

    pub fn add_overriding(&mut self, text: &str) {
        self.overriding = self.parse(text);
    }

    /// As in git, a line that makes no sense is passed over.
    fn parse(&mut self, text: &str) -> Vec<(Pattern, Assignment)> {
        let mut lines = Vec::new();
        for (kind, attributes, _) in gix_attributes::parse(text.as_bytes()).flatten() {
            let mut assignments = Vec::new();
            for attribute in attributes.flatten() {
                let name = attribute.name.as_str();
                let state = match attribute.state {
                    StateRef::Set => Some(true),
                    StateRef::Unset => Some(false),
                    StateRef::Value(value) => Some(value.as_bstr() != "false"),
                    StateRef::Unspecified => None,
                };
                let named = NAMES.iter().filter(|(known, _)| *known == name);
                assignments.extend(named.map(|&(_, exclusion)| (exclusion, state)));
                let expanded = self.macros.get(name).filter(|_| state == Some(true));
                assignments.extend(expanded.into_iter().flatten());
                // Keep only the last assignment of each attribute, which is the one that counts.
                // Nested macros then cannot make the list grow.
                let last = |(_, wanted)| {
                    assignments.iter().rfind(|assignment: &&Assignment| assignment.0 == wanted)
                };
                assignments = NAMES.into_iter().filter_map(last).copied().collect();
            }
            match kind {
                Kind::Macro(name) => _ = self.macros.insert(name.as_str().into(), assignments),
                Kind::Pattern(pattern) => {
                    lines.extend(
                        assignments.into_iter().map(|assignment| (pattern.clone(), assignment)),
                    );
                }
            }
        }
        lines
    }

    /// Whether the attribute for this exclusion is on or off for a file. The last matching line
    /// of the nearest folder decides.
    pub fn state(&self, path: &str, exclusion: Exclusion) -> Option<bool> {
        let case = if self.ignores_case { Case::Fold } else { Case::Sensitive };
        let in_folders = folders_of(path).rev();
        let in_folders =
            in_folders.filter_map(|(folder, inner)| Some((self.by_folder.get(folder)?, inner)));
        let mut files = [(&self.overriding, path)].into_iter().chain(in_folders);
        let deciding = files.find_map(|(lines, inner)| {
            let name_start = inner.rfind('/').map(|slash| slash + 1);
            let mode = wildmatch::Mode::NO_MATCH_SLASH_LITERAL;
            lines.iter().rfind(|(pattern, (assigned, _))| {
                *assigned == exclusion
                    && pattern.matches_repo_relative_path(
                        inner.into(),
                        name_start,
                        None,
                        case,
                        mode,
                    )
            })
        });
        deciding.and_then(|&(_, (_, state))| state)
    }
}
