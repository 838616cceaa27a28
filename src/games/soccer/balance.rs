//! A measurement of the practice set and the house rules: how matches between the starters go.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Soccer;
use crate::host::{GameRecord, RulesetOf};
use crate::model::Result;
use crate::referee::{Player, Seat, Setup, SideSummary};

#[derive(Default)]
struct Share {
    part: f64,
    whole: f64,
}

impl Share {
    fn add(&mut self, part: impl Into<f64>, whole: impl Into<f64>) {
        self.part += part.into();
        self.whole += whole.into();
    }

    fn percent(&self) -> f64 {
        100.0 * self.part / self.whole
    }
}

#[derive(Default)]
struct Balance {
    goals: Share,
    draws: Share,
    home: Share,
    duels_won: Share,
    flank_goals: Share,
    scores: BTreeMap<String, Share>,
    /// By deck and card.
    dead: BTreeMap<String, Share>,
}

fn figure(side: &SideSummary, id: &str) -> u32 {
    side.figures.iter().find(|figure| figure.id.as_str() == id).map_or(0, |figure| figure.value)
}

impl Balance {
    fn add(&mut self, setup: &Setup, home: Seat, GameRecord { outcome, sides, .. }: &GameRecord) {
        self.goals.add(sides[0].score + sides[1].score, 1);
        self.draws.add(outcome.winner.is_none(), 1);
        self.home.add(outcome.score(home), 1);
        for seat in Seat::BOTH {
            let side = &sides[seat];
            let deck = &setup.decks[seat].name;
            self.scores.entry(deck.clone()).or_default().add(outcome.score(seat), 1);
            self.duels_won.add(figure(side, "duels-won"), figure(side, "duels"));
            self.flank_goals.add(figure(side, "flank-goals"), side.score);
            for copies in setup.section(seat, "deck").chunk_by(PartialEq::eq) {
                let card = copies[0];
                if side.undrawn.iter().filter(|&&other| other == card).count() < copies.len() {
                    let name = format!("{} in {deck}", setup.cards[card.index()].name);
                    self.dead.entry(name).or_default().add(side.hand.contains(&card), 1);
                }
            }
        }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("goals a match: {:.2}", self.goals.percent() / 100.0)];
        let mut dead: Vec<_> = self.dead.iter().collect();
        dead.sort_by(|one, other| other.1.percent().total_cmp(&one.1.percent()));
        let line = |name: &str, share: &Share| format!("{name}: {:.1}%", share.percent());
        lines.push(line("draws", &self.draws));
        lines.push(line("score of the home side", &self.home));
        lines.push(line("answered duels won by the attacker", &self.duels_won));
        lines.push(line("goals through a flank", &self.flank_goals));
        lines.extend(self.scores.iter().map(|(deck, score)| line(deck, score)));
        lines.extend(dead.iter().take(8).map(|(card, dead)| line(&format!("dead: {card}"), dead)));
        lines
    }
}

/// Plays so many matches of each setup, with this bot on both sides and each at home in turn.
pub fn balance(setups: &[Setup], bot: Player, matches: u64) -> Result<Vec<String>> {
    let home = |seed: u64| Seat::BOTH[(seed % 2) as usize];
    let mut balance = Balance::default();
    for (setup, pair) in setups.iter().zip(0..) {
        let arena = RulesetOf::<Soccer>::of(&setup.game).arena(setup)?;
        let play = |seed| arena([bot; 2], home(seed), pair * matches + seed);
        let records = (0..matches).into_par_iter().map(play).collect::<Result<Vec<_>>>()?;
        for (record, seed) in records.iter().zip(0..) {
            balance.add(setup, home(seed), record);
        }
    }
    Ok(balance.lines())
}
