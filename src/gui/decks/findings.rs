//! What the builder says about a deck: its faults, and a way to mend them.

use iced::widget::column;
use iced::{Element, Fill};

use super::{DeckTab, Message};
use crate::gui::context::Context;
use crate::gui::widget::style::{SMALL, TIGHT, TINY, bold};
use crate::gui::widget::{
    Tone, body, cell, hstack, item, notice, primary, scroll, secondary, small, tip, toned, vstack,
};
use crate::model::{DeckChange, RuleSource, tr};
use crate::rules::{Finding, Legality, Repair, Verdict};

fn finding<'a, M: 'a>(finding: &Finding, tone: Tone) -> Element<'a, M> {
    // A house rule says so in plain sight.
    let is_house = finding.mark == Some(RuleSource::House);
    let source = is_house.then(|| small(finding.source()).size(TINY));
    let said = notice(column![body(&finding.message).size(SMALL), source], tone).padding([3, 6]);
    if finding.mark.is_some() && !is_house { tip(said, finding.source()) } else { said.into() }
}

/// Every fault, doubt and piece of advice. `on_press`, if given, is told which cards one is about.
pub fn verdict<'a, M: Clone + 'a>(
    verdict: &Verdict,
    on_press: Option<fn(Vec<String>) -> M>,
) -> Element<'a, M> {
    let lead = match verdict.status {
        Legality::Legal => Some(notice(body(tr!("window.is-legal")).size(SMALL), Tone::Good)),
        Legality::CardsAllowed(lists) => {
            Some(notice(body(tr!("window.only-checked", lists = lists)).size(SMALL), Tone::Muted))
        }
        Legality::NoRules => {
            Some(notice(body(tr!("window.has-no-rules")).size(SMALL), Tone::Muted))
        }
        Legality::Illegal | Legality::CannotTell => None,
    };
    let all = [
        (&verdict.faults, Tone::Bad),
        (&verdict.unknown, Tone::Warn),
        (&verdict.advice, Tone::Accent),
    ]
    .into_iter()
    .flat_map(|(findings, tone)| findings.iter().map(move |one| (one, tone)));
    let shown = all.take(100).map(|(one, tone)| match on_press {
        Some(message) => item(finding(one, tone), false, message(one.cards.clone()))
            .map(|button| button.padding(0))
            .into(),
        None => finding(one, tone),
    });
    column![lead].extend(shown).spacing(TIGHT).into()
}

/// "+3 Ash Wolf", a line each.
pub fn changes<'a, M: 'a>(edits: &[DeckChange], context: &Context) -> Element<'a, M> {
    let cards = &context.cards;
    let line = |edit: &DeckChange| {
        let count = toned(
            format!("{:+}", edit.change),
            if edit.change > 0 { Tone::Good } else { Tone::Bad },
        );
        let row = context.row_of(&edit.card);
        let printing =
            row.filter(|_| edit.card.names_a_printing()).map(|row| cards.printing_label(row));
        let section = (cards.game.sections.len() > 1)
            .then(|| cards.game.section_name(&edit.section).to_string());
        let place = printing.into_iter().chain(section).collect::<Vec<_>>().join(" · ");
        let words = column![
            cell(body(cards.title_of(&edit.card)).size(SMALL), Fill),
            (!place.is_empty()).then(|| cell(small(place).size(TINY), Fill))
        ];
        context.pointable(
            row,
            hstack![count.font(bold()).width(28), context.face_of(&edit.card, 24.0), words],
        )
    };
    column(edits.iter().map(line)).spacing(2).into()
}

fn cancel<'a>() -> Element<'a, Message> {
    secondary(tr!("window.cancel"), Message::Tab(DeckTab::Deck)).into()
}

pub fn working<'a>() -> Element<'a, Message> {
    vstack![body(tr!("window.working")), cancel()].into()
}

pub fn proposal<'a>(repair: &Repair, context: &Context) -> Element<'a, Message> {
    let apply = primary(
        tr!("window.apply"),
        (!repair.edits.is_empty()).then(|| Message::Apply(repair.edits.clone())),
    );
    let unmet = repair.unmet.iter().map(|one| finding(one, Tone::Bad));
    vstack![
        body(repair.summary()),
        hstack![apply, cancel()],
        scroll(vstack![].extend(unmet).push(changes(&repair.edits, context)))
    ]
    .into()
}
