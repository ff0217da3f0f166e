//! The imports among the top-level modules of `src/` point one way.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The top-level modules that a file names. `depth` is 1 for `src/a.rs` and `src/a/mod.rs`.
fn named_modules(code: &str, depth: usize) -> BTreeSet<String> {
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let code = comment.replace_all(code, "");
    let root = Regex::new(&format!(r"(?:\bcrate::|[^:]\b(?:super::){{{depth}}})")).unwrap();
    let mut names = BTreeSet::new();
    for path in root.find_iter(&code).map(|found| &code[found.end()..]) {
        // Of `{a::{b, c}, d}` only `a` and `d` are at the top.
        let (mut nesting, mut starts) = (0, vec![0]);
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            nesting += i32::from(c == '{') - i32::from(c == '}');
            match (c, nesting) {
                ('{' | ',', 1) => starts.push(at + 1),
                (_, 0) => break,
                _ => {}
            }
        }
        let name = |at: usize| {
            path[at..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
        };
        names.extend(starts.into_iter().filter_map(name).map(str::to_owned));
    }
    names
}

fn imports() -> Imports {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = Imports::new();
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&source).unwrap();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap();
            let depth = entry.depth() - usize::from(path.ends_with("mod.rs"));
            let named = named_modules(&std::fs::read_to_string(entry.path()).unwrap(), depth);
            imports.entry(module.to_str().unwrap().to_owned()).or_default().extend(named);
        }
    }
    let modules: BTreeSet<String> = imports.keys().cloned().collect();
    for (module, named) in &mut imports {
        named.retain(|name| name != module && modules.contains(name));
    }
    imports
}

/// Takes off the modules that import nothing, again and again. What stays leads into a cycle.
fn stuck_in_cycles(mut imports: Imports) -> Imports {
    while let Some(leaf) = imports.keys().find(|module| imports[*module].is_empty()).cloned() {
        imports.remove(&leaf);
        for named in imports.values_mut() {
            named.remove(&leaf);
        }
    }
    imports
}

#[test]
fn imports_hold_no_cycle() {
    assert_eq!(stuck_in_cycles(imports()), Imports::new());
}

#[test]
fn a_cycle_of_any_length_is_noticed() {
    let mut imports = imports();
    assert!(imports["cli"].contains("pipeline") && imports["store"].contains("model"));
    imports.get_mut("model").unwrap().insert("cli".to_owned());
    assert!(stuck_in_cycles(imports).contains_key("store"));
}

#[test]
fn every_way_of_naming_a_module_is_seen() {
    let code = "use crate::{a::{b, c},\n d};\n use super::super::e::F; crate::g::h(); super::i;";
    assert_eq!(Vec::from_iter(named_modules(code, 2)).concat(), "adeg");
}

#[test]
fn only_the_pipeline_joins_the_stages_to_the_store() {
    let imports = imports();
    let users = imports.iter().filter(|(_, named)| named.contains("store"));
    assert_eq!(Vec::from_iter(users.map(|(module, _)| module)), ["cli", "pipeline"]);
    let shared = ["limits", "model", "patch", "period", "testing", "text"];
    assert!(
        imports["store"].iter().all(|name| shared.contains(&&**name)),
        "{:?}",
        imports["store"]
    );
}
