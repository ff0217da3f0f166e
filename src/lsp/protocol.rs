//! The few types of the Language Server Protocol that the server reads.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use url::Url;

/// A place in a text. Both numbers count from 0, and the second in units of the agreed encoding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// The name of a document or folder, as the editor spells it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uri(pub String);

impl Uri {
    /// The absolute path, if this names a file or folder of this machine.
    pub fn path(&self) -> Option<PathBuf> {
        Url::parse(&self.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
    }
}

/// A document or a workspace folder.
#[derive(Deserialize)]
pub struct Named {
    pub uri: Uri,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Initialize {
    #[serde(default)]
    pub capabilities: serde_json::Value,
    pub root_uri: Option<Uri>,
    pub workspace_folders: Option<Vec<Named>>,
}

/// The parameters of a notification about one document, which is described by a `T`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct About<T> {
    pub text_document: T,
}

#[derive(Deserialize)]
pub struct Opened {
    pub uri: Uri,
    pub version: i64,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Versioned {
    pub uri: Uri,
    pub version: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DidChange {
    pub text_document: Versioned,
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Change {
    /// The server asks for whole texts, which have no range.
    pub range: Option<Range>,
    pub text: String,
}

#[derive(Deserialize)]
pub struct DidChangeFolders {
    pub event: FolderChanges,
}

#[derive(Deserialize)]
pub struct FolderChanges {
    pub added: Vec<Named>,
    pub removed: Vec<Named>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CodeActions {
    pub text_document: Named,
    pub range: Range,
    #[serde(default)]
    pub context: ActionContext,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActionContext {
    only: Option<Vec<String>>,
    trigger_kind: Option<u8>,
}

impl ActionContext {
    /// Whether actions of this kind are wanted. To ask for `source` is to ask for `source.fixAll` too.
    pub fn wants(&self, kind: &str) -> bool {
        let covers = |asked: &String| format!("{kind}.").starts_with(&format!("{asked}."));
        self.only.as_ref().is_none_or(|only| only.iter().any(covers))
    }

    /// Whether the editor asks only because the cursor has moved.
    pub fn is_in_passing(&self) -> bool {
        const AUTOMATIC: u8 = 2;
        self.only.is_none() && self.trigger_kind == Some(AUTOMATIC)
    }
}

#[derive(Deserialize)]
pub struct ExecuteCommand {
    pub command: String,
    /// The document, and the word or phrase that is accepted.
    pub arguments: (Uri, String),
}
