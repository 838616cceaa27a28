//! The search box, with the filters and completions that write into it.

mod view;

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::input::Counted;
use crate::model::{Column, HoldingField};
use crate::query::{
    Completion, Facet, FacetCount, RangeEnd, Reach, Terms, completions, holding_completions,
    searchable_fields, settled,
};

pub const SEARCH: &str = "search";
/// The first box of whichever menu is open.
const IN_MENU: &str = "filter";
const OWNED: &str = "owned>0";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FilterMenu {
    Field(Facet),
    /// A field of the holdings.
    Copies(HoldingField),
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
    /// Puts this term, or none, in place of whatever tests a field of the holdings.
    Copies(HoldingField, Option<String>),
    ClearKept,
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
    /// Beside a deck: the filters, which are kept out of the box so that typing the next name leaves them.
    kept: String,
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
        self.set(String::new());
    }

    pub fn set(&mut self, query: String) {
        self.typed = query;
        self.kept.clear();
        self.completions.clear();
    }

    /// Moves the tests of fields out of the box, and leaves the name.
    pub fn keep_filters(&mut self, context: &Context) {
        let Counted { copies, query } = self.counted(context);
        let (tests, name) = Terms::of(query, &context.cards).tests_and_words();
        if self.purpose == Purpose::Deck && !tests.to_string().is_empty() {
            self.kept += &tests.to_string();
            self.typed = if copies > 1 { format!("{copies} {name}") } else { name };
            self.completions.clear();
        }
    }

    pub fn counted(&self, context: &Context) -> Counted<'_> {
        match self.purpose {
            Purpose::Deck => Counted::read(&self.typed, &context.cards),
            Purpose::Cards | Purpose::Holdings => Counted { copies: 1, query: &self.typed },
        }
    }

    /// The query, as far as it has been typed.
    pub fn query(&self, context: &Context) -> String {
        let typed = self.counted(context).query;
        if self.kept.is_empty() {
            settled(typed, &context.cards)
        } else {
            format!("{}{}", self.kept, Terms::of(typed, &context.cards))
        }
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
        for (field, _) in searchable_fields() {
            terms = terms.with_holding_term(field, None);
        }
        self.tallies = context.search(Reach::NamesAndText).tallies(facet, &terms.to_string());
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let copies = self.counted(context).copies;
        let terms = Terms::of(&self.query(context), &context.cards);
        let edits_filters = !matches!(message, Message::Typed(_) | Message::Use(_));
        let game = context.game().to_owned();
        let counted =
            |terms: Terms| if copies > 1 { format!("{copies} {terms}") } else { terms.to_string() };
        let mut action = Action::none();
        self.typed = match message {
            Message::Submit => {
                self.keep_filters(context);
                return Action::event(Event::Submitted);
            }
            Message::ClearKept => {
                self.kept.clear();
                return Self::focus_at_end();
            }
            Message::Copies(field, term) => {
                self.menu = None;
                terms.with_holding_term(field, term).to_string()
            }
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
        if edits_filters {
            self.kept.clear();
            self.keep_filters(context);
        }
        self.completions = completions(&self.typed, &context.cards, &self.facets);
        if let (Purpose::Holdings, Some(holdings)) = (self.purpose, &context.holdings) {
            self.completions.splice(..0, holding_completions(&self.typed, &holdings.words));
        }
        self.count_values(context);
        action
    }
}
