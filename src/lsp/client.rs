//! The editor: what it can do, and the messages that are sent to it.

use super::positions::Encoding;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};
use std::io;
use typomine_text::printable;

#[derive(Default)]
pub struct Client {
    pub encoding: Encoding,
    /// Whether an edit may name the version of the text that it was made for.
    pub takes_versioned_edits: bool,
    pub renames_files: bool,
    shows_progress: bool,
    /// The number of requests that were sent.
    requests: i32,
}

/// How loudly the editor shows a message. The numbers are the protocol's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error = 1,
    Warning = 2,
}

/// A sign of work under way, which the editor shows until it is ended.
pub struct Progress(Option<i32>);

impl Client {
    pub fn with(capabilities: &Value) -> Self {
        let texts = |pointer: &str| {
            let list = capabilities.pointer(pointer).and_then(Value::as_array);
            list.into_iter().flatten().filter_map(Value::as_str)
        };
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let encoding = texts("/general/positionEncodings").find_map(|name| name.parse().ok());
        let mut operations = texts("/workspace/workspaceEdit/resourceOperations");
        Self {
            encoding: encoding.unwrap_or_default(),
            takes_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            renames_files: operations.any(|operation| operation == "rename"),
            shows_progress: has("/window/workDoneProgress"),
            requests: 0,
        }
    }

    pub fn respond(&self, id: RequestId, result: Value) {
        send(Response::new_ok(id, result));
    }

    pub fn refuse(&self, id: RequestId, code: ErrorCode, cause: &str) {
        send(Response::new_err(id, code as i32, printable(cause).into_owned()));
    }

    pub fn notify(&self, method: &str, params: Value) {
        send(Notification { method: method.into(), params });
    }

    /// Puts a message before the user.
    pub fn show(&self, level: Level, text: &str) {
        let message = format!("typomine: {}", printable(text));
        self.notify("window/showMessage", json!({"type": level as u8, "message": message}));
    }

    /// Writes a message to the editor's log.
    pub fn log(&self, text: &str) {
        let params = json!({"type": Level::Warning as u8, "message": printable(text)});
        self.notify("window/logMessage", params);
    }

    pub fn begin_progress(&mut self, title: &str) -> Progress {
        if !self.shows_progress {
            return Progress(None);
        }
        self.requests += 1;
        let token = self.requests;
        let method = "window/workDoneProgress/create".into();
        send(Request { id: token.into(), method, params: json!({"token": token}) });
        let value = json!({"kind": "begin", "title": printable(title)});
        self.notify("$/progress", json!({"token": token, "value": value}));
        Progress(Some(token))
    }

    pub fn end_progress(&self, progress: Progress) {
        if let Progress(Some(token)) = progress {
            self.notify("$/progress", json!({"token": token, "value": {"kind": "end"}}));
        }
    }
}

/// A failure is ignored. It means that the editor is gone, and the end of the input follows.
fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}
