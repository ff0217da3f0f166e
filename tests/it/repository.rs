//! Builds git repositories in a [`Workspace`], the same on every machine.

use crate::support::Workspace;
use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// 2020-01-01 12:00 UTC.
const FIRST_SECOND: i64 = 1_577_880_000;

pub struct Repository {
    pub path: PathBuf,
    /// The date of the next commit. Each commit moves it on by an hour.
    clock: Cell<i64>,
}

/// The text of a file in which [`Repository::fix`] replaces a word. It agrees with `support::fix`.
pub fn text(word: &str) -> String {
    format!("{}// Keep the {word} until the end of the block.\n\n", "\n".repeat(7))
}

impl Repository {
    /// An empty work tree on the branch `main`.
    pub fn new(workspace: &Workspace, name: &str) -> Self {
        Self::with_options(workspace, name, &[])
    }

    /// `options` go to `git init`.
    pub fn with_options(workspace: &Workspace, name: &str, options: &[&str]) -> Self {
        let repository = Self::at(workspace.path(name));
        fs::create_dir_all(&repository.path).unwrap();
        repository.git(&[&["init", "--template=", "--initial-branch=main"], options].concat());
        repository
    }

    pub fn at(path: PathBuf) -> Self {
        Self { path, clock: Cell::new(FIRST_SECOND) }
    }

    /// A clone beside this repository. `options` go to `git clone`.
    pub fn clone_as(&self, name: &str, options: &[&str]) -> Self {
        let clone = Self { path: self.path.with_file_name(name), clock: self.clock.clone() };
        let places = [&self.url(), clone.path.to_str().unwrap()];
        self.git(&[&["clone", "--template="], options, &places].concat());
        clone
    }

    pub fn url(&self) -> String {
        url::Url::from_file_path(&self.path).unwrap().into()
    }

    /// Runs git, which must succeed, and gives its trimmed output.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"GIT_") {
                git.env_remove(name);
            }
        }
        for role in ["AUTHOR", "COMMITTER"] {
            git.env(format!("GIT_{role}_NAME"), "dev");
            git.env(format!("GIT_{role}_EMAIL"), "dev@example.org");
            git.env(format!("GIT_{role}_DATE"), format!("{} +0000", self.clock.get()));
        }
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "gc.auto=0", "-c", "maintenance.auto=false"]);
        let output = git.args(arguments).current_dir(&self.path).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "git {arguments:?}: {errors}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Adds the commits of a `git fast-import` stream, and checks the last one out.
    pub fn import(&self, stream: &str) {
        let file = self.path.join(".git/stream");
        fs::write(&file, stream).unwrap();
        self.git(&["-c", "alias.import=!git fast-import --quiet <.git/stream", "import"]);
        self.git(&["reset", "--hard"]);
    }

    /// Dates the next commit at noon of a day like `2020-02-03`.
    pub fn on(&self, day: &str) -> &Self {
        self.clock.set(format!("{day}T12:00:00Z").parse::<jiff::Timestamp>().unwrap().as_second());
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Commits the whole work tree, and gives the sha.
    #[track_caller]
    pub fn commit(&self, log: &str) -> String {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", log]);
        self.clock.set(self.clock.get() + 3600);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Two commits: one puts the wrong word in a file, and one, with this log, corrects it.
    /// Gives the sha of the second.
    #[track_caller]
    pub fn fix(&self, file: &str, wrong: &str, right: &str, log: &str) -> String {
        self.write(file, text(wrong)).commit(&format!("Add {file}"));
        self.write(file, text(right)).commit(log)
    }

    /// The file of the loose object that a name like `HEAD:a.c` stands for.
    pub fn object_file(&self, name: &str) -> PathBuf {
        let id = self.git(&["rev-parse", name]);
        self.path.join(".git/objects").join(&id[..2]).join(&id[2..])
    }
}
