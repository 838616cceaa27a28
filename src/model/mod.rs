//! Games, cards, decks and holdings, and the small tools that every layer shares.

mod card;
mod catalogue;
mod column;
mod dates;
mod deck;
mod failure;
mod fold;
mod game;
mod holding;
pub mod limits;
mod messages;
mod misspelling;
mod money;
pub mod numbers;
mod origin;
mod picture_link;
mod portrait;
mod progress;
mod reference;
mod role;
mod shuffle;
mod stacks;
mod text;
mod text_json;
mod trade;
mod valuation;

pub use card::{Card, CardId, Cell, Face, Fields, ImageId, PrintingId};
pub use catalogue::{
    Catalogue, Column, Printing, Resolved, Row, SortKey, front_face, main_type, number_key,
};
pub use dates::{DateOrder, read_date};
pub use deck::{CardTags, Deck, DeckChange, DeckId, DeckLine, Placement};
pub use failure::{Error, ErrorKind, Problem, Result};
pub use fold::{
    capitalised, digest, fold, fold_into, other_spellings, plain_digits, plain_name, singular,
    slug, spaced,
};
pub use game::{
    Booster, CardSize, Choice, Counter, FacePlace, Field, FieldKind, Game, GameId, GamePart,
    Layout, Mulligan, Opening, PartKind, Pile, Redraw, RuleSource, Scripts, Section, SectionRef,
    SeenBy, SetFormat, SetInfo, Slot, SlotOutcome, Zone, ZoneKind, practice_name,
};
pub use holding::{
    Grade, Holding, HoldingField, HoldingId, HoldingKind, Quantity, WordInUse, WordsInUse,
};
pub use misspelling::closest;
pub use money::{Money, Totals, currency_code};
pub use origin::{GameOrigin, OriginPlace};
pub use picture_link::{PictureLink, SheetCell, web_link};
pub use portrait::{Pip, Portrait};
pub use progress::Progress;
pub use reference::{CardRef, Link, Renamed};
pub use role::Role;
pub use shuffle::Dice;
pub use stacks::{Grouping, Stack};
pub use text::{Label, Lang, Text};
pub use trade::{CardCopies, Trade, WantedCard};
pub use valuation::{PresentValues, Valuation};

/// A [`Text`] from a catalogue key and named arguments: `msg!("deck.created", name = name)`.
macro_rules! msg {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::model::Text::message(
            $key,
            vec![$((stringify!($name).into(), $crate::model::Text::from($value))),*],
        )
    };
}

/// A message as a `String`, in this thread's language.
macro_rules! tr {
    ($($message:tt)*) => { $crate::model::msg!($($message)*).to_string() };
}

/// An [`Error`] that carries a message.
macro_rules! error {
    ($($message:tt)*) => { $crate::model::Error::from($crate::model::msg!($($message)*)) };
}

/// Returns early with an [`Error`].
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::model::error!($($message)*)) };
}

pub(crate) use {bail, error, msg, tr};
