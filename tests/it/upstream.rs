//! `export`: a batch for another dictionary.

use crate::support::{Workspace, commit_mail, fix};

/// `symbl` has the most fixes, `lenght` the most projects, and `recieve` the most of both
/// projects and authors.
fn workspace() -> Workspace {
    let work = Workspace::new();
    let fixes = [
        ("symbl", "symbol", "lld:ada lld:bo lld:cy lld:di"),
        ("lenght", "length", "lld:ada polly:ada kiln:ada"),
        ("recieve", "receive", "lld:ada polly:bo"),
    ];
    let mut mails = Vec::new();
    for (wrong, right, fixers) in fixes {
        for (project, author) in fixers.split(' ').map(|fixer| fixer.split_once(':').unwrap()) {
            let revision = mails.len() as u32 + 1;
            let diff = fix(&format!("f{revision}.c"), wrong, right);
            let log = format!("Fix typo number {revision}");
            let mail = commit_mail(project, revision, "2020-02-03", &log, &diff);
            mails.push(mail.replace("Author: dev", &format!("Author: {author}")));
        }
    }
    work.ingest(&mails);
    work.write("theirs.txt", "teh->the\n");
    work
}

fn export(work: &Workspace, options: &str) -> String {
    work.ok(&["export"].into_iter().chain(options.split(' ')).collect::<Vec<_>>()).stdout
}

#[test]
fn min_projects_counts_projects_within_the_selection() {
    let work = workspace();
    assert_eq!(export(&work, "--min-projects 2"), "lenght->length\nrecieve->receive\n");
    assert_eq!(export(&work, "--min-projects 3"), "lenght->length\n");
    assert_eq!(export(&work, "--min-projects 2 --project lld --project kiln"), "lenght->length\n");
}

#[test]
fn a_batch_is_ranked_by_independent_projects_and_authors() {
    let work = workspace();
    assert_eq!(export(&work, "--limit 1"), "symbl->symbol\n");
    assert_eq!(export(&work, "--new-to theirs.txt --limit 1"), "recieve->receive\n");
    let two = export(&work, "--new-to theirs.txt --limit 2");
    assert_eq!(two, "lenght->length\nrecieve->receive\n");
}

#[test]
fn the_valid_words_beside_words_csv_are_respected() {
    let work = workspace();
    work.write("assets/words.csv", "teh,the\n");
    work.write("assets/allowed.csv", "symbl,not a recieve\n");
    work.write("assets/english.csv", "a\nLenght\n");
    let run = work.ok(&["export", "--new-to", "assets/words.csv"]);
    assert_eq!(run.stdout, "recieve->receive\n");
    run.said(0, &["allowed.csv has symbl as a correct word", "english.csv has lenght as a"]);
    let onto_input = ["export", "--new-to", "assets/words.csv", "-o", "assets/english.csv"];
    work.run(&onto_input).said(1, &["also an input"]);
}

#[test]
fn a_word_that_many_keep_comes_last_in_a_batch() {
    let work = Workspace::new();
    let fixed = |revision: u32, project, wrong, right| {
        let diff = fix(&format!("f{revision}.c"), wrong, right);
        commit_mail(project, revision, "2020-02-03", &format!("Fix typo {revision}"), &diff)
    };
    work.ingest(&[
        fixed(1, "lld", "accesible", "accessible"),
        fixed(2, "kiln", "accesible", "accessible"),
        fixed(3, "kiln", "regsiter", "register"),
    ]);
    work.write("theirs.txt", "teh->the\n");
    assert_eq!(export(&work, "--limit 1"), "accesible->accessible,\n");
    assert_eq!(export(&work, "--new-to theirs.txt --limit 1"), "regsiter->register\n");
}

#[test]
fn a_name_from_code_is_an_entry_but_is_not_sent_upstream() {
    let work = workspace();
    work.ok(&["review", "accept", "mousenter", "mouseenter"]);
    assert!(export(&work, "--format typos --new-to theirs.txt").contains("mousenter"));
    for format in ["codespell", "typos-words"] {
        let run = work.ok(&["export", "--format", format, "--new-to", "theirs.txt"]);
        assert!(run.stdout.contains("recieve") && !run.stdout.contains("mousenter"));
        run.said(0, &["the correction is a name from code"]);
    }
}
