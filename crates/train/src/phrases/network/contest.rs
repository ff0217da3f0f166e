//! Sets the word that stands in a place against others.
//!
//! Some of those are drawn by their frequency, which makes the scores into probabilities
//! (noise-contrastive estimation). Others are the word's rivals, with which it is confused, since
//! those are the comparisons that `check` makes.
//!
//! The corpus has mistakes too, and the network must not learn them as rare English. So each place
//! counts only as much as its word is likely to be the intended one.

use super::student::Student;
use crate::random::Random;
use typomine_check::predict::phrases::confusions::{Confusion, Mistake};
use typomine_check::predict::phrases::token::{FIRST_SPELLED, Id, NOTHING};
use typomine_check::predict::phrases::vocabulary::Vocabulary;
use typomine_neural::{Block, Matrix, WIDTH, sigmoid};

/// The most rivals that are drawn for one place, and the weight of each beside a noise word.
const MOST_RIVALS: usize = 3;
const RIVAL_WEIGHT: f32 = 3.0;
/// A word is tested for being a mistake for this many others.
const MOST_INTENDED: usize = 3;
/// About how many mistakes stand in the corpus for each one that was fixed.
const STANDING_PER_FIX: f32 = 2.0;
/// A word with a larger share of the text than this is skipped at some of its places.
const FREQUENT_SHARE: f32 = 0.008;
/// The share of the gaps between words that are learned from.
const GAPS_KEPT: f32 = 0.12;

/// How one word is sampled.
#[derive(Clone, Default)]
struct Sampling {
    /// The share of its places that are learned from.
    kept: f32,
    /// The words that it is confused with, each repeated in proportion to its weight.
    rivals: Vec<Id>,
    /// The words for which it is most often written, each with the log-odds of that mistake before the
    /// place is seen.
    intended: Vec<(Id, f32)>,
    /// What is added to its lift for how common it is and how often it is sampled: in a contest with
    /// noise, and in one with a rival.
    noise_offset: f32,
    rival_offset: f32,
}

pub struct Contest {
    words: Vec<Sampling>,
    /// The noise words, each repeated in proportion to its chance.
    noise: Vec<Id>,
}

/// What the contests of some places give.
pub struct Outcome {
    /// The gradient of the log-likelihood by each expectation.
    pub by_expectations: Matrix,
    /// The gradient by the vectors of some words.
    pub by_vectors: Vec<(Id, Block)>,
    /// How many contests a rival won, and how many there were.
    pub mistaken: [f64; 2],
}

impl Contest {
    pub fn new(vocabulary: &Vocabulary, confusions: &[Confusion]) -> Self {
        let mut words = vec![Sampling::default(); vocabulary.size()];
        for &Confusion { mistake, wrong, right, fixes, log_rate } in confusions {
            if mistake != Mistake::Repeated {
                let odds = STANDING_PER_FIX.ln() + log_rate + vocabulary.log_share(right)
                    - vocabulary.log_share(wrong);
                // The confusions of a word come in the order of their fixes.
                let intended = &mut words[usize::from(wrong)].intended;
                intended.extend((intended.len() < MOST_INTENDED).then_some((right, odds)));
                let weight = fixes.isqrt() as usize + 1;
                words[usize::from(wrong)].rivals.extend(std::iter::repeat_n(right, weight));
                words[usize::from(right)].rivals.extend(std::iter::repeat_n(wrong, weight));
            }
        }
        let mut noise = Vec::new();
        let mut chances = Vec::new();
        for (word, id) in words.iter_mut().zip(0..) {
            let share = vocabulary.log_share(id).exp();
            let is_idle = id < FIRST_SPELLED || word.rivals.is_empty();
            let limit = if is_idle { FREQUENT_SHARE / 16.0 } else { FREQUENT_SHARE };
            word.kept = if id == NOTHING { GAPS_KEPT } else { (limit / share).sqrt().min(1.0) };
            chances.push(((share * word.kept).powf(0.75) * 1e5).ceil());
            noise.extend(std::iter::repeat_n(id, chances[usize::from(id)] as usize));
        }
        for ((word, chance), id) in words.iter_mut().zip(chances).zip(0..) {
            let taken = vocabulary.log_share(id) + word.kept.ln();
            word.noise_offset = taken - (WIDTH as f32 * chance / noise.len() as f32).ln();
            word.rival_offset =
                taken + (word.draws() as f32 / word.rivals.len().max(1) as f32).ln();
        }
        Self { words, noise }
    }

    /// Decides whether a place of this word is learned from.
    pub fn takes(&self, word: Id, random: &mut Random) -> bool {
        random.share() < self.words[usize::from(word)].kept
    }

    /// Holds the contests of some places, given what is expected in each and what stands there.
    pub fn hold(
        &self,
        expectations: &Matrix,
        standing: impl Iterator<Item = Id>,
        student: &Student,
        random: &mut Random,
    ) -> Outcome {
        let mut outcome = self.against_noise(expectations, student, random);
        let Outcome { by_expectations, by_vectors, mistaken } = &mut outcome;
        let places = expectations.blocks.iter().zip(&mut by_expectations.blocks);
        for ((expectation, by_expectation), word) in places.zip(standing) {
            let sampling = &self.words[usize::from(word)];
            let vector = student.vector(word);
            let lift = vector.dot(expectation);
            let chance_against = |&(intended, odds): &(Id, f32)| {
                sigmoid(lift - student.vector(intended).dot(expectation) - odds)
            };
            let trust: f32 = sampling.intended.iter().map(chance_against).product();
            let mut learn = |word: Id, vector: &Block, slope: f32| {
                by_expectation.add_scaled(trust * slope, vector);
                by_vectors.push((word, Block(expectation.0.map(|value| trust * slope * value))));
            };
            let mut slope = sigmoid(-lift - sampling.noise_offset);
            for _ in 0..sampling.draws() {
                let rival = *random.pick(&sampling.rivals);
                let rival_vector = student.vector(rival);
                let offset = self.words[usize::from(rival)].rival_offset - sampling.rival_offset;
                let error = sigmoid(rival_vector.dot(expectation) - lift + offset);
                learn(rival, &rival_vector, -RIVAL_WEIGHT * error);
                slope += RIVAL_WEIGHT * error;
                mistaken[0] += f64::from(error > 0.5);
                mistaken[1] += 1.0;
            }
            learn(word, &vector, slope);
        }
        outcome
    }

    /// Sets all the places against one block of noise words.
    fn against_noise(
        &self,
        expectations: &Matrix,
        student: &Student,
        random: &mut Random,
    ) -> Outcome {
        let noise: [Id; WIDTH] = std::array::from_fn(|_| *random.pick(&self.noise));
        let vectors = Matrix::new(WIDTH, noise.map(|word| student.vector(word)).into());
        let offsets = Block(noise.map(|word| self.words[usize::from(word)].noise_offset));
        let mut slopes = Matrix::new(expectations.rows(), vec![offsets; expectations.rows()]);
        slopes.add_product(expectations, &vectors.transposed());
        for block in &mut slopes.blocks {
            block.0.iter_mut().for_each(|odds| *odds = -sigmoid(*odds));
        }
        let mut by_expectations = Matrix::zeros(expectations.rows(), 1);
        by_expectations.add_product(&slopes, &vectors);
        let mut by_vectors = Matrix::zeros(WIDTH, 1);
        by_vectors.add_transposed_product(&slopes, expectations);
        let by_vectors = noise.into_iter().zip(by_vectors.blocks).collect();
        Outcome { by_expectations, by_vectors, mistaken: [0.0; 2] }
    }
}

impl Sampling {
    fn draws(&self) -> usize {
        self.rivals.len().div_ceil(2).min(MOST_RIVALS)
    }
}
