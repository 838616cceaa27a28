//! Odds and simulated games for stored decks. It loads them from the library and hands them to `lab`.

mod odds;
mod sealed;

use std::time::Duration;

pub use odds::{OddsAnswer, OddsQuestion};

use crate::games;
use crate::input;
use crate::lab::{
    Batch, CheckFindings, Comparison, Estimate, HandScore, Opposition, Proposal, RefereeCheck,
    Stop, Tuning, Worth,
};
use crate::library::{Library, Matchup};
use crate::model::{GameId, PrintingId, Progress, Result, bail, error};
use crate::referee::{CardIndex, Seat};
use crate::rules::{LegalDeck, Rulebook, Stock};

/// Every deck against every other. Rows are in the order of their overall score.
#[derive(Debug, Clone)]
pub struct League {
    pub decks: Vec<String>,
    pub overall: Vec<Estimate>,
    /// The row's score against the column.
    pub scores: Vec<Vec<Option<Estimate>>>,
}

/// Whom a deck is measured against.
#[derive(Debug, Clone, PartialEq)]
pub enum Against {
    /// The game's other playable decks or, if there are none, the deck itself.
    TheField,
    Decks(Vec<String>),
    Goldfish,
}

#[derive(Debug, Clone)]
pub struct TuneRequest {
    pub deck: String,
    pub against: Against,
    pub swaps: u32,
    pub owned_only: bool,
    pub locked: Vec<String>,
    pub budget: Duration,
    pub rounds: Option<u32>,
    /// The most for one comparison, if not the usual number.
    pub games: Option<u64>,
    pub seed: u64,
}

/// One opening hand, to be tried under the referee.
#[derive(Debug, Clone, PartialEq)]
pub struct HandQuery {
    pub deck: String,
    pub hand: Vec<PrintingId>,
    /// Its position among the game's seats.
    pub seat: usize,
    pub may_mulligan: bool,
    pub games: u64,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub struct Simulations<'a> {
    library: &'a Library,
}

impl<'a> Simulations<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library }
    }
}

impl Simulations<'_> {
    pub fn check_referee(
        &self,
        game: &GameId,
        games: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<CheckFindings> {
        RefereeCheck::run(&self.library.catalogue(game)?, games, seed, progress)
    }

    pub fn batch(&self, matchup: &Matchup) -> Result<Batch> {
        Ok(Batch {
            setup: self.library.play().setup(matchup)?,
            bots: matchup.players,
            games: matchup.games,
            seed: matchup.seed,
        })
    }

    /// Plays the matchup, and then `other` in place of its deck, on the same seeds.
    pub fn compare(
        &self,
        matchup: &Matchup,
        other: &str,
        stop: Stop,
        progress: &Progress,
    ) -> Result<Comparison> {
        let batch = self.batch(matchup)?;
        let second =
            self.library.play().setup(&Matchup { deck: other.into(), ..matchup.clone() })?;
        if batch.setup.game.id != second.game.id {
            bail!("table.two-games", one = &matchup.deck, other = other);
        }
        batch.compare(second, stop, progress)
    }

    /// As [`Self::compare`], against several decks in turn. Neither of the two is in the game's own field.
    pub fn compare_against(
        &self,
        matchup: &Matchup,
        other: &str,
        against: &Against,
        stop: Stop,
        progress: &Progress,
    ) -> Result<Comparison> {
        let legal = |name| self.library.decks().legal(self.library.decks().id_of(name)?);
        let decks = [legal(&matchup.deck)?, legal(other)?];
        let mut field = self.opposition(&decks[0], against)?;
        if *against == Against::TheField && field.decks.len() > 1 {
            field.decks.retain(|deck| deck.deck().id != decks[1].deck().id);
        }
        field.options = self.batch(matchup)?.setup.options;
        field.compare(decks.each_ref(), matchup.games, matchup.seed, stop, progress)
    }

    /// `matchup` gives the bots, the seed, and the games for each pair.
    pub fn league(
        &self,
        decks: &[String],
        matchup: &Matchup,
        progress: &Progress,
    ) -> Result<League> {
        if decks.len() < 2 {
            bail!("lab.too-few-decks");
        }
        for deck in decks {
            self.library.play().require_playable(deck).map_err(|error| error.in_file(deck))?;
        }
        let pairs: Vec<_> =
            (0..decks.len()).flat_map(|a| (a + 1..decks.len()).map(move |b| (a, b))).collect();
        progress.expect(matchup.games.saturating_mul(pairs.len() as u64));
        let mut points = vec![vec![None; decks.len()]; decks.len()];
        for (a, b) in pairs {
            let report = self
                .batch(&Matchup {
                    deck: decks[a].clone(),
                    against: Some(decks[b].clone()),
                    ..matchup.clone()
                })?
                .run(progress)?;
            let earned = |wins: u64| Some(wins as f64 + report.draws as f64 / 2.0);
            points[a][b] = earned(report.wins[Seat::A]);
            points[b][a] = earned(report.wins[Seat::B]);
        }
        let total = |deck: usize| points[deck].iter().flatten().sum::<f64>();
        let mut order: Vec<_> = (0..decks.len()).collect();
        order.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
        Ok(League {
            decks: order.iter().map(|&deck| decks[deck].clone()).collect(),
            overall: order
                .iter()
                .map(|&deck| Estimate::share(total(deck), matchup.games * (decks.len() as u64 - 1)))
                .collect(),
            scores: order
                .iter()
                .map(|&a| {
                    order
                        .iter()
                        .map(|&b| points[a][b].map(|points| Estimate::share(points, matchup.games)))
                        .collect()
                })
                .collect(),
        })
    }

    fn opposition(&self, deck: &LegalDeck, against: &Against) -> Result<Opposition> {
        const LARGEST_FIELD: usize = 8;
        let name = &deck.deck().name;
        let game = &deck.deck().game;
        let mut names = match against {
            Against::Goldfish => Vec::new(),
            Against::Decks(names) => names.clone(),
            Against::TheField => {
                let others = self
                    .library
                    .decks()
                    .all(Some(game))?
                    .into_iter()
                    .map(|other| other.name)
                    .filter(|other| other != name);
                others
                    .filter(|other| self.library.play().require_playable(other).is_ok())
                    .take(LARGEST_FIELD)
                    .collect()
            }
        };
        if names.is_empty() && *against != Against::Goldfish {
            names.push(name.clone());
        }
        let decks = names
            .iter()
            .map(|name| self.library.decks().legal(self.library.decks().id_of(name)?))
            .collect::<Result<_>>()?;
        Ok(Opposition { decks, options: self.library.play().options(game)? })
    }

    pub fn worth(
        &self,
        deck: &str,
        against: &Against,
        games: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<Worth> {
        let deck = self.library.decks().legal(self.library.decks().id_of(deck)?)?;
        let book = Rulebook::of(deck.cards())?;
        Worth::of(
            &deck,
            book.format_of(deck.deck())?,
            &self.opposition(&deck, against)?,
            games,
            seed,
            progress,
        )
    }

    pub fn tune(&self, request: &TuneRequest, progress: &Progress) -> Result<Proposal> {
        let (field, owned, deck) = self.library.snapshot(|| {
            let deck = self.library.decks().legal(self.library.decks().id_of(&request.deck)?)?;
            Ok((
                self.opposition(&deck, &request.against)?,
                self.library.at_hand(&deck.deck().game)?,
                deck,
            ))
        })?;
        let cards = deck.cards();
        let book = Rulebook::of(deck.cards())?;
        let locked = request
            .locked
            .iter()
            .map(|typed| input::find_card(cards, typed).map(|row| cards.name(row).to_owned()))
            .collect::<Result<Vec<_>>>()?;
        let tuning = Tuning {
            deck: &deck,
            format: book.format_of(deck.deck())?,
            field: &field,
            swaps: request.swaps,
            stock: Stock {
                owned: request.owned_only.then_some(&owned),
                hide_unofficial: self.library.settings().preferences()?.hide_practice,
            },
            locked: &locked,
            budget: request.budget,
            games: request
                .games
                .unwrap_or(games::require_ruleset(&cards.game)?.description().games_to_tune_with()),
            rounds: request.rounds,
            seed: request.seed,
        };
        tuning.run(progress)
    }

    pub fn score_hand(&self, hand_query: &HandQuery) -> Result<HandScore> {
        let mirror = Matchup {
            against: Some(hand_query.deck.clone()),
            ..Matchup::against_goldfish(&hand_query.deck)
        };
        let setup = self.batch(&mirror)?.setup;
        let cards = self.library.catalogue(&setup.game.id)?;
        let mut left = setup.draw_pile(Seat::A);
        let mut take = |id: &PrintingId| -> Option<CardIndex> {
            let card = cards.card(cards.row(*id)?);
            Some(left.swap_remove(left.iter().position(|held| setup.cards[held.index()] == card)?))
        };
        let hand: Vec<_> = hand_query
            .hand
            .iter()
            .map(&mut take)
            .collect::<Option<_>>()
            .ok_or_else(|| error!("hands.not-of-deck"))?;
        HandScore::of(
            &setup,
            &hand,
            Seat::BOTH[hand_query.seat.min(1)],
            hand_query.may_mulligan,
            hand_query.seed,
            hand_query.games,
        )
    }
}
