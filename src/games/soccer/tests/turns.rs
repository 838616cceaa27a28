//! Setting up, the clock and the steps of a turn.

use super::*;

#[test]
fn s20_s21_the_zones_touch_as_drawn() {
    assert_eq!(PitchZone::ALL.map(|zone| zone.touching().len()), [2, 3, 2, 6, 2, 3, 2]);
    for from in PitchZone::ALL {
        let near =
            PitchZone::ALL.into_iter().filter(|to| *to == from || from.touching().contains(to));
        assert_eq!(from.reach(1), near.collect::<Vec<_>>());
    }
    assert!(
        PitchZone::ALL
            .iter()
            .all(|zone| zone.touching().iter().all(|other| other.touching().contains(zone)))
    );
    assert_eq!(scene("", "", "", "").game.man(B, 12).zone(), Some(PitchZone::centre_back(B)));
}

#[test]
fn s22_ten_players_and_a_keeper_line_up_in_their_own_half_with_one_in_midfield() {
    let scene = opening(DECK, &[], false);
    assert!(!scene.can("place 0 5") && !scene.can("place 12 0"));
    let nine =
        scene.play(&(0..9).map(|who| format!("place {who} 1")).collect::<Vec<_>>().join(";"));
    assert!(!nine.can("place 9 1"));
    let ten = nine.play("place 11 3");
    assert!(!ten.can("place 9 3"));
    assert_eq!(ten.play("place 13 1").game.status(), Status::ToMove(B));
}

#[test]
fn s23_s24_the_coin_follows_the_line_ups_and_hands_have_no_time_passes() {
    let scene = opening("12 header2;12 Time Passes", &[], false).play("usual");
    assert_eq!(scene.game.home, None);
    let scene = scene.play("usual");
    assert_eq!((scene.game.step, scene.game.status()), (TurnStep::KickOff, Status::ToMove(A)));
    assert_eq!(
        scene.game.sides.each_ref().map(|side| side.hand.clone()),
        [10, 11].map(|size| vec![scene.id("header2"); size])
    );
}

#[test]
fn s25_an_empty_deck_reuses_its_discards_or_skips_the_draw() {
    let game = scene("33", "", "pass3", "")
        .with(|game| game.sides.iter_mut().for_each(|side| side.deck.clear()))
        .play("act <pass3> - 1;pass;pass")
        .game;
    assert_eq!(
        game.sides.each_ref().map(|side| (side.hand.len(), side.discards.len())),
        [(1, 0), (0, 0)]
    );
}

#[test]
fn s30_s31_the_second_time_passes_ends_the_half_after_its_turn() {
    let scene = scene("3", "", "", "")
        .on_top(A, "Time Passes")
        .on_top(B, "Time Passes")
        .on_top(B, "Time Passes")
        .until(|game| game.turn == 2);
    assert_eq!(
        (scene.game.whistles, scene.game.sides[B].hand.len(), scene.game.sides[B].aside.len()),
        (3, 1, 2)
    );
    let game = scene.until(|game| game.half == 2).game;
    assert_eq!((game.turn, game.whistles), (2, 0));
}

#[test]
fn s32_s34_half_time_refills_hands_and_the_clock() {
    let scene = scene("3", "", "pass2,pass3,pass4", "");
    let whistle = scene.id("Time Passes");
    let scene = scene
        .with(|game| game.sides[A].aside = vec![whistle; 2])
        .at(TurnStep::HalfTime, A)
        .play("discard <pass2>;discard <pass3>");
    assert_eq!(scene.game.status(), Status::ToMove(B));
    let game = scene.play("pass").game;
    assert_eq!(game.sides.each_ref().map(|side| side.hand.len()), [10, 11]);
    assert_eq!(game.sides[A].deck.iter().filter(|&&card| card == whistle).count(), 2);
}

#[test]
fn s32_the_published_reading_cuts_a_larger_hand_down() {
    let half_time = |value| {
        scene_with(&[("half-time-hand", value)], ["3", ""], [&["pass2"; 13].join(","), ""])
            .at(TurnStep::HalfTime, A)
    };
    assert_eq!(half_time("kept").play("pass;pass").game.sides[A].hand.len(), 13);
    let two_gone = half_time("exact").play("discard <pass2>;discard <pass2>");
    assert!(!two_gone.can("pass"));
    assert_eq!(two_gone.play("discard <pass2>;pass").game.sides[A].hand.len(), 10);
}

#[test]
fn s35_more_goals_wins_and_a_draw_stands_even_with_the_smallest_decks() {
    let finish = |goals| {
        opening("10 header2;1 Time Passes", &[], false)
            .with(|game| game.sides[B].goals = goals)
            .until(|game| game.outcome.is_some())
            .game
            .outcome
            .unwrap()
            .winner
    };
    assert_eq!([0, 1].map(finish), [None, Some(B)]);
}

#[test]
fn s40_s41_both_sides_draw_and_take_each_step_in_order() {
    let mut scene = scene("3", "3", "", "").with(|game| game.begin_turn(&mut Log::silent()));
    assert_eq!(scene.game.sides.each_ref().map(|side| side.hand.len()), [1, 1]);
    for (step, seat) in [
        (TurnStep::Events, A),
        (TurnStep::Events, B),
        (TurnStep::Movement, A),
        (TurnStep::Movement, B),
        (TurnStep::Marking, B),
        (TurnStep::Marking, A),
        (TurnStep::Action, A),
    ] {
        assert_eq!((scene.game.step, scene.game.mover()), (step, seat));
        scene = scene.play("pass");
    }
}

#[test]
fn s42_three_different_players_move_and_the_faster_side_moves_second() {
    let scene = scene("3333", "3", "", "").at(TurnStep::Movement, A).play("run 1 5");
    assert!(!scene.can("run 0 5") && !scene.can("run 1 4") && !scene.can("run 4 5"));
    assert_eq!(scene.play("run 2 5;run 3 5").game.mover(), B);
    assert_eq!(
        self::scene("3000000003", "3", "", "")
            .at(TurnStep::Events, A)
            .play("pass;pass")
            .game
            .mover(),
        B
    );
}

#[test]
fn s43_actions_end_after_three_or_with_a_goal_and_the_other_side_kicks_off() {
    assert_eq!(
        scene("33", "", "pass2,pass3,pass4,pass5", "")
            .play("act <pass2> - 1;pass;act <pass3> - 0;pass;act <pass4> - 1;pass")
            .game
            .turn,
        2
    );
    let game = scene("5", "", "shoot3", "").play("act <shoot3> - goal;pass;usual;usual").game;
    assert_eq!((game.sides[A].goals, game.step, game.mover()), (1, TurnStep::KickOff, B));
}

#[test]
fn s44_playing_no_action_gives_the_ball_to_the_nearest_defender() {
    let scene = scene("3", "335", "", "").play("pass");
    assert!(scene.can("pick 0") && !scene.can("pick 2"));
    assert_eq!(scene.play("pick 1").game.attacker, B);
}
