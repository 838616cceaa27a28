//! Figures and verdicts are right, and say what they rest on.

use serde_json::json;

use crate::{User, each, root, total};

fn with_rarities() -> User {
    let user = User::new();
    user.write("cards.csv", "name,set,rarity,text\nAnt,A,Common,Uncommonly strong.\nBee,A,Uncommon,Common.\nCod,B,コモン,\nDab,B,アンコモン,\nEel,B,Super Rare,\n");
    user.exits(0, "game import cards.csv --id g");
    user.write("d.txt", "2 Ant\n8 Bee\n");
    user.exits(0, "deck import g d.txt --name D");
    user
}

#[test]
fn a_whole_word_matches_only_that_word_except_in_rules_text() {
    let user = with_rarities();
    for (query, names) in [
        ("rarity:common", &["Ant"][..]),
        ("rarity:コモン", &["Cod"]),
        ("rarity:rare", &["Eel"]),
        ("rarity:omm", &["Ant", "Bee"]),
        ("text:common", &["Ant", "Bee"]),
    ] {
        assert_eq!(each(&user.json(&format!("card search g {query}")), "name"), names, "{query}");
    }
    assert_eq!(user.json("odds D --want '1 rarity:common'")["wants"][0]["copies"], 2);
    user.write("rules", "rule few: count(deck, rarity:common) <= 2\n");
    user.exits(0, "game rules g rules");
    user.exits(0, "deck check D");
    user.exits(0, "booster new g P --slot '9 rarity:common' --doubles");
    assert_eq!(each(&user.json("booster open g P")["boosters"][0]["cards"], "name"), ["Ant"; 9]);
}

#[test]
fn odds_allow_for_every_kind_of_mulligan_and_for_refilling_and_say_how() {
    let user = with_rarities();
    user.exits(0, "game set g --hand 2");
    // Of the 45 hands, 28 have no Ant.
    let miss = 28.0 / 45.0;
    for (kind, missed) in [
        ("none", miss),
        ("free", miss * miss),
        ("bottom", miss * miss),
        ("one-fewer", miss * 0.8),
        ("replace", miss * 15.0 / 28.0),
    ] {
        user.exits(0, &format!("game set g --mulligan {kind}"));
        let odds = user.json("odds D --want '1 Ant' --mulligan");
        assert!(
            (odds["probability"].as_f64().unwrap() - (1.0 - missed)).abs() < 1e-9,
            "{kind}: {odds}"
        );
        assert_eq!(odds["assumes"].as_array().unwrap().len(), 1);
    }
    assert!(user.says("hand D --keep '1 Ant'").contains("if you replace every card"));
    user.exits(0, "game set g --refill true");
    let odds = user.json("odds D --want '1 Ant' --turn 3");
    assert!((odds["probability"].as_f64().unwrap() - (1.0 - 6.0 / 45.0)).abs() < 1e-9);
    assert!(odds["assumes"][0].as_str().unwrap().contains("whole hand"));
}

#[test]
fn a_real_card_never_merges_with_a_practice_card_and_wins_the_name() {
    let user = User::new();
    let before = user.json("goldfish 'Fernvale Aerial' --games 3 --seed 1")["moves"].clone();
    user.exits(
        0,
        "card add superstar-soccer 'Through Ball' set=first number=8 type=action skill=1",
    );
    user.exits(0, "collection add superstar-soccer 'through ball' -n 20");
    assert_eq!(user.json("card show superstar-soccer 'through ball'")["set"], "first");
    assert_eq!(user.json("card show superstar-soccer 'Through Ball (practice) P082'")["owned"], 0);
    assert_eq!(user.json("goldfish 'Fernvale Aerial' --games 3 --seed 1")["moves"], before);
    user.refusal("card merge superstar-soccer 'Through Ball' P082");
    user.exits(0, "card edit superstar-soccer 'Through Ball' 'name=Long Ball'");
    assert_eq!(user.json("card show superstar-soccer 'long ball'")["owned"], 20);
    for _ in 0..3 {
        user.exits(0, "undo");
    }
    assert_eq!(user.json("card show superstar-soccer P082")["name"], "Through Ball");
}

#[test]
fn cards_that_the_last_release_merged_are_parted_and_stay_so_through_undo() {
    let user = User::of_format_five();
    let are_apart = || {
        let line = &user.json("deck show Mine")["sections"]["deck"][0];
        assert_eq!((&line["name"], &line["owned"]), (&json!("Long Ball"), &json!(20)));
        let starter = user.json("deck show 'Fernvale Aerial'");
        assert!(each(&starter["sections"]["deck"], "name").contains(&"Through Ball (practice)"));
        assert_eq!(user.json("card show superstar-soccer 'Through Ball'")["set"], "first");
        assert_eq!(total(&user.json("collection list superstar-soccer")), 25);
    };
    are_apart();
    for command in ["undo", "redo"] {
        for _ in 0..7 {
            user.exits(0, command);
        }
    }
    are_apart();
    user.exits(0, "doctor");
}

#[test]
fn a_side_section_is_counted_apart() {
    let user = with_rarities();
    user.exits(0, "game set g --add-section Tokens");
    user.exits(0, "deck add D Eel -n 2 --section Tokens");
    assert!(user.says("deck export D --as html").contains("10 cards + 2 side"));
    assert_eq!(user.json("deck stats D")["fields"]["set"], json!([{ "value": "A", "copies": 10 }]));
}

#[test]
fn with_no_rules_a_check_says_what_it_covered() {
    let user = with_rarities();
    user.exits(0, "booster new g P --slot '2 Ant' --doubles");
    user.exits(0, "booster open g P --pool Sealed");
    assert_eq!(user.json_exiting(1, "deck check Sealed")["status"], "no-rules");
    user.exits(0, "deck add Sealed Ant");
    assert_eq!(user.says("deck check Sealed"), "Checked only: pool\n");
}

#[test]
fn a_scripted_game_deals_each_seat_its_own_hand_from_the_largest_pile() {
    let user = User::new();
    let example = root().join("examples/moth-and-lantern");
    for file in crate::files_under(&example) {
        user.write(
            &format!("moths/{}", file.strip_prefix(&example).unwrap().display()),
            std::fs::read(&file).unwrap(),
        );
    }
    let definition =
        String::from_utf8(user.read("moths/game.toml")).unwrap().replace("section = \"deck\"", "");
    let seats = r#"seats = [{ id = "first", name = { en = "First" }, hand = 2 }, { id = "second", name = { en = "Second" }, hand = 9 }]"#;
    user.write("moths/game.toml", definition.replace("[opening]", &format!("[opening]\n{seats}")));
    user.exits(0, "game import moths --id moths");
    assert!(user.json("hand 'Night Swarm' --score --seed 1")["score"]["kept"].is_object());
    for (seat, own) in [("first", "Hand 3,"), ("second", "Hand 10,")] {
        let said =
            user.run_with(&["play", "Night Swarm", "--seat", seat, "--seed", "1"], "quit\n").stdout;
        let said = String::from_utf8(said).unwrap();
        assert!(
            said.lines().any(|line| line.starts_with("Night Swarm:") && line.contains(own)),
            "{said}"
        );
    }
}

#[test]
fn a_table_that_is_left_during_a_search_is_shuffled() {
    let user = with_rarities();
    user.run_with(&["solo", "D"], "search\nquit\n");
    let log = user.json("solo D --resume")["log"].to_string();
    assert!(log.contains("Shuffled"), "{log}");
}
