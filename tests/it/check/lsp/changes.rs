//! How the server follows changes of the texts, the files and the configuration.

use super::editor::{Editor, PUBLISH, uri, words};
use crate::check::{OTHER_TYPO, RIGHT, TYPO, project};
use serde_json::json;
use std::fs;

#[test]
fn a_change_of_any_configuration_takes_effect() {
    let (work, repository) = project();
    repository
        .write(".codespellrc", "[codespell]\nignore-words = list.txt\n")
        .write("list.txt", "");
    let name = uri(work.path("tree/docs/a.md"));
    let mut editor = Editor::start(&work);
    editor.open_first(&name, TYPO);
    for (file, text) in [
        ("tree/docs/.typomine.toml", "accept = ['recieve']\n"),
        ("typomine/config.toml", "accept = ['recieve']\n"),
        ("tree/.gitignore", "docs\n"),
    ] {
        let file = work.write(file, text);
        editor.wait_for_words(&name, "");
        fs::remove_file(file).unwrap();
        editor.wait_for_words(&name, "recieve");
    }
    repository.write("list.txt", "recieve\n");
    editor.wait_for_words(&name, "");
}

#[test]
fn a_broken_configuration_is_named_once_and_then_nothing_is_automatic() {
    let (work, repository) = project();
    repository.write(".typomine.toml", "acept = []\n");
    let name = uri(work.path("tree/a.md"));
    let mut editor = Editor::start(&work);
    assert_eq!(words(&editor.open_first(&name, TYPO)), "recieve");
    editor.open(&uri(work.path("tree/b.md")), RIGHT);
    assert_eq!(editor.actions(&name, (0, 0), Some("source.fixAll")).len(), 0);
    let shown =
        Vec::from_iter(editor.heard.iter().filter(|note| note.method == "window/showMessage"));
    assert_eq!(shown.len(), 1);
    assert!(
        shown[0].params["message"]
            .as_str()
            .unwrap()
            .contains(".typomine.toml: unknown field `acept`")
    );

    let own = work.write("typomine/config.toml", "accept = 1\n");
    editor.wait_for_message("window/showMessage", "config.toml");
    editor.wait_for_words(&name, "");
    fs::remove_file(own).unwrap();
    editor.wait_for_words(&name, "recieve");
}

#[test]
fn the_words_of_other_files_count_as_they_are_on_disk_or_in_the_editor() {
    let (work, repository) = project();
    let text = "Keep the answer of the greenhuose in the queue of the greenhouse.\n";
    // A word that stands at so many distinct places is the project's own.
    let letters = ('a'..='z').flat_map(|letter| [format!("{letter}x"), format!("{letter}q")]);
    let jargon = String::from_iter(letters.map(|name| format!("greenhuose {name};\n")));
    let [name, other] = ["tree/a.md", "tree/b.c"].map(|name| uri(work.path(name)));
    let mut editor = Editor::start(&work);
    assert_eq!(words(&editor.open_first(&name, text)), "greenhuose");

    editor.open(&other, &jargon);
    editor.change(&name, text);
    editor.wait_for_words(&name, "");
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": other}}));
    editor.wait_for_words(&name, "greenhuose");
    assert_eq!(words(editor.published(&other)), "");

    repository.write("b.c", jargon);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": name}}));
    editor.wait_for_words(&name, "");
}

#[test]
fn versions_that_were_overtaken_are_not_judged() {
    let (work, _) = project();
    let name = uri(work.path("tree/a.md"));
    let mut editor = Editor::start(&work);
    editor.open_first(&name, RIGHT);
    let mut burst = Vec::new();
    for version in 1000..1500 {
        let text = if version == 1499 { OTHER_TYPO } else { TYPO };
        let document = json!({"uri": name, "version": version});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        let change = lsp_server::Notification { method: "textDocument/didChange".into(), params };
        lsp_server::Message::from(change).write(&mut burst).unwrap();
    }
    editor.send_bytes(&burst);
    let last = editor.wait_for(PUBLISH, |params| params["version"] == 1499);
    assert_eq!(words(&last), "seperate");
    assert!(editor.heard.iter().filter(|note| note.method == PUBLISH).count() < 250);
}
