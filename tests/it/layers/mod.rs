//! The imports among the modules of each crate point one way, at the top and inside every folder.
//! The compiler holds the crates themselves to that.

mod source;

use source::Source;
use std::collections::{BTreeMap, BTreeSet};

/// For each file or folder, such as `store/open`, the others of its own folder that it uses.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// A file may use what its folder's `mod.rs` itself defines, so that is no import here.
fn imports(source: &Source) -> Imports {
    let mut imports = Imports::new();
    for (user, used) in source.uses() {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        if let (Some(user), Some(used)) = (user.get(..=shared), used.get(..=shared)) {
            imports.entry(user.join("/")).or_default().insert(used.join("/"));
        }
    }
    imports
}

/// Lists each import that is part of a cycle, as `a -> b`.
fn in_cycles(imports: &Imports) -> Vec<String> {
    let leads_to = |start: &String, goal: &String| {
        let mut seen = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(module) = pending.pop() {
            pending.extend(
                imports.get(module).into_iter().flatten().filter(|next| seen.insert(*next)),
            );
        }
        seen.contains(goal)
    };
    let pairs = imports.iter().flat_map(|(user, all)| all.iter().map(move |used| (user, used)));
    let cyclic = pairs.filter(|(user, used)| leads_to(used, user));
    cyclic.map(|(user, used)| format!("{user} -> {used}")).collect()
}

fn cycles_among(files: &[(&str, &str)]) -> Vec<String> {
    let files = files.iter().map(|&(path, code)| (path.to_owned(), code.to_owned()));
    in_cycles(&imports(&Source::new(files)))
}

#[test]
fn imports_hold_no_cycle() {
    for folder in [".", "crates/text", "crates/neural", "crates/check", "crates/train"] {
        let cycles = in_cycles(&imports(&Source::of_crate(folder)));
        assert!(cycles.is_empty(), "{folder}: {cycles:#?}");
    }
}

#[test]
fn a_cycle_is_noticed_however_its_modules_are_named() {
    let cycles = cycles_among(&[
        ("a.rs", "use crate::{d::D,\n b::{self, inner::B}};"),
        ("b/mod.rs", ""),
        ("b/inner.rs", "fn f() { super::super::c::g::<u8>() }"),
        ("c.rs", "const C: u8 = crate::a::A;"),
        ("d.rs", "// use crate::a::A;\n#[cfg(test)]\nmod tests {\n use crate::a::A; }"),
    ]);
    assert_eq!(cycles, ["a -> b", "b -> c", "c -> a"]);
}

#[test]
fn a_cycle_inside_a_folder_is_noticed_through_the_names_that_it_passes_on() {
    let cycles = cycles_among(&[
        ("f/mod.rs", "pub use one::One; pub use two::*; pub struct Shared;"),
        ("f/one.rs", "use super::{Shared, Two}; pub struct One;"),
        ("f/two.rs", "use crate::f::One; pub struct Two;"),
        ("f/three.rs", "use super::{One, Shared};"),
    ]);
    assert_eq!(cycles, ["f/one -> f/two", "f/two -> f/one"]);
}

#[test]
fn only_the_pipeline_joins_the_stages_to_the_store() {
    let imports = imports(&Source::of_crate("."));
    let users = imports.iter().filter(|(_, used)| used.contains("store"));
    assert_eq!(Vec::from_iter(users.map(|(module, _)| module)), ["pipeline"]);
    let shared = ["limits", "model", "patch", "period", "testing"];
    assert!(
        imports["store"].iter().all(|name| shared.contains(&&**name)),
        "{:?}",
        imports["store"]
    );
}

/// The command line holds an open `pipeline::Database`, and only hands it back to the pipeline.
#[test]
fn the_command_line_calls_no_method_of_the_store() {
    let code = |folder: &str| {
        let files = walkdir::WalkDir::new(format!("{}/src/{folder}", env!("CARGO_MANIFEST_DIR")));
        let files = files.into_iter().map(Result::unwrap).filter(|file| file.file_type().is_file());
        files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect::<String>()
    };
    let names = |pattern: &str, folder: &str| -> BTreeSet<String> {
        let pattern = regex::Regex::new(pattern).unwrap();
        pattern.captures_iter(&code(folder)).map(|found| found[1].to_owned()).collect()
    };
    let methods = names(r"pub fn (\w+)", "store");
    let call = r"(?:\b(?:store|database)|\.read\(\)\?)\s*\.(\w+)\(";
    assert!(!names(call, "pipeline").is_disjoint(&methods));
    assert_eq!(Vec::from_iter(names(call, "cli").intersection(&methods)), [""; 0]);
}
