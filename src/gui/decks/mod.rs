//! The deck builder.

mod details;
mod findings;
mod glance;
mod lineup;
mod listing;

use iced::widget::{column, container, row};
use iced::{Element, Fill, FillPortion};

use super::action::{Action, Key, Request};
use super::browser::{self, Browser};
use super::dialog::{Export, ImportKind};
use super::look::icon::icon;
use super::look::style::{self, GAP};
use super::look::{
    Tone, bar, empty, panel, picker, pile, primary, scroll, secondary, small, spring, tabs, toned,
};
use super::shelf::Shelf;
use super::worker;
use crate::games;
use crate::lab::Glance;
use crate::library::{Contest, DeckReport, Library};
use crate::model::{CardRef, DeckChange, Result, Row, Text, tr};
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
    Fixed(i64, Result<Repair>),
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
    report: Option<DeckReport>,
    /// Why the referee would refuse the deck, though it is legal.
    unplayable: Option<Text>,
    glance: Glance,
    details: details::Details,
    tab: Tab,
    add_to: Option<String>,
    /// A card of the deck that was clicked, in place of the one chosen in the search.
    looking: Option<CardRef>,
    marked: Vec<String>,
    fixing: Fixing,
    showing_lineup: bool,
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
    pub fn refresh(&mut self, shelf: &Shelf) -> Result<()> {
        self.browser.refresh(shelf);
        let before = self.report.take().map(|report| report.deck);
        self.report = (!shelf.memory.deck.is_empty())
            .then(|| shelf.library.deck_report(&shelf.memory.deck))
            .transpose()?;
        self.fixing = Fixing::No;
        let Some(DeckReport { deck, .. }) = &self.report else { return Ok(()) };
        if before.as_ref().is_none_or(|before| before.name != deck.name) {
            self.looking = None;
            self.marked = Vec::new();
        }
        self.unplayable = shelf.library.unplayable(deck)?;
        self.glance = Glance::of(deck, &shelf.cards);
        self.details.refresh(before.as_ref(), deck, shelf)
    }

    /// The card whose face is shown, and which the keys add or remove.
    fn card(&self, shelf: &Shelf) -> Option<CardRef> {
        self.looking.clone().or_else(|| self.browser.chosen().map(|row| shelf.cards.pin(row)))
    }

    pub fn key(&mut self, key: Key, shelf: &mut Shelf) -> Action<Message> {
        let (library, deck, section) = (&shelf.library, &shelf.memory.deck, self.add_to.as_deref());
        match (key, self.card(shelf)) {
            (Key::New, _) => {
                let created = library
                    .free_deck_name(&tr!("window.new-deck"))
                    .and_then(|name| Ok((library.create_deck(shelf.game(), &name)?, name)));
                self.tab = Tab::Details;
                Action::focus(details::NAME).and(created.map(|(done, name)| {
                    shelf.memory.deck = name;
                    done
                }))
            }
            (Key::Copies(1..), Some(card)) => library.add_to_deck(deck, &card, 1, section).into(),
            (Key::Copies(_), Some(card)) => {
                library.remove_from_deck(deck, &card, 1, section).into()
            }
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
                let taken = matches!(message, browser::Message::Take(_));
                self.looking.take_if(|_| !matches!(message, browser::Message::Scroll(_)));
                self.browser.update(message, shelf);
                if taken {
                    // The text stays selected: Enter adds another copy, and typing starts afresh.
                    return Action {
                        task: self.browser.key(Key::Find, shelf).task,
                        ..self.key(Key::Copies(1), shelf)
                    };
                }
            }
            Message::Details(message) => {
                let renaming = matches!(message, details::Message::Rename);
                let action = self.details.update(message, shelf).map(Message::Details);
                if renaming && matches!(action.report, Some(Ok(_))) {
                    self.tab = Tab::Check;
                    return Action { task: self.browser.key(Key::Find, shelf).task, ..action };
                }
                return action;
            }
            Message::Request(request) => return request.into(),
            Message::Key(key) => return self.key(key, shelf),
            Message::Tab(tab) => (self.tab, self.fixing) = (tab, Fixing::No),
            Message::AddTo(section) => self.add_to = section,
            Message::Look(card) => self.looking = Some(card),
            Message::Mark(cards) => {
                self.looking = cards.first().map(|name| Library::identify(&shelf.cards, name));
                self.marked = cards;
            }
            Message::Apply(changes) => return shelf.library.apply_to_deck(&deck, &changes).into(),
            Message::Fix { owned } => {
                let revision = shelf.revision();
                self.fixing = Fixing::Working;
                return worker::with_library(shelf.library.path(), move |library| {
                    library.repair(&deck, owned)
                })
                .map(move |repair| Message::Fixed(revision, repair))
                .into();
            }
            Message::Fixed(revision, _)
                if revision != shelf.revision() || matches!(self.fixing, Fixing::No) => {}
            Message::Fixed(_, repair) => {
                self.fixing = repair.clone().map_or(Fixing::No, Fixing::Found);
                return repair.map(drop).into();
            }
            Message::WantMissing => {
                let short = self
                    .report
                    .iter()
                    .flat_map(|report| &report.stock)
                    .filter(|card| card.missing > 0);
                return shelf
                    .library
                    .set_wants(
                        shelf.game(),
                        &short
                            .map(|card| {
                                (card.name.clone(), card.owned.saturating_add(card.missing))
                            })
                            .collect::<Vec<_>>(),
                    )
                    .into();
            }
            Message::ShowLineup(shown) => self.showing_lineup = shown,
            Message::Place(place) => {
                return self.looking.take().map_or_else(Action::none, |card| {
                    shelf.library.set_lineup(&deck, Some((&card.name, place.as_deref()))).into()
                });
            }
            Message::SuggestLineup => return shelf.library.set_lineup(&deck, None).into(),
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let new = || secondary(tr!("window.new"), Message::Key(Key::New));
        let import =
            || secondary(tr!("window.import"), Message::Request(Request::Import(ImportKind::Deck)));
        let Some(report) = &self.report else {
            return empty(tr!("window.no-decks"), [new().into(), import().into()]);
        };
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
            Tab::Glance => glance::view(&self.glance),
            Tab::Details => self.details.view(deck).map(Message::Details),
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
