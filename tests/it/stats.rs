//! `typomine stats`.

use crate::queries::history;
use crate::support::{Workspace, commit_mail, fix, mail};
use serde_json::{Value, json};

#[test]
fn the_screen_has_the_funnel_pairs_classes_and_years() {
    let expected = "\
1 source, 2017 to 2020                Fixes  Commonest of 6 misspellings
         10  messages                     2  recieve    -> receive
         10  commits and patches          1  acount     -> account
          8  announce a typo fix          1  acount     -> amount
          9  word edits                   1  definately -> definitely
          8  fixes of misspellings        1  lenght     -> length
          7  dictionary entries           1  receve     -> receive
          0  doubtful pairs               1  seperate   -> separate
Pairs by class
          7  misspelling
          1  real-word

Fixes by year (most: 4 in 2020)
          ▂▂▂▂ ████
          ████ ████
▆▆▆▆      ████ ████
2017 2018 2019 2020
";
    assert_eq!(history().ok(&["stats"]).stdout, expected);
}

#[test]
fn json_agrees_with_the_library_and_the_manual() {
    let workspace = history();
    let read = |arguments: &[&str]| -> Value {
        serde_json::from_str(&workspace.ok(arguments).stdout).unwrap()
    };
    let answer = |name| read(&["sql", "--format", "json", "--name", name]);
    let mut expected = answer("overview")[0].take();
    for (key, name) in [("commonest", "commonest"), ("classes", "classes"), ("years", "by-year")] {
        expected[key] = answer(name);
    }
    let stats = read(&["stats", "--json"]);
    assert_eq!(stats, expected);

    let (_, manual) = include_str!("../../docs/report.md").split_once("## `stats --json`").unwrap();
    for (key, value) in stats.as_object().unwrap() {
        let inner = value[0].as_object().into_iter().flat_map(|row| row.keys());
        for key in inner.chain([key]) {
            assert!(manual.contains(&format!("`{key}`")), "{key} is not documented");
        }
    }
}

#[test]
fn a_database_without_fixes_gives_zeros() {
    let workspace = Workspace::new();
    workspace.ingest(&[mail("1", "2020-02-03", "Hello", "Nothing to fix.")]);
    assert!(workspace.ok(&["stats"]).stdout.contains(" 0  dictionary entries\n"));
    let stats: Value = serde_json::from_str(&workspace.ok(&["stats", "--json"]).stdout).unwrap();
    assert_eq!(
        json!([stats["messages"], stats["entries"], stats["first_date"], stats["years"]]),
        json!([1, 0, null, []])
    );
}

#[test]
fn unsearched_changes_and_ties_are_named() {
    let workspace = Workspace::new();
    workspace.ingest(&[
        commit_mail("cfe", 1, "2018-02-03", "Fix a typo", &fix("a.c", "recieve", "receive")),
        commit_mail("cfe", 2, "2019-02-03", "Fix spelling", &fix("b.c", "lenght", "length")),
        commit_mail("cfe", 3, "2019-02-04", "Go faster", &fix("c.c", "seperate", "separate")),
    ]);
    let screen = workspace.ok(&["stats"]).stdout;
    assert!(screen.contains(" 2  were searched"), "{screen}");
    assert!(screen.contains("(most: 1 in 2018 and 2019)"), "{screen}");
    assert!(workspace.ok(&["mine", "list.mbox"]).stdout.contains("Only 2 were searched"));
    assert!(!workspace.ok(&["mine", "list.mbox", "--all-commits"]).stdout.contains("searched"));
}
