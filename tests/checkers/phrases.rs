//! Each checker of phrases loads an export, and finds its phrases and nothing like them.

use crate::support::{Workspace, commit_mail, diff};
use crate::{EXPORTING, assert_passes, assert_prints, assert_reports, follow};

const WRONG: &str = "It is bigger then that. It's own copy is a odd one, and we let loose.\n";
const RIGHT: &str =
    "It is bigger than that. Its own copy is an odd one, if it is bigger, then not.\n";

/// The phrases stand here only inside an option or a longer word.
const LOOKALIKES: &str = "Give -a odd numbers, so that we let loose's owner be bigger thence.\n";

/// One phrase is learned, and the others are plain, with an apostrophe, and ambiguous.
fn workspace() -> Workspace {
    let work = Workspace::new();
    let diff = diff("a.c", "// It is bigger then a page.", "// It is bigger than a page.");
    work.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Fix a typo", &diff)]);
    for (wrong, right) in [
        ("a odd", "an odd"),
        ("it's own", "its own"),
        ("let loose", "let lose"),
        ("let loose", "let go"),
    ] {
        work.ok(&["review", "accept", wrong, right]);
    }
    work.write("wrong.md", WRONG);
    work.write("right.md", RIGHT);
    work.write("lookalikes.md", LOOKALIKES);
    work.write("curly.md", "It’s own copy says that we let loose’s owner be.\n");
    work.write("wrapped.md", "It is bigger\nthen that.\n");
    work
}

fn export(work: &Workspace, format: &str, file: &str, more: &[&str]) {
    work.write(file, "");
    work.ok(&[&["export", "--phrases", "--format", format, "-o", file], more].concat());
}

#[test]
fn vale() {
    let work = workspace();
    work.write(".vale.ini", "StylesPath = styles\n[*]\nBasedOnStyles = Typomine\n");
    export(&work, "vale", "styles/Typomine/Phrases.yml", &["--limit", "0"]);
    assert_passes(&work, "vale --output line wrong.md");

    export(&work, "vale", "styles/Typomine/Phrases.yml", &[]);
    assert_passes(&work, "vale --output line right.md lookalikes.md");
    let findings = [
        "'bigger than' instead of 'bigger then'",
        "'Its own' instead of 'It's own'",
        "'an odd' instead of 'a odd'",
        "'let go' or 'let lose' instead of 'let loose'",
    ];
    assert_reports(&work, "vale --output line wrong.md", &findings);
    assert_reports(&work, "vale --output line wrapped.md", &["'bigger than'"]);
    assert_reports(&work, "vale --output line curly.md", &["instead of 'It’s own'"]);

    work.ok(&["review", "accept", "does'nt", "doesn't"]);
    work.ok(&["export", "--format", "vale", "-o", "styles/Typomine/Spelling.yml"]);
    work.write("words.md", "It does'nt, and it does’nt.\n");
    assert_reports(&work, "vale --output line words.md", &["'does'nt'", "'does’nt'"]);
}

#[test]
fn spellintian() {
    let work = workspace();
    let list = "ours/data/spelling/corrections-multiword";
    export(&work, "lintian", list, &["--limit", "0"]);
    assert_passes(&work, "spellintian --include-dir ours wrong.md");

    export(&work, "lintian", list, &[]);
    assert_passes(&work, "spellintian --include-dir ours right.md lookalikes.md");
    let findings = [
        r#""bigger then" -> "bigger than""#,
        r#""It's own" -> "Its own""#,
        r#""a odd" -> "an odd""#,
    ];
    assert_reports(&work, "spellintian --include-dir ours wrong.md", &findings);
    assert_reports(&work, "spellintian --include-dir ours wrapped.md", &findings[..1]);
    assert_reports(&work, "spellintian --include-dir ours curly.md", &["s own\" -> "]);
}

#[test]
fn harper() {
    let work = workspace();
    work.write("harper.mjs", include_str!("harper.mjs"));
    export(&work, "harper", "ours.weirpack", &[]);
    work.write("both.md", [WRONG, RIGHT].join("\n"));
    let findings = [
        "bigger then -> bigger than",
        "It's own -> Its own",
        "a odd -> an odd",
        "let loose -> let go, let lose",
    ];
    assert_reports(&work, "node harper.mjs ours.weirpack both.md", &findings);
    assert_reports(&work, "node harper.mjs ours.weirpack curly.md", &["It’s own -> Its own"]);
}

#[test]
fn the_recipes_load_all_the_built_in_phrases() {
    let work = Workspace::new();
    work.write("README.md", "It is bigger then that.\n");
    for heading in ["Phrases for Vale", "Phrases for lintian"] {
        assert_prints(&follow(&work, EXPORTING, heading), &["bigger than"], &[]);
    }
    work.write("harper.mjs", include_str!("harper.mjs"));
    follow(&work, EXPORTING, "Phrases for Harper").said(0, &[]);
    assert_reports(&work, "node harper.mjs typomine.weirpack README.md", &["-> bigger than"]);
}
