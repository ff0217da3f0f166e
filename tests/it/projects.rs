//! One repository is one project, and `--project` names it.

use crate::repository::Repository;
use crate::support::{Workspace, typo_mails};

/// Seven commits, of which the two that end a fix name `older` and `kiln` in a git-svn-id.
fn converted(workspace: &Workspace) -> Repository {
    let repository = Repository::new(workspace, "mirror");
    let log = |project: &str, revision: u32| {
        format!(
            "Fix typo {revision}\n\ngit-svn-id: https://example.org/svn/{project}/trunk@{revision} 1234"
        )
    };
    repository.fix("a.c", "recieve", "receive", &log("older", 1));
    repository.fix("b.c", "lenght", "length", &log("kiln", 2));
    for revision in 3..6 {
        repository.commit(&log("kiln", revision));
    }
    repository
}

fn projects(workspace: &Workspace) -> Vec<String> {
    workspace.rows("SELECT project, count(*) FROM changes GROUP BY project")
}

#[test]
fn a_repository_takes_its_commonest_name_and_export_knows_the_others() {
    let workspace = Workspace::new();
    let repository = converted(&workspace);
    workspace.ok(&["ingest", "mirror"]);
    assert_eq!(projects(&workspace), ["kiln|7"]);
    let exported = |name| workspace.ok(&["export", "--project", name]).stdout;
    assert_eq!(exported("kiln"), "lenght->length\nrecieve->receive\n");
    assert_eq!(exported("older"), "recieve->receive\n");

    for _ in 0..3 {
        repository.commit("Work without Subversion");
    }
    workspace.ok(&["ingest", "mirror"]);
    assert_eq!(projects(&workspace), ["mirror|10"]);
}

#[test]
fn shards_of_one_repository_agree_on_its_name_once_merged() {
    let workspace = Workspace::new();
    converted(&workspace);
    workspace.ok(&["ingest", "--rev", "HEAD~5", "mirror"]);
    assert_eq!(projects(&workspace), ["mirror|2"]);
    workspace.ok(&["--db", "shard.db", "ingest", "--rev", "HEAD~5..HEAD", "mirror"]);
    workspace.ok(&["merge", "shard.db"]);
    assert_eq!(projects(&workspace), ["kiln|7"]);
}

#[test]
fn a_given_name_renames_stays_and_merges() {
    let workspace = Workspace::new();
    let repository = converted(&workspace);
    workspace.write("list.mbox", typo_mails([11]).concat());
    workspace.ok(&["ingest", "mirror"]);
    workspace.ok(&["ingest", "--project", "oven", "mirror"]);
    workspace.ok(&["--db", "shard.db", "mine", "--project", "oven", "list.mbox"]);
    workspace.ok(&["merge", "shard.db"]);
    repository.commit("More");
    workspace.ok(&["ingest", "mirror"]);
    assert_eq!(projects(&workspace), ["oven|9"]);
    assert_eq!(workspace.ok(&["export", "--project", "kiln"]).stdout, "lenght->length\n");
    workspace.run(&["ingest", "--project", " ", "mirror"]).said(2, &["--project"]);
}

#[test]
fn a_name_does_not_pass_from_one_stream_to_the_next() {
    let workspace = Workspace::new();
    for (revision, options) in [(1, &["--project", "a"][..]), (2, &["--project", "b"]), (3, &[])] {
        let arguments = [&["ingest", "-"], options].concat();
        workspace.run_with_input(&arguments, typo_mails([revision]).concat()).said(0, &[]);
    }
    assert_eq!(projects(&workspace), ["a|1", "b|1", "tools|1"]);
}

#[test]
fn the_typo_corpus_names_the_repository_where_it_is_known() {
    for (origin, url) in [
        (None, "null"),
        (Some("git@github.com:example/kiln.git"), "\"https://github.com/example/kiln\""),
        (Some("https://dev:secret@example.org/kiln.git"), "\"https://example.org/kiln.git\""),
    ] {
        let workspace = Workspace::new();
        let repository = Repository::new(&workspace, "kiln");
        repository.fix("a.c", "recieve", "receive", "Fix a typo");
        origin.map(|origin| repository.git(&["remote", "add", "origin", origin]));
        workspace.ok(&["ingest", "kiln"]);
        let line = workspace.ok(&["export", "--format", "typo-corpus"]).stdout;
        assert!(line.ends_with(&format!(",\"repo_url\":{url}}}\n")), "{line}");
    }
}
