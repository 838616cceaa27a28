//! Many games between bots, on all cores. Each game's seed depends only on its number, and tallies
//! are whole numbers, so the result is the same on any number of threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Instant;

use rayon::prelude::*;

use super::Estimate;
use super::compare::{Comparison, Measure, Played, Stop};
use crate::games::require_ruleset;
use crate::host::GameRecord;
use crate::model::{Dice, Label, Progress, Result, Text, bail, msg};
use crate::referee::{Description, Id, Player, Replay, Seat, Setup, distinct};

const MOST_GAMES: u64 = 100_000_000;
/// So many that no thread waits long for the last.
const RUNS_PER_THREAD: u64 = 16;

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
pub struct Occurrence {
    pub count: u64,
    pub game: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Histogram {
    pub id: Id,
    pub name: Text,
    /// Every value from the least to the greatest, whether or not it came up.
    pub bars: Vec<(u32, Option<Occurrence>)>,
    pub mean: Estimate,
}

/// What one card of the first deck did.
#[derive(Debug, Clone, PartialEq)]
pub struct CardReport {
    pub name: Label,
    /// The games in which it was drawn.
    pub drawn: Occurrence,
    /// The share of those that ended with it still in hand.
    pub dead: f64,
}

/// Everything is told from the first deck's side.
#[derive(Debug, Clone, PartialEq)]
pub struct BatchReport {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    /// Wins and half the draws, as a share.
    pub score: Estimate,
    /// The first seat's share of decided games.
    pub first_seat: Estimate,
    pub mean_score: [f64; 2],
    pub endings: Vec<(Text, Occurrence)>,
    pub figures: Vec<Histogram>,
    pub cards: Vec<CardReport>,
    /// Cards with text but no script, which played as blanks.
    pub blanks: Vec<Label>,
    pub moves: u64,
    pub seconds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Ending(Option<Seat>, Id),
    Figure(Id, u32),
}

#[derive(Clone, Default)]
struct BatchTally {
    facts: BTreeMap<Fact, Occurrence>,
    cards: Vec<CardTally>,
    first_seat_wins: u64,
    scores: [u64; 2],
    moves: u64,
}

#[derive(Clone, Copy, Default)]
struct CardTally {
    drawn: Option<Occurrence>,

    left_in_hand: u64,
}

impl CardTally {
    fn add(&mut self, more: Self) {
        self.drawn = more.drawn.map(|occurrence| occurrence.and(self.drawn)).or(self.drawn);

        self.left_in_hand += more.left_in_hand;
    }
}

impl Occurrence {
    fn and(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| Self {
            count: self.count + other.count,
            game: self.game.min(other.game),
        })
    }
}

impl BatchTally {
    fn note(&mut self, fact: Fact, occurrence: Occurrence) {
        self.facts
            .entry(fact)
            .and_modify(|known| *known = known.and(Some(occurrence)))
            .or_insert(occurrence);
    }

    fn add(&mut self, game: u64, record: &GameRecord, copies: &[u32]) {
        let once = Occurrence { count: 1, game };
        let own = &record.sides[Seat::A];
        self.note(Fact::Ending(record.outcome.winner, record.outcome.rule), once);
        for figure in &own.figures {
            self.note(Fact::Figure(figure.id, figure.value), once);
        }
        let mut undrawn = vec![0; copies.len()];
        for card in &own.undrawn {
            undrawn[card.index()] += 1;
        }

        for (at, card) in self.cards.iter_mut().enumerate() {
            if copies[at] > undrawn[at] {
                card.add(CardTally { drawn: Some(once), left_in_hand: 0 });
            }
        }
        for card in distinct(&own.hand) {
            self.cards[card.index()].left_in_hand += 1;
        }
        self.first_seat_wins += u64::from(record.outcome.winner == Some(Batch::first(game)));
        for seat in Seat::BOTH {
            self.scores[seat] += u64::from(record.sides[seat].score);
        }
        self.moves += record.moves;
    }

    fn merged(mut self, other: Self) -> Self {
        for (fact, occurrence) in other.facts {
            self.note(fact, occurrence);
        }
        for (card, more) in self.cards.iter_mut().zip(other.cards) {
            card.add(more);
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
        games: Range<u64>,
        progress: &Progress,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, GameRecord) + Sync,
    ) -> Result<Vec<T>> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            bail!("lab.bad-games", limit = MOST_GAMES);
        }
        let ruleset = require_ruleset(&self.setup.game)?;
        let threads = rayon::current_thread_index()
            .map_or(rayon::current_num_threads() as u64 * RUNS_PER_THREAD, |_| 1);
        let shortest = if self.bots.contains(&Player::Search) { 1 } else { 32 };
        let count = games.end - games.start;
        let length = count.div_ceil(threads).max(shortest);
        let runs =
            (0..count.div_ceil(length) as usize).into_par_iter().with_max_len(1).map(|run| {
                let from = games.start + run as u64 * length;
                let arena = ruleset.arena(&self.setup)?;
                let mut sum = start();
                for game in from..games.end.min(from + length) {
                    add(
                        &mut sum,
                        game,
                        arena(self.bots, Self::first(game), Dice::derive(self.seed, game))?,
                    );
                    progress.advance(1)?;
                }
                Ok(sum)
            });
        runs.collect()
    }

    /// How the first deck did in some of the games, in order.
    pub(super) fn played(
        &self,
        games: Range<u64>,
        measure: Measure,
        progress: &Progress,
    ) -> Result<Vec<Played>> {
        Ok(self
            .fold(games, progress, Vec::new, |all, _, record| all.push(measure.read(&record)))?
            .concat())
    }

    /// Plays this batch, and the same games with another first deck.
    pub fn compare(&self, other: Setup, stop: Stop, progress: &Progress) -> Result<Comparison> {
        progress.expect(self.games.saturating_mul(2));
        let measure = Measure::of(&self.setup);
        let other = Self { setup: other, ..*self };
        Comparison::run(measure, self.games, stop, |games| {
            Ok([
                self.played(games.clone(), measure, progress)?,
                other.played(games, measure, progress)?,
            ])
        })
    }

    /// One of the batch's games, played again and written down.
    pub fn replay(&self, game: u64) -> Result<Replay> {
        require_ruleset(&self.setup.game)?.rerun(
            self.setup.clone(),
            self.bots,
            Self::first(game),
            Dice::derive(self.seed, game),
        )
    }

    /// The caller tells `progress` how many games to expect, since it may be running several batches.
    pub fn run(&self, progress: &Progress) -> Result<BatchReport> {
        let ruleset = require_ruleset(&self.setup.game)?;
        let description = ruleset.description();
        let started = Instant::now();
        let mut copies = vec![0; self.setup.cards.len()];
        for card in self.setup.draw_pile(Seat::A) {
            copies[card.index()] += 1;
        }

        let empty = || BatchTally {
            cards: vec![CardTally::default(); copies.len()],
            ..BatchTally::default()
        };
        let tally = self
            .fold(0..self.games, progress, empty, |tally, game, record| {
                tally.add(game, &record, &copies);
            })?
            .into_iter()
            .fold(empty(), BatchTally::merged);
        let seconds = started.elapsed().as_secs_f64();

        let mut wins = [0; 2];
        let mut endings = Vec::new();
        let mut figures = BTreeMap::<_, Vec<_>>::new();
        for (&fact, &occurrence) in &tally.facts {
            match fact {
                Fact::Figure(id, value) => figures.entry(id).or_default().push((value, occurrence)),
                Fact::Ending(winner, rule) => {
                    if let Some(seat) = winner {
                        wins[seat] += occurrence.count;
                    }
                    endings.push((ending(description, winner, rule), occurrence));
                }
            }
        }
        let histogram = |(id, name): &(Id, Text)| {
            let bars = figures.remove(id)?;
            let counts =
                bars.iter().map(|(value, occurrence)| (f64::from(*value), occurrence.count));
            let mean = Estimate::mean(counts);
            let seen = BTreeMap::from_iter(bars);
            let values = *seen.first_key_value()?.0..=*seen.last_key_value()?.0;
            let bars = values.map(|value| (value, seen.get(&value).copied())).collect();
            Some(Histogram { id: *id, name: name.clone(), mean, bars })
        };
        let figures = description.figures.iter().filter_map(histogram).collect();
        let catalogue = self.setup.catalogue();
        let line = |(row, card): (_, &CardTally)| {
            let drawn = card.drawn?;
            Some(CardReport {
                name: catalogue.title(row),
                drawn,
                dead: (card.left_in_hand as f64 / drawn.count as f64).min(1.0),
            })
        };
        let mut cards: Vec<_> = catalogue.rows().zip(&tally.cards).filter_map(line).collect();
        cards.sort_by(|a, b| b.dead.total_cmp(&a.dead));
        let draws = self.games - wins[0] - wins[1];
        Ok(BatchReport {
            games: self.games,
            wins,
            draws,
            score: Estimate::share(wins[0] as f64 + draws as f64 / 2.0, self.games),
            first_seat: Estimate::share(tally.first_seat_wins as f64, self.games - draws),
            mean_score: tally.scores.map(|sum| sum as f64 / self.games as f64),
            endings,
            figures,
            cards,
            blanks: description.blanks(&self.setup),
            moves: tally.moves,
            seconds,
        })
    }
}

fn ending(description: &Description, winner: Option<Seat>, rule: Id) -> Text {
    match winner {
        None => msg!("deck.draw"),
        Some(Seat::A) => msg!("lab.won-by", how = description.ending(rule), rule = rule.as_str()),
        Some(Seat::B) => msg!("lab.lost-by", how = description.ending(rule), rule = rule.as_str()),
    }
}

impl BatchReport {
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
