//! Decks in every format that we read, recognised by content, and those that we write as text.

mod categories;
mod cockatrice;
mod frame;
mod headings;
mod line;
mod markdown;
mod markup;
mod printing;
mod spelling;
mod structured;
mod text;
mod write;

pub use line::{read as read_line, readings};
pub use spelling::spelling;
pub(super) use write::left_out;
pub use write::{DeckFormat, write, write_text};

use super::meanings::{self, Meaning};
use super::table::{self, Sheet};
use super::tags::Markup;
use super::{Hints, Notes, Source};
use crate::model::{
    CardRef, Catalogue, Deck, DeckLine, Grouping, Quantity, Result, Section, Stack, Text, error,
    fold, msg, slug,
};
use crate::query::Query;

pub const MEANINGS: [Meaning; 6] = [
    ("section", &["section", "board", "zone", "せくしょん", "区分"]),
    meanings::QUANTITY,
    meanings::NAME,
    meanings::SET,
    meanings::NUMBER,
    meanings::SOURCE_ID,
];

/// Those that we write, and codes.
fn meanings_read() -> Vec<Meaning> {
    [&MEANINGS[..], &[meanings::CODE]].concat()
}

/// Text lists differ, in the end, only in what a blank line means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The second of exactly two blocks is the sideboard, if it fits there.
    #[default]
    Guess,
    /// A blank line starts the sideboard.
    Blocks,
    /// Only headings start sections.
    Headings,
}

pub fn read(source: &Source, cards: &Catalogue, hints: &Hints, notes: &mut Notes) -> Result<Deck> {
    let admits = Query::admits(cards)?;
    let is_workbook = source.is_workbook();
    let text = if is_workbook { String::new() } else { source.text(hints, notes)? };
    let mut builder =
        Builder { source, cards, hints, admits, notes, deck: Deck::new(&cards.game.id, "") };
    let (first, rest) = text.trim_start().split_at_checked(1).unwrap_or_default();
    let read = match first {
        "<" if Markup::read(&text).root().first("superzone").is_some() => {
            structured::read_dek(&text, &mut builder)
        }
        "<" if rest.contains("</") || rest.contains("/>") || rest.starts_with('?') => {
            structured::read_xml(&text, &mut builder)
        }
        "{" if rest.trim_start().starts_with(['"', '}']) => {
            structured::read_json(&text, &mut builder)
        }
        _ if is_workbook || is_table(&text, hints) => builder.read_table(),
        _ => {
            let list = markdown::as_list(&text, &mut builder);
            text::read(list.as_ref().unwrap_or(&text), hints.dialect, &mut builder)
        }
    };
    read.map_err(|error| source.fail(error))?;
    let mut deck = builder.deck;
    if deck.lines.is_empty() && deck.name.is_empty() {
        let last = notes.problems.last();
        let why = last.map_or_else(|| msg!("import.no-cards"), |problem| problem.message.clone());
        let error = error!("import.no-deck", why = why);
        return Err(source.fail(match last.and_then(|problem| problem.line) {
            Some(line) => error.on_line(line),
            None => error,
        }));
    }
    deck.lines.sort_by_key(|line| cards.game.section_index(&line.section).unwrap_or(usize::MAX));
    Ok(deck)
}

/// Whether a text is rows under headings, or an array of JSON records.
pub(super) fn is_table(text: &str, hints: &Hints) -> bool {
    let start = text.trim_start();
    let is_document = start.starts_with('<') && start.contains("</")
        || start.starts_with('{') && super::starts_as_json(start.as_bytes());
    !is_document
        && (super::starts_as_json(text.as_bytes())
            || table::looks_like_table(&without_remarks(text), &meanings_read(), hints))
}

/// The top of a list without its notes and tags, whose words could pass for a table's headings.
fn without_remarks(text: &str) -> String {
    let is_remark = |line: &str| {
        line.starts_with("//")
            || line.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    text.split_inclusive('\n').filter(|line| !is_remark(line)).take(100).collect()
}

/// The section for a card that comes with none: the first that admits it. Among sections that say
/// nothing of what they admit, one called "deck" or "main" comes first.
pub fn section_for<'a>(card: &CardRef, cards: &'a Catalogue) -> Result<&'a Section> {
    Ok(admitting(card, cards, &Query::admits(cards)?))
}

fn admitting<'a>(card: &CardRef, cards: &'a Catalogue, admits: &[Query]) -> &'a Section {
    let row = cards.resolve(card).map(|found| found.row);
    let fits = |(_, query): &(_, &Query)| {
        !query.is_empty() && row.is_some_and(|row| query.matches(cards, row))
    };
    cards
        .game
        .sections
        .iter()
        .zip(admits)
        .find(fits)
        .map_or_else(|| main_section(cards), |(section, _)| section)
}

fn main_section(cards: &Catalogue) -> &Section {
    let game = &cards.game;
    let named = ["deck", "main"]
        .into_iter()
        .chain(game.opening.section.as_deref())
        .find_map(|id| game.section(id));
    named
        .or_else(|| game.sections.iter().find(|section| game.is_drawn_from(section)))
        .unwrap_or(&game.sections[0])
}

/// The id of the section that a heading names, by our words or another program's.
fn section_named(heading: &str, cards: &Catalogue) -> Option<String> {
    let section = cards.game.section(heading).or_else(|| {
        match fold(heading).replace([' ', '-'], "").as_str() {
            "deck" | "main" | "maindeck" | "mainboard" | "でっき" | "めいん" | "めいんでっき" => {
                Some(main_section(cards))
            }
            "side" | "sideboard" | "sidedeck" | "sb" | "さいど" | "さいどぼーど" | "すぺあ"
            | "spares" => cards.game.sections.iter().find(|section| section.side),
            "extra" => cards.game.section("extra deck"),
            _ => None,
        }
    });
    section.map(|section| section.id.clone())
}

/// Each section that has cards: its id, its English name and its lines.
fn sections<'a>(
    deck: &'a Deck,
    cards: &'a Catalogue,
) -> impl Iterator<Item = (&'a str, &'a str, Vec<&'a DeckLine>)> {
    let named = |id| {
        (
            id,
            cards.game.section(id).map_or(id, |section| &section.name.en),
            deck.section(id).collect::<Vec<_>>(),
        )
    };
    deck.section_ids(&cards.game).into_iter().map(named).filter(|section| !section.2.is_empty())
}

/// A section's lines under their headings or, with no grouping, as they were added.
fn groups(
    section: &str,
    deck: &Deck,
    cards: &Catalogue,
    grouping: Option<&Grouping>,
) -> Vec<(Option<String>, Stack)> {
    match grouping {
        Some(grouping) => grouping.headed_stacks(section, deck, cards),
        None => vec![(
            None,
            Stack { label: String::new(), lines: deck.section(section).cloned().collect() },
        )],
    }
}

/// A line's card with all that another program needs to find it.
fn in_full(line: &DeckLine, cards: &Catalogue) -> CardRef {
    cards
        .resolve(&line.card)
        .filter(|found| found.doubt.is_none())
        .map_or_else(|| line.card.clone(), |found| cards.reference(found.row))
}

/// With the name that the card's own program has for it, if its id says which card of that name it is.
fn as_printed(card: CardRef, cards: &Catalogue) -> CardRef {
    match cards.resolve(&card).filter(|found| found.doubt.is_none() && !card.source_id.is_empty()) {
        Some(found) => CardRef { name: cards.printed_name(found.row).into(), ..card },
        None => card,
    }
}

/// A line's card as the deck spells it or, where that could mean another card too, in full.
fn telling(line: &DeckLine, cards: &Catalogue) -> CardRef {
    if cards.namesakes(&line.card).is_empty() { line.card.clone() } else { in_full(line, cards) }
}

/// Collects a deck's lines, and reports whatever is odd about each.
struct Builder<'a> {
    source: &'a Source,
    cards: &'a Catalogue,
    hints: &'a Hints,
    admits: Vec<Query>,
    notes: &'a mut Notes,
    deck: Deck,
}

impl Builder<'_> {
    fn report(&mut self, line: usize, message: Text) {
        self.notes.problem(self.source, line, message);
    }

    /// A section that the game lacks is kept under its own name, and flagged.
    fn section(&mut self, line: usize, heading: &str) -> Option<String> {
        section_named(heading, self.cards).or_else(|| {
            let id = Some(slug(heading, "-")).filter(|id| !id.is_empty())?;
            if self.deck.size(&id) == 0 {
                self.report(line, msg!("import.foreign-section", section = heading));
            }
            Some(id)
        })
    }

    fn add(
        &mut self,
        line: usize,
        section: Option<&str>,
        card: CardRef,
        quantity: &str,
    ) -> Result<()> {
        let card = self.notes.pick(self.source, line, card, self.cards, self.hints);
        let found = self.cards.resolve(&card);
        let quantity = match quantity.parse::<Quantity>() {
            _ if found.is_none() && card.name.is_empty() => Err(msg!("import.no-name")),
            read => read
                .map(Quantity::get)
                .map_err(|error| msg!("import.left-out", card = &card.name, why = error.text())),
        };
        let Ok(quantity) = quantity.map_err(|why| self.report(line, why)) else { return Ok(()) };
        let section =
            section.unwrap_or_else(|| &admitting(&card, self.cards, &self.admits).id).to_owned();
        // A `.dek` repeats a card for each copy, and once is enough to tell of it.
        let is_new = self
            .deck
            .lines
            .last()
            .is_none_or(|last| last.card.name != card.name || last.card.set != card.set);
        match found.map(|found| found.doubt) {
            Some(Some(doubt)) if is_new => self.report(line, doubt.explain(&card, self.cards)),
            None if is_new => self.notes.unknown_card(line, &card.name, self.cards),
            _ => {}
        }
        self.deck
            .add(&section, self.cards.linked(&card), quantity)
            .map_err(|error| error.on_line(line))
    }

    fn read_table(&mut self) -> Result<()> {
        // The text has been decoded once already, and any guess about it reported.
        let hints =
            Hints { encoding: self.notes.encoding.map(str::to_owned), ..self.hints.clone() };
        let known = meanings_read();
        let mut table = Sheet::read(self.source, &known, &hints, Some(self.cards), self.notes)?;
        table.pass_over_row_numbers(self.cards, &hints);
        table.report_unheaded_columns(self.source, self.notes);
        self.notes.columns = table.mapping();
        table.require_meanings(&known)?;
        if !table.names_cards(self.cards) {
            return Err(table.lacks_names());
        }
        if table.column("quantity").is_none() {
            self.notes.problem(self.source, None, msg!("import.no-quantity"));
        }
        for line in &table.lines {
            let cell = |meaning| line.cell(table.column(meaning));
            let card = table.card_among(line, self.cards);
            let section = self.section(line.number, cell("section"));
            self.add(
                line.number,
                section.as_deref(),
                card,
                table.column("quantity").map_or("1", |_| cell("quantity")),
            )?;
        }
        Ok(())
    }
}
