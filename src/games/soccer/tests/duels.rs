//! Marking, actions, keepers, checks and fouls.

use super::*;
use crate::referee::Narrator;

#[test]
fn s50_s51_s53_who_may_mark_whom() {
    let scene = scene("351", "3351", "", "").at(TurnStep::Marking, B);
    assert!(!scene.can("mark 0 1") && !scene.can("mark 12 1") && !scene.can("mark 3 12"));
    let scene = scene.play("mark 0 0");
    assert!(scene.game.man(B, 0).committed && !scene.can("mark 1 0"));
    let scene = scene.play("pass");
    assert!(scene.can("mark 2 3") && !scene.can("mark 1 2"));
    assert_eq!(scene.with(|game| game.give_ball(B, 1)).game.man(B, 0).marks, None);
}

#[test]
fn s52_a_marker_follows_or_the_mark_ends() {
    let marker = |choice: &str| {
        *scene("3", "3", "dribble3", "")
            .marked()
            .play("act <dribble3> - z6;pass")
            .play(choice)
            .game
            .man(B, 0)
    };
    assert_eq!(
        ["follow", "pass"].map(marker).map(|man| (man.zone().unwrap().number(), man.marks)),
        [(6, Some(0)), (3, None)]
    );
}

#[test]
fn s54_a_mark_costs_one_skill_and_the_marker_two_cards_unless_the_option_says_one() {
    let acting = |cards| {
        scene_with(&[("marker-cards", cards)], ["3", "3"], ["dribble4", "tackle5"])
            .marked()
            .play("act <dribble4> - z6")
    };
    assert_eq!((acting("two").skill(), acting("two").can("answer <tackle5> - 0")), (3, false));
    assert_eq!(acting("one").play("answer <tackle5> - 0").game.man(B, 0).marks, None);
}

#[test]
fn s60_s61_s80_the_higher_skill_wins_and_a_tie_needs_the_same_ball() {
    let winner = |answer: &str| {
        let game = scene("3", "5", "dribble4", answer)
            .play(&format!("act <dribble4> - z5;answer <{answer}> - 0"))
            .game;
        assert_eq!(game.sides.each_ref().map(|side| side.discards.len()), [1, 1]);
        game.attacker
    };
    assert_eq!(
        ["tackle3", "tackle5", "tackle4", "tackle4g", "tackle4n"].map(winner),
        [A, B, A, B, B]
    );
}

#[test]
fn s80_a_card_may_ask_for_a_colour_check_of_its_own() {
    let booked = |attack: &str| {
        scene("3", "5", attack, "Sliding Lunge")
            .play(&format!("act <{attack}> - z5;answer <Sliding Lunge> - 0"))
            .game
            .man(B, 0)
            .booked
    };
    assert_eq!(["dribble4", "dribble4g"].map(booked), [true, false]);
}

#[test]
fn s62_a_committed_footballer_needs_two_cards_the_lower_skill_and_the_first_ball() {
    let scene =
        scene("5", "", "shoot5g,shoot3,pass3", "").with(|game| game.man_mut(A, 0).committed = true);
    assert!(
        !scene.can("act <shoot3> - goal")
            && !scene.can("act <shoot3> <pass3> goal")
            && !scene.can("act <shoot3> <shoot3> goal")
    );
    let (effort, _) = scene.play("act <shoot5g> <shoot3> goal").game.attempt.unwrap();
    assert_eq!((effort.skill, effort.colour), (3, Some(Colour::Green)));
}

#[test]
fn s63_the_loser_is_committed_and_a_loose_ball_goes_to_the_fastest() {
    assert!(
        scene("3", "5", "dribble4", "tackle3")
            .play("act <dribble4> - z5;answer <tackle3> - 0")
            .game
            .man(B, 0)
            .committed
    );
    let ball = |mine| scene(mine, "5", "pass3", "").play("act <pass3> - z5;pass").game.ball;
    assert_eq!(["3000000005", "35"].map(ball), [Ball::Held(A, 9), Ball::Held(B, 0)]);
    assert_eq!(
        scene("33", "", "pass3", "")
            .play("act <pass3> - z6;pass")
            .at(TurnStep::Movement, A)
            .play("run 1 6")
            .game
            .ball,
        Ball::Held(A, 1)
    );
}

#[test]
fn s64_each_attack_has_its_reach_and_its_answers() {
    let hand = "pass3,high-pass3,header3,shoot3,dribble3";
    let deep = scene("15", "", hand, "");
    assert_eq!(
        ["pass3> - 1", "high-pass3> - 1", "header3> - z3", "shoot3> - goal", "dribble3> - z5"]
            .map(|act| deep.can(&format!("act <{act}"))),
        [false, true, false, false, false]
    );
    assert!(deep.play("act <high-pass3> - 1;pass").can("act <header3> - goal"));
    assert_eq!(scene("6", "", hand, "").play("act <shoot3> - goal").skill(), 1);

    let answers = |zones: &str, act: &str| {
        let theirs = ["tackle3", "block3", "intercept3", "head3", "save3"];
        let scene = scene_with(
            &[("marker-cards", "one")],
            [zones, &format!("{}6", &zones[..1])],
            [hand, &theirs.join(",")],
        )
        .marked()
        .play(act);
        let open = theirs
            .iter()
            .flat_map(|card| [0, 1, 12].map(|who| (card, who)))
            .filter(|(card, who)| scene.can(&format!("answer <{card}> - {who}")));
        open.map(|(card, who)| format!("{card}:{who}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(answers("36", "act <dribble3> - z6"), "tackle3:0 tackle3:1");
    assert_eq!(answers("36", "act <pass3> - 1"), "block3:0 intercept3:1");
    assert_eq!(answers("36", "act <high-pass3> - 1"), "head3:1");
    assert_eq!(answers("5", "act <shoot3> - goal"), "block3:0 save3:12");
}

#[test]
fn s70_s71_a_keeper_stays_home_and_passes_safely() {
    let with_ball = || {
        scene("13", "13", "pass2,dribble3", "intercept5").with(|game| game.ball = Ball::Held(A, 12))
    };
    assert!(
        !with_ball().can("act <dribble3> - z3")
            && !scene("3", "", "", "").at(TurnStep::Movement, A).can("run 12 3")
    );
    assert!(!scene("3", "", "Dissent", "").at(TurnStep::Events, A).can("play <Dissent> 12"));
    assert!(!with_ball().play("act <pass2> - 0").can("answer <intercept5> - 0"));
    // The answer alone is made, since the end of the turn would uncommit everyone.
    let mut failed = with_ball().play("act <pass2> - 1");
    failed.game.answer(failed.id("intercept5"), None, 1, &mut Log::silent());
    assert_eq!((failed.game.attacker, failed.game.man(A, 12).committed), (B, false));
}

#[test]
fn s72_s73_a_keeper_may_come_for_the_ball_and_pays_if_he_misses() {
    let may =
        |act: &str| scene("35", "", "pass3,high-pass3,dribble3", "intercept4,tackle4").play(act);
    assert_eq!(
        ["act <pass3> - z5", "act <pass3> - 1", "act <high-pass3> - 1", "act <dribble3> - z5"]
            .map(|act| may(act).can("answer <intercept4> - 12")),
        [true, false, true, true]
    );
    assert!(!may("act <dribble3> - z5").can("answer <tackle4> - 12"), "he has no tackle rating");
    let shot = scene("3", "", "dribble4,shoot3", "intercept2,save4,save5")
        .play("act <dribble4> - z5;answer <intercept2> - 12;act <shoot3> - goal");
    assert!(!shot.can("answer <save5> - 12") && shot.can("answer <save5> <save4> 12"));
}

#[test]
fn s81_a_success_check_compares_the_top_cards_and_leaves_them() {
    let hand = |top| {
        scene("3", "", "Team Talk", "")
            .on_top(B, top)
            .at(TurnStep::Events, A)
            .play("play <Team Talk> -")
            .game
            .sides
            .map(|side| (side.hand.len(), side.deck.len()))
    };
    assert_eq!(
        ["pass3", "pass3g", "Time Passes"].map(hand),
        [[(3, 27), (0, 31)], [(0, 30), (0, 31)], [(0, 30), (0, 31)]]
    );
}

#[test]
fn s82_an_ability_check_needs_a_skill_above_the_footballers_rating() {
    let acting =
        |card: &str| scene("3", "3", card, "Overreach").play(&format!("act <{card}> - z5"));
    assert_eq!(
        ["dribble3", "dribble#"].map(|card| acting(card).can("play <Overreach> -")),
        [false; 2]
    );
    assert_eq!(acting("dribble4").play("play <Overreach> -").game.ball, Ball::Held(B, 0));
}

#[test]
fn s90_s91_fouls_cards_and_injuries() {
    let fouled = scene("35", "35", "pass3,pass4", "Professional Foul,intercept5")
        .with(|game| game.man_mut(B, 0).booked = true)
        .play("act <pass3> - 1;play <Professional Foul> -");
    assert_eq!((fouled.game.ball, fouled.game.sides[B].players().len()), (Ball::Held(A, 0), 9));
    assert!(!fouled.play("act <pass4> - 1").can("answer <intercept5> - 1"));
    let hurt = scene("3", "", "Pulled Hamstring", "")
        .at(TurnStep::Events, A)
        .play("play <Pulled Hamstring> 4");
    assert!(hurt.can("pass") && hurt.game.mover() == B);
    assert_eq!(hurt.play("pick 11").game.sides[B].players().len(), 10);
}

#[test]
fn the_goldfish_stands_still_stops_weak_actions_and_hands_the_ball_back() {
    let dribble = |card: &str, needed| {
        let scene =
            opening(&format!("48 {card};2 Time Passes"), &[("goldfish-skill", needed)], true)
                .until(|game| game.step == TurnStep::Action);
        assert_eq!(
            PitchZone::own(B).map(|zone| scene.game.sides[B].players_in(zone).len()),
            [1, 3, 1, 5]
        );
        let game = scene.play(&format!("act <{card}> - z5;pass")).game;
        (game.turn, game.attacker)
    };
    assert_eq!(
        [dribble("dribble4", "4"), dribble("dribble3", "4"), dribble("dribble3", "3")],
        [(1, A), (2, A), (1, A)]
    );
}

#[test]
fn s65_the_defender_is_told_the_action_but_not_its_card() {
    let told = |option, card: &str| {
        let scene = scene_with(&[("action-card", option)], ["33", "3"], [card, "intercept3"]);
        let mut game = scene.game;
        let mut log = Log::kept();
        let card = game.sides[A].hand[0];
        game.apply(Move::Act { card, second: None, aim: BallTarget::Mate(1) }, &mut log);
        (format!("{log:?}"), game.prompt())
    };
    assert_eq!(told("face-down", "pass2"), told("face-down", "pass3g"));
    assert_eq!(told("face-down", "pass4"), told("face-down", "pass5g"));
    // These players are rated 3, and it is announced when a card is above that.
    assert_ne!(told("face-down", "pass3"), told("face-down", "pass4"));
    assert_ne!(told("face-up", "pass2"), told("face-up", "pass3g"));
}

#[test]
fn s66_bringing_the_ball_in_from_their_flank_has_a_bonus() {
    let skill = |bonus, zones, action| {
        scene_with(&[("cross-bonus", bonus)], [zones, ""], ["pass3,dribble3,shoot3", ""])
            .play(action)
            .skill()
    };
    assert_eq!(skill("2", "45", "act <pass3> - 1"), 5);
    assert_eq!(skill("2", "6", "act <dribble3> - z5"), 5);
    assert_eq!(skill("2", "35", "act <pass3> - 1"), 3);
    assert_eq!(skill("2", "4", "act <shoot3> - goal"), 1);
    assert_eq!(skill("0", "45", "act <pass3> - 1"), 3);
}
