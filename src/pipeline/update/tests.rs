//! Tests that an update gives the same conclusions as drawing them afresh. The random facts use so
//! few shas, titles, lines and words that they often match, and so exercise every rule for joining
//! sightings and every kind of chain.

use super::update;
use crate::model::*;
use crate::patch::log::{Relation, Target, Verb, title_key};
use crate::pipeline::relearn::conclude;
use crate::store::{IfMissing, Store};
use jiff::Timestamp;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rusqlite::types::Value;

const WORDS: [&str; 9] =
    ["helpful", "helpfull", "helpfl", "hlepful", "table", "tabel", "of the", "ofthe", "tabel of"];

const READING: Reading = Reading { pass: 1, keeps_diffs: false };

/// Everything that is concluded, less the ids of pairs and entries.
const CONCLUSIONS: [&str; 7] = [
    "SELECT * FROM _same_mail",
    "SELECT * FROM _same_change",
    "SELECT * FROM _change",
    "SELECT * FROM _pair ORDER BY old_word, new_word",
    "SELECT edit_id, old_word, new_word, change_id, counted, _pair_edit.confidence
     FROM _pair_edit LEFT JOIN _pair p ON p.id = pair_id ORDER BY 1",
    "SELECT * FROM dictionary",
    "SELECT word, changes, length(authors) FROM _log_word",
];

#[derive(Debug, Clone)]
enum Step {
    /// Adds the item that is made from this seed.
    Add(u64),
    Replace(Index, u64),
    Remove(Index),
    Review(&'static str, Option<&'static str>, bool),
    Undo(&'static str),
    /// Replaces the tree by one that has only this word, in many files.
    Tree(&'static str),
}

fn step() -> impl Strategy<Value = Step> {
    let word = || select(&WORDS[..]);
    prop_oneof![
        12 => any::<u64>().prop_map(Step::Add),
        2 => (any::<Index>(), any::<u64>()).prop_map(|(at, seed)| Step::Replace(at, seed)),
        1 => word().prop_map(Step::Tree),
        3 => any::<Index>().prop_map(Step::Remove),
        1 => (word(), word(), any::<bool>()).prop_map(|(a, b, yes)| Step::Review(a, Some(b), yes)),
        1 => (word(), any::<bool>()).prop_map(|(word, is_undo)| match is_undo {
            true => Step::Undo(word),
            false => Step::Review(word, None, false),
        }),
    ]
}

/// A seeded random generator of items, so that two databases can be given equal ones.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        (self.0 % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.below(values.len())]
    }

    fn one_in<T>(&mut self, times: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.below(times) == 0).then(|| make(self))
    }

    fn date(&mut self) -> Option<Timestamp> {
        let second = self.pick(&[0, 60, 86_400, 20 * 86_400, 100 * 86_400, 500 * 86_400]);
        Timestamp::from_second(second).ok().filter(|_| self.below(10) > 0)
    }

    fn title(&mut self) -> &'static str {
        self.pick(&["", "Fix a typo", "Tidy", "Add a flag", "Reword", "Spelling"])
    }

    fn sha(&mut self) -> String {
        format!("{:x}", 1 + self.below(15)).repeat(40)
    }

    fn revision(&mut self) -> i64 {
        1 + self.below(12) as i64
    }

    fn item(&mut self) -> Item {
        let message = self.one_in(2, |dice| Message {
            key: 1 + dice.below(25) as u64,
            message_id: dice.one_in(2, |_| "1@example.org".to_owned()),
            subject: Some(dice.title().to_owned()),
            date: dice.date(),
            ..Message::default()
        });
        let count = if message.is_some() { self.pick(&[0, 1, 1, 2]) } else { 1 };
        Item {
            message,
            sightings: (0..count).map(|_| self.sighting()).collect(),
            ..Item::default()
        }
    }

    fn sighting(&mut self) -> MinedSighting {
        use Role::*;
        let title = self.title();
        let sighting = Sighting {
            is_later_part: false,
            role: self.pick(&[Commit, Commit, CommitMail, CommitMail, PullRequest, Review, Patch]),
            project: Some(self.pick(&["tools", "games"]).to_owned()),
            revision: self.one_in(3, Self::revision),
            sha: self.one_in(3, Self::sha),
            review: self.one_in(4, |dice| dice.pick(&["D1", "#7", "a/b#7", "D2"]).to_owned()),
            url: self.one_in(3, |dice| format!("https://example.org/{}", dice.below(3))),
            author: Some(format!("dev{}", self.below(7))),
            date: self.date(),
            log: format!("{title}\n\n{} {}", self.pick(&WORDS), self.pick(&["helpful", "flag"])),
            authorship: self.one_in(4, |dice| dice.below(3) as u32),
            patch: None,
        };
        let relation = self.one_in(4, |dice| Relation {
            verb: dice.pick(&[Verb::Reverts, Verb::Reverts, Verb::Restores, Verb::Copies]),
            targets: vec![match dice.below(3) {
                0 => Target::Revision(dice.revision()),
                1 => Target::Sha(dice.sha()[..7].to_owned()),
                _ => Target::Title(title_key(dice.title())),
            }],
        });
        let path = self.pick(&["a.c", "src/a.c", "b.c", "c.c"]).to_owned();
        let edits = (0..self.below(3)).filter_map(|_| self.edit()).collect();
        MinedSighting {
            sighting,
            title: title_key(title),
            relation,
            announced: self.below(2) == 0,
            size: Some(self.pick(&[1, 50])),
            files: vec![MinedFile { path, hunks: String::new(), edits }],
        }
    }

    fn edit(&mut self) -> Option<Edit> {
        let old = self.below(WORDS.len());
        let new = self.below(WORDS.len());
        let line = self.below(2);
        let is_suspected = !typomine_text::lexicon::is_valid(WORDS[old]) && self.below(8) > 0;
        let text = ["Keep it until the end", "Close all the files first"][line].to_owned();
        (old != new).then(|| Edit {
            line: 1,
            old_line_number: 1,
            old_word: WORDS[old].to_owned(),
            new_word: WORDS[new].to_owned(),
            class: if is_suspected { Class::Misspelling } else { Class::RealWord },
            context: Context::Comment,
            site: Site(((old * WORDS.len() + new) * 2 + self.below(2)) as i64),
            marks: Marks::ALONE | Marks::LINE_KEPT | Marks::IN_SENTENCE,
            old_line: Excerpt { text, column: 1 },
            new_line: Excerpt::default(),
        })
    }
}

struct Database {
    store: Store,
    source: i64,
    _folder: tempfile::TempDir,
}

impl Database {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_to_write(&folder.path().join("db"), IfMissing::Create, |_| ());
        let store = store.unwrap();
        let source = store.save_source(&Source::default()).unwrap();
        conclude(&store).unwrap();
        Self { store, source, _folder: folder }
    }

    fn take(&self, step: &Step) -> anyhow::Result<()> {
        let store = &self.store;
        let items = store.items(self.source)?;
        let chosen = |at: &Index| (!items.is_empty()).then(|| at.get(&items).1.id);
        let add = |seed: u64, replaces| {
            store.add_items(self.source, READING, &[Item { replaces, ..Dice(seed).item() }])
        };
        match *step {
            Step::Add(seed) => add(seed, None),
            Step::Replace(at, seed) => add(seed, chosen(&at)),
            Step::Remove(at) => store.remove_items(chosen(&at).as_slice()),
            Step::Tree(word) => {
                let added = [(word.into(), WordCount { files: 900, uses: 900 })];
                let tree = CountedTree::default();
                let added = added.into_iter().collect();
                store.update_tree("", &TreeUpdate { tree, added, removed: None })
            }
            Step::Undo(word) => store.remove_reviews(word, None).map(drop),
            Step::Review(wrong, right, accepted) => {
                let review = Review::new(wrong, right.map(str::to_uppercase).as_deref(), accepted);
                review.iter().try_for_each(|review| store.save_review(review))
            }
        }
    }

    fn conclusions(&self) -> [Vec<Vec<Value>>; CONCLUSIONS.len()] {
        let connection = rusqlite::Connection::open(self.store.path()).unwrap();
        CONCLUSIONS.map(|query| {
            let mut select = connection.prepare(query).unwrap();
            let columns = usize::from(query.contains("* FROM _pair"))..select.column_count();
            let rows = select.query_map([], |row| columns.clone().map(|at| row.get(at)).collect());
            rows.unwrap().map(Result::unwrap).collect()
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..crate::testing::seeded() })]

    #[test]
    fn an_update_gives_what_drawing_afresh_gives(
        runs in prop::collection::vec(prop::collection::vec(step(), 1..5), 1..30)
    ) {
        let updated = Database::new();
        let afresh = Database::new();
        for steps in runs {
            for step in &steps {
                updated.take(step).unwrap();
                afresh.take(step).unwrap();
            }
            prop_assert!(update(&updated.store).unwrap());
            updated.store.finish_conclusions(RULES).unwrap();
            conclude(&afresh.store).unwrap();
            for (ours, right) in updated.conclusions().into_iter().zip(afresh.conclusions()) {
                prop_assert_eq!(ours, right);
            }
        }
    }
}

#[test]
fn the_generated_facts_give_every_kind_of_conclusion() {
    let database = Database::new();
    (0..40).for_each(|seed| database.take(&Step::Add(seed)).unwrap());
    conclude(&database.store).unwrap();
    assert!(database.conclusions().iter().all(|rows| !rows.is_empty()));
}

#[test]
fn a_generated_tree_changes_the_conclusions() {
    let database = Database::new();
    (0..40).for_each(|seed| database.take(&Step::Add(seed)).unwrap());
    conclude(&database.store).unwrap();
    let before = database.conclusions();
    let changes = |word: &&'static str| {
        database.take(&Step::Tree(word)).unwrap();
        conclude(&database.store).unwrap();
        database.conclusions() != before
    };
    assert!(WORDS.iter().any(changes));
}

#[test]
fn a_large_change_is_not_taken_as_an_update() {
    let database = Database::new();
    let items: Vec<Item> = (0..1001).map(|_| Item::default()).collect();
    database.store.add_items(database.source, READING, &items).unwrap();
    assert!(!update(&database.store).unwrap());
    conclude(&database.store).unwrap();
    database.store.remove_source(database.source).unwrap();
    assert!(!update(&database.store).unwrap());
}
