//! Just within a limit an item is mined. Just past it, that item alone is skipped and named.

use crate::repository::Repository;
use crate::support::{Workspace, commit_mail, diff, fix, gzip, mail, typo_mails};

const MESSAGE_BYTES: usize = 64 << 20;
const LINE_BYTES: usize = 64 << 10;
const MIME_DEPTH: usize = 32;
const MIME_PARTS: usize = 100_000;
const BLOB_BYTES: usize = 16 << 20;
const BLOCK_WORDS: usize = 200_000;

/// Of three mails, the first is within the limit and the second is past it.
#[track_caller]
fn assert_only_second_is_skipped(volume: &[u8], reason: &str) {
    let work = Workspace::new();
    work.write("list", volume);
    work.run(&["ingest", "list"]).said(0, &["list: 1 item skipped", reason]);
    assert_eq!(work.dictionary(), ["adress->address*1", "recieve->receive*1"]);
    assert_eq!(work.count("problems WHERE location LIKE '%list, message 2'"), 1);
}

/// `make` builds a mail of a size, which fixes a word.
fn three_mails(limit: usize, make: impl Fn(usize, &str, &str) -> String) -> Vec<u8> {
    let mails = [make(limit, "adress", "address"), make(limit + 1, "wierd", "weird")];
    (mails.concat() + &typo_mails([3])[0]).into()
}

fn typo_mail(size: usize, diff: &str) -> String {
    commit_mail("tools", size as u32, "2020-02-03", "Fix a typo", diff)
}

#[test]
fn message_size() {
    let volume = three_mails(MESSAGE_BYTES, |size, wrong, right| {
        let head = format!("--b\n\n{}--b\nContent-Type: image/png\n\n\0", fix("a.c", wrong, right));
        let mail = mail(wrong, "2020-02-03", &format!("[PATCH] Typo\n{MULTIPART}b"), &head);
        format!("{mail}{}\n", "x".repeat(size - mail.len() - 1))
    });
    assert_only_second_is_skipped(&volume, "the message is larger than 64 MiB");
}

#[test]
fn line_length() {
    let volume = three_mails(LINE_BYTES, |size, wrong, right| {
        let line = |word| format!("// Keep the {word} here.");
        let padded = |line: String| ".".repeat(size - line.len()) + &line;
        typo_mail(size, &diff("a.txt", &padded(line(wrong)), &padded(line(right))))
    });
    assert_only_second_is_skipped(&volume, "a.txt:7: a changed line is longer than 65536 bytes");
}

#[test]
fn words_in_a_block() {
    let volume = three_mails(BLOCK_WORDS, |size, wrong, right| {
        let filler = "so ".repeat(1000);
        let mut lines = vec![filler.as_str(); size / 1000];
        lines[0] = &filler[3 * (4 - size % 1000)..];
        let side = |sign: char, word: &str| {
            let rest: String = lines.iter().map(|line| format!("{sign}{line}\n")).collect();
            format!("{sign}Keep the {word} here.\n{rest}")
        };
        let count = lines.len() + 1;
        let old = side('-', wrong);
        let new = side('+', right);
        typo_mail(size, &format!("--- a.txt\n+++ a.txt\n@@ -1,{count} +1,{count} @@\n{old}{new}"))
    });
    assert_only_second_is_skipped(&volume, "a changed block has more than 200000 words");
}

const MULTIPART: &str = "Content-Type: multipart/mixed; boundary=";

#[test]
fn mime_depth() {
    let volume = three_mails(MIME_DEPTH, |depth, wrong, right| {
        let nest: String =
            (1..depth).map(|at| format!("--{at}\n{MULTIPART}{}\n\n", at + 1)).collect();
        let body = format!("{nest}--{depth}\n\n{}", fix("a.c", wrong, right));
        mail(wrong, "2020-02-03", &format!("[PATCH] Fix a typo\n{MULTIPART}1"), &body)
    });
    assert_only_second_is_skipped(&volume, "MIME parts are nested more than 32 deep");
}

#[test]
fn mime_parts() {
    let volume = three_mails(MIME_PARTS, |parts, wrong, right| {
        let body = "--b\n\n".repeat(parts) + &fix("a.c", wrong, right);
        mail(wrong, "2020-02-03", &format!("[PATCH] Fix a typo\n{MULTIPART}b"), &body)
    });
    assert_only_second_is_skipped(&volume, "the message has more than 100000 MIME parts");
}

#[test]
fn size_of_a_compressed_attachment() {
    let volume = three_mails(0, |excess, wrong, right| {
        let mut attachment = gzip(fix("a.c", wrong, right));
        attachment.extend(gzip([b'\n'; 1 << 20]).repeat(excess * (MESSAGE_BYTES >> 20)));
        let subject = "[PATCH] Fix a typo\nContent-Transfer-Encoding: base64";
        mail(wrong, "2020-02-03", subject, &data_encoding::BASE64_MIME.encode(&attachment))
    });
    assert_only_second_is_skipped(&volume, "a compressed attachment is damaged or too large");
}

#[test]
fn blob_size() {
    let work = Workspace::new();
    let repository = Repository::new(&work, "repository");
    for (log, words) in [("Start", ["adress", "wierd"]), ("Fix typos", ["address", "weird"])] {
        for (size, word) in [BLOB_BYTES, BLOB_BYTES + 1].into_iter().zip(words) {
            let end = format!("\n\n\n\n\nKeep the {word:7} here.\n");
            repository.write(&format!("{size}.txt"), ".".repeat(size - end.len()) + &end);
        }
        repository.commit(log);
    }
    work.run(&["ingest", "repository"]).said(0, &["16777217.txt", "is larger than 16 MiB"]);
    assert_eq!(work.dictionary(), ["adress->address*1"]);
}
