//! What `typomine report` writes. `tests/browser` checks how the page behaves.

use crate::queries::history;
use crate::support::{Workspace, commit_mail, diff, mail};

#[test]
fn the_page_has_findings_charts_and_evidence() {
    let workspace = history();
    workspace.ok(&["report", "-o", "page.html"]);
    let page = workspace.read("page.html");
    assert_eq!(workspace.ok(&["report"]).stdout, page);
    assert_eq!(page.matches("<svg class=\"chart").count(), 8);
    assert_eq!(page.matches("<summary>").count(), 7);
    for expected in [
        "<b>10 changes</b> to cfe and lld (2017 to 2020)",
        "was corrected to <i>receive</i> by 2 separate changes",
        "was misspelled in 2 different ways",
        "<title>2020: 4 fixes, 1 silent</title>",
        "<title>2018: 0 fixes</title>",
        "<title>e for a: 1 fix, such as seperate → separate</title>",
        "<del>int get<mark>Lenght</mark>();</del><ins>int get<mark>Length</mark>();</ins>",
        "cfe · lib/AST/Type.h:8 · r104 · dev1 · 2019-04-02",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
}

#[test]
fn no_evidence_leaves_out_lines_logs_people_and_sources() {
    let workspace = history();
    let full = workspace.ok(&["report"]).stdout;
    let public = workspace.ok(&["report", "--no-evidence"]).stdout;
    for private in ["a token", "Typo in a name", "dev1", "dev2"] {
        assert!(full.contains(private) && !public.contains(private), "{private}");
    }
    assert!(!public.contains("list.mbox"));
    assert!(public.contains("<td>recieve<td>receive<td>2<td>transposition"));
}

#[test]
fn markup_is_escaped_and_addresses_are_hidden() {
    let line = |word| format!("// <script>x()</script> The {word} is known to one@example.org.");
    let patch = diff("<u>/a.cpp", &line("lenght"), &line("length"));
    let log = "Fix <blink> typo, says two at example.org";
    let commit = commit_mail("cfe", 1, "2020-02-03", log, &patch);
    let workspace = Workspace::new();
    workspace.ingest(&[commit.replace("Author: dev", "Author: three@example.org")]);
    let page = workspace.ok(&["report"]).stdout;
    for hidden in ["<script>x", "<u>", "<blink>", "example.org"] {
        assert!(!page.contains(hidden), "{hidden}");
    }
    assert!(page.contains("The <mark>lenght</mark> is known to [address]."));
    assert!(page.contains("Fix &#60;blink&#62; typo, says [address]"));
}

#[test]
fn a_page_without_fixes_says_what_to_try() {
    let workspace = Workspace::new();
    workspace.ingest(&[mail("1", "2020-02-03", "Hello", "Nothing to fix.")]);
    let page = workspace.ok(&["report"]).stdout;
    assert!(page.contains("It found no fix of a misspelling.") && page.contains("--all-commits"));
    assert!(!page.contains("<svg") && !page.contains("<table"));
}

#[test]
fn the_page_never_replaces_the_database() {
    let workspace = history();
    assert_eq!(workspace.run(&["report", "-o", "typomine.db"]).code, Some(1));
    assert_eq!(workspace.count("dictionary"), 7);
}
