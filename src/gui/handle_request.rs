//! Granting what a screen requests of the window, and what a dropped file asks for.

use std::path::PathBuf;

use iced::Task;

use super::action::Action;
use super::database::JobReply;
use super::dialog::{self, Dialog};
use super::online::OnlineScreen;
use super::request::{ImportKind, WindowRequest};
use super::{Message, Screen, Window, fetching, play};
use crate::exchange::collection::TradeList;
use crate::exchange::{FolderUse, is_picture};
use crate::library::is_part_of;
use crate::model::error;

impl Window {
    pub(super) fn handle_request(&mut self, request: WindowRequest) -> Task<Message> {
        self.dialog = None;
        self.is_choosing_game = false;
        self.status = None;
        // These start another game on the same screen. This one stays stored.
        if let WindowRequest::Deal(_) | WindowRequest::SitDown | WindowRequest::Watch(_) = request {
            self.online = None;
        }
        let (screen, action) = match request {
            WindowRequest::CloseDialog => return Task::none(),
            WindowRequest::Import(kind) => {
                return self.open_dialog(Dialog::import(kind, None, &self.context));
            }
            WindowRequest::UpdateGame => {
                return self.open_dialog(Dialog::update_game(&self.context));
            }
            WindowRequest::FetchPictures(order) => {
                return self.react(Message::Fetching(fetching::Message::Start(order)));
            }
            WindowRequest::ReviewGame { knows_hand, fetch } => {
                let fetching = fetch.map_or_else(Task::none, |order| {
                    self.handle_request(WindowRequest::FetchPictures(order))
                });
                self.context.settings.welcomed = true;
                let screen = if self.context.decks.is_empty() {
                    Screen::Cards
                } else {
                    self.context.settings.screen
                };
                let shown = self.show(screen);
                return Task::batch([
                    fetching,
                    shown.chain(self.open_dialog(Dialog::review(knows_hand, &self.context))),
                ]);
            }
            WindowRequest::Export(what) => {
                return self.open_dialog(Dialog::export(what, &self.context));
            }
            // The window cannot restore the database that it has open; see `launch`.
            WindowRequest::Restore(_) => return Task::done(Message::Request(request)),
            WindowRequest::OpenGame(id) => {
                let finishing = self.finish_editing();
                // A value that cannot be read has nowhere to wait while another game is open.
                if self.screens.collection.reveal_unsaved() {
                    return self.show(Screen::Collection).chain(self.carry_out(finishing));
                } else if id != *self.context.game() && self.screens.collection.reveal_review() {
                    let refusal = finishing.and(Err(error!("photo.finish-first")));
                    return self.show(Screen::Collection).chain(self.carry_out(refusal));
                }
                let opening = finishing.with(Action::job(move |state| {
                    state.open_game(&id);
                    JobReply::quiet(Ok(()))
                }));
                return self.carry_out(opening);
            }
            WindowRequest::SetUpGame => (Screen::Game, Action::none()),
            WindowRequest::OpenDeck(name) if name.is_empty() => (Screen::Decks, Action::none()),
            WindowRequest::OpenDeck(name) => {
                self.screens.decks.leave_library();
                (Screen::Decks, Action::open_deck(name))
            }
            WindowRequest::Photos(path) => (
                Screen::Collection,
                self.screens.collection.take_photos(path, &self.context).map(Message::Collection),
            ),
            WindowRequest::NewCard(name) => (
                Screen::Cards,
                self.screens.cards.new_card(name, &self.context).map(Message::Cards),
            ),
            WindowRequest::EditCard(id) => {
                (Screen::Cards, self.screens.cards.edit(id, &self.context).map(Message::Cards))
            }
            WindowRequest::Sell(copies) => {
                self.screens.collection.sell(copies);
                (Screen::Collection, Action::none())
            }
            WindowRequest::Trade(theirs) => {
                self.screens.collection.trade_with(*theirs);
                (Screen::Collection, Action::none())
            }
            WindowRequest::Deal(deck) => {
                (Screen::Play, self.screens.play.deal(&deck, &self.context).map(Message::Play))
            }
            WindowRequest::Play(matchup) => {
                return self.carry_out(play::PlayScreen::start(matchup, None).map(Message::Play));
            }
            WindowRequest::SitDown => (Screen::Play, Action::none()),
            WindowRequest::PlayFrom(match_setup) => {
                let seated = play::Message::Seated(Ok(match_setup));
                (Screen::Play, self.screens.play.update(seated, &self.context).map(Message::Play))
            }
            WindowRequest::WatchScripts(path) => (
                Screen::Game,
                self.screens.game.watch_scripts(path, &self.context).map(Message::Game),
            ),
            WindowRequest::Invite => return self.open_dialog(Dialog::invite(&self.context)),
            WindowRequest::Join(text) => {
                return self.open_dialog(Dialog::join(text, &self.context));
            }
            WindowRequest::OpenOnline(id) => {
                let (screen, task) = OnlineScreen::open(id, &self.context);
                self.online = Some(screen);
                (Screen::Play, Action::from(task).map(Message::Online))
            }
            WindowRequest::Watch(replay) => {
                (Screen::Play, self.screens.play.watch(*replay).map(Message::Play))
            }
            WindowRequest::Simulate(deck) => {
                (Screen::Lab, self.screens.lab.goldfish(deck, &self.context).map(Message::Lab))
            }
        };
        let shown =
            if matches!(action.report, Some(Err(_))) { Task::none() } else { self.show(screen) };
        shown.chain(self.carry_out(action))
    }

    pub(super) fn open_dialog(
        &mut self,
        (dialog, task): (Dialog, Task<dialog::Message>),
    ) -> Task<Message> {
        self.dialog = Some(dialog);
        task.map(Message::Dialog)
    }

    /// What an import is most likely to be, going by the screen in sight.
    pub(super) fn import_kind(&self) -> ImportKind {
        match self.context.settings.screen {
            Screen::Cards => ImportKind::Cards,
            Screen::Collection => self.screens.collection.import_kind(),
            Screen::Game => ImportKind::Game,
            _ => ImportKind::Deck,
        }
    }

    pub(super) fn dropped(&mut self, path: PathBuf) -> Action<Message> {
        // Not even its first bytes may be read: closing the file would release our locks on it.
        if is_part_of(&self.context.database, &path) {
            return Action::none().and(Err(error!("store.is-live")));
        }
        match self.context.settings.screen {
            Screen::Cards if is_picture(&path) => {
                return self.screens.cards.attach(path, &self.context).map(Message::Cards);
            }
            Screen::Collection
                if path.is_dir() && FolderUse::at(&path) == Some(FolderUse::Pictures) =>
            {
                return WindowRequest::Photos(path).into();
            }
            _ if is_picture(&path) => return WindowRequest::Photos(path).into(),
            _ => {}
        }
        let kind = match self.import_kind() {
            ImportKind::TheirList(usual) if path.is_file() => {
                ImportKind::TheirList(TradeList::by_file_name(&path).unwrap_or(usual))
            }
            usual => ImportKind::of(&path, usual),
        };
        self.open_dialog(Dialog::import(kind, Some(path), &self.context)).into()
    }
}
