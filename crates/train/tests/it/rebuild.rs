//! The whole rebuild, on a tiny generated corpus.

use crate::manifest::assert_files_match;
use crate::tiny_corpus::{self, git};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use strum::VariantArray;
use tempfile::TempDir;
use typomine_train::manifest::{self, MANUAL_PAGE, Manifest, State};
use typomine_train::{Part, repositories};

/// A folder with a corpus, a checkout that lists it, and another checker's list.
struct Bench(TempDir);

impl Bench {
    fn new(projects: usize) -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        bench.write(
            repositories::TABLE,
            &tiny_corpus::generate(&bench.0.path().join("corpora"), projects),
        );
        bench.write(
            MANUAL_PAGE,
            "Before\n<!-- scores: word-thresholds -->\n<!-- end of scores -->\n",
        );
        bench.write("theirs.txt", "rgeister->register\n");
        git(&bench.checkout(), &["init", "--quiet"], "");
        git(&bench.checkout(), &["add", "reports"], "");
        git(&bench.checkout(), &["commit", "--quiet", "--message=List the corpus"], "");
        bench
    }

    fn checkout(&self) -> PathBuf {
        self.0.path().join("checkout")
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.checkout().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.checkout().join(path)).unwrap()
    }

    /// Runs the rebuild, checks its exit status, and returns what it printed as progress.
    fn rebuild(&self, options: &str, status: i32) -> String {
        let output = Command::new(env!("CARGO_BIN_EXE_typomine-train"))
            .current_dir(self.checkout())
            .args(["rebuild", "../corpora"])
            .args(options.split_whitespace())
            .output()
            .unwrap();
        let progress = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{progress}");
        progress
    }

    /// The SHA-256 of each file that the rebuild has written.
    fn written(&self) -> BTreeMap<&'static str, String> {
        let paths = Part::VARIANTS.iter().flat_map(|part| part.files()).chain([&manifest::PATH]);
        let digest = |path: &&'static str| {
            Some((*path, manifest::sha256(&fs::read(self.checkout().join(path)).ok()?)))
        };
        paths.filter_map(digest).collect()
    }

    fn states(&self) -> Vec<State> {
        Manifest::read(&self.checkout()).unwrap().parts.values().map(|part| part.state).collect()
    }
}

#[test]
fn a_rebuild_resumes_and_depends_only_on_the_corpus() {
    let bench = Bench::new(9);
    // A late step fails. The checkout stays as it was, and the next run keeps the earlier steps.
    bench.write("broken.txt", "teh->the\nwich which\n");
    let progress = bench.rebuild("--new-to broken.txt --jobs 3", 1);
    assert!(progress.contains("broken.txt: line 2"), "{progress}");
    assert_eq!(bench.written(), BTreeMap::new());
    let progress = bench.rebuild("--new-to theirs.txt --jobs 3", 0);
    assert!(progress.contains("[6/8] words: kept from an earlier run"), "{progress}");
    assert!(progress.contains("[8/8] llvm: done"), "{progress}");

    assert_files_match(&bench.checkout());
    let manifest = Manifest::read(&bench.checkout()).unwrap();
    let commit = git(&bench.checkout(), &["rev-parse", "HEAD"], "");
    assert!(manifest.parts.values().all(|part| part.code == commit));
    assert_eq!(manifest.repositories["kiln8"].missing_blobs, 0);
    let scores = &manifest.parts[&Part::Words].scores[0];
    assert!(scores.rows[0][1].parse::<f32>().unwrap() > 0.9, "the recall is low: {scores:?}");
    assert!(bench.read(MANUAL_PAGE).contains(&scores.to_markdown()));
    assert!(bench.read("crates/check/data/phrases/confusions.tsv").contains("then\tthan\t96\t"));
    assert!(bench.read("reports/dictionary.txt").contains("rgeister->register\n"));
    let new = bench.read("reports/new.txt");
    let row = "tmeplate->template\t2\t2\thttps://github.com/example/kiln5/commit/";
    assert!(new.contains(row) && !new.contains("rgeister"), "{new}");
    let extended = bench.read("reports/dictionary-extended.txt");
    assert!(bench.read("reports/dictionary.txt").lines().all(|line| extended.contains(line)));
    assert!(bench.read("data/dictionary/words.csv").contains(",0,fixed,,,0."));
    assert!(bench.read("reports/llvm.html").contains("kiln8"));

    // The same bytes come from other jobs, another work folder and other files to replace.
    let first = bench.written();
    for path in Part::VARIANTS.iter().flat_map(|part| part.files()) {
        bench.write(path, "stale");
    }
    bench.rebuild("--new-to theirs.txt --jobs 1 --work ../elsewhere", 0);
    assert_eq!(bench.written(), first);

    // One part is rebuilt alone, from the checkout's files of the others.
    bench.write("crates/check/data/words/typo.forest", "stale");
    assert!(bench.rebuild("--only words", 0).contains("[2/2] words"));
    assert_eq!(bench.written(), first);
    let table = bench.read(repositories::TABLE).replace("example/kiln0", "moved/kiln0");
    bench.write(repositories::TABLE, &table);
    assert!(bench.rebuild("--only words", 0).contains("`dictionary` was made from older inputs"));
    assert_eq!(bench.states()[..3], [State::Outdated, State::Outdated, State::Rebuilt]);
}

#[test]
fn no_model_is_written_from_too_little_data() {
    let bench = Bench::new(3);
    for path in Part::Counts.files() {
        bench.write(path, "");
    }
    let before = bench.written();
    for (options, cause) in [
        ("--only counts", "it needs at least 200 fixes of misspellings, and has"),
        ("--only phrases", "the corpus is too small"),
        ("", "name them with --new-to"),
        ("--new-to absent.txt", "cannot read absent.txt"),
    ] {
        let progress = bench.rebuild(options, 1);
        assert!(progress.contains(cause), "{progress}");
        assert_eq!(bench.written(), before);
    }
}
