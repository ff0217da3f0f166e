//! The kinds of git repository, and what is read from their commits.

use crate::repository::{Repository, text};
use crate::support::{Workspace, fix, mail};
use std::fs;

const BOTH: [&str; 2] = ["lenght->length*1", "recieve->receive*1"];

fn two_fixes(repository: Repository) -> Repository {
    repository.fix("src/a.c", "recieve", "receive", "Fix a typo");
    repository.fix("src/b.c", "lenght", "length", "Fix spelling");
    repository
}

#[test]
fn a_commit_is_stored_with_its_edit() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    let sha =
        repository.on("2021-03-04").fix("src/a.c", "recieve", "receive", "Fix a typo\n\nWhy.");
    workspace.ok(&["ingest", "tools"]);
    assert_eq!(
        workspace.rows(
            "SELECT project, sha, author, date, log, landed, path, line, context
             FROM changes JOIN edits ON change_id = id"
        ),
        [format!("tools|{sha}|dev|2021-03-04T13:00:00Z|Fix a typo\n\nWhy.|1|src/a.c|8|comment")]
    );
    assert_eq!((workspace.count("changes"), workspace.count("messages")), (2, 0));
}

#[test]
fn every_kind_of_repository_gives_the_same_dictionary() {
    let workspace = Workspace::new();
    let loose = two_fixes(Repository::new(&workspace, "loose"));
    loose.clone_as("packed", &[]).git(&["gc", "--aggressive"]);
    loose.clone_as("bare.git", &["--bare"]);
    loose.git(&["worktree", "add", "../linked"]);
    loose.git(&["clone", "--shared", ".", "../borrowing"]);
    loose.clone_as("detached", &[]).git(&["checkout", "--detach"]);
    fs::remove_file(loose.clone_as("no-config", &["--bare"]).path.join("config")).unwrap();
    two_fixes(Repository::with_options(&workspace, "sha256", &["--object-format=sha256"]));
    let kinds = "loose loose/.git packed bare.git linked borrowing detached no-config sha256";
    for source in kinds.split(' ') {
        workspace.ok(&["ingest", source]);
        assert_eq!(workspace.dictionary(), BOTH, "{source}");
        assert_eq!((workspace.count("changes"), workspace.count("problems")), (4, 0), "{source}");
        workspace.ok(&["forget", source]);
        assert_eq!(workspace.count("sources"), 0, "{source}");
    }
}

#[test]
fn a_shallow_clone_gives_the_rest_once_it_is_deepened() {
    let workspace = Workspace::new();
    let clone = two_fixes(Repository::new(&workspace, "whole")).clone_as("cut", &["--depth=3"]);
    workspace.ok(&["ingest", "cut"]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
    assert_eq!(
        workspace.rows("SELECT reason FROM problems"),
        ["the shallow clone lacks its parent (see git fetch --unshallow)"]
    );

    clone.git(&["fetch", "--unshallow"]);
    workspace.ok(&["ingest", "cut"]);
    assert_eq!(workspace.dictionary(), BOTH);
    assert_eq!((workspace.count("changes"), workspace.count("problems")), (4, 0));

    clone.git(&["fetch", "--depth=1"]);
    clone.git(&["gc", "--prune=now"]);
    workspace.ok(&["ingest", "cut"]);
    assert_eq!(workspace.dictionary(), BOTH, "cutting it again loses nothing");
}

#[test]
fn a_partial_clone_names_its_gaps_and_fills_them_later() {
    let workspace = Workspace::new();
    let whole = two_fixes(Repository::new(&workspace, "whole"));
    whole.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = whole.clone_as("partial", &["--filter=blob:none"]);
    clone.git(&["show", "HEAD"]);
    let run = workspace.ok(&["ingest", "partial"]);
    assert!(run.stderr.contains("src/a.c: blob") && run.stderr.contains("is missing"));
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);

    clone.git(&["log", "--patch"]);
    workspace.ok(&["ingest", "partial"]);
    assert_eq!(workspace.dictionary(), BOTH);
    assert_eq!((workspace.count("changes"), workspace.count("problems")), (4, 0));
}

#[test]
fn a_fix_in_a_renamed_file_is_found() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    let code: String = (0..20).map(|number| format!("int field{number};\n")).collect();
    repository.write("old/a.c", text("recieve") + &code).write("b.c", text("lenght")).commit("Add");
    repository.git(&["rm", "-r", "old", "b.c"]);
    repository
        .write("new/z.c", text("receive") + &code)
        .write("other.c", text("length") + &code.to_uppercase());
    repository.commit("Move, and fix a typo");
    workspace.ok(&["ingest", "tools"]);
    assert_eq!(workspace.rows("SELECT path, old_word FROM edits"), ["new/z.c|recieve"]);
}

#[test]
fn a_merge_adds_no_edits_but_both_its_sides_are_read() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    repository.write("a.c", text("recieve")).commit("Start");
    repository.git(&["checkout", "-b", "side"]);
    let sha = repository.write("a.c", text("receive")).commit("Fix a typo");
    repository.git(&["checkout", "main"]);
    repository.fix("b.c", "lenght", "length", "Fix spelling");
    repository.git(&["merge", "--message", "Merge the typo fixes", "side"]);
    workspace.ok(&["ingest", "--all-commits", "tools"]);
    assert_eq!(workspace.dictionary(), BOTH);
    let makers = "SELECT sha FROM changes JOIN edits ON change_id = id WHERE path = 'a.c'";
    assert_eq!(workspace.rows(makers), [sha]);
}

#[test]
fn a_corrupt_object_costs_only_its_commits_until_it_is_repaired() {
    for (object, commits) in [("HEAD~3:src/a.c", 4), ("HEAD~3:src", 4), ("HEAD~2", 2)] {
        let workspace = Workspace::new();
        let file = two_fixes(Repository::new(&workspace, "tools")).object_file(object);
        fs::rename(&file, workspace.path("saved")).unwrap();
        fs::write(&file, "not zlib").unwrap();
        let run = workspace.ok(&["ingest", "tools"]);
        assert!(run.stderr.contains("is corrupt"), "{object}: {}", run.stderr);
        assert_eq!(workspace.dictionary(), ["lenght->length*1"], "{object}");
        assert_eq!(workspace.count("changes"), commits, "{object}");

        fs::rename(workspace.path("saved"), &file).unwrap();
        workspace.ok(&["ingest", "tools"]);
        assert_eq!(workspace.dictionary(), BOTH, "{object}");
        assert_eq!(workspace.count("problems"), 0, "{object}");
    }
}

#[test]
fn no_configured_program_is_run() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    repository.write(".gitattributes", "* diff=own filter=own\n");
    let repository = two_fixes(repository);
    let program = format!("touch '{}'; cat", workspace.path("ran").display());
    let keys = "diff.external diff.own.textconv diff.own.command filter.own.smudge \
                filter.own.clean core.fsmonitor core.pager";
    for key in keys.split(' ') {
        repository.git(&["config", key, &program]);
    }
    workspace.ok(&["ingest", "tools"]);
    assert_eq!(workspace.dictionary(), BOTH);
    assert!(!workspace.path("ran").exists());
    repository.git(&["show"]);
    assert!(workspace.path("ran").exists(), "git itself runs it");
}

#[test]
fn the_users_configuration_changes_nothing() {
    let workspace = Workspace::new();
    two_fixes(Repository::new(&workspace, "tools"));
    let mailmap = workspace.write("home/mailmap", "Other <dev@example.org>\n");
    let attributes = workspace.write("home/attributes", "* binary\n");
    let configuration = format!(
        "[mailmap]\nfile = {mailmap:?}\n[core]\nattributesFile = {attributes:?}\n\
         bigFileThreshold = 1\n[diff]\ncontext = 0\nnoprefix\n[i18n]\nlogOutputEncoding = UTF-16\n"
    );
    let file = workspace.write("home/.gitconfig", configuration);
    let mut command = workspace.command(&["ingest", "tools"]);
    command.env("HOME", workspace.path("home")).env("GIT_CONFIG_GLOBAL", file);
    command.env("GIT_DIR", "elsewhere").env("TZ", "Pacific/Kiritimati").env("LC_ALL", "tr_TR");
    assert!(command.output().unwrap().status.success());
    workspace.ok(&["--db", "plain.db", "ingest", "tools"]);
    let query = "SELECT * FROM changes JOIN edits ON change_id = id";
    assert_eq!(workspace.dictionary(), BOTH);
    assert_eq!(
        workspace.ok(&["sql", query]).stdout,
        workspace.ok(&["--db", "plain.db", "sql", query]).stdout
    );
}

#[test]
fn a_public_inbox_is_read_as_mail() {
    let message = |id: &str, wrong, right| {
        let record = mail(id, "2020-02-03", "[PATCH] Fix a typo", &fix("a.c", wrong, right));
        record.split_once('\n').unwrap().1.to_owned()
    };
    let hashed = |digit: &str| format!("{}/{}", digit.repeat(2), digit.repeat(38));
    for [first, second] in [["m".to_owned(), "m".to_owned()], [hashed("a"), hashed("1")]] {
        let workspace = Workspace::new();
        let inbox = Repository::new(&workspace, "inbox");
        inbox.write(&first, message("1", "recieve", "receive")).commit("Mail");
        workspace.ok(&["ingest", "inbox"]);
        inbox.write(&second, message("2", "lenght", "length")).commit("Mail");
        assert!(workspace.ok(&["ingest", "inbox"]).stderr.contains(": 1 new message."));
        assert_eq!(workspace.dictionary(), BOTH);
        assert_eq!(workspace.rows("SELECT kind FROM sources"), ["public-inbox"]);
        assert_eq!(workspace.rows("SELECT sha, landed FROM changes"), ["|0", "|0"]);
    }
}

#[test]
fn an_empty_repository_is_a_source_without_commits() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    assert!(workspace.ok(&["ingest", "tools"]).stderr.contains("No typo fixes were found"));
    two_fixes(repository);
    workspace.ok(&["ingest", "tools"]);
    assert_eq!(workspace.dictionary(), BOTH);
}
