//! A complaint as a row of a table, CSV or JSON.

use super::Complaint;
use serde_json::{Value, json};

const ENTRY: [&str; 3] = ["misspelling", "correction", "fault"];
const IN_TREE: [&str; 3] = ["tree_uses", "tree_files", "place"];
const FIGURES: [&str; 7] =
    ["projects", "files", "fixes_for", "fixes_against", "fixed_to", "reason", "list"];

pub fn columns(for_tree: bool) -> Vec<String> {
    let in_tree = if for_tree { &IN_TREE[..] } else { &[] };
    let last = if for_tree { &["probability"][..] } else { &[] };
    [&ENTRY, in_tree, &FIGURES, last].concat().into_iter().map(str::to_owned).collect()
}

pub fn row(complaint: &Complaint) -> Vec<Value> {
    let Complaint { listed, list, fault, reason, usage, votes, in_tree } = complaint;
    let joined = |words: &[String]| json!((!words.is_empty()).then(|| words.join(",")));
    let mut row = vec![json!(listed.word), joined(&listed.corrections), json!(fault.as_ref())];
    if let Some(presence) = in_tree {
        row.extend([
            json!(presence.flags.uses),
            json!(presence.flags.files),
            json!(presence.place),
        ]);
    }
    row.extend([usage.projects, usage.files, votes.agreeing, votes.against].map(Value::from));
    row.extend([joined(&votes.rivals), json!(reason), json!(list)]);
    let rounded = |probability: f64| (probability * 1000.0).round() / 1000.0;
    row.extend(in_tree.as_ref().map(|presence| json!(presence.probability.map(rounded))));
    row
}
