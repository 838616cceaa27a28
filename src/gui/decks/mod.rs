//! The deck builder.

mod charts;
mod compare;
pub(super) mod contents;
pub(super) mod details;
mod findings;
mod library;
mod lineup;
mod pull_list;
mod side;
mod view;

use charts::ChartSelection;
use contents::{Contents, LineKey};
pub use findings::{changes, verdict};

use super::action::{Action, Shortcut};
use super::browser::{self, Browser, finder};
use super::context::Context;
use super::database::JobReply;
use super::request::WindowRequest;
use super::unsaved::UnsavedEdit;
use super::widget::Tone;
use super::worker;
use crate::library::{Change, Library, Revision};
use crate::model::SectionRef;
use crate::model::{CardRef, DeckChange, DeckId, Result, Row, WantedCard, tr};
use crate::rules::{Legality, Repair};
use crate::simulation::Simulations;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DeckTab {
    #[default]
    Deck,
    Lineup,
    Charts,
    Details,
    History,
    Compare,
    /// Reached by its button, and not among the tabs.
    PullList,
}

#[derive(Debug, Clone, Copy)]
pub enum FixKind {
    AnyCards,
    OwnedCards,
    BuildFromPool,
}

#[derive(Debug, Clone)]
pub enum Message {
    Browser(browser::Message),
    Contents(contents::Message),
    Details(details::Message),
    Compare(compare::Message),
    Library(library::Message),
    Request(WindowRequest),
    Key(Shortcut),
    Tab(DeckTab),
    /// Pick out some of the deck's cards, or stop if these are picked out already.
    Mark(ChartSelection),
    Apply(Vec<DeckChange>),
    Fix(FixKind),
    Created,
    Fixed(Revision, Result<Repair>),
    WantMissing,
    Assembled(bool),
    /// Place the card being looked at, or bench it.
    Place(Option<String>),
    SuggestLineup,
}

#[derive(Default)]
enum Fixing {
    #[default]
    No,
    Working,
    Found(Repair),
}

pub struct DecksScreen {
    browser: Browser,
    /// The deck that the rest is about.
    deck: Option<DeckId>,
    contents: Contents,
    details: details::DetailsPane,
    compare: compare::ComparePane,
    /// In place of the builder, while it is open.
    library: Option<library::DeckLibrary>,
    tab: DeckTab,
    mark: Option<ChartSelection>,
    fixing: Fixing,
    /// The last thing done was to move from card to card by key.
    is_stepping: bool,
}

impl Default for DecksScreen {
    fn default() -> Self {
        Self {
            browser: Browser::for_a_deck(),
            deck: None,
            contents: Contents::default(),
            details: details::DetailsPane::default(),
            compare: compare::ComparePane::default(),
            library: None,
            tab: DeckTab::default(),
            mark: None,
            fixing: Fixing::default(),
            is_stepping: false,
        }
    }
}

/// Changes the open deck.
fn write<M: Send + 'static, E>(
    context: &Context,
    work: impl FnOnce(&Library, DeckId) -> Result<Change> + Send + 'static,
) -> Action<M, E> {
    let Some(deck) = context.deck().map(|deck| deck.id) else { return Action::none() };
    Action::write(move |library| work(library, deck))
}

/// Makes a deck under the first free name like `name`, and opens it.
fn create<M: Send + 'static, E>(
    name: String,
    then: Option<M>,
    work: impl FnOnce(&Library, &str) -> Result<Change> + Send + 'static,
) -> Action<M, E> {
    Action::job(move |state| {
        let created = state.library().decks().free_name(&name).and_then(|name| {
            let what = state.write(|library| work(library, &name))?;
            state.open_deck(&name).map(|()| what)
        });
        JobReply { message: then.filter(|_| created.is_ok()), report: Some(created) }
    })
}

pub fn tone(status: Legality) -> Tone {
    match status {
        Legality::Legal => Tone::Good,
        Legality::Illegal => Tone::Bad,
        Legality::CannotTell => Tone::Warn,
        Legality::CardsAllowed(_) | Legality::NoRules => Tone::Muted,
    }
}

impl DecksScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.browser.refresh(context);
        self.fixing = Fixing::No;
        let deck = context.deck().map(|deck| deck.id);
        if std::mem::replace(&mut self.deck, deck) != deck {
            self.contents = Contents::default();
            self.compare = compare::ComparePane::default();
            self.mark = None;
        }
        self.contents.refresh(context);
        self.details.refresh(context);
        self.load(context)
    }

    /// Asks for whatever is in sight that the snapshot does not hold.
    fn load(&mut self, context: &Context) -> Action<Message> {
        match (&mut self.library, self.tab) {
            (Some(library), _) => library.refresh(context).map(Message::Library),
            (None, DeckTab::History) => {
                details::DetailsPane::load_history(context).map(Message::Details)
            }
            (None, DeckTab::Compare) => self.compare.refresh(context).map(Message::Compare),
            (None, _) => Action::none(),
        }
    }

    /// Saves a count or tags that were typed without Enter.
    pub fn finish(&mut self, context: &Context) -> Action<Message> {
        self.contents.save_typing(context).map(Message::Contents)
    }

    pub fn unsaved_edit(&self, context: &Context) -> Option<UnsavedEdit> {
        self.contents.unsaved_edit(context)
    }

    pub fn is_in_library(&self) -> bool {
        self.library.is_some()
    }

    pub fn leave_library(&mut self) {
        self.library = None;
    }

    /// The card whose face is shown, and which the keys add or remove.
    pub fn card(&self, context: &Context) -> Option<CardRef> {
        self.contents
            .chosen()
            .map(|line| line.card.clone())
            .or_else(|| self.browser.chosen_card(context))
    }

    /// The card that the keys have just moved to, which is shown large as if it were pointed at.
    pub fn stepped_to(&self, context: &Context) -> Option<Row> {
        context.row_of(&self.card(context).filter(|_| self.is_stepping)?)
    }

    pub fn shows_unsaved_words(&self, context: &Context) -> bool {
        self.tab == DeckTab::Details
            && !self.is_in_library()
            && context.deck().is_some_and(|deck| self.details.differs_from(deck))
    }

    fn turn_to(&mut self, tab: DeckTab, context: &Context) -> Action<Message> {
        self.tab = tab;
        self.fixing = Fixing::No;
        self.load(context)
    }

    fn add_chosen(
        &self,
        copies: Option<u32>,
        section: Option<String>,
        context: &Context,
    ) -> Action<Message> {
        let Some((card, copies)) = self.browser.chosen_card(context).zip(copies) else {
            return Action::none();
        };
        let section = section.or_else(|| self.contents.add_to.clone());
        write(context, move |library, deck| {
            library.decks().add_card(deck, &card, copies, section.as_deref().map(SectionRef))
        })
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        self.is_stepping = matches!(
            key,
            Shortcut::Step(_) | Shortcut::Side(_) | Shortcut::Page(_) | Shortcut::Line(_)
        );
        self.finish(context).with(self.follow_key(key, context))
    }

    fn follow_key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        let game = context.game().to_owned();
        match (key, &mut self.library) {
            (Shortcut::New, _) => {
                return create(
                    tr!("window.new-deck"),
                    Some(Message::Created),
                    move |library, name| library.decks().create(&game, name),
                );
            }
            _ if context.deck().is_none() => return Action::none(),
            (Shortcut::Library | Shortcut::Escape, Some(_)) => self.library = None,
            (Shortcut::Library, None) => self.library = Some(library::DeckLibrary::default()),
            (_, Some(library)) => return library.key(key, context).map(Message::Library),
            (_, None) => return self.builder_key(key, context),
        }
        self.load(context).with(finder::Finder::focus())
    }

    fn builder_key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        if matches!(key, Shortcut::Line(_)) && self.tab != DeckTab::Lineup {
            self.tab = DeckTab::Deck;
        }
        if let Some(action) = self.contents.key(key, context) {
            return action.map(Message::Contents);
        }
        match (key, self.browser.chosen_card(context), self.contents.add_to.clone()) {
            (Shortcut::Copies(1..), Some(card), section) => write(context, move |library, deck| {
                library.decks().add_card(deck, &card, 1, section.as_deref().map(SectionRef))
            }),
            (Shortcut::Copies(_), Some(card), section) => write(context, move |library, deck| {
                library.decks().remove_card(deck, &card, 1, section.as_deref().map(SectionRef))
            }),
            (Shortcut::Menu, Some(_), _) => self.browse(self.browser.menu_of_chosen(), context),
            _ => {
                self.contents.put_down();
                self.mark.take_if(|_| key == Shortcut::Escape);
                self.browser.key(key, context)
            }
        }
    }

    fn browse(&mut self, message: browser::Message, context: &Context) -> Action<Message> {
        self.contents.put_down();
        // The text stays selected: Enter adds another copy, and typing starts afresh.
        self.browser.update(message, context).on_event(Message::Browser, |event| match event {
            browser::Event::Submitted => {
                self.add_chosen(self.browser.copies(context), None, context)
            }
            browser::Event::Taken => {
                finder::Finder::focus().with(self.add_chosen(Some(1), None, context))
            }
            browser::Event::AddTo(section) => {
                finder::Finder::focus().with(self.add_chosen(Some(1), Some(section), context))
            }
        })
    }

    fn after_details(&mut self, event: details::Event, context: &Context) -> Action<Message> {
        match event {
            details::Event::Compare(version) => {
                self.compare = compare::ComparePane::with_version(&context.settings.deck, version);
                self.turn_to(DeckTab::Compare, context)
            }
            // At once, so that what is typed while the name is being saved goes to the search.
            details::Event::NameSubmitted => finder::Finder::focus(),
            details::Event::NameSaved => {
                self.tab = DeckTab::Deck;
                Action::none()
            }
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        self.is_stepping = false;
        // The contents save their own typing, when it has ended.
        let saving =
            if let Message::Contents(_) = message { Action::none() } else { self.finish(context) };
        saving.with(self.react(message, context))
    }

    fn react(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Browser(message) => self.browse(message, context),
            Message::Contents(message) => {
                self.contents.update(message, context).map(Message::Contents)
            }
            Message::Compare(message) => {
                self.compare.update(message, context).map(Message::Compare)
            }
            Message::Library(message) => {
                self.library.as_mut().map_or_else(Action::none, |library| {
                    library.update(message, context).map(Message::Library)
                })
            }
            Message::Details(message) => self
                .details
                .update(message, context)
                .on_event(Message::Details, |event| self.after_details(event, context)),

            Message::Created => {
                self.library = None;
                self.tab = DeckTab::Details;
                Action::focus(details::NAME)
            }
            Message::Request(request) => request.into(),
            Message::Key(key) => self.follow_key(key, context),
            Message::Tab(tab) => self.turn_to(tab, context).clearing_error(),
            Message::Mark(mark) => {
                self.mark = Some(mark).filter(|mark| self.mark.as_ref() != Some(mark));
                self.turn_to(DeckTab::Deck, context)
            }
            Message::Apply(changes) => {
                write(context, move |library, deck| library.decks().apply(deck, &changes))
            }
            Message::Fix(kind) => {
                let revision = context.revision;
                let Some(deck) = self.deck else { return Action::none() };
                self.fixing = Fixing::Working;
                worker::with_library(&context.database, move |library| match kind {
                    FixKind::AnyCards => library.decks().repair(deck, false),
                    FixKind::OwnedCards => library.decks().repair(deck, true),
                    FixKind::BuildFromPool => Simulations::new(library).build_from_pool(deck),
                })
                .map(move |repair| Message::Fixed(revision, repair))
                .into()
            }
            Message::Fixed(revision, _)
                if revision != context.revision || matches!(self.fixing, Fixing::No) =>
            {
                Action::none()
            }
            Message::Fixed(_, repair) => {
                self.fixing = repair.clone().map_or(Fixing::No, Fixing::Found);
                repair.map(drop).into()
            }
            Message::WantMissing => {
                let stock = context.open_deck.iter().flat_map(|open| &open.report.stock);
                let wants: Vec<_> = stock
                    .filter(|card| card.missing > 0)
                    .map(|card| {
                        WantedCard::new(
                            CardRef::named(&card.name),
                            card.owned.saturating_add(card.missing),
                        )
                    })
                    .collect();
                let game = context.game().to_owned();
                Action::write(move |library| library.collection().set_wants(&game, &wants))
            }
            Message::Assembled(is_assembled) => write(context, move |library, deck| {
                library.decks().set_assembled(deck, is_assembled)
            }),
            Message::Place(place) => {
                self.contents.put_down().map_or_else(Action::none, |LineKey { card, .. }| {
                    write(context, move |library, deck| {
                        library.decks().set_lineup(deck, Some((&card.name, place.as_deref())))
                    })
                })
            }
            Message::SuggestLineup => {
                write(context, |library, deck| library.decks().set_lineup(deck, None))
            }
        }
    }
}
