//! What `typomine report` writes. `tests/browser` checks how the page behaves.

use crate::queries::history;
use crate::repository::{Repository, text};
use crate::support::{Workspace, commit_mail, diff, fix, mail};

#[track_caller]
fn assert_says(workspace: &Workspace, texts: &[&str]) {
    let page = workspace.ok(&["report"]).stdout;
    let page = page.split_whitespace().collect::<Vec<_>>().join(" ");
    for text in texts {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn the_page_has_findings_charts_and_evidence() {
    let workspace = history();
    workspace.ok(&["report", "-o", "page.html"]);
    let page = workspace.read("page.html");
    assert_eq!(workspace.ok(&["report"]).stdout, page);
    assert_eq!(page.matches("<svg class=\"chart").count(), 8);
    assert_eq!(page.matches("<tbody><tr><td><details>").count(), 7);
    assert_eq!(page.matches("<tbody class=\"real-word\"><tr><td><details>").count(), 1);
    assert_says(
        &workspace,
        &[
            "<b>6 misspellings</b>, which make 7 dictionary entries",
            "<b>10 changes</b> (2017 to 2020): 9 commits to cfe and lld, and 1 patch sent by mail that was not seen to land.",
            "was corrected to <i>receive</i> by 2 separate changes",
            "was misspelled in 2 different ways",
            "<title>2020: 4 fixes, 1 silent</title>",
            "<title>2018: 0 fixes</title>",
            "<title>e for a: 1 fix, such as seperate → separate</title>",
            "<del>int get<mark>Lenght</mark>();</del><ins>int get<mark>Length</mark>();</ins>",
            "cfe · lib/AST/Type.h:8 · r104 · dev1 · 2019-04-02",
        ],
    );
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

#[test]
fn an_address_does_not_take_the_misspelling_with_it() {
    let line = |word| format!("// The list is {word} at example.org for now.");
    let patch = diff("a.cpp", &line("avaliable"), &line("available"));
    let workspace = Workspace::new();
    workspace.ingest(&[commit_mail("cfe", 1, "2020-02-03", "Fix a typo", &patch)]);
    assert_says(&workspace, &["The list is <mark>avaliable</mark>[address] for now."]);
}

/// Two announced fixes, a year apart, and two changes that announce none.
fn even_history() -> Workspace {
    let workspace = Workspace::new();
    workspace.ingest(&[
        commit_mail("cfe", 1, "2018-02-03", "Fix a typo", &fix("a.c", "recieve", "receive")),
        commit_mail(
            "cfe",
            2,
            "2019-02-03",
            "Fix spelling",
            &fix("b.c", "enviroment", "environment"),
        ),
        commit_mail("cfe", 3, "2019-02-04", "Tidy up", &fix("c.c", "seperate", "separate")),
        commit_mail("cfe", 4, "2019-02-05", "Go faster", &diff("d.c", "n = 1;", "n = 2;")),
    ]);
    workspace
}

#[test]
fn a_tie_names_all_who_share_it() {
    assert_says(
        &even_history(),
        &[
            "<span class=\"typo\">enviroment</span>, <span class=\"typo\">recieve</span>",
            "were each corrected by 1 change.",
            "put right a dropped letter and two letters in the wrong order.",
            "The busiest were 2018-02 and 2019-02, with 1 each.",
        ],
    );
}

#[test]
fn rates_leave_out_silent_fixes_unless_every_change_was_searched() {
    let workspace = even_history();
    assert_says(
        &workspace,
        &[
            "<strong>50%</strong> <p>of the changes fix a misspelling and say so. Only 2 of the 4 were searched",
            "2019-02<td>3<td>1<td>33.33%<td>–",
        ],
    );
    workspace.ok(&["ingest", "list.mbox", "--all-commits"]);
    assert_says(
        &workspace,
        &[
            "<strong>75%</strong> <p>of the changes fix a misspelling. For 33%",
            "<title>2019-02: 66.67% of 3 changes</title>",
        ],
    );
    workspace
        .write("more.mbox", commit_mail("lld", 9, "2019-02-09", "Go on", &diff("e.c", "a", "b")));
    workspace.ok(&["ingest", "more.mbox"]);
    assert_says(
        &workspace,
        &[
            "<strong>40%</strong>",
            "this leaves out the 1 seen to fix one silently",
            "<title>2019-02: 25% of 4 changes</title>",
            "2019-02<td>4<td>3<td>25.00%<td>50.00%",
        ],
    );
}

#[test]
fn parts_that_do_not_add_up_to_the_total_say_why() {
    let patch =
        fix("a.c", "lenght", "length") + "@@ -20 +20 @@\n-int getLenght();\n+int getLength();\n";
    let workspace = Workspace::new();
    workspace.ingest(&[commit_mail("cfe", 1, "2020-02-03", "Fix a typo", &patch)]);
    assert_says(
        &workspace,
        &["These add up to 2, against 1 fix in all: a fix that spans two kinds"],
    );
    assert_eq!(workspace.ok(&["report"]).stdout.matches("These add up").count(), 1);
}

#[test]
fn traced_typos_get_charts_of_their_lifetimes() {
    let workspace = Workspace::new();
    for (name, day, author) in [("one", "2020-01-11", "dev"), ("two", "2020-01-31", "other")] {
        let repository = Repository::new(&workspace, name);
        repository.on("2020-01-01").write(&format!("{name}.c"), text("recieve")).commit("Start");
        repository.on(day).write(&format!("{name}.c"), text("receive"));
        let author = format!("--author={author} <x@example.org>");
        let log = format!("Typo in {name}");
        repository.git(&["commit", "--all", &author, "--message", &log]);
    }
    workspace.ok(&["ingest", "one", "two"]);
    assert!(!workspace.ok(&["report"]).stdout.contains("#lifetimes"));
    workspace.ok(&["ingest", "one", "two", "--origins"]);
    assert_says(
        &workspace,
        &[
            "Of 2 fixes, 2 (100%) were traced",
            "Typos not yet fixed are missing",
            "comment <small>2 typos, quartiles 10 and 30 days; 100% of 2 fixes traced</small></span> <b>10 days</b>",
            "two <small>1 typo, quartiles 30 and 30 days; 100% of 1 fix traced</small></span> <b>30 days</b>",
            "its author <small>1 typo, median 10 days</small></span> <b>50%</b>",
            "one <small>of 1 typo</small></span> <b>100%</b>",
        ],
    );
}
