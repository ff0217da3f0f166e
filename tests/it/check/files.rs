//! Which files a check reads, and which it reports on.

use super::{TYPO, check, check_in, places, places_in, project};
use crate::repository::Repository;
use crate::support::Workspace;

#[test]
fn tracked_hidden_and_new_files_are_read_and_ignored_ones_are_not() {
    let (work, repository) = project();
    repository.write(".gitignore", "out/\n*.txt\n!kept.txt\n*.{md,o}\n").write(".ignore", "*.md\n");
    repository.write("sub/.gitignore", "/local.md\n").write(".git/info/exclude", "mine.md\n");
    work.write("git/ignore", "personal.md\n");
    let read = ".github/a.md kept.txt new.md out/forced.md sub/deep/local.md";
    let ignored = "a.txt mine.md out/built.md personal.md sub/local.md";
    for path in read.split(' ').chain(ignored.split(' ')) {
        repository.write(path, TYPO);
    }
    repository.git(&["add", "--force", "out/forced.md"]);
    assert_eq!(places(&work, "").replace(":1", ""), read);
    check(&work, "--write out/built.md").said(0, &["out/built.md is not checked, because git"]);
    assert_eq!(work.read("tree/out/built.md"), TYPO);
}

#[test]
fn paths_narrow_the_report_and_the_whole_tree_still_counts() {
    let (work, repository) = project();
    for path in ["a.md", "docs/b.md", "docs/c.md", "docs.md"] {
        repository.write(path, TYPO);
    }
    assert_eq!(places(&work, "docs/ ./a.md docs/b.md"), "a.md:1 docs/b.md:1 docs/c.md:1");
    assert_eq!(places_in(&work, "tree/docs", ""), "b.md:1 c.md:1");
    assert_eq!(places_in(&work, "tree/docs", "../a.md"), "../a.md:1");
    assert_eq!(places_in(&work, "", "tree/a.md"), "tree/a.md:1");
    let whole = check(&work, "-f json").stdout;
    let part = check(&work, "-f json a.md").stdout;
    assert!(whole.starts_with(&part), "{whole}{part}");
    repository.write(".valid-words", "recieve\n");
    assert_eq!(places_in(&work, "tree/docs", "b.md"), "");
}

#[test]
fn outside_a_repository_the_folder_is_read_less_what_it_ignores() {
    let work = Workspace::new();
    for path in ["tree/.hidden/a.md", "tree/docs/b.md", "tree/out/c.md"] {
        work.write(path, TYPO);
    }
    work.write("tree/.gitignore", "out\n");
    assert_eq!(places(&work, ""), ".hidden/a.md:1 docs/b.md:1");
    work.write("tree/.valid-words", "recieve\n");
    assert_eq!(places(&work, "docs/b.md"), "");
}

#[test]
fn a_file_in_the_home_folder_is_judged_without_its_neighbours() {
    let work = Workspace::new();
    work.write("home/note.md", TYPO);
    work.write("home/other/_typos.toml", "[");
    work.write("home/other/.valid-words", "recieve\n");
    check_in(&work, "home", "note.md").said(3, &["Checked 1 file."]);
}

#[test]
fn another_repository_inside_is_a_tree_of_its_own() {
    let (work, _repository) = project();
    Repository::new(&work, "tree/inner").write("a.md", TYPO).commit("Start");
    assert_eq!(places(&work, ""), "");
    assert_eq!(places(&work, "inner guide.md"), "inner/a.md:1");
}

#[test]
fn an_ignored_folder_is_checked_from_inside() {
    let (work, repository) = project();
    repository.write(".gitignore", "unpacked\n").write("unpacked/lib/a.md", TYPO);
    assert_eq!(places_in(&work, "tree/unpacked/lib", ""), "a.md:1");
}

#[test]
fn a_bare_repository_and_a_linked_work_tree_give_what_the_checkout_gives() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("b/c.md", TYPO).write("b/.valid-words", "recieve");
    repository.commit("Add notes");
    repository.clone_as("bare.git", &["--bare"]);
    repository.git(&["worktree", "add", "../linked"]);
    assert_eq!(places_in(&work, "", "bare.git"), "a.md:1");
    assert_eq!(places_in(&work, "linked", "--base HEAD~1"), "a.md:1");
    check_in(&work, "", "--write bare.git").said(1, &["a bare repository has no files to write"]);
}

#[test]
fn the_summary_counts_what_was_left_out_by_cause() {
    let (work, repository) = project();
    for path in ["vendor/a.md", "lib/b.md", "made.md", "third_party/own.md"] {
        repository.write(path, TYPO);
    }
    let attributes =
        "lib/** linguist-vendored\nmade.md linguist-generated\nown.md -linguist-vendored\n";
    repository.write(".gitattributes", attributes).write("data.bin", format!("\0{TYPO}"));
    repository.write("huge.md", TYPO.repeat(50_000));
    let summary = "Checked 3 files, and left out 2 vendored, 1 generated, 1 binary, 1 too large.";
    check(&work, "").said(3, &[summary]);
    assert_eq!(places(&work, ""), "third_party/own.md:1");
}
