//! The interface through which a run reports progress and learns of an interruption.

#[derive(Debug, Clone, Copy)]
pub enum Unit {
    Bytes,
    Commits,
    Files,
    Messages,
    Words,
}

pub trait Observer: Sync {
    /// Starts a new progress bar. Its size is 0 until `grow` adds to it.
    fn start(&self, name: &str, unit: Unit);
    fn grow(&self, amount: u64);
    fn advance(&self, amount: u64);
    /// Shows a message during work whose size is not known.
    fn wait(&self, message: &'static str);
    /// Reports that a source could not be read. The run goes on.
    fn fail(&self, source: &str, cause: &str);
    /// Whether the user asked to stop. If so, the run stores what it has and returns.
    fn is_interrupted(&self) -> bool;
}
