//! Odds and simulations.

use serde::Serialize;

use super::decks::{EditJson, KeyedJson};
use crate::lab::{
    BatchReport, CardWorth, Comparison, CopyAdvice, Estimate, Histogram, Occurrence, Proposal,
    Swap, Worth,
};
use crate::model::{DeckChange, Label, Text};

#[derive(Serialize)]
pub struct OddsJson<'a> {
    pub probability: f64,
    pub exact: bool,
    pub by_turn: &'a [f64],
    pub by_copies: &'a [(usize, f64)],
    pub half_length: &'a [f64],
    pub unknown: u32,
    pub wants: Vec<WantJson<'a>>,
    pub assumes: Vec<String>,
    #[serde(flatten)]
    pub simulated: Option<SimulatedJson>,
}

#[derive(Serialize)]
pub struct SimulatedJson {
    pub interval: [f64; 2],
    pub seed: u64,
}

#[derive(Serialize)]
pub struct WantJson<'a> {
    pub cards: Vec<&'a str>,
    pub copies: u32,
    pub instead: Option<&'a str>,
}

#[derive(Serialize)]
pub struct BatchJson<'a> {
    pub seed: u64,
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub mean_score: [f64; 2],
    pub moves: u64,
    pub seconds: f64,
    pub score: Estimate,
    pub first_seat: Estimate,
    pub endings: Vec<EndingJson>,
    pub figures: KeyedJson<FigureJson>,
    pub cards: Vec<DeadCardJson<'a>>,
    pub blanks: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct EndingJson {
    pub how: String,
    pub games: u64,
    pub example: u64,
}

#[derive(Serialize)]
pub struct FigureJson {
    pub mean: Estimate,
    pub distribution: Vec<FigureValueJson>,
}

#[derive(Serialize)]
pub struct FigureValueJson {
    pub value: u32,
    pub games: u64,
    pub example: Option<u64>,
}

#[derive(Serialize)]
pub struct DeadCardJson<'a> {
    pub name: &'a str,
    pub dead: f64,
}

impl<'a> BatchJson<'a> {
    pub fn of(report: &'a BatchReport, seed: u64) -> Self {
        let ending = |(how, seen): &(Text, Occurrence)| EndingJson {
            how: how.to_string(),
            games: seen.count,
            example: seen.game,
        };
        let bar = |&(value, seen): &(u32, Option<Occurrence>)| FigureValueJson {
            value,
            games: seen.map_or(0, |seen| seen.count),
            example: seen.map(|seen| seen.game),
        };
        let figure = |figure: &Histogram| {
            let json = FigureJson {
                mean: figure.mean,
                distribution: figure.bars.iter().map(bar).collect(),
            };
            (figure.id.as_str().replace('-', "_"), json)
        };
        Self {
            seed,
            games: report.games,
            wins: report.wins,
            draws: report.draws,
            mean_score: report.mean_score,
            moves: report.moves,
            seconds: report.seconds,
            score: report.score,
            first_seat: report.first_seat,
            endings: report.endings.iter().map(ending).collect(),
            figures: KeyedJson(report.figures.iter().map(figure).collect()),
            cards: report
                .cards
                .iter()
                .map(|card| DeadCardJson { name: card.name.get(), dead: card.dead })
                .collect(),
            blanks: report.blanks.iter().map(Label::get).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct LeagueJson<'a> {
    pub seed: u64,
    pub games: u64,
    pub decks: &'a [String],
    pub overall: &'a [Estimate],
    pub scores: &'a [Vec<Option<Estimate>>],
}

#[derive(Serialize)]
pub struct ComparisonJson {
    pub seed: u64,
    pub measure: &'static str,
    pub merit: [Estimate; 2],
    pub difference: Estimate,
    pub real: bool,
    pub scores: Option<[Estimate; 2]>,
    pub games: u64,
    pub games_saved: u64,
}

impl ComparisonJson {
    pub fn of(result: &Comparison, seed: u64) -> Self {
        Self {
            seed,
            measure: result.measure.id(),
            merit: result.merit,
            difference: result.difference,
            real: result.is_real(),
            scores: result.scores,
            games: result.games,
            games_saved: result.planned - result.games,
        }
    }
}

#[derive(Serialize)]
pub struct WorthJson<'a> {
    pub seed: u64,
    pub games: u64,
    pub against: &'a [String],
    pub measure: &'static str,
    pub cards: Vec<CardWorthJson<'a>>,
}

#[derive(Serialize)]
pub struct CardWorthJson<'a> {
    pub name: &'a str,
    pub copies: usize,
    pub difference: f64,
    pub low: f64,
    pub high: f64,
    pub dead: f64,
    pub margin: Estimate,
    pub advice: CopyAdvice,
}

impl<'a> WorthJson<'a> {
    pub fn of(worth: &'a Worth, seed: u64) -> Self {
        let card = |card: &'a CardWorth| {
            let Estimate { value, low, high } = card.difference;
            CardWorthJson {
                name: card.name.get(),
                copies: card.copies,
                difference: value,
                low,
                high,
                dead: card.dead,
                margin: card.margin,
                advice: card.advice,
            }
        };
        Self {
            seed,
            games: worth.games,
            against: &worth.against,
            measure: worth.measure.id(),
            cards: worth.cards.iter().map(card).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct TuneJson<'a> {
    #[serde(flatten)]
    pub confirmed: ComparisonJson,
    pub edits: Vec<EditJson>,
    pub swaps: Vec<SwapJson<'a>>,
    pub against: &'a [String],
    pub rounds: u32,
    pub ran_short: bool,
    pub games_compared: u64,
}

#[derive(Serialize)]
pub struct SwapJson<'a> {
    pub out: &'a str,
    #[serde(rename = "in")]
    pub added: &'a str,
    pub copies: i64,
    pub worth: Estimate,
}

impl<'a> TuneJson<'a> {
    pub fn of(proposal: &'a Proposal, taken: &[DeckChange], seed: u64) -> Self {
        let swap = |Swap { edits: [out, added], worth }: &'a Swap| SwapJson {
            out: &out.card.name,
            added: &added.card.name,
            copies: added.change,
            worth: *worth,
        };
        Self {
            confirmed: ComparisonJson {
                games_saved: proposal.games_saved,
                ..ComparisonJson::of(&proposal.confirmed, seed)
            },
            edits: EditJson::list(taken),
            swaps: proposal.swaps.iter().map(swap).collect(),
            against: &proposal.against,
            rounds: proposal.rounds,
            ran_short: proposal.ran_short,
            games_compared: proposal.games,
        }
    }
}
