//! The network while it is fitted.
//!
//! A word shares a part of its embedding and of its vector with the other forms of its stem, and a part
//! with the words of its ending. So a rare form is known from its relatives. The parts are added up when
//! the network is stored.

use super::table::Table;
use crate::random::Random;
use rustc_hash::FxHashMap;
use strum::{EnumCount, VariantArray};
use typomine_check::predict::phrases::network::{
    self, ENDING_ROWS, MEMORY, Network, SHARED_ROWS, Stage,
};
use typomine_check::predict::phrases::token::{Id, Token};
use typomine_check::predict::phrases::vocabulary::Vocabulary;
use typomine_neural::{Block, Layer, Learner, WIDTH};

/// The highest learning rates of the layers, of the embeddings and of the words' vectors.
const LAYER_RATE: f32 = 0.005;
const EMBEDDING_RATE: f32 = 0.25;
const VECTOR_RATE: f32 = 0.08;

/// What is cut from a word to give its stem, the longest first.
const ENDINGS: [&str; 11] = ["ing", "ies", "ied", "ely", "'s", "ed", "es", "ly", "s", "e", "y"];

pub struct Student {
    pub learners: [Learner; Stage::COUNT],
    pub embeddings: Table,
    pub vectors: Table,
    /// For each word, the id of the first word with its stem, and its ending.
    relations: Vec<(usize, u8)>,
}

impl Student {
    pub fn new(vocabulary: &Vocabulary, random: &mut Random) -> Self {
        let mut stems = FxHashMap::default();
        let relation = |id: usize| {
            let word = vocabulary.word(id as Id);
            let cut = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
            let stem = cut.into_iter().find(|stem| stem.len() > 2).unwrap_or(word);
            let ending = vocabulary.token(id as Id).map_or(u8::MAX, |token| token.ending);
            (*stems.entry(stem).or_insert(id), ending)
        };
        let words = vocabulary.size();
        let mut table = |rows: usize, largest: f32, history: f32| {
            Table::new((0..rows).map(|_| random_block(random, largest)).collect(), history)
        };
        Self {
            embeddings: table(SHARED_ROWS + 2 * words, 0.1, 0.03),
            vectors: table(2 * words + ENDING_ROWS, 0.02, 0.3),
            learners: std::array::from_fn(|at| {
                Learner::new(first_layer(Stage::VARIANTS[at], random))
            }),
            relations: (0..words).map(relation).collect(),
        }
    }

    pub fn learner(&self, stage: Stage) -> &Learner {
        &self.learners[stage as usize]
    }

    /// The rows of [`Self::embeddings`] whose sum stands for a token.
    pub fn embedding_rows(&self, token: Token) -> [usize; 4] {
        let [ending, look, word] = network::embedding_rows(token);
        [ending, look, word, self.stem_embedding(token.id.into())]
    }

    /// The rows of [`Self::vectors`] whose sum is the vector of a word.
    pub fn vector_rows(&self, word: Id) -> [usize; 3] {
        let words = self.relations.len();
        let (stem, ending) = self.relations[usize::from(word)];
        [word.into(), words + stem, 2 * words + usize::from(ending)]
    }

    pub fn vector(&self, word: Id) -> Block {
        self.vectors.sum(&self.vector_rows(word))
    }

    /// Moves the layers up their gradients, and the tables up those that they have noted. `rate` is a
    /// share of the highest learning rates.
    pub fn step(&mut self, gradients: &[Layer; Stage::COUNT], rate: f32) {
        let mut layers = self.learners.iter_mut().zip(gradients);
        let step_tables = || {
            self.embeddings.step(rate * EMBEDDING_RATE);
            self.vectors.step(rate * VECTOR_RATE);
        };
        let step = |(learner, up): (&mut Learner, _)| learner.step(up, rate * LAYER_RATE);
        rayon::join(|| layers.by_ref().for_each(step), step_tables);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let words = 0..self.relations.len();
        let shared = (0..SHARED_ROWS).map(|row| self.embeddings.sum(&[row]));
        let of_word = |id| self.embeddings.sum(&[SHARED_ROWS + id, self.stem_embedding(id)]);
        Network::to_bytes(
            &self.learners.each_ref().map(Learner::layer),
            &Vec::from_iter(shared.chain(words.clone().map(of_word))),
            &Vec::from_iter(words.map(|id| self.vector(id as Id))),
        )
    }

    fn stem_embedding(&self, word: usize) -> usize {
        SHARED_ROWS + self.relations.len() + self.relations[word].0
    }
}

/// A layer with random weights, whose outputs vary about as much as its inputs.
fn first_layer(stage: Stage, random: &mut Random) -> Layer {
    let mut layer = Layer::zeros(stage.shape());
    let largest = (3.0 / layer.weights.rows() as f32).sqrt();
    layer.weights.blocks.fill_with(|| random_block(random, largest));
    if matches!(stage, Stage::Forwards | Stage::Backwards) {
        // The units start with short and long memories, from one token to about twenty.
        for biases in &mut layer.biases[..MEMORY] {
            biases.0 = std::array::from_fn(|unit| 4.0 * unit as f32 / WIDTH as f32 - 1.5);
        }
    }
    layer
}

fn random_block(random: &mut Random, largest: f32) -> Block {
    Block(std::array::from_fn(|_| (2.0 * random.share() - 1.0) * largest))
}
