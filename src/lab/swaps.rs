//! Changing some of a deck's copies for another card's, within the rules.

use std::sync::Arc;

use crate::model::{Catalogue, Deck, DeckChange, fold};
use crate::rules::{Format, LegalDeck, Stock};

/// Takes copies of one line out, and puts as many of another card in.
pub type SwapEdits = [DeckChange; 2];

/// The deck after a swap, in place, if it is legal, draws no new advice, and the stock has the copies.
pub(super) fn swapped(
    deck: &LegalDeck,
    swap: &SwapEdits,
    format: &Format,
    stock: Stock,
) -> Option<LegalDeck> {
    let cards: &Arc<Catalogue> = deck.cards();
    let mut changed = deck.deck().clone();
    changed.apply(swap).ok()?;
    // Keeping the order keeps the same shuffles, so that luck cancels between the two decks.
    let position = |deck: &Deck, change: &DeckChange| {
        deck.lines
            .iter()
            .position(|line| line.section == change.section && line.card == change.card)
    };
    if let None = position(deck.deck(), &swap[1])
        && let Some(out) = position(deck.deck(), &swap[0])
        && let Some(new) = position(&changed, &swap[1])
    {
        changed.lines[out.min(new)..=new].rotate_right(1);
    }
    let added = cards.resolve(&swap[1].card)?.row;
    let copies: u32 = changed
        .lines
        .iter()
        .filter(|line| fold(&line.card.name) == cards.folded_name(added))
        .map(|line| line.quantity)
        .sum();
    let advice = |deck| format.check(deck, cards).advice;
    let known = advice(deck.deck());
    let is_sound = copies <= stock.copies(cards, added)
        && advice(&changed).iter().all(|finding| known.contains(finding));
    format.admit(&changed, cards).ok().filter(|_| is_sound)
}
