//! What the builder says about a deck: its faults, a way to mend them, and its charts.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Decks, Fixing, Message, Tab};
use crate::gui::look::face::Glow;
use crate::gui::look::style::{SMALL, TIGHT, TINY};
use crate::gui::look::{
    Tone, bar, body, chip, choosable, flow, notice, pile, primary, secondary, small, strong, toned,
};
use crate::gui::request::Request;
use crate::gui::shelf::Shelf;
use crate::library::DeckReport;
use crate::model::{CardRef, Catalogue, DeckChange, Section, Text, tr};
use crate::query::Query;
use crate::rules::{Finding, Repair, Status, Verdict};

fn finding<'a, M: 'a>(finding: &Finding, tone: Tone) -> Element<'a, M> {
    let source = finding.mark.map(|_| small(finding.source()).size(TINY));
    notice(column![body(&finding.message).size(SMALL), source], tone).into()
}

/// Every fault, doubt and piece of advice. `on_press`, if given, is told which cards one is about.
pub fn verdict<'a, M: Clone + 'a>(
    verdict: &Verdict,
    on_press: Option<fn(Vec<String>) -> M>,
) -> Element<'a, M> {
    let lead = match verdict.status {
        Status::Legal => Some(notice(body(tr!("window.is-legal")).size(SMALL), Tone::Good)),
        Status::NoRules => Some(notice(body(tr!("window.has-no-rules")).size(SMALL), Tone::Muted)),
        Status::Illegal | Status::CannotTell => None,
    };
    let all = [
        (&verdict.faults, Tone::Bad),
        (&verdict.unknown, Tone::Warn),
        (&verdict.advice, Tone::Accent),
    ]
    .into_iter()
    .flat_map(|(findings, tone)| findings.iter().map(move |one| (one, tone)));
    let shown = all.take(100).map(|(one, tone)| match on_press {
        Some(message) => {
            choosable(finding(one, tone), false, message(one.cards.clone())).padding(0).into()
        }
        None => finding(one, tone),
    });
    column![lead].extend(shown).spacing(TIGHT).into()
}

pub fn view<'a>(decks: &Decks, report: &DeckReport, shelf: &Shelf) -> Element<'a, Message> {
    match &decks.fixing {
        Fixing::No => {}
        Fixing::Working => return pile![body(tr!("window.working")), cancel_fix()].into(),
        Fixing::Found(repair) => return proposal(repair, shelf),
    }
    let needs_fixing = matches!(report.verdict.status, Status::Illegal | Status::CannotTell);
    let has_rules = report.verdict.status != Status::NoRules;
    let tools = row![
        (!has_rules).then(|| chip(
            tr!("window.set-rules"),
            true,
            Message::Request(Request::SetUpGame)
        )),
        needs_fixing.then(|| chip(tr!("window.fix"), true, Message::Fix { owned: false })),
        (has_rules && (needs_fixing || report.missing() > 0)).then(|| chip(
            tr!("window.fix-owned"),
            false,
            Message::Fix { owned: true }
        )),
        (report.missing() > 0).then(|| chip(
            tr!("window.want-missing"),
            false,
            Message::WantMissing
        )),
    ];
    let card = decks.card(shelf).map(|card| looked_at(&card, report, shelf));
    pile![
        flow(tools),
        verdict(&report.verdict, Some(Message::Mark)),
        shelf
            .open_deck
            .as_ref()
            .and_then(|open| open.unplayable.as_ref())
            .map(|why| notice(body(why).size(SMALL), Tone::Warn)),
        card
    ]
    .into()
}

fn looked_at<'a>(card: &CardRef, report: &DeckReport, shelf: &Shelf) -> Element<'a, Message> {
    let (cards, line) = (&shelf.cards, report.deck.lines.iter().find(|line| line.card == *card));
    let replace = |section: &str, with: CardRef, copies: u32| {
        let changes = line.into_iter().flat_map(|line| {
            [(line.section.as_str(), card.clone(), -1), (section, with.clone(), 1)]
        });
        Message::Apply(
            changes
                .map(|(section, card, sign)| DeckChange {
                    section: section.into(),
                    card,
                    change: sign * i64::from(copies),
                })
                .collect(),
        )
    };
    let printing = cards.resolve(card).map(|found| found.row);
    let admits = |section: &&Section| {
        Query::parse(&section.admits, cards)
            .is_ok_and(|query| printing.is_none_or(|row| query.matches(cards, row)))
    };
    let elsewhere = |section: &&Section| line.is_some_and(|line| section.id != line.section);
    let others = cards.game.sections.iter().filter(elsewhere).filter(admits);
    let moves = row(others.map(|section| {
        chip(
            tr!("window.move-to", section = &section.name),
            false,
            replace(&section.id, card.clone(), 1),
        )
        .into()
    }));
    let shown = match (printing, line) {
        (Some(printing), _) => {
            container(shelf.face(printing, shelf.memory.large_card() - 20.0, Glow::None))
                .center_x(Fill)
        }
        (None, None) => container(""),
        (None, Some(line)) => {
            let guesses = cards.suggestions(&card.name).into_iter().map(|name| {
                chip(&name, false, replace(&line.section, CardRef::named(&name), line.quantity))
                    .into()
            });
            let choices = row(guesses).push(chip(
                tr!("window.new-card"),
                false,
                Message::Request(Request::NewCard(card.name.clone())),
            ));
            notice(
                pile![
                    strong(&card.name),
                    body(tr!("window.which-card")).size(SMALL),
                    flow(choices)
                ],
                Tone::Warn,
            )
        }
    };
    let whereabouts = report.stock.iter().find(|stock| stock.name == card.name).map(|stock| {
        small(Text::list(
            [tr!("window.stock", owned = stock.owned, missing = stock.missing).into()]
                .into_iter()
                .chain(stock.whereabouts.clone()),
        ))
    });
    pile![shown, whereabouts, flow(moves)].into()
}

/// "+3 Ash Wolf", a line each.
pub fn changes<'a, M: 'a>(edits: &[DeckChange], cards: &Catalogue) -> Element<'a, M> {
    let line = |edit: &DeckChange| {
        let count = toned(
            format!("{:+}", edit.change),
            if edit.change > 0 { Tone::Good } else { Tone::Bad },
        )
        .size(SMALL)
        .width(26);
        let name = CardRef { name: cards.title_of(&edit.card).to_string(), ..edit.card.clone() };
        bar![
            count,
            body(name.label()).size(SMALL).width(Fill),
            small(cards.game.section_name(&edit.section))
        ]
        .into()
    };
    column(edits.iter().map(line)).into()
}

fn cancel_fix<'a>() -> Element<'a, Message> {
    secondary(tr!("window.cancel"), Message::Tab(Tab::Check)).into()
}

fn proposal<'a>(repair: &Repair, shelf: &Shelf) -> Element<'a, Message> {
    let apply = primary(
        tr!("window.apply"),
        (!repair.edits.is_empty()).then(|| Message::Apply(repair.edits.clone())),
    );
    pile![body(repair.summary()), bar![apply, cancel_fix()], changes(&repair.edits, &shelf.cards)]
        .extend(repair.unmet.iter().map(|one| finding(one, Tone::Bad)))
        .into()
}
