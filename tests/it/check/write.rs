//! `--write`, `--unsafe-fixes` and the patch.

use super::{OTHER_TYPO, RIGHT, TYPO, check, objects, project};
use crate::support::{commit_mail, fix};
use std::fs;
use std::process::{Command, Stdio};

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
#[cfg(unix)]
fn writing_changes_no_other_byte_and_equals_the_patch() {
    use std::ffi::OsStr;
    use std::fs::Permissions;
    use std::os::unix::{ffi::OsStrExt, fs::PermissionsExt};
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
#[cfg(unix)]
fn no_link_is_followed_out_of_the_tree() {
    use std::os::unix::fs::symlink;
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

#[test]
fn one_run_also_corrects_what_a_correction_brings_out() {
    let (work, repository) = project();
    repository.write("a.md", "Return teh the value to the caller.\n").commit("Add a typo");
    let patch = check(&work, "--format patch").stdout;
    assert!(patch.ends_with("+Return the value to the caller.\n"), "{patch}");
    check(&work, "--write").said(0, &["Corrected 2 mistakes in 1 file, and left 0."]);
    assert_eq!(work.read("tree/a.md"), "Return the value to the caller.\n");
    assert_eq!(check(&work, "--format patch").said(0, &[]).stdout, "");
}

#[test]
fn a_phrase_that_may_be_right_needs_unsafe_fixes() {
    let (work, repository) = project();
    let sentence = "Retry if the request takes more then one second.\n";
    repository.write("a.md", sentence);
    check(&work, "--write").said(3, &["Found 1 mistake"]);
    check(&work, "--write --unsafe-fixes").said(0, &["Corrected 1 mistake"]);
    assert_eq!(work.read("tree/a.md"), sentence.replace("then", "than"));
}

#[test]
#[cfg(unix)]
fn a_read_only_file_and_one_with_hard_links_are_reported_and_left() {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("b.md", OTHER_TYPO);
    fs::set_permissions(work.path("tree/a.md"), Permissions::from_mode(0o444)).unwrap();
    fs::hard_link(work.path("tree/b.md"), work.path("elsewhere.md")).unwrap();
    let causes = ["a.md is not corrected, because it is read-only", "it has several hard links"];
    check(&work, "--write").said(3, &causes);
    assert_eq!([work.read("tree/a.md"), work.read("tree/b.md")], [TYPO, OTHER_TYPO]);
    assert_eq!(check(&work, "--format patch").said(3, &[]).stdout, "");
}

#[test]
fn a_signal_leaves_each_file_whole_and_no_other_behind() {
    let (work, repository) = project();
    let names = Vec::from_iter((0..400).map(|number| format!("docs/{number}.md")));
    let text = "The client will recieve the answer, and the server will receive the request.\n";
    names.iter().for_each(|name| _ = repository.write(name, text));
    work.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    work.ok(&["review", "accept", "recieve", "receive"]);
    let mut run =
        work.command(&["check", "--write", "tree"]).stdout(Stdio::null()).spawn().unwrap();
    while work.read("tree/docs/0.md") == text && run.try_wait().unwrap().is_none() {}
    Command::new("kill").arg(run.id().to_string()).stderr(Stdio::null()).status().unwrap();
    run.wait().unwrap();
    assert_eq!(fs::read_dir(work.path("tree/docs")).unwrap().count(), names.len());
    let corrected = text.replace("recieve", "receive");
    assert_eq!(work.read("tree/docs/0.md"), corrected);
    assert!(
        names.iter().all(|name| [text, &corrected].contains(&&*work.read(&format!("tree/{name}"))))
    );
}

#[test]
fn a_notebook_is_corrected_in_its_cells_and_not_in_its_outputs() {
    let (work, repository) = project();
    // So many uses would make the word look meant, if outputs counted.
    let outputs =
        Vec::from_iter((0..60).map(|row| format!("{} recieve the row", "ab".repeat(row))));
    let notebook = |cell: &str| {
        let cells = serde_json::json!([
            {"cell_type": "markdown", "source": [cell]},
            {"cell_type": "code", "source": [format!("# {cell}")], "outputs": [{"text": outputs, "image/png": "A".repeat(3 << 20)}]},
        ]);
        format!("{{\"cells\": {cells:#}}}")
    };
    repository.write("a.ipynb", notebook(TYPO));
    check(&work, "--write").said(0, &["Corrected 2 mistakes"]);
    assert_eq!(work.read("tree/a.ipynb"), notebook(RIGHT));
}
