//! Another person's spares or wants: a table, or a list in any of the forms of a deck.

use super::{meanings_read, read_sheet};
use crate::exchange::deck::{self, Dialect};
use crate::exchange::meanings::{Meaning, QUANTITY};
use crate::exchange::table::Sheet;
use crate::exchange::{Hints, Notes, Source};
use crate::model::{CardCopies, Catalogue, HoldingKind, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TradeList {
    Spares,
    Wants,
}

impl TradeList {
    /// Which list a file is, if its name says so.
    pub fn by_file_name(path: &std::path::Path) -> Option<Self> {
        Self::named_in(&path.file_stem()?.to_string_lossy())
    }

    fn named_in(words: &str) -> Option<Self> {
        let words = words.to_lowercase();
        let says = |parts: &[&str]| parts.iter().any(|part| words.contains(part));
        if says(&["want", "wish", "need", "欲しい"]) {
            Some(Self::Wants)
        } else {
            says(&["spare", "have", "trade", "余り"]).then_some(Self::Spares)
        }
    }

    /// A forum post often has both lists. The other one's lines are blanked, so that these keep their numbers.
    fn part_of(self, text: &str, cards: &Catalogue) -> String {
        let mut list = self;
        let own = |line: &'_ str| {
            let words = line.trim_matches(|c: char| !c.is_alphanumeric());
            let is_heading = words.split_whitespace().count() <= 2
                && !words.contains(char::is_numeric)
                && !cards.has_name(words);
            let heading = Self::named_in(words).filter(|_| is_heading);
            list = heading.unwrap_or(list);
            if list == self && heading.is_none() { format!("{line}\n") } else { "\n".into() }
        };
        text.lines().map(own).collect()
    }

    /// A column that counts just these copies, in a table of a whole collection.
    fn own_column(self) -> Meaning {
        match self {
            Self::Spares => (
                "spare",
                &["tradelistcount", "tradequantity", "fortrade", "trade", "spare", "spares"],
            ),
            Self::Wants => {
                ("wanted", &["wishlistcount", "wanted", "want", "wants", "need", "needed"])
            }
        }
    }
}

pub fn read_trade_list(
    source: &Source,
    list: TradeList,
    cards: &Catalogue,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Vec<CardCopies>> {
    let is_table =
        source.is_workbook() || deck::is_table(&source.text(hints, &mut Notes::default())?, hints);
    if !is_table {
        let hints = Hints { dialect: Dialect::Headings, ..hints.clone() };
        let text = source.text(&hints, notes)?;
        let is_markup = text.trim_start().starts_with(['<', '{']);
        let part =
            Source { name: source.name.clone(), ..Source::pasted(&list.part_of(&text, cards)) };
        let hints = Hints { encoding: hints.encoding.filter(|_| is_markup), ..hints };
        let lines = deck::read(if is_markup { source } else { &part }, cards, &hints, notes)?.lines;
        return Ok(lines
            .into_iter()
            .map(|line| CardCopies { card: line.card, quantity: line.quantity })
            .collect());
    }
    let known = [meanings_read(), vec![list.own_column()]].concat();
    let mut table = Sheet::read(source, &known, hints, Some(cards), notes)?;
    if let Some(own) = table.column(list.own_column().0) {
        if let Some(all) = table.column(QUANTITY.0) {
            table.meanings[all].clear();
        }
        table.meanings[own] = QUANTITY.0.into();
        table.lines.retain(|line| !line.cell(Some(own)).is_empty());
    }
    let mut lines = Vec::new();
    for row in read_sheet(source, table, &known, cards, hints, notes)?.rows {
        let holding = row.holding;
        if holding.quantity > 0 && holding.kind == HoldingKind::Card && !holding.is_lent() {
            let card = match holding.printing.and_then(|id| cards.row(id)) {
                Some(usual) if !row.names_printing => cards.any_printing(usual),
                _ => holding.reference(cards),
            };
            lines.push(CardCopies { card, quantity: holding.quantity });
        }
    }
    Ok(lines)
}
