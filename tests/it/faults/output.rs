//! Results that cannot be written, or must not be.

use crate::support::{READERS, Run, Workspace, typo_mails};
use std::fs;
use std::os::unix::fs::symlink;

fn three_fixes() -> Workspace {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    work.ok(&["review", "reject", "referer"]);
    work
}

fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn no_output_replaces_the_database_by_any_name() {
    let work = three_fixes();
    symlink("typomine.db", work.path("soft")).unwrap();
    symlink(".", work.path("here")).unwrap();
    fs::hard_link(work.path("typomine.db"), work.path("hard")).unwrap();
    let before = (fs::read(work.path("typomine.db")).unwrap(), work.files());
    for name in ["typomine.db", "./typomine.db", "soft", "hard", "here/typomine.db-wal"] {
        for command in ["export -o", "export --evidence", "report -o", "review export -o"] {
            let arguments: Vec<&str> = command.split(' ').chain([name]).collect();
            work.run(&arguments).said(1, &[name, "is the database"]);
        }
    }
    assert!(before == (fs::read(work.path("typomine.db")).unwrap(), work.files()));
}

#[test]
fn mine_does_not_write_over_the_database() {
    let work = three_fixes();
    for name in ["dictionary.txt", "report.html"] {
        let database = format!("{name}.out/{name}");
        work.write(&database, "");
        let mine = ["--db", &database, "mine", "list.mbox", "--out", &format!("{name}.out")];
        work.run(&mine).said(1, &["is the database"]);
        assert_eq!(work.ok(&["--db", &database, "export"]).stdout.lines().count(), 3);
    }
    work.run(&["mine", "list.mbox", "--out", "typomine.db"]).said(1, &["cannot create the folder"]);
    assert_eq!(work.count("dictionary"), 3);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let work = three_fixes();
    let others: [&[&str]; 8] = [
        &["mine", "list.mbox"],
        &["export", "--format", "csv"],
        &["export", "--format", "json"],
        &["stats", "--json"],
        &["sql", "--list"],
        &["completions", "bash"],
        &["man"],
        &["--help"],
    ];
    for arguments in READERS.iter().chain(&others) {
        let run = Run::from(work.command(arguments).stdout(closed_pipe()).output().unwrap());
        assert!(!run.said(0, &[]).stderr.contains("error"), "{arguments:?}: {}", run.stderr);
    }
}

#[test]
fn a_closed_pipe_hides_no_failure_and_costs_no_file() {
    let work = three_fixes();
    let run = |arguments: &[&str]| {
        let mut command = work.command(arguments);
        command.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap().code()
    };
    assert_eq!(run(&["mine", "list.mbox", "missing.mbox"]), Some(1));
    assert_eq!(work.read("typomine-out/dictionary.txt").lines().count(), 3);
    assert_eq!(run(&["export", "--evidence", "evidence.md"]), Some(0));
    assert_eq!(run(&["export", "--evidence", "-", "-o", "words.txt"]), Some(0));
    assert!(
        work.read("evidence.md").contains("lenght") && work.read("words.txt").contains("lenght")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_output_is_an_error() {
    let work = three_fixes();
    for arguments in READERS {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let run = Run::from(work.command(arguments).stdout(full).output().unwrap());
        run.said(1, &["cannot write to standard output", "No space left"]);
    }
}

#[test]
fn wrong_usage_exits_with_2_and_makes_no_database() {
    let work = Workspace::new();
    for (arguments, cause) in [
        ("dig", "unrecognized subcommand"),
        ("ingest", "<SOURCE>"),
        ("ingest a --jobs 0", "--jobs"),
        ("ingest a --keyword (", "unclosed group"),
        ("ingest a --exclude [", "bad pattern"),
        ("ingest a --since 2020 --until 2019", "later than"),
        ("export --min-confidence 90", "from 0 to 1"),
    ] {
        let run = work.run(&arguments.split(' ').collect::<Vec<_>>());
        assert_eq!(run.said(2, &[cause]).stdout, "");
    }
    work.run(&[]).said(2, &["Usage"]);
    assert_eq!(work.files(), [""; 0]);
}
