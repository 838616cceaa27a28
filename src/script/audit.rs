//! Playing a scripted game at random, to find what its author got wrong.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::prepared::Prepared;
use super::state::Waiting;
use super::usage::{NameUsage, UsageRecorder};
use super::{Move, ScriptedGame, interpreter};
use crate::bot::{self, Strategy};
use crate::model::{Dice, Error, Result, Text, bail};
use crate::referee::board::Viewpoint;
use crate::referee::{
    CardIndex, Log, Narrator, Player, Playthrough, Referee, Replay, Seat, Setup, Status, View,
};
use crate::table::ZoneId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Errors, the wording, endless games, lost cards and leaks.
    Usual,
    /// Also the board, the ratings, and whether a fresh interpreter plays the same game.
    Thorough,
}

pub struct Audit {
    setup: Setup,
    prepared: Arc<Prepared>,
    /// The cards that have been in play, or that an action was taken with.
    pub used: BTreeSet<CardIndex>,
    pub moves: u64,
}

fn legal(game: &ScriptedGame) -> Vec<Move> {
    let mut moves = Vec::new();
    game.legal(&mut moves);
    moves
}

/// Each card's line, wherever it is.
fn inventory(game: &ScriptedGame) -> Vec<usize> {
    let table = game.table();
    let own =
        |seat| table.zones(seat).filter(move |&zone| table[zone].seat.is_some() || !seat.is_far());
    let zones = table.seats().flat_map(own).chain([ZoneId::PLAY]);
    let mut lines: Vec<_> = zones
        .flat_map(|zone| &table[zone].pieces)
        .filter(|&&piece| !table[piece].is_token)
        .map(|&piece| table.line(piece))
        .collect();
    lines.sort_unstable();
    lines
}

/// What a seat is offered and told must be the same whatever the cards that it has not seen.
fn require_no_leak(game: &ScriptedGame, seat: Seat, dice: &mut Dice) -> Result<()> {
    let mut world = game.clone();
    world.redeal(seat, dice);
    for side in Seat::BOTH {
        let [real, imagined] = [game, &world].map(|game| Text::list(game.caption(side)));
        if real != imagined && game.failure().is_none() {
            bail!("script.caption-leaks", real = real, imagined = imagined);
        }
    }
    if matches!(world.state.waiting, Waiting::Menu(..)) {
        Arc::make_mut(&mut world.state).waiting = Waiting::Nothing;
        world.advance(&mut Log::silent());
    }
    let real = legal(game);
    let imagined = legal(&world);
    let is_odd = |choice: &&Move| real.contains(choice) != imagined.contains(choice);
    match real.iter().chain(&imagined).find(is_odd) {
        Some(&odd) if game.failure().is_none() => {
            bail!("script.menu-leaks", what = game.describe(odd))
        }
        _ => Ok(()),
    }
}

impl Audit {
    pub fn new(setup: &Setup) -> Result<Self> {
        let prepared = Prepared::new(setup, Some(UsageRecorder::default()))?;
        Ok(Self { setup: setup.clone(), prepared, used: BTreeSet::new(), moves: 0 })
    }

    /// What the scripts have been seen to do.
    pub fn take_usage(&self) -> NameUsage {
        self.prepared
            .recorder
            .as_ref()
            .map(|recorder| std::mem::take(&mut *recorder.usage()))
            .unwrap_or_default()
    }

    /// An error comes with the game as far as it went.
    pub fn play(
        &mut self,
        seed: u64,
        bot: Player,
        depth: Depth,
    ) -> Result<(), (Error, Option<Box<Replay>>)> {
        let mut made = Vec::new();
        self.play_noting(seed, bot, depth, &mut made)
            .map_err(|error| (error, self.replay(seed, bot, &made)))
    }

    fn replay(&self, seed: u64, bot: Player, moves: &[Move]) -> Option<Box<Replay>> {
        // The check has told already what the scripts print.
        let mut game = Playthrough::<ScriptedGame>::of_prepared(
            self.setup.clone(),
            Arc::clone(&self.prepared),
            [bot; 2],
            None,
            seed,
        );
        let usage = self.take_usage();
        let played = moves.iter().try_for_each(|&choice| game.play(choice));
        *self.prepared.recorder.as_ref()?.usage() = usage;
        played.ok().map(|()| game.replay().into())
    }

    fn play_noting(
        &mut self,
        seed: u64,
        bot: Player,
        depth: Depth,
        made: &mut Vec<Move>,
    ) -> Result<()> {
        let mut log = Log::kept();
        let mut game = ScriptedGame::start(&self.prepared, None, seed, &mut log);
        let brought = inventory(&game);
        let mut dice = bot::dice_for(seed);
        while let Status::ToMove(seat) = game.status() {
            require_no_leak(&game, seat, &mut dice)?;
            let moves = legal(&game);
            if depth == Depth::Thorough {
                Self::try_everything(&game, seat, &moves);
            }
            let choice = bot::decide(bot, &game, seat, &moves, &mut dice);
            let with = game.offer_of(choice).and_then(|offer| offer.card).into_iter();
            let in_play = game.table()[ZoneId::PLAY].pieces.iter().copied();
            self.used.extend(with.chain(in_play).filter_map(|piece| game.card(piece)));
            game.apply(choice, &mut log);
            made.push(choice);
            self.moves += 1;
        }
        game.summary(Seat::A);
        if let Some(failure) = game.failure() {
            return Err(failure.clone());
        }
        if inventory(&game) != brought {
            bail!("script.lost-cards");
        }
        if depth == Depth::Thorough && !self.repeats(&game, made, &mut dice) {
            bail!("script.keeps-state");
        }
        Ok(())
    }

    /// Calls all that a person or a bot might. Whatever fails ends the game.
    fn try_everything(game: &ScriptedGame, seat: Seat, moves: &[Move]) {
        let view = View::of(game, seat);
        view.world().prospects(seat);
        view.world().board(Viewpoint { seat, gestures: &[], news: &[] });
        for &choice in moves {
            view.world().rate(choice);
            view.world().foresee(choice);
        }
        let own = &game.table()[crate::table::SeatId::from(seat)];
        for &piece in [own.hand, ZoneId::PLAY].iter().flat_map(|&zone| &game.table()[zone].pieces) {
            game.refuse(game.gesture(Move::Pick { card: piece.into() }));
        }
    }

    /// Whether the same moves give the same game in an interpreter that is new at the start, and
    /// new again halfway.
    fn repeats(&self, played: &ScriptedGame, moves: &[Move], dice: &mut Dice) -> bool {
        interpreter::forget();
        let mut game =
            ScriptedGame::start(&self.prepared, None, played.shared.seed, &mut Log::silent());
        let halfway = dice.below(moves.len());
        for (at, choice) in moves.iter().enumerate() {
            if at == halfway {
                interpreter::forget();
            }
            if !legal(&game).contains(choice) {
                return false;
            }
            game.apply(*choice, &mut Log::silent());
        }
        game == *played
    }
}
