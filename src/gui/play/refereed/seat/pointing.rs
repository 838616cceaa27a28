//! From clicks and drags to moves. One click only selects, unless what it does can be called off.

use iced::Element;

use super::{Message, SeatScreen};

use crate::gui::widget::face::Glow;
use crate::gui::widget::pitch::Reactions;
use crate::host::{Intent, MoveWeight, Offer};
use crate::referee::board::BoardCard;
use crate::referee::{CardIndex, Spot};

#[derive(Debug, Clone, Copy, Default)]
pub struct Selection {
    pub picked: Option<Spot>,
    /// A second spot at which one or more moves end.
    pub aimed: Option<Spot>,
    /// The offer that waits to be confirmed.
    pub proposed: Option<usize>,
    /// The button that picked is still down.
    is_dragging: bool,
    /// That button was pressed on what was picked already, so letting go there drops it.
    is_repeated: bool,
}

impl SeatScreen {
    fn matching(&self, test: impl Fn(&Offer) -> bool) -> Vec<usize> {
        (0..self.offers().len()).filter(|&at| test(&self.offers()[at])).collect()
    }

    pub(super) fn proposed(&self) -> Option<&Offer> {
        self.offers().get(self.selection.proposed?)
    }

    /// The move that Space makes. It is never one that aims at something.
    pub(super) fn usual(&self) -> Option<usize> {
        self.offers().iter().position(|offer| offer.gesture.0.is_none())
    }

    /// Shows an offer on the board, with what comes of it.
    pub(super) fn propose(&mut self, at: usize) {
        let (picked, aimed) = self.offers()[at].gesture;
        self.selection = Selection { picked, aimed, proposed: Some(at), ..Selection::default() };
        if let Some(Spot::Hand(card)) = picked {
            self.looking = Some(card);
        }
    }

    /// Gives the move if it may be made at once, and otherwise proposes it.
    fn settle(&mut self, at: usize, is_deliberate: bool) -> Option<Intent> {
        let offer = self.offers().get(at)?;
        match offer.weight {
            MoveWeight::Part => return Some(Intent::Move(offer.notation.clone())),
            MoveWeight::Whole if is_deliberate => {
                return Some(Intent::Move(offer.notation.clone()));
            }
            MoveWeight::Whole | MoveWeight::Fatal => self.propose(at),
        }
        None
    }

    /// A button says what it does, so pressing it is enough unless there is more to show.
    pub(super) fn choose(&mut self, at: usize) -> Option<Intent> {
        self.remark = None;
        self.settle(at, !self.asks_first || self.offers().get(at)?.details.is_empty())
    }

    /// Narrows the legal moves by one click.
    pub(super) fn click(&mut self, spot: Spot) -> Option<Intent> {
        self.offers().first().filter(|_| self.replay.is_none())?;
        let Selection { picked, aimed, proposed, .. } = self.selection;
        let ending = self.matching(|offer| offer.gesture == (picked, Some(spot)));
        let starting = self.matching(|offer| offer.gesture.0 == Some(spot));
        self.remark = None;
        self.selection = Selection { picked, ..Selection::default() };
        match (proposed, &ending[..], &starting[..]) {
            // A second click on the same spot confirms.
            (Some(at), ..) if aimed.or(picked) == Some(spot) => return self.settle(at, true),
            (_, &[only], _) => return self.choose(only),
            (_, [_, ..], _) => self.selection.aimed = Some(spot),
            _ if picked == Some(spot) => {
                self.selection.is_dragging = true;
                self.selection.is_repeated = proposed.is_none();
            }
            (_, _, &[only]) if self.offers()[only].gesture.1.is_none() => {
                let meant = self.settle(only, !self.asks_first);
                self.selection.is_dragging = true;
                return meant;
            }
            (_, _, [_, ..]) => {
                self.selection =
                    Selection { picked: Some(spot), is_dragging: true, ..Selection::default() };
            }
            _ => {
                let is_new = picked.is_none() || matches!(spot, Spot::Hand(_) | Spot::Piece(_));
                let gesture = if is_new { (Some(spot), None) } else { (picked, Some(spot)) };
                self.selection.picked = picked.filter(|_| !is_new);
                return Some(Intent::Explain(gesture));
            }
        }
        None
    }

    /// Ends a drag: on a target it is a second click, and from the hand to the board it confirms.
    pub(super) fn release(&mut self, spot: Option<Spot>) -> Option<Intent> {
        let Selection { picked, proposed, is_dragging: true, .. } = self.selection else {
            return None;
        };
        match (spot, proposed) {
            (Some(spot), _) if self.glow(spot) == Glow::Target => self.click(spot),
            _ if self.selection.is_repeated && spot == picked => {
                self.selection = Selection::default();
                None
            }
            (None, Some(at)) => self.settle(at, true),
            _ => {
                // Whatever lies around this spot hears of the release next.
                self.selection.is_dragging = spot.is_some() && spot != picked;
                None
            }
        }
    }

    pub(super) fn can_start_at(&self, spot: Spot) -> bool {
        self.offers().iter().any(|offer| offer.gesture.0 == Some(spot))
    }

    pub(super) fn glow(&self, spot: Spot) -> Glow {
        let Selection { picked, aimed, proposed, .. } = self.selection;
        let is_choosing_target = picked.is_some() && proposed.is_none();
        if picked == Some(spot) || aimed == Some(spot) {
            Glow::Picked
        } else if self.offers().iter().any(|offer| offer.gesture == (picked, Some(spot))) {
            Glow::Target
        } else if !is_choosing_target && self.can_start_at(spot) {
            Glow::Ready
        } else {
            Glow::None
        }
    }

    /// Makes a card on the board answer the pointer.
    pub(super) fn pointable<'a>(
        &self,
        card: &BoardCard,
        content: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        match card.spot {
            Some(spot) => self.reactions(spot, card.preview).on(content),
            None => content.into(),
        }
    }

    pub(super) fn reactions(&self, spot: Spot, card: Option<CardIndex>) -> Reactions<Message> {
        Reactions {
            press: Message::Click(spot),
            release: Some(Message::Release(Some(spot))),
            enter: card.map(Message::Look),
        }
    }
}
