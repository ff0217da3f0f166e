//! Fits the network to tell the word that stands in a place from other words that could stand
//! there.
//!
//! Each step sums what a fixed number of batches teach, in a fixed order. So the result does not
//! depend on the machine's cores.

mod batches;
mod contest;
mod lesson;
mod student;
mod table;

use crate::random::Random;
use contest::Contest;
use lesson::Lesson;
use rayon::prelude::*;
use student::Student;
use typomine_check::predict::phrases::confusions::Confusion;
use typomine_check::predict::phrases::token::Sentences;
use typomine_check::predict::phrases::vocabulary::Vocabulary;

const BATCHES_PER_STEP: usize = 2;

/// The learning rates rise over this many steps, and then fall to zero at the last.
const RISING_STEPS: f32 = 100.0;

/// The progress is shown this many times.
const REPORTS: usize = 10;

/// Fits a network in one pass over the sentences of these trees, and returns its bytes.
pub fn fit(trees: &[&Sentences], vocabulary: &Vocabulary, confusions: &[Confusion]) -> Vec<u8> {
    let mut random = Random(1);
    let batches = batches::of(trees, &mut random);
    let tokens: usize = batches.iter().flatten().map(|sentence| sentence.len()).sum();
    eprintln!("  fitting the network on {tokens} tokens of {} projects", trees.len());
    let contest = Contest::new(vocabulary, confusions);
    let mut student = Student::new(vocabulary, &mut random);
    let steps = batches.len().div_ceil(BATCHES_PER_STEP);
    let mut mistaken = [[0.0; 2]; 2];
    for (step, batches) in batches.chunks(BATCHES_PER_STEP).enumerate() {
        let lessons = batches.par_iter().enumerate().map(|(index, batch)| {
            let random = Random((step * BATCHES_PER_STEP + index) as u64);
            Lesson::of(batch, &student, &contest, random)
        });
        let lessons: Vec<Lesson> = lessons.collect();
        for lesson in &lessons {
            let sums = mistaken.as_flattened_mut().iter_mut();
            sums.zip(lesson.mistaken.as_flattened()).for_each(|(sum, more)| *sum += more);
        }
        let rate = ((step + 1) as f32 / RISING_STEPS).min(1.0 - step as f32 / steps as f32);
        lesson::teach(&mut student, lessons, rate);
        if (step + 1).is_multiple_of(steps.div_ceil(REPORTS)) {
            let [glance, reading] = mistaken.map(|[errors, contests]| 100.0 * errors / contests);
            mistaken = Default::default();
            eprintln!(
                "  step {} of {steps}: a glance prefers a rival in {glance:.2}% of the contests, \
                 and a reading in {reading:.2}%",
                step + 1
            );
        }
    }
    student.to_bytes()
}
