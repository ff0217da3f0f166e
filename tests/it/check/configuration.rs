//! typomine's own configuration, that of other checkers, and the database.

use super::{OTHER_TYPO, TYPO, check, objects, places, project};
use crate::support::{commit_mail, fix};
use std::fs;

const PHRASE: &str = "Fail if the response is bigger then the buffer.\n";
const OTHER_PHRASE: &str = "A request may not be sent more then once.\n";

#[test]
fn the_same_table_is_read_from_each_file() {
    for (name, heading) in [
        (".typomine.toml", "\u{feff}"),
        ("pyproject.toml", "[tool.typomine]\r\n"),
        ("Cargo.toml", "[package.metadata.typomine]\n"),
        ("Cargo.toml", "[workspace.metadata.typomine]\n"),
    ] {
        let (work, repository) = project();
        repository
            .write("a.md", [TYPO, OTHER_TYPO, PHRASE, OTHER_PHRASE].join("\n"))
            .write("old/b.md", OTHER_TYPO);
        repository.write(
            name,
            format!("{heading}accept = ['Recieve', 'bigger then']\nexclude = ['./old']\n"),
        );
        assert_eq!(places(&work, ""), "a.md:3 a.md:7", "{name}");
    }
}

#[test]
fn an_accepted_phrase_may_be_broken_over_lines() {
    let (work, repository) = project();
    repository.write(
        "a.c",
        "// The request will fail at once if the response from the server is bigger\n\
         // then the buffer that holds it.\n",
    );
    assert_eq!(places(&work, ""), "a.c:2");
    repository.write(".typomine.toml", "accept = ['Bigger  then', 'a (b']\n");
    assert_eq!(places(&work, ""), "");
}

#[test]
fn the_nearest_file_and_then_the_flags_decide() {
    let (work, repository) = project();
    for path in ["a.md", "docs/b.md"] {
        repository.write(path, format!("{TYPO}\n{PHRASE}"));
    }
    repository
        .write(".typomine.toml", "only = 'word'\n")
        .write("docs/.typomine.toml", "only = 'phrase'\n");
    assert_eq!(places(&work, ""), "a.md:1 docs/b.md:3");
    assert_eq!(places(&work, "--only phrase"), "a.md:3 docs/b.md:3");
    assert_eq!(places(&work, "--accept recieve"), "docs/b.md:3");
    assert_eq!(places(&work, "--exclude *.md --include docs/b.md"), "docs/b.md:3");
    work.write("other.toml", "exclude = ['docs']\n");
    assert_eq!(places(&work, "--config ../other.toml"), "a.md:1 a.md:3");
    check(&work, "--config absent.toml").said(1, &["cannot read the configuration absent.toml"]);
}

#[test]
fn the_least_probability_may_be_raised_or_lowered() {
    let (work, repository) = project();
    repository
        .write("a.md", format!("{TYPO}\n{PHRASE}"))
        .write("b.c", "int recv_buffr(int cnt, char *strng);\nint fd = openf(path);\n");
    let probabilities = |options: &str| {
        let found = objects(&check(&work, &format!("-f json {options}")));
        Vec::from_iter(found.iter().map(|finding| finding["probability"].as_f64().unwrap()))
    };
    assert!(probabilities("").iter().all(|&probability| probability >= 0.5));
    assert!(probabilities("--min-probability 0").iter().any(|&probability| probability < 0.5));
    repository.write(".typomine.toml", "min-probability = 1\n");
    assert_eq!(probabilities(""), [0.0; 0]);
    check(&work, "--min-probability 60").said(2, &["from 0 to 1"]);
}

#[test]
fn a_fault_in_the_configuration_is_an_error_that_names_it() {
    for (name, text, cause) in [
        (".typomine.toml", "exlude = ['a']\n", "unknown field `exlude`"),
        (".typomine.toml", "accept = 'a'\n", "accept"),
        (".typomine.toml", "min-probability = 60\n", "from 0 to 1"),
        ("pyproject.toml", "[tool.typomine]\nonly = 'words'\n", "`word` or `phrase`"),
    ] {
        let (work, repository) = project();
        repository.write(name, text).write("a.md", TYPO);
        check(&work, "--write").said(1, &[&format!("error: {name}: "), cause]);
        assert_eq!(work.read("tree/a.md"), TYPO);
    }
}

#[test]
fn the_users_own_file_accepts_words_in_every_project() {
    let (work, repository) = project();
    repository.write("a.md", format!("{TYPO}{OTHER_TYPO}"));
    work.write("typomine/config.toml", "accept = ['recieve']\n");
    assert_eq!(places(&work, ""), "a.md:2");
    work.write("typomine/config.toml", "exclude = ['*']\n");
    check(&work, "").said(1, &["config.toml", "unknown field `exclude`"]);
}

#[test]
fn a_fence_accepts_a_block_unless_it_is_only_mentioned() {
    let (work, repository) = project();
    repository
        .write("a.c", format!("// typomine:off\n// {TYPO}// {PHRASE}// typomine:on\n// {TYPO}"));
    repository.write(
        "b.md",
        format!("Write `typomine:off` first.\n\n{TYPO}\n<!-- typomine:off -->\n{TYPO}"),
    );
    assert_eq!(places(&work, ""), "a.c:5 b.md:3");
}

#[test]
fn what_cspell_was_told_is_accepted() {
    let (work, repository) = project();
    let text = format!("{TYPO}{OTHER_TYPO}");
    repository.write("a.md", &text).write("old/b.md", &text);
    repository.write("c.md", format!("{text}\n<!-- cspell:ignore Seperate -->\n"));
    let configuration = r#"{ // See https://example.org/*
        "ignoreWords": ["!seperate",], /* Ours. */ "ignorePaths": ["old/**"],
        "dictionaries": ["ours"], "dictionaryDefinitions": [{"name": "ours", "path": "./ours.txt"}],
    }"#;
    repository.write(".cspell.json", configuration).write("ours.txt", "# Ours\nrecieve\n");
    assert_eq!(places(&work, ""), "a.md:2");
}

#[test]
fn codespells_configuration_is_read_as_codespell_reads_it() {
    let (work, repository) = project();
    let configuration = "[codespell]\nignore-words = .github/words.txt\nignore-regex = \\\\cite{.*}|\\<q\\>.{,99}\\Z\n";
    repository
        .write(".github/.codespellrc", configuration)
        .write(".github/words.txt", "seperate\n");
    repository.write("a.md", format!("{OTHER_TYPO}\n<q>{TYPO}\nPress q then. {TYPO}"));
    assert_eq!(check(&work, "--quiet --write").said(0, &[]).stderr, "");
    assert_eq!(work.read("tree/a.md").matches("recieve").count(), 1);
}

#[test]
fn the_files_that_typos_skips_are_skipped() {
    let (work, repository) = project();
    for path in ["a.py.in", "b.cmd", "c.md", "ignored.md"] {
        repository.write(path, format!("{} {TYPO}", if path == "b.cmd" { "REM" } else { "#" }));
    }
    // `.ignore` is ripgrep's too, so it counts only in a project that has configured typos.
    repository.write(".ignore", "ignored.md\n");
    assert_eq!(places(&work, ""), "a.py.in:1 b.cmd:1 c.md:1 ignored.md:1");
    repository
        .write("_typos.toml", "[type.py]\ncheck-file = false\n[type.bat]\ncheck-file = false\n");
    assert_eq!(places(&work, ""), "c.md:1");
    repository
        .write("_typos.toml", "[default]\ncheck-file = false\n[type.py]\ncheck-file = true\n");
    assert_eq!(places(&work, ""), "a.py.in:1");
}

#[test]
fn a_correction_is_the_one_that_typos_was_told_to_write() {
    let (work, repository) = project();
    repository.write("a.md", format!("{TYPO}\nThis changes the behavoiur of the server.\n"));
    let corrections = |locale: &str| {
        repository.write(
            "_typos.toml",
            format!("[default]\nlocale = '{locale}'\nextend-words.recieve = 'retrieve'\n"),
        );
        Vec::from_iter(
            objects(&check(&work, "-f json")).iter().map(|found| found["corrections"][0].clone()),
        )
    };
    assert_eq!(corrections("en-us"), ["retrieve", "behavior"]);
    assert_eq!(corrections("en-gb"), ["retrieve", "behaviour"]);
}

#[test]
fn a_database_is_named_when_it_is_used_and_never_changed() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("typomine.db", "");
    assert!(!check(&work, "").said(3, &[]).stderr.contains("Used"));
    check(&work, "--db ./typomine.db").said(1, &["it is empty"]);
    work.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    // Any other command would draw the conclusions of older rules again, and store them.
    let connection = rusqlite::Connection::open(work.path("typomine.db")).unwrap();
    connection.execute("UPDATE _state SET rules = 1", []).unwrap();
    drop(connection);
    let before = fs::read(work.path("typomine.db")).unwrap();
    check(&work, "--db ../typomine.db").said(3, &["Used the fixes and reviews of ../typomine.db."]);
    assert!(fs::read(work.path("typomine.db")).unwrap() == before);
}
