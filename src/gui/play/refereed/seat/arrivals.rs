//! Which cards have gone where, between two boards.

use crate::gui::widget::motion::MotionKey;
use crate::referee::board::{Board, BoardCard, BoardField, CardFront, PileKind};
use crate::referee::{CardIndex, Seat, Spot};

/// Where a card is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub enum CardPlace {
    /// The viewer's own.
    Hand(Option<CardIndex>),
    Line(Spot),
    Row(Seat, Option<CardIndex>),
    /// By its position among that player's.
    Pile(Seat, usize),
}

#[derive(Clone, Copy, PartialEq)]
struct PlacedCard {
    owner: Seat,
    place: CardPlace,
    /// None if it is hidden.
    card: Option<CardIndex>,
}

pub fn shown(card: &BoardCard) -> Option<CardIndex> {
    if let CardFront::Card(card) = card.front { Some(card) } else { None }
}

/// One entry for each copy.
fn placed_cards(board: &Board, viewer: Seat) -> Vec<PlacedCard> {
    let mut placed = Vec::new();
    let mut add = |owner, place, card, copies| {
        placed.extend(std::iter::repeat_n(PlacedCard { owner, place, card }, copies));
    };
    for card in &board.hand {
        add(viewer, CardPlace::Hand(shown(card)), shown(card), card.copies);
    }
    for owner in Seat::BOTH {
        match &board.field {
            BoardField::Lines(lines) => {
                for place in lines.lines.iter().flat_map(|line| &line[owner]) {
                    if let Some(card) = &place.card {
                        add(owner, CardPlace::Line(place.spot), shown(card), 1);
                    }
                }
            }
            BoardField::Rows(rows) => {
                for place in rows.grid.iter().flat_map(|row| &row.places) {
                    for (_, card) in
                        place.cards.iter().filter(|(controller, _)| *controller == owner)
                    {
                        add(owner, CardPlace::Line(place.spot), shown(card), 1);
                    }
                }
                for card in rows.in_play[owner].iter().flat_map(|row| &row.cards) {
                    add(owner, CardPlace::Row(owner, shown(card)), shown(card), card.copies);
                }
            }
            BoardField::Pitch(_) | BoardField::Words => {}
        }
        for (at, pile) in board.players[owner].piles.iter().enumerate() {
            if pile.kind == PileKind::Hand && owner == viewer {
                continue;
            }
            for &card in &pile.known {
                add(owner, CardPlace::Pile(owner, at), Some(card), 1);
            }
            add(
                owner,
                CardPlace::Pile(owner, at),
                None,
                pile.size.saturating_sub(pile.known.len()),
            );
        }
    }
    placed
}

/// For each card that has arrived somewhere: the place that it has most likely left, and its new one.
pub fn between(before: &Board, after: &Board, viewer: Seat) -> Vec<[CardPlace; 2]> {
    let mut left = placed_cards(before, viewer);
    let mut arrived = placed_cards(after, viewer);
    let likenesses: [fn(&PlacedCard, &PlacedCard) -> bool; 4] = [
        |one, other| one == other,
        |one, other| one.card.is_some() && one.card == other.card,
        // It has been turned over where it lies.
        |one, other| one.place == other.place,
        |one, other| one.card.is_none() || other.card.is_none(),
    ];
    let mut moves = Vec::new();
    for are_alike in likenesses {
        arrived.retain(|new| {
            let at = left.iter().position(|old| old.owner == new.owner && are_alike(old, new));
            let old = at.map(|at| left.swap_remove(at));
            moves
                .extend(old.filter(|old| old.place != new.place).map(|old| [old.place, new.place]));
            old.is_none()
        });
    }
    moves
}

impl From<CardPlace> for MotionKey {
    fn from(place: CardPlace) -> Self {
        Self::of(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::board::BoardPile;

    fn board(hand: &[u16], deck: usize, discards: &[u16]) -> Board {
        let cards = |numbers: &[u16]| numbers.iter().copied().map(CardIndex).collect::<Vec<_>>();
        let mut board = Board { hand: BoardCard::stacks_of_hand(&cards(hand)), ..Board::default() };
        board.players[Seat::A].piles = vec![
            BoardPile::counted(PileKind::Deck, deck),
            BoardPile::open("".into(), &cards(discards)),
        ];
        board
    }

    #[test]
    fn a_played_card_goes_from_the_hand_and_a_drawn_one_comes_from_the_deck() {
        let hand = |card| CardPlace::Hand(Some(CardIndex(card)));
        let pile = |at| CardPlace::Pile(Seat::A, at);
        assert_eq!(
            between(&board(&[1, 1, 2], 9, &[]), &board(&[1, 2, 3], 8, &[1]), Seat::A),
            [[hand(1), pile(1)], [pile(0), hand(3)]]
        );
    }
}
