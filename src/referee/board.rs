//! What one seat sees of a game, as plain data. Drawing it needs no referee.

use serde::{Deserialize, Serialize};

use super::{Area, CardIndex, Gesture, LogEntry, Seat, Spot};
use crate::model::Text;

/// What a referee needs to know to make a [`Board`], besides its own state.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub seat: Seat,
    /// The gestures of the moves that this seat is offered.
    pub gestures: &'a [Gesture],
    /// What has happened since this seat's last board.
    pub news: &'a [LogEntry],
}

impl Viewpoint<'_> {
    pub fn has_just(&self, rule: &str) -> bool {
        self.news.iter().any(|entry| entry.rule == rule)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub players: [PlayerArea; 2],
    pub field: BoardField,
    /// The viewer's own.
    pub hand: Vec<BoardCard>,
    /// The turn and its phase.
    pub clock: Option<Text>,
    /// The battle or duel that is going on, or has just been fought.
    pub contest: Option<Contest>,
    /// Effects that wait to resolve, the latest last.
    pub waiting: Vec<WaitingEffect>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum BoardField {
    /// The referee has no board, so its description in words is shown.
    #[default]
    Words,
    Lines(CardLines),
    Pitch(Pitch),
    Rows(CardRows),
}

/// What is shown beside a player's name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerArea {
    /// That it is this player's turn, or which phase of it.
    pub status: Option<Text>,
    pub captions: Vec<Text>,
    pub points: u32,
    pub points_to_win: Option<u32>,
    pub life: Option<Life>,
    /// For the viewer's opponent, where the cards are shown one by one.
    pub hand: Vec<BoardCard>,
    pub piles: Vec<BoardPile>,
}

/// The number that a player loses by running out of.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Life {
    pub value: i32,
    pub name: Text,
    pub is_low: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum PileKind {
    Deck,
    Hand,
    /// The viewer may look through it.
    Open,
    Closed,
    /// An open pile that is the score, and so needs no count of its own.
    Won,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BoardPile {
    pub name: Text,
    pub kind: PileKind,
    pub size: usize,
    /// Those of its cards that the viewer may look at, the top one last.
    pub known: Vec<CardIndex>,
}

impl BoardPile {
    pub fn open(name: Text, cards: &[CardIndex]) -> Self {
        Self { name, kind: PileKind::Open, size: cards.len(), known: cards.to_vec() }
    }

    /// A deck or a hand, of which only the size is shown.
    pub fn counted(kind: PileKind, size: usize) -> Self {
        Self { name: "".into(), kind, size, known: Vec::new() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum CardFront {
    #[default]
    Hidden,
    Card(CardIndex),
    /// A card that the referee made up, such as the goldfish's wall.
    Invented {
        name: Text,
        text: Text,
    },
}

/// One card, or a stack of cards that are alike.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BoardCard {
    pub front: CardFront,
    /// The card to show large when this one is pointed at.
    pub preview: Option<CardIndex>,
    /// A hidden card has none unless a move needs it, so that it cannot be followed.
    pub spot: Option<Spot>,
    pub copies: usize,
    pub is_turned: bool,
    pub is_dimmed: bool,
    /// Its counters, and the like.
    pub labels: Vec<Text>,
    pub badge: Option<Badge>,
    /// What it does while it lies here.
    pub ability: Option<Text>,
    pub values: Vec<PresentValue>,
}

/// A printed value, with whatever now changes it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PresentValue {
    pub name: Text,
    pub value: i32,
    /// Of the value, how much is not printed.
    pub change: i32,
    /// The card's attribute names this one.
    pub is_marked: bool,
}

impl BoardCard {
    pub fn face_up(card: CardIndex, spot: Spot) -> Self {
        Self {
            front: CardFront::Card(card),
            preview: Some(card),
            spot: Some(spot),
            copies: 1,
            ..Self::default()
        }
    }

    /// A sorted hand, with the copies of each card in one stack.
    pub fn stacks_of_hand(hand: &[CardIndex]) -> Vec<Self> {
        let stack = |same: &[CardIndex]| Self {
            copies: same.len(),
            ..Self::face_up(same[0], Spot::Hand(same[0]))
        };
        hand.chunk_by(PartialEq::eq).map(stack).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub text: Text,
    pub kind: BadgeKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BadgeKind {
    Note,
    Fighting,
    Bonus,
}

/// Lines of places, in which the two sides' front cards face each other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CardLines {
    /// Each line has both sides' places, the front one first.
    pub lines: Vec<[Vec<LinePlace>; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinePlace {
    pub spot: Spot,
    pub card: Option<BoardCard>,
}

/// The rows of cards in play of each side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CardRows {
    pub in_play: [Vec<CardRow>; 2],
    /// From the far side of the table to the viewer's. Its cards are in no row.
    pub grid: Vec<GridRow>,
    /// Cards that can be played from a pile.
    pub from_piles: Vec<BoardCard>,
    /// Cards to choose among. While there are any, they take the place of the rows.
    pub choices: Vec<BoardCard>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CardRow {
    pub name: Text,
    pub cards: Vec<BoardCard>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GridRow {
    /// Nobody, if the grid is shared.
    pub owner: Option<Seat>,
    pub places: Vec<GridCell>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GridCell {
    pub spot: Spot,
    pub name: Text,
    /// From the bottom, each with the seat that controls it.
    pub cards: Vec<(Seat, BoardCard)>,
}

/// A playing field, seen with the viewer's goal on the left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pitch {
    pub zones: Vec<PitchPart>,
    pub benches: [Bench; 2],

    /// The action that awaits an answer, or has just been made.
    pub arrow: Option<[PitchPoint; 2]>,
    /// Who makes the action if a card is played now.
    pub actor: Option<Spot>,
}

/// A zone or a goal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PitchPart {
    pub spot: Spot,
    pub area: Area,
    pub name: Text,
    pub is_goal: bool,
    pub has_ball: bool,
    /// Players who stay side by side, as a marker does with his man.
    pub groups: Vec<Vec<PitchPlayer>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bench {
    pub players: Vec<PitchPlayer>,
    /// The cards whose effects last.
    pub lasting: Vec<CardIndex>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PitchPlayer {
    pub seat: Seat,
    pub card: CardIndex,
    pub spot: Spot,
    pub notes: Vec<Text>,
    /// The one that matters now, with its short name.
    pub rating: Option<(Text, i32)>,
    pub has_ball: bool,
    pub is_committed: bool,
    pub is_booked: bool,
}

/// A player or, if he is not given or not on the pitch, the middle of a zone.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PitchPoint {
    pub player: Option<Spot>,
    pub zone: Option<Spot>,
}

impl From<Spot> for PitchPoint {
    fn from(spot: Spot) -> Self {
        match spot {
            Spot::Zone(_) => Self { player: None, zone: Some(spot) },
            _ => Self { player: Some(spot), zone: None },
        }
    }
}

/// Two cards that are compared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// The attacker, and then the defender if there is one yet.
    pub sides: Vec<Contestant>,
    /// How the values come about.
    pub reasons: Vec<Text>,
    pub is_settled: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub seat: Seat,
    pub front: CardFront,
    /// Who does what, or which value counts.
    pub caption: Text,
    /// None if it is hidden, or the card has none.
    pub value: Option<i32>,
    pub is_ahead: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WaitingEffect {
    pub seat: Seat,
    pub front: CardFront,
    pub text: Option<Text>,
}
