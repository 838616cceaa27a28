//! Lines of cards, the two sides' fronts meeting in the middle.

use iced::widget::{column, container, responsive, row, space};
use iced::{Center, Element, Fill, Theme};

use crate::gui::context::Context;
use crate::gui::play::refereed::seat::{Message, SeatScreen};
use crate::gui::widget::face::{ASPECT, RING};
use crate::gui::widget::style::{self, ColourRoles, TIGHT, TINY};
use crate::gui::widget::{Tone, badge, cell, hstack, small, strong};
use crate::model::tr;
use crate::referee::board::{Badge, BadgeKind, CardLines, LinePlace, PlayerArea};
use crate::referee::{Seat, Spot};

/// Between the two sides' fronts.
const MIDDLE: f32 = 44.0;
/// More points than this are only given as a number.
const MOST_PIPS: u32 = 12;

pub fn view<'a>(
    CardLines { lines }: &'a CardLines,
    players: &[PlayerArea; 2],
    screen: &'a SeatScreen,
    context: &'a Context,
) -> Element<'a, Message> {
    let me = screen.viewer();
    let them = me.other();
    let field = responsive(move |room| {
        // The deepest places are seldom used, and without them the cards can be larger.
        let needed = |places: &Vec<LinePlace>| {
            let filled = places.iter().filter(|place| place.card.is_some()).count();
            (filled + 1).clamp(places.len().saturating_sub(1), places.len())
        };
        let depth = lines.iter().flatten().map(needed).max().unwrap_or(1);
        let across = (room.width - MIDDLE) / (2 * depth) as f32 - 2.0 * RING;
        let width = across.min((room.height / lines.len() as f32 - 2.0 * RING) / ASPECT).floor();
        let line = |(at, sides): (usize, &[Vec<LinePlace>; 2])| {
            let draw = |place| place_view(place, width, screen, context);
            let middle =
                column![small(tr!("play.fronts")).size(TINY), strong(at + 1)].align_x(Center);
            row(sides[me].iter().take(depth).rev().map(draw))
                .push(container(middle).center_x(MIDDLE))
                .extend(sides[them].iter().take(depth).map(draw))
                .align_y(Center)
                .into()
        };
        container(column(lines.iter().enumerate().map(line))).center(Fill).into()
    });
    let headers = [me, them].map(|seat| header(&players[seat], seat, screen));
    column![row(headers).spacing(MIDDLE), field].spacing(TIGHT).into()
}

fn header<'a>(player: &PlayerArea, seat: Seat, screen: &SeatScreen) -> Element<'a, Message> {
    let colour = screen.colour(seat);
    let pip = |point: u32| {
        let is_won = point < player.points;
        let style = move |theme: &Theme| {
            let fill = if is_won { colour } else { ColourRoles::of(theme).surface };
            style::filled(fill, style::outline(colour, 1.0))
        };
        container(space()).width(11).height(11).style(style).into()
    };
    let pips = player.points_to_win.filter(|&points| points <= MOST_PIPS).unwrap_or(0);
    let score = match player.points_to_win {
        Some(to_win) => format!("{}/{to_win}", player.points),
        None => player.points.to_string(),
    };
    let name = hstack![
        cell(screen.heading(seat), Fill),
        player.status.as_ref().map(|status| badge(status, Tone::Good)),
        row((0..pips).map(pip)).spacing(2),
        strong(score)
    ];
    let name = screen.reactions(Spot::Player(seat), None).on(name);
    column![name, super::counts_and_piles(player, seat, screen)].width(Fill).into()
}

fn place_view<'a>(
    place: &LinePlace,
    width: f32,
    screen: &SeatScreen,
    context: &Context,
) -> Element<'a, Message> {
    let Some(card) = &place.card else {
        let glow = screen.glow(place.spot);
        let style = move |theme: &Theme| {
            let roles = ColourRoles::of(theme);
            style::filled(roles.sunken, glow.edge(roles, roles.sunken))
        };
        let empty = container(space()).width(width).height((width * ASPECT).round()).style(style);
        return screen.reactions(place.spot, None).on(container(empty).padding(RING));
    };
    // It goes over the picture, and leaves the values in sight.
    let mark = card.badge.as_ref().map(|Badge { text, kind }| {
        let tone = match kind {
            BadgeKind::Note => Tone::Plain,
            BadgeKind::Fighting => Tone::Bad,
            BadgeKind::Bonus => Tone::Good,
            BadgeKind::Modifier => Tone::Accent,
        };
        container(badge(text, tone)).center_x(Fill).padding(iced::padding::top(width * 0.45))
    });
    let face = screen.board_card(card, width, context);
    screen.pointable(card, container(iced::widget::stack![face, mark]).padding(RING))
}
