//! A row of cards in play for each side, with each side's piles and counters beside its name.

use iced::widget::{column, container, responsive, row, space};
use iced::{Center, Element, Fill, Size};

use crate::gui::context::Context;
use crate::gui::play::refereed::seat::{Message, SeatScreen};
use crate::gui::widget::face::{ASPECT, RING};
use crate::gui::widget::style::{self, SMALL, TIGHT};
use crate::gui::widget::{Tone, badge, body, cell, flow, hstack, panel, scroll, small, strong};
use crate::model::tr;
use crate::referee::Seat;
use crate::referee::board::{BoardCard, BoardPile, CardRows, PileKind, PlayerArea};

/// In steps, so that one more card seldom needs new pictures.
const WIDTHS: [f32; 7] = [132.0, 116.0, 100.0, 86.0, 74.0, 62.0, 50.0];
const MOST_BACKS: usize = 10;

#[derive(Clone, Copy)]
struct RowsView<'a> {
    screen: &'a SeatScreen,
    context: &'a Context,
}

pub fn view<'a>(
    rows: &'a CardRows,
    players: &[PlayerArea; 2],
    screen: &'a SeatScreen,
    context: &'a Context,
) -> Element<'a, Message> {
    let view = RowsView { screen, context };
    let me = screen.viewer();
    let them = me.other();
    let middle = if rows.choices.is_empty() {
        let from_piles = (!rows.from_piles.is_empty()).then(|| view.tray(&rows.from_piles));
        column![view.area(&rows.in_play[them]), view.area(&rows.in_play[me]), from_piles]
            .spacing(2)
            .into()
    } else {
        view.tray(&rows.choices)
    };
    column![view.header(&players[them], them), middle, view.header(&players[me], me)]
        .spacing(TIGHT)
        .into()
}

impl<'a> RowsView<'a> {
    fn fits(self, cards: &[BoardCard], width: f32, room: Size) -> bool {
        let mut used = 0.0;
        let mut line = Size::ZERO;
        for card in cards {
            let face = self.screen.board_card(card, width, self.context);
            let size = face.extent().expand(Size::new(2.0 * RING, 2.0 * RING));
            if line.width + size.width > room.width - 12.0 {
                used += std::mem::take(&mut line).height;
            }
            line = Size::new(line.width + size.width, line.height.max(size.height));
        }
        used + line.height.max(width * ASPECT) <= room.height
    }

    /// Cards in rows, as large as lets them all be seen.
    fn spread(self, cards: &'a [BoardCard]) -> Element<'a, Message> {
        let spread = responsive(move |room| {
            let fitting = WIDTHS.into_iter().find(|&width| self.fits(cards, width, room));
            let width = fitting.unwrap_or(WIDTHS[WIDTHS.len() - 1]);
            let draw = |card| {
                let face = self.screen.board_card(card, width, self.context);
                self.screen.pointable(card, container(face).padding(RING))
            };
            container(scroll(row(cards.iter().map(draw)).align_y(Center).wrap()))
                .center_y(Fill)
                .into()
        });
        spread.into()
    }

    fn area(self, cards: &'a [BoardCard]) -> Element<'a, Message> {
        container(self.spread(cards)).padding([0, 4]).height(Fill).style(style::well).into()
    }

    fn tray(self, cards: &'a [BoardCard]) -> Element<'a, Message> {
        panel(column![strong(tr!("play.choose-among")).size(SMALL), self.spread(cards)])
            .height(Fill)
            .into()
    }

    fn pile(self, pile: &BoardPile, seat: Seat) -> Element<'a, Message> {
        let counted = format!("{} {}", pile.name, pile.size);
        match pile.kind {
            PileKind::Open => self.screen.pile(&pile.name.to_string(), seat, pile),
            PileKind::Hand if !pile.known.is_empty() => {
                let seen = self.screen.pile(&tr!("play.seen"), seat, pile);
                hstack![small(counted), seen].spacing(TIGHT).into()
            }
            PileKind::Deck => strong(counted).into(),
            PileKind::Hand | PileKind::Closed => small(counted).into(),
        }
    }

    /// A side's name, its counters, its piles and, for the other side, its hand.
    fn header(self, player: &PlayerArea, seat: Seat) -> Element<'a, Message> {
        let screen = self.screen;
        let hand = player.hand.iter().take(MOST_BACKS);
        let hand =
            hand.map(|card| screen.pointable(card, screen.front(&card.front, 18.0, self.context)));
        let captions = player.captions.iter().map(|caption| {
            container(body(caption).size(SMALL))
                .padding([1, 6])
                .style(style::washed(Tone::Accent))
                .into()
        });
        hstack![
            space().height(26),
            cell(screen.heading(seat), iced::Shrink).max_width(200),
            player.status.as_ref().map(|status| badge(status, Tone::Good)),
            container(flow(row(captions))).width(Fill),
            row(hand).spacing(1)
        ]
        .extend(player.piles.iter().map(|pile| self.pile(pile, seat)))
        .into()
    }
}
