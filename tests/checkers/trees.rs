//! The recipes of `export --for` and `audit`, on a project with planted typos.

use crate::planted::{CODE, GUIDE, PLANTED, plant};
use crate::support::Workspace;
use crate::{AUDIT, EXPORT_FOR, assert_prints, check, commit, follow, run};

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
    let (work, planted) = (project(), PLANTED.map(|(wrong, _)| wrong));
    assert_prints(&check(&work, "codespell"), &["recieve"], &planted);
    assert_prints(&follow(&work, EXPORT_FOR, "Check one tree"), &planted, &["pkthdr", "offsetof"]);
    // Alone, since codespell's own list would rewrite `ser`.
    check(&work, "codespell -D typomine.txt -w src docs");
    assert_eq!((work.read("docs/guide.md"), &*work.read("src/write.c")), (corrected_guide(), CODE));
}

#[test]
fn typos_finds_and_fixes_what_its_own_list_misses() {
    let (work, planted) = (project(), PLANTED.map(|(wrong, _)| wrong));
    work.write("_typos.toml", "[default.extend-words]\nser = 'ser'\nnd = 'nd'\nlits = 'lits'\n");
    work.write("src/open.c", "// Opens the scheduler.\nint openSchedluer(void);\n");
    assert_prints(&check(&work, "typos --format brief"), &["recieve"], &planted);
    assert_prints(&follow(&work, EXPORT_FOR, "With typos"), &planted, &["pkthdr", "offsetof"]);
    check(&work, "typos -c typomine.toml -w");
    assert_eq!((work.read("docs/guide.md"), &*work.read("src/write.c")), (corrected_guide(), CODE));
    assert!(work.read("src/open.c").contains("openScheduler("));
}

#[test]
fn the_recipe_for_ci_fails_until_the_typos_are_fixed() {
    let work = project();
    commit(&work, "Add the guide", &["docs"]);
    let failed = follow(&work, EXPORT_FOR, "In CI");
    assert_prints(&failed, &PLANTED.map(|(wrong, _)| wrong), &[]);
    assert_ne!(failed.code, Some(0));
    work.write("docs/guide.md", corrected_guide());
    assert_eq!(follow(&work, EXPORT_FOR, "In CI").said(0, &[]).stdout, "");
}

#[test]
fn the_hook_checks_the_files_that_it_is_given() {
    let work = project();
    commit(&work, "Add the guide", &["docs"]);
    let mut entries = EXPORT_FOR.lines().filter_map(|line| line.trim().strip_prefix("entry: "));
    let entry = entries.find(|entry| entry.contains("--for")).unwrap();
    let found = run(&work, "sh", &["-c", &format!("{entry} docs/guide.md")]);
    assert_prints(&found, &PLANTED.map(|(wrong, _)| wrong), &["write.c"]);
}

#[test]
fn an_audit_quiets_codespell_and_keeps_the_typo() {
    let (work, meant) = (project(), ["ser ==>", "nd ==>", "lits ==>"]);
    assert_prints(&check(&work, "codespell"), &meant, &[]);
    assert_prints(&follow(&work, AUDIT, "Quiet codespell"), &["recieve ==> receive"], &meant);
    check(&work, "codespell -I .valid-words -w");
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
    let (work, meant) = (project(), ["`ser`", "`nd`"]);
    assert_prints(&check(&work, "typos"), &meant, &[]);
    assert_prints(&follow(&work, AUDIT, "Quiet typos"), &["`recieve` should be"], &meant);
    let everywhere = work.ok(&["audit", "typos", "--format", "words"]).stdout;
    assert!(everywhere.lines().any(|word| word == "nd") && !everywhere.contains("recieve"));
}
