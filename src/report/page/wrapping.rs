//! Lets long paths and expressions wrap between their words. On a narrow screen a browser would
//! otherwise break them wherever the line ends, in the middle of a word.

use askama::filters::{Html, escape};

/// A run without spaces that is no longer than this fits a phone's line, even in a quoted patch.
const LONGEST_RUN: usize = 20;

/// Escapes the text for HTML, and adds `<wbr>` before each word of a long run.
pub fn wrappable(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    let mut push = |piece: &str, markup: &str| {
        let Ok(escaped) = escape(piece, Html);
        html += &escaped.to_string();
        html += markup;
    };
    for run in text.split_inclusive(' ') {
        let mut start = 0;
        if run.trim_end().len() > LONGEST_RUN {
            for end in (2..run.len()).filter(|&at| starts_word(run.as_bytes(), at)) {
                push(&run[start..end], "<wbr>");
                start = end;
            }
        }
        push(&run[start..], "");
    }
    html
}

/// Whether a word of two letters or more starts at this byte, after punctuation or in camel case.
fn starts_word(run: &[u8], at: usize) -> bool {
    let [before, first, second, ..] = run[at - 1..] else { return false };
    let is_joint = before.is_ascii_punctuation() && !b"'[".contains(&before)
        || before.is_ascii_lowercase() && first.is_ascii_uppercase();
    is_joint && first.is_ascii_alphabetic() && second.is_ascii_alphabetic()
}

#[cfg(test)]
mod tests {
    use super::wrappable;

    #[test]
    fn only_long_runs_get_places_to_wrap() {
        assert_eq!(wrappable("see lib/AST/Type.h now"), "see lib/AST/Type.h now");
        assert_eq!(
            wrappable("in network/<b>transport_layerName.c"),
            "in network/&#60;b&#62;<wbr>transport_<wbr>layer<wbr>Name.c"
        );
    }
}
