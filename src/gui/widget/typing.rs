//! Undo and redo within a text box, which the toolkit lacks.

use std::rc::Rc;

use iced::advanced::input_method;
use iced::advanced::widget::operation::{Focusable, TextInput};
use iced::advanced::widget::{Id, Operation};
use iced::keyboard::{self, Key, key::Named};
use iced::{Event, Rectangle};

/// A box's text, and how to put an earlier one back.
pub struct Typing<'a, M> {
    pub(super) text: String,
    pub(super) restore: Rc<dyn Fn(String) -> M + 'a>,
    /// Enter hands the text over, after which undo is about what that did.
    pub(super) enter_submits: bool,
    /// Sent in place of moving on, where there is a word to complete.
    pub(super) on_tab: Option<M>,
}

impl<M> Typing<'_, M> {
    pub(super) fn is_submitted_by(&self, event: &Event) -> bool {
        let Event::Keyboard(keyboard::Event::KeyPressed { key, .. }) = event else { return false };
        self.enter_submits && *key == Key::Named(Named::Enter)
    }
}

#[derive(Clone, Copy)]
pub(super) enum TypingStep {
    Back,
    Forward,
}

impl TypingStep {
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Keyboard(keyboard::Event::KeyPressed {
            key,
            modified_key,
            physical_key,
            modifiers,
            ..
        }) = event
        else {
            return None;
        };
        match (
            super::meant_key(key, modified_key, *physical_key).as_ref(),
            modifiers.command(),
            modifiers.shift(),
        ) {
            (Key::Character("z" | "Z"), true, false) => Some(Self::Back),
            (Key::Character("z" | "Z" | "y"), true, _) => Some(Self::Forward),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct History {
    past: Vec<String>,
    future: Vec<String>,
    /// Further letters belong to the step that is on top of `past`.
    in_word: bool,
    /// The text as it last was, and whether a key may since have changed it.
    seen: String,
    expects_change: bool,
}

impl History {
    /// Text that the program has put in the box starts a history of its own.
    pub fn observe(&mut self, text: &str) {
        if self.seen != text && !self.expects_change {
            *self = Self::default();
        }
        self.seen = text.into();
        self.expects_change = false;
    }

    /// Notes an event that the box has seen while it held `typing.text`, and whether it `used` it.
    pub fn note<M>(&mut self, event: &Event, used: bool, typing: &Typing<M>) {
        let continues_word = match event {
            Event::Keyboard(keyboard::Event::KeyPressed { key, modifiers, .. }) => match key {
                // These change the library, which is then what undo should take back.
                Key::Named(Named::Enter) if used && typing.enter_submits => return self.forget(),
                Key::Named(Named::ArrowUp | Named::ArrowDown) if modifiers.command() => {
                    return self.forget();
                }
                Key::Character(_) => !modifiers.command(),
                Key::Named(Named::Backspace) => true,
                _ => false,
            },
            Event::InputMethod(input_method::Event::Commit(_)) => false,
            _ => return,
        };
        if used {
            if !self.in_word || !continues_word {
                self.past.push(typing.text.clone());
            }
            self.future.clear();
            self.in_word = continues_word;
            self.expects_change = true;
        }
    }

    pub fn forget(&mut self) {
        *self = Self { seen: std::mem::take(&mut self.seen), ..Self::default() };
    }

    /// Whether anything has been typed, so that undo and redo belong to the box.
    pub fn is_begun(&self, text: &str) -> bool {
        self.past.iter().chain(&self.future).any(|other| other != text)
    }

    pub fn step(&mut self, step: TypingStep, text: &str) -> Option<String> {
        let (from, to) = match step {
            TypingStep::Back => (&mut self.past, &mut self.future),
            TypingStep::Forward => (&mut self.future, &mut self.past),
        };
        let other = std::iter::from_fn(|| from.pop()).find(|other| other != text)?;
        to.push(text.into());
        self.in_word = false;
        self.expects_change = true;
        Some(other)
    }
}

/// Finds out whether a box has the focus.
#[derive(Default)]
pub(super) struct HasFocus(pub bool);

impl Operation for HasFocus {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        self.0 |= state.is_focused();
    }
}

/// Selects a box's text, so that what is typed next takes its place.
pub(super) struct SelectAll;

impl Operation for SelectAll {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn TextInput) {
        state.select_all();
    }
}
