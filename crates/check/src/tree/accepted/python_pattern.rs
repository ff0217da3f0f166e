//! Translates a regular expression of Python, as codespell takes it, into the syntax of Rust.

/// The pattern that matches what Python would match. Look-around and back-references are left as
/// they are, so the result then fails to compile.
pub fn translate(source: &str) -> String {
    let mut translated = String::new();
    let mut rest = source;
    // This is the length of `translated` where the members of the open character class start.
    let mut class_start = None;
    while let Some(character) = take(&mut rest) {
        match (character, class_start) {
            ('\\', _) => match take(&mut rest) {
                Some('Z') => translated.push_str(r"\z"),
                Some('b') if class_start.is_some() => translated.push_str(r"\x08"),
                Some(letter) if letter.is_ascii_alphanumeric() => translated.extend(['\\', letter]),
                Some(literal) => translated.push_str(&format!(r"\x{{{:x}}}", u32::from(literal))),
                None => translated.push('\\'),
            },
            ('[', None) => {
                translated.push('[');
                if let Some(members) = rest.strip_prefix('^') {
                    translated.push('^');
                    rest = members;
                }
                class_start = Some(translated.len());
            }
            (']', Some(start)) if translated.len() > start => {
                translated.push(']');
                class_start = None;
            }
            ('[' | ']' | '&' | '~', Some(_)) => translated.extend(['\\', character]),
            ('{', None) => match repetition(rest) {
                Some(bounds) => {
                    let least = if bounds.starts_with(',') { "0" } else { "" };
                    translated.push_str(&format!("{{{least}"));
                }
                None => translated.push_str(r"\{"),
            },
            ('(', None) if rest.starts_with("?#") => {
                rest = rest.split_once(')').map_or("", |(_, after)| after);
            }
            _ => translated.push(character),
        }
    }
    translated
}

fn take(text: &mut &str) -> Option<char> {
    let mut characters = text.chars();
    let first = characters.next()?;
    *text = characters.as_str();
    Some(first)
}

/// The bounds, such as `2,3`, if the text after a brace is a repetition. Python reads any other
/// brace as itself.
fn repetition(after_brace: &str) -> Option<&str> {
    let (bounds, _) = after_brace.split_once('}')?;
    let are_numbers = bounds.splitn(2, ',').all(|bound| bound.bytes().all(|b| b.is_ascii_digit()));
    (are_numbers && !bounds.is_empty()).then_some(bounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_what_it_does_in_python() {
        for (source, text, expected) in [
            (r"\\cite{.*}", r"see \cite{knuth}", Some(r"\cite{knuth}")),
            (r"^a{,3}b", "aab", Some("aab")),
            (r"a{2}{x}", "aa{x}", Some("aa{x}")),
            (r"end\Z", "end end", Some("end")),
            (r"\<q\>", "a q <q>", Some("<q>")),
            (r"\<q\>", "a q", None),
            (r"[[\]]+", "a[]b", Some("[]")),
            (r"[]a]+", "b]a", Some("]a")),
            (r"[a&&b]+", "a&b", Some("a&b")),
            (r"a(?#why)\ b\é", "a bé", Some("a bé")),
        ] {
            let found = regex::Regex::new(&translate(source)).unwrap().find(text);
            assert_eq!(found.map(|found| found.as_str()), expected, "{source}");
        }
    }
}
