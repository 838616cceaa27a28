//! The table of holdings: filter, sort, select many, and edit them together.

use std::collections::{BTreeMap, BTreeSet};

use iced::widget::{container, row};
use iced::{Element, Fill, FillPortion, Length};

use crate::gui::action::{Action, Key, Request};
use crate::gui::look::list::{List, ROW, Scroll};
use crate::gui::look::style::{SMALL, TIGHT};
use crate::gui::look::{
    Tone, badge, bar, body, cell, check, chip, choosable, empty, fault, flow, input, notice, pile,
    primary, secondary, small, spring, strong,
};
use crate::gui::shelf::Shelf;
use crate::library::{CollectionTotals, HoldingField, Library, Topic};
use crate::model::{Error, Grade, Holding, HoldingId, HoldingKind, Result, Text, fold, tr};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Name,
    Printing,
    Field(HoldingField),
}

#[derive(Debug, Clone)]
pub enum Message {
    Filter(String),
    Sort(Heading),
    ChooseColumns,
    Column(HoldingField),
    Scroll(Scroll),
    Click(usize),
    Tick(usize),
    Key(Key),
    Typed(HoldingField, String),
    Apply,
    Identify(String),
    Request(Request),
}

#[derive(Clone, Copy)]
enum Selecting {
    Only,
    Toggle,
    /// Everything from the row last selected.
    Range,
}

#[derive(Default)]
pub struct Holdings {
    all: Vec<Holding>,
    loaded: Option<i64>,
    /// Positions in `all`, filtered and sorted. Unsorted, the newest come first.
    shown: Vec<usize>,
    totals: CollectionTotals,
    filter: String,
    error: Option<Error>,
    /// The column, and whether it is reversed.
    order: Option<(Heading, bool)>,
    choosing_columns: bool,
    selected: BTreeSet<HoldingId>,
    cursor: usize,
    edits: BTreeMap<HoldingField, String>,
    list: List,
}

impl Holdings {
    pub fn refresh(&mut self, shelf: &Shelf) -> Result<()> {
        let revision = Some(shelf.library.revision(Topic::Holdings)?);
        if self.loaded != revision {
            self.all = Vec::new();
            self.all = shelf.library.holdings(shelf.game(), "")?;
            self.loaded = revision;
        }
        self.arrange(shelf);
        Ok(())
    }

    fn arrange(&mut self, shelf: &Shelf) {
        let (cards, all) = (&shelf.cards, &self.all);
        let matches = Library::holding_filter(cards, &shelf.owned, &self.filter);
        self.error = matches.as_ref().err().cloned();
        self.shown = (0..all.len())
            .rev()
            .filter(|&at| {
                matches.as_ref().is_ok_and(|matches| matches(&all[at])) || matches.is_err()
            })
            .collect();
        if let Some((heading, reversed)) = self.order {
            self.shown.sort_by_cached_key(|&at| match (heading, &all[at]) {
                (Heading::Name, holding) => (String::new(), 0, fold(&holding.card.name)),
                (Heading::Printing, holding) => Some(holding.reference(cards))
                    .map(|card| (card.set, card.number.len() as i64, card.number))
                    .unwrap_or_default(),
                (Heading::Field(HoldingField::Quantity), holding) => {
                    (String::new(), holding.quantity.into(), String::new())
                }
                (Heading::Field(HoldingField::Price), holding) => holding
                    .price
                    .clone()
                    .map(|price| (price.currency, price.hundredths, String::new()))
                    .unwrap_or_default(),
                (Heading::Field(HoldingField::Condition), holding) => (
                    String::new(),
                    Grade::of(&holding.condition).map_or(i64::MAX, |grade| grade as i64),
                    fold(&holding.condition),
                ),
                (Heading::Field(field), holding) => (fold(&field.get(holding)), 0, String::new()),
            });
            if reversed {
                self.shown.reverse();
            }
        }
        self.totals = CollectionTotals::of(self.shown.iter().map(|&at| &all[at]));
        // What is out of sight must not be edited by accident.
        if !self.selected.is_empty() {
            self.selected = self
                .shown
                .iter()
                .map(|&at| all[at].id)
                .filter(|id| self.selected.contains(id))
                .collect();
        }
    }

    pub fn deselect(&mut self) {
        self.selected.clear();
        self.edits.clear();
    }

    fn ids(&self) -> Vec<HoldingId> {
        self.selected.iter().copied().collect()
    }

    fn select(&mut self, at: usize, how: Selecting) {
        let Some(id) = self.shown.get(at).map(|&at| self.all[at].id) else { return };
        match how {
            Selecting::Only => self.selected = [id].into(),
            Selecting::Toggle => self.selected = &self.selected ^ &[id].into(),
            Selecting::Range => {
                let range =
                    self.shown.iter().take(at.max(self.cursor) + 1).skip(at.min(self.cursor));
                self.selected.extend(range.map(|&at| self.all[at].id));
            }
        }
        self.cursor = at;
        self.edits.clear();
        self.list.reveal(at);
    }

    pub fn key(&mut self, key: Key, shelf: &Shelf) -> Action<Message> {
        match key {
            Key::Escape => self.deselect(),
            Key::SelectAll => {
                self.selected = self.shown.iter().map(|&at| self.all[at].id).collect();
            }
            Key::Copies(change) if !self.selected.is_empty() => {
                return shelf.library.adjust_holdings(shelf.game(), &self.ids(), change).into();
            }
            Key::Delete if !self.selected.is_empty() => {
                return shelf.library.delete_holdings(shelf.game(), &self.ids()).into();
            }
            key => {
                if let Some(at) = key.moved(self.cursor, self.shown.len(), self.list.page()) {
                    let how =
                        if shelf.modifiers.shift() { Selecting::Range } else { Selecting::Only };
                    self.select(if self.selected.is_empty() { 0 } else { at }, how);
                }
            }
        }
        Action::none()
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        match message {
            Message::Filter(filter) => {
                self.filter = filter;
                self.arrange(shelf);
            }
            Message::Sort(heading) => {
                self.order = Some((heading, self.order == Some((heading, false))));
                self.arrange(shelf);
            }
            Message::ChooseColumns => self.choosing_columns ^= true,
            Message::Column(field) => {
                shelf.memory.columns = &shelf.memory.columns ^ &[field].into();
            }
            Message::Scroll(scroll) => self.list.scroll(scroll),
            Message::Click(at) if shelf.modifiers.shift() => self.select(at, Selecting::Range),
            Message::Click(at) if !shelf.modifiers.command() => self.select(at, Selecting::Only),
            Message::Click(at) | Message::Tick(at) => self.select(at, Selecting::Toggle),
            Message::Key(key) => return self.key(key, shelf),
            Message::Typed(field, value) => drop(self.edits.insert(field, value)),
            Message::Apply => {
                return shelf
                    .library
                    .edit_holdings(
                        shelf.game(),
                        &self.ids(),
                        &self.edits.clone().into_iter().collect::<Vec<_>>(),
                    )
                    .inspect(|_| self.edits.clear())
                    .into();
            }
            Message::Identify(name) => {
                return Library::find_card(&shelf.cards, &name)
                    .and_then(|row| shelf.library.identify_holdings(&self.ids(), &shelf.cards, row))
                    .into();
            }
            Message::Request(request) => return request.into(),
        }
        Action::none()
    }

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
        let heading = |(heading, width): (Heading, Length)| {
            let name = match heading {
                Heading::Name => tr!("lab.card"),
                Heading::Printing => tr!("window.printing"),
                Heading::Field(field) => Text::from(field).to_string(),
            };
            let arrow = self
                .order
                .filter(|order| order.0 == heading)
                .map_or("", |(_, reversed)| if reversed { " ↓" } else { " ↑" });
            choosable(cell(strong(name + arrow).size(SMALL), Fill), false, Message::Sort(heading))
                .padding([3, 0])
                .width(width)
                .into()
        };
        let everything = !self.shown.is_empty() && self.selected.len() == self.shown.len();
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
        let columns = HoldingField::ALL.map(|field| {
            chip(Text::from(field), shelf.memory.columns.contains(&field), Message::Column(field))
                .into()
        });
        let table = match self.shown.len() {
            0 if self.all.is_empty() => empty(tr!("window.no-holdings"), []),
            0 => empty(tr!("window.no-match"), []),
            count => self.list.rows(count, Message::Scroll, move |at| self.line(at, shelf)),
        };
        pile![
            bar![
                input(tr!("window.search"), &self.filter, Message::Filter),
                chip(tr!("window.columns"), self.choosing_columns, Message::ChooseColumns)
            ],
            container(self.choosing_columns.then(|| flow(row(columns)))),
            container(self.error.as_ref().map(fault)),
            headings,
            table,
            small(self.totals.summary()),
        ]
        .spacing(TIGHT)
        .into()
    }

    fn line<'a>(&self, at: usize, shelf: &Shelf) -> Element<'a, Message> {
        let (cards, holding) = (&shelf.cards, &self.all[self.shown[at]]);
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
        // Holdings are loaded in the order of their ids.
        let selected = || {
            self.selected.iter().filter_map(|id| {
                self.all.get(self.all.binary_search_by_key(id, |holding| holding.id).ok()?)
            })
        };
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
            first.card.name.clone()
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
                super::field_boxes(&HoldingField::ALL[..1], entry),
                super::field_boxes(&HoldingField::ALL[1..], entry),
                buttons
            ]
            .into(),
        )
    }
}
