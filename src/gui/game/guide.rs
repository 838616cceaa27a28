//! The rules of play, shown from the same Markdown that is in `docs/games/`.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use crate::gui::widget::style::{GAP, SMALL};
use crate::gui::widget::{Tone, badge, body, strong, title};
use crate::model::{RuleSource, Text};
use crate::referee::guide::{self, Block};

fn source<'a, M: 'a>(mark: RuleSource) -> Element<'a, M> {
    let tone = match mark {
        RuleSource::Published => Tone::Good,
        RuleSource::Reported => Tone::Accent,
        RuleSource::House => Tone::Warn,
    };
    badge(Text::from(mark), tone).into()
}

/// All that the page says under one id, for a narrow pane.
pub fn rule<'a, M: 'a>(page: &str, wanted: &str) -> Vec<Element<'a, M>> {
    let part = |block| match block {
        Block::Rule { id, mark, text } if id == wanted => {
            Some(column![source(mark), body(text).size(SMALL)].into())
        }
        _ => None,
    };
    guide::blocks(page).into_iter().filter_map(part).collect()
}

pub fn view<'a, M: 'a>(page: &str) -> Element<'a, M> {
    let block = |block| match block {
        Block::Heading(text) => container(title(text)).padding(iced::padding::top(GAP)).into(),
        Block::Paragraph(text) => body(text).into(),
        Block::Rule { id, mark, text } => {
            row![strong(id).width(36), container(source(mark)).width(84), body(text)]
                .spacing(GAP)
                .into()
        }
        Block::Row(cells) => {
            row(cells.iter().map(|cell| body(cell).width(Fill).into())).spacing(GAP).into()
        }
    };
    column(guide::blocks(page).into_iter().map(block)).spacing(6).max_width(860).into()
}
