//! The table of holdings, and the form for those that are selected.

use iced::widget::{container, row};
use iced::{Element, Fill, FillPortion, Length};

use super::{Holdings, Message};
use crate::gui::action::Key;
use crate::gui::collection::field_boxes;
use crate::gui::look::list::ROW;
use crate::gui::look::style::{SMALL, TIGHT};
use crate::gui::look::{
    Tone, badge, bar, body, cell, check, chip, choosable, empty, fault, flow, input, notice, pile,
    primary, secondary, small, spring, strong,
};
use crate::gui::request::Request;
use crate::gui::shelf::Shelf;
use crate::library::{Heading, Register};
use crate::model::{HoldingField, HoldingKind, Text, tr};

impl Holdings {
    fn headings(shelf: &Shelf) -> impl Iterator<Item = (Heading, Length)> {
        let field = |&field| {
            (
                Heading::Field(field),
                if field == HoldingField::Quantity { 56.into() } else { FillPortion(3) },
            )
        };
        [(Heading::Name, FillPortion(9)), (Heading::Printing, FillPortion(5))]
            .into_iter()
            .chain(shelf.memory.columns.iter().map(field))
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let Some(register) = &shelf.register else { return empty(tr!("window.working"), []) };
        let count = register.shown().len();
        let heading = |(heading, width): (Heading, Length)| {
            let name = match heading {
                Heading::Name => tr!("lab.card"),
                Heading::Printing => tr!("window.printing"),
                Heading::Field(field) => Text::from(field).to_string(),
            };
            let arrow = self
                .arrangement
                .order
                .filter(|order| order.0 == heading)
                .map_or("", |(_, reversed)| if reversed { " ↓" } else { " ↑" });
            choosable(cell(strong(name + arrow).size(SMALL), Fill), false, Message::Sort(heading))
                .padding([3, 0])
                .width(width)
                .into()
        };
        let everything = count > 0 && self.selected.len() == count;
        let headings = bar![
            check("", everything, |all| Message::Key(if all {
                Key::SelectAll
            } else {
                Key::Escape
            }))
            .pointer_only()
            .width(18)
        ]
        .extend(Self::headings(shelf).map(heading))
        .padding(iced::padding::left(6).right(18));
        let columns = HoldingField::all().map(|field| {
            chip(Text::from(field), shelf.memory.columns.contains(&field), Message::Column(field))
                .into()
        });
        let table = match count {
            0 if register.has_no_holdings() => empty(tr!("window.no-holdings"), []),
            0 => empty(tr!("window.no-match"), []),
            count => {
                self.list.rows(count, Message::Scroll, move |at| self.line(at, register, shelf))
            }
        };
        pile![
            bar![
                input(tr!("window.search"), &self.arrangement.filter, Message::Filter),
                chip(tr!("window.columns"), self.choosing_columns, Message::ChooseColumns)
            ],
            container(self.choosing_columns.then(|| flow(row(columns)))),
            container(register.error.as_ref().map(fault)),
            headings,
            table,
            small(&register.summary),
        ]
        .spacing(TIGHT)
        .into()
    }

    fn line<'a>(&self, at: usize, register: &Register, shelf: &Shelf) -> Element<'a, Message> {
        let Some(holding) = register.get(register.shown()[at]) else { return spring() };
        let cards = &shelf.cards;
        let (card, row, selected) = (
            holding.reference(cards),
            holding.printing.and_then(|id| cards.row(id)),
            self.selected.contains(&holding.id),
        );
        let flag = || match row {
            None if holding.kind == HoldingKind::Sealed => {
                Some(badge(tr!("holding.sealed"), Tone::Accent))
            }
            None => Some(badge(tr!("window.unknown"), Tone::Bad)),
            Some(_) if holding.card.names_a_printing() => {
                Some(badge(tr!("window.other-printing"), Tone::Warn))
            }
            Some(row) => {
                cards.is_unofficial(row).then(|| badge(tr!("card.unofficial"), Tone::Warn))
            }
        };
        let value = |(heading, width): (Heading, Length)| match heading {
            Heading::Name => bar![
                cell(
                    body(row.map_or_else(|| card.name.clone(), |row| cards.title(row).to_string())),
                    Fill
                ),
                flag()
            ]
            .width(width)
            .into(),
            Heading::Printing => {
                cell(small(cards.game.printing_label(&card.set, &card.number)), width).into()
            }
            Heading::Field(field) => cell(body(field.get(holding)).size(SMALL), width).into(),
        };
        let line = bar![check("", selected, move |_| Message::Tick(at)).pointer_only().width(18)]
            .extend(Self::headings(shelf).map(value));
        choosable(line.height(Fill), selected, Message::Click(at))
            .padding([0, 6])
            .height(ROW)
            .into()
    }

    /// The form for the selected holdings, if there are any.
    pub fn editor<'a>(&'a self, shelf: &Shelf) -> Option<Element<'a, Message>> {
        let register = shelf.register.as_ref()?;
        let selected = || self.selected.iter().filter_map(|&id| register.get(id));
        let first = selected().next()?;
        let entry = |field: HoldingField| {
            let shared = Some(field.get(first))
                .filter(|value| selected().take(1000).all(|other| field.get(other) == *value));
            let hint = if shared.is_none() { tr!("window.mixed") } else { String::new() };
            input(
                hint,
                self.edits.get(&field).or(shared.as_ref()).map_or("", String::as_str),
                move |value| Message::Typed(field, value),
            )
            .on_submit(Message::Apply)
        };
        let unknown = (self.selected.len() == 1
            && first.printing.is_none()
            && first.kind == HoldingKind::Card)
            .then(|| {
                let guesses = shelf
                    .cards
                    .suggestions(&first.card.name)
                    .into_iter()
                    .map(|name| chip(&name, false, Message::Identify(name.clone())).into());
                let advice = body(tr!("window.which-card")).size(SMALL);
                notice(
                    pile![
                        advice,
                        flow(row(guesses).push(chip(
                            tr!("window.new-card"),
                            false,
                            Message::Request(Request::NewCard(first.card.name.clone()))
                        )))
                    ],
                    Tone::Warn,
                )
            });
        let name = if self.selected.len() == 1 {
            first.reference(&shelf.cards).label()
        } else {
            tr!("window.selected", n = self.selected.len())
        };
        let buttons = bar![
            primary(tr!("window.save"), (!self.edits.is_empty()).then_some(Message::Apply)),
            secondary(tr!("window.close"), Message::Key(Key::Escape)),
            spring(),
            secondary(tr!("window.delete"), Message::Key(Key::Delete))
        ];
        Some(
            pile![
                strong(name),
                container(unknown),
                field_boxes([HoldingField::Quantity].into_iter(), entry),
                field_boxes(HoldingField::details(), entry),
                buttons
            ]
            .into(),
        )
    }
}
