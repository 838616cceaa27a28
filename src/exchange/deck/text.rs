//! Text lists: ours, and those of MTGO, Arena, Moxfield, Cockatrice, Lackey, OCTGN and Japanese sites.

use super::headings::{FOREIGN, heading};
use super::line::{self, CardLine};
use super::{Builder, Dialect, categories, frame, main_section, section_named};
use crate::exchange::table::require_row_limit;
use crate::model::{
    CardRef, Catalogue, Deck, Placement, Quantity, Result, Role, fold, msg, singular,
};
use crate::rules::Rulebook;

/// With no rules to ask, a larger second block is taken to be part of the deck.
const USUAL_SIDEBOARD: u32 = 15;
/// A larger number after a name may well be part of the name of a card that is not catalogued.
const LIKELY_COPIES: u32 = 30;

struct ListItem {
    number: usize,
    /// Cards between blank lines share a block.
    block: usize,
    section: Option<String>,
    line: CardLine,
}

pub(super) fn read(text: &str, dialect: Dialect, builder: &mut Builder) -> Result<()> {
    // Text copied from a web page has no-break spaces.
    let text = text.replace('\u{a0}', " ");
    let mut lines: Vec<_> = text.lines().map(str::trim).collect();
    require_row_limit(lines.len())?;
    let cards = builder.cards;
    let body = frame::read_title(&lines, builder);
    lines.truncate(frame::read_closing_notes(&lines, body, builder));
    let mostly_counted =
        lines[body..].iter().filter(|line| line.starts_with(char::is_numeric)).count() * 2
            >= lines[body..].iter().filter(|line| !line.is_empty()).count();
    let mut items = Vec::<ListItem>::new();
    let mut section = None;
    let mut block = 0;
    let mut has_headings = false;
    let keeps_cards_apart = cards.game.sections.iter().any(|section| !section.admits.is_empty());
    for (&text, number) in lines.iter().zip(1..).skip(body) {
        if text.is_empty() {
            block += usize::from(items.last().is_some_and(|last| last.block == block));
            continue;
        }
        match text {
            // The headings of a `.ydk`. Where a game keeps kinds of card apart, each finds its own section.
            "#extra" if section_named("extra", cards).is_none() && keeps_cards_apart => {
                section = None;
            }
            "#extra" | "!side" => section = builder.section(number, &text[1..]),
            _ => {}
        }
        if ["#extra", "!side"].contains(&text) {
            has_headings = true;
            continue;
        }
        let (side, text) = text
            .split_at_checked(3)
            .filter(|(mark, _)| mark.eq_ignore_ascii_case("sb:"))
            .map_or((None, text), |(_, rest)| (builder.section(number, "sideboard"), rest.trim()));
        let (text, categories) = if text.starts_with(char::is_numeric) {
            categories::split(text, cards)
        } else {
            (text, Default::default())
        };
        let line = card_line(text, mostly_counted, cards);
        if let Some(category) = categories.left_out_as
            && let None = categories.section
        {
            builder.report(
                number,
                msg!("import.not-in-deck", card = &line.card.name, category = category),
            );
            continue;
        }
        let side = side.or_else(|| builder.section(number, categories.section?));
        if !categories.tags.is_empty() {
            let name = cards.linked(&line.card).name;
            builder.deck.tag_card(&name, &categories.tags.join(","));
        }
        if !line.known && frame::is_total(text) {
            continue;
        } else if let Some((count, _)) =
            line::bare_count(text).filter(|(_, name)| line.known && *name == line.card.name)
            && count.parse().is_ok_and(|count: u32| count > LIKELY_COPIES)
        {
            builder.report(number, msg!("import.taken-as-count", text = text, count = count));
        }
        let is_heading = text.ends_with([':', '：']) || text.starts_with('【');
        match (line.known, text.strip_prefix("//").or_else(|| text.strip_prefix('#'))) {
            (false, Some(comment)) => {
                section = comment
                    .strip_prefix("section ")
                    .map_or_else(
                        || section_named(heading(comment).0, cards),
                        |id| builder.section(number, id),
                    )
                    .or(section);
                has_headings |= section.is_some();
                read_directive(comment, &mut builder.deck);
                continue;
            }
            (false, None)
                if line.quantity.is_none() || is_heading || !text.starts_with(char::is_numeric) =>
            {
                let (name, has_count) = heading(text);
                let is_counted = line.quantity.is_some() && line::bare_count(text).is_none();
                if section_named(name, cards).is_some() || FOREIGN.contains(&fold(name).as_str()) {
                    section = builder.section(number, name);
                    has_headings = true;
                    continue;
                } else if is_group(name, cards) && (!is_counted || is_heading)
                    || !name.contains(char::is_alphanumeric)
                {
                    has_headings = true;
                    continue;
                } else if is_heading || has_count && mostly_counted && line.quantity.is_none() {
                    builder.report(number, msg!("import.taken-as-heading", text = text));
                    has_headings = true;
                    continue;
                }
            }
            _ => {}
        }
        has_headings |= side.is_some();
        items.push(ListItem { number, block, section: side.or_else(|| section.clone()), line });
    }
    let second_block = items
        .iter()
        .position(|item| item.block == 1)
        .filter(|_| !has_headings && dialect != Dialect::Headings);
    let side = cards.game.sections.iter().find(|section| section.side);
    if let Some(start) = second_block
        && let Some(side) = side
        && (dialect == Dialect::Blocks || fits_the_side(&items, start, &side.id, cards))
    {
        builder.report(items[start].number, msg!("import.second-block", section = &side.name));
        for item in &mut items[start..] {
            item.section = Some(side.id.clone());
        }
    }
    for ListItem { number, section, line, .. } in items {
        builder.add(
            number,
            section.as_deref(),
            line.card,
            line.quantity.as_deref().unwrap_or("1"),
        )?;
    }
    Ok(())
}

/// A line as a card, which in a list it is less often than by itself.
fn card_line(text: &str, mostly_counted: bool, cards: &Catalogue) -> CardLine {
    let mut line = line::read(text, cards);
    // `// Ash Wolf` is a line switched off, though it reads as a split card with one half.
    let is_switched_off = text.starts_with("//") && !cards.has_name(text);
    // `Potions (12)` among lines that start with their counts is a heading, though a card is called so.
    let is_heading = mostly_counted
        && text.ends_with(')')
        && line::bare_count(text)
            .is_some_and(|(_, name)| is_group(name, cards) || section_named(name, cards).is_some());
    line.known &= !(is_switched_off || is_heading && line.quantity.is_some());
    if line.known || line.card.names_a_printing() {
        return line;
    }
    // Card Game Simulator's lists may give ids in place of names.
    match cards
        .with_source_id(&CardRef { source_id: line.card.name.clone(), ..CardRef::default() }, &[])
    {
        Some(row) => CardLine { card: cards.reference(row), known: true, ..line },
        None => line,
    }
}

/// Reads `#format`, `#tag` and `#lineup`, which other programs pass over as comments.
fn read_directive(comment: &str, deck: &mut Deck) {
    match comment.split_once(' ') {
        Some(("format", id)) => deck.format = Some(id.into()),
        Some(("tag", tag)) => deck.tags.push(tag.into()),
        Some(("lineup", rest)) => deck.lineup.extend(
            rest.split_once(' ')
                .map(|(place, card)| Placement { card: card.into(), place: place.into() }),
        ),
        _ => {}
    }
}

/// Whether a heading names a card type, by which people group their lists.
fn is_group(name: &str, cards: &Catalogue) -> bool {
    let Some(column) = cards.column_with(Role::Type) else { return false };
    let name = fold(name);
    let is_type = |word: &String| {
        cards.field(column).choice(word).is_some()
            || cards.rows().take(20_000).any(|row| cards.cell(row, column).value() == Some(word))
    };
    [name.trim_end_matches("かーど").to_owned(), singular(&name)].iter().any(is_type)
}

/// Whether there are just two blocks, and moving the second to the side breaks no more rules.
fn fits_the_side(items: &[ListItem], start: usize, side: &str, cards: &Catalogue) -> bool {
    let deck_with = |second: &str| {
        let mut deck = Deck::default();
        for (at, ListItem { line, .. }) in items.iter().enumerate() {
            let quantity =
                line.quantity.as_deref().map_or(Ok(1), |count| count.parse().map(Quantity::get));
            deck.add(
                if at < start { &main_section(cards).id } else { second },
                line.card.clone(),
                quantity.unwrap_or(0),
            )
            .ok()?;
        }
        Some(deck)
    };
    let Some(apart) = deck_with(side) else {
        return false;
    };
    let Some(together) = deck_with(&main_section(cards).id) else {
        return false;
    };
    let faults = |deck: &Deck| {
        Rulebook::of(cards)
            .ok()
            .and_then(|book| Some(book.format(None).ok()?.check(deck, cards).faults.len()))
    };
    items.iter().all(|item| item.block <= 1)
        && apart.size(side) <= USUAL_SIDEBOARD
        && faults(&apart) <= faults(&together)
}
