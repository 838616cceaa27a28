//! Questions about what a stored deck deals.

use super::Simulations;
use crate::lab::{Chance, Matches, Odds, Want, half_length};
use crate::model::{Result, Text, bail, msg};
use crate::referee::Dealer;

const CHARTED_TURNS: u32 = 12;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct OddsQuestion {
    pub deck: String,
    pub wants: Vec<String>,
    pub turn: u32,
    pub seat: Option<String>,
    pub mulligan: bool,
    pub against: Option<String>,
    /// For a question that has to be simulated.
    pub seed: u64,
}

#[derive(Debug, Clone)]
pub struct OddsAnswer {
    pub chance: Chance,
    /// The ways of playing on which the chance rests.
    pub assumptions: Vec<Text>,
    pub wants: Vec<Matches>,
    /// From the opening hand on; empty if the question is too large to chart.
    pub by_turn: Vec<f64>,
    /// With other numbers of cards that serve the first want.
    pub by_copies: Vec<(usize, f64)>,
    pub copies: usize,
    /// Copies that are unknown, or whose values are, and so count as serving no want.
    pub undecided: u32,
    /// In a game with a clock, the chance that the first half lasts exactly 1, 2, 3… turns.
    pub half_length: Vec<f64>,
}

impl OddsAnswer {
    pub fn warning(&self) -> Option<Text> {
        (self.undecided > 0).then(|| msg!("lab.undecided", n = self.undecided))
    }

    /// Unknown cards count as misses, so with any of them the chance is only a lower bound.
    pub fn headline(&self) -> Text {
        match self.chance {
            Chance::Exact(value) if self.undecided > 0 => {
                msg!("lab.at-least", chance = format!("{:.2}%", value * 100.0))
            }
            chance => chance.into(),
        }
    }
    /// In a game with a clock: how long the first half is, and whether it reaches `turn`.
    pub fn half_summary(&self, turn: u32) -> Option<Text> {
        let mean: f64 =
            self.half_length.iter().zip(1..).map(|(chance, turns)| chance * f64::from(turns)).sum();
        let reached =
            1.0 - self.half_length.iter().take(turn.saturating_sub(1) as usize).sum::<f64>();
        (mean > 0.0).then(|| {
            msg!(
                "lab.half-summary",
                mean = format!("{mean:.1}"),
                turn = turn.max(1),
                chance = Text::percent(reached.max(0.0))
            )
        })
    }
}

impl Simulations<'_> {
    pub fn odds(&self, question: &OddsQuestion) -> Result<OddsAnswer> {
        let deck = self.library.decks().named(&question.deck)?;
        let cards = self.library.catalogue(&deck.game)?;
        let dealer = Dealer::new(&deck, &cards, question.seat.as_deref(), None)?;
        let other = question
            .against
            .as_deref()
            .map_or(Ok(deck.clone()), |name| self.library.decks().named(name))?;
        if other.game != deck.game {
            bail!("table.two-games", one = deck.name, other = other.name);
        }
        let seats = &cards.game.opening.seats;
        let other_seat = seats.get(usize::from(dealer.seat == 0)).map(|seat| seat.id.as_str());
        let against = Dealer::new(&other, &cards, other_seat, None)?;
        let wants = question
            .wants
            .iter()
            .map(|want| Want::parse(want, &cards))
            .collect::<Result<Vec<_>>>()?;
        let mut odds = Odds::new(&dealer, &against, &cards, &wants, question.mulligan)?;
        odds.seed = question.seed;

        let by_turn = (0..=CHARTED_TURNS).map_while(|turn| odds.exact_by_turn(turn)).collect();
        let around = odds.copies().saturating_sub(6)..=odds.copies() + 6;
        let by_copies = around
            .filter_map(|copies| {
                Some((copies, odds.with_copies(copies)?.exact_by_turn(question.turn)?))
            })
            .collect();
        let mut assumptions = odds.assumptions();
        if question.mulligan && cards.game.opening.redraw() == crate::model::Redraw::None {
            assumptions.push(msg!("hands.no-mulligans"));
        }
        Ok(OddsAnswer {
            chance: odds.by_turn(question.turn),
            assumptions,
            wants: question
                .wants
                .iter()
                .map(|want| Matches::of(want, &dealer, &cards))
                .collect::<Result<_>>()?,
            by_turn,
            by_copies,
            copies: odds.copies(),
            undecided: Want::undecided(&wants, &dealer, &cards),
            half_length: half_length(&dealer, &against),
        })
    }
}
