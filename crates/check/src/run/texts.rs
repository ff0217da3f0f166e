//! Opens the tree for a text that is no file of it: standard input, or a commit message.

use crate::opened_tree::{Asked, Kind, Tree};
use crate::opener::{Location, Opener, Purpose};
use crate::tree::{self, commit_message, decoded_path};
use anyhow::Result;
use std::path::PathBuf;

/// What standard input is called, if it has no name.
const STDIN: &str = "<stdin>";

pub struct GivenText {
    pub text: Vec<u8>,
    /// The absolute path of the file that the text is or stands for, if it has one.
    pub place: Option<PathBuf>,
    pub is_commit_message: bool,
}

/// A tree that reports only on a given text.
pub struct TreeWithText {
    pub tree: Tree,
    /// The text's path from the root.
    pub path: PathBuf,
    /// The absolute path by which the user knows the text.
    pub place: PathBuf,
}

impl GivenText {
    pub fn open(self, opener: &Opener<'_>) -> Result<TreeWithText> {
        let repository = opener.repository.clone();
        let opener =
            Opener { repository, is_staged: false, base: None, purpose: Purpose::Texts, ..*opener };
        // A text that has no place in a project is judged by the repository that the user is in.
        let here = || match &opener.repository {
            Some(_) => opener.locate(opener.current),
            None => Location { kind: Kind::LoneFiles, root: opener.current.to_owned() },
        };
        let location = match &self.place {
            Some(place) if !self.is_commit_message => opener.locate(place),
            Some(place) if !opener.repository.as_ref().is_some_and(|git| git.holds_own(place)) => {
                let root = tree::work_tree_of(place).map(PathBuf::from);
                root.map_or_else(here, |root| Location { kind: Kind::WorkTree, root })
            }
            _ => here(),
        };
        let path = match &self.place {
            _ if self.is_commit_message => commit_message::PATH.to_owned(),
            Some(place) => decoded_path(place.strip_prefix(&location.root).unwrap_or(place)),
            None => tree::PLAIN_TEXT_PATH.to_owned(),
        };
        let mut tree = opener.open(&location, &[])?;
        tree.set_text(&path, self.text);
        tree.asked = Asked { paths: [path.clone()].into(), changes: None };
        let place = self.place.unwrap_or_else(|| opener.current.join(STDIN));
        Ok(TreeWithText { tree, path: path.into(), place })
    }
}
