//! Work that a repository is spared must change none of its facts.

use crate::repository::{Repository, text};
use crate::support::Workspace;
use std::fs;

/// Enough commits that some are in the sample by which forks find each other.
const FILLERS: usize = 300;

const FACTS: &str =
    "SELECT sha, s.project, author, url, size, p.path, hunks, e.line, old_word, site
    FROM _source JOIN _item i ON source_id = _source.id JOIN _sighting s ON item_id = i.id
    LEFT JOIN _patch p ON p.sighting_id = s.id LEFT JOIN _edit e ON e.sighting_id = s.id
    WHERE location LIKE '%/fork' ORDER BY 1, 6, 8";

/// The last five commits hold a silent fix beside another change, and an announced one.
fn upstream(workspace: &Workspace) -> Repository {
    let repository = Repository::new(workspace, "upstream");
    let filler = |number: usize| {
        format!(
            "commit refs/heads/main\ncommitter dev <dev@example.org> {number} +0000\ndata 6\n\
             Count\nM 100644 inline count\ndata 4\n{number:03}\n"
        )
    };
    repository.import(&(0..FILLERS).map(filler).collect::<String>());
    repository.write("a.c", text("recieve")).commit("Add a.c");
    repository.write("a.c", text("receive")).write("count", "none\n").commit("Tidy");
    repository.fix("b.c", "lenght", "length", "Fix spelling");
    repository.commit("Go on");
    repository.git(&["config", "uploadpack.allowFilter", "true"]);
    repository
}

/// The fork's facts and problems when it is read after `others`, in a new database.
fn facts_after(workspace: &Workspace, others: &[&[&str]]) -> [Vec<String>; 2] {
    let _ = fs::remove_file(workspace.path("typomine.db"));
    for arguments in others.iter().chain([&&["fork", "--all-commits"][..]]) {
        workspace.ok(&[&["ingest"], *arguments].concat());
    }
    let problems =
        "SELECT location, reason FROM problems WHERE location LIKE '%/fork%' ORDER BY 1, 2";
    [FACTS, problems].map(|query| workspace.rows(query))
}

#[test]
fn a_fork_has_the_facts_that_it_has_alone() {
    let workspace = Workspace::new();
    let upstream = upstream(&workspace);
    for option in ["--no-tags", "--depth=303", "--filter=blob:none"] {
        let fork = upstream.clone_as("fork", &[option]);
        fork.git(&["remote", "set-url", "origin", "https://github.com/other/fork"]);
        fork.write(".mailmap", "Other <dev@example.org>\n").commit("Name the author");
        let alone = facts_after(&workspace, &[]);
        assert!(alone[0].len() > FILLERS);
        assert_eq!(alone[1].is_empty(), option == "--no-tags");
        for others in
            [&["upstream", "--all-commits"][..], &["upstream", "--all-commits", "--exclude", "a.c"]]
        {
            assert!(facts_after(&workspace, &[others]) == alone, "{option} {others:?}");
        }
        fs::remove_dir_all(fork.path).unwrap();
    }
}

#[test]
fn a_fork_takes_the_stored_diffs_and_outlives_their_source() {
    let workspace = Workspace::new();
    upstream(&workspace).git(&["clone", "--shared", ".", "../fork"]);
    workspace.ok(&["ingest", "upstream", "--all-commits"]);
    // Only a mark in what is stored can show where the fork's diffs came from.
    workspace.rows("UPDATE _patch SET path = 'stored/' || path");
    workspace.ok(&["ingest", "fork", "--all-commits"]);
    let whole = workspace.dictionary();
    assert_eq!(whole, ["lenght->length*1", "recieve->receive*1"]);
    fs::copy(workspace.path("typomine.db"), workspace.path("both.db")).unwrap();
    for (forgotten, paths) in [("upstream", ["stored/a.c", "stored/b.c"]), ("fork", ["a.c", "b.c"])]
    {
        fs::copy(workspace.path("both.db"), workspace.path("typomine.db")).unwrap();
        workspace.ok(&["forget", forgotten]);
        assert_eq!(workspace.rows("SELECT path FROM typos ORDER BY path"), paths);
        assert_eq!(workspace.dictionary(), whole);
        assert_eq!(workspace.count("changes"), FILLERS as u64 + 5);
    }
}

#[test]
fn a_silent_commit_has_its_translations_diffed_only_if_it_has_edits() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    let catalogue = |word: &str| format!("msgstr \"{word}\"\n").repeat(20);
    repository.write("po/fr.po", catalogue("un")).commit("Add a catalogue");
    repository
        .write("po/fr.po", catalogue("deux"))
        .write("a.c", text("recieve"))
        .commit("Translate");
    repository.write("po/fr.po", catalogue("trois")).write("a.c", text("receive")).commit("Tidy");
    fs::remove_file(repository.object_file("HEAD~2:po/fr.po")).unwrap();
    workspace.ok(&["ingest", "tools", "--all-commits"]);
    assert_eq!(workspace.count("problems"), 0, "the missing blob is never asked for");
    assert_eq!(workspace.rows("SELECT size FROM _sighting WHERE log = 'Tidy'"), ["21"]);
}

#[test]
fn translations_are_diffed_only_until_the_commit_is_large() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    for (word, spelling, log) in [("un", "recieve", "Add catalogues"), ("deux", "receive", "Tidy")]
    {
        for language in ["fr", "de", "ja"] {
            repository
                .write(&format!("po/{language}.po"), format!("msgstr \"{word}\"\n").repeat(150));
        }
        repository.write("a.c", text(spelling)).commit(log);
    }
    workspace.ok(&["ingest", "tools", "--all-commits"]);
    assert_eq!(workspace.rows("SELECT size FROM _sighting WHERE log = 'Tidy'"), ["301"]);
}
