//! Cards, holdings and photographs.

use serde::Serialize;

use crate::model::{Catalogue, Fields, Grade, Holding, HoldingField, HoldingKind, Role, Row};
use crate::photo::Outline;

#[derive(Serialize)]
pub struct PrintingJson {
    pub name: String,
    pub set: String,
    pub number: String,
}

impl PrintingJson {
    pub fn of(cards: &Catalogue, row: Row) -> Self {
        Self {
            name: cards.name(row).into(),
            set: cards.set(row).into(),
            number: cards.number(row).into(),
        }
    }
}

#[derive(Serialize)]
pub struct FoundCardJson {
    #[serde(flatten)]
    pub printing: PrintingJson,
    #[serde(rename = "type")]
    pub card_type: String,
    pub owned: u32,
    pub unofficial: bool,
}

impl FoundCardJson {
    pub fn of(cards: &Catalogue, owned: &[u32], row: Row) -> Self {
        Self {
            printing: PrintingJson::of(cards, row),
            card_type: cards.value(row, Role::Type).into(),
            owned: owned[row.index()],
            unofficial: cards.is_unofficial(row),
        }
    }
}

#[derive(Serialize)]
pub struct CardJson {
    #[serde(flatten)]
    pub card: FoundCardJson,
    pub fields: Fields,
    pub scans: ScansJson,
    pub value: Option<String>,
}

/// Whether the front has a picture, and whether the back has.
#[derive(Serialize)]
pub struct ScansJson(pub bool, pub bool);

#[derive(Serialize)]
pub struct FieldValueJson<'a> {
    pub value: &'a str,
    pub query: &'a str,
    pub cards: usize,
}

#[derive(Serialize)]
pub struct SavedSearchJson<'a> {
    pub name: &'a str,
    pub query: &'a str,
}

#[derive(Serialize)]
pub struct HoldingJson {
    pub id: i64,
    #[serde(flatten)]
    pub printing: PrintingJson,
    pub quantity: u32,
    pub known: bool,
    pub sealed: bool,
    /// The abbreviation of its condition, if that is on the scale.
    pub grade: Option<String>,
    #[serde(flatten)]
    pub details: serde_json::Map<String, serde_json::Value>,
}

impl HoldingJson {
    pub fn of(holding: &Holding, cards: &Catalogue) -> Self {
        let card = holding.reference(cards);
        let detail = |field: HoldingField| (field.id().into(), field.get(holding).into());
        Self {
            id: holding.id.0,
            printing: PrintingJson { name: card.name, set: card.set, number: card.number },
            quantity: holding.quantity,
            known: holding.printing.and_then(|id| cards.row(id)).is_some(),
            sealed: holding.kind == HoldingKind::Sealed,
            grade: Grade::of(holding.word(HoldingField::Condition))
                .map(|grade| grade.abbreviation().to_uppercase()),
            details: HoldingField::details().map(detail).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct PhotoJson<'a, Card> {
    pub photo: &'a str,
    pub cards: Vec<Card>,
    pub problem: Option<String>,
}

/// In the photograph's pixels.
#[derive(Serialize)]
pub struct CornersJson([[i64; 2]; 4]);

impl From<&Outline> for CornersJson {
    fn from(outline: &Outline) -> Self {
        Self(outline.0.map(|corner| [corner.x.round() as i64, corner.y.round() as i64]))
    }
}

#[derive(Serialize)]
pub struct CutOutJson {
    pub corners: CornersJson,
    pub file: String,
}

#[derive(Serialize)]
pub struct RecognisedJson {
    pub corners: CornersJson,
    pub sure: bool,
    pub candidates: Vec<PrintingJson>,
}

#[derive(Serialize)]
pub struct PhotoTallyJson<'a> {
    pub copies: usize,
    pub doubtful: usize,
    pub problems: Vec<PhotoProblemJson<'a>>,
}

#[derive(Serialize)]
pub struct PhotoProblemJson<'a> {
    pub file: &'a str,
    pub message: String,
}
