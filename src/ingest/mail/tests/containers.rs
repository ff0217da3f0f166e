use super::*;
use crate::limits::MESSAGE_BYTES;
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Read, Write};

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn items(input: impl Read) -> Vec<Result<Record, Skipped>> {
    open(input).unwrap().unwrap().collect()
}

fn format(text: &str) -> Option<Format> {
    open(text.as_bytes()).unwrap().map(|archive| archive.format())
}

#[test]
fn formats_are_told_by_content() {
    let diff = git_diff("a.c");
    let message = "From: dev1@example.org\nSubject: Hello\n\nText\n";
    for (text, expected) in [
        (format!("\n{}", record("x", "")), Format::Pipermail),
        (format!("From - Mon Feb 03 10:00:00 +0000 2020\n{message}"), Format::Mbox),
        (format_patch("x", "a.c"), Format::FormatPatch),
        (message.to_owned(), Format::Message),
        (diff.clone(), Format::Patch),
        (format!("A log.\n\nSigned-off-by: dev1\n{diff}"), Format::Patch),
        (pages::page(""), Format::Page),
        (format!("Fix typos\n\n{diff}"), Format::SavedPage),
        ("<html><title>The tools Archives</title>".to_owned(), Format::Index),
    ] {
        assert_eq!(format(&text), Some(expected), "{text}");
    }
}

#[test]
fn a_file_that_is_cut_inside_a_separator_leaves_the_message_before_it_as_it_is() {
    let mbox = "From dev1@example.org Mon Feb  3 10:00:00 2020\nSubject: Hi\nTo: a@example.org\n\nText\n\n";
    let texts = [record("x", "Text"), format_patch("x", "a.c"), mbox.replace('\n', "\r\n")];
    for text in texts {
        let header = text.find('\n').unwrap();
        for cut in 0..=header + text[header..].find(':').unwrap() {
            let grown = format!("{text}{}", &text[..cut]);
            assert_eq!(items(grown.as_bytes()), items(text.as_bytes()), "{grown}");
        }
    }
}

#[test]
fn other_files_are_not_mail() {
    let diff = git_diff("a.c");
    for text in [
        "",
        "\0\0\0\0binary",
        "From here on\nNote: this is prose.\n",
        "name: tools\ndate: 2020-02-03\nsubject: settings\n",
        "case\tmessages\na.txt\t1\n",
        "<html><title>Home</title></html>",
        &format!("# Tools\n\nFor example:\n\n```\n{diff}```\n"),
        &format!("const PATCH: &str = \"\n{diff}\";\n").replacen("const", "use a;\nconst", 1),
    ] {
        assert_eq!(format(text), None, "{text}");
    }
}

#[test]
fn wrapping_changes_no_record() {
    let first = record("Café", "One");
    let second = record("Two", &git_diff("a.c"));
    let text = format!("{first}{second}");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let expected = items(text.as_bytes());
    assert_eq!(expected.len(), 2);
    for bytes in [
        [gzip(&first), gzip(&second)].concat(),
        gzip(&marked),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(items(bytes.as_slice()), expected);
    }
}

#[test]
fn a_patchs_separator_splits_only_a_file_of_patches() {
    let patch = format_patch("[PATCH] Typo", "a.c");
    assert_eq!(mails(patch.repeat(2)).len(), 2);
    assert_eq!(mails(record("x", &patch)).len(), 1);
    assert_eq!(mails(record("x", &patch).replace(" at ", "@")).len(), 1);
}

#[test]
fn a_separator_may_be_bare_or_have_an_old_one_under_it() {
    let dated = "From dev1@example.org Mon Feb  3 11:00:00 2020\n";
    let message = |id| format!("From: dev1@example.org\nSubject: {id}\n\nFrom \nNote: prose\n\n");
    for separator in ["From \n", "From - \n", &format!("{dated}>From - Sat Feb 1 2020 09:00:00\n")]
    {
        let mails = mails(["One", "Two"].map(|id| separator.to_owned() + &message(id)).concat());
        let subjects: Vec<_> = mails.iter().map(|mail| mail.message.subject.as_deref()).collect();
        assert_eq!(subjects, [Some("One"), Some("Two")], "{separator}");
    }
}

#[test]
fn an_archive_may_translate_the_at_of_addresses() {
    let text = record("r120", &commit_mail::svn_body("Typo"))
        .replace("Dev One via tools-commits", "dev1 at example.org");
    let spanish = text.replace(" at ", " en ");
    assert_eq!(format(&spanish), Some(Format::Pipermail));
    assert_eq!(mail(&spanish).message.author.as_deref(), Some("dev1"));
    assert_eq!(mail(spanish), mail(text));
}

#[test]
fn an_escaped_from_line_is_restored() {
    let sighting = sighting(record("r120", &commit_mail::svn_body("Typo\n>From now on.")));
    assert_eq!(sighting.log, "Typo\nFrom now on.");
}

#[test]
fn git_log_output_is_a_record_for_each_commit() {
    let body = commit_mail::hook_body();
    let mails = mails(&body[body.find("commit ").unwrap()..]);
    let subjects: Vec<_> = mails.iter().map(|mail| mail.message.subject.as_deref()).collect();
    assert_eq!(subjects, [Some("Fix a typo"), Some("Add a flag")]);
    assert_eq!(mails[0].message.date, "2020-02-01T09:00:00Z".parse().ok());
}

#[test]
fn a_bare_diff_has_no_log() {
    let sighting = sighting(git_diff("typo.c"));
    assert_eq!((sighting.log.as_str(), sighting.patch), ("", None));
}

#[test]
fn keys_tell_messages_apart_and_never_change() {
    let key = |text: String| mail(text).message.key;
    assert_eq!(key(record("One", "a")), xxhash_rust::xxh3::xxh3_64(b"one\n1@example.org"));
    assert_ne!(key(record("One", "a")), key(record("Two", "a")));
    let without_id = |body: &str| key(record("One", body).replace("Message-ID", "X-Id"));
    assert_eq!(without_id("a"), without_id("a\n\n"));
    assert_ne!(without_id("a"), without_id("b"));
}

#[test]
fn a_gzip_file_that_is_cut_or_followed_by_other_data_keeps_its_whole_messages() {
    let start = gzip(&(record("One", "a") + &record("Two", "b")));
    for ending in [&gzip("more of the second message")[..15], b"this is no gzip member"] {
        let items = items(start.as_slice().chain(ending));
        assert!(matches!(&items[..], [Ok(_), Err(Skipped { number: 2, loss: Loss::Rest, .. })]));
    }
    assert!(open(&start[..5]).is_err());
}

#[test]
fn a_message_over_the_limit_is_skipped() {
    let before = record("One", "");
    let after = format!("\n{}", record("Two", "b"));
    let line = io::repeat(b'x').take(MESSAGE_BYTES as u64 + 200_000);
    let items = items(before.as_bytes().chain(line).chain(after.as_bytes()));
    let [Err(skipped), Ok(next)] = items.as_slice() else { panic!("{} items", items.len()) };
    assert_eq!((skipped.number, skipped.loss), (1, Loss::Record));
    assert_eq!((next.number, next.bytes.trim_ascii()), (2, after.trim().as_bytes()));
}
