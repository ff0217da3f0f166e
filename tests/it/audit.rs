//! `audit`.

use crate::planted::plant;
use crate::support::{Workspace, commit_mail, fix};
use serde_json::{Value, json};

const THEIRS: &str = "lits->list\nnd->and, 2nd,\noffsetof->offset of\nrecieve->receive\nser->set\n\
                      startswith->starts with\n";

fn workspace() -> Workspace {
    let work = Workspace::new();
    work.write("theirs.txt", THEIRS);
    plant(&work, "tree");
    work
}

fn audit(work: &Workspace, options: &str) -> String {
    work.ok(&["audit"].into_iter().chain(options.split(' ')).collect::<Vec<_>>()).stdout
}

fn rows(work: &Workspace, options: &str) -> Vec<Value> {
    serde_json::from_str(&audit(work, &format!("{options} -f json"))).unwrap()
}

#[test]
fn the_embedded_counts_tell_a_term_from_a_common_typo() {
    let work = workspace();
    work.write("theirs.txt", "offsetof->offset of\nrecieve->receive\nstartswith->starts with\n");
    assert_eq!(audit(&work, "theirs.txt -f words"), "offsetof\nstartswith\n");
    let rows = rows(&work, "theirs.txt");
    assert!(rows[0]["files"].as_u64() > rows[1]["files"].as_u64(), "{rows:?}");
    assert!(rows[1]["projects"].as_u64() > Some(5) && rows[1]["fault"] == "used-on-purpose");
    assert_eq!(work.files(), ["theirs.txt", "tree"]);
}

#[test]
fn with_a_tree_only_its_words_are_judged_and_as_it_uses_them() {
    let work = workspace();
    assert_eq!(audit(&work, "theirs.txt --for tree -f words"), "lits\nnd\noffsetof\nser\n");
    // To codespell, `ser->put` holds the word `ser-`, which it does not flag.
    let row = &rows(&work, "theirs.txt --for tree")[2];
    let figures = ["misspelling", "tree_uses", "tree_files", "place"].map(|key| &row[key]);
    assert_eq!(json!(figures), json!(["ser", 3, 1, "src/write.c:2"]));

    work.write(
        "other/notes.md",
        "We read the header nd the body of the packet.\n`offsetof(a, b)`\n",
    );
    assert_eq!(audit(&work, "theirs.txt --for other -f words"), "offsetof\n");
}

#[test]
fn a_saved_list_does_not_keep_its_own_words_alive() {
    let work = workspace();
    let recipe = "theirs.txt --for tree -f words -o tree/.valid-words";
    audit(&work, recipe);
    work.write("tree/src/write.c", "size_t n = offsetof(struct packet, body);\n");
    audit(&work, recipe);
    assert_eq!(work.read("tree/.valid-words"), "offsetof\n");
}

#[test]
fn the_fixes_contradict_an_entry_or_show_it_ambiguous() {
    let work = Workspace::new();
    let fixes = [
        ("blorck", "block"),
        ("blorck", "block"),
        ("stremk", "stream"),
        ("stremk", "streak"),
        ("linkerr", "linker"),
    ];
    let mail = |(revision, (wrong, right)): (u32, (&str, &str))| {
        let diff = fix(&format!("f{revision}.c"), wrong, right);
        commit_mail("kiln", revision, "2020-02-03", &format!("Fix typo {revision}"), &diff)
    };
    work.ingest(&(1..).zip(fixes).map(mail).collect::<Vec<_>>());
    work.write("theirs.txt", "blorck->black\nlinkerr->linker\nstremk->stream\n");
    let table = audit(&work, "theirs.txt -f csv");
    let starts =
        ["blorck,black,contradicted,0,0,0,2,block,", "stremk,stream,ambiguous,0,0,1,1,streak,"];
    assert_eq!(table.lines().count(), 3, "{table}");
    assert!(
        table.lines().skip(1).zip(starts).all(|(row, start)| row.starts_with(start)),
        "{table}"
    );

    work.ok(&["review", "reject", "linkerr"]);
    assert_eq!(audit(&work, "theirs.txt -f words"), "linkerr\n");
}

#[test]
fn every_syntax_is_read_and_the_table_is_the_default() {
    let work = Workspace::new();
    let configuration = "[default.extend-words]\noffsetof = 'offset'\nstartswith = 'startswith'\n";
    for text in
        ["\u{feff}Offsetof -> offset\r\n", "offsetof||offset\n", "offsetof;offset\n", configuration]
    {
        work.write("theirs", text);
        let run = work.ok(&["audit", "theirs"]);
        let table: Vec<_> =
            run.said(0, &["1 used on purpose, 0 contradicted"]).stdout.lines().collect();
        assert!(table.len() == 3 && table[2].starts_with("offsetof     offset "), "{table:?}");
    }
}

#[test]
fn bad_input_is_named_and_nothing_is_replaced() {
    let work = workspace();
    work.write("broken.txt", "teh->the\n\nwich which\n");
    work.run(&["audit", "broken.txt"]).said(1, &["broken.txt: line 3"]);
    work.run(&["audit", "absent.txt"]).said(1, &["absent.txt"]);
    work.run(&["audit", "theirs.txt", "--for", "absent"]).said(1, &["the tree absent"]);
    work.run(&["audit", "theirs.txt", "-o", "./theirs.txt"]).said(1, &["also an input"]);
    assert_eq!(work.read("theirs.txt"), THEIRS);
    work.write("empty.txt", "");
    work.run(&["audit", "empty.txt"]).said(0, &["empty.txt holds no misspellings"]);
}

#[test]
fn only_the_words_that_the_checker_flags_are_listed() {
    let work = Workspace::new();
    work.write("theirs.txt", THEIRS);
    work.write("theirs.csv", "offsetof,offset\nstartswith,starts\n");
    let call = "size_t n = offsetof(struct packet, body);\n";
    for path in ["tree/.hidden/a.c", "tree/skipped/a.c"] {
        work.write(path, call);
    }
    work.write("tree/.codespellrc", "[codespell]\nskip = skipped\n");
    work.write("tree/a.py", "return path_startswith(a)\nb.startswith(a)  # codespell:ignore\n");
    assert_eq!(audit(&work, "theirs.txt --for tree -f words"), "");
    assert_eq!(audit(&work, "theirs.csv --for tree -f words"), "offsetof\nstartswith\n");
}

#[test]
fn a_typo_is_not_listed_for_standing_in_translations_or_vendored_files() {
    let work = workspace();
    work.write("tree/po/de.po", "msgid \"recieve\"\nmsgstr \"empfangen\"\n".repeat(30));
    assert!(!audit(&work, "theirs.txt --for tree -f words").contains("recieve"));
    std::fs::rename(work.path("tree/docs"), work.path("tree/vendor")).unwrap();
    assert!(!audit(&work, "theirs.txt --for tree -f words").contains("recieve"));
    work.write("tree/.valid-words", "recieve\n");
    assert!(audit(&work, "theirs.txt --for tree -f words").contains("recieve"));
}

#[test]
fn a_saved_list_stays_the_same_when_the_checker_is_told_to_read_it() {
    let work = workspace();
    let recipe = "theirs.txt --for tree -f words -o tree/ignored.txt";
    audit(&work, recipe);
    let first = work.read("tree/ignored.txt");
    work.write("tree/.codespellrc", "[codespell]\nignore-words = ignored.txt\n");
    audit(&work, recipe);
    assert!(first.contains("offsetof") && work.read("tree/ignored.txt") == first, "{first}");
}

#[test]
fn a_short_typo_in_sentences_is_not_meant_however_many_copies_it_has() {
    let work = Workspace::new();
    work.write("theirs.txt", "fo->of, for,\noffsetof->offset of\n");
    work.write("tree/a.c", "size_t n = offsetof(struct packet, body);\n");
    for number in 0..61 {
        let text = format!("Reader {number} stops when it is at the end fo the stream.\n");
        work.write(format!("tree/notes{number}.md"), text);
    }
    assert_eq!(audit(&work, "theirs.txt --for tree -f words"), "offsetof\n");
}
