//! What opens over the screens: imports, exports and the shortcut sheet.

pub(super) mod export;
pub(super) mod import;

use std::path::PathBuf;

use iced::{Element, Task};

use super::action::Action;
use super::look::{bar, pile, secondary, spring, title};
use super::request::{Export, ImportKind, Request};
use super::shelf::Shelf;
use super::shortcuts;
use crate::model::tr;

const PATH: &str = "path";

#[derive(Debug, Clone)]
pub enum Message {
    Import(import::Message),
    Export(export::Message),
    Close,
}

pub enum Dialog {
    Import(Box<import::Importer>),
    Export(export::Exporter),
    Help,
}

impl Dialog {
    pub fn import(kind: ImportKind, path: Option<PathBuf>, shelf: &Shelf) -> (Self, Task<Message>) {
        Self::importing(kind, import::Message::Picked(path), shelf)
    }

    pub fn paste(kind: ImportKind, text: String, shelf: &Shelf) -> (Self, Task<Message>) {
        Self::importing(
            if kind == ImportKind::Game { ImportKind::Cards } else { kind },
            import::Message::Pasted(Some(text)),
            shelf,
        )
    }

    fn importing(kind: ImportKind, first: import::Message, shelf: &Shelf) -> (Self, Task<Message>) {
        let mut importer = Box::new(import::Importer::new(kind));
        let task = importer.update(first, shelf).task.map(Message::Import);
        (Self::Import(importer), Task::batch([task, Action::focus(PATH).task]))
    }

    pub fn export(what: Export, shelf: &Shelf) -> (Self, Task<Message>) {
        let mut exporter = export::Exporter::new(what, shelf);
        let preview = exporter.start_preview(shelf).map(Message::Export);
        (Self::Export(exporter), Task::batch([preview, Action::focus(PATH).task]))
    }

    /// The sheet has no box to focus, so asking for one only takes the focus off the screen below.
    pub fn help() -> (Self, Task<Message>) {
        (Self::Help, Action::focus(PATH).task)
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        match (self, message) {
            (Self::Import(importer), Message::Import(message)) => {
                importer.update(message, shelf).map(Message::Import)
            }
            (Self::Export(exporter), Message::Export(message)) => {
                exporter.update(message, shelf).map(Message::Export)
            }
            (_, Message::Close) => Request::CloseDialog.into(),
            _ => Action::none(),
        }
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        match self {
            Self::Import(importer) => importer.view(shelf).map(Message::Import),
            Self::Export(exporter) => exporter.view(shelf).map(Message::Export),
            Self::Help => pile![
                title(tr!("window.help")),
                shortcuts::sheet(),
                bar![spring(), secondary(tr!("window.close"), Message::Close)]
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
