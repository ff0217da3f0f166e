//! Measures how two spellings differ, and names the kind of slip.

/// How two spellings differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::AsRefStr)]
pub enum Slip {
    #[strum(serialize = "transposition")]
    Transposition,
    #[strum(serialize = "dropped letter")]
    DroppedLetter,
    #[strum(serialize = "extra letter")]
    ExtraLetter,
    #[strum(serialize = "doubled letter")]
    DoubledLetter,
    #[strum(serialize = "undoubled letter")]
    UndoubledLetter,
    #[strum(serialize = "neighbouring key")]
    NeighbouringKey,
    #[strum(serialize = "sound-alike")]
    SoundAlike,
    #[strum(serialize = "wrong letter")]
    WrongLetter,
    #[strum(serialize = "lost space")]
    LostSpace,
    #[strum(serialize = "stray space")]
    StraySpace,
    #[strum(serialize = "apostrophe")]
    Apostrophe,
    #[strum(serialize = "several")]
    Several,
}

/// The length beyond which a text is no word. Comparing longer ones would cost quadratic time.
const LONGEST_WORD: usize = 64;

/// How many letters must be inserted, dropped, replaced or swapped to turn one into the other.
pub fn distance(old: &str, new: &str) -> usize {
    let (typed, meant) = difference(old, new);
    strsim::osa_distance(typed, meant)
}

/// Whether two words are near enough for one to be a typo of the other. Longer words may differ
/// more.
pub fn is_near(old: &str, new: &str) -> bool {
    if old.len().max(new.len()) > LONGEST_WORD {
        return false;
    }
    let old_length = old.chars().count();
    let new_length = new.chars().count();
    let allowed = match old_length.max(new_length) {
        0..=1 => 0,
        2..=3 => 1,
        4..=6 => 2,
        7..=9 => 3,
        _ => 4,
    };
    // Each letter that only one word has costs an edit. That lower bound is far quicker to compute.
    let letters = |word: &str| word.chars().fold(0u32, |set, c| set | 1 << (u32::from(c) % 32));
    let lacking = |a: u32, b: u32| (a & !b).count_ones().max((b & !a).count_ones()) as usize;
    old_length.abs_diff(new_length) <= allowed
        && lacking(letters(old), letters(new)) <= allowed
        && distance(old, new) <= allowed
}

/// The number of bytes with which both words start.
pub fn shared_start(old: &str, new: &str) -> usize {
    old.chars().zip(new.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

/// The two words without their common prefix and suffix. `recieve` and `receive` give `ie` and
/// `ei`.
pub fn difference<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let head = shared_start(old, new);
    let old = &old[head..];
    let new = &new[head..];
    let tail = old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b);
    let tail: usize = tail.map(|(a, _)| a.len_utf8()).sum();
    (&old[..old.len() - tail], &new[..new.len() - tail])
}

/// The kind of slip that turns one word into the other, or `None` if they are equal or unrelated.
pub fn slip(old: &str, new: &str) -> Option<Slip> {
    if old == new || old.is_empty() || new.is_empty() {
        return None;
    }
    if old.replace(' ', "") == new.replace(' ', "") {
        return Some(if old.contains(' ') { Slip::StraySpace } else { Slip::LostSpace });
    }
    if old.replace('\'', "") == new.replace('\'', "") {
        return Some(Slip::Apostrophe);
    }
    if !is_near(old, new) {
        return None;
    }
    let (typed, meant) = difference(old, new);
    let letters = |text: &str| -> Vec<char> { text.chars().collect() };
    let repeats_alike = squeezed(old) == squeezed(new);
    Some(match (&letters(typed)[..], &letters(meant)[..]) {
        ([a, b], [c, d]) if a == d && b == c => Slip::Transposition,
        ([_], []) if repeats_alike => Slip::DoubledLetter,
        ([_], []) => Slip::ExtraLetter,
        ([], [_]) if repeats_alike => Slip::UndoubledLetter,
        ([], [_]) => Slip::DroppedLetter,
        _ if sound(old) == sound(new) && distance(old, new) <= 2 => Slip::SoundAlike,
        ([a], [b]) if are_neighbours(*a, *b) => Slip::NeighbouringKey,
        ([_], [_]) => Slip::WrongLetter,
        _ => Slip::Several,
    })
}

/// Whether the same letters came out in another order.
pub fn is_jumble(old: &str, new: &str) -> bool {
    let sorted = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    sorted(old) == sorted(new)
}

/// Whether the consonants of two words sound alike, whatever their vowels and doubled letters.
pub fn has_same_consonants(old: &str, new: &str) -> bool {
    let consonants = |word: &str| {
        let mut consonants = sound(word);
        consonants.retain(|sound| !matches!(sound, 'a' | 'h'));
        consonants
    };
    consonants(old) == consonants(new)
}

fn squeezed(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.dedup();
    letters
}

/// A rough key for how a word sounds. All vowels are one letter in it, and so are the consonants
/// that can sound the same.
fn sound(word: &str) -> Vec<char> {
    let spelled = word.replace("ph", "f").replace("tio", "sio").replace("tia", "sia");
    let merged = spelled.chars().map(|letter| match letter {
        'e' | 'i' | 'o' | 'u' | 'y' => 'a',
        'c' | 'k' | 'z' | 'q' => 's',
        other => other,
    });
    squeezed(&merged.collect::<String>())
}

/// Whether two keys touch on a QWERTY keyboard, where each row sits half a key right of the one
/// above.
fn are_neighbours(a: char, b: char) -> bool {
    let place = |key: char| {
        let mut rows = ["qwertyuiop", "asdfghjkl", "zxcvbnm"].into_iter().enumerate();
        rows.find_map(|(row, keys)| Some((row, 2 * keys.find(key)? + row)))
    };
    place(a).zip(place(b)).is_some_and(|(a, b)| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_named() {
        for (old, new, expected) in [
            ("regsiter", "register", Slip::Transposition),
            ("regiter", "register", Slip::DroppedLetter),
            ("registzer", "register", Slip::ExtraLetter),
            ("regisster", "register", Slip::DoubledLetter),
            ("bufer", "buffer", Slip::UndoubledLetter),
            ("operamd", "operand", Slip::NeighbouringKey),
            ("seperate", "separate", Slip::SoundAlike),
            ("operapd", "operand", Slip::WrongLetter),
            ("ofthe", "of the", Slip::LostSpace),
            ("regi ster", "register", Slip::StraySpace),
            ("does'nt", "doesn't", Slip::Apostrophe),
            ("rgistr", "register", Slip::Several),
        ] {
            assert_eq!(slip(old, new), Some(expected), "{old}");
        }
        assert_eq!(slip("left", "right"), None);
    }
}
