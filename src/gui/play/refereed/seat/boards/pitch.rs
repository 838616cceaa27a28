//! A pitch under its scoreboard. The viewer's goal is on the left.

use iced::widget::{column, container, mouse_area, row, stack};
use iced::{Element, Fill};

use super::BoardView;
use crate::gui::play::refereed::seat::Message;
use crate::gui::widget::face::Glow;
use crate::gui::widget::pitch::{self, ArrowEnd, PitchArea};
use crate::gui::widget::shirt::{Shirt, surname};
use crate::gui::widget::style::{self, BEACON, TIGHT, TINY};
use crate::gui::widget::{Tone, badge, flow, small, spacer, strong};
use crate::model::{Text, tr};
use crate::referee::board::{Pitch, PitchPart, PitchPlayer, PitchPoint};
use crate::referee::{Seat, Spot};

/// The number by which arrows find a shirt or an area.
fn number(spot: Spot) -> Option<usize> {
    match spot {
        Spot::Field(seat, who) => Some(2 * usize::from(who) + seat as usize),
        Spot::Zone(at) => Some(at.into()),
        _ => None,
    }
}

impl<'a> BoardView<'a> {
    pub fn pitch(self, pitch: &'a Pitch) -> Element<'a, Message> {
        let me = self.screen.viewer();
        let areas = pitch.zones.iter().map(|zone| self.area(zone)).collect();
        let field = pitch::view(areas, self.arrow(pitch), Some(&self.screen.motion));
        let lasting = row![self.lasting(pitch, me), spacer(), self.lasting(pitch, me.other())];
        let goal = pitch.zones.iter().any(|zone| zone.is_goal && zone.has_ball).then(|| {
            let cheer = strong(tr!("play.goal")).size(44).line_height(1.1).color(BEACON);
            container(container(cheer).padding([0, 18]).style(style::floating))
                .center_x(Fill)
                .padding(6)
        });
        column![
            self.scoreboard(),
            stack![field, container(lasting).padding(TIGHT).align_bottom(Fill), goal],
            self.bench(pitch)
        ]
        .spacing(TIGHT)
        .into()
    }

    /// For the move that is being considered, or else the one that the board has.
    fn arrow(self, pitch: &Pitch) -> Option<[ArrowEnd; 2]> {
        let proposed = self.screen.proposed().map(|offer| offer.gesture);
        let points = match (proposed, pitch.actor) {
            (Some((Some(Spot::Hand(_)), Some(to))), Some(actor)) => [actor.into(), to.into()],
            (Some((Some(from @ Spot::Field(..)), Some(to))), _) => [from.into(), to.into()],
            _ => pitch.arrow?,
        };
        Some(points.map(|PitchPoint { player, zone }| ArrowEnd {
            shirt: player.and_then(number),
            patch: zone.and_then(number),
        }))
    }

    fn area(self, zone: &PitchPart) -> PitchArea<Message> {
        let shirts = |group: &Vec<PitchPlayer>| {
            group.iter().map(|player| self.shirt(player, Some(zone.spot))).collect()
        };
        PitchArea {
            number: number(zone.spot).unwrap_or_default(),
            area: zone.area,
            name: zone.name.to_string(),
            is_goal: zone.is_goal,
            glow: self.screen.glow(zone.spot),
            has_ball: zone.has_ball,
            groups: zone.groups.iter().map(shirts).collect(),
            reactions: Some(self.screen.reactions(zone.spot, None)),
        }
    }

    fn shirt(self, player: &PitchPlayer, zone: Option<Spot>) -> Shirt<Message> {
        let screen = self.screen;
        let card = screen.portrait(player.card).unwrap_or_default();
        // Unless he is a target himself, a player in a highlighted zone stands for that zone.
        let is_lit = |spot: Spot| matches!(screen.glow(spot), Glow::Target | Glow::Picked);
        let meant = zone.filter(|&zone| is_lit(zone) && !is_lit(player.spot));
        let notes = [Text::from(&card.title)].into_iter().chain(player.notes.iter().cloned());
        Shirt {
            number: number(player.spot).unwrap_or_default(),
            name: surname(&card.title),
            rating: player
                .rating
                .as_ref()
                .map(|(name, value)| (name.to_string(), value.to_string())),
            hint: Text::list(notes).to_string(),
            is_ours: player.seat == screen.viewer(),
            glow: screen.glow(player.spot),
            has_ball: player.has_ball,
            is_faded: player.is_committed,
            is_booked: player.is_booked,
            reactions: screen.reactions(meant.unwrap_or(player.spot), Some(player.card)),
        }
    }

    fn lasting(self, pitch: &Pitch, seat: Seat) -> Element<'a, Message> {
        let card = |&card| {
            let name = self.screen.portrait(card).unwrap_or_default().title;
            mouse_area(badge(name, Tone::Accent)).on_enter(Message::Look(card)).into()
        };
        let side = if seat == self.screen.viewer() { iced::Left } else { iced::Right };
        column(pitch.benches[seat].lasting.iter().map(card)).spacing(2).align_x(side).into()
    }

    /// The viewer's own, and only while somebody on it can be picked.
    fn bench(self, pitch: &Pitch) -> Option<Element<'a, Message>> {
        let players = &pitch.benches[self.screen.viewer()].players;
        players.iter().find(|player| self.screen.can_start_at(player.spot))?;
        let shirts = players.iter().map(|player| self.shirt(player, None).view(1.0));
        let content = flow(row![small(tr!("window.bench")).size(TINY)].extend(shirts));
        Some(container(content).padding([2, 4]).width(Fill).style(style::mat).into())
    }
}
