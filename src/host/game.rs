//! One refereed game, whichever referee it has. It knows moves, but not who is waiting for whom.

use std::sync::Arc;

use super::advice::{self, Hint, Mistake, PendingHint};
use super::protocol::FigureLine;
use super::weighing::weigh;
use super::{Intent, MatchInfo, MoveWeight, Offer, Request, SeatView, spectator};
use crate::bot::{self, Strategy};
use crate::model::{Card, Dice, Result, Text, bail, error, msg};
use crate::referee::board::{Board, Viewpoint};
use crate::referee::{
    Combination, Description, Gesture, LogEntry, Narrator, Player, Playthrough, Refusal, Replay,
    Seat, Setup, Status, View,
};

/// Between the moves of a [`Combination`](crate::referee::Combination), in its notation.
const THEN: &str = "; ";

/// Who plays what, and from which seed.
#[derive(Debug, Clone)]
pub struct MatchSetup {
    pub setup: Setup,
    pub players: [Player; 2],
    /// A coin decides, if not given.
    pub first: Option<Seat>,
    pub seed: u64,
}

/// A bot that has been given its seat's view. It may think on any thread.
pub struct PendingBotMove {
    seat: Seat,
    choose: Box<dyn FnOnce() -> String + Send>,
}

impl PendingBotMove {
    /// The move, in the referee's notation.
    pub fn choose(self) -> String {
        (self.choose)()
    }

    pub fn into_request(self) -> Request {
        Request { seat: self.seat, intent: Intent::Move(self.choose()) }
    }
}

pub struct RefereedGame {
    pub(super) state: Box<dyn AnyPlaythrough>,
    pub(super) description: Arc<Description>,
}

impl RefereedGame {
    pub(super) fn new<R: Narrator + Strategy>(
        playthrough: Playthrough<R>,
        description: &Arc<Description>,
    ) -> Self {
        Self { state: Box::new(playthrough), description: Arc::clone(description) }
    }

    pub fn info(&self) -> MatchInfo {
        MatchInfo::new(self.state.setup(), self.state.players(), &self.description)
    }

    pub fn status(&self) -> Status {
        self.state.status()
    }

    pub fn moves_made(&self) -> usize {
        self.state.moves_made()
    }

    pub fn moves_by(&self, seat: Seat) -> usize {
        self.state.moves_by(seat)
    }

    /// In the referee's notation.
    pub fn moves(&self) -> Vec<String> {
        self.state.moves()
    }

    pub fn cards(&self) -> &[Card] {
        &self.state.setup().cards
    }

    pub fn is_midway(&self) -> bool {
        self.state.is_midway()
    }

    pub fn play(&mut self, notation: &str) -> Result<()> {
        Ok(self.state.play(notation)?)
    }

    /// Calls off a move that is half made.
    pub fn cancel(&mut self) {
        self.state.cancel();
    }

    /// Whether the mover has no other move, or none that would make a difference.
    pub fn is_obvious(&self, notation: &str) -> bool {
        let has_no_choice = self.state.forced_move().is_some_and(|forced| forced == notation);
        has_no_choice || self.state.indifferent_move().is_some()
    }

    /// Keeps at most this many moves.
    pub fn rewind(&mut self, moves: usize) {
        if moves < self.moves_made() {
            self.state.rewind(moves);
        }
    }

    /// What the seat that is to move sees, with its moves.
    pub fn view_of_mover(&self, seat: Seat) -> SeatView {
        self.view(seat, self.state.log().len(), self.state.offers(seat))
    }

    pub fn log(&self) -> &[LogEntry] {
        self.state.log()
    }

    /// What neither player hides.
    pub fn view_of_spectator(&self, lines_told: usize) -> SeatView {
        SeatView {
            seat: Seat::A,
            status: self.status(),
            prompt: None,
            offers: Vec::new(),
            is_midway: false,
            pause: Vec::new(),
            board: self.state.public_board(lines_told),
            picture: Vec::new(),
            figures: Vec::new(),
            coach: None,
        }
    }

    /// Whether taking back a seat's last choice would undo something that each seat has been shown.
    /// None if it has made no choice.
    pub fn revealed_by_last_choice(&self, seat: Seat) -> Option<[bool; 2]> {
        let moves = self.state.last_decision(Seat::BOTH.map(|other| other == seat))?;
        Some(Seat::BOTH.map(|viewer| self.state.has_revealed_since(moves, viewer)))
    }

    /// The whole game, hidden cards and seed included, so it is not for a seat to see.
    pub fn replay(&self) -> Replay {
        self.state.replay()
    }

    /// The people's moves that cost most or, in a game between bots, the first seat's.
    pub fn review(&self) -> Vec<Mistake> {
        let players = self.state.players();
        let is_reviewed = |&seat: &Seat| {
            players[seat] == Player::Person || seat == Seat::A && !players.contains(&Player::Person)
        };
        let mut mistakes: Vec<_> = Seat::BOTH
            .into_iter()
            .filter(is_reviewed)
            .flat_map(|seat| self.state.review(seat))
            .collect();
        mistakes.sort_by_key(|mistake| mistake.after);
        mistakes
    }

    /// Checks that the same things have happened as a replay's log says.
    pub fn agrees_with(&self, log: &[LogEntry]) -> Result<()> {
        // Wording may change between versions; which rule applied at which move may not.
        let outline = |entry: &LogEntry| (entry.after, entry.rule.clone());
        if self.state.log().iter().map(outline).ne(log.iter().map(outline)) {
            bail!("table.other-log");
        }
        Ok(())
    }

    /// Goes to just after the first `count` of a replay's moves.
    pub(super) fn seek(&mut self, moves: &[String], count: usize) -> Result<()> {
        if count < self.moves_made() {
            self.state.rewind(count);
        }
        for (at, notation) in moves.iter().enumerate().take(count).skip(self.moves_made()) {
            let refused = |_| error!("table.bad-move", number = at + 1, text = notation);
            self.state.play(notation).map_err(refused)?;
        }
        Ok(())
    }

    /// What a seat sees that has been told the first `lines_told` lines of the log.
    pub(super) fn view(&self, seat: Seat, lines_told: usize, offers: Vec<Offer>) -> SeatView {
        let mut view = self.state.view(seat, lines_told, offers);
        if let Status::Over(_) = view.status {
            for (id, name) in &self.description.figures {
                let values = Seat::BOTH.map(|side| self.state.figure(side, id.as_str()));
                view.figures.push(FigureLine { name: name.clone(), values });
            }
        }
        view
    }
}

/// A [`Playthrough`] with its referee's types hidden.
pub(super) trait AnyPlaythrough: Send {
    fn setup(&self) -> &Setup;
    fn players(&self) -> [Player; 2];
    fn status(&self) -> Status;
    fn moves_made(&self) -> usize;
    fn log(&self) -> &[LogEntry];
    fn is_midway(&self) -> bool;
    /// The only legal move, if there is just one.
    fn forced_move(&self) -> Option<String>;
    fn indifferent_move(&self) -> Option<String>;
    /// The legal moves of a seat, which must be the one to move.
    fn offers(&self, seat: Seat) -> Vec<Offer>;
    fn view(&self, seat: Seat, lines_told: usize, offers: Vec<Offer>) -> SeatView;
    fn figure(&self, side: Seat, id: &str) -> Option<u32>;
    fn play(&mut self, notation: &str) -> Result<(), Text>;
    fn refuse(&self, gesture: Gesture) -> Refusal;
    fn ask_bot(&self, seat: Seat, bot: Player) -> PendingBotMove;
    fn hint(&self, seat: Seat) -> PendingHint;
    fn review(&self, seat: Seat) -> Vec<Mistake>;
    fn cancel(&mut self);
    fn last_decision(&self, seats: [bool; 2]) -> Option<usize>;
    fn has_revealed_since(&self, moves: usize, seat: Seat) -> bool;
    fn public_board(&self, lines_told: usize) -> Board;
    fn moves_by(&self, seat: Seat) -> usize;
    fn moves(&self) -> Vec<String>;
    fn concede(&mut self, seat: Seat);
    /// Keeps at most this many moves.
    fn rewind(&mut self, moves: usize);
    fn replay(&self) -> Replay;
    /// The same game, but for the cards that `seat` has not seen.
    #[cfg(test)]
    fn redealt(&self, seat: Seat, seed: u64) -> Box<dyn AnyPlaythrough>;
}

impl<R: Narrator + Strategy> AnyPlaythrough for Playthrough<R> {
    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn players(&self) -> [Player; 2] {
        self.players()
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn moves_made(&self) -> usize {
        self.moves_made()
    }

    fn log(&self) -> &[LogEntry] {
        self.log()
    }

    fn is_midway(&self) -> bool {
        self.game().is_midway() && self.status() == self.game().status()
    }

    fn forced_move(&self) -> Option<String> {
        match self.legal()[..] {
            [only] => Some(only.to_string()),
            _ => None,
        }
    }

    fn indifferent_move(&self) -> Option<String> {
        self.game().indifferent_move().map(|choice| choice.to_string())
    }

    fn offers(&self, seat: Seat) -> Vec<Offer> {
        let view = View::of(self.game(), seat);
        let world = view.world();
        let offer = |choice: R::Move| Offer {
            notation: choice.to_string(),
            label: world.describe(choice),
            gesture: world.gesture(choice),
            details: world.foresee(choice),
            weight: weigh(&view, choice),
        };
        let combined =
            |Combination { moves, label, gesture, details }: Combination<R::Move>| Offer {
                notation: moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(THEN),
                label,
                gesture,
                details,
                weight: MoveWeight::Whole,
            };
        let combinations = world.combinations().into_iter().map(combined);
        let mut offers: Vec<_> = self.legal().into_iter().map(offer).chain(combinations).collect();
        // Where every move loses and nothing can be called off, a warning helps nobody.
        if !world.is_midway() && offers.iter().all(|offer| offer.weight == MoveWeight::Fatal) {
            for offer in &mut offers {
                offer.weight = MoveWeight::Whole;
            }
        }
        offers
    }

    fn view(&self, seat: Seat, lines_told: usize, offers: Vec<Offer>) -> SeatView {
        let view = View::of(self.game(), seat);
        let world = view.world();
        let status = self.status();
        let is_to_move = status == Status::ToMove(seat);
        let gestures: Vec<_> = offers.iter().map(|offer| offer.gesture).collect();
        let news = self.log().get(lines_told..).unwrap_or_default();
        SeatView {
            seat,
            status,
            prompt: is_to_move.then(|| world.prompt()),
            offers,
            is_midway: is_to_move && world.is_midway(),
            pause: Vec::new(),
            board: world.board(Viewpoint { seat, gestures: &gestures, news }),
            picture: world.picture(seat),
            figures: Vec::new(),
            coach: None,
        }
    }

    fn figure(&self, side: Seat, id: &str) -> Option<u32> {
        let figures = self.game().summary(side).figures;
        figures.iter().find(|figure| figure.id.as_str() == id).map(|figure| figure.value)
    }

    fn play(&mut self, notation: &str) -> Result<(), Text> {
        let mut parts = notation.split(THEN).map(str::parse);
        let Some(Ok(choice)) = parts.next() else {
            let reason = msg!("table.not-a-move", text = notation);
            return Err(Refusal { reason, ..self.refuse((None, None)) }.into());
        };
        let mover = self.game().status();
        self.play(choice)?;
        for choice in parts.map_while(Result::ok) {
            if self.game().status() != mover || self.play(choice).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn refuse(&self, gesture: Gesture) -> Refusal {
        self.refuse(gesture)
    }

    fn ask_bot(&self, seat: Seat, bot: Player) -> PendingBotMove {
        let view = View::of(self.game(), seat);
        let legal = self.legal();
        let mut dice = bot::dice_for(Dice::derive(self.seed(), self.moves_made() as u64));
        let choose = move || bot::choose(bot, || view, &legal, &mut dice).to_string();
        PendingBotMove { seat, choose: Box::new(choose) }
    }

    fn hint(&self, seat: Seat) -> PendingHint {
        let view = View::of(self.game(), seat);
        let legal = self.legal();
        let mut dice = Dice::new(self.moves_made() as u64);
        Box::new(move || Hint::of(&view, &legal, &mut dice))
    }

    fn review(&self, seat: Seat) -> Vec<Mistake> {
        advice::review(self, seat)
    }

    fn cancel(&mut self) {
        self.cancel();
    }

    fn last_decision(&self, seats: [bool; 2]) -> Option<usize> {
        self.last_decision(seats)
    }

    fn has_revealed_since(&self, moves: usize, seat: Seat) -> bool {
        self.has_revealed_since(moves, seat)
    }

    fn public_board(&self, lines_told: usize) -> Board {
        let mut game = self.game().clone();
        game.hide_private_cards();
        let news = self.log().get(lines_told..).unwrap_or_default();
        spectator::board(Seat::BOTH.map(|seat| {
            View::of(&game, seat).world().board(Viewpoint { seat, gestures: &[], news })
        }))
    }

    fn moves_by(&self, seat: Seat) -> usize {
        self.moves_by(seat)
    }

    fn moves(&self) -> Vec<String> {
        self.moves()
    }

    fn concede(&mut self, seat: Seat) {
        self.concede(seat);
    }

    fn rewind(&mut self, moves: usize) {
        self.rewind(moves);
    }

    fn replay(&self) -> Replay {
        self.replay()
    }

    #[cfg(test)]
    fn redealt(&self, seat: Seat, seed: u64) -> Box<dyn AnyPlaythrough> {
        Box::new(self.redealt(seat, seed))
    }
}

impl Offer {
    pub fn is_fatal(&self) -> bool {
        self.weight == MoveWeight::Fatal
    }
}
