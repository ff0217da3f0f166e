//! The language server. It has no judgement of its own: it hands the editor's texts to the checker,
//! and gives the findings back as diagnostics and code actions.
//!
//! One thread reads the editor's messages, and a pool of threads counts projects. Both send an
//! [`Event`] to the server's own thread, which does all else.

mod actions;
mod client;
mod document;
mod positions;
mod projects;
mod protocol;
mod server;
mod transport;
mod workspace;

use anyhow::Result;
use std::sync::mpsc;
use std::{io, thread};
use typomine_check::{Location, Project, Settings};

enum Event {
    Message(lsp_server::Message),
    /// The editor sent something that is no message, for this cause.
    Garbled(String),
    /// The editor has closed the server's input.
    Closed,
    /// A look at a tree has ended. It gives `None` if the tree has not changed.
    Looked(Location, Option<Box<Reading>>),
}

/// A tree that was read, with the stamp that it had just before.
struct Reading {
    stamp: Option<u64>,
    project: Result<Project>,
}

/// Serves one editor on standard input and output. Returns whether it asked the server to shut down
/// before it left.
pub fn serve(settings: Settings) -> Result<bool> {
    let (sender, events) = mpsc::channel();
    let projects = projects::Projects::new(settings.clone(), sender.clone())?;
    thread::spawn(move || transport::read_all(&mut io::stdin().lock(), &sender));
    Ok(server::Server::new(workspace::Workspace::new(settings, projects)).run(&events))
}
