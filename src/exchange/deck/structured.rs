//! Decks in XML (`.dek`, `.cod`, `.o8d`) and in our JSON.

use serde::Deserialize;

use super::Builder;
use crate::exchange::xml::{self, attribute, child_text, children};
use crate::model::{CardRef, Placement, Result, bail, error, msg};

pub(super) const JSON_FORMAT: u32 = 1;

pub(super) fn read_xml(text: &str, builder: &mut Builder) -> Result<()> {
    let document = xml::parse(text)?;
    let (root, lines) = (document.root_element(), xml::Lines::of(&document));
    builder.deck.name = child_text(root, "deckname");
    builder.deck.notes = child_text(root, "comments") + &child_text(root, "notes");
    if let (Some(theirs), Some(ours)) = (root.attribute("game"), &builder.cards.game.octgn_id)
        && !theirs.eq_ignore_ascii_case(ours)
    {
        builder.report(lines.at(root), msg!("import.other-game"));
    }
    let zones: Vec<_> = root
        .children()
        .filter(|node| matches!(node.tag_name().name(), "superzone" | "zone" | "section"))
        .collect();
    for zone in zones.iter().filter(|zone| children(**zone, "card").next().is_some()) {
        let section = builder.section(lines.at(*zone), &attribute(*zone, "name"));
        for node in children(*zone, "card") {
            let (card, quantity) = match zone.tag_name().name() {
                "superzone" => {
                    let source_id = children(node, "name")
                        .next()
                        .map(|name| attribute(name, "id"))
                        .unwrap_or_default();
                    (
                        CardRef {
                            name: child_text(node, "name"),
                            set: child_text(node, "set"),
                            number: attribute(node, "number"),
                            source_id,
                            link: None,
                        },
                        "1".into(),
                    )
                }
                "zone" => (
                    CardRef {
                        name: attribute(node, "name"),
                        set: attribute(node, "setShortName"),
                        number: attribute(node, "collectorNumber"),
                        source_id: attribute(node, "uuid"),
                        link: None,
                    },
                    attribute(node, "number"),
                ),
                _ => (
                    CardRef {
                        source_id: attribute(node, "id"),
                        ..CardRef::named(&xml::text(node))
                    },
                    attribute(node, "qty"),
                ),
            };
            builder.add(lines.at(node), section.as_deref(), card, &quantity)?;
        }
    }
    // MTGO's `.dek` shares nothing with Lackey's but the ending.
    for node in children(root, "Cards") {
        let is_side = attribute(node, "Sideboard") == "true";
        let section = if is_side { builder.section(lines.at(node), "sideboard") } else { None };
        builder.add(
            lines.at(node),
            section.as_deref(),
            CardRef::named(&attribute(node, "Name")),
            &attribute(node, "Quantity"),
        )?;
    }
    Ok(())
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonDeck {
    shoebox_deck: u32,
    name: String,
    game: Option<String>,
    format: Option<String>,
    notes: String,
    tags: Vec<String>,
    lineup: Vec<Placement>,
    sections: Option<serde_json::Map<String, serde_json::Value>>,
}

#[derive(Deserialize)]
struct JsonLine {
    #[serde(flatten)]
    card: CardRef,
    #[serde(alias = "count", alias = "qty")]
    quantity: Option<serde_json::Value>,
}

pub(super) fn read_json(text: &str, builder: &mut Builder) -> Result<()> {
    let malformed = |cause: serde_json::Error| {
        error!("import.bad-json", cause = cause.to_string()).on_line(cause.line().max(1))
    };
    let JsonDeck { shoebox_deck, name, game, format, notes, tags, lineup, sections } =
        serde_json::from_str(text).map_err(malformed)?;
    if shoebox_deck > JSON_FORMAT {
        bail!("error.newer");
    } else if game.is_some_and(|game| game != builder.cards.game.id) {
        builder.report(1, msg!("import.other-game"));
    }
    let sections = sections.ok_or_else(|| error!("import.no-sections"))?;
    let deck = &mut builder.deck;
    deck.name = name;
    deck.format = format;
    deck.notes = notes;
    deck.tags = tags;
    deck.lineup = lineup;
    let mut position = 0;
    for (heading, lines) in sections {
        for JsonLine { card, quantity } in
            serde_json::from_value::<Vec<_>>(lines).map_err(malformed)?
        {
            // JSON need not have lines, so entries are numbered instead.
            position += 1;
            let section = builder.section(position, &heading);
            builder.add(
                position,
                section.as_deref(),
                card,
                quantity.map_or("1".into(), |count| count.to_string()).trim_matches('"'),
            )?;
        }
    }
    Ok(())
}
