use super::*;
use crate::testing::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::io::{self, Read};

/// Hands out its bytes in reads of the given sizes, in turn.
struct Chunked<'a, Sizes>(&'a [u8], Sizes);

impl<Sizes: Iterator<Item = usize>> Read for Chunked<'_, Sizes> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().unwrap().min(out.len());
        self.0.read(&mut out[..size])
    }
}

/// Lines that look like separators, and some that make a volume outgrow the first read.
fn body() -> impl Strategy<Value = String> {
    let lines = select(vec![
        String::new(),
        "From now on".to_owned(),
        "From: dev1 at example.org".to_owned(),
        "From dev1 at example.org  Mon Feb  3 11:00:00 2020\ntext".to_owned(),
        format!("From {SHA} Mon Sep 17 00:00:00 2001"),
        "x".repeat(1000),
        "y".repeat(30_000),
    ]);
    vec(lines, 0..8).prop_map(|lines| lines.join("\n"))
}

fn samples() -> Vec<String> {
    let diff = git_diff("a.c");
    let parts = [
        format!("Content-Type: text/plain; format=flowed\n\n-- >8 --\nSubject: é\n\n{diff}"),
        format!(
            "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>=C3=\n{diff}"
        ),
        mime::attachment("message/rfc822", format_patch("Typo", "b.c")),
    ];
    vec![
        record("[tools] r120 - é", &commit_mail::svn_body("Typo")),
        record("[tools] x", &commit_mail::llvm_git_body("Typo", &diff.replace("diff", "\ndiff "))),
        record("=?utf-8?q?=C3=A9?=", &commit_mail::hook_body()),
        record("CVS", &format!("Changes in directory a:\nLog message:\nx\n---\n{diff}")),
        record("[PATCH] D12: Typo", &proposals::review_body("created this revision.")),
        record("[tools] Typo (PR #77)", &proposals::request_body("None", ["a", "b"])),
        record("[tools] Typo (PR #77)", &proposals::bot_body(&format!("{diff}[truncated]"))),
        format!("From: é <a@example.org>\nSubject: Re: x\n{}", mime::multipart("mixed", &parts)),
        pages::page(&diff),
        pages::copied("Typo", &cvs::syncmail_body()),
        record("a.git", &git::push_body(&["Typo"], &["via"])),
        record("[a: b]", &git::bot_body("Typo")),
        record("x", &git::gerrit_body("merged", &format!("Typo\n---\n{diff}"))),
        git::changeset("Typo", "a.c"),
        format!("Typo\n\n[Dev via tools-commits]\n\n{diff}"),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_volume_splits_into_its_records_however_it_is_read(
        bodies in vec(body(), 1..8),
        sizes in vec(prop_oneof![1..40_usize, 900..1100_usize, 1..100_000_usize], 1..6),
    ) {
        let records: Vec<String> = bodies.iter().map(|body| record("x", body)).collect();
        let volume = records.concat();
        let archive = open(Chunked(volume.as_bytes(), sizes.into_iter().cycle())).unwrap().unwrap();
        let found: Vec<Record> = archive.map(Result::unwrap).collect();
        // A record's bytes do not depend on what follows, so a volume that grows keeps its digests.
        let expected = records.iter().zip(1..).map(|(text, number)| {
            Record { number, bytes: format!("{}\n", text.trim_end()).into_bytes() }
        });
        prop_assert!(found.into_iter().eq(expected));
    }

    #[test]
    fn damaged_mail_is_read_without_a_panic(
        splices in vec(
            (any::<Index>(), 0..30_usize, select(vec!["", "\n", "\r", "é", "[", ":", " ", "=", "-", "\0"])),
            1..10,
        ),
        cut in any::<Index>(),
    ) {
        let scope = Scope::new(&[Options { all_commits: true, ..Options::default() }]).unwrap();
        for sample in samples() {
            let mut bytes = sample.into_bytes();
            for (at, length, text) in &splices {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + length), text.bytes());
            }
            for bytes in [&bytes, &bytes[..cut.index(bytes.len())]] {
                prop_assert!(read(bytes, Format::Message, &scope).is_some());
                let Some(archive) = open(bytes).unwrap() else { continue };
                let format = archive.format();
                for record in archive {
                    prop_assert!(read(&record.unwrap().bytes, format, &scope).is_some());
                }
            }
        }
    }
}
