//! The rules of play, shown from the same Markdown that is in `docs/games/`.

use iced::Element;
use iced::widget::{column, container, row};

use crate::gui::look::style::GAP;
use crate::gui::look::{Tone, badge, body, strong, title};
use crate::model::{Mark, Text};

/// The pages use only headings, paragraphs, and table rows of id, mark and rule.
pub fn view<'a, M: 'a>(page: &str) -> Element<'a, M> {
    let line = |line: &str| -> Option<Element<'a, M>> {
        let plain = line.replace(['`', '*'], "");
        let cells: Vec<_> = plain.trim_matches('|').split('|').map(str::trim).collect();
        match (line.chars().next()?, &cells[..]) {
            ('#', _) => Some(
                container(title(plain.trim_start_matches(['#', ' '])))
                    .padding(iced::padding::top(GAP))
                    .into(),
            ),
            ('|', [id, mark, rule]) => {
                let tones = [
                    (Mark::Published, Tone::Good),
                    (Mark::Reported, Tone::Accent),
                    (Mark::House, Tone::Warn),
                ];
                let (_, tone) =
                    tones.into_iter().find(|(known, _)| Text::from(*known).to_string() == *mark)?;
                Some(
                    row![strong(id).width(36), container(badge(mark, tone)).width(84), body(rule)]
                        .spacing(GAP)
                        .into(),
                )
            }
            _ => Some(body(&plain).into()),
        }
    };
    column(page.lines().filter_map(line)).spacing(6).max_width(860).into()
}
