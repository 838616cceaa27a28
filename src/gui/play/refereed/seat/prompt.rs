//! The strip between the board and the hand: what is being asked, and its buttons.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Event, Message, ReplayPosition, SeatScreen};
use crate::gui::widget::style::{self, SMALL};
use crate::gui::widget::{
    Tone, body, chip, flow, hstack, notice, panel, primary, scroll, secondary, small, strong, toned,
};
use crate::host::{Intent, MoveWeight, Offer, SeatView};
use crate::model::tr;
use crate::referee::{Spot, Status};

impl SeatScreen {
    pub(super) fn prompt(&self) -> Element<'_, Message> {
        let Some(seen) = &self.state.view else {
            return container(self.remark()).width(Fill).into();
        };
        match (self.replay, seen.status, self.proposed()) {
            (Some(replay), ..) => controls(replay),
            (_, Status::Over(_), _) => self.afterwards(),
            _ if self.is_paused() => {
                let news =
                    seen.pause.iter().map(|text| strong(self.addressed(text)).size(16).into());
                notice(
                    hstack![
                        column(news).width(Fill),
                        primary(tr!("play.continue"), Message::from(Intent::Continue))
                    ],
                    Tone::Accent,
                )
                .into()
            }
            (_, Status::ToMove(seat), _) if self.offers().is_empty() => {
                strip(toned(tr!("play.thinking", side = self.name(seat)), Tone::Muted).into())
            }
            (.., Some(offer)) => self.proposal(offer, seen),
            _ => self.question(seen),
        }
    }

    fn remark(&self) -> Option<Element<'_, Message>> {
        self.remark
            .as_ref()
            .map(|(text, tone)| toned(self.addressed(text), *tone).size(SMALL).into())
    }

    fn afterwards(&self) -> Element<'_, Message> {
        let why = self.state.log.last().map(|entry| body(self.addressed(&entry.text)));
        let plays = self.online.as_ref().is_none_or(|online| !online.is_watching);
        let review = plays.then(|| secondary(tr!("play.review"), Message::Tell(Event::Review)));
        let again = match self.online {
            Some(_) => plays.then(|| primary(tr!("online.rematch"), Message::Tell(Event::Rematch))),
            None => Some(primary(tr!("play.again"), Message::Tell(Event::Left))),
        };
        // Not where Confirm was, or a double click would pass over the result.
        strip(hstack![again, review, container(why).width(Fill)].into())
    }

    /// The move that has been selected, with its cost and its result.
    fn proposal<'a>(&'a self, offer: &Offer, seen: &SeatView) -> Element<'a, Message> {
        let details: Vec<_> = offer.details.iter().map(|detail| self.addressed(detail)).collect();
        let asked = seen
            .prompt
            .as_ref()
            .filter(|_| seen.is_midway || self.remark.is_some() || details.is_empty())
            .map(|prompt| small(self.addressed(prompt)));
        let words = column![
            row![self.remark(), asked].spacing(style::GAP).wrap(),
            strong(self.addressed(&offer.label)),
            (offer.weight == MoveWeight::Fatal)
                .then(|| toned(tr!("play.fatal"), Tone::Bad).font(style::bold())),
            (!details.is_empty()).then(|| body(details.join("  ·  ")).size(SMALL)),
        ];
        let play = Message::from(Intent::Move(offer.notation.clone()));
        let cancel = tr!("window.cancel");
        // Where a move loses, the button that is usually pressed is the one that does not.
        let buttons = match offer.weight {
            MoveWeight::Fatal => {
                [secondary(tr!("play.lose-anyway"), play), primary(cancel, Message::Cancel)]
            }
            _ => [secondary(cancel, Message::Cancel), primary(tr!("play.confirm"), play)],
        };
        strip(hstack![scroll(words)].extend(buttons.map(Element::from)).into())
    }

    fn question(&self, seen: &SeatView) -> Element<'_, Message> {
        let selection = self.selection;
        let usual = self.usual();
        // Moves that no click on the board singles out are buttons.
        let is_button = |&(at, offer): &(usize, &Offer)| match offer.gesture {
            (None, _) => Some(at) != usual,
            (Some(Spot::Player(_)), _) => true,
            (from, to) => from == selection.picked && (to.is_none() || to == selection.aimed),
        };
        let mut buttons: Vec<_> = self.offers().iter().enumerate().filter(is_button).collect();
        let is_aiming = selection.aimed.is_none()
            && self
                .offers()
                .iter()
                .any(|offer| offer.gesture.0 == selection.picked && offer.gesture.1.is_some());
        let aim = is_aiming.then(|| toned(tr!("play.now-aim"), Tone::Accent).size(SMALL).into());
        buttons.sort_by_key(|(_, offer)| offer.gesture.0 == Some(Spot::Player(self.viewer())));
        let buttons = buttons.into_iter().map(|(at, offer)| {
            chip(self.addressed(&offer.label), true, Message::Choose(at)).into()
        });
        let words = column![
            seen.prompt.as_ref().map(|prompt| body(self.addressed(prompt))),
            self.remark().or(aim),
            flow(row(buttons))
        ]
        .spacing(2);
        let cancel = (seen.is_midway || selection.picked.is_some())
            .then(|| secondary(tr!("window.cancel"), Message::Cancel));
        let usual =
            usual.map(|at| primary(self.addressed(&self.offers()[at].label), Message::Choose(at)));
        // Far from where Confirm and Cancel were, or a double click would end the turn.
        strip(hstack![usual, scroll(words), cancel].into())
    }
}

fn controls<'a>(replay: ReplayPosition) -> Element<'a, Message> {
    let ReplayPosition { moves_made, length, is_autoplaying } = replay;
    let seek = |moves| Message::Tell(Event::Seek(moves));
    let has_more = moves_made < length;
    let autoplay = if is_autoplaying { tr!("play.stop-autoplay") } else { tr!("play.autoplay") };
    let controls = hstack![
        primary(autoplay, has_more.then_some(Message::Tell(Event::Autoplay(!is_autoplaying)))),
        iced::widget::slider(0.0..=length as f64, moves_made as f64, move |to| seek(to as usize)),
        small(format!("{moves_made}/{length}")),
        secondary(tr!("play.back"), moves_made.checked_sub(1).map(seek)),
        secondary(tr!("play.forward"), has_more.then(|| seek(moves_made + 1))),
    ];
    strip(controls.into())
}

fn strip(content: Element<'_, Message>) -> Element<'_, Message> {
    panel(content).padding([3, 8]).width(Fill).center_y(Fill).into()
}
