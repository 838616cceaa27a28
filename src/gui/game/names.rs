//! The form for what a game's sets and symbols are called.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::drafts::NamesDraft;
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, hstack, input, panel, primary, scroll, secondary, small, strong, toned,
    vstack,
};
use crate::gui::window_settings::SettingsEdit;
use crate::model::{Game, tr};

const MOST_BOXES: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Set,
    Symbol,
}

#[derive(Debug, Clone)]
pub enum Message {
    Typed(NameKind, String, String),
    Save,
    Discard,
    Saved(NamesDraft),
}

/// The codes and marks that the cards use.
#[derive(Default)]
pub struct NamesForm {
    sets: Vec<String>,
    symbols: Vec<String>,
}

impl NamesForm {
    pub fn of(context: &Context) -> Self {
        Self { sets: context.cards.set_codes(), symbols: context.cards.symbols() }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let game = &context.cards.game;
        let draft = context.drafts().map(|drafts| &drafts.names);
        let part = |kind, heading: String, advice: String, codes: &'a [String]| {
            let line = |code: &'a String| {
                let name = match kind {
                    NameKind::Set => draft
                        .and_then(|draft| draft.sets.get(code))
                        .map_or(game.set_name(code), String::as_str),
                    NameKind::Symbol => draft
                        .and_then(|draft| draft.symbols.get(code))
                        .or(game.symbols.get(code))
                        .map_or("", String::as_str),
                };
                hstack![
                    cell(body(code), Fill),
                    input(code, name, move |name| Message::Typed(kind, code.clone(), name))
                        .on_submit(Message::Save)
                ]
                .into()
            };
            let lines = column(codes.iter().take(MOST_BOXES).map(line)).spacing(4);
            panel(vstack![strong(heading), small(advice), scroll(lines)])
                .padding(WIDE)
                .width(Fill)
                .height(Fill)
        };
        let about_symbols = if self.symbols.is_empty() {
            tr!("setup.no-symbols")
        } else {
            tr!("setup.symbols-how")
        };
        let unsaved = draft.is_some_and(|draft| !draft.is_empty());
        vstack![
            row![
                part(NameKind::Set, tr!("window.sets"), tr!("setup.sets-how"), &self.sets),
                part(NameKind::Symbol, tr!("setup.symbols"), about_symbols, &self.symbols)
            ]
            .spacing(GAP),
            hstack![
                primary(tr!("window.save"), unsaved.then_some(Message::Save)),
                unsaved.then(|| secondary(tr!("window.discard"), Message::Discard)),
                unsaved.then(|| toned(tr!("window.unsaved"), Tone::Warn).size(SMALL)),
            ],
        ]
        .into()
    }
}

pub fn update(message: Message, context: &Context) -> Action<Message> {
    let mut drafts = context.drafts().cloned().unwrap_or_default();
    let action = update_draft(message, &mut drafts.names, context);
    action.with(Action::remember(SettingsEdit::Drafts(drafts.into())))
}

fn update_draft(message: Message, draft: &mut NamesDraft, context: &Context) -> Action<Message> {
    let game = context.game().to_owned();

    match message {
        Message::Typed(NameKind::Set, code, name) => _ = draft.sets.insert(code, name),
        Message::Typed(NameKind::Symbol, mark, name) => _ = draft.symbols.insert(mark, name),
        Message::Discard => *draft = NamesDraft::default(),
        Message::Saved(saved) => {
            draft.sets.retain(|code, name| saved.sets.get(code) != Some(name));
            draft.symbols.retain(|mark, name| saved.symbols.get(mark) != Some(name));
        }
        Message::Save => {
            let typed = draft.clone();
            let saved = Message::Saved(draft.clone());
            let edit = move |game: &mut Game| {
                for (code, name) in &typed.sets {
                    game.name_set(code, name);
                }
                for (mark, name) in &typed.symbols {
                    game.name_symbol(mark, name);
                }
                Ok(())
            };
            return Action::write_then(
                move |library| library.games().edit(&game, edit),
                |done| done.is_ok().then_some(saved),
            );
        }
    }
    Action::none()
}
