//! `shoebox hand`.

use std::sync::Arc;

use super::Seed;
use super::json::play::{GoodChanceJson, HandJson, HandsJson};
use super::lab::seed_line;
use super::reply::{Reply, note};
use crate::lab::{GoodHand, HandScore};
use crate::library::Library;
use crate::model::SectionRef;
use crate::model::{Catalogue, Dice, Result, Row, Text, tr};
use crate::referee::Dealer;
use crate::simulation::HandQuery;
use crate::simulation::Simulations;

#[derive(clap::Args)]
pub struct DealFlags {
    pub deck: String,
    #[arg(long, value_name = "S")]
    seat: Option<String>,
    #[arg(long, value_name = "N", help = tr!("cli.hand-size"))]
    size: Option<u32>,
    #[arg(long, value_name = "S[+S]", help = tr!("cli.deal-sections"))]
    section: Option<String>,
    #[command(flatten)]
    pub seed: Seed,
}

impl DealFlags {
    pub fn dealer(&self, library: &Library) -> Result<Dealer> {
        let mut dealer = library.play().dealer(
            &self.deck,
            self.seat.as_deref(),
            self.section.as_deref().map(SectionRef),
        )?;
        dealer.hand = self.size.unwrap_or(dealer.hand);
        Ok(dealer)
    }
}

#[derive(clap::Args)]
pub struct HandCommand {
    #[command(flatten)]
    deal: DealFlags,
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    #[arg(long, num_args = 1.., value_name = "N QUERY", help = tr!("cli.keep-hand"))]
    keep: Vec<String>,
    #[arg(long, conflicts_with_all = ["count", "size", "section"], help = tr!("cli.score-hand"))]
    score: bool,
}

struct DealtHand {
    names: Vec<String>,
    may_mulligan: bool,
    is_good: Option<bool>,
}

fn hands(
    dealer: Dealer,
    good: Option<GoodHand>,
    cards: Arc<Catalogue>,
    seed: u64,
) -> impl Iterator<Item = DealtHand> {
    let mut dice = Dice::new(seed);
    let mut held = dealer.starting_hand();
    held.retain(|&card| !dealer.card(card).in_play);
    std::iter::repeat_with(move || {
        let (hand, _) = dealer.deal(&mut dice);
        let rows = || -> Vec<Row> {
            hand.iter().chain(&held).filter_map(|&card| dealer.card(card).row).collect()
        };
        DealtHand {
            names: hand.iter().map(|&card| dealer.card(card).name.clone()).collect(),
            may_mulligan: dealer.may_mulligan(&hand),
            is_good: good.as_ref().map(|good| good.is_met_by(&rows(), &cards)),
        }
    })
}

impl HandCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        let dealer = self.deal.dealer(library)?;
        let seed = self.deal.seed.get();
        let deck = library.decks().named(&self.deal.deck)?;
        let cards = library.catalogue(&deck.game)?;
        let asked = self
            .keep
            .iter()
            .map(|want| GoodHand::spell(want, &cards))
            .collect::<Result<Vec<_>>>()?
            .concat();
        let wants = if asked.is_empty() { deck.good_hand } else { asked };
        let good = (!wants.is_empty()).then(|| GoodHand::parse(&wants, &cards)).transpose()?;

        let mut head = HandsJson { seed, good: None, score: None };
        note(seed_line(seed));
        if let Some(chances) =
            good.as_ref().map(|good| good.chances(&dealer, &cards)).transpose()?
        {
            note(Text::from(&chances));
            head.good = Some(GoodChanceJson {
                good_chance: chances.first.value(),
                good_chance_with_mulligans: chances.with_mulligans,
            });
        }
        if self.score {
            let (first, _) = dealer.deal(&mut Dice::new(seed));
            let hand =
                first.iter().filter_map(|&card| Some(cards.id(dealer.card(card).row?))).collect();
            let hand_query = HandQuery {
                deck: deck.name,
                hand,
                seat: dealer.seat,
                may_mulligan: dealer.may_mulligan(&first),
                seed,
                games: HandScore::USUAL_GAMES,
            };
            let score = Simulations::new(library).score_hand(&hand_query)?;
            for line in score.lines().into_iter() {
                note(line);
            }
            head.score = Some(score);
        }
        let starting: Vec<_> =
            dealer.starting_hand().into_iter().map(|card| dealer.card(card).name.clone()).collect();
        if !starting.is_empty() {
            note(tr!("deal.starting", cards = Text::list(&starting)));
        }

        let dealt =
            || hands(dealer.clone(), good.clone(), cards.clone(), seed).take(self.count as usize);
        let entries = dealt().map(move |hand| HandJson {
            cards: hand.names,
            starting: starting.clone(),
            may_mulligan: hand.may_mulligan,
            good: hand.is_good,
        });

        let may_mulligan = tr!("deal.may-mulligan");
        let is_good = tr!("deal.is-good");
        let lines = dealt().map(move |hand| {
            let mut line = Text::list(hand.names).to_string();
            if hand.may_mulligan {
                line += &may_mulligan;
            }
            if hand.is_good == Some(true) {
                line += &is_good;
            }
            line
        });

        Ok(Reply::streamed(entries, lines).within(head, "hands"))
    }
}
