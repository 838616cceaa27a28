//! All of a game's decks, by their covers.

use std::collections::{BTreeMap, BTreeSet};

use iced::widget::{column, container, mouse_area, row};
use iced::{Element, Fill};

use super::tone;
use crate::gui::action::{Action, Shortcut};
use crate::gui::browser::finder::{Finder, SEARCH};
use crate::gui::context::Context;
use crate::gui::request::WindowRequest;
use crate::gui::widget::face::{Glow, Shade};
use crate::gui::widget::list::VirtualList;
use crate::gui::widget::style::TINY;
use crate::gui::widget::{
    badge, cell, chart, chip, empty, flow, hstack, input, small, strong, vstack,
};
use crate::library::DeckReport;
use crate::model::{CardRef, Catalogue, Deck, DeckId, DeckLine, Result, Role, Text, fold, tr};
use crate::rules::Legality;

const COVER: f32 = 170.0;
const CAPTION: f32 = 88.0;

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    Tag(String),
    LegalOnly,
    Buildable,
    /// The deck at this place, or the one that is chosen.
    Open(Option<usize>),
    Reported(Result<Vec<DeckReport>>),
}

#[derive(Default)]
pub struct DeckLibrary {
    typed: String,
    tag: Option<String>,
    legal_only: bool,
    /// The decks that lack least come first.
    buildable_first: bool,
    reports: BTreeMap<DeckId, DeckReport>,
    chosen: usize,
    list: VirtualList,
}

/// The dearest card of the smallest section, which is where games keep their leaders.
fn cover<'a>(deck: &'a Deck, cards: &Catalogue) -> Option<&'a DeckLine> {
    let cost = |line: &DeckLine| {
        cards.category(line.row(cards)?, cards.column_with(Role::Cost)?).parse::<u32>().ok()
    };
    let is_aside =
        |line: &DeckLine| cards.game.section(&line.section).is_none_or(|section| section.side);
    deck.lines.iter().min_by_key(|line| {
        (
            line.row(cards).is_none(),
            is_aside(line),
            deck.size(&line.section),
            std::cmp::Reverse(cost(line)),
        )
    })
}

impl DeckLibrary {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        let game = context.game().to_owned();
        Action::read(move |library| Message::Reported(library.decks().reports(Some(&game))))
    }

    /// The words are looked for in a deck's name, then in its tags and cards.
    fn shown<'a>(&self, context: &'a Context) -> Vec<(&'a Deck, Legality)> {
        let typed = fold(&self.typed);
        let has_words = |text: &String| typed.split(' ').all(|word| fold(text).contains(word));
        let is_wanted = |(deck, status): &(&Deck, Legality)| {
            let mut words = [&deck.name]
                .into_iter()
                .chain(&deck.tags)
                .chain(deck.lines.iter().map(|line| &line.card.name));
            (!self.legal_only || status.passes())
                && self.tag.as_ref().is_none_or(|tag| deck.tags.contains(tag))
                && words.any(has_words)
        };
        let mut decks: Vec<_> = context
            .decks
            .iter()
            .map(|(deck, status)| (&**deck, *status))
            .filter(is_wanted)
            .collect();
        decks.sort_by_cached_key(|(deck, _)| {
            let report = self.reports.get(&deck.id).filter(|_| self.buildable_first);
            (
                report.map(|report| (report.needed() == 0, report.missing())),
                !has_words(&deck.name),
                deck.sample,
            )
        });
        decks
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        let key = match key {
            Shortcut::Find => return Finder::focus(),
            Shortcut::Enter => return self.update(Message::Open(None), context),
            Shortcut::Side(by) => Shortcut::Step(by),
            key => key,
        };
        self.chosen = key
            .moved(self.chosen, self.shown(context).len(), self.list.page())
            .unwrap_or(self.chosen);
        self.list.reveal(self.chosen);
        Action::none()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Typed(typed) => self.typed = typed,
            Message::Tag(tag) => self.tag = Some(tag).filter(|tag| self.tag.as_ref() != Some(tag)),
            Message::LegalOnly => self.legal_only ^= true,
            Message::Buildable => self.buildable_first ^= true,
            Message::Open(at) => {
                let deck = self
                    .shown(context)
                    .get(at.unwrap_or(self.chosen))
                    .map(|(deck, _)| deck.name.clone());
                return deck.map_or_else(Action::none, |deck| WindowRequest::OpenDeck(deck).into());
            }
            Message::Reported(reports) => {
                let by_id = |reports: Vec<DeckReport>| {
                    reports.into_iter().map(|report| (report.deck.id, report)).collect()
                };
                return reports.map(|reports| self.reports = by_id(reports)).into();
            }
        }
        self.chosen = 0;
        self.list.reveal(0);
        Action::none()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let decks = self.shown(context);
        let tags: BTreeSet<_> = context.decks.iter().flat_map(|(deck, _)| &deck.tags).collect();
        let tag = |tag: &String| {
            chip(tag, self.tag.as_ref() == Some(tag), Message::Tag(tag.clone())).into()
        };
        let filters = row![
            chip(tr!("window.what-can-i-build"), self.buildable_first, Message::Buildable),
            chip(Text::from(Legality::Legal), self.legal_only, Message::LegalOnly),
        ];
        let count = if self.buildable_first {
            let buildable = decks.iter().filter(|(deck, _)| {
                self.reports.get(&deck.id).is_some_and(DeckReport::can_be_built)
            });
            tr!("window.n-buildable", n = buildable.count())
        } else {
            tr!("window.found", n = decks.len(), total = context.decks.len())
        };
        let covers = match decks.len() {
            0 => empty(tr!("window.no-deck-matches"), []),
            count => self.list.grid(count, COVER, CAPTION, move |at, width| {
                self.tile(at, decks[at], width, context)
            }),
        };
        vstack![
            input(tr!("window.search-decks"), &self.typed, Message::Typed)
                .id(SEARCH)
                .on_submit(Message::Open(None)),
            hstack![
                container(flow(filters.extend(tags.into_iter().map(tag)))).width(Fill),
                small(count)
            ],
            covers,
        ]
        .into()
    }

    fn tile<'a>(
        &self,
        at: usize,
        (deck, status): (&Deck, Legality),
        width: f32,
        context: &Context,
    ) -> Element<'a, Message> {
        let report = self.reports.get(&deck.id);
        let is_dim = self.buildable_first && !report.is_some_and(DeckReport::can_be_built);
        let card = cover(deck, &context.cards)
            .map_or_else(|| CardRef::named(&deck.name), |line| line.card.clone());

        let face = context
            .face_of(&card, width)
            .glow(if at == self.chosen { Glow::Picked } else { Glow::None })
            .shade(if is_dim { Shade::Dim } else { Shade::Full });
        let stock = report.filter(|report| report.needed() > 0).map(|report| {
            let needed = report.needed();
            let owned = report.needed() - report.missing();
            hstack![
                chart::meter(f64::from(owned) / f64::from(needed), true),
                small(tr!("window.own-of", n = owned, total = needed)).size(TINY)
            ]
        });
        let content = column![
            face.in_a_pocket(),
            cell(strong(&deck.name), Fill),
            hstack![
                badge(Text::from(status), tone(status)),
                cell(small(Text::from(deck.main_and_side(&context.cards.game))), Fill)
            ],
            stock,
            cell(small(deck.tags.join(", ")).size(TINY), Fill),
        ];
        mouse_area(content.spacing(3).width(width))
            .on_press(Message::Open(Some(at)))
            .interaction(iced::mouse::Interaction::Pointer)
            .into()
    }
}
