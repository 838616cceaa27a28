//! The host of a free table: whose turn it is, searches, hand-over, take-back, and when to save.

mod protocol;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use protocol::{
    DrawChance, DrawQuestion, TableIntent, TableRequest, TableSeatView, TableUpdate,
};

use super::screens::HandOver;
use super::{LogUpdate, ScreenUse};
use crate::model::{Catalogue, Deck, DeckLine, Result, SeenBy, bail};
use crate::query::Query;
use crate::table::{
    CardIdentity, Playtest, SavedTable, SeatId, TableAction, TableDeck, TableVersion, ZoneId,
};

#[derive(Default)]
struct TableSeat {
    lines_sent: usize,
    question: Option<DrawQuestion>,
    updates: Vec<TableUpdate>,
}

pub struct TableHost {
    playtest: Playtest,
    cards: Arc<Catalogue>,
    hand_over: HandOver<SeatId>,
    seats: [TableSeat; SeatId::MOST],
    saved: Option<TableVersion>,
}

impl TableHost {
    pub fn new(playtest: Playtest, cards: Arc<Catalogue>, screen_use: ScreenUse) -> Self {
        let hand_over = HandOver::new(screen_use, playtest.table().first_viewer());
        let mut host = Self { playtest, cards, hand_over, seats: Default::default(), saved: None };
        if host.playtest.table().seats().count() > 1 {
            host.cover_if_hands_are_hidden();
        }
        host.send_positions();
        host
    }

    /// The seat that has the shared screen, or is being handed it.
    pub fn viewer(&self) -> SeatId {
        self.hand_over.viewer()
    }

    pub fn seed(&self) -> u64 {
        self.playtest.saved().header.seed
    }

    /// The true state, which is not for a seat to see.
    pub fn playtest(&self) -> &Playtest {
        &self.playtest
    }

    /// Seats a deck whose player has a screen of their own.
    pub fn seat_deck(&mut self, deck: &Deck) -> Result<SeatId> {
        let table = self.playtest.table();
        let sitting = TableAction::Sit(
            TableDeck::opposite(deck, table.order(SeatId::FIRST), &self.cards)?.into(),
        );
        if !table.try_action(SeatId::FIRST, &sitting)?.is_small_enough() {
            bail!("online.table-too-large");
        }
        self.playtest.act(SeatId::FIRST, sitting)?;
        self.send_positions();
        Ok(self.playtest.table().seats().last().unwrap_or_default())
    }

    /// For when the others have agreed to it.
    pub fn take_back(&mut self) -> Result<()> {
        self.step_through_history(Playtest::take_back)?;
        self.send_positions();
        Ok(())
    }

    /// What lies open to all, from the first seat's side.
    pub fn view_of_spectator(&self) -> TableSeatView {
        TableSeatView {
            seat: SeatId::FIRST,
            table: self.playtest.table().portable_view(SeatId::SPECTATOR, &self.cards),
            own_cards: Vec::new(),
            search: None,
            odds: None,
            can_take_back: false,
            can_redo: false,
            hides_hands: false,
        }
    }

    /// For when the game's cards have changed.
    pub fn set_cards(&mut self, cards: &Arc<Catalogue>) {
        if !Arc::ptr_eq(&self.cards, cards) {
            self.cards = Arc::clone(cards);
            self.send_positions();
        }
    }

    /// Does what a seat asks, if it may. The answer is among that seat's updates.
    pub fn handle(&mut self, TableRequest { seat, intent }: TableRequest) {
        if self.playtest.table().seats().all(|known| known != seat) {
            return;
        }
        match self.carry_out(seat, intent) {
            Ok(()) => self.send_positions(),
            Err(error) => self.seats[seat.index()].updates.push(TableUpdate::Refused(error.text())),
        }
    }

    /// What has happened since this was last called for the seat.
    pub fn take_updates(&mut self, seat: SeatId) -> Vec<TableUpdate> {
        let seat = self.seats.get_mut(seat.index());
        seat.map(|seat| std::mem::take(&mut seat.updates)).unwrap_or_default()
    }

    /// What to store, if the table has changed since this was last called.
    pub fn take_save(&mut self) -> Option<&SavedTable> {
        let version = self.playtest.saved().version();
        (self.saved.replace(version) != Some(version)).then(|| self.playtest.saved())
    }

    fn carry_out(&mut self, seat: SeatId, intent: TableIntent) -> Result<()> {
        match intent {
            TableIntent::Reveal => self.hand_over.uncover(seat),
            _ if !self.hand_over.has_screen(seat) => bail!("table.not-now"),
            TableIntent::Act(action) => self.act(seat, action)?,
            TableIntent::Join { name, lines } => self.join(seat, &name, lines)?,
            TableIntent::EndSearch => self.end_search(seat)?,
            // Between people at separate screens, one cannot undo what the other has seen.
            TableIntent::TakeBack | TableIntent::Redo if !self.hand_over.is_shared() => {
                bail!("table.not-now")
            }
            TableIntent::TakeBack => self.step_through_history(Playtest::take_back)?,
            TableIntent::Redo => self.step_through_history(Playtest::redo)?,
            TableIntent::SwitchSides => {
                self.end_search(seat)?;
                self.pass_to(self.playtest.table().seat_after(seat));
            }
            TableIntent::HideHands(hides) => self.playtest.hide_hands(hides),
            TableIntent::AskOdds(question) => {
                if let Some(question) = &question {
                    Query::parse(&question.query, &self.cards)?;
                }
                self.seats[seat.index()].question = question;
            }
        }
        Ok(())
    }

    fn act(&mut self, seat: SeatId, action: TableAction) -> Result<()> {
        let action = match action {
            TableAction::Sit(_) => bail!("table.not-now"),
            // The seat's catalogue may not be the host's.
            TableAction::Token(card) => TableAction::Token(card.found_in(&self.cards)),
            action => self.playtest.table().with_true_ids(action, seat),
        };
        let is_new_turn = matches!(action, TableAction::NextTurn | TableAction::DealAgain);
        if is_new_turn {
            self.end_search(seat)?;
        }
        self.playtest.act(seat, action)?;
        if is_new_turn {
            self.pass_to(self.playtest.table().active());
        }
        Ok(())
    }

    fn join(&mut self, seat: SeatId, name: &str, lines: Vec<DeckLine>) -> Result<()> {
        let mut deck = Deck::new(&self.cards.game.id, name);
        for line in lines {
            deck.add(&line.section, self.cards.linked(&line.card), line.quantity)?;
        }
        let opposite = TableDeck::opposite(&deck, self.playtest.table().order(seat), &self.cards)?;
        self.playtest.act(seat, TableAction::Sit(opposite.into()))
    }

    fn search_of(&self, seat: SeatId) -> Option<ZoneId> {
        let (searcher, pile) = self.playtest.open_search()?;
        (searcher == seat).then_some(pile)
    }

    fn end_search(&mut self, seat: SeatId) -> Result<()> {
        match self.search_of(seat) {
            Some(pile) => self.playtest.act(seat, TableAction::Shuffle(pile)),
            None => Ok(()),
        }
    }

    /// Takes an action back or makes it again, and passes the screen to whoever then needs it.
    fn step_through_history(&mut self, step: fn(&mut Playtest) -> Result<()>) -> Result<()> {
        let was_active = self.playtest.table().active();
        step(&mut self.playtest)?;
        let table = self.playtest.table();
        for seat in table.seats() {
            let lines_sent = &mut self.seats[seat.index()].lines_sent;
            *lines_sent = self.playtest.log(seat).count().min(*lines_sent);
        }
        if let Some((searcher, _)) = self.playtest.open_search() {
            self.pass_to(searcher);
        } else if table.active() != was_active {
            self.pass_to(table.active());
        } else if table.seats().all(|seat| seat != self.viewer()) {
            self.pass_to(SeatId::FIRST);
        }
        Ok(())
    }

    fn pass_to(&mut self, seat: SeatId) {
        if self.hand_over.pass_to(seat) {
            // Each seat has a log of its own, and the screen now holds another's.
            self.seats[seat.index()] = TableSeat::default();
            self.cover_if_hands_are_hidden();
        }
    }

    fn cover_if_hands_are_hidden(&mut self) {
        if self.hand_over.is_shared() && self.playtest.saved().header.hides_hands {
            let seat = self.viewer();
            let name = self.playtest.table()[seat].name.clone();
            self.hand_over.cover();
            self.seats[seat.index()].updates.push(TableUpdate::HandOver { seat, name });
        }
    }

    fn send_positions(&mut self) {
        for seat in self.playtest.table().seats() {
            if self.hand_over.has_screen(seat) {
                let view = self.view(seat).into();
                let progress = &mut self.seats[seat.index()];
                let kept = progress.lines_sent;
                let new: Vec<_> = self.playtest.log(seat).skip(kept).cloned().collect();
                progress.lines_sent += new.len();
                progress.updates.push(TableUpdate::Position { log: LogUpdate { kept, new }, view });
            }
        }
    }

    fn view(&self, seat: SeatId) -> TableSeatView {
        let table = self.playtest.table();
        let rows = table.cards_owned_by(seat).filter_map(|card| card.row(&self.cards));
        let mut own_cards: Vec<_> = rows.map(|row| self.cards.reference(row)).collect();
        own_cards.sort();
        let question = self.seats[seat.index()].question.as_ref();
        TableSeatView {
            seat,
            table: table.portable_view(seat, &self.cards),
            own_cards,
            search: self.search_of(seat),
            odds: question.and_then(|question| self.odds(seat, question)),
            can_take_back: self.playtest.can_take_back(),
            can_redo: self.playtest.can_redo() && self.hand_over.is_shared(),
            hides_hands: self.playtest.saved().header.hides_hands,
        }
    }

    /// It reads which cards a pile holds, though not their order, so only a seat's own piles count.
    fn odds(&self, seat: SeatId, question: &DrawQuestion) -> Option<DrawChance> {
        let table = self.playtest.table();
        let query = Query::parse(&question.query, &self.cards).ok()?;
        let is_wanted = |card: &CardIdentity| {
            card.row(&self.cards).is_some_and(|row| query.matches(&self.cards, row))
        };
        let chosen = table.zones(seat).find(|&zone| Some(zone) == question.pile);
        let mut pile = chosen.unwrap_or(table[seat].deck);
        let has_any = |pile: ZoneId| table.chance(pile, seat, usize::MAX, is_wanted) > 0.0;
        if question.or_another_pile && !has_any(pile) {
            let mut hidden =
                table.zones(seat).filter(|&zone| table[zone].seen_by == SeenBy::Nobody);
            pile = hidden.find(|&zone| has_any(zone)).unwrap_or(pile);
        }
        Some(DrawChance { chance: table.chance(pile, seat, question.draws, is_wanted), pile })
    }
}
