//! With the manual's recipes, a checker's own corrections and a project's accepted words win.

use crate::support::{Workspace, commit_mail, fix};
use crate::{EXPORT_FORMATS, EXPORTING, assert_prints, check, commit, follow, run};

/// We disagree with every checker about `recieve`. The projects accept `linkerr`.
fn workspace() -> Workspace {
    let work = Workspace::new();
    let diff = fix("a.c", "linkerr", "linker");
    work.ingest(&[commit_mail("lld", 1, "2020-02-03", "Fix a typo", &diff)]);
    work.ok(&["review", "accept", "recieve", "relieve"]);
    work.ok(&["review", "accept", "blorck", "block"]);
    // Living code has `linkErr`, so the fix alone makes no entry.
    work.ok(&["review", "accept", "linkerr", "linker"]);
    work.write("README.md", "We recieve a blorck from the linkerr.\n");
    work
}

#[test]
fn codespell() {
    let work = workspace();
    work.write(".codespellrc", "[codespell]\nignore-words-list = linkerr\n");
    let expected = ["recieve ==> receive", "blorck ==> block"];
    let unexpected = ["relieve", "linkerr ==>", "typomine.txt:"];
    assert_prints(&follow(&work, EXPORTING, "codespell"), &expected, &unexpected);

    let said = work.ok(&["export", "-o", "ours.txt"]).stderr;
    let hint = said.split_once("load it with: ").unwrap().1.trim_end();
    assert_prints(&check(&work, &format!("{hint} README.md")), &expected, &unexpected);

    work.write("own.txt", "blorck->black\n");
    let own = check(&work, &format!("{hint} -D own.txt README.md"));
    assert_prints(&own, &["recieve ==> receive", "blorck ==> black"], &[]);
}

#[test]
fn typos() {
    let words = "extend-words]\nlinkerr = 'linkerr'\n";
    for (file, table) in [("_typos.toml", "default"), ("pyproject.toml", "tool.typos.default")] {
        let work = workspace();
        work.write(file, format!("[{table}.{words}"));
        let expected = ["`recieve` should be `receive`", "`blorck` should be `block`"];
        assert_prints(&follow(&work, EXPORTING, "typos"), &expected, &["relieve", "`linkerr`"]);
    }
}

#[test]
fn the_built_in_dictionary_adds_to_typos_and_overrides_nothing() {
    let work = Workspace::new();
    let new = work.ok(&["export", "--builtin", "-f", "typos-words", "--new-to", "typos"]).stdout;
    let new: Vec<&str> = new.lines().flat_map(|line| line.split(',').next()).take(2).collect();
    work.write("_typos.toml", format!("[default.extend-words]\n{0} = '{0}'\n", new[0]));
    work.write("README.md", format!("We recieve {} and {}.\n", new[0], new[1]));
    let [accepted, added] = [new[0], new[1]].map(|word| format!("`{word}`"));
    let run = follow(&work, EXPORTING, "The published dictionary");
    assert_prints(&run, &["`recieve` should be `receive`", &added], &[&accepted]);
}

#[test]
fn new_to_typos_asks_the_installed_one() {
    let work = workspace();
    work.ok(&["review", "accept", "seperate", "separate"]);
    work.ok(&["review", "accept", "adresss", "adress"]);
    let export = work.ok(&["export", "--new-to", "typos"]);
    assert_eq!(export.stdout, "blorck->block\nlinkerr->linker\n");
    let conflict = "conflict: recieve->relieve: typos corrects it to receive";
    export.said(0, &[conflict, "already known (\"seperate\")"]);

    work.write("typos.toml", "[default.extend-words]\nblorck = 'black'\n");
    assert_eq!(work.ok(&["export", "--new-to", "typos"]).stdout, "linkerr->linker\n");
    work.run(&["export", "--new-to", "typos", "-o", "typos.toml"]).said(1, &["also an input"]);
    work.write("typos.toml", "[default\n");
    work.run(&["export", "--new-to", "typos"]).said(1, &["typos failed", "line 1"]);
}

#[test]
fn cspell() {
    let work = workspace();
    work.write("cspell.json", r#"{ "import": ["./typomine.json"], "words": ["linkerr"] }"#);
    let expected = ["(recieve) fix: (receive", "Forbidden word (blorck) fix: (block)"];
    assert_prints(&follow(&work, EXPORTING, "cspell"), &expected, &["(linkerr)"]);
}

#[test]
fn vale() {
    let work = workspace();
    assert_prints(&follow(&work, EXPORTING, "Vale"), &["'linkerr'", "'blorck'"], &[]);
    work.write("styles/config/vocabularies/Ours/accept.txt", "linkerr\n");
    work.write(".vale.ini", "StylesPath = styles\nVocab = Ours\n[*]\nBasedOnStyles = Typomine\n");
    assert_prints(&check(&work, "vale README.md"), &["'blorck'"], &["'linkerr'"]);
}

#[test]
fn spellintian() {
    let found = follow(&workspace(), EXPORTING, "lintian and checkpatch");
    assert_prints(&found, &["recieve -> receive", "blorck -> block"], &["relieve"]);
}

#[test]
fn vim() {
    let work = workspace();
    let said = work.ok(&["export", "--format", "vim", "-o", "ours.vim"]).stderr;
    let line = said.split_once("at the top of your vimrc: ").unwrap().1;
    work.write("vimrc", format!("{line}iabbrev recieve receive\n"));
    let keys = ["-c", "normal irecieve blorck ", "-c", "wq", "typed.txt"];
    run(&work, "vim", &[&["-esN", "-u", "vimrc", "-i", "NONE"], &keys[..]].concat()).said(0, &[]);
    assert_eq!(work.read("typed.txt"), "receive block \n");
}

#[test]
fn capitals_are_as_the_manual_says() {
    let work = workspace();
    work.ok(&["review", "accept", "githbu", "GitHub"]);
    work.ok(&["export", "-o", "ours.txt"]);
    work.ok(&["export", "--format", "typos", "-o", "ours.toml"]);
    for (checker, options) in [("codespell", "-D ours.txt -D -"), ("typos", "-c ours.toml")] {
        work.write("a.md", "githbu | Githbu | GITHBU");
        check(&work, &format!("{checker} {options} -w a.md"));
        let row = format!("| {checker} | {} |", work.read("a.md"));
        assert!(EXPORT_FORMATS.replace('`', "").contains(&row), "{row}");
    }
}

#[test]
fn the_ci_recipe_works_before_and_after_a_project_lists_its_words() {
    let work = Workspace::new();
    work.write("old.c", "// The linkerr reads each file once.\n");
    work.write("new.c", "// Ask the linkerr to recieve it.\n");
    commit(&work, "Add the notes", &["old.c", "new.c"]);
    work.write("old.c", "// The linker reads each file once.\n");
    commit(&work, "Fix a typo", &["old.c"]);
    let recipe = || follow(&work, EXPORTING, "Keep a project's dictionary current");
    assert_prints(&recipe(), &["new.c:1: linkerr ==> linker", "recieve ==> receive"], &[]);

    work.write(".valid-words", "linkerr\nrecieve\n");
    assert_eq!(recipe().said(0, &[]).stdout, "");
}
