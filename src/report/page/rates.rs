//! Works out how often changes fix a typo, allowing for diffs that were not searched.
//!
//! The rate of announced fixes is taken over all changes, since every change that announces a fix
//! is searched. The rate of silent fixes is taken over only those unannounced changes that were
//! searched.

use super::table::Table;
use crate::report::figures::{Manner, Overview, Share};
use typomine_text::thousands;

pub struct Rates {
    pub all_searched: bool,
    /// The number of changes that fix a typo. Unless every change was searched, only those that
    /// announce their fix are counted.
    pub fixing: u64,
    pub silently_fixing: u64,
    pub silent_fixes: u64,
}

impl Rates {
    pub fn new(all: &Overview, manners: &[Manner]) -> Self {
        let silent = manners.iter().find(|manner| manner.kind == "silent");
        let (silently_fixing, silent_fixes) =
            silent.map_or((0, 0), |manner| (manner.changes, manner.fixes));
        let all_searched = all.searched_changes == all.changes;
        Self {
            all_searched,
            fixing: all.fixing_changes - if all_searched { 0 } else { silently_fixing },
            silently_fixing,
            silent_fixes,
        }
    }
}

pub fn rate_table(by: &'static str, groups: impl Iterator<Item = (String, Share)>) -> Table {
    let rows = groups.map(|(name, share)| {
        let rate = |percent: Option<f64>| {
            percent.map_or("–".to_owned(), |percent| format!("{percent:.2}%"))
        };
        let announced = (share.changes > 0).then_some(share.announced_percent);
        [
            name,
            thousands(share.changes),
            thousands(share.searched),
            rate(announced),
            rate(share.silent_percent),
        ]
    });
    let mut table = Table::new([by, "Changes", "Searched", "Announced", "Silent"], rows);
    table.note = Some(
        "Announced: of all changes, the share that fix a typo and say so in the log. Silent: of the \
         changes whose diff was searched and whose log mentions no typo, the share that fix one \
         anyway. A dash means that there were no changes to take a share of.",
    );
    table
}
