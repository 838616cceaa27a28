//! Checklists, wants and spares, as text for a forum and as a page for a phone.

use std::collections::BTreeMap;

use super::Exports;
use crate::exchange::deck::spelling;
use crate::exchange::print::{self, PageCard, PageList, PageSet};
use crate::library::{CardList, ListedCard};
use crate::model::{CardRef, Catalogue, DeckLine, GameId, Result, SortKey, tr};

/// The lines under the names of their sets. Wants for any printing come first.
fn by_set(lines: Vec<ListedCard>, cards: &Catalogue) -> Vec<(String, Vec<ListedCard>)> {
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for line in lines {
        let name = cards.game.set_name(&line.card.set).to_owned();
        let is_printing = line.card.asks_for_a_printing();
        sets.entry((is_printing, SortKey::by_last_number(&name), name)).or_default().push(line);
    }
    let mut named = Vec::new();
    for ((is_printing, _, name), mut lines) in sets {
        lines.sort_by_cached_key(|line| {
            (SortKey::by_last_number(&line.card.number), SortKey::of(&line.card.name))
        });
        let name = match name {
            _ if !is_printing => tr!("holding.any-printing"),
            name if name.is_empty() => tr!("window.no-set"),
            name => name,
        };
        named.push((name, lines));
    }
    named
}

fn copies(lines: &[ListedCard]) -> u64 {
    lines.iter().map(|line| u64::from(line.quantity)).sum()
}

fn page_set(name: String, lines: &[ListedCard], list: &CardList, cards: &Catalogue) -> PageSet {
    let is_checklist = matches!(list, CardList::Checklist(_));
    let card = |line: &ListedCard| {
        let title = cards.title_of(&line.card).to_string();
        let copies = if is_checklist { line.owned } else { line.quantity };
        PageCard {
            is_ticked: is_checklist && line.owned > 0,
            copies: if is_checklist && copies < 2 { String::new() } else { format!("{copies}×") },
            name: format!("{} {title}", line.card.number).trim_start().into(),
            remark: line
                .top_price
                .as_ref()
                .map(|price| tr!("holding.up-to", price = price.to_string()))
                .unwrap_or_default(),
        }
    };
    let count = if is_checklist {
        tr!(
            "window.own-of",
            n = lines.iter().filter(|line| line.owned > 0).count(),
            total = lines.len()
        )
    } else {
        tr!("export.copies", n = copies(lines))
    };
    let is_open = !matches!(list, CardList::Checklist(None));
    PageSet { name, count, is_open, cards: lines.iter().map(card).collect() }
}

impl Exports<'_> {
    /// What is still lacking, or spare, in lines that Shoebox and other tools read back.
    pub fn list_as_text(&self, game: &GameId, list: &CardList) -> Result<String> {
        let cards = self.library.catalogue(game)?;
        let mut lines = self.library.collection().list(game, list)?;
        lines.retain(|line| line.quantity > 0);
        let total = tr!("export.copies", n = copies(&lines));
        let mut text = format!("// {} · {} · {total}\n", cards.game.name, list.title());
        for (set, lines) in by_set(lines, &cards) {
            text += &format!("\n// {}\n", set.replace(char::is_control, " "));
            for ListedCard { card, quantity, .. } in lines {
                let card = CardRef { link: None, ..card };
                text += &spelling(&DeckLine { section: String::new(), card, quantity }, &cards);
                text.push('\n');
            }
        }
        Ok(text)
    }

    /// One small page with these lists. Top prices are for the user's eyes, so only a page with
    /// several lists has them, and not the want list that is sent to others.
    pub fn lists_as_page(&self, game: &GameId, lists: &[CardList]) -> Result<String> {
        let cards = self.library.catalogue(game)?;
        let mut parts = Vec::new();
        for list in lists {
            let mut lines = self.library.collection().list(game, list)?;
            lines.retain(|line| line.quantity > 0 || matches!(list, CardList::Checklist(_)));
            if lists.len() == 1 {
                for line in &mut lines {
                    line.top_price = None;
                }
            }
            let set = |(name, lines): (_, Vec<_>)| page_set(name, &lines, list, &cards);
            let sets = by_set(lines, &cards).into_iter().map(set).collect();
            parts.push(PageList { heading: list.title().to_string(), sets });
        }
        let today = jiff::ZonedDateTime::now().date().to_string();
        Ok(print::list_page(cards.game.name.get(), &today, &parts))
    }

    /// The wants, the spares and a checklist of every set.
    pub fn phone_page(&self, game: &GameId, keep: u32) -> Result<String> {
        self.lists_as_page(
            game,
            &[CardList::ALL_WANTS, CardList::Spares { keep }, CardList::Checklist(None)],
        )
    }
}
