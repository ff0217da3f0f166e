//! A project that a caller keeps open.

use super::{OTHER_TYPO, RIGHT, TYPO, check, objects, project};
use typomine_check::{Exclusion, Project, Settings};

#[test]
fn an_unsaved_text_gets_the_findings_that_the_command_gives_once_it_is_saved() {
    let (work, repository) = project();
    repository
        .write("a.c", "// Nothing yet.\n")
        .write("b.md", "Read the temperature of the kiln.\n");
    let place = work.path("tree/a.c");
    let mut project = Project::open(&place, Settings::default()).unwrap();
    let text = "// Keep the the temperatrue of the kiln in a log.\nint recieve_all;\n";
    for version in [&format!("// {OTHER_TYPO}"), text] {
        project.set_text(&place, version.into()).unwrap();
    }
    let mut checked = project.check(&place).unwrap().unwrap();
    project.confirm(&mut checked);
    assert_eq!(work.read("tree/a.c"), "// Nothing yet.\n");

    let mut json = Vec::new();
    checked.path = "a.c".into();
    typomine_check::Format::Json.write(&[checked], &[], false, &mut json).unwrap();
    repository.write("a.c", text);
    let run = check(&work, "-f json a.c");
    assert_eq!(objects(&run).len(), 3);
    assert_eq!(String::from_utf8(json).unwrap(), run.stdout);
}

#[test]
fn a_reload_takes_up_the_configuration_and_keeps_the_unsaved_texts() {
    let (work, repository) = project();
    let mut project = Project::open(&repository.path, Settings::default()).unwrap();
    let [guide, message, vendored] =
        ["guide.md", ".git/COMMIT_EDITMSG", "vendor/a.md"].map(|name| repository.path.join(name));
    project.set_text(&guide, format!("{TYPO}{OTHER_TYPO}").into()).unwrap();
    project.set_text(&message, format!("{RIGHT}# {TYPO}").into()).unwrap();
    project.set_text(&vendored, TYPO.into()).unwrap();
    let count =
        |project: &Project, place| project.check(place).unwrap().map(|file| file.findings.len());
    assert_eq!(
        [&guide, &message, &vendored].map(|place| count(&project, place)),
        [Ok(2), Ok(0), Err(Exclusion::Vendored)]
    );

    assert!(project.is_configuration(&work.write("tree/.typomine.toml", "accept = ['recieve']\n")));
    project.reload().unwrap();
    assert_eq!(count(&project, &guide), Ok(1));
    project.forget_text(&guide).unwrap();
    assert_eq!(count(&project, &guide), Ok(0));
    assert!(project.check(&work.path("elsewhere.md")).is_err());
}
