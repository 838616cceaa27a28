//! What stays in sight beside a deck: one card, the deck's faults, its curve and its types.

use iced::widget::{container, row, rule};
use iced::{Element, Fill, Size};

use super::{ChartSelection, DecksScreen, Message, charts, verdict};
use crate::gui::context::Context;
use crate::gui::library_state::OpenDeck;
use crate::gui::preview;
use crate::gui::request::WindowRequest;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{Tone, body, chip, flow, item, notice, scroll, small, strong, vstack};
use crate::library::DeckReport;
use crate::model::{CardRef, DeckChange, DeckLine, Row, Text, tr};
use crate::rules::Legality;

pub fn view<'a>(decks: &DecksScreen, open: &OpenDeck, context: &Context) -> Element<'a, Message> {
    let report = &open.report;
    let chosen = decks.contents.chosen().and_then(|line| line.within(&open.report.deck));
    let shown =
        match (context.pointed_row().or_else(|| context.row_of(&decks.card(context)?)), chosen) {
            (Some(row), _) => Some(card(row, report, context)),
            (None, line) => line.map(|line| unknown_card(line, context)),
        };
    let unplayable = open.unplayable.as_ref().map(|why| notice(body(why).size(SMALL), Tone::Warn));
    let findings = vstack![
        verdict(&report.verdict, Some(|cards| Message::Mark(ChartSelection::Cards(cards)))),
        unplayable
    ];
    vstack![
        scroll(container(shown)).height(Fill),
        rule::horizontal(1).style(rule::weak),
        container(scroll(findings)).max_height(context.settings.room().height * 0.16),
        tools(report),
        open.good_hand.as_ref().map(|chances| {
            item(
                body(Text::from(chances)).size(SMALL),
                false,
                Message::Request(WindowRequest::Deal(report.deck.name.clone())),
            )
        }),
        charts::brief(
            &open.glance,
            decks.mark.as_ref(),
            if context.settings.room().height < 780.0 { 3 } else { 5 }
        ),
    ]
    .spacing(5)
    .into()
}

fn tools<'a>(report: &DeckReport) -> Element<'a, Message> {
    let needs_fixing = matches!(report.verdict.status, Legality::Illegal | Legality::CannotTell);
    let has_rules = !matches!(report.verdict.status, Legality::NoRules | Legality::CardsAllowed(_));
    let lacks_cards = report.missing() > 0 && report.deck.pool.is_empty();
    flow(row![
        (!has_rules).then(|| chip(
            tr!("window.set-rules"),
            true,
            Message::Request(WindowRequest::SetUpGame)
        )),
        needs_fixing.then(|| chip(tr!("window.fix"), true, Message::Fix { owned: false })),
        (has_rules && report.deck.pool.is_empty() && (needs_fixing || lacks_cards)).then(|| chip(
            tr!("window.fix-owned"),
            false,
            Message::Fix { owned: true }
        )),
        lacks_cards.then(|| chip(tr!("window.want-missing"), false, Message::WantMissing)),
    ])
}

fn card<'a>(row: Row, report: &DeckReport, context: &Context) -> Element<'a, Message> {
    let room =
        Size::new(context.settings.pane() - 54.0, context.settings.room().height * 0.55 - 175.0);
    let whereabouts =
        report.stock.iter().find(|stock| stock.name == context.cards.name(row)).map(|stock| {
            let counts =
                Text::from(tr!("window.stock", owned = stock.owned, missing = stock.missing));
            small(Text::list([counts].into_iter().chain(stock.whereabouts.clone())))
        });
    vstack![preview::picture(row, room, context), preview::words(row, context), whereabouts]
        .spacing(4)
        .into()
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
