//! Finding cards: a search over a grid or list, with one entry for each card.

pub mod finder;
pub mod layout;
mod view;

use finder::{Finder, Purpose};
pub use view::DRAGGED;

use super::action::{Action, Shortcut};
use super::context::Context;
use super::widget::list::VirtualList;
use crate::gui::window_settings::SettingsEdit;
use crate::model::{CardId, CardRef, Column, Error, PrintingId, Role, Row};
use crate::query::{Query, Reach, SortOrder};

#[derive(Debug, Clone)]
pub enum Message {
    Finder(finder::Message),
    Layout(layout::Message),
    Choose(usize),
    /// A double click, or an entry's own button.
    Take(usize),
    /// Open an entry to its printings, or close it.
    Unfold(usize),
    Menu(Option<BrowserMenu>),
    /// From an entry's menu, to the section with this id.
    AddTo(String),
    /// By the field with this id, the other way if it is sorted so already; or by how well cards match.
    Sort(Option<String>),
    ToggleColumn(String),
}

/// What to do with the chosen card is the screen's to decide.
pub enum Event {
    /// Enter was pressed in the search box.
    Submitted,
    /// By a double click, or the entry's own button.
    Taken,
    /// To the section with this id.
    AddTo(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BrowserMenu {
    /// Sorting and columns.
    View,
    Entry(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum BrowserRow {
    /// A card, in the first of its printings that match.
    Card(Row),
    /// One printing of the card that is unfolded.
    Printing(Row),
}

impl BrowserRow {
    fn row(self) -> Row {
        let (Self::Card(row) | Self::Printing(row)) = self;
        row
    }
}

struct Sort {
    field: String,
    descending: bool,
    order: SortOrder,
}

impl Sort {
    fn new(field: String, descending: bool, context: &Context) -> Option<Self> {
        let order = SortOrder::by(&context.cards, context.cards.column(&field)?, descending);
        Some(Self { field, descending, order })
    }
}

#[derive(Default)]
pub struct Browser {
    finder: Finder,
    /// What is wrong with the query, or why it may have found nothing.
    error: Option<Error>,
    entries: Vec<BrowserRow>,
    found: usize,
    total: usize,
    unfolded: Option<CardId>,
    chosen: usize,
    /// Rows change when the catalogue is reloaded; this does not.
    chosen_id: Option<PrintingId>,
    sort: Option<Sort>,
    menu: Option<BrowserMenu>,
    /// The search box has let go of ← and →, so ↑ and ↓ can go by whole rows of a grid.
    steps_by_rows: bool,
    list: VirtualList,
    /// The revision of the cards that the rows belong to, and whether the practice cards were hidden.
    basis: Option<(i64, bool)>,
    /// Beside a sealed deck: the copies of each row in its pool, to which the search is limited.
    pool: Option<Vec<u32>>,
}

impl Browser {
    pub fn for_a_deck() -> Self {
        Self { finder: Finder::of(Purpose::Deck), ..Self::default() }
    }

    pub fn chosen(&self) -> Option<Row> {
        self.entries.get(self.chosen).map(|entry| entry.row())
    }

    /// An entry as a deck takes it: in any printing, unless one was picked or searched for.
    fn card_at(&self, at: usize, context: &Context) -> Option<CardRef> {
        Some(match *self.entries.get(at)? {
            BrowserRow::Card(row) if context.cards.reprints(row)[0] == row => {
                context.cards.any_printing(row)
            }
            entry => context.cards.pin(entry.row()),
        })
    }

    pub fn chosen_card(&self, context: &Context) -> Option<CardRef> {
        self.card_at(self.chosen, context)
    }

    /// The printing that is listed after this one.
    pub fn printing_after(&self, id: PrintingId, context: &Context) -> Option<PrintingId> {
        let row = context.cards.row(id)?;
        let cards = &context.cards;
        // A card's other scans may not be in the list, and yet have nothing typed in.
        let mut later = cards.reprints(row).iter().skip_while(|&&other| other != row).skip(1);
        let is_listed = |row: Row| self.entries.iter().any(|entry| entry.row() == row);
        let is_blank = |row: Row| {
            cards.value(row, Role::Type).is_empty() && cards.value(row, Role::Text).is_empty()
        };
        if let Some(&next) = later.find(|&&other| is_blank(other) && !is_listed(other)) {
            return Some(cards.id(next));
        }
        let position =
            |wanted: &[Row]| self.entries.iter().rposition(|entry| wanted.contains(&entry.row()));
        let at = position(&[row]).or_else(|| position(cards.reprints(row)))?;
        Some(context.cards.id(self.entries.get(at + 1)?.row()))
    }

    pub fn menu_of_chosen(&self) -> Message {
        Message::Menu(Some(BrowserMenu::Entry(self.chosen)))
    }

    pub fn typed(&self) -> &str {
        self.finder.typed()
    }

    /// How many copies the search asks for; none while its results are those of an earlier one.
    pub fn copies(&self, context: &Context) -> Option<u32> {
        self.error.is_none().then(|| self.finder.counted(context).copies)
    }

    pub fn refresh(&mut self, context: &Context) {
        self.finder.refresh(context);
        let basis = Some((context.revision.cards, context.preferences.hide_practice));
        let pool = context
            .deck()
            .filter(|_| self.finder.is_for_a_deck())
            .and_then(|deck| deck.pool_by_row(&context.cards));
        if (basis, &pool) != (self.basis, &self.pool) {
            self.basis = basis;
            self.pool = pool;
            let mut all = context.search(Reach::Names).printings("").unwrap_or_default();
            self.keep_to_the_pool(&mut all);
            context.search(Reach::Names).one_for_each_card(&mut all);
            self.total = all.len();
            self.sort =
                self.sort.take().and_then(|sort| Sort::new(sort.field, sort.descending, context));
            self.entries.clear();
        } else if !Query::parse(&self.finder.query(context), &context.cards)
            .is_ok_and(|query| query.counts_copies())
        {
            // Most changes are to holdings or decks, which leave the results as they are.
            return;
        }
        let kept = self.chosen_id.and_then(|id| context.cards.row(id));
        self.search(context);
        self.choose(kept.and_then(|row| self.position(row)).unwrap_or(self.chosen), context);
    }

    /// Those of a card that are on offer.
    fn printings(&self, row: Row, context: &Context) -> Vec<Row> {
        let mut rows = context.cards.reprints(row).to_vec();
        self.keep_to_the_pool(&mut rows);
        rows
    }

    fn keep_to_the_pool(&self, rows: &mut Vec<Row>) {
        if let Some(pool) = &self.pool {
            rows.retain(|row| pool[row.index()] > 0);
        }
    }

    fn position(&self, row: Row) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.row() == row)
    }

    /// Chooses a printing, unfolding its card or clearing a query that hides it.
    pub fn reveal(&mut self, id: PrintingId, context: &Context) {
        self.refresh(context);
        let Some(row) = context.cards.row(id) else { return };
        if self.position(row).is_none() && context.cards.reprints(row).len() > 1 {
            self.unfolded = Some(context.cards.card_id(row));
            self.search(context);
        }
        if self.position(row).is_none() {
            self.finder.clear();
            self.search(context);
        }
        self.choose(self.position(row).unwrap_or(0), context);
        self.list.reveal(self.chosen);
    }

    /// A query that cannot be read leaves the last results in place.
    fn search(&mut self, context: &Context) {
        let cards = &context.cards;
        let search = context.search(Reach::NamesAndText);
        let query = self.finder.query(context);
        let mut rows = match search.printings(&query) {
            Ok(rows) => rows,
            Err(error) => return self.error = Some(error),
        };
        let slip = || Query::parse(&query, cards).ok()?.slip(cards);
        self.error = if rows.is_empty() { slip().map(Error::from) } else { None };
        self.keep_to_the_pool(&mut rows);
        search.one_for_each_card(&mut rows);
        if let Some(sort) = &self.sort {
            sort.order.sort(&mut rows);
        }
        self.found = rows.len();
        let unfolded = rows.iter().position(|&row| Some(cards.card_id(row)) == self.unfolded);
        self.entries = rows.iter().copied().map(BrowserRow::Card).collect();
        if let Some(at) = unfolded {
            let printings = self.printings(rows[at], context);
            self.entries.splice(at + 1..at + 1, printings.into_iter().map(BrowserRow::Printing));
        }
    }

    fn search_afresh(&mut self, context: &Context) {
        self.unfolded = None;
        self.search(context);
        self.choose(0, context);
        self.list.reveal(0);
    }

    fn choose(&mut self, at: usize, context: &Context) {
        let before =
            std::mem::replace(&mut self.chosen, at.min(self.entries.len().saturating_sub(1)));
        self.chosen_id = self.chosen().map(|row| context.cards.id(row));
        if before != self.chosen {
            self.list.reveal(self.chosen);
        }
    }

    fn unfold(&mut self, at: usize, context: &Context) {
        let Some(row) = self.entries.get(at).map(|entry| entry.row()) else { return };
        let card = context.cards.card_id(row);
        let printings = self.printings(row, context).len();
        self.unfolded = Some(card).filter(|_| printings > 1 && self.unfolded != Some(card));
        self.search(context);
        let at = self
            .entries
            .iter()
            .position(|entry| context.cards.card_id(entry.row()) == card)
            .unwrap_or(0);
        self.list.reveal(at + if self.unfolded.is_some() { printings } else { 0 });
        self.choose(at, context);
        self.list.reveal(at);
    }

    /// The fields that the list shows beside the name.
    fn columns(context: &Context) -> Vec<Column> {
        let cards = &context.cards;
        if let Some(ids) = context.game_settings().columns.get(&context.settings.screen) {
            return cards
                .columns()
                .filter(|&column| ids.contains(&cards.field(column).id))
                .collect();
        }
        let by_role =
            [Role::Cost, Role::Type].into_iter().filter_map(|role| cards.column_with(role));
        let room = if context.settings.screen == super::Screen::Decks { 1 } else { 4 };
        let is_used = |&column: &Column| {
            cards.rows().take(1_000).any(|row| !cards.stored(row, column).is_empty())
        };
        by_role.chain([Column::SET, Column::NUMBER]).filter(is_used).take(room).collect()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        match message {
            Message::Finder(message) => {
                self.steps_by_rows = false;
                let before = self.finder.query(context);
                let is_submit = matches!(message, finder::Message::Submit);
                let action = self
                    .finder
                    .update(message, context)
                    .on_event(Message::Finder, |finder::Event::Submitted| {
                        Action::event(Event::Submitted)
                    });
                if !is_submit && before != self.finder.query(context) {
                    self.search_afresh(context);
                }
                return action;
            }
            Message::Layout(message) => return layout::update(message, &context.settings),
            Message::Choose(at) => {
                self.steps_by_rows = true;
                self.choose(at, context);
            }
            Message::Take(at) => {
                self.steps_by_rows = false;
                self.choose(at, context);
                self.finder.keep_filters(context);
                return Action::event(Event::Taken);
            }

            Message::Unfold(at) => {
                self.menu = None;
                self.unfold(at, context);
            }
            Message::Menu(menu) => {
                self.menu = menu;
                if let Some(BrowserMenu::Entry(at)) = menu {
                    self.choose(at, context);
                }
                return if menu.is_some() { Action::unfocus() } else { Action::none() };
            }
            Message::AddTo(section) => {
                self.menu = None;
                return Action::event(Event::AddTo(section));
            }
            Message::Sort(field) => {
                let is_turned = self
                    .sort
                    .as_ref()
                    .is_some_and(|sort| Some(&sort.field) == field.as_ref() && !sort.descending);
                self.sort = field.and_then(|field| Sort::new(field, is_turned, context));
                self.search_afresh(context);
            }
            Message::ToggleColumn(id) => {
                let mut ids: Vec<_> = Self::columns(context)
                    .into_iter()
                    .map(|column| context.cards.field(column).id.clone())
                    .collect();
                if ids.extract_if(.., |shown| *shown == id).count() == 0 {
                    ids.push(id);
                }
                return Action::remember(SettingsEdit::CardColumns(ids));
            }
        }
        Action::none()
    }

    pub fn key<M: Send + 'static>(&mut self, key: Shortcut, context: &Context) -> Action<M> {
        match key {
            Shortcut::Escape if self.finder.close() || self.menu.take().is_some() => {
                return Finder::focus_at_end();
            }
            Shortcut::Find | Shortcut::Escape => {
                self.steps_by_rows = false;
                return Finder::focus();
            }
            Shortcut::Printings => self.unfold(self.chosen, context),
            Shortcut::Layout => return layout::update(layout::Message::Toggle, &context.settings),
            key => {
                self.steps_by_rows |= matches!(key, Shortcut::Side(_));
                let key = key.in_a_grid(if self.steps_by_rows { self.list.across() } else { 1 });
                if let Some(at) = key.moved(self.chosen, self.entries.len(), self.list.page()) {
                    self.choose(at, context);
                }
            }
        }
        Action::none()
    }
}
