//! Checking a game's referee, by random games between random legal decks.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crate::games::require_ruleset;
use crate::model::{
    CardId, Catalogue, Deck, Dice, Error, Label, Problem, Progress, Result, Row, Text, bail, msg,
};
use crate::query::Query;
use crate::referee::{Opponent, Options, Player, Replay, Seat, Setup};
use crate::rules::{LegalDeck, Rulebook, Stock};
use crate::script::{self, Audit, Depth, NameUsage};

const MOST_GAMES: u64 = 10_000_000;
const MOST_PAIRINGS: u64 = 1_000;
/// Different cards that each deck is meant to try.
const FEATURED: usize = 14;
const STAPLES: usize = 3;
const COPIES_OF_A_STAPLE: u32 = 10;
/// Random play seldom saves up for the dearest cards, so `greedy` plays one game in so many.
const GREEDY_EVERY: u64 = 4;
const MOST_ERRORS: usize = 50;

/// Which of a game's cards its referee can play: one printing of each name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Coverage {
    pub scripted: Vec<Row>,
    pub unscripted: Vec<Row>,
}

impl Coverage {
    pub fn of(cards: &Catalogue) -> Result<Self> {
        let ruleset = require_ruleset(&cards.game)?;
        let stock = Stock::default();
        let (unscripted, scripted) =
            stock.offer(cards).partition(|&row| ruleset.description().is_unscripted(cards, row));
        Ok(Self { scripted, unscripted })
    }

    pub fn summary(&self) -> Text {
        let all = self.scripted.len() + self.unscripted.len();
        msg!("script.coverage", scripted = self.scripted.len(), all = all)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct CheckError {
    pub error: Error,
    /// The first game that met it, as far as that went. The scripts' text alone shows some errors.
    pub replay: Option<Box<Replay>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct CheckFindings {
    pub games: u64,
    pub moves: u64,
    /// Each different one once.
    pub errors: Vec<CheckError>,
    /// The first lines that the scripts printed.
    pub printed: Vec<String>,
    pub coverage: Coverage,
    /// Why the referee refuses some scripted cards: values that they lack.
    pub refused: Vec<Text>,
    /// Scripted cards that no game happened to use.
    pub unused: Vec<Label>,
}

impl CheckFindings {
    pub fn summary(&self) -> Vec<Text> {
        let played =
            msg!("script.checked", games = self.games, moves = self.moves, n = self.errors.len());
        let unused = match self.unused.len() {
            0 => None,
            n @ ..=12 => Some(msg!("script.unused", n = n, cards = Text::list(&self.unused))),
            n => Some(msg!("script.many-unused", n = n)),
        };
        [played, self.coverage.summary()]
            .into_iter()
            .chain(unused)
            .chain(self.refused.clone())
            .collect()
    }
}

#[derive(Default)]
struct CheckTally {
    games: u64,
    moves: u64,
    errors: Vec<CheckError>,
    usage: NameUsage,
    /// None where the referee does not say which cards it has used.
    used: Option<BTreeSet<CardId>>,
}

impl CheckTally {
    /// A line that fails is one error, whichever cards and values it fails with.
    fn note(&mut self, found: CheckError) {
        let kind = |error: &Error| {
            let Problem { file, line, message } = error.clone().into();
            (file, line, line.is_none().then(|| message.key().map(str::to_owned)))
        };
        if self.errors.iter().all(|known| kind(&known.error) != kind(&found.error)) {
            self.errors.push(found);
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        for error in other.errors {
            self.note(error);
        }
        self.usage.absorb(other.usage);
        if let Some(used) = other.used {
            self.used.get_or_insert_default().extend(used);
        }
        self
    }
}

pub struct RefereeCheck<'a> {
    cards: &'a Arc<Catalogue>,
    book: Rulebook,
    playable: Vec<Row>,
    staples: Vec<Row>,
    seed: u64,
}

impl<'a> RefereeCheck<'a> {
    /// The same seed gives the same findings on any number of threads.
    pub fn run(
        cards: &'a Arc<Catalogue>,
        games: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<CheckFindings> {
        if !(1..=MOST_GAMES).contains(&games) {
            bail!("lab.bad-games", limit = MOST_GAMES);
        }
        let coverage = Coverage::of(cards)?;
        let mut findings = CheckFindings { coverage, ..CheckFindings::default() };
        let played = Self::play(cards, games, seed, progress, &mut findings);
        if cards.game.scripts.is_empty() {
            return played.map(|_| findings);
        }
        progress.advance(0)?;
        let (usage, failure) =
            played.map_or_else(|error| (NameUsage::default(), Some(error)), |usage| (usage, None));
        let (mistakes, printed) = script::mistakes(cards, usage)?;
        // A mistake in `read` may be why no deck could be made.
        if let Some(error) = failure.clone().filter(|_| mistakes.is_empty()) {
            return Err(error);
        }
        let place = |error: &Error| {
            let Problem { file, line, .. } = error.clone().into();
            (file, line)
        };
        for error in mistakes.into_iter().chain(failure) {
            // Where a game failed on the same line, this is why.
            let is_its_effect = |found: &&mut CheckError| {
                found.replay.is_some()
                    && place(&error).1.is_some()
                    && place(&found.error) == place(&error)
            };
            match findings.errors.iter_mut().find(is_its_effect) {
                Some(found) => found.error = error.with_traceback(found.error.traceback().into()),
                None => findings.errors.push(CheckError { error, replay: None }),
            }
        }
        findings.errors.sort_by_key(|found| (place(&found.error).1.is_none(), place(&found.error)));
        findings.errors.truncate(MOST_ERRORS);
        Ok(CheckFindings { printed, ..findings })
    }

    /// Gives what the scripts were seen to do.
    fn play(
        cards: &'a Arc<Catalogue>,
        games: u64,
        seed: u64,
        progress: &Progress,
        findings: &mut CheckFindings,
    ) -> Result<NameUsage> {
        let ruleset = require_ruleset(&cards.game)?;
        let playable;
        (playable, findings.refused) = self::playable(cards, &findings.coverage.scripted)?;
        let named = ruleset.description().scripted.iter().flat_map(|scripted| &scripted.staples);
        let staples = named.filter_map(|name| cards.named(name).first().copied()).collect();
        let check = Self { cards, book: Rulebook::of(cards)?, playable, staples, seed };
        progress.expect(games);
        let each = games.div_ceil(MOST_PAIRINGS).max(5);
        let tallies = (0..games.div_ceil(each)).into_par_iter().map(|pairing| {
            let range = pairing * each..games.min((pairing + 1) * each);
            let tally = check.pairing(pairing, range.clone())?;
            progress.advance(range.end - range.start).map(|()| tally)
        });
        let tally = tallies.try_reduce(CheckTally::default, |one, other| Ok(one.merged(other)))?;
        let mut unused = check.playable;
        unused.retain(|&row| {
            tally.used.as_ref().is_some_and(|used| !used.contains(&cards.card_id(row)))
        });
        unused.sort();
        findings.unused = unused.into_iter().map(|row| cards.title(row)).collect();
        findings.games = tally.games;
        findings.moves = tally.moves;
        findings.errors = tally.errors;
        Ok(tally.usage)
    }

    fn pairing(&self, number: u64, games: std::ops::Range<u64>) -> Result<CheckTally> {
        let seed = self.seed;
        let mut dice = Dice::new(Dice::derive(!seed, number));
        let one = self.deck(2 * number, &mut dice)?;
        let other = self.deck(2 * number + 1, &mut dice)?;
        let ruleset = require_ruleset(&self.cards.game)?;
        let mut options = Options::default();
        let specs = &ruleset.description().options;
        for spec in specs {
            if let Some((id, _)) = dice.pick(&spec.values) {
                options.set(specs, &spec.id, id)?;
            }
        }
        let opponent = if number % 10 == 9 { Opponent::Goldfish } else { Opponent::Deck(&other) };
        let setup = Setup::new(&one, opponent, options)?;
        let mut tally = CheckTally { games: games.end - games.start, ..CheckTally::default() };
        if ruleset.description().scripted.is_none() {
            let arena = ruleset.arena(&setup)?;
            for game in games {
                tally.moves += arena([Player::Random; 2], Seat::A, Dice::derive(seed, game))?.moves;
            }
            return Ok(tally);
        }
        let mut audit = Audit::new(&setup)?;
        for game in games.clone() {
            let bot = if game % GREEDY_EVERY == 1 { Player::Greedy } else { Player::Random };
            // The last game is the one whose interpreter is most used.
            let depth = if game + 1 == games.end { Depth::Thorough } else { Depth::Usual };
            if let Err((error, replay)) = audit.play(Dice::derive(seed, game), bot, depth) {
                tally.note(CheckError { error, replay });
            }
        }
        let used =
            audit.used.iter().flat_map(|card| self.cards.named(&setup.cards[card.index()].name));
        tally.used = Some(used.map(|&row| self.cards.card_id(row)).collect());
        Ok(CheckTally { moves: audit.moves, usage: audit.take_usage(), ..tally })
    }

    /// Decks go through the cards in laps, each in a new order so that a card meets new partners.
    fn featured_in(&self, deck: u64) -> Vec<Row> {
        let mut order = self.playable.clone();
        let before = deck as usize * FEATURED;
        let lap = before / order.len();
        let start = before % order.len();
        Dice::new(Dice::derive(self.seed, lap as u64)).shuffle(&mut order);
        order.rotate_left(start);
        order.truncate(FEATURED);
        order
    }

    /// The next few cards in turn and some staples, mended into a legal deck.
    fn deck(&self, number: u64, dice: &mut Dice) -> Result<LegalDeck> {
        let cards = self.cards;
        let format = self.book.format(None)?;
        let mut deck = Deck::new(&cards.game.id, &(number + 1).to_string());
        let mut staples = self.staples.clone();
        dice.shuffle(&mut staples);
        let featured = self.featured_in(number).into_iter().map(|row| (row, 2));
        for (row, copies) in
            featured.chain(staples.into_iter().take(STAPLES).map(|row| (row, COPIES_OF_A_STAPLE)))
        {
            let admits = |admits: &str| {
                Query::parse(admits, cards).is_ok_and(|query| query.matches(cards, row))
            };
            let mut sections = cards.game.sections.iter();
            if let Some(section) = sections
                .find(|section| cards.game.is_drawn_from(section) && admits(&section.admits))
            {
                deck.add(&section.id, cards.any_printing(row), copies)?;
            }
        }
        // A repair takes the first cards that will do, so it is first tried with a random few.
        let mut why = Text::from("");
        for share in [8, 1] {
            let mut owned = vec![0; cards.len()];
            let at_hand = self.playable.iter().copied().filter(|_| dice.below(share) == 0);
            for row in at_hand.chain(deck.lines.iter().filter_map(|line| line.row(cards))) {
                owned[row.index()] = u32::MAX;
            }
            let mut mended = deck.clone();
            if format.has_rules() {
                mended.apply(
                    &format
                        .repair_quickly(
                            &deck,
                            cards,
                            Stock { owned: Some(&owned), hide_unofficial: false },
                        )?
                        .edits,
                )?;
            }
            match format.admit(&mended, cards) {
                Ok(legal) => return Ok(legal),
                Err(error) => why = error.text(),
            }
        }
        bail!("script.no-deck", why = why)
    }
}

/// Those of the cards that the referee would take, and why it would not take the others.
fn playable(cards: &Catalogue, scripted: &[Row]) -> Result<(Vec<Row>, Vec<Text>)> {
    let gaps = script::gaps(cards, scripted)?;
    let is_playable =
        |row: &Row| Stock::is_complete(cards, *row) && gaps.iter().all(|gap| gap.0 != *row);
    let playable: Vec<_> = scripted.iter().copied().filter(is_playable).collect();
    if playable.is_empty() {
        bail!("script.no-deck", why = "");
    }
    let named = gaps.into_iter().map(|(row, fields)| (cards.title(row), fields)).collect();
    Ok((
        playable,
        Setup::require_known(named).err().map(|error| error.text()).into_iter().collect(),
    ))
}
