//! The search box, with the filters and completions that write into it.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::widget::chart::{self, Bar};
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{SMALL, TIGHT, TINY};
use crate::gui::widget::{
    body, cell, check, chip, flow, hstack, input, item, labelled, menu_chip, popup, small, spacer,
    strong, tool, vstack,
};
use crate::input::Counted;
use crate::model::{Column, fold, tr};
use crate::query::{Completion, Facet, FacetCount, RangeEnd, Reach, Terms, completions, settled};

pub const SEARCH: &str = "search";
/// The first box of whichever menu is open.
const IN_MENU: &str = "filter";
const OWNED: &str = "owned>0";
/// A menu with more values than this has a box to narrow them.
const FEW_VALUES: usize = 12;
const MOST_VALUES: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FilterMenu {
    Field(Facet),
    /// The fields that have no chip.
    More,
    Saved,
}

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    /// Enter.
    Submit,
    /// A whole query, from a completion or a saved search.
    Use(String),
    Open(Option<FilterMenu>),
    /// Enter, in a range.
    Done,
    ToggleOwned,
    ToggleValue(String),
    Range(Column, [String; 2]),
    Clear(Column),
    /// What is typed in a menu's box: part of a value, or a name for the search.
    Word(String),
    Save,
    Forget(String),
}

pub enum Event {
    /// Enter was pressed in the search box.
    Submitted,
}

/// What is being looked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Cards,
    /// Cards for a deck, perhaps several copies at once.
    Deck,
    Holdings,
}

#[derive(Default)]
pub struct Finder {
    purpose: Purpose,
    typed: String,
    facets: Vec<Facet>,
    /// The revision of the cards that the facets belong to.
    revision: Option<i64>,
    completions: Vec<Completion>,
    menu: Option<FilterMenu>,
    tallies: Vec<FacetCount>,
    ends: [String; 2],
    word: String,
}

impl Finder {
    pub fn of(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }

    pub fn is_for_a_deck(&self) -> bool {
        self.purpose == Purpose::Deck
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn clear(&mut self) {
        self.typed.clear();
        self.completions.clear();
    }

    pub fn counted(&self, context: &Context) -> Counted<'_> {
        match self.purpose {
            Purpose::Deck => Counted::read(&self.typed, &context.cards),
            Purpose::Cards | Purpose::Holdings => Counted { copies: 1, query: &self.typed },
        }
    }

    /// The query, as far as it has been typed.
    pub fn query(&self, context: &Context) -> String {
        settled(self.counted(context).query, &context.cards)
    }

    pub fn refresh(&mut self, context: &Context) {
        if self.revision.replace(context.revision.cards) != Some(context.revision.cards) {
            self.facets = Facet::all(&context.cards);
            self.menu.take_if(|menu| matches!(menu, FilterMenu::Field(_)));
        }
    }

    /// Closes any menu, and says whether there was one.
    pub fn close(&mut self) -> bool {
        self.menu.take().is_some()
    }

    pub fn focus<M: Send + 'static, E>() -> Action<M, E> {
        Action::focus(SEARCH)
    }

    pub fn focus_at_end<M: Send + 'static, E>() -> Action<M, E> {
        Action::focus_at_end(SEARCH)
    }

    fn count_values(&mut self, context: &Context) {
        let Some(FilterMenu::Field(facet)) = self.menu else { return };
        let mut terms = Terms::of(&self.query(context), &context.cards);
        if self.purpose == Purpose::Holdings && !terms.has(OWNED) {
            terms = terms.toggled(OWNED);
        }
        self.tallies = context.search(Reach::NamesAndText).tallies(facet, &terms.to_string());
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let Counted { copies, query } = self.counted(context);
        let terms = Terms::of(query, &context.cards);
        let game = context.game().to_owned();
        let counted =
            |terms: Terms| if copies > 1 { format!("{copies} {terms}") } else { terms.to_string() };
        let mut action = Action::none();
        self.typed = match message {
            Message::Submit => return Action::event(Event::Submitted),
            Message::Done => return self.update(Message::Use(self.typed.clone()), context),
            Message::Word(word) => {
                self.word = word;
                return action;
            }
            Message::Save => {
                let name = std::mem::take(&mut self.word);
                let query = self.query(context);
                return Action::write(move |library| {
                    library.games().save_search(&game, &name, &query)
                });
            }
            Message::Forget(name) => {
                return Action::write(move |library| library.games().forget_search(&game, &name));
            }
            Message::Open(menu) => {
                self.menu = menu;
                self.word.clear();
                if let Some(FilterMenu::Field(facet)) = menu {
                    self.ends = [RangeEnd::Least, RangeEnd::Most]
                        .map(|end| terms.end(facet.column, end).unwrap_or_default());
                }
                self.count_values(context);
                return if menu.is_some() { Action::focus(IN_MENU) } else { action };
            }
            Message::Typed(typed) => typed,
            Message::Use(query) => {
                self.menu = None;
                action = Self::focus_at_end();
                query
            }
            Message::ToggleOwned => counted(terms.toggled(OWNED)),
            Message::ToggleValue(term) => counted(terms.with_value_toggled(&term)),
            Message::Clear(column) => {
                self.menu = None;
                counted(terms.without(column))
            }
            Message::Range(column, ends) => {
                self.ends = ends;
                counted(terms.with_range(column, self.ends.each_ref().map(String::as_str)))
            }
        };
        self.completions = completions(&self.typed, &context.cards, &self.facets);
        self.count_values(context);
        action
    }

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
        let terms = Terms::of(&self.typed, &context.cards);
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
        flow(row(shown.into_iter().map(field)).push(more).push(owned))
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
        let saving: Element<_> = if self.typed.trim().is_empty() {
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
