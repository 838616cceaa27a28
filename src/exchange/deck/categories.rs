//! What Archidekt writes after a card: `[Commander{top},Ramp] ^Have,#37d67a^`.

use super::headings::FOREIGN;
use super::{line, section_named};
use crate::model::{Catalogue, fold};

#[derive(Debug, Default)]
pub struct Categories<'a> {
    /// The one that names a section, of this game or of another.
    pub section: Option<&'a str>,
    /// The one that keeps the card out of the deck.
    pub left_out_as: Option<&'a str>,
    pub tags: Vec<&'a str>,
}

/// The line without its colour label.
fn without_label(text: &str) -> &str {
    let labelled = text.strip_suffix('^').and_then(|rest| rest.rsplit_once(" ^"));
    labelled.map_or(text, |(card, _)| card.trim_end())
}

/// Splits a line into its card and its categories.
pub fn split<'a>(text: &'a str, cards: &Catalogue) -> (&'a str, Categories<'a>) {
    let mut categories = Categories::default();
    let names_card = |text| {
        let line = line::read(text, cards);
        line.known && text.ends_with(&line.card.name)
    };
    if !text.ends_with([']', '^']) || names_card(text) {
        return (text, categories);
    }
    let text = without_label(text);
    let Some((card, list)) = text.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [")) else {
        return (text, categories);
    };
    for category in list.split(',') {
        let name = category.split('{').next().unwrap_or_default().trim();
        let is_maybe = ["maybeboard", "considering"].contains(&fold(name).as_str());
        if section_named(name, cards).is_some()
            || !is_maybe && FOREIGN.contains(&fold(name).as_str())
        {
            categories.section.get_or_insert(name);
        } else if is_maybe || category.contains("{noDeck}") {
            categories.left_out_as.get_or_insert(name);
        } else {
            categories.tags.push(name);
        }
    }
    // One plain word in brackets is a set or an id, unless the printing has been given already.
    let is_one_tag = categories.tags == [list];
    if is_one_tag
        && (!line::read(card, cards).card.names_a_printing() || list.parse::<u32>().is_ok())
    {
        return (text, Categories::default());
    }
    (card, categories)
}
