//! The end of a game, and what can be learnt from one: hints and the review.

use iced::widget::{center, column, container, row};
use iced::{Center, Element, Fill};

use super::{Event, Message, Review, SeatScreen};
use crate::gui::widget::style::{self, BEACON, GAP, SMALL, TIGHT, WIDE};
use crate::gui::widget::{Tone, body, item, notice, scroll, small, strong, toned};
use crate::host::{FigureLine, Mistake, RatedMove, SeatView};
use crate::model::{Text, msg, tr};
use crate::referee::{Outcome, Player, Status};

impl SeatScreen {
    pub(super) fn result(&self, outcome: Outcome) -> Text {
        let has_failed =
            self.state.log.last().is_some_and(|line| line.text.key() == Some("script.failed"));
        match outcome.winner {
            _ if has_failed => msg!("play.stopped"),
            None => msg!("table.draw"),
            Some(seat) => msg!("play.winner", side = self.state.info.names[seat].clone()),
        }
    }

    /// Over the board: who has won, and both sides' figures.
    pub(super) fn ending<'a>(&self, seen: &SeatView) -> Option<Element<'a, Message>> {
        let Status::Over(outcome) = seen.status else { return None };
        if self.replay.is_some() {
            return None;
        }
        let has_won = outcome.winner.is_some_and(|seat| {
            self.state.info.players[seat] == Player::Person
                && (self.online.is_none() || seat == seen.seat)
        });
        let colour = if has_won { BEACON } else { style::ON_FRAME };
        let stars = has_won.then(|| {
            row([22, 32, 44, 32, 22]
                .map(|size| body("★").size(size).line_height(1.0).color(BEACON).into()))
            .align_y(Center)
        });
        let seats = [seen.seat, seen.seat.other()];
        let figure = |content: iced::widget::Text<'a>| content.width(80).align_x(Center).into();
        let line = |FigureLine { name, values }: &FigureLine| {
            let values = seats.map(|seat| {
                figure(strong(values[seat].map_or_else(|| "–".into(), |value| value.to_string())))
            });
            row![small(name).width(Fill)].extend(values).into()
        };
        let names = row![strong(tr!("play.summary")).size(SMALL).width(Fill)]
            .extend(seats.map(|seat| figure(self.heading(seat))));
        let sheet = column![
            stars,
            strong(self.addressed(&self.result(outcome))).size(36).line_height(1.1).color(colour),
            column![names].extend(seen.figures.iter().map(line)).spacing(1)
        ];
        let frame = move |theme: &iced::Theme| iced::widget::container::Style {
            border: style::outline(colour, 3.0).rounded(14),
            ..style::floating(theme)
        };
        Some(
            center(
                container(sheet.spacing(GAP).align_x(Center)).padding(WIDE).width(420).style(frame),
            )
            .into(),
        )
    }

    /// The reasons for a hint, or else the review.
    pub(super) fn advice(&self) -> Option<Element<'_, Message>> {
        if let Some(hint) = &self.hint {
            let lines = hint
                .reasons()
                .into_iter()
                .map(|line| body(self.addressed(&line)).size(SMALL).into());
            let best = strong(self.addressed(&hint.best.label)).size(SMALL);
            return Some(notice(column![best].extend(lines).spacing(2), Tone::Accent).into());
        }
        Some(match self.review.as_ref()? {
            Review::Running => small(tr!("play.reviewing")).into(),
            Review::Done(mistakes) if mistakes.is_empty() => {
                notice(body(tr!("table.no-mistakes")).size(SMALL), Tone::Good).into()
            }
            Review::Done(mistakes) => {
                let list = column(mistakes.iter().map(|mistake| self.mistake(mistake))).spacing(2);
                column![
                    strong(tr!("play.costliest")).size(SMALL),
                    container(scroll(list)).max_height(250)
                ]
                .spacing(TIGHT)
                .into()
            }
        })
    }

    fn mistake<'a>(&self, mistake: &Mistake) -> Element<'a, Message> {
        let is_shown = self.replay.is_some_and(|replay| replay.moves_made == mistake.after);
        // From the rounded chances, so that the figures on screen add up.
        let percent = |rated: &RatedMove| (100.0 * rated.prospects).round() as i32;
        let loss = percent(&mistake.better) - percent(&mistake.played);
        let rated = |rated: &RatedMove| {
            msg!("table.runner-up", what = rated.label.clone(), chance = rated.chance())
        };
        let mut lines = column![
            toned(tr!("play.mistake", number = mistake.after + 1, loss = loss), Tone::Warn)
                .size(SMALL)
                .font(style::bold()),
            small(self.addressed(&rated(&mistake.played)))
        ];
        if is_shown {
            let better = msg!("play.better", what = rated(&mistake.better));
            lines = lines.push(toned(self.addressed(&better), Tone::Good).size(SMALL));
            lines = lines
                .extend(mistake.details.iter().map(|detail| small(self.addressed(detail)).into()));
        }
        item(lines, is_shown, Message::Tell(Event::Study(mistake.after))).into()
    }
}
