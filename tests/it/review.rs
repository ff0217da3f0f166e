//! `typomine show` and `review`.

use crate::support::{Workspace, commit_mail, fix, mail};

fn mined() -> Workspace {
    let workspace = Workspace::new();
    let commit = |revision, file, wrong, right| {
        commit_mail("tools", revision, "2020-02-03", "Fix a typo", &fix(file, wrong, right))
    };
    workspace.ingest(&[
        mail("sent", "2020-02-01", "[PATCH] Fix a typo", &fix("a.c", "recieve", "receive")),
        commit(1, "a.c", "recieve", "receive"),
        commit(2, "b.c", "form", "from"),
        commit(3, "c.c", "acount", "account"),
        commit(4, "d.c", "lenght", "length"),
    ]);
    workspace
}

/// Makes the prompt ask about acount, then lenght, whatever the weights of signals.
fn doubt(workspace: &Workspace) {
    workspace.rows(
        "UPDATE _pair SET verdict = 'doubtful', confidence = 0.5
         WHERE old_word IN ('acount', 'lenght')",
    );
}

/// Gives what the prompt printed.
fn answer(workspace: &Workspace, answers: &str) -> String {
    doubt(workspace);
    let run = workspace.run_with_input(&["review"], answers);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
}

fn decisions(workspace: &Workspace) -> String {
    workspace.ok(&["review", "export"]).stdout
}

fn exported(workspace: &Workspace) -> String {
    workspace.ok(&["export"]).stdout.replace('\n', " ")
}

#[test]
fn show_gives_the_verdict_the_places_and_the_lines() {
    let workspace = mined();
    let shown = workspace.ok(&["show", "Recieve"]).stdout;
    let source = workspace.rows("SELECT location FROM sources").concat();
    let (verdict, change) = shown.split_once("\n\n").unwrap();
    assert!(verdict.starts_with("recieve -> receive: accepted (misspelling, 1 fix, confidence 0."));
    assert!(verdict.contains("\n  Why: ") && verdict.contains("\n    +"), "{verdict}");
    let expected = "  2020-02-03 tools r1 by dev
    Fix a typo
    seen as patch in LIST, message sent@example.org
    seen as commit-mail in LIST, message tools.1@example.org
    a.c:8 (comment)
      - // Keep the recieve until the end of the block.
                    ^^^^^^^
      + // Keep the receive until the end of the block.
                    ^^^^^^^

";
    let (change, figures) = change.split_once("In the built-in dictionary:\n").unwrap();
    assert_eq!(change.replace(&source, "LIST"), expected);
    // The corpus's own figures change whenever it is counted again.
    let figures = regex::Regex::new("[1-9][0-9]*").unwrap().replace_all(figures, "N");
    let expected = "  recieve -> receive (N fixes in N projects; a checker may apply it)

How living code uses \"recieve\":
  The built-in corpus: N files in N projects, N fixes
                       N files in N projects as a word of text
                       N files in N projects as a name
  This database:       0 files in 0 projects, N fix
";
    assert_eq!(figures, expected);
    let pairs = |shown: &str| shown.split_once("In the built-in").unwrap().0.to_owned();
    assert_eq!(pairs(&workspace.ok(&["show", "receive"]).stdout), pairs(&shown));
}

#[test]
fn show_says_why_a_pair_is_no_entry() {
    let workspace = mined();
    let shown = workspace.ok(&["show", "form"]).stdout;
    assert!(
        shown.starts_with(
            "form -> from: rejected (real-word, 1 fix, confidence 0.924)\n  Why: the old word is a real word"
        ),
        "{shown}"
    );
    assert!(workspace.ok(&["show", "zebra"]).stdout.starts_with("No stored patch replaces"));

    let undone = fix("d.c", "length", "lenght");
    workspace.write("more", commit_mail("tools", 5, "2020-02-04", "Revert r4", &undone));
    workspace.ok(&["ingest", "more"]);
    let shown = workspace.ok(&["show", "lenght"]).stdout;
    assert!(shown.contains("rejected") && shown.contains("r4 by dev [reverted]"), "{shown}");
}

#[test]
fn show_is_brief_unless_asked_for_all() {
    let workspace = Workspace::new();
    let commit = |revision| {
        let diff = fix(&format!("{revision}.c"), "recieve", "receive");
        commit_mail("tools", revision, "2020-02-03", "Fix a typo", &diff)
    };
    workspace.ingest(&[1, 2, 3, 4, 5, 6].map(commit));
    assert!(workspace.ok(&["show", "recieve"]).stdout.contains("and 2 more changes"));
    assert_eq!(workspace.ok(&["show", "recieve", "--all"]).stdout.matches(" by dev").count(), 6);
}

#[test]
fn the_prompt_stores_each_answer() {
    for (answers, expected) in [
        ("a\nr\n", "accept acount->account\nreject lenght->length\n"),
        ("s\nW\n", "reject lenght\n"),
        ("what?\na\nq\n", "accept acount->account\n"),
        ("r\nu\nu\ns\na\n", "accept lenght->length\n"),
        ("r", "reject acount->account\n"),
        ("", ""),
    ] {
        let workspace = mined();
        let shown = answer(&workspace, answers);
        assert!(shown.contains("(1 of 2) acount -> account") && shown.contains("Keep the acount"));
        assert_eq!(decisions(&workspace), expected, "{answers:?}");
        assert_eq!(exported(&workspace).contains("lenght"), !expected.contains("reject lenght"));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_the_prompt_keeps_the_answers_and_applies_them() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let workspace = mined();
    doubt(&workspace);
    let mut command = workspace.command(&["review", "--quiet"]);
    let mut review = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = review.stdin.take().unwrap();
    keyboard.write_all(b"r\n").unwrap();
    let mut screen = BufReader::new(review.stdout.take().unwrap()).lines();
    assert!(screen.any(|line| line.unwrap().starts_with("(2 of 2)")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", review.id())]).status().unwrap();
    assert_eq!(review.wait().unwrap().code(), Some(130));
    assert_eq!(exported(&workspace), "lenght->length recieve->receive ");
}

#[test]
fn undo_at_the_prompt_brings_back_the_decisions_that_an_answer_replaced() {
    let workspace = mined();
    workspace.ok(&["review", "accept", "acount", "amount"]);
    answer(&workspace, "w\nu\nq\n");
    assert_eq!(decisions(&workspace), "accept acount->amount\n");
}

#[test]
fn a_decision_outranks_the_miner_until_it_is_undone() {
    let workspace = mined();
    let before = exported(&workspace);
    workspace.ok(&["review", "accept", "form", "from"]);
    workspace.ok(&["review", "accept", "Pyhton", "Python"]);
    workspace.ok(&["review", "reject", "recieve", "receive"]);
    workspace.ok(&["review", "reject", "acount"]);
    assert_eq!(exported(&workspace), "form->from lenght->length pyhton->Python ");
    assert!(workspace.ok(&["show", "acount"]).stdout.contains("Why: a review rejected it"));

    for words in [&["form", "from"][..], &["pyhton", "python"], &["recieve"], &["acount"]] {
        workspace.ok(&[&["review", "undo"], words].concat());
    }
    assert_eq!(exported(&workspace), before);
    assert_eq!(workspace.run(&["review", "undo", "acount"]).code, Some(1));
    assert_eq!(workspace.run(&["review", "accept", "same", "Same"]).code, Some(2));
}

#[test]
fn a_pair_has_one_decision_whatever_its_capitals() {
    let workspace = mined();
    workspace.ok(&["review", "accept", "angstorm", "Ångström"]);
    assert!(workspace.ok(&["show", "ångström"]).stdout.starts_with("angstorm -> "));
    workspace.ok(&["review", "reject", "angstorm", "ångström"]);
    assert_eq!(decisions(&workspace), "reject angstorm->ångström\n");
}

#[test]
fn decisions_survive_ingest_learn_and_forget() {
    let workspace = mined();
    workspace.ok(&["review", "reject", "recieve"]);
    workspace.ok(&["review", "accept", "form", "from"]);
    for arguments in [&["learn"][..], &["forget", "list.mbox"], &["ingest", "list.mbox"]] {
        workspace.ok(arguments);
        let words = exported(&workspace);
        assert!(words.contains("form->from") && !words.contains("recieve"), "{arguments:?}");
    }
}

#[test]
fn decisions_go_through_a_text_file() {
    let ours = mined();
    let theirs = mined();
    let text = "reject acount\naccept acount->amount\naccept alot->a lot\nreject lenght->length\n";
    ours.write("team.txt", format!("# Agreed.\r\n\r\n{}", text.replace('\n', " # why\r\n")));
    ours.ok(&["review", "import", "team.txt"]);
    ours.ok(&["review", "export", "-o", "team.txt"]);
    assert_eq!(ours.read("team.txt"), text);

    theirs.ok(&["review", "reject", "recieve"]);
    theirs.run_with_input(&["review", "import", "-"], text);
    assert_eq!(decisions(&theirs), format!("{text}reject recieve\n"));
    theirs.run_with_input(&["review", "import", "-", "--replace"], text);
    assert_eq!((decisions(&theirs), exported(&theirs)), (text.into(), exported(&ours)));
}

#[test]
fn a_bad_line_imports_nothing() {
    let workspace = mined();
    workspace.ok(&["review", "reject", "recieve"]);
    for line in ["accept teh", "keep teh->the", "reject teh the", "accept ->the"] {
        workspace.write("team.txt", format!("reject acount\n{line}\n"));
        let run = workspace.run(&["review", "import", "team.txt", "--replace"]);
        assert!(run.code == Some(1) && run.stderr.contains("team.txt: line 2: "), "{}", run.stderr);
        assert_eq!(decisions(&workspace), "reject recieve\n");
    }
}
