//! Drawing a [`Board`](crate::referee::board::Board). Nothing here knows any one game.

mod lines;
mod pitch;
mod rows;

use iced::widget::{column, container, mouse_area};
use iced::{Element, Fill};

use super::{Message, SeatScreen};
use crate::gui::context::Context;
use crate::gui::widget::style::{self, SMALL, TIGHT, TINY};
use crate::gui::widget::{
    Tone, badge, body, cell, hstack, notice, panel, scroll, small, strong, toned,
};
use crate::host::SeatView;
use crate::model::tr;
use crate::referee::Seat;
use crate::referee::board::{BoardField, ContestLine, PileKind, PlayerArea};

pub fn field<'a>(
    view: &'a SeatView,
    screen: &'a SeatScreen,
    context: &'a Context,
) -> Element<'a, Message> {
    let players = &view.board.players;
    match &view.board.field {
        BoardField::Lines(lines) => lines::view(lines, players, screen, context),
        BoardField::Pitch(pitch) => pitch::view(pitch, players, screen),
        BoardField::Rows(rows) => rows::view(rows, players, screen, context),
        BoardField::Words => {
            let lines = column(view.picture.iter().map(|line| body(line).into()));
            panel(scroll(lines)).height(Fill).into()
        }
    }
}

/// The sizes of a player's hand and deck, and a button for each open pile.
fn counts_and_piles<'a>(
    player: &PlayerArea,
    seat: Seat,
    screen: &SeatScreen,
) -> Element<'a, Message> {
    let hand = player.size_of(PileKind::Hand);
    let deck = player.size_of(PileKind::Deck);
    let open = player.piles.iter().filter(|pile| pile.kind == PileKind::Open);
    hstack![small(tr!("play.counts", hand = hand, deck = deck)).width(Fill)]
        .extend(open.map(|pile| screen.pile(&pile.name.to_string(), seat, pile)))
        .spacing(TIGHT)
        .into()
}

/// The battle or duel that is going on, for the side pane.
pub fn contest<'a>(
    lines: &[ContestLine],
    screen: &SeatScreen,
    context: &Context,
) -> Option<Element<'a, Message>> {
    let content = column(lines.iter().map(|line| contest_line(line, screen, context)));
    Some(match lines.first()? {
        ContestLine::Duellist { .. } => {
            container(content.spacing(TIGHT)).padding(6).width(Fill).style(style::well).into()
        }
        _ => notice(content, Tone::Accent).into(),
    })
}

fn contest_line<'a>(
    line: &ContestLine,
    screen: &SeatScreen,
    context: &Context,
) -> Element<'a, Message> {
    match line {
        ContestLine::Heading(text) => {
            toned(text, Tone::Accent).size(SMALL).font(style::bold()).into()
        }
        ContestLine::Words(text) => body(screen.addressed(text)).size(SMALL).into(),
        ContestLine::Waiting { seat, card } => {
            let name = screen.portrait(*card).unwrap_or_default().title;
            let line = hstack![
                cell(screen.heading(*seat).size(SMALL), iced::Shrink),
                cell(body(name).size(SMALL), Fill)
            ];
            mouse_area(line).on_enter(Message::Look(*card)).into()
        }
        ContestLine::Duellist { seat, who, card, what, sum, has_won } => {
            let who = hstack![
                cell(strong(who).size(SMALL).color(screen.colour(*seat)), Fill),
                has_won.then(|| badge(tr!("deck.win"), Tone::Good))
            ];
            let face = mouse_area(screen.face(*card, 40.0, context)).on_enter(Message::Look(*card));
            let words = column![who, small(what).size(TINY), body(sum).size(SMALL)];
            hstack![face, words].spacing(6).into()
        }
    }
}
