//! What can be done with one line of a deck.

use iced::widget::column;
use iced::{Element, Fill};

use super::{COPIES, Contents, LineEdit, LineKey, Message};
use crate::gui::context::Context;
use crate::gui::preview;
use crate::gui::shortcuts::COMMAND;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::{
    Input, Tone, body, cell, chip, hstack, icon_button, input, item, labelled, strong, toned,
    vstack,
};
use crate::model::{Deck, DeckLine, tr};
use crate::query::Query;

impl Contents {
    fn entry<'a>(&self, line: &DeckLine, what: LineEdit, saved: String) -> Input<'a, Message> {
        let typing =
            self.typing.as_ref().filter(|(typed_in, kind, _)| typed_in.is(line) && *kind == what);
        let line = LineKey::from(line);
        input("", typing.map_or(&saved, |(.., typed)| typed), move |typed| {
            Message::Typed(line.clone(), what, typed)
        })
        .on_submit(Message::Submit)
        .compact()
    }

    pub(super) fn counter<'a>(
        &self,
        line: &DeckLine,
        id: Option<&'static str>,
    ) -> Element<'a, Message> {
        let count = self
            .entry(line, LineEdit::Copies, line.quantity.to_string())
            .map(|count| count.align_x(iced::Center))
            .width(36);
        hstack![
            icon_button(
                Icon::Minus,
                tr!("window.one-fewer", key = COMMAND),
                Message::Change(line.into(), -1)
            ),
            id.into_iter().fold(count, Input::id),
            icon_button(
                Icon::Plus,
                tr!("window.one-more", key = COMMAND),
                Message::Change(line.into(), 1)
            ),
        ]
        .spacing(0)
        .into()
    }

    pub(super) fn menu<'a>(
        &self,
        line: &DeckLine,
        deck: &Deck,
        context: &Context,
    ) -> Element<'a, Message> {
        let cards = &context.cards;
        let row = line.row(&context.cards);
        let sections = cards.game.sections.iter().zip(Query::admits(cards).unwrap_or_default());
        let elsewhere = sections.filter(|(section, admits)| {
            section.id != line.section && row.is_none_or(|row| admits.matches(cards, row))
        });
        let moves = elsewhere.map(|(section, _)| {
            let moving =
                |copies| Message::Move { line: line.into(), copies, to: section.id.clone() };
            let all = item(
                cell(body(tr!("window.move-to", section = &section.name)), Fill),
                false,
                moving(line.quantity),
            );
            hstack![
                all,
                (line.quantity > 1).then(|| chip(tr!("window.just-one"), false, moving(1)))
            ]
            .spacing(2)
            .into()
        });
        let remove =
            item(toned(tr!("window.remove"), Tone::Bad), false, Message::Remove(line.into()));
        vstack![
            hstack![
                strong(cards.title_of(&line.card)).width(Fill),
                self.counter(line, Some(COPIES))
            ],
            labelled(
                tr!("window.tags"),
                self.entry(line, LineEdit::Tags, deck.tags_of(&line.card.name).join(", "))
                    .id("card-tags")
            ),
            column(moves).push(remove),
            row.and_then(|row| preview::printings(row, context, |row| Message::Printing(
                line.into(),
                cards.pin(row)
            ))),
        ]
        .into()
    }
}
