//! Lines of cards on a mat, the two sides' fronts meeting in the middle.

use iced::widget::text::Wrapping;
use iced::widget::{center, column, container, pin, responsive, row, space, stack};
use iced::{Center, Color, Element, Fill, Theme};

use super::{BoardView, contest};
use crate::gui::play::refereed::seat::Message;
use crate::gui::play::refereed::seat::arrivals::CardPlace;
use crate::gui::widget::face::{ASPECT, Glow, RING};
use crate::gui::widget::style::{self, BEACON, ColourRoles, ON_FRAME, TIGHT, TINY};
use crate::gui::widget::{Tone, badge, body, small, strong, tip};
use crate::model::tr;
use crate::referee::Seat;
use crate::referee::board::{Badge, BadgeKind, BoardCard, CardLines, LinePlace, PresentValue};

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

/// What lies over a card: that it has an ability, its state, and its present values.
fn marks<'a>(card: &BoardCard, width: f32) -> Element<'a, Message> {
    let state = card.badge.as_ref().map(|Badge { text, kind }| {
        let tone = match kind {
            BadgeKind::Note => Tone::Plain,
            BadgeKind::Fighting => Tone::Bad,
            BadgeKind::Bonus => Tone::Good,
        };
        badge(text, tone).padding([1, 2])
    });
    let ability = card.ability.as_ref().map(|_| {
        let words = strong(tr!("play.ability"))
            .size(TINY)
            .line_height(1.1)
            .wrapping(Wrapping::None)
            .color(Color::BLACK);
        container(words)
            .padding([1, 3])
            .style(|_| style::filled(BEACON, style::outline(Color::BLACK, 1.0)))
    });
    let values = (!card.values.is_empty()).then(|| {
        let plate =
            container(row(card.values.iter().map(|value| present_value(value, width)))).padding(1);
        plate.center_y((width * 0.35).max(23.0).round()).style(|_| {
            style::filled(
                Color::from_rgb8(20, 22, 26),
                style::outline(Color::BLACK, 0.0).rounded(3),
            )
        })
    });
    column![space().height(width * 0.3), ability, state, space::vertical(), values]
        .spacing(1)
        .align_x(Center)
        .width(Fill)
        .into()
}

fn present_value<'a>(
    PresentValue { name, value, change, is_marked }: &PresentValue,
    width: f32,
) -> Element<'a, Message> {
    let name = name.to_string();
    let letters = if name.is_ascii() && width >= 80.0 && *change == 0 { 2 } else { 1 };
    let name: String = name.chars().take(letters).collect();
    let (sign, tone) = match change {
        1.. => ("+", Tone::Good),
        0 => ("", Tone::Plain),
        _ => ("−", Tone::Bad),
    };
    let ink = ColourRoles::DARK.tone(tone);
    let is_marked = *is_marked;
    let words = column![
        body(name + sign)
            .size((width * 0.1).max(8.0))
            .line_height(1.0)
            .wrapping(Wrapping::None)
            .color(ink),
        strong(value)
            .size((width * 0.19).max(12.0))
            .line_height(1.05)
            .wrapping(Wrapping::None)
            .color(ink)
    ];
    let frame = move |_: &Theme| {
        style::filled(
            Color::TRANSPARENT,
            style::outline(BEACON, if is_marked { 1.0 } else { 0.0 }).rounded(2),
        )
    };
    container(words.align_x(Center)).center_x(Fill).center_y(Fill).style(frame).into()
}
