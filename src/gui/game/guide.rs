//! The rules of play, shown from the same Markdown that is in `docs/games/`.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use crate::gui::look::style::GAP;
use crate::gui::look::{Tone, badge, body, strong, title};
use crate::model::{Mark, Text};
use crate::referee::guide::{self, Block};

pub fn view<'a, M: 'a>(page: &str) -> Element<'a, M> {
    let block = |block| match block {
        Block::Heading(text) => container(title(text)).padding(iced::padding::top(GAP)).into(),
        Block::Paragraph(text) => body(text).into(),
        Block::Rule { id, mark, text } => {
            let tone = match mark {
                Mark::Published => Tone::Good,
                Mark::Reported => Tone::Accent,
                Mark::House => Tone::Warn,
            };
            let source = container(badge(Text::from(mark), tone)).width(84);
            row![strong(id).width(36), source, body(text)].spacing(GAP).into()
        }
        Block::Row(cells) => {
            row(cells.iter().map(|cell| body(cell).width(Fill).into())).spacing(GAP).into()
        }
    };
    column(guide::blocks(page).into_iter().map(block)).spacing(6).max_width(860).into()
}
