//! Drawing a [`Board`](crate::referee::board::Board). Nothing here knows any one game.

pub mod contest;
mod grid;
mod lines;
mod marks;
mod pitch;
mod players;
mod rows;

use iced::widget::column;
use iced::{Element, Fill};

use super::{Message, SeatScreen};
use crate::gui::context::Context;
use crate::gui::widget::{body, panel, scroll};
use crate::host::SeatView;
use crate::referee::board::BoardField;

#[derive(Clone, Copy)]
struct BoardView<'a> {
    board: &'a crate::referee::board::Board,
    screen: &'a SeatScreen,
    context: &'a Context,
}

pub fn field<'a>(
    seen: &'a SeatView,
    screen: &'a SeatScreen,
    context: &'a Context,
) -> Element<'a, Message> {
    let view = BoardView { board: &seen.board, screen, context };
    match &seen.board.field {
        BoardField::Lines(lines) => view.lines(lines),
        BoardField::Pitch(pitch) => view.pitch(pitch),
        BoardField::Rows(rows) => view.rows(rows),
        BoardField::Words => {
            let lines = column(seen.picture.iter().map(|line| body(line).into()));
            panel(scroll(lines)).height(Fill).into()
        }
    }
}
