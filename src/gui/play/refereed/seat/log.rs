//! The log, in which the viewer is "you", sides have their colours, and cards and rules can be opened.

use iced::widget::{column, mouse_area, rich_text, span};
use iced::{Color, Element, Fill};

use super::{Message, SeatScreen};
use crate::gui::widget::style::{self, ColourRoles, SMALL};
use crate::gui::widget::{Tone, scroll, tip_at};
use crate::host::LogLine;
use crate::model::{Text, capitalised, msg, tr};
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
        let is_alone = self
            .online
            .as_ref()
            .map_or(self.state.info.players[seat.other()] != Player::Person, |online| {
                !online.is_watching
            });
        seat == self.viewer() && self.replay.is_none() && is_alone
    }

    /// Two bots of one kind go by their decks.
    pub(super) fn name(&self, seat: Seat) -> Text {
        let info = &self.state.info;
        let is_paired = info.players[seat] == info.players[seat.other()];
        match info.players[seat] {
            _ if info.has_goldfish && seat == Seat::B => msg!("table.goldfish"),
            _ if self.is_you(seat) => capitalised(&msg!("play.you").to_string()).into(),
            _ if let Some(online) = &self.online => online.names[seat].clone(),
            Player::Person if is_paired => msg!("play.player-n", n = seat as u8 + 1),
            Player::Person => msg!("play.player"),
            _ if is_paired => info.names[seat].clone(),
            Player::Random => msg!("play.random-name"),
            Player::Greedy => msg!("play.greedy-name"),
            Player::Search => msg!("play.search-name"),
        }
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
                    let written = std::mem::replace(leaf, mark.into());
                    let name =
                        if let Named::Side(seat) = named { self.name(seat) } else { written };
                    names.push((name.to_string(), Some(named)));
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

        let words = words.on_press(Message::Rule(Some(entry.rule.clone())));
        tip_at(
            words,
            tr!("play.rule-of-line", rule = &entry.rule),
            iced::widget::tooltip::Position::Left,
        )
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
