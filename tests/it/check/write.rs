//! `--write`, `--unsafe-fixes` and the patch.

use super::{OTHER_TYPO, RIGHT, TYPO, check, objects, project};
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};

const CODE: &str = r#"# Seperate the answers that we recieve from the server by their headers.
def recieve_answer(server):
    if not server.is_up:
        raise Error("The client could not recieve the answer of the server.")
    return server["recieve"]
"#;

#[test]
fn only_comments_change_unless_strings_are_asked_for() {
    let (work, repository) = project();
    repository.write("a.py", CODE);
    check(&work, "--write").said(3, &["Corrected 2 mistakes in 1 file, and left"]);
    let safe = CODE.replace("Seperate", "Separate").replace("we recieve", "we receive");
    assert_eq!(work.read("tree/a.py"), safe);
    check(&work, "--write --unsafe-fixes").said(3, &["Corrected 1 mistake"]);
    assert_eq!(work.read("tree/a.py"), safe.replace("not recieve", "not receive"));
}

#[test]
fn what_is_left_is_reported_where_it_now_stands() {
    let (work, repository) = project();
    repository.write("a.c", "/* The client and the server comunicate here. */ int recieve_all;\n");
    let left = check(&work, "--write");
    assert!(left.said(3, &["Corrected 1"]).stdout.starts_with("a.c:1:55: `recieve`"));
    assert_eq!(left.stdout, check(&work, "").stdout);
}

#[test]
fn writing_changes_no_other_byte_and_equals_the_patch() {
    let (work, repository) = project();
    let saved = |line: &str| -> [(&[u8], Vec<u8>); 5] {
        [
            (b"docs/with space.md", format!("\u{feff}{line}\n{line}").replace('\n', "\r\n").into()),
            (b"docs/no-end.md", line.trim().into()),
            (b"docs/caf\xe9.md", [b"Copyright \xa9 2020\n\n", line.as_bytes()].concat()),
            (b"docs/\"a\"\tb.md", format!("{line}{}{line}", "Some text.\n\n".repeat(9)).into()),
            (b"run.sh", format!("#!/bin/sh\n# {line}").into()),
        ]
    };
    let place = |name: &[u8]| work.path("tree").join(OsStr::from_bytes(name));
    for (name, bytes) in saved(TYPO) {
        work.write(place(name), bytes);
    }
    fs::set_permissions(place(b"run.sh"), Permissions::from_mode(0o751)).unwrap();
    repository.commit("Add typos");
    let mut from_below = work.command(&["check", "--format", "patch", ".."]);
    let patch = from_below.current_dir(work.path("tree/docs")).output().unwrap().stdout;
    check(&work, "--write").said(0, &["Corrected 7 mistakes in 5 files, and left 0."]);
    for (name, bytes) in saved(RIGHT) {
        assert_eq!(fs::read(place(name)).unwrap(), bytes);
    }
    assert_eq!(fs::metadata(place(b"run.sh")).unwrap().permissions().mode() & 0o777, 0o751);
    repository.git(&["apply", "--reverse", work.write("fixes.patch", patch).to_str().unwrap()]);
    assert_eq!(repository.git(&["status", "--porcelain"]), "");
}

#[test]
fn a_file_in_utf16_is_reported_and_not_rewritten() {
    let (work, repository) = project();
    let bytes = Vec::from_iter(format!("\u{feff}{TYPO}").encode_utf16().flat_map(u16::to_le_bytes));
    repository.write("a.md", &bytes);
    let left = objects(check(&work, "--write -f json").said(3, &[])).remove(0);
    assert_eq!((&left["column"], &left["automatic"]), (&17.into(), &false.into()));
    assert_eq!(fs::read(work.path("tree/a.md")).unwrap(), bytes);
}

#[test]
fn no_link_is_followed_out_of_the_tree() {
    let (work, repository) = project();
    repository.write("docs/a.md", TYPO).write("b.md", TYPO).git(&["add", "--all"]);
    fs::rename(work.path("tree/docs"), work.path("outside")).unwrap();
    fs::remove_file(work.path("tree/b.md")).unwrap();
    symlink("../outside", work.path("tree/docs")).unwrap();
    symlink("../outside/a.md", work.path("tree/b.md")).unwrap();
    check(&work, "--write").said(0, &["left out 2 links"]);
    check(&work, "--write docs b.md").said(0, &["left out 2 links"]);
    check(&work, "--write --staged").said(3, &["docs/a.md is not corrected", "b.md is not"]);
    assert_eq!(work.read("outside/a.md"), TYPO);
}

#[test]
fn with_a_base_only_the_new_lines_are_written() {
    let (work, repository) = project();
    repository.write("a.md", OTHER_TYPO).commit("Add an old typo");
    repository.write("a.md", format!("{OTHER_TYPO}{TYPO}"));
    check(&work, "--base HEAD --write").said(0, &[]);
    assert_eq!(work.read("tree/a.md"), format!("{OTHER_TYPO}{RIGHT}"));
}
