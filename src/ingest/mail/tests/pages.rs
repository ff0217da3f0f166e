use super::*;

pub fn page(body: &str) -> String {
    format!(
        "<HTML><HEAD><TITLE>x</TITLE></HEAD><BODY><H1>[Tools] Caf? typo for a at b</H1>\n\
         <B>D&#233;v</B><A HREF=\"mailto:tools%40example.org?Subject=x&In-Reply-To=%3C1%40example.org%3E\">\
         x</A><I>Mon Feb  3 11:00:00 CET 2020</I>\n<!--beginarticle-->\n<PRE>{body}</PRE>\n\
         <!--endarticle--><I>Footer</I></BODY></HTML>"
    )
}

/// The text of a whole page, as a browser copies it.
pub fn copied(title: &str, body: &str) -> String {
    let links = "  • Previous message (by thread): Fix typos\n  • Next message (by thread): More\n  \
                 • Messages sorted by: [ date ] [ thread ] [ subject ] [ author ]\n";
    format!(
        "{title}\nDev One via tools-commits tools-commits at example.org\n\
         Mon Feb  3 02:00:00 PST 2020\n\n{links}\n{body}\n{links}\n\
         More information about the tools-commits mailing list\n"
    )
}

#[test]
fn a_page_is_the_same_message_as_its_record() {
    let diff = git_diff("a.c");
    let in_volume = mail(record("Re: =?utf-8?q?Caf=C3=A9?= typo\n\tfor a@b", &diff));
    let on_page = mail(page(&diff.replace("wrong", "<A HREF=\"x\">wr&#111;ng</A>")));
    assert_eq!(on_page.message.key, in_volume.message.key);
    assert_eq!(on_page.message.date, in_volume.message.date);
    assert_eq!(on_page.message.author.as_deref(), Some("Dév"));
    assert_eq!(on_page.sightings[0].patch, in_volume.sightings[0].patch);
}

#[test]
fn a_saved_page_gives_its_commit() {
    let body = commit_mail::svn_body("Typo");
    let mail = mail(format!("[tools] r120 - Typo\n\n[Dev One via tools-commits]\n\n{body}"));
    assert_eq!(mail.message.author.as_deref(), Some("Dev One"));
    assert_eq!(mail.message.date, "2020-02-03T02:00:00Z".parse().ok());
    assert_eq!(changed_lines(&only(mail.sightings)), EDIT);
}

#[test]
fn copied_text_gives_what_the_volume_does_in_every_era() {
    let diff = git_diff("a.c").replace("diff", "\ndiff ");
    for (title, body) in [
        ("[tools-commits] CVS: core/lib/a.c", cvs::syncmail_body()),
        ("[tools] r120 - Typo", commit_mail::svn_body("Typo")),
        (
            "[tools] 0123456 - Typo",
            commit_mail::llvm_git_body("Typo\n\nSigned-off-by: dev2", &diff),
        ),
        ("[PATCH] D12: Typo", proposals::review_body("created this revision.")),
        ("[tools] Typo (PR #77)", proposals::request_body("None", ["a", "b"])),
        ("(no subject)", format!("A typo.\n\n{}", git_diff("a.c"))),
    ] {
        let on_page = mail(copied(title, &body));
        let in_volume = mail(record(title, &body));
        assert_eq!(changed_lines(&on_page.sightings[0])[..2], EDIT, "{title}");
        assert_eq!(on_page.sightings, in_volume.sightings);
        assert_eq!(
            on_page.message,
            Message { key: on_page.message.key, message_id: None, ..in_volume.message }
        );
    }
}

#[test]
fn the_links_of_a_page_are_not_its_log() {
    let sighting = sighting(copied("r9", "Author: dev1\nNew Revision: 9\n\nLog:\nAdd a tag\n"));
    assert_eq!(sighting.log, "Add a tag");
}

#[test]
fn a_sender_is_written_in_several_ways() {
    for (byline, author) in [
        ("Dev One dev1 at example.org", "Dev One"),
        ("Dev One\u{a0}dev1 en example.org \n", "Dev One"),
        ("Dev One dev1@example.org", "Dev One"),
        ("dev1 at example.org dev1 at example.org", "dev1"),
        ("dev1 at example.org", "dev1"),
    ] {
        let message =
            mail(format!("Hello\n\n{byline}\nMon Feb 3 11:00:00 CET 2020\n\nText\n")).message;
        assert_eq!(message.author.as_deref(), Some(author), "{byline}");
        assert_eq!(message.date, "2020-02-03T10:00:00Z".parse().ok());
    }
}

#[test]
fn an_older_page_names_its_parent_and_not_itself() {
    let ids = |query: &str| {
        let message =
            mail(page("").replace("Subject=x&In-Reply-To=%3C1%40example.org%3E", query)).message;
        (message.message_id, message.in_reply_to)
    };
    let id = Some("1@example.org".to_owned());
    assert_eq!(ids("Subject=x&In-Reply-To=1%40example.org"), (None, id.clone()));
    assert_eq!(ids("Subject=x&In-Reply-To="), (None, None));
    assert_eq!(ids("Subject=Re%3A%20x&In-Reply-To=1%40example.org"), (id, None));
}
