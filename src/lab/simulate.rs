//! Many games between bots, on all cores. Each game's seed depends only on its number, and tallies
//! are whole numbers, so the result is the same on any number of threads.

use std::collections::BTreeMap;
use std::time::Instant;

use rayon::prelude::*;

use super::{Estimate, Progress};
use crate::games::{Engine, Record, figure_name};
use crate::model::{Dice, Label, Result, Text, bail, msg};
use crate::referee::{Player, Replay, Seat, Setup};

const MOST_GAMES: u64 = 100_000_000;

/// A series of games, with seats alternating.
#[derive(Debug, Clone)]
pub struct Batch {
    pub setup: Setup,
    pub bots: [Player; 2],
    pub games: u64,
    pub seed: u64,
}

/// How often something happened, and the first game in which it did.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Witness {
    pub count: u64,
    pub game: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Histogram {
    pub id: &'static str,
    pub name: Text,
    pub bars: Vec<(u32, Witness)>,
    pub mean: Estimate,
}

/// What one card of the first deck did.
#[derive(Debug, Clone, PartialEq)]
pub struct CardLine {
    pub name: Label,
    /// The deck's score in the games in which it was drawn, and the first of those.
    pub when_drawn: Estimate,
    pub drawn: Witness,
    /// The share of games that ended with it still in hand.
    pub left_in_hand: f64,
}

/// Everything is told from the first deck's side.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    /// Wins and half the draws, as a share.
    pub score: Estimate,
    /// The first seat's share of decided games.
    pub first_seat: Estimate,
    pub mean_score: [f64; 2],
    pub endings: Vec<(Text, Witness)>,
    pub figures: Vec<Histogram>,
    pub cards: Vec<CardLine>,
    /// Cards with text but no script, which played as blanks.
    pub blanks: Vec<Label>,
    pub moves: u64,
    pub seconds: f64,
}

/// Two decks that played the same opponent on the same seeds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub merit: [Estimate; 2],
    /// The second less the first, game by game.
    pub difference: Estimate,
    pub measure: Measure,
}

/// What a deck's merit is measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    WinRate,
    /// Turns to beat the goldfish; fewer is better.
    Turns,
    /// Goals or points against the goldfish.
    Score,
}

/// A goldfish game that is lost counts as won on this turn.
const NEVER: u32 = 25;

impl Measure {
    pub fn of(setup: &Setup) -> Self {
        match Engine::of(&setup.game) {
            _ if !setup.goldfish => Self::WinRate,
            Some(engine) if engine.races() => Self::Turns,
            _ => Self::Score,
        }
    }

    /// Turns a value into one of which more is better.
    pub fn sign(self) -> f64 {
        if self == Self::Turns { -1.0 } else { 1.0 }
    }

    pub(super) fn read(self, record: &Record) -> f64 {
        let own = &record.sides[Seat::A];
        match self {
            Self::WinRate => record.outcome.score(Seat::A),
            Self::Turns => own
                .figures
                .iter()
                .find(|figure| figure.id == "win-turn")
                .map_or(NEVER, |figure| figure.value)
                .into(),
            Self::Score => own.score.into(),
        }
    }

    pub fn show(self, estimate: Estimate) -> Text {
        match self {
            Self::WinRate => estimate.as_percent(),
            Self::Turns => msg!("lab.turns", value = estimate.as_number()),
            Self::Score => msg!("lab.scored", value = estimate.as_number()),
        }
    }
}

impl Comparison {
    pub(super) fn of(measure: Measure, first: &[f64], second: &[f64]) -> Self {
        let mean = |values: &[f64]| Estimate::mean(values.iter().map(|&value| (value, 1)));
        Self {
            merit: [mean(first), mean(second)],
            difference: Estimate::mean(first.iter().zip(second).map(|(a, b)| (b - a, 1))),
            measure,
        }
    }

    /// Whether the 95% interval of the difference leaves out zero.
    pub fn is_real(&self) -> bool {
        self.difference.low > 0.0 || self.difference.high < 0.0
    }

    pub fn verdict(&self) -> Text {
        let difference = self.measure.show(self.difference);
        match (self.is_real(), self.difference.value * self.measure.sign() > 0.0) {
            (false, _) => msg!("lab.no-difference", difference = difference),
            (true, true) => msg!("lab.second-better", difference = difference),
            (true, false) => msg!("lab.first-better", difference = difference),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Ending(Option<Seat>, &'static str),
    Figure(&'static str, u32),
}

#[derive(Clone, Default)]
struct Tally {
    facts: BTreeMap<Fact, Witness>,
    /// For each card: games in which it was drawn, half-points won in those, games left in hand.
    cards: Vec<(Option<Witness>, u64, u64)>,
    first_seat_wins: u64,
    scores: [u64; 2],
    moves: u64,
}

impl Witness {
    fn and(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| Self {
            count: self.count + other.count,
            game: self.game.min(other.game),
        })
    }
}

impl Tally {
    fn note(&mut self, fact: Fact, witness: Witness) {
        self.facts
            .entry(fact)
            .and_modify(|known| *known = known.and(Some(witness)))
            .or_insert(witness);
    }

    fn add(&mut self, game: u64, record: &Record, copies: &[u32]) {
        let (once, own) = (Witness { count: 1, game }, &record.sides[Seat::A]);
        self.note(Fact::Ending(record.outcome.winner, record.outcome.rule), once);
        own.figures
            .iter()
            .for_each(|figure| self.note(Fact::Figure(figure.id, figure.value), once));
        let mut undrawn = vec![0; copies.len()];
        own.undrawn.iter().for_each(|card| undrawn[card.index()] += 1);
        for (card, _) in self
            .cards
            .iter_mut()
            .zip(copies.iter().zip(undrawn))
            .filter(|(_, (copies, undrawn))| *copies > undrawn)
        {
            (card.0, card.1) =
                (Some(once.and(card.0)), card.1 + (2.0 * record.outcome.score(Seat::A)) as u64);
        }
        crate::referee::distinct(&own.hand).for_each(|card| self.cards[card.index()].2 += 1);
        self.first_seat_wins += u64::from(record.outcome.winner == Some(Batch::first(game)));
        Seat::BOTH
            .into_iter()
            .for_each(|seat| self.scores[seat] += u64::from(record.sides[seat].score));
        self.moves += record.moves;
    }

    fn merged(mut self, other: Self) -> Self {
        other.facts.into_iter().for_each(|(fact, witness)| self.note(fact, witness));
        for (card, more) in self.cards.iter_mut().zip(other.cards) {
            *card = (
                more.0.map(|witness| witness.and(card.0)).or(card.0),
                card.1 + more.1,
                card.2 + more.2,
            );
        }
        Self {
            first_seat_wins: self.first_seat_wins + other.first_seat_wins,
            scores: [0, 1].map(|at| self.scores[at] + other.scores[at]),
            moves: self.moves + other.moves,
            ..self
        }
    }
}

impl Batch {
    fn first(game: u64) -> Seat {
        Seat::BOTH[(game % 2) as usize]
    }

    /// Folds runs of games on the thread pool. Each run prepares its own cards, so that threads share nothing.
    fn fold<T: Send>(
        &self,
        progress: &Progress,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, Record) + Sync,
    ) -> Result<Vec<T>> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            bail!("lab.bad-games", limit = MOST_GAMES);
        }
        let engine = Engine::require(&self.setup.game)?;
        let threads =
            rayon::current_thread_index().map_or(rayon::current_num_threads() as u64 * 16, |_| 1);
        let shortest = if self.bots.contains(&Player::Search) { 1 } else { 32 };
        let length = self.games.div_ceil(threads).max(shortest);
        let runs =
            (0..self.games.div_ceil(length) as usize).into_par_iter().with_max_len(1).map(|run| {
                let run = run as u64;
                let (arena, mut sum) = (engine.arena(&self.setup)?, start());
                for game in run * length..self.games.min((run + 1) * length) {
                    add(
                        &mut sum,
                        game,
                        arena(self.bots, Self::first(game), Dice::derive(self.seed, game)),
                    );
                    progress.advance(1)?;
                }
                Ok(sum)
            });
        runs.collect()
    }

    /// The first deck's merit in each game, in order.
    pub(super) fn merits(&self, progress: &Progress) -> Result<Vec<f64>> {
        let measure = Measure::of(&self.setup);
        Ok(self
            .fold(progress, Vec::new, |merits, _, record| merits.push(measure.read(&record)))?
            .concat())
    }

    /// Plays this batch, and the same games with another first deck.
    pub fn compare(&self, other: Setup, progress: &Progress) -> Result<Comparison> {
        progress.expect(self.games.saturating_mul(2));
        Ok(Comparison::of(
            Measure::of(&self.setup),
            &self.merits(progress)?,
            &Self { setup: other, ..*self }.merits(progress)?,
        ))
    }

    /// One of the batch's games, played again and written down.
    pub fn replay(&self, game: u64) -> Result<Replay> {
        Engine::require(&self.setup.game)?.rerun(
            self.setup.clone(),
            self.bots,
            Self::first(game),
            Dice::derive(self.seed, game),
        )
    }

    /// The caller tells `progress` how many games to expect, since it may be running several batches.
    pub fn run(&self, progress: &Progress) -> Result<Report> {
        let (engine, started, mut copies) =
            (Engine::require(&self.setup.game)?, Instant::now(), vec![0; self.setup.cards.len()]);
        self.setup
            .section(Seat::A, self.setup.game.opening.section.as_deref().unwrap_or_default())
            .iter()
            .for_each(|card| copies[card.index()] += 1);
        let empty = || Tally { cards: vec![(None, 0, 0); copies.len()], ..Tally::default() };
        let tally = self
            .fold(progress, empty, |tally, game, record| tally.add(game, &record, &copies))?
            .into_iter()
            .fold(empty(), Tally::merged);
        let seconds = started.elapsed().as_secs_f64();

        let (mut wins, mut endings, mut figures) =
            ([0; 2], Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (&fact, &witness) in &tally.facts {
            match fact {
                Fact::Figure(id, value) => figures.entry(id).or_default().push((value, witness)),
                Fact::Ending(winner, rule) => {
                    winner.into_iter().for_each(|seat| wins[seat] += witness.count);
                    endings.push((ending(engine, winner, rule), witness));
                }
            }
        }
        let histogram = |(id, bars): (_, Vec<(u32, Witness)>)| Histogram {
            id,
            name: figure_name(id),
            mean: Estimate::mean(
                bars.iter().map(|(value, witness)| (f64::from(*value), witness.count)),
            ),
            bars,
        };
        let mut figures: Vec<_> = figures.into_iter().map(histogram).collect();
        figures.sort_by_key(|figure| !matches!(figure.id, "win-turn" | "goals"));
        let catalogue = self.setup.catalogue();
        let line = |(row, &(drawn, half_points, in_hand)): (_, &(Option<Witness>, u64, u64))| {
            let drawn = drawn?;
            Some(CardLine {
                name: catalogue.title(row),
                when_drawn: Estimate::share(half_points as f64 / 2.0, drawn.count),
                drawn,
                left_in_hand: in_hand as f64 / self.games as f64,
            })
        };
        let mut cards: Vec<_> = catalogue.rows().zip(&tally.cards).filter_map(line).collect();
        cards.sort_by(|a, b| b.when_drawn.value.total_cmp(&a.when_drawn.value));
        let draws = self.games - wins[0] - wins[1];
        Ok(Report {
            games: self.games,
            wins,
            draws,
            score: Estimate::share(wins[0] as f64 + draws as f64 / 2.0, self.games),
            first_seat: Estimate::share(tally.first_seat_wins as f64, self.games - draws),
            mean_score: tally.scores.map(|sum| sum as f64 / self.games as f64),
            endings,
            figures,
            cards,
            blanks: self.setup.blanks(),
            moves: tally.moves,
            seconds,
        })
    }
}

fn ending(engine: Engine, winner: Option<Seat>, rule: &'static str) -> Text {
    match winner {
        None => msg!("deck.draw"),
        Some(Seat::A) => msg!("lab.won-by", how = engine.ending(rule), rule = rule),
        Some(Seat::B) => msg!("lab.lost-by", how = engine.ending(rule), rule = rule),
    }
}

impl Report {
    /// The headline figures, a line each.
    pub fn summary(&self) -> Vec<Text> {
        let mut lines = vec![
            msg!(
                "lab.record",
                games = self.games,
                wins = self.wins[0],
                draws = self.draws,
                losses = self.wins[1],
                score = self.score.as_percent()
            ),
            msg!(
                "lab.first-seat",
                own = format!("{:.2}", self.mean_score[0]),
                other = format!("{:.2}", self.mean_score[1]),
                share = self.first_seat.as_percent()
            ),
        ];
        if !self.blanks.is_empty() {
            lines.push(msg!("lab.blanks", n = self.blanks.len(), cards = Text::list(&self.blanks)));
        }
        lines
    }
}
