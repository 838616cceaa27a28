//! The referee of the Kanon TCG. Comments cite the rule ids of `docs/games/kanon.md`.

mod battle;
mod board;
mod cards;
mod chain;
mod combinations;
mod description;
mod effects;
mod legal;
mod narrate;
mod powers;
mod resolve;
mod side;
mod strategy;
mod terms;
#[cfg(test)]
mod tests;
mod turn;
mod wording;

pub use battle::Fighter;
use cards::CardPool;
use terms::Cost;

use side::Serial;
pub use side::{Placed, Side};

use crate::model::{Dice, Result, msg};
use crate::referee::{
    CardIndex, Figure, Log, Outcome, Referee, Seat, Setup, Shared, SideSummary, Status, hold,
    moves, take, words,
};

pub const LINES: u8 = 3;
pub const DEPTH: u8 = 5;
pub const WINNING_POINTS: u32 = 7;
const HAND_SIZE: usize = 7;

moves! {
    /// Decline, or end this step.
    Pass = "pass",
    Mulligan = "mulligan",
    Stack { card: CardIndex, line: u8 } = "stack",
    TurnUp { at: u8 } = "turn-up",
    Play { card: CardIndex } = "play",
    Activate { at: u8, clause: u8 } = "activate",
    Attack { line: u8 } = "attack",
    Against { line: u8 } = "against",
    TargetCard { seat: Seat, at: u8 } = "target-card",
    TargetPlayer { seat: Seat } = "target-player",
    PayField { at: u8 } = "pay-field",
    PayHand { card: CardIndex } = "pay-hand",
    Discard { card: CardIndex } = "discard",
    /// Do without the suit bonus in this battle, where it is a choice (K41).
    Forgo = "forgo",
    /// Start to resolve a face-up card's unscripted text by hand.
    ByHand { at: u8 } = "by-hand",
    Adjust { how: Adjustment, seat: Seat, at: Option<u8> } = "adjust",
}

/// What a person may do while resolving text by hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Adjustment {
    Draw,
    Mill,
    GainPoint,
    LosePoint,
    Raise,
    Lower,
    Destroy,
    TurnDown,
}

words!(Adjustment: Draw = "draw", Mill = "mill", GainPoint = "gain", LosePoint = "lose", Raise = "raise", Lower = "lower", Destroy = "destroy", TurnDown = "turn-down");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Mulligan,
    SetUp,
    CardSet,
    FirstPay,
    ChooseDefender,
    PumpUp,
    SecondPay,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Target {
    Player(Seat),
    Card(Seat, Serial),
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum PendingSource {
    /// An event, on its way from hand to the discards.
    Hand,
    Field(Serial),
    /// An item that turns up once it is paid for.
    TurningUp(Serial),
}

/// An effect that has been announced but has not yet resolved.
#[derive(Debug, Clone, PartialEq)]
struct Pending {
    seat: Seat,
    card: CardIndex,
    source: PendingSource,
    /// Absent for a card with no script.
    clause: Option<u8>,
    target: Option<Target>,
    /// What is still to pay.
    cost: Cost,
    owes_discard: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Kanon {
    pool: Shared<CardPool>,
    dice: Dice,
    pub sides: [Side; 2],
    pub phase: Phase,
    pub turn_player: Seat,
    first: Seat,
    /// Who decides in the present phase.
    priority: Seat,
    stacked: u8,
    /// The other player has just passed in the pump-up step.
    passed: bool,
    plays_this_turn: u8,
    extra_turns: [bool; 2],
    next_serial: Serial,
    battlers: [Option<Serial>; 2],
    forgone: [bool; 2],
    /// The last battle fought, attacker first.
    pub last_battle: Option<[Fighter; 2]>,
    last_victor: Option<Seat>,
    /// An effect whose target or payment is being chosen.
    announcing: Option<Pending>,
    /// Effects that wait for a response, the latest last (K52).
    chain: Vec<Pending>,
    by_hand: Option<Seat>,
    outcome: Option<Outcome>,
}

impl Referee for Kanon {
    type Move = Move;
    type Prepared = Shared<CardPool>;

    const RULES_VERSION: u32 = 1;

    fn prepare(setup: &Setup) -> Result<Self::Prepared> {
        CardPool::new(setup).map(Shared::new)
    }

    fn start(pool: &Self::Prepared, first: Option<Seat>, seed: u64, log: &mut Log) -> Self {
        let mut dice = Dice::new(seed);
        let coin = Seat::BOTH[dice.below(2)];
        let first = first.unwrap_or(coin);
        let mut game = Self {
            pool: pool.clone(),
            dice,
            sides: Default::default(),
            phase: Phase::Mulligan,
            turn_player: first,
            first,
            priority: first,
            stacked: 0,
            passed: false,
            plays_this_turn: 0,
            extra_turns: [false; 2],
            next_serial: 0,
            battlers: [None; 2],
            forgone: [false; 2],
            last_battle: None,
            last_victor: None,
            announcing: None,
            chain: Vec::new(),
            by_hand: None,
            outcome: None,
        };
        game.set_up(log);
        game
    }

    #[inline]
    fn status(&self) -> Status {
        self.outcome.map_or_else(|| Status::ToMove(self.mover()), Status::Over)
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        if self.outcome.is_none() {
            self.list_moves(moves);
        }
    }

    fn apply(&mut self, choice: Move, log: &mut Log) {
        let seat = self.mover();
        match choice {
            Move::Pass if self.by_hand.is_some() || !self.chain.is_empty() => {
                self.by_hand = None;
                self.resolve_chain(log);
            }
            Move::Pass => self.pass(log),
            Move::Mulligan => self.mulligan(seat, log),
            Move::Stack { card, line } => self.stack(seat, card, line, log),
            Move::TurnUp { at } => self.begin_turning_up(seat, at, log),
            Move::Play { card } => self.play_event(seat, card, log),
            Move::Activate { at, clause } => self.activate(seat, at, clause, log),
            Move::Attack { line } => self.choose_battler(seat, line, log),
            Move::Against { line } => self.choose_battler(seat.other(), line, log),
            Move::TargetCard { seat, at } => self.choose_target(self.target_at(seat, at), log),
            Move::TargetPlayer { seat } => self.choose_target(Some(Target::Player(seat)), log),
            Move::PayField { at } => {
                let paid = self.sides[seat].destroy(at);
                self.pay(paid, log);
            }
            Move::PayHand { card } => {
                self.sides[seat].discard(card);
                self.pay(Some(card), log);
            }
            Move::Discard { card } => self.discard_to_limit(seat, card, log),
            Move::Forgo => self.forgo_bonus(seat, log),
            Move::ByHand { at } => self.begin_by_hand(seat, at, log),
            Move::Adjust { how, seat, at } => self.adjust(how, seat, at, log),
        }
    }

    fn redeal(&mut self, seat: Seat, dice: &mut Dice) {
        self.sides[seat].deck.sort_unstable();
        dice.shuffle(&mut self.sides[seat].deck);

        let pool = &self.pool;
        let other = &mut self.sides[seat.other()];
        let mut unseen = std::mem::take(&mut other.deck);
        let hand_size = other.hand.len();
        for &card in &other.shown {
            take(&mut other.hand, card);
        }
        unseen.append(&mut other.hand);
        unseen.extend(
            other.field().filter(|(_, placed)| !placed.seen).map(|(_, placed)| placed.card),
        );
        unseen.sort_unstable();
        for placed in other.lines.iter_mut().flatten().filter(|placed| !placed.seen) {
            placed.card = match dice.pick(&pool.wall).filter(|_| seat == Seat::A) {
                Some(&brick) => brick,
                // There is a stackable card to find, since this location gave one up.
                None => loop {
                    let at = dice.below(unseen.len());
                    if pool[unseen[at]].is_stackable() {
                        break unseen.swap_remove(at);
                    }
                },
            };
            placed.acts_as = placed.card;
        }
        if pool.is_wall(seat.other()) {
            unseen.clear();
        }
        dice.shuffle(&mut unseen);
        other.hand = unseen.split_off(unseen.len() - (hand_size - other.shown.len()));
        other.hand.sort_unstable();
        for &card in &other.shown {
            hold(&mut other.hand, card);
        }
        other.deck = unseen;
        self.dice = Dice::new(dice.seed());
    }

    fn summary(&self, seat: Seat) -> SideSummary {
        let side = &self.sides[seat];
        let won = self.outcome.is_some_and(|outcome| outcome.winner == Some(seat));
        let turn = side.turns_finished + u32::from(self.turn_player == seat);
        let figures = [
            ("win-turn", turn),
            ("mulligan", side.took_mulligan.into()),
            ("battles", side.battles),
            ("suit-bonus", side.bonus_battles),
        ];
        let figures = figures
            .into_iter()
            .skip(usize::from(!won))
            .map(|(id, value)| Figure { id: id.into(), value })
            .collect();
        SideSummary {
            score: side.points(),
            figures,
            undrawn: side.deck.clone(),
            hand: side.hand.clone(),
        }
    }
}

impl Kanon {
    #[inline]
    fn mover(&self) -> Seat {
        match (&self.announcing, self.by_hand, self.chain.last()) {
            (Some(pending), ..) => pending.seat,
            (_, Some(seat), _) => seat,
            (.., Some(latest)) => latest.seat.other(),
            _ => self.priority,
        }
    }

    fn target_at(&self, seat: Seat, at: u8) -> Option<Target> {
        self.sides[seat].at(at).map(|placed| Target::Card(seat, placed.serial))
    }

    /// K64: the order of the checks, and what happens when both sides win at once.
    fn check_winner(&mut self, log: &mut Log) {
        let wins_by = |seat: Seat| {
            let other = &self.sides[seat.other()];
            if self.sides[seat].points() >= WINNING_POINTS && !self.pool.is_wall(seat) {
                Some("K60")
            } else {
                (other.field_size() == 0
                    && other.turns_finished > 0
                    && !self.pool.is_wall(seat.other()))
                .then_some("K62")
            }
        };
        let (winner, rule) = match Seat::BOTH.map(wins_by) {
            [None, None] => return,
            [Some(rule), None] => (Some(Seat::A), rule),
            [None, Some(rule)] => (Some(Seat::B), rule),
            [Some(_), Some(_)] => (
                Seat::BOTH
                    .into_iter()
                    .find(|&seat| self.sides[seat].points() > self.sides[seat.other()].points()),
                "K64",
            ),
        };
        self.finish(winner, rule, log);
    }

    fn finish(&mut self, winner: Option<Seat>, rule: &'static str, log: &mut Log) {
        if self.outcome.is_some() {
            return;
        }
        self.outcome = Some(Outcome { winner, rule: rule.into() });
        log.say(rule, || match winner {
            None => msg!("table.draw"),
            Some(seat) => msg!(
                "kanon.wins",
                side = self.pool.name(seat),
                how = description::DESCRIPTION.ending(rule.into())
            ),
        });
    }
}
