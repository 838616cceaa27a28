//! What the columns of a table hold, going by their headings.

use super::Hints;
use crate::model::{HoldingField, currency_code, fold};

/// What a column can hold, with the headings that say so, the most telling first.
pub type Meaning = (&'static str, &'static [&'static str]);

pub const NAME: Meaning = (
    "name",
    &[
        "name",
        "cardname",
        "card",
        "title",
        "cardtitle",
        "productname",
        "かーど名",
        "名前",
        "名称",
        "かーど",
    ],
);

pub const SET: Meaning = (
    "set",
    &[
        "setcode",
        "editioncode",
        "expansioncode",
        "setid",
        "set",
        "edition",
        "expansion",
        "setname",
        "editionname",
        "setnumber",
        "set#",
        "せっと",
        "収録",
        "弾",
    ],
);

pub const NUMBER: Meaning = (
    "number",
    &["number", "collectornumber", "cardnumber", "cardno", "no", "#", "num", "番号", "かーど番号"],
);

pub const SOURCE_ID: Meaning = ("source_id", &["sourceid", "imagefile"]);

/// A printing's number with its set, such as `ABC-12`, or its id at its source.
pub const CODE: Meaning = ("code", &["code", "cardcode", "cardid", "id"]);
pub const QUANTITY: Meaning = (
    "quantity",
    &[
        "quantity",
        "qty",
        "count",
        "copies",
        "amount",
        "owned",
        "numberowned",
        "quantityowned",
        "qtyowned",
        "copiesowned",
        "have",
        "totalqty",
        "totalquantity",
        "枚数",
        "数量",
        "所持数",
    ],
);

/// What one copy would fetch today. A plain "price" comes last, since it may be what was paid.
pub const VALUE: Meaning = (
    "value",
    &[
        "value",
        "presentvalue",
        "currentvalue",
        "marketvalue",
        "worth",
        "marketprice",
        "tcgmarketprice",
        "market",
        "trendprice",
        "pricetrend",
        "trend",
        "currentprice",
        "相場",
        "時価",
        "評価額",
        "price",
        "priceeach",
        "価格",
        "値段",
    ],
);

/// A heading without the currency with which it ends, as in `Price (£)` or `Paid EUR`, and that currency.
pub(super) fn split_currency(heading: &str) -> (&str, Option<&'static str>) {
    let unclosed = heading.trim_end_matches([')', '）', ']', ' ']);
    let split = unclosed.rsplit_once(['(', '（', '[']).or_else(|| unclosed.rsplit_once([' ', '_']));
    match split.map(|(name, last)| (name, currency_code(last))) {
        Some((name, Some(code)))
            if [HoldingField::Price.headings(), VALUE.1]
                .concat()
                .contains(&letters(name).as_str()) =>
        {
            (name, Some(code))
        }
        _ => (heading, None),
    }
}

fn letters(heading: &str) -> String {
    fold(heading).chars().filter(|&c| c.is_alphanumeric() || c == '#').collect()
}

pub(super) fn heading_key(heading: &str) -> String {
    letters(split_currency(heading).0)
}

pub(super) fn meanings<'a>(
    headings: impl Iterator<Item = &'a str> + Clone,
    known: &[Meaning],
    hints: &Hints,
) -> Vec<String> {
    let told = |heading| {
        hints
            .columns
            .iter()
            .find(|(wanted, _)| fold(wanted) == fold(heading))
            .map(|(_, meaning)| meaning.clone())
    };
    let mut meanings: Vec<_> = headings.clone().map(told).collect();
    let keys: Vec<_> = headings.map(heading_key).collect();
    for (meaning, spellings) in known {
        let free = |spelling: &&str| {
            (0..keys.len()).find(|&at| meanings[at].is_none() && keys[at] == *spelling)
        };
        if !(meanings.iter().flatten().any(|taken| taken == meaning))
            && let Some(at) = spellings.iter().find_map(free)
        {
            meanings[at] = Some((*meaning).to_owned());
        }
    }
    meanings.into_iter().map(Option::unwrap_or_default).collect()
}
