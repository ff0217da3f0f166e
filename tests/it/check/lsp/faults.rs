//! The server goes on after whatever an editor sends.

use super::editor::{Editor, PUBLISH, capable, uri, words};
use crate::check::{TYPO, project, typomine_in};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

#[track_caller]
fn assert_refused(editor: &mut Editor, method: &str, code: ErrorCode) {
    assert_eq!(editor.request(method, json!({"textDocument": 1})).unwrap_err().code, code as i32);
}

#[test]
fn a_request_out_of_turn_is_refused_and_the_status_says_whether_it_was_shut_down() {
    let (work, _) = project();
    let mut editor = Editor::spawn(&mut typomine_in(&work, "tree", "lsp"));
    assert_refused(&mut editor, "textDocument/codeAction", ErrorCode::ServerNotInitialized);
    editor.initialize(&[], capable());
    assert_refused(&mut editor, "textDocument/codeAction", ErrorCode::InvalidParams);
    assert_refused(&mut editor, "workspace/executeCommand", ErrorCode::InvalidParams);
    assert_refused(&mut editor, "textDocument/hover", ErrorCode::MethodNotFound);
    assert_eq!(editor.actions("untitled:closed", (0, 0), None).len(), 0);
    assert_eq!(editor.request("shutdown", Value::Null).unwrap(), Value::Null);
    assert_refused(&mut editor, "textDocument/codeAction", ErrorCode::InvalidRequest);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::start(&work).exit(), Some(1));
}

#[test]
fn a_bad_message_costs_no_later_one() {
    let (work, _) = project();
    let mut editor = Editor::start(&work);
    for bad in [
        framed(b"{ not JSON"),
        framed(b"[]"),
        framed(br#"{"method": "textDocument/didOpen", "params": {"textDocument": null}}"#),
        framed(&[b'['; 100_000]),
        b"Content-Length: many\r\n\r\n{}".to_vec(),
        b"no header at all\xff".to_vec(),
    ] {
        editor.send_bytes(&bad);
        assert_eq!(words(&editor.open("untitled:1", TYPO)), "recieve");
    }
    assert_eq!(editor.heard.iter().filter(|note| note.method == "window/logMessage").count(), 4);
    assert_eq!(editor.actions("untitled:1", (u32::MAX, u32::MAX), None).len(), 0);
}

#[test]
fn after_a_lost_message_an_editor_without_versions_gets_no_edits_until_it_sends_the_text() {
    let (work, _) = project();
    let mut editor = Editor::spawn(&mut typomine_in(&work, "tree", "lsp"));
    editor.initialize(&[], json!({}));
    editor.open("untitled:1", TYPO);
    editor.send_bytes(&framed(b"{ not JSON"));
    assert_eq!(editor.actions("untitled:1", (0, 0), None).len(), 0);
    editor.change("untitled:1", TYPO);
    assert_ne!(editor.actions("untitled:1", (0, 0), None).len(), 0);
}

#[test]
fn a_byte_outside_utf_8_counts_as_one_character() {
    let (work, _) = project();
    let mut editor = Editor::start(&work);
    let document = json!({"uri": "untitled:1", "version": 1, "text": format!("Caf@: {TYPO}")});
    let open = json!({"method": "textDocument/didOpen", "params": {"textDocument": document}});
    let body = open.to_string().into_bytes().into_iter();
    editor.send_bytes(&framed(&Vec::from_iter(
        body.map(|byte| if byte == b'@' { 0xe9 } else { byte }),
    )));
    let published = editor.wait_for(PUBLISH, |_| true);
    assert_eq!(published["diagnostics"][0]["range"]["start"]["character"], 22);
}

#[test]
fn a_huge_text_is_left_out_and_a_huge_message_is_passed_over() {
    let (work, _) = project();
    let mut editor = Editor::start(&work);
    let name = uri(work.path("tree/a.md"));
    assert_eq!(words(&editor.open_first(&name, &TYPO.repeat(60_000))), "");
    let is_logged = |note: &lsp_server::Notification| note.params.to_string().contains("too large");
    assert!(editor.heard.iter().any(is_logged));

    editor.send_bytes(&framed(&vec![b' '; (128 << 20) + 1]));
    editor.wait_for_message("window/logMessage", "larger than 128 MiB");
    editor.change(&name, TYPO);
    editor.wait_for_words(&name, "recieve");
}
