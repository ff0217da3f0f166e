//! No name of ours collides with a user's path.

use crate::repository::Repository;
use crate::support::{Workspace, typo_mails};
use std::fs;

fn replace_by_repository(work: &Workspace, name: &str, wrong: &str, right: &str) {
    let _ = (fs::remove_dir_all(work.path(name)), fs::remove_file(work.path(name)));
    Repository::new(work, name).fix("a.c", wrong, right, &format!("Fix the typo {wrong}"));
}

#[test]
fn a_file_or_folder_may_be_named_like_a_repository_that_was_set_aside() {
    for name in ["r@1", "former-1:r"] {
        let work = Workspace::new();
        for (wrong, right) in [("wierd", "weird"), ("widht", "width")] {
            replace_by_repository(&work, "r", wrong, right);
            work.ok(&["ingest", "r"]);
        }
        work.write(name, typo_mails([1]).concat());
        work.ok(&["ingest", "--prune", name]);
        assert_eq!(work.count("dictionary"), 3);
        replace_by_repository(&work, name, "lenght", "length");
        work.ok(&["ingest", "--prune", name]);
        assert_eq!([work.count("dictionary"), work.count("sources")], [4, 4]);
        work.ok(&["forget", name]);
        assert_eq!(work.dictionary(), ["seperate->separate*1", "widht->width*1", "wierd->weird*1"]);
    }
}

#[test]
fn mail_that_takes_the_place_of_a_repository_is_another_source() {
    for file in ["r", "r/cur/1"] {
        let work = Workspace::new();
        replace_by_repository(&work, "r", "wierd", "weird");
        work.ok(&["ingest", "r"]);
        fs::remove_dir_all(work.path("r")).unwrap();
        work.write(file, typo_mails([1]).concat());
        work.run(&["ingest", "--prune", "r"]).said(0, &["is kept as former-1:/"]);
        assert_eq!(work.dictionary(), ["seperate->separate*1", "wierd->weird*1"]);
        work.run(&["forget", "."]).said(0, &["(2 sources)", "Removed 3 messages and commits"]);
    }
}
