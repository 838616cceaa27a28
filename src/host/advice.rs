//! Hints, and the review of a game. Both judge only by what the seat could see.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bot::{self, Strategy};
use crate::model::{Dice, Text, msg};
use crate::referee::{Narrator, Playthrough, Seat, View};

const RUNNERS_UP: usize = 2;
/// A review looks again at so many suspects, on fresh guesses, since the worst of many rough estimates
/// is partly bad luck.
const SUSPECTS: usize = 12;
const MOST_MISTAKES: usize = 5;
const SMALLEST_LOSS: f64 = 0.03;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RatedMove {
    pub notation: String,
    pub label: Text,
    /// An estimate of the chance to win after it, with a draw as half.
    pub prospects: f64,
}

impl RatedMove {
    fn new<R: Narrator>(view: &View<R>, choice: R::Move, prospects: f64) -> Self {
        Self { notation: choice.to_string(), label: view.world().describe(choice), prospects }
    }

    pub fn chance(&self) -> Text {
        format!("{:.0}%", 100.0 * self.prospects).into()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub best: RatedMove,
    pub runners_up: Vec<RatedMove>,
}

/// A hint that has been given its seat's view. It may be worked out on any thread.
pub type PendingHint = Box<dyn FnOnce() -> Option<Hint> + Send>;

impl Hint {
    pub(super) fn of<R: Narrator + Strategy>(
        view: &View<R>,
        legal: &[R::Move],
        dice: &mut Dice,
    ) -> Option<Self> {
        let mut estimates = bot::estimate(view, &bot::candidates(view, legal), 4, dice);
        // Of moves that look alike, the one that the rules of thumb prefer stays first.
        estimates.sort_by_key(|estimate| -(estimate.prospects * 200.0).round() as i32);
        let mut rated = estimates
            .iter()
            .map(|estimate| RatedMove::new(view, estimate.choice, estimate.prospects));
        Some(Self { best: rated.next()?, runners_up: rated.take(RUNNERS_UP).collect() })
    }

    pub fn reasons(&self) -> Vec<Text> {
        let other = |other: &RatedMove| {
            msg!("table.runner-up", what = other.label.clone(), chance = other.chance())
        };
        [msg!("table.hint-chance", chance = self.best.chance())]
            .into_iter()
            .chain(self.runners_up.iter().map(other))
            .collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mistake {
    pub seat: Seat,
    /// How many moves had been made before it.
    pub after: usize,
    pub played: RatedMove,
    pub better: RatedMove,
    /// What the better move costs, and what comes of it.
    pub details: Vec<Text>,
}

impl Mistake {
    pub fn loss(&self) -> f64 {
        self.better.prospects - self.played.prospects
    }
}

impl From<&Mistake> for Text {
    fn from(Mistake { after, played, better, .. }: &Mistake) -> Self {
        msg!(
            "table.mistake",
            number = after + 1,
            played = played.label.clone(),
            low = played.chance(),
            better = better.label.clone(),
            high = better.chance()
        )
    }
}

/// A seat's moves that cost most, in the order in which they were made.
pub(super) fn review<R: Narrator + Strategy>(game: &Playthrough<R>, seat: Seat) -> Vec<Mistake> {
    let decisions = game.decisions(seat);
    let judge = |at: usize, others: Vec<R::Move>, effort: usize| {
        let decision = &decisions[at];
        let mut moves = vec![decision.played];
        moves.extend(others.into_iter().filter(|&other| other != decision.played));
        let mut dice = Dice::new(Dice::derive(effort as u64, decision.after as u64));
        let estimates = bot::estimate(&decision.view, &moves, effort, &mut dice);
        let best = *estimates[1..]
            .iter()
            .max_by(|one, other| one.prospects.total_cmp(&other.prospects))?;
        let mistake = Mistake {
            seat,
            after: decision.after,
            played: RatedMove::new(&decision.view, decision.played, estimates[0].prospects),
            better: RatedMove::new(&decision.view, best.choice, best.prospects),
            details: decision.view.world().foresee(best.choice),
        };
        (mistake.loss() >= SMALLEST_LOSS).then_some((at, best.choice, mistake))
    };
    let worst = |mut found: Vec<(usize, R::Move, Mistake)>, count: usize| {
        found.sort_by(|one, other| other.2.loss().total_cmp(&one.2.loss()));
        found.truncate(count);
        found
    };
    let first_look =
        |at: usize| judge(at, bot::candidates(&decisions[at].view, &decisions[at].legal), 1);
    let suspects =
        worst((0..decisions.len()).into_par_iter().filter_map(first_look).collect(), SUSPECTS);
    let confirmed =
        suspects.into_par_iter().filter_map(|(at, better, _)| judge(at, vec![better], 4));
    let mut mistakes: Vec<_> =
        worst(confirmed.collect(), MOST_MISTAKES).into_iter().map(|found| found.2).collect();
    mistakes.sort_by_key(|mistake| mistake.after);
    mistakes
}
