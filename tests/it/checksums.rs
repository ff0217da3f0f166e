//! Nothing is stored from compressed data that fails its checksum.

use crate::support::{Workspace, typo_mails};
use std::io::Write;

/// A gzip member that holds its text as it is, so that a test can change one letter.
fn member(revisions: std::ops::Range<u32>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(typo_mails(revisions).concat().as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn damaged(mut member: Vec<u8>) -> Vec<u8> {
    let word = memchr::memmem::find(&member, b"recieve").unwrap();
    member[word..word + 7].copy_from_slice(b"reciave");
    member
}

#[test]
fn a_damaged_file_is_an_error_and_adds_nothing_until_it_is_sound() {
    // The larger file fills several batches before its checksum comes.
    for count in [3, 4000] {
        let work = Workspace::new();
        work.write("bad.gz", damaged(member(0..count)));
        work.write("good.mbox", typo_mails([9001]).concat());
        let said = ["bad.gz: its compressed data is damaged", "from message 1 on", "1 new message"];
        work.run(&["ingest", "bad.gz", "good.mbox"]).said(1, &said);
        assert_eq!(work.dictionary(), ["seperate->separate*1"]);
        work.run(&["-q", "ingest", "bad.gz"]).said(1, &["damaged"]);
        work.write("bad.gz", member(0..3));
        work.ok(&["ingest", "bad.gz"]);
        assert_eq!(work.count("messages"), 4);
    }
}

#[test]
fn the_members_before_the_damage_are_kept() {
    let work = Workspace::new();
    let bytes = [member(0..200), member(200..201), damaged(member(201..500))].concat();
    work.run_with_input(&["ingest", "-"], bytes).said(1, &["from message 202 on"]);
    assert_eq!((work.count("messages"), work.count("edits WHERE old_word = 'reciave'")), (201, 0));
}

#[test]
fn what_was_stored_outlasts_a_damaged_copy_that_is_read_with_other_options() {
    let work = Workspace::new();
    work.write("list.gz", member(0..300));
    work.ok(&["ingest", "list.gz"]);
    let before = work.results();
    work.write("list.gz", damaged(member(0..400)));
    work.run(&["ingest", "--all-commits", "list.gz"]).said(1, &["damaged"]);
    assert!(work.results() == before);
}

#[test]
fn a_damaged_file_of_a_maildir_costs_only_itself() {
    let work = Workspace::new();
    work.write("box/cur/1", damaged(member(0..1)));
    work.write("box/cur/2", member(1..2));
    work.write("box/new/3", member(2..3));
    work.run(&["ingest", "box"]).said(1, &["cur/1: its compressed data is damaged"]);
    assert_eq!(work.dictionary(), ["lenght->length*1", "seperate->separate*1"]);
}
