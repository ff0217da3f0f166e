//! The recipes of `export --for` and `audit`, on a project with planted typos.

use crate::planted::{CODE, GUIDE, PLANTED, plant};
use crate::support::Workspace;
use crate::{AUDIT, EXPORTING, assert_prints, check, follow};

fn project() -> Workspace {
    let work = Workspace::new();
    plant(&work, ".");
    work
}

fn corrected_guide() -> String {
    let fixes = PLANTED.into_iter().chain([("recieve", "receive")]);
    fixes.fold(GUIDE.to_owned(), |text, (wrong, right)| text.replace(wrong, right))
}

#[test]
fn codespell_finds_and_fixes_what_its_own_lists_miss() {
    let work = project();
    let planted = PLANTED.map(|(wrong, _)| wrong);
    assert_prints(&check(&work, "codespell"), &["recieve"], &planted);
    assert_prints(&follow(&work, EXPORTING, "With codespell"), &planted, &["pkthdr", "offsetof"]);
    check(&work, "codespell -D .typomine.txt -w");
    assert_eq!((work.read("docs/guide.md"), &*work.read("src/write.c")), (corrected_guide(), CODE));
}

#[test]
fn typos_finds_and_fixes_what_its_own_list_misses() {
    let work = project();
    let planted = PLANTED.map(|(wrong, _)| wrong);
    work.write("_typos.toml", "[default.extend-words]\nser = 'ser'\nnd = 'nd'\nlits = 'lits'\n");
    work.write("src/open.c", "// Opens the scheduler.\nint openSchedluer(void);\n");
    assert_prints(&check(&work, "typos --format brief"), &["recieve"], &planted);
    assert_prints(&follow(&work, EXPORTING, "With typos"), &planted, &["pkthdr", "offsetof"]);
    check(&work, "typos -c .typomine.toml -w");
    // typos would change the name too, so that entry is only flagged.
    let guide = corrected_guide().replace("by the scheduler", "by the schedluer");
    assert_eq!((work.read("docs/guide.md"), &*work.read("src/write.c")), (guide, CODE));
    assert!(work.read("src/open.c").contains("openSchedluer("));
}

#[test]
fn an_audit_quiets_codespell_and_keeps_the_typo() {
    let work = project();
    let meant = ["ser ==>", "nd ==>", "lits ==>"];
    assert_prints(&check(&work, "codespell"), &meant, &[]);
    assert_prints(&follow(&work, AUDIT, "Quiet codespell"), &["recieve ==> receive"], &meant);
    check(&work, "codespell -I .codespell.valid-words -w");
    assert_eq!(work.read("src/write.c"), CODE);
}

#[test]
fn an_audit_leaves_the_choice_of_a_dialect_alone() {
    let work = project();
    work.write("docs/colours.md", "Pick the colour of the line.\n".repeat(30));
    assert_prints(
        &check(&work, "typomine audit codespell --for . -f words"),
        &["lits"],
        &["colour"],
    );
}

#[test]
fn an_audit_quiets_typos_and_keeps_the_typo() {
    let work = project();
    let meant = ["`ser`", "`nd`"];
    assert_prints(&check(&work, "typos"), &meant, &[]);
    assert_prints(&follow(&work, AUDIT, "Quiet typos"), &["`recieve` should be"], &meant);
    let everywhere = work.ok(&["audit", "typos", "--format", "words"]).stdout;
    assert!(everywhere.lines().any(|word| word == "nd") && !everywhere.contains("recieve"));
}
