//! Decides which tree the text of an editor belongs to.

use crate::Settings;
use crate::opened_tree::Kind;
use crate::opener::{Location, Opener, Purpose};
use crate::tree::git::Git;
use crate::tree::{self, Accepted, commit_message};
use std::env;
use std::path::{Path, PathBuf};

/// Where a text is judged.
#[derive(Clone, PartialEq, Eq)]
pub struct Placement {
    /// The absolute path of its file, which holds no link and need not exist.
    pub place: PathBuf,
    pub location: Location,
}

impl Placement {
    /// Places the file at an absolute path as `check` does if it runs in the nearest of the `folders`
    /// that the user works in. A file that is in none of them and in no repository stands alone.
    pub fn of_file(path: &Path, folders: &[PathBuf]) -> Self {
        let place = path.canonicalize().unwrap_or_else(|_| tree::with_real_folder(path));
        let folders = Vec::from_iter(folders.iter().flat_map(|folder| folder.canonicalize()));
        let location = match commit_message::is_named_so(&place) {
            true => location_of_message(&place, folders),
            false => location_of_file(&place, &folders),
        };
        let root = place.parent().unwrap_or(&place).to_owned();
        Self { location: location.unwrap_or(Location { kind: Kind::LoneFiles, root }), place }
    }

    /// Places a text that has no file. It is plain prose and stands alone, with the configuration of
    /// the first of the `folders`.
    pub fn of_nameless(folders: &[PathBuf]) -> Self {
        let folder = folders.first().cloned().unwrap_or_else(env::temp_dir);
        let place = tree::with_real_folder(&folder.join(tree::PLAIN_TEXT_PATH));
        let root = place.parent().unwrap_or(&place).to_owned();
        Self { location: Location { kind: Kind::LoneFiles, root }, place }
    }

    /// Why the tree would not list the file if it were saved, if it would not.
    pub fn why_unlisted(&self) -> Option<&'static str> {
        let Location { kind, root } = &self.location;
        let path = self.place.strip_prefix(root).ok()?;
        match kind {
            _ if commit_message::is_named_so(path) => None,
            _ if tree::is_of_version_control(path) => Some("it belongs to version control"),
            Kind::WorkTree => Git::at(root).ignores(path).then_some("git ignores it"),
            Kind::Plain => tree::is_ignored(root, path).then_some("a .gitignore file names it"),
            Kind::Bare | Kind::LoneFiles => None,
        }
    }

    /// The files that may say how the text is checked, whether or not they exist.
    pub fn configuration(&self, settings: &Settings) -> Vec<PathBuf> {
        let at_top = Accepted::files_in(&self.location.root);
        let ignore_files = self.folders().map(|folder| folder.join(".gitignore"));
        let outer = [&settings.overrides.file, &settings.overrides.user_file];
        let outer = outer.into_iter().flatten().cloned();
        at_top.chain(self.inner_configuration()).chain(ignore_files).chain(outer).collect()
    }

    /// The part of the [configuration](Self::configuration) that a tree reads only if it lists it.
    pub(super) fn inner_configuration(&self) -> Vec<PathBuf> {
        let Some(root) = self.location.project() else { return Vec::new() };
        let below_top = self.folders().filter(|folder| *folder != root).map(Path::to_owned);
        let for_settings = self.folders().flat_map(Accepted::settings_folders_in);
        below_top.chain(for_settings).flat_map(|folder| Accepted::files_in(&folder)).collect()
    }

    /// The folders of the tree that the file lies in. A commit message lies at the top.
    fn folders(&self) -> impl Iterator<Item = &Path> {
        let root = &self.location.root;
        let parent = self.place.parent().filter(|_| !commit_message::is_named_so(&self.place));
        parent.unwrap_or(root).ancestors().take_while(move |folder| folder.starts_with(root))
    }
}

fn location_of_file(place: &Path, folders: &[PathBuf]) -> Option<Location> {
    let repository = tree::work_tree_of(place);
    let holding = folders.iter().map(PathBuf::as_path).filter(|folder| place.starts_with(folder));
    let current = holding.chain(repository).max_by_key(|folder| folder.as_os_str().len())?;
    Some(Opener::new(current, &Settings::default(), Purpose::Texts).locate(place))
}

/// The message of a submodule or of a linked work tree lies in the folder of another repository. git
/// starts the editor in the right one.
fn location_of_message(place: &Path, mut folders: Vec<PathBuf>) -> Option<Location> {
    folders.splice(..0, env::current_dir().and_then(|folder| folder.canonicalize()));
    let mut repositories = folders.iter().filter_map(|folder| tree::work_tree_of(folder));
    let owner = repositories.find(|root| Git::at(root).holds_own(place));
    let root = owner.or_else(|| tree::work_tree_of(place))?;
    Some(Location { kind: Kind::WorkTree, root: root.to_owned() })
}
