//! Stepping through a replay, from either seat.

use super::{LogLine, LogUpdate, MatchInfo, PendingHint, RefereedGame, Update};
use crate::model::Result;
use crate::referee::{Player, Replay, Seat, Status};

pub struct ReplayPlayer {
    game: RefereedGame,
    moves: Vec<String>,
    conceded: Option<Seat>,
    viewer: Seat,
    lines_sent: usize,
}

impl ReplayPlayer {
    /// For a game that has been played through to the end of its replay.
    pub fn new(game: RefereedGame) -> Self {
        let Replay { moves, conceded, .. } = game.replay();
        Self { moves, conceded, game, viewer: Seat::A, lines_sent: 0 }
    }

    pub fn info(&self) -> MatchInfo {
        self.game.info()
    }

    pub fn length(&self) -> usize {
        self.moves.len()
    }

    pub fn moves_made(&self) -> usize {
        self.game.moves_made()
    }

    /// Shows the position after so many moves.
    pub fn seek(&mut self, moves: usize) -> Result<Update> {
        self.game.seek(&self.moves, moves)?;
        if let Some(seat) = self.conceded.filter(|_| moves >= self.length()) {
            self.game.state.concede(seat);
        }
        let log = self.game.state.log();
        let kept = self.lines_sent.min(log.len());
        self.lines_sent = log.len();
        Ok(Update::Position {
            log: LogUpdate { kept, new: log[kept..].iter().map(LogLine::from).collect() },
            view: self.game.view(self.viewer, kept, Vec::new()).into(),
        })
    }

    /// Turns the table to the seat that is to move, with its moves on offer, and gives a hint for it.
    pub fn consider(&mut self) -> Option<(Update, PendingHint)> {
        let Status::ToMove(seat) = self.game.status() else { return None };
        self.viewer = seat;
        let log = LogUpdate { kept: self.lines_sent, new: Vec::new() };
        let view = self.game.view(seat, self.lines_sent, self.game.state.offers(seat));
        Some((Update::Position { log, view: view.into() }, self.game.state.hint(seat)))
    }

    /// The game so far, for the viewer to play on. The other seat keeps its bot, or gets `greedy`.
    pub fn branch(&self) -> Replay {
        let mut replay = Replay { conceded: None, ..self.game.replay() };
        let seat = if replay.setup.goldfish { Seat::A } else { self.viewer };
        replay.players[seat] = Player::Person;
        if replay.players[seat.other()] == Player::Person {
            replay.players[seat.other()] = Player::Greedy;
        }
        replay
    }

    pub fn switch_sides(&mut self) -> Result<Update> {
        self.viewer = self.viewer.other();
        self.seek(self.moves_made())
    }
}
