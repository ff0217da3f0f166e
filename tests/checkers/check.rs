//! The recipes of `check`, as the manual gives them.

use crate::planted::{GUIDE, plant};
use crate::support::Workspace;
use crate::{assert_prints, check, commit, follow, run};

const CHECK: &str = include_str!("../../docs/check.md");

const NEW_TYPO: &str = "\nEach task has a seperate buffer for its results.\n";

/// A project whose old typos are committed, and whose guide has gained a new one.
fn project() -> Workspace {
    let work = Workspace::new();
    plant(&work, ".");
    commit(&work, "Add the guide", &["."]);
    check(&work, "git update-ref refs/remotes/origin/main HEAD").said(0, &[]);
    work.write("docs/guide.md", format!("{GUIDE}{NEW_TYPO}"));
    work
}

#[test]
fn the_recipe_for_ci_stops_only_the_new_typo() {
    let work = project();
    commit(&work, "Describe the buffer", &["."]);
    let failed = follow(&work, CHECK, "Stop new typos in CI");
    assert_prints(failed.said(3, &[]), &["seperate"], &["recieve"]);
    let step = CHECK.lines().find_map(|line| line.strip_prefix("- run: ")).unwrap();
    let annotated = run(&work, "sh", &["-c", &format!("GITHUB_BASE_REF=main; {step}")]);
    assert_prints(annotated.said(3, &[]), &["::warning file=docs/guide.md,line=9,"], &["recieve"]);
    check(&work, "typomine check --base origin/main --write").said(0, &[]);
    follow(&work, CHECK, "Stop new typos in CI").said(0, &[]);
}

#[test]
fn the_hook_stops_only_the_new_typo() {
    let work = project();
    follow(&work, CHECK, "Stop new typos in a hook").said(0, &[]);
    let commit_all = "git -c user.name=Dev -c user.email=dev@example.org commit -am Buffer";
    let refused = check(&work, commit_all);
    assert!(!refused.said(1, &["`seperate` should be"]).stderr.contains("recieve"));
    work.write("docs/guide.md", format!("{GUIDE}{}", NEW_TYPO.replace("seperate", "separate")));
    check(&work, commit_all).said(0, &[]);
}
