//! One card, in the form that play needs.

use super::effects::{Action, Grammar, SoccerClause, Timing};
use super::terms::{ATTACKS, Colour, DEFENCES, KINDS, Kind, RATINGS, Rating, Use};
use crate::effect;
use crate::games::CardReader;
use crate::model::{Catalogue, Result, Role, Row, Text};
use crate::referee::CardIndex;

#[derive(Debug, Clone)]
pub struct Definition {
    pub name: Text,
    /// What is printed on it.
    pub text: Option<Text>,
    pub kind: Kind,
    pub ratings: [Option<i8>; 8],
    pub attack: Option<Use>,
    pub defence: Option<Use>,
    /// In attack and in defence; absent for `#`, the footballer's own rating (S3).
    pub skill: [Option<i8>; 2],
    pub ball: Option<Colour>,
    pub leaves_at_half_time: bool,
    pub clauses: Vec<SoccerClause>,
    pub unscripted: bool,
    /// Its attack and its answer, as [`Use::bit`]s.
    pub uses: u16,
    /// When it can be played on its own, as [`Timing::bit`]s.
    pub moments: u8,
}

impl Definition {
    /// Whether it is played at this moment, rather than as an action or answer or not at all.
    fn suits(&self, timing: Timing) -> bool {
        let has = |timing| self.timed(timing).next().is_some();
        match (self.kind, timing) {
            (Kind::Event, Timing::Event) | (Kind::Special, _) if self.clauses.is_empty() => true,
            (Kind::Special, Timing::Attack) if self.attack.is_some() => false,
            (Kind::Special, Timing::Answer) if self.defence.is_some() => false,
            (Kind::Event | Kind::Special, Timing::Event) => has(timing) || has(Timing::Lasting),
            (Kind::Event | Kind::Special, _) => has(timing),
            _ => false,
        }
    }

    pub fn is_time_passes(&self) -> bool {
        self.kind == Kind::TimePasses
    }

    #[inline]
    pub fn rating(&self, rating: Rating) -> Option<i32> {
        self.ratings[rating as usize].map(i32::from)
    }

    pub fn timed(&self, timing: Timing) -> impl Iterator<Item = &SoccerClause> {
        self.clauses.iter().filter(move |clause| clause.timing == timing)
    }
}

pub fn define(cards: &Catalogue, row: Row, reader: &mut CardReader) -> Result<Definition> {
    let kind = reader.one_of("type", &KINDS).unwrap_or(Kind::Event);
    let clauses =
        effect::parse(cards.value(row, Role::Effect), cards, &mut Grammar::new(Some(kind)))
            .map_err(|error| error.in_file(cards.name(row)))?;
    let mut card = Definition {
        name: CardIndex::from(row).named(cards.title(row)),
        text: reader.text(),
        kind,
        ratings: [None; 8],
        attack: None,
        defence: None,
        skill: [None; 2],
        ball: None,
        leaves_at_half_time: false,
        clauses,
        unscripted: super::description::DESCRIPTION.is_unscripted(cards, row)
            && matches!(kind, Kind::Event | Kind::Special),
        uses: 0,
        moments: 0,
    };
    if matches!(kind, Kind::Player | Kind::Keeper) {
        card.ratings = RATINGS.map(|(id, _)| reader.number(id));
        return Ok(card);
    }
    card.ball = reader.maybe_one_of("ball", &[("red", Colour::Red), ("green", Colour::Green)]);
    card.leaves_at_half_time =
        reader.maybe_one_of("clock", &[("yes", true), ("no", false)]).unwrap_or(false);
    if kind == Kind::Action {
        card.attack = reader.one_of("attack", &ATTACKS);
        card.defence = reader.one_of("defence", &DEFENCES);
        card.skill = [if cards.get(row, "skill") == "#" {
            None
        } else {
            reader.number("skill").or_else(|| reader.lacks("skill"))
        }; 2];
    }
    for action in card.clauses.iter().flat_map(|clause| &clause.actions) {
        if let Action::StandIn(what, skill) = *action {
            let side = if what.is_attack() { &mut card.attack } else { &mut card.defence };
            *side = Some(what);
            card.skill[usize::from(!what.is_attack())] = Some(skill);
        }
    }
    card.uses = [card.attack, card.defence].into_iter().flatten().map(Use::bit).sum();
    let moments = [Timing::Event, Timing::Attack, Timing::Answer].into_iter();
    card.moments = moments.filter(|&timing| card.suits(timing)).map(Timing::bit).sum();
    Ok(card)
}
