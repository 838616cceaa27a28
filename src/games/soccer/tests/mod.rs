//! Each rule, by its id, in a position laid out by hand.

mod duels;
mod turns;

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
        chosen.set(&crate::games::soccer::description::DESCRIPTION.options, id, value).unwrap();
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
