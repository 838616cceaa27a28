//! What the simulations found, as charts.

use std::collections::BTreeSet;

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{LabResult, Message};
use crate::gui::context::Context;
use crate::gui::widget::chart::{self, Bar};
use crate::gui::widget::style::{SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, check, hstack, notice, primary, secondary, small, spacer, strong, tip, title,
    vstack,
};
use crate::lab::{BatchReport, CardWorth, Comparison, Estimate, Measure, Proposal, Swap, Worth};
use crate::model::{DeckChange, Text, tr};
use crate::simulation::League;

pub fn view<'a>(outcome: &'a LabResult, context: &Context) -> Element<'a, Message> {
    match outcome {
        LabResult::Report(batch, report) => {
            // Nearly every deck beats the goldfish, so what counts there is how soon or by how much.
            let headline = match report.figures.first().filter(|_| batch.setup.goldfish) {
                Some(figure) => format!("{}: {}", figure.name, figure.mean.as_number()),
                None => report.score.as_percent().to_string(),
            };
            vstack![title(headline), self::report(report, context)].into()
        }
        LabResult::League(league) => self::league(league),
        LabResult::Comparison(names, result) => comparison(names.clone(), result),
        LabResult::Worth(worth) => self::worth(worth, context),
        LabResult::Proposal(_, proposal, left_out) => self::proposal(proposal, left_out, context),
    }
}

fn proposal<'a>(
    proposal: &Proposal,
    left_out: &BTreeSet<usize>,
    context: &Context,
) -> Element<'a, Message> {
    let card = |edit: &DeckChange, tone| {
        let face = context.face_of(&edit.card, 84.0).badge(format!("{:+}", edit.change), tone);
        context.pointable(context.row_of(&edit.card), face)
    };
    let swap = |(at, Swap { edits: [out, added], worth }): (usize, &Swap)| {
        let [gone, come] = [out, added].map(|edit| context.cards.title_of(&edit.card));
        let words = column![
            check(
                tr!("lab.swap", n = added.change, out = &gone, added = &come),
                !left_out.contains(&at),
                move |_| Message::Toggle(at)
            ),
            small(tr!("lab.swap-worth", worth = proposal.measure.show(*worth))),
        ];
        hstack![card(out, Tone::Bad), strong("→"), card(added, Tone::Good), words.spacing(2)].into()
    };
    let warning = proposal.warning().map(|warning| notice(body(warning), Tone::Warn));
    if proposal.swaps.is_empty() {
        return vstack![notice(body(proposal.summary()), Tone::Muted), warning].into();
    }
    let is_any_taken = left_out.len() < proposal.swaps.len();
    vstack![
        column(proposal.swaps.iter().enumerate().map(swap)).spacing(6),
        hstack![
            primary(tr!("window.apply"), is_any_taken.then_some(Message::Apply)),
            secondary(tr!("lab.save-copy"), is_any_taken.then_some(Message::SaveCopy))
        ],
        warning,
        body(proposal.summary()),
        comparison([tr!("lab.before"), tr!("lab.after")], &proposal.confirmed),
    ]
    .into()
}

/// Each card's interval, drawn about a line that stands for no difference.
fn worth<'a>(worth: &Worth, context: &Context) -> Element<'a, Message> {
    let ends = worth.cards.iter().flat_map(|card| [card.difference.low, card.difference.high]);
    let reach = ends.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    let line = |card: &CardWorth| {
        let Estimate { low, high, .. } = card.difference;
        let tone = if low > 0.0 {
            Tone::Good
        } else if high < 0.0 {
            Tone::Bad
        } else {
            Tone::Muted
        };
        let line = hstack![
            cell(body(format!("{} {}", card.copies, card.name)).size(SMALL), 170),
            chart::span(0.5 + low / reach / 2.0, 0.5 + high / reach / 2.0, tone),
            cell(small(worth.measure.show(card.difference)), 210),
            cell(small(Text::percent(card.dead)), 80),
            cell(strong(Text::from(card.advice)).size(SMALL), 80),
        ];
        context.pointable(context.cards.named(card.name.get()).first().copied(), line.height(22))
    };
    let heading = hstack![
        spacer(),
        cell(strong(tr!("lab.worth")).size(SMALL), 210),
        cell(strong(tr!("lab.dead")).size(SMALL), 80),
        cell(strong(tr!("lab.play-with")).size(SMALL), 80)
    ];
    vstack![body(worth.summary()), column![heading].extend(worth.cards.iter().map(line))].into()
}

fn report<'a>(report: &'a BatchReport, context: &Context) -> Element<'a, Message> {
    let share = |count: u64| Text::percent(count as f64 / report.games as f64);
    let endings = report.endings.iter().map(|(how, seen)| Bar {
        on_press: Some(Message::Watch(seen.game)),
        ..Bar::new(how, seen.count as f64, share(seen.count))
    });
    let figures = report.figures.iter().map(|figure| {
        let bars = figure.bars.iter().map(|(value, seen)| {
            let count = seen.map_or(0, |seen| seen.count);
            Bar {
                on_press: seen.map(|seen| Message::Watch(seen.game)),
                ..Bar::new(value, count as f64, share(count))
            }
        });
        column![
            hstack![strong(&figure.name), small(tr!("lab.mean", value = figure.mean.as_number()))],
            chart::columns(bars.collect(), None)
        ]
        .into()
    });
    let cards = report.cards.iter().map(|card| Bar {
        on_press: Some(Message::Watch(card.drawn.game)),
        card: context
            .cards
            .named(card.name.get())
            .first()
            .map(|&row| (context.pointer.clone(), context.cards.id(row))),
        ..Bar::new(&card.name, card.dead, Text::percent(card.dead))
    });
    vstack![
        column(report.summary().into_iter().map(|line| body(line).into())),
        chart::rows(endings.collect(), Some(report.games as f64), (290.0, 50.0))
    ]
    .extend(figures)
    .push(column![
        strong(tr!("lab.dead-how")),
        chart::rows(cards.collect(), Some(1.0), (170.0, 60.0))
    ])
    .spacing(WIDE)
    .into()
}

fn league(league: &League) -> Element<'_, Message> {
    let bars = league
        .decks
        .iter()
        .zip(&league.overall)
        .map(|(deck, score)| Bar::new(deck, score.value, score.as_percent()));
    let heading = row![small("").width(170)]
        .extend(league.decks.iter().map(|deck| small(deck).width(Fill).into()))
        .spacing(6);
    let lines = league.decks.iter().zip(&league.scores).map(|(deck, scores)| {
        let score = |score: &Option<Estimate>| {
            score.map_or_else(
                || small("–").width(Fill).into(),
                |score| tip(body(Text::percent(score.value)).width(Fill), score.as_percent()),
            )
        };
        row![cell(body(deck).size(SMALL), 170)].extend(scores.iter().map(score)).spacing(6).into()
    });
    vstack![
        strong(tr!("lab.overall")),
        chart::rows(bars.collect(), Some(1.0), (170.0, 150.0)),
        strong(tr!("lab.head-to-head")),
        heading
    ]
    .extend(lines)
    .into()
}

fn comparison<'a>(names: [String; 2], result: &Comparison) -> Element<'a, Message> {
    let is_turns = matches!(result.measure, Measure::Turns(_));
    let verdict = column(result.verdict(&names).into_iter().map(|line| body(line).into()));
    let bars = names
        .into_iter()
        .zip(result.merit)
        .map(|(name, merit)| Bar::new(name, merit.value, result.measure.show(merit)));
    vstack![
        chart::rows(
            bars.collect(),
            (result.measure == Measure::WinRate).then_some(1.0),
            (170.0, 190.0)
        ),
        is_turns.then(|| small(tr!("lab.shorter-is-faster"))),
        notice(verdict, if result.is_real() { Tone::Good } else { Tone::Muted })
    ]
    .into()
}
