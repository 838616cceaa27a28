//! One of a game's card fields, and the values that it takes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::model::{Label, Role, fold, plain_digits};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub id: String,
    pub name: Label,
    /// Other names by which a heading or a query may call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub kind: FieldKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    /// Where a drawn face has the value, if not among the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: Option<FacePlace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Vec<Choice>,
    /// The card types that have this field; empty for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub types: Vec<String>,
    /// The card types for which an empty cell means "unknown" rather than "none".
    #[serde(default, skip_serializing_if = "is_default")]
    pub required_for: Vec<String>,
    /// An empty cell stands for the card's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defaults_to_name: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FacePlace {
    /// Along the top edge.
    Top,
    /// Down the left edge.
    Left,
    /// Where those two edges meet.
    Corner,
    /// A plain disc: red for the first declared value, green for the second.
    Disc,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FieldKind {
    #[default]
    Text,
    /// Rules text and other prose.
    LongText,
    Number,
    /// One of a few values.
    Choice,
    /// Several values, joined by `+`.
    List,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub id: String,
    pub name: Label,
    /// Other spellings that are read as this value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
}

impl Choice {
    /// Its id, its names and its aliases, folded.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let all = [&self.id, &self.name.en, &self.name.ja].into_iter().chain(&self.aliases);
        all.filter(|spelling| !spelling.is_empty()).map(|spelling| fold(spelling))
    }
}

impl Field {
    /// Whether `folded` is its name in either language, or one of its aliases.
    pub fn is_called(&self, folded: &str) -> bool {
        self.name.is(folded) || self.aliases.iter().any(|alias| fold(alias) == folded)
    }
    pub fn new(id: &str, name: Label, kind: FieldKind) -> Self {
        Self { id: id.to_owned(), name, kind, ..Self::default() }
    }

    pub fn with_role(role: Role, name: Label, kind: FieldKind) -> Self {
        Self { role: Some(role), ..Self::new(role.usual_id(), name, kind) }
    }

    /// The declared value that `typed` names, by id or in either language.
    pub fn choice(&self, typed: &str) -> Option<&Choice> {
        self.values.iter().find(|choice| choice.id == typed).or_else(|| {
            let typed = fold(typed);
            self.values.iter().find(|choice| choice.spellings().any(|spelling| spelling == typed))
        })
    }

    pub fn applies_to(&self, card_type: &str) -> bool {
        self.types.is_empty() || self.types.iter().any(|kind| kind == card_type)
    }

    /// A stored value as people read it.
    pub fn show(&self, value: &str) -> String {
        let one =
            |value: &str| self.choice(value).map_or(value, |choice| choice.name.get()).to_owned();
        match self.kind {
            FieldKind::List => value.split('+').map(one).collect::<Vec<_>>().join(" + "),
            _ => one(value),
        }
    }

    /// The stored form of what somebody typed.
    pub(super) fn tidy<'a>(&self, typed: &'a str) -> Cow<'a, str> {
        let is_prose = matches!(self.kind, FieldKind::Text | FieldKind::LongText);
        if is_prose && typed.trim().len() == typed.len() && typed != "？" && !typed.contains('\r')
        {
            return typed.into();
        }
        let one = |typed: &str| match self.choice(typed.trim()) {
            Some(choice) => choice.id.clone(),
            None => typed.trim().to_owned(),
        };
        Cow::Owned(match (self.kind, typed.trim()) {
            (_, "？") => "?".into(),
            (FieldKind::Text | FieldKind::LongText, text) => text.replace("\r\n", "\n"),
            (_, word) if word == "なし" || word.eq_ignore_ascii_case("none") => "none".into(),
            (FieldKind::Choice, word) => one(word),
            (FieldKind::List, words) => {
                words.split(['+', '＋']).map(one).collect::<Vec<_>>().join("+")
            }
            (FieldKind::Number, number) => {
                let number = plain_digits(number);
                match number.split_once(['.', ',']) {
                    Some((whole, "0" | "00")) if whole.parse::<i64>().is_ok() => whole.to_owned(),
                    // `1,200` could be a thousand and more, so only shorter decimals are read.
                    Some((whole, decimals))
                        if decimals.len() < 3
                            && [whole, decimals].iter().all(|part| part.parse::<i64>().is_ok()) =>
                    {
                        format!("{whole}.{decimals}")
                    }
                    _ => number,
                }
            }
        })
    }
}
