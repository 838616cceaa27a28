//! What is shown before the cards are dealt: the invitation, and the guest's choice of a deck.

use iced::widget::{center, column, container};
use iced::{Element, Fill};

use super::{Message, OnlineScreen};
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, fault, hstack, notice, panel, primary, scroll, secondary, small, strong,
    title, vstack,
};
use crate::model::{Text, tr};
use crate::online::{Invitation, OnlineCommand, Room, Stage};

impl OnlineScreen {
    /// Only the host has any.
    pub(super) fn invitation_list(&self) -> Option<Element<'_, Message>> {
        let (invitations, room) = self.invitations.as_ref().zip(self.room.as_ref())?;
        let line = |label: String, invitation: &Invitation, is_wanted: bool| {
            let copy = if is_wanted { primary } else { secondary };
            hstack![
                column![body(label).size(SMALL), cell(small(invitation), Fill)],
                copy(tr!("online.copy"), Message::Copy(invitation.to_string()))
            ]
            .into()
        };
        let seats = invitations.seats.iter().zip(1..).map(|(invitation, place)| {
            let is_free = room.players.get(place).is_some_and(|player| player.profile.is_none());
            line(tr!("online.invitation-for", name = room.name(place)), invitation, is_free)
        });
        let spectators = line(tr!("online.for-spectators"), &invitations.spectators, false);
        Some(vstack![body(tr!("online.send-this"))].extend(seats).push(spectators).into())
    }

    fn deck_choice(&self, room: &Room) -> Element<'_, Message> {
        let decks = |heading: String, names: Vec<&String>, choose: fn(String) -> OnlineCommand| {
            let decks = names
                .iter()
                .map(|name| secondary(name, Message::Ask(choose((*name).clone()))).into());
            (!names.is_empty())
                .then(|| vstack![strong(heading), iced::widget::row(decks).spacing(GAP).wrap()])
        };
        let starters = self.welcome.as_ref().map_or(&[][..], |welcome| &welcome.starters);
        let game =
            self.welcome.as_ref().map(|welcome| welcome.name.to_string()).unwrap_or_default();
        let lists = vstack![
            decks(tr!("online.own-decks"), self.own_decks.iter().collect(), OnlineCommand::OwnDeck),
            decks(tr!("online.starters"), starters.iter().collect(), OnlineCommand::Starter),
            (self.own_decks.is_empty() && starters.is_empty())
                .then(|| body(tr!("online.no-decks")))
        ];
        vstack![
            title(tr!("online.choose-deck", game = game, name = room.name(0))),
            self.deck_refusal.as_ref().map(|why| notice(body(why), Tone::Bad)),
            container(scroll(lists)).max_height(400)
        ]
        .into()
    }

    fn differences<'a>(&'a self, differences: &'a [Text]) -> Element<'a, Message> {
        vstack![
            strong(tr!("online.differences")),
            container(scroll(
                column(differences.iter().map(|line| body(line).size(SMALL).into())).spacing(3)
            ))
            .max_height(200),
            primary(
                tr!("online.accept-differences"),
                Message::Ask(OnlineCommand::AcceptDifferences)
            )
        ]
        .into()
    }

    pub(super) fn waiting_page(&self) -> Element<'_, Message> {
        let content: Element<_> = match (&self.failure, &self.room) {
            (Some(failure), _) => vstack![title(tr!("online.stopped")), fault(failure)].into(),
            (_, None) if let Some(ending) = &self.ending => vstack![
                title(tr!("table.over")),
                body(ending.verdict_text()),
                small(tr!("online.over-how"))
            ]
            .into(),
            (_, None) => {
                vstack![title(tr!("online.connecting")), body(tr!("online.connecting-how"))].into()
            }
            (_, Some(room)) => match &room.stage {
                Stage::NeedsDeck => self.deck_choice(room),
                Stage::NeedsNonce { differences, .. } if !differences.is_empty() => {
                    vstack![self.differences(differences), self.deck_choice(room)].into()
                }
                _ if room.players.iter().all(|player| player.is_connected) => {
                    title(tr!("online.waiting-for-deck")).into()
                }
                _ => {
                    vstack![title(tr!("online.waiting-for-friend")), self.invitation_list()].into()
                }
            },
        };
        let page = vstack![
            content,
            hstack![
                container(self.ending.is_none().then(|| small(tr!("online.leaving-keeps"))))
                    .width(Fill),
                secondary(tr!("play.leave"), Message::Leave)
            ]
        ];
        center(panel(page.spacing(WIDE)).padding(20).max_width(620)).into()
    }
}
