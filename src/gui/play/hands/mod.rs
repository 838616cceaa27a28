//! Practice hands: one large or twelve at once, to keep or to send back.

mod side;
mod view;

use std::sync::Arc;

use super::piece;
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::gui::worker;
use crate::lab::{GoodHand, HandChances, HandScore};
use crate::library::fresh_seed;
use crate::model::{Catalogue, Deck, DeckId, Redraw, Result, Row, error};
use crate::referee::Dealer;
use crate::simulation::HandQuery;
use crate::simulation::Simulations;
use crate::table::{self, CardDestination, PieceId, Playtest, SeatId, Table, TableDeck};

const SEAT: SeatId = SeatId::FIRST;
const SHEET: usize = 12;
const DRAWS_SHOWN: usize = 5;

#[derive(Debug, Clone)]
pub enum Message {
    Next,
    Keep,
    Mulligan,
    TakeBack,
    ToggleDraws,
    ToggleSheet,
    /// One hand of the sheet, by itself.
    Enlarge(usize),
    /// The card at this place in the hand, to be replaced or put on the bottom.
    Choose(usize),
    Seat(Option<String>),
    Pile(Option<String>),
    Typed(String),
    AddTyped,
    /// What a good hand is from now on.
    Wants(Vec<String>),
    /// The wants that were typed so have been saved.
    TypedSaved(String),
    Scored(HandQuery, Result<HandScore>),
    PlayOut,
    Leave,
}

pub enum Event {
    /// Take this hand to the free table.
    PlayOut(DeckId, Box<Playtest>),
    Left,
}

/// The decisions made so far.
#[derive(Default)]
struct HandDecisions {
    /// By the mulligans that they took.
    kept: Vec<u32>,
    kept_good: u32,
    mulligans: u32,
}

pub struct HandsScreen {
    /// The deck and the cards as they were when they were last dealt from.
    deck: Arc<Deck>,
    cards: Arc<Catalogue>,
    seat: Option<String>,
    pile: Option<String>,
    dealer: Dealer,
    table_deck: TableDeck,
    hand: Playtest,
    /// In place of the hand, while it is not empty.
    sheet: Vec<Playtest>,
    chosen: Vec<PieceId>,
    shows_draws: bool,
    tally: HandDecisions,
    good: Option<Result<(GoodHand, HandChances)>>,
    /// The conditions to choose from, each a query with its label.
    choices: Vec<(String, String)>,
    typed: String,
    /// The hand that the referee has been asked about, and its answer.
    query: Option<(HandQuery, Option<Result<HandScore>>)>,
}

fn held(table: &Table) -> &[PieceId] {
    &table[table[SEAT].hand].pieces
}

fn rows(table: &Table, context: &Context) -> Vec<Row> {
    held(table).iter().filter_map(|&piece| piece::row_of(&table[piece], context)).collect()
}

impl HandsScreen {
    pub fn new(name: &str, context: &Context) -> Result<Self> {
        let deck = context.decks.iter().find(|(deck, _)| deck.name == name);
        Self::of(
            deck.ok_or_else(|| error!("deck.unknown", name = name, hint = ""))?.0.clone(),
            None,
            None,
            context,
        )
    }

    fn of(
        deck: Arc<Deck>,
        seat: Option<String>,
        pile: Option<String>,
        context: &Context,
    ) -> Result<Self> {
        let dealer = Dealer::new(&deck, &context.cards, seat.as_deref(), pile.as_deref())?;
        let table_deck = TableDeck::new(&deck, &dealer, &context.cards);
        let good = (!deck.good_hand.is_empty()).then(|| {
            let good = GoodHand::parse(&deck.good_hand, &context.cards)?;
            good.chances(&dealer, &context.cards).map(|chances| (good, chances))
        });
        Ok(Self {
            hand: Playtest::new(table_deck.clone(), fresh_seed())?,
            choices: GoodHand::choices(
                &Vec::from_iter(dealer.cards.iter().filter_map(|card| card.row)),
                &context.cards,
            ),
            deck,
            cards: context.cards.clone(),
            seat,
            pile,
            dealer,
            table_deck,
            sheet: Vec::new(),
            chosen: Vec::new(),
            shows_draws: false,
            tally: HandDecisions::default(),
            good,
            typed: String::new(),
            query: None,
        })
    }

    pub fn play_out(&self) -> Event {
        Event::PlayOut(self.deck.id, self.hand.clone().into())
    }

    /// Follows the deck. The hands stay unless they could no longer be dealt from it.
    pub fn refresh(&mut self, context: &Context) -> Action<Message, Event> {
        let deck = context.decks.iter().map(|(deck, _)| deck).find(|deck| deck.id == self.deck.id);
        if let Some(deck) =
            deck.filter(|deck| **deck != self.deck || !Arc::ptr_eq(&self.cards, &context.cards))
        {
            match Self::of(deck.clone(), self.seat.clone(), self.pile.clone(), context) {
                Ok(Self { deck, cards, dealer, table_deck, good, choices, .. })
                    if table_deck == self.table_deck =>
                {
                    self.deck = deck;
                    self.cards = cards;
                    self.dealer = dealer;
                    self.good = good;
                    self.choices = choices;
                }
                Ok(fresh) => *self = fresh,
                Err(error) => {
                    return Action::event(Event::Left).and(Err(error));
                }
            }
        }
        self.ask_the_referee(context)
    }

    fn ask_the_referee(&mut self, context: &Context) -> Action<Message, Event> {
        let table = self.hand.table();
        let is_refereed =
            context.ruleset.is_some() && context.legal_decks().any(|name| *name == self.deck.name);
        if !is_refereed || !self.sheet.is_empty() {
            self.query = None;
            return Action::none();
        }
        let query = HandQuery {
            deck: self.deck.name.clone(),
            hand: held(table)
                .iter()
                .filter_map(|&piece| table[piece].card.as_ref()?.printing)
                .collect(),
            seat: self.dealer.seat,
            may_mulligan: table.may_mulligan(SEAT).is_ok(),
            seed: self.hand.saved().header.seed,
            games: context.budgets.games_to_score_a_hand,
        };
        if self.query.as_ref().is_some_and(|(asked, _)| *asked == query) {
            return Action::none();
        }
        self.query = Some((query.clone(), None));
        let asked = query.clone();
        worker::with_library(&context.database, move |library| {
            Simulations::new(library).score_hand(&query)
        })
        .map(move |score| Message::Scored(asked.clone(), score))
        .into()
    }

    fn is_good(&self, table: &Table, context: &Context) -> Option<bool> {
        Some(self.good.as_ref()?.as_ref().ok()?.0.is_met_by(&rows(table, context), &context.cards))
    }

    pub fn message_for(&self, key: Shortcut) -> Option<Message> {
        Some(match key {
            Shortcut::Space | Shortcut::Letter('n') => Message::Next,
            Shortcut::Letter('t') => Message::ToggleSheet,
            Shortcut::Escape if !self.sheet.is_empty() => Message::ToggleSheet,
            _ if !self.sheet.is_empty() => return None,
            Shortcut::Letter('k') => Message::Keep,
            Shortcut::Letter('m') => Message::Mulligan,
            Shortcut::Letter('d') => Message::ToggleDraws,
            Shortcut::Letter(digit) => Message::Choose((digit.to_digit(10)? as usize + 9) % 10),
            Shortcut::TakeBack => Message::TakeBack,
            Shortcut::Enter => Message::PlayOut,
            _ => return None,
        })
    }

    fn deal(&mut self, hands: usize) -> Result<()> {
        let deal = |_| Playtest::new(self.table_deck.clone(), fresh_seed());
        self.sheet = (0..hands).map(deal).collect::<Result<_>>()?;
        self.hand = deal(0)?;
        self.chosen.clear();
        Ok(())
    }

    fn keep(&mut self, context: &Context) -> Result<()> {
        let table = self.hand.table();
        if let owed @ 1.. = table.owed(SEAT) {
            return Err(error!("hands.owes", n = owed));
        }
        let mulligans = table[SEAT].mulligans as usize;
        self.tally.kept_good += u32::from(self.is_good(table, context) == Some(true));
        self.tally.kept.resize(self.tally.kept.len().max(mulligans + 1), 0);
        self.tally.kept[mulligans] += 1;
        self.deal(0)
    }

    fn choose(&mut self, at: usize) -> Result<()> {
        let table = self.hand.table();
        let Some(&piece) = held(table).get(at) else { return Ok(()) };
        if table.owed(SEAT) > 0 {
            return self.hand.act(
                SEAT,
                table::TableAction::Move(vec![piece], CardDestination::Bottom(table[SEAT].deck)),
            );
        }
        let is_choosing = table.redraw(SEAT) == Redraw::Replace && table.may_mulligan(SEAT).is_ok();
        if self.chosen.extract_if(.., |other| *other == piece).count() == 0 && is_choosing {
            self.chosen.push(piece);
        }
        Ok(())
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let clears_error = !matches!(message, Message::Scored(..));
        let action =
            self.react(message, context).unwrap_or_else(|error| Action::none().and(Err(error)));
        Action { clears_error, ..action }.with(self.ask_the_referee(context))
    }

    fn save_wants(&self, wants: Vec<String>, then: Option<Message>) -> Action<Message, Event> {
        let deck = self.deck.id;
        Action::write_then(
            move |library| library.decks().set_good_hand(deck, &wants),
            |done| then.filter(|_| done.is_ok()),
        )
    }

    fn react(&mut self, message: Message, context: &Context) -> Result<Action<Message, Event>> {
        match message {
            Message::Next => self.deal(self.sheet.len())?,
            Message::Keep => self.keep(context)?,
            Message::Mulligan => {
                self.hand.act(SEAT, table::TableAction::Mulligan(self.chosen.clone()))?;
                self.chosen.clear();
                self.tally.mulligans += 1;
            }
            Message::TakeBack if self.hand.can_take_back() => {
                let before = self.hand.table()[SEAT].mulligans;
                self.hand.take_back()?;
                self.tally.mulligans -= before - self.hand.table()[SEAT].mulligans;
            }
            Message::ToggleDraws => self.shows_draws ^= true,
            Message::ToggleSheet if self.sheet.is_empty() => self.deal(SHEET)?,
            Message::ToggleSheet => self.sheet.clear(),
            Message::Enlarge(at) => {
                if let Some(hand) = std::mem::take(&mut self.sheet).into_iter().nth(at) {
                    self.hand = hand;
                }
            }
            Message::Choose(at) => self.choose(at)?,
            Message::Seat(seat) => {
                *self = Self::of(self.deck.clone(), seat, self.pile.clone(), context)?;
            }
            Message::Pile(pile) => {
                *self = Self::of(self.deck.clone(), self.seat.clone(), pile, context)?;
            }
            Message::Typed(typed) => self.typed = typed,
            Message::AddTyped if self.typed.trim().is_empty() => return Ok(Action::unfocus()),
            Message::AddTyped => {
                let wants = self.deck.good_hand.iter().chain([&self.typed]).cloned().collect();
                return Ok(self.save_wants(wants, Some(Message::TypedSaved(self.typed.clone()))));
            }
            Message::Wants(wants) => return Ok(self.save_wants(wants, None)),
            // The box keeps the focus, and the next condition may be in it already.
            Message::TypedSaved(saved) if saved == self.typed => self.typed.clear(),
            Message::TypedSaved(_) => {}
            Message::Scored(query, score) => {
                if let Some((_, answer)) = self.query.as_mut().filter(|(asked, _)| *asked == query)
                {
                    *answer = Some(score);
                }
            }
            Message::TakeBack => {}
            Message::PlayOut => return Ok(Action::event(self.play_out())),
            Message::Leave => return Ok(Action::event(Event::Left)),
        }
        Ok(Action::none())
    }
}
