//! Small widgets, styled once.

use std::fmt::Display;

use iced::widget::{
    self, Button, Column, Container, PickList, Row, Text, TextInput, column, container, row, text,
};
use iced::{Center, Element, Fill, Length};

use super::icon::{Icon, icon};
use super::style::{self, BODY, GAP, LARGE, Roles, SMALL, TIGHT, Tone, WIDE, Weight};
use crate::model::Error;

pub fn body<'a>(content: impl Display) -> Text<'a> {
    text(content.to_string()).size(BODY)
}

pub fn toned<'a>(content: impl Display, tone: Tone) -> Text<'a> {
    body(content).style(move |theme| text::Style { color: Some(Roles::of(theme).tone(tone)) })
}

pub fn small<'a>(content: impl Display) -> Text<'a> {
    toned(content, Tone::Muted).size(SMALL)
}

pub fn strong<'a>(content: impl Display) -> Text<'a> {
    body(content).font(style::bold())
}

pub fn title<'a>(content: impl Display) -> Text<'a> {
    strong(content).size(LARGE)
}

/// One line of text, cut off at the edge of its space.
pub fn cell<'a, M: 'a>(content: Text<'a>, width: impl Into<Length>) -> Container<'a, M> {
    container(content.wrapping(text::Wrapping::None)).width(width).clip(true)
}

pub fn spring<'a, M: 'a>() -> Element<'a, M> {
    widget::space::horizontal().into()
}

pub fn pressable<'a, M: 'a>(content: impl Into<Element<'a, M>>, weight: Weight) -> Button<'a, M> {
    widget::button(content).padding([6, 11]).style(style::pressable(weight))
}

fn labelled_button<'a, M: 'a>(
    label: impl Display,
    weight: Weight,
    message: impl Into<Option<M>>,
) -> Button<'a, M> {
    pressable(body(label).wrapping(text::Wrapping::None), weight).on_press_maybe(message.into())
}

pub fn primary<'a, M: 'a>(label: impl Display, message: impl Into<Option<M>>) -> Button<'a, M> {
    labelled_button(label, Weight::Primary, message)
}

pub fn secondary<'a, M: 'a>(label: impl Display, message: impl Into<Option<M>>) -> Button<'a, M> {
    labelled_button(label, Weight::Secondary, message)
}

/// A row, tab or chip that is either chosen or quiet.
pub fn choosable<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    chosen: bool,
    message: M,
) -> Button<'a, M> {
    pressable(content, if chosen { Weight::Chosen } else { Weight::Quiet }).on_press(message)
}

pub fn chip<'a, M: 'a>(label: impl Display, chosen: bool, message: M) -> Button<'a, M> {
    pressable(
        body(label).size(SMALL).wrapping(text::Wrapping::None),
        if chosen { Weight::Chosen } else { Weight::Secondary },
    )
    .padding([3, 8])
    .on_press(message)
}

pub fn tip<'a, M: 'a>(content: impl Into<Element<'a, M>>, hint: impl Display) -> Element<'a, M> {
    let bubble =
        container(body(hint).size(SMALL)).padding([4, 8]).max_width(320).style(style::panel);
    widget::tooltip(content, bubble, widget::tooltip::Position::Top)
        .gap(TIGHT)
        .delay(std::time::Duration::from_millis(400))
        .into()
}

pub fn icon_button<'a, M: Clone + 'a>(
    shape: Icon,
    hint: impl Display,
    message: impl Into<Option<M>>,
) -> Element<'a, M> {
    let message = message.into();
    tip(
        pressable(
            icon(shape, if message.is_some() { Tone::Plain } else { Tone::Muted }),
            Weight::Quiet,
        )
        .padding([4, 2])
        .on_press_maybe(message),
        hint,
    )
}

pub fn input<'a, M: Clone + 'a>(
    placeholder: impl Display,
    value: &str,
    on_input: impl Fn(String) -> M + 'a,
) -> TextInput<'a, M> {
    widget::text_input(&placeholder.to_string(), value)
        .on_input(on_input)
        .size(BODY)
        .padding([6, 8])
        .style(style::input)
}

pub fn check<'a, M: 'a>(
    label: impl Display,
    checked: bool,
    on_toggle: impl Fn(bool) -> M + 'a,
) -> widget::Checkbox<'a, M> {
    widget::checkbox(checked)
        .label(label.to_string())
        .on_toggle(on_toggle)
        .size(16)
        .text_size(BODY)
        .spacing(6)
        .style(style::tick)
}

/// A value with the words that stand for it in a menu.
#[derive(Debug, Clone, PartialEq)]
pub struct Labelled<T>(T, String);

impl<T> Display for Labelled<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

pub type Picker<'a, T, M> = PickList<'a, Labelled<T>, Vec<Labelled<T>>, Labelled<T>, M>;

pub fn picker<'a, T: Clone + PartialEq + 'a, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, impl Display)>,
    chosen: &T,
    on_select: impl Fn(T) -> M + 'a,
) -> Picker<'a, T, M> {
    let options: Vec<_> =
        options.into_iter().map(|(value, label)| Labelled(value, label.to_string())).collect();
    let chosen = options.iter().find(|option| option.0 == *chosen).cloned();
    widget::pick_list(options, chosen, move |option: Labelled<T>| on_select(option.0))
        .text_size(BODY)
        .padding([6, 8])
        .style(style::picker)
        .menu_style(style::menu)
}

pub fn tabs<'a, T: Copy + PartialEq, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, String)>,
    chosen: T,
    on_select: impl Fn(T) -> M,
) -> Row<'a, M> {
    let tab = |(value, label)| {
        choosable(
            if value == chosen { strong(label) } else { body(label) }
                .wrapping(text::Wrapping::None),
            value == chosen,
            on_select(value),
        )
        .padding([5, 9])
        .into()
    };
    row(options.into_iter().map(tab)).spacing(2).align_y(Center)
}

pub fn labelled<'a, M: 'a>(
    label: impl Display,
    control: impl Into<Element<'a, M>>,
) -> Column<'a, M> {
    column![small(label), control.into()].spacing(2)
}

pub fn panel<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    container(content).padding(10).style(style::panel)
}

pub fn scroll<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> widget::Scrollable<'a, M> {
    let bar = widget::scrollable::Scrollbar::new().width(6).scroller_width(6).spacing(TIGHT);
    widget::scrollable(content)
        .direction(widget::scrollable::Direction::Vertical(bar))
        .width(Fill)
        .style(style::scroller)
}

pub fn badge<'a, M: 'a>(label: impl Display, tone: Tone) -> Container<'a, M> {
    container(toned(label, tone).size(style::TINY).wrapping(text::Wrapping::None))
        .padding([1, 5])
        .style(style::washed(tone))
}

/// A message with a shape beside it, so that colour is never all that tells its kind.
pub fn notice<'a, M: 'a>(content: impl Into<Element<'a, M>>, tone: Tone) -> Container<'a, M> {
    container(row![icon(Icon::for_tone(tone), tone), content.into()].spacing(GAP))
        .padding([6, 8])
        .width(Fill)
        .style(style::washed(tone))
}

/// An error, with the typed text marked from the spot at which it went wrong.
pub fn fault<'a, M: 'a>(error: &Error) -> Container<'a, M> {
    let spot = error.spot().map(|(before, after)| {
        row![small(before), toned(format!("▶{after}"), Tone::Bad).size(SMALL).font(style::bold())]
            .wrap()
    });
    notice(column![body(error.text()).size(SMALL), spot], Tone::Bad)
}

/// What an empty screen says to do next.
pub fn empty<'a, M: 'a>(
    advice: impl Display,
    actions: impl IntoIterator<Item = Element<'a, M>>,
) -> Element<'a, M> {
    let content = column![toned(advice, Tone::Muted).center(), row(actions).spacing(GAP).wrap()];
    widget::center(content.spacing(WIDE).align_x(Center).max_width(460)).padding(WIDE).into()
}

/// A row of controls, spaced and centred on one line.
macro_rules! bar {
    ($($child:expr),* $(,)?) => {
        iced::widget::row![$($child),*].spacing($crate::gui::look::style::GAP).align_y(iced::Center)
    };
}

/// A column of controls, spaced.
macro_rules! pile {
    ($($child:expr),* $(,)?) => {
        iced::widget::column![$($child),*].spacing($crate::gui::look::style::GAP)
    };
}

pub(crate) use {bar, pile};
