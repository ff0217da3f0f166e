//! The files in this checkout are those that the manifest lists.

use std::fs;
use std::path::Path;
use strum::VariantArray;
use typomine_train::manifest::{MANUAL_PAGE, Manifest, sha256};
use typomine_train::{Part, repositories};

fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Fails unless the manifest of a checkout lists every file of every part, with its SHA-256.
pub fn assert_files_match(checkout: &Path) {
    let manifest = Manifest::read(checkout).unwrap();
    for part in Part::VARIANTS {
        let listed = &manifest.parts[part].files;
        assert_eq!(Vec::from_iter(listed.keys()), Vec::from_iter(part.files()));
        for (path, digest) in listed {
            let found = sha256(&fs::read(checkout.join(path)).unwrap());
            assert_eq!(found, *digest, "only the rebuild may change {path}; see {MANUAL_PAGE}");
        }
    }
}

#[test]
fn each_file_has_the_digest_that_the_manifest_lists() {
    assert_files_match(checkout());
}

#[test]
fn the_folders_of_fitted_and_published_files_hold_no_others() {
    let listed: Vec<&str> = Part::VARIANTS.iter().flat_map(|part| part.files()).copied().collect();
    for folder in listed.iter().map(|path| path.rsplit_once('/').unwrap().0) {
        for file in fs::read_dir(checkout().join(folder)).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let path = format!("{folder}/{name}");
            let is_written_by_hand =
                name == "README.md" || name.starts_with('.') || path == repositories::TABLE;
            assert!(is_written_by_hand || listed.contains(&&*path), "no part makes {path}");
        }
    }
}

#[test]
fn the_repositories_that_were_read_are_those_of_the_table() {
    let manifest = Manifest::read(checkout()).unwrap();
    let table = repositories::read(checkout()).unwrap();
    assert_eq!(manifest.repositories.len(), table.len());
    for row in table {
        let read = &manifest.repositories[&row.name];
        let is_same = read.commit.starts_with(&row.commit) && read.github == row.github;
        assert!(is_same && read.set == row.set, "{row:?} was read as {read:?}");
    }
}

#[test]
fn the_manual_shows_every_score_of_the_manifest() {
    let manifest = Manifest::read(checkout()).unwrap();
    let page = fs::read_to_string(checkout().join(MANUAL_PAGE)).unwrap().replace("\r\n", "\n");
    assert_eq!(manifest.fill_in(&page).unwrap(), page);
    for table in manifest.parts.values().flat_map(|record| &record.scores) {
        assert!(page.contains(&table.to_markdown()), "{MANUAL_PAGE} lacks {}", table.name);
    }
}
