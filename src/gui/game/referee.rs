//! A game's scripted referee: where it comes from, what it covers, and its check.

use std::path::PathBuf;
use std::sync::Arc;

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::scenes::{self, ScenesPane};
use crate::exchange::catalogue::Preset;
use crate::exchange::catalogue::scripts::referee_folders;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::{ImportKind, WindowRequest};
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, chip, fault, flow, hstack, notice, panel, primary, scroll, secondary, small,
    strong, vstack,
};
use crate::gui::worker;
use crate::gui::worker::Job;
use crate::lab::{CheckError, CheckFindings, Coverage};
use crate::library::fresh_seed;
use crate::model::{Error, Game, GameId, Result, Text, msg, tr};
use crate::referee::Replay;
use crate::simulation::Simulations;

const MOST_LISTED: usize = 300;

#[derive(Debug, Clone)]
pub enum Message {
    Load,
    UsePreset,
    Remove,
    Check,
    Checking(Option<Result<Box<CheckFindings>>>),
    Cancel,
    /// A file of the watched folder has been saved.
    Saved,
    Watch(Box<Replay>),
    Scenes(scenes::Message),
}

/// The folder from which a game's scripts were last loaded.
struct WatchedScripts {
    game: GameId,
    path: PathBuf,
    _alive: Arc<()>,
}

#[derive(Default)]
pub struct RefereePane {
    /// What the rest is about.
    game: Option<Arc<Game>>,
    /// One with a referee that the game does not have as it stands.
    preset: Option<Preset>,
    coverage: Option<Coverage>,
    job: Option<Job>,
    findings: Option<Result<Box<CheckFindings>>>,
    watched: Option<WatchedScripts>,
    scenes: ScenesPane,
}

impl RefereePane {
    pub fn refresh(&mut self, context: &Context) {
        let game = &context.cards.game;
        if self.game.as_ref() != Some(game) {
            let differs = |preset: &Preset| {
                let mut given = Game::clone(game);
                preset.has_referee()
                    && preset.apply_referee(&mut given).is_ok()
                    && given.scripts != game.scripts
            };
            self.game = Some(game.clone());
            self.preset = Preset::of(game).filter(differs);
            self.job = None;
            self.findings = None;
            self.scenes.refresh(context);
        }
        self.coverage = Coverage::of(&context.cards).ok();
    }

    pub fn watch(&mut self, path: PathBuf, context: &Context) -> Action<Message> {
        let (alive, saves) = worker::changes_in(referee_folders(&path).into());
        self.watched = Some(WatchedScripts { game: context.game().clone(), path, _alive: alive });
        saves.map(|()| Message::Saved).into()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let game = context.game().to_owned();
        match (message, self.preset.clone()) {
            (Message::Load, _) => return WindowRequest::Import(ImportKind::Scripts).into(),
            (Message::UsePreset, Some(preset)) => {
                self.watched = None;
                return Action::write(move |library| {
                    library.games().use_preset_referee(&game, &preset)
                });
            }
            (Message::Remove, _) => {
                self.watched = None;
                return Action::write(move |library| library.games().remove_referee(&game));
            }
            (Message::Check, _) => {
                let games = context.budgets.games_to_check_a_referee;
                let (job, task) = Job::start(&context.database, move |library, progress| {
                    Simulations::new(library)
                        .check_referee(&game, games, fresh_seed(), progress)
                        .map(Box::new)
                });
                self.job = Some(job);
                self.findings = None;
                return task.map(Message::Checking).into();
            }
            (Message::Checking(Some(findings)), _) => {
                self.job = None;
                self.findings = Some(findings);
            }
            (Message::Cancel, _) => self.job = None,
            (Message::Saved, _) if let Some(WatchedScripts { game, path, .. }) = &self.watched => {
                let (game, path) = (game.clone(), path.clone());
                let kept = |error: Error| msg!("setup.not-reloaded", why = error.text()).into();
                return Action::write(move |library| {
                    library.games().load_referee(&game, &path).map_err(kept)
                });
            }
            (Message::Watch(replay), _) => return WindowRequest::Watch(replay).into(),
            (Message::Scenes(message), _) => {
                return self.scenes.update(message, context).map(Message::Scenes);
            }
            (Message::Checking(None) | Message::UsePreset | Message::Saved, _) => {}
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let scripts = &context.cards.game.scripts;
        let has_scripts = !scripts.is_empty();
        let buttons = row![
            self.preset.as_ref().map(|preset| primary(
                tr!("setup.use-referee", name = &preset.name),
                Message::UsePreset
            )),
            secondary(tr!("setup.load-scripts"), Message::Load),
            has_scripts.then(|| secondary(
                tr!("setup.check-referee"),
                self.job.is_none().then_some(Message::Check)
            )),
            has_scripts.then(|| secondary(tr!("setup.remove-referee"), Message::Remove)),
        ];
        let findings = self.findings.as_ref().map(|findings| match findings {
            Err(error) => Element::from(fault(error)),
            Ok(findings) => findings_view(findings),
        });
        let watched = self.watched.as_ref().filter(|watched| watched.game == *context.game());
        let about = vstack![
            body(self.coverage.as_ref().map_or_else(
                || tr!("setup.referee-how"),
                |coverage| coverage.summary().to_string()
            )),
            flow(buttons),
            self.job.as_ref().map(|job| job.view(Message::Cancel)),
            findings,
            small(Text::list(scripts.keys())),
            watched.map(|watched| small(tr!("setup.watching", folder = watched.path.as_path()))),
        ];
        let unscripted = self
            .coverage
            .as_ref()
            .map(|coverage| &coverage.unscripted)
            .filter(|rows| !rows.is_empty());
        let unscripted = unscripted.map(|rows| {
            let names = rows
                .iter()
                .take(MOST_LISTED)
                .map(|&row| context.pointable(row, body(context.cards.title(row)).size(SMALL)));
            let more = (rows.len() > MOST_LISTED)
                .then(|| small(tr!("cli.and-more", n = rows.len() - MOST_LISTED)));
            panel(vstack![
                strong(tr!("setup.unscripted", n = rows.len())),
                scroll(column(names).push(more))
            ])
            .width(context.settings.narrow_pane())
            .height(Fill)
        });
        row![
            panel(scroll(about)).padding(WIDE).width(Fill).height(Fill),
            has_scripts.then(|| panel(scroll(self.scenes.view().map(Message::Scenes)))
                .padding(WIDE)
                .width(Fill)
                .height(Fill)),
            unscripted
        ]
        .spacing(GAP)
        .into()
    }
}

fn findings_view(findings: &CheckFindings) -> Element<'_, Message> {
    let error = |CheckError { error, replay }: &CheckError| {
        let watch =
            replay.clone().map(|replay| chip(tr!("play.watch"), false, Message::Watch(replay)));
        let calls = error.traceback().iter().map(|call| small(call).into());
        hstack![column![body(error).size(SMALL)].extend(calls).width(Fill), watch].into()
    };
    let summary = findings.summary().into_iter().map(|line| body(line).size(SMALL).into());
    let printed = (!findings.printed.is_empty()).then(|| {
        column![strong(tr!("setup.printed")).size(SMALL), small(findings.printed.join("\n"))]
    });
    let tone = if findings.errors.is_empty() { Tone::Good } else { Tone::Bad };
    notice(column(summary).extend(findings.errors.iter().map(error)).push(printed).spacing(6), tone)
        .into()
}
