//! Lets long paths and expressions wrap at their punctuation. On a narrow screen a browser would
//! otherwise break them wherever the line ends, in the middle of a word.

use askama::filters::{Html, escape};

/// A run without spaces that is no longer than this fits a phone's line, even in a quoted patch.
const LONGEST_RUN: usize = 20;

/// Escapes the text for HTML, and adds `<wbr>` where a word follows punctuation in a long run.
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
            let is_joint = |c: char| c.is_ascii_punctuation() && !"'\"[%$@#\\".contains(c);
            for end in run.match_indices(is_joint).map(|(at, _)| at + 1) {
                if end > 1 && run[end..].starts_with(char::is_alphabetic) {
                    push(&run[start..end], "<wbr>");
                    start = end;
                }
            }
        }
        push(&run[start..], "");
    }
    html
}

#[cfg(test)]
mod tests {
    use super::wrappable;

    #[test]
    fn only_long_runs_get_places_to_wrap() {
        assert_eq!(wrappable("see lib/AST/Type.h now"), "see lib/AST/Type.h now");
        assert_eq!(
            wrappable("in network/<b>transport_layer.c"),
            "in network/&#60;<wbr>b&#62;<wbr>transport_<wbr>layer.<wbr>c"
        );
    }
}
