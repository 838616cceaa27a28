//! Decks out, in the formats that are text.

use serde_json::json;

use super::structured::JSON_FORMAT;
use super::{MEANINGS, in_full, line, markup, sections};

use crate::exchange::{Hints, Notes, Source, table};
use crate::model::{CardRef, Catalogue, Deck, DeckLine, Result, Text, bail, msg};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeckFormat {
    Text,
    Csv,
    Json,
    Markdown,
    Dek,
    Cod,
    O8d,
    Tts,
    Pdf,
    Proxies,
}

impl DeckFormat {
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Csv,
        Self::Json,
        Self::Markdown,
        Self::Dek,
        Self::Cod,
        Self::O8d,
        Self::Tts,
        Self::Pdf,
        Self::Proxies,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Markdown => "markdown",
            Self::Dek => "dek",
            Self::Cod => "cod",
            Self::O8d => "o8d",
            Self::Tts => "tts",
            Self::Pdf => "pdf",
            Self::Proxies => "proxies",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Tts => "json",
            Self::Proxies => "pdf",
            other => other.id(),
        }
    }

    pub fn is_text(self) -> bool {
        !matches!(self, Self::Tts | Self::Pdf | Self::Proxies)
    }
}

impl From<DeckFormat> for Text {
    fn from(format: DeckFormat) -> Self {
        match format {
            DeckFormat::Text => msg!("export.text"),
            DeckFormat::Csv => "CSV".into(),
            DeckFormat::Json => "JSON".into(),
            DeckFormat::Markdown => "Markdown".into(),
            DeckFormat::Dek => "LackeyCCG (.dek)".into(),
            DeckFormat::Cod => "Cockatrice (.cod)".into(),
            DeckFormat::O8d => "OCTGN (.o8d)".into(),
            DeckFormat::Tts => "Tabletop Simulator".into(),
            DeckFormat::Pdf => msg!("export.sheet"),
            DeckFormat::Proxies => msg!("export.proxies"),
        }
    }
}

/// The deck in a text format, and what that format could not carry.
pub fn write(deck: &Deck, cards: &Catalogue, format: DeckFormat) -> Result<(String, Vec<Text>)> {
    let text = match format {
        DeckFormat::Csv => csv(deck, cards),
        DeckFormat::Json => json(deck, cards),
        DeckFormat::Markdown => markdown(deck, cards),
        DeckFormat::Dek => markup::dek(deck, cards)?,
        DeckFormat::Cod => markup::cod(deck, cards)?,
        DeckFormat::O8d => markup::o8d(deck, cards)?,
        DeckFormat::Text => write_text(deck, cards),
        DeckFormat::Tts | DeckFormat::Pdf | DeckFormat::Proxies => bail!("export.needs-file"),
    };
    // What is left out is found by reading the export back, so the list cannot go stale.
    let carried = match format {
        DeckFormat::Markdown => {
            Deck { format: None, tags: Vec::new(), lineup: Vec::new(), ..deck.clone() }
        }
        _ => super::read(&Source::pasted(&text), cards, &Hints::default(), &mut Notes::default())
            .unwrap_or_default(),
    };
    Ok((text, left_out(deck, &carried, cards)))
}

pub(in crate::exchange) fn left_out(deck: &Deck, carried: &Deck, cards: &Catalogue) -> Vec<Text> {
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
        (!lost.is_empty(), msg!("export.cards", cards = Text::list(&lost))),
    ];
    parts.into_iter().filter(|part| part.0).map(|part| part.1).collect()
}

pub fn write_text(deck: &Deck, cards: &Catalogue) -> String {
    let mut lines = vec![format!("// {}", deck.name)];
    lines.extend(deck.notes.lines().map(|note| format!("// {note}").trim_end().to_owned()));
    lines.extend(deck.format.iter().map(|format| format!("#format {format}")));
    lines.extend(deck.tags.iter().map(|tag| format!("#tag {tag}")));
    lines.extend(
        deck.lineup.iter().map(|placed| format!("#lineup {} {}", placed.place, placed.card)),
    );
    for (id, name, section) in sections(deck, cards) {
        let heading = format!("{name}:");
        let is_plain = super::section_named(name, cards).as_deref() == Some(id)
            && !name.ends_with(char::is_numeric)
            && !line::read(&heading, cards).known;
        lines.extend([String::new(), if is_plain { heading } else { format!("#section {id}") }]);
        lines.extend(section.into_iter().map(|line| text_line(line, cards)));
    }
    lines.join("\n") + "\n"
}

/// The plainest spelling that reads back as this line.
fn text_line(DeckLine { card, quantity, .. }: &DeckLine, cards: &Catalogue) -> String {
    let label = card.label().replace(['\n', '\t'], " ");
    let spellings = [
        format!("{quantity} {label}"),
        format!("{quantity}\t{label}"),
        format!("{quantity} {label} {{{}}}", card.source_id),
    ];
    let reads_back = |text: &&String| {
        let read = line::read(text, cards);
        let row = |card| cards.resolve(card).map(|found| found.row);
        read.quantity == Some(quantity.to_string()) && row(&read.card) == row(card)
    };
    spellings.iter().find(reads_back).unwrap_or(&spellings[0]).clone()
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
        let mut entry = json!(line.card);
        entry["quantity"] = line.quantity.into();
        entry
    };
    let sections: serde_json::Map<_, _> = sections(deck, cards)
        .map(|(id, _, lines)| (id.to_owned(), lines.into_iter().map(entry).collect()))
        .collect();
    let Deck { name, game, format, notes, tags, lineup, .. } = deck;
    format!(
        "{:#}\n",
        json!({ "shoebox_deck": JSON_FORMAT, "name": name, "game": game, "format": format, "notes": notes, "tags": tags, "lineup": lineup, "sections": sections })
    )
}

fn markdown(deck: &Deck, cards: &Catalogue) -> String {
    let literal = |text: &str| {
        text.chars()
            .flat_map(|c| r"\`*_[]<>#|!&~".contains(c).then_some('\\').into_iter().chain([c]))
            .collect::<String>()
    };
    let mut text = format!("# {}\n\n{}\n", literal(&deck.name), literal(cards.game.name.get()));
    if !deck.notes.is_empty() {
        text += &format!("\n{}\n", literal(&deck.notes));
    }
    for (id, _, lines) in sections(deck, cards) {
        text += &format!(
            "\n## {} ({})\n\n",
            literal(&cards.game.section_name(id).to_string()),
            deck.size(id)
        );
        for line in lines {
            let mark = if line.row(cards).is_some_and(|row| cards.is_unofficial(row)) {
                format!(" *({})*", msg!("card.unofficial"))
            } else {
                String::new()
            };
            text += &format!("- {} {}{mark}\n", line.quantity, literal(&line.card.label()));
        }
    }
    text
}
