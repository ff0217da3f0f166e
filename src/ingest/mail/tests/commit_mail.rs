use super::*;
use crate::period::Period;

pub fn svn_body(log: &str) -> String {
    let path = "tools/trunk/lib/a.c";
    format!(
        "Author: dev1\nDate: Mon Feb  3 02:00:00 2020\nNew Revision: 120\n\n\
         URL: http://example.org/view?rev=120\nLog:\n{log}\n\n\
         Removed:\n    tools/trunk/old.c\nModified:\n    {path}\n\n\
         Removed: tools/trunk/old.c\nURL: http://example.org/view/old.c?rev=119\n{rule}\n\n\
         Modified: {path}\nURL: http://example.org/view/a.c?rev=120\n{rule}\n\
         --- {path} (original)\n+++ {path} Mon Feb  3 02:00:00 2020\n{HUNK}",
        rule = "=".repeat(78)
    )
}

pub fn llvm_git_body(log: &str, diff: &str) -> String {
    format!(
        "\nAuthor: Dev Two\nDate: 2020-02-01T01:00:00-08:00\nNew Revision: {SHA}\n\n\
         URL: https://example.org/commit/{SHA}\n\nLOG: {log}\n\n\
         Added: \n    \n\nModified: \n    typo.c\n\nRemoved: \n    \n\n\n{}\n{diff}",
        "#".repeat(80)
    )
}

pub fn hook_body() -> String {
    let commit = |sha: &str, log: &str| {
        format!(
            "commit {sha}\nAuthor: Dev Two <dev2 at example.org>\n\
             Date:   Sat Feb 1 10:00:00 2020 +0100\n\n    {log}\n\n{}\n",
            git_diff("a.c")
        )
    };
    format!(
        "This is an automated email from the git hooks/post-receive script.\n\n- Log ----\n{}{}\
         -----\n\nSummary of changes:\n a.c | 2 +-\n",
        commit(SHA, "Fix a typo\n    \n    commit messages matter"),
        commit(&"f".repeat(40), "Add a flag")
    )
}

#[test]
fn svn_mail_gives_every_field() {
    let mail = mail(record("[tools-commits] [tools] r120 - in /lib", &svn_body("Typo.\n\nMore.")));
    assert_eq!(mail.message.kind, MessageKind::Commit);
    assert_eq!(mail.message.author.as_deref(), Some("Dev One"));
    assert_eq!(mail.message.list.as_deref(), Some("tools-commits"));
    let sighting = only(mail.sightings);
    assert_eq!(
        (paths(&sighting), changed_lines(&sighting)),
        (vec!["lib/a.c"], EDIT.map(String::from).into())
    );
    let expected = Sighting {
        role: Role::CommitMail,
        project: Some("tools".into()),
        revision: Some(120),
        url: Some("http://example.org/view?rev=120".into()),
        author: Some("dev1".into()),
        date: "2020-02-03T10:00:00Z".parse().ok(),
        log: "Typo.\n\nMore.".into(),
        ..Sighting::default()
    };
    assert_eq!(Sighting { patch: None, ..sighting }, expected);
}

#[test]
fn an_svn_log_may_quote_other_commit_mail() {
    let log = format!(
        "Undo a typo fix.\n\nFrom the list:\nModified:\n    x.c\n\nModified: x.c\n\
         URL: http://example.org/view/x.c?rev=77\n--- x.c\n+++ x.c\n{HUNK}\nThat is all."
    );
    let sighting = sighting(record("r120", &svn_body(&log)));
    assert_eq!((&sighting.log, paths(&sighting)), (&log, vec!["lib/a.c"]));
}

#[test]
fn other_svn_mailers_list_the_files_first() {
    let body = format!(
        "Author: dev1\nDate: 2020-02-03 11:00:00 +0100 (Mon, 03 Feb 2020)\nNew Revision: 9\n\n\
         Modified:\n   branches/v1/a.c\nLog:\nTypos\nModified:\n  the manual\n\n\
         Modified: branches/v1/a.c\n{}\n--- branches/v1/a.c\t(rev 8)\n+++ branches/v1/a.c\t(rev 9)\n{HUNK}",
        "=".repeat(67)
    );
    let sighting = sighting(record("[Tools-svn] r9 - branches/v1", &body));
    assert_eq!(sighting.log, "Typos\nModified:\n  the manual");
    assert_eq!((sighting.project.as_deref(), paths(&sighting)), (Some("tools"), vec!["a.c"]));
}

#[test]
fn cvs_mail_takes_its_log_from_the_body() {
    let body = format!(
        "\nChanges in directory tools/lib:\n\na.c updated: 1.5 -> 1.6\n---\nLog message:\n\n\
         Spelling\n---\nand more\n\n---\nDiffs of the changes:  (+1 -1)\n\nIndex: tools/lib/a.c\n\
         --- tools/lib/a.c:1.5\tMon\n+++ tools/lib/a.c:1.6\tMon\n{HUNK}"
    );
    let sighting = sighting(record("CVS: tools/lib/a.c", &body));
    assert_eq!(
        (sighting.log.as_str(), sighting.role),
        ("Spelling\n---\nand more", Role::CommitMail)
    );
    assert_eq!(paths(&sighting), ["tools/lib/a.c"]);
}

#[test]
fn git_era_diffs_are_repaired_only_if_damaged() {
    let diff = git_diff("diff.c").replace("word", "difference") + &git_diff("b.c");
    let log = format!("Fix typos\n\nAdded:\n    a test\n\nSee:\n{}\nabove", "#".repeat(80));
    let read =
        |diff: &str| sighting(record("[tools] 0123456 - Fix typos", &llvm_git_body(&log, diff)));
    let whole = read(&diff);
    assert_eq!(read(&diff.replace("diff", "\ndiff ")), whole);
    assert_eq!((&whole.log, paths(&whole)), (&log, vec!["diff.c", "b.c"]));
    assert_eq!((whole.sha.as_deref(), whole.author.as_deref()), (Some(SHA), Some("Dev Two")));
    assert_eq!(whole.date, "2020-02-01T09:00:00Z".parse().ok());
}

#[test]
fn a_name_that_the_archive_garbled_is_taken_from_the_header() {
    let text = record("x", &llvm_git_body("Log", "").replace("Dev Two", "D?v One"));
    let text = text.replace("(Dev One", "(=?utf-8?q?D=C3=A9v?= One");
    assert_eq!(sighting(text).author.as_deref(), Some("Dév One"));
}

#[test]
fn each_commit_of_a_push_has_its_own_log() {
    let sightings = mail(record("[tools-svn] branch updated", &hook_body())).sightings;
    let [fix, feature] = sightings.as_slice() else { panic!("{sightings:?}") };
    assert_eq!(fix.log, "Fix a typo\n\ncommit messages matter");
    assert_eq!((fix.sha.as_deref(), fix.author.as_deref()), (Some(SHA), Some("Dev Two")));
    assert_eq!(changed_lines(fix), EDIT);
    assert_eq!((feature.log.as_str(), &feature.patch), ("Add a flag", &None));
}

#[test]
fn the_scope_decides_what_is_read() {
    let text = record("typo.c", &llvm_git_body("Add a flag", &git_diff("typo.c")));
    let read = |options: Options| {
        let mail = read(text.as_bytes(), Format::Pipermail, &Scope::new(&[options]).unwrap())?;
        Some(only(mail.sightings).patch.is_some())
    };
    assert_eq!(read(Options::default()), Some(false));
    assert_eq!(read(Options { all_commits: true, ..Options::default() }), Some(true));
    let period = Period::parse("2019").unwrap();
    assert_eq!(read(Options { period, ..Options::default() }), None);
}

#[test]
fn a_cut_diff_keeps_its_whole_hunks() {
    let cut = "@@ -9,4 +9,4 @@\n one\n-two\n\n[... truncated: 9 lines follow ...]\n";
    let mail = mail(record("r120", &(svn_body("Typo") + cut)));
    assert_eq!(mail.problems, ["the diff is cut short"]);
    assert_eq!(changed_lines(&mail.sightings[0]), EDIT);
}

#[test]
fn a_reply_that_repeats_a_commit_has_no_change() {
    let commit = svn_body("Typo");
    let quoted =
        |mark: &str| commit.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
    for (subject, body) in [
        ("r120 - Typo", format!("Dev wrote:\n{}", quoted("> "))),
        ("Re: r120 - Typo", quoted(">>> ")),
        ("r120 - Typo", format!("Thanks\n\n-----Original Message-----\nFrom: Dev\n\n{commit}")),
        ("r120 - Typo", format!("Thanks\n\n ----- Original Message ----- \n{commit}")),
        ("r120 - Typo", format!("Thanks\n\nFrom: Dev\nSent: Monday\n\n{commit}")),
        ("r120 - Typo\nIn-Reply-To: <0@example.org>", format!("Thanks\n\n{commit}")),
    ] {
        let mail = mail(record(subject, &body));
        assert_eq!((mail.message.kind, mail.sightings), (MessageKind::Reply, vec![]), "{body}");
    }
}

#[test]
fn an_unknown_layout_still_yields_its_diff() {
    let sighting = sighting(record("Typo", &format!("Sent by a robot.\n\n{}", svn_body("x"))));
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn subversions_escapes_in_a_log_are_undone() {
    let sighting = sighting(record("r120", &svn_body(r"Ren?\195?\169e asks why?\100 or ?\299")));
    assert_eq!(sighting.log, r"Renée asks why?\100 or ?\299");
}

#[test]
fn properties_are_no_part_of_an_svn_log() {
    for path in ["", "lib"] {
        let body = format!(
            "Author: dev1\nNew Revision: 9\n\nModified:\n   /\nLog:\nTypo\n\n\n\
             Property changes on: {path}\n{}\nName: svk:merge\n   - one\n   + two\n\n\
             Modified: a.c\n{}\n--- a.c\n+++ a.c\n{HUNK}",
            "_".repeat(67),
            "=".repeat(67)
        );
        let sighting = sighting(record("r9", &body));
        assert_eq!((sighting.log.as_str(), paths(&sighting)), ("Typo", vec!["a.c"]));
    }
}

#[test]
fn a_diff_that_no_layout_reads_is_a_problem() {
    let marked = |mark: &str| {
        git_diff("a.c").lines().map(|line| format!("{mark}{line}\n")).collect::<String>()
    };
    for body in [HUNK, &marked("  "), "*** 1,3 ****\n! a\n", "7c7\n< a\n---\n> b\n"] {
        assert_eq!(
            mail(record("Hello", body)).problems,
            ["it holds a diff in no known layout"],
            "{body}"
        );
    }
    for body in [&marked("> "), "*** NOTE ****\n@@ -\n1cd\n< a\n"] {
        assert_eq!(mail(record("Hello", body)).problems, [""; 0], "{body}");
    }
    let unread = svn_body("Typo").replace(HUNK, "7c7\n< a\n---\n> b\n");
    assert_eq!(mail(record("r120", &unread)).problems, ["the diff is too damaged to read"]);
}
