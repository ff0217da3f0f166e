//! Names what a run was asked to check and did not, so that nothing passes unseen.

use crate::opened_tree::{Kind, Severity, Tree, Warning};
use crate::tree::Files;
use crate::why_excluded;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;
use typomine_text::Exclusion;

/// This many bytes at the start of a binary file show whether it has lines of text.
const PROBE_BYTES: usize = 1024;

/// Warns of each path that the user named and that is not checked, and of each file whose new lines
/// are not. `shown` spells a path from the root for the user.
pub fn warnings(
    tree: &Tree,
    is_staged: bool,
    shown: &dyn Fn(&Path) -> String,
) -> Result<Vec<Warning>> {
    let mut warnings = Vec::from_iter(tree.absent.iter().filter_map(|path| {
        let name = shown(Path::new(path));
        Some(match why_absent(tree, path, is_staged)? {
            Ok(cause) => notice(format!("{name} is not checked, because {cause}")),
            Err(cause) => {
                Warning { text: format!("cannot read {name}: {cause}"), severity: Severity::Error }
            }
        })
    }));
    let contents = &tree.contents;
    let asked = tree.asked_files();
    // A file that cannot be read has its own warning.
    let is_left_out =
        |file: &usize| contents.exclusion(*file).is_some() && contents.failure(*file).is_none();
    let is_named = |file: &usize| tree.asked.paths.contains(&contents.paths()[*file]);
    let (mut unread, mut others): (Vec<_>, Vec<_>) =
        asked.iter().copied().filter(is_left_out).partition(is_named);
    if let Some(changes) = &tree.asked.changes {
        others.retain(|&file| has_lines(tree, file));
        unread.extend(changes.with_new_lines(others, contents)?);
        unread.sort_unstable();
    } else {
        warnings.extend(unread_folders(tree, &asked, shown));
    }
    warnings.extend(unread.into_iter().filter_map(|file| {
        let cause = why_excluded(contents.exclusion(file)?);
        Some(notice(format!(
            "{} is not checked, because {cause}",
            shown(contents.exact_path(file))
        )))
    }));
    Ok(warnings)
}

fn notice(text: String) -> Warning {
    Warning { text, severity: Severity::Notice }
}

/// Warns of each folder that the user named, in which every file is left out.
fn unread_folders(tree: &Tree, asked: &[usize], shown: &dyn Fn(&Path) -> String) -> Vec<Warning> {
    let paths = tree.contents.paths();
    let warning = |folder: &String| {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = asked[asked.partition_point(|&file| paths[file] < prefix)..].iter();
        let inside = inside.take_while(|&&file| paths[file].starts_with(&prefix));
        let causes: BTreeSet<_> =
            inside.map(|&file| tree.contents.exclusion(file)).collect::<Option<_>>()?;
        let causes = Vec::from_iter(causes.iter().map(|cause| cause.wording(2))).join(" or ");
        let name = shown(Path::new(folder));
        (!causes.is_empty()).then(|| {
            notice(format!("nothing in {name} is checked, because its files are {causes}"))
        })
    };
    tree.asked.paths.iter().filter_map(warning).collect()
}

/// Why the tree has no file at or below a path that the user named, or as the error, why the path is
/// wrong. The result is `None` if nothing there could have been checked.
fn why_absent(
    tree: &Tree,
    path: &str,
    is_staged: bool,
) -> Option<Result<&'static str, &'static str>> {
    let place = tree.root.join(path);
    let found = place.symlink_metadata().ok();
    let is_deleted =
        || tree.asked.changes.as_ref().is_some_and(|changes| changes.has_deleted(path));
    let is_empty_folder = place.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    Some(Ok(match &tree.git {
        _ if is_empty_folder || is_deleted() => return None,
        Some(git) if git.tracks(Path::new(path)) && found.is_none() => {
            "the sparse checkout leaves it out"
        }
        Some(git) if git.tracks(Path::new(path)) => "it holds no file that git can give",
        _ if found.is_none() => {
            return Some(Err("it is neither in the index nor in the work tree"));
        }
        _ if found.is_some_and(|found| !found.is_file() && !found.is_dir()) => {
            "it is no regular file"
        }
        Some(git) if git.holds_own(&place) => "it is in git's own folder",
        Some(git) if git.ignores(Path::new(path)) => "git ignores it",
        Some(_) if is_staged => "it is not staged",
        _ if tree.kind == Kind::Plain && place.is_file() => "a .gitignore file names it",
        _ => "all that it holds is ignored",
    }))
}

/// Whether a file has lines that someone may have written. A link and a picture have none, but a
/// text with a stray zero byte has.
fn has_lines(tree: &Tree, file: usize) -> bool {
    let is_nearly_text = || {
        let mut bytes = Vec::new();
        let is_read = tree.contents.read_raw(file, &mut bytes);
        let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=26 | 28..=31);
        is_read
            && bytes.contains(&b'\n')
            && bytes.iter().take(PROBE_BYTES).filter(is_control).count() == 0
    };
    match tree.contents.exclusion(file) {
        Some(Exclusion::Link) => false,
        Some(Exclusion::Binary) => is_nearly_text(),
        _ => true,
    }
}
