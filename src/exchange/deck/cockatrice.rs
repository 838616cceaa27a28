//! Decks out for Cockatrice, which brings only two zones to a game: `main`, which it shuffles, and `side`.

use quick_xml::events::{BytesDecl, Event};

use super::markup::{Writer, branch, document, element, leaf};
use super::spelling::title_lines;
use super::{section_named, sections, telling};
use crate::model::{Catalogue, Deck, DeckLine, Result, Text, msg};

/// The attribute by which a card keeps its section. Cockatrice passes over what it does not know.
pub const SECTION: &str = "section";
const MAIN: &str = "main";
const SIDE: &str = "side";

/// The zone of each section that has cards.
fn zones<'a>(deck: &'a Deck, cards: &'a Catalogue) -> Vec<(&'static str, &'a str)> {
    let pile = cards.game.draw_pile(deck);
    sections(deck, cards).map(|(id, ..)| (if pile.holds(id) { MAIN } else { SIDE }, id)).collect()
}

fn lines_in<'a>(zone: &str, deck: &'a Deck, cards: &'a Catalogue) -> Vec<&'a DeckLine> {
    let sections = zones(deck, cards).into_iter().filter(|placed| placed.0 == zone);
    sections.flat_map(|(_, id)| deck.section(id)).collect()
}

fn is_own_zone(zone: &str, section: &str, cards: &Catalogue) -> bool {
    section_named(zone, cards).as_deref() == Some(section)
}

/// Says where the sections went, unless each is the zone that it went to.
pub fn mapping(deck: &Deck, cards: &Catalogue) -> Option<Text> {
    let zones = zones(deck, cards);
    let moves = zones.iter().map(|&(zone, id)| {
        msg!("export.section-to", section = cards.game.section_name(id), zone = zone)
    });
    let has_moved = zones.iter().any(|(zone, id)| !is_own_zone(zone, id, cards));
    has_moved.then(|| msg!("export.mapped", moves = Text::list(moves)))
}

pub fn cod(deck: &Deck, cards: &Catalogue) -> Result<String> {
    let entry = |xml: &mut Writer, zone: &str, line: &DeckLine| {
        let card = telling(line, cards);
        let further = [
            ("setShortName", card.set.as_str()),
            ("collectorNumber", &card.number),
            ("uuid", &card.source_id),
            (SECTION, if is_own_zone(zone, &line.section, cards) { "" } else { &line.section }),
        ];
        element(xml, "card", [("number", line.quantity.to_string().as_str()), ("name", &card.name)])
            .with_attributes(further.into_iter().filter(|(_, value)| !value.is_empty()))
            .write_empty()
            .map(drop)
    };
    document(|xml| {
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        branch(element(xml, "cockatrice_deck", [("version", "1")]), |xml| {
            leaf(element(xml, "deckname", []), &deck.name)?;
            leaf(element(xml, "comments", []), &deck.notes)?;
            if let Some(format) = &deck.format {
                leaf(element(xml, "format", []), format)?;
            }
            if !deck.tags.is_empty() {
                branch(element(xml, "tags", []), |xml| {
                    for tag in &deck.tags {
                        leaf(element(xml, "tag", []), tag)?;
                    }
                    Ok(())
                })?;
            }
            for zone in [MAIN, SIDE] {
                let lines = lines_in(zone, deck, cards);
                if !lines.is_empty() {
                    branch(element(xml, "zone", [("name", zone)]), |xml| {
                        for line in lines {
                            entry(xml, zone, line)?;
                        }
                        Ok(())
                    })?;
                }
            }
            Ok(())
        })
    })
}

/// A text list with no headings or printings, which Cockatrice would take for cards and their names.
pub fn list(deck: &Deck, cards: &Catalogue) -> String {
    let mut lines = title_lines(deck);
    lines.push(String::new());
    for (zone, mark) in [(MAIN, ""), (SIDE, "SB: ")] {
        let spell = |line: &DeckLine| {
            format!("{mark}{} {}", line.quantity, line.card.name.replace(['\n', '\t'], " "))
        };
        lines.extend(lines_in(zone, deck, cards).into_iter().map(spell));
    }
    lines.join("\n") + "\n"
}
