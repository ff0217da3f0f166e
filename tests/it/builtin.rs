//! The published dictionary, as the binary gives it with no database.

use crate::support::Workspace;
use std::collections::HashSet;
use std::path::Path;

fn export(work: &Workspace, options: &str) -> String {
    let options = options.split_whitespace();
    work.ok(&["export", "--builtin"].into_iter().chain(options).collect::<Vec<_>>()).stdout
}

fn published(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("reports").join(name);
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn it_is_the_published_dictionary() {
    let work = Workspace::new();
    assert!(export(&work, "") == published("dictionary.txt"), "rebuild the part `dictionary`");
    let phrases = export(&work, "--phrases").replace(',', "\t");
    assert!(phrases == published("phrases.tsv"), "rebuild the part `dictionary`");
    assert_eq!(work.files(), [""; 0]);
}

#[test]
fn the_extended_dictionary_is_the_published_one_and_holds_every_entry() {
    let work = Workspace::new();
    let extended = export(&work, "--extended");
    assert!(extended == published("dictionary-extended.txt"), "rebuild the part `dictionary`");
    let lines: HashSet<&str> = extended.lines().collect();
    let plain = export(&work, "");
    assert!(plain.lines().all(|line| lines.contains(line)));
    assert!((plain.lines().count() + 10_000..=100_000).contains(&lines.len()), "{}", lines.len());

    let pairs = Vec::from_iter(extended.lines().filter_map(|line| line.split_once("->")));
    let words: HashSet<&str> = pairs.iter().map(|(wrong, _)| *wrong).collect();
    let mut corrections = pairs.iter().flat_map(|(_, rights)| rights.split(',').map(str::trim));
    assert_eq!(corrections.find(|right| words.contains(right)), None);
    for word in ["informaizoni", "sync'ing", "passign", "für"] {
        assert!(!words.contains(word), "{word}");
    }
}

#[test]
fn show_explains_a_built_in_prediction() {
    let work = Workspace::new();
    let table = export(&work, "--extended --format csv");
    let form = table.lines().find(|row| row.contains(",1,form,")).unwrap();
    let shown = work.ok(&["show", form.split(',').next().unwrap()]).stdout;
    assert!(shown.contains("(predicted, ") && shown.contains("It is a form of `"), "{shown}");
}

#[test]
fn its_evidence_links_each_entry_to_a_commit() {
    let work = Workspace::new();
    work.write("theirs.txt", "teh->the\n");
    export(&work, "--new-to theirs.txt --limit 50 --evidence pr.md");
    let evidence = work.read("pr.md");
    assert!(evidence.starts_with("| Misspelling | Correction | Fixes | Projects | Commit |"));
    let is_linked = |row: &str| row.contains("https://github.com/") && row.contains("/commit/");
    assert!(
        evidence.lines().count() >= 52 && evidence.lines().skip(2).all(is_linked),
        "{evidence}"
    );
    for name in ["new.txt", "llvm-new.txt"] {
        assert_eq!(published(name).lines().skip(1).find(|row| !is_linked(row)), None, "{name}");
    }
}

#[test]
fn a_word_that_is_valid_somewhere_is_never_rewritten() {
    let dictionary = export(&Workspace::new(), "");
    let entry = |word: &str| dictionary.lines().find(|line| line.starts_with(&format!("{word}->")));
    assert_eq!(entry("recieve"), Some("recieve->receive"));
    for word in ["pervious", "retuned", "numer", "clases"] {
        assert!(entry(word).is_none_or(|line| line.ends_with(',')), "{word}");
    }
    assert_eq!((entry("debuggee"), entry("atleast")), (None, Some("atleast->at least,")));
}

#[test]
fn it_is_selected_like_a_database() {
    let work = Workspace::new();
    let commonest = export(&work, "--limit 3");
    let words: Vec<&str> = commonest.lines().flat_map(|line| line.split("->").next()).collect();
    let often = export(&work, "--min-fixes 100");
    assert!(words.len() == 3 && commonest.lines().all(|line| often.contains(line)), "{commonest}");
    assert!((10..200).contains(&often.lines().count()));

    work.write("valid.txt", words[0].to_uppercase());
    work.write("theirs.txt", commonest.lines().nth(1).unwrap());
    let rest = export(&work, "--min-fixes 100 --exclude-words valid.txt --new-to theirs.txt");
    let has = |word: &str| rest.lines().any(|line| line.starts_with(&format!("{word}->")));
    assert_eq!([has(words[0]), has(words[1]), has(words[2])], [false, false, true]);
}

#[test]
fn every_checkers_format_can_hold_it() {
    let work = Workspace::new();
    for format in ["typos", "typos-words", "cspell", "vale", "lintian", "vim", "csv", "json"] {
        assert!(export(&work, &format!("--min-fixes 50 --format {format}")).contains("recieve"));
    }
    work.run(&["export", "--builtin", "--format", "typo-corpus"]).said(2, &["no source lines"]);
}

#[test]
fn the_best_come_first_with_their_projects_and_authors() {
    let table = export(&Workspace::new(), "--best-first --limit 20 --format json");
    let rows: Vec<serde_json::Value> = serde_json::from_str(&table).unwrap();
    let witnesses = |row: &serde_json::Value| row["projects"].as_u64().min(row["authors"].as_u64());
    let firsts = rows.chunk_by(|a, b| a["misspelling"] == b["misspelling"]);
    let ranks: Vec<_> = firsts.map(|same| witnesses(&same[0]).unwrap()).collect();
    assert!(ranks.len() == 20 && ranks.is_sorted_by(|a, b| a >= b) && ranks[19] > 10, "{ranks:?}");
}

#[test]
fn show_answers_from_it_and_says_so() {
    let work = Workspace::new();
    for (text, answer) in [
        ("Recieve", "recieve -> receive ("),
        ("separate", "seperate -> separate ("),
        ("bigger then", "bigger then -> bigger than ("),
        ("kilnnote", "It has no entry for \"kilnnote\""),
    ] {
        let shown = work.ok(&["show", text]).stdout;
        assert!(
            shown.contains("from the built-in dictionary") && shown.contains(answer),
            "{shown}"
        );
    }
    work.run(&["--db", "mistyped.db", "show", "recieve"]).said(1, &["mistyped.db"]);
}
