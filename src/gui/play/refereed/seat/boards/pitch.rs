//! A pitch with its scoreboard and benches. The viewer's goal is on the left.

use iced::widget::{column, container, mouse_area, row};
use iced::{Center, Element, Fill};

use crate::gui::play::refereed::seat::{Message, SeatScreen};
use crate::gui::widget::face::Glow;
use crate::gui::widget::pitch::{self, ArrowEnd, PitchArea, Shirt};
use crate::gui::widget::style::{self, TIGHT, TINY};
use crate::gui::widget::{Tone, badge, cell, flow, hstack, scroll, small, title};
use crate::model::{Text, tr};
use crate::referee::board::{Pitch, PitchPart, PitchPlayer, PitchPoint, PlayerArea};
use crate::referee::{Seat, Spot};

struct PitchView<'a> {
    pitch: &'a Pitch,
    screen: &'a SeatScreen,
    /// Of everybody on the pitch and the benches.
    names: Vec<String>,
}

pub fn view<'a>(
    pitch: &'a Pitch,
    players: &[PlayerArea; 2],
    screen: &'a SeatScreen,
) -> Element<'a, Message> {
    let on_pitch = pitch.zones.iter().flat_map(|zone| &zone.groups).flatten();
    let everybody = on_pitch.chain(pitch.benches.iter().flat_map(|bench| &bench.players));
    let rows = everybody.filter_map(|player| screen.state.row(player.card));
    let names = rows.map(|row| screen.state.cards.title(row).to_string()).collect();
    let view = PitchView { pitch, screen, names };
    let seats = [screen.viewer(), screen.viewer().other()];
    column![
        view.scoreboard(players),
        pitch::view(pitch.zones.iter().map(|zone| view.area(zone)).collect(), view.arrow()),
        row(seats.map(|seat| view.bench(seat))).spacing(style::GAP)
    ]
    .spacing(TIGHT)
    .into()
}

/// The number by which arrows find a shirt or an area.
fn number(spot: Spot) -> Option<usize> {
    match spot {
        Spot::Field(seat, who) => Some(2 * usize::from(who) + seat as usize),
        Spot::Zone(at) => Some(at.into()),
        _ => None,
    }
}

impl<'a> PitchView<'a> {
    /// For the move that is being considered, or else the one that the board has.
    fn arrow(&self) -> Option<[ArrowEnd; 2]> {
        let proposed = self.screen.proposed().map(|offer| offer.gesture);
        let points = match (proposed, self.pitch.actor) {
            (Some((Some(Spot::Hand(_)), Some(to))), Some(actor)) => [actor.into(), to.into()],
            (Some((Some(from @ Spot::Field(..)), Some(to))), _) => [from.into(), to.into()],
            _ => self.pitch.arrow?,
        };
        Some(points.map(|PitchPoint { player, zone }| ArrowEnd {
            shirt: player.and_then(number),
            patch: zone.and_then(number),
        }))
    }

    fn scoreboard(&self, players: &[PlayerArea; 2]) -> Element<'a, Message> {
        let side = |seat: Seat| {
            let player = &players[seat];
            let name = hstack![
                cell(self.screen.heading(seat), Fill),
                player.status.as_ref().map(|status| badge(status, Tone::Good))
            ]
            .extend(player.captions.iter().map(|caption| small(caption).into()));
            column![name, super::counts_and_piles(player, seat, self.screen)].width(Fill)
        };
        let me = self.screen.viewer();
        let them = me.other();
        let score = column![
            title(format!("{} – {}", players[me].points, players[them].points)).line_height(1.0),
            small(&self.pitch.clock).size(TINY)
        ];
        hstack![side(me), score.align_x(Center), side(them)].spacing(20).into()
    }

    fn area(&self, zone: &PitchPart) -> PitchArea<Message> {
        let shirts = |group: &Vec<PitchPlayer>| {
            group.iter().map(|player| self.shirt(player, Some(zone.spot))).collect()
        };
        PitchArea {
            number: number(zone.spot).unwrap_or_default(),
            area: zone.area,
            name: zone.name.to_string(),
            glow: self.screen.glow(zone.spot),
            has_ball: zone.has_ball,
            groups: zone.groups.iter().map(shirts).collect(),
            reactions: Some(self.screen.reactions(zone.spot, None)),
        }
    }

    /// A first name, and the initial of the last if somebody else in the match shares it.
    fn short_name(&self, name: &str) -> String {
        const BREAKS: [char; 2] = [' ', '・'];
        let Some((first, rest)) = name.split_once(BREAKS) else { return name.into() };
        let is_shared = self
            .names
            .iter()
            .any(|other| other != name && other.split(BREAKS).next() == Some(first));
        match rest.chars().next().filter(|_| is_shared) {
            Some(initial) => format!("{first} {initial}"),
            None => first.into(),
        }
    }

    fn shirt(&self, player: &PitchPlayer, zone: Option<Spot>) -> Shirt<Message> {
        let screen = self.screen;
        let card = screen.portrait(player.card).unwrap_or_default();
        // Unless he is a target himself, a player in a highlighted zone stands for that zone.
        let is_lit = |spot: Spot| matches!(screen.glow(spot), Glow::Target | Glow::Picked);
        let meant = zone.filter(|&zone| is_lit(zone) && !is_lit(player.spot));
        let notes = [Text::from(&card.title)].into_iter().chain(player.notes.iter().cloned());
        Shirt {
            number: number(player.spot).unwrap_or_default(),
            name: self.short_name(&card.title),
            hint: format!("{}\n{}", Text::list(notes), card.value_line()),
            card,
            is_ours: player.seat == screen.viewer(),
            glow: screen.glow(player.spot),
            has_ball: player.has_ball,
            is_faded: player.is_committed,
            is_booked: player.is_booked,
            reactions: screen.reactions(meant.unwrap_or(player.spot), Some(player.card)),
        }
    }

    fn bench(&self, seat: Seat) -> Element<'a, Message> {
        let bench = &self.pitch.benches[seat];
        let waiting = bench.players.iter().map(|player| self.shirt(player, None).view());
        let lasting = bench.lasting.iter().map(|&card| {
            let name = self.screen.portrait(card).unwrap_or_default().title;
            mouse_area(badge(name, Tone::Accent)).on_enter(Message::Look(card)).into()
        });
        let content =
            flow(row![small(tr!("window.bench")).size(TINY)].extend(waiting).extend(lasting));
        // While a side lines up, its whole team is here and needs the room.
        let is_lining_up = self.pitch.is_lining_up;
        let share = if is_lining_up && seat == self.screen.viewer() { 3 } else { 1 };
        container(scroll(content))
            .padding([2, 4])
            .width(iced::FillPortion(share))
            .height(if is_lining_up { 96 } else { 48 })
            .style(style::well)
            .into()
    }
}
