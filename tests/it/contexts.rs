//! The context of an edit whose hunk does not show where its comment or string began.

use crate::repository::Repository;
use crate::support::{Workspace, commit_mail, diff};

const CONTEXTS: &str = "SELECT path, context FROM edits ORDER BY path";

#[test]
fn the_whole_file_decides_where_git_has_it() {
    let work = Workspace::new();
    let repository = Repository::new(&work, "kiln");
    let filler = "   one\n".repeat(30);
    let files = [
        ("a.c", format!("/*\n{filler}   WORD.\n{filler}*/\n"), "comment"),
        (
            "b.py",
            format!("def f():\n    \"\"\"\n{filler}    WORD\n{filler}    \"\"\"\n"),
            "comment",
        ),
        ("c.sh", format!("cat <<END\n{filler}WORD\n{filler}END\n"), "string"),
        ("d.c", format!("int n = 1\n{filler}  * WORD\n{filler};\n"), "identifier"),
        ("e.c", format!("/* \u{e9}\u{e9}\n{filler}\u{e9}\u{e9}\u{e9} WORD*/ int n;\n"), "comment"),
    ];
    for (word, log) in [("recieve", "Start"), ("receive", "Fix typos")] {
        for (path, text, _) in &files {
            // Each character becomes one byte, as in Latin-1.
            let bytes: Vec<u8> = text.replace("WORD", word).chars().map(|c| c as u8).collect();
            repository.write(path, bytes);
        }
        repository.commit(log);
    }
    let expected = files.map(|(path, _, context)| format!("{path}|{context}"));
    work.ok(&["ingest", "kiln"]);
    assert_eq!(work.rows(CONTEXTS), expected);

    // A fork takes its diffs from the database, and `learn` has no source at all.
    repository.clone_as("fork", &[]);
    work.ok(&["ingest", "fork"]);
    work.ok(&["forget", "kiln"]);
    work.ok(&["learn"]);
    assert_eq!(work.rows(CONTEXTS), expected);
}

#[test]
fn a_word_between_english_words_is_no_name() {
    let work = Workspace::new();
    let lines = [
        ("a.tcl", "test {clients WORD every message} {", "string"),
        ("b.c", "   Clients WORD messages later", "comment"),
        ("c.c", "static const int WORD = 0;", "identifier"),
        ("d.com", "$! WORD P1", "comment"),
        ("test11", "WORD-header: 1", "string"),
        ("test12", "Proxies WORD empty bodies", "comment"),
    ];
    let mail = |(revision, (path, line, _)): (u32, &(&str, &str, &str))| {
        let diff = diff(path, &line.replace("WORD", "recieve"), &line.replace("WORD", "receive"));
        commit_mail("kiln", revision, "2020-02-03", "Fix a typo", &diff)
    };
    work.ingest(&(1..).zip(&lines).map(mail).collect::<Vec<_>>());
    assert_eq!(work.rows(CONTEXTS), lines.map(|(path, _, context)| format!("{path}|{context}")));
}
