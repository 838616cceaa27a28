//! Boxes for the details of copies, with the words that are in use to choose from.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::context::Context;
use crate::gui::widget::style::GAP;
use crate::gui::widget::{Input, Suggestion, labelled, likeliest_first, suggesting};
use crate::model::{Grade, HoldingField, Text};

/// In the order of the forms: where the copies are comes first.
pub const DETAILS: [HoldingField; 9] = [
    HoldingField::Location,
    HoldingField::Borrower,
    HoldingField::Condition,
    HoldingField::Finish,
    HoldingField::Language,
    HoldingField::Price,
    HoldingField::BoughtOn,
    HoldingField::BoughtAt,
    HoldingField::Notes,
];

#[derive(Debug, Clone)]
pub enum Message {
    Typed(HoldingField, String),
    /// Open a box's list, or close it.
    List(Option<HoldingField>),
}

/// The scale of conditions, the boxes and borrowers of every game, or this game's other words.
pub fn words_to_suggest(field: HoldingField, context: &Context) -> Vec<String> {
    let in_use = context.holdings.as_ref().map(|holdings| match field {
        HoldingField::Location | HoldingField::Borrower => holdings.words_of_all_games.of(field),
        _ => holdings.words.of(field),
    });
    let in_use = in_use.into_iter().flatten().map(|word| word.name);
    if field != HoldingField::Condition {
        return in_use.collect();
    }
    let scale = Grade::ALL.map(|grade| Text::from(grade).to_string());
    scale.into_iter().chain(in_use.filter(|word| Grade::of(word).is_none())).collect()
}

pub struct DetailBoxes<'a, M> {
    pub open_list: Option<HoldingField>,
    pub wrap: fn(Message) -> M,
    pub context: &'a Context,
}

impl<M: Clone> DetailBoxes<'_, M> {
    /// `typed` is what `entry` holds.
    pub fn one<'a>(&self, field: HoldingField, typed: &str, entry: Input<'a, M>) -> Element<'a, M>
    where
        M: 'a,
    {
        if !field.is_chosen_from_a_list() {
            return entry.into();
        }
        let suggestions = (self.open_list == Some(field)).then(|| {
            let suggestion = |word: String| Suggestion {
                message: (self.wrap)(Message::Typed(field, word.clone())),
                label: word,
            };
            likeliest_first(
                words_to_suggest(field, self.context).into_iter().map(suggestion).collect(),
                typed,
            )
        });
        suggesting(entry, suggestions, |is_open| {
            (self.wrap)(Message::List(is_open.then_some(field)))
        })
    }

    /// Two to a line. `entry` gives a field's text and its box.
    pub fn view<'a>(
        &self,
        fields: &[HoldingField],
        entry: impl Fn(HoldingField) -> (String, Input<'a, M>),
    ) -> Element<'a, M>
    where
        M: 'a,
    {
        let boxed = |&field| {
            let (typed, entry) = entry(field);
            labelled(Text::from(field), self.one(field, &typed, entry)).width(Fill).into()
        };
        column(fields.chunks(2).map(|pair| row(pair.iter().map(boxed)).spacing(GAP).into()))
            .spacing(4)
            .into()
    }
}
