//! Words the findings as diagnostics, and what can be done about them as code actions.

use super::client::Client;
use super::document::Document;
use super::positions::Cursor;
use super::protocol::{CodeActions, Range, Uri};
use serde_json::{Value, json};
use typomine_check::{AcceptList, CheckedFile, Edit, Finding, Name, Project, Settings};
use typomine_check::{acceptable, automatic_edits, edits, message};
use typomine_text::{counted, printable};
use url::Url;

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.typomine";

pub const ACCEPT_FOR_PROJECT: &str = "typomine.acceptForProject";
pub const ACCEPT_FOR_USER: &str = "typomine.acceptForUser";

/// The protocol's severity for information, which leaves errors and warnings to the compiler.
const SEVERITY: u8 = 3;

/// A selection gets the actions of at most this many findings, since a longer menu is of no use.
const MOST_FINDINGS: usize = 10;

pub fn diagnostics(file: &CheckedFile, client: &Client) -> Vec<Value> {
    located(file, client).map(|(finding, range)| diagnostic(file, finding, range)).collect()
}

fn located<'a>(
    file: &'a CheckedFile,
    client: &Client,
) -> impl Iterator<Item = (&'a Finding, Range)> {
    let mut cursor = Cursor::new(&file.text, client.encoding);
    file.findings.iter().map(move |finding| (finding, cursor.range(&finding.bytes)))
}

fn diagnostic(file: &CheckedFile, finding: &Finding, range: Range) -> Value {
    let mut text = message(finding);
    if let Some((name, right)) = Name::of(&file.text, finding).zip(finding.corrections.first()) {
        text += &format!(" Rename `{name}` to `{}`.", name.with(right));
    }
    json!({
        "range": range,
        "severity": SEVERITY,
        "source": "typomine",
        "code": finding.kind.as_ref(),
        "message": printable(&text),
    })
}

/// The list that a command adds to, if there is one.
pub fn accept_list(command: &str, document: &Document, settings: &Settings) -> Option<AcceptList> {
    match command {
        ACCEPT_FOR_PROJECT => {
            AcceptList::of_project(&document.footing.placement.location, settings)
        }
        ACCEPT_FOR_USER => AcceptList::of_user(settings),
        _ => None,
    }
}

/// The actions for a part of a document that has been judged.
pub fn code_actions(
    asked: &CodeActions,
    document: &mut Document,
    project: Option<&mut Project>,
    client: &Client,
    settings: &Settings,
) -> Vec<Value> {
    let mut actions = Vec::new();
    // An edit of an old text would damage the new one, unless the editor can tell them apart.
    if document.may_be_stale && !client.takes_versioned_edits {
        return actions;
    }
    if let Some(file) = document.checked().filter(|_| asked.context.wants(QUICK_FIX)) {
        let menu = Menu { document, file, client, settings };
        for (finding, range) in findings_at(asked.range, file, client) {
            actions.extend(menu.quick_fixes(finding, range));
        }
    }
    // This needs a grammar, which is too slow for every move of the cursor.
    if asked.context.wants(FIX_ALL) && !asked.context.is_in_passing() {
        let confirmed = document.confirmed(project);
        let edits = confirmed.map(|file| automatic_edits(&file.text, &file.findings));
        if let Some(edits) = edits.filter(|edits| !edits.is_empty()) {
            let count =
                counted(edits.len() as u64, "automatic correction", "automatic corrections");
            let edit = workspace_edit(document, &edits, client);
            actions.push(json!({"title": format!("Apply {count}"), "kind": FIX_ALL, "edit": edit}));
        }
    }
    actions
}

/// The findings that touch a range, or if none does, those on its lines.
fn findings_at<'a>(
    asked: Range,
    file: &'a CheckedFile,
    client: &Client,
) -> Vec<(&'a Finding, Range)> {
    let lines = asked.start.line..=asked.end.line;
    let on_lines = located(file, client).filter(|(_, range)| lines.contains(&range.start.line));
    let (touching, others): (Vec<_>, Vec<_>) =
        on_lines.partition(|(_, range)| range.start <= asked.end && asked.start <= range.end);
    let mut chosen = if touching.is_empty() { others } else { touching };
    chosen.truncate(MOST_FINDINGS);
    chosen
}

/// Some edits of a document, which an editor that knows versions applies to this version only.
fn workspace_edit(document: &Document, edits: &[Edit], client: &Client) -> Value {
    let mut cursor = Cursor::new(document.text.as_bytes(), client.encoding);
    let text_edit = |edit: &Edit| json!({"range": cursor.range(&edit.bytes), "newText": edit.text});
    let edits = Vec::from_iter(edits.iter().map(text_edit));
    let Document { uri, version, .. } = document;
    match client.takes_versioned_edits {
        true => json!({
            "documentChanges": [{"textDocument": {"uri": uri, "version": version}, "edits": edits}],
        }),
        false => json!({"changes": {&uri.0: edits}}),
    }
}

/// Makes the quick fixes of one document.
struct Menu<'a> {
    document: &'a Document,
    file: &'a CheckedFile,
    client: &'a Client,
    settings: &'a Settings,
}

impl Menu<'_> {
    fn quick_fixes(&self, finding: &Finding, range: Range) -> Vec<Value> {
        let corrections =
            finding.corrections.iter().filter_map(|right| match finding.is_in_name() {
                true => self.file_rename(finding, right),
                false => Some(self.correction(finding, right)),
            });
        let mut actions = Vec::from_iter(corrections.chain(self.acceptances(finding)));
        for action in &mut actions {
            action["kind"] = json!(QUICK_FIX);
            action["diagnostics"] = json!([diagnostic(self.file, finding, range)]);
        }
        actions
    }

    /// An editor may apply a preferred action unseen, so only an automatic correction is one.
    fn correction(&self, finding: &Finding, right: &str) -> Value {
        let name = Name::of(&self.file.text, finding);
        let title = match &name {
            Some(name) => format!("Write `{}` at this place only", name.with(right)),
            None if right.is_empty() => format!("Remove `{}`", finding.text),
            None => format!("Change `{}` to `{right}`", finding.text),
        };
        let edits = edits(&self.file.text, [(finding, right)]);
        json!({
            "title": printable(&title),
            "isPreferred": finding.is_automatic() && finding.corrections[0] == right,
            "edit": workspace_edit(self.document, &edits, self.client),
        })
    }

    /// Has the editor give the file its corrected name. That is not offered through a link, whose own
    /// name is another.
    fn file_rename(&self, finding: &Finding, right: &str) -> Option<Value> {
        let old_uri = &self.document.uri;
        let path = old_uri.path().filter(|path| self.client.renames_files && !path.is_symlink())?;
        let mut name = path.file_name()?.to_str()?.to_owned();
        name.replace_range(finding.bytes_in(&name)?, right);
        let renamed =
            Some(path.with_file_name(&name)).filter(|new| new.symlink_metadata().is_err());
        let new_uri = Uri(Url::from_file_path(renamed?).ok()?.into());
        Some(json!({
            "title": printable(&format!("Rename the file to `{name}`")),
            "edit": {"documentChanges": [{"kind": "rename", "oldUri": old_uri, "newUri": new_uri}]},
        }))
    }

    fn acceptances(&self, finding: &Finding) -> Vec<Value> {
        let Some(entry) = acceptable(&self.file.text, finding) else { return Vec::new() };
        let action = |(command, scope): (&str, &str)| {
            accept_list(command, self.document, self.settings)?;
            let title = format!("Accept `{}` in {scope}", printable(&entry));
            let arguments = json!([self.document.uri, entry]);
            let command = json!({"title": title, "command": command, "arguments": arguments});
            Some(json!({"title": title, "command": command}))
        };
        let scopes = [(ACCEPT_FOR_PROJECT, "this project"), (ACCEPT_FOR_USER, "all my projects")];
        scopes.into_iter().filter_map(action).collect()
    }
}
