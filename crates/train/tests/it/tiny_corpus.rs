//! Generates a corpus that is just large enough to fit every model on.
//!
//! Each project writes twelve files, makes some commits that fix nothing, and then fixes the typos
//! and the `larger then` of one file after another. Some mistakes and odd names stay.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

const FILES: usize = 12;

/// A file has this many lines of each kind.
const LINES: usize = 4;

const NOUNS: [&str; FILES * LINES] = [
    "algorithm",
    "boundary",
    "calendar",
    "category",
    "champion",
    "computer",
    "constant",
    "customer",
    "database",
    "daughter",
    "delivery",
    "document",
    "elephant",
    "envelope",
    "fragment",
    "function",
    "hospital",
    "industry",
    "keyboard",
    "language",
    "magazine",
    "material",
    "mountain",
    "operator",
    "platform",
    "position",
    "practice",
    "priority",
    "property",
    "question",
    "register",
    "relation",
    "resource",
    "sandwich",
    "scenario",
    "schedule",
    "sentence",
    "shoulder",
    "solution",
    "standard",
    "strategy",
    "template",
    "terminal",
    "threshold",
    "triangle",
    "universe",
    "variable",
    "workshop",
];

/// Runs git with no configuration of the user's, and returns its output.
pub fn git(folder: &Path, arguments: &[&str], input: &str) -> String {
    let mut git = Command::new("git")
        .current_dir(folder)
        .args(["-c", "user.name=Dev", "-c", "user.email=dev@example.org"])
        .args(arguments)
        .env("GIT_CONFIG_GLOBAL", folder.join("no-such-file"))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    git.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = git.wait_with_output().unwrap();
    assert!(output.status.success(), "git {arguments:?}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Makes this many repositories in `corpora`, and returns their table. The last is of the LLVM set.
pub fn generate(corpora: &Path, projects: usize) -> String {
    let mut table = "name\tgithub\tcommit\tset\n".to_owned();
    for project in 0..projects {
        let folder = corpora.join(format!("kiln{project}"));
        fs::create_dir_all(&folder).unwrap();
        git(&folder, &["init", "--quiet", "--bare", "--initial-branch=main"], "");
        git(&folder, &["fast-import", "--quiet"], &history(project));
        let commit = git(&folder, &["rev-parse", "--short=12", "HEAD"], "");
        let set = if project + 1 == projects { "llvm" } else { "reference" };
        writeln!(table, "kiln{project}\texample/kiln{project}\t{commit}\t{set}").unwrap();
    }
    table
}

/// A project's commits, as `git fast-import` reads them.
fn history(project: usize) -> String {
    let source = |file: usize, is_fixed| (format!("file{file}.c"), text(project, file, is_fixed));
    let mut commits =
        vec![("Add the sources", (0..FILES).map(|file| source(file, false)).collect())];
    for version in 0..FILES + 4 {
        commits.push(("Raise the version", vec![("version".to_owned(), version.to_string())]));
    }
    commits.extend((0..FILES).map(|file| ("Fix typos", vec![source(file, true)])));

    let mut stream = String::new();
    for (number, (log, files)) in commits.iter().enumerate() {
        let date = 1_500_000_000 + 86_400 * (100 * project + number);
        let log = format!("{log} ({project}.{number})");
        writeln!(stream, "commit refs/heads/main").unwrap();
        writeln!(stream, "committer Dev{project} <dev{project}@example.org> {date} +0000").unwrap();
        writeln!(stream, "data {}\n{log}", log.len()).unwrap();
        for (path, text) in files {
            writeln!(stream, "M 100644 inline {path}\ndata {}\n{text}", text.len()).unwrap();
        }
    }
    stream
}

fn text(project: usize, file: usize, is_fixed: bool) -> String {
    let mut text = String::new();
    for line in file * LINES..(file + 1) * LINES {
        let noun = NOUNS[line];
        // No two projects have the same sentence, since copies count once.
        let other = NOUNS[(line + project + 1) % NOUNS.len()];
        let mut letters = noun.as_bytes().to_vec();
        let at = 1 + project % 5;
        letters.swap(at, at + 1);
        let typo = String::from_utf8(letters).unwrap();
        let written = if is_fixed { noun } else { &typo };
        let than = if is_fixed { "than" } else { "then" };
        let name = format!("{}{}", &noun[..at], &noun[at + 1..]);
        writeln!(
            text,
            "// We keep the {written} of each {other} in this list.\nint {name} = {line};\n"
        )
        .unwrap();
        writeln!(text, "// The {noun} is larger {than} the {other} of this file.\nint a{line};\n")
            .unwrap();
        writeln!(text, "// One {other} is smaller {than} each {noun} in the list.\nint d{line};\n")
            .unwrap();
        writeln!(text, "// Sort the the {noun} by by each {other} of the list.\nint e{line};\n")
            .unwrap();
        writeln!(text, "// Read the {noun} and then the {other} from the list.\nint b{line};\n")
            .unwrap();
        writeln!(text, "// The {other} is larger then the {noun} of this list.\nint c{line};\n")
            .unwrap();
    }
    text
}
