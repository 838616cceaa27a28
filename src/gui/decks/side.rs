//! How the deck stands: its faults, its chances and its curve, under buttons that stay where they are.

use iced::widget::{button, column, row};
use iced::{Element, Fill};

use super::{ChartSelection, DeckTab, DecksScreen, FixKind, Message, charts, verdict};
use crate::gui::context::Context;
use crate::gui::library_state::OpenDeck;
use crate::gui::request::WindowRequest;
use crate::gui::widget::style::{SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, chip, flow, item, notice, primary, scroll, secondary, small, strong, vstack,
};
use crate::library::DeckReport;
use crate::model::{CardRef, Cell, DeckChange, DeckLine, Role, Row, Text, tr};
use crate::rules::Legality;

const MOST_TYPES: usize = 8;
const MOST_TO_FILL_IN: usize = 12;

pub fn view<'a>(decks: &DecksScreen, open: &OpenDeck, context: &Context) -> Element<'a, Message> {
    let report = &open.report;
    let chosen = decks.contents.chosen().and_then(|line| line.within(&report.deck));
    let unknown = chosen.filter(|line| line.row(&context.cards).is_none());
    let chances = open.good_hand.as_ref().map(|chances| {
        item(
            body(Text::from(chances)).size(SMALL),
            false,
            Message::Request(WindowRequest::Deal(report.deck.name.clone())),
        )
    });
    let standing = vstack![
        unknown.map(|line| unknown_card(line, context)),
        verdict(&report.verdict, Some(|cards| Message::Mark(ChartSelection::Cards(cards)))),
        open.unplayable.as_ref().map(|why| notice(body(why).size(SMALL), Tone::Warn)),
        cards_to_fill_in(open, context),
        chances,
        charts::brief(&open.glance, decks.mark.as_ref(), MOST_TYPES),
        open.pull_list
            .valuation
            .summary()
            .map(|worth| small(tr!("window.deck-worth", worth = worth))),
    ];
    vstack![tools(report), scroll(standing).height(Fill)].into()
}

fn tools<'a>(report: &DeckReport) -> Element<'a, Message> {
    let needs_fixing = matches!(report.verdict.status, Legality::Illegal | Legality::CannotTell);
    let has_rules = !matches!(report.verdict.status, Legality::NoRules | Legality::CardsAllowed(_));
    let is_of_paper = report.deck.pool.is_empty();
    let lacks_cards = report.missing() > 0 && is_of_paper;
    let fix = if has_rules || !is_of_paper {
        primary(tr!("window.fix"), needs_fixing.then_some(Message::Fix(FixKind::AnyCards)))
    } else {
        primary(tr!("window.set-rules"), Message::Request(WindowRequest::SetUpGame))
    };
    let fix_owned = if is_of_paper {
        let fix = (needs_fixing || lacks_cards).then_some(Message::Fix(FixKind::OwnedCards));
        has_rules.then(|| secondary(tr!("window.fix-owned"), fix))
    } else {
        Some(primary(tr!("booster.build-for-me"), Message::Fix(FixKind::BuildFromPool)))
    };

    let pull = secondary(
        tr!("window.pull-list"),
        (is_of_paper && report.needed() > 0).then_some(Message::Tab(DeckTab::PullList)),
    );
    let want = secondary(tr!("window.want-missing"), lacks_cards.then_some(Message::WantMissing));
    let tight = |button: button::Button<'a, Message>| button.padding([4, 7]);
    column![
        row![fix.map(tight), fix_owned.map(|button| button.map(tight))].spacing(TIGHT).wrap(),
        row![pull.map(tight), want.map(tight)].spacing(TIGHT).wrap(),
    ]
    .spacing(TIGHT)
    .into()
}

/// Where unknown values hold the deck up, the way to each card that has some.
fn cards_to_fill_in<'a>(open: &OpenDeck, context: &Context) -> Option<Element<'a, Message>> {
    if open.unplayable.is_none() && open.report.verdict.unknown.is_empty() {
        return None;
    }
    let cards = &context.cards;
    let lacks_values = |&row: &Row| {
        let mut needed = cards.columns().filter(|&column| {
            !matches!(cards.field(column).role, Some(Role::Text | Role::TextJa | Role::Rarity))
        });
        needed.any(|column| Cell::read(cards.stored(row, column)) == Cell::Unknown)
    };
    let rows: std::collections::BTreeSet<_> = open
        .report
        .deck
        .lines
        .iter()
        .filter_map(|line| line.row(cards))
        .filter(lacks_values)
        .collect();
    let editing = |row| {
        chip(cards.title(row), false, Message::Request(WindowRequest::EditCard(cards.id(row))))
            .into()
    };
    (!rows.is_empty()).then(|| {
        column![
            small(tr!("window.fill-in")),
            flow(row(rows.into_iter().take(MOST_TO_FILL_IN).map(editing)))
        ]
        .spacing(2)
        .into()
    })
}

fn unknown_card<'a>(line: &DeckLine, context: &Context) -> Element<'a, Message> {
    let guess = |name: String| {
        let change = |card, sign| DeckChange {
            section: line.section.clone(),
            card,
            change: sign * i64::from(line.quantity),
        };
        chip(
            &name,
            false,
            Message::Apply(vec![change(line.card.clone(), -1), change(CardRef::named(&name), 1)]),
        )
        .into()
    };
    let new = chip(
        tr!("window.new-card"),
        false,
        Message::Request(WindowRequest::NewCard(line.card.name.clone())),
    );
    let choices = row(context.cards.suggestions(&line.card.name).into_iter().map(guess)).push(new);
    notice(
        vstack![strong(&line.card.name), body(tr!("window.which-card")).size(SMALL), flow(choices)],
        Tone::Warn,
    )
    .into()
}
