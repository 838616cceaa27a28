//! The line above the table: who is connected, what is asked, and the chat.

use iced::widget::{column, container, opaque, row};
use iced::{Element, Fill};

use super::{Message, OnlinePanel, OnlineScreen};
use crate::gui::widget::style::{self, GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, badge, body, cell, check, chip, hstack, input, primary, scroll, secondary, small, spacer,
    strong, tip, vstack,
};
use crate::model::{Text, tr};
use crate::online::{Link, Room, ToHost};

const HEIGHT: f32 = 32.0;
const PANEL: f32 = 400.0;

impl OnlineScreen {
    /// The others' states or, while the host cannot be reached, only that.
    fn presences(&self) -> Vec<Element<'_, Message>> {
        let Some(room) = self.room.as_ref().filter(|_| self.link == Link::Connected) else {
            return Vec::from_iter(
                self.failure.is_none().then(|| badge(Text::from(self.link), Tone::Warn).into()),
            );
        };
        let others = room.players.iter().enumerate().filter(|(place, _)| Some(*place) != room.you);
        let presences = others.map(|(place, player)| {
            badge(room.presence(place), if player.is_connected { Tone::Good } else { Tone::Warn })
                .into()
        });
        let watching = (!room.spectators.is_empty()).then(|| {
            tip(
                small(tr!("online.watching", n = room.spectators.len())),
                Text::list(&room.spectators),
            )
        });
        presences.chain(watching).collect()
    }

    fn question(room: &Room) -> Option<Element<'_, Message>> {
        let question = room.question.as_ref()?;
        let answer = |agrees| Message::from(ToHost::Answer { question: question.number, agrees });
        let buttons = if room.is_asked() {
            hstack![
                secondary(tr!("online.refuse"), answer(false)),
                primary(tr!("online.agree"), answer(true))
            ]
        } else {
            hstack![
                small(tr!("online.waiting-for-answer")),
                room.you.map(|_| chip(tr!("online.withdraw"), false, answer(false)))
            ]
        };
        let content = hstack![body(&question.text).width(Fill), buttons];
        Some(
            container(opaque(
                container(content).padding(GAP).max_width(640).style(style::floating),
            ))
            .center_x(Fill)
            .padding(GAP)
            .into(),
        )
    }

    pub(super) fn strip(&self) -> Element<'_, Message> {
        let toggle = |label: String, panel| {
            chip(
                label,
                self.panel == Some(panel),
                Message::Panel(Some(panel).filter(|_| self.panel != Some(panel))),
            )
        };
        let verdict = self.ending.as_ref().and_then(|ending| match ending.verdict.as_ref()? {
            Ok(()) => {
                Some(tip(badge(ending.verdict_text(), Tone::Good), tr!("online.verified-how")))
            }
            Err(_) => {
                Some(tip(badge(tr!("online.check-failed"), Tone::Bad), ending.verdict_text()))
            }
        });
        let turn = self.waits_for_user().then(|| badge(tr!("online.your-move"), Tone::Accent));
        let last = cell(
            body(self.chat.back().map(Text::from).unwrap_or_else(|| "".into())).size(SMALL),
            Fill,
        );
        let entry = input(tr!("online.say"), &self.typed, Message::Typed)
            .id("chat")
            .taking_invitations()
            .on_submit(Message::SendChat)
            .compact()
            .width(220);
        hstack![
            row(self.presences()).spacing(4).align_y(iced::Center),
            container(verdict),
            container(turn),
            last,
            entry,
            toggle(tr!("online.chat"), OnlinePanel::Chat),
            toggle(tr!("online.game-menu"), OnlinePanel::Game)
        ]
        .height(HEIGHT)
        .into()
    }

    fn chat_panel(&self) -> Element<'_, Message> {
        let lines = self.chat.iter().map(|line| {
            if line.from.is_some() {
                body(Text::from(line)).size(SMALL)
            } else {
                small(&line.words)
            }
            .into()
        });
        let lines = column(lines)
            .push(self.chat.is_empty().then(|| small(tr!("online.no-chat"))))
            .spacing(3)
            .width(Fill);
        container(scroll(lines).anchor_bottom()).max_height(360).into()
    }

    fn game_panel(&self) -> Element<'_, Message> {
        let profile = self
            .room
            .as_ref()
            .and_then(Room::own_profile)
            .filter(|_| self.fills_the_window() && self.ending.is_none());
        let stops = profile.map(|profile| {
            column![
                check(tr!("play.stop-always"), profile.stops_always, |stops| ToHost::StopsAlways(
                    stops
                )
                .into()),
                small(tr!("play.stop-always-why"))
            ]
            .spacing(2)
        });
        let concede = profile.map(|_| {
            secondary(tr!("online.concede") + "…", Message::Panel(Some(OnlinePanel::Conceding)))
        });
        vstack![
            self.invitation_list(),
            stops,
            small(tr!("online.leaving-keeps")),
            hstack![
                concede,
                spacer(),
                secondary(tr!("play.leave"), Message::Leave),
                primary(tr!("online.back-to-game"), Message::Panel(None))
            ]
        ]
        .into()
    }

    /// With any open question, which lies over the table so that nothing moves.
    pub(super) fn open_panel(&self) -> Element<'_, Message> {
        let panel = self.panel.map(|panel| {
            let content = match panel {
                OnlinePanel::Chat => self.chat_panel(),
                OnlinePanel::Game => self.game_panel(),
                OnlinePanel::Conceding => vstack![
                    strong(tr!("online.really-concede")),
                    hstack![
                        secondary(tr!("online.concede"), Message::from(ToHost::Concede)),
                        primary(tr!("window.cancel"), Message::Panel(None))
                    ]
                ]
                .into(),
            };
            container(opaque(container(content).padding(WIDE).width(PANEL).style(style::floating)))
                .align_right(Fill)
        });
        column![self.room.as_ref().and_then(Self::question), panel].into()
    }
}
