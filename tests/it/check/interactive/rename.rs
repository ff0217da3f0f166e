//! Renaming a misspelled name throughout its tree.

use super::terminal::Terminal;
use crate::check::project;
use crate::repository::Repository;
use crate::support::Workspace;
use std::fs;
use std::os::unix::fs::PermissionsExt;

const DEFINITION: &str = "void collectCandiateLoads() { collectCandiateLoads(); }\n";
const USE: &str = "void run() { collectCandiateLoads(); collectCandiateLoadsLater(); }\r\n";

fn with_misspelled_name() -> (Workspace, Repository) {
    let (work, repository) = project();
    repository.write("a.c", DEFINITION).write("lib/b.c", USE);
    repository
        .write("notes.md", "Each candidate comes from `collectCandiateLoads`.\n")
        .commit("Add");
    (work, repository)
}

#[test]
fn every_use_in_the_tree_is_renamed_once_the_files_were_shown() {
    let (work, repository) = with_misspelled_name();
    let mut terminal = Terminal::start(&work, "a.c");
    terminal.shows("[1] collectCandidateLoads, [t]ype").press("1");
    terminal.shows(
        "to `collectCandidateLoads` changes 4 uses in 3 files:\n     2  a.c\n     1  lib/b.c\n",
    );
    assert_eq!(repository.git(&["status", "--porcelain"]), "");

    terminal.press("r").shows("That was the last finding.");
    assert_eq!(work.read("tree/a.c"), DEFINITION.replace("Candiate", "Candidate"));
    assert_eq!(work.read("tree/lib/b.c"), USE.replacen("Candiate", "Candidate", 1));
    assert!(work.read("tree/notes.md").contains("`collectCandidateLoads`"));
    terminal.press("u");
    assert_eq!(repository.git(&["status", "--porcelain"]), "");

    terminal.press("1").press("h");
    assert_eq!(repository.git(&["diff", "--numstat"]), "1\t1\ta.c");
}

#[test]
fn a_name_with_two_mistakes_takes_two_renamings() {
    let (work, repository) = project();
    repository.write("a.c", "int recieve_seperate_queue;\nint *p = &recieve_seperate_queue;\n");
    Terminal::start(&work, "").press("1").press("r").press("1").press("r").end_with("q", 0);
    assert_eq!(work.read("tree/a.c").matches("receive_separate_queue;").count(), 2);
}

#[test]
fn it_is_refused_if_the_new_name_exists_or_a_use_must_stay() {
    let (work, _) = with_misspelled_name();
    let mut terminal = Terminal::start(&work, "a.c");
    let marked = DEFINITION.replace('\n', " // typomine:ignore\n");
    for (path, text, cause) in [
        ("c.c", "int collectCandidateLoads;\n", "`collectCandidateLoads` already exists in c.c"),
        (
            "vendor/c.c",
            USE,
            "vendor/c.c, which cannot be rewritten, because it is taken for vendored",
        ),
        ("testdata/c.c", USE, "it is taken for test data"),
        ("c.o", "\0collectCandiateLoads\0", "it is binary"),
        ("c.c", &marked, "the project has accepted the name there"),
        ("collectCandiateLoads.h", "", "is also in the path collectCandiateLoads.h"),
        ("locked.c", USE, "it is read-only"),
    ] {
        let file = work.write(format!("tree/{path}"), text);
        if path == "locked.c" {
            fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
        }
        terminal.press("1").shows("It cannot be renamed: ").shows(cause);
        terminal.press("r").shows("not one of the answers").press("b");
        fs::remove_file(file).unwrap();
    }
    assert_eq!(work.read("tree/a.c"), DEFINITION);
}

#[test]
fn if_one_file_cannot_take_the_new_name_none_does() {
    let (work, repository) = with_misspelled_name();
    let mut terminal = Terminal::start(&work, "a.c");
    terminal.press("1");
    repository.write("notes.md", "Rewritten.\n");
    terminal.press("r").shows("That could not be done: notes.md changed meanwhile.");
    assert_eq!(repository.git(&["status", "--porcelain"]), "M notes.md");
}
