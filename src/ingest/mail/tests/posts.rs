//! Shapes that real posts to LLVM's lists and to other lists have.

use super::commit_mail::{llvm_git_body, svn_body};
use super::proposals::{bot_body, request_body, review_body};
use super::*;

/// The text of a page as an extractor gives it, with no blank lines and no indentation.
fn extracted(title: &str, name: &str, body: &str) -> String {
    let page =
        format!("{title}\n{name}\nlist at example.org\nMon Feb  3 02:00:00 PST 2020\n{body}");
    let lines = page.lines().map(str::trim_start).filter(|line| !line.is_empty());
    lines.map(|line| format!("{line}\n")).collect()
}

fn later_part(action: &str, link: &str) -> String {
    let path = "tools/trunk/lib/b.c";
    let rule = "=".repeat(78);
    format!("{action}: {path}\n{link}{rule}\n--- {path} (original)\n+++ {path}\n{HUNK}")
}

#[test]
fn an_extracted_page_gives_what_the_volume_does_in_every_era() {
    for (title, body) in [
        ("[tools] r120 - Typo", svn_body("Typo")),
        ("[tools] 0123456 - Typo", llvm_git_body("Typo", &git_diff("a.c"))),
        ("[tools] Typo (PR #77)", request_body("None", ["Typo", "Typo"])),
        ("[tools] Typo (PR #77)", bot_body(&git_diff("a.c"))),
        ("[tools] r120 - Typo", later_part("Modified", "")),
    ] {
        let in_volume = sighting(record(title, &body));
        for title in [title.to_owned(), format!("{title}\n{title}")] {
            let page = extracted(&title, "Dev One via tools-commits", &body);
            assert_eq!(sighting(page), in_volume, "{title}");
        }
    }
    let review = review_body("created this revision.");
    let review = sighting(extracted("[PATCH] D12: Typo", "Dev One via Phabricator", &review));
    assert_eq!(
        (review.role, changed_lines(&review)),
        (Role::Review, EDIT.map(String::from).into())
    );
}

#[test]
fn a_sender_on_a_line_of_its_own_may_have_no_name() {
    for (name, author, list) in [
        ("Dev One", Some("Dev One"), None),
        ("via Tools-commits", None, Some("tools-commits")),
        ("dev1 at example.org", Some("dev1"), None),
    ] {
        let message = mail(extracted("Hello", name, "Some text.")).message;
        assert_eq!((message.author.as_deref(), message.list.as_deref()), (author, list));
        assert_eq!(message.date, "2020-02-03T10:00:00Z".parse().ok());
    }
    assert!(open(&b"Minutes\nDev One\nRoom 4\nMon Feb 3 11:00:00 2020\n"[..]).unwrap().is_none());
}

#[test]
fn a_later_part_of_a_large_commit_is_that_commit() {
    let link = |revision: u32| format!("URL: http://example.org/b.c?rev={revision}&view=diff\n");
    for (subject, body, log) in [
        ("[tools] r120 - Fix typos", later_part("Modified", &link(120)), "Fix typos"),
        ("[Tools-commits] [tools] r120 - Typo", later_part("Added", ""), "Typo"),
        ("svn commit: r120 [2/3] - in /tools/trunk: typo.c", later_part("Modified", ""), ""),
        ("r120 - /tools/trunk/typo.c", later_part("Modified", &link(120)), ""),
        ("(no subject)", later_part("Removed", &link(119)), ""),
    ] {
        let part = sighting(record(subject, &body));
        assert_eq!((part.role, part.revision, &*part.log), (Role::CommitMail, Some(120), log));
        assert_eq!(part.project.as_deref(), Some("tools"));
        assert_eq!(paths(&part), ["lib/b.c"][..usize::from(!log.is_empty())], "{subject}");
    }
    let hand_sent = sighting(record("A typo", &later_part("Modified", "")));
    assert_eq!((hand_sent.role, hand_sent.revision), (Role::Patch, None));
}

#[test]
fn the_tag_of_a_list_is_not_the_project() {
    let commit = llvm_git_body("Typo", "");
    let request = request_body("None", ["Typo", "Typo"]);
    for (subject, body) in [
        ("[Kiln-commits] [oven] 0123456 - Typo", &commit),
        ("[Kiln-changes] [oven] 0123456 - Typo", &commit),
        ("[Kiln-commits] [oven] [llvm] Typo (PR #77)", &request),
        ("[Kiln] [oven] Typo (PR #77)\nList-Id: <kiln.example.org>", &request),
    ] {
        let sighting = sighting(record(subject, body));
        assert_eq!((sighting.project.as_deref(), &*sighting.log), (Some("oven"), "Typo"));
    }
}

#[test]
fn the_bots_copy_is_known_on_a_page_that_is_cut_off() {
    let whole = bot_body(&git_diff("a.c"));
    let cut = &whole[..whole.find("\n``````````\n").unwrap()];
    let sighting = sighting(extracted("[tools] Typo (PR #77)", "via tools-commits", cut));
    assert_eq!(sighting.review.as_deref(), Some("example/tools#77"));
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn a_cover_letter_is_no_change() {
    let diff = git_diff("a.c");
    let indented: String = diff.lines().map(|line| format!("    {line}\n")).collect();
    for (subject, body) in [
        ("[PATCH v2 0/1] Fix typos", format!("Interdiff against v1:\n{diff}")),
        ("[tools-dev] [RFC 00/12] Fix typos", format!("Since the last round:\n\n{diff}")),
        ("[PATCH 0 of 2] Fix typos", format!("Range-diff against v1:\n{indented}")),
    ] {
        let mail = mail(record(subject, &body));
        assert_eq!((mail.sightings, mail.problems), (vec![], vec![]), "{subject}");
    }
    let series =
        format_patch("[PATCH 0/1] Typos", "a.c") + &format_patch("[PATCH 1/1] Typo", "b.c");
    assert_eq!(paths(&sighting(record("My series", &series))), ["b.c"]);
    assert_eq!(mails(series).iter().map(|mail| mail.sightings.len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_patch_beside_an_interdiff_or_under_a_cover_letter_is_read() {
    let [interdiff, own] = ["a.c", "b.c"].map(git_diff);
    for (subject, body) in [
        ("[PATCH v2] Typo", format!("---\nInterdiff:\n{interdiff}\n 1 file changed, 2 +\n\n{own}")),
        ("Re: [PATCH 0/2] Typos", format!("One more:\n\n{own}")),
        ("[PATCH 0/2] Typos", format!("Dev Two wrote:\n> Two typos.\n\nOne more:\n\n{own}")),
        ("[PATCH 10/12] Typo", own.clone()),
    ] {
        assert_eq!(paths(&sighting(record(subject, &body))), ["b.c"], "{subject}");
    }
}
