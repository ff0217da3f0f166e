//! The mail of forges that have no layout of their own, and people's mail that looks like it.

use super::*;

const AUTHOR: &str = "Author: Dev Two <dev2@example.org>";
const STAT: &str = "---\n a.c | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n";

/// A mail to the list with this id. `text` stands above the diff.
fn post(list: &str, subject: &str, text: &str) -> String {
    format!(
        "From: Dev One <dev1@example.org>\nDate: Mon, 3 Feb 2020 10:00:00 +0000\n\
         Message-ID: <1@example.org>\nList-Id: A list <{list}.example.org>\nSubject: {subject}\n\n\
         {text}\n{}",
        git_diff("a.c")
    )
}

fn git_show() -> String {
    format!(
        "commit {SHA}\n{AUTHOR}\nDate:   Sat Feb 1 09:00:00 2020 +0000\n\n    url: fix my typo\n"
    )
}

#[test]
fn a_programs_mail_about_a_commit_has_landed() {
    let show = git_show();
    let link = format!("https://git.example.org/kiln/commit/?id={SHA}");
    let title = "url: fix my typo";
    for (list, subject, text) in [
        (
            "commits.kiln",
            "[2/3] kiln git commit: ",
            format!(
                "{title}\n\n\nProject: https://git.example.org/kiln/repo\nCommit: https://git.example.org/kiln/commit/01234567\n\n\
             Branch: refs/heads/main\nCommit: {SHA}\nParents: 89abcde\n{AUTHOR}\n\n{STAT}"
            ),
        ),
        (
            "tools",
            "[Tools] [git commit branch/next] ",
            format!("commit: {link}\nbranch: next\n\n{STAT}"),
        ),
        (
            "commits",
            "(kiln) 01/02: ",
            format!(
                "This is an automated email.\n\ndev pushed a commit to branch main\nin repository https://git.example.org/kiln.git\n\n\
             The following commit(s) were added to refs/heads/main by this push:\n     new 0123456  {title}\n0123456 is described below\n\n{show}{STAT}"
            ),
        ),
        (
            "src-all",
            "git: 0123456789ab - main - ",
            format!("The branch main has been updated by dev:\n\nURL: {link}\n\n{show}{STAT}"),
        ),
        (
            "builds",
            "[kiln r14-12] ",
            format!(
                "https://example.org/g:{SHA}\n\n{}\nDiff:\n{STAT}",
                show.replace("commit ", "commit r14-12-g")
            ),
        ),
        ("kiln-diffs", "main 0123456: ", format!("branch: main\n{show}{STAT}")),
        ("commits-list", "[kiln] ", show.clone()),
        (
            "news",
            "Kiln (main): ",
            format!("Module: Kiln\nBranch: main\nCommit: {SHA}\n\n{AUTHOR}\n\n{title}\n\n{STAT}"),
        ),
        (
            "news",
            "[kiln/main] ",
            format!(
                "Git commit {SHA} by Dev Two.\nPushed by dev into branch 'main'.\n\n{title}\n\nM  +1  -1  a.c\n\n{link}\n"
            ),
        ),
        (
            "kiln-checkins",
            "",
            format!(
                "  Branch: refs/heads/main\n  Commit: {SHA}\n      {link}\n  {AUTHOR}\n\n  Log Message:\n  -----------\n  {title}\n"
            ),
        ),
    ] {
        let seen = sighting(post(list, &format!("{subject}{title}"), &text));
        assert_eq!((seen.role, seen.sha.as_deref()), (Role::CommitMail, Some(SHA)), "{text}");
        assert_eq!((seen.project.as_deref(), &*seen.log), (Some("kiln"), title), "{text}");
        assert_eq!(changed_lines(&seen), EDIT, "{text}");
    }
}

#[test]
fn a_notice_gives_its_author_date_link_and_whole_log() {
    let link = format!("https://git.example.org/?p=kiln.git;h={SHA}");
    let text = format!(
        "commit: {SHA}\n{AUTHOR}\nCommitted: Sat Feb 1 09:00:00 2020 +0000\nURL: {link}\n\n\
         It was a typo.\n\nSigned-off-by: Dev Two\n{STAT}"
    );
    let seen = sighting(post("tools", "[git commit] Mend a word", &text));
    assert_eq!(labels(&seen), "kiln, Dev Two, 2020-02-01T09:00:00Z");
    assert_eq!(seen.log, "Mend a word\n\nIt was a typo.\n\nSigned-off-by: Dev Two");
    assert_eq!(seen.url, Some(link));
}

#[test]
fn a_hooks_header_is_proof_and_a_merge_has_no_edits() {
    let hooked = post("tools", "Fix a typo\nX-Git-Refname: refs/heads/main", &git_show());
    assert_eq!(sighting(hooked).role, Role::CommitMail);
    let fields =
        format!("Branch: main\nCommit: {SHA}\nParents: 1234567 89abcde\n\nMerge typo fixes\n");
    let merge = sighting(post("commits", "Merge typo fixes", &fields));
    assert_eq!((merge.role, changed_lines(&merge).len()), (Role::CommitMail, 0));
    let without_diff = post("commits", "Merge typo fixes", &fields).replace(&git_diff("a.c"), "");
    assert_eq!(sighting(without_diff), merge);
}

#[test]
fn a_person_who_names_a_commit_only_proposes() {
    let show = git_show();
    let link = format!("https://git.example.org/dev/kiln/commit/{SHA}");
    for (list, subject, text) in [
        ("kiln-dev", "url: fix my typo", show.clone()),
        ("kiln", "[Kiln] url: fix my typo", format!("{link}\n\n{show}")),
        ("kiln-commits", "[PATCH] url: fix my typo", show.clone()),
        ("kiln-commits", "Re: [kiln] url: fix my typo", show.clone()),
        ("kiln-commits", "url: fix my typo", format!("Found while reading.\n\n{show}")),
        (
            "kiln-commits",
            "url: fix my typo",
            format!("I pushed this to branch typo: {link}\n\n{show}"),
        ),
        ("kiln-commits", "Typo in commit 0123456", format!("Is {link} right?\n")),
        ("kiln-commits", "Fix a typo", format!("{link}\n\nThat one has a typo.\n")),
        (
            "kiln-dev",
            "[git pull] Typos",
            format!("The following changes since commit {SHA}:\n  Merge branch 'next'\n\nTypos\n"),
        ),
        (
            "kiln-dev",
            "A typo",
            format!("Can this go to the stable branch\n\nCommit: {SHA}\nBranch: main\n"),
        ),
        ("kiln-dev", "Please commit: url: fix my typo", show.clone()),
        ("kiln-dev", "Backport 0123456: url: fix my typo", show.clone()),
        ("kiln-commits", "Patch: url: fix my typo", show.clone()),
        ("kiln-patches", "[RFA] url: fix my typo", format!("Branch: typos\n\n{show}")),
        (
            "kiln-dev",
            "Typo in 0123456",
            format!("Commit: {SHA}\n\nThat added one. Can it be mended?\n"),
        ),
        ("kiln-dev", "Fix a typo", format!("commit {SHA} upstream.\n\n{STAT}")),
        ("kiln-commits", "Fix a typo", format!("It came with the branch of {SHA}.\n\n{STAT}")),
        (
            "kiln-dev",
            "Fix a typo",
            format!("It is old.\n\nCommit: {SHA}\nSigned-off-by: Dev\n{STAT}"),
        ),
    ] {
        assert_eq!(sighting(post(list, subject, &text)).role, Role::Patch, "{subject}: {text}");
    }
}

#[test]
fn with_nothing_better_the_lists_id_names_the_project() {
    for (list, project) in [
        ("kiln-man.vger", "kiln-man"),
        ("Kiln-devel.lists", "kiln"),
        ("dev.kiln", "kiln"),
        ("commits-list.lists.kiln", "kiln"),
    ] {
        let seen = sighting(post(list, "[PATCH] Fix a typo", ""));
        assert_eq!(seen.project.as_deref(), Some(project), "{list}");
    }
}

#[test]
fn a_request_below_the_diff_is_a_persons_and_a_footer_is_not() {
    let role = |below: &str| {
        sighting(post("kiln-commits", "[kiln] url: fix my typo", &git_show()) + below).role
    };
    assert_eq!(role("\nOK to commit?\n"), Role::Patch);
    assert_eq!(role("\nThanks,\nDev\n-- \nDev One\n"), Role::Patch);
    assert_eq!(role("\nTo unsubscribe, please write to us.\n"), Role::CommitMail);
    assert_eq!(role("\n-- \nPlease write to the owner.\n"), Role::CommitMail);
}

#[test]
fn a_diffstat_may_stand_above_the_commit() {
    let text = format!("{}\nNew commits:\n{}", STAT.trim_start_matches("---\n"), git_show());
    assert_eq!(sighting(post("kiln-commits", "kiln.git: a.c", &text)).role, Role::CommitMail);
}

#[test]
fn each_commit_of_a_push_has_its_own_log_and_diff() {
    let block = |sha: &str, log: &str| {
        format!(
            "  Commit: {sha}\n  {AUTHOR}\n\n  Changed paths:\n    M a.c\n\n  Log Message:\n  ---\n  {log}\n\n"
        )
    };
    let other = "89abcdef".repeat(5);
    let mail =
        post("kiln-commits", "[dev/kiln] 012345: Add a feature", &block(SHA, "Add a feature"));
    let mail = format!("{mail}\n{}{}", block(&other, "Fix a typo"), git_diff("b.c"));
    let [first, second] = &super::mail(mail).sightings[..] else {
        panic!("two commits were expected")
    };
    assert_eq!((first.sha.as_deref(), &*first.log), (Some(SHA), "Add a feature"));
    assert_eq!((second.sha.as_deref(), &*second.log), (Some(&*other), "Fix a typo"));
    assert_eq!(changed_lines(second).len(), EDIT.len());
}
