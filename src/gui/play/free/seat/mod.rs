//! One seat at the free table. It knows only what it has been sent.

pub(in crate::gui) mod command;
mod field;
mod menu;
mod run_command;
mod side;
mod view;
mod zones;
mod zoom;

use self::command::{TableCommand, TablePrompt};
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::gui::play::piece;
use crate::host::{DrawQuestion, LogUpdate, TableIntent, TableSeatView};
use crate::model::{Result, Row, Text};
use crate::table::{self, CardDestination, PieceId, Position, SeatId, Table, ZoneId};

const ANSWER: &str = "answer";
const FILTER: &str = "pile-filter";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableMenu {
    /// For the selected cards, beside this one.
    Cards(PieceId),
    Pile(ZoneId),
    /// At a place in play, or else under its button.
    Table(Option<Position>),
    Decks,
}

#[derive(Debug, Clone)]
pub enum Message {
    Do(TableCommand),
    Act(table::TableAction),
    /// A card has been pressed.
    Press(PieceId),
    Select(Vec<PieceId>),
    Menu(Option<TableMenu>),
    /// Lay out a pile that is face up, or put away whichever is laid out.
    Open(Option<ZoneId>),
    Filter(String),
    Typed(String),
    Answer,
    Cancel,
    /// Seat the deck of this name opposite.
    Join(String),
    Odds(side::Message),
    Zoom(zoom::AreaZoom),
    Leave,
}

pub enum Event {
    Wants(Vec<TableIntent>),
    Left,
}

/// A pile whose cards are laid out.
struct OpenPile {
    pub zone: ZoneId,
    /// With no list, all of it.
    pub looked_at: Option<Vec<PieceId>>,
    pub filter: String,
}

impl OpenPile {
    pub fn whole(zone: ZoneId) -> Self {
        Self { zone, looked_at: None, filter: String::new() }
    }
}

/// What to do once the host has accepted the answer to a question.
enum AfterAnswer {
    Close,
    LayOutTop(ZoneId, usize),
}

#[derive(Clone, Copy)]
enum CardLink {
    Attach,
    Point,
}

pub struct TableSeatScreen {
    /// The seat at the near edge, and all that it knows.
    pub seat: SeatId,
    view: Table,
    log: Vec<Text>,
    search: Option<ZoneId>,
    can_take_back: bool,
    can_redo: bool,
    hides_hands: bool,
    /// The other seats are at other computers.
    pub is_online: bool,
    /// What the message that is being handled has asked of the host so far.
    intents: Vec<TableIntent>,
    after_answer: Option<AfterAnswer>,
    odds_asked: Option<DrawQuestion>,
    selected: Vec<PieceId>,
    /// The pile that the keys act on, if not the seat's deck.
    pile: Option<ZoneId>,
    /// It was chosen by opening its menu, and only for as long as that takes.
    is_pile_borrowed: bool,
    open: Option<OpenPile>,
    menu: Option<TableMenu>,
    question: Option<(TablePrompt, String)>,
    /// Cards that wait for another to be chosen.
    linking: Option<(CardLink, Vec<PieceId>)>,
    zoom: zoom::AreaZoom,
    /// The name of the counters that were last put on a card.
    counter: String,
    odds: side::DrawOdds,
    gesture: field::PointerAction,
}

impl TableSeatScreen {
    pub fn new(log: LogUpdate<Text>, view: TableSeatView, context: &Context) -> Self {
        let mut screen = Self {
            seat: view.seat,
            view: view.table.clone(),
            log: Vec::new(),
            search: None,
            can_take_back: false,
            can_redo: false,
            hides_hands: false,
            is_online: false,
            intents: Vec::new(),
            after_answer: None,
            odds_asked: None,
            selected: Vec::new(),
            pile: None,
            is_pile_borrowed: false,
            open: None,
            menu: None,
            question: None,
            linking: None,
            zoom: zoom::AreaZoom::default(),
            counter: String::new(),
            odds: side::DrawOdds::default(),
            gesture: field::PointerAction::default(),
        };
        screen.show(log, view, context);
        screen
    }

    pub fn show(&mut self, log: LogUpdate<Text>, view: TableSeatView, context: &Context) {
        log.apply_to(&mut self.log);
        self.odds.show(&view, &context.cards);
        if !view.table.has_all_of(&self.view) {
            // Another player's take-back may remove what is being worked on here.
            self.menu = None;
            self.linking = None;
            self.open = None;
            self.pile = None;
            self.after_answer = None;
        }
        self.view = view.table;
        self.view.link(&context.cards);
        self.search = view.search;
        self.can_take_back = view.can_take_back;
        self.can_redo = view.can_redo;
        self.hides_hands = view.hides_hands;

        if let Some(after) = self.after_answer.take() {
            self.question = None;
            if let AfterAnswer::LayOutTop(zone, count) = after {
                let looked_at = self.view.top(zone, count);
                self.selected = Vec::from_iter(looked_at.first().copied());
                self.open = Some(OpenPile { looked_at: Some(looked_at), ..OpenPile::whole(zone) });
            }
        }
        // Also after a take-back: the pile's order is known again, so it must be shuffled again.
        if let Some(zone) = self.search
            && self.open.as_ref().is_none_or(|open| open.zone != zone)
        {
            self.open = Some(OpenPile::whole(zone));
        }
        self.deselect_what_is_out_of_sight();
    }

    /// A bad answer stays in its box, to be mended.
    pub fn note_refusal(&mut self) {
        self.after_answer = None;
    }

    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        piece::row_of(&self.view[*self.selected.first()?], context)
    }

    fn pile(&self) -> ZoneId {
        self.pile.unwrap_or(self.view[self.seat].deck)
    }

    pub fn has_the_turn(&self) -> bool {
        self.has_two_sides() && self.view.turn() > 0 && self.view.active() == self.seat
    }

    fn has_two_sides(&self) -> bool {
        self.view.seats().count() > 1
    }

    fn deselect_what_is_out_of_sight(&mut self) {
        let in_sight = self.rows().concat();
        self.selected.retain(|piece| in_sight.contains(piece));
    }

    /// The cards of the pile that is laid out, from its top down.
    fn laid_out(&self) -> Vec<PieceId> {
        let Some(OpenPile { zone, looked_at, filter }) = &self.open else { return Vec::new() };
        let filter = crate::model::fold(filter);
        let is_named = |piece: &PieceId| {
            self.view[*piece]
                .card
                .as_ref()
                .is_some_and(|card| crate::model::fold(card.name.get()).contains(&filter))
        };
        let is_looked_at =
            |piece: &PieceId| looked_at.as_ref().is_none_or(|pieces| pieces.contains(piece));
        self.view
            .top(*zone, usize::MAX)
            .into_iter()
            .take_while(is_looked_at)
            .filter(is_named)
            .collect()
    }

    /// The cards that can be chosen, in the rows that the arrow keys go through: from the hand upwards.
    fn rows(&self) -> [Vec<PieceId>; 3] {
        let mut in_play = self.view[ZoneId::PLAY].pieces.clone();
        in_play.sort_by_key(|&piece| {
            let at = self.view[piece].state.at.seen_from(self.seat);
            (std::cmp::Reverse(at.y / (Position::SPAN / self.view.rows())), at.x)
        });
        [self.view[self.view[self.seat].hand].pieces.clone(), self.laid_out(), in_play]
    }

    fn step(&mut self, key: Shortcut, context: &Context) {
        let rows: Vec<_> = self.rows().into_iter().filter(|row| !row.is_empty()).collect();
        let last = self.selected.last();
        let now = rows.iter().position(|row| last.is_some_and(|last| row.contains(last)));
        let Some(row) = rows.get(match key {
            Shortcut::Step(by) if now.is_some() => Shortcut::cycled(now, -by, rows.len()),
            _ => now.unwrap_or(0),
        }) else {
            return;
        };
        let at = match key {
            Shortcut::SelectAll => return self.selected.clone_from(row),
            Shortcut::Side(by) => {
                Shortcut::cycled(row.iter().position(|piece| Some(piece) == last), by, row.len())
            }
            _ => 0,
        };
        self.selected.retain(|&piece| context.modifiers.shift() && piece != row[at]);
        self.selected.push(row[at]);
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message, Event> {
        let command = match key {
            Shortcut::Escape => return self.update(Message::Cancel, context),
            Shortcut::Enter
                if let (Some(_), Some(&host)) = (&self.linking, self.selected.last()) =>
            {
                return self.update(Message::Press(host), context);
            }
            Shortcut::Menu | Shortcut::Enter => {
                let on_pile = self.pile.map_or(TableMenu::Table(None), TableMenu::Pile);
                return self.update(
                    Message::Menu(Some(
                        self.selected.last().map_or(on_pile, |&piece| TableMenu::Cards(piece)),
                    )),
                    context,
                );
            }
            Shortcut::Side(_) | Shortcut::Step(_) | Shortcut::SelectAll => {
                self.menu = None;
                self.step(key, context);
                None
            }
            Shortcut::Find if self.open.is_some() => return Action::focus(FILTER),
            Shortcut::Letter(letter) => TableCommand::of_letter(letter),
            Shortcut::Hint => Some(TableCommand::ToHand),
            Shortcut::Delete => Some(TableCommand::Discard),
            Shortcut::Copies(by) => Some(TableCommand::Count(by)),
            Shortcut::Space => Some(TableCommand::NextTurn),
            Shortcut::TakeBack => Some(TableCommand::TakeBack),
            Shortcut::Redo => Some(TableCommand::Redo),
            _ => None,
        };
        command.map_or_else(Action::none, |command| self.update(Message::Do(command), context))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let action =
            self.react(message, context).unwrap_or_else(|error| Action::none().and(Err(error)));
        if self.menu.is_none()
            && self.question.is_none()
            && std::mem::take(&mut self.is_pile_borrowed)
        {
            self.pile = None;
        }
        self.deselect_what_is_out_of_sight();
        let question = self.odds.question(self.pile);
        if question != self.odds_asked {
            self.odds_asked.clone_from(&question);
            self.intents.push(TableIntent::AskOdds(question));
        }
        if self.intents.is_empty() {
            return action;
        }
        action.with(Action::event(Event::Wants(std::mem::take(&mut self.intents))))
    }

    fn react(&mut self, message: Message, context: &Context) -> Result<Action<Message, Event>> {
        let had_menu = self.menu.take().is_some();
        match message {
            Message::Do(command) => return self.run_command(command),
            Message::Act(action) => self.act(action),
            Message::Press(other) if let Some((link, pieces)) = self.linking.take() => {
                self.act(match link {
                    CardLink::Attach => table::TableAction::Attach { pieces, host: other },
                    CardLink::Point => table::TableAction::Point { pieces, target: other },
                });
            }
            Message::Press(piece) if context.modifiers.shift() || context.modifiers.command() => {
                if self.selected.extract_if(.., |other| *other == piece).count() == 0 {
                    self.selected.push(piece);
                }
            }
            Message::Press(piece) => self.take_along(piece),
            Message::Select(pieces) => self.selected = pieces,
            Message::Menu(menu) => {
                match menu {
                    Some(TableMenu::Cards(piece)) => self.take_along(piece),
                    Some(TableMenu::Pile(zone)) => {
                        self.is_pile_borrowed |= self.pile.replace(zone) != Some(zone);
                    }
                    _ => {}
                }
                self.menu = menu;
                return Ok(Action::unfocus());
            }
            Message::Open(zone) => self.lay_out(zone),
            Message::Filter(filter) => {
                if let Some(open) = &mut self.open {
                    open.filter = filter;
                }
            }
            Message::Typed(typed) => {
                self.question = self.question.take().map(|(question, _)| (question, typed));
            }
            Message::Answer => return self.answer(context).map(|()| Action::unfocus()),
            Message::Cancel
                if had_menu || self.question.take().is_some() || self.linking.take().is_some() => {}
            Message::Cancel if self.open.is_some() => self.lay_out(None),
            Message::Cancel => {
                self.selected.clear();
                self.pile = None;
            }
            Message::Join(name) => self.join(&name, context)?,

            Message::Odds(message) => self.odds.update(message),
            Message::Zoom(zoom) => self.zoom = zoom,
            Message::Leave => return Ok(Action::event(Event::Left)),
        }
        Ok(Action::none())
    }

    /// A card that is selected already keeps the others with it.
    fn take_along(&mut self, piece: PieceId) {
        if !self.selected.contains(&piece) {
            self.selected = vec![piece];
        }
    }

    /// The cards that dragging this one carries, itself first.
    fn carried_with(&self, piece: PieceId) -> Vec<PieceId> {
        let others = self
            .selected
            .iter()
            .copied()
            .filter(|&other| other != piece && self.selected.contains(&piece));
        [piece].into_iter().chain(others).collect()
    }

    fn moving(pieces: &[PieceId], spot: CardDestination) -> Option<Message> {
        Some(Message::Act(table::TableAction::Move(pieces.to_vec(), spot)))
    }
}
