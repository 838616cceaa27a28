//! What every referee is, and the table services built on that alone.

mod arrangement;
pub mod board;
mod deal;
mod description;
pub mod guide;
mod id;
mod log;
mod notation;
mod options;
mod playthrough;
mod replay;
mod setup;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use arrangement::{ArrangedCard, Arrangement};
pub use deal::{Dealer, DealtCard, deal};
pub use description::{Area, Description, GoldfishAim, Lesson, Lineup, LineupPlace, ScriptedCards};
pub use id::Id;
pub use log::{Log, LogEntry};
pub use notation::NotationWord;
pub(crate) use notation::{moves, words};
pub use options::{OptionSpec, Options};
pub use playthrough::Playthrough;
pub use replay::{Player, Replay};
pub use setup::SeatedDeck;
pub use setup::{CardIndex, Opponent, Setup};

use self::board::{Board, BoardCard, Viewpoint};
use crate::model::{Dice, Error, Result, Text, msg};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

impl<T> std::ops::Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.as_slice()[seat as usize]
    }
}

impl<T> std::ops::IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.as_mut_slice()[seat as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    ToMove(Seat),
    Over(Outcome),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Seat>,
    /// The id of the rule that ended the game.
    pub rule: Id,
}

impl Outcome {
    /// 1 for a win, a half for a draw.
    pub fn score(self, seat: Seat) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == seat))
    }
}

/// Why a move may not be made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub rule: Id,
    pub reason: Text,
}

impl From<Refusal> for Text {
    fn from(refusal: Refusal) -> Self {
        msg!("table.refused", reason = refusal.reason, rule = refusal.rule.as_str())
    }
}

/// Something on the table that a person can point at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spot {
    /// A card in the mover's hand.
    Hand(CardIndex),
    /// A card or an empty place on one side's field, numbered as its game likes.
    Field(Seat, u8),
    /// A part of the table that both sides share.
    Zone(u8),
    /// A card at the common table, by its number.
    Piece(usize),
    Player(Seat),
}

/// A move as a person makes it: point at one thing, then perhaps at another.
pub type Gesture = (Option<Spot>, Option<Spot>);

/// One number that a game reports about one side, such as the turn of its win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub id: Id,
    pub value: u32,
}

/// How a game went for one side.
#[derive(Debug, Clone, Default)]
pub struct SideSummary {
    pub score: u32,
    pub figures: Vec<Figure>,
    /// The cards never drawn, and those still in hand.
    pub undrawn: Vec<CardIndex>,
    pub hand: Vec<CardIndex>,
}

/// A game as a pure state machine of decisions.
pub trait Referee: Clone + PartialEq + Debug + Send + Sync + 'static {
    type Move: Copy + Eq + Debug + Display + FromStr + Send + Sync;
    /// A [`Setup`] compiled once, for any number of games.
    type Prepared: Send + Sync;

    /// Rises whenever the same moves would give another game.
    const RULES_VERSION: u32;

    /// Fails, naming them, if cards lack values that the game needs.
    fn prepare(setup: &Setup) -> Result<Self::Prepared>;

    /// `first` takes the first seat (first player, or home side); a coin decides if not given.
    fn start(prepared: &Self::Prepared, first: Option<Seat>, seed: u64, log: &mut Log) -> Self;

    fn status(&self) -> Status;

    /// Adds every legal move to `moves`: at least one, until the game is over.
    fn legal(&self, moves: &mut Vec<Self::Move>);

    /// Makes a move that [`Self::legal`] listed. Any other goes through [`Playthrough::play`].
    fn apply(&mut self, choice: Self::Move, log: &mut Log);

    /// Deals afresh everything that `seat` has not seen. The result must depend only on what
    /// `seat` knows, and on `dice`.
    fn redeal(&mut self, seat: Seat, dice: &mut Dice);

    fn summary(&self, seat: Seat) -> SideSummary;

    /// What broke, if the game ended because its rules could not be carried out.
    fn failure(&self) -> Option<&Error> {
        None
    }
}

/// It ends early if one of its moves leads to a question.
pub struct Combination<M> {
    pub moves: Vec<M>,
    pub label: Text,
    pub gesture: Gesture,
    pub details: Vec<Text>,
}

/// A game put into words and gestures, for people.
pub trait Narrator: Referee {
    /// What the side to move is being asked.
    fn prompt(&self) -> Text;

    /// A legal move, as the mover would say it.
    fn describe(&self, choice: Self::Move) -> Text;

    /// Must not panic on any move, legal or not.
    fn gesture(&self, choice: Self::Move) -> Gesture;

    /// Why no legal move has this gesture.
    fn refuse(&self, gesture: Gesture) -> Refusal;

    /// The table as `seat` sees it, in lines of text.
    fn picture(&self, seat: Seat) -> Vec<Text>;

    /// The table as data to draw. Until a referee makes its own, the window shows [`Self::picture`].
    fn board(&self, viewpoint: Viewpoint) -> Board {
        let hand = BoardCard::stacks_of_hand(&self.summary(viewpoint.seat).hand);
        Board { hand, ..Board::default() }
    }

    /// Hides from both seats the cards that only one has seen, for a spectator. A referee needs it
    /// only if a seat can come to know a card that its owner does not.
    fn hide_private_cards(&mut self) {}

    /// What a legal move costs and what comes of it, as far as the mover knows.
    fn foresee(&self, _choice: Self::Move) -> Vec<Text> {
        Vec::new()
    }

    /// Series of the mover's moves that a person thinks of as one.
    fn combinations(&self) -> Vec<Combination<Self::Move>> {
        Vec::new()
    }

    /// A legal move, where every way of choosing would come to the same.
    fn indifferent_move(&self) -> Option<Self::Move> {
        None
    }

    /// The mover is partway through something, such as paying, that has shown them nothing new.
    fn is_midway(&self) -> bool {
        false
    }
}

/// All that one seat knows, and nothing more.
///
/// It holds a game that looks the same from that seat, in which every hidden card has been dealt
/// afresh. So neither a bot nor a board can give away what it was never handed. Decklists are open.
#[derive(Debug, Clone, PartialEq)]
pub struct View<R> {
    world: R,
    seat: Seat,
}

impl<R: Referee> View<R> {
    pub fn of(game: &R, seat: Seat) -> Self {
        let mut world = game.clone();
        world.redeal(seat, &mut Dice::new(0));
        Self { world, seat }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// One game that this seat cannot tell from the real one.
    pub fn world(&self) -> &R {
        &self.world
    }

    /// Another such game, chosen by `dice`.
    pub fn sample(&self, dice: &mut Dice) -> R {
        let mut world = self.world.clone();
        world.redeal(self.seat, dice);
        world
    }
}

/// What all the positions of one game share and never change.
pub struct Shared<T>(std::sync::Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(value.into())
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Positions are compared without it.
impl<T> PartialEq for Shared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Debug for Shared<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// Takes one copy of `card` out of a pile, keeping the order of the rest.
pub fn take(pile: &mut Vec<CardIndex>, card: CardIndex) {
    if let Some(at) = pile.iter().position(|&held| held == card) {
        pile.remove(at);
    }
}

/// Adds a card to a hand, which is kept sorted so that its order tells nothing.
pub fn hold(hand: &mut Vec<CardIndex>, card: CardIndex) {
    hand.insert(hand.partition_point(|&held| held < card), card);
}

/// Makes `wanted` the hand, and shuffles all the rest.
pub fn plant(
    wanted: &[CardIndex],
    hand: &mut Vec<CardIndex>,
    deck: &mut Vec<CardIndex>,
    dice: &mut Dice,
) {
    deck.append(hand);
    for &card in wanted {
        take(deck, card);
        hold(hand, card);
    }
    dice.shuffle(deck);
}

/// Each different card of a sorted hand, once.
pub fn distinct(hand: &[CardIndex]) -> impl Iterator<Item = CardIndex> + Clone {
    let mut last = None;
    hand.iter().copied().filter(move |&card| last.replace(card) != Some(card))
}
