//! A trade in the making, and those that have been made.

mod view;

use super::{boxes, load};
use crate::exchange::collection::TradeList;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::{ImportKind, TheirList, WindowRequest};
use crate::gui::widget::list::VirtualList;
use crate::input::QuickEntry;
use crate::library::{AgreedTrade, GivenCopies};
use crate::model::{CardCopies, Error, HoldingField, Money, Problem, Result, Trade};
use crate::query::Reach;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TradeSide {
    Get,
    Give,
}

impl TradeSide {
    /// The other person's list that fills this side.
    fn their_list(self) -> TradeList {
        match self {
            Self::Get => TradeList::Spares,
            Self::Give => TradeList::Wants,
        }
    }

    fn box_id(self) -> &'static str {
        match self {
            Self::Get => "trade-get",
            Self::Give => "trade-give",
        }
    }
}

#[derive(Debug, Clone)]
pub enum Message {
    Side(TradeSide, SideMessage),
    Partner(String),
    Paid(String),
    Received(String),
    Location(boxes::Message),
    Record,
    /// It could not be recorded, and the status line says why.
    Refused,
    Clear,
    History(Result<Vec<Trade>>),
}

#[derive(Debug, Clone)]
pub enum SideMessage {
    OpenList,
    Tick(usize, bool),
    TickAll(bool),
    Copies(usize, u32),
    Typed(String),
    /// The candidate at this place.
    Add(usize),
}

struct TradeLine {
    given: GivenCopies,
    is_ticked: bool,
    /// One printing is wanted, and their list does not say which this is.
    is_unsure: bool,
}

impl TradeLine {
    fn new(copies: CardCopies, is_ticked: bool) -> Self {
        Self { given: GivenCopies { copies, holding: None }, is_ticked, is_unsure: false }
    }
}

#[derive(Default)]
struct SideOfTrade {
    lines: Vec<TradeLine>,
    /// How many lines their list had, once one has been read.
    cards_listed: Option<usize>,
    problems: Vec<Problem>,
    typed: String,
    reading: QuickEntry,
    error: Option<Error>,
    list: VirtualList,
}

impl SideOfTrade {
    fn ticked(&self) -> impl Iterator<Item = &GivenCopies> {
        self.lines.iter().filter(|line| line.is_ticked).map(|line| &line.given)
    }

    fn read(&mut self, side: TradeSide, context: &Context) {
        let read = QuickEntry::read(&self.typed, context.search(Reach::Names), &Default::default());
        self.error = read.as_ref().err().cloned();
        self.reading = read.unwrap_or_default();
        if side == TradeSide::Give {
            self.reading.candidates.retain(|row| context.owned[row.index()] > 0);
        }
    }

    fn add(&mut self, choice: usize, context: &Context) {
        let Some(&row) = self.reading.candidates.get(choice) else { return };
        let Ok(quantity @ 1..) = u32::try_from(self.reading.change) else { return };
        let card = context.cards.reference(row);
        match self
            .lines
            .iter_mut()
            .find(|line| line.given.copies.card == card && line.given.holding.is_none())
        {
            Some(line) => {
                let before = if line.is_ticked { line.given.copies.quantity } else { 0 };
                line.given.copies.quantity = before.saturating_add(quantity);
                line.is_ticked = true;
            }
            None => self.lines.insert(0, TradeLine::new(CardCopies { card, quantity }, true)),
        }
        self.typed.clear();
        self.reading = QuickEntry::default();
    }

    fn update(
        &mut self,
        side: TradeSide,
        message: SideMessage,
        context: &Context,
    ) -> Action<Message> {
        match message {
            SideMessage::OpenList => {
                return WindowRequest::Import(ImportKind::TheirList(side.their_list())).into();
            }
            SideMessage::Tick(at, is_ticked) => {
                if let Some(line) = self.lines.get_mut(at) {
                    line.is_ticked = is_ticked;
                }
            }
            SideMessage::TickAll(is_ticked) => {
                for line in &mut self.lines {
                    line.is_ticked = is_ticked;
                }
            }
            SideMessage::Copies(at, copies) => {
                if let Some(line) = self.lines.get_mut(at) {
                    line.given.copies.quantity = copies;
                    line.is_ticked = true;
                }
            }
            SideMessage::Typed(typed) => {
                self.typed = typed;
                self.read(side, context);
            }
            SideMessage::Add(choice) => {
                self.add(choice, context);
                return Action::focus_at_end(side.box_id());
            }
        }
        Action::none()
    }
}

#[derive(Default)]
pub struct TradePane {
    get: SideOfTrade,
    give: SideOfTrade,
    partner: String,
    paid: String,
    received: String,
    location: String,
    open_list: Option<HoldingField>,
    /// A second click must not record it again.
    is_recording: bool,
    history: Vec<Trade>,
}

impl TradePane {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        // The rows of the candidates may be those of another catalogue.
        self.get.read(TradeSide::Get, context);
        self.give.read(TradeSide::Give, context);
        load(context, |library, game| library.collection().trades(game), Message::History)
    }

    /// The list that is likeliest to be dropped next.
    pub fn awaited_list(&self) -> TradeList {
        if self.get.cards_listed.is_some() { TradeList::Wants } else { TradeList::Spares }
    }

    pub fn sell(&mut self, copies: Vec<GivenCopies>) {
        let holdings: std::collections::BTreeSet<_> =
            copies.iter().filter_map(|given| given.holding).collect();
        self.give.lines.retain(|line| line.given.holding.is_none_or(|id| !holdings.contains(&id)));
        let lines =
            copies.into_iter().map(|given| TradeLine { given, is_ticked: true, is_unsure: false });
        self.give.lines.splice(..0, lines);
    }

    /// What has been ticked stays.
    pub fn take_list(&mut self, TheirList { list, matches, cards_listed, problems }: TheirList) {
        let side = if list == TradeList::Spares { &mut self.get } else { &mut self.give };
        side.lines.retain(|line| line.is_ticked);
        let sure = matches.sure.into_iter().map(|copies| TradeLine::new(copies, false));
        let unsure = matches
            .unsure
            .into_iter()
            .map(|copies| TradeLine { is_unsure: true, ..TradeLine::new(copies, false) });
        let ticked: std::collections::BTreeSet<_> =
            side.ticked().map(|given| given.copies.card.clone()).collect();
        side.lines
            .extend(sure.chain(unsure).filter(|line| !ticked.contains(&line.given.copies.card)));
        side.cards_listed = Some(cards_listed);
        side.problems = problems;
    }

    fn agreed(&self) -> Result<AgreedTrade> {
        Ok(AgreedTrade {
            made_on: jiff::ZonedDateTime::now().date(),
            partner: self.partner.clone(),
            give: self.give.ticked().cloned().collect(),
            get: self.get.ticked().map(|given| given.copies.clone()).collect(),
            paid: Money::parse_optional(&self.paid)?,
            received: Money::parse_optional(&self.received)?,
            location: self.location.clone(),
        })
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Side(side @ TradeSide::Get, message) => {
                return self.get.update(side, message, context);
            }
            Message::Side(side @ TradeSide::Give, message) => {
                return self.give.update(side, message, context);
            }
            Message::Partner(typed) => self.partner = typed,
            Message::Paid(typed) => self.paid = typed,
            Message::Received(typed) => self.received = typed,
            Message::Location(boxes::Message::Typed(_, typed)) => {
                self.location = typed;
                self.open_list = None;
            }
            Message::Location(boxes::Message::List(field)) => self.open_list = field,
            Message::Record if self.is_recording => {}
            Message::Record => {
                let game = context.game().clone();
                let agreed = self.agreed();
                self.is_recording = true;
                return Action::write_then(
                    move |library| library.collection().record_trade(&game, &agreed?),
                    |done| Some(if done.is_ok() { Message::Clear } else { Message::Refused }),
                );
            }
            Message::Refused => self.is_recording = false,
            Message::Clear => {
                *self = Self { history: std::mem::take(&mut self.history), ..Self::default() }
            }
            Message::History(trades) => return trades.map(|trades| self.history = trades).into(),
        }
        Action::none()
    }
}
