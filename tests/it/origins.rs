//! `--origins`: which commit wrote a fixed word, and what becomes of that fact.

use crate::repository::{Repository, text};
use crate::support::{Workspace, typo_mails};

const SENTENCE: &str = "// Wait here until we recieve a whole packet from the peer.\n";

/// Enough lines that a file which keeps them is still the same file.
fn filler(name: &str) -> String {
    (0..20).map(|number| format!("int {name}_{number} = {number};\n")).collect()
}

/// Corrects every `recieve` of the file.
fn correct(repository: &Repository, file: &str) -> String {
    let wrong = std::fs::read_to_string(repository.path.join(file)).unwrap();
    let right = wrong.replace("ecieve", "eceive");
    repository.write(file, right).commit("Fix typos")
}

/// The origin of each typo, in the order of their lines.
#[track_caller]
fn traced(workspace: &Workspace) -> Vec<String> {
    workspace.ok(&["ingest", "--origins", "widget"]);
    origins(workspace)
}

fn origins(workspace: &Workspace) -> Vec<String> {
    assert_eq!(workspace.count("origins"), workspace.count("typos"));
    workspace.rows("SELECT sha FROM origins ORDER BY path, line, sha")
}

#[test]
fn the_word_is_followed_where_blame_stops() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    let code = filler("a");
    repository.write("a.c", &code).commit("Start");
    repository.on("2020-02-01").write("a.c", format!("{code}{SENTENCE}")).commit("Explain");
    repository.git(&["commit", "--amend", "--no-edit", "--author", "Ann <ann@example.org>"]);
    let written = repository.git(&["rev-parse", "HEAD"]);
    repository.write("a.c", format!("{code}    {SENTENCE}")).commit("Indent");
    let wrapped = "/* Wait here until we\r\n * recieve a whole packet from the peer. */\r\n";
    repository.write("a.c", format!("{code}{wrapped}")).commit("Rewrap");
    repository.git(&["mv", "a.c", "b.c"]);
    repository.commit("Rename");
    repository.git(&["rm", "--quiet", "b.c"]);
    repository.write("src/c.c", format!("int x;\n{code}// Recieve all of it.\n")).commit("Reword");
    correct(repository.on("2020-03-02"), "src/c.c");

    workspace.run(&["ingest", "--origins", "widget"]).said(0, &["1 of 1 typo"]);
    assert_eq!(
        workspace.rows("SELECT misspelling, path, line, sha, author, date, days FROM origins"),
        [format!("recieve|src/c.c|22|{written}|Ann|2020-02-01T13:00:00Z|29")]
    );
}

#[test]
fn text_is_followed_into_another_file_and_a_fix_may_rename() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    let [a, b] = ["a", "b"].map(filler);
    let written = repository.write("a.c", format!("{SENTENCE}{a}")).write("b.c", &b).commit("Add");
    repository.write("a.c", &a).write("b.c", format!("{b}{SENTENCE}")).commit("Move");
    repository.git(&["mv", "b.c", "c.c"]);
    correct(&repository, "c.c");
    assert_eq!(traced(&workspace), [written]);
}

#[test]
fn each_copy_of_a_word_has_its_own_origin() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    let code = filler("a");
    let doomed = "// Old clients never recieve anything.\n";
    let first =
        repository.write("a.c", format!("{SENTENCE}{code}")).write("b.c", doomed).commit("Add");
    let another = "// Servers recieve requests in turn.\n";
    repository.write("a.c", format!("{SENTENCE}{code}{another}")).write("b.c", "\n");
    let second = repository.commit("Say more here, and less there");
    correct(&repository, "a.c");
    assert_eq!(traced(&workspace), [first, second]);
}

#[test]
fn a_second_copy_in_the_same_text_is_written_by_the_commit_that_adds_it() {
    let code = filler("a");
    for (path, later, is_new_first) in [
        (
            "a.c",
            "// Wait here until we recieve a whole packet from the peer, or recieve none.\n",
            false,
        ),
        ("a.c", "// To recieve, wait here until we recieve a whole packet from the peer.\n", true),
        (
            "a.c",
            "/* Wait here until we recieve\n * a whole packet.\n * Then recieve more. */\n",
            false,
        ),
        (
            "b.c",
            "// Wait here until we recieve a whole packet, or recieve a whole packet from it.\n",
            false,
        ),
    ] {
        let workspace = Workspace::new();
        let repository = Repository::new(&workspace, "widget");
        repository.write("b.c", filler("b")).write("a.c", format!("{SENTENCE}{code}"));
        let first = repository.commit("Add");
        let rest = if path == "a.c" { code.clone() } else { filler("b") };
        let second =
            repository.write("a.c", &code).write(path, [later, &rest].concat()).commit("More");
        // Each copy is fixed alone, so that the first fix is traced while the other copy stands.
        let half_right = later.replacen("ecieve", "eceive", 1);
        repository.on("2020-05-01").write(path, half_right + &rest).commit("Fix a typo");
        workspace.ok(&["ingest", "--origins", "widget"]);
        correct(repository.on("2020-06-01"), path);
        workspace.ok(&["ingest", "widget"]);
        let expected = if is_new_first { [second, first] } else { [first, second] };
        assert_eq!(workspace.rows("SELECT sha FROM origins ORDER BY days"), expected, "{later}");
    }
}

#[test]
fn two_copies_that_one_commit_fixes_keep_their_own_origins() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    let first = repository.write("a.c", "// We recieve it.\n").commit("Add");
    let second = repository.write("a.c", "// We recieve it, and recieve more.\n").commit("More");
    correct(&repository, "a.c");
    let mut found = traced(&workspace);
    let mut expected = [first, second];
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn many_equal_lines_that_are_indented_together_keep_their_origin() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    let written = repository.write("a.c", SENTENCE.repeat(40)).commit("Add");
    repository.write("a.c", format!("\t{SENTENCE}").repeat(40)).commit("Indent");
    correct(&repository, "a.c");
    assert_eq!(traced(&workspace), vec![written; 40]);
}

#[test]
fn a_word_that_came_back_or_replaced_a_longer_one_is_written_anew() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    repository.write("a.c", text("argumentation")).commit("Add");
    let first = repository.write("a.c", text("argumen")).commit("Shorten");
    repository.write("a.c", text("argument")).commit("Fix a typo");
    let second = repository.on("2020-06-01").write("a.c", text("argumen")).commit("Tidy");
    repository.write("a.c", text("argument")).commit("Fix the typo again");
    workspace.ok(&["ingest", "--origins", "widget"]);
    assert_eq!(workspace.rows("SELECT sha FROM origins ORDER BY date"), [first, second]);
}

#[test]
fn a_merge_is_not_the_origin_of_what_its_branch_wrote() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    let code = filler("a");
    repository.write("a.c", &code).commit("Start");
    repository.git(&["checkout", "-b", "side"]);
    let written = repository.write("a.c", format!("{code}{SENTENCE}")).commit("Explain");
    repository.git(&["checkout", "main"]);
    repository.git(&["mv", "a.c", "b.c"]);
    repository.write("b.c", format!("int x;\n{code}")).commit("Rename");
    repository.git(&["merge", "--no-edit", "side"]);
    correct(&repository, "b.c");
    assert_eq!(traced(&workspace), [written]);
}

/// A word that is written in the first commit of four, and fixed in the last.
fn short_history(workspace: &Workspace) -> (Repository, String) {
    let repository = Repository::new(workspace, "widget");
    let written = repository.write("a.c", SENTENCE).commit("Add");
    repository.write("a.c", format!("int x;\n{SENTENCE}")).commit("Declare");
    repository.commit("Wait");
    correct(&repository, "a.c");
    (repository, written)
}

#[test]
fn what_a_shallow_clone_lacks_is_null_until_it_is_deepened() {
    let workspace = Workspace::new();
    let (repository, written) = short_history(&workspace);
    let clone = repository.clone_as("shallow", &["--depth=3"]);
    workspace.run(&["ingest", "--origins", "shallow"]).said(0, &["0 of 1 typo"]);
    assert_eq!(workspace.rows("SELECT sha, author, date, days FROM origins"), ["|||"]);
    clone.git(&["fetch", "--unshallow"]);
    workspace.ok(&["ingest", "--origins", "shallow"]);
    assert_eq!(origins(&workspace), [written]);
}

#[test]
fn origins_follow_a_graft_only_while_it_stands() {
    for is_replacement in [true, false] {
        let workspace = Workspace::new();
        let repository = Repository::new(&workspace, "widget");
        let older = repository.write("a.c", SENTENCE).commit("Write it in the old system");
        repository.git(&["checkout", "--orphan", "new"]);
        let root = repository.commit("Import");
        correct(&repository, "a.c");
        assert_eq!(traced(&workspace), [root.as_str()]);

        let grafts = repository.path.join(".git/info/grafts");
        match is_replacement {
            true => drop(repository.git(&["replace", "--graft", &root, &older])),
            false => drop(workspace.write(&grafts, format!("{root} {older}\n"))),
        }
        assert_eq!(traced(&workspace), [older]);
        match is_replacement {
            true => drop(repository.git(&["replace", "--delete", &root])),
            false => std::fs::remove_file(grafts).unwrap(),
        }
        workspace.ok(&["ingest", "widget"]);
        assert_eq!(origins(&workspace), [root]);
    }
}

#[test]
fn an_origin_that_only_a_graft_led_to_goes_with_the_graft() {
    let workspace = Workspace::new();
    let (repository, written) = short_history(&workspace);
    let waiting = repository.git(&["rev-parse", "HEAD~1"]);
    std::fs::remove_file(repository.object_file("HEAD~2")).unwrap();
    let grafts = workspace.write("widget/.git/info/grafts", format!("{waiting} {written}\n"));
    assert_eq!(traced(&workspace), [written]);
    std::fs::remove_file(grafts).unwrap();
    assert_eq!(traced(&workspace), [""]);
}

#[test]
fn a_missing_version_of_the_file_or_mail_gives_null() {
    let workspace = Workspace::new();
    let (repository, written) = short_history(&workspace);
    std::fs::remove_file(repository.object_file(&format!("{written}:a.c"))).unwrap();
    workspace.write("list.mbox", typo_mails([1]).concat());
    workspace.ok(&["ingest", "--origins", "widget", "list.mbox"]);
    assert_eq!(origins(&workspace), ["", ""]);
}

#[test]
fn origins_are_added_later_and_then_kept_up() {
    let workspace = Workspace::new();
    let (repository, written) = short_history(&workspace);
    workspace.ok(&["ingest", "--since", "2020", "widget"]);
    assert_eq!(origins(&workspace), [""]);
    assert_eq!(traced(&workspace), [written.as_str()]);
    let fix = repository.fix("b.c", "lenght", "length", "Fix a typo");
    workspace.ok(&["ingest", "--all-commits", "widget"]);
    assert_eq!(origins(&workspace), [written, repository.git(&["rev-parse", &format!("{fix}^")])]);
}

#[test]
fn origins_outlive_learn_and_merge_and_go_with_their_source() {
    let workspace = Workspace::new();
    let (repository, written) = short_history(&workspace);
    repository.clone_as("fork", &[]);
    workspace.ok(&["--db", "shard.db", "ingest", "--origins", "widget"]);
    std::fs::remove_dir_all(&repository.path).unwrap();
    workspace.ok(&["--db", "shard.db", "learn"]);
    workspace.ok(&["ingest", "fork"]);
    for _ in 0..2 {
        workspace.ok(&["merge", "shard.db"]);
        assert_eq!(origins(&workspace), [written.as_str()]);
    }
    workspace.ok(&["forget", "widget"]);
    assert_eq!(origins(&workspace), [""]);
    assert_eq!(workspace.count("_origin") + workspace.count("_traced"), 0);
}

#[test]
fn the_queries_count_each_written_typo_once() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "widget");
    repository
        .on("2018-01-01")
        .write("a.c", SENTENCE.repeat(3))
        .write("b.txt", "It has no lenght at all.\n");
    repository.write("c.c", text("seperate")).commit("Add");
    correct(repository.on("2018-01-03"), "a.c");
    repository.on("2018-03-02").write("c.c", text("separate")).commit("Fix a typo");
    repository.on("2020-01-02").write("b.txt", "It has no length at all.\n").git(&["add", "."]);
    repository.git(&["commit", "--message=Fix the last typo", "--author=Ann <ann@example.org>"]);
    workspace.ok(&["ingest", "--origins", "widget"]);

    let answer = |name| workspace.ok(&["sql", "--name", name, "--format", "csv"]).stdout;
    let rows = |name| answer(name).lines().skip(1).map(str::to_owned).collect::<Vec<_>>();
    let mut spans = rows("lifetime");
    assert_eq!(spans.len(), 9);
    spans.retain(|row| !row.contains(",0,0.0,"));
    let expected = [
        "1 to 6 days,1,1,33.3,33.3",
        "1 to 6 months,30,1,33.3,66.7",
        "2 to 5 years,730,1,33.3,100.0",
    ];
    assert_eq!(spans, expected);
    assert_eq!(
        rows("lifetime-by-context"),
        ["comment,2,2,2,60,2,2,100.0", "prose,1,731,731,731,1,1,100.0"]
    );
    assert_eq!(rows("lifetime-by-project"), ["widget,3,2,60,731,66.7,3,3,100.0"]);
    assert_eq!(rows("lifetime-overall"), ["3,2,60,731,3,3,100.0"]);
    assert_eq!(rows("self-fixed"), ["its author,2,66.7,2", "someone else,1,33.3,731"]);
    assert_eq!(rows("written-by-year"), ["2018,3,2,3,2,666.7", "2020,1,1,0,0,0.0"]);
}
