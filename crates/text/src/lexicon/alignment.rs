//! Cuts the difference between two spellings into separate slips. `accomadate` has two: an `m` that
//! is not doubled, and `a` typed for `o`.

use std::ops::Range;

/// Longer words are not aligned, which keeps the table of costs small.
const LONGEST: usize = 32;

/// The cost of each kind of edit. Where two alignments have as many edits, the one with the slips
/// that people make most is chosen.
const DOUBLING: u8 = 2;
const SWAP_OR_VOWEL: u8 = 3;
const OTHER: u8 = 4;

/// One place where two spellings differ, as the bytes of each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stretch {
    pub typed: Range<usize>,
    pub meant: Range<usize>,
    pub edits: usize,
}

/// One step through both words: how many letters it takes of each, and what it costs.
#[derive(Clone, Copy, Default)]
struct Step {
    typed: u8,
    meant: u8,
    cost: u8,
}

/// The places where the words differ, in order. Edits that touch are one slip, unless one of them
/// only doubles a letter. It is `None` for words that are not ASCII or are very long.
pub fn stretches(wrong: &str, right: &str) -> Option<Vec<Stretch>> {
    if !wrong.is_ascii() || !right.is_ascii() || wrong.len().max(right.len()) > LONGEST {
        return None;
    }
    let shared = super::slip::shared_start(wrong, right);
    let [wrong, right] = [wrong, right].map(str::as_bytes);
    // Each cell has the least cost from its two offsets to the ends of the words.
    let mut costs = [[0_u8; LONGEST + 1]; LONGEST + 1];
    for typed in (shared..=wrong.len()).rev() {
        for meant in (shared..=right.len()).rev() {
            costs[typed][meant] = best_step(wrong, right, [typed, meant], &costs).1;
        }
    }
    let mut found = Vec::<Stretch>::new();
    let mut is_open = false;
    let [mut typed, mut meant] = [shared; 2];
    while typed < wrong.len() || meant < right.len() {
        let (step, _) = best_step(wrong, right, [typed, meant], &costs);
        let ends = [typed + usize::from(step.typed), meant + usize::from(step.meant)];
        match found.last_mut().filter(|_| is_open && step.cost > DOUBLING) {
            Some(last) => {
                [last.typed.end, last.meant.end] = ends;
                last.edits += 1;
            }
            None if step.cost == 0 => {}
            None => found.push(Stretch { typed: typed..ends[0], meant: meant..ends[1], edits: 1 }),
        }
        is_open = step.cost > DOUBLING;
        [typed, meant] = ends;
    }
    Some(found)
}

/// The cheapest step from these offsets, with the cost of all that is left.
#[inline(always)]
fn best_step(
    wrong: &[u8],
    right: &[u8],
    [typed, meant]: [usize; 2],
    costs: &[[u8; LONGEST + 1]; LONGEST + 1],
) -> (Step, u8) {
    let taking = |step: Step| {
        let rest = costs[typed + usize::from(step.typed)][meant + usize::from(step.meant)];
        (step, step.cost.saturating_add(rest))
    };
    let skipping = |word: &[u8], at: usize| {
        if at > 0 && word[at - 1] == word[at] { DOUBLING } else { OTHER }
    };
    let extra = || taking(Step { typed: 1, meant: 0, cost: skipping(wrong, typed) });
    let dropped = || taking(Step { typed: 0, meant: 1, cost: skipping(right, meant) });
    let cheaper = |a: (Step, u8), b: (Step, u8)| if b.1 < a.1 { b } else { a };
    match (&wrong[typed..], &right[meant..]) {
        ([], []) => (Step::default(), 0),
        (_, []) => extra(),
        ([], _) => dropped(),
        ([a, ..], [b, ..]) if a == b => taking(Step { typed: 1, meant: 1, cost: 0 }),
        (rest @ [a, ..], other @ [b, ..]) => {
            let cost = if is_vowel(*a) && is_vowel(*b) { SWAP_OR_VOWEL } else { OTHER };
            let best =
                cheaper(cheaper(taking(Step { typed: 1, meant: 1, cost }), extra()), dropped());
            match rest.get(1) == Some(b) && other.get(1) == Some(a) {
                true => cheaper(taking(Step { typed: 2, meant: 2, cost: SWAP_OR_VOWEL }), best),
                false => best,
            }
        }
    }
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slips(wrong: &str, right: &str) -> Vec<String> {
        let shown = |at: Stretch| format!("{}|{}", &wrong[at.typed], &right[at.meant]);
        stretches(wrong, right).unwrap().into_iter().map(shown).collect()
    }

    #[test]
    fn each_slip_is_cut_out_by_itself() {
        assert_eq!(slips("recieve", "receive"), ["ie|ei"]);
        assert_eq!(slips("dissapear", "disappear"), ["s|", "|p"]);
        assert_eq!(slips("accomadate", "accommodate"), ["|m", "a|o"]);
        assert_eq!(slips("telegraf", "telegraph"), ["f|ph"]);
        assert_eq!(slips("same", "same"), [""; 0]);
        assert_eq!(slips("", "to"), ["|to"]);
    }

    #[test]
    fn other_scripts_and_endless_words_are_not_aligned() {
        assert_eq!(stretches("naïve", "naive"), None);
        assert_eq!(stretches(&"a".repeat(40), "a"), None);
    }
}
