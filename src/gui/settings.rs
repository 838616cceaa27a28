//! Preferences, backups and the database's health.

use std::path::PathBuf;

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::action::Action;
use super::context::Context;
use super::request::{Export, ImportKind, WindowRequest};
use super::widget::style::{GAP, SMALL, WIDE};
use super::widget::{
    Tone, body, check, chip, hstack, labelled, notice, panel, picker, primary, scroll, secondary,
    small, strong, title, vstack,
};
use super::window_settings::{BotPace, TableSettings, ZOOMS};
use super::worker;
use crate::gui::window_settings::SettingsEdit;
use crate::library::{Backup, Backups, Health, Occasion, system_language};
use crate::model::{Lang, Result, Text, msg, tr};

#[derive(Debug, Clone)]
pub enum Message {
    Language(Option<Lang>),
    Dark(bool),
    Zoom(Option<u16>),
    HidePractice(bool),
    Table(TableSettings),
    /// Ask whether to restore this backup, or stop asking.
    Consider(Option<PathBuf>),
    BackUp,
    BackedUp(Result<Text>),
    /// Ask how much to free, or stop asking.
    ConsiderTidying(bool),
    Tidy {
        forget: bool,
    },
    Examine,
    Examined(Health),
    Request(WindowRequest),
}

#[derive(Default)]
pub struct SettingsScreen {
    backups: Vec<Backup>,
    health: Option<Health>,
    considering: Option<PathBuf>,
    tidying: bool,
    busy: bool,
}

impl SettingsScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.backups = Backups::of(&context.database).list();
        Action::none()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let database = context.database.clone();
        self.busy = matches!(message, Message::BackUp | Message::Examine | Message::Tidy { .. });
        self.tidying = matches!(message, Message::ConsiderTidying(true));
        match message {
            Message::Language(language) => {
                language.unwrap_or_else(system_language).activate();
                Action::quietly(move |library| {
                    library.settings().set_preferences(|saved| saved.language = language)
                })
            }
            Message::Dark(dark) => Action::remember(SettingsEdit::Dark(dark)),
            Message::Zoom(zoom) => Action::remember(SettingsEdit::Zoom(zoom)),

            Message::Table(table) => Action::remember(SettingsEdit::AtTables(table)),
            Message::HidePractice(hide) => Action::quietly(move |library| {
                library.settings().set_preferences(|saved| saved.hide_practice = hide)
            }),
            Message::BackUp => worker::with_library(&database, |library| {
                Ok(msg!("export.wrote", path = library.upkeep().back_up()?.as_path()))
            })
            .map(Message::BackedUp)
            .into(),
            Message::ConsiderTidying(_) => Action::none(),
            Message::Tidy { forget } => worker::with_library(&database, move |library| {
                library.upkeep().tidy(forget).map(crate::library::tidied)
            })
            .map(Message::BackedUp)
            .into(),

            Message::Consider(backup) => {
                self.considering = backup;
                Action::none()
            }
            Message::BackedUp(report) => self.refresh(context).and(report),
            Message::Examine => {
                worker::spawn(move || Health::of(&database)).map(Message::Examined).into()
            }
            Message::Examined(health) => {
                self.health = Some(health);
                Action::none()
            }
            Message::Request(request) => request.into(),
        }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let languages = [
            (None, tr!("settings.system")),
            (Some(Lang::En), "English".into()),
            (Some(Lang::Ja), "日本語".into()),
        ];
        let themes = [(false, tr!("settings.light")), (true, tr!("settings.dark"))];
        let zooms = ZOOMS.map(|zoom| (Some(zoom), format!("{zoom}%")));
        let zooms = [(None, tr!("settings.zoom-with-window"))].into_iter().chain(zooms);
        let is_cramped = context
            .settings
            .zoom
            .is_some_and(|zoom| f32::from(zoom) / 100.0 > context.settings.scale());
        let preferences = vstack![
            strong(tr!("settings.display")),
            labelled(
                tr!("settings.language"),
                picker(languages, &context.preferences.language, Message::Language).width(Fill)
            ),
            labelled(
                tr!("settings.theme"),
                picker(themes, &context.settings.dark, Message::Dark).width(Fill)
            ),
            labelled(
                tr!("settings.zoom"),
                picker(zooms, &context.settings.zoom, Message::Zoom).width(Fill)
            ),
            container(
                is_cramped.then(|| notice(body(tr!("settings.too-small")).size(SMALL), Tone::Warn))
            ),
            check(
                tr!("settings.hide-practice"),
                context.preferences.hide_practice,
                Message::HidePractice
            ),
            small(tr!("settings.practice")),
            at_tables(context.settings.table),
            iced::widget::space::vertical(),
            small(format!("Shoebox {}", env!("CARGO_PKG_VERSION"))),
        ];
        let backup = |backup: &Backup| {
            let path = backup.path.clone();
            let question = (self.considering.as_ref() == Some(&path)).then(|| {
                let answers = hstack![
                    primary(
                        tr!("settings.restore-this"),
                        Message::Request(WindowRequest::Restore(path.clone()))
                    ),
                    secondary(tr!("window.cancel"), Message::Consider(None)),
                ];
                notice(vstack![body(tr!("settings.restore-means")), answers], Tone::Warn)
            });
            let ask = chip(tr!("window.restore") + "…", false, Message::Consider(Some(path)));
            let occasion = match backup.occasion {
                Occasion::Routine => None,
                Occasion::Restore => Some(tr!("settings.before-restore")),
                Occasion::Upgrade => Some(tr!("settings.before-upgrade")),
                Occasion::Loss => Some(tr!("settings.before-loss")),
            };
            column![
                hstack![body(backup.local_time()).width(150), ask, occasion.map(small)],
                question
            ]
            .spacing(3)
            .into()
        };
        let health = self.health.as_ref().map(|health| {
            notice(
                column(health.report().map(|line| body(line).size(SMALL).into())),
                if health.trouble.is_some() { Tone::Bad } else { Tone::Good },
            )
        });
        let idle = |message| (!self.busy).then_some(message);
        let actions = row![
            secondary(tr!("settings.back-up"), idle(Message::BackUp)),
            secondary(tr!("settings.examine"), idle(Message::Examine)),
            secondary(
                tr!("settings.copy-to"),
                Message::Request(WindowRequest::Export(Export::Backup))
            ),
            secondary(
                tr!("settings.restore-from"),
                Message::Request(WindowRequest::Import(ImportKind::Backup))
            ),
            secondary(tr!("settings.tidy") + "…", idle(Message::ConsiderTidying(true))),
        ];
        let tidying = self.tidying.then(|| {
            let answers = hstack![
                primary(tr!("settings.tidy"), Message::Tidy { forget: false }),
                secondary(tr!("settings.forget"), Message::Tidy { forget: true }),
                secondary(tr!("window.cancel"), Message::ConsiderTidying(false)),
            ];
            notice(vstack![body(tr!("settings.tidy-means")), answers], Tone::Warn)
        });
        let data = vstack![
            strong(tr!("settings.data")),
            small(tr!(
                "settings.where",
                database = context.database.as_path(),
                folder = Backups::of(context.database.as_path()).folder()
            )),
            actions.spacing(GAP).wrap().vertical_spacing(GAP),
            container(health),
            container(tidying),
            strong(tr!("settings.backups")),
            column(self.backups.iter().map(backup)).spacing(3),
        ];
        vstack![
            title(tr!("window.settings")),
            row![
                panel(preferences).padding(WIDE).width(320).height(Fill),
                panel(scroll(data)).padding(WIDE).width(Fill).height(Fill)
            ]
            .spacing(GAP)
        ]
        .into()
    }
}

fn at_tables<'a>(table: TableSettings) -> Element<'a, Message> {
    let paces = [
        (BotPace::Slow, tr!("settings.slow")),
        (BotPace::Usual, tr!("settings.usual")),
        (BotPace::Quick, tr!("settings.quick")),
    ];
    vstack![
        strong(tr!("settings.at-tables")),
        labelled(
            tr!("settings.bot-pace"),
            picker(paces, &table.pace, move |pace| Message::Table(TableSettings { pace, ..table }))
                .width(Fill)
        ),
        check(tr!("settings.animates"), table.animates, move |animates| Message::Table(
            TableSettings { animates, ..table }
        )),
        check(tr!("settings.confirms"), table.confirms, move |confirms| Message::Table(
            TableSettings { confirms, ..table }
        )),
    ]
    .into()
}
