//! Reading a [`Text`] in one pass. Trying each of its forms in turn would take twice as long for
//! each level of nesting, which another computer could choose.

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::text::{Arguments, Label, Text};

/// The fields of all its forms.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TextFields {
    key: Option<String>,
    template: Option<Label>,
    args: Arguments,
    en: Option<String>,
    ja: String,
    seat: Option<u8>,
    card: Option<u16>,
    name: Option<Text>,
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Text, E> {
        Ok(text.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Text, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Text, E> {
        Ok(number.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Text, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Text::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Text, A::Error> {
        Ok(match TextFields::deserialize(MapAccessDeserializer::new(fields))? {
            TextFields { key: Some(key), args, .. } => Text::Message { key: key.into(), args },
            TextFields { template: Some(template), args, .. } => Text::Template { template, args },
            TextFields { en: Some(en), ja, .. } => Text::Label(Label { en, ja }),
            TextFields { seat: Some(seat), name: Some(name), .. } => {
                Text::Seat { seat, name: name.into() }
            }
            TextFields { card: Some(card), name: Some(Text::Label(name)), .. } => {
                Text::Card { card, name }
            }
            _ => return Err(A::Error::missing_field("key")),
        })
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor)
    }
}
