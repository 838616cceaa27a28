//! Text for people: a message key with arguments, put into a language only when shown.
//!
//! The wording is in `messages.rs`. Keys are stored in replays and the undo journal, so a released
//! one keeps its meaning and its arguments.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::messages;

thread_local! {
    static CURRENT: Cell<Lang> = const { Cell::new(Lang::En) };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    En,
    Ja,
}

impl Lang {
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Makes this the language in which the calling thread shows text.
    pub fn activate(self) {
        CURRENT.set(self);
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ja => "ja",
        }
    }

    /// Reads a tag such as `ja`, `ja-JP` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_', '.']).next() {
            Some("en") => Some(Self::En),
            Some("ja") => Some(Self::Ja),
            _ => None,
        }
    }
}

/// A name that a game pack gives in English and, if it likes, in Japanese.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub en: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub ja: String,
}

impl Label {
    pub fn new(en: impl Into<String>) -> Self {
        Self { en: en.into(), ja: String::new() }
    }

    pub fn get(&self) -> &str {
        let japanese = Lang::current() == Lang::Ja || self.en.is_empty();
        if japanese && !self.ja.is_empty() { &self.ja } else { &self.en }
    }

    /// Whether `folded` is this name in either language.
    pub fn is(&self, folded: &str) -> bool {
        !folded.is_empty() && [&self.en, &self.ja].iter().any(|name| super::fold(name) == folded)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.get())
    }
}

pub type Arguments = Vec<(Cow<'static, str>, Text)>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Text {
    /// The user's own words.
    Plain(String),
    Number(i64),
    List(Vec<Text>),
    Message {
        key: Cow<'static, str>,
        args: Arguments,
    },
    /// A message that a game pack wrote.
    Template {
        template: Label,
        args: Arguments,
    },
    Label(Label),
    /// One of the sides in a game, which a log may colour, or call "you".
    Seat {
        seat: u8,
        name: Box<Text>,
    },
    /// A card of a refereed game, by its position among that game's cards.
    Card {
        card: u16,
        name: Label,
    },
}

impl Text {
    pub fn message(key: &'static str, args: Arguments) -> Self {
        Self::Message { key: key.into(), args }
    }

    pub fn list<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The key of one of the program's own messages.
    pub fn key(&self) -> Option<&str> {
        if let Self::Message { key, .. } = self { Some(key) } else { None }
    }

    /// The names and numbers in it, however deep, in order.
    pub fn leaves(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Plain(_)
            | Self::Number(_)
            | Self::Label(_)
            | Self::Seat { .. }
            | Self::Card { .. } => vec![self],
            Self::List(items) => items.iter_mut().flat_map(Self::leaves).collect(),
            Self::Message { args, .. } | Self::Template { args, .. } => {
                args.iter_mut().flat_map(|(_, value)| value.leaves()).collect()
            }
        }
    }

    /// No language makes it longer. A template can repeat its arguments, and they theirs.
    pub fn greatest_length(&self) -> usize {
        const OF_A_MESSAGE: usize = 400;
        let of_label = |label: &Label| label.en.len().max(label.ja.len());
        let sum = |texts: &mut dyn Iterator<Item = &Self>| {
            texts.fold(0_usize, |sum, text| {
                sum.saturating_add(text.greatest_length()).saturating_add(3)
            })
        };
        match self {
            Self::Plain(text) => text.len(),
            Self::Number(_) => 20,
            Self::Label(name) | Self::Card { name, .. } => of_label(name),
            Self::Seat { name, .. } => name.greatest_length(),
            Self::List(items) => sum(&mut items.iter()),
            Self::Message { key, args } => sum(&mut args.iter().map(|arg| &arg.1))
                .saturating_mul(2)
                .saturating_add(OF_A_MESSAGE + key.len()),
            Self::Template { template, args } => {
                let slots =
                    [&template.en, &template.ja].map(|template| template.matches('{').count());
                sum(&mut args.iter().map(|arg| &arg.1))
                    .saturating_mul(slots[0].max(slots[1]))
                    .saturating_add(of_label(template))
            }
        }
    }

    /// Its key or, for a pack's text, its English template.
    pub fn wording(&self) -> Option<&str> {
        if let Self::Template { template, .. } = self { Some(&template.en) } else { self.key() }
    }

    /// A share of one, as a percentage with one decimal.
    pub fn percent(share: f64) -> Self {
        // What is not certain must not be rounded to look so.
        let is_nearly_one = (0.9995..1.0 - 1e-9).contains(&share);
        Self::Plain(if is_nearly_one { ">99.9%".into() } else { format!("{:.1}%", share * 100.0) })
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lang = Lang::current();
        match self {
            Self::Plain(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::Label(name) | Self::Card { name, .. } => name.fmt(f),
            Self::Seat { name, .. } => name.fmt(f),
            Self::Template { template, args } => fill(f, template.get(), args),
            Self::Message { key, args } => {
                let worded = args.iter().map(|(name, value)| (name.as_ref(), value.to_string()));
                match messages::word(lang.tag(), key, worded) {
                    Some(text) => f.write_str(&text),
                    // A replay from a later version may use a key that this one lacks.
                    None => write!(f, "{key} {}", Self::list(args.iter().map(|arg| arg.1.clone()))),
                }
            }
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                f.write_str(&items.join(if lang == Lang::Ja { "、" } else { ", " }))
            }
        }
    }
}

/// A pack writes `{name}` for an argument, and `{n|card|cards}` to pick a word by the number `n`. The first
/// word is also the one for a player who is addressed as "you".
fn fill(f: &mut fmt::Formatter, mut template: &str, args: &Arguments) -> fmt::Result {
    while let Some((before, rest)) = template.split_once('{') {
        let Some((slot, after)) = rest.split_once('}') else { break };
        f.write_str(before)?;
        let mut parts = slot.split('|');
        let name = parts.next().unwrap_or_default();
        match (args.iter().find(|arg| arg.0 == name), parts.next(), parts.next()) {
            (Some((_, value)), Some(one), Some(many)) => {
                f.write_str(if ["1", "you"].contains(&&*value.to_string()) { one } else { many })?;
            }
            (Some((_, value)), ..) => write!(f, "{value}")?,
            (None, ..) => write!(f, "{{{slot}}}")?,
        }
        template = after;
    }
    f.write_str(template)
}

macro_rules! plain_text_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            fn from(value: $source) -> Self {
                Self::Plain(value.to_string())
            }
        }
    )*};
}

plain_text_from!(&str, String, &String, char);

macro_rules! number_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            fn from(value: $source) -> Self {
                // A seed may be too large, and is no count anyway.
                let number = TryInto::<i64>::try_into(value);
                number.map_or_else(|_| Self::Plain(value.to_string()), Self::Number)
            }
        }
    )*};
}

number_from!(u8, u16, u32, u64, usize, i8, i32, i64);

impl From<&Self> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

impl From<&Label> for Text {
    fn from(label: &Label) -> Self {
        Self::Label(label.clone())
    }
}

impl From<&std::path::Path> for Text {
    fn from(path: &std::path::Path) -> Self {
        Self::Plain(path.display().to_string())
    }
}
