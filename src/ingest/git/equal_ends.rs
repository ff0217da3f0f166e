//! Measures how many bytes two texts share at their start and at their end.

/// The length of the common prefix. It compares a chunk at a time, which the compiler turns into
/// vector instructions.
pub fn common_head(a: &[u8], b: &[u8]) -> usize {
    let chunks = 32 * equal_count(a.as_chunks::<32>().0.iter(), b.as_chunks::<32>().0.iter());
    chunks + equal_count(a[chunks..].iter(), b[chunks..].iter())
}

pub fn common_tail(a: &[u8], b: &[u8]) -> usize {
    let chunks =
        32 * equal_count(a.as_rchunks::<32>().1.iter().rev(), b.as_rchunks::<32>().1.iter().rev());
    chunks + equal_count(a[..a.len() - chunks].iter().rev(), b[..b.len() - chunks].iter().rev())
}

fn equal_count<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}
