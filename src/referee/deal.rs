//! Opening hands for any game, by the procedure in its pack.

use crate::model::{
    Catalogue, Deck, DeckLine, Dice, Pile, Redraw, Result, Row, Text, bail, error, fold,
};
use crate::query::Query;

/// One line of the pile that is dealt from, or of a section that starts in hand.
#[derive(Debug, Clone)]
pub struct DealtCard {
    pub name: String,
    pub row: Option<Row>,
    pub copies: u32,
    pub held_out: bool,
    /// It counts toward the mulligan condition.
    pub keeps_hand: bool,
    /// It starts with its player, and goes straight into play.
    pub in_play: bool,
}

/// A deck and a seat, ready to be dealt. Piles hold positions for [`Self::card`].
#[derive(Debug, Clone)]
pub struct Dealer {
    pub pile: Pile,
    pub cards: Vec<DealtCard>,
    /// In hand from the start, besides those that are dealt.
    pub starting: Vec<DealtCard>,
    /// The seat's position among the game's.
    pub seat: usize,
    pub hand: u32,
    pub first_draw: u32,
    pub draw: u32,
    /// A turn fills the hand to its opening size instead.
    pub refill: bool,
    /// A hand with at most this many cards that keep it may be dealt again, once.
    pub mulligan_at_most: Option<u32>,
    pub redraw: Redraw,
    pub most_mulligans: u32,
    pub clock: Option<u32>,
}

fn each_copy(cards: &[DealtCard]) -> impl Iterator<Item = usize> {
    cards.iter().enumerate().flat_map(|(at, card)| std::iter::repeat_n(at, card.copies as usize))
}

/// A hand of `size` with no held-out card in it, and the rest shuffled, with their top card last.
pub fn deal<T>(
    cards: impl IntoIterator<Item = T>,
    is_held_out: impl Fn(&T) -> bool,
    size: u32,
    dice: &mut Dice,
) -> (Vec<T>, Vec<T>) {
    let (held_out, mut deck): (Vec<_>, Vec<_>) = cards.into_iter().partition(is_held_out);
    dice.shuffle(&mut deck);
    let hand = deck.split_off(deck.len().saturating_sub(size as usize));
    if !held_out.is_empty() {
        deck.extend(held_out);
        dice.shuffle(&mut deck);
    }
    (hand, deck)
}

impl Dealer {
    pub fn new(
        deck: &Deck,
        cards: &Catalogue,
        seat: Option<&str>,
        section: Option<&str>,
    ) -> Result<Self> {
        let game = &cards.game;
        let opening = &cards.game.opening;
        let pile =
            section.map_or_else(|| Ok(game.draw_pile(deck)), |named| game.named_pile(named))?;
        if pile.size(deck) == 0 {
            bail!("deal.empty", deck = &deck.name, section = game.pile_name(&pile));
        }
        let seat = match seat {
            None => opening.seats.first(),
            Some(named) => Some(
                opening
                    .seats
                    .iter()
                    .find(|seat| seat.id == fold(named) || seat.name.is(&fold(named)))
                    .ok_or_else(|| {
                        error!(
                            "deal.no-seat",
                            seat = named,
                            known = Text::list(opening.seats.iter().map(|seat| &seat.id))
                        )
                    })?,
            ),
        };
        let held_out = Query::parse(&opening.hold_out, cards)?;
        let keeps =
            Query::parse(opening.mulligan.as_ref().map_or("", |mulligan| &mulligan.of), cards)?;
        let dealt = |line: &DeckLine| {
            let row = line.row(cards);
            let is = |query: &Query| {
                !query.is_empty() && row.is_some_and(|row| query.matches(cards, row))
            };
            let name = row.map_or(line.card.name.as_str(), |row| cards.name(row)).to_owned();
            DealtCard {
                name,
                row,
                copies: line.quantity,
                held_out: is(&held_out),
                keeps_hand: is(&keeps),
                in_play: game.section(&line.section).is_some_and(|section| section.in_play),
            }
        };
        let (shuffled, apart): (Vec<_>, Vec<_>) =
            deck.lines.iter().partition(|line| pile.holds(&line.section));
        let in_hand = apart.into_iter().filter(|line| game.starts_in_hand(&line.section));
        Ok(Self {
            cards: shuffled.into_iter().map(dealt).collect(),
            starting: in_hand.map(dealt).collect(),
            seat: opening.seats.iter().position(|known| Some(known) == seat).unwrap_or(0),
            hand: seat.and_then(|seat| seat.hand).unwrap_or(opening.hand),
            first_draw: seat.and_then(|seat| seat.first_draw).unwrap_or(opening.draw),
            draw: opening.draw,
            refill: opening.refill,
            mulligan_at_most: opening.mulligan.as_ref().map(|mulligan| mulligan.at_most),
            clock: opening.clock,
            redraw: opening.redraw(),
            most_mulligans: opening.most_mulligans(),
            pile,
        })
    }

    pub fn card(&self, at: usize) -> &DealtCard {
        self.cards.get(at).unwrap_or_else(|| &self.starting[at - self.cards.len()])
    }

    pub fn starting_hand(&self) -> Vec<usize> {
        each_copy(&self.starting).map(|at| self.cards.len() + at).collect()
    }

    /// The cards dealt, and the rest of the deck with its top card last.
    pub fn deal(&self, dice: &mut Dice) -> (Vec<usize>, Vec<usize>) {
        deal(each_copy(&self.cards), |&at| self.cards[at].held_out, self.hand, dice)
    }

    pub fn may_mulligan(&self, hand: &[usize]) -> bool {
        let keepers =
            hand.iter().filter_map(|&at| self.cards.get(at)).filter(|card| card.keeps_hand).count();
        self.mulligan_at_most.is_some_and(|most| keepers <= most as usize)
    }

    /// Cards drawn in the first `turns` draw steps, not counting held-out ones. Where a turn refills
    /// the hand, that is if each turn empties it.
    pub fn drawn_by(&self, turns: u32) -> u32 {
        match turns.checked_sub(1) {
            None => 0,
            Some(later) if self.refill => self.hand.saturating_mul(later),
            Some(later) => self.draw.saturating_mul(later).saturating_add(self.first_draw),
        }
    }
}
