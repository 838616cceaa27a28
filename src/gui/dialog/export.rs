//! Every export: to a file or, for text, to the clipboard.

use std::path::{Path, PathBuf};

use iced::widget::{column, container};
use iced::{Element, Fill};

use super::system_dialog::{self, PathKind};
use super::{PATH, typed_path};
use crate::exchange::deck::DeckFormat;
use crate::exchange::print::Paper;
use crate::exchange::{endings, file_name};
use crate::export::DeckExport;
use crate::export::Destination;
use crate::export::Exports;
use crate::export::PackDecks;
use crate::export::TableFormat;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::{Export, WindowRequest};
use crate::gui::widget::style::{self, GAP, SMALL};
use crate::gui::widget::{
    Tone, body, check, fault, hstack, input, labelled, notice, picker, primary, scroll, secondary,
    small, spacer, title, vstack,
};
use crate::gui::window_settings::SettingsEdit;
use crate::gui::worker;
use crate::library::{CardList, Library, ListedCard};
use crate::model::GameId;
use crate::model::{Error, ErrorKind, Game, Result, Text, msg, tr};

#[derive(Debug, Clone)]
pub enum Message {
    Form(DeckExport),
    BaseUrl(String),
    Template(bool),
    Path(String),
    Browse(PathKind),
    Browsed(Option<PathBuf>),
    Previewed(u32, Preview),
    Copy,
    /// Enter in the path's box. It never replaces a file, since the button that says so goes unseen.
    Submit,
    Save,
    /// Saves, though that replaces a database or a read-only file.
    Force,
    MyDecks(bool),
    Saved(Result<Text>),
    Cancel,
}

/// The export as text, with what its reader should know; `None` for what is not text.
pub type Preview = Result<Option<(String, Vec<Text>)>>;

pub struct ExportDialog {
    what: Export,
    form: DeckExport,
    path: String,
    preview: Preview,
    /// Numbers the previews, so that a stale one is dropped.
    run: u32,
    busy: bool,
}

impl Export {
    fn text(&self, library: &Library, game: &GameId, form: &DeckExport) -> Preview {
        let text = match self {
            Self::Deck(name) => {
                return if form.format.is_text() {
                    Exports::new(library).deck_as_text(name, form).map(Some)
                } else {
                    Ok(None)
                };
            }
            Self::Collection => Exports::new(library).collection_csv(game)?,
            Self::Catalogue { template } => Exports::new(library).catalogue_csv(game, *template)?,
            Self::List(_) if form.format == DeckFormat::Html => return Ok(None),
            Self::List(list) => ListedCard::csv(&library.collection().list(game, list)?),
            Self::Pack(_) | Self::Backup | Self::Replay(_) => return Ok(None),
        };
        Ok(Some((text, Vec::new())))
    }

    /// The formats to choose from. The first is the usual one.
    fn formats(&self, game: &Game) -> Vec<DeckFormat> {
        match self {
            Self::Deck(_) => {
                let suits =
                    |&format: &DeckFormat| format != DeckFormat::O8d || game.octgn_id.is_some();
                DeckFormat::ALL.into_iter().filter(suits).collect()
            }
            Self::Collection | Self::Catalogue { .. } => vec![DeckFormat::Csv, DeckFormat::Xlsx],
            Self::List(_) => vec![DeckFormat::Csv, DeckFormat::Xlsx, DeckFormat::Html],
            Self::Pack(_) | Self::Backup | Self::Replay(_) => Vec::new(),
        }
    }

    fn save(
        &self,
        library: &Library,
        game: &GameId,
        form: &DeckExport,
        to: &Destination,
    ) -> Result<Text> {
        let mut remarks = Vec::new();
        match self {
            Self::Deck(name) => remarks = Exports::new(library).write_deck(name, form, to)?.1,
            Self::Pack(decks) => remarks = Exports::new(library).write_pack(game, *decks, to)?,
            Self::Backup => remarks.extend(Exports::new(library).save_copy(to)?),
            Self::List(list) if form.format == DeckFormat::Html => {
                let (page, remark) = Exports::new(library).list_page(game, list)?;
                Exports::new(library).write_file(to, "html", page.as_bytes())?;
                remarks.extend(remark);
            }
            Self::Replay(replay) => {
                Exports::new(library).write_file(to, "json", replay.to_json().as_bytes())?;
            }
            Self::Collection | Self::Catalogue { .. } | Self::List(_) => {
                let (csv, _) = self.text(library, game, form)?.unwrap_or_default();
                let format = if form.format == DeckFormat::Xlsx {
                    TableFormat::Xlsx
                } else {
                    TableFormat::Csv
                };
                Exports::new(library).write_table(to, format, &csv)?;
            }
        }
        let sentences = [msg!("export.wrote", path = to.path.as_path())].into_iter().chain(remarks);
        Ok(sentences.map(|sentence| sentence.to_string()).collect::<Vec<_>>().join(" · ").into())
    }
}

impl ExportDialog {
    pub fn new(what: Export, context: &Context) -> Self {
        let game = context.game();
        // OCTGN's format suits only some games, and a list of what is missing is rarely wanted twice.
        let last = Some(context.last_export.clone()).filter(|last| last.format != DeckFormat::O8d);
        let form = match what {
            Export::Deck(_) => {
                DeckExport { only_missing: false, ..last.unwrap_or(DeckFormat::Text.into()) }
            }
            _ => DeckFormat::Csv.into(),
        };
        let name = match &what {
            Export::Deck(name) => format!("{}.{}", file_name(name), form.format.extension()),
            Export::Collection => format!("{game}-collection.csv"),
            Export::Catalogue { .. } => format!("{game}-cards.csv"),
            Export::List(CardList::Checklist(_)) => format!("{game}-checklist.csv"),
            Export::List(CardList::Wants) => format!("{game}-wants.csv"),
            Export::List(CardList::Spares { .. }) => format!("{game}-spares.csv"),
            Export::Pack(_) => format!("{game}-pack"),
            Export::Replay(replay) => format!("{game}-replay-{}.json", replay.seed),
            Export::Backup => "shoebox-backup.sqlite".into(),
        };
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
            preview: Ok(None),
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
        if matches!(self.what, Export::Deck(_))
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
        worker::with_library(&context.database, move |library| what.text(library, &game, &form))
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
                let text = self.preview.clone().ok().flatten().unwrap_or_default().0;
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
            Message::Saved(done) => {
                let mut action =
                    Action::remember(SettingsEdit::ExportFolder(path.parent().map(Path::to_owned)));
                if matches!(self.what, Export::Deck(_)) {
                    action.settings_edits.push(SettingsEdit::DeckExport(self.form.clone()));
                }
                return action.with(WindowRequest::CloseDialog.into()).and(done);
            }

            Message::Cancel => return WindowRequest::CloseDialog.into(),
        }
        self.start_preview(context).into()
    }

    fn format_picker(&self, context: &Context) -> Element<'_, Message> {
        let formats = self
            .what
            .formats(&context.cards.game)
            .into_iter()
            .map(|format| (format, Text::from(format)));
        let choose = |format| Message::Form(DeckExport { format, ..self.form.clone() });
        picker(formats, &self.form.format, choose).width(260).into()
    }

    fn deck_options(&self, context: &Context) -> Element<'_, Message> {
        let form = &self.form;

        let papers = [(Paper::A4, "A4"), (Paper::Letter, "US Letter")];
        let is_printed = matches!(form.format, DeckFormat::Pdf | DeckFormat::Proxies);
        let choices = hstack![
            self.format_picker(context),
            is_printed.then(|| picker(papers, &form.paper, |paper| Message::Form(DeckExport {
                paper,
                ..form.clone()
            }))),
            check(tr!("export.only-missing"), form.only_missing, |only_missing| Message::Form(
                DeckExport { only_missing, ..form.clone() }
            )),
        ];
        let base_url = (form.format == DeckFormat::Tts).then(|| {
            labelled(
                tr!("export.base-url"),
                input(tr!("dialog.optional-url"), &form.base_url, Message::BaseUrl),
            )
        });
        vstack![choices, base_url].into()
    }

    pub fn view(&self, context: &Context) -> Element<'_, Message> {
        let options = match self.what {
            Export::Deck(_) => Some(self.deck_options(context)),
            Export::Catalogue { template } => Some(
                hstack![
                    self.format_picker(context),
                    check(tr!("dialog.template"), template, Message::Template)
                ]
                .into(),
            ),
            Export::Collection | Export::List(_) => Some(self.format_picker(context)),
            Export::Pack(decks) => Some(
                vstack![
                    small(tr!("dialog.pack")),
                    check(tr!("export.my-decks"), decks == PackDecks::All, Message::MyDecks)
                ]
                .into(),
            ),
            Export::Backup | Export::Replay(_) => None,
        };

        let text = self.preview.as_ref().ok().and_then(Option::as_ref);
        let sample = text.map(|(text, _)| {
            container(scroll(
                body(
                    text.lines()
                        .take(60)
                        .map(|line| line.replace('\t', "  ") + "\n")
                        .collect::<String>(),
                )
                .size(SMALL),
            ))
            .padding(GAP)
            .width(Fill)
            .height(190)
            .style(style::well)
        });
        let remarks =
            text.map(|(_, remarks)| remarks).filter(|remarks| !remarks.is_empty()).map(|remarks| {
                notice(
                    column(remarks.iter().map(|remark| body(remark).size(SMALL).into())),
                    Tone::Warn,
                )
            });
        let is_taken = self.path().is_file();
        let name = self.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let save = if self.busy {
            primary(tr!("window.working"), None)
        } else if self.preview.as_ref().is_err_and(|error| error.kind() == ErrorKind::Protected) {
            // Not the main button, which a double click on Replace would press too.
            primary(tr!("dialog.overwrite"), None)
        } else if is_taken {
            primary(tr!("dialog.overwrite"), Message::Save)
        } else {
            primary(tr!("window.save"), Message::Save)
        };
        let path = hstack![
            input("", &self.path, Message::Path).id(PATH).on_submit(Message::Submit),
            secondary(tr!("dialog.file"), Message::Browse(PathKind::NewFile(name)))
        ];
        let buttons = hstack![
            text.map(|_| secondary(tr!("dialog.copy"), Message::Copy)),
            spacer(),
            secondary(tr!("window.cancel"), Message::Cancel),
            save
        ];
        vstack![
            title(match self.what {
                Export::Replay(_) => tr!("dialog.save-replay"),
                Export::Backup => tr!("dialog.save-copy"),
                _ => tr!("dialog.export"),
            }),
            options,
            sample,
            remarks,
            container(self.preview.as_ref().err().map(trouble)),
            labelled(tr!("dialog.save-to"), path),
            container(
                (is_taken && self.preview.is_ok())
                    .then(|| notice(body(tr!("dialog.exists")).size(SMALL), Tone::Warn))
            ),
            buttons
        ]
        .spacing(10)
        .into()
    }
}

fn trouble(error: &Error) -> Element<'_, Message> {
    let force = (error.kind() == ErrorKind::Protected)
        .then(|| secondary(tr!("dialog.force"), Message::Force));
    vstack![fault(error), force].into()
}
