//! Decks out as XML: LackeyCCG's `.dek` and OCTGN's `.o8d`.

use std::io;

use quick_xml::events::{BytesCData, BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::{as_printed, in_full, sections};
use crate::model::{Catalogue, Deck, DeckLine, Result, Text, bail};

pub(super) type Writer = quick_xml::Writer<Vec<u8>>;

pub(super) fn document(write: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    write(&mut xml).map_err(|cause| Text::from(cause.to_string()))?;
    // XML has no way to write these at all.
    let is_forbidden = |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\n\t".contains(c);
    Ok(String::from_utf8_lossy(&xml.into_inner()).replace(is_forbidden, "\u{fffd}") + "\n")
}

pub(super) fn element<'a, 'v>(
    xml: &'a mut Writer,
    name: &'static str,
    attributes: impl IntoIterator<Item = (&'v str, &'v str)>,
) -> ElementWriter<'a, Vec<u8>> {
    xml.create_element(name).with_attributes(attributes)
}

pub(super) fn leaf(element: ElementWriter<Vec<u8>>, text: &str) -> io::Result<()> {
    element.write_text_content(BytesText::new(text)).map(drop)
}

pub(super) fn branch(
    element: ElementWriter<Vec<u8>>,
    content: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    element.write_inner_content(content).map(drop)
}

pub(super) fn dek(deck: &Deck, cards: &Catalogue) -> Result<String> {
    let copies = |xml: &mut Writer, line: &DeckLine| {
        let card = as_printed(in_full(line, cards), cards);
        // Lackey has no numbers; one is added only where nothing else tells two printings apart.
        let needs_number = card.source_id.is_empty() && !line.card.number.is_empty();
        let number = needs_number.then_some(("number", card.number.as_str()));
        for _ in 0..line.quantity {
            // Lackey itself writes a copy on one line, so this bypasses the indenting.
            xml.write_indent()?;
            let mut flat = Writer::new(Vec::new());
            branch(element(&mut flat, "card", number), |xml| {
                leaf(element(xml, "name", [("id", card.source_id.as_str())]), &card.name)?;
                leaf(element(xml, "set", []), &card.set)
            })?;
            xml.get_mut().extend(flat.into_inner());
        }
        Ok(())
    };
    document(|xml| {
        branch(element(xml, "deck", [("version", "0.8")]), |xml| {
            branch(element(xml, "meta", []), |xml| {
                leaf(
                    element(xml, "game", []),
                    cards.game.lackey_id.as_deref().unwrap_or(&deck.game),
                )
            })?;
            for (_, name, lines) in sections(deck, cards) {
                branch(element(xml, "superzone", [("name", name)]), |xml| {
                    lines.into_iter().try_for_each(|line| copies(xml, line))
                })?;
            }
            Ok(())
        })
    })
}

pub(super) fn o8d(deck: &Deck, cards: &Catalogue) -> Result<String> {
    let Some(game) = &cards.game.octgn_id else {
        bail!("export.no-octgn");
    };
    let entry = |xml: &mut Writer, line: &DeckLine| {
        let card = as_printed(in_full(line, cards), cards);
        let quantity = line.quantity.to_string();
        // OCTGN refuses a whole deck for one card without an id.
        if card.source_id.is_empty() {
            return Ok(());
        }
        leaf(
            element(xml, "card", [("qty", quantity.as_str()), ("id", &card.source_id)]),
            &card.name,
        )
    };
    document(|xml| {
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("utf-8"), Some("yes"))))?;
        branch(element(xml, "deck", [("game", game.as_str())]), |xml| {
            for (id, name, lines) in sections(deck, cards) {
                // It also refuses a section that the game does not define.
                let Some(section) = cards.game.section(id).filter(|section| !section.added) else {
                    continue;
                };
                let shared = if section.shared { "True" } else { "False" };
                branch(element(xml, "section", [("name", name), ("shared", shared)]), |xml| {
                    lines.into_iter().try_for_each(|line| entry(xml, line))
                })?;
            }
            // OCTGN reads only the first CDATA section, which cannot hold the mark that ends one.
            let notes = BytesCData::new(deck.notes.replace("]]>", "]] >"));
            element(xml, "notes", []).write_cdata_content(notes).map(drop)
        })
    })
}
