//! Fits the network to tell the word that stands in a place from other words that could stand
//! there.
//!
//! Each place is set against some words drawn by their frequency, which makes the scores into
//! probabilities (noise-contrastive estimation). It is also set against the words that it is
//! confused with, since those are the comparisons that `check` makes. One thread does all steps in
//! a fixed order, so the result does not depend on the machine's cores.

use typomine_check::predict::phrases::confusions::{Confusion, Mistake};
use typomine_check::predict::phrases::network::{
    self, EMBEDDING, Expectation, HIDDEN, INPUTS, Network, OUTPUTS, REACH, Unit, add_scaled, dot,
};
use typomine_check::predict::phrases::token::{FIRST_SPELLED, Id, NOTHING, Token};
use typomine_check::predict::phrases::vocabulary::Vocabulary;

/// The number of words drawn by frequency for each place.
const NOISE_WORDS: usize = 8;
/// The most confusable words that are drawn for one place.
const MOST_RIVALS: usize = 4;
/// A word with a larger share of the text than this is skipped at some of its places.
const FREQUENT_SHARE: f32 = 0.008;
/// The share of the gaps between words that are learned from.
const GAPS_KEPT: f32 = 0.15;
/// The initial learning rate of the hidden layer. All learning rates fall to zero over the run.
const HIDDEN_STEP: f32 = 0.003;
/// The initial learning rates of an embedding and of a word's row, before AdaGrad scales them.
const EMBEDDING_STEP: f32 = 0.15;
const WORD_STEP: f32 = 0.07;

/// Fits a network on `places` places of the sentences, which it visits in a random order.
pub fn fit(
    sentences: &[&[Token]],
    vocabulary: &Vocabulary,
    confusions: &[Confusion],
    places: usize,
) -> Network {
    let mut fitter = Fitter::new(vocabulary, confusions);
    let mut order = sentences.to_vec();
    let mut done = 0;
    while done < places && !order.is_empty() {
        for last in (1..order.len()).rev() {
            order.swap(last, fitter.random.below(last + 1));
        }
        for sentence in &order {
            fitter.learning_rate = 1.0 - done as f32 / places as f32;
            for (at, token) in sentence.iter().enumerate() {
                for (word, width) in [(token.id, 1), (NOTHING, 0)] {
                    if fitter.random.share() < fitter.words[usize::from(word)].kept {
                        fitter.learn(&network::surroundings(sentence, at, width), word);
                        done += 1;
                    }
                }
            }
            if done >= places {
                break;
            }
        }
    }
    fitter.network
}

/// How one word is sampled.
#[derive(Clone, Default)]
struct Sampling {
    /// The share of its places that are learned from.
    kept: f32,
    /// The words that it is confused with, each repeated in proportion to its weight.
    rivals: Vec<Id>,
    /// The corrections to its score for how often it is sampled: as a noise word, and as a rival.
    noise_offset: f32,
    rival_offset: f32,
}

struct Fitter {
    network: Network,
    words: Vec<Sampling>,
    /// The noise words, each repeated in proportion to its chance.
    noise: Vec<Id>,
    /// The sums of squared gradients of each embedding and of each word's row, as in AdaGrad.
    embedding_history: Vec<f32>,
    word_history: Vec<f32>,
    /// The factor on each layer's initial learning rate, which falls from 1 to 0 over the run.
    learning_rate: f32,
    random: Random,
}

impl Fitter {
    fn new(vocabulary: &Vocabulary, confusions: &[Confusion]) -> Self {
        let mut words = vec![Sampling::default(); vocabulary.size()];
        for confusion in
            confusions.iter().filter(|confusion| confusion.mistake != Mistake::Repeated)
        {
            let weight = confusion.fixes.isqrt() as usize + 1;
            for (word, rival) in
                [(confusion.wrong, confusion.right), (confusion.right, confusion.wrong)]
            {
                words[usize::from(word)].rivals.extend(std::iter::repeat_n(rival, weight));
            }
        }
        let mut network = Network::new(vocabulary.size());
        let mut random = Random(1);
        let mut noise = Vec::new();
        let mut chances = Vec::new();
        for (word, id) in words.iter_mut().zip(0..) {
            let share = vocabulary.log_share(id).exp();
            let limit = if id < FIRST_SPELLED || word.rivals.is_empty() {
                FREQUENT_SHARE / 16.0
            } else {
                FREQUENT_SHARE
            };
            word.kept = if id == NOTHING { GAPS_KEPT } else { (limit / share).sqrt().min(1.0) };
            chances.push(((share * word.kept).powf(0.75) * 1e5).ceil());
            noise.extend(std::iter::repeat_n(id, chances[usize::from(id)] as usize));
            network.words[usize::from(id)].bias = vocabulary.log_share(id);
        }
        for (word, chance) in words.iter_mut().zip(chances) {
            word.noise_offset =
                (word.kept * noise.len() as f32 / (chance * NOISE_WORDS as f32)).ln();
            word.rival_offset =
                (word.kept * word.draws() as f32 / word.rivals.len().max(1) as f32).ln();
        }
        random.fill(&mut network.embeddings, 0.1);
        random.fill(&mut network.hidden, 0.1);
        random.fill(&mut network.projections, 0.1);
        random.fill(&mut network.words, 0.02);
        let embedding_history = vec![0.01; network.embeddings.len()];
        let word_history = vec![0.1; network.words.len()];
        Self { network, words, noise, embedding_history, word_history, learning_rate: 1.0, random }
    }

    /// Takes one step of gradient descent for a place where `word` stands.
    fn learn(&mut self, surroundings: &[Token; 2 * REACH], word: Id) {
        let inputs = self.network.inputs(surroundings);
        let mut active = [(0, 0.0); HIDDEN];
        let mut actives = 0;
        for (index, unit) in self.network.hidden.iter().enumerate() {
            active[actives] = (index, unit.apply(&inputs));
            actives += usize::from(active[actives].1 > 0.0);
        }
        let mut expectation = [0.0; OUTPUTS];
        for &(index, activity) in &active[..actives] {
            add_scaled(&mut expectation, activity, &self.network.projections[index].weights);
        }
        let gradient = self.learn_words(&expectation, word);
        let mut input_gradient = [0.0; INPUTS];
        let step = HIDDEN_STEP * self.learning_rate;
        for &(index, activity) in &active[..actives] {
            let unit = &mut self.network.hidden[index];
            let projection = &mut self.network.projections[index];
            let unit_gradient = dot(&gradient, &projection.weights);
            add_scaled(&mut projection.weights, step * activity, &gradient);
            add_scaled(&mut input_gradient, unit_gradient, &unit.weights);
            add_scaled(&mut unit.weights, step * unit_gradient, &inputs);
            unit.bias += step * unit_gradient;
        }
        for (gradient, &token) in input_gradient.as_chunks::<EMBEDDING>().0.iter().zip(surroundings)
        {
            let square = dot(gradient, gradient) / EMBEDDING as f32;
            for row in network::embedding_rows(token) {
                self.embedding_history[row] += square;
                let step = EMBEDDING_STEP * self.learning_rate / self.embedding_history[row].sqrt();
                add_scaled(&mut self.network.embeddings[row].weights, step, gradient);
            }
        }
    }

    /// Updates the rows of `word` and of the words drawn to compete with it. Returns the gradient
    /// of the log-likelihood by the expectation.
    fn learn_words(&mut self, expectation: &Expectation, word: Id) -> Expectation {
        let sampling = &self.words[usize::from(word)];
        let fit = |word: Id| self.network.fit(expectation, word);
        let own_fit = fit(word);
        let mut errors = [(word, 0.0); 1 + NOISE_WORDS + MOST_RIVALS];
        let mut own_error = sigmoid(-own_fit - sampling.noise_offset);
        for error in &mut errors[1..=NOISE_WORDS] {
            let noise = self.noise[self.random.below(self.noise.len())];
            *error = (noise, -sigmoid(fit(noise) + self.words[usize::from(noise)].noise_offset));
        }
        for error in &mut errors[1 + NOISE_WORDS..][..sampling.draws()] {
            let rival = sampling.rivals[self.random.below(sampling.rivals.len())];
            let offset = self.words[usize::from(rival)].rival_offset - sampling.rival_offset;
            *error = (rival, -sigmoid(fit(rival) - own_fit + offset));
            own_error -= error.1;
        }
        errors[0].1 = own_error;
        let mut gradient = [0.0; OUTPUTS];
        let square = dot(expectation, expectation) / OUTPUTS as f32;
        for &(word, error) in &errors[..1 + NOISE_WORDS + sampling.draws()] {
            let unit = &mut self.network.words[usize::from(word)];
            let history = &mut self.word_history[usize::from(word)];
            *history += error * error * square;
            let step = error * WORD_STEP * self.learning_rate / history.sqrt();
            add_scaled(&mut gradient, error, &unit.weights);
            add_scaled(&mut unit.weights, step, expectation);
            unit.bias += step;
        }
        gradient
    }
}

impl Sampling {
    fn draws(&self) -> usize {
        self.rivals.len().div_ceil(2).min(MOST_RIVALS)
    }
}

fn sigmoid(odds: f32) -> f32 {
    // The limit keeps the result clear of subnormal numbers, with which processors are slow.
    1.0 / (1.0 + (-odds.clamp(-20.0, 20.0)).exp())
}

/// The SplitMix64 generator.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.next()) * limit as u64) >> 32) as usize
    }

    /// A number from 0 to 1.
    fn share(&mut self) -> f32 {
        self.next() as f32 / u32::MAX as f32
    }

    fn fill<const N: usize>(&mut self, units: &mut [Unit<N>], largest: f32) {
        for weight in units.iter_mut().flat_map(|unit| &mut unit.weights) {
            *weight = (2.0 * self.share() - 1.0) * largest;
        }
    }
}
