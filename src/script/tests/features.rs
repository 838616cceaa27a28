//! Places, control, values and memories, where the example's own scenes do not go.

use super::scenes::scenes;
use super::{example_with, require_to_pass, rockpool};
use crate::host::testing::host;
use crate::referee::board::{BoardField, CardFront};
use crate::referee::{Player, Seat};

/// A scene of Rockpool in which Surge does this to its target.
fn require_of_surge(body: &str, scene: &str) {
    let old = "modify(place_of(creature) and creature, \"strength\", 2)";
    let cards = example_with(
        "rockpool",
        &[
            ("function(_, _, creature)\n  modify", "function(you, _, creature)\n  modify"),
            (old, body),
        ],
    );
    require_to_pass(&scenes(&format!("a hand: Surge\n{scene}")), &cards);
}

#[test]
fn a_card_that_is_moved_to_the_other_side_is_controlled_there() {
    let cards = example_with(
        "moth-and-lantern",
        &[("move(answer(), \"hand\")", "move(answer(), active().foe.play)")],
    );
    let scene = "a hand: Gust\na play: Luna Moth\nplay Gust\n? b play: Luna Moth\nend\n? b Glow 13\n? can use Luna Moth";
    require_to_pass(&scenes(scene), &cards);
}

#[test]
fn a_change_lasts_while_its_card_or_its_source_is_in_play() {
    let position = "a r1c1: Shrimp\na r1c2: Crab\nb r1c2: Lobster\nplay Surge\npick Shrimp\nend\nend\n? strength Shrimp 6\n";
    require_of_surge("modify(creature, 'strength', 5, 'play')", position);
    let by_crab = "modify(creature, 'strength', 5, cards(place(you, 1, 2))[1])";
    require_of_surge(by_crab, &format!("{position}do Attack with Crab\n? strength Shrimp 1"));
}

#[test]
fn a_shuffle_loses_a_remembered_card() {
    let body = "remember(you, 'kept', { creature, cards(you.play)[2] }) move(creature, 'deck') shuffle(you.deck) \
        add(you, 'Pearls', #recall(you, 'kept'))";
    require_of_surge(body, "a r1c1: Shrimp\na r1c2: Crab\nplay Surge\npick Shrimp\n? a Pearls 1");
}

#[test]
fn a_place_holds_a_pile_and_has_neighbours_on_its_own_side() {
    let body = "local at = place(you, 1, 2) deal(you.deck, 1, at) move(top(at, 1), 'discards') \
        add(you, 'Pearls', #neighbours(at) * 10 + #neighbours(at, true)) assert(not place(you, 1, 4))";
    require_of_surge(
        body,
        "a deck: Lobster\na r1c2: Crab\nplay Surge\n? a discards: Lobster; Surge\n? a Pearls 35",
    );
}

#[test]
fn the_board_shows_each_seat_the_grid_from_its_side_with_present_values_and_no_hidden_card() {
    let scene = &scenes("a r1c1: Crab\na r2c1: Anemone\nb r1c3: Lobster [face-down]")[0];
    let host = host(scene.match_setup(&rockpool(), Player::Person).unwrap());
    let grid = |seat| match host.peek(seat).board.field {
        BoardField::Rows(rows) => rows.grid,
        _ => panic!("no rows"),
    };
    let [a, b] = Seat::BOTH.map(grid);
    let firsts: Vec<_> =
        a.iter().map(|row| (row.owner.unwrap(), row.places[0].name.to_string())).collect();
    let wanted =
        [(Seat::B, "Back 1"), (Seat::B, "Front 1"), (Seat::A, "Front 1"), (Seat::A, "Back 1")];
    assert_eq!(firsts, wanted.map(|(seat, name)| (seat, name.to_owned())));
    let crab = &a[2].places[0].cards[0].1;
    assert_eq!((crab.values[0].value, crab.values[0].change), (3, 1));
    let hidden = &a[1].places[2].cards[0].1;
    assert_eq!((&hidden.front, hidden.values.len()), (&CardFront::Hidden, 0));
    assert_eq!(b[2].places[2].cards[0].1.values[0].value, 4);
}
