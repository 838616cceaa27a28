//! Bots for any referee. They are handed a [`View`], never the game.

mod estimate;
mod search;

pub use estimate::{candidates, estimate};

use crate::model::Dice;
use crate::referee::{Log, Outcome, Player, Referee, Seat, Status, View};

/// What the bots need to know of one game's strategy.
pub trait Strategy: Referee {
    /// How many moves `search` may simulate for one decision. A count, not a time, so that a seed
    /// gives the same game on any machine.
    const SEARCH_MOVES: usize;

    /// How good a legal move looks to the side making it, from what that side can see.
    fn rate(&self, choice: Self::Move) -> i32;

    /// Rises as the game goes on; a playout stops once it has risen by [`Self::HORIZON`].
    fn progress(&self) -> u32;
    const HORIZON: u32;

    /// What each step down the greedy order must gain, in chances of winning, for `search` to prefer it.
    const RANK_PRICE: f64 = 0.004;

    /// How well an unfinished game stands for `seat`, from 0 to 1.
    fn prospects(&self, seat: Seat) -> f64;
}

/// Picks one of `legal`, which is not empty. `view` is called only if the choice needs it.
pub fn choose<R: Strategy>(
    bot: Player,
    view: impl FnOnce() -> View<R>,
    legal: &[R::Move],
    dice: &mut Dice,
) -> R::Move {
    match (bot, legal) {
        (_, [only]) => *only,
        (Player::Random, _) => legal[dice.below(legal.len())],
        (Player::Greedy, _) => greedy(view().world(), legal),
        (Player::Search | Player::Person, _) => search::choose(&view(), legal, dice),
    }
}

/// A bot's move in a simulated game, of which it is shown only its seat's view.
#[inline]
pub fn decide<R: Strategy>(
    bot: Player,
    game: &R,
    seat: Seat,
    legal: &[R::Move],
    dice: &mut Dice,
) -> R::Move {
    choose(bot, || View::of(game, seat), legal, dice)
}

/// The first of the best-rated moves.
fn greedy<R: Strategy>(world: &R, legal: &[R::Move]) -> R::Move {
    match legal {
        [only] => *only,
        _ => legal.iter().copied().min_by_key(|&choice| -world.rate(choice)).unwrap_or(legal[0]),
    }
}

/// The dice with which bots make the decisions of the game that has this seed.
pub fn dice_for(seed: u64) -> Dice {
    Dice::new(seed ^ 0x5eed_b075)
}

/// Lets bots finish a game, telling `note` each move.
pub fn play_out<R: Strategy>(
    game: &mut R,
    bots: [Player; 2],
    dice: &mut Dice,
    mut note: impl FnMut(R::Move),
) -> Outcome {
    let mut legal = Vec::with_capacity(64);
    let mut log = Log::silent();
    loop {
        let seat = match game.status() {
            Status::ToMove(seat) => seat,
            Status::Over(outcome) => return outcome,
        };
        legal.clear();
        game.legal(&mut legal);
        let choice = decide(bots[seat], game, seat, &legal, dice);
        game.apply(choice, &mut log);
        note(choice);
    }
}
