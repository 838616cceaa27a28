//! A battle or duel, shown on the cards that fight it.

use iced::widget::{column, container, mouse_area, row};
use iced::{Center, Element, Fill};

use crate::gui::context::Context;
use crate::gui::play::refereed::seat::{Message, SeatScreen};
use crate::gui::widget::face::{Glow, RING, Shade};
use crate::gui::widget::style::{self, GAP, SMALL, TIGHT};
use crate::gui::widget::{Tone, body, cell, hstack, notice, small, strong, tip};
use crate::model::tr;
use crate::referee::board::{CardFront, Contest, Contestant, WaitingEffect};

/// The viewer's side comes first, as on the board.
fn in_order<'a>(contest: &'a Contest, screen: &SeatScreen) -> Vec<&'a Contestant> {
    let mut sides: Vec<_> = contest.sides.iter().collect();
    sides.sort_by_key(|side| side.seat != screen.viewer());
    sides
}

fn value<'a>(side: &Contestant, size: f32, screen: &SeatScreen) -> Element<'a, Message> {
    let unknown = if side.front == CardFront::Hidden { "?" } else { "–" };
    let value = side.value.map_or_else(|| unknown.into(), |value| value.to_string());
    strong(value).size(size).line_height(1.0).color(screen.colour(side.seat)).into()
}

/// "6 v 5", with the reasons a hover away.
pub fn values<'a>(contest: &Contest, size: f32, screen: &SeatScreen) -> Element<'a, Message> {
    let mut parts: Vec<_> =
        in_order(contest, screen).into_iter().map(|side| value(side, size, screen)).collect();
    if parts.len() > 1 {
        parts.insert(1, small(tr!("play.versus")).into());
    }
    let reasons: Vec<_> = contest.reasons.iter().map(|reason| screen.addressed(reason)).collect();
    let values = row(parts).spacing(TIGHT).align_y(Center);
    if reasons.is_empty() { values.into() } else { tip(values, reasons.join("\n")) }
}

/// The two cards, with their values between them.
pub fn cards<'a>(
    contest: &Contest,
    width: f32,
    screen: &SeatScreen,
    context: &Context,
) -> Element<'a, Message> {
    let card = |side: &Contestant| {
        let has_won = contest.is_settled && side.is_ahead;
        let face = screen
            .front(&side.front, width, context)
            .glow(if has_won { Glow::Target } else { Glow::None })
            .shade(if contest.is_settled && !has_won { Shade::Dim } else { Shade::Full });
        let mut face = mouse_area(container(face).padding(RING));
        if let CardFront::Card(card) = side.front {
            face = face.on_enter(Message::Look(card));
        }
        let caption = if has_won {
            tr!("play.wins-with", what = side.caption.clone())
        } else {
            side.caption.to_string()
        };
        column![
            face,
            strong(caption)
                .size(SMALL)
                .width(width + 16.0)
                .center()
                .color(screen.colour(side.seat))
        ]
        .align_x(Center)
        .into()
    };
    let mut parts: Vec<Element<_>> = in_order(contest, screen).into_iter().map(card).collect();
    parts.insert(1.min(parts.len()), values(contest, (width * 0.36).round(), screen));
    container(row(parts).spacing(GAP).align_y(Center)).padding(6).style(style::floating).into()
}

/// The effects that wait for a response, each with what it says.
pub fn waiting<'a>(effects: &[WaitingEffect], screen: &SeatScreen) -> Option<Element<'a, Message>> {
    let effect = |WaitingEffect { seat, front, text }: &WaitingEffect| {
        let name = match front {
            CardFront::Card(card) => screen.portrait(*card).unwrap_or_default().title,
            CardFront::Invented { name, .. } => name.to_string(),
            CardFront::Hidden => String::new(),
        };
        let heading =
            hstack![screen.heading(*seat).size(SMALL), cell(strong(name).size(SMALL), Fill)];
        let words = mouse_area(column![
            heading,
            text.as_ref().map(|text| body(screen.addressed(text)).size(SMALL))
        ]);
        if let CardFront::Card(card) = front { words.on_enter(Message::Look(*card)) } else { words }
            .into()
    };
    (!effects.is_empty()).then(|| {
        notice(column(effects.iter().rev().map(effect)).spacing(TIGHT), Tone::Accent).into()
    })
}
