//! Two decks, or two versions of one, card by card.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::changes;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::widget::style::WIDE;
use crate::gui::widget::{empty, picker, scroll, small, vstack};
use crate::library::{DeckAtVersion, Library, local_time};
use crate::model::{DeckChange, Result, tr};

#[derive(Debug, Clone)]
pub enum Message {
    /// For the left side or the right.
    Choose(usize, DeckAtVersion),
    Compared([DeckAtVersion; 2], Result<DeckDifference>),
}

#[derive(Debug, Clone)]
pub struct DeckDifference {
    /// When each version of either deck was saved.
    versions: [Vec<String>; 2],
    changes: Vec<DeckChange>,
}

impl DeckDifference {
    fn of([first, second]: &[DeckAtVersion; 2], library: &Library) -> Result<Self> {
        let versions = |edition: &DeckAtVersion| -> Result<_> {
            Ok(library
                .decks()
                .history(library.decks().id_of(&edition.deck)?)?
                .iter()
                .map(|version| local_time(version.saved_at).to_string())
                .collect())
        };
        Ok(Self {
            versions: [versions(first)?, versions(second)?],
            changes: library.decks().difference(first, second)?,
        })
    }
}

#[derive(Default)]
pub struct ComparePane {
    sides: Option<[DeckAtVersion; 2]>,
    comparison: Option<DeckDifference>,
}

fn current(deck: &str) -> DeckAtVersion {
    DeckAtVersion { deck: deck.into(), version: None }
}

impl ComparePane {
    pub fn with_version(deck: &str, version: usize) -> Self {
        Self {
            sides: Some([current(deck), DeckAtVersion { version: Some(version), ..current(deck) }]),
            comparison: None,
        }
    }

    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        let Some(open) = context.deck().map(|deck| &deck.name) else { return Action::none() };
        self.sides.take_if(|sides| !sides.iter().all(|side| context.has_deck(&side.deck)));
        let other = context.deck_names().find(|name| *name != open).unwrap_or(open);
        let sides = self.sides.get_or_insert_with(|| [current(open), current(other)]).clone();
        Action::read(move |library| {
            let comparison = DeckDifference::of(&sides, library);
            Message::Compared(sides, comparison)
        })
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match (message, &mut self.sides) {
            (Message::Choose(at, edition), Some(sides)) => {
                sides[at] = edition;
                self.refresh(context)
            }
            (Message::Compared(asked, comparison), Some(sides)) if asked == *sides => {
                self.comparison = comparison.clone().ok();
                comparison.map(drop).into()
            }
            _ => Action::none(),
        }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let Some(sides) = &self.sides else { return column![].into() };
        let chooser = |at: usize| {
            let DeckAtVersion { deck, version } = &sides[at];
            let saved = self
                .comparison
                .iter()
                .flat_map(|comparison| comparison.versions[at].iter().enumerate().rev());
            let versions = [(None, tr!("window.as-it-is"))]
                .into_iter()
                .chain(saved.map(|(at, when)| (Some(at + 1), format!("{} · {when}", at + 1))));
            column![
                picker(context.deck_choices(), deck, move |deck| Message::Choose(
                    at,
                    current(&deck)
                ))
                .compact()
                .bold()
                .width(Fill),
                picker(versions, version, move |version| Message::Choose(
                    at,
                    DeckAtVersion { version, ..current(deck) }
                ))
                .compact()
                .width(Fill),
            ]
            .spacing(4)
            .into()
        };
        let extras = |all: &[DeckChange], sign: i64| {
            let signed =
                all.iter().map(|edit| DeckChange { change: sign * edit.change, ..edit.clone() });
            let more: Vec<_> = signed.filter(|edit| edit.change > 0).collect();
            let copies: i64 = more.iter().map(|edit| edit.change).sum();
            vstack![
                small(tr!("window.only-here", n = copies.unsigned_abs())),
                changes(&more, context)
            ]
            .width(Fill)
            .into()
        };
        let result =
            self.comparison.as_ref().map(|DeckDifference { changes, .. }| match changes.len() {
                0 => empty(tr!("deck.no-difference"), []),
                _ => scroll(row([-1, 1].map(|sign| extras(changes, sign))).spacing(WIDE)).into(),
            });
        vstack![row([0, 1].map(chooser)).spacing(WIDE), result].into()
    }
}
