//! Decks.

use serde::Serialize;

use crate::model::{DeckChange, Placement, RuleSource, Valuation};
use crate::rules::{Finding, Legality};

/// An object whose keys are the game's own, in their order.
pub struct KeyedJson<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for KeyedJson<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
pub struct ListedDeckJson<'a> {
    pub name: &'a str,
    pub game: &'a str,
    pub legal: bool,
    pub status: Legality,
    pub copies: u32,
    pub side: u32,
    pub assembled: bool,
    pub adopted: bool,
    pub tags: &'a [String],
    pub missing: u32,
}

#[derive(Serialize)]
pub struct DeckJson<'a> {
    pub name: &'a str,
    pub game: &'a str,
    pub format: Option<&'a str>,
    pub notes: &'a str,
    pub tags: &'a [String],
    pub assembled: bool,
    pub adopted: bool,
    pub lineup: &'a [Placement],
    pub good_hand: &'a [String],
    pub pool: Vec<PoolLineJson<'a>>,
    pub sections: KeyedJson<Vec<DeckLineJson<'a>>>,
    #[serde(flatten)]
    pub valuation: Valuation,
}

#[derive(Serialize)]
pub struct DeckLineJson<'a> {
    pub name: &'a str,
    pub quantity: u32,
    pub known: bool,
    pub printing_known: bool,
    pub set: &'a str,
    pub number: &'a str,
    pub owned: u32,
    pub tags: &'a [String],
}

#[derive(Serialize)]
pub struct PoolLineJson<'a> {
    pub name: &'a str,
    pub set: &'a str,
    pub number: &'a str,
    pub quantity: u32,
}

#[derive(Serialize)]
pub struct StackJson<'a> {
    pub section: &'a str,
    pub group: String,
    pub copies: u32,
    pub cards: Vec<StackedCardJson<'a>>,
}

#[derive(Serialize)]
pub struct StackedCardJson<'a> {
    pub name: String,
    pub quantity: u32,
    pub tags: &'a [String],
}

#[derive(Serialize)]
pub struct FindingJson<'a> {
    pub rule: &'a str,
    pub mark: Option<RuleSource>,
    pub message: String,
    pub cards: &'a [String],
}

impl<'a> FindingJson<'a> {
    pub fn list(findings: &'a [Finding]) -> Vec<Self> {
        let one = |finding: &'a Finding| Self {
            rule: &finding.rule,
            mark: finding.mark,
            message: finding.message.to_string(),
            cards: &finding.cards,
        };
        findings.iter().map(one).collect()
    }
}

#[derive(Serialize)]
pub struct VerdictJson<'a> {
    pub legal: bool,
    pub status: Legality,
    pub faults: Vec<FindingJson<'a>>,
    pub advice: Vec<FindingJson<'a>>,
    pub unknown: Vec<FindingJson<'a>>,
}

#[derive(Serialize)]
pub struct ShortageJson<'a> {
    pub name: &'a str,
    pub quantity: u32,
    pub needed: u32,
    pub owned: u32,
    #[serde(rename = "where")]
    pub whereabouts: Vec<String>,
}

#[derive(Serialize)]
pub struct StatisticsJson<'a> {
    pub fields: KeyedJson<Vec<BarJson<'a>>>,
    pub mulligan_rate: Option<f64>,
    pub check_succeeds: Option<f64>,
}

#[derive(Serialize)]
pub struct BarJson<'a> {
    pub value: &'a str,
    pub copies: u32,
}

#[derive(Serialize)]
pub struct EditJson {
    pub section: String,
    pub name: String,
    pub set: String,
    pub number: String,
    pub change: i64,
}

impl EditJson {
    pub fn list(changes: &[DeckChange]) -> Vec<Self> {
        let one = |DeckChange { section, card, change }: &DeckChange| Self {
            section: section.to_string(),
            name: card.name.clone(),
            set: card.set.clone(),
            number: card.number.clone(),
            change: *change,
        };
        changes.iter().map(one).collect()
    }
}

#[derive(Serialize)]
pub struct DifferenceJson {
    pub edits: Vec<EditJson>,
}

#[derive(Serialize)]
pub struct RepairJson<'a> {
    pub edits: Vec<EditJson>,
    pub minimal: bool,
    pub applied: bool,
    pub unmet: Vec<FindingJson<'a>>,
}

#[derive(Serialize)]
pub struct VersionJson {
    pub version: usize,
    pub saved_at: String,
    pub edits: Vec<EditJson>,
}

#[derive(Serialize)]
pub struct PaperResultJson<'a> {
    pub date: String,
    pub result: &'a str,
    pub note: &'a str,
}
