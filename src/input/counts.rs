//! Searches and booster slots that are typed with a number of copies.

use super::BasicRules;
use crate::model::{Catalogue, Quantity, Result, Slot, error, fold, limits};

/// A search with a number of copies at either end: `4 ash wolf`, or `ash wolf x3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counted<'a> {
    pub copies: u32,
    pub query: &'a str,
}

impl<'a> Counted<'a> {
    /// A number is no count where a name starts with the whole text, as "4 Privet Drive" does.
    pub fn read(typed: &'a str, cards: &Catalogue) -> Self {
        const TIMES: [char; 5] = ['x', 'X', '×', 'ｘ', '*'];
        let count = |digits: &str| digits.parse().ok().map(Quantity::get);
        let leading = || {
            let (first, query) = typed.trim_start().split_once(char::is_whitespace)?;
            Some(Self { copies: count(first.strip_suffix(TIMES).unwrap_or(first))?, query })
        };
        let trailing = || {
            let (query, last) = typed.trim_end().rsplit_once(char::is_whitespace)?;
            Some(Self { copies: count(last.strip_prefix(TIMES)?)?, query })
        };
        let is_no_name = |_: &Self| {
            let start = fold(typed);
            !cards.rows().any(|row| cards.folded_name(row).starts_with(&start))
        };
        trailing().or_else(leading).filter(is_no_name).unwrap_or(Self { copies: 1, query: typed })
    }
}

/// A slot as it is typed: `7 rarity:c`, or a number alone for any cards.
pub fn read_slot(typed: &str) -> Result<Slot> {
    let (count, query) = typed.trim().split_once(char::is_whitespace).unwrap_or((typed.trim(), ""));
    let count = BasicRules::number(count)
        .ok()
        .flatten()
        .filter(|count| (1..=limits::DECK_CARDS).contains(count));
    Ok(Slot::Pick {
        count: count.ok_or_else(|| error!("booster.bad-slot", slot = typed))?,
        query: query.trim().into(),
    })
}
