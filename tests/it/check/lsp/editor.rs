//! A small editor, which speaks to the real server.

use crate::check::typomine_in;
use crate::support::Workspace;
use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// A test that waits for longer than this has hung.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    messages: Receiver<Message>,
    /// The number of the last request or version.
    counter: i32,
    /// Every notification that has been read.
    pub heard: Vec<Notification>,
}

pub fn uri(path: impl AsRef<Path>) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

/// The capabilities of an editor that can do all that the server asks for.
pub fn capable() -> Value {
    let edit = json!({"documentChanges": true, "resourceOperations": ["rename"]});
    json!({"window": {"workDoneProgress": true}, "workspace": {"workspaceEdit": edit}})
}

impl Editor {
    /// Starts a server with the folder `tree` as its workspace.
    pub fn start(work: &Workspace) -> Self {
        let mut editor = Self::spawn(&mut typomine_in(work, "tree", "lsp"));
        editor.initialize(&[&work.path("tree")], capable());
        editor
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(message);
            }
        });
        Self { server, messages, counter: 0, heard: Vec::new() }
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, folders: &[&Path], capabilities: Value) -> Value {
        let folders = Vec::from_iter(folders.iter().map(|path| json!({"uri": uri(path)})));
        let params = json!({"capabilities": capabilities, "workspaceFolders": folders});
        let mut result = self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
        result["capabilities"].take()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification { method: method.into(), params });
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.counter += 1;
        self.send(Request { id: self.counter.into(), method: method.into(), params });
        loop {
            if let Message::Response(response) = self.receive() {
                assert_eq!(response.id, self.counter.into());
                return response.response_result;
            }
        }
    }

    #[track_caller]
    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(PATIENCE);
        let message = message.unwrap_or_else(|error| panic!("{error} after {:#?}", self.heard));
        match &message {
            Message::Notification(notification) => self.heard.push(notification.clone()),
            Message::Request(request) => self.send(Response::new_ok(request.id.clone(), ())),
            Message::Response(_) => {}
        }
        message
    }

    /// Waits for the next notification with this method whose parameters pass a test.
    #[track_caller]
    pub fn wait_for(&mut self, method: &str, passes: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Message::Notification(note) = self.receive()
                && note.method == method
                && passes(&note.params)
            {
                return note.params;
            }
        }
    }

    /// Waits for a message to the user or to the log, which holds this text.
    #[track_caller]
    pub fn wait_for_message(&mut self, method: &str, text: &str) {
        self.wait_for(method, |params| params["message"].as_str().unwrap().contains(text));
    }

    /// Waits until a project has been counted.
    #[track_caller]
    pub fn wait_for_project(&mut self) {
        self.wait_for("$/progress", |params| params["value"]["kind"] == "end");
    }

    /// Waits until a document has diagnostics about exactly these words, with spaces between them.
    #[track_caller]
    pub fn wait_for_words(&mut self, uri: &str, expected: &str) {
        self.wait_for(PUBLISH, |params| params["uri"] == uri && words(params) == expected);
    }

    /// The last diagnostics that have come for a document.
    #[track_caller]
    pub fn published(&self, uri: &str) -> &Value {
        let is_wanted = |note: &&Notification| note.method == PUBLISH && note.params["uri"] == uri;
        &self.heard.iter().rfind(is_wanted).unwrap().params
    }

    /// Opens a document, and returns its first diagnostics.
    #[track_caller]
    pub fn open(&mut self, uri: &str, text: &str) -> Value {
        self.counter += 1;
        let version = self.counter;
        let document = json!({"uri": uri, "languageId": "", "version": version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.wait_for(PUBLISH, |params| params["uri"] == uri && params["version"] == version)
    }

    /// Opens the first document of a project, and returns its diagnostics once that is counted.
    #[track_caller]
    pub fn open_first(&mut self, uri: &str, text: &str) -> Value {
        self.open(uri, text);
        self.wait_for_project();
        self.published(uri).clone()
    }

    /// Gives a document a new text, and returns its version.
    pub fn change(&mut self, uri: &str, text: &str) -> i32 {
        self.counter += 1;
        let document = json!({"uri": uri, "version": self.counter});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
        self.counter
    }

    /// The actions at a line and column, from 0. `only` may name one kind.
    pub fn actions(&mut self, uri: &str, at: (u32, u32), only: Option<&str>) -> Vec<Value> {
        let position = json!({"line": at.0, "character": at.1});
        let params = json!({
            "textDocument": {"uri": uri},
            "range": {"start": position, "end": position},
            "context": {"diagnostics": [], "only": only.map(|kind| [kind])},
        });
        serde_json::from_value(self.request("textDocument/codeAction", params).unwrap()).unwrap()
    }

    /// Sends `exit`, and returns the server's status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let _ = self.server.wait();
    }
}

pub const PUBLISH: &str = "textDocument/publishDiagnostics";

/// The word of each published diagnostic, with spaces between them.
pub fn words(published: &Value) -> String {
    let diagnostics = published["diagnostics"].as_array().unwrap().iter();
    let messages = diagnostics.map(|diagnostic| diagnostic["message"].as_str().unwrap());
    Vec::from_iter(messages.map(|message| message.split('`').nth(1).unwrap())).join(" ")
}

/// A text after the edits of an action, whose columns count units of UTF-16.
pub fn applied(text: &str, action: &Value) -> String {
    let mut units = Vec::from_iter(text.encode_utf16());
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.flat_map(str::encode_utf16).count() + position["character"].as_u64().unwrap() as usize
    };
    for edit in action["edit"]["documentChanges"][0]["edits"].as_array().unwrap().iter().rev() {
        let replaced = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        units.splice(replaced, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}
