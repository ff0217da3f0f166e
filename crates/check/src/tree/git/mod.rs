//! Asks the git program about a repository. It alone knows all of its own settings: what is ignored,
//! what a filter does, and where a partial clone fetches from.

mod blobs;
mod changes;
mod listing;
mod new_lines;
mod revisions;
mod stored;

pub use changes::Changes;
pub use stored::Stored;

use super::accepted::OuterAttributes;
use super::work_tree_of;
use anyhow::{Context, Result, bail};
use gix::bstr::ByteSlice;
use std::env;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use typomine_text::decode;

/// The variables that say which repository and which index git works on.
const LOCATING_VARIABLES: [&str; 6] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
];

/// The variables that would change how git reads a path or writes a diff.
const DISTURBING_VARIABLES: [&str; 5] = [
    "GIT_DIFF_OPTS",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_LITERAL_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
];

/// One repository, as git is asked about it.
#[derive(Clone)]
pub struct Git {
    /// The top of the work tree, or the bare repository itself.
    root: PathBuf,
    is_bare: bool,
    /// The values of [`LOCATING_VARIABLES`] for this repository. The others are removed.
    variables: Vec<(&'static str, PathBuf)>,
}

/// The settings of a repository that are needed outside git.
#[derive(Default)]
pub struct GitSettings {
    pub attributes: OuterAttributes,
    /// What starts a comment in a commit message, if that is not `#`.
    pub comment_mark: Option<String>,
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Git {
    /// The repository whose work tree has its top at `root`.
    pub fn at(root: &Path) -> Self {
        Self { root: root.to_owned(), is_bare: false, variables: Vec::new() }
    }

    pub fn bare(folder: &Path) -> Self {
        Self { is_bare: true, variables: vec![("GIT_DIR", folder.to_owned())], ..Self::at(folder) }
    }

    /// The repository that git would work on in the folder `current`. The environment may name it,
    /// and its index too, which is how `git commit -a` tells a hook what it will commit.
    pub fn of_environment(current: &Path) -> Option<Self> {
        let ask_git = || {
            let mut git = Command::new("git");
            let output = git.current_dir(current).args(["rev-parse", "--show-toplevel"]).output();
            let top = output.ok().filter(|output| output.status.success())?.stdout;
            path_of(top.trim_end_with(|c| c == '\n')).canonicalize().ok()
        };
        let found = || work_tree_of(current).map(Path::to_owned);
        let root = match variable("GIT_WORK_TREE") {
            Some(_) => ask_git(),
            None => found().or_else(|| variable("GIT_DIR").and_then(|_| ask_git())),
        }?;
        let mut variables = Vec::new();
        for name in LOCATING_VARIABLES {
            variables.extend(variable(name).map(|value| match name {
                "GIT_DIR" | "GIT_COMMON_DIR" => (name, current.join(value)),
                _ => (name, value),
            }));
        }
        if variable("GIT_DIR").or(variable("GIT_WORK_TREE")).is_some() {
            variables.push(("GIT_WORK_TREE", root.clone()));
        }
        if variable("GIT_DIR").is_none() && variable("GIT_WORK_TREE").is_some() {
            variables.extend(found().map(|top| ("GIT_DIR", top.join(".git"))));
        }
        Some(Self { root, is_bare: false, variables })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether the git program can be run at all.
    pub fn is_installed() -> bool {
        Command::new("git").arg("--version").output().is_ok()
    }

    fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut git = Command::new("git");
        for name in LOCATING_VARIABLES.into_iter().chain(DISTURBING_VARIABLES) {
            git.env_remove(name);
        }
        // One of git's warnings is read here, so it must not be translated.
        git.envs(self.variables.iter().cloned()).env("LANGUAGE", "en");
        // Listing the files of an unpacked archive must not run a program that it configures.
        git.args(["-c", "core.fsmonitor="]);
        git.current_dir(&self.root).args(arguments).stdin(Stdio::null());
        git
    }

    fn output(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Output> {
        succeeded(self.command(arguments).output())
    }

    /// Runs git, and returns what it printed. If it fails, the error is git's own message.
    fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        Ok(self.output(arguments)?.stdout)
    }

    /// Runs git with these paths, each followed by a zero, as its input.
    fn run_on_paths(&self, arguments: &[&str], paths: &[&[u8]]) -> Result<Vec<u8>> {
        let mut git = self.command(arguments);
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut git = git.spawn().context(CANNOT_RUN)?;
        let mut input = git.stdin.take().context(CANNOT_RUN)?;
        let output = std::thread::scope(|threads| {
            threads.spawn(move || input.write_all(&[paths.join(&0), vec![0]].concat()));
            git.wait_with_output()
        });
        Ok(succeeded(output)?.stdout)
    }

    /// The lines that git prints.
    fn lines(&self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(decode(&self.run(arguments)?).lines().map(str::to_owned).collect())
    }

    /// Where the repository keeps its own file of this name, such as `MERGE_HEAD`.
    fn own_file(&self, name: &str) -> Result<PathBuf> {
        let path = self.run(&["rev-parse", "--git-path", name])?;
        Ok(self.root.join(path_of(path.trim_end_with(|c| c == '\n'))))
    }

    /// Whether a path is git's own folder for this repository, or lies in it.
    pub fn holds_own(&self, path: &Path) -> bool {
        let folder = self.own_file("HEAD").ok().and_then(|head| head.parent()?.canonicalize().ok());
        folder.is_some_and(|folder| path::absolute(path).is_ok_and(|path| path.starts_with(folder)))
    }

    /// Each setting whose name matches the pattern, with its value.
    fn configured(&self, pattern: &str) -> Vec<(String, Vec<u8>)> {
        let output = self.run(&["config", "-z", "--get-regexp", pattern]).unwrap_or_default();
        let setting = |field: &[u8]| {
            let (name, value) = field.split_once_str("\n").unwrap_or((field, b"true"));
            (decode(name).into_owned(), value.to_vec())
        };
        fields(&output).map(setting).collect()
    }

    pub fn settings(&self) -> GitSettings {
        let mut settings = GitSettings::default();
        let home = || Some(dirs::home_dir()?.join(".config"));
        let personal = variable("XDG_CONFIG_HOME").or_else(home);
        settings.attributes.personal = personal.map(|folder| folder.join("git/attributes"));
        settings.attributes.local = self.own_file("info/attributes").ok();
        let typed = |kind: &str, name: &str| {
            let value = self.run(&["config", "-z", kind, "--get", name]).unwrap_or_default();
            fields(&value).next().unwrap_or_default().to_vec()
        };
        for (name, value) in
            self.configured(r"^core\.(attributesfile|ignorecase|comment(char|string))$")
        {
            match name.as_str() {
                "core.attributesfile" => {
                    let file = path_of(&typed("--path", &name));
                    settings.attributes.personal = Some(self.root.join(file));
                }
                "core.ignorecase" => {
                    settings.attributes.ignores_case = typed("--bool", &name) == b"true";
                }
                _ => settings.comment_mark = Some(decode(&value).into_owned()),
            }
        }
        settings
    }
}

const CANNOT_RUN: &str = "cannot run git";

fn succeeded(output: std::io::Result<Output>) -> Result<Output> {
    let output = output.context(CANNOT_RUN)?;
    if !output.status.success() {
        let said = decode(&output.stderr);
        let lines = said
            .lines()
            .map(|line| line.trim().trim_start_matches("fatal: ").trim_start_matches("error: "));
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
        bail!("git says: {}", typomine_text::without_logins(&lines.join("; ")));
    }
    Ok(output)
}

/// The fields of git's output under `-z`, each of which ends with a zero.
fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split_inclusive(|&byte| byte == 0).map(|field| field.strip_suffix(&[0]).unwrap_or(field))
}

fn path_of(bytes: &[u8]) -> PathBuf {
    bytes.to_path_lossy().into_owned()
}
