use super::*;

const REQUEST: &str = "https://example.org/example/tools/pull/77";

pub fn review_body(actions: &str) -> String {
    format!(
        "dev1 {actions}\n\nIt had a typo.\n\n\nRepository:\n  rT Tools\n\n\
         https://reviews.example.org/D12\n\nFiles:\n  a.c\n\n\n\
         Index: a.c\n=====\n--- a.c\n+++ a.c\n{HUNK}"
    )
}

pub fn request_body(description: &str, titles: [&str; 2]) -> String {
    let first = format_patch(&format!("[PATCH 1/2] {}", titles[0]), "a.c");
    let second = format_patch(&format!("[PATCH 2/2] {}", titles[1]), "b.c");
    format!("https://example.org/dev2 created {REQUEST}\n\n{description}\n\n>{first}\n{second}")
}

pub fn bot_body(diff: &str) -> String {
    format!(
        "bot wrote:\n\nAuthor: None (dev2)\n\n<details>\n<summary>Changes</summary>\n\n\
         See #<!-- -->5.\n\n---\nFull diff: {REQUEST}.diff\n\n- (modified) a.c (+1-1)\n\n\
         ``````````diff\n{diff}\n``````````\n\n</details>\n\n{REQUEST}"
    )
}

#[test]
fn a_review_is_read_once_though_it_is_also_attached() {
    let attachment = format!("\n-------------- next part --------------\n--- a.c\n+++ a.c\n{HUNK}");
    let body = review_body("created this revision.") + &attachment;
    let sighting = sighting(record("[PATCH] D12: [A] Tidy", &body));
    assert_eq!((sighting.role, sighting.review.as_deref()), (Role::Review, Some("D12")));
    assert_eq!(sighting.url.as_deref(), Some("https://reviews.example.org/D12"));
    assert_eq!(sighting.log, "[A] Tidy\n\nIt had a typo.");
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn a_comment_on_an_update_does_not_announce_the_review() {
    let sighting =
        sighting(record("[PATCH] D12: Tidy", &review_body("updated this revision to Diff 3.")));
    assert_eq!((sighting.log.as_str(), sighting.patch), ("Tidy", None));
}

#[test]
fn an_early_review_is_named_only_by_its_link() {
    let sighting = sighting(record("[PATCH] Tidy", &review_body("created this revision.")));
    assert_eq!(sighting.review.as_deref(), Some("D12"));
}

#[test]
fn a_scrubbed_patch_is_a_problem_only_if_it_is_wanted() {
    let body = "Attached.\n-------------- next part --------------\n\
                A non-text attachment was scrubbed...\nName: a.diff\nType: text/plain\n";
    assert_eq!(mail(record("Typo", body)).problems, ["the archive removed the attached patch"]);
    assert_eq!(sighting(record("Tidy", body)).log, "Tidy\n\nAttached.");
}

#[test]
fn a_pull_request_is_one_change() {
    let body = request_body("None", ["[lld] Fix typos", "Format"]);
    let sighting = sighting(record("[clang] [llvm] [lld] Fix typos (PR #77)", &body));
    assert_eq!(
        (sighting.log.as_str(), paths(&sighting)),
        ("[lld] Fix typos\n\nFormat", vec!["a.c", "b.c"])
    );
    assert_eq!(
        (sighting.role, sighting.review.as_deref()),
        (Role::PullRequest, Some("example/tools#77"))
    );
    assert_eq!((sighting.author.as_deref(), sighting.sha), (Some("Dev Two"), None));
}

#[test]
fn every_folder_that_the_mailer_tags_is_left_out_of_the_title() {
    let subject = "[llvm] [debuginfo-tests] [parallel-libs] [zorg] [ARM] Fix typos (PR #77)";
    assert_eq!(
        sighting(record(subject, &bot_body(&git_diff("a.c")))).log,
        "[ARM] Fix typos\n\nSee #5."
    );
}

#[test]
fn one_announced_patch_does_not_bring_its_series() {
    let body = request_body("It is new.", ["Add a flag", "Fix a typo"]);
    let sighting = sighting(record("[tools] Add a flag (PR #77)", &body));
    assert_eq!(sighting.log, "Add a flag\n\nIt is new.\n\nFix a typo");
    assert_eq!(paths(&sighting), ["b.c"]);
}

#[test]
fn the_bots_copy_loses_the_line_that_was_cut() {
    let diff = git_diff("a.c") + "@@ -9 +9 @@\n-a whole word\n+a whole wo...\n[truncated]\n";
    let mail = mail(record("[tools] Fix typos (PR #77)", &bot_body(&diff)));
    assert_eq!(mail.problems, ["the diff is cut short"]);
    let sighting = only(mail.sightings);
    assert_eq!(
        (sighting.log.as_str(), sighting.author.as_deref()),
        ("Fix typos\n\nSee #5.", Some("dev2"))
    );
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn review_comments_are_not_patches() {
    let suggestion = format!("dev3 wrote:\n\n```diff\n{}```\n\n{REQUEST}", git_diff("a.c"));
    let inline =
        format!("dev3 added inline comments.\n\n================\n{HUNK}----------------\nWhy?");
    for (subject, body) in [
        ("[tools] Fix typos (PR #77)", suggestion),
        ("[PATCH] D12: Fix typos\nIn-Reply-To: <0@example.org>", inline),
    ] {
        let mail = mail(record(subject, &body));
        assert_eq!((mail.message.kind, mail.sightings), (MessageKind::Reply, vec![]));
    }
}

#[test]
fn a_reply_may_bring_a_patch_of_its_own() {
    let body = format!(
        "On Monday, Dev\nTwo wrote:\n> Old.\n> +++ b.c\n\nOne more:\n\n{}",
        git_diff("a.c")
    );
    let sighting = sighting(record("Re: [tools] r120 - Fix typos", &body));
    assert_eq!((sighting.log.as_str(), paths(&sighting)), ("Fix typos\n\nOne more:", vec!["a.c"]));
}

#[test]
fn scissors_and_headers_in_the_body_outrank_the_mail() {
    let body = format!(
        "Try this.\n\n-- >8 --\nFrom: Dev Two <dev2@example.org>\nSubject: [PATCH v2] Fix a\n typo\n\n\
         Why.\n---\nNotes.\n a.c | 2 +-\n\n{}-- \n2.40\n",
        git_diff("a.c")
    );
    let sighting = sighting(record("A question", &body));
    assert_eq!(
        (sighting.log.as_str(), sighting.author.as_deref()),
        ("Fix a typo\n\nWhy.", Some("Dev Two"))
    );
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn format_patch_gives_a_sha_unless_it_is_zeros() {
    let text = format_patch("[PATCH] Typo", "a.c");
    let patch = sighting(&text);
    assert_eq!(
        (patch.role, patch.sha.as_deref(), patch.log.as_str()),
        (Role::Patch, Some(SHA), "Typo")
    );
    assert_eq!(sighting(text.replace(SHA, &"0".repeat(40))).sha, None);
}

#[test]
fn a_diff_in_a_log_is_not_the_patch() {
    let quoted = format!("\n\nUnlike\n--- a/x.c\n+++ b/x.c\n{HUNK}\n---\n");
    let sighting = sighting(format_patch("[PATCH] Typo", "a.c").replace("\n\n---\n", &quoted));
    assert_eq!(paths(&sighting), ["a.c"]);
}

#[test]
fn a_mail_may_announce_the_patch_that_it_carries() {
    let sighting = sighting(record("Found a typo", &format_patch("[PATCH] Update a.c", "a.c")));
    assert_eq!(sighting.log, "Update a.c\n\nFound a typo");
    assert_eq!(changed_lines(&sighting), EDIT);
}
