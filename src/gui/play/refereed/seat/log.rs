//! The log, in which the viewer is "you", sides have their colours, and cards and rules can be opened.

use iced::widget::{column, mouse_area, rich_text, row, span};
use iced::{Color, Element, Fill, mouse};

use super::{Message, SeatScreen};
use crate::gui::widget::style::{self, ColourRoles, SMALL, TINY};
use crate::gui::widget::{Tone, scroll, toned};
use crate::host::LogLine;
use crate::model::{Text, capitalised, msg};
use crate::referee::{CardIndex, Player, Seat};

/// They stand for names while a line is worded. No name has such characters.
const FIRST_MARK: u32 = 0xe000;

#[derive(Clone, Copy)]
enum Named {
    Side(Seat),
    Card(CardIndex),
}

fn named(leaf: &Text) -> Option<Named> {
    match *leaf {
        Text::Card { card, .. } => Some(Named::Card(CardIndex(card))),
        Text::Seat { seat, .. } => Seat::BOTH.get(usize::from(seat)).copied().map(Named::Side),
        _ => None,
    }
}

pub(super) fn first_card(text: &Text) -> Option<CardIndex> {
    text.clone().leaves().into_iter().find_map(|leaf| match named(leaf)? {
        Named::Card(card) => Some(card),
        Named::Side(_) => None,
    })
}

impl SeatScreen {
    /// Between two people, or in a replay, nobody is "you".
    fn is_you(&self, seat: Seat) -> bool {
        let is_alone = self.state.info.players[seat.other()] != Player::Person;
        seat == self.viewer() && self.replay.is_none() && is_alone
    }

    pub(super) fn colour(&self, seat: Seat) -> Color {
        if seat == self.viewer() { style::OURS } else { style::THEIRS }
    }

    /// The words, with the viewer as "you".
    pub fn addressed(&self, text: &Text) -> String {
        self.pieces(text).into_iter().map(|(words, _)| words).collect()
    }

    /// The words in runs, each with what it names.
    fn pieces(&self, text: &Text) -> Vec<(String, Option<Named>)> {
        let mut text = text.clone();
        let mut names = Vec::new();
        let you = msg!("play.you");
        for leaf in text.leaves() {
            match (named(leaf), char::from_u32(FIRST_MARK + names.len() as u32)) {
                // The verbs go by this word, so it cannot be replaced by a mark.
                (Some(Named::Side(seat)), _) if self.is_you(seat) => *leaf = you.clone(),
                (Some(named), Some(mark)) => {
                    names.push((std::mem::replace(leaf, mark.into()).to_string(), Some(named)));
                }
                _ => {}
            }
        }
        let you = you.to_string();
        let mut pieces = Vec::new();
        let name_at = |mark: char| names.get(u32::from(mark).checked_sub(FIRST_MARK)? as usize);
        for run in text.to_string().split_inclusive(|mark| name_at(mark).is_some()) {
            let name = run.chars().next_back().and_then(name_at);
            let plain = run.strip_suffix(|mark| name_at(mark).is_some()).unwrap_or(run);
            for part in plain.split_inclusive(' ') {
                let starts_sentence = pieces.last().is_none_or(|(last, _): &(String, _)| {
                    last.ends_with(". ") || last.ends_with("! ")
                });
                match part
                    .strip_prefix(&you)
                    .filter(|rest| starts_sentence && !rest.starts_with('r'))
                {
                    Some(rest) => pieces.extend([
                        (capitalised(&you), Some(Named::Side(self.viewer()))),
                        (rest.into(), None),
                    ]),
                    None => pieces.push((part.into(), None)),
                }
            }
            pieces.extend(name.cloned());
        }
        pieces
    }

    fn line<'a>(&self, entry: &LogLine, is_news: bool) -> Element<'a, Message> {
        let spans = self.pieces(&entry.text).into_iter().map(|(words, named)| match named {
            Some(Named::Side(seat)) => span(words).color(self.colour(seat)).font(style::bold()),
            Some(Named::Card(card)) => span(words).font(style::bold()).link(card),
            None => span(words),
        });
        let tone = if is_news { Tone::Plain } else { Tone::Muted };
        let words = rich_text(spans.collect::<Vec<_>>())
            .size(SMALL)
            .on_link_click(Message::Look)
            .style(move |theme| iced::widget::text::Style {
                color: Some(ColourRoles::of(theme).tone(tone)),
            });
        let mut words = mouse_area(words);
        if let Some(card) = first_card(&entry.text) {
            words = words.on_enter(Message::Look(card));
        }

        let rule = mouse_area(toned(&entry.rule, Tone::Accent).size(TINY).width(24))
            .on_press(Message::Rule(Some(entry.rule.clone())))
            .interaction(mouse::Interaction::Pointer);
        row![rule, words].spacing(2).into()
    }

    /// At most so many of the latest entries.
    pub(super) fn log<'a>(&self, most: usize) -> Element<'a, Message> {
        let entries = &self.state.log;
        let first_new = entries.len() - self.news().len();
        let shown = entries.iter().enumerate().skip(entries.len().saturating_sub(most));
        let lines = shown.map(|(at, entry)| self.line(entry, at >= first_new));
        scroll(column(lines).spacing(2)).anchor_bottom().height(Fill).into()
    }
}
