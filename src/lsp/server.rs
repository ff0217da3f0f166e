//! The server's loop, and what each message of the editor does.

use super::Event;
use super::actions::{self, ACCEPT_FOR_PROJECT, ACCEPT_FOR_USER, FIX_ALL, QUICK_FIX};
use super::client::{Client, Level};
use super::protocol::{About, CodeActions, DidChange, DidChangeFolders, ExecuteCommand};
use super::protocol::{Initialize, Named, Opened};
use super::workspace::Workspace;
use anyhow::{Context, Result, bail};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use serde_json::{Value, from_value, json};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// How often the files of the configuration are polled.
const POLL_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

/// A request for code actions, which waits until all the messages that have come are read.
struct Waiting {
    id: RequestId,
    asked: CodeActions,
    /// The version that its document had.
    version: Option<i64>,
}

pub struct Server {
    workspace: Workspace,
    stage: Stage,
    waiting: Vec<Waiting>,
}

impl Server {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, stage: Stage::Starting, waiting: Vec::new() }
    }

    /// Runs until the editor leaves, and returns whether it shut the server down first.
    ///
    /// All the events that have come are taken up before one text is judged, and again before its
    /// diagnostics are sent. So a version that has been overtaken costs nothing, or at most one verdict.
    pub fn run(mut self, events: &Receiver<Event>) -> bool {
        let mut next_poll = Instant::now() + POLL_EVERY;
        loop {
            let patience = match self.workspace.is_idle() {
                true => next_poll.saturating_duration_since(Instant::now()),
                false => Duration::ZERO,
            };
            for event in events.recv_timeout(patience).into_iter().chain(events.try_iter()) {
                match event {
                    Event::Message(Message::Notification(last)) if last.method == "exit" => {
                        return self.stage == Stage::ShutDown;
                    }
                    Event::Closed => return self.stage == Stage::ShutDown,
                    Event::Message(Message::Request(request)) => self.take_request(request),
                    Event::Message(Message::Notification(note)) => self.take_notification(note),
                    Event::Message(Message::Response(_)) => {}
                    Event::Garbled(cause) => self.workspace.pass_over("a message", &cause),
                    Event::Looked(location, reading) => self.workspace.end_look(&location, reading),
                }
            }
            if Instant::now() >= next_poll {
                self.workspace.follow_configuration();
                self.workspace.drop_unused_projects();
                next_poll = Instant::now() + POLL_EVERY;
            }
            self.workspace.publish();
            self.answer_waiting();
            self.workspace.judge_next();
            self.workspace.start_due_looks();
        }
    }

    fn client(&self) -> &Client {
        &self.workspace.client
    }

    fn take_request(&mut self, request: Request) {
        let Request { id, method, params } = request;
        let outcome = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => {
                from_value(params).map(|editor| self.initialize(editor))
            }
            (Stage::Starting, _) => {
                let cause = "the server is not initialized";
                return self.client().refuse(id, ErrorCode::ServerNotInitialized, cause);
            }
            (Stage::ShutDown, _) | (_, "initialize") => {
                let cause = format!("it is too late for {method}");
                return self.client().refuse(id, ErrorCode::InvalidRequest, &cause);
            }
            (_, "shutdown") => {
                self.answer_waiting();
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, "workspace/executeCommand") => {
                from_value(params).map(|command| self.execute(&command))
            }
            (_, "textDocument/codeAction") => match from_value::<CodeActions>(params) {
                Ok(asked) => {
                    let version = self.version_of(&asked);
                    return self.waiting.push(Waiting { id, asked, version });
                }
                Err(error) => Err(error),
            },
            _ => {
                let cause = format!("the server does not know {method}");
                return self.client().refuse(id, ErrorCode::MethodNotFound, &cause);
            }
        };
        match outcome {
            Ok(result) => self.client().respond(id, result),
            Err(error) => self.client().refuse(id, ErrorCode::InvalidParams, &error.to_string()),
        }
    }

    fn initialize(&mut self, editor: Initialize) -> Value {
        /// The editor sends the whole text with each change, so that a lost message does no lasting harm.
        const WHOLE_TEXTS: u8 = 1;
        self.stage = Stage::Running;
        self.workspace.client = Client::with(&editor.capabilities);
        let root = || Vec::from_iter(editor.root_uri.map(|uri| Named { uri }));
        self.workspace.change_folders(paths(&editor.workspace_folders.unwrap_or_else(root)), &[]);
        json!({
            "serverInfo": {"name": "typomine", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.client().encoding.as_ref(),
                "textDocumentSync": {"openClose": true, "change": WHOLE_TEXTS, "save": true},
                "codeActionProvider": {"codeActionKinds": [QUICK_FIX, FIX_ALL]},
                "executeCommandProvider": {"commands": [ACCEPT_FOR_PROJECT, ACCEPT_FOR_USER]},
                "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            },
        })
    }

    /// Accepts a word or phrase. A failure is shown as a message, since some editors only log the
    /// error of a command.
    fn execute(&mut self, command: &ExecuteCommand) -> Value {
        let ExecuteCommand { command, arguments: (uri, entry) } = command;
        let accept = || {
            let document = self.workspace.document(uri).context("the document is not open")?;
            let list = actions::accept_list(command, document, &self.workspace.settings);
            list.with_context(|| format!("{command} has no list to add to"))?.add(entry)
        };
        match accept() {
            Ok(_) => self.workspace.follow_configuration(),
            Err(error) => self.client().show(Level::Error, &format!("{error:#}")),
        }
        Value::Null
    }

    fn version_of(&self, asked: &CodeActions) -> Option<i64> {
        Some(self.workspace.document(&asked.text_document.uri)?.version)
    }

    fn answer_waiting(&mut self) {
        for Waiting { id, asked, version } in std::mem::take(&mut self.waiting) {
            if self.version_of(&asked) != version {
                self.client().refuse(id, ErrorCode::ContentModified, "the text has changed");
                continue;
            }
            let settings = self.workspace.settings.clone();
            let judged = self.workspace.judged(&asked.text_document.uri);
            let actions = judged.map(|(document, project, client)| {
                actions::code_actions(&asked, document, project, client, &settings)
            });
            self.client().respond(id, actions.unwrap_or_default().into());
        }
    }

    fn take_notification(&mut self, notification: Notification) {
        let Notification { method, params } = notification;
        if self.stage == Stage::Running
            && let Err(error) = self.follow(&method, params)
        {
            self.workspace.pass_over(&method, &error.to_string());
        }
    }

    fn follow(&mut self, method: &str, params: Value) -> Result<()> {
        let workspace = &mut self.workspace;
        match method {
            "textDocument/didOpen" => {
                workspace.open(from_value::<About<Opened>>(params)?.text_document);
            }
            "textDocument/didChange" => {
                let DidChange { text_document, mut content_changes } = from_value(params)?;
                let Some(last) = content_changes.pop().filter(|last| last.range.is_none()) else {
                    bail!("it does not hold the whole text");
                };
                workspace.change(&text_document.uri, text_document.version, last.text);
            }
            "textDocument/didSave" => {
                workspace.save(&from_value::<About<Named>>(params)?.text_document.uri);
            }
            "textDocument/didClose" => {
                workspace.close(&from_value::<About<Named>>(params)?.text_document.uri);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeFolders { event } = from_value(params)?;
                workspace.change_folders(paths(&event.added), &paths(&event.removed));
            }
            _ => {}
        }
        Ok(())
    }
}

fn paths(folders: &[Named]) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| folder.uri.path()).collect()
}
