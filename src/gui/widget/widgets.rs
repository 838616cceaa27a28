//! Text and the boxes around it, styled once.

use std::fmt::Display;

use iced::widget::{self, Column, Container, Row, Text, column, container, row, text};
use iced::{Center, Element, Fill, Length};

use super::elided;
use super::icon::{Icon, icon};
use super::style::{self, BODY, ColourRoles, GAP, LARGE, SMALL, TIGHT, Tone, WIDE};
use crate::model::Error;

pub fn body<'a>(content: impl Display) -> Text<'a> {
    text(content.to_string()).size(BODY)
}

pub fn toned<'a>(content: impl Display, tone: Tone) -> Text<'a> {
    body(content).style(move |theme| text::Style { color: Some(ColourRoles::of(theme).tone(tone)) })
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

/// One line of text, shortened to fit its space.
pub fn cell<'a, M: 'a>(content: Text<'a>, width: impl Into<Length>) -> Container<'a, M> {
    container(elided(content.wrapping(text::Wrapping::None))).width(width)
}

pub fn spacer<'a, M: 'a>() -> Element<'a, M> {
    widget::space::horizontal().into()
}

/// Small controls side by side, on as many lines as they need.
pub fn flow<'a, M: 'a>(items: Row<'a, M>) -> Element<'a, M> {
    items.spacing(TIGHT).align_y(Center).wrap().vertical_spacing(TIGHT).into()
}

pub fn tip<'a, M: 'a>(content: impl Into<Element<'a, M>>, hint: impl Display) -> Element<'a, M> {
    tip_at(content, hint, widget::tooltip::Position::Bottom)
}

pub fn tip_at<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    hint: impl Display,
    side: widget::tooltip::Position,
) -> Element<'a, M> {
    let bubble =
        container(body(hint).size(SMALL)).padding([4, 8]).max_width(320).style(style::panel);
    widget::tooltip(content, bubble, side)
        .gap(TIGHT)
        .delay(std::time::Duration::from_millis(400))
        .into()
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

/// Room for a grid of cards. It has no background of its own, which would cost more to paint at each
/// step of scrolling than the pictures do.
pub fn pane<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    width: impl Into<Length>,
) -> Element<'a, M> {
    container(content).padding(2).width(width).height(Fill).into()
}

pub fn scroll<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> widget::Scrollable<'a, M> {
    let bar = widget::scrollable::Scrollbar::new().width(6).scroller_width(6).spacing(TIGHT);
    widget::scrollable(content)
        .direction(widget::scrollable::Direction::Vertical(bar))
        .width(Fill)
        .style(style::scroller)
}

/// One of several pages that take turns in one place. Each has its own position among blanks, so
/// that none inherits another's scrolling, focus or typing.
pub fn page<'a, M: 'a>(number: usize, content: impl Into<Element<'a, M>>) -> Column<'a, M> {
    let blanks = (0..number).map(|_| widget::space().into());
    column(blanks).push(content).width(Fill).height(Fill)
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
macro_rules! hstack {
    ($($child:expr),* $(,)?) => {
        iced::widget::row![$($child),*].spacing($crate::gui::widget::style::GAP).align_y(iced::Center)
    };
}

/// A column of controls, spaced.
macro_rules! vstack {
    ($($child:expr),* $(,)?) => {
        iced::widget::column![$($child),*].spacing($crate::gui::widget::style::GAP)
    };
}

pub(crate) use {hstack, vstack};
