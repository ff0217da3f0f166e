//! What git, Mercurial and the programs around them write.

use super::*;

/// A push of commits with these logs, with one diff for all of it.
pub fn push_body(logs: &[&str], moves: &[&str]) -> String {
    let moves: String = moves.iter().map(|kind| format!("  {kind}  {SHA} (commit)\n")).collect();
    let entry = |log: &&str| {
        format!("commit {SHA}\nAuthor: Dev Two <dev2 at example.org>\n\n    {log}\n\n")
    };
    format!(
        "The branch, main has been updated\n{moves}\n- Log -----\n{}-----\n\nSummary of changes:\n \
         a.c | 2 +-\n\nThe diff of changes is:\n{}\n\nhooks/post-receive\n-- \n",
        logs.iter().map(entry).collect::<String>(),
        git_diff("a.c")
    )
}

pub fn bot_body(log: &str) -> String {
    format!(
        "The following commit has been merged into the core branch of gadget:\n\n\
         Commit-ID:     {SHA}\nGitweb:        https://example.org/{SHA}\n\
         Author:        Dev Two <dev2@example.org>\nAuthorDate:    Sat, 01 Feb 2020 09:00:00 +02:00\n\
         CommitterDate: Sun, 02 Feb 2020 09:00:00 +02:00\n\n{log}\n---\n a.c | 2 +-\n\n{}",
        git_diff("a.c")
    )
}

pub fn gerrit_body(event: &str, text: &str) -> String {
    format!(
        "Dev One has news. ( https://example.org/c/7 )\n\nChange subject: Fix a typo\n{}\n\n{text}\n\
         -- \nGerrit-Project: gadget\nGerrit-Owner: Dev Two <dev2@example.org>\n\
         Gerrit-MessageType: {event}\n",
        ".".repeat(70)
    )
}

pub fn changeset(log: &str, path: &str) -> String {
    format!(
        "# HG changeset patch\n# User Dev Two <dev2@example.org>\n# Date 1580547600 -3600\n\
         #      Sat Feb 01 10:00:00 2020 +0100\n# Node ID {SHA}\n# Parent  {SHA}\n{log}\n\n\
         diff -r 11 -r 22 {path}\n--- a/{path}\tSat Feb 01\n+++ b/{path}\tSat Feb 01\n{HUNK}"
    )
}

#[test]
fn each_repository_on_a_list_is_its_own_project() {
    let notice = "This is an automated email from the git hooks/post-receive script.\n";
    for (subject, top, project) in [
        ("[tools-commits] dev/gadget.git - main (branch) updated", "", "gadget"),
        ("[gadget] 01/01: Typo", "in repository lib.gadget.\n", "lib.gadget"),
        ("branch, main, updated", "the project \"Gadget Server\".\n", "gadget server"),
        ("branch, main, updated", "the project \"Main Gadget repository\".\n", "gadget"),
        ("branch, main, updated", "the project \"Project gadget at Example\".\n", "gadget"),
        ("branch, main, updated", "the project \"UNNAMED PROJECT\".\n", "tools"),
    ] {
        let body = format!("{notice}{top}\n{}", push_body(&["Typo"], &["via"]));
        assert_eq!(sighting(record(subject, &body)).project.as_deref(), Some(project));
    }
}

#[test]
fn the_diff_of_a_push_is_read_only_if_it_holds_nothing_but_fixes() {
    let read = |logs: &[&str], moves: &[&str]| {
        let mail = mail(record("x", &push_body(logs, moves)));
        assert!(
            mail.sightings.iter().map(|sighting| sighting.log.as_str()).eq(logs.iter().copied())
        );
        (mail.sightings.iter().flat_map(changed_lines).collect::<Vec<_>>(), mail.problems)
    };
    let whole = (EDIT.map(String::from).into(), vec![]);
    assert_eq!(read(&["Typo"], &["via"]), whole);
    assert_eq!(read(&["Typo", "More typos"], &["via", "via"]), whole);
    let mixed = (vec![], vec!["the mail has one diff for several commits".to_owned()]);
    assert_eq!(read(&["Add a flag", "Typo"], &["via", "via"]), mixed);
    assert_eq!(read(&["Typo"], &["via", "via"]), mixed);
    assert_eq!(read(&["Typo"], &["discards", "via"]), mixed);
    // Commits that another branch had are not listed again.
    assert_eq!(read(&[], &["via"]), (vec![], vec![]));
}

#[test]
fn a_bot_reports_a_landed_commit() {
    let log = "Fix a typo\n\n> Quoted.\n---\nSigned-off-by: Dev Two";
    let body = bot_body(log);
    let older = body.split_once("\n\n").unwrap().1.replace("CommitterDate", "CommitDate");
    for body in [body, older] {
        let sighting =
            sighting(record("[gadget: core] Fix a typo\nIn-Reply-To: <0@example.org>", &body));
        assert_eq!((sighting.role, sighting.log.as_str()), (Role::CommitMail, log));
        assert_eq!(labels(&sighting), "gadget, Dev Two, 2020-02-02T07:00:00Z");
        assert_eq!(changed_lines(&sighting), EDIT);
        assert_eq!(sighting.url, Some(format!("https://example.org/{SHA}")));
        assert_eq!(sighting.sha.as_deref(), Some(SHA));
    }
}

#[test]
fn a_bots_diffstat_is_not_the_log_even_without_its_dashes() {
    for line in ["", "--\n", "   ---\n"] {
        assert_eq!(sighting(record("x", &bot_body("Typo").replacen("---\n", line, 1))).log, "Typo");
    }
}

#[test]
fn gerrit_proposes_a_change_and_then_lands_it() {
    let log = "Fix a typo\n\nChange-Id: I0123";
    let text = format!("{log}\n---\nM a.c\n1 file changed, 1 insertion(+)\n\n{}", git_diff("a.c"));
    for (event, role) in [("newchange", Role::Review), ("merged", Role::CommitMail)] {
        let sighting = sighting(record("Change in gadget[main]", &gerrit_body(event, &text)));
        assert_eq!((sighting.role, sighting.log.as_str()), (role, log));
        assert_eq!(labels(&sighting), "gadget, Dev Two, 2020-02-03T10:00:00Z");
        assert_eq!(changed_lines(&sighting), EDIT);
        assert_eq!(sighting.review.as_deref(), Some("I0123"));
        assert_eq!(sighting.url.as_deref(), Some("https://example.org/c/7"));
    }
    let comment = mail(record("x", &gerrit_body("comment", &format!("Patch Set 1:\n\n{text}"))));
    assert_eq!((comment.message.kind, comment.sightings), (MessageKind::Reply, vec![]));
}

#[test]
fn each_exported_changeset_has_its_own_log() {
    let export = changeset("Fix a typo", "a.c") + &changeset("Add a flag", "b.c");
    for text in
        [export.clone(), record("[PATCH 1 of 2] x", &export).replace(" via tools-commits", "")]
    {
        let sightings = mail(text).sightings;
        let [fix, feature] = sightings.as_slice() else { panic!("{sightings:?}") };
        assert_eq!((fix.log.as_str(), paths(fix)), ("Fix a typo", vec!["a.c"]));
        assert_eq!(labels(fix), "Dev Two, 2020-02-01T09:00:00Z");
        assert_eq!((feature.log.as_str(), &feature.patch), ("Add a flag", &None));
    }
}

#[test]
fn every_long_format_of_git_log_gives_the_same_commit() {
    let author = "Dev Two <dev2@example.org>";
    let raw = format!(
        "tree {SHA}\nparent {SHA}\nauthor {author} 1500000000 +0000\ncommitter {author} 1580547600 +0100\n"
    );
    let entry = |head: &str| format!("commit {SHA}\n{head}\n    Fix a typo\n\n{}", git_diff("a.c"));
    for head in [
        format!("Author: {author}\nDate:   1580547600 +0100\n"),
        format!("Author: {author}\nDate:   1580547600\n"),
        format!(
            "Author:     {author}\nAuthorDate: 1 Jan 2019\nCommit:     x\nCommitDate: 2020-02-01 10:00:00 +0100\n"
        ),
        format!("Good \"git\" signature for dev2\nAuthor: {author}\nDate:   1580547600\n"),
        format!("gpg: Signature made\nAuthor: {author}\nDate:   1580547600\n"),
        format!(
            "{raw}gpgsig -----BEGIN PGP SIGNATURE-----\n \n AAAA\n -----END PGP SIGNATURE-----\n"
        ),
    ] {
        let mails = mails(entry(&head).repeat(2));
        assert_eq!(mails.len(), 2, "{head}");
        let sighting = &mails[1].sightings[0];
        assert_eq!((sighting.log.as_str(), paths(sighting)), ("Fix a typo", vec!["a.c"]), "{head}");
        assert_eq!(labels(sighting), "Dev Two, 2020-02-01T09:00:00Z", "{head}");
    }
    assert_eq!(sighting(entry(&format!("{raw}parent {SHA}\n"))).patch, Some(vec![]));
}
