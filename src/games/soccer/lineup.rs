//! Choosing and placing the eleven (S22, S23, S33).

use super::cards::{Definition, define};
use super::men::Men;
use super::pitch::PLACES;
use super::terms::{Kind, Rating};
use super::{Ball, Footballer, PitchZone, Soccer, TurnStep, Whereabouts};
use crate::games::CardReader;
use crate::model::{Catalogue, Deck, Placement, Result, Role, Text, bail, fold, msg};
use crate::referee::{CardIndex, Log, Seat, Setup};

const MIDFIELD: usize = 3;
const GOAL: usize = 4;
const PLAYERS: usize = 10;

/// The ten outfield places from the best defender to the best attacker. It is also the goldfish's shape.
const SHAPE: [usize; PLAYERS] = [1, 1, 1, 0, 2, 3, 3, 3, 3, 3];

/// A place for each of the best keeper and the ten best players.
fn suggest(team: &[&Definition]) -> Vec<Option<usize>> {
    let sum = |who: usize, ratings: &[Rating]| {
        ratings.iter().filter_map(|&rating| team[who].rating(rating)).sum::<i32>()
    };
    let attack = [Rating::Dribble, Rating::Pass, Rating::Shoot];
    let defence = [Rating::Tackle, Rating::Intercept, Rating::Head];
    let of_kind = |kind| (0..team.len()).filter(move |&who| team[who].kind == kind);
    let mut players: Vec<_> = of_kind(Kind::Player).collect();
    players.sort_by_key(|&who| -(sum(who, &attack) + sum(who, &defence)));
    players.truncate(PLAYERS);
    players.sort_by_key(|&who| sum(who, &attack) - sum(who, &defence));
    let keeper = of_kind(Kind::Keeper).min_by_key(|&who| -sum(who, &[Rating::Save]));
    let mut places = vec![None; team.len()];
    players
        .into_iter()
        .zip(SHAPE)
        .chain(keeper.zip(Some(GOAL)))
        .for_each(|(who, place)| places[who] = Some(place));
    places
}

/// A line-up for the deck's team, as far as its cards are known.
pub fn suggest_lineup(deck: &Deck, cards: &Catalogue) -> Vec<Placement> {
    let rows = deck.section("team").filter_map(|line| line.row(cards));
    let team: Vec<_> = rows
        .filter_map(|row| Some((row, define(cards, row, &mut CardReader::new(cards, row)).ok()?)))
        .collect();
    let places = suggest(&team.iter().map(|(_, card)| card).collect::<Vec<_>>());
    team.iter()
        .zip(places)
        .filter_map(|((row, _), place)| {
            Some(Placement { card: cards.name(*row).into(), place: PLACES[place?].into() })
        })
        .collect()
}

/// What a deck's own line-up lacks, if it is not an eleven.
pub fn fault(deck: &Deck, cards: &Catalogue) -> Option<Text> {
    let placed: Vec<_> = deck
        .section("team")
        .filter_map(|line| {
            let placement = deck.lineup.iter().find(|placed| placed.card == line.card.name)?;
            Some((
                line.row(cards).map_or("", |row| cards.value(row, Role::Type)),
                placement.place.as_str(),
            ))
        })
        .collect();
    let count = |kind, in_goal| {
        placed
            .iter()
            .filter(|(is, place)| *is == kind && (*place == PLACES[GOAL]) == in_goal)
            .count()
    };
    let players = count("player", false);
    let keepers = count("goalkeeper", true);
    let is_eleven = (players, keepers, placed.len()) == (PLAYERS, 1, PLAYERS + 1)
        && placed.iter().any(|(_, place)| *place == PLACES[MIDFIELD]);
    (!is_eleven).then(|| msg!("window.lineup-short", players = players, keepers = keepers))
}

/// A side's footballers, all on the bench, each knowing his usual place: the deck's own line-up if
/// it is a legal one, and a suggested one otherwise.
pub(super) fn team(setup: &Setup, seat: Seat, cards: &[Definition]) -> Result<Vec<Footballer>> {
    let ids = setup.section(seat, "team");
    let team: Vec<_> = ids.iter().map(|card| &cards[card.index()]).collect();
    let is_eleven = |places: &[Option<usize>]| {
        let placed = |kind, in_goal| {
            team.iter()
                .zip(places)
                .filter(|(card, place)| {
                    card.kind == kind && place.is_some_and(|place| (place == GOAL) == in_goal)
                })
                .count()
        };
        placed(Kind::Player, false) == PLAYERS
            && placed(Kind::Keeper, true) == 1
            && places.iter().flatten().count() == PLAYERS + 1
            && places.contains(&Some(MIDFIELD))
    };
    let saved = ids.iter().map(|card| {
        let name = fold(&setup.cards[card.index()].name);
        let placement =
            setup.decks[seat].lineup.iter().find(|placement| fold(&placement.card) == name)?;
        PLACES.iter().position(|place| *place == placement.place)
    });
    let is_goldfish = setup.goldfish && seat == Seat::B;
    let places = Some(saved.collect::<Vec<_>>())
        .filter(|saved| !is_goldfish && is_eleven(saved))
        .unwrap_or_else(|| suggest(&team));
    if !is_eleven(&places) || team.len() > Men::CAPACITY {
        bail!("soccer.bad-team", limit = Men::CAPACITY);
    }
    let footballer = |(&card, place): (&CardIndex, Option<usize>)| {
        let usual = place.map(|place| PitchZone::own(seat)[if place == GOAL { 1 } else { place }]);
        Footballer::on_the_bench(card, cards[card.index()].kind == Kind::Keeper, usual)
    };
    Ok(ids.iter().zip(places).map(footballer).collect())
}

impl Soccer {
    /// Those who may be placed next: anybody for whom there is room at first, and later the same eleven.
    pub(super) fn unplaced(&self, seat: Seat) -> Men {
        let side = &self.sides[seat];
        if self.home.is_some() {
            return side.at(Whereabouts::Waiting);
        }
        let mut bench = side.at(Whereabouts::Bench);
        let keepers = side.keepers();
        if side.players().len() == PLAYERS {
            bench = bench & keepers;
        }
        if !(side.within(&PitchZone::ALL) & keepers).is_empty() {
            bench = bench - keepers;
        }
        bench
    }

    /// Whether the next player must go to midfield, being the last and finding nobody there.
    pub(super) fn needs_midfielder(&self, seat: Seat) -> bool {
        let side = &self.sides[seat];
        let left = if self.home.is_none() {
            PLAYERS - side.players().len()
        } else {
            (self.unplaced(seat) - side.keepers()).len()
        };
        let at_half_time = self.half == 2 && self.turn == self.first_half_turns;
        left == 1
            && (!at_half_time || seat == self.attacker)
            && side.players_in(PitchZone::MIDFIELD).is_empty()
    }

    pub(super) fn place(&mut self, seat: Seat, who: u8, zone: PitchZone, log: &mut Log) {
        self.sides[seat].put(who, Whereabouts::On(zone));
        self.man_mut(seat, who).usual = Some(zone);
        if !self.unplaced(seat).is_empty() {
            return;
        }
        log.say("S22", || msg!("soccer.lines-up", side = self.pool.name(seat)));
        if std::mem::take(&mut self.other_to_go) {
            self.priority = seat.other();
            return;
        }
        if self.home.is_none() {
            self.toss_coin(log);
        }
        self.begin(TurnStep::KickOff, self.attacker);
    }

    pub(super) fn place_the_rest(&mut self, seat: Seat, log: &mut Log) {
        while self.step == TurnStep::LineUp && self.priority == seat {
            let unplaced = self.sides[seat].each(self.unplaced(seat));
            let Some((who, man)) = unplaced.min_by_key(|(_, man)| man.usual.is_none()) else {
                return;
            };
            let zone = match man.usual {
                _ if man.is_keeper => PitchZone::centre_back(seat),
                Some(usual) if !self.needs_midfielder(seat) => usual,
                _ => PitchZone::MIDFIELD,
            };
            self.place(seat, who, zone, log);
        }
    }

    /// Takes everybody off their zones, to be placed again before `kicker` kicks off.
    pub(super) fn restart(&mut self, kicker: Seat) {
        for side in &mut self.sides {
            for who in side.within(&PitchZone::ALL).iter() {
                let zone = side.team[usize::from(who)].zone();
                side.put(who, Whereabouts::Waiting);
                let man = &mut side.team[usize::from(who)];
                man.last_zone = zone;
                man.committed = false;
                man.marks = None;
            }
        }
        self.ball = Ball::Loose(PitchZone::MIDFIELD);
        self.attacker = kicker;
        self.has_used_flank = false;
        self.free_kick = false;
        self.begin(TurnStep::LineUp, kicker);
    }
}
