//! Random things happen to sources, with an ingest after each.

use crate::repository::Repository;
use crate::support::{Workspace, commit_mail, fix, gzip};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const PAIRS: [(&str, &str); 5] = [
    ("recieve", "receive"),
    ("seperate", "separate"),
    ("lenght", "length"),
    ("wierd", "weird"),
    ("begining", "beginning"),
];

/// Whatever identifies a stored change and each of its edits.
const STORED: &str = "SELECT revision, sha, log, NULL, NULL FROM changes WHERE id IN (SELECT change_id FROM edits)
    UNION ALL SELECT revision, sha, path, old_word, new_word FROM edits JOIN changes ON id = change_id
    UNION ALL SELECT NULL, sha, NULL, NULL, NULL FROM changes WHERE sha IS NOT NULL";

const CONCLUSIONS: [&str; 4] = [
    "SELECT * FROM dictionary",
    "SELECT old_word, new_word, class, fixes, confidence, verdict FROM pairs ORDER BY 1, 2",
    "SELECT revision, sha, date, log, announced, reverted FROM changes ORDER BY 1, 2, 3, 4",
    "SELECT path, line, old_word, new_word, counted FROM edits ORDER BY 1, 2, 3, 4, 5",
];

#[derive(Debug, Clone, Copy)]
enum Event {
    Grow,
    Cut,
    Overwrite,
    Rewrite,
    Rename,
    CloneAgain,
    Replace,
    Delete,
}

/// The sources under the folder `in`. `serial` makes each fix and each name a new one.
struct World {
    work: Workspace,
    serial: u32,
}

impl World {
    fn next(&mut self) -> (u32, &'static str, &'static str) {
        self.serial += 1;
        let (wrong, right) = PAIRS[self.serial as usize % PAIRS.len()];
        (self.serial, wrong, right)
    }

    fn mails(&mut self, count: usize) -> String {
        let mail = |_| {
            let (serial, wrong, right) = self.next();
            let diff = fix(&format!("{serial}.c"), wrong, right);
            commit_mail("tools", serial, "2020-02-03", &format!("Fix typo {serial}"), &diff)
        };
        (0..count).map(mail).collect()
    }

    fn commit_fix(&mut self, path: &Path) {
        let (serial, wrong, right) = self.next();
        let repository = Repository::at(path.to_owned());
        repository.on(&format!("{}-01-01", 2000 + serial));
        repository.fix(&format!("{serial}.c"), wrong, right, &format!("Fix typo {serial}"));
    }

    /// Makes a volume, a packed volume, a Maildir or a repository.
    fn create(&mut self, path: &Path, kind: usize) {
        match kind % 4 {
            0 => fs::write(path, self.mails(4)).unwrap(),
            1 => fs::write(path, gzip(self.mails(4))).unwrap(),
            2 => (0..3).for_each(|_| self.deliver(path)),
            _ => {
                Repository::new(&self.work, path.to_str().unwrap());
                (0..2).for_each(|_| self.commit_fix(path));
            }
        }
    }

    fn deliver(&mut self, maildir: &Path) {
        let mail = self.mails(1);
        self.work.write(maildir.join(format!("cur/{}", self.serial)), mail);
    }

    fn undergo(&mut self, event: Event, which: usize, amount: usize) {
        let sources = listing(&self.work.path("in"));
        let new_path = self.work.path(format!("in/{}", self.serial + 100));
        self.serial += 1;
        let Some(path) = sources.get(which % sources.len().max(1)) else {
            return self.create(&new_path, amount);
        };
        match event {
            Event::Rename => fs::rename(path, new_path).unwrap(),
            Event::Delete => remove(path),
            Event::Replace => {
                remove(path);
                self.create(path, amount);
            }
            _ if path.join(".git").exists() => self.change_repository(event, path, amount),
            Event::Grow if path.is_dir() => self.deliver(path),
            _ if path.is_dir() => match (event, listing(&path.join("cur")).first()) {
                (Event::Rewrite, Some(file)) => remove(file),
                (_, Some(file)) => self.change_file(event, file, amount),
                (_, None) => self.deliver(path),
            },
            _ => self.change_file(event, path, amount),
        }
    }

    fn change_file(&mut self, event: Event, path: &Path, amount: usize) {
        let mut bytes = fs::read(path).unwrap();
        let at = amount % bytes.len().max(1);
        let is_packed = bytes.starts_with(b"\x1f\x8b");
        let mut mails = |count| {
            let text = self.mails(count);
            if is_packed { gzip(text) } else { format!("\n{text}").into_bytes() }
        };
        match event {
            Event::Grow => bytes.extend(mails(2)),
            Event::Cut => bytes.truncate(at),
            // Damage inside a packed file is an error, which `--prune` leaves alone.
            Event::Overwrite if !is_packed => {
                bytes.iter_mut().skip(at).take(700).for_each(|byte| *byte = 0);
            }
            Event::CloneAgain => remove(path),
            _ => bytes = mails(2),
        }
        fs::write(path, bytes).unwrap();
    }

    fn change_repository(&mut self, event: Event, path: &Path, amount: usize) {
        let repository = Repository::at(path.to_owned());
        let commits: usize = repository.git(&["rev-list", "--count", "HEAD"]).parse().unwrap();
        let earlier = format!("HEAD~{}", amount % commits);
        match event {
            Event::Grow => self.commit_fix(path),
            Event::CloneAgain => {
                let origin = self.work.path("origin");
                remove(&origin);
                fs::rename(path, &origin).unwrap();
                let origin = Repository::at(origin);
                origin.git(&["checkout", "-b", &format!("b{}", self.serial), &earlier]);
                origin.clone_as(path.to_str().unwrap(), &["--single-branch"]);
            }
            _ => {
                repository.git(&["reset", "--hard", &earlier]);
                if !matches!(event, Event::Cut) {
                    repository.git(&["commit", "--amend", "-m", &format!("Typo {}", self.serial)]);
                    self.commit_fix(path);
                }
                repository.git(&["reflog", "expire", "--expire=now", "--all"]);
                repository.git(&["gc", "--prune=now"]);
            }
        }
    }

    fn stored(&self) -> BTreeSet<String> {
        self.work.rows(STORED).into_iter().collect()
    }

    fn conclusions(&self) -> [Vec<String>; 4] {
        CONCLUSIONS.map(|query| self.work.rows(query))
    }
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn remove(path: &Path) {
    let _ = (fs::remove_dir_all(path), fs::remove_file(path));
}

fn check(events: Vec<(Event, usize, usize)>) -> Result<(), TestCaseError> {
    let mut world = World { work: Workspace::new(), serial: 0 };
    fs::create_dir(world.work.path("in")).unwrap();
    for kind in [0, 1, 2, 3, 7] {
        world.create(&world.work.path(format!("in/{kind}")), kind);
    }
    world.work.ok(&["ingest", "in"]);
    let mut stored = world.stored();
    prop_assert_eq!(world.work.count("fixes"), 15);
    for (event, which, amount) in events {
        world.undergo(event, which, amount);
        let run = world.work.run(&["ingest", "in"]);
        prop_assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
        let now = world.stored();
        let lost = Vec::from_iter(stored.difference(&now));
        prop_assert!(lost.is_empty(), "{event:?} lost {lost:?}");
        stored = now;
    }

    world.work.run(&["ingest", "--prune", "in"]);
    // A source that fails is not pruned, and a fresh run has nothing of it.
    let failed = "SELECT location FROM run_sources
                  WHERE status = 'failed' AND run_id = (SELECT max(id) FROM runs)";
    let failed = world.work.rows(failed);
    for location in world.work.rows("SELECT location FROM sources") {
        if failed.contains(&location) {
            remove(Path::new(&location));
        }
        if !Path::new(&location).exists() {
            world.work.ok(&["forget", &location]);
        }
    }
    let pruned = world.conclusions();
    remove(&world.work.path("typomine.db"));
    world.work.run(&["ingest", "in"]);
    prop_assert_eq!(pruned, world.conclusions());
    Ok(())
}

#[test]
fn no_change_is_lost_and_pruning_gives_what_a_fresh_run_does() {
    use Event::*;
    let event = proptest::sample::select(&[
        Grow, Cut, Overwrite, Rewrite, Rename, CloneAgain, Replace, Delete,
    ]);
    let config = ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap()),
        max_shrink_iters: 30,
        rng_seed: RngSeed::Fixed(20_200_203),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let events = prop::collection::vec((event, 0..60usize, 0..10_000usize), 4..12);
    TestRunner::new(config).run(&events, check).unwrap();
}
