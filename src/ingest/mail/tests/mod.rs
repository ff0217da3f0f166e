//! Tests of [`open`] and [`read`] together, on invented mail.

mod commit_mail;
mod compressed;
mod containers;
mod cvs;
mod git;
mod mime;
mod notices;
mod pages;
mod posts;
mod properties;
mod proposals;

use super::*;
use crate::ingest::scope::{Options, Scope};
use crate::model::{MessageKind, Role};
use crate::patch::Side;

const SHA: &str = "0123456789abcdef0123456789abcdef01234567";
const HUNK: &str = "@@ -1,3 +1,3 @@\n one\n-a wrogn word\n+a wrong word\n three\n";
const EDIT: [&str; 2] = ["-a wrogn word", "+a wrong word"];

fn git_diff(path: &str) -> String {
    format!("diff --git a/{path} b/{path}\nindex 11..22 100644\n--- a/{path}\n+++ b/{path}\n{HUNK}")
}

fn format_patch(subject: &str, path: &str) -> String {
    format!(
        "From {SHA} Mon Sep 17 00:00:00 2001\nFrom: Dev Two <dev2@example.org>\n\
         Date: Sat, 1 Feb 2020 09:00:00 +0000\nSubject: {subject}\n\n---\n {path} | 2 +-\n\n{}",
        git_diff(path)
    )
}

/// A record of a pipermail volume. More headers may follow the subject.
fn record(subject: &str, body: &str) -> String {
    format!(
        "From dev1 at example.org  Mon Feb  3 11:00:00 2020\n\
         From: dev1 at example.org (Dev One via tools-commits)\n\
         Date: Mon, 3 Feb 2020 10:00:00 +0000\nSubject: {subject}\n\
         Message-ID: <1 at example.org>\n\n{body}\n\n"
    )
}

fn announced() -> Scope {
    Scope::new(&[Options::default()]).unwrap()
}

fn mails(input: impl AsRef<[u8]>) -> Vec<Mail> {
    let archive = open(input.as_ref()).unwrap().expect("the input is mail");
    let format = archive.format();
    let scope = announced();
    archive.map(|record| read(&record.unwrap().bytes, format, &scope).unwrap()).collect()
}

#[track_caller]
fn only<T: std::fmt::Debug>(items: Vec<T>) -> T {
    <[T; 1]>::try_from(items).map(|[item]| item).expect("there is exactly one")
}

#[track_caller]
fn mail(input: impl AsRef<[u8]>) -> Mail {
    only(mails(input))
}

/// The sighting of a mail that is read with no problem.
#[track_caller]
fn sighting(input: impl AsRef<[u8]>) -> Sighting {
    let mail = mail(input);
    assert_eq!(mail.problems, [""; 0]);
    only(mail.sightings)
}

/// The project, author and date, as far as they are known.
fn labels(sighting: &Sighting) -> String {
    let date = sighting.date.map(|date| date.to_string());
    let labels = [&sighting.project, &sighting.author, &date].into_iter().flatten();
    labels.map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn paths(sighting: &Sighting) -> Vec<&str> {
    sighting.patch.iter().flatten().map(|file| file.path.as_str()).collect()
}

fn changed_lines(sighting: &Sighting) -> Vec<String> {
    let hunks = sighting.patch.iter().flatten().flat_map(|file| &file.hunks);
    let marked = hunks.flat_map(|hunk| &hunk.lines).filter_map(|line| match line.side {
        Side::Removed => Some(format!("-{}", line.text)),
        Side::Added => Some(format!("+{}", line.text)),
        Side::Context => None,
    });
    marked.collect()
}
