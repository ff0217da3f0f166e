use super::*;
use crate::model::{Context, Marks};
use crate::patch::{Line, Side};

fn file(path: &str, old: &str, new: &str) -> FilePatch {
    let side = |side, text: &str| -> Vec<Line> {
        text.lines().map(|text| Line { side, text: text.into() }).collect()
    };
    let lines = [side(Side::Removed, old), side(Side::Added, new)].concat();
    FilePatch {
        path: path.into(),
        hunks: vec![Hunk { old_start: 1, new_start: 1, lines, contexts: Vec::new() }],
    }
}

fn edits_in(path: &str, old: &str, new: &str) -> Vec<String> {
    let edits = examine(file(path, old, new), true).edits;
    edits.iter().map(|e| format!("{}>{} {}", e.old_word, e.new_word, e.class.as_ref())).collect()
}

#[track_caller]
fn check(old: &str, new: &str, expected: &[&str]) {
    assert_eq!(edits_in("a.c", old, new), expected);
}

#[test]
fn each_class_is_found() {
    check("// a free regsiter", "// a free register", &["regsiter>register misspelling"]);
    check("// read form it", "// read from it", &["form>from real-word"]);
    check("// the loop run twice", "// the loop runs twice", &["run>runs grammar"]);
    check("// shut file file now", "// shut file now", &["file> grammar"]);
    check("// pick a colour", "// pick a color", &["colour>color variant"]);
    check("// THe end", "// The end", &["THe>The case"]);
    check("n = strlen(s);", "n = strnlen(s);", &["strlen>strnlen code"]);
    check("// on the left side", "// on the upper side", &["left>upper other"]);
    check(
        "// le fichier est dans la lsite",
        "// le fichier est dans la liste",
        &["lsite>liste foreign"],
    );
}

#[test]
fn identifiers_give_their_misspelled_part() {
    check("getHTTPReponse2(x);", "getHTTPResponse2(x);", &["reponse>response misspelling"]);
}

#[test]
fn a_name_with_inner_capitals_is_one_correction() {
    check("// in Javscript now", "// in JavaScript now", &["javscript>javascript misspelling"]);
    check("// on Githbu now", "// on GitHub now", &["githbu>github misspelling"]);
}

#[test]
fn a_line_of_unknown_words_is_not_english() {
    let line = |word| format!("Questo {word} contiene tutto.");
    assert_eq!(
        edits_in("a.md", &line("documento"), &line("document")),
        ["documento>document foreign"]
    );
}

#[test]
fn a_rewrapped_paragraph_gives_only_its_fix() {
    check(
        "// one two three\n// four fvie six",
        "// one two\n// three four five\n// six",
        &["fvie>five misspelling"],
    );
}

#[test]
fn escapes_are_not_part_of_the_word() {
    check(r#"f("a\nrecieved");"#, r#"f("a\nreceived");"#, &["recieved>received misspelling"]);
    check(r#"f("%sunkown");"#, r#"f("%sunknown");"#, &["unkown>unknown misspelling"]);
    check(r#"f("a\nvalue");"#, r#"f("a value");"#, &[]);
    check(r"/// \retrun it", r"/// \return it", &["retrun>return misspelling"]);
    check("// the comiler's job", "// the compiler's job", &["comiler's>compiler's misspelling"]);
}

#[test]
fn spaces_are_part_of_the_edit() {
    check("// is aregister now", "// is a register now", &["aregister>a register misspelling"]);
    check("// a registe r now", "// a register now", &["registe r>register misspelling"]);
    check("// in th eregister", "// in the register", &["th eregister>the register misspelling"]);
    check("// the hostname is", "// the host name is", &["hostname>host name variant"]);
    check("// a nonexistant file", "// a non-existent file", &["nonexistant>non-existent other"]);
}

#[test]
fn archive_damage_makes_no_edit() {
    check("// at the caf? now", "// at the cafe now", &[]);
    check(" at item one two", "@item one two", &[]);
    check("// mail dev at example.org", "// mail dev.example.org", &[]);
    check("// the ROOTÁ of it", "// the ROOT` of it", &["rootá>root other"]);
    check("// look the end", "// look at the end", &[">at grammar"]);
}

#[test]
fn generated_and_translated_files_hold_no_misspellings() {
    assert_eq!(edits_in("a.min.js", "lenght", "length"), ["lenght>length other"]);
    assert_eq!(edits_in("po/de.po", "Adress", "Address"), ["adress>address foreign"]);
}

#[test]
fn a_silent_change_keeps_only_blocks_with_a_suspect() {
    assert!(examine(file("a.c", "int left;", "int right;"), false).hunks.is_empty());
    assert_eq!(examine(file("a.c", "int lenght;", "int length;"), false).hunks.len(), 1);
    assert_eq!(examine(file("a.c", "// one ofthe two", "// one of the two"), false).hunks.len(), 1);
}

#[test]
fn a_fix_is_found_deep_in_a_large_block() {
    let text = |word: &str| {
        (0..3000)
            .map(|n| format!("line {n} {}\n", if n == 2500 { word } else { "" }))
            .collect::<String>()
    };
    let new = format!("{}{}", "new words\n".repeat(40), text("register"));
    assert_eq!(edits_in("a.txt", &text("regsiter"), &new), ["regsiter>register misspelling"]);
}

#[test]
fn lines_that_are_not_versions_of_one_another_give_no_edit() {
    check("\tsize_t usable;", "\t/* Each sample has to be aligned. */", &[]);
    check("form = open_page(3);", "// Copied from the older driver.", &[]);
    check("// Peers recieve whole packets.", "int receive_timeout = limit * 2;", &[]);
    check("uint8_t slot;\nflush(slot);", "log(\"Unable to start\");\nexit(code);", &[]);
}

#[test]
fn short_lines_and_partly_reworded_ones_are_versions() {
    let fix = ["recieve>receive misspelling"];
    check("// recieve", "// receive", &fix);
    check("// recieve packets", "// receive packets from both of the peers", &fix);
    check("// Here we recieve a packet.", "// Now they receive a packet.", &fix);
    check(
        "// Nobody here can recieve packets.",
        "// Ask the driver to receive packets in bulk.",
        &fix,
    );
    check("// so wait for it to\n// recieve", "// so wait for it to receive\n// more data", &fix);
}

/// The marks that the sentence gives to the first edit.
fn sentence_marks(old: &str, new: &str) -> Marks {
    let all = Marks::ISOLATED | Marks::DOUBLED | Marks::ARTICLE_FITS | Marks::ARTICLE_CLASHES;
    examine(file("a.c", old, new), true).edits[0].marks & all
}

#[test]
fn an_article_is_held_to_the_word_after_it() {
    let line = |article, rest| format!("// It opens {article} {rest}");
    for (old, new, rest, mark) in [
        ("an", "a", "SSL connection.", Marks::ARTICLE_CLASHES),
        ("a", "an", "`user_name` field.", Marks::ARTICLE_CLASHES),
        ("a", "an", "HTTPServer now.", Marks::ARTICLE_FITS),
        ("an", "a", "\n// socket for us.", Marks::ARTICLE_FITS),
        ("an", "a", "SQL table.", Marks::empty()),
    ] {
        assert_eq!(
            sentence_marks(&line(old, rest), &line(new, rest)),
            mark | Marks::ISOLATED,
            "{rest}"
        );
    }
}

#[test]
fn a_word_is_doubled_only_beside_its_copy() {
    let doubled = Marks::DOUBLED | Marks::ISOLATED;
    assert_eq!(sentence_marks("// Shut the the file now.", "// Shut the file now."), doubled);
    assert!(
        sentence_marks("// Please shut the\n// the file now.", "// Please shut the\n// file now.")
            .contains(Marks::DOUBLED)
    );
    assert!(!sentence_marks("// Log in, in that case.", "// Log in that case.").contains(doubled));
}

#[test]
fn an_edit_beside_a_rewording_is_not_isolated() {
    let is_isolated =
        |new| sentence_marks("// Each loop run twice for a vaild key.", new) == Marks::ISOLATED;
    assert!(is_isolated("// Each loop runs twice for a valid key."));
    assert!(!is_isolated("// Each loop runs twice with a vaild key."));
    assert!(!is_isolated("// Each loop runs, twice for a vaild key."));
}

#[test]
fn an_edit_knows_its_place() {
    let edit = &examine(file("a.c", "x;\n// é Teh end", "x;\n\n// é The end"), true).edits[0];
    assert_eq!((edit.line, edit.old_line.column, edit.context), (3, 6, Context::Comment));
}
