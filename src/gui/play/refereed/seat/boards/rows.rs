//! Each side's cards in play, in steady rows, with the player beside them.

use iced::widget::{column, container, responsive, row, stack};
use iced::{Center, Color, Element, Fill, FillPortion, Size};

use super::BoardView;
use super::marks::marks;
use crate::gui::play::refereed::seat::Message;
use crate::gui::play::refereed::seat::arrivals::{CardPlace, shown};
use crate::gui::widget::face::{ASPECT, CardFace, RING};
use crate::gui::widget::style::{self, ON_FRAME, SMALL, TIGHT, TINY};
use crate::gui::widget::{body, panel, scroll, strong};
use crate::model::tr;
use crate::referee::Seat;
use crate::referee::board::{BoardCard, CardRow, CardRows};

const LAID_OUT: f32 = 116.0;

impl<'a> BoardView<'a> {
    pub fn rows(self, rows: &'a CardRows) -> Element<'a, Message> {
        let me = self.screen.viewer();
        let players = column([me.other(), me].map(|seat| self.player_panel(seat))).spacing(TIGHT);
        let middle: Element<_> = if rows.choices.is_empty() {
            let halves = column![self.half(rows, me.other()), self.half(rows, me)].spacing(TIGHT);
            let halves: Element<_> =
                if rows.grid.is_empty() { halves.into() } else { self.with_grid(rows) };
            let from_piles = (!rows.from_piles.is_empty())
                .then(|| container(self.tray(&rows.from_piles)).width(LAID_OUT * ASPECT + 40.0));
            row![halves, from_piles].spacing(TIGHT).into()
        } else {
            self.tray(&rows.choices)
        };
        row![players, middle].spacing(TIGHT).into()
    }

    /// The first half of the rows lie along the middle of the table, and the others behind them.
    fn half(self, rows: &'a CardRows, seat: Seat) -> Element<'a, Message> {
        let own = &rows.in_play[seat];
        let (front, back) = own.split_at(own.len() / 2);
        let mut lines = [front, back];
        if seat != self.screen.viewer() {
            lines.reverse();
        }
        let line = |rows: &'a [CardRow]| {
            row(rows.iter().map(|row| self.row(row, seat))).spacing(TIGHT).into()
        };
        let lines = column(lines.into_iter().filter(|rows| !rows.is_empty()).map(line));
        container(lines.spacing(TIGHT)).padding(TIGHT).height(Fill).style(style::mat).into()
    }

    /// Cards that keep their size, and overlap when there are many. `wrap` makes each answer the pointer.
    pub(super) fn spread(
        self,
        cards: Vec<(CardPlace, &'a BoardCard)>,
        wrap: impl Fn(&'a BoardCard, Element<'a, Message>) -> Element<'a, Message> + 'a,
    ) -> Element<'a, Message> {
        responsive(move |room| {
            let height = (room.height - 2.0 * RING).min(190.0).floor();
            let width = (height / ASPECT).floor();
            let face = |(_, card): &(_, &BoardCard)| {
                self.screen
                    .board_card(card, width, self.context)
                    .within_height(height, room.width - 2.0 * RING)
            };
            let faces: Vec<_> = cards.iter().map(face).collect();
            let needed: f32 = faces.iter().map(|face| face.extent().width + 2.0 * RING).sum();
            let covered = ((needed - room.width) / (faces.len().max(2) - 1) as f32).max(0.0).ceil();
            let last = faces.len().saturating_sub(1);
            let draw =
                |(at, (face, &(place, card))): (usize, (CardFace, &(CardPlace, &'a BoardCard)))| {
                    let covered = if at == last { 0.0 } else { covered.min(face.extent().width) };
                    let marks = (!card.values.is_empty())
                        .then(|| marks(card, width.min(face.extent().width)));
                    let face = self
                        .screen
                        .motion
                        .gliding(place.into(), stack![face.covered(covered), marks]);
                    wrap(card, container(face).padding(RING).into())
                };
            container(row(faces.into_iter().zip(&cards).enumerate().map(draw)).align_y(Center))
                .center(Fill)
                .into()
        })
        .into()
    }

    pub(super) fn row(
        self,
        CardRow { name, cards }: &'a CardRow,
        seat: Seat,
    ) -> Element<'a, Message> {
        let placed = cards.iter().map(|card| (CardPlace::Row(seat, shown(card)), card)).collect();
        let spread = self.spread(placed, move |card, face| self.screen.pointable(card, face));
        let name = body(name).size(TINY).line_height(1.0).color(ON_FRAME.scale_alpha(0.5));
        // A row widens only once it is crowded, so that the table stays still in most turns.
        let share = (cards.len() as u16).clamp(2, 8);
        let tint = self.screen.colour(seat).scale_alpha(0.3);
        container(column![name, spread])
            .padding([2, 4])
            .width(FillPortion(share))
            .style(move |_| {
                style::filled(Color::BLACK.scale_alpha(0.14), style::outline(tint, 1.0))
            })
            .into()
    }

    fn tray(self, cards: &'a [BoardCard]) -> Element<'a, Message> {
        let draw = |card| {
            let face = self
                .screen
                .board_card(card, LAID_OUT, self.context)
                .held_within(Size::new(LAID_OUT, LAID_OUT) * ASPECT);
            self.screen.pointable(card, container(face).padding(RING))
        };
        let cards = scroll(row(cards.iter().map(draw)).align_y(Center).wrap());
        panel(column![strong(tr!("play.choose-among")).size(SMALL), cards])
            .width(Fill)
            .height(Fill)
            .into()
    }
}
