//! The two sides of a trade, its terms, and the history.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Message, SideMessage, SideOfTrade, TradeLine, TradePane, TradeSide};
use crate::gui::collection::boxes::{self, DetailBoxes};
use crate::gui::context::Context;
use crate::gui::preview;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{GAP, SMALL, TINY};
use crate::gui::widget::{
    Tone, body, cell, check, choosable, empty, fault, hstack, icon_button, input, labelled, notice,
    panel, primary, scroll, secondary, small, strong, toned, vstack,
};
use crate::model::{CardCopies, HoldingField, Text, Trade, Valuation, limits, msg, tr};

const LINE: f32 = 42.0;
const MOST_CANDIDATES: usize = 4;
const MOST_PROBLEMS: usize = 3;
const MOST_TRADES: usize = 200;

impl SideOfTrade {
    fn line<'a>(at: usize, line: &TradeLine, context: &Context) -> Element<'a, SideMessage> {
        let CardCopies { card, quantity } = &line.given.copies;
        let row = context.row_of(card);
        let printing = match row {
            _ if line.is_unsure => toned(tr!("trade.printing-not-stated"), Tone::Warn),
            Some(row) if card.asks_for_a_printing() => small(context.cards.printing_label(row)),
            _ => small(""),
        };
        let words = column![
            cell(body(context.cards.title_of(card)), Fill),
            cell(printing.size(TINY), Fill)
        ];
        let recount = |copies: u32| {
            (1..=limits::COPIES).contains(&copies).then_some(SideMessage::Copies(at, copies))
        };
        hstack![
            check("", line.is_ticked, move |is_ticked| SideMessage::Tick(at, is_ticked))
                .pointer_only()
                .width(18),
            context.pointable(row, hstack![context.face_of(card, 26.0), words]),
            icon_button(Icon::Minus, "−1", recount(quantity - 1)),
            strong(quantity),
            icon_button(Icon::Plus, "+1", recount(quantity + 1)),
        ]
        .spacing(4)
        .height(LINE)
        .into()
    }

    /// "5 cards, worth 3.00 EUR".
    fn total(&self, context: &Context) -> Text {
        let mut valuation = Valuation::default();
        let mut copies = 0_u64;
        for CardCopies { card, quantity } in self.ticked().map(|given| &given.copies) {
            copies += u64::from(*quantity);
            valuation.add_printing(
                context.row_of(card).map(|row| context.cards.id(row)),
                *quantity,
                &context.values,
            );
        }
        Text::list([msg!("trade.ticked", n = copies)].into_iter().chain(valuation.summary()))
    }

    fn view<'a>(&'a self, side: TradeSide, context: &'a Context) -> Element<'a, Message> {
        let (heading, open, advice) = match side {
            TradeSide::Get => {
                (tr!("trade.you-get"), tr!("trade.open-their-spares"), tr!("trade.get-how"))
            }
            TradeSide::Give => {
                (tr!("trade.you-give"), tr!("trade.open-their-wants"), tr!("trade.give-how"))
            }
        };
        let candidate = |(at, &row): (usize, &_)| {
            let line = preview::printing(row, Some(context.cards.title(row).to_string()), context);
            choosable(line, at == 0, SideMessage::Add(at)).padding([3, 6]).width(Fill).into()
        };
        let is_unmatched = !self.typed.trim().is_empty()
            && self.reading.candidates.is_empty()
            && self.error.is_none();
        let answers = column![
            self.error.as_ref().map(fault),
            is_unmatched.then(|| small(tr!("window.no-match")))
        ]
        .extend(self.reading.candidates.iter().take(MOST_CANDIDATES).enumerate().map(candidate));
        let problems = (!self.problems.is_empty()).then(|| {
            let lines = self
                .problems
                .iter()
                .take(MOST_PROBLEMS)
                .map(|problem| cell(body(&problem.message).size(SMALL), Fill).into());
            notice(
                column![body(tr!("dialog.to-look-at", n = self.problems.len())).size(SMALL)]
                    .extend(lines),
                Tone::Warn,
            )
        });
        let lines = match self.cards_listed {
            _ if !self.lines.is_empty() => self.list.tall_rows(self.lines.len(), LINE, move |at| {
                Self::line(at, &self.lines[at], context)
            }),
            Some(n) => empty(tr!("trade.none-in-list", n = n), []),
            None => empty(advice, []),
        };
        let are_all_ticked = !self.lines.is_empty() && self.lines.iter().all(|line| line.is_ticked);
        let content = vstack![
            hstack![strong(heading).width(Fill), secondary(open, SideMessage::OpenList)],
            input(tr!("trade.add-hint"), &self.typed, SideMessage::Typed)
                .id(side.box_id())
                .on_submit(SideMessage::Add(0)),
            answers,
            container(problems),
            lines,
            hstack![
                check(tr!("trade.tick-all"), are_all_ticked, SideMessage::TickAll),
                cell(small(self.total(context)), Fill)
            ],
        ];
        Element::from(panel(content.spacing(6)).width(Fill).height(Fill))
            .map(move |message| Message::Side(side, message))
    }
}

fn past_trade<'a>(trade: &Trade) -> Element<'a, Message> {
    let heading = hstack![cell(strong(&trade.partner).size(SMALL), Fill), small(trade.made_on)];
    column![heading]
        .extend(trade.sides().into_iter().map(|side| body(side).size(SMALL).into()))
        .into()
}

impl TradePane {
    fn terms<'a>(&'a self, context: &Context) -> Element<'a, Message> {
        let money = |label: String, typed: &str, on_input: fn(String) -> Message| {
            labelled(label, input(tr!("trade.no-money"), typed, on_input)).width(Fill)
        };
        let place = input("", &self.location, |typed| {
            Message::Location(boxes::Message::Typed(HoldingField::Location, typed))
        });
        let boxes = DetailBoxes { open_list: self.open_list, wrap: Message::Location, context };
        let has_cards = self.get.ticked().chain(self.give.ticked()).next().is_some();
        let is_begun = !self.get.lines.is_empty() || !self.give.lines.is_empty();
        vstack![
            labelled(tr!("trade.with"), input("", &self.partner, Message::Partner).id("partner")),
            row![
                money(tr!("trade.you-pay"), &self.paid, Message::Paid),
                money(tr!("trade.you-receive"), &self.received, Message::Received)
            ]
            .spacing(GAP),
            labelled(tr!("trade.put-in"), boxes.one(HoldingField::Location, &self.location, place)),
            hstack![
                primary(tr!("trade.record"), has_cards.then_some(Message::Record)),
                secondary(tr!("window.clear"), is_begun.then_some(Message::Clear))
            ],
        ]
        .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let history = vstack![self.history.is_empty().then(|| small(tr!("trade.no-history")))]
            .extend(self.history.iter().rev().take(MOST_TRADES).map(past_trade));
        let side = column![
            panel(self.terms(context)),
            panel(vstack![small(tr!("window.history")), scroll(history)]).height(Fill)
        ];
        row![
            self.get.view(TradeSide::Get, context),
            self.give.view(TradeSide::Give, context),
            side.spacing(GAP).width(context.settings.pane())
        ]
        .spacing(GAP)
        .into()
    }
}
