//! What `show` says of exports, of chains of fixes, and of a phrase in a tree.

use crate::support::{Workspace, commit_mail, fix};

fn with_fixes(pairs: &[(&str, &str)]) -> Workspace {
    let work = Workspace::new();
    let mail = |(revision, (wrong, right)): (u32, &(&str, &str))| {
        let diff = fix(&format!("file{revision}.c"), wrong, right);
        commit_mail("kiln", revision, "2020-02-03", &format!("Fix typo {revision}"), &diff)
    };
    work.ingest(&(1..).zip(pairs).map(mail).collect::<Vec<_>>());
    work
}

#[test]
fn an_accepted_word_that_an_export_lacks_has_its_reason() {
    let work =
        with_fixes(&[("offsetof", "offset of"), ("does'nt", "doesn't"), ("recieve", "receive")]);
    work.ok(&["review", "accept", "cpluplus", "C++"]);
    let shown = |word| work.ok(&["show", word]).stdout;
    assert!(shown("offsetof").contains("Every export leaves out \"offsetof\". Its fixes count"));
    assert!(shown("doesn't").contains("The export for typos, typos-words"), "{}", shown("doesn't"));
    let punctuated = shown("cpluplus");
    assert!(punctuated.contains("The export for codespell, "), "{punctuated}");
    assert!(punctuated.contains("\"cpluplus\": a correction has punctuation"), "{punctuated}");
    assert!(!shown("recieve").contains("leaves out"));
}

#[test]
fn the_slip_of_a_fix_that_wrote_another_typo_leads_to_the_word_that_was_meant() {
    let work = with_fixes(&[
        ("regsiter", "regiter"),
        ("regiter", "register"),
        ("operamd", "operasd"),
        ("operasd", "operand"),
    ]);
    let chained =
        "SELECT old_word, slip, typed, meant FROM pairs WHERE new_word <> correction ORDER BY 1";
    assert_eq!(
        work.rows(chained),
        ["operamd|neighbouring key|m|n", "regsiter|transposition|si|is"]
    );
    let around = "SELECT letter_before, letter_after FROM slips WHERE example = 'regsiter'";
    assert_eq!(work.rows(around), ["g|t"]);
    let page = work.ok(&["report", "--no-evidence"]).stdout;
    assert!(page.contains("<td>regsiter<td>register<td>1<td>transposition<"));
    assert!(!page.contains("→ regiter") && !page.contains("→ operasd"));
}

#[test]
fn a_phrase_is_explained_at_each_of_its_places_in_a_tree() {
    let work = Workspace::new();
    work.write(
        "tree/a.c",
        "int x;\n// This one is bigger then that one.\n\n// If it is bigger\n// then.\n",
    );
    work.write(
        "tree/b.md",
        "Run `bigger then` to see it.\n\nIt reads the the file from the disk.\n",
    );
    let shown = |text| work.ok(&["show", text, "--for", "tree"]).stdout;
    let phrase = shown("Bigger  then");
    for text in ["a.c:4: ", "a.c:2: then -> than: probability", "    Why: ", "b.md:1: not reported"]
    {
        assert!(phrase.contains(text), "{text} is not in {phrase}");
    }
    assert!(shown("the the").contains("b.md:3: the"), "{}", shown("the the"));
    assert!(shown("then").contains("a.c:2: then -> than"));
    assert!(shown("rather then").contains("does not occur"));
}
