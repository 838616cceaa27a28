//! The collection: rapid entry, the holdings, the binder, and the lists made from them.

pub(super) mod binder;
pub(super) mod boxes;
pub(super) mod entry;
pub(super) mod holdings;
mod lists;
pub(super) mod photos;
mod summary;
pub(super) mod trades;

use iced::widget::row;
use iced::{Element, Fill};

use self::photos::ReviewUndo;
use super::action::{Action, Shortcut};
use super::browser::finder::SEARCH;
use super::context::Context;
use super::database::JobReply;
use super::request::{Export, ImportKind, TheirList, WindowRequest};
use super::unsaved::UnsavedEdit;
use super::widget::style::GAP;
use super::widget::{hstack, pane, panel, scroll, secondary, spacer, tabs, title, vstack};
use crate::exchange::collection::TradeList;
use crate::library::{Direction, GivenCopies, Library};
use crate::model::GameId;
use crate::model::{HoldingField, HoldingId, Result, Row, tr};
use crate::query::holding_term;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CollectionTab {
    #[default]
    Holdings,
    Binder,
    Wants,
    Spares,
    Trades,
    Summary,
    /// Only while there are photographs to review.
    Photos,
}

#[derive(Debug, Clone)]
pub enum Message {
    Tab(CollectionTab),
    Entry(entry::Message),
    Holdings(holdings::Message),
    Binder(binder::Message),
    Lists(lists::Message),
    Photos(photos::Message),
    Summary(summary::Message),
    Trades(trades::Message),
    /// Turn to this set's pages.
    OpenSet(String),
    Request(WindowRequest),
}

#[derive(Default)]
pub struct CollectionScreen {
    tab: CollectionTab,
    entry: entry::QuickEntryPane,
    holdings: holdings::Holdings,
    binder: binder::Binder,
    lists: lists::Lists,
    summary: summary::SummaryPane,
    trades: trades::TradePane,
    photos: photos::Review,
}

/// Asks about the chosen game as it is at one moment. No answer comes if another is open by then.
fn load<T, M: Send + 'static>(
    context: &Context,
    ask: impl FnOnce(&Library, &GameId) -> Result<T> + Send + 'static,
    answer: impl FnOnce(Result<T>) -> M + Send + 'static,
) -> Action<M> {
    let game = context.game().to_owned();
    Action::job(move |state| {
        let library = state.library();
        let is_same_game = state.snapshot().cards.game.id == game;
        JobReply {
            report: None,
            message: is_same_game.then(|| answer(library.snapshot(|| ask(library, &game)))),
        }
    })
}

impl CollectionScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.entry.refresh(context);
        match self.tab {
            CollectionTab::Holdings => self.holdings.refresh(context).map(Message::Holdings),
            CollectionTab::Binder => self.binder.refresh(context).map(Message::Binder),
            CollectionTab::Wants | CollectionTab::Spares => {
                self.lists.refresh(context).map(Message::Lists)
            }
            CollectionTab::Summary => summary::SummaryPane::refresh(context).map(Message::Summary),
            CollectionTab::Trades => self.trades.refresh(context).map(Message::Trades),
            CollectionTab::Photos => {
                self.photos.refresh(context);
                Action::none()
            }
        }
    }

    pub fn take_photos(&mut self, path: std::path::PathBuf, context: &Context) -> Action<Message> {
        self.turn_to(CollectionTab::Photos);
        self.photos.take(path, context).map(Message::Photos)
    }

    /// Lets the review take an undo or a redo that concerns it.
    pub fn undo_or_redo_review(
        &mut self,
        direction: Direction,
        is_in_sight: bool,
        context: &Context,
    ) -> Option<ReviewUndo<Message>> {
        let ReviewUndo { action, with_change } = self.photos.undo_or_redo(
            direction,
            is_in_sight && self.tab == CollectionTab::Photos,
            context,
        )?;
        self.turn_to(CollectionTab::Photos);
        Some(ReviewUndo { action: self.after_photos(action, context), with_change })
    }

    /// Turns to a review that has edits, and says whether there is one.
    pub fn reveal_review(&mut self) -> bool {
        if self.photos.has_edits() {
            self.turn_to(CollectionTab::Photos);
        }
        self.photos.has_edits()
    }

    /// Turns back to the holdings once there is nothing left to review.
    fn after_photos(
        &mut self,
        action: Action<photos::Message>,
        context: &Context,
    ) -> Action<Message> {
        let action = action.map(Message::Photos);
        if self.tab != CollectionTab::Photos || self.photos.is_open() {
            return action;
        }
        self.turn_to(CollectionTab::Holdings);
        action.with(self.refresh(context))
    }

    /// Saves what is being typed into the selected holdings.
    pub fn finish(&mut self, context: &Context) -> Action<Message> {
        let price = self.lists.save_price(context).map(Message::Lists);
        price.with(self.holdings.apply(context).map(Message::Holdings))
    }

    pub fn unsaved_edit(&self, context: &Context) -> Option<UnsavedEdit> {
        self.holdings.unsaved_edit(context)
    }

    /// Whether copies are being entered, by typing or in the binder.
    pub fn is_entering(&self) -> bool {
        self.tab == CollectionTab::Binder
            || self.tab == CollectionTab::Holdings && !self.holdings.has_selection()
    }

    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        match self.tab {
            CollectionTab::Holdings => {
                self.holdings.chosen_row(context).or_else(|| self.entry.chosen_row())
            }
            CollectionTab::Binder => self.binder.chosen_row(context),
            CollectionTab::Wants
            | CollectionTab::Spares
            | CollectionTab::Trades
            | CollectionTab::Summary
            | CollectionTab::Photos => None,
        }
    }

    /// Turns to any typing that could not be read, and says whether there is some.
    pub fn reveal_unsaved(&mut self) -> bool {
        if self.holdings.has_edits() {
            self.turn_to(CollectionTab::Holdings);
        }
        self.holdings.has_edits()
    }

    pub fn reveal_holding(&mut self, id: HoldingId) {
        self.turn_to(CollectionTab::Holdings);
        self.holdings.reveal(id);
    }

    pub fn reveal_tab(&mut self, tab: CollectionTab) {
        self.turn_to(tab);
    }

    pub fn sell(&mut self, copies: Vec<GivenCopies>) {
        self.trades.sell(copies);
        self.turn_to(CollectionTab::Trades);
    }

    pub fn trade_with(&mut self, theirs: TheirList) {
        self.trades.take_list(theirs);
        self.turn_to(CollectionTab::Trades);
    }

    /// What a dropped or pasted list is likeliest to be.
    pub fn import_kind(&self) -> ImportKind {
        match self.tab {
            CollectionTab::Wants => ImportKind::TheirList(TradeList::Spares),
            CollectionTab::Spares => ImportKind::TheirList(TradeList::Wants),
            CollectionTab::Trades => ImportKind::TheirList(self.trades.awaited_list()),
            _ => ImportKind::Collection,
        }
    }

    fn open(&mut self, event: summary::Event, context: &Context) -> Action<Message> {
        match event {
            summary::Event::OpenSet(set) => self.update(Message::OpenSet(set), context),
            summary::Event::OpenLocation(name) => {
                let search = self
                    .holdings
                    .search(holding_term(HoldingField::Location, &name))
                    .map(Message::Holdings);
                search.with(self.update(Message::Tab(CollectionTab::Holdings), context))
            }
        }
    }

    fn turn_to(&mut self, tab: CollectionTab) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.lists = if tab == CollectionTab::Spares {
                lists::Lists::of_spares()
            } else {
                lists::Lists::default()
            };
        }
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        let is_for_entry = matches!(key, Shortcut::Find | Shortcut::New)
            || self.entry.is_typing() && matches!(key, Shortcut::Step(_) | Shortcut::Escape);
        match self.tab {
            CollectionTab::Binder => {
                self.binder.key(key, &self.entry, context).map(Message::Binder)
            }
            CollectionTab::Holdings if is_for_entry => {
                let saving = self.holdings.deselect(context).map(Message::Holdings);
                saving.with(self.entry.key(key, context).map(Message::Entry))
            }
            CollectionTab::Holdings => self.holdings.key(key, context).map(Message::Holdings),
            CollectionTab::Photos => {
                let action = self.photos.key(key, &self.entry, context);
                self.after_photos(action, context)
            }
            // The selected holdings are out of sight.
            CollectionTab::Wants if key == Shortcut::Find => Action::focus(SEARCH),
            CollectionTab::Summary if key == Shortcut::Escape => {
                self.summary.cancel();
                Action::none()
            }
            CollectionTab::Wants
            | CollectionTab::Spares
            | CollectionTab::Trades
            | CollectionTab::Summary => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Tab(tab) => {
                let finishing = self.finish(context);
                self.turn_to(tab);
                let focus =
                    if tab == CollectionTab::Binder { Action::unfocus() } else { Action::none() };
                Action { report: None, ..finishing }
                    .with(self.refresh(context))
                    .with(focus)
                    .clearing_error()
            }
            Message::OpenSet(set) => {
                self.binder.turn_to(set);
                self.update(Message::Tab(CollectionTab::Binder), context)
            }
            Message::Entry(message) => self.entry.update(message, context).map(Message::Entry),
            Message::Holdings(message) => {
                self.holdings.update(message, context).map(Message::Holdings)
            }
            Message::Binder(message) => {
                self.binder.update(message, &self.entry, context).map(Message::Binder)
            }
            Message::Lists(message) => self.lists.update(message, context).map(Message::Lists),
            Message::Photos(message) => {
                let action = self.photos.update(message, &self.entry, context);
                self.after_photos(action, context)
            }
            Message::Summary(message) => self
                .summary
                .update(message, context)
                .on_event(Message::Summary, |event| self.open(event, context)),
            Message::Trades(message) => self.trades.update(message, context).map(Message::Trades),
            Message::Request(request) => request.into(),
        }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let names = [
            (CollectionTab::Holdings, tr!("window.holdings")),
            (CollectionTab::Binder, tr!("window.binder")),
            (CollectionTab::Wants, tr!("window.wants")),
            (CollectionTab::Spares, tr!("window.spares")),
            (CollectionTab::Trades, tr!("window.trades")),
            (CollectionTab::Summary, tr!("window.summary")),
        ];
        let names = names
            .into_iter()
            .chain(self.photos.is_open().then(|| (CollectionTab::Photos, tr!("photo.tab"))));
        let export = match self.tab {
            CollectionTab::Holdings
            | CollectionTab::Trades
            | CollectionTab::Summary
            | CollectionTab::Photos => Export::Collection,
            CollectionTab::Binder => Export::List(self.binder.checklist()),
            CollectionTab::Wants | CollectionTab::Spares => {
                Export::List(self.lists.shown().clone())
            }
        };
        let header = hstack![
            title(tr!("window.collection")),
            tabs(names, self.tab, Message::Tab),
            spacer(),
            secondary(
                tr!("photo.open"),
                Message::Request(WindowRequest::Import(ImportKind::Photos))
            ),
            secondary(
                tr!("window.import"),
                Message::Request(WindowRequest::Import(ImportKind::Collection))
            ),
            secondary(tr!("window.export"), Message::Request(WindowRequest::Export(export))),
        ];
        let beside = |main: Element<'a, Message>, side: Element<'a, Message>| {
            row![pane(main, Fill), panel(scroll(side)).width(context.settings.pane()).height(Fill)]
                .spacing(GAP)
                .into()
        };
        let content: Element<_> = match self.tab {
            CollectionTab::Holdings => {
                let editor =
                    self.holdings.form(context).map(|editor| editor.map(Message::Holdings));
                beside(
                    self.holdings.view(context).map(Message::Holdings),
                    editor.unwrap_or_else(|| self.entry.view(context).map(Message::Entry)),
                )
            }
            CollectionTab::Binder => {
                let side = vstack![
                    self.entry.chief_boxes(context).map(Message::Entry),
                    self.binder.sets()
                ];
                beside(self.binder.view(context).map(Message::Binder), side.into())
            }
            CollectionTab::Wants | CollectionTab::Spares => {
                self.lists.view(context).map(Message::Lists)
            }
            CollectionTab::Summary => self.summary.view(context).map(Message::Summary),
            CollectionTab::Trades => self.trades.view(context).map(Message::Trades),
            CollectionTab::Photos => self.photos.view(&self.entry, context),
        };
        vstack![header, content].into()
    }
}
