//! The referee of any game whose pack brings its rules as Lua scripts.

mod active_fields;
mod api;
mod arrange;
mod audit;
mod bindings;
mod board;
mod declare;
mod declare_game;
mod description;
mod explain;
mod grid;
mod handles;
mod interpreter;
mod lint;
mod manifest;
mod narrate;
mod prepare;
mod prepared;
mod sandbox;
pub mod scene;
mod session;
mod signatures;
mod source;
mod state;

mod strategy;
#[cfg(test)]
pub mod tests;
mod usage;
mod wording;

use std::sync::{Arc, OnceLock};

pub use audit::{Audit, Depth};
use description::{NO_RULE, TURNS, WIN_TURN};
pub use interpreter::gaps;
pub use lint::mistakes;
use prepared::Prepared;
use state::{
    ActionId, HiddenChoice, OpenQuestion, RunningEffect, ScriptOffer, ScriptState, ScriptValue,
    Waiting,
};
pub use usage::NameUsage;

use crate::host::Playable;
use crate::model::{Catalogue, Dice, Error, Game, Result, error, msg};
use crate::query::Query;
use crate::referee::{
    CardIndex, Description, Figure, Log, Outcome, Referee, Seat, Setup, Shared, SideSummary,
    Status, moves,
};
use crate::table::{SeatId, Table, ZoneId};
use grid::PlaceId;

/// A game that is longer is taken never to end.
const MOST_MOVES: u32 = 20_000;

moves! {
    /// An action that a menu offers, with its card.
    Act { action: usize, card: Option<usize> } = "do",
    ActAt { action: usize, card: Option<usize>, place: usize } = "do-at",
    Pick { card: usize } = "pick",
    /// An option that is no card, by its position among those left.
    Answer { option: usize } = "answer",
    Done = "done",
}

impl From<ScriptOffer> for Move {
    fn from(offer: ScriptOffer) -> Self {
        let action = offer.action.0;
        let card = offer.card.map(usize::from);
        offer.place.map_or(Self::Act { action, card }, |PlaceId(place)| Self::ActAt {
            action,
            card,
            place,
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct ScriptedGame {
    shared: Shared<Constants>,
    state: Arc<ScriptState>,
    /// Its hidden cards have been dealt afresh, perhaps to where no real game would have them.
    is_imagined: bool,
}

struct Constants {
    prepared: Arc<Prepared>,
    seed: u64,
    /// The scripts' first failure in the game itself, or in rating it. It ends the game.
    failure: OnceLock<Error>,
}

/// Loads a game's scripts, to see that they can be.
pub fn validate(cards: &Catalogue) -> Result<()> {
    let manifest = interpreter::manifest(&cards.game.scripts)?;
    if let Some(query) = &manifest.plain {
        Query::parse(query, cards)?;
    }
    Ok(())
}

impl ScriptedGame {
    fn begin(
        prepared: &Arc<Prepared>,
        table: Table,
        first: Seat,
        seed: u64,
        log: &mut Log,
    ) -> Self {
        let mut state = ScriptState::new(table, first);
        for you in [first.other(), first] {
            let setup = prepared.manifest.setup;
            state
                .frames
                .extend(setup.map(|setup| RunningEffect::new(setup, you, None, NO_RULE.into())));
        }
        let constants =
            Constants { prepared: Arc::clone(prepared), seed, failure: OnceLock::new() };
        let mut game =
            Self { shared: Shared::new(constants), state: state.into(), is_imagined: false };
        game.advance(log);
        game
    }

    fn advance(&mut self, log: &mut Log) {
        if self.state.moves > MOST_MOVES {
            self.fail(error!("script.endless", moves = MOST_MOVES));
        }
        if self.shared.failure.get().is_none()
            && matches!(self.state.waiting, Waiting::Nothing)
            && let Err(error) = interpreter::advance(&self.shared.prepared, &mut self.state, log)
        {
            // A search would run into a limit thousands of times over, so that is not forgiven.
            if self.is_imagined && !interpreter::has_laboured(&self.shared.prepared) {
                return self.abandon();
            }
            self.fail(error);
        }
        if let Some(arrangement) = &self.shared.prepared.arrangement
            && !self.state.is_arranged
            && let Waiting::Menu(..) = self.state.waiting
        {
            Arc::make_mut(&mut self.state).arrange(arrangement, &self.shared.prepared);
            return self.advance(log);
        }
        if let Some(failure) = self.shared.failure.get() {
            log.say(NO_RULE, || msg!("script.failed", error = failure.text()));
            self.abandon();
        }
    }

    fn abandon(&mut self) {
        let outcome = Outcome { winner: None, rule: NO_RULE.into() };
        Arc::make_mut(&mut self.state).waiting = Waiting::Over(outcome);
    }

    fn fail(&self, error: Error) {
        self.shared.failure.get_or_init(|| error);
    }

    /// What one of the scripts' functions that only look returns, unless it is missing or fails.
    fn consult<R: mlua::FromLuaMulti, T>(
        &self,
        function: impl FnOnce(&declare::Declared) -> Option<&mlua::Function>,
        arguments: &[ScriptValue],
        read: impl FnOnce(&session::Session, R) -> mlua::Result<T>,
    ) -> Option<T> {
        if self.shared.failure.get().is_some() {
            return None;
        }
        interpreter::consult(&self.shared.prepared, &self.state, function, arguments, read)
            .map_err(|error| self.fail(error))
            .ok()?
    }

    /// The offer that a move takes, if it could be one of this game's.
    fn offer_of(&self, choice: Move) -> Option<ScriptOffer> {
        let (action, card, place) = match choice {
            Move::Act { action, card } => (action, card, None),
            Move::ActAt { action, card, place } => (action, card, Some(PlaceId(place))),
            Move::Pick { .. } | Move::Answer { .. } | Move::Done => return None,
        };
        let manifest = &self.shared.prepared.manifest;
        let is_sound = action < manifest.actions.len()
            && place.is_none_or(|place| manifest.grid.places().any(|known| known == place));
        is_sound.then(|| ScriptOffer {
            action: ActionId(action),
            card: card.and_then(|card| self.state.table.piece(card)),
            place,
        })
    }

    fn act(&mut self, offer: ScriptOffer) {
        let action = &self.shared.prepared.manifest.actions[offer.action.0];
        let state = Arc::make_mut(&mut self.state);
        let Some(menu) = state.frames.last_mut() else { return };
        menu.step += usize::from(action.ends);
        let mut frame = RunningEffect::new(action.effect, menu.you, offer.card, menu.rule);
        frame.values.extend(offer.place.map(ScriptValue::Place));
        state.prompt = None;
        state.frames.push(frame);
        state.waiting = Waiting::Nothing;
    }

    /// Picks an option or, given none, stops picking.
    fn pick(&mut self, option: Option<usize>, log: &mut Log) {
        let state = Arc::make_mut(&mut self.state);
        let Waiting::Choice(choice) = &mut state.waiting else { return };
        let offered = self.shared.prepared.manifest.questions[choice.question.0]
            .is_secret
            .then(|| choice.options.clone());
        choice.picked.extend(option.map(|at| choice.options.remove(at)));
        if option.is_some() && choice.picked.len() < choice.most {
            return;
        }
        let seat = choice.seat;
        let asker = choice.asker;
        let picked = std::mem::take(&mut choice.picked);
        state.waiting = Waiting::Nothing;
        if let Some(options) = offered {
            state.secrets[seat] =
                picked.first().map(|kept| HiddenChoice { kept: kept.clone(), options });
            return;
        }
        let frame = &mut state.frames[asker];
        frame.answer = picked;
        let frame = &self.state.frames[asker];
        // Where cards go is told as they move.
        if let [word @ ScriptValue::Word(_)] = &frame.answer[..] {
            log.say(frame.rule.as_str(), || {
                let wording = self.wording(None);
                msg!(
                    "script.chooses",
                    side = wording.names[seat].clone(),
                    what = wording.value(word)
                )
            });
        }
    }

    /// Of cards that are alike, one stands for all: one that both have seen, if there is any.
    fn options(&self, choice: &OpenQuestion, moves: &mut Vec<Move>) {
        let state = &*self.state;
        let first = moves.len();
        let is_known = |piece| state.table.is_seen(piece, choice.seat.into());
        let mut listed = Vec::new();
        for (option, value) in choice.options.iter().enumerate().take_while(|_| choice.most > 0) {
            let Some(piece) = value.card() else {
                moves.push(Move::Answer { option });
                continue;
            };
            let is_twin =
                |&other: &_| state.are_alike(piece, other) && is_known(piece) && is_known(other);
            match listed.iter_mut().find(|other| is_twin(other)) {
                Some(twin) if !state.table.is_seen_by_all(*twin) => *twin = piece,
                Some(_) => {}
                None => listed.push(piece),
            }
        }
        moves.extend(listed.into_iter().map(|piece| Move::Pick { card: piece.into() }));
        if choice.picked.len() >= choice.least {
            moves.insert(first, Move::Done);
        }
    }

    fn cards_in(&self, zone: ZoneId) -> Vec<CardIndex> {
        let table = &self.state.table;
        let lines = &self.shared.prepared.lines;
        let mut cards: Vec<_> = table[zone]
            .pieces
            .iter()
            .filter_map(|&piece| lines[table.line(piece)].card())
            .collect();
        cards.sort();
        cards
    }
}

impl Referee for ScriptedGame {
    type Move = Move;
    type Prepared = Arc<Prepared>;

    const RULES_VERSION: u32 = 1;

    fn prepare(setup: &Setup) -> Result<Self::Prepared> {
        Prepared::new(setup, None)
    }

    fn start(prepared: &Self::Prepared, first: Option<Seat>, seed: u64, log: &mut Log) -> Self {
        // The coin is tossed at the table, after the deal, and so both come again if it falls to B.
        let dealt = |first| {
            let mut table = prepared.deal(first, seed);
            let tossed = if table.roll(2) == 1 { Seat::A } else { Seat::B };
            (table, tossed)
        };
        let assumed = first.unwrap_or(Seat::A);
        let (table, tossed) = dealt(assumed);
        let first = first.unwrap_or(tossed);
        let table = if first == assumed { table } else { dealt(first).0 };
        Self::begin(prepared, table, first, seed, log)
    }

    fn status(&self) -> Status {
        match &self.state.waiting {
            Waiting::Menu(seat, _) | Waiting::Choice(OpenQuestion { seat, .. }) => {
                Status::ToMove(*seat)
            }
            Waiting::Over(outcome) => Status::Over(*outcome),
            Waiting::Nothing => Status::ToMove(self.state.active()),
        }
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        match &self.state.waiting {
            Waiting::Menu(_, offers) => moves.extend(offers.iter().copied().map(Move::from)),
            Waiting::Choice(choice) => self.options(choice, moves),
            Waiting::Nothing | Waiting::Over(_) => {}
        }
    }

    fn apply(&mut self, choice: Move, log: &mut Log) {
        Arc::make_mut(&mut self.state).moves += 1;
        let piece = |number| self.state.table.piece(number);
        match (choice, &self.state.waiting) {
            (Move::Act { .. } | Move::ActAt { .. }, _) => {
                if let Some(offer) = self.offer_of(choice) {
                    self.act(offer);
                }
            }
            (Move::Pick { card }, Waiting::Choice(asked)) => {
                let at = asked.options.iter().position(|option| option.card() == piece(card));
                self.pick(at, log);
            }
            (Move::Answer { option }, _) => self.pick(Some(option), log),
            (Move::Done | Move::Pick { .. }, _) => self.pick(None, log),
        }
        self.advance(log);
    }

    fn redeal(&mut self, seat: Seat, dice: &mut Dice) {
        Arc::make_mut(&mut self.state).redeal(seat, dice);
        self.is_imagined = true;
    }

    fn summary(&self, seat: Seat) -> SideSummary {
        let own = &self.state.table[SeatId::from(seat)];
        let has_won = matches!(self.status(), Status::Over(end) if end.winner == Some(seat));
        let figures = [has_won.then_some(WIN_TURN), Some(TURNS)].into_iter().flatten();
        let score = self.consult(
            |declared| declared.score.as_ref(),
            &[ScriptValue::Player(seat)],
            |_, score: f64| Ok(score as u32),
        );
        SideSummary {
            score: score.unwrap_or(0),
            figures: figures.map(|id| Figure { id: id.into(), value: own.turns }).collect(),
            undrawn: self.cards_in(own.deck),
            hand: self.cards_in(own.hand),
        }
    }

    fn failure(&self) -> Option<&Error> {
        self.shared.failure.get()
    }
}

impl Playable for ScriptedGame {
    /// The game starts again, since its first steps have already run.
    fn give_hand(&mut self, seat: Seat, hand: &[CardIndex]) {
        let Constants { prepared, seed, .. } = &*self.shared;
        let mut wanted = hand.to_vec();
        let mut table = prepared.deal(self.state.first, *seed);
        table.plant(seat.into(), |line| {
            let at = wanted.iter().position(|&card| Some(card) == prepared.lines[line].card());
            at.map(|at| wanted.swap_remove(at)).is_some()
        });
        *self = Self::begin(prepared, table, self.state.first, *seed, &mut Log::silent());
    }

    /// Scripts that cannot be loaded say so when a game is started.
    fn description(game: &Game) -> Arc<Description> {
        let manifest = interpreter::manifest(&game.scripts).unwrap_or_default();
        description::of(&game.scripts, &manifest).into()
    }
}
