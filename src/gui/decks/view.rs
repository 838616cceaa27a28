//! The builder's header and its three panes: cards to choose from, the deck, and what is said of it.

use iced::widget::text::Wrapping;
use iced::widget::{column, container, row};
use iced::{Element, Fill, FillPortion};

use super::contents::{self, LineKey};
use super::{
    DeckTab, DecksScreen, Fixing, Message, charts, findings, lineup, pull_list, side, tone,
};
use crate::gui::action::Shortcut;
use crate::gui::context::Context;
use crate::gui::library_state::OpenDeck;
use crate::gui::request::{Export, ImportKind, WindowRequest};
use crate::gui::widget::icon::{Icon, icon};
use crate::gui::widget::pointer::DraggedCard;
use crate::gui::widget::style::{self, GAP, SMALL};
use crate::gui::widget::{
    cell, empty, hstack, page, pane, panel, primary, scroll, secondary, small, spacer, tabs, title,
    toned, vstack,
};
use crate::library::{DeckReport, Matchup};
use crate::model::{Text, tr};

fn new_and_import<'a>() -> [Element<'a, Message>; 2] {
    [
        secondary(tr!("window.new"), Message::Key(Shortcut::New)).into(),
        secondary(tr!("window.import"), Message::Request(WindowRequest::Import(ImportKind::Deck)))
            .into(),
    ]
}

fn header<'a>(report: &DeckReport, context: &Context) -> Element<'a, Message> {
    let deck = &report.deck;
    let status = report.verdict.status;
    let facts = [
        Some(Text::from(deck.main_and_side(&context.cards.game)).to_string()),
        match deck.pool.iter().map(|line| line.quantity).sum::<u32>() {
            0 => (report.missing() > 0).then(|| tr!("deck.missing", n = report.missing())),
            opened => Some(tr!("booster.pool-of", n = opened)),
        },
        deck.assembled.then(|| tr!("window.is-assembled")),
        deck.has_unofficial_cards(&context.cards).then(|| tr!("card.unofficial")),
    ];
    let standing = hstack![
        icon(Icon::for_tone(tone(status)), tone(status)),
        toned(Text::from(status), tone(status))
            .size(SMALL)
            .font(style::bold())
            .wrapping(Wrapping::None),
        cell(small(facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")), Fill),
    ];
    let ask = Message::Request;
    let goldfish = context.ruleset.as_deref().map(|_| {
        secondary(
            tr!("window.goldfish"),
            ask(WindowRequest::Play(Matchup::against_goldfish(&deck.name))),
        )
    });
    hstack![
        secondary(tr!("window.all-decks"), Message::Key(Shortcut::Library)),
        column![cell(title(&deck.name).size(16).line_height(1.15), Fill), standing.spacing(4)],
    ]
    .extend(new_and_import())
    .push(secondary(
        tr!("window.export"),
        ask(WindowRequest::Export(Export::Deck { id: deck.id, name: deck.name.clone() })),
    ))
    .push(goldfish)
    .push(primary(tr!("window.draw"), ask(WindowRequest::Deal(deck.name.clone()))))
    .into()
}

impl DecksScreen {
    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let Some(open) = &context.open_deck else {
            return empty(tr!("window.no-decks"), new_and_import());
        };
        if let Some(library) = &self.library {
            let back = secondary(tr!("window.close"), Message::Key(Shortcut::Library));
            let header = hstack![title(tr!("window.all-decks")), spacer()]
                .extend(new_and_import())
                .push(back);
            return vstack![header, pane(library.view(context).map(Message::Library), Fill)].into();
        }
        let browser = pane(
            self.browser.view(context, Some(&open.report.deck)).map(Message::Browser),
            FillPortion(4),
        );
        let put_back = |cargo: &DraggedCard| {
            let line = LineKey { section: cargo.section.clone()?, card: cargo.card.clone() };
            Some(Message::Contents(contents::Message::Change(line, -1)))
        };
        let panes = row![
            context.pointer.target(browser, put_back),
            panel(self.middle(open, context)).width(FillPortion(5)).height(Fill),
            panel(side::view(self, open, context))
                .width(context.settings.narrow_pane())
                .height(Fill),
        ];
        vstack![header(&open.report, context), panes.spacing(GAP)].into()
    }

    fn middle<'a>(&'a self, open: &'a OpenDeck, context: &'a Context) -> Element<'a, Message> {
        let ruleset =
            context.ruleset.as_deref().filter(|ruleset| ruleset.description().lineup.is_some());
        let names = [
            (DeckTab::Deck, tr!("window.deck")),
            (DeckTab::Lineup, tr!("window.lineup")),
            (DeckTab::Charts, tr!("window.charts")),
            (DeckTab::Details, tr!("window.details")),
            (DeckTab::History, tr!("window.history")),
            (DeckTab::Compare, tr!("window.compare")),
        ];
        let names =
            names.into_iter().filter(|(tab, _)| *tab != DeckTab::Lineup || ruleset.is_some());
        let content = match (&self.fixing, self.tab, &ruleset) {
            (Fixing::Working, ..) => findings::working(),
            (Fixing::Found(repair), ..) => findings::proposal(repair, context),
            (_, DeckTab::Lineup, Some(ruleset)) => lineup::view(
                *ruleset,
                &open.report.deck,
                self.contents.chosen().map(|line| &line.card),
                context,
            ),
            (_, DeckTab::Deck | DeckTab::Lineup, _) => {
                self.contents.view(open, self.mark.as_ref(), context).map(Message::Contents)
            }
            (_, DeckTab::Charts, _) => scroll(charts::all(&open.glance, self.mark.as_ref())).into(),
            (_, DeckTab::Details, _) => scroll(
                container(self.details.view(open).map(Message::Details)).max_width(520).padding(2),
            )
            .into(),
            (_, DeckTab::History, _) => {
                scroll(self.details.history(context).map(Message::Details)).into()
            }
            (_, DeckTab::PullList, _) => pull_list::view(open, context),
            (_, DeckTab::Compare, _) => self.compare.view(context).map(Message::Compare),
        };

        vstack![
            tabs(names, self.tab, Message::Tab).spacing(0).wrap(),
            page(self.tab as usize, content)
        ]
        .spacing(6)
        .into()
    }
}
