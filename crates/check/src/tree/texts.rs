//! The files of a tree that is held in memory.

use super::Files;

/// A tree in memory.
pub struct Texts(Vec<String>, Vec<Vec<u8>>);

impl Texts {
    /// Takes the path and the text of each file.
    pub fn of<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let owned = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_ref().to_vec()));
        let (paths, texts) = owned.unzip();
        Self(paths, texts)
    }
}

impl Files for Texts {
    fn paths(&self) -> &[String] {
        &self.0
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        buffer.clone_from(&self.1[index]);
        true
    }
}
