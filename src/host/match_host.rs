//! The turn loop of a refereed game: forced moves, pauses, hand-over, take-back, and when to save.

use super::coach::Coach;
use super::screens::HandOver;
use super::{
    Intent, LogLine, LogUpdate, MatchInfo, MoveWeight, PendingBotMove, PendingHint, RefereedGame,
    Request, ScreenUse, SeatView, Update,
};
use crate::model::{Text, msg};
use crate::referee::{Outcome, Player, Replay, Seat, Status};

#[derive(Debug, Clone, Copy, Default)]
pub struct MatchOptions {
    pub screen_use: ScreenUse,
    /// A seat is asked even when it has only one legal move. Otherwise that move is made at once,
    /// and so any wait tells the other seat that there is a response in hand.
    pub stops_always: [bool; 2],
    /// After a person's choice, a bot is asked even when it has only one legal move. Whoever gives
    /// its moves an even pace then shows nothing of its hand.
    pub paces_bots: bool,
    /// The referee's lesson is taught, if it has one.
    pub is_guided: bool,
}

/// What is to be stored of a game.
#[derive(Debug, Clone)]
pub enum MatchSave {
    Unfinished(Box<Replay>),
    Finished(Box<Replay>, Outcome),
}

#[derive(Default)]
struct SeatProgress {
    pause: Vec<Text>,
    lines_sent: usize,
    /// While it waits: the position that it was last sent. To send the same again would tell it that
    /// the other seat has done something.
    view_sent: Option<SeatView>,
    updates: Vec<Update>,
}

pub struct MatchHost {
    game: RefereedGame,
    stops_always: [bool; 2],
    paces_bots: bool,
    /// Who last made a move that was asked for.
    last_mover: Option<Seat>,
    hand_over: HandOver<Seat>,
    seats: [SeatProgress; 2],
    coach: Option<Coach>,
    /// How many lines of the log have been searched for moments to pause at.
    lines_checked: usize,
    is_saved: bool,
}

impl MatchHost {
    pub fn new(game: RefereedGame, options: MatchOptions) -> Self {
        let lesson = game.description.lesson.as_ref().filter(|_| options.is_guided);
        let first_person =
            Seat::BOTH.into_iter().find(|&seat| game.state.players()[seat] == Player::Person);
        let mut host = Self {
            stops_always: options.stops_always,
            paces_bots: options.paces_bots,
            last_mover: None,
            hand_over: HandOver::new(options.screen_use, first_person.unwrap_or(Seat::A)),
            seats: Default::default(),
            coach: lesson.map(Coach::new),
            lines_checked: game.state.log().len(),
            is_saved: false,
            game,
        };
        // The goldfish has no hand to give away.
        host.stops_always[Seat::B] &= !host.game.state.setup().goldfish;
        host.paces_bots &= !host.game.state.setup().goldfish;
        host.advance();
        host
    }

    pub fn game(&self) -> &RefereedGame {
        &self.game
    }

    pub fn info(&self) -> MatchInfo {
        self.game.info()
    }

    /// The seat that has the shared screen, or is being handed it.
    pub fn viewer(&self) -> Seat {
        self.hand_over.viewer()
    }

    /// Does what a seat asks, if it may. The answer is among that seat's updates.
    pub fn handle(&mut self, Request { seat, intent }: Request) {
        match self.carry_out(seat, intent) {
            Ok(()) => self.advance(),
            Err(reason) => self.seats[seat].updates.push(Update::Refused(reason)),
        }
    }

    /// What has happened since this was last called for the seat.
    pub fn take_updates(&mut self, seat: Seat) -> Vec<Update> {
        std::mem::take(&mut self.seats[seat].updates)
    }

    /// What to store, if the game has changed since this was last called.
    pub fn take_save(&mut self) -> Option<MatchSave> {
        if std::mem::replace(&mut self.is_saved, true) {
            return None;
        }
        Some(match self.game.status() {
            Status::ToMove(_) => MatchSave::Unfinished(self.game.replay().into()),
            Status::Over(outcome) => MatchSave::Finished(self.game.replay().into(), outcome),
        })
    }

    /// The bot that the game is waiting for, if any. Its request goes to [`Self::handle`].
    pub fn waiting_bot(&self) -> Option<PendingBotMove> {
        let Status::ToMove(seat) = self.game.status() else { return None };
        let is_paused = self.seats.iter().any(|seat| !seat.pause.is_empty());
        if self.is_person(seat) || is_paused {
            return None;
        }
        Some(self.game.state.ask_bot(seat, self.game.state.players()[seat]))
    }

    /// Lets the bots think on this thread, until a person is needed or the game is over.
    pub fn run_bots(&mut self) {
        while let Some(bot) = self.waiting_bot() {
            let moves_made = self.game.moves_made();
            self.handle(bot.into_request());
            // A script can make a bot's move illegal, and it would then be asked for ever.
            if self.game.moves_made() == moves_made {
                return;
            }
        }
    }

    /// What `bot` would do in a seat's place, if that seat may move now.
    pub fn advice(&self, seat: Seat, bot: Player) -> Option<PendingBotMove> {
        self.may_move(seat).then(|| self.game.state.ask_bot(seat, bot))
    }

    pub fn hint(&self, seat: Seat) -> Option<PendingHint> {
        self.may_move(seat).then(|| self.game.state.hint(seat))
    }

    /// In a guided game, the move to show before the person has asked.
    pub fn suggestion(&self, seat: Seat) -> Option<PendingBotMove> {
        let is_teaching = self.coach.as_ref().is_some_and(|coach| !coach.is_done());
        if is_teaching && self.is_person(seat) { self.advice(seat, Player::Greedy) } else { None }
    }

    /// For when the other seat has agreed to it.
    pub fn take_back(&mut self, seat: Seat) {
        self.rewind_to_choice_of(Seat::BOTH.map(|other| other == seat));
        self.advance();
    }

    pub fn set_stops_always(&mut self, seat: Seat, stops: bool) {
        self.stops_always[seat] = stops;
    }

    fn rewind_to_choice_of(&mut self, seats: [bool; 2]) {
        if let Some(moves) = self.game.state.last_decision(seats) {
            self.game.state.rewind(moves);
            self.forget_undone_lines();
        }
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.game.state.players()[seat] == Player::Person
    }

    fn is_watching(&self, seat: Seat) -> bool {
        self.is_person(seat) && self.hand_over.has_screen(seat)
    }

    fn may_move(&self, seat: Seat) -> bool {
        self.game.status() == Status::ToMove(seat)
            && self.seats[seat].pause.is_empty()
            && (self.is_watching(seat) || !self.is_person(seat))
    }

    /// Between people at separate screens, one cannot undo what the other has seen.
    fn may_take_back(&self, seat: Seat) -> bool {
        self.is_watching(seat) && (self.hand_over.is_shared() || !self.is_person(seat.other()))
    }

    fn carry_out(&mut self, seat: Seat, intent: Intent) -> Result<(), Text> {
        match intent {
            Intent::Reveal => self.hand_over.uncover(seat),
            Intent::Continue => self.seats[seat].pause.clear(),
            Intent::TakeBack if self.may_take_back(seat) => {
                self.rewind_to_choice_of(Seat::BOTH.map(|seat| self.is_person(seat)));
            }
            Intent::Concede => {
                self.game.state.concede(seat);
                self.is_saved = false;
            }
            Intent::Move(notation) if self.may_move(seat) => {
                self.tell_coach_of(seat, &notation);
                self.game.state.play(&notation)?;
                self.last_mover = Some(seat);
                self.is_saved = false;
            }
            Intent::Cancel if self.may_move(seat) => {
                self.game.state.cancel();
                self.forget_undone_lines();
            }
            Intent::Explain(gesture) if self.may_move(seat) => {
                return Err(self.game.state.refuse(gesture).into());
            }
            // The referee's own reason could tell of the other seat's cards.
            Intent::TakeBack | Intent::Move(_) | Intent::Cancel | Intent::Explain(_) => {
                return Err(msg!("table.not-now"));
            }
        }
        Ok(())
    }

    fn tell_coach_of(&mut self, seat: Seat, notation: &str) {
        if self.is_person(seat)
            && let Some(coach) = &mut self.coach
        {
            let offers = self.game.state.offers(seat);
            if let Some(offer) = offers.iter().find(|offer| offer.notation == notation) {
                coach.see_move(&offer.label);
            }
        }
    }

    fn forget_undone_lines(&mut self) {
        let lines = self.game.state.log().len();
        self.lines_checked = self.lines_checked.min(lines);
        for seat in &mut self.seats {
            seat.lines_sent = seat.lines_sent.min(lines);
            seat.pause.clear();
        }
        self.is_saved = false;
    }

    /// Goes on until somebody must choose, and tells the people how the game then stands.
    fn advance(&mut self) {
        while let Some(notation) = self.automatic_move()
            && self.game.state.play(&notation).is_ok()
        {
            self.is_saved = false;
        }
        self.pause_at_moments();

        let is_paused = !self.seats[self.viewer()].pause.is_empty();
        if let Status::ToMove(mover) = self.game.status()
            && self.is_person(mover)
            && !is_paused
            && self.hand_over.pass_to(mover)
        {
            self.hand_over.cover();
            self.seats[mover].view_sent = None;
            self.seats[mover].updates.push(Update::HandOver(mover));
        }
        for seat in Seat::BOTH {
            if self.is_watching(seat) && !self.is_half_made_by(seat.other()) {
                self.send_position(seat);
            }
        }
    }

    /// A person's half-made move may still be called off, so nobody else is shown it.
    fn is_half_made_by(&self, seat: Seat) -> bool {
        self.game.status() == Status::ToMove(seat)
            && self.is_person(seat)
            && self.game.state.is_midway()
    }

    /// The move to make without asking, if there is no choice.
    fn automatic_move(&self) -> Option<String> {
        let Status::ToMove(seat) = self.game.status() else { return None };
        let is_answering_a_person =
            !self.is_person(seat) && self.last_mover.is_some_and(|mover| self.is_person(mover));
        let stops = self.stops_always[seat] || self.paces_bots && is_answering_a_person;
        if let Some(notation) = self.game.state.indifferent_move().filter(|_| !stops) {
            return Some(notation);
        }
        let notation = self.game.state.forced_move()?;
        if self.is_half_made_by(seat) {
            // The last part waits for the person, who until then can cancel.
            let offers = self.game.state.offers(seat);
            return offers.iter().all(|offer| offer.weight == MoveWeight::Part).then_some(notation);
        }
        (!stops).then_some(notation)
    }

    fn pause_at_moments(&mut self) {
        let log = self.game.state.log();
        let unchecked = &log[std::mem::replace(&mut self.lines_checked, log.len())..];
        let moments = &self.game.description.moments;
        let is_moment = |text: &&Text| text.key().is_some_and(|key| moments.contains(&key));
        let pause: Vec<_> =
            unchecked.iter().map(|entry| &entry.text).filter(is_moment).cloned().collect();
        let is_over = matches!(self.game.status(), Status::Over(_));
        for seat in Seat::BOTH {
            if is_over {
                self.seats[seat].pause.clear();
            } else if self.is_watching(seat) {
                self.seats[seat].pause.extend(pause.iter().cloned());
            }
        }
    }

    fn send_position(&mut self, seat: Seat) {
        let offers = if self.may_move(seat) { self.game.state.offers(seat) } else { Vec::new() };
        let progress = &mut self.seats[seat];
        let log = self.game.state.log();
        // To a seat that has just sat down, nothing has just happened.
        let news_from = if progress.lines_sent == 0 { log.len() } else { progress.lines_sent };
        let mut view = self.game.view(seat, news_from, offers);
        view.pause.clone_from(&progress.pause);
        if let Some(coach) = &mut self.coach {
            if !view.pause.is_empty() {
                coach.hear(&view.pause);
            } else if let Some(prompt) = &view.prompt {
                let of_moves =
                    view.offers.iter().flat_map(|offer| offer.details.iter().chain([&offer.label]));
                coach.hear(&[prompt].into_iter().chain(of_moves).cloned().collect::<Vec<_>>());
            }
            view.coach = Some(coach.note());
        }

        let new: Vec<_> = log[progress.lines_sent..].iter().map(LogLine::from).collect();
        let is_mover = view.status == Status::ToMove(seat);
        if new.is_empty() && progress.view_sent.as_ref() == Some(&view) {
            return;
        }
        progress.updates.push(Update::Position {
            log: LogUpdate { kept: progress.lines_sent, new },
            view: view.clone().into(),
        });
        progress.lines_sent = log.len();
        progress.view_sent = None;
        if !is_mover {
            // As it looks once its news is old, which is no reason to send it again.
            view.board = self.game.view(seat, log.len(), Vec::new()).board;
            progress.view_sent = Some(view);
        }
    }
}

#[cfg(test)]
impl MatchHost {
    /// A host of the same game, but for the cards that `seat` has not seen.
    pub(super) fn redealt(&self, seat: Seat, seed: u64, options: MatchOptions) -> Self {
        let state = self.game.state.redealt(seat, seed);
        let lines = state.log().len();
        Self {
            game: RefereedGame { state, description: self.game.description.clone() },
            stops_always: options.stops_always,
            paces_bots: options.paces_bots,
            last_mover: None,
            hand_over: self.hand_over,
            seats: Seat::BOTH.map(|_| SeatProgress { lines_sent: lines, ..Default::default() }),
            coach: None,
            lines_checked: lines,
            is_saved: true,
        }
    }
}
