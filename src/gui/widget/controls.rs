//! What people press, type in and choose from, styled once.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use iced::advanced::text::highlighter::PlainText;
use iced::widget::text_editor::{self, TextEditor};
use iced::widget::{self, Button, Checkbox, PickList, Row, Slider, TextInput, row, text};
use iced::{Center, Element, Length};

use super::focus::{Control, KeyBindings, UndoableInput};
use super::icon::{Icon, icon};
use super::style::{self, BODY, Emphasis, GAP, SMALL, Tone};
use super::typing::Typing;
use super::{body, strong, tip};
use crate::online::Invitation;

pub type Press<'a, M> = Control<Button<'a, M>, M>;

fn pressable<'a, M: 'a>(content: impl Into<Element<'a, M>>, weight: Emphasis) -> Button<'a, M> {
    widget::button(content).padding([6, 11]).style(style::pressable(weight))
}

fn press<M: Clone>(button: Button<'_, M>, message: Option<M>) -> Press<'_, M> {
    Control { widget: button.on_press_maybe(message.clone()), keys: KeyBindings::pressing(message) }
}

pub fn primary<'a, M: Clone + 'a>(
    label: impl Display,
    message: impl Into<Option<M>>,
) -> Press<'a, M> {
    press(pressable(body(label).wrapping(text::Wrapping::None), Emphasis::Primary), message.into())
}

pub fn secondary<'a, M: Clone + 'a>(
    label: impl Display,
    message: impl Into<Option<M>>,
) -> Press<'a, M> {
    press(
        pressable(body(label).wrapping(text::Wrapping::None), Emphasis::Secondary),
        message.into(),
    )
}

pub fn chip<'a, M: Clone + 'a>(label: impl Display, chosen: bool, message: M) -> Press<'a, M> {
    let label = body(label).size(SMALL).wrapping(text::Wrapping::None);
    let weight = if chosen { Emphasis::Chosen } else { Emphasis::Secondary };
    press(pressable(label, weight).padding([3, 8]), Some(message))
}

/// A chip that opens a menu.
pub fn menu_chip<'a, M: Clone + 'a>(label: impl Display, chosen: bool, message: M) -> Press<'a, M> {
    let label =
        row![body(label).size(SMALL).wrapping(text::Wrapping::None), icon(Icon::Down, Tone::Muted)];
    let weight = if chosen { Emphasis::Chosen } else { Emphasis::Secondary };
    press(
        pressable(label.align_y(Center), weight).padding(iced::padding::all(3).left(8)),
        Some(message),
    )
}

/// A line of a menu, or anything else that is pressed as a whole and that Tab reaches.
pub fn item<'a, M: Clone + 'a>(
    content: impl Into<Element<'a, M>>,
    chosen: bool,
    message: M,
) -> Press<'a, M> {
    let weight = if chosen { Emphasis::Chosen } else { Emphasis::Quiet };
    press(pressable(content, weight).padding([4, 6]).width(Length::Fill), Some(message))
}

/// As [`icon_button`], for one that has no key of its own, and so needs Tab to reach it.
pub fn tool<'a, M: Clone + 'a>(
    shape: Icon,
    hint: impl Display,
    chosen: bool,
    message: M,
) -> Element<'a, M> {
    let weight = if chosen { Emphasis::Chosen } else { Emphasis::Quiet };
    tip(press(pressable(icon(shape, Tone::Plain), weight).padding(5), Some(message)), hint)
}

pub fn slider<'a, M: Clone + 'a>(
    range: RangeInclusive<u16>,
    step: u16,
    value: u16,
    on_change: fn(u16) -> M,
) -> Control<Slider<'a, u16, M>, M> {
    let stepped = |to: Option<u16>| to.filter(|to| range.contains(to)).map(on_change);
    let keys = KeyBindings {
        press: None,
        up: stepped(value.checked_add(step)),
        down: stepped(value.checked_sub(step)),
    };
    Control { widget: widget::slider(range, value, on_change).step(step).width(90), keys }
}

/// A row of a list, which is either chosen or quiet. The arrow keys reach it, not Tab.
pub fn choosable<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    chosen: bool,
    message: M,
) -> Button<'a, M> {
    pressable(content, if chosen { Emphasis::Chosen } else { Emphasis::Quiet }).on_press(message)
}

pub fn icon_button<'a, M: Clone + 'a>(
    shape: Icon,
    hint: impl Display,
    message: impl Into<Option<M>>,
) -> Element<'a, M> {
    let message = message.into();
    let shape = icon(shape, if message.is_some() { Tone::Plain } else { Tone::Muted });
    tip(pressable(shape, Emphasis::Quiet).padding([4, 2]).on_press_maybe(message), hint)
}

pub fn tabs<'a, T: Copy + PartialEq, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, String)>,
    chosen: T,
    on_select: impl Fn(T) -> M,
) -> Row<'a, M> {
    let tab = |(value, label)| {
        let (label, weight) = if value == chosen {
            (strong(label), Emphasis::Chosen)
        } else {
            (body(label), Emphasis::Quiet)
        };
        let button = pressable(label.wrapping(text::Wrapping::None), weight).padding([5, 9]);
        press(button, Some(on_select(value))).into()
    };
    row(options.into_iter().map(tab)).spacing(2).align_y(Center)
}

pub type Input<'a, M> = UndoableInput<'a, TextInput<'a, M>, M>;

pub fn input<'a, M: Clone + 'a>(
    placeholder: impl Display,
    value: &str,
    on_input: impl Fn(String) -> M + 'a,
) -> Input<'a, M> {
    let on_input = Rc::new(on_input);
    let typing =
        Typing { text: value.into(), restore: on_input.clone(), enter_submits: true, on_tab: None };
    // An invitation is pasted anywhere in the window, which then opens it. It is not meant for the box.
    let paste = {
        let (on_input, before) = (on_input.clone(), value.to_owned());
        move |text: String| on_input(if Invitation::is_in(&text) { before.clone() } else { text })
    };
    let widget = widget::text_input(&placeholder.to_string(), value)
        .on_input(move |text| on_input(text))
        .on_paste(paste);
    UndoableInput { widget: widget.size(BODY).padding([6, 8]).style(style::input), typing }
}

impl<M: Clone> Input<'_, M> {
    pub fn id(self, id: &'static str) -> Self {
        self.map(|input| input.id(id))
    }

    pub fn on_submit(self, message: M) -> Self {
        self.map(|input| input.on_submit(message))
    }

    pub fn on_tab(mut self, message: Option<M>) -> Self {
        self.typing.on_tab = message;
        self
    }

    pub fn compact(self) -> Self {
        self.map(|input| input.size(SMALL).padding([3, 6]))
    }

    pub fn width(self, width: impl Into<Length>) -> Self {
        self.map(|input| input.width(width))
    }
}

/// A box for several lines of text. `on_restore` is given an earlier text, for [`retyped`].
pub fn notes_box<'a, M: Clone + 'a>(
    content: &'a text_editor::Content,
    on_action: impl Fn(text_editor::Action) -> M + 'a,
    on_restore: fn(String) -> M,
) -> UndoableInput<'a, TextEditor<'a, PlainText, M>, M> {
    UndoableInput {
        widget: TextEditor::new(content)
            .on_action(on_action)
            .size(BODY)
            .padding(GAP)
            .style(style::editor),
        typing: Typing {
            text: content.text(),
            restore: Rc::new(on_restore),
            enter_submits: false,
            on_tab: None,
        },
    }
}

/// The contents of a [`notes_box`] after an undo, with the cursor at their end.
pub fn retyped(text: &str) -> text_editor::Content {
    let mut content = text_editor::Content::with_text(text);
    content.perform(text_editor::Action::Move(text_editor::Motion::DocumentEnd));
    content
}

pub fn check<'a, M: 'a>(
    label: impl Display,
    checked: bool,
    on_toggle: impl Fn(bool) -> M + 'a,
) -> Control<Checkbox<'a, M>, M> {
    let keys = KeyBindings::pressing(Some(on_toggle(!checked)));
    let widget = widget::checkbox(checked).label(label.to_string()).on_toggle(on_toggle);
    Control { widget: widget.size(16).text_size(BODY).spacing(6).style(style::tick), keys }
}

/// A value with the words that stand for it in a menu.
#[derive(Debug, Clone, PartialEq)]
pub struct Labelled<T>(T, String);

impl<T> Display for Labelled<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

pub type Picker<'a, T, M> = Control<PickList<'a, Labelled<T>, Vec<Labelled<T>>, Labelled<T>, M>, M>;

pub fn picker<'a, T: Clone + PartialEq + 'a, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, impl Display)>,
    chosen: &T,
    on_select: impl Fn(T) -> M + 'a,
) -> Picker<'a, T, M> {
    let options: Vec<_> =
        options.into_iter().map(|(value, label)| Labelled(value, label.to_string())).collect();
    let at = options.iter().position(|option| option.0 == *chosen);
    let choosing = |at: usize| options.get(at).map(|option| on_select(option.0.clone()));

    let keys = KeyBindings {
        press: None,
        up: at.and_then(|at| choosing(at.checked_sub(1)?)),
        down: choosing(at.map_or(0, |at| at + 1)),
    };
    let chosen = at.map(|at| options[at].clone());
    let widget = widget::pick_list(options, chosen, move |option: Labelled<T>| on_select(option.0));
    Control {
        widget: widget.text_size(BODY).padding([6, 8]).style(style::picker).menu_style(style::menu),
        keys,
    }
}

impl<T: Clone + PartialEq, M: Clone> Picker<'_, T, M> {
    pub fn width(self, width: impl Into<Length>) -> Self {
        self.map(|picker| picker.width(width))
    }

    pub fn compact(self) -> Self {
        self.map(|picker| picker.text_size(SMALL).padding([4, 8]))
    }

    /// Changes what the arrow keys send, which must leave the focus where it is.
    pub fn by_keys(mut self, change: fn(M) -> M) -> Self {
        self.keys.up = self.keys.up.map(change);
        self.keys.down = self.keys.down.map(change);
        self
    }

    pub fn bold(self) -> Self {
        self.map(|picker| picker.font(style::bold()))
    }

    pub fn placeholder(self, text: String) -> Self {
        self.map(|picker| picker.placeholder(text))
    }
}

/// What a tick box does to a set: puts the item in, or takes it out if it is there.
pub fn toggle<T: Ord>(set: &mut std::collections::BTreeSet<T>, item: T) {
    if !set.remove(&item) {
        set.insert(item);
    }
}

impl<'a, M: Clone + 'a> Input<'a, M> {
    pub fn taking_invitations(self) -> Self {
        let on_input = Rc::clone(&self.typing.restore);
        self.map(|input| input.on_paste(move |text| on_input(text)))
    }
}
