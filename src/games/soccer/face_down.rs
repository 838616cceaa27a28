//! An action whose card stays face down until it has been answered (S65).

use super::effects::Timing;
use super::terms::{Kind, Rating};
use super::{Effort, Soccer};
use crate::model::Dice;
use crate::referee::{CardIndex, take};

impl Soccer {
    /// A card that does something as it attacks has to be shown.
    pub(super) fn may_lie_face_down(&self, card: CardIndex) -> bool {
        let card = &self.pool[card];
        card.kind == Kind::Action && card.timed(Timing::Attack).next().is_none()
    }

    /// Whether the card's skill is above the footballer's own rating, so that an ability check
    /// against him succeeds (S82). That much is announced even of a card that is face down.
    pub(super) fn overreaches(&self, action: &Effort) -> bool {
        Some(action.printed) > self.own_rating(action, action.what.rating())
    }

    fn own_rating(&self, effort: &Effort, rating: Rating) -> Option<i32> {
        self.pool[self.man(effort.seat, effort.who).card].rating(rating)
    }

    /// The action whose cards the defender has not seen. They are the attacker's last discards.
    pub(super) fn face_down_action(&self) -> Option<Effort> {
        self.attempt.filter(|_| self.is_face_down).map(|(action, _)| action)
    }

    /// The same action, had it been made with these cards.
    fn made_with(&self, action: &Effort, card: CardIndex, second: Option<CardIndex>) -> Effort {
        let own = self.own_rating(action, action.what.rating()).unwrap_or(0);
        let on_card = |card: CardIndex| self.pool[card].skill[0].map_or(own, i32::from);
        let printed = on_card(card).min(on_card(second.unwrap_or(card)));
        let skill = action.skill - action.printed + printed;
        Effort { card, second, printed, skill, colour: self.pool[card].ball, ..*action }
    }

    /// Every way to have made the announced action from cards that the defender has not seen.
    fn each_way_to_make(
        &self,
        action: &Effort,
        unseen: impl Iterator<Item = CardIndex>,
        mut each: impl FnMut(Effort),
    ) {
        let fits = |&card: &CardIndex| {
            self.pool[card].attack == Some(action.what) && self.may_lie_face_down(card)
        };
        let overreaches = self.overreaches(action);
        let mut consider = |card, second| {
            let way = self.made_with(action, card, second);
            if self.overreaches(&way) == overreaches {
                each(way);
            }
        };
        if action.second.is_none() {
            return unseen.filter(fits).for_each(|card| consider(card, None));
        }
        let cards: Vec<_> = unseen.filter(fits).collect();
        for (at, &card) in cards.iter().enumerate() {
            for &second in cards[..at].iter().chain(&cards[at + 1..]) {
                consider(card, Some(second));
            }
        }
    }

    /// As the defender can work it out from the decklist, in percent.
    pub(super) fn chance_to_stop(&self, action: &Effort, answer: &Effort) -> i32 {
        if !self.is_face_down {
            return if action.beats(answer) { 0 } else { 100 };
        }
        let side = &self.sides[action.seat];
        let unseen = side.deck.iter().chain(&side.hand).copied().chain(action.cards());
        let mut ways = 0;
        let mut stopped = 0;
        self.each_way_to_make(action, unseen, |way| {
            ways += 1;
            stopped += i32::from(!way.beats(answer));
        });
        100 * stopped / ways.max(1)
    }

    /// Exchanges the face-down cards for any that could be them. The attacker's deck holds all
    /// its other unseen cards, and is left sorted.
    pub(super) fn redeal_face_down(&mut self, action: &Effort, dice: &mut Dice) {
        let side = &mut self.sides[action.seat];
        for card in action.cards() {
            side.discards.pop();
            side.deck.push(card);
        }
        side.deck.sort_unstable();
        let mut ways = Vec::new();
        let unseen = self.sides[action.seat].deck.iter().copied();
        self.each_way_to_make(action, unseen, |way| ways.push(way));
        let other = *dice.pick(&ways).unwrap_or(action);
        let side = &mut self.sides[action.seat];
        for card in other.cards() {
            take(&mut side.deck, card);
            side.discards.push(card);
        }
        self.attempt = self.attempt.map(|(_, aim)| (other, aim));
        self.last_action = self.last_action.map(|(_, from, aim)| (other, from, aim));
    }
}
