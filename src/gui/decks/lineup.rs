//! The line-up: where the cards of one section start, in the places that the referee describes.

use iced::widget::{column, container, mouse_area, row};
use iced::{Element, Fill};

use super::{Message, contents};
use crate::gui::context::Context;
use crate::gui::widget::face::Glow;
use crate::gui::widget::pitch::{self, PitchArea, Reactions};
use crate::gui::widget::shirt::{Shirt, surname};
use crate::gui::widget::style::{self, SMALL, TIGHT};
use crate::gui::widget::{Tone, chip, flow, hstack, scroll, secondary, small, toned, vstack};
use crate::host::Ruleset;
use crate::model::{CardRef, Deck, DeckLine, Portrait, tr};
use crate::query::Query;
use crate::referee::LineupPlace;

pub fn view<'a>(
    ruleset: &dyn Ruleset,
    deck: &Deck,
    picked: Option<&CardRef>,
    context: &Context,
) -> Element<'a, Message> {
    let Some(lineup) = &ruleset.description().lineup else { return column![].into() };
    let cards = &context.cards;
    let place_of = |line: &DeckLine| {
        deck.lineup
            .iter()
            .find(|placed| placed.card == line.card.name)
            .map(|placed| placed.place.as_str())
    };
    let admits = |place: &LineupPlace| {
        let row = picked.and_then(|card| context.row_of(card));
        row.is_some_and(|row| {
            Query::parse(&place.admits, cards).is_ok_and(|query| query.matches(cards, row))
        })
    };
    let shirts = |place: Option<&str>| {
        let shirt = |line: &DeckLine| {
            let card = line
                .row(cards)
                .map_or_else(|| Portrait::unknown(&line.card.name), |row| Portrait::of(cards, row));
            let choose = Message::Contents(contents::Message::Choose(line.into()));
            Shirt {
                number: 0,
                name: surname(&card.title),
                hint: format!("{}\n{}", card.title, card.value_line()),
                // His best.
                rating: card
                    .numbers
                    .iter()
                    .max_by_key(|(_, value)| value)
                    .map(|(name, value)| (name.chars().take(5).collect(), value.clone())),
                is_ours: true,
                glow: if picked == Some(&line.card) { Glow::Picked } else { Glow::None },
                has_ball: false,
                is_faded: false,
                is_booked: false,
                reactions: Reactions { press: choose, release: None, enter: None },
            }
        };
        deck.section(&lineup.section)
            .filter(|line| place_of(line) == place)
            .map(shirt)
            .collect::<Vec<_>>()
    };
    let bare = |area| PitchArea {
        number: 0,
        area,
        name: String::new(),
        is_goal: false,
        glow: Glow::None,
        has_ball: false,
        groups: Vec::new(),
        reactions: None,
    };
    let patch = |place: &LineupPlace| PitchArea {
        name: place.name.to_string(),
        is_goal: place.area[0] == 0.0,
        glow: if admits(place) { Glow::Target } else { Glow::None },
        groups: shirts(Some(&place.id)).into_iter().map(|shirt| vec![shirt]).collect(),
        reactions: admits(place).then(|| {
            let put = Message::Place(Some(place.id.clone()));
            let is_from_elsewhere = deck
                .section(&lineup.section)
                .any(|line| picked == Some(&line.card) && place_of(line) != Some(&place.id));
            Reactions { release: is_from_elsewhere.then(|| put.clone()), press: put, enter: None }
        }),
        ..bare(place.area)
    };
    let patches = lineup.places.iter().map(patch).chain(lineup.beyond.iter().copied().map(bare));
    // The pane is too narrow for the whole pitch, and the far end has nobody on it.
    let reach =
        lineup.places.iter().map(|place| place.area[0] + place.area[2]).fold(0.0, f32::max) + 0.04;
    let cropped = |patch: PitchArea<_>| {
        let [left, top, width, height] = patch.area;
        (left < reach).then(|| PitchArea {
            area: [left / reach, top, width.min(reach - left) / reach, height],
            ..patch
        })
    };
    let pitch = pitch::view(patches.filter_map(cropped).collect(), None, None);
    // The keyboard can reach these too.
    let places = lineup.places.iter().filter(|place| admits(place));
    let moves = places
        .map(|place| (place.name.to_string(), Some(place.id.clone())))
        .chain(picked.map(|_| (tr!("window.bench"), None)));
    let moves = container(flow(row(
        moves.map(|(name, place)| chip(name, true, Message::Place(place)).into())
    )))
    .height(26);
    let state = match ruleset.lineup_fault(deck, cards) {
        None => toned(tr!("window.lineup-ready"), Tone::Good),
        Some(fault) => toned(fault, Tone::Warn),
    };
    let benched = container(scroll(flow(row(shirts(None).iter().map(|shirt| shirt.view(1.0))))))
        .max_height(112);
    let bench = mouse_area(
        container(column![small(tr!("window.bench")), benched].spacing(TIGHT))
            .padding(6)
            .width(Fill)
            .style(style::well),
    )
    .on_press(Message::Place(None));
    let header = hstack![
        small(tr!("window.lineup-how")).width(Fill),
        secondary(tr!("window.suggest"), Message::SuggestLineup)
    ];
    vstack![header, state.size(SMALL), moves, pitch, bench].spacing(6).into()
}
