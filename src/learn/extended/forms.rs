//! Carries the slip of a misspelling over to the other forms of its word.

use typomine_text::lexicon::slip;

/// The endings by which the forms of one word differ.
const ENDINGS: &str = "e es ed ing s d y ies ied er ers or ors ly ally ion ions ation ations able ily \
    ability ility le ive ively ment ments ness al ity ities ance ances ence ences ancy ency ancies \
    encies ant ent antly ently ize izes ized izing ization ise ised ate ates ated ating ator ators";

const PREFIXES: [&str; 9] = ["un", "re", "in", "de", "pre", "sub", "non", "mis", "dis"];

/// A shorter stem joins words that have nothing to do with each other, such as `rat` and `ration`.
const SHORTEST_STEM: usize = 4;

/// One form of a valid word.
pub struct Form {
    prefix: &'static str,
    /// The form without its prefix.
    rest: String,
}

/// The words that differ from this one by their ending, or by a prefix before it.
pub fn forms_of(word: &str, is_word: impl Fn(&str) -> bool) -> Vec<Form> {
    let endings = || ENDINGS.split(' ').chain([""]);
    let stems = endings().filter_map(|ending| word.strip_suffix(ending));
    let mut rests: Vec<String> = (stems.filter(|stem| stem.len() >= SHORTEST_STEM))
        .flat_map(|stem| endings().map(move |ending| [stem, ending].concat()))
        .filter(|form| is_word(form))
        .collect();
    rests.sort_unstable();
    rests.dedup();
    let with_prefixes = |rest: String| {
        PREFIXES.into_iter().chain([""]).map(move |prefix| Form { prefix, rest: rest.clone() })
    };
    let is_other = |form: &String| form != word && is_word(form);
    rests.into_iter().flat_map(with_prefixes).filter(|form| is_other(&form.spelling())).collect()
}

impl Form {
    pub fn spelling(&self) -> String {
        [self.prefix, &self.rest].concat()
    }

    /// This form of `right`, with the slip that made `wrong` of it. It is `None` if the slip lies
    /// in an ending that this form lacks. Both words must be ASCII.
    pub fn misspelled(&self, wrong: &str, right: &str) -> Option<String> {
        let start = slip::shared_start(wrong, right);
        let (typed, meant) = slip::difference(wrong, right);
        let tail = self.rest.strip_prefix(&right[..start + meant.len()])?;
        // A slip of a word's last letter belongs to the end of the word, and not to that letter.
        let is_at_end = start + meant.len() == right.len() && meant.len() != typed.len();
        (!is_at_end || tail.is_empty())
            .then(|| [self.prefix, &wrong[..start], typed, tail].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use typomine_text::lexicon::is_listed;

    fn implied(wrong: &str, right: &str) -> Vec<String> {
        let pair = |form: &Form| Some(form.misspelled(wrong, right)? + ">" + &form.spelling());
        forms_of(right, is_listed).iter().filter_map(pair).collect()
    }

    #[test]
    fn a_slip_is_carried_to_other_endings_and_prefixes() {
        let forms = implied("acheive", "achieve");
        for form in ["acheiving>achieving", "acheivement>achievement", "unacheivable>unachievable"]
        {
            assert!(forms.contains(&form.to_owned()), "{form} is not in {forms:?}");
        }
        assert!(implied("neccesary", "necessary").contains(&"neccesarily>necessarily".to_owned()));
    }

    #[test]
    fn a_slip_in_the_ending_stays_there() {
        assert!(implied("loadign", "loading").iter().all(|form| form.contains("loadign")));
        assert!(implied("exportt", "export").iter().all(|form| form.ends_with("export")));
    }
}
