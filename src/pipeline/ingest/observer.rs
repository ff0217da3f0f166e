//! How a run tells its caller where it stands.

#[derive(Debug, Clone, Copy)]
pub enum Unit {
    Bytes,
    Commits,
    Messages,
    Words,
}

pub trait Observer: Sync {
    /// A new stretch of work starts, with no size yet.
    fn start(&self, name: &str, unit: Unit);
    fn grow(&self, amount: u64);
    fn advance(&self, amount: u64);
    /// Work starts whose size is not known.
    fn wait(&self, message: &'static str);
    /// A source could not be read. The run goes on.
    fn fail(&self, source: &str, cause: &str);
    /// Whether the user asked to stop. If so, the run stores what it has and returns.
    fn is_interrupted(&self) -> bool;
}
