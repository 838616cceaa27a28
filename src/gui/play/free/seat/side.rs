//! Beside the table: one card large, the chance of the next draws, and the log.

use iced::widget::{column, container, rule};
use iced::{Element, Fill, Size};

use super::TableSeatScreen;
use crate::gui::context::Context;
use crate::gui::preview;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{body, cell, hstack, picker, scroll, small, strong, tool, vstack};
use crate::host::{DrawChance, DrawQuestion, TableSeatView};
use crate::lab::GoodHand;
use crate::model::{Catalogue, Text, tr};

use crate::table::{Table, ZoneId};

const LOG_LINES: usize = 150;

#[derive(Debug, Clone)]
pub enum Message {
    Want(String),
    Draws(isize),
}

#[derive(Default)]
pub struct DrawOdds {
    /// Queries, with their labels.
    choices: Vec<(String, String)>,
    wanted: String,
    /// Beyond the next.
    further_draws: usize,
    chance: Option<DrawChance>,
}

impl DrawOdds {
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Want(query) => self.wanted = query,
            Message::Draws(by) => self.further_draws = self.further_draws.saturating_add_signed(by),
        }
    }

    pub fn question(&self, pile: Option<ZoneId>) -> Option<DrawQuestion> {
        (!self.wanted.is_empty()).then(|| DrawQuestion {
            query: self.wanted.clone(),
            draws: self.further_draws + 1,
            pile,
            or_another_pile: true,
        })
    }

    pub fn show(&mut self, view: &TableSeatView, cards: &Catalogue) {
        let found = view.own_cards.iter().filter_map(|card| cards.resolve(card));
        let rows: Vec<_> = found.map(|found| found.row).collect();
        self.choices = GoodHand::choices(&rows, cards);
        self.chance = view.odds;
    }

    fn view<'a>(&self, table: &Table) -> Element<'a, Message> {
        let answer = self.chance.map(|DrawChance { chance, pile }| {
            let draws = self.further_draws + 1;
            hstack![
                column![
                    strong(tr!("playtest.chance", chance = Text::percent(chance), n = draws))
                        .size(SMALL),
                    cell(small(&table[pile].name), Fill)
                ],
                tool(Icon::Minus, tr!("playtest.fewer-draws"), false, Message::Draws(-1)),
                tool(Icon::Plus, tr!("playtest.more-draws"), false, Message::Draws(1)),
            ]
            .spacing(0)
        });
        let choice = picker(self.choices.clone(), &self.wanted, Message::Want)
            .placeholder(tr!("playtest.chance-of"));
        column![choice.compact().width(Fill), answer].spacing(2).into()
    }
}

impl TableSeatScreen {
    pub(super) fn side<'a>(
        &'a self,
        width: f32,
        context: &'a Context,
    ) -> Element<'a, super::Message> {
        let height = context.settings.room().height;
        let card: Element<_> = match context.pointed_row().or_else(|| self.chosen_row(context)) {
            Some(row) => {
                let note = self
                    .selected
                    .first()
                    .map(|&piece| &self.view[piece].state.note)
                    .filter(|note| !note.is_empty() && context.pointed.is_none());
                let picture =
                    preview::picture(row, Size::new(width - 12.0, height * 0.34), context);
                vstack![
                    picture,
                    note.map(|note| strong(note).size(SMALL)),
                    preview::words(row, context, None)
                ]
                .spacing(4)
                .into()
            }
            None => small(tr!("playtest.help")).into(),
        };
        let mut lines: Vec<Element<_>> = Vec::new();
        for (age, line) in self.log.iter().rev().take(LOG_LINES).enumerate() {
            lines.push(if age == 0 { body(line).size(SMALL) } else { small(line) }.into());
        }
        vstack![
            container(scroll(card)).height(height * 0.52),
            rule::horizontal(1).style(rule::weak),
            self.odds.view(&self.view).map(super::Message::Odds),
            scroll(column(lines).spacing(2)).height(Fill),
        ]
        .spacing(6)
        .into()
    }
}
