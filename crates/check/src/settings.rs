//! What holds for every tree that a caller checks.

use crate::predict::CorpusAndOwn;
use crate::tree::Overrides;
use crate::{Entry, Review, cache};
use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use typomine_text::lexicon::SlipRates;

#[derive(Clone, Default)]
pub struct Settings {
    /// The configuration that does not come from the tree's own files.
    pub overrides: Overrides,
    /// typomine's cache folder. It makes later runs quicker, and changes no finding.
    pub cache: Option<PathBuf>,
    pub learned: Arc<Learned>,
}

impl Settings {
    /// The settings with the user's cache folder, and the user's own file of accepted words.
    pub fn from_environment() -> Self {
        let named = env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
        let folder = named.map(PathBuf::from).or_else(dirs::config_dir);
        let user_file = folder.map(|folder| folder.join("typomine").join("config.toml"));
        Self {
            overrides: Overrides { user_file, ..Overrides::default() },
            cache: cache::default_folder(),
            learned: Arc::default(),
        }
    }
}

/// What a database of the user's own adds to the embedded corpus. The default adds nothing.
#[derive(Default)]
pub struct Learned {
    pub(crate) entries: Vec<Entry>,
    pub(crate) reviews: Vec<Review>,
    pub(crate) knowledge: CorpusAndOwn,
    /// The embedded rates with the slips of the entries added, if there are entries.
    own_slips: Option<SlipRates>,
}

impl Learned {
    pub fn new(entries: Vec<Entry>, reviews: Vec<Review>) -> Self {
        let mut own_slips = None;
        for entry in &entries {
            let slips = own_slips.get_or_insert_with(|| SlipRates::embedded().clone());
            let fixes = entry.fixes.max(1) as u32;
            slips.add_fixes(&entry.misspelling, &entry.correction.to_lowercase(), fixes);
        }
        Self { knowledge: CorpusAndOwn::of(&entries), entries, reviews, own_slips }
    }

    pub(crate) fn slips(&self) -> &SlipRates {
        self.own_slips.as_ref().unwrap_or_else(|| SlipRates::embedded())
    }
}
