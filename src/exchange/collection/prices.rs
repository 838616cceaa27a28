//! A table's column of prices.

use super::is_blank;
use crate::exchange::meanings::{Meaning, heading_key, split_currency};
use crate::exchange::table::{Sheet, SheetRow};
use crate::model::numbers::{Decimal, ParsedNumber};
use crate::model::{Money, Result};

pub const CURRENCY: Meaning = ("currency", &["currency", "purchasepricecurrency", "通貨"]);

/// A price without the letters of its currency.
fn amount(price: &str) -> &str {
    price.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace())
}

pub struct PriceColumn<'a> {
    table: &'a Sheet,
    column: Option<usize>,
    decimal: Option<Decimal>,
    /// Deckbox and Dragon Shield write 0.00 where the owner gave no price.
    zero_is_no_price: bool,
    /// The one that the heading names.
    currency: &'static str,
}

impl<'a> PriceColumn<'a> {
    pub fn of(table: &'a Sheet, meaning: &str) -> Self {
        let column = table.column(meaning);
        let heading = column.map_or("", |at| &table.headings[at]);
        Self {
            table,
            column,
            decimal: Decimal::of(table.lines.iter().map(|line| amount(line.cell(column)))),
            zero_is_no_price: ["myprice", "pricebought"].contains(&heading_key(heading).as_str()),
            currency: split_currency(heading).1.unwrap_or_default(),
        }
    }

    pub fn read(&self, line: &SheetRow) -> Result<Option<Money>> {
        let Some(column) = self.column else { return Ok(None) };
        let text = match self.table.money.get(&(line.number, column)) {
            Some(as_shown) => as_shown,
            None => line.cell(Some(column)),
        };
        if is_blank(text) {
            return Ok(None);
        }
        let currency = match line.cell(self.table.column("currency")) {
            "" => self.currency,
            named => named,
        };
        let price = match (self.decimal, ParsedNumber::read(amount(text))) {
            (Some(decimal), ParsedNumber::Either { .. }) => {
                Money::parse(&text.replace(decimal.marks().1, ""), currency)
            }
            (_, ParsedNumber::Plain(number)) if text.contains(['+', '-']) => {
                Money::parse(&number, currency)
            }
            _ => Money::parse(text, currency),
        };
        Ok(Some(price?).filter(|price| price.hundredths > 0 || !self.zero_is_no_price))
    }
}
