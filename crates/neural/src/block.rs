//! A run of 64 numbers, of which every vector and matrix is made.

pub const WIDTH: usize = 64;

/// A sum over a block is split over this many lanes, which lets the compiler use vector instructions.
const LANES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub struct Block(pub [f32; WIDTH]);

impl Block {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    /// A stored block has a scale, and then one byte for each number.
    pub const BYTES: usize = 4 + WIDTH;

    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for (own, other) in self.0.as_chunks::<LANES>().0.iter().zip(other.0.as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                sums[lane] += own[lane] * other[lane];
            }
        }
        sums.iter().sum()
    }

    /// This is never inlined, because the compiler could then no longer assume that the blocks do
    /// not overlap, and would use no vector instructions.
    #[inline(never)]
    pub fn add_scaled(&mut self, scale: f32, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, value)| *sum += scale * value);
    }

    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let largest = self.0.iter().fold(f32::EPSILON, |most, value| most.max(value.abs()));
        let scale = largest / f32::from(i8::MAX);
        let mut bytes = [0; Self::BYTES];
        bytes[..4].copy_from_slice(&scale.to_le_bytes());
        bytes[4..].copy_from_slice(&self.0.map(|value| (value / scale).round() as i8 as u8));
        bytes
    }

    /// The sum of the blocks that [`Self::to_bytes`] stored.
    pub fn from_bytes(stored: &[&[u8; Self::BYTES]]) -> Self {
        sum_stored(stored)
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sum_stored(stored: &[&[u8; Block::BYTES]]) -> Block {
    let mut sum = Block::ZERO;
    for [a, b, c, d, values @ ..] in stored {
        let scale = f32::from_le_bytes([*a, *b, *c, *d]);
        for (sum, value) in sum.0.iter_mut().zip(values) {
            *sum += scale * f32::from(value.cast_signed());
        }
    }
    sum
}

/// The logistic function. Its exponential is taken as `(1 + x/1024)^1024`, which is close, is the same
/// on every platform, and can be done on whole vectors.
#[inline(always)]
pub fn sigmoid(odds: f32) -> f32 {
    // The limit keeps the result clear of subnormal numbers, with which processors are slow.
    let mut power = 1.0 - odds.clamp(-20.0, 20.0) * (1.0 / 1024.0);
    for _ in 0..10 {
        power *= power;
    }
    1.0 / (1.0 + power)
}
