//! A table of what printings are worth today.

use std::collections::btree_map::Entry;

use super::prices::{CURRENCY, PriceColumn};
use crate::exchange::meanings::{CODE, NAME, NUMBER, SET, SOURCE_ID, VALUE};
use crate::exchange::table::Sheet;
use crate::exchange::{Hints, Notes, Source};
use crate::model::{Catalogue, PresentValues, Resolved, Result, Text, error, msg};

/// A row that names no printing is for every printing of its card that has no row of its own.
pub fn read_values(
    source: &Source,
    cards: &Catalogue,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<PresentValues> {
    let known = [NAME, SET, NUMBER, SOURCE_ID, CODE, VALUE, CURRENCY];
    let mut table = Sheet::read(source, &known, hints, Some(cards), notes)?;
    table.pass_over_row_numbers(cards, hints);
    notes.columns = table.mapping();
    table.require_meanings(&known)?;
    if !table.names_cards(cards) {
        return Err(source.fail(table.lacks_names()));
    } else if table.column(VALUE.0).is_none() {
        return Err(source.fail(error!(
            "import.no-values",
            headings = Text::list(table.headings.iter().take(20))
        )));
    }
    let prices = PriceColumn::of(&table, VALUE.0);
    let mut of_printings = PresentValues::new();
    let mut of_cards = PresentValues::new();
    for line in &table.lines {
        let card = notes.pick(source, line.number, table.card_among(line, cards), cards, hints);
        let mut leave_out = |why: Text| {
            notes.problem(
                source,
                line.number,
                msg!("import.left-out", card = card.label(), why = why),
            );
        };
        let value = match prices.read(line) {
            Ok(Some(value)) => value,
            Ok(None) => continue,
            Err(error) => {
                leave_out(error.text());
                continue;
            }
        };
        let Some(Resolved { row, doubt: None }) = cards.resolve(&card) else {
            leave_out(msg!("import.not-catalogued"));
            continue;
        };
        let (values, rows) = if card.names_a_printing() {
            (&mut of_printings, &[row][..])
        } else {
            (&mut of_cards, cards.reprints(row))
        };
        for &row in rows {
            match values.entry(cards.id(row)) {
                Entry::Vacant(entry) => _ = entry.insert(value.clone()),
                Entry::Occupied(first) if *first.get() != value => {
                    leave_out(msg!("import.valued-above", value = first.get().to_string()));
                    break;
                }
                Entry::Occupied(_) => {}
            }
        }
    }
    of_cards.extend(of_printings);
    Ok(of_cards)
}
