//! Counts the files of one tree that have each word, separately for each way of using it.

use super::phrases::PhraseFinder;
use rustc_hash::FxHashMap;
use std::ops::Range;
use typomine_check::tree::{Files, TextFile, visit};
use typomine_text::Exclusion;
use typomine_text::lexicon;
use typomine_text::prose::{self, Cutter, Form, LanguageMix, Passage, runs};

/// This much of a translation is read, which is enough to see the words of its language.
const TRANSLATION_BYTES: usize = 48 << 10;

/// A way in which a file uses a word. It is an index of [`FileCounts`].
#[derive(Clone, Copy)]
pub enum Use {
    /// The file's English or code has the word in any form, also inside a longer name.
    Any,
    InText,
    AsName,
    InTranslation,
}

/// How many files use a word in each way.
pub type FileCounts = [u32; 4];

/// The counts of a tree, by the word or phrase in lower case.
pub type TreeCounts = FxHashMap<Box<str>, FileCounts>;

pub fn count(files: &dyn Files, phrases: &PhraseFinder<'_>) -> TreeCounts {
    let mut all = TreeCounts::default();
    for Counter { table, .. } in
        visit(files, Counter::default, |counter, file| counter.read(file, phrases))
    {
        for (word, number) in table.numbers {
            let total = all.entry(word).or_default();
            let row = &table.rows[number as usize];
            total.iter_mut().zip(row.files).for_each(|(total, files)| *total += files);
        }
    }
    all
}

#[derive(Default)]
struct Counter {
    cutter: Cutter,
    table: Table,
}

impl Counter {
    fn read(&mut self, file: &TextFile<'_>, phrases: &PhraseFinder<'_>) {
        self.table.file = file.index as u32 + 1;
        match file.exclusion {
            Some(Exclusion::Translated) => self.read_translation(file.text),
            Some(Exclusion::WordList | Exclusion::StoredPatch | Exclusion::Minified) => {}
            _ => self.read_source(file, phrases),
        }
    }

    /// Counts the foreign words of a translation. It keeps some English too, so each line is tested
    /// for its language.
    fn read_translation(&mut self, text: &[u8]) {
        for line in text[..text.len().min(TRANSLATION_BYTES)].split(|byte| *byte == b'\n') {
            // Lines in other scripts are skipped, since their ASCII words are borrowed from
            // English.
            let is_latin = line.iter().filter(|byte| !byte.is_ascii()).count() * 4 < line.len();
            if is_latin && line.len() > 20 && !line.starts_with(b"#") && is_foreign(line) {
                self.add_foreign(line);
            }
        }
    }

    fn read_source(&mut self, file: &TextFile<'_>, phrases: &PhraseFinder<'_>) {
        let text = file.text;
        let mut code_start = 0;
        for Passage { pieces, .. } in prose::passages(&file.kind, text) {
            let lines = || pieces.iter().map(|piece| &text[piece.clone()]);
            let signs: usize = lines().map(|line| self.foreign_signs(line)).sum();
            let is_foreign = signs >= 2 && is_foreign(&lines().collect::<Vec<_>>().join(&b' '));
            for piece in &pieces {
                self.add(text, code_start..piece.start.max(code_start), Use::AsName);
                match is_foreign {
                    true => self.add_foreign(&text[piece.clone()]),
                    false => self.add(text, piece.clone(), Use::InText),
                }
                code_start = piece.end;
            }
            if !is_foreign {
                phrases.find(lines().filter_map(|line| str::from_utf8(line).ok()), |phrase| {
                    let number = self.table.number(phrase);
                    [Use::Any, Use::InText].into_iter().for_each(|way| self.table.add(number, way));
                });
            }
        }
        self.add(text, code_start..text.len(), Use::AsName);
    }

    /// Counts the words in these bytes of a file. Whole words outside quotes count as used in this
    /// `way`.
    fn add(&mut self, text: &[u8], bytes: Range<usize>, way: Use) {
        for run in runs(&text[bytes.clone()]) {
            let run = bytes.start + run.start..bytes.start + run.end;
            for piece in self.cutter.pieces(text, run.clone(), |word| Some(self.table.number(word)))
            {
                self.table.add(piece.word, Use::Any);
                match piece.form {
                    Form::Part => {}
                    Form::Whole if !is_quoted(text, piece.within(&run)) => {
                        self.table.add(piece.word, way);
                    }
                    // A checker takes `aCount` for the word `acount`.
                    _ => self.table.add(piece.word, Use::AsName),
                }
            }
        }
    }

    fn add_foreign(&mut self, line: &[u8]) {
        for run in runs(line) {
            let pieces = self.cutter.pieces(line, run, |word| Some(self.table.number(word)));
            for piece in pieces.iter().filter(|piece| piece.form == Form::Whole) {
                self.table.add(piece.word, Use::InTranslation);
            }
        }
    }

    /// How many of a line's words are foreign or accented. This cheap count spares most passages
    /// the full test for their language.
    fn foreign_signs(&mut self, line: &[u8]) -> usize {
        let is_sign = |run: &Range<usize>| {
            let pieces =
                self.cutter.pieces(line, run.clone(), |word| Some(self.table.number(word)));
            !line[run.clone()].is_ascii()
                || matches!(pieces, [piece] if self.table.rows[piece.word as usize].is_foreign)
        };
        runs(line).filter(is_sign).count()
    }
}

fn is_foreign(text: &[u8]) -> bool {
    let mix = LanguageMix::of_text(&String::from_utf8_lossy(text));
    mix.is_foreign(mix, false)
}

/// Whether the word stands alone between quotes, as a key of an API or a quoted name does.
fn is_quoted(text: &[u8], word: Range<usize>) -> bool {
    let before = text[..word.start].last();
    matches!(before, Some(b'"' | b'\'' | b'`')) && before == text.get(word.end)
}

/// The counts of one worker.
#[derive(Default)]
struct Table {
    numbers: FxHashMap<Box<str>, u32>,
    rows: Vec<Row>,
    /// The index of the file that is being read, plus one.
    file: u32,
}

#[derive(Default)]
struct Row {
    files: FileCounts,
    /// The last file that was counted for each way, so that each counts once.
    last_files: [u32; 4],
    /// Whether the word is one of the small words of another language.
    is_foreign: bool,
}

impl Table {
    fn number(&mut self, word: &str) -> u32 {
        self.numbers.get(word).copied().unwrap_or_else(|| {
            let number = self.rows.len() as u32;
            self.numbers.insert(word.into(), number);
            self.rows.push(Row { is_foreign: lexicon::is_foreign_word(word), ..Row::default() });
            number
        })
    }

    fn add(&mut self, number: u32, way: Use) {
        let row = &mut self.rows[number as usize];
        let way = way as usize;
        row.files[way] += u32::from(row.last_files[way] != self.file);
        row.last_files[way] = self.file;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use typomine_check::tree::Texts;

    #[test]
    fn each_use_of_a_word_is_counted_apart() {
        let french = "Il faut une adresse pour les messages qui sont dans la file.\n";
        let files = Texts::of(&[
            ("a.c", "// The adresse is bigger\n// then that.\nint max_adresse;\n"),
            ("b.c", "int adresse = 1, biggest = bigger then;\n"),
            ("c.py", "size = config['adresse']\n"),
            ("d.c", "int old_adresse;\n"),
            ("e.c", &format!("// {french}")),
            (
                "docs/fr/a.md",
                &format!("{french}\nThis is the adresse, and it is bigger then that."),
            ),
        ]);
        let counts = count(&files, &PhraseFinder::new(["bigger then"]));
        assert_eq!((counts["adresse"], counts["bigger then"]), ([4, 1, 2, 2], [1, 1, 0, 0]));
    }
}
