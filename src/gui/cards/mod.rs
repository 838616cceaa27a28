//! The catalogue: search, a card's details, and its editor.

pub(super) mod editor;

use std::path::PathBuf;

use iced::widget::{container, row};
use iced::{Element, Fill};

use super::action::{Action, Shortcut};
use super::browser::{self, Browser};
use super::game::source;
use super::preview;
use super::request::{Export, ImportKind, WindowRequest};
use super::value_box::{self, ValueBox};
use super::widget::face::ASPECT;
use super::widget::icon::Icon;
use super::widget::style::{GAP, SMALL};
use super::widget::{
    Tone, body, chip, empty, flow, hstack, icon_button, notice, pane, panel, primary, scroll,
    secondary, spacer, strong, title, vstack,
};
use crate::gui::context::Context;
use crate::gui::shortcuts::COMMAND;
use crate::library::{Change, Library};
use crate::model::{Face, GameId, Holding, PrintingId, Result, Row, WantedCard, error, msg, tr};
use editor::{CardEditor, SaveOutcome};

#[derive(Debug, Clone)]
pub enum Message {
    Browser(browser::Message),
    Editor(editor::Message),
    Saved(SaveOutcome),
    Key(Shortcut),
    Request(WindowRequest),
    Want,
    Value(value_box::Message),
    Choose(PrintingId),
    DropScan(Face),
    /// Start or cancel a merge of the chosen card into another.
    Merging(Option<PrintingId>),
    Merge,
}

#[derive(Default)]
pub struct CardsScreen {
    browser: Browser,
    editor: Option<CardEditor>,
    merging: Option<PrintingId>,
    value: ValueBox,
}

impl CardsScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.browser.refresh(context);
        Action::none()
    }

    pub fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    pub fn reveal(&mut self, id: PrintingId, context: &Context) {
        self.editor = None;
        self.browser.reveal(id, context);
    }

    pub fn new_card(&mut self, name: String, context: &Context) -> Action<Message> {
        self.editor = Some(CardEditor::new(&name, context));
        CardEditor::focus().map(Message::Editor)
    }

    /// Opens the form at the first of a card's values that is unknown.
    pub fn edit(&mut self, id: PrintingId, context: &Context) -> Action<Message> {
        self.reveal(id, context);
        self.editor = context.cards.row(id).map(|row| CardEditor::of(row, context));
        self.editor
            .as_ref()
            .map_or_else(Action::none, |editor| editor.focus_unknown(context).map(Message::Editor))
    }

    /// Saves a value that was typed without Enter.
    pub fn finish(&mut self, context: &Context) -> Action<Message> {
        self.value.save(context).map(Message::Value)
    }

    pub fn chosen_row(&self) -> Option<Row> {
        self.browser.chosen()
    }

    fn chosen(&self, context: &Context) -> Result<(Row, PrintingId)> {
        self.browser
            .chosen()
            .map(|row| (row, context.cards.id(row)))
            .ok_or_else(|| error!("window.choose-card"))
    }

    /// Changes something about the chosen printing. `work` is also given its game's id.
    fn write(
        &self,
        context: &Context,
        work: impl FnOnce(&Library, &GameId, PrintingId) -> Result<Change> + Send + 'static,
    ) -> Action<Message> {
        let game = context.game().to_owned();
        match self.chosen(context) {
            Ok((_, id)) => Action::write(move |library| work(library, &game, id)),
            Err(error) => Action::none().and(Err(error)),
        }
    }

    /// Makes a dropped picture the chosen card's front.
    pub fn attach(&self, picture: PathBuf, context: &Context) -> Action<Message> {
        self.write(context, move |library, _, id| {
            library.pictures().set_scan(id, Face::Front, Some(&picture))
        })
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        let chosen = self.browser.chosen();
        let card = chosen.map(|row| context.cards.reference(row)).unwrap_or_default();
        match key {
            Shortcut::New
                if chosen.is_none() && !self.browser.typed().contains([':', '=', '<', '>']) =>
            {
                self.new_card(self.browser.typed().into(), context)
            }
            Shortcut::New => self.new_card(String::new(), context),
            Shortcut::Escape if self.editor.as_mut().is_some_and(CardEditor::close_list) => {
                Action::none()
            }
            Shortcut::Escape => {
                self.merging = None;
                let is_kept = self.editor.take().is_some_and(|editor| editor.has_draft(context));
                Action {
                    report: is_kept.then(|| Ok(msg!("window.draft-kept"))),
                    ..self.browser.key(Shortcut::Escape, context)
                }
            }
            _ if self.editor.is_some() => Action::none(),
            Shortcut::Edit => {
                self.editor = chosen.map(|row| CardEditor::of(row, context));
                CardEditor::focus().map(Message::Editor)
            }
            Shortcut::Copies(1..) => self.write(context, |library, game, _| {
                library.collection().add(game, Holding::of(card, 1))
            }),
            Shortcut::Copies(_) => self.write(context, move |library, game, _| {
                library.collection().remove_copies(game, &card, 1, &[])
            }),
            Shortcut::Delete => self
                .write(context, |library, game, printing| library.cards().delete(game, printing)),
            key => self.browser.key(key, context),
        }
    }

    fn after_editor(&mut self, event: editor::Event, context: &Context) -> Action<Message> {
        let editor::Event::Submitted { card, and_next } = event else {
            return self.key(Shortcut::Escape, context);
        };
        let focus = if and_next && let Some(edited) = card.edited() {
            // The list may be sorted or filtered by what has just been typed, so the next is found first.
            match self.browser.printing_after(edited, context) {
                Some(next) => {
                    return self
                        .edit(next, context)
                        .with(card.save(|outcome| outcome.refusal().map(Message::Saved)));
                }
                None => {
                    self.editor = None;
                    Action::none()
                }
            }
        } else if and_next {
            CardEditor::focus_for_next().map(Message::Editor)
        } else {
            self.editor = None;
            self.key(Shortcut::Escape, context)
        };
        focus.with(card.save(|outcome| Some(Message::Saved(outcome))))
    }

    fn after_saving(&mut self, outcome: SaveOutcome, context: &Context) -> Action<Message> {
        match outcome {
            // Its new name may no longer match the search.
            SaveOutcome::Edited(id) => self.browser.reveal(id, context),
            // The form comes back, unless the next card has been begun in it. The status line says why.
            SaveOutcome::Refused(form)
                if self.editor.as_ref().is_none_or(|open| !open.has_draft(context)) =>
            {
                return self.editor.insert(*form).keep_draft(context);
            }
            SaveOutcome::Added | SaveOutcome::Refused(_) => {}
        }
        Action::none()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Browser(message) => self.browser.update(message, context).on_event(
                Message::Browser,
                |event| match event {
                    browser::Event::Submitted | browser::Event::Taken => {
                        self.key(Shortcut::Edit, context)
                    }
                    browser::Event::AddTo(_) => Action::none(),
                },
            ),

            Message::Choose(id) => {
                self.browser.reveal(id, context);
                Action::none()
            }
            Message::Editor(message) => {
                let Some(editor) = &mut self.editor else { return Action::none() };
                editor
                    .update(message, context)
                    .on_event(Message::Editor, |event| self.after_editor(event, context))
            }
            Message::Saved(outcome) => self.after_saving(outcome, context),
            Message::Key(key) => self.key(key, context),
            Message::Request(request) => request.into(),
            Message::Want => {
                let Some((card, row)) =
                    self.browser.chosen_card(context).zip(self.browser.chosen())
                else {
                    return Action::none();
                };
                let owned = if card.asks_for_a_printing() {
                    context.owned[row.index()]
                } else {
                    context.owned_of_card(row)
                };
                let wants = [WantedCard::new(card, owned.saturating_add(1))];
                self.write(context, move |library, game, _| {
                    library.collection().set_wants(game, &wants)
                })
            }
            Message::Value(message) => self.value.update(message, context).map(Message::Value),
            Message::DropScan(face) => self
                .write(context, move |library, _, id| library.pictures().set_scan(id, face, None)),
            Message::Merging(card) => {
                self.merging = card;
                self.browser.key(Shortcut::Find, context)
            }
            Message::Merge => match self.merging.take() {
                Some(gone) => self.write(context, move |library, game, kept| {
                    library.cards().merge(game, gone, kept)
                }),
                None => Action::none(),
            },
        }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        if let Some(editor) = &self.editor {
            return editor.view(context).map(Message::Editor);
        }
        let header = hstack![
            title(tr!("window.cards")),
            spacer(),
            secondary(
                tr!("window.import"),
                Message::Request(WindowRequest::Import(ImportKind::Cards))
            ),
            secondary(
                tr!("window.scans"),
                Message::Request(WindowRequest::Import(ImportKind::Scans))
            ),
            secondary(
                tr!("window.export"),
                Message::Request(WindowRequest::Export(Export::Catalogue { template: false }))
            ),
            primary(tr!("window.new-card"), Message::Key(Shortcut::New)),
        ];
        let details = match self.chosen(context) {
            Ok((row, id)) => scroll(self.details(row, id, context)).into(),
            Err(_) => empty(
                tr!("window.not-here"),
                [secondary(
                    tr!("window.new-card"),
                    Message::Request(WindowRequest::NewCard(self.browser.typed().into())),
                )
                .into()],
            ),
        };
        vstack![
            header,
            iced::widget::container(
                source::offer(context).map(|offer| offer.map(Message::Request))
            ),
            row![
                pane(self.browser.view(context, None).map(Message::Browser), Fill),
                panel(details).width(context.settings.pane()).height(Fill)
            ]
            .spacing(GAP)
        ]
        .into()
    }

    fn details<'a>(&self, row: Row, id: PrintingId, context: &Context) -> Element<'a, Message> {
        let cards = &context.cards;
        let merge = self.merging.and_then(|gone| cards.row(gone)).map(|gone| {
            let advice = body(tr!("window.merge-how", card = cards.name(gone))).size(SMALL);
            notice(
                vstack![
                    advice,
                    hstack![
                        primary(tr!("window.merge-here"), (gone != row).then_some(Message::Merge)),
                        secondary(tr!("window.cancel"), Message::Merging(None))
                    ]
                ],
                Tone::Accent,
            )
        });
        let copies = hstack![
            strong(tr!("card.own-n", n = context.owned[row.index()])),
            icon_button(
                Icon::Minus,
                tr!("window.one-fewer", key = COMMAND),
                (context.owned[row.index()] > 0).then_some(Message::Key(Shortcut::Copies(-1)))
            ),
            icon_button(
                Icon::Plus,
                tr!("window.one-more", key = COMMAND),
                Message::Key(Shortcut::Copies(1))
            ),
            spacer(),
            chip(tr!("window.want"), false, Message::Want),
        ];
        let scan = |face, add: String, remove: String| match cards.scan(row, face) {
            Some(_) => chip(remove, false, Message::DropScan(face)),
            None => chip(
                add,
                false,
                Message::Request(WindowRequest::Import(ImportKind::Scan(id, face))),
            ),
        };
        let actions = row![
            chip(tr!("window.edit"), false, Message::Key(Shortcut::Edit)),
            chip(tr!("window.merge"), false, Message::Merging(Some(id))),
            chip(tr!("window.delete"), false, Message::Key(Shortcut::Delete)),
            scan(Face::Front, tr!("window.add-front"), tr!("window.drop-front")),
            scan(Face::Back, tr!("window.add-back"), tr!("window.drop-back")),
        ];
        let room =
            iced::Size::new(context.settings.pane() - 30.0, context.settings.large_card() * ASPECT);
        let back = context
            .scan(row, Face::Back, room.width)
            .map(|scan| container(scan.held_within(room)).center_x(Fill));
        vstack![
            merge,
            preview::picture(row, room, context),
            copies,
            flow(actions),
            preview::words(row, context, Some(Message::Request(WindowRequest::EditCard(id)))),
            self.value.view(id, context).map(Message::Value),
            preview::printings(row, context, |row| Message::Choose(cards.id(row))),
            back
        ]
        .into()
    }
}
