//! Collections as tables: ours, the shops' and anybody's own spreadsheet, matched by heading.

use super::meanings::{self, Meaning};
use super::table::{self, Line, Sheet};
use super::{Hints, Notes, Source};
use crate::model::{
    CardRef, Catalogue, DateOrder, Error, Found, Holding, HoldingField, HoldingKind, Money,
    Quantity, Result, msg, read_date,
};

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
            all.push(("currency", &["currency", "purchasepricecurrency", "通貨"]));
        }
    }
    all.push(("kind", &["kind", "bindertype"]));
    all
}

/// TCGplayer's name without its variant suffix.
const PLAIN_NAME: Meaning = ("plain_name", &["simplename"]);

pub fn read(
    source: &Source,
    cards: &Catalogue,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Vec<Holding>> {
    let known = [meanings(), vec![PLAIN_NAME]].concat();
    let table = Sheet::read(source, &known, hints, Some(cards), notes)?;
    notes.columns = table.mapping();
    table.require_meanings(&known)?;
    if ["name", "plain_name", "number"].iter().all(|meaning| table.column(meaning).is_none()) {
        return Err(source.fail(table.lacks_names()));
    }
    if table.column("quantity").is_none() {
        notes.problem(source, None, msg!("import.no-quantity"));
    }
    let bought_on = table.column("bought_on");
    let is_japanese = bought_on.is_some_and(|at| table.headings[at].contains('日'));
    let dates = hints
        .dates
        .or(is_japanese.then_some(DateOrder::Ymd))
        .or_else(|| DateOrder::of(table.lines.iter().map(|line| line.cell(bought_on))));
    let reader = Reader { source, table: &table, cards, dates };
    Ok(table.lines.iter().filter_map(|line| reader.holding(line, notes)).collect())
}

struct Reader<'a> {
    source: &'a Source,
    table: &'a Sheet,
    cards: &'a Catalogue,
    dates: Option<DateOrder>,
}

impl Reader<'_> {
    fn holding(&self, line: &Line, notes: &mut Notes) -> Option<Holding> {
        let cell = |meaning| line.cell(self.table.column(meaning));
        let mut report = |message| notes.problem(self.source, line.number, message);
        let name = Some(cell("name"))
            .filter(|name| {
                !name.is_empty()
                    && (cell("plain_name").is_empty() || !self.cards.named(name).is_empty())
            })
            .unwrap_or(cell("plain_name"));
        let card = CardRef { name: name.into(), ..self.table.card(line) };
        if name.is_empty() && self.cards.resolve(&card).is_none() {
            report(msg!("import.no-name"));
            return None;
        } else if cell("kind").eq_ignore_ascii_case("list") {
            report(msg!("import.only-listed", card = name));
            return None;
        }
        let quantity = self
            .table
            .column("quantity")
            .map_or(Ok(1), |_| cell("quantity").parse().map(Quantity::get));
        let quantity = quantity
            .map_err(|error| report(msg!("import.left-out", card = name, why = error.text())))
            .ok()?;

        // A price or date that cannot be read goes into the notes, so that nothing is lost.
        let mut remarks: Vec<_> =
            Some(cell("notes")).filter(|notes| !notes.is_empty()).into_iter().collect();
        let mut set_aside = |meaning, error: Error| {
            report(msg!("import.kept-in-notes", why = error.text()));
            remarks.push(cell(meaning));
        };
        let given = |meaning| Some(cell(meaning)).filter(|text| !text.is_empty());
        let price = given("price").and_then(|text| {
            Money::parse(text, cell("currency")).map_err(|error| set_aside("price", error)).ok()
        });
        let bought_on = given("bought_on").and_then(|text| {
            read_date(text, self.dates).map_err(|error| set_aside("bought_on", error)).ok()
        });
        let mut holding = Holding {
            kind: if cell("kind").eq_ignore_ascii_case("sealed") {
                HoldingKind::Sealed
            } else {
                HoldingKind::Card
            },
            card,
            quantity,
            price,
            bought_on,
            ..Holding::default()
        };
        for field in HoldingField::words() {
            field.set(&mut holding, cell(field.id())).ok()?;
        }
        holding.set_word(HoldingField::Notes, &remarks.join("; "));
        match holding.resolve(self.cards) {
            Some(Found { doubt: Some(doubt), .. }) => {
                report(doubt.explain(&holding.card, self.cards));
            }
            None if holding.kind == HoldingKind::Card => {
                notes.unknown_card(line.number, name, self.cards);
            }
            _ => {}
        }
        Some(holding)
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
