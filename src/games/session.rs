//! A table of any game, as the window and the terminal use it.

use super::Playable;
use super::kanon::Kanon;
use super::soccer::Soccer;
use crate::bot::{self, Strategy};
use crate::model::{Dice, Text, msg};
use crate::referee::{
    Entry, Gesture, Log, Outcome, Player, Refusal, Replay, Seat, Setup, Status, Summary, Table,
    View,
};

/// One seat's view of a game, for drawing.
#[derive(Debug, Clone)]
pub enum Board {
    Kanon(Box<Kanon>),
    Soccer(Box<Soccer>),
}

/// A legal move, ready to show.
#[derive(Debug, Clone)]
pub struct Offer {
    pub notation: String,
    pub label: Text,
    pub gesture: Gesture,
}

/// How one simulated game went.
#[derive(Debug, Clone)]
pub struct Record {
    pub outcome: Outcome,
    pub moves: u64,
    pub sides: [Summary; 2],
}

pub trait Session: Send {
    fn setup(&self) -> &Setup;
    fn players(&self) -> [Player; 2];
    fn status(&self) -> Status;
    fn log(&self) -> &[Entry];
    fn moves_made(&self) -> usize;
    fn prompt(&self) -> Text;
    fn offers(&self) -> Vec<Offer>;
    fn play(&mut self, notation: &str) -> Result<(), Refusal>;
    fn refuse(&self, gesture: Gesture) -> Refusal;
    fn board(&self, seat: Seat) -> Board;
    fn picture(&self, seat: Seat) -> Vec<Text>;
    /// A job, for any thread, that gives the move `bot` would make for the side to move.
    fn ponder(&self, bot: Player) -> Option<Box<dyn FnOnce() -> String + Send>>;
    fn rewind(&mut self, moves: usize);
    /// Goes back to a person's last real choice, if there was one.
    fn take_back(&mut self) -> bool;
    fn replay(&self) -> Replay;
}

impl<R: Playable> Session for Table<R> {
    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn players(&self) -> [Player; 2] {
        self.players()
    }

    fn status(&self) -> Status {
        self.game().status()
    }

    fn log(&self) -> &[Entry] {
        self.log()
    }

    fn moves_made(&self) -> usize {
        self.moves_made()
    }

    fn prompt(&self) -> Text {
        self.game().prompt()
    }

    fn offers(&self) -> Vec<Offer> {
        let offer = |choice: R::Move| Offer {
            notation: choice.to_string(),
            label: self.game().describe(choice),
            gesture: self.game().gesture(choice),
        };
        self.legal().into_iter().map(offer).collect()
    }

    fn play(&mut self, notation: &str) -> Result<(), Refusal> {
        let unread = |_| Refusal {
            reason: msg!("table.not-a-move", text = notation),
            ..self.refuse((None, None))
        };
        let choice = notation.parse().map_err(unread)?;
        self.play(choice)
    }

    fn refuse(&self, gesture: Gesture) -> Refusal {
        self.game().refuse(gesture)
    }

    fn board(&self, seat: Seat) -> Board {
        View::of(self.game(), seat).world().clone().board()
    }

    fn picture(&self, seat: Seat) -> Vec<Text> {
        View::of(self.game(), seat).world().picture(seat)
    }

    fn ponder(&self, bot: Player) -> Option<Box<dyn FnOnce() -> String + Send>> {
        let Status::ToMove(seat) = self.game().status() else { return None };
        let (view, legal) = (View::of(self.game(), seat), self.legal());
        let mut dice = bot::dice_for(Dice::derive(self.seed(), self.moves_made() as u64));
        Some(Box::new(move || bot::choose(bot, || view, &legal, &mut dice).to_string()))
    }

    fn rewind(&mut self, moves: usize) {
        self.rewind(moves);
    }

    fn take_back(&mut self) -> bool {
        self.last_decision().map(|moves| self.rewind(moves)).is_some()
    }

    fn replay(&self) -> Replay {
        self.replay()
    }
}

pub(super) fn simulate<R: Strategy>(
    prepared: &R::Prepared,
    bots: [Player; 2],
    first: Seat,
    seed: u64,
    mut note: impl FnMut(R::Move),
) -> Record {
    let (mut game, mut moves) = (R::start(prepared, Some(first), seed, &mut Log::silent()), 0);
    let outcome = bot::play_out(&mut game, bots, &mut bot::dice_for(seed), |choice| {
        moves += 1;
        note(choice);
    });
    Record { outcome, moves, sides: Seat::BOTH.map(|seat| game.summary(seat)) }
}
