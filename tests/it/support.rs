//! A scratch folder in which to run typomine, and builders of input for it.

use rusqlite::types::ValueRef;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Workspace(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Run {
    /// Checks the exit status, and that standard error holds each of the texts.
    #[track_caller]
    pub fn said(&self, code: i32, texts: &[&str]) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        for text in texts {
            assert!(self.stderr.contains(text), "{text:?} is not in: {}", self.stderr);
        }
        self
    }
}

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// typomine, in this folder and with its default database.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_typomine"));
        command.args(arguments).current_dir(self.0.path());
        command.env_remove("TYPOMINE_DB").env("TYPOMINE_CACHE", self.path("cache"));
        command.env("XDG_CONFIG_HOME", self.path("config")).env_remove("PRE_COMMIT_FROM_REF");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let input = fs::File::open(self.write(".input", input)).unwrap();
        self.command(arguments).stdin(input).output().unwrap().into()
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "typomine {arguments:?}: {}", run.stderr);
        run
    }

    /// Ingests these mails as one mbox.
    #[track_caller]
    pub fn ingest(&self, mails: &[String]) {
        self.write("list.mbox", mails.concat());
        self.ok(&["ingest", "list.mbox"]);
    }

    /// The rows of a query, read without typomine, with `|` between their columns.
    #[track_caller]
    pub fn rows(&self, query: &str) -> Vec<String> {
        let connection = rusqlite::Connection::open(self.path("typomine.db")).unwrap();
        let mut statement = connection.prepare(query).unwrap();
        let columns = statement.column_count();
        let cell = |value: ValueRef| match value {
            ValueRef::Null => String::new(),
            ValueRef::Integer(number) => number.to_string(),
            ValueRef::Real(number) => number.to_string(),
            ValueRef::Text(text) | ValueRef::Blob(text) => String::from_utf8_lossy(text).into(),
        };
        let rows = statement.query_map([], |row| {
            Ok((0..columns).map(|at| cell(row.get_ref_unwrap(at))).collect::<Vec<_>>().join("|"))
        });
        rows.unwrap().map(Result::unwrap).collect()
    }

    #[track_caller]
    pub fn count(&self, from: &str) -> u64 {
        self.rows(&format!("SELECT count(*) FROM {from}"))[0].parse().unwrap()
    }

    /// Each entry as `wrong->right*fixes`.
    #[track_caller]
    pub fn dictionary(&self) -> Vec<String> {
        self.rows("SELECT misspelling || '->' || correction || '*' || fixes FROM dictionary")
    }

    /// All that was learned, whatever the order and the place in which it was read.
    #[track_caller]
    pub fn results(&self) -> Vec<String> {
        let queries = [
            "SELECT * FROM dictionary",
            "SELECT message_id, subject, author, date, kind FROM messages",
            "SELECT project, revision, sha, author, date, log, landed, reverted FROM changes",
            "SELECT path, line, old_word, new_word, class, old_line, new_line FROM edits",
            "SELECT count(*) FROM sightings",
            "SELECT reason FROM problems",
        ];
        let mut rows: Vec<String> = queries.iter().flat_map(|query| self.rows(query)).collect();
        rows.sort();
        rows
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let mut names: Vec<String> =
            fs::read_dir(self.0.path()).unwrap().map(Result::unwrap).map(name).collect();
        names.sort();
        names
    }
}

pub fn sample() -> String {
    concat!(env!("CARGO_MANIFEST_DIR"), "/data/sample").to_owned()
}

/// A unified diff that replaces one line.
pub fn diff(path: &str, old: &str, new: &str) -> String {
    format!("--- {path}\n+++ {path}\n@@ -7,3 +7,3 @@\n \n-{old}\n+{new}\n \n")
}

/// A diff that fixes one word of a comment.
pub fn fix(path: &str, wrong: &str, right: &str) -> String {
    let line = |word| format!("// Keep the {word} until the end of the block.");
    diff(path, &line(wrong), &line(right))
}

/// One record of an mbox. `day` is like `2020-02-03`.
pub fn mail(id: &str, day: &str, subject: &str, body: &str) -> String {
    let date = day.parse::<jiff::civil::Date>().unwrap().strftime("%a, %d %b %Y");
    format!(
        "From dev@example.org Mon Feb  3 10:00:00 2020\nFrom: dev <dev@example.org>\n\
         Date: {date} 10:00:00 +0000\nSubject: {subject}\nMessage-ID: <{id}@example.org>\n\n{body}\n"
    )
}

/// An svn commit mail by `dev`, with a diff from [`diff`] or [`fix`].
pub fn commit_mail(project: &str, revision: u32, day: &str, log: &str, diff: &str) -> String {
    let path = diff.lines().next().unwrap().trim_start_matches("--- ");
    let full = format!("{project}/trunk/{path}");
    let body = format!(
        "Author: dev\nDate: Mon Feb  3 02:00:00 2020\nNew Revision: {revision}\n\nLog:\n{log}\n\n\
         Modified:\n    {full}\n\nModified: {full}\n{}\n{}",
        "=".repeat(78),
        diff.replace(&format!("-- {path}\n"), &format!("-- {full}\n"))
            .replace(&format!("++ {path}\n"), &format!("++ {full}\n"))
    );
    let subject = format!("[{project}] r{revision} - {}", log.lines().next().unwrap());
    mail(&format!("{project}.{revision}"), day, &subject, &body)
}

/// A commit mail for each revision. They fix `recieve`, `seperate` and `lenght` in turn.
pub fn typo_mails(revisions: impl IntoIterator<Item = u32>) -> Vec<String> {
    let pairs = [("recieve", "receive"), ("seperate", "separate"), ("lenght", "length")];
    let mail = |revision: u32| {
        let (wrong, right) = pairs[revision as usize % pairs.len()];
        let diff = fix(&format!("file{revision}.c"), wrong, right);
        commit_mail("tools", revision, "2020-02-03", &format!("Fix typo {revision}"), &diff)
    };
    revisions.into_iter().map(mail).collect()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Each command that only reads the database.
pub const READERS: [&[&str]; 6] = [
    &["export"],
    &["show", "recieve"],
    &["stats"],
    &["report"],
    &["sql", "SELECT * FROM dictionary"],
    &["review", "export"],
];
