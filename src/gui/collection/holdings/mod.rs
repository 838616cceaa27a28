//! The table of holdings: filter, sort, select many, and edit them together.

mod form;
mod view;

use std::collections::BTreeSet;

use form::HoldingForm;

use super::boxes;

use crate::gui::action::{Action, Shortcut};
use crate::gui::browser::finder::{self, Finder, Purpose};
use crate::gui::browser::layout;
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::gui::request::WindowRequest;
use crate::gui::unsaved::UnsavedEdit;
use crate::gui::value_box::{self, ValueBox};
use crate::gui::widget::list::VirtualList;
use crate::gui::widget::toggle;
use crate::gui::window_settings::SettingsEdit;
use crate::library::{
    Change, GivenCopies, HoldingEdit, HoldingsColumn, HoldingsQuery, HoldingsView, Library,
};
use crate::model::GameId;
use crate::model::{
    CardCopies, Holding, HoldingField, HoldingId, PrintingId, Quantity, Result, Row, error,
};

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
    Detail(boxes::Message),
    /// How many of the selected copies are meant.
    Take(String),
    /// Whether the price is for all those copies together.
    Lot(bool),
    Value(value_box::Message),
    Apply,
    Returned,
    Sell,
    /// Edits that could not be saved after all, with the holdings that they were for.
    Refused(Vec<HoldingId>, HoldingForm),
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
    form: HoldingForm,
    open_list: Option<HoldingField>,
    value: ValueBox,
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
            form: HoldingForm::default(),
            open_list: None,
            value: ValueBox::default(),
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
            self.form = HoldingForm::default();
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
        !self.form.details.is_empty()
    }

    /// Those of the typed values that can be read.
    pub fn unsaved_edit(&self, context: &Context) -> Option<UnsavedEdit> {
        let HoldingEdit { take, values, lot_price } = self.form.clone().take_readable().0?;
        Some(UnsavedEdit::Holdings {
            game: context.game().clone(),
            ids: self.selected.iter().copied().collect(),
            values,
            take: take.map(Quantity::get),
            lot_price,
        })
    }

    /// Shows the holdings that match a query.
    pub fn search(&mut self, query: String) -> Action<Message> {
        self.finder.set(format!("{query} "));
        self.holdings_query.filter = query;
        self.arrange()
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
        let value = self.value.save(context).map(Message::Value);
        let typed = self.form.clone();
        let (edit, fault) = self.form.take_readable();
        let Some(edit) = edit else {
            return value.with(Action { report: fault.map(Err), ..Action::none() });
        };
        let game = context.game().to_owned();
        let ids = Vec::from_iter(self.selected.iter().copied());
        value.with(Action::job(move |state| {
            let saved = state.write(|library| library.collection().edit(&game, &ids, &edit));
            JobReply {
                message: saved.is_err().then_some(Message::Refused(ids, typed)),
                report: Some(fault.map_or(saved, Err)),
            }
        }))
    }

    /// Does something to the copies that are meant, which are then all of them again.
    fn write_taken(
        &mut self,
        context: &Context,
        work: impl FnOnce(&Library, &GameId, &[HoldingId], Option<Quantity>) -> Result<Change>
        + Send
        + 'static,
    ) -> Action<Message> {
        match self.form.copies_meant() {
            Ok(take) => {
                self.form = HoldingForm::default();
                self.write(context, move |library, game, ids| work(library, game, ids, take))
            }
            Err(error) => Action::none().and(Err(error)),
        }
    }

    fn selected<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = &'a Holding> + Clone {
        self.selected.iter().filter_map(|&id| context.holdings.as_ref()?.get(id))
    }

    fn sale(&self, context: &Context) -> Result<WindowRequest> {
        let take = self.form.copies_meant()?;
        let given = |holding: &Holding| {
            let quantity = take.map_or(holding.quantity, |take| take.get().min(holding.quantity));
            GivenCopies {
                copies: CardCopies { card: holding.reference(&context.cards), quantity },
                holding: Some(holding.id),
            }
        };
        Ok(WindowRequest::Sell(self.selected(context).map(given).collect()))
    }

    /// Saves what has been typed, and then changes the selection, unless some of it could not be read.
    fn after_saving(&mut self, context: &Context, then: impl FnOnce(&mut Self)) -> Action<Message> {
        let saving = self.apply(context);
        if !self.has_edits() {
            self.form = HoldingForm::default();
            self.open_list = None;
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
            Shortcut::Escape if self.open_list.take().is_some() => Action::none(),
            Shortcut::Layout => self.update(Message::Layout(layout::Message::Toggle), context),

            Shortcut::Escape => self.deselect(context),
            Shortcut::SelectAll => self.after_saving(context, |table| {
                table.selected = shown(context).iter().copied().collect();
            }),
            Shortcut::Copies(change) if !self.selected.is_empty() => self
                .write(context, move |library, game, ids| {
                    library.collection().adjust(game, ids, change)
                }),
            Shortcut::Delete if !self.selected.is_empty() => self
                .write_taken(context, |library, game, ids, take| {
                    library.collection().delete(game, ids, take)
                }),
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
            Message::Detail(boxes::Message::Typed(field, value)) => {
                self.form.details.insert(field, value);
                self.open_list = None;
            }
            Message::Detail(boxes::Message::List(field)) => self.open_list = field,
            Message::Take(typed) => self.form.take = typed,
            Message::Lot(is_lot) => self.form.is_lot = is_lot,
            Message::Value(message) => {
                return self.value.update(message, context).map(Message::Value);
            }
            Message::Apply => return self.apply(context),
            Message::Returned => {
                self.form.details.insert(HoldingField::Borrower, String::new());
                return self.apply(context);
            }
            Message::Sell => {
                return self
                    .sale(context)
                    .map_or_else(|error| Action::none().and(Err(error)), Action::from);
            }
            Message::Refused(ids, form) if !self.has_edits() => {
                self.selected = ids.into_iter().collect();
                self.form = form;
            }
            Message::Refused(..) => {}
            Message::Identify(printing) => {
                if self.has_edits() && !self.form.take.trim().is_empty() {
                    return Action::none().and(Err(error!("window.save-first")));
                }
                let saving = self.apply(context);
                return saving.with(self.write_taken(context, move |library, game, ids, take| {
                    library.collection().identify(game, ids, printing, take)
                }));
            }
            Message::Request(request) => return request.into(),
        }
        Action::none()
    }
}
