use super::*;

const CONTEXT_HUNK: &str = "***************\n*** 1,3 ****\n  one\n! a wrogn word\n  three\n\
                            --- 1,3 ----\n  one\n! a wrong word\n  three\n";

fn index(name: &str) -> String {
    format!("Index: {name}\n{}\n", "=".repeat(67))
}

/// What `cvs diff` writes for a file in a folder of the project `tools`.
fn cvs_diff(folder: &str, name: &str, hunk: &str) -> String {
    let [old, new] = if hunk.starts_with('*') { ["***", "---"] } else { ["---", "+++"] };
    format!(
        "{}RCS file: /cvsroot/tools/{folder}/{name},v\nretrieving revision 1.1\n\
         diff -r1.1 -r1.2\n{old} {name}\t1 Feb 2020\t1.1\n{new} {name}\t3 Feb 2020\t1.2\n{hunk}\n",
        index(name)
    )
}

fn syncmail(folder: &str, rest: &str) -> String {
    format!(
        "Update of {folder}\nIn directory host:/tmp/cvs-serv1\n\nModified Files:\n\ta.c \n\
         Log Message:\n{rest}"
    )
}

pub fn syncmail_body() -> String {
    syncmail(
        "/cvsroot/tools/core/lib",
        &format!("Typo\n\n{}", cvs_diff("core/lib", "a.c", CONTEXT_HUNK)),
    )
}

#[test]
fn a_context_diff_gives_what_a_unified_one_does() {
    let context = sighting(record("x", &syncmail_body()));
    let unified = syncmail_body()
        .replace(&cvs_diff("core/lib", "a.c", CONTEXT_HUNK), &cvs_diff("core/lib", "a.c", HUNK));
    assert_eq!(context, sighting(record("x", &unified)));
    assert_eq!((context.log.as_str(), context.role), ("Typo", Role::CommitMail));
    assert_eq!(changed_lines(&context), EDIT);
}

#[test]
fn a_context_diff_may_be_sent_by_hand() {
    let sighting =
        sighting(record("Typo", &format!("Here.\n\n*** a.c.orig\n--- a.c\n{CONTEXT_HUNK}")));
    assert_eq!((sighting.log.as_str(), paths(&sighting)), ("Typo\n\nHere.", vec!["a.c"]));
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn the_first_line_gives_the_project_and_the_folder() {
    for (folder, project, path) in [
        ("/cvsroot/gadget/core/lib", "gadget", "core/lib/a.c"),
        ("/cvsroot/gadget/./lib/Attic", "gadget", "lib/a.c"),
        ("/cvsroot/cvsview/lib", "cvsview", "lib/a.c"),
        ("/var/cvs/cvsroot/gadget", "gadget", "a.c"),
        ("/home/dev1/CVSRepository/gadget/lib", "gadget", "lib/a.c"),
        ("/master/lib", "tools", "master/lib/a.c"),
    ] {
        let rest = format!("Typo\n\n{}--- a.c\n+++ a.c\n{HUNK}", index("a.c"));
        let sighting = sighting(record("x", &syncmail(folder, &rest)));
        assert_eq!((sighting.project.as_deref(), paths(&sighting)), (Some(project), vec![path]));
    }
}

#[test]
fn files_are_no_part_of_the_log() {
    let log = "Add a file\n\nStatus:\nworks\nIndex: rebuilt\n--- and more ---";
    for rest in [
        "--- NEW FILE: typography.css ---\n/* Check spelling. */\n",
        "--- Copy of typo.c DELETED ---\n",
        "Status:\n\nVendor Tag:\tdev1\nRelease Tags:\tstart\n\nN core/typo.c\n",
        &format!("{}Binary files typo.png and typo.png differ\n", index("typo.png")),
    ] {
        let body = syncmail("/cvsroot/tools/core", &format!("{log}\n\n{rest}"));
        let sighting = sighting(record("x", &body));
        assert_eq!((sighting.log.as_str(), sighting.patch), (log, None));
    }
}

#[test]
fn an_added_patch_file_is_not_the_commits_diff() {
    let added = git_diff("b.c") + &cvs_diff("other", "c.c", HUNK) + "[...90 lines suppressed...]";
    let rest =
        format!("Typo\n\n--- NEW FILE: x.patch ---\n{added}\n\n{}", cvs_diff("core", "a.c", HUNK));
    assert_eq!(
        paths(&sighting(record("x", &syncmail("/cvsroot/tools/core", &rest)))),
        ["core/a.c"]
    );
}

#[test]
fn mail_with_a_user_and_a_log_is_a_commit() {
    let body = format!(
        "User:      dev2\nDate:      2020-02-03 10:00:00 GMT\nModified:  lib  a.c\n\
         Modified:  doc  a.c\nAdded:     .    x.patch\nLog:\nTypos\n\nRevision  Changes    Path\n\
         1.2  +1 -1  core/lib/a.c\n\n{}1.2  +1 -1  core/doc/a.c\n\n{}1.1  core/x.patch\n\n{}{}",
        cvs_diff("core/lib", "a.c", HUNK),
        cvs_diff("core/doc", "a.c", HUNK),
        index("x.patch"),
        git_diff("a.c"),
    );
    let sighting = sighting(record("CVS: core", &body).replace(" via tools-commits", ""));
    assert_eq!((sighting.log.as_str(), sighting.role), ("Typos", Role::CommitMail));
    assert_eq!(labels(&sighting), "tools, dev2, 2020-02-03T10:00:00Z");
    assert_eq!(paths(&sighting), ["core/lib/a.c", "core/doc/a.c"]);
}

#[test]
fn a_module_is_the_project_and_links_are_not_the_log() {
    let body = format!(
        "CVSROOT:\t/cvs/all\nModule name:\tgadget\nChanges by:\tdev2 at example.org\t2020-02-03\n\n\
         Modified files:\n\tlib : a.c\n\nLog message:\n\tTypo\n\t\n\tPatches:\n\twelcome\n\n\
         Patches:\nhttp://example.org/a.c.diff\n\n--- gadget/lib/a.c\n+++ gadget/lib/a.c\n{HUNK}"
    );
    let sighting = sighting(record("x", &body));
    assert_eq!(sighting.log, "Typo\n\nPatches:\nwelcome");
    assert_eq!(labels(&sighting), "gadget, dev2, 2020-02-03T10:00:00Z");
    assert_eq!(paths(&sighting), ["gadget/lib/a.c"]);
}
