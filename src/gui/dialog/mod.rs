//! What opens over the screens: imports, exports, invitations and the shortcut sheet.

pub(super) mod export;
pub(super) mod friends;
pub(super) mod import;
pub(super) mod review;
mod system_dialog;

use std::path::PathBuf;

use iced::{Element, Task};

use super::action::{Action, Shortcut};
use super::context::Context;
use super::request::{Export, ImportKind, WindowRequest};
use super::shortcuts;
use super::widget::{hstack, secondary, spacer, title, vstack};
use crate::model::{tr, web_link};

const PATH: &str = "path";

#[derive(Debug, Clone)]
pub enum Message {
    Import(import::Message),
    Export(export::Message),
    Review(review::Message),
    Friends(friends::Message),

    Close,
}

pub enum Dialog {
    Import(Box<import::ImportDialog>),
    Export(Box<export::ExportDialog>),
    Review(Box<review::GameReview>),
    Friends(friends::FriendsDialog),
    Help,
}

impl Dialog {
    pub fn import(
        kind: ImportKind,
        path: Option<PathBuf>,
        context: &Context,
    ) -> (Self, Task<Message>) {
        Self::importing(kind, import::Message::Picked(path), context)
    }

    pub fn paste(kind: ImportKind, text: String, context: &Context) -> (Self, Task<Message>) {
        // A link is only filled in. Nothing is downloaded until the user goes on.
        if !text.trim().contains(char::is_whitespace) && web_link(&text).is_some() {
            return Self::importing(
                ImportKind::Game,
                import::Message::Path(text.trim().into()),
                context,
            );
        }
        Self::importing(
            if kind == ImportKind::Game { ImportKind::Cards } else { kind },
            import::Message::Pasted(Some(text)),
            context,
        )
    }

    pub fn update_game(context: &Context) -> (Self, Task<Message>) {
        Self::importing(ImportKind::Game, import::Message::FromOrigin, context)
    }

    pub fn review(knows_hand: bool, context: &Context) -> (Self, Task<Message>) {
        (
            Self::Review(review::GameReview::new(knows_hand, context).into()),
            Action::<Message>::focus(review::HAND).task,
        )
    }

    fn importing(
        kind: ImportKind,
        first: import::Message,
        context: &Context,
    ) -> (Self, Task<Message>) {
        let mut importer = Box::new(import::ImportDialog::new(kind));
        let task = importer.update(first, context).task.map(Message::Import);
        (Self::Import(importer), Task::batch([task, Action::<Message>::focus(PATH).task]))
    }

    pub fn export(what: Export, context: &Context) -> (Self, Task<Message>) {
        let mut exporter = Box::new(export::ExportDialog::new(what, context));
        let preview = exporter.start_preview(context).map(Message::Export);
        (Self::Export(exporter), Task::batch([preview, Action::<Message>::focus(PATH).task]))
    }

    pub fn invite(context: &Context) -> (Self, Task<Message>) {
        (
            Self::Friends(friends::FriendsDialog::invite(context)),
            Action::<Message>::focus(friends::NAME).task,
        )
    }

    pub fn join(text: String, context: &Context) -> (Self, Task<Message>) {
        let first = if text.is_empty() { friends::INVITATION } else { friends::NAME };
        (
            Self::Friends(friends::FriendsDialog::join(text, context)),
            Action::<Message>::focus(first).task,
        )
    }

    pub fn help() -> (Self, Task<Message>) {
        (Self::Help, Action::<Message>::unfocus().task)
    }

    pub fn key(key: Shortcut) -> Action<Message> {
        if key == Shortcut::Escape { WindowRequest::CloseDialog.into() } else { Action::none() }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match (self, message) {
            (Self::Import(importer), Message::Import(message)) => {
                importer.update(message, context).map(Message::Import)
            }
            (Self::Export(exporter), Message::Export(message)) => {
                exporter.update(message, context).map(Message::Export)
            }
            (Self::Review(review), Message::Review(message)) => {
                review.update(message, context).map(Message::Review)
            }
            (Self::Friends(friends), Message::Friends(message)) => {
                friends.update(message, context).map(Message::Friends)
            }
            (_, Message::Close) => WindowRequest::CloseDialog.into(),
            _ => Action::none(),
        }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        match self {
            Self::Import(importer) => importer.view(context).map(Message::Import),
            Self::Export(exporter) => exporter.view(context).map(Message::Export),

            Self::Review(review) => review.view(context).map(Message::Review),
            Self::Friends(friends) => friends.view(context).map(Message::Friends),
            Self::Help => vstack![
                title(tr!("window.help")),
                shortcuts::sheet(),
                hstack![spacer(), secondary(tr!("window.close"), Message::Close)]
            ]
            .into(),
        }
    }
}

/// A path as people type or paste it: perhaps in quotes, perhaps from `~`.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let home = typed.strip_prefix("~/").zip(directories::UserDirs::new());
    home.map_or_else(|| typed.into(), |(rest, user)| user.home_dir().join(rest))
}

/// Wayland does not tell the window of dropped files.
pub fn takes_dropped_files() -> bool {
    !super::launch::is_on_wayland()
}
