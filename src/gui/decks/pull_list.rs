//! The copies to fetch for a deck, by location.

use iced::widget::column;
use iced::{Element, Fill};

use super::{DeckTab, Message};
use crate::gui::context::Context;
use crate::gui::library_state::OpenDeck;
use crate::gui::widget::style::{SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, hstack, primary, scroll, secondary, small, spacer, strong, toned, vstack,
};
use crate::model::{CardCopies, tr};

pub fn view<'a>(open: &OpenDeck, context: &Context) -> Element<'a, Message> {
    let list = &open.pull_list;
    let line = |CardCopies { card, quantity }: &CardCopies| {
        let row = context.row_of(card);
        let printing = context.cards.game.printing_label(&card.set, &card.number);
        let words = hstack![
            strong(format!("{quantity}×")).size(SMALL).width(26),
            context.face_of(card, 18.0),
            cell(body(context.cards.title_of(card)), Fill),
            cell(small(printing), 130),
        ];
        context.pointable(row, words)
    };
    let stops = list.stops.iter().map(|stop| {
        column![strong(stop.heading())].extend(stop.cards.iter().map(line)).spacing(2).into()
    });
    let missing = (!list.missing.is_empty()).then(|| {
        let heading =
            toned(list.missing_heading(), Tone::Warn).font(crate::gui::widget::style::bold());
        column![heading, small(tr!("window.not-at-hand-means"))]
            .extend(list.missing.iter().map(line))
            .spacing(2)
    });
    let assembling = if open.report.deck.assembled {
        secondary(tr!("window.take-apart"), Message::Assembled(false))
    } else {
        primary(tr!("window.mark-assembled"), Message::Assembled(true))
    };
    vstack![
        hstack![
            strong(tr!("window.pull-list")),
            spacer(),
            assembling,
            secondary(tr!("window.close"), Message::Tab(DeckTab::Deck))
        ],
        scroll(column(stops).push(missing).spacing(WIDE)),
    ]
    .into()
}
