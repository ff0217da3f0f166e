//! The containers that mail comes in, and sources that cannot be read.

use crate::repository::Repository;
use crate::support::{Workspace, commit_mail, fix, mail, sample};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

const FIRST: &str = "recieve->receive*1";
const BOTH: [&str; 2] = ["lenght->length*1", FIRST];

pub fn two_mails() -> [String; 2] {
    [
        commit_mail("tools", 1, "2020-01-06", "Fix a typo", &fix("a.c", "recieve", "receive")),
        commit_mail("tools", 2, "2020-02-03", "Fix spelling", &fix("b.c", "lenght", "length")),
    ]
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn without_separator(record: &str) -> &str {
    record.split_once('\n').unwrap().1
}

/// Pipermail's page for the first of [`two_mails`].
fn page() -> String {
    let [first, _] = two_mails();
    format!(
        "<HTML><HEAD><TITLE>[tools] r1 - Fix a typo</TITLE></HEAD><BODY>\n\
         <H1>[tools] r1 - Fix a typo</H1><B>dev</B>\n<A HREF=\"mailto:tools-commits%40example.org\
         ?Subject=Re&In-Reply-To=%3Ctools.1%40example.org%3E\">dev at example.org</A>\n\
         <I>Mon Jan  6 10:00:00 UTC 2020</I>\n<!--beginarticle-->\n<PRE>{}</PRE>\n\
         <!--endarticle-->\n</BODY></HTML>\n",
        first.split_once("\n\n").unwrap().1
    )
}

#[test]
fn a_file_is_known_by_its_content() {
    let [first, _] = two_mails();
    for (name, content, kind) in [
        ("packed.txt", gzip(&first), "mbox"),
        ("plain.gz", first.clone().into(), "mbox"),
        ("letter", without_separator(&first).into(), "message"),
        ("page.mbox", page().into(), "page"),
    ] {
        let workspace = Workspace::new();
        workspace.write(name, content);
        workspace.ok(&["ingest", name]);
        assert_eq!(workspace.rows("SELECT kind FROM sources"), [kind], "{name}");
        assert_eq!(workspace.dictionary(), [FIRST], "{name}");
    }
}

#[test]
fn what_git_prints_is_the_commit_itself() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    repository.fix("b.c", "lenght", "length", "Fix spelling");
    workspace.write("series", repository.git(&["format-patch", "--stdout", "--root"]) + "\n");
    workspace.write("log", repository.git(&["log", "--patch"]) + "\n \n \n");
    for source in ["series", "log", "tools"] {
        workspace.ok(&["--db", &format!("{source}.db"), "ingest", source]);
        let export = workspace.ok(&["--db", &format!("{source}.db"), "export"]);
        assert_eq!(export.stdout, "lenght->length\nrecieve->receive\n", "{source}");
        workspace.ok(&["ingest", source]);
        assert_eq!(
            (workspace.count("changes"), workspace.dictionary()),
            (4, BOTH.map(String::from).into())
        );
    }
}

#[test]
fn a_bare_diff_announces_nothing() {
    let workspace = Workspace::new();
    workspace.write("a.diff", fix("a.c", "recieve", "receive"));
    assert!(workspace.ok(&["ingest", "a.diff"]).stderr.contains("Try --all-commits"));
    workspace.ok(&["ingest", "a.diff", "--all-commits"]);
    assert_eq!(workspace.rows("SELECT old_word, new_word FROM edits"), ["recieve|receive"]);
}

#[test]
fn unrelated_files_in_a_folder_are_counted_and_skipped() {
    let workspace = Workspace::new();
    workspace.write("all/mail/2020-January.txt.gz", gzip(&two_mails()[0]));
    Repository::new(&workspace, "all/code/other").fix("b.c", "lenght", "length", "Fix a typo");
    workspace.write("all/README.md", format!("Use:\n```\n{}```\n", fix("a.c", "teh", "the")));
    workspace.write("all/logo.png", b"\x89PNG\0\0");
    workspace.write("all/empty", "");
    assert!(workspace.ok(&["ingest", "all"]).stderr.contains("Skipped 3 unrelated files."));
    assert_eq!(workspace.rows("SELECT kind FROM sources"), ["git", "mbox"]);
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn a_mirror_holds_each_message_once() {
    let workspace = Workspace::new();
    let volume = two_mails().concat();
    workspace.write("mirror/index.html", "<HTML><title>The tools Archives</title></HTML>");
    workspace.write("mirror/2020q1.txt", &volume);
    workspace.write("mirror/2020q1.txt.gz", gzip(&volume));
    workspace.write("mirror/2020q1/000001.html", page());
    workspace.ok(&["ingest", "mirror"]);
    let counts = ["sources", "messages", "changes", "sightings"].map(|view| workspace.count(view));
    assert_eq!(counts, [3, 2, 2, 5]);
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn standard_input_adds_to_what_it_brought_before() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    for input in [gzip(&first), second.into(), first.into()] {
        assert_eq!(workspace.run_with_input(&["ingest", "-"], input).code, Some(0));
    }
    assert_eq!(workspace.dictionary(), BOTH);
    assert_eq!(workspace.count("sightings"), 2);
    workspace.ok(&["forget", "-"]);
    assert_eq!(workspace.count("messages"), 0);
}

#[test]
fn a_maildir_is_one_source_however_its_files_are_renamed() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    workspace.write("box/cur/1.host:2,S", without_separator(&first));
    workspace.write("box/tmp/3.host", without_separator(&mail("3", "2020-02-03", "Half", "")));
    let unread = workspace.write("box/new/2.host", without_separator(&second));
    workspace.ok(&["ingest", "box"]);
    std::fs::rename(unread, workspace.path("box/cur/2.host:2,S")).unwrap();
    assert!(workspace.ok(&["ingest", "box"]).stderr.contains("Read 1 source: nothing new."));
    assert_eq!(workspace.count("messages"), 2);
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn a_source_that_fails_is_named_and_the_others_are_kept() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    workspace.write("first", first);
    workspace.write("second", second);
    workspace.write("notes/todo.txt", "Buy milk.\n");
    workspace.write("todo.txt", "Buy milk.\n");
    workspace.write("empty", "");
    let run = workspace.run(&["ingest", "first", "absent", "todo.txt", "notes", "empty", "second"]);
    assert_eq!(run.code, Some(1));
    for cause in [
        "absent: No such file",
        "todo.txt: it is not a git repository, mail archive",
        "notes: the folder holds no",
        "empty: it is empty",
        "4 sources could not be read",
    ] {
        assert!(run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
    assert_eq!(workspace.count("sources"), 2);
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn a_run_without_fixes_says_what_to_try() {
    let workspace = Workspace::new();
    workspace.write("list", two_mails().concat());
    let said = workspace.ok(&["mine", "list", "--until", "2019"]).stderr;
    for advice in ["No typo fixes were found", "--all-commits", "--keyword", "--since"] {
        assert!(said.contains(advice), "{advice}: {said}");
    }
    assert_eq!(workspace.read("typomine-out/dictionary.txt"), "");
}

#[test]
fn mine_does_the_whole_job() {
    let workspace = Workspace::new();
    let run = workspace.ok(&["mine", &sample(), "--db", "sample.db", "--out", "found"]);
    let dictionary = workspace.read("found/dictionary.txt");
    assert_eq!(dictionary, workspace.ok(&["export", "--db", "sample.db"]).stdout);
    assert!(dictionary.contains("\nrecieve->receive\n") && dictionary.lines().count() > 24);
    assert!(workspace.read("found/report.html").contains("recieve"));
    assert!(run.stdout.contains("recieve") && !run.stderr.contains("error"), "{}", run.stderr);

    let again = workspace.run(&["mine", &sample(), "absent", "--db", "sample.db"]);
    assert_eq!((again.code, again.stdout), (Some(1), run.stdout));
    assert_eq!(workspace.read("typomine-out/dictionary.txt"), dictionary);
}

#[test]
fn the_readme_shows_what_the_sample_gives() {
    let run = Workspace::new().ok(&["mine", &sample(), "--db", "sample.db"]);
    let printed = run.stderr + &run.stdout;
    let shown = include_str!("../../README.md")
        .split("```")
        .find(|block| block.starts_with("\nRead "))
        .unwrap();
    assert!(shown.contains("Learned"));
    for line in shown.lines().filter(|line| line.trim() != "...") {
        assert!(printed.contains(line), "{line} is not in {printed}");
    }
}
