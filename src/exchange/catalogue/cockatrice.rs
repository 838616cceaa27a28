//! Cockatrice card databases, versions 3 and 4.

use super::Imported;
use crate::exchange::{Hints, Notes, Source, xml};
use crate::model::{Card, Face, Result, Role, Section, error, msg};

pub(super) const ROOT: &str = "cockatrice_carddatabase";
/// Children of a card that are not its fields.
const MACHINERY: [&str; 10] = [
    "name",
    "set",
    "prop",
    "related",
    "reverse-related",
    "tablerow",
    "cipt",
    "upsidedown",
    "landscapeOrientation",
    "token",
];

pub(super) fn read(
    source: &Source,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let text = xml::without_doctype(source.text(hints, notes)?);
    let document = xml::parse(&text).map_err(|error| source.fail(error))?;
    let root = document.root_element();
    let lines = xml::Lines::of(&document);
    if root.tag_name().name() != ROOT {
        return Err(source.fail(error!("import.not-cockatrice")));
    }
    into.game.sections = ["Main", "Side"].map(Section::named).into();
    for set in xml::children(root, "sets").flat_map(|sets| xml::children(sets, "set")) {
        into.name_set(&xml::child_text(set, "name"), &xml::child_text(set, "longname"));
    }
    for node in xml::children(root, "cards").flat_map(|cards| xml::children(cards, "card")) {
        let mut card = Card { name: xml::child_text(node, "name"), ..Card::default() };
        if card.name.is_empty() {
            notes.problem(source, lines.at(node), msg!("import.no-name"));
            continue;
        }
        let own = node.children().filter(|child| !MACHINERY.contains(&child.tag_name().name()));
        for property in own
            .chain(xml::children(node, "prop").flat_map(|prop| prop.children()))
            .filter(roxmltree::Node::is_element)
        {
            // Version 3 gives each of a card's colours an element of its own.
            let name = Some(property.tag_name().name())
                .filter(|name| *name != "color")
                .unwrap_or("colors");
            if let Some(field) = into.field(name) {
                card.set_field(&field, &format!("{}{}", card.get(&field), xml::text(property)));
            }
        }
        let before = into.cards.len();
        for set in xml::children(node, "set") {
            let mut printing = Card {
                set: xml::text(set),
                number: xml::attribute(set, "num"),
                source_id: xml::attribute(set, "uuid"),
                ..card.clone()
            };
            if let Some((rarity, field)) = set
                .attribute("rarity")
                .and_then(|rarity| Some((rarity, into.field(Role::Rarity.usual_id())?)))
            {
                printing.set_field(&field, rarity);
            }
            into.link_next_card(Face::Front, &xml::attribute(set, "picurl"));
            into.add_card(&source.name, lines.at(node), printing);
        }
        if into.cards.len() == before {
            into.add_card(&source.name, lines.at(node), card);
        }
    }
    Ok(())
}
