//! Exact odds, live as the question is typed.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::widget::chart::{self, Bar};
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::WIDE;
use crate::gui::widget::{
    Tone, body, check, chip, fault, flow, hstack, icon_button, input, labelled, notice, picker,
    small, strong, title, vstack,
};
use crate::gui::worker;
use crate::lab::Matches;
use crate::model::{Result, Text, tr};
use crate::simulation::OddsAnswer;
use crate::simulation::OddsQuestion;
use crate::simulation::Simulations;

#[derive(Debug, Clone)]
pub enum Message {
    Want(usize, String),
    AddWant,
    DropWant(usize),
    Turn(u32),
    Seat(Option<String>),
    Mulligan(bool),
    Against(Option<String>),
    Answered(OddsQuestion, Result<Box<OddsAnswer>>),
}

#[derive(Default)]
pub struct OddsPane {
    question: OddsQuestion,
    answer: Option<Result<Box<OddsAnswer>>>,
    is_asking: bool,
    /// The question or the deck has changed since it was asked.
    is_outdated: bool,
}

impl OddsPane {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        let question = &mut self.question;
        question.deck.clone_from(&context.settings.deck);
        question.against.take_if(|name| !context.has_deck(name));
        if question.wants.is_empty() {
            // An example from the deck itself shows the form of a want.
            let first = context.deck().and_then(|deck| {
                Some(
                    deck.lines
                        .iter()
                        .max_by_key(|line| line.quantity)?
                        .card
                        .name
                        .replace('"', "\"\""),
                )
            });
            question
                .wants
                .push(first.map_or_else(String::new, |name| format!("1 name=\"{name}\"")));
        }
        self.answer.take_if(|_| question.wants.iter().all(|want| want.trim().is_empty()));
        let asked = self.asked();
        // One question at a time, so that typing starts no more threads than that.
        if asked.wants.is_empty() || self.is_asking {
            self.is_outdated = self.is_asking;
            return Action::none();
        }
        self.is_asking = true;
        let question = asked.clone();
        worker::with_library(&context.database, move |library| {
            Simulations::new(library).odds(&question).map(Box::new)
        })
        .map(move |answer| Message::Answered(asked.clone(), answer))
        .into()
    }

    fn asked(&self) -> OddsQuestion {
        let wants = self.question.wants.iter().filter(|want| !want.trim().is_empty());
        OddsQuestion { wants: wants.cloned().collect(), ..self.question.clone() }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let question = &mut self.question;
        match message {
            Message::Want(at, want) => {
                if let Some(slot) = question.wants.get_mut(at) {
                    *slot = want;
                }
            }
            Message::AddWant => question.wants.push(String::new()),
            Message::DropWant(at) => {
                if at < question.wants.len() {
                    question.wants.remove(at);
                }
            }
            Message::Turn(turn) => question.turn = turn,
            Message::Seat(seat) => question.seat = seat,
            Message::Mulligan(mulligan) => question.mulligan = mulligan,
            Message::Against(against) => question.against = against,
            Message::Answered(asked, answer) => {
                self.is_asking = false;
                if !std::mem::take(&mut self.is_outdated) && asked == self.asked() {
                    self.answer = Some(answer);
                    return Action::none();
                }
            }
        }
        self.refresh(context)
    }

    pub fn form<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let question = &self.question;
        let opening = &context.cards.game.opening;
        let want = |(at, want): (usize, &String)| {
            hstack![
                input("2 type:item", want, move |want| Message::Want(at, want)),
                icon_button(Icon::Cross, tr!("window.delete"), Message::DropWant(at))
            ]
            .spacing(2)
            .into()
        };
        let turns = (0..=30).map(|turn| {
            (turn, if turn == 0 { tr!("lab.opening-hand") } else { tr!("lab.turn-n", n = turn) })
        });
        let seat =
            question.seat.clone().or_else(|| opening.seats.first().map(|seat| seat.id.clone()));
        let opponents = [(None, tr!("lab.same-deck"))]
            .into_iter()
            .chain(context.deck_choices().map(|(name, label)| (Some(name), label)));
        vstack![
            small(tr!("lab.wants")),
            column(question.wants.iter().enumerate().map(want)).spacing(4),
            chip(tr!("lab.add-want"), false, Message::AddWant),
            labelled(tr!("lab.by"), picker(turns, &question.turn, Message::Turn).width(Fill)),
            seat.is_some().then(|| labelled(
                tr!("play.your-seat"),
                picker(
                    opening.seats.iter().map(|seat| (Some(seat.id.clone()), &seat.name)),
                    &seat,
                    Message::Seat
                )
                .width(Fill)
            )),
            (opening.most_mulligans() > 0).then(|| check(
                tr!("cli.mulligan"),
                question.mulligan,
                Message::Mulligan
            )),
            opening.clock.map(|_| labelled(
                tr!("play.their-deck"),
                picker(opponents, &question.against, Message::Against).width(Fill)
            )),
        ]
        .into()
    }

    pub fn answer<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let answer = match &self.answer {
            None => return small(tr!("lab.no-wants")).into(),
            Some(Err(error)) => return fault(error).into(),
            Some(Ok(answer)) => answer,
        };
        let turn = self.question.turn;
        let chance = |label: usize, chance: f64, stands_out| Bar {
            stands_out,
            ..Bar::new(label, chance, Text::percent(chance))
        };
        let by_turn = answer.by_turn.iter().zip(0..).map(|(&value, at)| Bar {
            on_press: Some(Message::Turn(at)),
            ..chance(at as usize, value, at == turn)
        });
        let by_copies = answer
            .by_copies
            .iter()
            .map(|&(copies, value)| chance(copies, value, copies == answer.copies));
        let half = answer.half_summary(turn).map(|summary| {
            let bars = answer
                .half_length
                .iter()
                .take(80)
                .zip(1..)
                .map(|(&value, turns)| chance(turns, value, true));
            column![
                strong(tr!("lab.first-half")),
                body(summary),
                chart::columns(bars.collect(), None)
            ]
        });
        let matched = |matches: &Matches| {
            let typed = self.question.wants.iter().position(|want| want.trim() == matches.want);
            if matches.cards.is_empty() {
                let offer = matches.instead.clone().zip(typed).map(|(instead, at)| {
                    chip(
                        tr!("lab.try-instead", want = &instead),
                        true,
                        Message::Want(at, instead.clone()),
                    )
                });
                return notice(
                    hstack![body(tr!("lab.matches-none", want = &matches.want)), offer],
                    Tone::Warn,
                )
                .into();
            }
            let known = matches.cards.iter().filter(|(row, _)| row.index() < context.cards.len());
            let faces = known.map(|&(row, copies)| {
                context.pointable(
                    row,
                    context.face(row, 64.0).badge(format!("×{copies}"), Tone::Plain),
                )
            });
            column![
                small(tr!("lab.matching", want = &matches.want, n = matches.copies())),
                flow(row(faces))
            ]
            .spacing(2)
            .into()
        };
        if answer.wants.iter().any(|matches| matches.cards.is_empty()) {
            return column(answer.wants.iter().map(matched)).spacing(WIDE).into();
        }
        vstack![
            column![title(answer.headline())]
                .extend(answer.assumptions.iter().map(|assumption| small(assumption).into())),
            column(answer.wants.iter().map(matched)).spacing(4),
            answer.warning().map(|warning| notice(body(warning), Tone::Warn)),
            column![strong(tr!("lab.by-turn")), chart::columns(by_turn.collect(), Some(1.0))],
            column![
                strong(tr!("lab.by-copies", n = answer.copies)),
                chart::columns(by_copies.collect(), Some(1.0))
            ],
            half,
        ]
        .spacing(WIDE)
        .into()
    }
}
