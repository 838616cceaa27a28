//! A deck's title and lines as text, for every format that is made of lines.

use super::{line, telling};
use crate::model::{CardRef, Catalogue, Deck, DeckLine};

/// The title and the notes, as comments.
pub(super) fn title_lines(deck: &Deck) -> Vec<String> {
    let lines = [deck.name.as_str()].into_iter().chain(deck.notes.lines());
    lines.map(|line| format!("// {line}").trim_end().to_owned()).collect()
}

/// The plainest spelling that reads back as this line.
pub fn spelling(line: &DeckLine, cards: &Catalogue) -> String {
    let card = &telling(line, cards);
    let quantity = line.quantity;
    let CardRef { name, set, number, source_id, .. } = card;
    let label = card.label();
    let spellings = [
        format!("{quantity} {label}"),
        format!("{quantity}\t{label}"),
        format!("{quantity} {label} {{{source_id}}}"),
        format!("{quantity} [{set}:{number}] {name}"),
        format!("{quantity} [{set}:{number}] {name} {{{source_id}}}"),
    ];
    let one_line = |text: String| {
        let (count, rest) = text.split_at(quantity.to_string().len() + 1);
        count.to_owned() + &rest.replace(['\n', '\t'], " ")
    };
    let spellings = spellings.map(one_line);
    let reads_back = |text: &&String| {
        let read = line::read(text, cards);
        let is_same = match cards.resolve(card) {
            Some(found) if found.doubt.is_none() => {
                cards.resolve(&read.card) == Some(found) && cards.namesakes(&read.card).is_empty()
            }
            _ => [&read.card.name, &read.card.set, &read.card.number] == [name, set, number],
        };
        is_same
            && read.quantity == Some(quantity.to_string())
            && (read.known || !super::frame::is_total(text))
    };
    spellings.iter().find(reads_back).unwrap_or(&spellings[0]).clone()
}
