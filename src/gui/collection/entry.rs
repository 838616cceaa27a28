//! Rapid entry: a number or part of a name, then Enter.

use std::collections::BTreeMap;

use iced::widget::{column, container};
use iced::{Element, Fill};

use crate::gui::action::{Action, Key};
use crate::gui::keeper::Reply;
use crate::gui::look::style::SMALL;
use crate::gui::look::{
    Tone, badge, bar, body, cell, check, chip, choosable, fault, input, notice, pile, small, strong,
};
use crate::gui::shelf::Shelf;
use crate::library::{Direction, QuickEntry, Revision};
use crate::model::{Error, Holding, HoldingField, HoldingKind, Result, Text, tr};

const ENTRY: &str = "entry";

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    Default(HoldingField, String),
    Sealed(bool),
    /// Enter, or a click on one of the candidates.
    Add(Option<usize>),
    Entered(Entered),
    /// A line that could not be entered after all.
    Refused(String),
    Undo,
}

#[derive(Debug, Clone)]
pub struct Entered {
    what: Text,
    copies: i64,
    /// A warning, for a card that is not in the catalogue.
    tone: Tone,
}

#[derive(Default)]
pub struct Entry {
    typed: String,
    reading: QuickEntry,
    error: Option<Error>,
    chosen: usize,
    defaults: BTreeMap<HoldingField, String>,
    sealed: bool,
    /// What has been entered at this sitting.
    tally: Vec<Entered>,
    /// The revision at which the tally last followed an undo.
    undone: Option<Revision>,
}

impl Entry {
    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn refresh(&mut self, shelf: &Shelf) {
        let read = |typed| {
            QuickEntry::read(typed, &shelf.cards, &shelf.owned, shelf.preferences.hide_practice)
        };
        let reading = if self.is_typing() { read(&self.typed) } else { Ok(QuickEntry::default()) };
        self.error = reading.as_ref().err().cloned();
        self.reading = reading.unwrap_or_default();
        self.chosen = 0;
        self.reading.candidates.truncate(if self.sealed { 0 } else { 5 });
        // The tally follows an undo, wherever it was asked for.
        if self.tally.last().is_some_and(|last| Some(&last.what) == shelf.undo_and_redo[1].as_ref())
            && self.undone.replace(shelf.revision) != Some(shelf.revision)
        {
            self.tally.pop();
        }
    }

    /// The candidates, and then the name as typed, which is no use beside them in a removal.
    fn choices(&self) -> usize {
        let QuickEntry { change, candidates, .. } = &self.reading;
        candidates.len() + usize::from(*change > 0 || candidates.is_empty())
    }

    pub fn key(&mut self, key: Key, shelf: &Shelf) -> Action<Message> {
        self.chosen = key.moved(self.chosen, self.choices(), 1).unwrap_or(self.chosen);
        match key {
            Key::Step(_) => Action::none(),
            Key::Escape => Action {
                task: Action::focus(ENTRY).task,
                ..self.update(Message::Typed(String::new()), shelf)
            },
            _ => Action::focus(ENTRY),
        }
    }

    /// Sends the line off, and clears the box at once for the next.
    fn add(&mut self, choice: usize, shelf: &Shelf) -> Result<Action<Message>> {
        let (game, copies) = (shelf.game().to_owned(), self.reading.change);
        let kind = if self.sealed { HoldingKind::Sealed } else { HoldingKind::Card };
        let mut holding = Holding {
            kind,
            ..Holding::of(self.reading.card_at(choice, &shelf.cards), copies.unsigned_abs() as u32)
        };
        self.defaults.iter().try_for_each(|(field, value)| field.set(&mut holding, value))?;
        let tone = if self.sealed || choice < self.reading.candidates.len() {
            Tone::Good
        } else {
            Tone::Warn
        };
        let line = std::mem::take(&mut self.typed);
        Ok(Action::write_then(
            move |library| {
                if copies < 0 {
                    library.remove_copies(&game, &holding.card, holding.quantity, &[])
                } else {
                    library.add_holding(&game, holding)
                }
            },
            move |done| {
                Some(done.clone().map_or(Message::Refused(line), |what| {
                    Message::Entered(Entered { what, copies, tone })
                }))
            },
        ))
    }

    pub fn update(&mut self, message: Message, shelf: &Shelf) -> Action<Message> {
        match message {
            Message::Typed(typed) => self.typed = typed,
            Message::Default(field, value) => drop(self.defaults.insert(field, value)),
            Message::Sealed(sealed) => self.sealed = sealed,
            Message::Undo => {
                return Action::errand(|desk| Reply {
                    report: Some(desk.flip(Direction::Undo).map(|(report, _)| report)),
                    message: None,
                });
            }
            Message::Add(_) if !self.is_typing() || self.error.is_some() => {
                return Action::focus(ENTRY);
            }
            Message::Add(choice) => {
                let adding = self.add(choice.unwrap_or(self.chosen), shelf);
                return Action::focus_at_end(ENTRY)
                    .with(adding.unwrap_or_else(|error| Action::none().and(Err(error))));
            }
            Message::Entered(entered) => {
                self.tally.push(entered);
                return Action::none();
            }
            Message::Refused(_) if self.is_typing() => return Action::none(),
            Message::Refused(line) => self.typed = line,
        }
        self.refresh(shelf);
        Action::none()
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let (cards, QuickEntry { change, card: text, candidates: rows, .. }) =
            (&shelf.cards, &self.reading);
        let candidate = |at: usize| {
            let line = match rows.get(at) {
                Some(&row) => bar![
                    cell(body(cards.title(row)), Fill),
                    cards.is_unofficial(row).then(|| badge(tr!("card.unofficial"), Tone::Warn)),
                    small(cards.number(row))
                ],
                None => bar![cell(small(tr!("window.as-typed", text = text)), Fill)],
            };
            choosable(
                bar![strong(format!("{change:+}")), line].spacing(6),
                at == self.chosen,
                Message::Add(Some(at)),
            )
            .padding([3, 6])
            .width(Fill)
            .into()
        };
        let candidates = column(
            (0..self.choices()).filter(|_| self.is_typing() && self.error.is_none()).map(candidate),
        );
        let tally = self.tally.last().map(|Entered { what, tone, .. }| {
            let total = strong(tr!(
                "window.tally",
                n = self.tally.iter().map(|entry| entry.copies).sum::<i64>()
            ));
            let undo = (shelf.undo_and_redo[0].as_ref() == Some(what))
                .then(|| chip(tr!("window.undo"), false, Message::Undo));
            notice(column![bar![total.width(Fill), undo], body(what).size(SMALL)], *tone)
        });
        let default = |field| {
            input("", self.defaults.get(&field).map_or("", String::as_str), move |value| {
                Message::Default(field, value)
            })
            .on_submit(Message::Add(None))
        };
        pile![
            strong(tr!("window.add-copies")),
            input(tr!("window.entry-hint"), &self.typed, Message::Typed)
                .id(ENTRY)
                .on_submit(Message::Add(None)),
            container(self.error.as_ref().map(fault)),
            candidates,
            container(tally),
            small(tr!("window.defaults")),
            super::field_boxes(HoldingField::details(), default),
            check(tr!("window.sealed"), self.sealed, Message::Sealed),
        ]
        .into()
    }
}
