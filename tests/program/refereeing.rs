//! Scripted referees, and the Lab's advice.

use serde_json::json;

use crate::each;
use crate::{User, root};

fn with_moths() -> User {
    let user = User::new();
    user.json(&format!(
        "game import '{}' --id moths",
        root().join("examples/moth-and-lantern").display()
    ));
    user
}

#[test]
fn a_pack_brings_its_referee_and_takes_it_along() {
    let user = with_moths();
    assert_eq!(user.json("game referee moths")["files"], json!(["guide.md", "rules.lua"]));
    let checked = user.json("game check moths --games 10");
    assert_eq!(
        [&checked["games"], &checked["errors"], &checked["scripted"], &checked["unscripted"]],
        [&json!(10), &json!([]), &json!(7), &json!([])]
    );
    user.json("match 'Night Swarm' 'Night Swarm' --games 4 --save game.json");
    user.json("game export moths pack");
    user.json("game referee moths --remove");
    assert!(user.refusal("goldfish 'Night Swarm'").contains("no referee"));
    assert_eq!(user.json("replay game.json")["verified"], true);
    user.json("game referee moths pack");
    let played = user.run_with(
        &["--json", "play", "Night Swarm", "--seed", "1"],
        &format!("hint\n2\nback\n{}", "1\n".repeat(40)),
    );
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&played.stdout).unwrap()["over"], true);
}

#[test]
fn broken_scripts_are_refused_or_found_with_their_place() {
    let user = with_moths();
    let rules = std::fs::read_to_string(root().join("examples/moth-and-lantern/scripts/rules.lua"))
        .unwrap();
    user.write("mine/rules.lua", format!("\n\nif then\n{rules}"));
    assert!(user.refusal("game referee moths mine").contains("rules.lua, line 3"));
    user.write(
        "mine/rules.lua",
        rules.replace("draws(2)", "function() draw(nil) end").replace("\"Gust\"", "\"Gale\""),
    );
    user.json("game referee moths mine");
    let checked = user.json_exiting(1, "game check moths --games 10 --seed 1");
    assert!(checked["errors"][0].as_str().unwrap().contains("(card: Rummage)"), "{checked}");
    assert_eq!(checked["unscripted"], json!(["Gust"]));
    assert!(user.refusal("play 'Night Swarm'").contains("no script for: Gust"));
    assert!(user.refusal("game referee kanon mine").contains("built-in"));
    assert!(user.refusal("game referee moths --preset harry-potter").contains("lacks"));
}

#[test]
fn odds_list_what_they_match_and_worth_ranks_the_cards() {
    let user = with_moths();
    let wants = &user.json("odds 'Night Swarm' --want '1 Luna' '2 tricks'")["wants"];
    assert_eq!(wants[0], json!({ "cards": ["Luna Moth"], "copies": 3, "instead": null }));
    assert_eq!(wants[1], json!({ "cards": [], "copies": 0, "instead": "2 type:trick" }));
    let both = user.json("odds 'Night Swarm' --want '3 moths and a trick'");
    assert_eq!(both["wants"][0], json!({ "cards": [], "copies": 0, "instead": null }));
    let worth = user.json("worth 'Night Swarm' --games 96 --seed 1");
    let values: Vec<_> = worth["cards"]
        .as_array()
        .unwrap()
        .iter()
        .map(|card| card["difference"].as_f64().unwrap())
        .collect();
    assert!(values.len() == 7 && values.is_sorted_by(|a, b| a >= b) && values[0] > values[6]);
}

#[test]
fn tune_keeps_to_its_limit_and_saves_a_copy() {
    let user = with_moths();
    user.write("weak.txt", "// Weak\n\n8 Dust Moth\n6 Snuff\n6 Rummage");
    user.json("deck import moths weak.txt");
    let tuned = user
        .json("tune Weak --swaps 2 --rounds 1 --games 200 --seconds 600 --seed 1 --save-as Better");
    assert_eq!(
        (&tuned["against"], &tuned["swaps"][0]["copies"]),
        (&json!(["Night Swarm"]), &json!(2))
    );
    assert_eq!(user.json("deck diff Weak Better")["edits"].as_array().unwrap().len(), 2);
}

#[test]
fn a_finished_game_is_kept_and_can_be_reviewed_and_deleted() {
    let user = with_moths();
    let arguments = ["play", "Night Swarm", "--against", "Night Swarm", "--seed", "1"];
    user.run_with(&arguments, &"1\n".repeat(200));
    assert_eq!(user.json("unfinished"), json!([]));
    let finished = user.json("finished moths");
    assert_eq!(each(&finished, "deck"), ["Night Swarm"]);

    let number = &finished[0]["number"];
    user.exits(0, &format!("finished --replay {number} -o game.json"));
    assert_eq!(user.json("replay game.json")["over"], true);
    let review = user.json("replay game.json --review");
    let mistakes = review["mistakes"].as_array().unwrap();
    assert!(!mistakes.is_empty());
    assert!(mistakes.iter().all(|mistake| mistake["played"] != mistake["better"]));

    user.exits(0, &format!("finished --delete {number}"));
    assert_eq!(user.json("finished"), json!([]));
}

#[test]
fn worth_advises_on_copies_and_compare_takes_a_field() {
    let user = with_moths();
    user.write("weak.txt", "// Weak\n\n8 Dust Moth\n6 Snuff\n6 Rummage");
    user.json("deck import moths weak.txt");
    let worth = user.json("worth Weak --games 200 --seed 1");
    let advice = each(&worth["cards"], "advice");
    assert_eq!((advice[0], advice[2]), ("more", "fewer"), "{worth}");

    let compared = user.json("compare 'Clock Rows' 'Wing Wishes' --field --games 24 --all-games");
    assert_eq!(compared["games"], 24);
}

#[test]
fn an_untouched_starter_follows_the_pack_and_old_names_still_find_players() {
    let user = User::of_format_five();
    let cards = |user: &User| user.says("deck export 'Quarry Counter' --as text");
    assert_eq!(cards(&user), cards(&User::new()));
    assert!(user.says("card show superstar-soccer 'Arlo Saltwick'").contains("Arlo Dunlin"));
}

#[test]
fn scenes_are_run_from_a_pack_or_a_file_and_a_failure_names_its_line() {
    let user = User::new();
    user.exits(
        0,
        &format!(
            "game import '{}' --id rockpool",
            super::root().join("examples/rockpool").display()
        ),
    );
    let results = user.json("game test rockpool");
    assert!(
        results["passed"].as_u64().unwrap() > 10
            && results["failed"].as_array().unwrap().is_empty(),
        "{results}"
    );

    user.write("mine.txt", "# An empty hand\na hand: Shrimp\n? a hand 0\n");
    let said = String::from_utf8(user.exits(1, "game test rockpool mine.txt").stdout).unwrap();
    assert!(said.contains("mine.txt") && said.contains("line 3"), "{said}");
}
