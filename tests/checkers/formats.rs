//! Each checker loads an export, flags its entries, and fixes only what it may.

use crate::support::{Workspace, commit_mail, fix};
use crate::{assert_passes, assert_reports, check, run};

/// Plain, ambiguous, apostrophe, two-word and accented entries that no checker knows, and
/// one whose correction is a YAML boolean.
const PAIRS: [(&str, &str); 8] = [
    ("linkerr", "linker"),
    ("blorck", "black"),
    ("blorck", "block"),
    ("couldnnt", "couldn't"),
    ("wasn'tt", "wasn't"),
    ("eachnode", "each node"),
    ("naïev", "naïve"),
    ("ture", "true"),
];

const WRONG: &str = "The linkerr couldnnt blorck eachnode and wasn'tt naïev\n";
const RIGHT: &str = "The linker couldn't block each node and wasn't naïve or true\n";
const CODE: &str = "int eachnode = linkerr + blorck; char *s = 'couldnnt';\n";
const FIXED_CODE: &str = "int eachnode = linker + blorck; char *s = 'couldnnt';\n";

fn workspace() -> Workspace {
    let work = Workspace::new();
    let diff = fix("a.c", "linkerr", "linker");
    work.ingest(&[commit_mail("lld", 1, "2020-02-03", "Fix a typo", &diff)]);
    for (wrong, right) in PAIRS {
        work.ok(&["review", "accept", wrong, right]);
    }
    for (name, text) in
        [("wrong.md", WRONG), ("right.md", RIGHT), ("boolean.md", "It is ture\n"), ("code.c", CODE)]
    {
        work.write(name, text);
    }
    work
}

/// Writes the whole dictionary, or with `--limit 0` an empty one.
fn export(work: &Workspace, format: &str, file: &str, more: &[&str]) {
    work.write(file, "");
    work.ok(&[&["export", "--format", format, "-o", file], more].concat());
}

#[test]
fn codespell() {
    let work = workspace();
    assert_passes(&work, "codespell wrong.md");
    export(&work, "codespell", "ours.txt", &["--limit", "0"]);
    assert_passes(&work, "codespell -D ours.txt -D - wrong.md");

    export(&work, "codespell", "ours.txt", &[]);
    assert_passes(&work, "codespell -D ours.txt -D - right.md");
    let findings = [
        "linkerr ==> linker",
        "couldnnt ==> couldn't",
        "blorck ==> black, block",
        "eachnode ==> each node",
        "wasn'tt ==> wasn't",
        "naïev ==> naïve",
    ];
    assert_reports(&work, "codespell -D ours.txt -D - wrong.md", &findings);
    check(&work, "codespell -D ours.txt -D - -w wrong.md code.c");
    // Alone, since codespell's own list only flags `ture`.
    check(&work, "codespell -D ours.txt -w boolean.md");
    assert_eq!(work.read("wrong.md"), "The linker couldnnt blorck eachnode and wasn't naïve\n");
    assert_eq!(work.read("boolean.md"), "It is true\n");
    assert_eq!(work.read("code.c"), FIXED_CODE);
}

#[test]
fn new_to_codespell_finds_all_of_its_lists() {
    let work = workspace();
    // These two are in its lists for code and for rare words, not in the main one.
    work.ok(&["review", "accept", "stdio", "studio"]);
    work.ok(&["review", "accept", "calender", "calendar"]);
    let export = work.ok(&["export", "--new-to", "codespell"]);
    assert_eq!(
        export.stdout,
        "blorck->black, block,\nlinkerr->linker\nnaïev->naïve\nwasn'tt->wasn't\n"
    );
    assert!(export.stderr.contains("left out 3 misspellings: already known"), "{}", export.stderr);
}

#[test]
fn typos() {
    let work = workspace();
    assert_passes(&work, "typos wrong.md");
    export(&work, "typos", "ours.toml", &["--limit", "0"]);
    assert_passes(&work, "typos -c ours.toml wrong.md");

    export(&work, "typos", "ours.toml", &[]);
    assert_passes(&work, "typos -c ours.toml right.md ours.toml");
    let findings = [
        "`linkerr` should be `linker`",
        "`couldnnt` is disallowed",
        "`blorck` is disallowed",
        "`eachnode` is disallowed",
        "`naïev` should be `naïve`",
    ];
    assert_reports(&work, "typos -c ours.toml --format brief wrong.md", &findings);
    work.write("names.c", "getLinkerr(EACHNODE_MAX);\n");
    check(&work, "typos -c ours.toml -w boolean.md code.c names.c");
    assert_eq!(work.read("boolean.md"), "It is true\n");
    assert_eq!(work.read("code.c"), FIXED_CODE);
    assert_eq!(work.read("names.c"), "getLinker(EACHNODE_MAX);\n");
}

#[test]
fn cspell() {
    let work = workspace();
    // cspell flags whatever it does not know, so the text passes only as the project's words.
    let words: Vec<_> = PAIRS.iter().map(|(wrong, _)| wrong).collect();
    let settings = serde_json::json!({ "import": ["./ours.json"], "words": words });
    work.write("project.json", settings.to_string());
    export(&work, "cspell", "ours.json", &["--limit", "0"]);
    assert_passes(&work, "cspell -c project.json wrong.md boolean.md");

    export(&work, "cspell", "ours.json", &[]);
    assert_passes(&work, "cspell -c ours.json right.md ours.json");
    let findings = [
        "Forbidden word (linkerr) fix: (linker)",
        "Forbidden word (couldnnt) fix: (couldn't)",
        "Forbidden word (blorck) fix: (black, block)",
        "Forbidden word (eachnode) fix: (each node)",
        "Forbidden word (wasn'tt) fix: (wasn't)",
        "Forbidden word (naïev) fix: (naïve)",
        "Forbidden word (ture) fix: (true",
    ];
    assert_reports(&work, "cspell -c project.json wrong.md boolean.md", &findings);
    assert_reports(&work, "cspell -c ours.json wrong.md boolean.md", &findings);
}

#[test]
fn vale() {
    let work = workspace();
    work.write(".vale.ini", "StylesPath = styles\n[*]\nBasedOnStyles = Typomine\n");
    export(&work, "vale", "styles/Typomine/Spelling.yml", &["--limit", "0"]);
    assert_passes(&work, "vale --output line wrong.md boolean.md");

    export(&work, "vale", "styles/Typomine/Spelling.yml", &[]);
    assert_passes(&work, "vale --output line right.md");
    let findings = [
        "'linker' instead of 'linkerr'",
        "'couldn't' instead of 'couldnnt'",
        "'black' or 'block' instead of 'blorck'",
        "'each node' instead of 'eachnode'",
        "'wasn't' instead of 'wasn'tt'",
        "'naïve' instead of 'naïev'",
        "'true' instead of 'ture'",
    ];
    assert_reports(&work, "vale --output line wrong.md boolean.md", &findings);
}

#[test]
fn spellintian() {
    let work = workspace();
    assert_passes(&work, "spellintian wrong.md");
    export(&work, "lintian", "ours/data/spelling/corrections", &["--limit", "0"]);
    assert_passes(&work, "spellintian --include-dir ours wrong.md boolean.md");

    export(&work, "lintian", "ours/data/spelling/corrections", &[]);
    assert_passes(&work, "spellintian --include-dir ours right.md");
    let findings = [
        "linkerr -> linker",
        "couldnnt -> couldn't",
        "eachnode -> each node",
        "wasn'tt -> wasn't",
        "naïev -> naïve",
        "ture -> true",
    ];
    assert_reports(&work, "spellintian --include-dir ours wrong.md boolean.md", &findings);
}

#[test]
fn vim() {
    let work = workspace();
    let typed = |text: &str| {
        work.write("typed.txt", "");
        let keys = format!("normal i{} ", text.trim_end());
        let arguments = ["-esN", "-u", "NONE", "-i", "NONE", "-S", "ours.vim", "-c", &keys];
        let vim = run(&work, "vim", &[&arguments[..], &["-c", "wq", "typed.txt"]].concat());
        assert_eq!(vim.code, Some(0), "{}", vim.stderr);
        work.read("typed.txt").replace(" \n", "\n")
    };
    export(&work, "vim", "ours.vim", &["--limit", "0"]);
    assert_eq!(typed(WRONG), WRONG);

    export(&work, "vim", "ours.vim", &[]);
    assert_eq!(typed(RIGHT), RIGHT);
    assert_eq!(typed(WRONG), "The linker couldn't blorck each node and wasn'tt naïve\n");
    assert_eq!(typed("It is ture"), "It is true\n");
}
