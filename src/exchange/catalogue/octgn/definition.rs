//! `definition.xml`: the game's name, table, deck sections and card back.

use roxmltree::Node;

use crate::exchange::catalogue::{Imported, recipe};
use crate::exchange::xml::{attribute, children};
use crate::exchange::{Folder, Notes};
use crate::model::{Counter, Label, Layout, Problem, Section, SeenBy, ZoneKind, fold, limits, msg};

const FILE: &str = "definition.xml";

pub fn read(game: Node, folder: &Folder, into: &mut Imported, notes: &mut Notes) {
    if let Some(name) = game.attribute("name") {
        into.game.name = Label::new(name);
    }
    into.game.octgn_id = game.attribute("id").map(str::to_owned);
    let mut table = layout(game, notes);
    let mut sections = Vec::<Section>::new();
    for (deck, shared) in [("deck", false), ("sharedDeck", true)] {
        for node in
            children(game, deck).flat_map(|deck| children(deck, "section")).take(limits::GAME_PARTS)
        {
            let mut section = Section::named(&attribute(node, "name"));
            if sections.iter().any(|other| other.id == section.id && other.shared != shared) {
                section.id += "-shared";
            }
            let zone = zone(&mut table, &attribute(node, "group"), shared);
            sections.push(Section { zone, shared, ..section });
        }
    }
    into.game.table = table;
    into.set_sections(sections);

    let length = |side| children(game, "card").find_map(|card| attribute(card, side).parse().ok());
    // Games give any numbers of the right proportions, so only likely millimetres are taken.
    if let Some((width @ 40.0..=90.0, height @ 60.0..=130.0)) =
        length("width").zip(length("height"))
    {
        into.set_card_size(width, height);
    }
    let back =
        children(game, "card").map(|card| attribute(card, "back")).find(|back| !back.is_empty());
    if let Some(back) = back {
        into.back = folder.file(back.trim_start_matches('/')).cloned();
        if into.back.is_none() {
            notes.problems.push(Problem::new(FILE, None, msg!("import.no-back", name = back)));
        }
    }
}

fn layout(game: Node, notes: &mut Notes) -> Layout {
    let mut table = Layout::default();
    for (owner, shared) in [("player", false), ("shared", true)] {
        let parts: Vec<_> = children(game, owner)
            .flat_map(|owner| owner.children())
            .filter(Node::is_element)
            .collect();
        if parts.len() > limits::GAME_PARTS {
            notes.problems.push(recipe::too_many(FILE));
        }
        for part in parts.into_iter().take(limits::GAME_PARTS) {
            let name = Label::new(attribute(part, "name"));
            let seen_by = match attribute(part, "visibility").as_str() {
                "all" => SeenBy::Everyone,
                "me" | "owner" => SeenBy::Owner,
                _ => SeenBy::Nobody,
            };
            match part.tag_name().name() {
                "hand" => _ = table.add_zone(name, ZoneKind::Hand, seen_by, shared),
                "group" => _ = table.add_zone(name.clone(), kind(&name.en), seen_by, shared),
                "counter" => {
                    let start = attribute(part, "default").parse().unwrap_or(0);
                    table.counters.push(Counter { name, start, shared });
                }
                _ => {}
            }
        }
    }
    let phases = children(game, "phases").flat_map(|phases| children(phases, "phase"));
    table.phases =
        phases.take(limits::GAME_PARTS).map(|phase| Label::new(attribute(phase, "name"))).collect();
    table
}

/// Newer games declare the hand as a group like any other.
fn kind(group: &str) -> ZoneKind {
    if fold(group) == "hand" { ZoneKind::Hand } else { ZoneKind::Pile }
}

/// The id of the zone that a section's group names, which is added if it was not declared.
fn zone(table: &mut Layout, group: &str, shared: bool) -> Option<String> {
    let declared =
        table.zones.iter().find(|zone| zone.shared == shared && zone.name.is(&fold(group)));
    let seen_by = match fold(group).as_str() {
        "" => return None,
        "hand" => SeenBy::Owner,
        "table" => SeenBy::Everyone,
        _ => SeenBy::Nobody,
    };
    let declared = declared.map(|zone| zone.id.clone());
    declared.or_else(|| Some(table.add_zone(Label::new(group), kind(group), seen_by, shared)))
}
