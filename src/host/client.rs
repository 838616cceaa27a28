//! A seat's end of a refereed game: all that it has been sent.

use super::{LogLine, MatchInfo, SeatView, Update};
use crate::model::{Card, Catalogue, Row, Text};
use crate::referee::{CardIndex, Seat};

pub struct SeatState {
    pub info: MatchInfo,
    /// The cards of `info`, in the same order.
    pub cards: Catalogue,
    /// None before the first position, and while the screen is covered.
    pub view: Option<SeatView>,
    pub log: Vec<LogLine>,
    /// Where, in the log, the lines of the latest position begin.
    pub first_new_line: usize,
    /// The screen is covered until this seat's person has it.
    pub handing_over: Option<Seat>,
    /// Why the last request was refused, if it was.
    pub refusal: Option<Text>,
}

impl SeatState {
    pub fn new(info: MatchInfo) -> Self {
        Self {
            cards: Catalogue::of_cards(info.game.clone().into(), &info.cards),
            info,
            view: None,
            log: Vec::new(),
            first_new_line: 0,
            handing_over: None,
            refusal: None,
        }
    }

    /// For a seat that is told of each card only when it first sees it.
    pub fn add_cards(&mut self, cards: Vec<Card>) {
        if !cards.is_empty() {
            self.info.cards.extend(cards);
            self.cards = Catalogue::of_cards(self.cards.game.clone(), &self.info.cards);
        }
    }

    pub fn apply(&mut self, update: Update) {
        self.refusal = None;
        match update {
            Update::Position { log, view } => {
                self.first_new_line = log.kept.min(self.log.len());
                log.apply_to(&mut self.log);
                self.view = Some(*view);
                self.handing_over = None;
            }
            Update::HandOver(seat) => {
                self.view = None;
                self.handing_over = Some(seat);
            }
            Update::Refused(reason) => self.refusal = Some(reason),
        }
    }

    pub fn new_lines(&self) -> &[LogLine] {
        &self.log[self.first_new_line..]
    }

    /// None for a card that the referee made up.
    pub fn row(&self, card: CardIndex) -> Option<Row> {
        self.cards.rows().nth(card.index())
    }
}
