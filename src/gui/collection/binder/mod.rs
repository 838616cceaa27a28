//! A set as the pages of a binder.

mod view;

use std::cell::Cell;

use super::entry::QuickEntryPane;
use super::load;
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::library::{CardList, Library, SetProgress};
use crate::model::GameId;
use crate::model::{PrintingId, Result, Row, Valuation, WantedCard};

const ACROSS: usize = 3;
const POCKETS: usize = ACROSS * ACROSS;

#[derive(Debug, Clone)]
pub enum Message {
    Loaded(Option<String>, Result<Pages>),
    /// One copy more, or fewer, in this pocket.
    Copies(usize, i32),
    Turn(isize),
    MissingOnly(bool),
    WantTheRest,
}

#[derive(Debug, Clone, Default)]
pub struct Pages {
    /// The one that was asked for, or else the first.
    set: Option<String>,
    sets: Vec<SetProgress>,
    printings: Vec<PrintingId>,
    valuation: Valuation,
}
impl Pages {
    fn load(library: &Library, game: &GameId, asked: Option<&str>) -> Result<Self> {
        let sets = library.collection().set_progress(game)?;
        let cards = library.catalogue(game)?;
        let set = sets
            .iter()
            .find(|known| Some(known.set.as_str()) == asked)
            .or(sets.first())
            .map(|known| known.set.clone());
        let lines = library.collection().list(game, &CardList::Checklist(set.clone()))?;
        let printings: Vec<_> = lines.iter().filter_map(|line| Some(cards.id(line.row?))).collect();
        let valuation = library.collection().valuation_of(game, &printings)?;
        Ok(Self { set, sets, printings, valuation })
    }
}

#[derive(Default)]
pub struct Binder {
    asked: Option<String>,
    pages: Option<Pages>,
    /// With "missing only", those that were missing when it was ticked: a card that is added stays
    /// in its pocket, so that the others do not move under the pointer.
    missing: Option<Vec<PrintingId>>,
    chosen: usize,
    /// How many pages lie open, as last laid out.
    open_pages: Cell<usize>,
}

impl Binder {
    pub fn refresh(&self, context: &Context) -> Action<Message> {
        let asked = self.asked.clone();
        let echo = self.asked.clone();
        load(
            context,
            move |library, game| Pages::load(library, game, asked.as_deref()),
            |pages| Message::Loaded(echo, pages),
        )
    }

    pub fn turn_to(&mut self, set: String) {
        self.asked = Some(set);
    }

    fn set(&self) -> Option<&str> {
        self.pages.as_ref()?.set.as_deref()
    }

    pub fn checklist(&self) -> CardList {
        CardList::Checklist(self.set().map(Into::into))
    }

    fn whole_set(&self) -> &[PrintingId] {
        self.pages.as_ref().map_or(&[], |pages| &pages.printings)
    }

    fn pockets(&self) -> &[PrintingId] {
        self.missing.as_deref().unwrap_or(self.whole_set())
    }

    fn not_owned<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = Row> {
        self.whole_set()
            .iter()
            .filter_map(|&id| context.cards.row(id))
            .filter(|row| context.owned[row.index()] == 0)
    }

    fn in_sight(&self) -> usize {
        POCKETS * self.open_pages.get().max(1)
    }

    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        context.cards.row(*self.pockets().get(self.chosen)?)
    }

    fn start_over(&mut self, missing_only: bool, context: &Context) {
        self.missing = missing_only
            .then(|| self.not_owned(context).map(|row| context.cards.id(row)).collect());
        self.chosen = 0;
    }

    pub fn key(
        &mut self,
        key: Shortcut,
        entry: &QuickEntryPane,
        context: &Context,
    ) -> Action<Message> {
        let by = match key {
            Shortcut::Copies(by) => {
                return self.update(Message::Copies(self.chosen, by), entry, context);
            }
            Shortcut::Enter | Shortcut::Space => {
                return self.key(Shortcut::Copies(1), entry, context);
            }
            Shortcut::Delete | Shortcut::TakeBack => {
                return self.key(Shortcut::Copies(-1), entry, context);
            }
            Shortcut::Page(by) => return self.update(Message::Turn(by), entry, context),
            Shortcut::Line(by) => {
                let sets = self.pages.as_ref().map_or(&[][..], |pages| &pages.sets);
                let from = sets
                    .iter()
                    .position(|set| Some(set.set.as_str()) == self.asked.as_deref().or(self.set()));
                self.asked =
                    sets.get(Shortcut::cycled(from, by, sets.len())).map(|set| set.set.clone());
                return self.refresh(context);
            }
            Shortcut::Side(by) => by,
            Shortcut::Step(by) => by * ACROSS as isize,
            Shortcut::Find | Shortcut::Escape => return Action::unfocus(),
            _ => 0,
        };
        self.chosen = Shortcut::Step(by).moved(self.chosen, self.pockets().len(), 1).unwrap_or(0);
        Action::none()
    }

    pub fn update(
        &mut self,
        message: Message,
        entry: &QuickEntryPane,
        context: &Context,
    ) -> Action<Message> {
        let game = context.game().to_owned();
        match message {
            Message::Loaded(asked, _) if asked != self.asked => {}
            Message::Loaded(_, Err(error)) => return Action::none().and(Err(error)),
            Message::Loaded(_, Ok(pages)) => {
                let differs = pages.printings != self.whole_set();
                self.pages = Some(pages);
                if differs {
                    self.start_over(self.missing.is_some(), context);
                }
            }
            Message::Copies(at, by) => {
                self.chosen = at;
                let Some(card) = self.chosen_row(context).map(|row| context.cards.reference(row))
                else {
                    return Action::none();
                };
                if by < 0 {
                    return Action::write(move |library| {
                        library.collection().remove_copies(&game, &card, 1, &[])
                    });
                }
                let holding = entry.holding(card, 1);
                return Action::write(move |library| library.collection().add(&game, holding?));
            }
            Message::Turn(by) => {
                let first =
                    (self.chosen / self.in_sight()).saturating_add_signed(by) * self.in_sight();
                if first < self.pockets().len() {
                    self.chosen = first;
                }
            }
            Message::MissingOnly(missing_only) => self.start_over(missing_only, context),
            Message::WantTheRest => {
                let wants: Vec<_> = self
                    .not_owned(context)
                    .map(|row| WantedCard::new(context.cards.reference(row), 1))
                    .collect();
                return Action::write(move |library| library.collection().set_wants(&game, &wants));
            }
        }
        Action::none()
    }
}
