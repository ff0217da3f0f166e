//! `typomine sql`: its inputs, its formats, and that it cannot write.

use crate::support::{Workspace, commit_mail, fix};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

fn one_fix() -> Workspace {
    let workspace = Workspace::new();
    let patch = fix("a.cpp", "lenght", "length");
    workspace.ingest(&[commit_mail("cfe", 1, "2020-02-03", "Fix typo", &patch)]);
    workspace
}

#[test]
fn a_query_comes_from_an_argument_a_file_or_standard_input() {
    let workspace = one_fix();
    let query = "SELECT misspelling, fixes, NULL AS nil FROM dictionary; -- the end\n";
    let table = "misspelling  fixes  nil\n-----------  -----  ---\nlenght           1\n";
    workspace.write("plain.sql", query);
    let utf16 = format!("\u{feff}{query}");
    workspace
        .write("utf16.sql", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(workspace.ok(&["sql", query]).stdout, table);
    assert_eq!(workspace.ok(&["sql", "--file", "plain.sql"]).stdout, table);
    assert_eq!(workspace.ok(&["sql", "--file", "utf16.sql"]).stdout, table);
    assert_eq!(workspace.run_with_input(&["sql"], query).stdout, table);
    assert_eq!(workspace.run_with_input(&["sql", "-"], query).stdout, table);
}

#[test]
fn json_keeps_types_and_repeated_columns() {
    let workspace = one_fix();
    let read = |query| -> Value {
        serde_json::from_str(&workspace.ok(&["sql", "--format", "json", query]).stdout).unwrap()
    };
    assert_eq!(
        read("SELECT 1 AS a, 0.5 AS a, NULL AS b, x'00ff' AS c, char(27, 155) AS d"),
        json!([{"a": 1, "a:1": 0.5, "b": null, "c": "00ff", "d": "\x1b\u{9b}"}])
    );
    assert_eq!(read("VALUES (1), (2)"), json!([{"column1": 1}, {"column1": 2}]));
    assert_eq!(read("SELECT 1 WHERE 0"), json!([]));
}

#[test]
fn it_has_arithmetic_and_patterns() {
    let workspace = one_fix();
    let row = |cells: &str| {
        let query = format!("SELECT {cells} FROM dictionary");
        workspace.ok(&["sql", "--format", "csv", &query]).stdout.lines().last().unwrap().to_owned()
    };
    assert_eq!(row("ln(fixes), sqrt(2.25), pow('2', 10)"), "0.0,1.5,1024.0");
    assert_eq!(row("ln(0), sqrt(-1), pow(NULL, 2), sqrt('nine')"), ",,,");
    assert_eq!(
        row("misspelling REGEXP 'g.t$', correction REGEXP '^L', 12 REGEXP '2', NULL REGEXP 'a'"),
        "1,0,1,"
    );
    workspace.run(&["sql", "SELECT 'a' REGEXP '('"]).said(1, &["unclosed group"]);
}

#[test]
fn csv_cells_cannot_run_as_formulas() {
    let query = "SELECT '=1+1' AS \"@a\", -1 AS b, 'x,' || char(10) || 'y' AS c";
    let csv = one_fix().ok(&["sql", "--format", "csv", query]).stdout;
    assert_eq!(csv, "'@a,b,c\n'=1+1,-1,\"x,\ny\"\n");
}

#[test]
fn no_format_writes_a_raw_control_character() {
    let workspace = one_fix();
    let query = "SELECT 'a' || char(27, 7, 13, 127, 155, 8238) || 'b' AS \"\x1b[2J\"";
    for format in ["table", "csv", "json"] {
        let text = workspace.ok(&["sql", "--format", format, query]).stdout;
        assert!(text.contains("202e"), "{text}");
        assert!(text.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{text:?}");
    }
}

#[test]
fn an_endless_result_streams_until_the_pipe_closes() {
    let workspace = one_fix();
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";
    for format in ["table", "csv", "json"] {
        let mut command = workspace.command(&["sql", "--format", format, endless]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("20000")));
        drop(lines);
        assert!(child.wait().unwrap().success(), "{format}");
    }
}

#[test]
fn nothing_can_be_written() {
    let workspace = one_fix();
    let files = || fs::read_dir(workspace.path("")).unwrap().count();
    let before = (fs::read(workspace.path("typomine.db")).unwrap(), files());
    for statement in [
        "DELETE FROM dictionary",
        "DELETE FROM _entry RETURNING id",
        "DROP VIEW pairs",
        "CREATE TEMP TABLE t (a)",
        "ATTACH 'other.db' AS other",
        "VACUUM",
        "VACUUM INTO 'copy.db'",
        "PRAGMA user_version = 9",
        "PRAGMA journal_mode = WAL",
        "PRAGMA wal_checkpoint",
        "SELECT 1; DELETE FROM _entry",
    ] {
        let run = workspace.run(&["sql", statement]);
        assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""), "{statement}");
        assert!(run.stderr.contains("only reads"), "{statement}: {}", run.stderr);
    }
    assert!(before == (fs::read(workspace.path("typomine.db")).unwrap(), files()));
}

#[test]
fn pragmas_and_table_functions_that_read_are_allowed() {
    let workspace = one_fix();
    for (query, last_line) in [
        ("PRAGMA integrity_check", "ok"),
        ("SELECT name FROM pragma_table_info('sources')", "retired"),
        ("SELECT value FROM json_each('[7]')", "7"),
    ] {
        let table = workspace.ok(&["sql", query]).stdout;
        assert_eq!(table.lines().last().map(str::trim), Some(last_line));
    }
}

#[test]
fn a_mistake_is_named_with_what_exists() {
    let workspace = one_fix();
    for (arguments, code, advice) in [
        (&["--name", "nothing"][..], 2, "hardest-words"),
        (&["--list", "SELECT 1"], 2, "cannot be used with"),
        (&["--file", "gone.sql"], 1, "gone.sql"),
        (&["SELECT * FROM words"], 1, "changes, dictionary, edits"),
        (&["SELECT word FROM sources"], 1, "`sources` has id, kind, location"),
        (&["by-year"], 1, "--name by-year"),
        (&["SELECT 1; SELECT 2"], 1, "one statement"),
        (&["SELECT ?"], 1, "parameter"),
        (&[" "], 1, "empty"),
    ] {
        let run = workspace.run(&[&["sql"], arguments].concat());
        assert_eq!(run.code, Some(code), "{arguments:?}");
        assert!(run.stderr.contains(advice), "{arguments:?}: {}", run.stderr);
    }
}

#[test]
fn median_and_percentile_interpolate_and_pass_over_nulls() {
    let workspace = one_fix();
    let of = |columns: &str, values: &str| {
        let query = format!("SELECT {columns} FROM json_each('[{values}]')");
        workspace.run(&["sql", "--format", "csv", &query])
    };
    let row = |columns, values| of(columns, values).stdout.lines().last().unwrap().to_owned();
    let all = "median(value), percentile(value, 0), percentile(value, 25), percentile(value, 100)";
    assert_eq!(row(all, "40, null, 10, 30, 20"), "25.0,10.0,17.5,40.0");
    assert_eq!(row(all, "7"), "7.0,7.0,7.0,7.0");
    assert_eq!(row(all, "null"), ",,,");
    assert_eq!(row(all, ""), ",,,");
    of("percentile(value, 101)", "1").said(1, &["from 0 to 100"]);
    of("percentile(value, value)", "1, 2").said(1, &["the same in every row"]);
    of("median(value)", "\"soon\"").said(1, &["only numbers"]);
}
