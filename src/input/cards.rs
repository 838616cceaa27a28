//! Cards and their fields, as they are typed.

use crate::exchange::deck::read_line;
use crate::games;
use crate::model::{
    Card, CardId, CardRef, Catalogue, Column, Grouping, Result, Role, Row, Text, bail, closest,
    error, fold, msg,
};

/// Fields with their new values. Only these are written, so another process's edit of others stands.
pub type FieldEdits = [(String, String)];

/// What somebody means by a name, `Name (SET) 12`, or a number that only one card has.
pub fn identify_card(cards: &Catalogue, typed: &str) -> CardRef {
    let line = read_line(typed.trim(), cards);
    let card = if line.quantity.is_none() { line.card } else { CardRef::named(typed) };
    match (cards.resolve(&card), cards.numbered(typed)) {
        (Some(found), _) if found.doubt.is_none() && card.names_a_printing() => {
            cards.reference(found.row)
        }
        (Some(found), _) => CardRef { name: cards.name(found.row).into(), ..card },
        (None, &[row]) => cards.reference(row),
        (None, _) => card,
    }
}

pub fn find_card(cards: &Catalogue, typed: &str) -> Result<Row> {
    let card = identify_card(cards, typed);
    match cards.resolve(&card) {
        Some(found) if found.doubt.is_some() => {
            Err(error!("card.no-such-printing", card = card.label()))
        }
        Some(found) => Ok(found.row),
        None => Err(error!(
            "card.unknown",
            card = typed,
            hint = closest(typed, cards.suggestions(typed).iter().map(String::as_str))
        )),
    }
}

pub fn find_column(cards: &Catalogue, typed: &str) -> Result<Column> {
    let ids = || cards.columns().map(|column| cards.field(column).id.as_str());
    cards.column(typed).ok_or_else(|| {
        error!(
            "card.no-field",
            field = typed,
            hint = closest(typed, ids()),
            fields = Text::list(ids())
        )
    })
}

/// A field, `tags`, or `sections` for no grouping within them.
pub fn read_grouping(cards: &Catalogue, typed: &str) -> Result<Grouping> {
    Ok(match typed {
        "tags" => Grouping::Tags,
        "sections" if cards.column(typed).is_none() => Grouping::Sections,
        field => Grouping::Field(cards.field(find_column(cards, field)?).id.clone()),
    })
}

/// Another printing with this card's name, or with its set and number.
pub fn duplicate_warning(cards: &Catalogue, card: &Card, itself: Option<Row>) -> Option<Text> {
    let numbered =
        cards.numbered(&card.number).iter().filter(|&&row| cards.is_in_set(row, &card.set));
    let &row = cards.named(&card.name).iter().chain(numbered).find(|&&row| Some(row) != itself)?;
    if cards.is_unofficial(row) && !cards.game.is_unofficial(&card.set) {
        return Some(msg!("card.practice-gives-way", card = cards.name(row)));
    }
    Some(msg!("card.duplicate", card = cards.reference(row).label()))
}

/// The other card that `id` would become one with if it were edited into `card`.
pub fn card_joined(cards: &Catalogue, id: CardId, card: &Card) -> Option<Row> {
    let &row = cards.named(&card.name).first()?;
    let is_joined = cards.folded_name(row) == fold(&card.name)
        && cards.card_id(row) != id
        && cards.is_unofficial(row) == cards.game.is_unofficial(&card.set);
    is_joined.then_some(row)
}

/// The card after these edits, tidied, or what is wrong with them.
pub fn edited_card(cards: &Catalogue, mut card: Card, edits: &FieldEdits) -> Result<Card> {
    for (typed, value) in edits {
        let column = find_column(cards, typed)?;
        card.set_field(&cards.field(column).id, value);
    }
    cards.game.tidy(&mut card);
    if card.name.is_empty() || card.name.contains(char::is_control) {
        bail!("card.needs-name");
    } else if let Some(oddity) = cards.game.oddity(&card) {
        return Err(oddity.into());
    } else if let Some(field) = cards
        .game
        .field_with(Role::Type)
        .filter(|field| !field.values.is_empty() && card.get(&field.id).is_empty())
    {
        bail!("card.needs-type", known = Text::list(field.values.iter().map(|choice| &choice.id)));
    }
    games::ruleset(&cards.game)
        .map_or(Ok(()), |ruleset| ruleset.check_effect(&card, cards))
        .map(|()| card)
}
