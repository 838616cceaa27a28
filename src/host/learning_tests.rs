//! Guided games, hints and reviews.

use super::testing::{self, Suggestion, follow_lesson};
use super::{Intent, MatchSetup};
use crate::library::{Library, first_game};
use crate::model::Text;
use crate::referee::{Player, Seat, Status};

fn lesson(game: &str) -> MatchSetup {
    let folder = tempfile::tempdir().unwrap();
    first_game(&Library::open(&folder.path().join("db")).unwrap(), &game.into()).unwrap()
}

fn has(texts: &[Text], key: &str) -> bool {
    texts.iter().any(|text| text.key() == Some(key))
}

#[test]
fn kanons_guided_game_soon_meets_every_point() {
    assert!(follow_lesson(lesson("kanon")).unwrap().0.len() <= 25);
}

/// Short, with no risk taken before it is explained, no goal against the learner, and a shot of their own.
fn is_a_fair_first_match(match_setup: MatchSetup) -> bool {
    let Some((suggestions, host)) = follow_lesson(match_setup) else { return false };
    let is_an_untaught_risk = |Suggestion { offer, explained }: &Suggestion| {
        has(&offer.details, "soccer.overreach-risk") && !has(explained, "lesson.soccer-ability")
    };
    let is_shot = |step: &Suggestion| step.offer.label.key() == Some("soccer.shoot-at-goal");
    suggestions.len() <= 30
        && !suggestions.iter().any(is_an_untaught_risk)
        && suggestions.iter().any(is_shot)
        && host.peek(Seat::A).board.players[Seat::B].points == 0
}

#[test]
fn soccers_guided_game_teaches_the_ability_check_and_goes_on_to_a_shot() {
    assert!(is_a_fair_first_match(lesson("superstar-soccer")));
}

#[test]
fn a_hint_is_a_legal_move_that_looks_no_worse_than_its_runners_up() {
    let mut host = testing::host(lesson("kanon"));
    host.run_bots();
    let hint = host.hint(Seat::A).unwrap()().unwrap();
    let offers = host.peek(Seat::A).offers;
    assert!(offers.iter().any(|offer| offer.notation == hint.best.notation));
    assert!(!hint.runners_up.is_empty());
    // Chances are compared to the nearest half of a point.
    assert!(hint.runners_up.iter().all(|other| other.prospects < hint.best.prospects + 0.005));
}

#[test]
fn a_review_finds_the_shot_that_was_not_taken() {
    let mut host = testing::host(lesson("superstar-soccer"));
    let mut wasted = Vec::new();
    while let Status::ToMove(seat) = host.game().status() {
        host.send(Seat::A, Intent::Continue);
        let bot = host.waiting_bot().or_else(|| host.advice(seat, Player::Greedy));
        let mut notation = bot.unwrap().choose();
        if seat == Seat::A && notation.ends_with(" goal") {
            wasted.push(host.game().moves_made());
            notation = "pass".into();
        }
        host.send(seat, Intent::Move(notation));
    }
    let mistakes = host.game().review();
    assert!(mistakes.len() <= 5 && mistakes.iter().all(|mistake| mistake.seat == Seat::A));
    let is_wasted_shot = |mistake: &super::Mistake| {
        wasted.contains(&mistake.after) && mistake.better.notation.starts_with("act ")
    };
    assert!(mistakes.iter().any(is_wasted_shot), "{wasted:?} {mistakes:?}");
}

#[test]
fn a_lost_match_is_played_out_with_no_warning_where_every_move_loses() {
    let mut host = testing::host(lesson("superstar-soccer"));
    while let Status::ToMove(seat) = host.game().status() {
        host.send(Seat::A, Intent::Continue);
        let offers = host.peek(seat).offers;
        assert!(offers.iter().any(|offer| offer.weight != super::MoveWeight::Fatal));
        // The first move is to do nothing, wherever that is allowed.
        let notation = host.waiting_bot().map_or(offers[0].notation.clone(), |bot| bot.choose());
        host.send(seat, Intent::Move(notation));
    }
    assert!(matches!(host.game().status(), Status::Over(end) if end.winner == Some(Seat::B)));
}
