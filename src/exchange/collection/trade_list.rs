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
        let name = path.file_stem()?.to_string_lossy().to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if says(&["want", "wish", "need", "欲しい"]) {
            Some(Self::Wants)
        } else {
            says(&["spare", "have", "trade", "余り"]).then_some(Self::Spares)
        }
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
        let lines = deck::read(source, cards, &hints, notes)?.lines;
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
