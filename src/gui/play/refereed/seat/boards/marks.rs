//! What is drawn over a card on a board.

use iced::widget::text::Wrapping;
use iced::widget::{column, container, row, space};
use iced::{Center, Color, Element, Fill, Theme};

use crate::gui::play::refereed::seat::Message;
use crate::gui::widget::style::{self, BEACON, ColourRoles, TINY};
use crate::gui::widget::{Tone, badge, body, strong};
use crate::model::tr;
use crate::referee::board::{Badge, BadgeKind, BoardCard, PresentValue};

/// What lies over a card: that it has an ability, its state, and its present values.
pub fn marks<'a>(card: &BoardCard, width: f32) -> Element<'a, Message> {
    let state = card.badge.as_ref().map(|Badge { text, kind }| {
        let tone = match kind {
            BadgeKind::Note => Tone::Plain,
            BadgeKind::Fighting => Tone::Bad,
            BadgeKind::Bonus => Tone::Good,
        };
        badge(text, tone).padding([1, 2])
    });
    let ability = card.ability.as_ref().map(|_| {
        let words = strong(tr!("play.ability"))
            .size(TINY)
            .line_height(1.1)
            .wrapping(Wrapping::None)
            .color(Color::BLACK);
        container(words)
            .padding([1, 3])
            .style(|_| style::filled(BEACON, style::outline(Color::BLACK, 1.0)))
    });
    // The values would cover those that the face itself has.
    let labels = card
        .labels
        .iter()
        .filter(|_| !card.values.is_empty())
        .map(|label| badge(label, Tone::Plain).padding([0, 2]).into());
    let room = width / card.values.len().max(1) as f32;
    let values = (!card.values.is_empty()).then(|| {
        let plate =
            container(row(card.values.iter().map(|value| present_value(value, width, room))))
                .padding(1);
        plate.center_y((width * 0.35).max(23.0).round()).style(|_| {
            style::filled(
                Color::from_rgb8(20, 22, 26),
                style::outline(Color::BLACK, 0.0).rounded(3),
            )
        })
    });
    column![
        space().height(width * 0.3),
        ability,
        state,
        space::vertical(),
        column(labels).spacing(1).align_x(Center),
        values
    ]
    .spacing(1)
    .align_x(Center)
    .width(Fill)
    .into()
}

fn present_value<'a>(
    PresentValue { name, value, change, is_marked }: &PresentValue,
    width: f32,
    room: f32,
) -> Element<'a, Message> {
    let name = name.to_string();
    let letters = match (name.is_ascii(), room >= 30.0) {
        (true, true) => room as usize / 6,
        (false, true) => room as usize / 11,
        (true, false) if width >= 80.0 && *change == 0 => 2,
        _ => 1,
    };
    let name: String = name.chars().take(letters).collect();
    let (sign, tone) = match change {
        1.. => ("+", Tone::Good),
        0 => ("", Tone::Plain),
        _ => ("−", Tone::Bad),
    };
    let ink = ColourRoles::DARK.tone(tone);
    let is_marked = *is_marked;
    let words = column![
        body(name + sign)
            .size((width * 0.1).max(8.0))
            .line_height(1.0)
            .wrapping(Wrapping::None)
            .color(ink),
        strong(value)
            .size((width * 0.19).max(12.0))
            .line_height(1.05)
            .wrapping(Wrapping::None)
            .color(ink)
    ];
    let frame = move |_: &Theme| {
        style::filled(
            Color::TRANSPARENT,
            style::outline(BEACON, if is_marked { 1.0 } else { 0.0 }).rounded(2),
        )
    };
    container(words.align_x(Center)).center_x(Fill).center_y(Fill).style(frame).into()
}
