//! The search box, and the chips and menus of its filters.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{FilterMenu, Finder, IN_MENU, Message, OWNED, Purpose, SEARCH};
use crate::gui::context::Context;
use crate::gui::widget::chart::{self, Bar};
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{SMALL, TIGHT, TINY};
use crate::gui::widget::{
    body, cell, check, chip, flow, hstack, input, item, labelled, menu_chip, popup, small, spacer,
    strong, tool, vstack,
};
use crate::model::{HoldingField, Text, WordInUse, fold, tr};
use crate::query::{Completion, Facet, FacetCount, Terms, holding_term, searchable_fields};

/// A menu with more values than this has a box to narrow them.
const FEW_VALUES: usize = 12;
const MOST_VALUES: usize = 60;

impl Finder {
    pub fn search_box<'a>(&'a self, context: &'a Context) -> iced::widget::Row<'a, Message> {
        let hint = if self.purpose == Purpose::Deck {
            tr!("window.search-to-add")
        } else {
            tr!("window.search")
        };
        let first =
            self.completions.first().map(|completion| Message::Use(completion.query.clone()));
        let is_open = self.menu == Some(FilterMenu::Saved);
        let star = tool(
            Icon::Star,
            tr!("window.saved-searches"),
            is_open,
            Message::Open(Some(FilterMenu::Saved)),
        );
        hstack![
            input(hint, &self.typed, Message::Typed)
                .id(SEARCH)
                .on_submit(Message::Submit)
                .on_tab(first),
            popup(star, is_open.then(|| self.saved(context)), Message::Open(None)),
        ]
        .spacing(2)
    }

    /// The completions while there are some, and otherwise chips for the first `room` fields.
    pub fn filters<'a>(&'a self, room: usize, context: &'a Context) -> Element<'a, Message> {
        if !self.completions.is_empty() && self.menu.is_none() {
            let chips =
                self.completions.iter().enumerate().map(|(at, Completion { label, query })| {
                    chip(label, at == 0, Message::Use(query.clone())).pointer_only().into()
                });
            return hstack![small("Tab").size(TINY)].extend(chips).spacing(TIGHT).clip(true).into();
        }
        let terms = Terms::of(&self.query(context), &context.cards);
        let has_chip = |at: usize, facet: Facet| {
            at < room || terms.limits(facet.column) || self.menu == Some(FilterMenu::Field(facet))
        };
        let (shown, rest): (Vec<_>, Vec<_>) =
            self.facets.iter().copied().enumerate().partition(|&(at, facet)| has_chip(at, facet));
        let name = |facet: Facet| &context.cards.field(facet.column).name;
        let open = |facet| Message::Open(Some(FilterMenu::Field(facet)));
        let field = |(_, facet): (usize, Facet)| {
            let is_limited = terms.limits(facet.column);
            let menu = (self.menu == Some(FilterMenu::Field(facet))).then(|| {
                let clear = is_limited
                    .then(|| chip(tr!("window.clear"), false, Message::Clear(facet.column)));
                let choices = if facet.is_range { self.range(facet) } else { self.values() };
                vstack![
                    hstack![strong(name(facet)), spacer(), iced::widget::container(clear)]
                        .height(24),
                    choices
                ]
                .into()
            });
            popup(menu_chip(name(facet), is_limited, open(facet)), menu, Message::Open(None))
        };
        let more = (!rest.is_empty()).then(|| {
            let fields = || {
                column(
                    rest.iter()
                        .map(|&(_, facet)| item(body(name(facet)), false, open(facet)).into()),
                )
                .into()
            };
            let button =
                menu_chip(tr!("window.more"), false, Message::Open(Some(FilterMenu::More)));
            popup(button, (self.menu == Some(FilterMenu::More)).then(fields), Message::Open(None))
        });
        let owned = (self.purpose != Purpose::Holdings)
            .then(|| chip(tr!("card.owned"), terms.has(OWNED), Message::ToggleOwned));
        let kept = (!self.kept.is_empty())
            .then(|| chip(tr!("window.clear-filters"), false, Message::ClearKept));
        flow(
            row(self.holding_filters(&terms, context))
                .extend(shown.into_iter().map(field))
                .push(more)
                .push(owned)
                .push(kept),
        )
    }

    /// A chip for the location, and for each other field that some holding has.
    fn holding_filters<'a>(&self, terms: &Terms, context: &Context) -> Vec<Element<'a, Message>> {
        let Some(holdings) =
            context.holdings.as_ref().filter(|_| self.purpose == Purpose::Holdings)
        else {
            return Vec::new();
        };
        let menu = |field: HoldingField| {
            let line = |label: String, copies: Option<u64>, term: Option<String>| {
                let is_chosen = terms.on_holding_field(field) == term.as_deref();
                item(
                    hstack![cell(body(label), Fill), copies.map(small)],
                    is_chosen,
                    Message::Copies(field, term),
                )
                .into()
            };
            let word = |word: WordInUse| {
                line(
                    field.show_word(&word.name),
                    Some(word.copies),
                    Some(holding_term(field, &word.name)),
                )
            };
            column([line(tr!("window.any-value"), None, None)])
                .extend(holdings.words.of(field).into_iter().take(MOST_VALUES).map(word))
                .push(line(tr!("window.no-value"), None, Some(holding_term(field, ""))))
                .into()
        };
        let mut chips = Vec::new();
        for (field, _) in searchable_fields() {
            let is_limited = terms.on_holding_field(field).is_some();
            if is_limited
                || field == HoldingField::Location
                || holdings.words.comparable(field).next().is_some()
            {
                let button = menu_chip(
                    Text::from(field),
                    is_limited,
                    Message::Open(Some(FilterMenu::Copies(field))),
                );
                let is_open = self.menu == Some(FilterMenu::Copies(field));
                chips.push(popup(button, is_open.then(|| menu(field)), Message::Open(None)));
            }
        }
        chips
    }

    fn values(&self) -> Element<'_, Message> {
        let word = fold(&self.word);
        let matching: Vec<_> =
            self.tallies.iter().filter(|tally| fold(&tally.label).contains(&word)).collect();
        let value = |tally: &&FacetCount| {
            let term = tally.term.clone();
            let tick =
                check(&tally.label, tally.chosen, move |_| Message::ToggleValue(term.clone()));
            hstack![tick.map(|tick| tick.width(Fill)), small(tally.cards)].into()
        };
        let narrowing = (self.tallies.len() > FEW_VALUES).then(|| {
            let first = matching
                .first()
                .map_or(Message::Open(None), |tally| Message::ToggleValue(tally.term.clone()));
            input(tr!("window.narrow"), &self.word, Message::Word)
                .id(IN_MENU)
                .on_submit(first)
                .compact()
        });
        let left_out = matching.len().saturating_sub(MOST_VALUES);
        column![narrowing, self.tallies.is_empty().then(|| small(tr!("window.no-values")))]
            .extend(matching.iter().take(MOST_VALUES).map(value))
            .push((left_out > 0).then(|| small(tr!("window.more-values", n = left_out))))
            .spacing(6)
            .into()
    }

    fn range(&self, facet: Facet) -> Element<'_, Message> {
        let [least, most] = self.ends.each_ref().map(|end| end.trim().parse::<f64>().ok());
        let bar = |tally: &FacetCount| {
            let number = tally.label.parse().unwrap_or(0.0);
            Bar {
                stands_out: least.is_none_or(|least| least <= number)
                    && most.is_none_or(|most| number <= most),
                on_press: Some(Message::Range(
                    facet.column,
                    [tally.label.clone(), tally.label.clone()],
                )),
                ..Bar::new(&tally.label, tally.cards as f64, tally.cards)
            }
        };
        let end = |at: usize, hint: Option<&FacetCount>| {
            let typed = move |typed| {
                let mut ends = self.ends.clone();
                ends[at] = typed;
                Message::Range(facet.column, ends)
            };
            input(hint.map_or("", |tally| &tally.label), &self.ends[at], typed)
                .on_submit(Message::Done)
        };
        let ends = hstack![
            labelled(tr!("window.at-least"), end(0, self.tallies.first()).id(IN_MENU)),
            labelled(tr!("window.at-most"), end(1, self.tallies.last())),
        ];
        let bars = (self.tallies.len() <= MOST_VALUES)
            .then(|| chart::columns_of_height(self.tallies.iter().map(bar).collect(), None, 60.0));
        vstack![ends, bars].into()
    }

    fn saved<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let search = |(name, query): (&String, &String)| {
            let words = column![cell(body(name), Fill), cell(small(query), Fill)];
            let forget =
                tool(Icon::Cross, tr!("window.delete"), false, Message::Forget(name.clone()));
            hstack![item(words, false, Message::Use(format!("{query} "))), forget].spacing(2).into()
        };
        let saving: Element<_> = if self.query(context).trim().is_empty() {
            small(tr!("window.save-search-how")).into()
        } else {
            let name = input(tr!("window.search-name"), &self.word, Message::Word)
                .id(IN_MENU)
                .on_submit(Message::Save);
            hstack![name.compact(), chip(tr!("window.save"), true, Message::Save)].into()
        };
        let searches = column(context.cards.game.searches.iter().map(search));
        vstack![strong(tr!("window.saved-searches")).size(SMALL), saving, searches].into()
    }
}
