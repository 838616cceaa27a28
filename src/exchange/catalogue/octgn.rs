//! OCTGN game folders: a `definition.xml`, and a `set.xml` for each set.

use std::collections::HashMap;

use super::Imported;
use crate::exchange::files::Folder;
use crate::exchange::meanings::{NUMBER, heading_key};
use crate::exchange::{Hints, Notes, Source, is_picture, xml};
use crate::model::{Card, Face, Label, Result, Role, Section, msg};

pub(super) fn read(
    folder: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    if let Some(path) = folder.file("definition.xml") {
        let source = Source::read(path)?;
        let text = source.text(hints, None, notes)?;
        let document = xml::parse(&text).map_err(|error| source.fail(error))?;
        let game = document.root_element();
        if let Some(name) = game.attribute("name") {
            into.game.name = Label::new(name);
        }
        into.game.octgn_id = game.attribute("id").map(str::to_owned);
        let decks = xml::children(game, "deck").chain(xml::children(game, "sharedDeck"));
        let mut sections = Vec::<Section>::new();
        for section in decks
            .flat_map(|deck| xml::children(deck, "section"))
            .map(|section| Section::named(&xml::attribute(section, "name")))
        {
            sections.extend(
                Some(section).filter(|new| sections.iter().all(|known| known.id != new.id)),
            );
        }
        if !sections.is_empty() {
            into.game.sections = sections;
        }
    }
    for path in folder.matching(|path| path.ends_with("/set.xml")) {
        let source = Source::read(path)?;
        let text = source.text(hints, None, notes)?;
        let document = xml::parse(&text).map_err(|error| source.fail(error))?;
        let (set, lines) = (document.root_element(), xml::Lines::of(&document));
        into.game.octgn_id =
            into.game.octgn_id.take().or(set.attribute("gameId").map(str::to_owned));
        for node in xml::children(set, "cards").flat_map(|cards| xml::children(cards, "card")) {
            match card(node, into) {
                card if card.name.is_empty() => {
                    notes.problem(&source, lines.at(node), msg!("import.no-name"));
                }
                card => into.cards.push(Card { set: xml::attribute(set, "name"), ..card }),
            }
        }
    }
    let pictures = folder.matching(|_| true).into_iter().filter(|path| is_picture(path));
    let by_id: HashMap<_, _> = pictures
        .filter_map(|path| Some((path.file_stem()?.to_string_lossy().to_lowercase(), path)))
        .collect();
    let scans = into.cards.iter().enumerate().filter_map(|(at, card)| {
        Some((at, Face::Front, by_id.get(&card.source_id.to_lowercase())?.to_path_buf()))
    });
    into.scans.extend(scans);
    Ok(())
}

fn card(node: roxmltree::Node, into: &mut Imported) -> Card {
    let mut card = Card {
        name: xml::attribute(node, "name"),
        source_id: xml::attribute(node, "id"),
        ..Card::default()
    };
    for property in xml::children(node, "property") {
        let (name, value) = (
            xml::attribute(property, "name"),
            property.attribute("value").map_or_else(|| xml::text(property), str::to_owned),
        );
        let is_number = NUMBER.1.contains(&heading_key(&name).as_str());
        if let Some(field) = if is_number { Some("number".into()) } else { into.field(&name) } {
            card.set_field(&field, &value);
        }
    }
    // A card's other faces can be searched for by name.
    let faces: Vec<_> = xml::children(node, "alternate")
        .map(|face| xml::attribute(face, "name"))
        .filter(|name| *name != card.name)
        .collect();
    if !faces.is_empty()
        && let Some(field) = into.field(Role::Aliases.usual_id())
    {
        card.set_field(&field, &faces.join("|"));
    }
    into.game.tidy(&mut card);
    card
}
