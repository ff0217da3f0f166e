//! `typomine lsp`: which diagnostics it gives.

mod actions;
mod changes;
mod editor;
mod faults;

use super::{OTHER_TYPO, RIGHT, TYPO, check, objects, project, typomine_in};
use crate::repository::Repository;
use editor::{Editor, capable, uri, words};
use serde_json::{Value, json};

#[test]
fn an_unsaved_text_has_the_findings_that_check_gives_once_it_is_saved() {
    let (work, repository) = project();
    let text = "// Keep the the temperatrue of the kiln in a log.\r\nint recieve_all;\r\n";
    let mut editor = Editor::start(&work);
    let published = editor.open_first(&uri(work.path("tree/new folder/a b.c")), text);
    assert!(!work.path("tree/new folder").exists());

    repository.write("new folder/a b.c", text);
    let findings = objects(&check(&work, "-f json"));
    let diagnostics = published["diagnostics"].as_array().unwrap();
    assert_eq!((findings.len(), diagnostics.len()), (3, 3));
    for (finding, diagnostic) in findings.iter().zip(diagnostics) {
        let from_zero = |key: &str| finding[key].as_u64().unwrap() - 1;
        let position = |key| json!({"line": from_zero("line"), "character": from_zero(key)});
        let range = json!({"start": position("column"), "end": position("end_column")});
        assert_eq!((&diagnostic["range"], &diagnostic["code"]), (&range, &finding["kind"]));
    }
    let reason = findings[0]["reason"].as_str().unwrap();
    assert_eq!(diagnostics[0]["message"], format!("`the` should be removed. {reason}"));
}

#[test]
fn columns_count_in_the_encoding_that_the_editor_prefers() {
    let (work, _) = project();
    for (offered, agreed, column) in [
        (json!(null), "utf-16", 21),
        (json!(["utf-8", "utf-16"]), "utf-8", 24),
        (json!(["other", "utf-32"]), "utf-32", 20),
    ] {
        let mut editor = Editor::spawn(&mut typomine_in(&work, "tree", "lsp --stdio"));
        let server = editor.initialize(&[], json!({"general": {"positionEncodings": offered}}));
        assert_eq!(server["positionEncoding"], agreed);
        let published = editor.open(&uri(work.path("tree/a.md")), &format!("😀 é {TYPO}"));
        let range = &published["diagnostics"][0]["range"];
        assert_eq!(
            [&range["start"]["character"], &range["end"]["character"]],
            [column, column + 7]
        );
    }
}

#[test]
fn a_commit_message_is_checked_without_the_comments_of_its_repository() {
    let (work, repository) = project();
    repository.git(&["worktree", "add", "../linked"]);
    work.write("linked/.typomine.toml", "accept = ['seperate']\n");
    repository.git(&["config", "core.commentChar", ";"]);
    let message = format!("{TYPO}\n{OTHER_TYPO}\n; The server has a temperatrue of its own.\n");
    for (folder, path, expected) in [
        ("tree", ".git/COMMIT_EDITMSG", "recieve seperate"),
        ("linked", ".git/worktrees/linked/COMMIT_EDITMSG", "recieve"),
    ] {
        let mut editor = Editor::spawn(&mut typomine_in(&work, folder, "lsp"));
        editor.initialize(&[], capable());
        assert_eq!(words(&editor.open_first(&uri(repository.path.join(path)), &message)), expected);
    }
}

#[test]
fn each_workspace_folder_is_a_project_of_its_own() {
    let (work, repository) = project();
    repository.write(".typomine.toml", "accept = ['recieve']\n");
    work.write("plain/.typomine.toml", "accept = ['seperate']\n");
    let text = format!("{TYPO}{OTHER_TYPO}");
    let [in_tree, in_plain] = ["tree/a.md", "plain/docs/a.md"].map(|name| uri(work.path(name)));
    let mut editor = Editor::spawn(&mut typomine_in(&work, "", "lsp"));
    editor.initialize(&[&work.path("tree"), &work.path("plain")], capable());
    assert_eq!(words(&editor.open_first(&in_tree, &text)), "seperate");
    assert_eq!(words(&editor.open_first(&in_plain, &text)), "recieve");

    let event = json!({"added": [], "removed": [{"uri": uri(work.path("plain"))}]});
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    editor.wait_for_words(&in_plain, "recieve seperate");
}

#[test]
fn a_text_outside_any_project_is_judged_by_itself() {
    let (work, _) = project();
    let mut editor = Editor::start(&work);
    for name in [&uri(work.path("loose/a.md")), "untitled:Untitled-1", "file://", "no address"] {
        assert_eq!(words(&editor.open(name, TYPO)), "recieve", "{name}");
    }
    assert!(!editor.heard.iter().any(|note| note.method == "$/progress"));

    Repository::new(&work, "other").write(".valid-words", "recieve\n");
    assert_eq!(words(&editor.open_first(&uri(work.path("other/docs/a.md")), TYPO)), "");
}

#[test]
fn what_check_leaves_out_has_no_diagnostics_and_the_log_says_why() {
    let (work, repository) = project();
    repository.write(".gitignore", "build\n").write("docs/.typomine.toml", "exclude = ['old']\n");
    work.write("plain/docs/.gitignore", "*.txt\n");
    let mut editor = Editor::spawn(&mut typomine_in(&work, "", "lsp"));
    editor.initialize(&[&work.path("plain")], json!({}));
    for (name, cause) in [
        ("tree/vendor/a.md", "it is taken for vendored"),
        ("tree/build/a.md", "git ignores it"),
        ("tree/docs/old/a.md", "it is excluded by configuration"),
        ("tree/.git/description", "it belongs to version control"),
        ("plain/docs/a.txt", "a .gitignore file names it"),
    ] {
        let name = uri(work.path(name));
        assert_eq!(words(&editor.open(&name, TYPO)), "");
        let message = Value::from(format!("{name} is not checked, because {cause}"));
        assert!(editor.heard.iter().any(|note| note.params["message"] == message), "{message}");
    }
    assert_eq!(words(&editor.open(&uri(work.path("plain/a.txt")), TYPO)), "recieve");
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_as_the_file_that_it_leads_to() {
    let (work, repository) = project();
    repository.write(".valid-words", "seperate\n");
    std::os::unix::fs::symlink(work.path("tree/guide.md"), work.path("link.md")).unwrap();
    let published = Editor::start(&work)
        .open_first(&uri(work.path("link.md")), &format!("{RIGHT}{TYPO}{OTHER_TYPO}"));
    assert_eq!(words(&published), "recieve");
}

#[cfg(unix)]
#[test]
fn the_first_diagnostics_do_not_wait_for_the_tree_but_follow_its_configuration() {
    use std::os::unix::fs::PermissionsExt;

    let (work, repository) = project();
    repository.write("docs/.typomine.toml", "accept = ['seperate']\n");
    let path = std::env::var("PATH").unwrap();
    let gate = work.path("gate");
    // This git lists no tree until the gate exists.
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *ls-files*) while [ ! -e '{}' ] && [ -e \"$0\" ]; do sleep 0.05; done; esac\n\
         PATH='{path}' exec git \"$@\"\n",
        gate.display()
    );
    std::fs::set_permissions(work.write("bin/git", script), PermissionsExt::from_mode(0o755))
        .unwrap();
    let mut server = typomine_in(&work, "tree", "lsp");
    let mut editor =
        Editor::spawn(server.env("PATH", format!("{}:{path}", work.path("bin").display())));
    editor.initialize(&[], capable());
    let name = uri(work.path("tree/docs/a.md"));
    assert_eq!(words(&editor.open(&name, &format!("{TYPO}{OTHER_TYPO}"))), "recieve");
    assert_eq!(editor.actions(&name, (0, 0), Some("source.fixAll")).len(), 0);

    work.write("gate", "");
    editor.wait_for_project();
    assert_eq!(editor.actions(&name, (0, 0), Some("source.fixAll")).len(), 1);
}
