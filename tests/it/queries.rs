//! Every query of the library, on a small history whose answers can be counted by eye.

use crate::support::{Workspace, commit_mail, diff, mail};
use std::fs;
use std::io::Write;

/// Ten changes to two projects, with eight fixes of six misspellings.
pub fn history() -> Workspace {
    // `{wrong|right}` marks the word that a change replaces.
    let patch = |path: &str, line: &str| {
        let parts: Vec<&str> = line.split(['{', '|', '}']).collect();
        let [head, wrong, right, tail] = parts[..] else { panic!("no mark in {line}") };
        diff(path, &format!("{head}{wrong}{tail}"), &format!("{head}{right}{tail}"))
    };
    #[rustfmt::skip]
    let commits = [
        ("cfe", "2017-03-01", "Fix typo", "lib/Sema/Decl.cpp", "// We {recieve|receive} a token."),
        ("cfe", "2019-03-01", "Fix a typo", "lib/Sema/Decl.cpp", "// They {recieve|receive} it."),
        ("cfe", "2019-04-01", "Fix spelling", "docs/Guide.RST", "You {receve|receive} a warning."),
        ("cfe", "2019-04-02", "Typo in a name", "lib/AST/Type.h", "int get{Lenght|Length}();"),
        ("lld", "2020-01-01", "Tidy up", "ELF/Out.cpp", "log(\"a {seperate|separate} file\");"),
        ("lld", "2020-01-02", "One typo", "ELF/Out.cpp", "// Read it {form|from} the file."),
        ("lld", "2020-01-03", "Go faster", "ELF/Out.cpp", "int limit = {10|20};"),
        ("lld", "2020-02-01", "Small typo", "ELF/Map.cpp", "// Take into {acount|account} gaps."),
        ("lld", "2020-02-02", "Last typo", "Makefile", "# The {acount|amount} of memory."),
    ];
    let mut mails = Vec::new();
    for (revision, (project, day, log, path, line)) in (101..).zip(commits) {
        let mail = commit_mail(project, revision, day, log, &patch(path, line));
        let author = if project == "lld" { "Author: dev2" } else { "Author: dev1" };
        mails.push(mail.replace("Author: dev", author));
    }
    let proposal = patch("lib/Sema/Expr.cpp", "// This is {definately|definitely} a call.");
    mails.push(mail("proposal", "2020-03-01", "[PATCH] Fix typo in a comment", &proposal));
    let workspace = Workspace::new();
    workspace.write("list.mbox", mails.concat());
    workspace.ok(&["ingest", "--all-commits", "list.mbox"]);
    workspace
}

fn csv(workspace: &Workspace, name: &str) -> String {
    workspace.ok(&["sql", "--name", name, "--format", "csv"]).stdout
}

/// Queries that are answered by [`history`], each with its answer as CSV.
const ANSWERS: &str = include_str!("queries/answers.txt");

/// Queries that have a test of their own.
const ANSWERED_APART: &[&str] = &[
    "doubtful",
    "not-entries",
    "phrases",
    "unreadable",
    // In runs.rs
    "new-entries",
    "failing-sources",
    "quiet-sources",
    // In origins.rs
    "lifetime",
    "lifetime-overall",
    "lifetime-by-context",
    "lifetime-by-project",
    "self-fixed",
    "written-by-year",
];

fn answers() -> impl Iterator<Item = (&'static str, &'static str)> {
    ANSWERS.split("\n\n").map(|block| block.split_once('\n').unwrap())
}

#[test]
fn each_query_gives_its_known_answer() {
    let workspace = history();
    for (name, answer) in answers() {
        assert_eq!(csv(&workspace, name).trim_end(), answer.trim_end(), "{name}");
    }
}

#[test]
fn doubtful_lists_the_pairs_that_await_review() {
    let workspace = history();
    // Set here, so that the answer does not move whenever the scoring is tuned.
    let doubt = "UPDATE _pair SET verdict = 'doubtful', reason = 'unsure',
                                  confidence = length(old_word) / 9.0
                 WHERE old_word IN ('lenght', 'recieve')";
    let database = rusqlite::Connection::open(workspace.path("typomine.db")).unwrap();
    database.execute_batch(doubt).unwrap();
    assert_eq!(
        csv(&workspace, "doubtful"),
        "old_word,new_word,fixes,confidence,reason\n\
         recieve,receive,2,0.78,unsure\nlenght,length,1,0.67,unsure\n"
    );
}

#[test]
fn a_fixed_word_that_is_no_entry_is_listed_and_counts_among_the_hardest() {
    let workspace = history();
    // Set here, so that the answer does not move with the counts of living code.
    let withhold = "DELETE FROM _entry WHERE misspelling = 'recieve';
                    UPDATE _pair SET reason = 'meant', confidence = 0.9 WHERE old_word = 'recieve'";
    let database = rusqlite::Connection::open(workspace.path("typomine.db")).unwrap();
    database.execute_batch(withhold).unwrap();
    assert_eq!(
        csv(&workspace, "not-entries"),
        "misspelling,correction,fixes,confidence,slip,last_fixed,reason\n\
         recieve,receive,2,0.9,transposition,2019-03-01,meant\n"
    );
    assert!(csv(&workspace, "hardest-words").ends_with("receive,2,3,\"recieve, receve\"\n"));
}

#[test]
fn phrases_lists_what_the_view_has() {
    let workspace = history();
    workspace.ok(&["review", "accept", "bigger then", "bigger than"]);
    let answer = csv(&workspace, "phrases");
    assert!(answer.contains("\nbigger then,bigger than,0,1.0,\n"), "{answer}");
    assert_eq!(answer.lines().count() as u64, 1 + workspace.count("phrases"));
}

#[test]
fn unreadable_names_the_source_and_cause() {
    let workspace = history();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    for id in ["1", "2"] {
        gzip.write_all(mail(id, "2020-04-01", "Hello", "Nothing to fix.").as_bytes()).unwrap();
    }
    let whole = gzip.finish().unwrap();
    workspace.write("cut.txt.gz", &whole[..whole.len() - 30]);
    workspace.ok(&["ingest", "cut.txt.gz"]);
    let answer = workspace.rows(include_str!("../../queries/unreadable.sql"));
    let problem = "SELECT s.location, reason, 1, p.location FROM problems p, sources s
                   WHERE s.location LIKE '%cut.txt.gz'";
    assert_eq!(answer.len(), 1);
    assert_eq!(answer, workspace.rows(problem));
}

#[test]
fn every_file_is_embedded_tested_and_asks_only_public_views() {
    let workspace = Workspace::new();
    let list = workspace.ok(&["sql", "--list", "--format", "csv"]).stdout;
    let mut listed: Vec<&str> = list.lines().skip(1).filter_map(|l| l.split(',').next()).collect();
    let mut tested: Vec<&str> = answers().map(|(name, _)| name).collect();
    tested.extend(ANSWERED_APART);
    let private_table = regex::Regex::new(r"\b_\w+").unwrap();
    let mut files = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/queries")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let sql = fs::read_to_string(&path).unwrap();
        assert_eq!(workspace.ok(&["sql", "--show", &name]).stdout, sql);
        assert!(sql.starts_with("-- ") && sql.lines().next().unwrap().ends_with('?'), "{name}");
        assert!(!private_table.is_match(&sql), "{name} reads a private table");
        files.push(name);
    }
    files.sort();
    listed.sort();
    tested.sort();
    assert_eq!(files, listed);
    assert_eq!(files, tested);
}

#[test]
fn the_manual_has_every_view_column_and_query() {
    let workspace = history();
    let manual = include_str!("../../docs/views.md");
    let views =
        workspace.rows("SELECT name FROM sqlite_schema WHERE type = 'view' AND name NOT GLOB '_*'");
    assert_eq!(manual.matches("\n## `").count(), views.len());
    for view in views {
        let (_, section) = manual.split_once(&format!("\n## `{view}`\n")).expect(&view);
        let section = section.split("\n#").next().unwrap();
        let rows = section.lines().filter(|line| line.starts_with("| `"));
        let first_cells = rows.map(|row| row.split('|').nth(1).unwrap());
        let documented: Vec<&str> =
            first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
        let columns = workspace.rows(&format!("SELECT name FROM pragma_table_info('{view}')"));
        assert_eq!(documented, columns, "{view}");
    }
    for name in answers().map(|(name, _)| name).chain(ANSWERED_APART.iter().copied()) {
        assert!(include_str!("../../docs/sql.md").contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn directory_and_file_type_come_from_the_path() {
    let paths = ["Makefile", ".clang-tidy", "a.b/README", "a/b/c.tar.TXT"];
    let workspace = Workspace::new();
    let mails = (1..).zip(paths).map(|(revision, path)| {
        let patch = diff(path, "# We recieve it.", "# We receive it.");
        commit_mail("cfe", revision, "2020-01-01", "Fix typo", &patch)
    });
    workspace.ingest(&mails.collect::<Vec<_>>());
    assert_eq!(
        workspace.rows("SELECT directory, file_type FROM edits ORDER BY path"),
        ["|.clang-tidy", "|Makefile", "a.b|README", "a/b|.txt"]
    );
}
