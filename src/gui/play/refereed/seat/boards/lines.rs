//! Lines of cards on a mat, the two sides' fronts meeting in the middle.

use iced::widget::{center, column, container, pin, responsive, row, space, stack};
use iced::{Center, Color, Element, Fill, Theme};

use super::marks::marks;
use super::{BoardView, contest};
use crate::gui::play::refereed::seat::Message;
use crate::gui::play::refereed::seat::arrivals::CardPlace;
use crate::gui::widget::face::{ASPECT, Glow, RING};
use crate::gui::widget::style::{self, ColourRoles, ON_FRAME, TIGHT};
use crate::gui::widget::{small, tip};
use crate::referee::Seat;
use crate::referee::board::{BadgeKind, CardLines, LinePlace};

/// Between the two sides' fronts.
const MIDDLE: f32 = 76.0;
/// The width of a card behind the front, as a share of the front's.
const BEHIND: f32 = 0.7;

impl<'a> BoardView<'a> {
    pub fn lines(self, CardLines { lines }: &'a CardLines) -> Element<'a, Message> {
        let me = self.screen.viewer();
        let field = responsive(move |room| {
            let depth = lines.first().map_or(1, |line| line[me].len()) as f32;
            let line_height = room.height / lines.len() as f32;
            let across = (room.width - MIDDLE) / 2.0 - 2.0 * RING * depth - TIGHT;
            let front = (across / (1.0 + BEHIND * (depth - 1.0)))
                .min((line_height - 3.0 * RING) / ASPECT)
                .floor();
            let behind = ((across - front) / (depth - 1.0).max(1.0)).min(front).floor();
            let line = |(at, sides): (usize, &'a [Vec<LinePlace>; 2])| {
                let places = |seat: Seat| {
                    sides[seat].iter().enumerate().map(move |(depth, place)| {
                        self.place(place, seat, if depth == 0 { front } else { behind })
                    })
                };
                let middle = small(at + 1).size(22).color(ON_FRAME.scale_alpha(0.2));
                let line = row(places(me).rev())
                    .push(container(middle).center_x(MIDDLE))
                    .extend(places(me.other()));
                container(line.align_y(Center)).center_x(Fill).center_y(line_height).into()
            };
            stack![
                column(lines.iter().enumerate().map(line)),
                self.battle(lines, room.width, line_height)
            ]
            .into()
        });
        column![self.scoreboard(), container(field).style(style::mat)].spacing(TIGHT).into()
    }

    /// The values between the cards that fight. Once it is over they have left, and are shown again.
    fn battle(
        self,
        lines: &[[Vec<LinePlace>; 2]],
        width: f32,
        line_height: f32,
    ) -> Option<Element<'a, Message>> {
        let battle = self.board.contest.as_ref()?;
        if battle.is_settled {
            let width = (line_height * 1.1).round();
            let is_shown = self.screen.is_paused() || self.screen.replay.is_some();
            return is_shown
                .then(|| center(contest::cards(battle, width, self.screen, self.context)).into());
        }
        let is_fighting = |place: &LinePlace| {
            place
                .card
                .iter()
                .flat_map(|card| &card.badge)
                .any(|badge| badge.kind == BadgeKind::Fighting)
        };
        let line_of = |seat: Seat| {
            lines.iter().position(|line| line[seat].iter().any(is_fighting)).unwrap_or(0) as f32
        };
        let middle = (line_of(Seat::A) + line_of(Seat::B) + 1.0) / 2.0 * line_height;
        let plate = container(contest::values(battle, 26.0, self.screen))
            .center_x(MIDDLE)
            .center_y(40)
            .style(style::floating);
        Some(pin(plate).x(((width - MIDDLE) / 2.0).round()).y((middle - 20.0).round()).into())
    }

    fn place(self, place: &'a LinePlace, seat: Seat, width: f32) -> Element<'a, Message> {
        let screen = self.screen;
        let Some(card) = &place.card else {
            let glow = screen.glow(place.spot);
            let tint = screen.colour(seat).scale_alpha(0.35);
            let style = move |theme: &Theme| {
                let fill = Color::BLACK.scale_alpha(if glow == Glow::None { 0.14 } else { 0.3 });
                style::filled(fill, glow.edge(ColourRoles::of(theme), tint))
            };
            let empty =
                container(space()).width(width).height((width * ASPECT).round()).style(style);
            return screen.reactions(place.spot, None).on(container(empty).padding(RING));
        };
        let face = screen.board_card(card, width, self.context);
        let marked = screen
            .motion
            .gliding(CardPlace::Line(place.spot).into(), stack![face, marks(card, width)]);
        let held = screen.draggable(card, container(marked).padding(RING), width, self.context);
        match &card.ability {
            Some(ability) => tip(held, ability),
            None => held,
        }
    }
}
