//! Beside the hand: what a good one is, the tally, and the referee's opinion.

use iced::widget::column;
use iced::{Element, Fill};

use super::{HandDecisions, HandsScreen, Message, rows};
use crate::gui::context::Context;
use crate::gui::widget::icon::{Icon, icon};
use crate::gui::widget::style::{SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, fault, hstack, input, picker, small, strong, tool, vstack,
};
use crate::lab::GoodHand;
use crate::model::{Text, tr};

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

impl HandsScreen {
    fn good_hand<'a>(&'a self, context: &Context) -> Element<'a, Message> {
        let wants = &self.deck.good_hand;
        let good = self.good.as_ref().and_then(|good| good.as_ref().ok());
        let choices = GoodHand::choices(
            &Vec::from_iter(self.dealer.cards.iter().filter_map(|card| card.row)),
            &self.cards,
        );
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
            let label =
                choices.iter().find(|(known, _)| known == query).map_or(query, |(_, label)| label);
            let held =
                progress.as_ref().and_then(|progress| progress.get(at)).map(|&(held, needed)| {
                    if held >= needed {
                        icon(Icon::Tick, Tone::Good)
                    } else {
                        icon(Icon::Cross, Tone::Muted)
                    }
                });
            hstack![
                held,
                cell(body(tr!("hands.at-least", n = count, what = label)).size(SMALL), Fill),
                tool(Icon::Minus, "−1", false, recounted(count.saturating_sub(1))),
                tool(Icon::Plus, "+1", false, recounted(count.saturating_add(1))),
            ]
            .spacing(2)
            .into()
        };
        let adding = |want: String| Message::Wants([&wants[..], &[want]].concat());
        let chances: Element<_> = match &self.good {
            None => small(tr!("hands.good-how")).into(),
            Some(Ok((_, chances))) => body(Text::from(chances)).size(SMALL).into(),
            Some(Err(error)) => fault(error).into(),
        };
        vstack![
            strong(tr!("hands.good-hand")),
            column(wants.iter().enumerate().map(want)),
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
            chances,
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
