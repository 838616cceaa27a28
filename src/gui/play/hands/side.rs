//! Beside the hand: what a good one is, the tally, and the referee's opinion.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{HandDecisions, HandsScreen, Message, rows};
use crate::gui::context::Context;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{SMALL, WIDE};
use crate::gui::widget::{
    Tone, badge, body, fault, hstack, input, picker, small, strong, toned, tool, vstack,
};
use crate::lab::{Chance, HandChances};
use crate::model::{Redraw, Text, tr};
use crate::query::in_words;

impl HandDecisions {
    fn lines(&self, knows_good: bool) -> Vec<String> {
        let kept: u32 = self.kept.iter().sum();
        let at_once = self.kept.first().copied().unwrap_or(0);
        let lines = [
            Some(tr!("hands.tally", kept = kept, mulligans = self.mulligans)),
            (kept > 0).then(|| tr!("hands.tally-at-once", n = at_once, kept = kept)),
            (kept > 0 && knows_good)
                .then(|| tr!("hands.tally-good", n = self.kept_good, kept = kept)),
        ];
        lines.into_iter().flatten().collect()
    }
}

/// A percentage in large type, over what it is the chance of.
fn figure<'a>(percent: impl std::fmt::Display, of: String, size: f32) -> Element<'a, Message> {
    column![strong(percent).size(size).line_height(1.1), small(of)].width(Fill).into()
}

fn odds<'a>(chances: &HandChances) -> Element<'a, Message> {
    let (first, how) = match chances.first {
        Chance::Exact(chance) => (Text::percent(chance), None),
        simulated @ Chance::Simulated(_) => {
            (Text::percent(simulated.value()), Some(small(Text::from(simulated))))
        }
    };
    let later = chances.with_mulligans.iter().zip(1_u32..).take(2).map(|(&chance, n)| {
        let of = if chances.redraw == Redraw::Replace {
            tr!("hands.after-replacing")
        } else {
            tr!("hands.after-mulligans", n = n)
        };
        figure(Text::percent(chance), of, 22.0)
    });
    let unserved = chances
        .unserved
        .iter()
        .map(|want| toned(tr!("hands.unserved", want = want), Tone::Warn).size(SMALL).into());
    column![figure(first, tr!("hands.chance-of-good"), 40.0), how, row(later).spacing(4)]
        .extend(unserved)
        .spacing(6)
        .padding(iced::padding::bottom(8))
        .into()
}

impl HandsScreen {
    fn good_hand<'a>(&'a self, context: &Context) -> Element<'a, Message> {
        let wants = &self.deck.good_hand;
        let good = self.good.as_ref().and_then(|good| good.as_ref().ok());
        let choices = &self.choices;
        let progress = good
            .filter(|_| self.sheet.is_empty())
            .map(|(good, _)| good.progress(&rows(self.hand.table(), context), &context.cards));
        let want = |(at, want): (usize, &String)| {
            let (count, query) = want.split_once(' ').unwrap_or(("1", want));
            let count = count.parse().unwrap_or(1_u32);
            let recounted = |count: u32| {
                let mut wants = wants.clone();
                wants.splice(at..=at, (count > 0).then(|| format!("{count} {query}")));
                Message::Wants(wants)
            };
            let known = choices.iter().find(|(known, _)| known == query);
            let label = known.map_or_else(
                || in_words(query, &self.cards).to_string(),
                |(_, label)| label.clone(),
            );
            let held =
                progress.as_ref().and_then(|progress| progress.get(at)).map(|&(held, needed)| {
                    badge(
                        tr!("hands.held", n = held),
                        if held >= needed { Tone::Good } else { Tone::Muted },
                    )
                });
            hstack![
                column![body(tr!("hands.at-least", n = count, what = label)).size(SMALL), held]
                    .width(Fill),
                if count > 1 {
                    tool(Icon::Minus, "−1", false, recounted(count - 1))
                } else {
                    tool(Icon::Bin, tr!("window.remove"), false, recounted(0))
                },
                tool(Icon::Plus, "+1", false, recounted(count.saturating_add(1))),
            ]
            .spacing(2)
            .into()
        };
        let adding = |want: String| Message::Wants([&wants[..], &[want]].concat());
        let chances: Element<_> = match &self.good {
            None => small(tr!("hands.good-how")).into(),
            Some(Ok((_, chances))) => odds(chances),
            Some(Err(error)) => fault(error).into(),
        };
        vstack![
            container(chances),
            strong(tr!("hands.good-hand")),
            column(wants.iter().enumerate().map(want)).spacing(4),
            picker(choices.clone(), &String::new(), move |query| adding(format!("1 {query}")))
                .placeholder(tr!("hands.add-want"))
                .compact()
                .width(Fill),
            input(
                tr!("hands.type-want", what = choices.first().map_or("", |(_, label)| label)),
                &self.typed,
                Message::Typed
            )
            .id("good-hand")
            .on_submit(Message::AddTyped)
            .compact(),
        ]
        .spacing(4)
        .into()
    }

    pub(super) fn side<'a>(&'a self, context: &Context) -> Element<'a, Message> {
        let part = |heading: String, lines: Vec<String>| {
            column![strong(heading)]
                .extend(lines.into_iter().map(|line| body(line).size(SMALL).into()))
                .spacing(2)
        };
        let score = self.query.as_ref().map(|(_, score)| {
            let lines = match score {
                None => vec![tr!("window.working")],
                Some(Ok(score)) => score.lines().map(|line| line.to_string()).into(),
                Some(Err(error)) => vec![error.text().to_string()],
            };
            part(tr!("play.refereed"), lines)
        });
        let good = self
            .sheet
            .iter()
            .filter(|hand| self.is_good(hand.table(), context) == Some(true))
            .count();
        let tally = match (self.sheet.len(), &self.good) {
            (0, good) => Some(part(tr!("hands.your-tally"), self.tally.lines(good.is_some()))),
            (total, Some(_)) => Some(part(
                tr!("hands.sheet"),
                vec![tr!("hands.sheet-good", n = good, total = total)],
            )),
            (_, None) => None,
        };
        vstack![self.good_hand(context), tally, score].spacing(WIDE).into()
    }
}
