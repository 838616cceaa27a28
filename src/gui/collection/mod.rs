//! The collection: rapid entry, the table of holdings, and the lists made from it.

pub(super) mod entry;
pub(super) mod holdings;
mod lists;

use iced::widget::row;
use iced::{Element, Fill};

use super::action::{Action, Key};
use super::look::style::GAP;
use super::look::{bar, panel, pile, scroll, secondary, spring, tabs, title};
use super::request::{Export, ImportKind, Request};
use super::shelf::Shelf;
use crate::library::List;
use crate::model::{HoldingField, HoldingId, Text, tr};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Holdings,
    Sets,
    Wants,
    Spares,
}

#[derive(Debug, Clone)]
pub enum Message {
    Tab(Tab),
    Entry(entry::Message),
    Holdings(holdings::Message),
    Lists(lists::Message),
    Request(Request),
}

#[derive(Default)]
pub struct Collection {
    tab: Tab,
    entry: entry::Entry,
    holdings: holdings::Holdings,
    lists: lists::Lists,
}

impl Collection {
    pub fn refresh(&mut self, shelf: &Shelf) -> Action<Message> {
        self.entry.refresh(shelf);
        if self.tab == Tab::Holdings {
            self.holdings.refresh(shelf).map(Message::Holdings)
        } else {
            self.lists.refresh(shelf).map(Message::Lists)
        }
    }

    /// Saves what is being typed into the selected holdings.
    pub fn finish(&mut self, shelf: &Shelf) -> Action<Message> {
        self.holdings.apply(shelf).map(Message::Holdings)
    }

    /// Whether rapid entry is in sight, and not a holding's editor or another tab.
    pub fn is_entering(&self) -> bool {
        self.tab == Tab::Holdings && !self.holdings.has_selection()
    }

    /// Turns to any typing that could not be read, and says whether there is some.
    pub fn reveal_unsaved(&mut self) -> bool {
        if self.holdings.has_edits() {
            self.turn_to(Tab::Holdings);
        }
        self.holdings.has_edits()
    }

    pub fn reveal_holding(&mut self, id: HoldingId) {
        self.turn_to(Tab::Holdings);
        self.holdings.reveal(id);
    }

    pub fn reveal_wants(&mut self) {
        self.turn_to(Tab::Wants);
    }

    fn turn_to(&mut self, tab: Tab) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.lists = lists::Lists::of(match tab {
                Tab::Holdings | Tab::Sets => List::Checklist(None),
                Tab::Wants => List::Wants,
                Tab::Spares => List::Spares { keep: 1 },
            });
        }
    }

    pub fn key(&mut self, key: Key, shelf: &mut Shelf) -> Action<Message> {
        if key == Key::Find
            || key == Key::New
            || self.entry.is_typing() && matches!(key, Key::Step(_) | Key::Escape)
        {
            let saving = self.holdings.deselect(shelf).map(Message::Holdings);
            return saving.with(self.entry.key(key, shelf).map(Message::Entry));
        } else if self.tab != Tab::Holdings {
            // The selected holdings are out of sight.
            return Action::none();
        }
        self.holdings.key(key, shelf).map(Message::Holdings)
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        match message {
            Message::Tab(tab) => {
                self.turn_to(tab);
                Action { report: None, ..self.finish(shelf) }.with(self.refresh(shelf))
            }
            Message::Entry(message) => self.entry.update(message, shelf).map(Message::Entry),
            Message::Holdings(message) => {
                self.holdings.update(message, shelf).map(Message::Holdings)
            }
            Message::Lists(message) => self.lists.update(message, shelf).map(Message::Lists),
            Message::Request(request) => request.into(),
        }
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let names = [
            (Tab::Holdings, tr!("window.holdings")),
            (Tab::Sets, tr!("window.sets")),
            (Tab::Wants, tr!("window.wants")),
            (Tab::Spares, tr!("window.spares")),
        ];
        let export = if self.tab == Tab::Holdings {
            Export::Collection
        } else {
            Export::List(self.lists.shown().clone())
        };
        let header = bar![
            title(tr!("window.collection")),
            tabs(names, self.tab, Message::Tab),
            spring(),
            secondary(
                tr!("window.import"),
                Message::Request(Request::Import(ImportKind::Collection))
            ),
            secondary(tr!("window.export"), Message::Request(Request::Export(export))),
        ];
        if self.tab != Tab::Holdings {
            return pile![header, self.lists.view(shelf).map(Message::Lists)].into();
        }
        let side = self.holdings.editor(shelf).map_or_else(
            || self.entry.view(shelf).map(Message::Entry),
            |editor| editor.map(Message::Holdings),
        );
        pile![
            header,
            row![
                panel(self.holdings.view(shelf).map(Message::Holdings)).width(Fill).height(Fill),
                panel(scroll(side)).width(shelf.memory.pane()).height(Fill)
            ]
            .spacing(GAP)
        ]
        .into()
    }
}

/// Boxes for some of a holding's fields, two to a line.
fn field_boxes<'a, M: Clone + 'a>(
    fields: impl Iterator<Item = HoldingField>,
    entry: impl Fn(HoldingField) -> super::look::Input<'a, M>,
) -> Element<'a, M> {
    let fields: Vec<_> = fields.collect();
    let boxed = |&field| super::look::labelled(Text::from(field), entry(field)).width(Fill).into();
    iced::widget::column(
        fields.chunks(2).map(|pair| row(pair.iter().map(boxed)).spacing(GAP).into()),
    )
    .spacing(4)
    .into()
}
