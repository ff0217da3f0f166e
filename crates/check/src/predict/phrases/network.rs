//! A small neural network that says how well each word fits a place of a sentence.
//!
//! It knows which words behave alike, so it can judge a phrase that the corpus never had. It has two
//! ways to form an expectation for a place, which is then multiplied with the vector of the word in
//! question. A *glance* takes in three tokens on each side, and is quick. A *reading* goes through the
//! sentence from each end, and remembers what it has seen, such as a comparative or a plural subject.

use super::token::{Id, Token};
use strum::{EnumCount, VariantArray};
use typomine_neural::recurrent::{GATES, State};
use typomine_neural::{Block, Layer, Matrix, head};

/// How many tokens on each side of a place a glance takes in.
pub const REACH: usize = 3;

/// The size of the memory with which a sentence is read from one end, in blocks.
pub const MEMORY: usize = 2;

/// A reading starts at most this many tokens before its place and after it, which bounds the work
/// that an endless sentence makes.
const READ_BEFORE: usize = 20;
const READ_AFTER: usize = 10;

/// How many words on each side of a place are asked how well they fit beside it.
pub const NEIGHBOURS: usize = 2;

/// The numbers of embeddings for word endings, and for looks. A token's look is its shape together
/// with its first letter.
pub const ENDING_ROWS: usize = 256;
const LOOK_ROWS: usize = 8 * 32;

/// The number of embeddings before those of the words.
pub const SHARED_ROWS: usize = ENDING_ROWS + LOOK_ROWS;

/// The layers of the network, in the order in which they are stored.
#[derive(Clone, Copy, EnumCount, VariantArray)]
pub enum Stage {
    GlanceHidden,
    GlanceOutput,
    Forwards,
    Backwards,
    ReadingHidden,
    ReadingOutput,
}

impl Stage {
    /// The numbers of its inputs and outputs, in blocks.
    pub fn shape(self) -> [usize; 2] {
        match self {
            Self::GlanceHidden => [2 * REACH, 2],
            Self::GlanceOutput => [2, 1],
            Self::Forwards | Self::Backwards => [1 + MEMORY, GATES * MEMORY],
            Self::ReadingHidden => [2 * MEMORY, 4],
            Self::ReadingOutput => [4, 1],
        }
    }
}

type Stored = [u8; Block::BYTES];

pub struct Network<'a> {
    layers: Vec<Layer>,
    /// The state in which each side's reading starts, after the edge of the sentence.
    starts: Vec<State>,
    /// One row for each ending, each look and each word. These and the vectors are read in place,
    /// since a run needs few of them.
    embeddings: &'a [Stored],
    /// The vector of each word.
    vectors: &'a [Stored],
}

/// What the network expects in a place.
pub struct Expectation(Block);

/// A sentence that has been read up to the neighbours of one place, from each end.
pub struct Reading<'a> {
    network: &'a Network<'a>,
    /// The neighbours on each side in the order in which they are read, from the outside in.
    neighbours: [Vec<Token>; 2],
    /// For each side, the state before each of those, and last the one at the place.
    states: [Vec<State>; 2],
}

/// The embeddings whose sum stands for a token.
pub fn embedding_rows(token: Token) -> [usize; 3] {
    let look = token.shape as usize * 32 + usize::from(token.onset[0] % 32);
    [token.ending.into(), ENDING_ROWS + look, SHARED_ROWS + usize::from(token.id)]
}

/// The indices of the tokens that a glance takes in for the place that starts at `at` and holds
/// `width` words. Some may lie outside the sentence.
pub fn glanced_at(at: usize, width: usize) -> [usize; 2 * REACH] {
    std::array::from_fn(|slot| {
        (at + slot + if slot < REACH { 0 } else { width }).wrapping_sub(REACH)
    })
}

impl<'a> Network<'a> {
    /// Stores a network with one byte for each weight.
    pub fn to_bytes(layers: &[&Layer], embeddings: &[Block], vectors: &[Block]) -> Vec<u8> {
        let blocks =
            layers.iter().flat_map(|layer| layer.blocks()).chain(embeddings).chain(vectors);
        blocks.flat_map(Block::to_bytes).collect()
    }

    /// Reads what [`Self::to_bytes`] wrote for a vocabulary of this size.
    pub fn from_bytes(bytes: &'a [u8], vocabulary_size: usize) -> Self {
        let mut stored = bytes.as_chunks().0.iter();
        let mut layers = Vec::from_iter(Stage::VARIANTS.iter().map(|it| Layer::zeros(it.shape())));
        for (block, bytes) in layers.iter_mut().flat_map(Layer::blocks_mut).zip(&mut stored) {
            *block = Block::from_bytes(&[bytes]);
        }
        let (embeddings, vectors) = stored.as_slice().split_at(SHARED_ROWS + vocabulary_size);
        let network = Self { layers, starts: Vec::new(), embeddings, vectors };
        let start = |side| network.step(side, &State::blank(network.reader(side), 1), Token::EDGE);
        Self { starts: [0, 1].map(start).into(), ..network }
    }

    /// The logarithm of how much likelier the word is in the place than anywhere.
    pub fn lift(&self, expectation: &Expectation, word: Id) -> f32 {
        Block::from_bytes(&[&self.vectors[usize::from(word)]]).dot(&expectation.0)
    }

    /// Glances at the place that starts at `at` and holds `width` words.
    pub fn glance(&self, sentence: &[Token], at: usize, width: usize) -> Expectation {
        let embedded = |index: usize| self.embed(*sentence.get(index).unwrap_or(&Token::EDGE));
        let inputs = Matrix::new(1, glanced_at(at, width).map(embedded).into());
        let layers = [Stage::GlanceHidden, Stage::GlanceOutput].map(|stage| self.layer(stage));
        Expectation(head::apply(layers, inputs).outputs.blocks[0])
    }

    /// Reads towards that place.
    pub fn read(&'a self, sentence: &[Token], at: usize, width: usize) -> Reading<'a> {
        let before = sentence[at.saturating_sub(READ_BEFORE)..at].to_vec();
        let after = Vec::from_iter(sentence[at + width..].iter().take(READ_AFTER).rev().copied());
        let mut neighbours = [before, after];
        let states = [0, 1].map(|side| {
            let far = neighbours[side].len().saturating_sub(NEIGHBOURS);
            let far = neighbours[side].drain(..far);
            let start =
                far.fold(self.starts[side].clone(), |state, token| self.step(side, &state, token));
            self.states_from(side, start, neighbours[side].iter().copied())
        });
        Reading { network: self, neighbours, states }
    }

    fn layer(&self, stage: Stage) -> &Layer {
        &self.layers[stage as usize]
    }

    /// The layer that reads from this side, where 0 is the start of the sentence.
    fn reader(&self, side: usize) -> &Layer {
        self.layer([Stage::Forwards, Stage::Backwards][side])
    }

    fn embed(&self, token: Token) -> Block {
        Block::from_bytes(&embedding_rows(token).map(|row| &self.embeddings[row]))
    }

    fn step(&self, side: usize, state: &State, token: Token) -> State {
        state.read(self.reader(side), &Matrix::new(1, vec![self.embed(token)])).state
    }

    /// The state `start`, and then that after each of the tokens.
    fn states_from(
        &self,
        side: usize,
        start: State,
        tokens: impl Iterator<Item = Token>,
    ) -> Vec<State> {
        let mut states = vec![start];
        for (index, token) in tokens.enumerate() {
            states.push(self.step(side, &states[index], token));
        }
        states
    }

    /// What is expected where the readings from both ends meet.
    fn between(&self, [before, after]: [&State; 2]) -> Expectation {
        let layers = [Stage::ReadingHidden, Stage::ReadingOutput].map(|stage| self.layer(stage));
        Expectation(head::apply(layers, before.output.beside(&after.output)).outputs.blocks[0])
    }
}

impl Reading<'_> {
    pub fn expectation(&self) -> Expectation {
        self.network.between([0, 1].map(|side| self.at_place(side)))
    }

    /// The [`Network::lift`] of each neighbour if the place holds `word`. For each side, the nearest
    /// neighbour comes first. It is 0 past the end of the sentence.
    pub fn lifts_beside(&self, word: Option<Token>) -> [[f32; NEIGHBOURS]; 2] {
        [0, 1].map(|side| {
            // The reading from the other end goes on through the place, and out through this side.
            let other = 1 - side;
            let outwards = self.neighbours[side].iter().zip(&self.states[side]).rev();
            let passed = outwards.clone().map(|(token, _)| *token).take(NEIGHBOURS - 1);
            let start = self.at_place(other).clone();
            let crossing = self.network.states_from(other, start, word.into_iter().chain(passed));
            let crossing = &crossing[usize::from(word.is_some())..];
            let mut lifts = [0.0; NEIGHBOURS];
            for ((lift, (token, own)), crossed) in lifts.iter_mut().zip(outwards).zip(crossing) {
                let states = if side == 0 { [own, crossed] } else { [crossed, own] };
                *lift = self.network.lift(&self.network.between(states), token.id);
            }
            lifts
        })
    }

    fn at_place(&self, side: usize) -> &State {
        &self.states[side][self.neighbours[side].len()]
    }
}
