//! The result is the same for any number of jobs, order of sources and split into shards.

use crate::repository::{Repository, text};
use crate::sources::two_mails;
use crate::strangers::{clone_into_work, forks};
use crate::support::{Workspace, commit_mail, fix, sample};
use std::fs;

/// All that users see, without the ids that depend on the order of arrival.
const CONTENT: [&str; 6] = [
    "SELECT * FROM dictionary",
    "SELECT * FROM pairs",
    "SELECT project, revision, sha, author, date, log, announced, landed, reverted, url
     FROM changes ORDER BY 1, 2, 3, 4, 5, 6",
    "SELECT message_id, list, subject, author, date, kind FROM messages ORDER BY 1, 2, 3",
    "SELECT pair_id, path, line, old_line, counted FROM edits ORDER BY 1, 2, 3, 4, 5",
    "SELECT location, role, count(*) FROM sightings JOIN sources ON id = source_id GROUP BY 1, 2",
];

fn content(workspace: &Workspace, database: &str) -> [String; 6] {
    CONTENT.map(|query| workspace.ok(&["--db", database, "sql", "--format=csv", query]).stdout)
}

#[track_caller]
fn run_on(workspace: &Workspace, command: &str, names: &[String]) -> String {
    let names = names.iter().map(String::as_str);
    workspace.ok(&command.split(' ').chain(names).collect::<Vec<_>>()).stderr
}

/// The sample's volumes, and sources that see, copy and revert one another's fixes.
fn corpus(workspace: &Workspace) -> Vec<String> {
    let repository = Repository::new(workspace, "tools");
    let log = "Fix a typo\n\ngit-svn-id: https://example.org/svn/tools/trunk@1 0000";
    repository.on("2020-01-06").fix("a.c", "recieve", "receive", log);
    repository.clone_as("fork", &[]).fix("c.c", "wierd", "weird", "Tidy");
    workspace.write("list", two_mails().concat());
    let undone = fix("b.c", "length", "lenght");
    workspace.write("revert", commit_mail("tools", 3, "2020-02-04", "Revert r2", &undone));
    let volumes =
        fs::read_dir(sample()).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    volumes.chain(["tools", "fork", "list", "revert"].map(String::from)).collect()
}

#[test]
fn jobs_and_order_change_nothing() {
    let workspace = Workspace::new();
    let mut sources = corpus(&workspace);
    run_on(&workspace, "ingest --all-commits --jobs 1", &sources);
    assert!(workspace.count("dictionary") > 24);
    let single = content(&workspace, "typomine.db");
    for jobs in [2, 7] {
        sources.reverse();
        sources.rotate_left(jobs);
        run_on(&workspace, &format!("ingest --all-commits --jobs {jobs} --db {jobs}.db"), &sources);
        assert_eq!(content(&workspace, &format!("{jobs}.db")), single, "{sources:?}");
    }
}

#[test]
fn merged_shards_equal_a_single_run() {
    let workspace = Workspace::new();
    let sources = corpus(&workspace);
    run_on(&workspace, "ingest", &sources);
    let single = content(&workspace, "typomine.db");
    let splits: [Vec<&[String]>; 2] =
        [sources.chunks(1).rev().collect(), sources.windows(5).step_by(2).collect()];
    for (split, parts) in splits.iter().enumerate() {
        let shards: Vec<String> = (0..parts.len()).map(|at| format!("{split}-{at}.db")).collect();
        for (shard, part) in shards.iter().zip(parts) {
            run_on(&workspace, &format!("ingest --db {shard}"), part);
        }
        let merged = format!("{split}.db");
        let merge = format!("merge --db {split}.db");
        run_on(&workspace, &merge, &shards);
        assert_eq!(content(&workspace, &merged), single);
        assert!(run_on(&workspace, &merge, &shards).contains("Added 0 "));
        let rerun = run_on(&workspace, &format!("ingest --db {merged}"), &sources);
        assert!(rerun.contains("nothing new"), "{rerun}");
        workspace.ok(&["learn", "--db", &merged]);
        assert_eq!(content(&workspace, &merged), single);
    }
}

#[test]
fn shards_may_split_one_source_by_date_and_options() {
    let workspace = Workspace::new();
    let sources = corpus(&workspace);
    run_on(&workspace, "ingest --all-commits", &sources);
    let single = content(&workspace, "typomine.db");
    run_on(&workspace, "ingest --db a.db", &sources);
    run_on(&workspace, "ingest --db b.db --all-commits --until 2016", &sources);
    run_on(&workspace, "ingest --db c.db --all-commits --since 2017", &sources);
    workspace.ok(&["merge", "--db", "all.db", "a.db", "b.db", "c.db"]);
    assert_eq!(content(&workspace, "all.db"), single);
    run_on(&workspace, "ingest --db all.db", &sources);
    assert_eq!(content(&workspace, "all.db"), single);
}

#[test]
fn a_shard_that_grew_adds_only_what_is_new() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    for (mails, entries) in [(first.clone(), 1), (first + &second, 2)] {
        workspace.write("list", mails);
        workspace.ok(&["ingest", "list", "--db", "shard.db"]);
        let shard = fs::read(workspace.path("shard.db")).unwrap();
        assert!(workspace.ok(&["merge", "shard.db", "typomine.db"]).stderr.contains("Added 1 "));
        assert_eq!(workspace.count("dictionary WHERE fixes = 1"), entries);
        assert!(fs::read(workspace.path("shard.db")).unwrap() == shard, "a shard is only read");
    }
}

#[test]
fn a_shard_whose_options_widened_replaces_what_it_gave_before() {
    let workspace = Workspace::new();
    let sources = corpus(&workspace);
    for options in ["--exclude a.c", "--until 2016 --all-commits", "--all-commits"] {
        run_on(&workspace, &format!("ingest --db shard.db {options}"), &sources);
        for _ in 0..2 {
            workspace.ok(&["merge", "shard.db"]);
        }
        assert_eq!(content(&workspace, "typomine.db"), content(&workspace, "shard.db"));
        assert_eq!(
            workspace.count("_item"),
            workspace.count("(SELECT DISTINCT source_id, digest FROM _item)")
        );
    }
    assert!(run_on(&workspace, "ingest", &sources).contains("nothing new"));

    let items = workspace.count("_item");
    let whole = content(&workspace, "typomine.db");
    run_on(&workspace, "ingest --db narrow.db", &sources);
    assert!(workspace.ok(&["merge", "narrow.db"]).stderr.contains("Added 0 "));
    assert_eq!((workspace.count("_item"), content(&workspace, "typomine.db")), (items, whole));
}

#[test]
fn shards_that_left_out_different_files_of_one_commit_add_up() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    repository.write("a.c", text("recieve")).write("b.c", text("lenght")).commit("Add");
    repository.write("a.c", text("receive")).write("b.c", text("length")).commit("Fix typos");
    for file in ["a.c", "b.c"] {
        workspace.ok(&["ingest", "tools", "--db", &format!("{file}.db"), "--exclude", file]);
    }
    workspace.ok(&["merge", "a.c.db", "b.c.db"]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1", "recieve->receive*1"]);
}

#[test]
fn forks_that_two_shards_read_at_one_path_stay_apart() {
    let workspace = Workspace::new();
    for (fork, shard) in forks(&workspace).iter().zip(["one.db", "two.db"]) {
        clone_into_work(&workspace, fork, &[]);
        workspace.ok(&["ingest", "work", "--db", shard]);
    }
    for command in [&["merge", "one.db", "two.db"][..], &["merge", "two.db"], &["ingest", "work"]] {
        workspace.ok(command);
        assert_eq!([workspace.count("sources"), workspace.count("dictionary")], [2, 3]);
    }
}

#[test]
fn merge_keeps_reviews_and_the_later_decision_wins() {
    let workspace = Workspace::new();
    workspace.write("list", two_mails().concat());
    for command in [
        "a.db ingest list",
        "b.db ingest list",
        "a.db review reject lenght",
        "a.db review accept recieve receive",
        "b.db review reject recieve",
        "b.db review accept pyhton Python",
        "a.db review reject pyhton python",
        "a.db review reject teh the",
        "b.db review accept teh the",
        "ab.db merge a.db b.db",
        "ba.db merge b.db a.db b.db",
    ] {
        run_on(&workspace, &format!("--db {command}"), &[]);
    }
    for merged in ["ab.db", "ba.db"] {
        assert_eq!(
            workspace.ok(&["--db", merged, "review", "export"]).stdout,
            "reject lenght\nreject pyhton->python\nreject recieve\naccept teh->the\n"
        );
        assert_eq!(workspace.ok(&["--db", merged, "export"]).stdout, "teh->the\n");
    }
}

#[test]
fn merge_names_a_bad_shard_and_keeps_the_others() {
    let workspace = Workspace::new();
    workspace.write("list", two_mails().concat());
    workspace.ok(&["ingest", "list", "--db", "good.db"]);
    let whole = fs::read(workspace.path("good.db")).unwrap();
    workspace.write("cut.db", &whole[..whole.len() / 2]);
    let run = workspace.run(&["merge", "absent.db", "cut.db", "good.db", "list"]);
    for part in ["absent.db: ", "cut.db: ", "list: ", "3 databases could not be merged"] {
        assert!(run.stderr.contains(part), "{part}: {}", run.stderr);
    }
    assert_eq!((run.code, workspace.count("dictionary")), (Some(1), 2));
}

#[test]
fn from_reads_a_list_and_goes_on_past_failures() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    workspace.write("first list", first);
    workspace.write("second", second);
    workspace.write("sources.txt", "# Lists\r\n\r\nabsent\r\nfirst list\r\n");
    let run = workspace.run(&["ingest", "--from", "sources.txt"]);
    assert!(run.stderr.contains("absent: "), "{}", run.stderr);
    assert_eq!((run.code, workspace.count("dictionary")), (Some(1), 1));
    assert_eq!(workspace.run_with_input(&["ingest", "--from", "-"], "second\n").code, Some(0));
    assert_eq!(workspace.count("dictionary"), 2);
    assert_eq!(workspace.run(&["ingest", "--from", "absent.txt"]).code, Some(1));
}
