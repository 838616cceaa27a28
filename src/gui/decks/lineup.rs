//! The team builder: the starting eleven on its half of the pitch.

use iced::widget::{column, container, mouse_area, row};
use iced::{Center, Color, Element, Fill, FillPortion};

use super::Message;
use crate::gui::look::style::{self, ON_FRAME, Roles, SMALL, TIGHT};
use crate::gui::look::{Tone, bar, body, chip, pile, scroll, secondary, small, toned};
use crate::gui::shelf::Shelf;
use crate::model::{CardRef, Deck, DeckLine, tr};

pub fn view<'a>(deck: &Deck, picked: Option<&CardRef>, shelf: &Shelf) -> Element<'a, Message> {
    let cards = &shelf.cards;
    let place_of = |line: &DeckLine| {
        deck.lineup
            .iter()
            .find(|placed| placed.card == line.card.name)
            .map(|placed| placed.place.as_str())
    };
    let men = |place: Option<&str>| {
        let token = |line: &DeckLine| {
            let name = line
                .row(cards)
                .map_or_else(|| line.card.name.clone(), |row| cards.title(row).to_string());
            chip(name, picked == Some(&line.card), Message::Look(line.card.clone())).into()
        };
        row(deck.section("team").filter(|line| place_of(line) == place).map(token))
            .spacing(3)
            .wrap()
            .vertical_spacing(3)
    };
    // Once a name is picked, each place's heading is a button, which the keyboard can reach too.
    let heading = |place: Option<_>, name: String| match (picked, place) {
        (Some(_), _) => Element::from(chip(name, true, Message::Place(place))),
        (None, Some(_)) => body(name).size(SMALL).color(ON_FRAME).into(),
        (None, None) => small(name).into(),
    };
    let zone = |place: &'static str, name: String, width: u16| {
        let content =
            column![heading(Some(place), name), men(Some(place))].spacing(TIGHT).align_x(Center);
        let grass = |theme: &iced::Theme| {
            style::filled(
                Roles::of(theme).grass,
                style::outline(Color::TRANSPARENT, 0.0).rounded(3),
            )
        };
        mouse_area(
            container(content)
                .padding(TIGHT)
                .center_x(FillPortion(width))
                .height(Fill)
                .clip(true)
                .style(grass),
        )
        .on_press(Message::Place(Some(place)))
    };
    let pitch = column![
        row![zone("midfield", tr!("window.midfield"), 1)].height(FillPortion(4)),
        row![zone("left", tr!("window.left"), 1), zone("right", tr!("window.right"), 1)]
            .spacing(2)
            .height(FillPortion(3)),
        row![zone("centre", tr!("window.centre"), 1)].height(FillPortion(4)),
        row![zone("goal", tr!("window.goal"), 1)].height(FillPortion(2)),
    ];
    let placed = |kind: &str, in_goal: bool| {
        let is_kind =
            |line: &&DeckLine| line.row(cards).is_some_and(|row| cards.get(row, "type") == kind);
        deck.section("team")
            .filter(is_kind)
            .filter_map(place_of)
            .filter(|place| (*place == "goal") == in_goal)
            .count()
    };
    let places: Vec<_> = deck.section("team").filter_map(place_of).collect();
    let state = match (placed("player", false), placed("goalkeeper", true)) {
        (10, 1) if places.len() == 11 && places.contains(&"midfield") => {
            toned(tr!("window.lineup-ready"), Tone::Good)
        }
        (players, keepers) => {
            toned(tr!("window.lineup-short", players = players, keepers = keepers), Tone::Warn)
        }
    };
    let benched = container(scroll(men(None))).max_height(112);
    let bench = mouse_area(
        container(column![heading(None, tr!("window.bench")), benched].spacing(TIGHT))
            .padding(6)
            .width(Fill)
            .style(style::well),
    )
    .on_press(Message::Place(None));
    let header = bar![
        small(tr!("window.lineup-how")).width(Fill),
        secondary(tr!("window.suggest"), Message::SuggestLineup)
    ];
    pile![header, state.size(SMALL), pitch.spacing(2), bench].spacing(6).into()
}
