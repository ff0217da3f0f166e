//! The code actions of the server.

use super::editor::{Editor, applied, uri};
use crate::check::{OTHER_TYPO, RIGHT, TYPO, check, project, typomine_in};
use serde_json::{Value, json};

fn titles(actions: &[Value]) -> Vec<&str> {
    actions.iter().map(|action| action["title"].as_str().unwrap()).collect()
}

/// Runs the command of the action with this title.
#[track_caller]
fn execute(editor: &mut Editor, actions: &[Value], title: &str) {
    let action = actions.iter().find(|action| action["title"] == title);
    let command = action.unwrap_or_else(|| panic!("{:?}", titles(actions)))["command"].clone();
    editor.request("workspace/executeCommand", command).unwrap();
}

#[test]
fn a_correction_is_an_edit_of_one_version_and_no_file_is_written() {
    let (work, repository) = project();
    let text = format!("😀 {TYPO}Keep the the answer of the server.\n");
    repository.write("a.md", &text).commit("Add");
    let name = uri(work.path("tree/a.md"));
    let mut editor = Editor::start(&work);
    let version = editor.open_first(&name, &text)["version"].take();
    let actions = editor.actions(&name, (0, 20), Some("quickfix"));
    let accepts = ["Accept `recieve` in this project", "Accept `recieve` in all my projects"];
    assert_eq!(titles(&actions), ["Change `recieve` to `receive`", accepts[0], accepts[1]]);
    assert_eq!(applied(&text, &actions[0]), text.replace("recieve", "receive"));
    assert_eq!(actions[0]["edit"]["documentChanges"][0]["textDocument"]["version"], version);

    let removal = editor.actions(&name, (1, 0), None).remove(0);
    assert_eq!(removal["title"], "Remove `the`");
    assert_eq!(applied(&text, &removal), text.replace("the the", "the"));
    assert_eq!(repository.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn an_editor_without_versions_gets_a_plain_edit() {
    let (work, _) = project();
    let mut editor = Editor::spawn(&mut typomine_in(&work, "tree", "lsp"));
    editor.initialize(&[], json!({}));
    editor.open("untitled:1", TYPO);
    let actions = editor.actions("untitled:1", (0, 16), None);
    assert_eq!(actions[0]["edit"]["changes"]["untitled:1"][0]["newText"], "receive");
    // A text with no name has no project, and may be code.
    assert_eq!(titles(&actions[1..]), ["Accept `recieve` in all my projects"]);
}

#[test]
fn fix_all_makes_the_changes_that_write_makes() {
    let (work, repository) = project();
    let text = format!(
        "// {TYPO}// Keep the the answer here.\nint recieve_all;\nchar *text = \"{}\";\n",
        OTHER_TYPO.trim()
    );
    let mut editor = Editor::start(&work);
    let name = uri(work.path("tree/a.c"));
    editor.open_first(&name, &text);
    let actions = editor.actions(&name, (3, 0), Some("source"));
    assert_eq!(titles(&actions), ["Apply 2 automatic corrections"]);

    let held = uri(work.path("tree/testdata/a.c"));
    editor.open(&held, &text);
    assert_eq!(editor.actions(&held, (0, 0), Some("source.fixAll")).len(), 0);

    repository.write("a.c", &text);
    check(&work, "--write");
    assert_eq!(applied(&text, &actions[0]), work.read("tree/a.c"));
}

#[test]
fn a_name_gets_its_corrected_spelling_and_the_editor_does_the_renaming() {
    let (work, _) = project();
    let text = "void recieveAnswer();\nvoid run() { recieveAnswer(); }\n";
    let name = uri(work.path("tree/a.c"));
    let mut editor = Editor::start(&work);
    let message = editor.open_first(&name, text)["diagnostics"][0]["message"].take();
    let message = message.as_str().unwrap();
    assert!(message.starts_with("`recieve` should be `receive`. People made this"), "{message}");
    assert!(message.ends_with(" fixes. Rename `recieveAnswer` to `receiveAnswer`."), "{message}");
    let action = editor.actions(&name, (0, 6), None).remove(0);
    assert_eq!(action["title"], "Write `receiveAnswer` at this place only");
    assert_eq!(action["isPreferred"], false);
    assert_eq!(applied(text, &action), text.replacen("recieve", "receive", 1));

    let [old, new] =
        ["seperate", "separate"].map(|word| uri(work.path(format!("tree/{word}_queue.md"))));
    editor.open(&old, RIGHT);
    let rename = json!([{"kind": "rename", "oldUri": old, "newUri": new}]);
    assert_eq!(editor.actions(&old, (0, 0), None)[0]["edit"]["documentChanges"], rename);
}

#[test]
fn a_word_or_phrase_is_accepted_for_the_project_or_for_the_user() {
    let (work, repository) = project();
    repository.write(".typomine.toml", "# Ours.\naccept = ['kiln']\n");
    let text = format!("{TYPO}{OTHER_TYPO}Keep the the answer of the server.\n");
    let name = uri(work.path("tree/docs/a.md"));
    let mut editor = Editor::start(&work);
    editor.open_first(&name, &text);
    for (line, title, left) in [
        (0, "Accept `recieve` in this project", "seperate the"),
        (1, "Accept `seperate` in all my projects", "the"),
        (2, "Accept `the the` in this project", ""),
    ] {
        let actions = editor.actions(&name, (line, 0), Some("quickfix"));
        execute(&mut editor, &actions, title);
        let fixes = editor.actions(&name, (0, 0), Some("source.fixAll"));
        assert!(fixes.iter().all(|fix| applied(&text, fix).starts_with(TYPO)));
        editor.wait_for_words(&name, left);
    }
    let own = "# Ours.\naccept = ['kiln', \"recieve\", \"the the\"]\n";
    assert_eq!(work.read("tree/.typomine.toml"), own);
    assert_eq!(work.read("typomine/config.toml"), "accept = [\"seperate\"]\n");
}

#[cfg(unix)]
#[test]
fn a_word_is_not_accepted_through_a_link_of_the_project() {
    let (work, _) = project();
    let outside = work.write("outside.toml", "");
    std::os::unix::fs::symlink(outside, work.path("tree/.typomine.toml")).unwrap();
    let name = uri(work.path("tree/a.md"));
    let mut editor = Editor::start(&work);
    editor.open_first(&name, TYPO);
    let actions = editor.actions(&name, (0, 0), None);
    execute(&mut editor, &actions, "Accept `recieve` in this project");
    let message = editor.heard.last().unwrap().params["message"].as_str().unwrap();
    assert!(message.ends_with(".typomine.toml: it is a link, or no regular file"), "{message}");
    assert_eq!(work.read("outside.toml"), "");
}
