//! Working out what another program's files leave unsaid: field types, sets, and where cards go.

use std::collections::BTreeSet;

use super::{Imported, recipe, values};
use crate::exchange::Notes;
use crate::model::numbers::{ParsedNumber, is_whole};
use crate::model::{FieldKind, Game, Label, Role, SetInfo, fold, singular, spaced};

const SAMPLE: usize = 5_000;
const MOST_CHOICES: usize = 60;

pub(super) fn complete(imported: &mut Imported, known: Option<&Game>, notes: &mut Notes) {
    super::sets::split_numbers(imported);
    complete_cards(imported, known, notes);
    recipe::check(&mut imported.game, notes);
    imported.knows_hand |= super::set_up::complete(&mut imported.game);
    let Imported { game, cards, .. } = imported;
    let mut sets: BTreeSet<_> = game.sets.iter().map(|set| set.code.clone()).collect();
    for card in cards.iter().filter(|card| !card.set.is_empty()) {
        if !sets.contains(&card.set) {
            sets.insert(card.set.clone());
            game.sets
                .push(SetInfo::new(&card.set, Label::new(spaced(&card.set).replace('_', " "))));
        }
    }
    // A section named after a card type, such as "Dilemmas", is where cards of that type go.
    let types: BTreeSet<_> = cards.iter().map(|card| game.value(card, Role::Type)).collect();
    for section in game.sections.iter_mut().filter(|section| section.admits.is_empty()) {
        let name = fold(&section.name.en);
        if let Some(kind) = types
            .iter()
            .find(|kind| [name.clone(), singular(&name)].contains(&fold(kind)) && !kind.is_empty())
        {
            section.admits = format!("type={}", recipe::quoted(kind));
        }
    }
}

/// Gives a role and a kind to each field that the game did not have before, and tidies the cards to suit.
pub(super) fn complete_cards(imported: &mut Imported, known: Option<&Game>, notes: &mut Notes) {
    if !imported.is_pack {
        super::links::take_from_fields(imported, known);
    }
    field_kinds(imported, known);
    values::tidy(imported, notes);
}

fn field_kinds(Imported { game, cards, .. }: &mut Imported, known: Option<&Game>) {
    game.guess_roles(known.map_or(0, |known| known.fields.len()));

    for field in game
        .fields
        .iter_mut()
        .filter(|field| known.is_none_or(|known| known.field(&field.id).is_none()))
        // A reader that knows the kind has said so.
        .filter(|field| field.kind == FieldKind::Text)
    {
        let sample = cards.iter().step_by(cards.len() / SAMPLE + 1).map(|card| card.get(&field.id));
        let values: Vec<_> =
            sample.filter(|value| !matches!(*value, "" | "?" | "？" | "none" | "None")).collect();
        let count = |test: fn(&str) -> bool| values.iter().filter(|value| test(value)).count();
        let parts: BTreeSet<_> = values.iter().flat_map(|value| value.split('+')).collect();
        field.kind = if matches!(field.role, Some(Role::Text | Role::Effect))
            || count(|value| value.len() > 80) * 10 > values.len()
        {
            FieldKind::LongText
        } else if field.role == Some(Role::Limit)
            || count(|value| is_whole(value) || ParsedNumber::read(value) != ParsedNumber::Not) * 10
                > values.len() * 8
        {
            FieldKind::Number
        } else if parts.len() > MOST_CHOICES {
            FieldKind::Text
        } else if count(|value| value.contains('+')) > 0
            && parts.iter().all(|part| part.starts_with(char::is_alphabetic) && !part.contains(' '))
        {
            FieldKind::List
        } else if parts.len() * 2 <= values.len() && !values.is_empty() {
            FieldKind::Choice
        } else {
            FieldKind::Text
        };
    }
}
