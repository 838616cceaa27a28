//! Hosts as tests drive them, and what must hold of a host whichever referee it has.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Intent, MatchHost, MatchOptions, MatchSetup, Offer, RefereedGame, Request, ScreenUse, SeatView,
    Update,
};
use crate::games;
use crate::model::{Dice, Text};
use crate::referee::{Player, Seat, Setup, Status};

pub fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

pub fn host(match_setup: MatchSetup) -> MatchHost {
    MatchHost::new(games::start(match_setup).unwrap(), MatchOptions::default())
}

fn separate_screens(stops_always: bool) -> MatchOptions {
    MatchOptions {
        screen_use: ScreenUse::Separate,
        stops_always: [stops_always; 2],
        ..MatchOptions::default()
    }
}

/// Two people, each at a screen of their own.
pub fn remote_host(setup: Setup, seed: u64, stops_always: bool) -> MatchHost {
    let game = games::start(MatchSetup { setup, players: [Player::Person; 2], first: None, seed });
    MatchHost::new(game.unwrap(), separate_screens(stops_always))
}

impl RefereedGame {
    /// What a seat would be shown, whoever has the screen.
    pub fn peek(&self, seat: Seat) -> SeatView {
        let is_mover = self.status() == Status::ToMove(seat);
        self.view(seat, usize::MAX, if is_mover { self.state.offers(seat) } else { Vec::new() })
    }
}

impl MatchHost {
    pub fn peek(&self, seat: Seat) -> SeatView {
        self.game().peek(seat)
    }

    pub fn send(&mut self, seat: Seat, intent: Intent) {
        self.handle(Request { seat, intent });
    }

    fn end_pauses(&mut self) {
        for seat in Seat::BOTH {
            self.send(seat, Intent::Continue);
        }
    }

    /// The people make the greedy bot's moves.
    pub fn play_to_the_end(&mut self) {
        while let Status::ToMove(seat) = self.game().status() {
            self.end_pauses();
            let bot = self.waiting_bot().or_else(|| self.advice(seat, Player::Greedy));
            self.handle(bot.unwrap().into_request());
        }
    }
}

/// What a seat is sent when the mover makes this move, or none if the move is not legal here.
fn updates_after(
    mut host: MatchHost,
    mover: Seat,
    notation: &str,
    seat: Seat,
) -> Option<Vec<Update>> {
    host.send(mover, Intent::Move(notation.into()));
    let is_refused = |update: &Update| matches!(update, Update::Refused(_));
    let movers = host.take_updates(mover);
    if movers.iter().any(is_refused) {
        return None;
    }
    Some(if seat == mover { movers } else { host.take_updates(seat) })
}

#[derive(Debug, Default)]
pub struct Leaks {
    /// The pairs of games that were compared, for the mover and for the waiting seat.
    pub pairs: [usize; 2],
    pub differing: usize,
}

/// Plays games. At each position it makes two games that differ only in what one seat has not seen,
/// makes the same move in both and, unless that move showed the seat a card, compares its updates.
pub fn leaks(setup: Setup, stops_always: bool) -> Leaks {
    const POSITIONS: u64 = 400;
    let mut host = remote_host(setup.clone(), 1, true);
    let mut dice = Dice::new(1);
    let mut leaks = Leaks::default();
    for position in 0..POSITIONS {
        if leaks.pairs.iter().all(|&pairs| pairs >= 100) {
            break;
        }
        let Status::ToMove(mover) = host.game().status() else {
            host = remote_host(setup.clone(), position, true);
            continue;
        };
        host.end_pauses();
        let bot = [Player::Greedy, Player::Random][dice.below(2)];
        let notation = host.advice(mover, bot).unwrap().choose();
        let offers = host.peek(mover).offers;
        for (role, seat) in [mover, mover.other()].into_iter().enumerate() {
            let twin =
                |seed| host.redealt(seat, 2 * position + seed, separate_screens(stops_always));
            // By the referee's own account, with no host in between.
            let shown = |notation: &str, seed| {
                let mut game = host.game().state.redealt(seat, 2 * position + seed);
                game.play(notation).ok()?;
                let news: Vec<_> = game.log().iter().map(|entry| entry.text.clone()).collect();
                let view = game.view(seat, usize::MAX, Vec::new());
                let is_asked = view.status == Status::ToMove(seat);
                let options = is_asked.then(|| game.offers(seat)).filter(|_| seat == mover);
                let piles = view.board.players.map(|player| player.piles);
                Some((news, view.picture, piles, options))
            };
            let shows_nothing = |notation: &&String| {
                let first = shown(notation, 0);
                first.is_some() && first == shown(notation, 1)
            };
            // The bot's move often plays a card from the hand, so the others are tried after it.
            let others = offers.iter().rev().map(|offer| &offer.notation);
            let Some(notation) = [&notation].into_iter().chain(others).find(shows_nothing) else {
                continue;
            };
            let [one, other] = [0, 1].map(|seed| updates_after(twin(seed), mover, notation, seat));

            leaks.pairs[role] += 1;
            leaks.differing += usize::from(one != other);
        }
        host.send(mover, Intent::Move(notation));
    }
    leaks
}

/// A move that a guided game suggested, and what it had explained by then.
pub struct Suggestion {
    pub offer: Offer,
    pub explained: Vec<Text>,
}

/// Takes each suggestion until every point has been met. None if the game ends first.
pub fn follow_lesson(match_setup: MatchSetup) -> Option<(Vec<Suggestion>, MatchHost)> {
    let options = MatchOptions { is_guided: true, ..MatchOptions::default() };
    let mut host = MatchHost::new(games::start(match_setup).unwrap(), options);
    let mut suggestions = Vec::new();
    let mut explained = Vec::new();
    loop {
        host.run_bots();
        let Some(Update::Position { view, .. }) = host.take_updates(Seat::A).pop() else {
            return None;
        };
        let words = view.coach?.words;
        if words.key() == Some("lesson.done") {
            return Some((suggestions, host));
        }
        explained.push(words);
        if !view.pause.is_empty() {
            host.send(Seat::A, Intent::Continue);
            continue;
        }
        let notation = host.suggestion(Seat::A)?.choose();
        let offer = view.offers.into_iter().find(|offer| offer.notation == notation)?;
        suggestions.push(Suggestion { offer, explained: explained.clone() });
        host.send(Seat::A, Intent::Move(notation));
    }
}
