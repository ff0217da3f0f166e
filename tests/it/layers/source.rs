//! Reads from the source which modules each module of a crate uses.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

/// A path from the crate's root, such as `["store", "open"]`.
pub type Name = Vec<String>;

/// The code of each module, without its comments and tests.
pub struct Source(BTreeMap<Name, String>);

impl Source {
    /// Reads the crate in this folder of the checkout.
    pub fn of_crate(folder: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src");
        let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
        let files =
            files.filter(|file| file.path().extension().is_some_and(|ending| ending == "rs"));
        Self::new(files.map(|file| {
            let path = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
            (path.replace('\\', "/"), std::fs::read_to_string(file.path()).unwrap())
        }))
    }

    /// Takes the path and the code of each file.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let unwanted = Regex::new(r"(?m)^\s*//.*|^#\[cfg\(test\)\]\s*mod tests \{(?s:.*)").unwrap();
        let modules = files.into_iter().map(|(path, code)| {
            let path = path.trim_end_matches(".rs").trim_end_matches("/mod");
            let name: Name = path.split('/').map(str::to_owned).collect();
            (name, unwanted.replace_all(&code, "").into_owned())
        });
        Self(modules.filter(|(name, _)| !name.iter().any(|part| part == "tests")).collect())
    }

    /// Each module, with one that defines something which it names.
    pub fn uses(&self) -> BTreeSet<(Name, Name)> {
        let named: BTreeMap<&Name, Vec<Name>> =
            self.0.keys().map(|module| (module, self.named_by(module))).collect();
        let mut uses = BTreeSet::new();
        for (&module, paths) in &named {
            uses.extend(paths.iter().map(|path| (module.clone(), self.home_of(path, &named))));
        }
        uses
    }

    /// Every path into the crate that the module's code names, written from the crate's root.
    fn named_by(&self, module: &Name) -> Vec<Name> {
        static START: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\b(?:use\s+(\w+)|(crate|super))::").unwrap());
        let code = &self.0[module];
        let mut paths = Vec::new();
        let mut at = 0;
        while let Some(found) = START.captures_at(code, at) {
            let mut rest = &code[found.get(1).or(found.get(2)).unwrap().start()..];
            paths.extend(expand(&mut rest));
            at = code.len() - rest.len();
        }
        let from_root = |path: Name| {
            let mut name = module.clone();
            for part in path {
                match &*part {
                    "crate" => name.clear(),
                    "super" => drop(name.pop()),
                    "self" => {}
                    _ => name.push(part),
                }
            }
            name
        };
        paths.into_iter().map(from_root).collect()
    }

    /// The module that defines what the path names. It follows the `use` lines that pass a name on.
    fn home_of(&self, path: &[String], named: &BTreeMap<&Name, Vec<Name>>) -> Name {
        let depth = (1..=path.len()).take_while(|&end| self.0.contains_key(&path[..end])).count();
        let module = path[..depth].to_vec();
        let (Some(item), Some(imports)) = (path.get(depth), named.get(&module)) else {
            return module;
        };
        let defines = |module: &[String]| {
            let kinds = ["struct", "enum", "trait", "type", "fn", "const", "static"];
            let code = self.0.get(module).map_or("", String::as_str);
            kinds
                .iter()
                .flat_map(|kind| code.split(&format!("{kind} {item}")).skip(1).collect::<Vec<_>>())
                .any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
        };
        let is_below = |import: &&Name| {
            import.len() > depth + 1
                && import.starts_with(&module)
                && self.0.contains_key(&import[..=depth])
        };
        let passed_on = imports.iter().filter(is_below).find_map(|import| {
            let (last, parent) = import.split_last()?;
            let is_it = last == item || (last == "*" && defines(parent));
            is_it.then(|| [parent, std::slice::from_ref(item)].concat())
        });
        passed_on.map_or(module.clone(), |path| self.home_of(&path, named))
    }
}

/// Takes a path off the front of `text`. `a::{b, c::D}` gives `a::b` and `a::c::D`.
fn expand(text: &mut &str) -> Vec<Name> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut paths = Vec::new();
        loop {
            paths.extend(expand(text));
            let end = text.find([',', '}']).unwrap();
            let is_last = text[end..].starts_with('}');
            *text = &text[end + 1..];
            if is_last {
                return paths;
            }
        }
    }
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_*".contains(c));
    let (first, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    match (first, rest.starts_with("::")) {
        ("", _) => Vec::new(),
        (_, false) => vec![vec![first.to_owned()]],
        (_, true) => {
            let mut tails = expand(text);
            tails.resize(tails.len().max(1), Vec::new());
            tails.into_iter().map(|tail| [vec![first.to_owned()], tail].concat()).collect()
        }
    }
}
