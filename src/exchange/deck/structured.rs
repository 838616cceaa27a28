//! Decks in XML (`.dek`, `.cod`, `.o8d`) and in our JSON.

use serde::Deserialize;

use super::{Builder, cockatrice};
use crate::exchange::json;
use crate::exchange::tags::{Markup, unquoted};
use crate::exchange::xml::{self, attribute, child_text, children};
use crate::model::{CardRef, CardTags, DeckLine, Placement, Result, bail, error, fold, msg};

pub(super) const JSON_FORMAT: u32 = 1;

pub(super) fn read_dek(text: &str, builder: &mut Builder) -> Result<()> {
    let markup = Markup::read(text);
    let file = markup.root();
    let lines = xml::Lines::in_text(text);
    builder.deck.notes = file.first("meta").map(|meta| meta.value("note")).unwrap_or_default();
    for zone in file.all("superzone").filter(|zone| zone.first("card").is_some()) {
        let section = builder.section(lines.at_byte(zone.start()), &zone.attribute("name"));
        for copy in zone.all("card") {
            let card = CardRef {
                name: unquoted(&copy.value("name")),
                set: copy.value("set"),
                number: copy.attribute("number"),
                source_id: copy.first("name").map(|name| name.attribute("id")).unwrap_or_default(),
                link: None,
            };
            builder.add(lines.at_byte(copy.start()), section.as_deref(), card, "1")?;
        }
    }
    let in_zones: usize = file.all("superzone").map(|zone| zone.all("card").count()).sum();
    if let n @ 1.. = file.all("card").count().saturating_sub(in_zones) {
        builder.notes.problem(builder.source, None, msg!("import.outside-zones", n = n));
    }
    if !text.to_ascii_lowercase().contains("</deck") {
        builder.report(lines.at_byte(text.len()), msg!("import.cut-short"));
    }
    Ok(())
}

pub(super) fn read_xml(text: &str, builder: &mut Builder) -> Result<()> {
    let text = xml::without_doctype(text.into());
    let document = xml::parse(&text)?;
    let root = document.root_element();
    let lines = xml::Lines::of(&document);
    builder.deck.name = child_text(root, "deckname");
    builder.deck.notes = child_text(root, "comments") + &child_text(root, "notes");
    builder.deck.format = Some(child_text(root, "format")).filter(|format| !format.is_empty());
    let tags = children(root, "tags").flat_map(|tags| children(tags, "tag")).map(xml::text);
    builder.deck.tags = tags.filter(|tag| !tag.is_empty()).collect();
    if let Some(theirs) = root.attribute("game")
        && let Some(ours) = &builder.cards.game.octgn_id
        && !theirs.eq_ignore_ascii_case(ours)
    {
        builder.report(lines.at(root), msg!("import.other-game"));
    }
    for zone in children(root, "zone") {
        for node in zone.descendants().filter(|node| node.has_tag_name("card")) {
            let own = Some(attribute(node, cockatrice::SECTION)).filter(|id| !id.is_empty());
            let section =
                builder.section(lines.at(zone), &own.unwrap_or_else(|| attribute(zone, "name")));
            let card = CardRef {
                name: attribute(node, "name"),
                set: attribute(node, "setShortName"),
                number: attribute(node, "collectorNumber"),
                source_id: attribute(node, "uuid"),
                link: None,
            };
            builder.add(lines.at(node), section.as_deref(), card, &attribute(node, "number"))?;
        }
    }
    for zone in children(root, "section").filter(|zone| children(*zone, "card").next().is_some()) {
        // The table may have a section of the same name as a player's.
        let name = attribute(zone, "name");
        let shared = xml::is_true(zone, "shared") || xml::is_true(root, "shared");
        let sections = &builder.cards.game.sections;
        let exact = sections
            .iter()
            .find(|section| section.shared == shared && section.name.is(&fold(&name)));
        let section = exact
            .map(|section| section.id.clone())
            .or_else(|| builder.section(lines.at(zone), &name));
        for node in children(zone, "card") {
            let card =
                CardRef { source_id: attribute(node, "id"), ..CardRef::named(&xml::text(node)) };
            builder.add(lines.at(node), section.as_deref(), card, &attribute(node, "qty"))?;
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
    card_tags: Vec<CardTags>,
    good_hand: Vec<String>,
    pool: Vec<PoolLine>,
    sections: Option<serde_json::Map<String, serde_json::Value>>,
}

#[derive(Deserialize)]
struct JsonLine {
    #[serde(flatten)]
    card: CardRef,
    #[serde(alias = "count", alias = "qty")]
    quantity: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct PoolLine {
    #[serde(flatten)]
    card: CardRef,
    quantity: u16,
}

pub(super) fn read_json(text: &str, builder: &mut Builder) -> Result<()> {
    json::require_size(text.as_bytes())?;
    let malformed = |cause: serde_json::Error| {
        error!("import.bad-json", cause = cause.to_string()).on_line(cause.line().max(1))
    };
    let JsonDeck {
        shoebox_deck,
        name,
        game,
        format,
        notes,
        tags,
        lineup,
        card_tags,
        good_hand,
        pool,
        sections,
    } = serde_json::from_str(text).map_err(malformed)?;
    if shoebox_deck > JSON_FORMAT {
        bail!("error.newer");
    } else if game.is_some_and(|game| game != builder.cards.game.id.as_str()) {
        builder.report(1, msg!("import.other-game"));
    }
    let sections = sections.ok_or_else(|| error!("import.no-sections"))?;
    let deck = &mut builder.deck;
    deck.name = name;
    deck.format = format;
    deck.notes = notes;
    deck.tags = tags;
    deck.lineup = lineup;
    deck.card_tags = card_tags;
    deck.good_hand = good_hand;
    let pooled = |PoolLine { card, quantity }| DeckLine {
        section: String::new(),
        card: builder.cards.linked(&card),
        quantity: quantity.into(),
    };
    deck.pool = pool.into_iter().map(pooled).collect();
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
