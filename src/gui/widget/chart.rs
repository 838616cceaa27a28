//! Bar charts.

use std::rc::Rc;

use iced::widget::{column, container, row, space};
use iced::{Center, Color, Element, Fill, FillPortion};

use super::pointer::Pointer;
use super::style::{self, ColourRoles, TINY, Tone};
use super::{body, cell, item, small, tip};
use crate::model::PrintingId;

const HEIGHT: f32 = 150.0;
const WIDEST: f32 = 72.0;

pub struct Bar<M> {
    pub label: String,
    pub value: f64,
    /// The value in words.
    pub shown: String,
    pub stands_out: bool,
    pub on_press: Option<M>,
    /// The card that it is about, to be shown when it is pointed at.
    pub card: Option<(Rc<Pointer>, PrintingId)>,
}

impl<M> Bar<M> {
    pub fn new(label: impl ToString, value: f64, shown: impl ToString) -> Self {
        Self {
            label: label.to_string(),
            value,
            shown: shown.to_string(),
            stands_out: true,
            on_press: None,
            card: None,
        }
    }
}

fn block<'a, M: 'a>(stands_out: bool) -> container::Container<'a, M> {
    container(space()).style(move |theme| {
        let roles = ColourRoles::of(theme);
        style::filled(
            roles.wash(roles.tone(Tone::Accent), if stands_out { 0.9 } else { 0.45 }),
            style::outline(Color::TRANSPARENT, 0.0).rounded(2),
        )
    })
}

fn clickable<'a, M: Clone + 'a>(
    content: impl Into<Element<'a, M>>,
    message: Option<M>,
) -> Element<'a, M> {
    match message {
        Some(message) => item(content, false, message).map(|button| button.padding(0)).into(),
        None => content.into(),
    }
}

/// A strip filled to `share` of its width.
pub fn meter<'a, M: 'a>(share: f64, stands_out: bool) -> Element<'a, M> {
    let part = (share.clamp(0.0, 1.0) * 1000.0) as u16;
    let parts = row![
        (part > 0).then(|| block(stands_out).width(FillPortion(part)).height(10)),
        (part < 1000).then(|| space().width(FillPortion(1000 - part)))
    ];
    container(parts).width(Fill).height(10).style(style::well).into()
}

/// A stretch of a scale from 0 to 1, whose middle is marked.
pub fn span<'a, M: 'a>(from: f64, to: f64, tone: style::Tone) -> Element<'a, M> {
    let [from, to] = [from, to].map(|share| (share.clamp(0.0, 1.0) * 1000.0) as u16);
    let filled = |tone| {
        move |theme: &iced::Theme| container::background(style::ColourRoles::of(theme).tone(tone))
    };
    let parts = row![
        space().width(FillPortion(from.max(1))),
        container(space())
            .width(FillPortion(to.saturating_sub(from).max(4)))
            .height(8)
            .style(filled(tone)),
        space().width(FillPortion((1000 - to).max(1)))
    ];
    let middle = container(space()).width(1).height(Fill).style(filled(style::Tone::Muted));
    iced::widget::stack![
        container(middle).center_x(Fill).height(Fill),
        container(parts).center_y(Fill)
    ]
    .into()
}

/// Upright bars, for values along a scale. `top` is the value of a full one, if not the largest.
pub fn columns<'a, M: Clone + 'a>(bars: Vec<Bar<M>>, top: Option<f64>) -> Element<'a, M> {
    columns_of_height(bars, top, HEIGHT)
}

pub fn columns_of_height<'a, M: Clone + 'a>(
    bars: Vec<Bar<M>>,
    top: Option<f64>,
    height: f32,
) -> Element<'a, M> {
    let top =
        top.unwrap_or_else(|| bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max));
    let count = bars.len();
    let upright = |(at, bar): (usize, Bar<M>)| {
        let line = |text: &str, shown: bool| {
            small(if shown { text } else { "" })
                .size(TINY)
                .wrapping(iced::widget::text::Wrapping::None)
        };
        let shape = column![
            line(&bar.shown, count <= 14),
            block(bar.stands_out).width(Fill).height((height * (bar.value / top) as f32).max(1.0))
        ]
        .align_x(Center);
        let content = column![
            container(shape).align_bottom(height + 16.0),
            line(&bar.label, at % count.div_ceil(16) == 0)
        ]
        .align_x(Center)
        .width(Fill);
        container(tip(clickable(content, bar.on_press), format!("{}: {}", bar.label, bar.shown)))
            .width(Fill)
            .into()
    };
    let bars =
        row(bars.into_iter().enumerate().map(upright)).spacing(if count > 20 { 1 } else { 3 });
    container(bars).max_width(WIDEST * count as f32).into()
}

/// Bars on their sides, for named values.
pub fn rows<'a, M: Clone + 'a>(
    bars: Vec<Bar<M>>,
    top: Option<f64>,
    widths: (f32, f32),
) -> Element<'a, M> {
    let top =
        top.unwrap_or_else(|| bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max));
    let line = |bar: Bar<M>| {
        let content = row![
            cell(body(bar.label).size(style::SMALL), widths.0),
            meter(bar.value / top, bar.stands_out),
            cell(small(bar.shown), widths.1)
        ];
        let line = clickable(content.spacing(style::GAP).align_y(Center), bar.on_press);
        match bar.card {
            Some((pointer, printing)) => pointer.showing(Some(printing), line),
            None => line,
        }
    };
    column(bars.into_iter().map(line)).spacing(3).into()
}
