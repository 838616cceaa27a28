//! A game's scripted referee: where it comes from, what it covers, and its check.

use std::sync::Arc;

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::exchange::catalogue::Preset;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::{ImportKind, WindowRequest};
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, fault, flow, notice, panel, primary, scroll, secondary, small, strong, vstack,
};
use crate::gui::worker::Job;
use crate::lab::{CheckFindings, Coverage};
use crate::library::fresh_seed;
use crate::model::{Game, Result, Text, tr};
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
            *self = Self {
                game: Some(game.clone()),
                preset: Preset::of(game).filter(differs),
                ..Self::default()
            };
        }
        self.coverage = Coverage::of(&context.cards).ok();
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let game = context.game().to_owned();
        match (message, self.preset.clone()) {
            (Message::Load, _) => return WindowRequest::Import(ImportKind::Scripts).into(),
            (Message::UsePreset, Some(preset)) => {
                return Action::write(move |library| {
                    library.games().use_preset_referee(&game, &preset)
                });
            }
            (Message::Remove, _) => {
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
            (Message::Checking(None) | Message::UsePreset, _) => {}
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
            Ok(findings) => {
                let tone = if findings.errors.is_empty() { Tone::Good } else { Tone::Bad };
                let lines = findings.summary().into_iter().chain(findings.errors.clone());
                notice(column(lines.map(|line| body(line).size(SMALL).into())).spacing(2), tone)
                    .into()
            }
        });
        let about = vstack![
            body(self.coverage.as_ref().map_or_else(
                || tr!("setup.referee-how"),
                |coverage| coverage.summary().to_string()
            )),
            flow(buttons),
            self.job.as_ref().map(|job| job.view(Message::Cancel)),
            findings,
            small(Text::list(scripts.keys())),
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
            .width(context.settings.pane())
            .height(Fill)
        });
        row![panel(scroll(about)).padding(WIDE).width(Fill).height(Fill), unscripted]
            .spacing(GAP)
            .into()
    }
}
