//! Every export: to a file or, for text, to the clipboard.

mod target;
mod view;

use std::path::{Path, PathBuf};

use target::{Preview, Written};

use super::system_dialog::{self, PathKind};
use super::{PATH, typed_path};
use crate::exchange::deck::DeckFormat;
use crate::exchange::endings;
use crate::export::{DeckExport, Destination, PackDecks};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::{Export, WindowRequest};
use crate::gui::window_settings::SettingsEdit;
use crate::gui::worker;
use crate::model::{Error, Result, error, msg};

#[derive(Debug, Clone)]
pub enum Message {
    Form(DeckExport),
    BaseUrl(String),
    Template(bool),
    Path(String),
    Browse(PathKind),
    Browsed(Option<PathBuf>),
    Previewed(u32, Result<Preview>),
    Copy,
    /// Enter in the path's box. It never replaces a file, since the button that says so goes unseen.
    Submit,
    Save,
    /// Saves, though that replaces a database or a read-only file.
    Force,
    MyDecks(bool),
    Saved(Result<Written>),
    /// Hand what was written to the program that opens such files.
    Open,
    Opened(Result<()>),
    Cancel,
}

pub struct ExportDialog {
    what: Export,
    form: DeckExport,
    path: String,
    preview: Result<Preview>,
    written: Option<Written>,
    /// Why what was written could not be opened.
    unopened: Option<Error>,
    /// Numbers the previews, so that a stale one is dropped.
    run: u32,
    busy: bool,
}

impl ExportDialog {
    pub fn new(what: Export, context: &Context) -> Self {
        // OCTGN's format suits only some games, and a list of what is missing is rarely wanted twice.
        let last = Some(context.last_export.clone()).filter(|last| last.format != DeckFormat::O8d);
        let form = match what {
            Export::Deck { .. } => DeckExport {
                only_missing: false,
                grouping: Some(context.grouping()),
                ..last.unwrap_or(DeckFormat::Text.into())
            },
            Export::PhonePage { .. } => DeckFormat::Html.into(),
            _ => DeckFormat::Csv.into(),
        };
        let name = what.file_name(context.game(), form.format);
        let documents = || {
            let user = directories::UserDirs::new()?;
            Some(user.document_dir().unwrap_or(user.home_dir()).to_owned())
        };
        let folder = context
            .settings
            .folder
            .clone()
            .filter(|folder| folder.is_dir())
            .or_else(documents)
            .unwrap_or_default();

        Self {
            preview: Ok(Preview::Nothing),
            written: None,
            unopened: None,
            run: 0,
            what,
            form,
            path: folder.join(name).display().to_string(),
            busy: false,
        }
    }

    fn path(&self) -> PathBuf {
        typed_path(&self.path)
    }

    /// The chosen format, unless the file's ending names another.
    fn format_by_ending(&self, context: &Context) -> Result<DeckFormat> {
        let mut formats = self.what.formats(&context.cards.game);
        if formats.is_empty() {
            return Ok(self.form.format);
        }
        formats.retain(|&format| format != DeckFormat::Tts);
        formats.insert(0, self.form.format);
        if matches!(self.what, Export::Deck { .. })
            && !self.form.format.is_text()
            && endings::promised(&self.path()) == Some("txt")
        {
            return Ok(DeckFormat::Text);
        }
        endings::choose(&self.path(), &formats, DeckFormat::extension)
    }

    pub fn start_preview(&mut self, context: &Context) -> iced::Task<Message> {
        self.run += 1;
        let what = self.what.clone();
        let game = context.game().to_owned();
        let form = self.form.clone();
        let run = self.run;
        worker::with_library(&context.database, move |library| what.preview(library, &game, &form))
            .map(move |preview| Message::Previewed(run, preview))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let path = self.path();
        match message {
            Message::Form(form) => {
                self.path = path.with_extension(form.format.extension()).display().to_string();
                self.form = form;
            }
            Message::BaseUrl(url) => {
                self.form.base_url = url;
                return Action::none();
            }
            Message::Template(template) => self.what = Export::Catalogue { template },
            Message::MyDecks(all) => {
                self.what = Export::Pack(if all { PackDecks::All } else { PackDecks::Samples });
            }
            Message::Path(path) => {
                self.path = path;
                match self.format_by_ending(context) {
                    Ok(format) if format != self.form.format => self.form.format = format,
                    // An error was about another file.
                    _ if self.preview.is_err() => {}
                    _ => return Action::none(),
                }
            }
            Message::Browse(kind) => return system_dialog::ask(kind).map(Message::Browsed).into(),
            Message::Browsed(None) => {
                return Action::focus_at_end(PATH).and(Ok(msg!("dialog.no-place-chosen")));
            }
            Message::Browsed(Some(path)) => {
                return self
                    .update(Message::Path(path.display().to_string()), context)
                    .with(Action::focus_at_end(PATH));
            }
            Message::Previewed(run, preview) => {
                if run == self.run {
                    self.preview = preview;
                }
                return Action::none();
            }
            Message::Copy => {
                let Ok(Preview::Text { text, .. }) = self.preview.clone() else {
                    return Action::none();
                };
                return Action {
                    task: iced::clipboard::write(text),
                    ..Action::from(WindowRequest::CloseDialog).and(Ok(msg!("dialog.copied")))
                };
            }
            Message::Save | Message::Submit | Message::Force if self.busy => return Action::none(),
            Message::Submit if path.is_file() => return Action::none(),
            Message::Save | Message::Submit | Message::Force => {
                if let Err(error) = self.format_by_ending(context) {
                    self.preview = Err(error);
                    return Action::none();
                }
                let to = Destination { path, is_forced: matches!(message, Message::Force) };
                let what = self.what.clone();
                let game = context.game().to_owned();
                let form = self.form.clone();
                self.busy = true;

                return worker::with_library(context.database.as_path(), move |library| {
                    what.save(library, &game, &form, &to)
                })
                .map(Message::Saved)
                .into();
            }
            Message::Saved(Err(error)) => {
                self.preview = Err(error);
                self.busy = false;
                return Action::none();
            }
            Message::Open => {
                let Some(Written { path, .. }) = self.written.clone() else {
                    return Action::none();
                };
                let open = move || open::that(&path).map_err(|_| error!("dialog.cannot-open"));
                return worker::spawn(open).map(Message::Opened).into();
            }
            Message::Opened(opened) => {
                self.unopened = opened.err();
                return Action::none();
            }
            Message::Saved(Ok(written)) => {
                let mut action =
                    Action::remember(SettingsEdit::ExportFolder(path.parent().map(Path::to_owned)));
                if matches!(self.what, Export::Deck { .. }) {
                    action.settings_edits.push(SettingsEdit::DeckExport(self.form.clone()));
                }
                let done = msg!("export.wrote", path = written.path.as_path());
                // A backup or a replay is for Shoebox itself, so there is nothing to open it with.
                if matches!(self.what, Export::Backup | Export::Replay(_))
                    && written.remarks.is_empty()
                {
                    action = action.with(WindowRequest::CloseDialog.into());
                }
                self.written = Some(written);
                return action.and(Ok(done));
            }

            Message::Cancel => return WindowRequest::CloseDialog.into(),
        }
        self.start_preview(context).into()
    }
}
