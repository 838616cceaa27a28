//! The deck's own cards, and arranging them: counts, sections, printings and tags.

mod menu;
mod view;

use iced::widget::operation::{RelativeOffset, snap_to};

use super::write;
use crate::gui::action::{Action, Shortcut};
use crate::gui::browser::finder::Finder;
use crate::gui::context::Context;
use crate::gui::unsaved::UnsavedEdit;
use crate::gui::window_settings::SettingsEdit;

use crate::model::SectionRef;
use crate::model::{CardRef, Deck, DeckLine, Grouping, Stack};

const SCROLL: &str = "deck";
const COPIES: &str = "copies";

/// Which line of the deck, whatever its count.
#[derive(Debug, Clone, PartialEq)]
pub struct LineKey {
    pub section: String,
    pub card: CardRef,
}

impl From<&DeckLine> for LineKey {
    fn from(line: &DeckLine) -> Self {
        Self { section: line.section.clone(), card: line.card.clone() }
    }
}

impl LineKey {
    fn is(&self, line: &DeckLine) -> bool {
        self.section == line.section && self.card == line.card
    }

    pub fn within<'a>(&self, deck: &'a Deck) -> Option<&'a DeckLine> {
        deck.lines.iter().find(|line| self.is(line))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineEdit {
    Copies,
    Tags,
}

#[derive(Debug, Clone)]
pub enum Message {
    Choose(LineKey),
    Menu(Option<LineKey>),
    Typed(LineKey, LineEdit, String),
    /// Enter, in a count or in tags.
    Submit,
    Change(LineKey, i32),
    Remove(LineKey),
    Move {
        line: LineKey,
        copies: u32,
        to: String,
    },
    Printing(LineKey, CardRef),
    /// Makes this the card's first tag, under which it is grouped. An empty one takes them all off.
    Retag(CardRef, String),
    Group(Grouping),
    ToggleList,
    AddTo(Option<String>),
}

#[derive(Default)]
pub struct Contents {
    /// The section that added cards go to; none lets each card find its own.
    pub add_to: Option<String>,
    chosen: Option<LineKey>,
    is_menu_open: bool,
    typing: Option<(LineKey, LineEdit, String)>,
}

/// Each section's id and stacks.
fn arranged<'a>(deck: &'a Deck, context: &'a Context) -> Vec<(&'a str, Vec<Stack>)> {
    let cards = &context.cards;
    let grouping = context.grouping();
    deck.section_ids(&cards.game)
        .into_iter()
        .map(|id| (id, grouping.stacks(deck.section(id), deck, cards)))
        .collect()
}

impl Contents {
    pub fn refresh(&mut self, context: &Context) {
        self.is_menu_open &= self
            .chosen
            .as_ref()
            .zip(context.deck())
            .is_some_and(|(line, deck)| line.within(deck).is_some());
    }

    /// It stays chosen when its last copy goes, so that one key too many takes no other card.
    pub fn chosen(&self) -> Option<&LineKey> {
        self.chosen.as_ref()
    }

    pub fn put_down(&mut self) -> Option<LineKey> {
        self.is_menu_open = false;
        self.chosen.take()
    }

    pub fn unsaved_edit(&self, context: &Context) -> Option<UnsavedEdit> {
        let (LineKey { section, card }, what, typed) = self.typing.clone()?;
        let deck = context.deck()?.name.clone();
        match what {
            LineEdit::Tags => Some(UnsavedEdit::Tags { deck, card, typed }),
            LineEdit::Copies if typed.trim().is_empty() => None,
            LineEdit::Copies => Some(UnsavedEdit::Copies { deck, section, card, typed }),
        }
    }

    pub fn save_typing(&mut self, context: &Context) -> Action<Message> {
        let edit = self.unsaved_edit(context);
        self.typing = None;
        edit.map_or_else(Action::none, |edit| Action::write(move |library| edit.save(library)))
    }

    fn step(&mut self, by: isize, context: &Context) -> Option<Action<Message>> {
        let sections = arranged(context.deck()?, context);
        let lines: Vec<_> =
            sections.iter().flat_map(|(_, stacks)| stacks).flat_map(|stack| &stack.lines).collect();
        let from =
            self.chosen.as_ref().and_then(|chosen| lines.iter().position(|line| chosen.is(line)));
        let at = Shortcut::cycled(from, by, lines.len());
        self.chosen = Some(LineKey::from(*lines.get(at)?));
        self.is_menu_open = false;
        let share = at as f32 / (lines.len() - 1).max(1) as f32;
        Some(Action::unfocus().with(snap_to(SCROLL, RelativeOffset { x: 0.0, y: share }).into()))
    }

    /// None for a key that is meant for the browser.
    pub fn key(&mut self, key: Shortcut, context: &Context) -> Option<Action<Message>> {
        let message = match (key, self.chosen.clone()) {
            (Shortcut::Line(by), _) | (Shortcut::Step(by), Some(_)) => {
                return self.step(by, context);
            }
            (Shortcut::Edit, _) => {
                let mut choices = [None].into_iter().chain(
                    context.cards.game.sections.iter().map(|section| Some(section.id.clone())),
                );
                Message::AddTo(
                    choices
                        .find(|choice| *choice == self.add_to)
                        .and_then(|_| choices.next().flatten()),
                )
            }
            (Shortcut::Escape, _) if self.is_menu_open => Message::Menu(None),
            (Shortcut::Menu | Shortcut::Enter, Some(line)) => Message::Menu(Some(line)),
            (Shortcut::Copies(by), Some(line)) => Message::Change(line, by),
            (Shortcut::Delete, Some(line)) => Message::Remove(line),
            (Shortcut::Layout, Some(_)) => Message::ToggleList,
            _ => return None,
        };
        Some(self.update(message, context))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let goes_on = matches!((&message, &self.typing), (Message::Typed(line, what, _), Some((same, kind, _))) if (line, what) == (same, kind));
        let saving = if goes_on { Action::none() } else { self.save_typing(context) };
        saving.with(self.react(message, context))
    }

    fn react(&mut self, message: Message, context: &Context) -> Action<Message> {
        self.is_menu_open &= matches!(message, Message::Typed(..) | Message::Change(..));
        match message {
            Message::Choose(line) => self.chosen = Some(line),
            Message::Menu(None) => {}
            Message::Menu(line) => {
                self.chosen = line;
                self.is_menu_open = true;
                return Action::focus(COPIES);
            }
            Message::Typed(line, what, typed) => self.typing = Some((line, what, typed)),
            Message::Submit if self.chosen.is_none() => return Finder::focus(),
            Message::Submit => return Action::unfocus(),
            Message::Change(LineKey { section, card }, by) => {
                return write(context, move |library, deck| match by {
                    1.. => library.decks().add_card(
                        deck,
                        &card,
                        by.unsigned_abs(),
                        Some(SectionRef(&section)),
                    ),
                    _ => library.decks().remove_card(
                        deck,
                        &card,
                        by.unsigned_abs(),
                        Some(SectionRef(&section)),
                    ),
                });
            }
            Message::Remove(LineKey { section, card }) => {
                return write(context, move |library, deck| {
                    library.decks().set_copies(deck, SectionRef(&section), &card, 0)
                });
            }
            Message::Move { line: LineKey { section, card }, copies, to } => {
                self.chosen = Some(LineKey { section: to.clone(), card: card.clone() });
                return write(context, move |library, deck| {
                    library.decks().move_card(
                        deck,
                        &card,
                        copies,
                        SectionRef(&section),
                        SectionRef(&to),
                    )
                });
            }
            Message::Printing(LineKey { section, card }, printing) => {
                self.chosen = Some(LineKey { section: section.clone(), card: printing.clone() });
                return write(context, move |library, deck| {
                    library.decks().change_printing(
                        deck,
                        Some(SectionRef(&section)),
                        &card,
                        &printing,
                    )
                });
            }
            Message::Retag(card, tag) => {
                let others = context.deck().map_or(&[][..], |deck| deck.tags_of(&card.name));
                let all = [tag.clone()].into_iter().chain(others.iter().cloned());
                let tags = if tag.is_empty() { tag } else { all.collect::<Vec<_>>().join(",") };
                return write(context, move |library, deck| {
                    library.decks().tag_card(deck, &card, &tags)
                });
            }
            Message::Group(grouping) => return Action::remember(SettingsEdit::Grouping(grouping)),
            Message::ToggleList => {
                return Action::remember(SettingsEdit::DeckAsList(!context.settings.deck_as_list));
            }
            Message::AddTo(section) => self.add_to = section,
        }
        Action::none()
    }
}
