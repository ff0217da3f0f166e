//! Tells whether `a` or `an` belongs before a word. It follows the sound, as far as the spelling
//! shows that.

use typomine_text::lexicon;

/// The letters whose names start with a vowel, as "ess" does in `an SSL connection`.
const NAMED_WITH_A_VOWEL: [char; 12] = ['a', 'e', 'f', 'h', 'i', 'l', 'm', 'n', 'o', 'r', 's', 'x'];

const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// Whether the word takes `an`. It is `None` if people say the word in both ways, as with `SQL`.
pub fn takes_an(word: &str) -> Option<bool> {
    let lower = word.to_ascii_lowercase();
    let first = lower.chars().next().filter(char::is_ascii_alphabetic)?;
    let spelled_out = NAMED_WITH_A_VOWEL.contains(&first);
    let has_vowel = lower.contains(|c| VOWELS.contains(&c) || c == 'y');
    if lower.len() == 1 || !has_vowel && lower != "sql" {
        return Some(spelled_out);
    }
    let spoken = starts_with_vowel_sound(&lower)?;
    let is_abbreviation = !word.contains(char::is_lowercase);
    if spoken == spelled_out || lexicon::is_common(&lower) && !(is_abbreviation && word.len() < 4) {
        return Some(spoken);
    }
    // An abbreviation or a name may be read as a word (`a MIME type`) or letter by letter
    // (`an LDAP server`). It must be spelled out if no English word starts with its letters.
    match can_start_a_word(&lower) {
        false => Some(spelled_out),
        true => (!is_abbreviation && lower.len() > 4).then_some(spoken),
    }
}

fn starts_with_vowel_sound(word: &str) -> Option<bool> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    // The `u` of `user` and `unit` sounds like "you", but not that of `unusual` or `uninstall`.
    let is_long_u = matches!(word.as_bytes(), [b'u', _, b'a' | b'e' | b'i' | b'o' | b'u', ..]);
    Some(match () {
        () if starts(&["hour", "honest", "honor", "honour", "heir"]) => true,
        () if starts(&["histor", "herb"]) => return None,
        () if starts(&["eu", "ew", "once"]) || word == "one" => false,
        () if starts(&["unin", "unim", "unid", "unig"]) => true,
        () if word.starts_with("un") => !starts(&["uni", "unary", "unanim"]),
        () if word.starts_with('u') && !lexicon::is_common(word) && !is_long_u => {
            // `url` and `uint` start with the letter's name, and `upstream` does not.
            return starts(&["up"]).then_some(true).or(Some(false).filter(|_| word.len() <= 4));
        }
        () => word.starts_with(VOWELS) && !is_long_u,
    })
}

fn can_start_a_word(word: &str) -> bool {
    const CLUSTERS: [&str; 14] =
        ["fl", "fr", "rh", "sc", "sh", "sk", "sl", "sm", "sn", "sp", "sq", "st", "sw", "mn"];
    let is_vowel = |c: char| VOWELS.contains(&c) || c == 'y';
    !word.starts_with('x') && word.chars().take(2).any(is_vowel)
        || CLUSTERS.iter().any(|cluster| word.starts_with(cluster))
}

#[cfg(test)]
mod tests {
    use super::takes_an;

    #[test]
    fn the_article_follows_the_sound() {
        for word in ["SSL", "LDAP", "XML", "http", "hour", "unusual", "update", "index", "n"] {
            assert_eq!(takes_an(word), Some(true), "{word}");
        }
        for word in ["URL", "user", "unique", "one", "NULL", "socket", "TCP", "European", "hash"] {
            assert_eq!(takes_an(word), Some(false), "{word}");
        }
        for word in ["SQL", "FAQ", "historic", "8", ""] {
            assert_eq!(takes_an(word), None, "{word}");
        }
    }
}
