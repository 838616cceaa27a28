//! The table of holdings: filter, sort, select many, and edit them together.

mod view;

use std::collections::{BTreeMap, BTreeSet};

use crate::gui::action::{Action, Shortcut};
use crate::gui::browser::finder::{self, Finder, Purpose};
use crate::gui::browser::layout;
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::gui::request::WindowRequest;
use crate::gui::unsaved::UnsavedEdit;
use crate::gui::widget::list::VirtualList;
use crate::gui::widget::toggle;
use crate::gui::window_settings::SettingsEdit;
use crate::library::{Change, HoldingsColumn, HoldingsQuery, HoldingsView, Library};
use crate::model::GameId;
use crate::model::{Holding, HoldingField, HoldingId, PrintingId, Result, Row};

#[derive(Debug, Clone)]
pub enum Message {
    Finder(finder::Message),
    Layout(layout::Message),
    Sort(HoldingsColumn),
    /// Open the menu of sorting and columns, or close it.
    Menu(bool),
    Column(HoldingField),

    Click(usize),
    Tick(usize),
    Key(Shortcut),
    Typed(HoldingField, String),
    Apply,
    /// Edits that could not be saved after all, with the holdings that they were for.
    Refused(Vec<HoldingId>, Vec<(HoldingField, String)>),
    /// The holdings are as they were last asked to be.
    Arranged,
    /// The selected holdings are of this printing.
    Identify(PrintingId),
    Request(WindowRequest),
}

#[derive(Clone, Copy)]
enum Selecting {
    Only,
    Toggle,
    /// Everything from the row last selected.
    Range,
}

pub struct Holdings {
    finder: Finder,
    holdings_query: HoldingsQuery,
    /// One is on its way, after which a newer one may have to be asked for.
    arranging: Option<HoldingsQuery>,
    /// To be selected once the holdings have come.
    revealing: Option<HoldingId>,
    is_menu_open: bool,
    selected: BTreeSet<HoldingId>,
    cursor: usize,
    edits: BTreeMap<HoldingField, String>,
    list: VirtualList,
}

impl Default for Holdings {
    fn default() -> Self {
        Self {
            finder: Finder::of(Purpose::Holdings),
            holdings_query: HoldingsQuery::default(),
            arranging: None,
            revealing: None,
            is_menu_open: false,
            selected: BTreeSet::new(),
            cursor: 0,
            edits: BTreeMap::new(),
            list: VirtualList::default(),
        }
    }
}

fn shown(context: &Context) -> &[HoldingId] {
    context.holdings.as_ref().map_or(&[], HoldingsView::shown)
}

impl Holdings {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.finder.refresh(context);
        // What is out of sight must not be edited by accident.
        let Some(holdings) = &context.holdings else { return self.arrange() };
        self.selected.retain(|&id| holdings.get(id).is_some());
        if self.selected.is_empty() {
            self.edits.clear();
        }
        if self.revealing.is_some() { self.arrange() } else { Action::none() }
    }

    pub fn has_selection(&self) -> bool {
        !self.selected.is_empty()
    }

    /// The printing of the first holding that is selected.
    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        context.cards.row(context.holdings.as_ref()?.get(*self.selected.first()?)?.printing?)
    }

    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Those of the typed values that can be read.
    pub fn unsaved_edit(&self, context: &Context) -> Option<UnsavedEdit> {
        let mut values = Vec::from_iter(self.edits.clone());
        values.retain(|(field, typed)| field.set(&mut Holding::default(), typed).is_ok());
        (!values.is_empty()).then(|| UnsavedEdit::Holdings {
            game: context.game().clone(),
            ids: self.selected.iter().copied().collect(),
            values,
        })
    }

    pub fn reveal(&mut self, id: HoldingId) {
        if !self.selected.contains(&id) {
            self.finder.clear();
            self.holdings_query.filter.clear();
            self.revealing = Some(id);
        }
    }

    /// One at a time, so that typing a filter over a large collection queues no more than the last.
    fn arrange(&mut self) -> Action<Message> {
        if self.arranging.is_some() {
            return Action::none();
        }
        let holdings_query = self.arranging.insert(self.holdings_query.clone()).clone();
        Action::job(move |state| JobReply {
            message: Some(Message::Arranged),
            ..JobReply::quiet(state.arrange(&holdings_query))
        })
    }

    fn arranged(&mut self, context: &Context) -> Action<Message> {
        if self.arranging.take().is_some_and(|asked| asked != self.holdings_query) {
            return self.arrange();
        }
        let revealed = self
            .revealing
            .take()
            .and_then(|id| shown(context).iter().position(|&shown| shown == id));
        match revealed {
            Some(at) => self.select(at, Selecting::Only, context),
            None if context.holdings.is_some() => self.refresh(context),
            None => Action::none(),
        }
    }

    fn write(
        &self,
        context: &Context,
        work: impl FnOnce(&Library, &GameId, &[HoldingId]) -> Result<Change> + Send + 'static,
    ) -> Action<Message> {
        let game = context.game().to_owned();
        let ids = Vec::from_iter(self.selected.iter().copied());
        Action::write(move |library| work(library, &game, &ids))
    }

    /// Saves what has been typed. A value that cannot be read stays in its box, and is reported.
    pub fn apply(&mut self, context: &Context) -> Action<Message> {
        let fault =
            |field: HoldingField, typed: &str| field.set(&mut Holding::default(), typed).err();
        let sound: Vec<_> =
            self.edits.extract_if(.., |field, typed| fault(*field, typed).is_none()).collect();
        let report = self.edits.iter().find_map(|(field, typed)| fault(*field, typed)).map(Err);
        if sound.is_empty() {
            return Action { report, ..Action::none() };
        }
        let game = context.game().to_owned();
        let ids = Vec::from_iter(self.selected.iter().copied());
        let left = report.clone();
        Action::job(move |state| {
            let saved = state.write(|library| library.collection().edit(&game, &ids, &sound));
            JobReply {
                message: saved.is_err().then_some(Message::Refused(ids, sound)),
                report: left.or(Some(saved)),
            }
        })
    }

    /// Saves what has been typed, and then changes the selection, unless some of it could not be read.
    fn after_saving(&mut self, context: &Context, then: impl FnOnce(&mut Self)) -> Action<Message> {
        let saving = self.apply(context);
        if self.edits.is_empty() {
            then(self);
        }
        saving
    }

    pub fn deselect(&mut self, context: &Context) -> Action<Message> {
        self.after_saving(context, |table| table.selected.clear())
    }

    fn select(&mut self, at: usize, how: Selecting, context: &Context) -> Action<Message> {
        let Some(&id) = shown(context).get(at) else { return Action::none() };
        self.after_saving(context, |table| {
            match how {
                Selecting::Only => table.selected = [id].into(),
                Selecting::Toggle => toggle(&mut table.selected, id),
                Selecting::Range => {
                    let range = shown(context)
                        .iter()
                        .take(at.max(table.cursor) + 1)
                        .skip(at.min(table.cursor));
                    table.selected.extend(range);
                }
            }
            table.cursor = at;
            table.list.reveal(at);
        })
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        match key {
            Shortcut::Escape if self.finder.close() || std::mem::take(&mut self.is_menu_open) => {
                Finder::focus_at_end()
            }
            Shortcut::Layout => self.update(Message::Layout(layout::Message::Toggle), context),

            Shortcut::Escape => self.deselect(context),
            Shortcut::SelectAll => self.after_saving(context, |table| {
                table.selected = shown(context).iter().copied().collect();
            }),
            Shortcut::Copies(change) if !self.selected.is_empty() => self
                .write(context, move |library, game, ids| {
                    library.collection().adjust(game, ids, change)
                }),
            Shortcut::Delete if !self.selected.is_empty() => {
                self.write(context, |library, game, ids| library.collection().delete(game, ids))
            }
            key => {
                let key = key.in_a_grid(self.list.across());
                let Some(at) = key.moved(self.cursor, shown(context).len(), self.list.page())
                else {
                    return Action::none();
                };
                let how =
                    if context.modifiers.shift() { Selecting::Range } else { Selecting::Only };
                self.select(if self.selected.is_empty() { 0 } else { at }, how, context)
            }
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Layout(message) => return layout::update(message, &context.settings),
            Message::Finder(message) => {
                let finding = self
                    .finder
                    .update(message, context)
                    .on_event(Message::Finder, |finder::Event::Submitted| Action::none());
                self.holdings_query.filter = self.finder.query(context);
                return finding.with(self.apply(context)).with(self.arrange());
            }
            Message::Sort(heading) => {
                let order = &mut self.holdings_query.order;
                *order = Some((heading, *order == Some((heading, false))));
                return self.arrange();
            }
            Message::Arranged => return self.arranged(context),
            Message::Menu(is_open) => self.is_menu_open = is_open,
            Message::Column(field) => {
                let mut columns = context.settings.columns.clone();
                toggle(&mut columns, field);
                return Action::remember(SettingsEdit::HoldingColumns(columns));
            }

            Message::Click(at) if context.modifiers.shift() => {
                return self.select(at, Selecting::Range, context);
            }
            Message::Click(at) if !context.modifiers.command() => {
                return self.select(at, Selecting::Only, context);
            }
            Message::Click(at) | Message::Tick(at) => {
                return self.select(at, Selecting::Toggle, context);
            }
            Message::Key(key) => return self.key(key, context),
            Message::Typed(field, value) => drop(self.edits.insert(field, value)),
            Message::Apply => return self.apply(context),
            Message::Refused(ids, edits) if self.edits.is_empty() => {
                self.selected = ids.into_iter().collect();
                self.edits = edits.into_iter().collect();
            }
            Message::Refused(..) => {}
            Message::Identify(printing) => {
                return self.apply(context).with(self.write(context, move |library, game, ids| {
                    library.collection().identify(game, ids, printing)
                }));
            }
            Message::Request(request) => return request.into(),
        }
        Action::none()
    }
}
