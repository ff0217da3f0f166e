//! Takes a person's decisions on the findings of a check, one at a time and the surest first. Each is
//! written at once, and can be undone. How the person is asked is the caller's concern.

mod choice;
mod rename;
mod sheet;

pub use rename::Rename;

use crate::findings::acceptable;
use crate::opener::{Location, Opener, Purpose};
use crate::rewrite::{self, Correction};
use crate::tree::{decoded_path, relative_path};
use crate::{AcceptList, Addition, Checked, CheckedFile, Finding, Name};
use crate::{Request, Settings};
use anyhow::{Context, Result, anyhow, ensure};
use choice::Choice;
use rename::Renamer;
use sheet::{Change, Sheet};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::ptr;

/// The index of a [`Sheet`], and of one of its findings.
type Spot = (usize, usize);

pub struct Triage<'a> {
    settings: &'a Settings,
    /// Whether the texts came from git's index.
    is_staged: bool,
    current_folder: PathBuf,
    sheets: Vec<Sheet>,
    /// Every finding, in the order in which it is asked about.
    order: Vec<Spot>,
    /// The index in `order` of the present question.
    position: usize,
    steps: Vec<Step>,
}

/// One answer, with all that is needed to undo it.
#[derive(Default)]
struct Step {
    position: usize,
    /// The findings that the answer changed, by the index of their sheet, as they were before it.
    earlier_findings: Vec<(usize, Vec<Option<Finding>>)>,
    corrections: Vec<Correction>,
    addition: Option<Addition>,
    /// The correction, if it was made at one place only.
    choice: Option<Choice>,
}

/// The finding that is to be decided.
pub struct Question<'a> {
    /// Its rank among all the findings, from 1.
    pub number: usize,
    pub file: &'a CheckedFile,
    pub finding: &'a Finding,
    /// Its corrections. The first is the one that the person last gave this mistake, if there is one.
    pub corrections: Vec<String>,
    /// Why it cannot be corrected, if it cannot.
    pub obstacle: Option<String>,
}

/// What the answers have changed.
#[derive(Default)]
pub struct Tally {
    pub corrected_places: usize,
    pub corrected_files: usize,
    pub accepted: usize,
}

impl<'a> Triage<'a> {
    /// Takes the result of a check with its request, which must have `is_interactive` set.
    pub fn new(checked: Checked, request: &Request, settings: &'a Settings) -> Result<Self> {
        let Checked { files, held, .. } = checked;
        let sheet = |file: CheckedFile| {
            let is_held = held.contains(&file.place);
            Sheet::new(file, is_held)
        };
        let sheets = Vec::from_iter(files.into_iter().map(sheet));
        let mut ranked = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            let findings = sheet.open_findings().enumerate();
            ranked.extend(findings.map(|(at, finding)| (finding.probability, (index, at))));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let order = ranked.into_iter().map(|(_, spot)| spot).collect();
        let current_folder = crate::run::current_folder()?;
        let is_staged = request.is_staged;
        Ok(Self {
            settings,
            is_staged,
            current_folder,
            sheets,
            order,
            position: 0,
            steps: Vec::new(),
        })
    }

    /// How many findings there were at the start.
    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// The present question, or `None` after the last.
    pub fn question(&self) -> Option<Question<'_>> {
        let (sheet, finding) = self.present().ok()?;
        let obstacle = match finding.is_in_name() {
            true => Some("The name of a file is never changed.".to_owned()),
            false => sheet.obstacle().map(|obstacle| {
                format!(
                    "The file cannot be corrected, because it {}.",
                    obstacle.cause(self.is_staged)
                )
            }),
        };
        let mut choices = self.steps.iter().rev().filter_map(|step| step.choice.as_ref());
        let chosen = choices.find_map(|choice| choice.carried_to(sheet, finding));
        let others = finding.corrections.iter().filter(|right| Some(*right) != chosen.as_ref());
        let corrections = chosen.iter().chain(others).cloned().collect();
        Some(Question {
            number: self.position + 1,
            file: &sheet.file,
            finding,
            corrections,
            obstacle,
        })
    }

    /// Leaves the present finding as it is, also if its word is later corrected everywhere.
    pub fn skip(&mut self) {
        let Some(&(index, at)) = self.order.get(self.position) else { return };
        let earlier_findings = vec![(index, self.sheets[index].findings.clone())];
        self.sheets[index].findings[at] = None;
        self.record(Step { earlier_findings, ..Step::default() });
    }

    /// Refuses a replacement of the present finding that would damage its file.
    pub fn admit(&self, replacement: &str) -> Result<()> {
        let (sheet, finding) = self.present()?;
        sheet.admit(finding, replacement)
    }

    /// Replaces the present finding, and nothing else.
    pub fn correct(&mut self, replacement: &str) -> Result<()> {
        self.admit(replacement)?;
        let (sheet, finding) = self.present()?;
        let edits = rewrite::edits(&sheet.file.text, [(finding, replacement)]);
        let choice = Choice::new(sheet, finding, replacement);
        self.write(vec![Change::new(sheet.file.unchanged(), edits)], Some(choice))
    }

    /// How many places [`Self::correct_everywhere`] would change.
    pub fn count_everywhere(&self, replacement: &str) -> usize {
        self.alike(replacement).iter().map(|(_, places)| places.len()).sum()
    }

    /// Replaces the present finding, and the other open ones of the same word or phrase.
    pub fn correct_everywhere(&mut self, replacement: &str) -> Result<()> {
        self.admit(replacement)?;
        let change = |(sheet, places): &(&Sheet, Vec<(&Finding, String)>)| {
            let places = places.iter().map(|(finding, right)| (*finding, right.as_str()));
            Change::new(sheet.file.unchanged(), rewrite::edits(&sheet.file.text, places))
        };
        self.write(self.alike(replacement).iter().map(change).collect(), None)
    }

    /// The present finding and the open ones that take the same correction, each with its own.
    fn alike(&self, replacement: &str) -> Vec<(&Sheet, Vec<(&Finding, String)>)> {
        let Ok((own_sheet, own)) = self.present() else { return Vec::new() };
        let choice = Choice::new(own_sheet, own, replacement);
        let mut all = Vec::new();
        for sheet in &self.sheets {
            let places = sheet.open_findings().filter_map(|finding| match ptr::eq(finding, own) {
                true => Some((own, replacement.to_owned())),
                false => Some((finding, choice.carried_unseen_to(sheet, finding)?)),
            });
            let places = Vec::from_iter(places);
            if !places.is_empty() && (ptr::eq(sheet, own_sheet) || sheet.obstacle().is_none()) {
                all.push((sheet, places));
            }
        }
        all
    }

    /// Works out what changes if the name of the present finding takes this word throughout its tree.
    /// The error says why it must not.
    pub fn plan_rename(&self, word: &str) -> Result<Rename> {
        self.admit(word)?;
        let (sheet, finding) = self.present()?;
        let old = Name::of(&sheet.file.text, finding).context("this is no name")?;
        let location = self.location_of(sheet);
        let root = location.project().context("the file is in no project")?;
        let tree = self.opener().open(&location, &[root.to_owned()])?;
        let current = &self.current_folder;
        let rename =
            Renamer { tree: &tree, current, sheets: &self.sheets, old: &old, word }.plan()?;
        let is_own = |change: &Change| change.correction.place == sheet.file.place;
        ensure!(rename.changes.iter().any(is_own), "{} is no file of the tree", sheet.file.path);
        Ok(rename)
    }

    /// Writes all the files of a renaming, or none.
    pub fn rename(&mut self, rename: Rename) -> Result<()> {
        self.write(rename.changes, None)
    }

    /// Accepts the word or phrase of the present finding for its project, or for the user if it has
    /// none. Returns the path of the file that it was added to.
    pub fn accept(&mut self) -> Result<String> {
        let (sheet, finding) = self.present()?;
        let entry =
            acceptable(&sheet.file.text, finding).context("there is no phrase to accept")?;
        let list = self.accept_list_of(sheet).context("the file is in no project")?;
        let mut step = Step { addition: Some(list.add(&entry)?), ..Step::default() };
        for index in 0..self.sheets.len() {
            let sheet = &self.sheets[index];
            let is_covered =
                |found: &Finding| acceptable(&sheet.file.text, found).as_ref() == Some(&entry);
            let has_that_list =
                || self.accept_list_of(sheet).is_some_and(|own| own.place() == list.place());
            if sheet.open_findings().any(is_covered) && has_that_list() {
                let open = sheet.findings.iter().cloned();
                let open = open.map(|slot| slot.filter(|found| !is_covered(found))).collect();
                let earlier = std::mem::replace(&mut self.sheets[index].findings, open);
                step.earlier_findings.push((index, earlier));
            }
        }
        self.record(step);
        Ok(decoded_path(&relative_path(&self.current_folder, list.place())))
    }

    /// Whether the last answer changed a file.
    pub fn has_last_answer_written(&self) -> bool {
        self.steps
            .last()
            .is_some_and(|step| !step.corrections.is_empty() || step.addition.is_some())
    }

    /// Takes back the last answer, and returns to its question.
    pub fn undo(&mut self) -> Result<()> {
        let step = self.steps.last().context("there is nothing to undo")?;
        let reversed = Vec::from_iter(step.corrections.iter().map(Correction::reversed));
        write_all(&reversed)?;
        step.addition.iter().try_for_each(Addition::take_back)?;
        for correction in reversed {
            let sheet = self.sheets.iter_mut().find(|sheet| sheet.file.place == correction.place);
            if let Some(sheet) = sheet {
                sheet.file.text = correction.after;
            }
        }
        let step = self.steps.pop().unwrap_or_default();
        for (index, findings) in step.earlier_findings {
            self.sheets[index].findings = findings;
        }
        self.position = step.position;
        Ok(())
    }

    pub fn tally(&self) -> Tally {
        let corrections = || self.steps.iter().flat_map(|step| &step.corrections);
        let files = BTreeSet::from_iter(corrections().map(|file| &file.place));
        Tally {
            corrected_places: corrections().map(|correction| correction.mistakes).sum(),
            corrected_files: files.len(),
            accepted: self.steps.iter().filter(|step| step.addition.is_some()).count(),
        }
    }

    fn present(&self) -> Result<(&Sheet, &Finding)> {
        let present = self.order.get(self.position).and_then(|&(sheet, at)| {
            let sheet = &self.sheets[sheet];
            Some((sheet, sheet.findings[at].as_ref()?))
        });
        present.context("no finding is left")
    }

    fn opener(&self) -> Opener<'_> {
        Opener::of_environment(&self.current_folder, self.settings, Purpose::Words)
    }

    fn location_of(&self, sheet: &Sheet) -> Location {
        self.opener().locate(&sheet.file.place)
    }

    fn accept_list_of(&self, sheet: &Sheet) -> Option<AcceptList> {
        AcceptList::of_project(&self.location_of(sheet), self.settings)
            .or_else(|| AcceptList::of_user(self.settings))
    }

    fn write(&mut self, changes: Vec<Change>, choice: Option<Choice>) -> Result<()> {
        write_all(changes.iter().map(|change| &change.correction))?;
        let mut step = Step { choice, ..Step::default() };
        for change in changes {
            let place = &change.correction.place;
            if let Some(index) = self.sheets.iter().position(|sheet| sheet.file.place == *place) {
                step.earlier_findings.push((index, self.sheets[index].findings.clone()));
                self.sheets[index].follow(&change);
            }
            step.corrections.push(change.correction);
        }
        self.record(step);
        Ok(())
    }

    /// Keeps an answer to the present question, and goes on to the next open finding.
    fn record(&mut self, step: Step) {
        self.steps.push(Step { position: self.position, ..step });
        self.position += 1;
        while self.position < self.order.len() && self.present().is_err() {
            self.position += 1;
        }
    }
}

fn write_all<'c>(corrections: impl IntoIterator<Item = &'c Correction>) -> Result<()> {
    let corrections = Vec::from_iter(corrections);
    Correction::write_all(&corrections).map_err(|(index, obstacle)| {
        anyhow!("{} {}", corrections[index].path, obstacle.cause(false))
    })
}
