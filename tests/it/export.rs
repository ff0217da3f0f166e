//! `export`: selection, other dictionaries, evidence and output files.

use crate::support::{Run, Workspace, commit_mail, diff, fix};
use serde_json::{Value, json};

const ALL: &str = "lenght->length\nrecieve->receive\nsymbl->symbol\n";

/// `recieve` has three fixes, `symbl` two and `lenght` one.
fn workspace() -> Workspace {
    let work = Workspace::new();
    let two = diff("e.c", "// We recieve the symbl first.", "// We receive the symbol first.");
    let changes = [
        ("lld", "2018-01-05", fix("a.c", "recieve", "receive")),
        ("lld", "2018-06-05", fix("b.c", "lenght", "length")),
        ("polly", "2019-03-05", fix("c.c", "recieve", "receive")),
        ("polly", "2019-04-05", fix("d.c", "symbl", "symbol")),
        ("lld", "2020-02-05", two),
        ("lld", "2020-03-05", fix("f.c", "form", "from")),
    ];
    let mail = |(revision, (project, day, diff)): (u32, &(&str, &str, String))| {
        commit_mail(project, revision, day, &format!("Fix typo number {revision}"), diff)
    };
    work.ingest(&(1..).zip(&changes).map(mail).collect::<Vec<_>>());
    work
}

fn export(work: &Workspace, options: &str) -> String {
    work.ok(&arguments(options)).stdout
}

fn arguments(options: &str) -> Vec<&str> {
    ["export"].into_iter().chain(options.split_whitespace()).collect()
}

#[track_caller]
fn assert_fails(work: &Workspace, options: &str, code: i32, cause: &str) {
    let run = work.run(&arguments(options));
    assert_eq!((run.code, &*run.stdout), (Some(code), ""), "{}", run.stderr);
    assert!(run.stderr.contains(cause), "{}", run.stderr);
}

#[test]
fn the_default_is_codespell_on_standard_output() {
    let work = workspace();
    assert_eq!(export(&work, ""), ALL);
    let run = work.ok(&["export", "-o", "ours.txt"]);
    assert_eq!((&*run.stdout, &*work.read("ours.txt")), ("", ALL));
    assert_eq!(
        run.stderr,
        "exported 3 misspellings to ours.txt\nload it with: codespell -D ours.txt -D -\n"
    );
    work.ok(&arguments("-f typos")).said(0, &["--new-to typos", "load it with: typos -c FILE"]);
    assert_eq!(work.ok(&["export", "--quiet"]).stderr, "");
}

#[test]
fn csv_and_json_hold_every_column_of_the_dictionary() {
    let work = workspace();
    let columns = work.rows("SELECT name FROM pragma_table_info('dictionary')");
    let rows = work.rows("SELECT * FROM dictionary");
    let table = export(&work, "-f csv").replace(',', "|").replace(".0|", "|");
    assert_eq!(table, format!("{}\n{}\n", columns.join("|"), rows.join("\n")));
    let objects: Value = serde_json::from_str(&export(&work, "-f json")).unwrap();
    assert!(objects[1].as_object().unwrap().keys().eq(&columns));
    assert_eq!(objects[1]["fixes"], 3);
}

#[test]
fn thresholds_and_the_limit_keep_the_strongest() {
    let work = workspace();
    assert_eq!(export(&work, "--min-fixes 2"), "recieve->receive\nsymbl->symbol\n");
    assert_eq!(export(&work, "--limit 1"), "recieve->receive\n");
    work.ok(&["review", "accept", "blokc", "block"]);
    assert!(export(&work, "--min-confidence 1").starts_with("blokc->block\n"));
    let classes = "--class real-word --class misspelling --min-confidence";
    assert_eq!(export(&work, &format!("{classes} 0.95")), format!("blokc->block\n{ALL}"));
    assert!(export(&work, &format!("{classes} 0.8")).contains("\nform->from,\n"));
    assert_fails(&work, "--min-confidence 90", 2, "from 0 to 1");
}

#[test]
fn project_and_since_count_the_fixes_again() {
    let work = workspace();
    let counts = |options: &str| {
        let table = export(&work, &format!("-f csv {options}"));
        let count = |line: &str| line.split(',').step_by(2).take(2).collect::<Vec<_>>().join("*");
        table.lines().skip(1).map(count).collect::<Vec<_>>()
    };
    assert_eq!(counts("--project polly"), ["recieve*1", "symbl*1"]);
    assert_eq!(counts("--since 2019-04"), ["recieve*1", "symbl*2"]);
    assert_eq!(counts("--project lld --min-fixes 2"), ["recieve*2"]);
    assert_eq!(export(&work, "-f csv --project lld --project polly"), export(&work, "-f csv"));
    assert_fails(&work, "--project ldd", 1, "the database has lld, polly");
}

#[test]
fn no_filter_makes_an_ambiguous_word_look_certain() {
    let work = workspace();
    work.ok(&["review", "accept", "recieve", "receive"]);
    work.ok(&["review", "accept", "recieve", "relieve"]);
    for filter in ["--min-fixes 3", "--limit 1", "--project polly", "--since 2020"] {
        assert!(export(&work, filter).starts_with("recieve->receive, relieve,\n"), "{filter}");
        assert!(export(&work, &format!("-f typos {filter}")).contains("\"recieve\" = \"\"\n"));
    }
    let vim = work.ok(&arguments("-f vim --limit 1"));
    assert_eq!(vim.stdout, "iabbrev symbl symbol\n");
    assert!(
        vim.stderr.starts_with("left out 1 misspelling: there are several corrections"),
        "{}",
        vim.stderr
    );
}

#[test]
fn a_chain_that_forks_is_counted_for_each_of_its_ends() {
    let work = workspace();
    for (wrong, right) in [("symbl", "symbol"), ("symbol", "cymbal"), ("symbol", "symbols")] {
        work.ok(&["review", "accept", wrong, right]);
    }
    let table = export(&work, "-f csv --project polly --evidence pr.md");
    assert!(table.contains("\nsymbl,cymbal,1,") && table.contains("\nsymbl,symbols,1,"), "{table}");
    assert_eq!(work.read("pr.md").matches("Keep the symbl").count(), 2);
}

#[test]
fn other_classes_are_data_and_only_flagged() {
    let work = workspace();
    let run = work.ok(&arguments("--class real-word --quiet"));
    assert_eq!(run.stdout, "form->from,\n");
    assert!(run.stderr.contains("not safe to auto-fix"), "{}", run.stderr);
    let both = export(&work, "--class real-word --class misspelling");
    assert_eq!(both, format!("form->from,\n{ALL}"));
    work.ok(&["review", "reject", "form"]);
    assert_eq!(export(&work, "--class real-word --class misspelling"), ALL);
}

#[test]
fn a_projects_own_words_are_left_out() {
    let work = workspace();
    work.write("words.txt", "\u{feff}SYMBL\r\n# ours\r\n\r\n Lenght \r\n");
    assert_eq!(export(&work, "--exclude-words words.txt"), "recieve->receive\n");
    assert_fails(&work, "--exclude-words absent.txt", 1, "cannot read absent.txt");
}

#[test]
fn new_to_leaves_out_what_is_known_or_contradicted() {
    let work = workspace();
    work.write("a.txt", "\u{feff}Recieve -> Receive\r\n");
    work.write("b.txt", "symbl||cymbal\n");
    work.write("c.csv", "length,lengths\n");
    assert_eq!(export(&work, "--new-to a.txt --limit 1"), "symbl->symbol\n");
    let run = work.ok(&arguments("--new-to a.txt --new-to b.txt --new-to c.csv"));
    assert_eq!(run.stdout, "");
    for line in [
        "conflict: lenght->length: c.csv has length as a misspelling\n",
        "conflict: symbl->symbol: b.txt corrects it to cymbal\n",
        "left out 1 misspelling: already known (\"recieve\")\n",
    ] {
        assert!(run.stderr.contains(line), "{}", run.stderr);
    }
}

#[test]
fn new_to_reads_our_own_exports() {
    let work = workspace();
    for format in ["codespell", "typos", "typos-words", "lintian", "csv"] {
        export(&work, &format!("-f {format} --min-fixes 2 -o theirs"));
        assert_eq!(export(&work, "--new-to theirs"), "lenght->length\n", "{format}");
    }
}

#[test]
fn a_dictionary_that_cannot_be_read_stops_the_export() {
    let work = workspace();
    work.write("ours.txt", "kept");
    work.write("theirs.txt", "teh->the\nwich which\n");
    assert_fails(&work, "--new-to theirs.txt -o ours.txt", 1, "theirs.txt: line 2");
    for (checker, cause) in [("codespell", "cannot find codespell"), ("typos", "words.csv")] {
        let mut absent = work.command(&["export", "--new-to", checker, "-o", "ours.txt"]);
        Run::from(absent.env("PATH", work.path("nothing")).output().unwrap()).said(1, &[cause]);
    }
    assert_eq!(work.read("ours.txt"), "kept");
}

#[test]
fn no_output_replaces_an_input_or_the_other_output() {
    let work = workspace();
    work.write("theirs.txt", "teh->the\n");
    assert_fails(&work, "--new-to theirs.txt -o ./theirs.txt", 1, "also an input");
    assert_fails(&work, "-o a.txt --evidence ./a.txt", 1, "a file of its own");
    assert_fails(&work, "--evidence -", 1, "a file of its own");
    assert_fails(&work, "--evidence typomine.db", 1, "is the database");
    assert_eq!((&*work.read("theirs.txt"), &*export(&work, "")), ("teh->the\n", ALL));
}

#[test]
fn evidence_covers_the_exported_entries() {
    let work = workspace();
    export(&work, "--since 2019 --limit 1 --evidence pr.md");
    let table = work.read("pr.md");
    let [row] = table.lines().skip(2).collect::<Vec<_>>()[..] else { panic!("{table}") };
    let start = "| `recieve` | `receive` | 2 | `lld`, `polly` \
                 | `// Keep the recieve until the end of the block.` | `r3` | 1 |  | ";
    assert!(row.starts_with(start) && row.ends_with(" projects |"), "{row}");
}

#[test]
fn the_typo_corpus_has_each_change_and_each_line_once() {
    let work = workspace();
    let corpus = export(&work, "-f typo-corpus");
    assert_eq!(corpus.lines().count(), 5);
    let last: Value = serde_json::from_str(corpus.lines().last().unwrap()).unwrap();
    assert_eq!((&last["repo"], &last["commit"]), (&json!("lld"), &json!("r5")));
    assert_eq!(last["message"].as_str().unwrap().trim(), "Fix typo number 5");
    let [edit] = &last["edits"].as_array().unwrap()[..] else { panic!("{last}") };
    assert_eq!(edit["src"]["text"], "// We recieve the symbl first.");
    assert_eq!(edit["tgt"]["text"], "// We receive the symbol first.");
    assert!(edit["is_typo"] == true && edit["prob_typo"].as_f64() > Some(0.5), "{edit}");
}

#[test]
fn a_real_word_fix_has_a_confidence_and_is_no_entry() {
    let work = Workspace::new();
    let change = |revision, old, new| {
        commit_mail("kiln", revision, "2020-02-03", "Fix a typo", &diff("a.c", old, new))
    };
    work.ingest(&[
        change(1, "// Read it form the file.", "// Read it from the file."),
        change(
            2,
            "// Each of us will share internationalization time.",
            "// Now we may shape internationalization time.",
        ),
    ]);
    let confident = "SELECT old_word, confidence >= 0.8, verdict FROM pairs
                     WHERE old_word IN ('form', 'share') AND confidence > 0 ORDER BY 1";
    assert_eq!(work.rows(confident), ["form|1|rejected", "share|0|rejected"]);
    assert_eq!(work.count("dictionary"), 0);
    let corpus = export(&work, "-f typo-corpus --class real-word");
    let is_typo = |line: &str| line.contains("\"is_typo\":true");
    assert_eq!(corpus.lines().map(is_typo).collect::<Vec<_>>(), [true, false]);
    assert_eq!(export(&work, "--class real-word --min-confidence 0.8"), "form->from,\n");
}

#[test]
fn a_look_alike_in_a_line_that_was_silently_rewritten_is_no_real_word_fix() {
    let work = Workspace::new();
    let old = "// Each of us will share internationalization tiem.";
    let new = "// Now we may shape internationalization time.";
    work.write("list", commit_mail("kiln", 1, "2020-02-03", "Tidy", &diff("a.c", old, new)));
    work.ok(&["ingest", "--all-commits", "list"]);
    assert_eq!(work.rows("SELECT class FROM pairs WHERE old_word = 'share'"), ["other"]);
}

#[test]
fn an_empty_dictionary_gives_valid_files() {
    let work = workspace();
    let empty = |format: &str| export(&work, &format!("-f {format} --min-fixes 99"));
    for format in ["codespell", "typos-words", "lintian", "vim", "typo-corpus"] {
        assert_eq!(empty(format), "");
    }
    assert_eq!(empty("json"), "[]\n");
    assert_eq!(empty("csv").lines().count(), 1);
}
