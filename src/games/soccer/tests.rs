//! Each rule, by its id, in a position laid out by hand.

use super::terms::{Rating, Use};
use super::*;
use crate::games::tests::Inspect;
use crate::referee::{Opponent, Options};
use crate::testing::{built_in, deck, legal};
use Seat::{A, B};

impl Inspect for Soccer {
    const GAME: &str = "superstar-soccer";

    fn cards_of(&self, seat: Seat) -> Vec<CardIndex> {
        let side = &self.sides[seat];
        [&side.deck[..], &side.hand, &side.discards, &side.aside, &side.lasting]
            .concat()
            .into_iter()
            .chain(side.team.iter().map(|man| man.card))
            .collect()
    }

    fn disturb(&mut self, seat: Seat) {
        for side in &mut self.sides {
            let unseen = side.deck.len() - usize::from(side.top_known);
            side.deck[..unseen].reverse();
        }
        let other = &mut self.sides[seat.other()];
        let may_swap = other.shown.is_empty() && other.deck.len() > 1;
        if let Some(held) = other.hand.first_mut()
            && let Some(bottom) = (other
                .deck
                .first_mut()
                .filter(|card| may_swap && !self.pool[**card].is_time_passes()))
        {
            std::mem::swap(held, bottom);
        }
        self.dice = Dice::new(99);
    }
}

/// Footballers 0 to 11 are players with 3 in everything, but 9 is faster; 12 and 13 are keepers.
/// Actions are named by use and skill, and are red unless they end in `g` (green) or `n` (no ball).
fn extra_cards() -> String {
    let mut table = String::from(
        "name,type,head,dribble,pass,shoot,tackle,intercept,save,speed,attack,defence,skill,ball,text\nScrawl,event,,,,,,,,,,,,red,Do something.\n",
    );
    for n in 0..12 {
        table += &format!("P{n},player,3,3,3,3,3,3,,{},,,,,\n", if n == 9 { 5 } else { 3 });
    }
    for n in 12..14 {
        table += &format!("P{n},goalkeeper,,,3,,,3,3,,,,,,\n");
    }
    let uses = [
        ("dribble", "tackle"),
        ("pass", "intercept"),
        ("high-pass", "head"),
        ("header", "save"),
        ("shoot", "block"),
    ];
    for ((attack, defence), skill, (ending, ball)) in uses
        .iter()
        .flat_map(|uses| {
            ["2", "3", "4", "5", "#"].map(|skill| {
                [("", "red"), ("g", "green"), ("n", "none")].map(|ball| (*uses, skill, ball))
            })
        })
        .flatten()
    {
        for name in &[attack, defence] {
            table += &format!(
                "{name}{skill}{ending},action,,,,,,,,,{attack},{defence},{skill},{ball},\n"
            );
        }
    }
    table
}

type Scene = crate::games::tests::Scene<Soccer>;

/// Before the line-ups, with A to be the away side.
fn opening(list: &str, options: &[(&str, &str)], goldfish: bool) -> Scene {
    static CARDS: std::sync::LazyLock<std::sync::Arc<crate::model::Catalogue>> =
        std::sync::LazyLock::new(|| built_in("superstar-soccer", &extra_cards()).0);
    let cards = &*CARDS;
    let team = (0..14).map(|n| format!(";1 P{n}")).collect::<String>();
    let deck = legal(&deck(&format!("{list}{team}"), cards), cards);
    let mut chosen = Options::default();
    for (id, value) in options {
        chosen.set(&super::description::DESCRIPTION.options, id, value).unwrap();
    }
    let mut setup = Setup::new(
        &deck,
        if goldfish { Opponent::Goldfish } else { Opponent::Deck(&deck) },
        chosen,
    )
    .unwrap();
    setup
        .cards
        .extend(cards.rows().map(|row| cards.card(row)).filter(|card| card.get("type") != "help"));
    setup.by_hand[0] = true;
    Scene {
        game: Soccer::start(&Soccer::prepare(&setup).unwrap(), Some(B), 1, &mut Log::silent()),
        setup,
    }
}

const DECK: &str = "48 header2;2 Time Passes";

/// A's actions, with its player 0 on the ball. Each digit is the zone of the next player; the
/// others stay in their own left back. A attacks zone 5, and B attacks zone 1.
fn scene_with(options: &[(&str, &str)], zones: [&str; 2], hands: [&str; 2]) -> Scene {
    let mut scene = opening(DECK, options, false).play("usual;usual");
    for seat in Seat::BOTH {
        let mut zones =
            zones[seat].chars().map(|digit| PitchZone::ALL[digit.to_digit(10).unwrap() as usize]);
        for who in 0..10 {
            scene.game.sides[seat]
                .put(who, Whereabouts::On(zones.next().unwrap_or(PitchZone::own(seat)[0])));
        }
        scene.game.sides[seat].hand = hands[seat]
            .split(',')
            .filter(|name| !name.is_empty())
            .map(|name| scene.id(name))
            .collect();
        scene.game.sides[seat].hand.sort();
        scene.game.sides[seat].deck = vec![scene.id("header2"); 30];
    }
    scene.game.ball = Ball::Held(A, 0);
    scene.game.turn = 1;
    scene.at(TurnStep::Action, A)
}

fn scene(mine: &str, theirs: &str, hand: &str, their_hand: &str) -> Scene {
    scene_with(&[], [mine, theirs], [hand, their_hand])
}

impl Scene {
    fn at(mut self, step: TurnStep, seat: Seat) -> Self {
        self.game.begin(step, seat);
        self
    }

    fn with(mut self, change: impl FnOnce(&mut Soccer)) -> Self {
        change(&mut self.game);
        self
    }

    /// B's player 0 marks the carrier.
    fn marked(self) -> Self {
        self.with(|game| game.mark(B, 0, 0, &mut Log::silent()))
    }

    fn on_top(mut self, seat: Seat, name: &str) -> Self {
        let card = self.id(name);
        self.game.sides[seat].deck.push(card);
        self
    }

    /// Makes the first legal move until the step comes.
    fn until(mut self, done: impl Fn(&Soccer) -> bool) -> Self {
        while !done(&self.game) {
            let mut moves = Vec::new();
            self.game.legal(&mut moves);
            self.game.apply(moves[0], &mut Log::kept());
        }
        self
    }

    fn skill(&self) -> i32 {
        self.game.attempt.unwrap().0.skill
    }
}

#[test]
fn s1_s2_s3_s4_cards_carry_ratings_uses_skills_and_balls() {
    let scene = scene("3", "", "dribble#", "");
    let keeper = &scene.game.pool[scene.id("P12")];
    let action = &scene.game.pool[scene.id("pass4g")];
    assert_eq!((keeper.rating(Rating::Save), keeper.rating(Rating::Speed)), (Some(3), None));
    assert_eq!(
        (action.attack, action.defence, action.ball),
        (Some(Use::Pass), Some(Use::Intercept), Some(Colour::Green))
    );
    assert_eq!(scene.play("act <dribble#> - z5").skill(), 3);
}

#[test]
fn s5_s33_lasting_events_stay_and_those_with_a_clock_leave_at_half_time() {
    let scene = scene("5", "", "Roar of the Crowd,Iron Back Line,shoot3", "")
        .at(TurnStep::Events, A)
        .play("play <Roar of the Crowd> -")
        .at(TurnStep::Events, A)
        .play("play <Iron Back Line> -");
    let scene = scene.at(TurnStep::Action, A).play("act <shoot3> - goal");
    assert_eq!(scene.skill(), 4);
    let later = scene
        .with(|game| game.whistles = 2)
        .until(|game| game.half == 2 && game.step == TurnStep::Events);
    assert_eq!(
        (&later.game.sides[A].lasting[..], later.game.attacker, later.game.ball_zone()),
        (&[later.id("Iron Back Line")][..], B, PitchZone::MIDFIELD)
    );
}

#[test]
fn s5_an_event_makes_a_substitution() {
    let scene =
        scene("3", "", "Fresh Legs", "").at(TurnStep::Events, A).play("play <Fresh Legs> 0");
    assert!(!scene.can("pick 13"));
    let game = scene.play("pick 10").game;
    assert_eq!(
        (game.man(A, 0).place(), game.ball, game.ball_zone()),
        (Whereabouts::Off, Ball::Held(A, 10), PitchZone::MIDFIELD)
    );
}

#[test]
fn s6_events_have_conditions_and_specials_stand_in_for_actions() {
    let level = scene("3", "", "Never Say Die", "").at(TurnStep::Events, A);
    assert!(
        !level.can("play <Never Say Die> -")
            && level.with(|game| game.sides[B].goals = 1).can("play <Never Say Die> -")
    );
    assert_eq!(scene("5", "", "Bicycle Kick", "").play("act <Bicycle Kick> - goal").skill(), 7);
}

#[test]
fn s7_typed_text_with_no_script_is_resolved_by_hand() {
    assert!(
        scene("3", "", "Scrawl", "")
            .at(TurnStep::Events, A)
            .play("play <Scrawl> -;adjust yellow b 2;pass")
            .game
            .man(B, 2)
            .booked
    );
}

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
