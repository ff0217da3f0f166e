//! Files that change, move or break between runs.

use crate::support::{Workspace, gzip, typo_mails};
use std::fs;
use std::os::unix::fs::symlink;

fn clean_results(mails: &[String]) -> Vec<String> {
    let work = Workspace::new();
    work.ingest(mails);
    work.results()
}

#[test]
fn a_volume_that_changes_and_is_pruned_gives_what_a_first_reading_would() {
    let work = Workspace::new();
    for (revisions, summary) in [
        (1..4, "3 new messages.\nRemoved 0 "),
        (1..4, "nothing new.\nRemoved 0 "),
        (1..7, "3 new messages.\nRemoved 0 "),
        (3..6, "nothing new.\nRemoved 3 "),
        // The same size, and perhaps the same second.
        (6..9, "3 new messages.\nRemoved 3 "),
    ] {
        let mails = typo_mails(revisions);
        work.write("list.mbox", mails.concat());
        work.run(&["ingest", "--prune", "list.mbox"])
            .said(0, &[&format!("Read 1 source: {summary}")]);
        assert_eq!(work.results(), clean_results(&mails));
    }
}

#[test]
fn a_message_that_was_half_written_is_replaced_by_the_whole_one() {
    let work = Workspace::new();
    let mails = typo_mails(1..=3);
    let volume = mails.concat();
    work.write("list.mbox", &volume[..volume.rfind("receive").unwrap() + 5]);
    work.ok(&["ingest", "list.mbox"]);
    assert_eq!(work.dictionary(), ["lenght->length*1", "seperate->separate*1"]);
    work.ingest(&mails);
    assert_eq!(work.results(), clean_results(&mails));
}

#[test]
fn a_volume_that_is_emptied_ruined_or_removed_keeps_what_it_held() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let before = work.results();
    for content in ["", "404 Not Found\n"] {
        work.write("list.mbox", content);
        work.run(&["ingest", "."]).said(1, &["list.mbox", "what it held before is kept"]);
    }
    fs::remove_file(work.path("list.mbox")).unwrap();
    work.run(&["ingest", "list.mbox"]).said(1, &["list.mbox: No such file"]);
    assert_eq!(work.results(), before);
}

#[test]
fn a_source_that_moved_stays_one_source() {
    let work = Workspace::new();
    work.write("old/list.mbox", typo_mails(1..=3).concat());
    work.write("old/maildir/cur/1:2,S", &typo_mails([4])[0]);
    work.ok(&["ingest", "old"]);
    let before = work.results();
    fs::rename(work.path("old"), work.path("new")).unwrap();
    work.run(&["ingest", "new"]).said(0, &["Read 2 sources: nothing new"]);
    assert_eq!(work.results(), before);
    assert_eq!(
        (work.count("sources"), work.count("sources WHERE location LIKE '%/new/%'")),
        (2, 2)
    );
}

#[test]
fn a_volume_that_was_compressed_and_grew_counts_each_fix_once() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    fs::remove_file(work.path("list.mbox")).unwrap();
    work.write("list.mbox.gz", gzip(typo_mails(1..=4).concat()));
    work.ok(&["ingest", "list.mbox.gz"]);
    assert_eq!(["messages", "changes", "fixes"].map(|view| work.count(view)), [4; 3]);
}

#[test]
fn a_cut_off_gzip_file_keeps_its_whole_messages_until_the_rest_comes() {
    let work = Workspace::new();
    let mails = typo_mails(1..=200);
    let whole = gzip(mails.concat());
    work.write("list.gz", &whole[..whole.len() / 2]);
    for _ in 0..2 {
        work.run(&["ingest", "list.gz"]).said(0, &["list.gz: 1 item skipped", "cut off"]);
    }
    let kept = work.count("messages");
    assert!((50..150).contains(&kept) && work.count("fixes") == kept, "{kept}");
    let [problem] = &work.rows("SELECT location, reason FROM problems")[..] else { panic!() };
    assert!(problem.ends_with(&format!("list.gz, message {}|the file is cut off here", kept + 1)));

    work.write("list.gz", &whole);
    work.ok(&["ingest", "list.gz"]);
    assert_eq!(work.results(), clean_results(&mails));

    work.write("list.gz", &whole[..whole.len() / 2]);
    work.ok(&["ingest", "list.gz"]);
    assert_eq!(work.count("messages"), 200);
}

#[test]
fn links_that_loop_or_lead_nowhere_and_pipes_are_passed_over() {
    let work = Workspace::new();
    work.write("mail/deep/list.mbox", typo_mails(1..=3).concat());
    for (link, target) in
        [("deep/up", ".."), ("self", "self"), ("gone", "nowhere"), ("again", "deep/list.mbox")]
    {
        symlink(target, work.path("mail").join(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo").arg(work.path("mail/pipe")).status();
    assert!(made.unwrap().success());
    work.run(&["ingest", "mail"]).said(0, &["Read 1 source: 3 new messages", "3 unrelated files"]);
    work.run(&["ingest", "mail/self"]).said(1, &["mail/self: Too many levels"]);
}

/// macOS refuses such names.
#[test]
#[cfg(target_os = "linux")]
fn paths_need_not_be_utf8() {
    use crate::support::Run;
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    let work = Workspace::new();
    let run = |line: &[u8]| {
        let arguments = line.split(|&byte| byte == b' ').map(OsStr::from_bytes);
        Run::from(work.command(&[]).args(arguments).output().unwrap())
    };
    work.write(OsStr::from_bytes(b"caf\xe9/\xfe"), typo_mails(1..=2).concat());
    work.write(OsStr::from_bytes(b"caf\xe9/\xff"), typo_mails([3]).concat());
    run(b"--db \xff.db mine caf\xe9 --out \xff.out").said(0, &["Read 2 sources: 3 new messages"]);
    assert!(work.path(OsStr::from_bytes(b"\xff.out/dictionary.txt")).is_file());
    work.write("list", b"caf\xe9/\xfe\ncaf\xe9/\xff\n");
    run(b"--db \xff.db ingest --from list").said(0, &["Read 2 sources: nothing new"]);
    run(b"merge \xff.db").said(0, &["has 3 entries"]);
    run(b"forget caf\xe9/\xff").said(0, &["caf\\xe9/\\xff", "has 2 entries"]);
}

#[test]
fn a_failed_source_costs_no_other_and_the_summary_names_each_file() {
    let work = Workspace::new();
    let cut = |mail: String| mail.replace("@@ -7,3 +7,3 @@", "@@ -7,30 +7,30 @@");
    work.write("a.mbox", typo_mails(1..=2).into_iter().map(cut).collect::<String>());
    work.write("b.mbox", typo_mails([3]).concat() + &cut(typo_mails([4]).concat()));
    work.write("notes.txt", "Buy milk.\n");
    work.run(&["ingest", "missing", "a.mbox", "notes.txt", "b.mbox"]).said(
        1,
        &[
            "error: missing: No such file",
            "error: notes.txt: it is not a git repository",
            "Read 2 sources: 4 new messages",
            "a.mbox: 2 items skipped or read in part",
            "b.mbox: 1 item skipped or read in part: the diff is cut short",
            "3 problems in 2 sources",
            "error: 2 sources could not be read",
        ],
    );
    let places = "SELECT replace(p.location, s.location, substr(s.location, -6)), reason
                  FROM problems p JOIN sources s ON s.id = p.source_id";
    let expected = ["a.mbox, message 1", "a.mbox, message 2", "b.mbox, message 2"];
    assert_eq!(work.rows(places), expected.map(|place| format!("{place}|the diff is cut short")));
}

#[test]
fn a_volume_in_another_compression_is_not_passed_over_in_silence() {
    let work = Workspace::new();
    work.write("mail/a.mbox", typo_mails([1]).concat());
    work.write("mail/b.zip", b"PK\x03\x04");
    work.run(&["ingest", "mail/b.zip"]).said(1, &["b.zip", "unpack"]);
    work.run(&["ingest", "mail"]).said(0, &["1 unrelated file", "b.zip"]);
    work.write("c.mbox.xz", b"\xfd7zXZ\0\0\x04");
    work.run(&["ingest", "c.mbox.xz"]).said(1, &["c.mbox.xz", "it is cut off"]);
}
