//! The examples' scenes, and scenes that are wrong.

use super::{lines_of, moths, require_to_pass, rockpool};
use crate::games;
use crate::host::testing::host;
use crate::lab::RefereeCheck;
use crate::model::{Lang, Progress};
use crate::referee::{Player, Replay, Seat};
use crate::script::scene::Scene;

pub fn scenes(text: &str) -> Vec<Scene> {
    Scene::all_in(&[("s.txt".to_owned(), text.to_owned())].into())
}

#[test]
fn the_examples_pass_their_scenes_in_any_language_and_their_checks() {
    for cards in [moths("", ""), rockpool()] {
        let scenes = Scene::all_in(&cards.game.scenes);
        require_to_pass(&scenes, &cards);
        Lang::Ja.activate();
        assert!(scenes.iter().all(|scene| scene.run(&cards).is_ok()));
        Lang::En.activate();
        let findings = RefereeCheck::run(&cards, 30, 1, &Progress::default()).unwrap();
        assert_eq!((lines_of(&findings), findings.unused), (vec![], vec![]));
    }
}

#[test]
fn a_scene_that_is_wrong_or_could_not_fail_names_its_line_and_the_cause() {
    for (text, said) in [
        ("a hand: Crab\n? a hand: Lobster", "line 3: ? a hand: Lobster: Found Crab"),
        (
            "a hand: Carb\n? turn a",
            "line 2: The game has no card called “Carb”. Did you mean “Crab”?",
        ),
        ("a hnad: Crab\n? turn a", "line 2: “hnad” is no zone"),
        ("a r3c1: Crab\n? turn a", "line 2: “r3c1” is no zone"),
        (
            "a hand: Lobster\n\nplay Lobster at r1c1",
            "line 4: play Lobster at r1c1: no such legal move",
        ),
        ("? a Perls 0", "no counter or value called “Perls”"),
        ("? cannot play Carb", "Carb is not in this scene"),
        ("? cannot do Atack with Crab", "No action has such a label"),
        ("? cannot jump", "A move starts with"),
        ("a hand: Crab*999999", "at most 200"),
        ("a fillers: 99999999999\n? turn a", "at most"),
        ("end", "line 1: This scene checks nothing"),
    ] {
        let failure =
            scenes(&format!("# Wrong\n{text}"))[0].run(&rockpool()).unwrap_err().error.to_string();
        assert!(failure.starts_with("s.txt, line ") && failure.contains(said), "{failure}");
    }
}

#[test]
fn a_position_opens_at_the_table_where_a_hint_finds_the_win_and_its_replay_verifies() {
    let scene = &scenes("a Pearls: 3\nb Pearls: 3\na r1c1: Shrimp\nb r1c2: Crab")[0];
    let mut host = host(scene.match_setup(&rockpool(), Player::Greedy).unwrap());
    assert_eq!(host.hint(Seat::A).unwrap()().unwrap().best.label.to_string(), "Attack with Shrimp");
    host.play_to_the_end();
    let replay = Replay::read(&host.game().replay().to_json()).unwrap();
    assert_eq!(games::verify(&replay).unwrap().status(), host.game().status());
}
