use super::*;
use crate::limits::MIME_DEPTH;
use data_encoding::BASE64_MIME;

const HEAD: &str = "From: dev1@example.org\nSubject: Fix typos\n";

pub fn multipart(kind: &str, parts: &[String]) -> String {
    let parts: String = parts.iter().map(|part| format!("--{kind}\n{part}\n")).collect();
    format!("Content-Type: multipart/{kind}; boundary=\"{kind}\"\n\n{parts}--{kind}--\n")
}

pub fn attachment(kind: &str, bytes: impl AsRef<[u8]>) -> String {
    let data = BASE64_MIME.encode(bytes.as_ref());
    format!("Content-Type: {kind}\nContent-Transfer-Encoding: BASE64\n\n{data}")
}

fn mixed(parts: &[String]) -> String {
    format!("{HEAD}{}", multipart("mixed", parts))
}

#[test]
fn attachments_of_any_type_are_read() {
    let diff = git_diff("a.c");
    for part in [
        attachment("application/octet-stream", diff.replace('\n', "\r\n")),
        attachment("image/png", &diff),
        attachment("text/html", &diff),
        attachment("application/gzip", containers::gzip(&diff)),
        attachment("text/plain", &diff) + "\n________\nA list's footer\n",
        format!("Content-Transfer-Encoding: base64\n\n{diff}"),
    ] {
        let sighting = sighting(mixed(&["\nAttached.".into(), part.clone()]));
        assert_eq!(sighting.log, "Fix typos\n\nAttached.", "{part}");
        assert_eq!(changed_lines(&sighting), EDIT, "{part}");
    }
}

#[test]
fn attached_patches_are_separate_changes_and_a_pasted_copy_is_not() {
    let patch = |title: &str, path: &str| attachment("text/x-patch", format_patch(title, path));
    let pasted = format!("\n{}", git_diff("a.c"));
    let text = mixed(&[pasted, patch("[PATCH 1/2] Typo", "a.c"), patch("[PATCH 2/2] Tidy", "b.c")]);
    let logs: Vec<_> = mail(text).sightings.into_iter().map(|sighting| sighting.log).collect();
    assert_eq!(logs, ["Typo", "Tidy"]);
}

#[test]
fn html_is_read_only_when_there_is_no_plain_text() {
    let diff = git_diff("a.c");
    let html = format!(
        "Content-Type: text/html\n\n<blockquote><pre>{}</pre></blockquote><div>{}</div>",
        git_diff("quoted.c"),
        diff.replace(' ', "&nbsp;").replace('\n', "<br>\n")
    );
    for parts in [vec![format!("\n{diff}"), html.clone()], vec![html]] {
        let sighting = sighting(format!("{HEAD}{}", multipart("alternative", &parts)));
        assert_eq!(paths(&sighting), ["a.c"]);
        assert_eq!(changed_lines(&sighting), EDIT);
    }
}

#[test]
fn attached_messages_are_read_to_a_limit() {
    let nested = |depth: usize| {
        let wrapper = "From: dev1@example.org\nSubject: Fwd\nContent-Type: message/rfc822\n\n";
        mail(format!("{}{HEAD}\n{}", wrapper.repeat(depth), git_diff("a.c")))
    };
    assert_eq!(only(nested(MIME_DEPTH).sightings).log, "Fix typos");
    let too_deep = nested(10_000);
    assert_eq!(too_deep.problems, ["MIME parts are nested more than 32 deep"]);
    assert_eq!(too_deep.message.subject.as_deref(), Some("Fwd"));
}

#[test]
fn damaged_base64_is_named_and_invents_nothing() {
    let text = mixed(&[attachment("text/plain", git_diff("a.c").repeat(3))]);
    let middle = text.rfind("\r\n").unwrap() - 40;
    for damaged in [
        format!("{}!{}", &text[..middle], &text[middle..]),
        format!("{}{}", &text[..middle], &text[middle + 1..]),
    ] {
        let mail = mail(damaged);
        assert_eq!(mail.problems[0], "a part is not valid base64");
        assert_eq!(changed_lines(&mail.sightings[0]), EDIT.repeat(2));
    }
}

#[test]
fn quoted_printable_keeps_what_is_not_encoded() {
    let diff = git_diff("a.c")
        .replace("wrogn word", "na\u{ef}ve =x")
        .replace("wrong word", "na=C3= \n=AFve =3Dx");
    let sighting = sighting(format!("{HEAD}Content-Transfer-Encoding: quoted-printable\n\n{diff}"));
    assert_eq!(changed_lines(&sighting), ["-a naïve =x", "+a naïve =x"]);
}

#[test]
fn the_bytes_outrank_a_wrong_charset() {
    for (charset, bytes, word) in [
        ("koi8-r", b"\xc4\xc1".as_slice(), "да"),
        ("koi8-r", "да".as_bytes(), "да"),
        ("utf-8", b"caf\xe9", "café"),
        ("utf-16", b"cafe", "cafe"),
        ("no-such-set", "café".as_bytes(), "café"),
    ] {
        let head = format!(
            "{HEAD}Content-Type: text/plain; charset={charset}\n\n--- a\n+++ a\n@@ -0,0 +1 @@\n+"
        );
        let sighting = sighting([head.as_bytes(), bytes, b"\n"].concat());
        assert_eq!(changed_lines(&sighting), [format!("+{word}")], "{charset}");
    }
}

#[test]
fn flowed_text_is_joined_but_diff_lines_are_not() {
    let flowed = |option: &str, hunk: &str| {
        let kind = format!("Content-Type: text/plain; format=flowed{option}");
        let sighting = sighting(format!("{HEAD}{kind}\n\n--- a\n+++ a\n@@ -1,3 +1,3 @@\n{hunk}"));
        only(only(sighting.patch.unwrap()).hunks).to_string()
    };
    assert_eq!(flowed("", "  one\n-a wrogn \nword\n+a \nwrong word\n  three\n"), HUNK);
    assert_eq!(flowed("; delsp=yes", "  one\n-a wro \ngn word\n+a wrong  \nword\n  three\n"), HUNK);
    let never_encoded = " one \n-a \n+b \n three\n";
    assert_eq!(flowed("", never_encoded), format!("@@ -1,3 +1,3 @@\n{never_encoded}"));
}

#[test]
fn a_bad_header_costs_only_itself() {
    let text = "From dev1@example.org Mon Feb  3 11:00:00 2020\nFrom: dev1@example.org\n\
                Date: soon\nX-Note: wrapped\nbadly here\n\
                Subject: =?utf-8?q?Fix_ty?=\n =?utf-8?b?cG9z?=\n\nText\n";
    let message = mail(text).message;
    assert_eq!(message.subject.as_deref(), Some("Fix typos"));
    assert_eq!(message.date, "2020-02-03T11:00:00Z".parse().ok());
    let constant = text.replace("Mon Feb  3 11:00:00 2020", "Thu Jan  1 00:00:00 1970");
    assert_eq!(mail(constant).message.date, None);
}

#[test]
fn a_comment_may_follow_a_parameter() {
    let text = mixed(&["\nAttached.".into(), attachment("text/plain (a diff)", git_diff("a.c"))]);
    for boundary in ["\"mixed\" (two (2) parts)", "mixed(a; b=\\))", "(the name) mixed"] {
        let sighting = sighting(text.replace("\"mixed\"", boundary));
        assert_eq!(changed_lines(&sighting), EDIT, "{boundary}");
    }
    assert_eq!(
        sighting(text.replace("\"mixed", "\"(m)").replace("--mixed", "--(m)")),
        sighting(text)
    );
}

#[test]
fn spaces_in_base64_are_ignored_but_prose_after_it_is_not_data() {
    let data = BASE64_MIME.encode(git_diff("a.c").as_bytes());
    let data = format!("{} {}\t{}", &data[..9], &data[9..90], &data[90..]);
    let sighting =
        sighting(format!("{HEAD}Content-Transfer-Encoding: base64\n\n{data}\nSent by phone\n"));
    assert_eq!(changed_lines(&sighting), EDIT);
}

#[test]
fn a_log_may_be_html_alone() {
    let html = "Content-Type: text/html\n\n<p>It was <b>wrong</b>.</p>".to_owned();
    let inline = format!("Content-Type: text/plain\n\n{}", git_diff("a.c"));
    let attached = format!("Content-Disposition: attachment\n{inline}");
    for parts in [[html.clone(), inline], [html.clone(), attached.clone()], [attached, html]] {
        let sighting = sighting(mixed(&parts));
        assert_eq!(sighting.log, "Fix typos\n\nIt was wrong.");
        assert_eq!(changed_lines(&sighting), EDIT);
    }
}

#[test]
fn a_space_may_stand_before_the_colon_of_a_header() {
    let message = mail("From : Dev One <dev1@example.org>\nSubject : Fix typos\n\nText\n").message;
    assert_eq!(message.subject.as_deref(), Some("Fix typos"));
    assert_eq!(message.author.as_deref(), Some("Dev One"));
}

#[test]
fn the_author_is_the_sender_that_a_list_replaced() {
    let text = format!("X-Original-From: Dev Two <dev2@example.org>\n{HEAD}\n{}", git_diff("a.c"));
    assert_eq!(sighting(text).author.as_deref(), Some("Dev Two"));
}
