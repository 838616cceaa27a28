//! A referee as the rest of the program meets it, whichever game it is for.

use std::marker::PhantomData;
use std::sync::Arc;

use super::{MatchSetup, RefereedGame};
use crate::bot::{self, Strategy};
use crate::effect::EffectLanguage;
use crate::model::{Card, Catalogue, Deck, Game, Placement, Result, Text};
use crate::referee::{
    CardIndex, Description, Log, Narrator, Outcome, Player, Playthrough, Replay, Seat, Setup,
    SideSummary, Status,
};

/// Plays one game between two bots: the seat that goes first, and the seed. It fails if a script does.
pub type Simulator = Box<dyn Fn([Player; 2], Seat, u64) -> Result<GameRecord> + Send + Sync>;

/// How one simulated game went.
#[derive(Debug, Clone)]
pub struct GameRecord {
    pub outcome: Outcome,
    pub moves: u64,
    pub sides: [SideSummary; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HandDecision {
    Keep,
    Mulligan,
}

/// The hand that seat A is dealt in every game, and what it does with it.
#[derive(Debug, Clone)]
pub struct FixedHand {
    pub hand: Vec<CardIndex>,
    pub decision: HandDecision,
}

pub trait Ruleset: Send + Sync {
    fn description(&self) -> &Description;

    /// The language of its cards' effects, if they have one.
    fn effects(&self) -> Option<&'static dyn EffectLanguage>;

    /// Points at whatever is wrong with a card's effect.
    fn check_effect(&self, card: &Card, cards: &Catalogue) -> Result<()> {
        self.effects().map_or(Ok(()), |language| language.outline(card, cards).map(drop))
    }

    fn suggest_lineup(&self, deck: &Deck, cards: &Catalogue) -> Vec<Placement>;

    /// What keeps a deck's line-up from being used, if anything does.
    fn lineup_fault(&self, deck: &Deck, cards: &Catalogue) -> Option<Text>;

    fn start(&self, match_setup: MatchSetup) -> Result<RefereedGame>;

    /// Plays a replay through, checking every move.
    fn resume(&self, replay: &Replay) -> Result<RefereedGame>;

    fn arena(&self, setup: &Setup) -> Result<Simulator> {
        self.arena_from(setup, None)
    }

    fn arena_from(&self, setup: &Setup, opener: Option<FixedHand>) -> Result<Simulator>;

    /// The game that an arena plays with these bots, first seat and seed, written down.
    fn rerun(&self, setup: Setup, bots: [Player; 2], first: Seat, seed: u64) -> Result<Replay>;
}

/// A referee's state machine, with all that the program needs of it.
pub trait Playable: Narrator + Strategy {
    /// The move that sends an opening hand back, in a game that has one.
    const MULLIGAN: Option<Self::Move> = None;

    const EFFECTS: Option<&'static dyn EffectLanguage> = None;

    /// Exchanges the opening hand that a seat has just been dealt for this one.
    fn give_hand(&mut self, seat: Seat, hand: &[CardIndex]);

    fn description(game: &Game) -> Arc<Description>;

    fn suggest_lineup(_: &Deck, _: &Catalogue) -> Vec<Placement> {
        Vec::new()
    }

    fn lineup_fault(_: &Deck, _: &Catalogue) -> Option<Text> {
        None
    }
}

/// The [`Ruleset`] of a [`Playable`].
pub struct RulesetOf<R> {
    description: Arc<Description>,
    referee: PhantomData<R>,
}

impl<R: Playable> RulesetOf<R> {
    pub fn of(game: &Game) -> Arc<dyn Ruleset> {
        Arc::new(Self { description: R::description(game), referee: PhantomData })
    }
}

impl<R: Playable> Ruleset for RulesetOf<R> {
    fn description(&self) -> &Description {
        &self.description
    }

    fn effects(&self) -> Option<&'static dyn EffectLanguage> {
        R::EFFECTS
    }

    fn suggest_lineup(&self, deck: &Deck, cards: &Catalogue) -> Vec<Placement> {
        R::suggest_lineup(deck, cards)
    }

    fn lineup_fault(&self, deck: &Deck, cards: &Catalogue) -> Option<Text> {
        R::lineup_fault(deck, cards)
    }

    fn start(
        &self,
        MatchSetup { mut setup, players, first, seed }: MatchSetup,
    ) -> Result<RefereedGame> {
        setup.options.state_defaults(&self.description.options);
        Ok(RefereedGame::new(
            Playthrough::<R>::new(setup, players, first, seed)?,
            &self.description,
        ))
    }

    fn resume(&self, replay: &Replay) -> Result<RefereedGame> {
        let mut replay = replay.clone();
        replay.setup.options.state_former_values(&self.description.options);
        Ok(RefereedGame::new(Playthrough::<R>::resume(&replay)?, &self.description))
    }

    fn arena_from(&self, setup: &Setup, opener: Option<FixedHand>) -> Result<Simulator> {
        let prepared = R::prepare(setup)?;
        Ok(Box::new(move |bots, first, seed| {
            let mut game = R::start(&prepared, Some(first), seed, &mut Log::silent());
            if let Some(opener) = &opener {
                open_with(&mut game, opener, seed);
            }
            simulate(game, bots, seed, |_| ())
        }))
    }

    fn rerun(&self, mut setup: Setup, bots: [Player; 2], first: Seat, seed: u64) -> Result<Replay> {
        setup.options.state_defaults(&self.description.options);
        let mut moves = Vec::new();
        let start = R::start(&R::prepare(&setup)?, Some(first), seed, &mut Log::silent());
        simulate(start, bots, seed, |choice| moves.push(choice))?;
        let mut game = Playthrough::<R>::new(setup, bots, Some(first), seed)?;
        moves.into_iter().try_for_each(|choice| game.play(choice)).map_err(Text::from)?;
        Ok(game.replay())
    }
}

/// Lets `greedy` play until seat A has its hand, and has kept it or sent it back.
fn open_with<R: Playable>(game: &mut R, opener: &FixedHand, seed: u64) {
    let mut is_dealt = false;
    let mut dice = bot::dice_for(seed);
    let mut legal = Vec::new();
    while let Status::ToMove(seat) = game.status() {
        if !is_dealt && !game.summary(Seat::A).hand.is_empty() {
            game.give_hand(Seat::A, &opener.hand);
            is_dealt = true;
        }
        legal.clear();
        game.legal(&mut legal);
        let is_deciding = is_dealt && seat == Seat::A;
        if is_deciding {
            if !R::MULLIGAN.is_some_and(|mulligan| legal.contains(&mulligan)) {
                return;
            }
            legal.retain(|&choice| {
                (Some(choice) == R::MULLIGAN) == (opener.decision == HandDecision::Mulligan)
            });
        }
        game.apply(bot::decide(Player::Greedy, game, seat, &legal, &mut dice), &mut Log::silent());
        if is_deciding {
            return;
        }
    }
}

fn simulate<R: Strategy>(
    mut game: R,
    bots: [Player; 2],
    seed: u64,
    mut note: impl FnMut(R::Move),
) -> Result<GameRecord> {
    let mut moves = 0;
    let outcome = bot::play_out(&mut game, bots, &mut bot::dice_for(seed), |choice| {
        moves += 1;
        note(choice);
    });
    let sides = Seat::BOTH.map(|seat| game.summary(seat));
    game.failure().cloned().map_or(Ok(GameRecord { outcome, moves, sides }), Err)
}
