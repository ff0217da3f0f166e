//! Columns of the views whose values take more than copying.

use crate::repository::Repository;
use crate::support::{Workspace, commit_mail};

#[test]
fn a_change_is_searched_if_any_source_read_its_diff() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    repository.fix("b.c", "lenght", "length", "Tidy");
    let rates = || {
        let sql = include_str!("../../queries/by-year.sql").trim_end().trim_end_matches(';');
        workspace.rows(&format!(
            "SELECT searched, percent, announced_percent, silent_percent FROM ({sql})"
        ))
    };
    workspace.ok(&["ingest", "widget"]);
    assert_eq!(workspace.rows("SELECT log FROM changes WHERE searched"), ["Fix a typo"]);
    assert_eq!(rates(), ["1|25|25|"]);
    repository.clone_as("fork", &[]);
    workspace.ok(&["ingest", "--all-commits", "fork"]);
    assert_eq!(rates(), ["4|50|25|33.33"]);
}

#[test]
fn a_typo_has_its_commit_its_link_and_its_old_line_number() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    repository.git(&["remote", "add", "origin", "https://github.com/example/widget.git"]);
    let sentence = "// We recieve a whole packet.\n";
    repository.write("a.c", format!("int a;\n\n{sentence}")).commit("Add");
    let moved = format!("int b;\nint c;\nint a;\n\n{}", sentence.replace("cie", "cei"));
    let sha = repository.write("a.c", moved).commit("Fix a typo");
    workspace.ok(&["ingest", "widget"]);
    assert_eq!(
        workspace.rows("SELECT line, old_line_number, sha, url FROM typos"),
        [format!("5|3|{sha}|https://github.com/example/widget/commit/{sha}")]
    );
}

#[test]
fn a_rewrapped_word_keeps_the_number_of_the_line_that_it_left() {
    let workspace = Workspace::new();
    let diff = "--- a.c\n+++ a.c\n@@ -7,3 +17,3 @@\n x\n-// Wait here until we\n\
                -// recieve a whole packet.\n+// Wait here until we receive\n+// a whole packet.\n";
    workspace.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Fix a typo", diff)]);
    assert_eq!(workspace.rows("SELECT line, old_line_number FROM edits"), ["18|9"]);
}

#[test]
fn migrating_format_1_gives_the_old_line_numbers_that_learning_does() {
    let workspace = Workspace::new();
    workspace.write("typomine.db", include_bytes!("../fixtures/format-1.db"));
    let numbers = |command| {
        workspace.ok(&[command]);
        workspace
            .rows("SELECT path, line, old_word, old_line_number FROM edits ORDER BY 1, 2, 3, 4")
    };
    let migrated = numbers("stats");
    assert!(migrated.len() > 10 && workspace.count("edits WHERE old_line_number IS NULL") == 0);
    assert_eq!(migrated, numbers("learn"));
}
