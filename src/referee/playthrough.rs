//! One game in progress, with its history: checked moves, take-back and the replay.

use std::sync::Arc;

use super::{
    Gesture, Log, LogEntry, Narrator, Outcome, Player, Refusal, Replay, Seat, Setup, Status, View,
};
use crate::model::{Dice, Result, bail, error, msg};

/// Stands for the rule that ended a game which a player gave up.
const CONCEDED: &str = "conceded";

pub struct Decision<R: Narrator> {
    /// How many moves had been made.
    pub after: usize,
    pub view: View<R>,
    pub legal: Vec<R::Move>,
    pub played: R::Move,
}

pub struct Playthrough<R: Narrator> {
    setup: Arc<Setup>,
    prepared: Arc<R::Prepared>,
    players: [Player; 2],
    first: Option<Seat>,
    seed: u64,
    moves: Vec<R::Move>,
    /// How many moves had been made when the one under way began.
    began: usize,
    /// By each seat.
    moves_by: [usize; 2],
    conceded: Option<Seat>,
    game: R,
    log: Log,
}

impl<R: Narrator> Playthrough<R> {
    pub fn new(setup: Setup, players: [Player; 2], first: Option<Seat>, seed: u64) -> Result<Self> {
        let prepared = R::prepare(&setup)?;
        Ok(Self::of_prepared(setup, prepared, players, first, seed))
    }

    /// `prepared` must have been made from `setup`.
    pub fn of_prepared(
        setup: Setup,
        prepared: R::Prepared,
        players: [Player; 2],
        first: Option<Seat>,
        seed: u64,
    ) -> Self {
        let mut log = Log::kept();
        let game = R::start(&prepared, first, seed, &mut log);
        Self {
            setup: Arc::new(setup),
            prepared: Arc::new(prepared),
            players,
            first,
            seed,
            moves: Vec::new(),
            began: 0,
            moves_by: [0; 2],
            conceded: None,
            game,
            log,
        }
    }

    /// Plays a replay through, checking every move.
    pub fn resume(replay: &Replay) -> Result<Self> {
        if replay.rules_version != R::RULES_VERSION {
            bail!("table.other-rules");
        }
        let mut table = Self::new(replay.setup.clone(), replay.players, replay.first, replay.seed)?;
        for (written, number) in replay.moves.iter().zip(1_usize..) {
            let made = written.parse().ok().and_then(|choice| table.play(choice).ok());
            made.ok_or_else(|| error!("table.bad-move", number = number, text = written))?;
        }
        if let Some(seat) = replay.conceded {
            table.concede(seat);
        }
        Ok(table)
    }

    pub fn game(&self) -> &R {
        &self.game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn players(&self) -> [Player; 2] {
        self.players
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn log(&self) -> &[LogEntry] {
        self.log.entries()
    }

    pub fn moves_made(&self) -> usize {
        self.moves.len()
    }

    pub fn moves_by(&self, seat: Seat) -> usize {
        self.moves_by[seat]
    }

    /// In the referee's notation.
    pub fn moves(&self) -> Vec<String> {
        self.moves.iter().map(ToString::to_string).collect()
    }

    pub fn status(&self) -> Status {
        let conceded = |seat: Seat| {
            Status::Over(Outcome { winner: Some(seat.other()), rule: CONCEDED.into() })
        };
        self.conceded.map_or_else(|| self.game.status(), conceded)
    }

    /// It does nothing once the game is over.
    pub fn concede(&mut self, seat: Seat) {
        if let Status::ToMove(_) = self.status() {
            self.conceded = Some(seat);
            self.log
                .say(CONCEDED, || msg!("table.concedes", side = self.setup.names()[seat].clone()));
        }
    }

    pub fn legal(&self) -> Vec<R::Move> {
        let mut moves = Vec::new();
        if self.conceded.is_none() {
            self.game.legal(&mut moves);
        }
        moves
    }

    /// Makes the move if it is legal; otherwise nothing changes.
    pub fn play(&mut self, choice: R::Move) -> Result<(), Refusal> {
        if !self.legal().contains(&choice) {
            return Err(self.refuse(self.game.gesture(choice)));
        }
        self.record(choice);
        Ok(())
    }

    /// Why no legal move has this gesture. It is worded from the mover's view, so that it gives no
    /// hidden card away.
    pub fn refuse(&self, gesture: Gesture) -> Refusal {
        match self.game.status() {
            Status::ToMove(seat) => View::of(&self.game, seat).world().refuse(gesture),
            Status::Over(_) => self.game.refuse(gesture),
        }
    }

    #[cfg(test)]
    pub fn redealt(&self, seat: Seat, seed: u64) -> Self {
        let mut game = self.game.clone();
        game.redeal(seat, &mut Dice::new(seed));
        Self {
            setup: Arc::clone(&self.setup),
            prepared: Arc::clone(&self.prepared),
            moves: self.moves.clone(),
            log: self.log.clone(),
            game,
            ..*self
        }
    }

    fn record(&mut self, choice: R::Move) {
        if !self.game.is_midway() {
            self.began = self.moves.len();
        }
        if let Status::ToMove(seat) = self.game.status() {
            self.moves_by[seat] += 1;
        }
        self.log.next_move();
        self.game.apply(choice, &mut self.log);
        self.moves.push(choice);
    }

    /// Goes back to just after the first `count` moves, by playing them again.
    pub fn rewind(&mut self, count: usize) {
        let moves = std::mem::take(&mut self.moves);
        self.moves_by = [0; 2];
        self.conceded = None;
        self.log = Log::kept();
        self.game = R::start(&self.prepared, self.first, self.seed, &mut self.log);
        for choice in moves.into_iter().take(count) {
            self.record(choice);
        }
    }

    /// Goes back to before what the mover is partway through.
    pub fn cancel(&mut self) {
        if self.game.is_midway() {
            self.rewind(self.began);
        }
    }

    /// How many moves had been made when one of these seats last had a real choice.
    pub fn last_decision(&self, seats: [bool; 2]) -> Option<usize> {
        let mut game = R::start(&self.prepared, self.first, self.seed, &mut Log::silent());
        let mut latest = None;
        let mut legal = Vec::new();
        for (count, &choice) in self.moves.iter().enumerate() {
            legal.clear();
            game.legal(&mut legal);
            if legal.len() > 1 && matches!(game.status(), Status::ToMove(seat) if seats[seat]) {
                latest = Some(count);
            }
            game.apply(choice, &mut Log::silent());
        }
        latest
    }

    /// Whether the moves after the first `count` have shown a seat a card, or how chance fell.
    pub fn has_revealed_since(&self, count: usize, seat: Seat) -> bool {
        /// A guess at the hidden cards may happen to be right.
        const GUESSES: u64 = 12;
        let (before, since) = self.moves.split_at(count.min(self.moves.len()));
        let mut game = R::start(&self.prepared, self.first, self.seed, &mut Log::silent());
        for &choice in before {
            game.apply(choice, &mut Log::silent());
        }
        let start = View::of(&game, seat);
        let after = |world: &mut R, choice| {
            world.apply(choice, &mut Log::silent());
            View::of(world, seat).world().picture(seat)
        };
        let shown: Vec<_> = since.iter().map(|&choice| after(&mut game, choice)).collect();
        let ends_otherwise = |guess| {
            let mut world = start.sample(&mut Dice::new(guess));
            since.iter().zip(&shown).any(|(&made, shown)| {
                let mut legal = Vec::new();
                world.legal(&mut legal);
                // The other seat's move may name a hidden card. Any that looks the same will do.
                let is_own = world.status() == Status::ToMove(seat);
                legal.retain(|&choice| choice == made || !is_own);
                legal.sort_by_key(|&choice| choice != made);
                let alike = legal.into_iter().find_map(|choice| {
                    let mut next = world.clone();
                    (after(&mut next, choice) == *shown).then_some(next)
                });
                alike.map(|next| world = next).is_none()
            })
        };
        (0..GUESSES).any(ends_otherwise)
    }

    /// Each position in which a seat had a choice, as that seat saw it.
    pub fn decisions(&self, seat: Seat) -> Vec<Decision<R>> {
        let mut game = R::start(&self.prepared, self.first, self.seed, &mut Log::silent());
        let mut decisions = Vec::new();
        for (after, &played) in self.moves.iter().enumerate() {
            let mut legal = Vec::new();
            game.legal(&mut legal);
            if legal.len() > 1 && game.status() == Status::ToMove(seat) {
                decisions.push(Decision { after, view: View::of(&game, seat), legal, played });
            }
            game.apply(played, &mut Log::silent());
        }
        decisions
    }

    pub fn replay(&self) -> Replay {
        Replay {
            shoebox_replay: Replay::FORMAT,
            rules_version: R::RULES_VERSION,
            setup: Setup::clone(&self.setup),
            players: self.players,
            first: self.first,
            seed: self.seed,
            moves: self.moves(),
            conceded: self.conceded,
            log: self.log().to_vec(),
        }
    }
}
