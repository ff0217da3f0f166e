//! A small neural network that says how well each word fits between the words around a place.
//!
//! It knows which words behave alike, so it can judge a phrase that the corpus never had. The
//! embeddings of four tokens on each side feed one hidden layer, whose output is multiplied with
//! the vector of the word in question.

use super::token::{Id, Token};

/// How many tokens on each side of a place the network reads.
pub const REACH: usize = 4;
pub const EMBEDDING: usize = 32;
pub const INPUTS: usize = 2 * REACH * EMBEDDING;
pub const HIDDEN: usize = 160;
pub const OUTPUTS: usize = 64;

/// The numbers of rows of [`Network::embeddings`] for word endings, and for looks. A token's look
/// is its shape together with its first letter.
const ENDING_ROWS: usize = 256;
const LOOK_ROWS: usize = 8 * 32;

/// Sums are split over this many lanes in a fixed order. That lets the compiler use vector
/// instructions of any width, and gives the same result with each.
const LANES: usize = 16;

/// A row of weights, with the bias that is added to its product with the input.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Unit<const N: usize> {
    pub weights: [f32; N],
    pub bias: f32,
}

#[derive(Clone)]
pub struct Network {
    /// One row for each ending, each look and each word. A token's embedding is the sum of the rows
    /// of its ending, its look and its word.
    pub embeddings: Vec<Unit<EMBEDDING>>,
    pub hidden: Vec<Unit<INPUTS>>,
    /// What each hidden unit adds to the expectation, in proportion to its activity.
    pub projections: Vec<Unit<OUTPUTS>>,
    /// One row for each word.
    pub words: Vec<Unit<OUTPUTS>>,
}

/// What the network expects in a place, as a vector to multiply with that of a word.
pub type Expectation = [f32; OUTPUTS];

/// The tokens that the network reads for the place that starts at `at` and holds `width` words.
pub fn surroundings(tokens: &[Token], at: usize, width: usize) -> [Token; 2 * REACH] {
    std::array::from_fn(|slot| {
        let index = (at + slot + if slot < REACH { 0 } else { width }).wrapping_sub(REACH);
        tokens.get(index).copied().unwrap_or(Token::EDGE)
    })
}

/// The rows of [`Network::embeddings`] whose sum stands for a token.
pub fn embedding_rows(token: Token) -> [usize; 3] {
    let look = token.shape as usize * 32 + usize::from(token.onset[0] % 32);
    [token.ending.into(), ENDING_ROWS + look, ENDING_ROWS + LOOK_ROWS + usize::from(token.id)]
}

impl Network {
    /// A network whose weights are all zero.
    pub fn new(vocabulary_size: usize) -> Self {
        Self {
            embeddings: vec![Unit::ZERO; ENDING_ROWS + LOOK_ROWS + vocabulary_size],
            hidden: vec![Unit::ZERO; HIDDEN],
            projections: vec![Unit::ZERO; HIDDEN],
            words: vec![Unit::ZERO; vocabulary_size],
        }
    }

    pub fn inputs(&self, surroundings: &[Token; 2 * REACH]) -> [f32; INPUTS] {
        let mut inputs = [0.0; INPUTS];
        for (input, &token) in inputs.as_chunks_mut().0.iter_mut().zip(surroundings) {
            for row in embedding_rows(token) {
                add_scaled(input, 1.0, &self.embeddings[row].weights);
            }
        }
        inputs
    }

    pub fn expect(&self, surroundings: &[Token; 2 * REACH]) -> Expectation {
        expect(self, &self.inputs(surroundings))
    }

    /// The logarithm of the chance that this word stands in the place, up to a constant.
    pub fn fit(&self, expectation: &Expectation, word: Id) -> f32 {
        self.words[usize::from(word)].apply(expectation)
    }

    /// The weights with one byte for each, and a scale and a bias for each row.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.embeddings.iter().for_each(|unit| unit.write(&mut bytes));
        self.hidden.iter().for_each(|unit| unit.write(&mut bytes));
        self.projections.iter().chain(&self.words).for_each(|unit| unit.write(&mut bytes));
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote for a vocabulary of this size.
    pub fn from_bytes(mut bytes: &[u8], vocabulary_size: usize) -> Self {
        let mut network = Self::new(vocabulary_size);
        network.embeddings.iter_mut().for_each(|unit| unit.read(&mut bytes));
        network.hidden.iter_mut().for_each(|unit| unit.read(&mut bytes));
        let outputs = network.projections.iter_mut().chain(&mut network.words);
        outputs.for_each(|unit| unit.read(&mut bytes));
        network
    }
}

/// This is compiled once for each width of vector instructions, and the processor's widest is used.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn expect(network: &Network, inputs: &[f32; INPUTS]) -> Expectation {
    let mut sums = [[0.0; LANES]; HIDDEN];
    for (sums, unit) in sums.iter_mut().zip(&network.hidden) {
        *sums = lane_sums(&unit.weights, inputs);
    }
    // Without this barrier, the compiler would use narrow vectors above, to suit the sums below.
    let sums = std::hint::black_box(&sums);
    let activities: [f32; HIDDEN] =
        std::array::from_fn(|unit| sums[unit].iter().sum::<f32>() + network.hidden[unit].bias);
    let mut expectation = [0.0; OUTPUTS];
    for (activity, projection) in activities.into_iter().zip(&network.projections) {
        for (sum, weight) in expectation.iter_mut().zip(&projection.weights) {
            *sum += activity.max(0.0) * weight;
        }
    }
    expectation
}

impl<const N: usize> Unit<N> {
    const ZERO: Self = Self { weights: [0.0; N], bias: 0.0 };

    #[inline]
    pub fn apply(&self, inputs: &[f32; N]) -> f32 {
        dot(&self.weights, inputs) + self.bias
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let largest = self.weights.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs()));
        let scale = largest / f32::from(i8::MAX);
        bytes.extend([scale, self.bias].map(f32::to_le_bytes).as_flattened());
        bytes.extend(self.weights.map(|weight| ((weight / scale).round() as i8).cast_unsigned()));
    }

    fn read(&mut self, bytes: &mut &[u8]) {
        let (row, rest) = bytes.split_at(8 + N);
        let [scale, bias] = [0, 1].map(|at| f32::from_le_bytes(row.as_chunks().0[at]));
        let weights = std::array::from_fn(|at| f32::from(row[8 + at].cast_signed()) * scale);
        (*self, *bytes) = (Self { weights, bias }, rest);
    }
}

#[inline(never)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    lane_sums(a, b).iter().sum()
}

#[inline(always)]
fn lane_sums<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums
}

/// Adds `scale` times `vector` to `sum`. It is never inlined, because the compiler could then no
/// longer assume that the arrays do not overlap, and would use no vector instructions.
#[inline(never)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += scale * value);
}
