//! Decides which mails are one message.

use crate::model::MailCopy;
use rustc_hash::{FxHashMap, FxHashSet};

/// Maps the key of a message saved as a web page to the key of the mail with the same date and
/// title. A page has no Message-ID by which the two could be matched.
pub struct Aliases(FxHashMap<u64, u64>);

impl Aliases {
    pub fn of(mail: &[MailCopy]) -> Self {
        let pages = || mail.iter().filter(|copy| !copy.has_message_id && copy.moment != 0);
        let sought: FxHashSet<u64> = pages().map(|page| page.moment).collect();
        let found = mail.iter().filter(|copy| copy.has_message_id && sought.contains(&copy.moment));
        let keys = lowest(found.map(|copy| (copy.moment, copy.key)));
        Self(lowest(pages().filter_map(|page| Some((page.key, *keys.get(&page.moment)?)))))
    }

    pub fn resolve(&self, key: u64) -> u64 {
        self.0.get(&key).copied().unwrap_or(key)
    }
}

/// Keeps the lowest value of each key.
fn lowest(values: impl Iterator<Item = (u64, u64)>) -> FxHashMap<u64, u64> {
    let mut lowest = FxHashMap::default();
    for (key, value) in values {
        lowest.entry(key).and_modify(|least: &mut u64| *least = value.min(*least)).or_insert(value);
    }
    lowest
}

/// Pairs each further copy of a message with the best copy. If mails 3, 5 and 8 are one message and
/// 5 is its best copy, this gives `(3, 5)` and `(8, 5)`.
pub fn same_mail(mail: &[MailCopy]) -> Vec<(i64, i64)> {
    let aliases = Aliases::of(mail);
    let order =
        |copy: &MailCopy| (aliases.resolve(copy.key), !copy.has_message_id, copy.rank, copy.item);
    let mut copies: Vec<_> = mail.iter().map(order).collect();
    copies.sort_unstable();
    let mut pointers: Vec<(i64, i64)> = copies
        .chunk_by(|a, b| a.0 == b.0)
        .flat_map(|same| same[1..].iter().map(|(.., item)| ((*item).into(), same[0].3.into())))
        .collect();
    pointers.sort_unstable();
    pointers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_a_further_copy_of_the_mail_with_its_date_and_title() {
        let copy = |item, has_message_id, moment| MailCopy {
            item,
            key: item.into(),
            has_message_id,
            moment,
            rank: 0,
        };
        let mail = [copy(1, false, 7), copy(2, true, 7), copy(3, true, 7), copy(4, false, 8)];
        assert_eq!(same_mail(&mail), [(1, 2)]);
        assert_eq!(same_mail(&[copy(1, false, 0), copy(2, true, 0)]), []);
    }
}
