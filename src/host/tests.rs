//! The host, on a referee that nothing else in the program has heard of.

use std::sync::Arc;

use super::*;
use crate::bot::Strategy;
use crate::model::{Dice, Game, Result, Text};
use crate::referee::{
    Description, Gesture, Log, Narrator, Opponent, Options, Outcome, Player, Referee, Refusal,
    Seat, Setup, SideSummary, Status,
};
use crate::testing::{built_in, legal};

/// Take one stone or two; whoever takes the last wins.
#[derive(Debug, Clone, PartialEq)]
struct Nim {
    stones: u8,
    mover: Seat,
}

impl Referee for Nim {
    type Move = u8;
    type Prepared = ();
    const RULES_VERSION: u32 = 1;

    fn prepare(_: &Setup) -> Result<()> {
        Ok(())
    }

    fn start((): &(), first: Option<Seat>, _: u64, _: &mut Log) -> Self {
        Self { stones: 8, mover: first.unwrap_or(Seat::A) }
    }

    fn status(&self) -> Status {
        match self.stones {
            0 => Status::Over(Outcome { winner: Some(self.mover.other()), rule: "N2".into() }),
            _ => Status::ToMove(self.mover),
        }
    }

    fn legal(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.stones.min(2));
    }

    fn apply(&mut self, taken: u8, log: &mut Log) {
        log.say("N1", || taken.into());
        self.stones -= taken;
        self.mover = self.mover.other();
    }

    fn redeal(&mut self, _: Seat, _: &mut Dice) {}

    fn summary(&self, _: Seat) -> SideSummary {
        SideSummary::default()
    }
}

impl Narrator for Nim {
    fn prompt(&self) -> Text {
        "How many?".into()
    }

    fn describe(&self, taken: u8) -> Text {
        taken.into()
    }

    fn gesture(&self, _: u8) -> Gesture {
        (None, None)
    }

    fn refuse(&self, _: Gesture) -> Refusal {
        Refusal { rule: "N1".into(), reason: "One or two.".into() }
    }

    fn picture(&self, _: Seat) -> Vec<Text> {
        vec![self.stones.into()]
    }
}

impl Strategy for Nim {
    const SEARCH_MOVES: usize = 100;
    const HORIZON: u32 = 8;

    fn rate(&self, taken: u8) -> i32 {
        (self.stones - taken).is_multiple_of(3).into()
    }

    fn progress(&self) -> u32 {
        (8 - self.stones).into()
    }

    fn prospects(&self, _: Seat) -> f64 {
        0.5
    }
}

impl Playable for Nim {
    fn give_hand(&mut self, _: Seat, _: &[crate::referee::CardIndex]) {}

    fn description(_: &Game) -> Arc<Description> {
        Arc::default()
    }
}

fn nim() -> Arc<dyn Ruleset> {
    RulesetOf::<Nim>::of(&Game::blank("nim", "Nim"))
}

fn hosting(players: [Player; 2], options: MatchOptions) -> MatchHost {
    let (cards, decks) = built_in("kanon", "");
    let deck = legal(&decks[0], &cards);
    let setup = Setup::new(&deck, Opponent::Deck(&deck), Options::default()).unwrap();
    let game = nim().start(MatchSetup { setup, players, first: Some(Seat::A), seed: 1 });
    MatchHost::new(game.unwrap(), options)
}

fn against_a_bot() -> MatchHost {
    hosting([Player::Person, Player::Greedy], MatchOptions::default())
}

fn two_people(screen_use: ScreenUse) -> MatchHost {
    hosting([Player::Person; 2], MatchOptions { screen_use, ..MatchOptions::default() })
}

fn take(stones: u8) -> Intent {
    Intent::Move(stones.to_string())
}

fn is_refused(host: &mut MatchHost, seat: Seat, intent: Intent) -> bool {
    host.send(seat, intent);
    matches!(host.take_updates(seat).last(), Some(Update::Refused(_)))
}

#[test]
fn a_new_referee_gets_bots_take_back_and_replays() {
    let mut host = against_a_bot();
    while host.game().status() == Status::ToMove(Seat::A) {
        host.send(Seat::A, take(1));
        host.run_bots();
    }
    let lost = Status::Over(Outcome { winner: Some(Seat::B), rule: "N2".into() });
    assert_eq!(host.game().status(), lost);
    let replay = host.game().replay();
    assert_eq!(replay.moves, ["1", "1", "1", "2", "1", "2"]);
    assert_eq!(nim().resume(&replay).unwrap().status(), lost);

    host.send(Seat::A, Intent::TakeBack);
    assert_eq!(host.peek(Seat::A).picture, [Text::from(3)]);
}

#[test]
fn a_seat_is_offered_and_may_make_only_its_own_moves() {
    let mut host = two_people(ScreenUse::Separate);
    let offers = |seat| match &host.take_updates(seat)[..] {
        [Update::Position { view, .. }] => view.offers.len(),
        other => panic!("{other:?}"),
    };
    assert_eq!(Seat::BOTH.map(offers), [2, 0]);
    assert!(is_refused(&mut host, Seat::B, take(1)) && is_refused(&mut host, Seat::A, take(3)));
    assert!(host.advice(Seat::B, Player::Greedy).is_none());
    assert_eq!(host.game().moves_made(), 0);
    assert!(!is_refused(&mut host, Seat::A, take(1)));
    assert!(is_refused(&mut host, Seat::A, Intent::TakeBack));
}

#[test]
fn updates_carry_only_new_lines_and_a_take_back_says_how_many_stand() {
    let mut host = against_a_bot();
    let mut state = SeatState::new(host.info());
    let mut follow = |host: &mut MatchHost, intent| {
        host.send(Seat::A, intent);
        host.run_bots();
        let mut lines_sent = 0;
        for update in host.take_updates(Seat::A) {
            if let Update::Position { log, .. } = &update {
                lines_sent += log.new.len();
            }
            state.apply(update);
        }
        [lines_sent, state.log.len()]
    };
    assert_eq!(follow(&mut host, take(1)), [2, 2]);
    assert_eq!(follow(&mut host, take(1)), [2, 4]);
    assert_eq!(follow(&mut host, Intent::TakeBack), [0, 2]);
}

#[test]
fn a_shared_screen_is_covered_until_the_next_person_has_it() {
    let mut host = two_people(ScreenUse::Shared);
    host.send(Seat::A, take(1));
    assert_eq!(host.viewer(), Seat::B);
    assert_eq!(host.take_updates(Seat::B), [Update::HandOver(Seat::B)]);
    host.send(Seat::A, Intent::Reveal);
    for seat in Seat::BOTH {
        assert!(
            is_refused(&mut host, seat, take(1)) && is_refused(&mut host, seat, Intent::TakeBack)
        );
    }
    host.send(Seat::B, Intent::Reveal);
    assert!(!is_refused(&mut host, Seat::A, Intent::Continue) && host.viewer() == Seat::B);
    assert!(matches!(host.take_updates(Seat::B)[0], Update::Position { .. }));
}

#[test]
fn a_game_is_to_be_saved_once_for_each_change_and_forgotten_at_its_end() {
    let mut host = against_a_bot();
    assert!(matches!(host.take_save(), Some(MatchSave::Unfinished(_))));
    host.send(Seat::A, take(3));
    assert!(host.take_save().is_none());
    host.play_to_the_end();
    assert!(matches!(host.take_save(), Some(MatchSave::Finished(..))));
}

fn setup_of(game: &str) -> Setup {
    let (cards, decks) = built_in(game, "");
    let [one, other] = [0, 1].map(|at| legal(&decks[at], &cards));
    Setup::new(&one, Opponent::Deck(&other), Options::default()).unwrap()
}

#[test]
fn with_a_stop_at_every_chance_no_update_depends_on_hidden_cards() {
    for setup in [
        setup_of("kanon"),
        setup_of("superstar-soccer"),
        crate::script::tests::two_harry_potter_decks(),
    ] {
        let game = setup.game.id.clone();
        let leaks = testing::leaks(setup, true);
        assert!(
            leaks.pairs.iter().all(|&pairs| pairs > 20) && leaks.differing == 0,
            "{game}: {leaks:?}"
        );
    }
}

#[test]
fn without_that_stop_an_instant_pass_gives_a_hand_away() {
    assert!(testing::leaks(setup_of("kanon"), false).differing > 0);
}

#[test]
fn the_waiting_seat_is_told_nothing_of_a_move_that_is_called_off() {
    let mut host = testing::remote_host(setup_of("kanon"), 1, true);
    let (mover, part) = loop {
        let Status::ToMove(mover) = host.game().status() else { panic!("no move had parts") };
        for seat in Seat::BOTH {
            host.send(seat, Intent::Continue);
        }
        let offers = host.peek(mover).offers;
        match offers.into_iter().find(|offer| offer.weight == MoveWeight::Part) {
            Some(part) => break (mover, part),
            None => host.handle(host.advice(mover, Player::Greedy).unwrap().into_request()),
        }
    };
    let moves_made = host.game().moves_made();
    host.take_updates(mover.other());
    host.send(mover, Intent::Move(part.notation));
    assert!(host.peek(mover).is_midway);
    host.send(mover, Intent::Cancel);
    assert_eq!(host.game().moves_made(), moves_made);
    assert_eq!(host.take_updates(mover.other()), []);
}
