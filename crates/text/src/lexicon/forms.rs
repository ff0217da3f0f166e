//! How English builds words from words: prefixes, endings and regional spellings.

use super::slip::{distance, shared_start};
use super::{is_common, is_valid};

const PREFIXES: [&str; 22] = [
    "un", "re", "de", "pre", "post", "non", "sub", "super", "mis", "multi", "auto", "over",
    "under", "inter", "meta", "co", "dis", "semi", "pseudo", "micro", "in", "out",
];
const INFLECTIONS: [&str; 4] = ["s", "es", "ed", "ing"];
const DERIVATIONS: [&str; 14] = [
    "er", "ers", "or", "ors", "able", "ability", "ly", "ness", "less", "ize", "ation", "ations",
    "ion", "ions",
];

/// Whether regular rules build the word from a valid one, as with `unmappable`.
pub fn is_derived(word: &str) -> bool {
    let has_stem = |word: &str| {
        is_valid(word)
            || stems(word, &INFLECTIONS).chain(stems(word, &DERIVATIONS)).next().is_some()
    };
    has_stem(word) || unprefixed(word).any(has_stem)
}

/// The known words from which a prefix and up to two endings make this one: `vendor` for
/// `unvendorables`. It allows more endings than [`is_derived`], so a root is only a hint.
pub fn roots(word: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    const LOOSER: [&str; 22] = [
        "al", "ally", "ably", "ance", "ant", "ee", "ful", "ic", "ify", "ish", "ism", "ist", "ity",
        "ive", "ment", "y", "ise", "est", "age", "ary", "wise", "like",
    ];
    fn shorter(word: &str) -> impl Iterator<Item = String> {
        [&INFLECTIONS[..], &DERIVATIONS, &LOOSER]
            .into_iter()
            .flat_map(move |endings| bases(word, endings))
    }
    let mut roots = Vec::from_iter(unprefixed(word).map(str::to_owned));
    for base in std::iter::once(word).chain(unprefixed(word)).flat_map(shorter) {
        if !is_known(&base) {
            roots.extend(shorter(&base));
        }
        roots.push(base);
    }
    roots.retain(|root| root.len() >= 4 && is_known(root));
    roots
}

/// Whether the word is a prefix and a common word of five letters or more, as `subsorted` is.
pub fn is_prefixed(word: &str) -> bool {
    unprefixed(word).any(|rest| rest.len() >= 5 && is_common(rest))
}

/// Whether the word is a long valid one plus `-s`, `-ed`, `-ly` or `-ness`, as `polynomially` is.
/// Short words are left out, since a typo too often gives them such an ending.
pub fn is_suffixed(word: &str) -> bool {
    ["s", "ed", "ly", "ness"].iter().any(|ending| {
        word.strip_suffix(ending).is_some_and(|stem| {
            stem.len() >= 6
                && !stem.ends_with(ending)
                && attach(stem, ending) == word
                && is_valid(stem)
        })
    })
}

/// Whether the word names the one that something is done to, as `debuggee` does beside `debugger`.
/// `filee` is only `file` with a doubled letter.
pub fn is_agent_counterpart(word: &str) -> bool {
    word.strip_suffix("ees").or_else(|| word.strip_suffix("ee")).is_some_and(|stem| {
        let has = |ending: &str| is_valid(&[stem, ending].concat());
        stem.len() > 3 && has("er") && has("ed") && !has("e")
    })
}

/// The valid words that have this word's stem and another ending of the same sense: `symmetrically`
/// for `symmetricly`, `compressible` for `compressable`.
pub fn rival_forms(word: &str) -> impl Iterator<Item = String> {
    const RIVALS: [(&str, &str); 9] = [
        ("icly", "ically"),
        ("lely", "ly"),
        ("able", "ible"),
        ("ability", "ibility"),
        ("er", "or"),
        ("or", "er"),
        ("ers", "ors"),
        ("ors", "ers"),
        ("ation", "ion"),
    ];
    let swapped =
        |(ending, rival): &(&str, &str)| Some([word.strip_suffix(ending)?, rival].concat());
    RIVALS.iter().filter_map(swapped).filter(|rival| is_valid(rival))
}

/// Whether `old` is nearer to another form of `new` than to `new` itself. `libraray` is nearer to
/// `library` than to `libraries`.
pub fn has_nearer_form(old: &str, new: &str) -> bool {
    const ENDINGS: [&str; 11] = ["", "e", "y", "s", "es", "ies", "ed", "ied", "ing", "ly", "ion"];
    let edits = distance(old, new);
    // Words that end in the same letter are taken for the same form, as `entrys` and `entries` are.
    if edits < 2 || old.bytes().last() == new.bytes().last() {
        return false;
    }
    let stems =
        ENDINGS.iter().filter_map(|ending| new.strip_suffix(ending)).filter(|stem| stem.len() >= 3);
    stems
        .flat_map(|stem| ENDINGS.map(|ending| [stem, ending].concat()))
        .any(|form| !old.starts_with(&form) && distance(old, &form) < edits && is_valid(&form))
}

/// Whether it is a term with `-ed` or `-ing`, as `malloced` is.
pub fn is_inflected_term(word: &str) -> bool {
    stems(word, &["ed", "ing"]).any(|stem| stem.len() > 3 && !is_common(&stem))
}

/// Whether both are regular forms of one valid word, as with `run` and `runs`.
pub fn is_inflection_change(old: &str, new: &str) -> bool {
    let forms = |word: &str| -> Vec<String> {
        let base = word.strip_suffix("'s").unwrap_or(word);
        stems(word, &INFLECTIONS).chain(is_valid(base).then(|| base.to_owned())).collect()
    };
    let new_forms = forms(new);
    forms(old).iter().any(|form| new_forms.contains(form))
}

/// Whether `old` puts `-ed` on a word that takes none, and `new` is the right form: `spreaded`.
///
/// The lexicon lists the past tense of every regular verb. So if it lacks the `-ed` form but has
/// the `-ing` form, the verb is irregular, and if it lacks the `-s` form, the word is no verb. A
/// noun is not flagged, since it may well become a verb, as in `errored`.
pub fn is_false_past(old: &str, new: &str) -> bool {
    let Some(base) = old.strip_suffix("ed") else { return false };
    let undoubled = base.strip_suffix(|last: char| base.ends_with(&format!("{last}{last}")));
    [Some(base.to_owned()), Some(format!("{base}e")), undoubled.map(str::to_owned)]
        .into_iter()
        .flatten()
        .any(|stem| {
            let has = |ending: &str| {
                is_common(&attach(&stem, ending)) || is_common(&format!("{base}{ending}"))
            };
            let is_its_form = new == stem
                || (new.get(..2) == old.get(..2)
                    && !new.ends_with("ed")
                    && has("ing")
                    && new.len() <= old.len()
                    && !is_inflection_change(&stem, new));
            stem.len() >= 3
                && is_common(&stem)
                && is_common(new)
                && is_its_form
                && (has("ing") || !has("s"))
        })
}

/// Whether a prefix came, went or changed, which changes the meaning: `unmapped` to `remapped`.
pub fn is_affix_change(old: &str, new: &str) -> bool {
    unprefixed(old)
        .any(|rest| is_derived(rest) && (rest == new || unprefixed(new).any(|other| other == rest)))
}

/// The British and American letters that differ in any word.
const ALWAYS: [(&str, &str); 11] = [
    ("greys", "grays"),
    ("ise", "ize"),
    ("isi", "izi"),
    ("isa", "iza"),
    ("yse", "yze"),
    ("ysi", "yzi"),
    ("colour", "color"),
    ("aviour", "avior"),
    ("avour", "avor"),
    ("ighbour", "ighbor"),
    ("honour", "honor"),
];

/// The British and American letters that mark a variant only if both spellings are valid.
const AMONG_VALID_WORDS: [(&str, &str); 10] = [
    ("our", "or"),
    ("tre", "ter"),
    ("ence", "ense"),
    ("ogue", "og"),
    ("ell", "el"),
    ("all", "al"),
    ("ill", "il"),
    ("grey", "gray"),
    ("dgement", "dgment"),
    ("rtef", "rtif"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region {
    British,
    American,
}

/// The spelling of a valid word in this region, if it is another: `colour` for `color`.
pub fn regional_spelling(word: &str, region: Region) -> Option<String> {
    // In a short word, the same letters make another word: `filled` and `filed`, `tour` and `tor`.
    let among_valid = AMONG_VALID_WORDS.iter().filter(|(british, american)| {
        let is_doubling = british.ends_with("ll");
        let is_long = word.len() >= if is_doubling { 8 } else { 5 };
        is_long && (!is_doubling || *american == "el" || *american == "al")
    });
    ALWAYS.iter().chain(among_valid).find_map(|&(british, american)| {
        let (from, to) = match region {
            Region::British => (american, british),
            Region::American => (british, american),
        };
        let (stem, ending) = word.rsplit_once(from)?;
        let other = [stem, to, ending].concat();
        let is_inflected = ["ed", "ing", "er", "ers"].contains(&ending);
        (is_common(&other) && (is_inflected || !british.ends_with("ll"))).then_some(other)
    })
}

/// Whether the two differ only as British and American spelling do.
pub fn is_regional_variant(old: &str, new: &str) -> bool {
    let shared = shared_start(old, new);
    let turns_into = |from: &str, to: &str, (british, american): &(&str, &str)| {
        let differs_at = |at: usize| {
            let rest = from.get(at..).and_then(|rest| rest.strip_prefix(british));
            rest.is_some() && rest == to.get(at..).and_then(|rest| rest.strip_prefix(american))
        };
        from.len() + american.len() == to.len() + british.len()
            && (shared.saturating_sub(british.len())..=shared).any(differs_at)
    };
    // `otherwize` and `sise` are slips: those words are spelled one way everywhere.
    let has_one_spelling = new.len() < 7 || new.ends_with("size") || new.contains("sized");
    if !is_valid(old) {
        return ALWAYS.iter().any(|rule| {
            (turns_into(old, new, rule) && !has_one_spelling)
                || (turns_into(new, old, rule) && !is_valid(new))
        });
    }
    let rules = ALWAYS.iter().chain(&AMONG_VALID_WORDS);
    old.len().max(new.len()) > 4
        && rules.into_iter().any(|rule| turns_into(old, new, rule) || turns_into(new, old, rule))
        || matches!((old, new), ("grey", "gray") | ("gray", "grey"))
}

fn unprefixed(word: &str) -> impl Iterator<Item = &str> {
    PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).filter(|rest| rest.len() >= 3)
}

/// The valid words that give `word` when one of `endings` is attached by the rules.
fn stems(word: &str, endings: &[&str]) -> impl Iterator<Item = String> {
    bases(word, endings).filter(|stem| is_valid(stem))
}

/// The spellings, valid or not, that give `word` when one of `endings` is attached by the rules.
fn bases(word: &str, endings: &[&str]) -> impl Iterator<Item = String> {
    let cut = move |ending| Some((word.strip_suffix(ending)?, ending));
    endings.iter().copied().filter_map(cut).flat_map(move |(base, ending)| {
        let undoubled = base.char_indices().last().map_or("", |(at, _)| &base[..at]);
        let candidates =
            [base.to_owned(), format!("{base}e"), undoubled.to_owned(), format!("{undoubled}y")];
        candidates.into_iter().filter(move |stem| stem.len() >= 3 && attach(stem, ending) == word)
    })
}

fn attach(stem: &str, ending: &str) -> String {
    let is_vowel = |letter: u8| b"aeiou".contains(&letter);
    let starts_with_vowel = ending.bytes().next().is_some_and(is_vowel);
    let hisses = stem.ends_with(['s', 'x', 'z']) || stem.ends_with("sh") || stem.ends_with("ch");
    match *stem.as_bytes() {
        [.., before, b'y'] if !is_vowel(before) && !ending.starts_with('i') => {
            let ending = if ending == "s" { "es" } else { ending };
            format!("{}i{ending}", &stem[..stem.len() - 1])
        }
        _ if matches!(ending, "s" | "es") => format!("{stem}{}", if hisses { "es" } else { "s" }),
        [.., b'e'] if starts_with_vowel => format!("{}{ending}", &stem[..stem.len() - 1]),
        [.., first, vowel, last]
            if starts_with_vowel
                && !is_vowel(first)
                && is_vowel(vowel)
                && b"bdgmnpt".contains(&last)
                && stem.bytes().filter(|&letter| is_vowel(letter)).count() == 1 =>
        {
            format!("{stem}{}{ending}", char::from(last))
        }
        _ => format!("{stem}{ending}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regular_forms_are_derived_and_slips_are_not() {
        for word in ["unmappable", "tokenizing", "prefetched", "subqueries"] {
            assert!(is_derived(word), "{word}");
        }
        for word in ["maping", "entrys", "useing", "matchs"] {
            assert!(!is_derived(word), "{word}");
        }
    }

    #[test]
    fn roots_are_found_under_a_prefix_and_two_endings() {
        assert!(roots("unvendorables", is_valid).contains(&"vendor".to_owned()));
        assert!(roots("kilnishness", is_valid).contains(&"kiln".to_owned()));
        assert_eq!(roots("recieve", is_valid), [""; 0]);
    }

    #[test]
    fn regional_spellings_are_told_from_slips() {
        assert!(is_regional_variant("tokenise", "tokenize"));
        assert!(is_regional_variant("colour", "color"));
        assert!(is_regional_variant("greyscale", "grayscale"));
        assert!(!is_regional_variant("otherwize", "otherwise"));
        assert!(!is_regional_variant("four", "for"));
    }

    #[test]
    fn a_false_past_is_told_from_a_new_verb() {
        assert!(is_false_past("splitted", "split") && is_false_past("builded", "built"));
        assert!(!is_false_past("errored", "error"));
    }

    #[test]
    fn a_wrong_ending_is_told_from_a_new_word() {
        assert!(rival_forms("symmetricly").eq(["symmetrically"]));
        assert!(rival_forms("compressable").eq(["compressible"]));
        assert_eq!(rival_forms("unwalkable").count(), 0);
    }

    #[test]
    fn a_fix_that_also_changed_the_ending_is_noticed() {
        for (old, new) in
            [("libraray", "libraries"), ("rediculous", "ridiculously"), ("recieves", "receive")]
        {
            assert!(has_nearer_form(old, new), "{old}");
        }
        for (old, new) in [("entrys", "entries"), ("childs", "children"), ("recieve", "receive")] {
            assert!(!has_nearer_form(old, new), "{old}");
        }
    }

    #[test]
    fn terms_make_verbs() {
        assert!(is_inflected_term("malloced") && !is_inflected_term("walked"));
    }

    #[test]
    fn prefixes_and_endings_are_noticed() {
        assert!(is_affix_change("unmapped", "remapped"));
        assert!(!is_affix_change("reponse", "response"));
        assert!(is_inflection_change("run", "runs"));
        assert!(!is_inflection_change("form", "from"));
    }
}
