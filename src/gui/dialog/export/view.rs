//! The export dialog: its options, its preview, and what was written.

use iced::widget::{column, container, image};
use iced::{Element, Fill};

use super::target::{Preview, Written};
use super::{ExportDialog, Message};
use crate::exchange::deck::DeckFormat;
use crate::exchange::print::{Paper, ProxyOptions};
use crate::export::{DeckExport, PackDecks};
use crate::gui::context::Context;
use crate::gui::dialog::PATH;
use crate::gui::dialog::system_dialog::PathKind;
use crate::gui::request::Export;
use crate::gui::widget::style::{self, GAP, SMALL};
use crate::gui::widget::{
    Tone, body, check, fault, hstack, input, labelled, notice, picker, primary, scroll, secondary,
    small, spacer, title, vstack,
};
use crate::model::{Error, ErrorKind, Text, tr};

const LINES_SHOWN: usize = 200;

fn remarks<'a>(remarks: &[Text]) -> Option<Element<'a, Message>> {
    let lines = column(remarks.iter().map(|remark| body(remark).size(SMALL).into()));
    (!remarks.is_empty()).then(|| notice(lines, Tone::Warn).into())
}

fn trouble(error: &Error) -> Element<'_, Message> {
    let force = (error.kind() == ErrorKind::Protected)
        .then(|| secondary(tr!("dialog.force"), Message::Force));
    vstack![fault(error), force].into()
}

impl ExportDialog {
    fn format_picker(&self, context: &Context) -> Element<'_, Message> {
        let formats = self
            .what
            .formats(&context.cards.game)
            .into_iter()
            .map(|format| (format, Text::from(format)));
        let choose = |format| Message::Form(DeckExport { format, ..self.form.clone() });
        picker(formats, &self.form.format, choose).width(230).into()
    }

    fn proxy_options(&self, context: &Context) -> Element<'_, Message> {
        let options = self.form.proxies;
        let with = |proxies| Message::Form(DeckExport { proxies, ..self.form.clone() });
        let gaps = [0, 1, 2, 3, 5].map(|gap: u8| (gap, tr!("export.gap", n = gap)));
        hstack![
            picker(gaps, &options.gap, move |gap| with(ProxyOptions { gap, ..options })).compact(),
            check(tr!("export.save-ink"), options.saves_ink, move |saves_ink| with(ProxyOptions {
                saves_ink,
                ..options
            })),
            small(tr!("export.card-size", size = context.cards.game.card_size.to_string())),
        ]
        .into()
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
        let further: Option<Element<_>> = match form.format {
            DeckFormat::Tts => Some(
                labelled(
                    tr!("export.base-url"),
                    input(tr!("dialog.optional-url"), &form.base_url, Message::BaseUrl),
                )
                .into(),
            ),
            DeckFormat::Proxies => Some(self.proxy_options(context)),
            DeckFormat::Html => Some(small(tr!("export.page-preview")).into()),
            format => format.is_grouped().then(|| small(tr!("export.grouped-as-shown")).into()),
        };
        vstack![choices, further].into()
    }

    fn options(&self, context: &Context) -> Option<Element<'_, Message>> {
        Some(match self.what {
            Export::Deck { .. } => self.deck_options(context),
            Export::Catalogue { template } => hstack![
                self.format_picker(context),
                check(tr!("dialog.template"), template, Message::Template)
            ]
            .into(),
            Export::Collection | Export::List(_) => self.format_picker(context),
            Export::PhonePage { .. } => small(tr!("dialog.phone-page")).into(),
            Export::Pack(decks) => vstack![
                small(tr!("dialog.pack")),
                check(tr!("export.my-decks"), decks == PackDecks::All, Message::MyDecks)
            ]
            .into(),
            Export::Backup | Export::Replay(_) => return None,
        })
    }

    fn sample(&self, context: &Context) -> Option<Element<'_, Message>> {
        let height = (context.settings.room().height - 440.0).clamp(190.0, 300.0).round();
        let well = |content: Element<'static, Message>| {
            container(content).padding(GAP).center_x(Fill).height(height).style(style::well)
        };
        Some(match self.preview.as_ref().ok()? {
            Preview::Nothing => return None,
            Preview::Picture(picture) => well(image(picture.clone()).height(Fill).into()).into(),
            Preview::Text { text, remarks: said } => {
                let top: String = text
                    .lines()
                    .take(LINES_SHOWN)
                    .map(|line| line.replace('\t', "  ") + "\n")
                    .collect();
                vstack![well(scroll(body(top).size(SMALL)).into()), remarks(said)].into()
            }
        })
    }

    fn done<'a>(&'a self, written: &Written) -> Element<'a, Message> {
        let can_be_opened = !matches!(self.what, Export::Backup | Export::Replay(_));
        vstack![
            notice(body(tr!("export.wrote", path = written.path.as_path())), Tone::Good),
            remarks(&written.remarks),
            self.unopened.as_ref().map(fault),
            hstack![
                spacer(),
                can_be_opened.then(|| primary(tr!("dialog.open"), Message::Open)),
                secondary(tr!("window.close"), Message::Cancel)
            ],
        ]
        .spacing(10)
        .into()
    }

    fn choosing(&self, context: &Context) -> Element<'_, Message> {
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
        let can_copy =
            matches!(self.preview, Ok(Preview::Text { .. })) && self.form.format.is_text();
        let exists = (is_taken && self.preview.is_ok())
            .then(|| notice(body(tr!("dialog.exists")).size(SMALL), Tone::Warn));
        vstack![
            container(self.options(context)),
            container(self.sample(context)),
            container(self.preview.as_ref().err().map(trouble)),
            labelled(tr!("dialog.save-to"), path),
            container(exists),
            hstack![
                can_copy.then(|| secondary(tr!("dialog.copy"), Message::Copy)),
                spacer(),
                secondary(tr!("window.cancel"), Message::Cancel),
                save
            ],
        ]
        .into()
    }

    pub fn view(&self, context: &Context) -> Element<'_, Message> {
        let heading = match self.what {
            Export::Replay(_) => tr!("dialog.save-replay"),
            Export::Backup => tr!("dialog.save-copy"),
            Export::PhonePage { .. } => tr!("dialog.phone-page-title"),
            _ => tr!("dialog.export"),
        };
        let content = match &self.written {
            Some(written) => self.done(written),
            None => self.choosing(context),
        };
        vstack![title(heading), content].spacing(10).into()
    }
}
