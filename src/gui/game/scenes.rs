//! A scripted referee's scenes: running them, and opening a position at the table.

use iced::widget::{column, text_editor};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::WindowRequest;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, body, chip, fault, flow, hstack, notes_box, notice, picker, primary, retyped, secondary,
    small, strong, vstack,
};
use crate::gui::worker;
use crate::model::{Result, tr};
use crate::referee::Player;
use crate::script::scene::{Scene, SceneFailure, SceneResults};

const MOST_FAILURES: usize = 30;
const EXAMPLE: &str =
    "a hand: Card Name; Other Card*2\nb play: Third Card\nplay Card Name\n? b play 0";

#[derive(Debug, Clone)]
pub enum Message {
    /// Put this scene in the box.
    Show(Box<Scene>),
    Edit(text_editor::Action),
    Retyped(String),
    RunAll,
    RunTyped,
    Ran(Result<SceneResults>),
    Open,
}

#[derive(Default)]
pub struct ScenesPane {
    scenes: Vec<Scene>,
    /// The scene that the box was filled from.
    shown: Option<Scene>,
    typed: text_editor::Content,
    results: Option<Result<SceneResults>>,
    is_running: bool,
}

impl ScenesPane {
    /// For when the game or its scripts have changed. What is typed stays.
    pub fn refresh(&mut self, context: &Context) {
        self.scenes = Scene::all_in(&context.cards.game.scenes);
        self.results = None;
    }

    fn typed_scene(&self) -> Scene {
        let text = self.typed.text();
        let unchanged = self.shown.clone().filter(|shown| shown.text.trim() == text.trim());
        unchanged.unwrap_or(Scene { file: String::new(), line: 0, title: String::new(), text })
    }

    fn run(&mut self, scenes: Vec<Scene>, context: &Context) -> Action<Message> {
        let cards = context.cards.clone();
        self.is_running = true;
        self.results = None;
        worker::spawn(move || Message::Ran(SceneResults::of(&scenes, &cards))).into()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Show(scene) => {
                self.typed = text_editor::Content::with_text(scene.text.trim_end());
                self.shown = Some(*scene);
            }
            Message::Edit(action) => self.typed.perform(action),
            Message::Retyped(text) => self.typed = retyped(&text),
            Message::RunAll => return self.run(self.scenes.clone(), context),
            Message::RunTyped => return self.run(vec![self.typed_scene()], context),
            Message::Ran(results) => {
                self.is_running = false;
                self.results = Some(results);
            }
            Message::Open => match self.typed_scene().match_setup(&context.cards, Player::Greedy) {
                Ok(match_setup) => return WindowRequest::PlayFrom(match_setup.into()).into(),
                Err(error) => self.results = Some(Err(error)),
            },
        }
        Action::none()
    }

    fn failure(SceneFailure { scene, error, story }: &SceneFailure) -> Element<'_, Message> {
        let heading = (!scene.title.is_empty()).then(|| {
            hstack![
                strong(&scene.title).size(SMALL).width(Fill),
                chip(tr!("scene.show"), false, Message::Show(scene.clone().into()))
            ]
        });
        column![heading, body(error).size(SMALL), story.last().map(small)].spacing(2).into()
    }

    pub fn view(&self) -> Element<'_, Message> {
        let titles = self.scenes.iter().map(|scene| (Some(scene.clone()), scene.title.clone()));
        let show = |scene: Option<Scene>| {
            scene.map_or(Message::Retyped(String::new()), |scene| Message::Show(scene.into()))
        };
        let choice = (!self.scenes.is_empty()).then(|| {
            picker(titles, &self.shown, show).placeholder(tr!("scene.choose")).width(Fill)
        });
        let has_text = !self.typed.text().trim().is_empty();
        let buttons = iced::widget::row![
            primary(tr!("scene.open"), has_text.then_some(Message::Open)),
            secondary(
                tr!("scene.run"),
                (has_text && !self.is_running).then_some(Message::RunTyped)
            ),
            (!self.scenes.is_empty()).then(|| secondary(
                tr!("scene.run-all", n = self.scenes.len()),
                (!self.is_running).then_some(Message::RunAll)
            )),
        ];
        let results = self.results.as_ref().map(|results| match results {
            Err(error) => fault(error),
            Ok(results) => {
                let failures = results.failed.iter().take(MOST_FAILURES).map(Self::failure);
                let tone = if results.failed.is_empty() { Tone::Good } else { Tone::Bad };
                notice(vstack![body(results.summary())].extend(failures), tone)
            }
        });
        vstack![
            strong(tr!("scene.title")),
            small(tr!("scene.how")),
            choice,
            notes_box(&self.typed, Message::Edit, Message::Retyped)
                .map(|scene| scene.placeholder(EXAMPLE).height(220)),
            flow(buttons),
            results
        ]
        .into()
    }
}
