//! Whether a word starts with a vowel or a consonant when it is read aloud.

use super::ngrams::Ngrams;
use super::token::{self, Token};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use typomine_text::prose::sentences::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Vowel,
    Consonant,
}

impl Sound {
    /// The sound that follows `a` or `an`.
    pub fn after(article: &str) -> Self {
        if article == "an" { Self::Vowel } else { Self::Consonant }
    }
}

/// The sounds of the pronouncing dictionary, by the [`token::key`] of each word.
static LISTED: LazyLock<FxHashMap<u32, Sound>> = LazyLock::new(|| {
    let words = |list: &'static str, sound| {
        list.lines().map(move |word| (token::key(word.as_bytes()), sound))
    };
    let vowels = words(include_str!("../../../data/rewrite/vowel-sound.txt"), Sound::Vowel);
    let consonants = include_str!("../../../data/rewrite/consonant-sound.txt");
    vowels.chain(words(consonants, Sound::Consonant)).collect()
});

/// The first sound of the word with this key, if the pronouncing dictionary has the word.
pub fn listed(key: u32) -> Option<Sound> {
    LISTED.get(&key).copied()
}

/// The log-odds by which the corpus must prefer an article to bear out the spelling of a word. People
/// read `SQL` in both ways, and write both articles about as often.
const AGREEING_ODDS: f32 = 0.7;

/// The same for a word whose spelling says nothing. Only the articles before that very word count then.
const DECIDING_ODDS: f32 = 2.5;

/// Whether a token is known to start with this sound.
pub fn starts_with(sound: Sound, token: Token, ngrams: &Ngrams) -> bool {
    let odds = odds_of(sound, token, ngrams);
    let is_so = match by_spelling(token) {
        Some(spelled) => spelled == sound && odds > AGREEING_ODDS,
        None => {
            let is_an = sound == Sound::Vowel;
            ngrams.article_before(is_an, token) - ngrams.article_before(!is_an, token)
                > DECIDING_ODDS
        }
    };
    // The pronouncing dictionary is slow to load, so only a doubtful word is looked up. It has words
    // such as `us` and `sat`, which are read otherwise in capitals.
    let may_be_listed =
        token.onset[0].is_ascii_lowercase() && (odds > -1.0 || b"heu".contains(&token.onset[0]));
    let listed = may_be_listed.then(|| listed(token.key)).flatten();
    token.onset[0] != 0 && listed.map_or(is_so, |listed| listed == sound)
}

/// The log-odds that the corpus puts the article for this sound before the token.
pub fn odds_of(sound: Sound, token: Token, ngrams: &Ngrams) -> f32 {
    match sound {
        Sound::Vowel => ngrams.odds_of_an(token),
        Sound::Consonant => -ngrams.odds_of_an(token),
    }
}

/// The first sound of a token, if its first letters leave no doubt however it is read: as a word,
/// or letter by letter as an abbreviation is.
pub fn by_spelling(token: Token) -> Option<Sound> {
    let is_vowel = |letter: u8| b"aeiouyAEIOUY".contains(&letter);
    let [first, second, third, fourth] = token.onset;
    let is_cluster = match first.to_ascii_lowercase() {
        b'f' => b"lr".contains(&second.to_ascii_lowercase()),
        b's' => b"chklmnptw".contains(&second.to_ascii_lowercase()),
        _ => false,
    };
    // `HTTP` and `FBI` can only be spelled out, since no word starts with such consonants.
    let is_spelled_out =
        first.is_ascii_uppercase() && !is_vowel(second) && !(is_cluster && is_vowel(third));
    let reads_as_word = first.is_ascii_lowercase()
        && (fourth != 0 || token.shape == Shape::Compound && third != 0)
        && (is_vowel(second) || is_cluster && (is_vowel(third) || third == b'r'));
    match token.onset.map(|letter| letter.to_ascii_lowercase()) {
        _ if token.shape == Shape::Mark => None,
        [b'e', b'u' | b'w', ..] | [b'o', b'n', b'e' | b'c', _] => None,
        [b'a' | b'e' | b'i' | b'o', ..] => Some(Sound::Vowel),
        [first, ..] if b"bcdgjkpqtvwyz".contains(&first) => Some(Sound::Consonant),
        [first, ..] if b"fhlmnrsx".contains(&first) && is_spelled_out => Some(Sound::Vowel),
        [b'h', b'o', b'u' | b'n', _] | [b'h', b'e', b'i' | b'r', _] => None,
        [b'f' | b'h' | b'l' | b'm' | b'n' | b'r' | b's', ..] if reads_as_word => {
            Some(Sound::Consonant)
        }
        [b'u', b'n' | b'p', next, _] if first == b'u' && next != b'i' && fourth != 0 => {
            Some(Sound::Vowel)
        }
        // A longer word in capitals may be no abbreviation, as in `UNKNOWN` and `UPDATE`.
        [b'u', ..]
            if first == b'U' && !is_vowel(second) && (fourth == 0 || b"RST".contains(&second)) =>
        {
            Some(Sound::Consonant)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;
    use super::*;

    #[test]
    fn a_name_has_a_sound_only_if_it_can_be_read_in_one_way() {
        for (name, sound) in [
            ("AttributeError", Some(Vowel)),
            ("CancelToken", Some(Consonant)),
            ("HyperLogLog", Some(Consonant)),
            ("state_dir", Some(Consonant)),
            ("HTTP", Some(Vowel)),
            ("URL", Some(Consonant)),
            ("HourGlass", None),
            ("ssize_t", None),
            ("sa_family", None),
            ("unsynced", Some(Vowel)),
            ("unimodal", None),
            ("Mpeg", None),
            ("UNTRACK", None),
            ("Möbius", None),
            (".env", None),
            ("__init__", None),
            ("io.netty.Buffer", None),
            ("FIFO", None),
            ("FBI", Some(Vowel)),
            ("SMART", None),
            ("80%", Some(Vowel)),
            ("11-bit", Some(Vowel)),
            ("110", Some(Consonant)),
            ("1800", None),
            ("OneShot", None),
        ] {
            assert_eq!(by_spelling(Token::new(name.as_bytes(), Shape::Name)), sound, "{name}");
        }
    }
}
