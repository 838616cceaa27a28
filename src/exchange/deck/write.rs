//! The formats in which a deck is exported, and writing those that are lists of cards.
//! `export/decks.rs` writes the others.

use serde_json::json;

use super::structured::JSON_FORMAT;
use super::{MEANINGS, cockatrice, groups, in_full, line, markdown, markup, sections, telling};

use super::spelling::{spelling, title_lines};
use crate::exchange::{Hints, Notes, Source, endings, table};
use crate::model::{CardRef, Catalogue, Deck, DeckLine, Grouping, Result, Text, bail, msg};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeckFormat {
    Text,
    Csv,
    Xlsx,
    Json,
    Markdown,
    Plain,
    Dek,
    Cod,
    O8d,
    Tts,
    Pdf,
    Proxies,
    Png,
    Html,
}

impl DeckFormat {
    pub const ALL: [Self; 14] = [
        Self::Text,
        Self::Png,
        Self::Html,
        Self::Pdf,
        Self::Proxies,
        Self::Dek,
        Self::O8d,
        Self::Cod,
        Self::Plain,
        Self::Tts,
        Self::Markdown,
        Self::Csv,
        Self::Xlsx,
        Self::Json,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
            Self::Markdown => "markdown",
            Self::Dek => "dek",
            Self::Cod => "cod",
            Self::O8d => "o8d",
            Self::Tts => "tts",
            Self::Pdf => "pdf",
            Self::Proxies => "proxies",
            Self::Plain => "plain",
            Self::Png => "png",
            Self::Html => "html",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Plain => "txt",
            Self::Markdown => "md",
            Self::Tts => "json",
            Self::Proxies => "pdf",
            Self::Csv
            | Self::Xlsx
            | Self::Json
            | Self::Dek
            | Self::Cod
            | Self::O8d
            | Self::Pdf
            | Self::Png
            | Self::Html => self.id(),
        }
    }

    /// The format that a file's name chooses.
    pub fn by_ending(path: &std::path::Path) -> Result<Self> {
        let usual: Vec<_> = Self::ALL.into_iter().filter(|&format| format != Self::Tts).collect();
        endings::choose(path, &usual, Self::extension)
    }

    /// Whether it puts the cards in groups under headings.
    pub fn is_grouped(self) -> bool {
        matches!(self, Self::Text | Self::Markdown | Self::Png | Self::Html | Self::Pdf)
    }

    /// Whether it is a list that can be shown and pasted as it is. A web page is not.
    pub fn is_text(self) -> bool {
        match self {
            Self::Text
            | Self::Csv
            | Self::Json
            | Self::Markdown
            | Self::Plain
            | Self::Dek
            | Self::Cod
            | Self::O8d => true,
            Self::Tts | Self::Pdf | Self::Proxies | Self::Png | Self::Html | Self::Xlsx => false,
        }
    }
}

impl From<DeckFormat> for Text {
    fn from(format: DeckFormat) -> Self {
        match format {
            DeckFormat::Text => msg!("export.text"),
            DeckFormat::Csv => "CSV".into(),
            DeckFormat::Xlsx => "Excel (.xlsx)".into(),
            DeckFormat::Json => "JSON".into(),
            DeckFormat::Markdown => "Markdown".into(),
            DeckFormat::Dek => "LackeyCCG (.dek)".into(),
            DeckFormat::Cod => "Cockatrice (.cod)".into(),
            DeckFormat::O8d => "OCTGN (.o8d)".into(),
            DeckFormat::Tts => "Tabletop Simulator".into(),
            DeckFormat::Pdf => msg!("export.sheet"),
            DeckFormat::Proxies => msg!("export.proxies"),
            DeckFormat::Plain => msg!("export.plain"),
            DeckFormat::Png => msg!("export.picture"),
            DeckFormat::Html => msg!("export.page"),
        }
    }
}

/// The deck in a text format, and what its reader should know: what was left out or moved.
/// Only text and Markdown are grouped. With no grouping given, their lines are in the order of adding.
pub fn write(
    deck: &Deck,
    cards: &Catalogue,
    format: DeckFormat,
    grouping: Option<&Grouping>,
) -> Result<(String, Vec<Text>)> {
    let mut deck = deck.clone();
    // A card keeps its tags for when it comes back, but they are no part of the deck meanwhile.
    deck.card_tags.retain(|tagged| deck.lines.iter().any(|line| line.card.name == tagged.card));
    let deck = &deck;
    let text = match format {
        DeckFormat::Csv => csv(deck, cards),
        DeckFormat::Json => json(deck, cards),
        DeckFormat::Markdown => markdown::write(deck, cards, grouping),
        DeckFormat::Plain => cockatrice::list(deck, cards),
        DeckFormat::Dek => markup::dek(deck, cards)?,
        DeckFormat::Cod => cockatrice::cod(deck, cards)?,
        DeckFormat::O8d => markup::o8d(deck, cards)?,
        DeckFormat::Text => grouped_text(deck, cards, grouping),
        DeckFormat::Xlsx
        | DeckFormat::Tts
        | DeckFormat::Pdf
        | DeckFormat::Proxies
        | DeckFormat::Png
        | DeckFormat::Html => bail!("export.needs-file"),
    };
    // What is left out is found by reading the export back, so the list cannot go stale.
    let read = super::read(&Source::pasted(&text), cards, &Hints::default(), &mut Notes::default());
    let mut deck = deck.clone();
    let mut carried = read.unwrap_or_default();
    let mut remarks = Vec::new();
    if matches!(format, DeckFormat::Cod | DeckFormat::Plain) {
        remarks.extend(cockatrice::mapping(&deck, cards));
    }
    if format == DeckFormat::Plain {
        // Where its sections went has just been said.
        for line in deck.lines.iter_mut().chain(&mut carried.lines) {
            line.section.clear();
        }
    }
    remarks.extend(left_out(&deck, &carried, cards));
    Ok((text, remarks))
}

pub(in crate::exchange) fn left_out(
    deck: &Deck,
    carried: &Deck,
    cards: &Catalogue,
) -> Option<Text> {
    let printings = |deck: &Deck| -> Vec<_> {
        let pinned = |line: &DeckLine| {
            line.row(cards).map_or_else(|| CardRef::named(&line.card.name), |row| cards.pin(row))
        };
        deck.lines.iter().map(|line| DeckLine { card: pinned(line), ..line.clone() }).collect()
    };
    let lost: Vec<_> = Deck::difference(&printings(deck), &printings(carried))
        .into_iter()
        .filter(|change| change.change < 0)
        .map(|change| change.card.label())
        .collect();
    let parts = [
        (deck.name != carried.name, msg!("export.title")),
        (deck.notes.trim() != carried.notes.trim(), msg!("export.notes")),
        (deck.tags != carried.tags, msg!("export.tags")),
        (deck.format != carried.format, msg!("export.format")),
        (deck.lineup != carried.lineup, msg!("export.lineup")),
        (deck.card_tags != carried.card_tags, msg!("export.card-tags")),
        (deck.good_hand != carried.good_hand, msg!("export.good-hand")),
        (deck.pool.len() != carried.pool.len(), msg!("export.pool")),
        (!lost.is_empty(), msg!("export.cards", cards = Text::list(&lost))),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
    (!parts.is_empty()).then(|| msg!("export.left-out", parts = Text::List(parts)))
}

pub fn write_text(deck: &Deck, cards: &Catalogue) -> String {
    grouped_text(deck, cards, None)
}

/// A group's heading as a comment, which must not be read back as the start of a section.
fn group_comment(heading: &str, cards: &Catalogue) -> String {
    if super::section_named(super::headings::heading(heading).0, cards).is_some()
        || line::read(&format!("// {heading}"), cards).known
    {
        format!("// {}", msg!("export.group", heading = heading))
    } else {
        format!("// {heading}")
    }
}

fn grouped_text(deck: &Deck, cards: &Catalogue, grouping: Option<&Grouping>) -> String {
    let mut lines = title_lines(deck);
    lines.extend(deck.format.iter().map(|format| format!("#format {format}")));
    lines.extend(deck.tags.iter().map(|tag| format!("#tag {tag}")));
    lines.extend(
        deck.lineup.iter().map(|placed| format!("#lineup {} {}", placed.place, placed.card)),
    );
    for (id, name, _) in sections(deck, cards) {
        let heading = match grouping {
            Some(_) => format!("{name} ({}):", deck.size(id)),
            None => format!("{name}:"),
        };
        let is_plain = super::section_named(name, cards).as_deref() == Some(id)
            && super::headings::heading(&heading).0 == name
            && !name.ends_with(char::is_numeric)
            && !line::read(&heading, cards).known;
        lines.extend([String::new(), if is_plain { heading } else { format!("#section {id}") }]);
        for (at, (heading, stack)) in groups(id, deck, cards, grouping).into_iter().enumerate() {
            if let Some(heading) = heading {
                if at > 0 {
                    lines.push(String::new());
                }
                lines.push(group_comment(&heading, cards));
            }
            lines.extend(stack.lines.iter().map(|line| spelling(line, cards)));
        }
    }
    lines.join("\n") + "\n"
}

fn csv(deck: &Deck, cards: &Catalogue) -> String {
    let row = |line: &DeckLine| {
        let card = in_full(line, cards);
        [
            line.section.clone(),
            line.quantity.to_string(),
            card.name,
            card.set,
            card.number,
            card.source_id,
        ]
    };
    table::write(
        &MEANINGS.map(|meaning| meaning.0),
        sections(deck, cards).flat_map(|section| section.2).map(row),
    )
}

fn json(deck: &Deck, cards: &Catalogue) -> String {
    let entry = |line: &DeckLine| {
        let mut entry = json!(telling(line, cards));
        entry["quantity"] = line.quantity.into();
        entry
    };
    let sections: serde_json::Map<_, _> = sections(deck, cards)
        .map(|(id, _, lines)| (id.to_owned(), lines.into_iter().map(entry).collect()))
        .collect();
    let Deck { name, game, format, notes, tags, lineup, card_tags, .. } = deck;
    let mut whole = json!({ "shoebox_deck": JSON_FORMAT, "name": name, "game": game, "format": format, "notes": notes, "tags": tags, "lineup": lineup, "sections": sections });
    if !card_tags.is_empty() {
        whole["card_tags"] = json!(card_tags);
    }
    if !deck.good_hand.is_empty() {
        whole["good_hand"] = json!(deck.good_hand);
    }
    if !deck.pool.is_empty() {
        let pooled = |line: &DeckLine| {
            let mut card = json!(line.card);
            card["quantity"] = line.quantity.into();
            card
        };
        whole["pool"] = deck.pool.iter().map(pooled).collect();
    }
    format!("{whole:#}\n")
}
