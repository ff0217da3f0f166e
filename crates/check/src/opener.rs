//! Opens the trees that the user's paths lie in.

use crate::cache::Key;
use crate::index::Indexer;
use crate::opened_tree::{Asked, Kind, Tree};
use crate::tree::git::{Changes, Git, GitSettings, Stored};
use crate::tree::{self, Accepted, Files, Folder, Listed, Listing, decoded_path};
use crate::{FindingKind, Settings};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Opens trees as seen from one folder.
pub struct Opener<'a> {
    /// The current folder. It is absolute and holds no links, like every path here.
    pub current: &'a Path,
    /// The repository that the current folder is in, or that the environment names.
    pub repository: Option<Git>,
    pub settings: &'a Settings,
    /// Whether the files are read from the index instead of the work tree.
    pub is_staged: bool,
    /// The revision whose merge base the tree is compared with.
    pub base: Option<&'a str>,
    /// A file that the command is about to overwrite. Its words do not count as accepted.
    pub output: Option<&'a Path>,
    pub purpose: Purpose,
    /// This is told how many files have been read, and how many there are.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// What will be judged, which decides what is worked out while each file is at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// No more than the words of the files.
    Words,
    /// The files that were asked about.
    Files,
    /// Texts that are not in the tree yet.
    Texts,
}

/// Which tree a path lies in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub(crate) kind: Kind,
    pub(crate) root: PathBuf,
}

impl Location {
    /// The top folder of the project, unless the files there are no project.
    pub fn project(&self) -> Option<&Path> {
        matches!(self.kind, Kind::WorkTree | Kind::Plain).then_some(&self.root)
    }

    /// A value that changes whenever a file of the tree is added, written or removed. No file is read
    /// for it. It is `None` if that cannot be told, as just after a file was written.
    pub fn stamp(&self) -> Option<u64> {
        let settings = Settings::default();
        let opener = Opener::new(&self.root, &settings, Purpose::Words);
        let tree = Tree::empty(self.kind, &self.root, opener.git_of(self));
        let (files, _) = opener.list(&tree, &mut Asked::default(), &[]).ok()?;
        let stamps = (0..files.paths().len()).map(|file| files.stamp(file));
        Some(Key::of(&(files.paths(), stamps.collect::<Option<Vec<_>>>()?)).short())
    }
}

/// Opens the tree of the folder or bare repository that `--for` names, to judge its words. The
/// command may be about to overwrite the file `output`.
pub fn open_tree(path: &Path, output: Option<&Path>, settings: &Settings) -> Result<Tree> {
    let open = || {
        let folder = fs::canonicalize(path)?;
        ensure!(folder.is_dir(), "it is not a folder");
        fs::read_dir(&folder)?;
        let output = output.and_then(|file| fs::canonicalize(file).ok());
        let opener =
            Opener { output: output.as_deref(), ..Opener::new(&folder, settings, Purpose::Words) };
        opener.open(&opener.locate(&folder), std::slice::from_ref(&folder))
    };
    open().with_context(|| format!("cannot read the tree {}", path.display()))
}

impl<'a> Opener<'a> {
    /// An opener of whole work trees, which pays no heed to git's environment variables.
    pub fn new(current: &'a Path, settings: &'a Settings, purpose: Purpose) -> Self {
        Self {
            current,
            repository: tree::work_tree_of(current).map(Git::at),
            settings,
            is_staged: false,
            base: None,
            output: None,
            purpose,
            progress: &|_, _| {},
        }
    }

    /// An opener for which the environment may name the repository and its index, as it may for git.
    pub fn of_environment(current: &'a Path, settings: &'a Settings, purpose: Purpose) -> Self {
        Self { repository: Git::of_environment(current), ..Self::new(current, settings, purpose) }
    }

    /// The top of the repository that the user is in, or else the current folder.
    pub fn project(&self) -> &Path {
        self.repository.as_ref().map_or(self.current, Git::root)
    }

    /// Makes a path absolute. A link that leads out of the current tree is not followed, since a
    /// shell's `*` or a hook may have named it.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let followed = fs::canonicalize(path);
        let in_place = tree::with_real_folder(&self.current.join(path));
        let stays_inside = followed.as_ref().is_ok_and(|target| target.starts_with(self.project()));
        if in_place.starts_with(self.project()) && in_place.is_symlink() && !stays_inside {
            return Ok(in_place);
        }
        // A file may be in git's index although it was deleted from the work tree.
        Ok(followed.or_else(|error| if self.is_staged { Ok(in_place) } else { Err(error) })?)
    }

    /// Sorts resolved paths by the trees that they lie in.
    pub fn group(&self, paths: Vec<PathBuf>) -> BTreeMap<Location, Vec<PathBuf>> {
        let mut groups = BTreeMap::<Location, Vec<PathBuf>>::new();
        let is_current_ignored = self.is_current_ignored();
        for path in paths {
            groups.entry(self.locate_given(&path, is_current_ignored)).or_default().push(path);
        }
        groups
    }

    pub fn locate(&self, path: &Path) -> Location {
        self.locate_given(path, self.is_current_ignored())
    }

    fn is_current_ignored(&self) -> bool {
        let inside = self.current.strip_prefix(self.project()).ok();
        let below_the_top = inside.filter(|folder| !folder.as_os_str().is_empty());
        self.repository.as_ref().zip(below_the_top).is_some_and(|(git, folder)| git.ignores(folder))
    }

    fn locate_given(&self, path: &Path, is_current_ignored: bool) -> Location {
        let is_folder = path.symlink_metadata().is_ok_and(|found| found.is_dir());
        if is_folder && path.join("HEAD").is_file() && path.join("objects").is_dir() {
            return Location { kind: Kind::Bare, root: path.to_owned() };
        }
        let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
        let named = self.repository.as_ref().map(Git::root).filter(|root| folder.starts_with(root));
        let nearest = tree::work_tree_of(folder).into_iter().chain(named);
        // A path that git ignores is a tree of its own if the user is working in an ignored folder,
        // or names the path from outside the repository.
        let root = nearest.max_by_key(|root| root.as_os_str().len()).filter(|root| {
            let may_be_apart =
                path != *root && (is_current_ignored || !self.current.starts_with(root));
            self.is_staged || !(may_be_apart && self.git_at(root).ignores(relative(path, root)))
        });
        match (root, tree::plain_root(path, is_folder, self.current)) {
            (Some(root), _) => Location { kind: Kind::WorkTree, root: root.to_owned() },
            (None, Some(root)) => Location { kind: Kind::Plain, root },
            (None, None) => Location { kind: Kind::LoneFiles, root: folder.to_owned() },
        }
    }

    fn git_at(&self, root: &Path) -> Git {
        self.repository.clone().filter(|git| git.root() == root).unwrap_or_else(|| Git::at(root))
    }

    fn git_of(&self, location: &Location) -> Option<Git> {
        match location.kind {
            Kind::WorkTree => Some(self.git_at(&location.root)),
            Kind::Bare => Some(Git::bare(&location.root)),
            Kind::Plain | Kind::LoneFiles => None,
        }
    }

    /// Opens a tree that reports only on these paths.
    pub fn open(&self, location: &Location, paths: &[PathBuf]) -> Result<Tree> {
        let Location { kind, root } = location;
        let git = self.git_of(location);
        ensure!(
            !self.is_staged || *kind == Kind::WorkTree,
            "--staged needs the work tree of a git repository"
        );
        let changes = match &git {
            _ if self.base.is_none() && !self.is_staged => None,
            Some(git) => Some(Changes::find(git, self.base, self.is_staged)?),
            None => bail!("--base needs a git repository"),
        };
        let from_root = |path: &Path| decoded_path(relative(path, root));
        let mut asked =
            Asked { paths: paths.iter().map(|path| from_root(path)).collect(), changes };
        let mut tree = Tree::empty(*kind, root, git);
        let is_whole_tree = asked.paths.iter().all(String::is_empty);
        if self.is_staged && is_whole_tree && asked.is_nothing_changed() {
            return Ok(tree);
        }
        let (listed, git_settings) = rayon::join(
            || self.list(&tree, &mut asked, paths),
            || tree.git.as_ref().map(Git::settings).unwrap_or_default(),
        );
        let (source, unreadable) = listed?;
        tree.unreadable = unreadable;
        tree.absent = asked.absent_from(&*source);
        tree.asked = asked;
        tree.output = self.output.map(from_root);
        if !tree.asked.is_nothing_changed() {
            self.load(&mut tree, source, git_settings)?;
        }
        Ok(tree)
    }

    /// Returns the files of a tree, and the folders that could not be listed.
    fn list(&self, tree: &Tree, asked: &mut Asked, paths: &[PathBuf]) -> Result<Source> {
        let root = &tree.root;
        let listing = match (&tree.git, &mut asked.changes) {
            (Some(git), _) if tree.kind == Kind::Bare => {
                return Ok((Box::new(Stored::head(git)?), Vec::new()));
            }
            (Some(git), Some(changes)) if self.is_staged => {
                return Ok((Box::new(Stored::index(git, changes)?), Vec::new()));
            }
            (Some(git), Some(changes)) => {
                let mut listing = git.list()?;
                changes.add_untracked(std::mem::take(&mut listing.untracked));
                listing
            }
            // If git cannot read the repository, its folder is walked like a plain one.
            (Some(git), None) => git.list().unwrap_or_else(|error| {
                let mut listing = tree::walk(root);
                let cause = Git::is_installed().then(|| format!("{error:#}"));
                listing.unreadable.extend(cause.map(|cause| (".git".into(), cause)));
                listing
            }),
            (None, _) if tree.kind == Kind::Plain => tree::walk(root),
            (None, _) => {
                let paths = BTreeSet::from_iter(paths.iter().map(|path| relative(path, root)));
                let files = paths.into_iter().filter_map(|path| Listed::at(root, path.to_owned()));
                Listing { files: files.collect(), ..Listing::default() }
            }
        };
        Ok((Box::new(Folder::new(root, listing.files)), listing.unreadable))
    }

    fn load(&self, tree: &mut Tree, source: Box<dyn Files>, git: GitSettings) -> Result<()> {
        let Settings { overrides, cache, .. } = self.settings;
        let output = tree.output.as_deref();
        tree.accepted =
            Accepted::read(&*source, tree.folder(), output, overrides, &git.attributes)?;
        tree.comment_mark = git.comment_mark;
        let is_judged = |path: &str| {
            self.purpose == Purpose::Files
                && tree.is_asked(path)
                && tree.accepted.wants(path, FindingKind::Phrase)
        };
        let indexer = Indexer {
            accepted: &tree.accepted,
            cache: cache.as_deref().filter(|_| tree.kind != Kind::LoneFiles).zip(Some(&tree.root)),
            wants_sentences: match self.purpose {
                Purpose::Texts => overrides.flags.only != Some(FindingKind::Word),
                _ => source.paths().iter().any(|path| is_judged(path)),
            },
            is_judged: &is_judged,
            progress: self.progress,
        };
        (tree.contents, tree.index) = indexer.index(source);
        Ok(())
    }
}

/// The files of a tree, and the folders that could not be listed, each with the cause.
type Source = (Box<dyn Files>, Vec<(PathBuf, String)>);

fn relative<'a>(path: &'a Path, root: &Path) -> &'a Path {
    path.strip_prefix(root).unwrap_or(path)
}
