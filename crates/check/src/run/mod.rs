//! One run of the checker over the user's paths: it opens their trees, judges what was asked for,
//! and works out the corrections.

mod checked;
mod naming;
mod request;
mod texts;
mod unread;

pub use checked::Checked;
pub use request::{Input, Request};

use crate::Settings;
use crate::opener::{Opener, Purpose};
use crate::tree::{self, commit_message};
use anyhow::{Context, Result};
use naming::Naming;
use std::path::PathBuf;
use std::{env, fs};
use texts::{GivenText, TreeWithText};

/// Checks the inputs, whose paths start at the current folder. As for git itself, the environment
/// may name the repository and its index. No file of a tree is written here.
///
/// `progress` is told how many files of a tree have been read, and how many it has.
pub fn check(
    request: &Request,
    settings: &Settings,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Checked> {
    let current = current_folder()?;
    let purpose = if request.lists_files { Purpose::Words } else { Purpose::Files };
    let opener = Opener {
        is_staged: request.is_staged,
        base: request.base.as_deref(),
        progress,
        ..Opener::of_environment(&current, settings, purpose)
    };
    let mut checked = Checked::default();
    let (paths, texts) = sort_inputs(request, &opener, &mut checked.errors);
    let is_absolute = |input: &Input| match input {
        Input::Path(path) | Input::Text { path: Some(path), .. } => path.is_absolute(),
        Input::Text { .. } => false,
    };
    let naming = Naming {
        current: &current,
        project: opener.project(),
        is_typed_absolute: request.inputs.iter().any(is_absolute),
        stand_in: None,
    };
    for (location, paths) in opener.group(paths) {
        let tree = opener.open(&location, &paths);
        tree.and_then(|mut tree| checked.add_tree(&mut tree, request, settings, &naming))
            .with_context(|| format!("cannot check {}", location.root.display()))?;
    }
    for text in texts {
        let TreeWithText { mut tree, path, place } = text.open(&opener)?;
        let naming = Naming { stand_in: Some((&path, &place)), ..naming };
        checked.add_tree(&mut tree, request, settings, &naming)?;
    }
    Ok(checked)
}

/// The current folder, without the links in its path.
pub fn current_folder() -> Result<PathBuf> {
    let current = env::current_dir().and_then(|folder| folder.canonicalize());
    current.context("cannot find the current folder")
}

/// Parts the inputs into the resolved paths in trees, and the texts that are in none.
fn sort_inputs(
    request: &Request,
    opener: &Opener<'_>,
    errors: &mut Vec<anyhow::Error>,
) -> (Vec<PathBuf>, Vec<GivenText>) {
    let mut paths = Vec::new();
    let mut texts = Vec::new();
    let mut add_text = |text: Vec<u8>, path: Option<&PathBuf>| {
        let place = path.map(|path| tree::with_real_folder(&opener.current.join(path)));
        let is_named_so = place.as_deref().is_some_and(commit_message::is_named_so);
        texts.push(GivenText {
            text,
            place,
            is_commit_message: request.are_commit_messages || is_named_so,
        });
    };
    for input in &request.inputs {
        match input {
            Input::Text { text, path } => add_text(text.clone(), path.as_ref()),
            Input::Path(path) => {
                let added = match request.are_commit_messages || commit_message::is_named_so(path) {
                    true => {
                        fs::read(path).map(|text| add_text(text, Some(path))).map_err(Into::into)
                    }
                    false => opener.resolve(path).map(|resolved| paths.push(resolved)),
                };
                errors
                    .extend(added.with_context(|| format!("cannot read {}", path.display())).err());
            }
        }
    }
    (paths, texts)
}
