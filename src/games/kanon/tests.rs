//! Each rule, by its id, in a position laid out by hand.

use super::*;
use crate::games::tests::Inspect;
use crate::referee::{Narrator, Opponent, Options, Spot, View};
use crate::testing::{built_in, legal};
use Seat::{A, B};

impl Inspect for Kanon {
    const GAME: &str = "kanon";

    fn cards_of(&self, seat: Seat) -> Vec<CardIndex> {
        let side = &self.sides[seat];
        let in_flight = self
            .announcing
            .iter()
            .chain(&self.chain)
            .filter(|pending| pending.seat == seat && pending.source == PendingSource::Hand);
        let loose = side
            .field()
            .map(|(_, placed)| placed.card)
            .chain(in_flight.map(|pending| pending.card));
        [&side.deck[..], &side.hand, &side.discards, &side.point_pile]
            .concat()
            .into_iter()
            .chain(loose)
            .collect()
    }

    fn disturb(&mut self, seat: Seat) {
        for side in &mut self.sides {
            side.deck.reverse();
        }
        let pool = &self.pool;
        let other = &mut self.sides[seat.other()];
        if let Some(held) = other.hand.first_mut()
            && let Some(top) = other.deck.last_mut()
            && other.shown.is_empty()
        {
            std::mem::swap(held, top);
        }
        for (placed, card) in other
            .lines
            .iter_mut()
            .flatten()
            .filter(|placed| !placed.seen)
            .zip(other.deck.iter_mut().filter(|card| pool[**card].is_stackable()))
        {
            std::mem::swap(&mut placed.card, card);
            placed.acts_as = placed.card;
        }
        self.dice = Dice::new(99);
    }
}

const EXTRA: &str =
    "name,type,character,suit,cost,attribute,power,dexterity,sense,charm,wonder,text,effect
Four,character,x,clock,,power,4,4,4,4,4,,
Five,character,x,cat,,power,5,5,5,5,5,,
Lopsided,キャラクター,x,羽,,感性,6,1,2,1,1,,
Moon,character,x,moon,,power,4,4,4,4,4,,
Trinket,item,,none,none,,,,,,,,
Moonlight,event,,none,moon,,,,,,,,play: draw you 1
Scrawl,event,,none,none,,,,,,,Do something.,
イチゴサンデー,item,,none,none,,,,,,,,
Hare,item,,none,none,,,,,,,,turned-up: copy target any [type:character]";

type Scene = crate::games::tests::Scene<Kanon>;

/// A game about to begin, in which every playable card exists and A goes first.
fn opening(options: &[(&str, &str)], goldfish: bool) -> Scene {
    let (cards, decks) = built_in("kanon", EXTRA);
    let deck = legal(&decks[1], &cards);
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
    setup.cards.extend(cards.rows().map(|row| cards.card(row)).filter(|card| {
        card.get("cost") != "?" && [card.get("type"), card.get("suit")] != ["character", "?"]
    }));
    setup.by_hand[0] = true;
    Scene {
        game: Kanon::start(&Kanon::prepare(&setup).unwrap(), Some(A), 1, &mut Log::silent()),
        setup,
    }
}

/// A's first pay-cost phase. Fields are lines with `|` between them; `^` marks a face-up card.
fn scene_with(options: &[(&str, &str)], mine: &str, theirs: &str, hands: [&str; 2]) -> Scene {
    let mut scene = opening(options, false);
    for (seat, field) in [(A, mine), (B, theirs)] {
        for (line, name) in (0..).zip(field.split('|')).flat_map(|(line, names)| {
            names.split(',').filter(|name| !name.is_empty()).map(move |name| (line, name))
        }) {
            let card = scene.id(name.trim_start_matches('^'));
            scene.game.place(seat, card, line);
            let placed = scene.game.sides[seat].lines[usize::from(line)].last_mut().unwrap();
            placed.face_up = name.starts_with('^');
            placed.seen = name.starts_with('^');
            scene.game.note_powers(seat, card);
        }
        scene.game.sides[seat].hand = hands[seat]
            .split(',')
            .filter(|name| !name.is_empty())
            .map(|name| scene.id(name))
            .collect();
        scene.game.sides[seat].hand.sort();
        scene.game.sides[seat].turns_finished = 1;
    }
    scene.game.phase = Phase::FirstPay;
    scene
}

fn scene(mine: &str, theirs: &str, hand: &str) -> Scene {
    scene_with(&[], mine, theirs, [hand, ""])
}

impl Scene {
    fn totals(self) -> [Option<i32>; 2] {
        self.game.battle().unwrap().map(|fighter| fighter.total())
    }

    fn points(&self) -> [u32; 2] {
        Seat::BOTH.map(|seat| self.game.sides[seat].points())
    }

    fn ending(&self) -> Option<(Option<Seat>, &str)> {
        self.game.outcome.as_ref().map(|outcome| (outcome.winner, outcome.rule.as_str()))
    }
}

const CLASH: &str = "attack 0;against 0";
const BATTLE: &str = "attack 0;against 0;pass;pass";

#[test]
fn k1_k2_k3_cards_are_read_in_either_language_and_suits_are_data() {
    let scene = scene("Moon,Four", "Four", "Moonlight");
    let card = &scene.game.pool[scene.id("Lopsided")];
    assert_eq!((card.is_stackable(), card.attribute, card.values), (true, 2, [6, 1, 2, 1, 1]));
    let paying = scene.play("play <Moonlight>");
    assert!(paying.can("pay-field 0") && !paying.can("pay-field 1"));
}

#[test]
fn a_card_with_unknown_values_is_named_before_the_game() {
    let cards = built_in("kanon", "").0;
    let mut setup = opening(&[], false).setup;
    setup.cards.push(cards.card(cards.named("雪ウサギ")[0]));
    assert!(Kanon::prepare(&setup).unwrap_err().to_string().contains("Snow Rabbit (Cost)"));
}

#[test]
fn k20_k22_each_draws_seven_and_may_fill_only_the_fronts() {
    let mut scene = opening(&[], false);
    assert_eq!(
        scene.game.sides.each_ref().map(|side| (side.hand.len(), side.deck.len())),
        [(7, 53); 2]
    );
    scene.game.sides[A].hand = vec![scene.id("Four"); 4];
    let scene = scene.play("pass;pass;stack <Four> 0");
    assert!(!scene.can("stack <Four> 0") && scene.can("stack <Four> 2"));
    assert!(!scene.game.sides[A].lines[0][0].face_up);
}

#[test]
fn k21_a_mulligan_needs_a_poor_hand_and_comes_once() {
    let with = |stackable| {
        let mut scene = opening(&[], false);
        scene.game.sides[A].hand =
            [vec![scene.id("Trinket"); stackable], vec![scene.id("Scrawl"); 7 - stackable]]
                .concat();
        scene
    };
    assert!(!with(2).can("mulligan"));
    let after = with(1).play("mulligan");
    assert_eq!((after.game.status(), after.game.sides[A].hand.len()), (Status::ToMove(B), 7));
    assert_eq!(after.play("pass").game.phase, Phase::SetUp);
}

#[test]
fn k30_the_first_turn_draws_two_and_later_ones_three() {
    let scene = opening(&[], false).play("pass;pass;pass;pass");
    assert_eq!(scene.game.sides[A].hand.len(), 9);
    assert_eq!(self::scene("Four", "Four", "").play("pass").game.sides[B].hand.len(), 3);
}

fn stacking(field: &str) -> Scene {
    let mut scene = scene(field, "Four", "Five,Five,Five,Five,Five,Scrawl");
    scene.game.phase = Phase::CardSet;
    scene
}

#[test]
fn k31_three_cards_are_stacked_a_turn_unless_an_effect_allows_more() {
    const THREE: &str = "stack <Five> 0;stack <Five> 0;stack <Five> 1";
    assert!(!stacking("Four").can("stack <Scrawl> 0"));
    let scene = stacking("Four").play(THREE);
    assert_eq!(scene.game.refuse((Some(Spot::Hand(scene.id("Five"))), None)).rule.as_str(), "K31");
    assert!(
        !scene.can("stack <Five> 2") && stacking("^Tower Bell").play(THREE).can("stack <Five> 2")
    );
}

#[test]
fn k23_k32_a_full_line_takes_a_card_only_when_the_field_is_full() {
    let line = "Trinket,Four,Four,Four,Four";
    assert!(!stacking(line).can("stack <Five> 0"));
    let scene = stacking(&[line; 3].join("|")).play("stack <Five> 0");
    let side = &scene.game.sides[A];
    assert_eq!(
        (side.discards[0], side.at(0).unwrap().card, side.at(4).unwrap().card),
        (scene.id("Trinket"), scene.id("Four"), scene.id("Five"))
    );
}

#[test]
fn k33_k35_cards_turn_up_before_and_after_the_one_battle() {
    let scene = scene("Five,Four|Four", "Four|Four", "").play("turn-up 5").play(BATTLE);
    assert!(scene.can("turn-up 0") && !scene.can("attack 1"));
}

#[test]
fn k34_an_item_is_paid_for_by_other_cards_of_the_suit() {
    assert!(!scene("Pocket Watch|Five", "Four", "").can("turn-up 0"));
    let scene = scene("Pocket Watch|Four", "Four", "").play("turn-up 0");
    assert!(!scene.can("pay-field 0"));
    assert!(scene.play("pay-field 5").game.sides[A].lines[0][0].face_up);
}

#[test]
fn k34_option_pay_from() {
    let sources = |from| {
        scene_with(&[("pay-from", from)], "Pocket Watch|Four", "Four", ["Four", ""])
            .play("turn-up 0")
    };
    assert_eq!(
        ["field", "hand", "either"]
            .map(sources)
            .map(|scene| [scene.can("pay-field 5"), scene.can("pay-hand <Four>")]),
        [[true, false], [false, true], [true, true]]
    );
}

#[test]
fn k36_the_hand_is_cut_to_seven() {
    let scene = scene("Four", "Four", &["Four"; 9].join(",")).play("pass;discard <Four>");
    assert!(!scene.can("pass"));
    assert_eq!(scene.play("discard <Four>").game.turn_player, B);
}

#[test]
fn k40_battlers_are_fronts_and_turn_up_for_nothing() {
    let scene = scene("Four", "|Lucky Thimble", "");
    assert!(!scene.can("attack 1"));
    let scene = scene.play("attack 0");
    assert!(scene.game.sides[A].lines[0][0].face_up && !scene.can("against 0"));
    assert_eq!(self::scene("Trinket|Four", "Lucky Thimble|Four", "").play(BATTLE).points(), [0, 0]);
}

#[test]
fn k41_k42_three_face_up_of_a_suit_in_a_row_give_one_more() {
    let total = |field, line| {
        scene(field, "Five", "").play(&format!("attack {line};against 0")).totals()[0]
    };
    let diagonal = "Four|Five,^Four|Five,Five,^Four";
    assert_eq!(
        [total("Four|^Four|^Four", 0), total("Four,^Four,^Four", 0), total(diagonal, 0)],
        [Some(5); 3]
    );
    assert_eq!(
        [
            total("Four|Four|^Four", 0),
            total("Four|^Five|^Four", 0),
            total("Five,^Four,^Four|Four|Five,^Four,^Four", 1)
        ],
        [Some(4); 3]
    );
    assert_eq!(scene("Five", "Four|^Four|^Four", "").play(CLASH).totals()[1], Some(5));
}

#[test]
fn k41_the_published_reading_lets_a_player_do_without_the_bonus() {
    let battle = |value| {
        scene_with(&[("take-bonus", value)], "Four|^Four|^Four", "Five", ["", ""]).play(CLASH)
    };
    assert!(!battle("always").can("forgo"));
    assert_eq!(battle("choice").totals()[0], Some(5));
    assert_eq!(battle("choice").play("forgo").totals()[0], Some(4));
    assert!(!battle("choice").play("forgo").can("forgo"));
}

#[test]
fn k42_option_suit_bonus() {
    let total = |value| {
        scene_with(&[("suit-bonus", value)], "Four,^Four,^Four|^Four|^Four", "Five", ["", ""])
            .play(CLASH)
            .totals()[0]
    };
    assert_eq!(["once", "per-row"].map(total), [Some(5), Some(6)]);
}

#[test]
fn k43_option_battle_value() {
    let totals = |value| {
        [("Lopsided", "Four", 0), ("Four", "Lopsided", 1)].map(|(a, b, at)| {
            scene_with(&[("battle-value", value)], a, b, ["", ""]).play(CLASH).totals()[at].unwrap()
        })
    };
    assert_eq!(["opposing", "attacker", "own"].map(totals), [[6, 6], [2, 6], [2, 2]]);
}

#[test]
fn k44_k45_k46_the_winner_scores_the_rest_are_discarded_and_lines_slide() {
    let result =
        |a: &str, b: &str| scene(&format!("{a},Moon"), &format!("{b},Moon"), "").play(BATTLE);
    assert_eq!(
        [
            ("Five", "Four"),
            ("Four", "Five"),
            ("Four", "Four"),
            ("Trinket", "Four"),
            ("Trinket", "Trinket")
        ]
        .map(|(a, b)| result(a, b).points()),
        [[1, 0], [0, 1], [0, 0], [0, 1], [0, 0]]
    );
    let scene = result("Five", "Four");
    assert_eq!(
        scene.game.sides.each_ref().map(|side| (side.discards.len(), side.at(0).unwrap().card)),
        [(0, scene.id("Moon")), (1, scene.id("Moon"))]
    );
}

#[test]
fn k50_the_known_printed_cards() {
    assert_eq!(scene("ふだん着香里", "ふだん着香里", "").play(CLASH).totals(), [Some(5), Some(3)]);
    assert_eq!(
        scene("Four,^ねずみ花火", "Four,^ねずみ花火", "").play(CLASH).totals(),
        [Some(6), Some(2)]
    );
    let lunch = |mine: usize| {
        scene(
            &format!("Four,Moon{}", ",^佐祐理さん特製弁当".repeat(mine)),
            "Four,^佐祐理さん特製弁当",
            "",
        )
        .play(BATTLE)
        .points()
    };
    assert_eq!([0, 1, 2].map(lunch), [[0, 1], [0, 0], [1, 0]]);
    assert_eq!(
        scene("Four,Five", "Four", "おお慌ての詮索")
            .play("play <おお慌ての詮索>;target-player b;pay-field 0;pass")
            .game
            .sides[B]
            .hand
            .len(),
        2
    );
    assert_eq!(
        scene("Lopsided,Lopsided,Five", "Four", "祈祷")
            .play("play <祈祷>;target-player a;pay-field 0;pay-field 0;pass")
            .points(),
        [1, 0]
    );
    let woken = scene("Four,Four,Four", "Five,Four", "妨害される安眠")
        .play(BATTLE)
        .play("play <妨害される安眠>;target-player b;pay-field 0;pass");
    assert_eq!((woken.points(), woken.game.sides[B].discards.len()), ([0, 0], 1));
    let served = scene("^ウェイトレス名雪", "Four", "イチゴサンデー")
        .play("activate 0 0;target-player a;pay-hand <イチゴサンデー>;pass");
    assert_eq!(served.play(CLASH).totals()[0], Some(5));
    assert_eq!(
        scene("Hare", "Four|^Five", "").play("turn-up 0;target-card b 5;pass").play(CLASH).totals()
            [0],
        Some(5)
    );
    assert_eq!(scene("^Reading Lamp", "Four", "").play("pass").game.sides[B].hand.len(), 4);
}

#[test]
fn k50_protection_turning_down_milling_and_extra_turns() {
    let aiming = scene("Four,Four", "^Paper Crane,^Four", "Overslept").play("play <Overslept>");
    assert!(!aiming.can("target-card b 1"));
    assert!(!aiming.play("target-card b 0;pay-field 0;pass").game.sides[B].lines[0][0].face_up);
    assert_eq!(
        scene("Four", "Four", "Knocked off the Shelf")
            .play("play <Knocked off the Shelf>;pass")
            .game
            .sides[B]
            .discards
            .len(),
        5
    );
    assert_eq!(
        scene("Four,Four,Four,Four", "Four", "One More Day")
            .play("play <One More Day>;pay-field 0;pay-field 0;pay-field 0;pass;pass")
            .game
            .turn_player,
        A
    );
}

#[test]
fn k50_unscripted_text_is_resolved_by_hand_and_logged_so() {
    let mut scene = scene("Four", "Four", "Scrawl").play("play <Scrawl>;pass");
    let mut log = Log::kept();
    scene.game.apply(scene.read("adjust gain a -"), &mut log);
    assert!(log.entries()[0].text.to_string().starts_with("By hand"));
    assert_eq!(scene.play("pass").points(), [1, 0]);
}

#[test]
fn k51_both_may_play_in_the_pump_up_step_until_both_pass() {
    let scene = scene_with(&[], "Four,Four", "Four,Four", ["", "Small Courage"])
        .play("attack 0;against 0;pass;play <Small Courage>;pass;pass");
    assert_eq!((scene.game.phase, scene.game.status()), (Phase::PumpUp, Status::ToMove(A)));
    assert_eq!(scene.play("pass").points(), [0, 1]);
}

#[test]
fn k52_a_response_resolves_first_and_can_cancel_or_redirect() {
    let drawn = |response: &str| {
        let scene = scene_with(
            &[],
            "Four,Four",
            "Four,Four",
            ["Early Start,Second Thoughts", "Second Thoughts,Wrong Address"],
        );
        scene
            .play("play <Early Start>;target-player a;pay-field 0")
            .play(response)
            .game
            .sides
            .map(|side| 53 - side.deck.len())
    };
    assert!(!scene("Four,Four", "Four", "Second Thoughts").can("play <Second Thoughts>"));
    assert_eq!(
        [
            "pass",
            "play <Second Thoughts>;pay-field 0;pass",
            "play <Wrong Address>;target-player b;pass"
        ]
        .map(drawn),
        [[2, 0], [0, 0], [0, 2]]
    );
}

#[test]
fn k60_k61_k62_k63_the_four_ways_to_win() {
    let mut points = scene("Five,Four", "Four,Four", "");
    points.game.sides[A].granted_points = 6;
    assert_eq!(points.play(BATTLE).ending(), Some((Some(A), "K60")));
    let mut deck = scene("Four", "Four", "");
    deck.game.sides[B].deck.truncate(2);
    assert_eq!(deck.play("pass").ending(), Some((Some(A), "K61")));
    assert_eq!(scene("Five,Four", "Four", "").play(BATTLE).ending(), Some((Some(A), "K62")));
    let mut text =
        scene("^Lopsided,^Lopsided,^Lopsided|Lopsided,Lopsided,Lopsided", "Four", "Flock at Dawn");
    assert!(!text.can("play <Flock at Dawn>"));
    text.game.sides[A].granted_points = 5;
    assert_eq!(
        text.play("play <Flock at Dawn>;pay-field 5;pay-field 5;pay-field 5;pass").ending(),
        Some((Some(A), "K63"))
    );
}

#[test]
fn k64_points_settle_a_double_win_and_nobody_loses_before_their_first_turn() {
    assert_eq!(scene("Five", "Four", "").play(BATTLE).ending(), Some((Some(A), "K64")));
    assert_eq!(scene("Four", "Four", "").play(BATTLE).ending(), Some((None, "K64")));
    let mut early = scene("Four", "", "");
    early.game.sides[B].turns_finished = 0;
    assert_eq!(early.play("pass").play("pass;pass").ending(), Some((Some(A), "K62")));
}

#[test]
fn the_goldfish_is_a_wall_of_fours_that_refills_at_once() {
    let mut scene = opening(&[], true);
    scene.game.sides[A].hand = vec![scene.id("Five"); 2];
    let scene = scene.play("pass;stack <Five> 0;stack <Five> 1;pass;pass;attack 0;against 2;pass");
    assert_eq!((scene.points(), scene.game.sides[B].field_size()), ([1, 0], 3));
    assert_eq!(scene.play("pass").game.turn_player, A);
}

#[test]
fn a_view_remembers_a_card_that_was_turned_down_again() {
    let scene = scene("Four,Four", "^Lopsided", "Overslept")
        .play("play <Overslept>;target-card b 0;pay-field 0;pass");
    assert!((0..20).all(|seed| {
        View::of(&scene.game, A).sample(&mut Dice::new(seed)).sides[B].lines[0][0].card
            == scene.id("Lopsided")
    }));
}
