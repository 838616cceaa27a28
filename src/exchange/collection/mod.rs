//! Collections as tables: ours, the shops' and anybody's own spreadsheet, matched by heading.

mod copies;
mod prices;
mod trade_list;
mod values;

use copies::{Copies, CopyColumns, FOIL_COPIES, PLAIN_COPIES};
use jiff::civil::Date;
use prices::PriceColumn;
pub use trade_list::{TradeList, read_trade_list};
pub use values::read_values;

use super::meanings::{self, Meaning};
use super::table::{self, Sheet, SheetRow};
use super::{Hints, Notes, Source};

use crate::model::{
    CardRef, Catalogue, DateOrder, Error, Holding, HoldingField, HoldingKind, Resolved, Result,
    msg, read_date,
};

/// Those of a checklist, the want list and the spares. What is owned is in the last.
pub const LIST_HEADINGS: [&str; 5] = ["quantity", "name", "set", "number", "owned"];

/// What a file says is owned.
pub struct CollectionTable {
    pub rows: Vec<CollectionRow>,
    /// The details for which it has a column.
    pub details: Vec<HoldingField>,
    pub is_own_export: bool,
}

pub struct CollectionRow {
    /// It may have no copies.
    pub holding: Holding,
    /// Otherwise the row gives only a name, and the holding is of that card's usual printing.
    pub names_printing: bool,
    /// Otherwise its count could not be read, which has been reported.
    pub is_counted: bool,
}

/// In the order of our own export, which uses each meaning as its heading.
pub fn meanings() -> Vec<Meaning> {
    let mut all = vec![
        meanings::QUANTITY,
        meanings::NAME,
        meanings::SET,
        meanings::NUMBER,
        meanings::SOURCE_ID,
    ];
    for field in HoldingField::details() {
        all.push((field.id(), field.headings()));
        if field == HoldingField::Price {
            all.push(prices::CURRENCY);
        }
    }
    all.push(("kind", &["kind", "bindertype"]));
    all
}

/// TCGplayer's name without its variant suffix.
const PLAIN_NAME: Meaning = ("plain_name", &["simplename"]);

const PROXY: Meaning = ("proxy", &["proxy", "isproxy"]);

/// Whether the table is one of our exports, perhaps with some columns deleted. In a list, the
/// quantity is what is sought or offered, so the copies owned take its place.
fn recognise_own_export(table: &mut Sheet, hints: &Hints) -> bool {
    if table.headings.iter().take(LIST_HEADINGS.len()).eq(LIST_HEADINGS) {
        if hints.columns.is_empty() {
            table.meanings.swap(0, LIST_HEADINGS.len() - 1);
        }
        return true;
    }
    let only_ours = ["source_id", "bought_on", "bought_at", "borrower", "kind"];
    table.headings.iter().filter(|heading| only_ours.contains(&heading.as_str())).count() > 1
}

pub fn read(
    source: &Source,
    cards: &Catalogue,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<CollectionTable> {
    let known = meanings_read();
    let mut table = Sheet::read(source, &known, hints, Some(cards), notes)?;
    let is_own_export = recognise_own_export(&mut table, hints);
    let read = read_sheet(source, table, &known, cards, hints, notes)?;
    Ok(CollectionTable { is_own_export, ..read })
}

fn meanings_read() -> Vec<Meaning> {
    [meanings(), vec![meanings::CODE, PLAIN_NAME, PLAIN_COPIES, FOIL_COPIES, PROXY]].concat()
}

fn read_sheet(
    source: &Source,
    mut table: Sheet,
    known: &[Meaning],
    cards: &Catalogue,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<CollectionTable> {
    table.pass_over_row_numbers(cards, hints);
    let copies = CopyColumns::of(&mut table);
    notes.columns = table.mapping();
    table.require_meanings(known)?;
    if table.column("plain_name").is_none() && !table.names_cards(cards) {
        return Err(source.fail(table.lacks_names()));
    }
    if copies.are_absent() {
        notes.problem(source, None, msg!("import.no-quantity"));
    }
    let reader = CollectionReader::new(source, &table, cards, hints, copies);
    let mut rows = Vec::with_capacity(table.lines.len());
    for line in &table.lines {
        reader.read(line, &mut rows, notes);
    }
    Ok(CollectionTable { rows, details: reader.details(), is_own_export: false })
}

/// Whether a cell is empty, or says that it is.
fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—") || cell.eq_ignore_ascii_case("n/a")
}

struct CollectionReader<'a> {
    source: &'a Source,
    table: &'a Sheet,
    cards: &'a Catalogue,
    hints: &'a Hints,
    dates: Option<DateOrder>,
    prices: PriceColumn<'a>,
    copies: CopyColumns,
    /// Those with no heading, whose values go into the notes.
    remark_columns: Vec<usize>,
}

impl<'a> CollectionReader<'a> {
    fn new(
        source: &'a Source,
        table: &'a Sheet,
        cards: &'a Catalogue,
        hints: &'a Hints,
        copies: CopyColumns,
    ) -> Self {
        let bought_on = table.column("bought_on");
        let is_japanese = bought_on.is_some_and(|at| table.headings[at].contains('日'));
        let dates = hints
            .dates
            .or(is_japanese.then_some(DateOrder::Ymd))
            .or_else(|| DateOrder::of(table.lines.iter().map(|line| line.cell(bought_on))));

        Self {
            source,
            table,
            cards,
            hints,
            dates,
            prices: PriceColumn::of(table, "price"),
            copies,
            remark_columns: table.unheaded_columns(),
        }
    }

    fn details(&self) -> Vec<HoldingField> {
        let has_column = |&field: &HoldingField| {
            self.table.column(field.id()).is_some()
                || field == HoldingField::Finish && self.copies.counts_foils()
                || field == HoldingField::Notes && !self.remark_columns.is_empty()
        };
        HoldingField::details().filter(has_column).collect()
    }

    fn date(&self, text: &str) -> Result<Date> {
        match text.parse::<f64>() {
            Ok(days) if (10_000.0..90_000.0).contains(&days) => {
                read_date(&(days as u32 + self.table.first_day).to_string(), None)
            }
            _ => read_date(text, self.dates),
        }
    }

    /// Adds a row for a line's copies, and another for those that it counts as foils.
    fn read(&self, line: &SheetRow, rows: &mut Vec<CollectionRow>, notes: &mut Notes) {
        let Some(card) = self.card(line, notes) else { return };
        let copies = self.copies.read(line).inspect_err(|error| {
            notes.problem(
                self.source,
                line.number,
                msg!("import.left-out", card = &card.name, why = error.text()),
            );
        });
        let is_counted = copies.is_ok();
        let Copies { plain, foil } = copies.unwrap_or(Copies { plain: 0, foil: 0 });
        // Nothing need be said of a card of which there are no copies.
        let unheard = &mut Notes::default();
        let notes = if plain + foil > 0 { notes } else { unheard };
        let card = notes.pick(self.source, line.number, card, self.cards, self.hints);
        let names_printing = card.names_a_printing();
        let mut holding = self.holding(line, card, notes);
        match holding.resolve(self.cards) {
            Some(Resolved { doubt: Some(doubt), .. }) => {
                notes.problem(self.source, line.number, doubt.explain(&holding.card, self.cards));
            }
            None if holding.kind == HoldingKind::Card && plain + foil > 0 => {
                notes.unknown_card(line.number, &holding.card.name, self.cards);
            }
            _ => {}
        }
        let foils = (foil > 0).then(|| {
            let mut foils = Holding { quantity: foil, ..holding.clone() };
            foils.set_word(HoldingField::Finish, "foil");
            foils
        });
        for holding in [Holding { quantity: plain, ..holding }].into_iter().chain(foils) {
            rows.push(CollectionRow { holding, names_printing, is_counted });
        }
    }

    /// The card of a line, unless the line is to be left out.
    fn card(&self, line: &SheetRow, notes: &mut Notes) -> Option<CardRef> {
        let cell = |meaning| line.cell(self.table.column(meaning));
        let mut report = |message| notes.problem(self.source, line.number, message);
        let mut card = self.table.card_among(line, self.cards);
        if !cell("plain_name").is_empty() && self.cards.named(&card.name).is_empty() {
            card.name = cell("plain_name").into();
        }
        let name = card.name.as_str();

        if name.is_empty() && self.cards.resolve(&card).is_none() {
            report(msg!("import.no-name"));
            return None;
        } else if cell("kind").eq_ignore_ascii_case("list") {
            report(msg!("import.only-listed", card = name));
            return None;
        } else if ["true", "yes", "y", "1", "proxy"]
            .iter()
            .any(|yes| cell(PROXY.0).eq_ignore_ascii_case(yes))
        {
            report(msg!("import.proxy", card = name));
            return None;
        }
        Some(card)
    }

    /// A line's details, with no copies yet.
    fn holding(&self, line: &SheetRow, card: CardRef, notes: &mut Notes) -> Holding {
        let cell = |meaning| line.cell(self.table.column(meaning));
        let mut remarks = vec![cell("notes")];
        remarks.extend(self.remark_columns.iter().map(|&at| line.cell(Some(at))));
        // A price or date that cannot be read goes into the notes, so that nothing is lost.
        let mut set_aside = |meaning, error: Error| {
            notes.problem(
                self.source,
                line.number,
                msg!("import.kept-in-notes", why = error.text()),
            );
            remarks.push(cell(meaning));
        };
        let is_sealed = cell("kind").eq_ignore_ascii_case("sealed");
        let mut holding = Holding {
            kind: if is_sealed { HoldingKind::Sealed } else { HoldingKind::Card },
            card,
            ..Holding::default()
        };
        match self.prices.read(line) {
            Ok(price) => holding.price = price,
            Err(error) => set_aside("price", error),
        }
        if !is_blank(cell("bought_on")) {
            match self.date(cell("bought_on")) {
                Ok(date) => holding.bought_on = Some(date),
                Err(error) => set_aside("bought_on", error),
            }
        }
        for field in HoldingField::words() {
            // Any text will do for these.
            field.set(&mut holding, cell(field.id())).ok();
        }
        remarks.retain(|remark| !remark.is_empty());
        holding.set_word(HoldingField::Notes, &remarks.join("; "));
        holding
    }
}

pub fn write<'a>(holdings: impl IntoIterator<Item = &'a Holding>, cards: &Catalogue) -> String {
    let row = |holding: &Holding| {
        let CardRef { name, set, number, source_id, .. } = holding.reference(cards);
        let mut cells = vec![holding.quantity.to_string(), name, set, number, source_id];
        for field in HoldingField::details() {
            match (field, &holding.price) {
                (HoldingField::Price, Some(price)) => {
                    cells.extend([price.amount(), price.currency.clone()]);
                }
                (HoldingField::Price, None) => cells.extend([String::new(), String::new()]),
                _ => cells.push(field.get(holding)),
            }
        }
        cells.push(if holding.kind == HoldingKind::Sealed { "sealed" } else { "card" }.into());
        cells
    };
    let headings: Vec<_> = meanings().iter().map(|meaning| meaning.0).collect();
    table::write(&headings, holdings.into_iter().map(row))
}

#[cfg(test)]
impl CollectionTable {
    pub fn holdings(self) -> Vec<Holding> {
        self.rows
            .into_iter()
            .map(|row| row.holding)
            .filter(|holding| holding.quantity > 0)
            .collect()
    }
}
