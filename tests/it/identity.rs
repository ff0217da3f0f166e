//! One fix counts once, however often and in whatever order it is seen.

use crate::repository::{Repository, text};
use crate::support::{Workspace, commit_mail, diff, fix, mail};

const ONCE: [&str; 1] = ["recieve->receive*1"];
const TWICE: [&str; 1] = ["recieve->receive*2"];
const REVIEW: &str = "https://reviews.example.org/D12";

fn the_fix() -> String {
    fix("src/a.c", "recieve", "receive")
}

fn the_revert() -> String {
    fix("src/a.c", "receive", "recieve")
}

/// The same fix in the same file, in another line.
fn fix_of_line(line: &str) -> String {
    let line = |word| format!("// {}.", line.replace("WORD", word));
    diff("src/a.c", &line("recieve"), &line("receive"))
}

fn review(id: &str, day: &str, action: &str, diff: &str) -> String {
    let body = format!(
        "dev {action}.\n\n{REVIEW}\n\nFiles:\n  src/a.c\n\n\nIndex: src/a.c\n=====\n{diff}"
    );
    mail(id, day, "[PATCH] D12: Fix a typo", &body)
}

fn pull_request(id: &str, day: &str, action: &str) -> String {
    let body = format!(
        "https://example.org/dev {action} https://example.org/team/tools/pull/77\n\n\
         >From {} Mon Sep 17 00:00:00 2001\nFrom: dev <dev@example.org>\n\
         Date: Mon, 3 Feb 2020 10:00:00 +0000\nSubject: [PATCH] Fix a typo\n\n---\n{}",
        id.repeat(40),
        the_fix()
    );
    mail(id, day, "[tools] Fix a typo (PR #77)", &body)
}

/// Writes each mail to a file of its own, and gives their names.
fn files(workspace: &Workspace, mails: &[String]) -> Vec<String> {
    let write = |(at, mail)| workspace.write(format!("mail{at}"), mail).display().to_string();
    mails.iter().enumerate().map(write).collect()
}

/// Starts from each source in turn, forwards and backwards, with that one in a run of its own.
fn in_any_order(workspace: &Workspace, mut sources: Vec<String>, check: impl Fn()) {
    let mut first = None;
    for turn in 0..2 * sources.len() {
        let _ = std::fs::remove_file(workspace.path("typomine.db"));
        for part in [&sources[..1], &sources[1..]].into_iter().filter(|part| !part.is_empty()) {
            workspace.ok(&["ingest"]
                .into_iter()
                .chain(part.iter().map(String::as_str))
                .collect::<Vec<_>>());
        }
        println!("{sources:?}");
        check();
        let changes = workspace.rows(
            "SELECT project, revision, sha, author, date, log, announced, landed, reverted, url
             FROM changes ORDER BY 1, 2, 3, 5",
        );
        assert_eq!(first.get_or_insert(changes.clone()), &changes);
        if turn + 1 == sources.len() { sources.reverse() } else { sources.rotate_left(1) }
    }
}

#[track_caller]
fn assert_mails_give(mails: &[String], changes: u64, dictionary: &[&str]) {
    let workspace = Workspace::new();
    in_any_order(&workspace, files(&workspace, mails), || {
        assert_eq!(workspace.dictionary(), dictionary);
        assert_eq!(workspace.count("changes"), changes);
    });
}

#[test]
fn review_update_commit_mail_reply_and_commit_are_one_change() {
    let workspace = Workspace::new();
    let log = format!("Fix a typo\n\nDifferential Revision: {REVIEW}");
    let trailer = "git-svn-id: https://example.org/svn/tools/trunk@120 0000";
    let repository = Repository::new(&workspace, "clone");
    let sha = repository.on("2020-02-05").fix(
        "src/a.c",
        "recieve",
        "receive",
        &format!("{log}\n\n{trailer}"),
    );
    let commit = commit_mail("tools", 120, "2020-02-05", &log, &the_fix());
    let quoted: String = commit.lines().skip(6).map(|line| format!("> {line}\n")).collect();
    let mails = [
        review("1", "2020-02-03", "created this revision", &fix("src/a.c", "recieve", "receeve")),
        review("2", "2020-02-04", "updated this revision to Diff 2", &the_fix()),
        mail("3", "2020-02-06", "Re: [tools] r120 - Fix a typo", &format!("Thanks.\n\n{quoted}")),
        commit,
    ];
    in_any_order(&workspace, [files(&workspace, &mails), vec!["clone".into()]].concat(), || {
        assert_eq!(workspace.dictionary(), ONCE);
        let fixes = "SELECT revision, sha, landed FROM changes WHERE announced";
        assert_eq!(workspace.rows(fixes), [format!("120|{sha}|1")]);
        assert_eq!(
            workspace.rows("SELECT role FROM sightings JOIN edits USING (change_id) ORDER BY 1"),
            ["commit", "commit-mail", "review", "review"]
        );
    });
}

#[test]
fn a_proposal_is_not_landed_until_its_commit_is_seen() {
    let by_hand = |id, day| mail(id, day, "[PATCH] A spelling mistake", &the_fix());
    for (proposals, log) in [
        (
            [("1", "created this revision"), ("2", "updated this revision to Diff 2")]
                .map(|(id, action)| review(id, "2020-02-03", action, &the_fix())),
            format!("Reword\n\nDifferential Revision: {REVIEW}"),
        ),
        (
            [
                pull_request("1", "2020-02-03", "created"),
                pull_request("2", "2020-02-04", "updated"),
            ],
            "Reword (#77)".into(),
        ),
        ([by_hand("1", "2020-02-03"), by_hand("2", "2020-02-04")], "Fix a typo".into()),
    ] {
        let workspace = Workspace::new();
        let landed = || workspace.rows("SELECT landed FROM changes WHERE announced");
        workspace.ingest(&proposals);
        assert_eq!((landed(), workspace.dictionary()), (vec!["0".into()], vec![ONCE[0].into()]));
        Repository::new(&workspace, "tools")
            .on("2020-02-05")
            .fix("src/a.c", "recieve", "receive", &log);
        workspace.ok(&["ingest", "tools"]);
        assert_eq!(landed(), ["1"], "{log}");
        assert_eq!(workspace.dictionary(), ONCE, "{log}");
        workspace.ok(&["forget", "tools"]);
        assert_eq!(landed(), ["0"], "{log}");
    }
}

#[test]
fn a_review_never_joins_two_commits() {
    let log = |title| format!("{title}\n\nDifferential Revision: {REVIEW}");
    let mails = [
        review("1", "2020-02-03", "created this revision", &the_fix()),
        commit_mail("tools", 1, "2020-02-04", &log("Fix a typo"), &the_fix()),
        commit_mail(
            "tools",
            2,
            "2020-02-05",
            &log("Another typo"),
            &fix("b.c", "recieve", "receive"),
        ),
    ];
    assert_mails_give(&mails, 2, &TWICE);
}

#[test]
fn one_revision_of_two_repositories_is_two_changes() {
    let first = commit_mail("tools", 1220, "2009-02-03", "Fix a typo", &the_fix());
    let other = fix("b.c", "recieve", "receive");
    for (day, log) in [("2009-02-03", "Spelling"), ("2015-02-03", "Fix a typo")] {
        assert_mails_give(
            &[first.clone(), commit_mail("games", 1220, day, log, &other)],
            2,
            &TWICE,
        );
    }
}

#[test]
fn one_revision_that_spans_projects_is_one_change_with_all_its_edits() {
    let mails = [
        commit_mail("tools", 7, "2020-02-03", "Fix typos", &the_fix()),
        commit_mail("games", 7, "2020-02-03", "Fix typos", &fix("b.c", "lenght", "length")),
    ];
    assert_mails_give(&mails, 1, &["lenght->length*1", ONCE[0]]);
}

#[test]
fn separate_fixes_of_one_word_count_separately() {
    let first = commit_mail("tools", 1, "2020-02-03", "Fix a typo", &the_fix());
    for second in [
        commit_mail("tools", 2, "2020-02-03", "Fix a typo", &fix("src/b.c", "recieve", "receive")),
        commit_mail("tools", 2, "2020-02-03", "Fix a typo", &fix("lib/a.c", "recieve", "receive")),
        commit_mail("tools", 900, "2022-02-03", "Fix a typo", &the_fix()),
        commit_mail("tools", 300, "2020-06-03", "Spelling", &the_fix()),
        commit_mail("tools", 2, "2020-02-04", "Fix a typo", &fix_of_line("We WORD no reply")),
    ] {
        assert_mails_give(&[first.clone(), second], 2, &TWICE);
    }
}

#[test]
fn a_cherry_pick_and_a_fork_add_no_fix() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    let sha = repository.fix("src/a.c", "recieve", "receive", "Fix a typo");
    for (name, options) in [("stable", &["-x"][..]), ("fork", &[])] {
        let clone = repository.clone_as(name, &[]);
        clone.git(&["reset", "--hard", "HEAD~"]);
        clone.write("NEWS", name).commit("Branch");
        clone.git(&[&["cherry-pick", &sha], options].concat());
    }
    in_any_order(&workspace, ["tools", "stable", "fork"].map(String::from).into(), || {
        assert_eq!(workspace.dictionary(), ONCE);
        assert_eq!(workspace.count("changes WHERE announced"), 3);
    });
}

#[test]
fn any_number_of_copies_is_one_fix() {
    let day = |days: u32| jiff::civil::date(2010, 1, 1) + jiff::Span::new().days(days);
    for folders in [1, 100] {
        // In each folder is another typo, which forks then keep fixing for years.
        let copy = |at: u32| {
            let diff = fix(&format!("folder{}/a.c", at % folders), "recieve", "receive");
            let day = day(at / folders * 7).to_string();
            commit_mail(&format!("fork{at}"), at + 1, &day, "Fix a typo", &diff)
        };
        let workspace = Workspace::new();
        workspace.ingest(&(0..249).map(copy).collect::<Vec<_>>());
        assert_eq!(workspace.count("changes"), 249);
        assert_eq!(workspace.dictionary(), [format!("recieve->receive*{folders}")]);
    }
}

#[test]
fn a_fix_that_is_applied_twice_counts_once_though_its_line_changed_a_little() {
    let first = commit_mail("tools", 1, "2020-02-03", "Fix a typo", &the_fix());
    let changed = fix_of_line("Keep the WORD until the very end of the block");
    for (day, log, diff) in [
        ("2020-02-05", "Spelling", &the_fix()),
        ("2020-02-05", "Spelling", &changed),
        ("2020-09-05", "Reapply the typo fix", &changed),
    ] {
        assert_mails_give(&[first.clone(), commit_mail("tools", 2, day, log, diff)], 2, &ONCE);
    }
}

#[test]
fn a_revert_by_title_takes_the_latest_earlier_change_of_its_project() {
    let workspace = Workspace::new();
    let commits = [
        ("tools", "2020-02-01", "Tidy"),
        ("tools", "2020-02-02", "Tidy"),
        ("games", "2020-02-03", "Tidy"),
        ("tools", "2020-02-04", "Revert \"Tidy\""),
        ("tools", "2020-02-05", "Tidy"),
    ];
    let commit = |((project, day, log), at)| commit_mail(project, at, day, log, &the_fix());
    workspace.ingest(&commits.into_iter().zip(1..).map(commit).collect::<Vec<_>>());
    assert_eq!(workspace.rows("SELECT revision FROM changes WHERE reverted"), ["2"]);
}

#[test]
fn a_reverted_fix_counts_for_nothing_and_once_if_it_lands_again() {
    let mails = [
        commit_mail("tools", 1001, "2020-02-03", "Fix a typo", &the_fix()),
        commit_mail("tools", 1002, "2020-02-04", "Revert r1001, it broke the build", &the_revert()),
    ];
    assert_mails_give(&mails, 2, &[]);
    for log in ["Fix a typo", "Reland r1001", "Recommit r1001: Fix a typo", "Revert r1002"] {
        let again = commit_mail("tools", 1003, "2020-02-05", log, &the_fix());
        assert_mails_give(&[&mails[..], &[again]].concat(), 3, &ONCE);
    }
}

#[test]
fn each_revert_of_a_revert_turns_the_fix_around() {
    for options in [&[][..], &["--all-commits"]] {
        let workspace = Workspace::new();
        let repository = Repository::new(&workspace, "tools");
        let mut sha = repository.fix("src/a.c", "recieve", "receive", "Fix a typo");
        for turn in 0..6 {
            let (word, dictionary) = [("recieve", &[][..]), ("receive", &ONCE)][turn % 2];
            sha = repository.write("src/a.c", text(word)).commit(&format!("Revert {sha}"));
            workspace.ok(&[&["ingest", "tools"], options].concat());
            assert_eq!(workspace.dictionary(), dictionary, "turn {turn}");
        }
    }
}

#[test]
fn reverting_the_revert_of_a_relanding_restores_the_relanding_too() {
    let workspace = Workspace::new();
    let logs = ["Add a flag", "Revert r1", "Reland r1", "Revert r3", "Revert r4"];
    let commit = |(log, revision)| commit_mail("tools", revision, "2020-02-03", log, &the_fix());
    workspace.ingest(&logs.into_iter().zip(1..).map(commit).collect::<Vec<_>>());
    assert_eq!(
        workspace.rows("SELECT revision FROM changes WHERE reverted ORDER BY 1"),
        ["2", "4"]
    );
}

#[test]
fn gits_own_reverts_are_understood() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    repository.fix("src/a.c", "recieve", "receive", "Fix a typo");
    for turn in 0..5 {
        repository.git(&["revert", "--no-edit", "HEAD"]);
        workspace.ok(&["ingest", "tools"]);
        assert_eq!(workspace.dictionary(), [&[][..], &ONCE][turn % 2], "turn {turn}");
    }
}

#[test]
fn a_revert_takes_back_only_the_fix_that_it_names() {
    let mails = [
        commit_mail("tools", 1001, "2020-02-03", "Fix a typo", &the_fix()),
        commit_mail("games", 1001, "2020-02-04", "Spelling", &fix("b.c", "lenght", "length")),
        commit_mail("tools", 1002, "2020-02-05", "Revert r1001", &the_revert()),
    ];
    assert_mails_give(&mails, 3, &["lenght->length*1"]);
}

#[test]
fn a_relanding_that_announces_nothing_outweighs_a_revert_that_does() {
    let mails = [
        commit_mail("tools", 1001, "2020-02-03", "Fix a typo", &the_fix()),
        commit_mail("tools", 1002, "2020-02-04", "Revert r1001: Fix a typo", &the_revert()),
        commit_mail("tools", 1003, "2020-02-05", "Reland r1001", &the_fix()),
    ];
    assert_mails_give(&mails, 3, &ONCE);
}

#[test]
fn a_commit_mail_with_a_damaged_log_still_finds_its_commit() {
    for (mailed, stored) in
        [(r"Thank Ren?\195?\169e", "Thank Renée"), ("\n", "From Renée: a cut log")]
    {
        let workspace = Workspace::new();
        let log = format!("{stored}\n\ngit-svn-id: https://example.org/svn/tools/trunk@120 0000");
        Repository::new(&workspace, "clone").on("2020-02-03").commit(&log);
        workspace.ingest(&[commit_mail("tools", 120, "2020-02-03", mailed, &the_fix())]);
        workspace.ok(&["ingest", "clone"]);
        assert_eq!(workspace.rows("SELECT log FROM changes"), [log]);
    }
}

#[test]
fn a_pull_request_lands_though_its_commit_names_another_review_or_none() {
    for log in [format!("Tidy (#77)\n\nDifferential Revision: {REVIEW}"), "Tidy".into()] {
        let workspace = Workspace::new();
        Repository::new(&workspace, "tools").on("2020-02-05").commit(&log);
        workspace
            .ingest(&[pull_request("1", "2020-02-03", "created").replace("Fix a typo", "Tidy")]);
        workspace.ok(&["ingest", "tools"]);
        assert_eq!(workspace.rows("SELECT landed FROM changes"), ["1"], "{log}");
    }
}

#[test]
fn a_forges_mail_and_its_commit_in_git_are_one_change() {
    let work = Workspace::new();
    let repository = Repository::new(&work, "kiln");
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    let shown = repository.git(&["show"]);
    let notice = format!("dev pushed a commit to branch main\nin repository kiln.git\n\n{shown}\n");
    work.ingest(&[mail("1", "2020-02-03", "[kiln] branch main updated: Fix a typo", &notice)]);
    assert_eq!(work.rows("SELECT project, landed FROM changes"), ["kiln|1"]);
    work.ok(&["ingest", "kiln"]);
    assert_eq!(work.dictionary(), ["recieve->receive*1"]);
    assert_eq!(work.count("sightings WHERE change_id IN (SELECT change_id FROM fixes)"), 2);
}
