//! The swaps that are worth trying.

use super::Tuning;
use crate::games::require_ruleset;
use crate::lab::Estimate;
use crate::lab::margins::PileCards;
use crate::lab::swaps::SwapEdits;
use crate::model::{DeckChange, DeckLine, Dice, Progress, Result, Row, fold};
use crate::query::Query;
use crate::rules::{CardPreference, LegalDeck, Stock, USUAL_COPIES};

/// What the search has learnt of the deck's own cards.
pub struct Ranking<'a> {
    /// Its lines with their margins, the worst first. Those outside the pile have none, and count as 0.
    lines: Vec<(&'a DeckLine, Estimate)>,
    /// The other cards that it could use.
    offer: Vec<Row>,
}

impl<'a> Ranking<'a> {
    /// At random, but more often from the start: the worst cards, or the best.
    fn pick(&self, best_first: bool, dice: &mut Dice) -> Option<&'a DeckLine> {
        let count = self.lines.len().max(1);
        let at = (0..3).map(|_| dice.below(count)).min()?;
        Some(self.lines.get(if best_first { count - 1 - at } else { at })?.0)
    }
}

impl Tuning<'_> {
    pub(super) fn ranking(&self, deck: &LegalDeck, games: u64, seed: u64) -> Result<Ranking<'_>> {
        let margins =
            PileCards::of(deck, self.field)?.margins(games, seed, &Progress::default())?;
        let margin = |line: &DeckLine| margins.get(&line.card.name).copied().unwrap_or_default();
        let mut lines: Vec<_> =
            self.deck.deck().lines.iter().map(|line| (line, margin(line))).collect();
        lines.sort_by(|one, other| one.1.value.total_cmp(&other.1.value));

        Ok(Ranking { lines, offer: self.offer()? })
    }

    /// The cards that the deck could use.
    fn offer(&self) -> Result<Vec<Row>> {
        let cards = self.deck.cards();
        let ruleset = require_ruleset(&cards.game)?;
        let taste = CardPreference::of(self.deck.deck(), cards);
        let suits = |&row: &Row| {
            Stock::is_complete(cards, row)
                && !ruleset.description().is_unscripted(cards, row)
                && taste.can_pay(row)
        };
        Ok(self.stock.offer(cards).filter(suits).collect())
    }

    /// Every swap of a card that is not drawn, such as a leader. It is in every game, so it matters most.
    pub(super) fn swaps_outside_the_pile(&self) -> Result<Vec<Vec<SwapEdits>>> {
        let pile = PileCards::of(self.deck, self.field)?.pile;
        let offer = self.offer()?;
        let mut plans = Vec::new();
        for out in self.deck.deck().lines.iter().filter(|line| !pile.contains(&line.section)) {
            plans.extend(offer.iter().filter_map(|&row| self.extended(&[], out, row, 1)));
        }
        Ok(plans)
    }

    /// Moves copies from the worst cards to the best, for as long as those are clearly apart.
    pub(super) fn obvious_swaps(
        &self,
        mut plan: Vec<SwapEdits>,
        ranking: &Ranking,
    ) -> Vec<SwapEdits> {
        for &(out, worse) in &ranking.lines {
            for &(added, better) in ranking
                .lines
                .iter()
                .rev()
                .take_while(|(_, better)| better.value > worse.high && better.value > 0.0)
            {
                let Some(row) = added.row(self.deck.cards()).filter(|_| better.low > worse.value)
                else {
                    continue;
                };
                let largest = (1..=USUAL_COPIES + 1)
                    .rev()
                    .filter_map(|copies| self.extended(&plan, out, row, copies))
                    .find(|longer| self.with(longer).is_some());
                plan = largest.unwrap_or(plan);
            }
        }
        plan
    }

    /// The plan with one more swap or, half the time and whenever it is full, with one swap changed.
    pub(super) fn varied(
        &self,
        plan: &[SwapEdits],
        ranking: &Ranking,
        dice: &mut Dice,
    ) -> Option<Vec<SwapEdits>> {
        let cards = self.deck.cards();
        let mut out = ranking.pick(false, dice)?;
        let mut row = if dice.below(2) == 0 {
            ranking.pick(true, dice)?.row(cards)?
        } else {
            *dice.pick(&ranking.offer)?
        };
        let mut kept = plan.to_vec();
        if !plan.is_empty() && (copies_in(plan) >= self.swaps.into() || dice.below(2) == 0) {
            let [gone, come] = kept.remove(dice.below(plan.len()));
            if dice.below(3) == 0 {
                row = cards.resolve(&come.card)?.row;
            } else {
                out = ranking.lines.iter().find(|(line, _)| line.card == gone.card)?.0;
            }
        }
        let most = if dice.below(4) == 0 { 1 + dice.below(2) as u32 } else { USUAL_COPIES };
        self.extended(&kept, out, row, most).filter(|varied| varied != plan)
    }

    /// The plan with a swap of at most so many copies, if the locks and the limit allow any.
    fn extended(
        &self,
        plan: &[SwapEdits],
        out: &DeckLine,
        row: Row,
        most: u32,
    ) -> Option<Vec<SwapEdits>> {
        let cards = self.deck.cards();
        let section = cards.game.section(&out.section).filter(|section| !section.side)?;
        let gone: i64 = plan
            .iter()
            .filter(|[gone, _]| gone.card == out.card)
            .map(|[_, come]| come.change)
            .sum();
        let copies = i64::from(most)
            .min(i64::from(out.quantity) - gone)
            .min(i64::from(self.swaps) - copies_in(plan));
        let allowed = copies > 0
            && !self.locked.iter().any(|name| fold(name) == fold(&out.card.name))
            && out.row(cards).is_none_or(|out| cards.card_id(out) != cards.card_id(row))
            && Query::parse(&section.admits, cards).ok()?.matches(cards, row);
        let change = |card, change| DeckChange { section: out.section.clone(), card, change };
        let swap = [change(out.card.clone(), -copies), change(cards.any_printing(row), copies)];
        // No swap undoes another, so that any of them can be made without the rest.
        let is_same =
            |one: &DeckChange, other: &DeckChange| fold(&one.card.name) == fold(&other.card.name);
        let undoes =
            plan.iter().any(|[gone, come]| is_same(come, &swap[0]) || is_same(gone, &swap[1]));
        (allowed && !undoes).then(|| plan.iter().cloned().chain([swap]).collect())
    }
}

fn copies_in(plan: &[SwapEdits]) -> i64 {
    plan.iter().map(|[_, added]| added.change).sum()
}
