//! A referee as the rest of the program meets it, whichever game it is for.

use std::marker::PhantomData;

use super::{Host, Seating};
use crate::bot::{self, Strategy};
use crate::model::{Card, Catalogue, Deck, Placement, Result, Text};
use crate::referee::{
    Description, Log, Narrator, Outcome, Player, Playthrough, Replay, Seat, Setup, Summary,
};

/// Plays one game between two bots: the seat that goes first, and the seed.
pub type Arena = Box<dyn Fn([Player; 2], Seat, u64) -> Record + Send + Sync>;

/// How one simulated game went.
#[derive(Debug, Clone)]
pub struct Record {
    pub outcome: Outcome,
    pub moves: u64,
    pub sides: [Summary; 2],
}

pub trait Ruleset: Send + Sync {
    fn description(&self) -> &Description;

    fn check_effect(&self, card: &Card, cards: &Catalogue) -> Result<()>;

    fn suggest_lineup(&self, deck: &Deck, cards: &Catalogue) -> Vec<Placement>;

    /// What keeps a deck's line-up from being used, if anything does.
    fn lineup_fault(&self, deck: &Deck, cards: &Catalogue) -> Option<Text>;

    fn host(&self, seating: Seating) -> Result<Host>;

    fn resume(&self, replay: &Replay) -> Result<Host>;

    fn arena(&self, setup: &Setup) -> Result<Arena>;

    /// The game that an arena plays with these bots, first seat and seed, written down.
    fn rerun(&self, setup: Setup, bots: [Player; 2], first: Seat, seed: u64) -> Result<Replay>;
}

/// A referee that is written in Rust.
pub trait Playable: Narrator + Strategy {
    fn description() -> &'static Description;

    fn check_effect(card: &Card, cards: &Catalogue) -> Result<()>;

    fn suggest_lineup(_: &Deck, _: &Catalogue) -> Vec<Placement> {
        Vec::new()
    }

    fn lineup_fault(_: &Deck, _: &Catalogue) -> Option<Text> {
        None
    }
}

/// The [`Ruleset`] of a [`Playable`].
pub struct Compiled<R>(pub PhantomData<R>);

impl<R: Playable> Ruleset for Compiled<R> {
    fn description(&self) -> &Description {
        R::description()
    }

    fn check_effect(&self, card: &Card, cards: &Catalogue) -> Result<()> {
        R::check_effect(card, cards)
    }

    fn suggest_lineup(&self, deck: &Deck, cards: &Catalogue) -> Vec<Placement> {
        R::suggest_lineup(deck, cards)
    }

    fn lineup_fault(&self, deck: &Deck, cards: &Catalogue) -> Option<Text> {
        R::lineup_fault(deck, cards)
    }

    fn host(&self, seating: Seating) -> Result<Host> {
        Host::new::<R>(seating)
    }

    fn resume(&self, replay: &Replay) -> Result<Host> {
        Host::resume::<R>(replay)
    }

    fn arena(&self, setup: &Setup) -> Result<Arena> {
        let prepared = R::prepare(setup)?;
        Ok(Box::new(move |bots, first, seed| simulate::<R>(&prepared, bots, first, seed, |_| ())))
    }

    fn rerun(&self, setup: Setup, bots: [Player; 2], first: Seat, seed: u64) -> Result<Replay> {
        let mut moves = Vec::new();
        simulate::<R>(&R::prepare(&setup)?, bots, first, seed, |choice| moves.push(choice));
        let mut game = Playthrough::<R>::new(setup, bots, Some(first), seed)?;
        moves.into_iter().try_for_each(|choice| game.play(choice)).map_err(Text::from)?;
        Ok(game.replay())
    }
}

fn simulate<R: Strategy>(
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
