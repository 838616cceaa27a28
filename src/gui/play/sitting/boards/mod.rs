//! The boards that are drawn for a particular referee. Any other gets its picture in words.

mod kanon;
mod soccer;

use iced::widget::column;
use iced::{Element, Fill};

use super::{Message, Sitting};
use crate::gui::look::{body, panel, scroll};
use crate::host::{Board, SeatView};

pub struct Drawing<'a> {
    pub board: Element<'a, Message>,
    /// The battle or duel that is going on, for the side pane.
    pub contest: Option<Element<'a, Message>>,
}

pub fn draw<'a>(view: &'a SeatView, sitting: &'a Sitting) -> Drawing<'a> {
    let board = view.board.as_ref();
    if let Some(game) = board.and_then(Board::of) {
        Drawing { board: kanon::board(game, sitting), contest: kanon::battle(game) }
    } else if let Some(game) = board.and_then(Board::of) {
        Drawing { board: soccer::pitch(game, sitting), contest: soccer::duel(game, sitting) }
    } else {
        let lines = column(view.picture.iter().map(|line| body(line).into()));
        Drawing { board: panel(scroll(lines)).height(Fill).into(), contest: None }
    }
}
