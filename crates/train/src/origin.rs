//! How a training example came to be.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The project later corrected this place.
    Fixed,
    /// The rebuild put a mistake there.
    Planted,
    /// The suspect is in the project's tree today.
    Standing,
}
