//! Opens the trees that the user's paths lie in.

use crate::ingest::discover::is_bare_repository;
use crate::ingest::git::{Checkout, History};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use typomine_check::tree::{
    self, Accepted, Contents, Files, Folder, Listed, Listing, decoded_path,
};
use typomine_check::{Kind, Tree};

/// Opens trees as seen from one folder.
pub struct Opener<'a> {
    /// The current folder. It is absolute and holds no links, like every path here.
    pub current: &'a Path,
    /// Whether the files are read from the index instead of the work tree.
    pub is_staged: bool,
    /// A file that the command is about to overwrite. Its words do not count as accepted.
    pub output: Option<&'a Path>,
}

/// Opens the tree of the folder or bare repository that `--for` names.
pub fn open_tree(path: &Path) -> Result<Tree> {
    open_tree_apart_from(path, None)
}

/// Does what [`open_tree`] does, for a command that will overwrite the file `output`.
pub fn open_tree_apart_from(path: &Path, output: Option<&Path>) -> Result<Tree> {
    let open = || {
        let folder = fs::canonicalize(path)?;
        ensure!(folder.is_dir(), "it is not a folder");
        fs::read_dir(&folder)?;
        let output = output.and_then(|file| fs::canonicalize(file).ok());
        let opener = Opener { current: &folder, is_staged: false, output: output.as_deref() };
        opener.open(vec![folder.clone()])?.pop().context("no files to check were found there")
    };
    open().with_context(|| format!("cannot read the tree {}", path.display()))
}

impl Opener<'_> {
    /// Makes a path absolute. A link that leads out of the current tree is not followed, since a
    /// shell's `*` or a hook may have named it.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let followed = fs::canonicalize(path);
        let absolute = self.current.join(path);
        let in_place = absolute.parent().zip(path.file_name());
        let in_place =
            in_place.and_then(|(folder, name)| Some(folder.canonicalize().ok()?.join(name)));
        let root = tree::work_tree_of(self.current).unwrap_or(self.current);
        let stays_inside = followed.as_ref().is_ok_and(|target| target.starts_with(root));
        match in_place {
            Some(link) if link.starts_with(root) && link.is_symlink() && !stays_inside => Ok(link),
            // A file may be in git's index although it was deleted from the work tree.
            Some(staged) if self.is_staged && followed.is_err() => Ok(staged),
            _ => Ok(followed?),
        }
    }

    /// Opens the trees that these resolved paths lie in. Each tree reports only on its given paths.
    pub fn open(&self, paths: Vec<PathBuf>) -> Result<Vec<Tree>> {
        let mut groups = BTreeMap::<(Kind, PathBuf), Vec<PathBuf>>::new();
        for path in paths {
            let folder = if is_folder(&path) { &path } else { path.parent().unwrap_or(&path) };
            let key = match tree::work_tree_of(folder) {
                _ if is_folder(&path) && is_bare_repository(&path) => (Kind::Bare, path.clone()),
                Some(root) => (Kind::WorkTree, root.to_owned()),
                None => self.outside_repository(&path),
            };
            groups.entry(key).or_default().push(path);
        }
        let mut trees = Vec::new();
        while let Some(((kind, root), mut paths)) = groups.pop_first() {
            let context = || format!("cannot read the tree {}", root.display());
            let listing = self.list(kind, &root, &paths);
            // A path that git ignores is opened as a tree of its own if the user is working in an
            // ignored folder, or names the path from outside the repository.
            let is_ignored = |path: &Path| listing.passes_over(relative(path, &root));
            if kind == Kind::WorkTree
                && (!self.current.starts_with(&root) || is_ignored(self.current))
            {
                for path in paths.extract_if(.., |path| is_ignored(path)) {
                    groups.entry(self.outside_repository(&path)).or_default().push(path);
                }
            }
            if !paths.is_empty() {
                trees.push(self.load(kind, &root, &paths, listing).with_context(context)?);
            }
        }
        Ok(trees)
    }

    fn outside_repository(&self, path: &Path) -> (Kind, PathBuf) {
        let lone = || (Kind::LoneFiles, path.parent().unwrap_or(path).to_owned());
        let root = tree::plain_root(path, is_folder(path), self.current);
        root.map_or_else(lone, |root| (Kind::Plain, root))
    }

    /// Lists the files of a tree on disk. The listing is empty for a tree that is read from git's
    /// objects: a bare repository, or the index with `--staged`.
    fn list(&self, kind: Kind, root: &Path, paths: &[PathBuf]) -> Listing {
        match kind {
            Kind::WorkTree if !self.is_staged => self.list_work_tree(root),
            Kind::WorkTree | Kind::Bare => Listing::default(),
            Kind::Plain => tree::walk(root, None),
            Kind::LoneFiles => {
                let paths: BTreeSet<_> = paths.iter().filter(|path| path.is_file()).collect();
                let listed = |path: &PathBuf| Listed {
                    path: relative(path, root).to_owned(),
                    is_link: path.is_symlink(),
                };
                Listing { files: paths.into_iter().map(listed).collect(), ..Listing::default() }
            }
        }
    }

    /// Lists the files of a work tree. If its repository is damaged or missing, `.git` is reported
    /// as unreadable and the folder is walked like a plain one.
    fn list_work_tree(&self, root: &Path) -> Listing {
        let tracking = self.checkout(root).and_then(|checkout| checkout.tracking());
        let mut listing = tree::walk(root, tracking.as_ref().ok());
        listing
            .unreadable
            .extend(tracking.err().map(|error| (".git".into(), format!("{error:#}"))));
        listing
    }

    fn checkout(&self, root: &Path) -> Result<Checkout> {
        Checkout::open(root, tree::work_tree_of(self.current) == Some(root))
    }

    fn load(
        &self,
        kind: Kind,
        root: &Path,
        paths: &[PathBuf],
        mut listing: Listing,
    ) -> Result<Tree> {
        let source: Box<dyn Files> = match kind {
            Kind::WorkTree if self.is_staged => Box::new(self.checkout(root)?.staged()?),
            _ if self.is_staged => bail!("--staged needs the work tree of a git repository"),
            Kind::Bare => head_of(root)?,
            _ => Box::new(Folder::new(root, std::mem::take(&mut listing.files))),
        };
        let from_root = |path: &Path| decoded_path(relative(path, root));
        let output = self.output.map(from_root);
        let on_disk = (kind != Kind::Bare).then_some(root);
        let accepted = Accepted::read(&*source, on_disk, output.as_deref());
        Ok(Tree {
            kind,
            root: root.to_owned(),
            asked: paths.iter().map(|path| from_root(path)).collect(),
            contents: Contents::load(source, &accepted),
            accepted,
            output,
            listing,
        })
    }
}

fn head_of(bare_repository: &Path) -> Result<Box<dyn Files>> {
    let history = History::open(bare_repository, &[])?;
    Ok(match history.tip() {
        Some(commit) => Box::new(history.snapshot(&commit)?),
        None => Box::new(Folder::default()),
    })
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

fn relative<'a>(path: &'a Path, root: &Path) -> &'a Path {
    path.strip_prefix(root).unwrap_or(path)
}
