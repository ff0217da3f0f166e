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
        project.set_text(&place, version.as_bytes()).unwrap();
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
fn after_many_edits_each_file_has_the_probabilities_that_the_command_gives() {
    let (work, repository) = project();
    let header = "// Each copy of the header has the same paramter in it.\n";
    for number in 0..40 {
        repository.write(&format!("copy{number}.c"), header);
    }
    let mut project = Project::open(&repository.path, Settings::default()).unwrap();
    let names = ["a.md", "copy3.c", "guide.md"];
    let lines = [TYPO, RIGHT, header, OTHER_TYPO, "// A kiln will recieve the the bufer.\n"];
    for (round, name) in (0..14).zip(names.iter().cycle()) {
        let text = String::from_iter(lines.into_iter().cycle().skip(round).take(1 + round % 4));
        project.set_text(&repository.path.join(name), text.as_bytes()).unwrap();
        repository.write(name, text);
    }
    let mut json = Vec::new();
    for name in names {
        let mut checked = project.check(&repository.path.join(name)).unwrap().unwrap();
        project.confirm(&mut checked);
        checked.path = name.into();
        typomine_check::Format::Json.write(&[checked], &[], false, &mut json).unwrap();
    }
    let run = check(&work, &format!("-f json {}", names.join(" ")));
    assert!(run.stdout.contains("paramter") && run.stdout.contains("recieve"));
    assert_eq!(String::from_utf8(json).unwrap(), run.stdout);
}

#[test]
fn a_text_is_read_as_its_path_says() {
    let (work, repository) = project();
    let mut project = Project::open(&repository.path, Settings::default()).unwrap();
    let mut count = |name: &str, text: &str| {
        let place = repository.path.join(name);
        project.set_text(&place, text.as_bytes()).unwrap();
        project.check(&place).unwrap().map(|file| file.findings.len())
    };
    assert_eq!(count("guide.md", &format!("{TYPO}{OTHER_TYPO}")), Ok(2));
    assert_eq!(count(".git/COMMIT_EDITMSG", &format!("{RIGHT}# {TYPO}")), Ok(0));
    assert_eq!(count("vendor/a.md", TYPO), Err(Exclusion::Vendored));
    assert!(project.check(&work.path("elsewhere.md")).is_err());
}
