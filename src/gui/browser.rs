//! A search box over a list or grid of cards, as the catalogue and the deck builder both show it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use iced::widget::{container, mouse_area, row};
use iced::{Element, Fill, FillPortion, Size};

use super::action::{Action, Key};
use super::look::face::{ASPECT, Glow};
use super::look::icon::Icon;
use super::look::list::{List, ROW, Scroll};
use super::look::style;
use super::look::{
    Tone, badge, bar, body, cell, chip, choosable, empty, fault, flow, icon_button, input, pile,
    small,
};
use super::shelf::Shelf;
use crate::library::Library;
use crate::model::{Catalogue, Cell, Error, Face, Label, PrintingId, Role, Row, tr};
use crate::query::Query;

const SEARCH: &str = "search";
const TILE: Size = Size::new(128.0, 196.0);
const CAPTION: f32 = 26.0;

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    /// Add or remove one term of the query.
    Toggle(String),
    Grid(bool),
    Scroll(Scroll),
    Choose(usize),
    /// Enter, or a row's own button: the parent decides what that does.
    Take(Option<usize>),
}

#[derive(Default)]
pub struct Browser {
    query: String,
    error: Option<Error>,
    rows: Vec<Row>,
    chosen: usize,
    /// Rows change when the catalogue is reloaded; this does not.
    chosen_id: Option<PrintingId>,
    list: List,
    /// The revision of the cards that the rows belong to, and whether the practice cards were hidden.
    basis: Option<(i64, bool)>,
    /// The card types to filter by: each one's word in a query, and its name.
    types: Vec<(String, Label)>,
}

/// The types that the game declares or else, going by their first words, its commonest.
fn card_types(cards: &Catalogue) -> Vec<(String, Label)> {
    const MOST: usize = 6;
    const SAMPLE: usize = 2_000;
    let Some(field) = cards.game.field_with(Role::Type) else { return Vec::new() };
    if !field.values.is_empty() {
        return field
            .values
            .iter()
            .map(|choice| (choice.id.clone(), choice.name.clone()))
            .collect();
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for row in cards.rows().step_by(cards.len() / SAMPLE + 1) {
        let value = Cell::read(cards.value(row, Role::Type)).value().unwrap_or_default();
        if let Some(word) =
            value.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())
        {
            *counts.entry(word).or_default() += 1;
        }
    }
    let mut words = Vec::from_iter(counts);
    words.sort_by_key(|&(_, count)| Reverse(count));
    words.into_iter().take(MOST).map(|(word, _)| (word.to_lowercase(), Label::new(word))).collect()
}

impl Browser {
    pub fn chosen(&self) -> Option<Row> {
        self.rows.get(self.chosen).copied()
    }

    pub fn query(&self) -> &str {
        &self.query
    }

    pub fn refresh(&mut self, shelf: &Shelf) {
        // Most changes are to holdings or decks, which leave the results as they are.
        let basis = Some((shelf.revision.cards, shelf.preferences.hide_practice));
        let counts_copies =
            || Query::parse(&self.query, &shelf.cards).is_ok_and(|query| query.counts_copies());
        if std::mem::replace(&mut self.basis, basis) == basis && !counts_copies() {
            return;
        }
        let kept = self.chosen_id.and_then(|id| shelf.cards.row(id));
        self.types = card_types(&shelf.cards);
        self.rows.clear();
        self.search(shelf);
        self.choose(
            self.rows.iter().position(|&row| Some(row) == kept).unwrap_or(self.chosen),
            shelf,
        );
    }

    /// Chooses a printing, clearing a query that hides it.
    pub fn reveal(&mut self, id: PrintingId, shelf: &Shelf) {
        self.refresh(shelf);
        let Some(row) = shelf.cards.row(id) else { return };
        if !self.rows.contains(&row) {
            self.query.clear();
            self.search(shelf);
        }
        self.choose(self.rows.iter().position(|&shown| shown == row).unwrap_or(0), shelf);
    }

    /// A query that is half typed leaves the last results in place.
    fn search(&mut self, shelf: &Shelf) {
        self.error = Library::search(
            &shelf.cards,
            &shelf.owned,
            &self.query,
            shelf.preferences.hide_practice,
        )
        .map(|rows| self.rows = rows)
        .err();
    }

    fn choose(&mut self, at: usize, shelf: &Shelf) {
        let before = std::mem::replace(&mut self.chosen, at.min(self.rows.len().saturating_sub(1)));
        self.chosen_id = self.chosen().map(|row| shelf.cards.id(row));
        if before != self.chosen || at == 0 && !self.query.is_empty() {
            self.list.reveal(self.chosen);
        }
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) {
        match message {
            Message::Typed(query) => {
                self.query = query;
                self.search(shelf);
                self.choose(0, shelf);
                self.list.reveal(0);
            }
            Message::Toggle(term) => {
                let (same, rest): (Vec<_>, Vec<_>) =
                    self.query.split_whitespace().partition(|word| *word == term);
                let rival = |word: &&str| word.starts_with("type:") && term.starts_with("type:");
                let words: Vec<_> = same
                    .is_empty()
                    .then_some(term.as_str())
                    .into_iter()
                    .chain(rest.into_iter().filter(|word| !rival(word)))
                    .collect();
                self.update(
                    Message::Typed(words.iter().map(|word| format!("{word} ")).collect()),
                    shelf,
                );
            }
            Message::Grid(grid) => shelf.memory.grid = grid,
            Message::Scroll(scroll) => self.list.scroll(scroll),
            Message::Choose(at) | Message::Take(Some(at)) => self.choose(at, shelf),
            Message::Take(None) => {}
        }
    }

    pub fn key<M: Send + 'static>(&mut self, key: Key, shelf: &Shelf) -> Action<M> {
        if let Some(at) = key.moved(self.chosen, self.rows.len(), self.list.page()) {
            self.choose(at, shelf);
        }
        if key == Key::Find { Action::focus(SEARCH) } else { Action::none() }
    }

    /// `in_deck`, where given, makes each row show its copies in the deck and a button to add one.
    pub fn view<'a>(
        &'a self,
        shelf: &'a Shelf,
        in_deck: Option<Box<dyn Fn(Row) -> u32 + 'a>>,
    ) -> Element<'a, Message> {
        let (cards, grid) = (&shelf.cards, shelf.memory.grid);
        let types =
            self.types.iter().map(|(word, name)| (format!("type:{word}"), name.to_string()));
        let filter = |(term, label): (String, String)| {
            chip(
                label,
                self.query.split_whitespace().any(|word| word == term),
                Message::Toggle(term),
            )
            .into()
        };
        let filters = row(types.chain([("owned>0".into(), tr!("card.owned"))]).map(filter));
        let search = input(tr!("window.search"), &self.query, Message::Typed)
            .id(SEARCH)
            .on_submit(Message::Take(None));
        let layout = icon_button(
            if grid { Icon::Rows } else { Icon::Grid },
            tr!("window.layout"),
            Message::Grid(!grid),
        );
        let results = match (self.rows.len(), grid) {
            (0, _) if cards.len() == 0 => empty(tr!("window.no-cards"), []),
            (0, _) => empty(tr!("window.no-match"), []),
            (count, true) => self.list.grid(count, TILE, Message::Scroll, move |at, tile| {
                self.tile(at, ((tile.height - CAPTION) / ASPECT).floor(), shelf, in_deck.as_deref())
            }),
            (count, false) => self
                .list
                .rows(count, Message::Scroll, move |at| self.line(at, shelf, in_deck.as_deref())),
        };
        let count = small(tr!("window.found", n = self.rows.len(), total = cards.len()));
        pile![
            bar![search, layout],
            flow(filters),
            container(self.error.as_ref().map(fault)),
            results,
            count
        ]
        .spacing(6)
        .into()
    }

    fn line<'a>(
        &self,
        at: usize,
        shelf: &Shelf,
        in_deck: Option<&(dyn Fn(Row) -> u32 + 'a)>,
    ) -> Element<'a, Message> {
        let (cards, row) = (&shelf.cards, self.rows[at]);
        let mut line = bar![
            cell(body(cards.title(row)), FillPortion(5)),
            cards.is_unofficial(row).then(|| badge(tr!("card.unofficial"), Tone::Warn))
        ]
        .spacing(6);
        let owned = |copies: u32| {
            cell(small(if copies > 0 { tr!("card.own-n", n = copies) } else { String::new() }), 44)
        };
        line = match in_deck.map(|copies| copies(row)) {
            Some(copies) => line
                .push(
                    Some(shelf.owned_of_card(row))
                        .filter(|&copies| copies > 0)
                        .map(|copies| small(tr!("card.own-n", n = copies))),
                )
                .push((copies > 0).then(|| badge(format!("×{copies}"), Tone::Accent)))
                .push(icon_button(Icon::Plus, tr!("window.add-to-deck"), Message::Take(Some(at)))),
            None => {
                let kind = cards
                    .column_with(Role::Type)
                    .map(|column| cards.show(row, column))
                    .unwrap_or_default();
                line.push(cell(small(kind), 110))
                    .push(cell(
                        small(cards.game.printing_label(cards.set(row), cards.number(row))),
                        FillPortion(3),
                    ))
                    .push(owned(shelf.owned[row.index()]))
            }
        };
        choosable(line.height(Fill), at == self.chosen, Message::Choose(at))
            .padding([0, 6])
            .height(ROW)
            .into()
    }

    fn tile<'a>(
        &self,
        at: usize,
        width: f32,
        shelf: &Shelf,
        in_deck: Option<&(dyn Fn(Row) -> u32 + 'a)>,
    ) -> Element<'a, Message> {
        let row = self.rows[at];
        let card =
            shelf.face(row, width, if at == self.chosen { Glow::Picked } else { Glow::None });
        let copies = in_deck.map(|copies| {
            chip(format!("×{} +", copies(row)), false, Message::Take(Some(at)))
                .pointer_only()
                .padding([0, 6])
        });
        let scanned =
            shelf.cards.scan(row, Face::Front).map(|_| shelf.cards.title(row).to_string());
        let caption = bar![
            small(tr!("card.own-n", n = shelf.owned[row.index()])).size(style::TINY),
            cell(body(scanned.unwrap_or_default()).size(style::TINY), Fill),
            copies
        ]
        .spacing(4)
        .width(width);
        pile![
            mouse_area(card).on_press(Message::Choose(at)).on_double_click(Message::Take(Some(at))),
            caption
        ]
        .spacing(2)
        .into()
    }
}
