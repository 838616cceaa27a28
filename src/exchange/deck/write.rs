//! Decks out, in the formats that are text.

use serde_json::json;

use super::structured::JSON_FORMAT;
use super::{MEANINGS, line};
use crate::exchange::xml::escape;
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
        DeckFormat::Dek => dek(deck, cards),
        DeckFormat::Cod => cod(deck, cards),
        DeckFormat::O8d => o8d(deck, cards)?,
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

/// A line's card with all that another program needs to find it.
fn in_full(line: &DeckLine, cards: &Catalogue) -> CardRef {
    cards
        .resolve(&line.card)
        .filter(|found| found.doubt.is_none())
        .map_or_else(|| line.card.clone(), |found| cards.reference(found.row))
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

fn dek(deck: &Deck, cards: &Catalogue) -> String {
    let mut text = format!(
        "<deck version=\"0.8\">\n\t<meta>\n\t\t<game>{}</game>\n\t</meta>\n",
        escape(&deck.game)
    );
    for (_, name, lines) in sections(deck, cards) {
        text += &format!("\t<superzone name=\"{}\">\n", escape(name));
        for line in lines {
            let card = in_full(line, cards);
            // Lackey has no numbers; one is added only where nothing else tells two printings apart.
            let needs_number = card.source_id.is_empty() && !line.card.number.is_empty();
            let number = if needs_number {
                format!(" number=\"{}\"", escape(&card.number))
            } else {
                String::new()
            };
            text += &format!(
                "\t\t<card{number}><name id=\"{}\">{}</name><set>{}</set></card>\n",
                escape(&card.source_id),
                escape(&card.name),
                escape(&card.set)
            )
            .repeat(line.quantity as usize);
        }
        text += "\t</superzone>\n";
    }
    text + "</deck>\n"
}

fn cod(deck: &Deck, cards: &Catalogue) -> String {
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cockatrice_deck version=\"1\">\n  <deckname>{}</deckname>\n  <comments>{}</comments>\n",
        escape(&deck.name),
        escape(&deck.notes)
    );
    for (id, _, lines) in sections(deck, cards) {
        let standard = ["main", "side"]
            .into_iter()
            .find(|zone| super::section_named(zone, cards).as_deref() == Some(id));
        text += &format!("  <zone name=\"{}\">\n", escape(standard.unwrap_or(id)));
        for DeckLine { card, quantity, .. } in lines {
            let printing = [
                ("setShortName", &card.set),
                ("collectorNumber", &card.number),
                ("uuid", &card.source_id),
            ];
            let printing: String = printing
                .iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(key, value)| format!(" {key}=\"{}\"", escape(value)))
                .collect();
            text += &format!(
                "    <card number=\"{quantity}\" name=\"{}\"{printing}/>\n",
                escape(&card.name)
            );
        }
        text += "  </zone>\n";
    }
    text + "</cockatrice_deck>\n"
}

fn o8d(deck: &Deck, cards: &Catalogue) -> Result<String> {
    let Some(game) = &cards.game.octgn_id else {
        bail!("export.no-octgn");
    };
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"yes\"?>\n<deck game=\"{}\">\n",
        escape(game)
    );
    for (_, name, lines) in sections(deck, cards) {
        text += &format!("  <section name=\"{}\">\n", escape(name));
        // OCTGN refuses a whole deck for one card without an id.
        for (line, card) in lines
            .into_iter()
            .map(|line| (line, in_full(line, cards)))
            .filter(|(_, card)| !card.source_id.is_empty())
        {
            text += &format!(
                "    <card qty=\"{}\" id=\"{}\">{}</card>\n",
                line.quantity,
                escape(&card.source_id),
                escape(&card.name)
            );
        }
        text += "  </section>\n";
    }
    Ok(text + &format!("  <notes>{}</notes>\n</deck>\n", escape(&deck.notes)))
}
