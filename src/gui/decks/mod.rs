//! The deck builder.

pub(super) mod details;
mod findings;
mod glance;
mod lineup;
mod listing;

use iced::widget::{column, container, row};
use iced::{Element, Fill, FillPortion};

use super::action::{Action, Key};
use super::browser::{self, Browser};
use super::keeper::Reply;
use super::look::icon::icon;
use super::look::style::{self, GAP};
use super::look::{
    Tone, bar, empty, panel, picker, pile, primary, scroll, secondary, small, spring, tabs, toned,
};
use super::request::{Export, ImportKind, Request};
use super::shelf::Shelf;
use super::worker;
use crate::games;

use crate::library::{Change, Contest, Library, Revision};
use crate::model::{CardRef, DeckChange, DeckId, Result, Row, Text, tr};
use crate::rules::{Repair, Status};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Check,
    Glance,
    Details,
    History,
}

#[derive(Debug, Clone)]
pub enum Message {
    Browser(browser::Message),
    Details(details::Message),
    Request(Request),
    Key(Key),
    Tab(Tab),
    /// The section that added cards go to; none lets each card find its own.
    AddTo(Option<String>),
    Look(CardRef),
    /// Mark the cards that a fault is about.
    Mark(Vec<String>),
    Apply(Vec<DeckChange>),
    Fix {
        owned: bool,
    },
    Created,
    Fixed(Revision, Result<Repair>),
    WantMissing,
    ShowLineup(bool),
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

#[derive(Default)]
pub struct Decks {
    browser: Browser,
    /// The deck that the rest is about.
    deck: Option<DeckId>,
    details: details::Details,
    tab: Tab,
    add_to: Option<String>,
    /// A card of the deck that was clicked, in place of the one chosen in the search.
    looking: Option<CardRef>,
    marked: Vec<String>,
    fixing: Fixing,
    showing_lineup: bool,
}

/// Changes the open deck, whose name `work` is given.
fn write<M: Send + 'static>(
    shelf: &Shelf,
    work: impl FnOnce(&Library, &str) -> Result<Change> + Send + 'static,
) -> Action<M> {
    let deck = shelf.memory.deck.clone();
    Action::write(move |library| work(library, &deck))
}

/// Makes a deck under the first free name like `name`, and opens it.
fn create<M: Send + 'static>(
    name: String,
    then: Option<M>,
    work: impl FnOnce(&Library, &str) -> Result<Change> + Send + 'static,
) -> Action<M> {
    Action::errand(move |desk| {
        let created = desk.library().free_deck_name(&name).and_then(|name| {
            let what = desk.write(|library| work(library, &name))?;
            desk.open_deck(&name).map(|()| what)
        });
        Reply { message: then.filter(|_| created.is_ok()), report: Some(created) }
    })
}

pub fn tone(status: Status) -> Tone {
    match status {
        Status::Legal => Tone::Good,
        Status::Illegal => Tone::Bad,
        Status::CannotTell => Tone::Warn,
        Status::NoRules => Tone::Muted,
    }
}

pub use findings::{changes, verdict};

impl Decks {
    pub fn refresh(&mut self, shelf: &Shelf) -> Action<Message> {
        self.browser.refresh(shelf);
        self.fixing = Fixing::No;
        let deck = shelf.deck().map(|deck| deck.id);
        if std::mem::replace(&mut self.deck, deck) != deck {
            self.looking = None;
            self.marked.clear();
        }
        self.details.refresh(shelf);
        self.load_history(shelf)
    }

    fn load_history(&self, shelf: &Shelf) -> Action<Message> {
        if self.tab == Tab::History {
            details::Details::load_history(shelf).map(Message::Details)
        } else {
            Action::none()
        }
    }

    /// The card whose face is shown, and which the keys add or remove.
    fn card(&self, shelf: &Shelf) -> Option<CardRef> {
        self.looking.clone().or_else(|| {
            self.browser.chosen().map(|row| match shelf.cards.reprints(row) {
                [_] => shelf.cards.any_printing(row),
                _ => shelf.cards.pin(row),
            })
        })
    }

    pub fn shows_unsaved_words(&self, shelf: &Shelf) -> bool {
        self.tab == Tab::Details && shelf.deck().is_some_and(|deck| self.details.differs_from(deck))
    }

    pub fn key(&mut self, key: Key, shelf: &mut Shelf) -> Action<Message> {
        let (game, section) = (shelf.game().to_owned(), self.add_to.clone());
        match (key, self.card(shelf)) {
            (Key::New, _) => {
                create(tr!("window.new-deck"), Some(Message::Created), move |library, name| {
                    library.create_deck(&game, name)
                })
            }
            (Key::Copies(1..), Some(card)) => write(shelf, move |library, deck| {
                library.add_to_deck(deck, &card, 1, section.as_deref())
            }),
            (Key::Copies(_), Some(card)) => write(shelf, move |library, deck| {
                library.remove_from_deck(deck, &card, 1, section.as_deref())
            }),
            (Key::Edit, _) => {
                let mut choices = [None].into_iter().chain(
                    shelf.cards.game.sections.iter().map(|section| Some(section.id.clone())),
                );
                self.add_to = choices
                    .find(|choice| *choice == self.add_to)
                    .and_then(|_| choices.next().flatten());
                Action::none()
            }
            (key, _) => {
                self.looking = None;
                self.browser.key(key, shelf)
            }
        }
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        let deck = shelf.memory.deck.clone();
        match message {
            Message::Browser(message) => {
                self.looking.take_if(|_| !matches!(message, browser::Message::Scroll(_)));
                self.browser.update(message.clone(), shelf);
                // The text stays selected: Enter adds another copy, and typing starts afresh.
                return match message {
                    browser::Message::Take(None) => self.key(Key::Copies(1), shelf),
                    browser::Message::Take(Some(_)) => {
                        self.browser.key(Key::Find, shelf).with(self.key(Key::Copies(1), shelf))
                    }
                    _ => Action::none(),
                };
            }
            Message::Details(message) => {
                let is_named = matches!(message, details::Message::Saved { then_build: true, .. });
                let action = self.details.update(message, shelf).map(Message::Details);
                if !is_named {
                    return action;
                }
                self.tab = Tab::Check;
                return action.with(self.browser.key(Key::Find, shelf));
            }
            Message::Created => {
                self.tab = Tab::Details;
                return Action::focus(details::NAME);
            }
            Message::Request(request) => return request.into(),
            Message::Key(key) => return self.key(key, shelf),
            Message::Tab(tab) => {
                self.tab = tab;
                self.fixing = Fixing::No;
                return self.load_history(shelf);
            }
            Message::AddTo(section) => self.add_to = section,
            Message::Look(card) => self.looking = Some(card),
            Message::Mark(cards) => {
                self.looking = cards.first().map(|name| Library::identify(&shelf.cards, name));
                self.marked = cards;
            }
            Message::Apply(changes) => {
                return write(shelf, move |library, deck| library.apply_to_deck(deck, &changes));
            }
            Message::Fix { owned } => {
                let revision = shelf.revision;
                self.fixing = Fixing::Working;
                return worker::with_library(shelf.database.as_path(), move |library| {
                    library.repair(&deck, owned)
                })
                .map(move |repair| Message::Fixed(revision, repair))
                .into();
            }
            Message::Fixed(revision, _)
                if revision != shelf.revision || matches!(self.fixing, Fixing::No) => {}
            Message::Fixed(_, repair) => {
                self.fixing = repair.clone().map_or(Fixing::No, Fixing::Found);
                return repair.map(drop).into();
            }
            Message::WantMissing => {
                let stock = shelf.open_deck.iter().flat_map(|open| &open.report.stock);
                let wants: Vec<_> = stock
                    .filter(|card| card.missing > 0)
                    .map(|card| (card.name.clone(), card.owned.saturating_add(card.missing)))
                    .collect();
                let game = shelf.game().to_owned();
                return Action::write(move |library| library.set_wants(&game, &wants));
            }
            Message::ShowLineup(shown) => self.showing_lineup = shown,
            Message::Place(place) => {
                return self.looking.take().map_or_else(Action::none, |card| {
                    write(shelf, move |library, deck| {
                        library.set_lineup(deck, Some((&card.name, place.as_deref())))
                    })
                });
            }
            Message::SuggestLineup => {
                return write(shelf, |library, deck| library.set_lineup(deck, None));
            }
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let new = || secondary(tr!("window.new"), Message::Key(Key::New));
        let import =
            || secondary(tr!("window.import"), Message::Request(Request::Import(ImportKind::Deck)));
        let Some(open) = &shelf.open_deck else {
            return empty(tr!("window.no-decks"), [new().into(), import().into()]);
        };
        let report = &open.report;
        let (deck, status, ruleset) =
            (&report.deck, report.verdict.status, games::ruleset(&shelf.cards.game));
        let goldfish = ruleset.as_ref().map(|_| {
            secondary(
                tr!("window.goldfish"),
                Message::Request(Request::Play(Contest::against_goldfish(&deck.name))),
            )
        });
        let summary = column![
            bar![
                icon(super::look::icon::Icon::for_tone(tone(status)), tone(status)),
                toned(Text::from(status), tone(status)).font(style::bold())
            ]
            .spacing(4),
            small(Text::list([
                tr!("window.n-cards", n = deck.copies()),
                tr!("deck.missing", n = report.missing())
            ]))
            .wrapping(iced::widget::text::Wrapping::None),
        ];
        let header = bar![
            picker(shelf.deck_choices(), &deck.name, |name| Message::Request(Request::OpenDeck(
                name
            )))
            .bold()
            .width(230),
            summary,
            spring(),
            new(),
            import(),
            secondary(
                tr!("window.export"),
                Message::Request(Request::Export(Export::Deck(deck.name.clone())))
            ),
            goldfish,
            primary(tr!("window.draw"), Message::Request(Request::Deal(deck.name.clone()))),
        ];
        let in_deck = move |row: Row| {
            deck.lines
                .iter()
                .filter(|line| {
                    line.card.name == shelf.cards.name(row) && line.row(&shelf.cards) == Some(row)
                })
                .map(|line| line.quantity)
                .sum()
        };
        let has_lineup =
            ruleset.as_ref().is_some_and(|ruleset| ruleset.description().lineup.is_some());
        let left = if let Some(ruleset) = ruleset.filter(|_| self.showing_lineup && has_lineup) {
            lineup::view(&*ruleset, deck, self.looking.as_ref(), shelf)
        } else {
            self.browser.view(shelf, Some(Box::new(in_deck))).map(Message::Browser)
        };
        let modes = has_lineup.then(|| {
            tabs(
                [(false, tr!("window.cards")), (true, tr!("window.lineup"))],
                self.showing_lineup,
                Message::ShowLineup,
            )
        });
        let names = [
            (Tab::Check, tr!("window.check")),
            (Tab::Glance, tr!("window.glance")),
            (Tab::Details, tr!("window.details")),
            (Tab::History, tr!("window.history")),
        ];
        let side = match self.tab {
            Tab::Check => findings::view(self, report, shelf),
            Tab::Glance => glance::view(&open.glance),
            Tab::Details => self.details.view(open).map(Message::Details),
            Tab::History => self.details.history(shelf).map(Message::Details),
        };
        let panes = row![
            panel(column![container(modes), left].spacing(if has_lineup { 6 } else { 0 }))
                .width(FillPortion(6))
                .height(Fill),
            panel(listing::view(self, report, shelf)).width(FillPortion(7)).height(Fill),
            panel(pile![tabs(names, self.tab, Message::Tab), scroll(side)])
                .width(shelf.memory.pane() - 14.0)
                .height(Fill),
        ];
        pile![header, panes.spacing(GAP)].into()
    }
}
