//! Different cards of one name, and names that are typed otherwise than they are printed.

use crate::{User, each};

const CARDS: &str = "Name,Color,Pitch,Text\nPounce,Red,1,Draw.\nPounce,Blue,3,Draw.\n\"Barrens, The\",,,\n•Grey Queen,,,\n";

fn with_cards(table: &str) -> User {
    let user = User::new();
    user.write("cards.csv", table);
    user.json("game import cards.csv --id g");
    user
}

fn names(user: &User, query: &str) -> Vec<String> {
    each(&user.json(&format!("card search g {query}")), "name")
        .into_iter()
        .map(Into::into)
        .collect()
}

#[test]
fn they_are_apart_in_lists_and_odds_and_share_a_limit_as_the_game_says() {
    let user = with_cards(CARDS);
    user.write("deck.txt", "3x Pounce (red)\n2x Pounce (blue)\n5 The Barrens\n10 Grey Queen\n");
    let report = user.json("deck import g deck.txt --name D");
    assert!(
        report["unresolved"].as_array().unwrap().is_empty()
            && report["ambiguous"].as_array().unwrap().is_empty()
    );
    user.json("game set g --hand 1");
    assert!(user.says("odds D --want '1 color:blue' --turn 0").contains("10.0"));
    assert_eq!(names(&user, "name=Pounce").len(), 2);
    assert!(user.says("card show g Pounce").contains("could be different cards"));

    user.json("deck remove D 'The Barrens' -n 5");
    user.json("deck remove D 'Grey Queen' -n 10");
    user.json("game set g --copies 3");
    user.exits(1, "deck check D");
    user.json("game set g --count-by card");
    user.exits(0, "deck check D");
    for (rules, mended) in [("ban: Pounce", 2), ("ban: Pounce (Blue)", 1)] {
        user.write("rules.txt", rules);
        user.json("game rules g rules.txt");
        let said = String::from_utf8(user.exits(1, "deck check D").stdout).unwrap();
        assert_eq!(said.matches("Pounce (").count(), mended, "{said}");
    }
}

#[test]
fn a_reworded_reprint_stays_one_card() {
    let table = "Name,Set,Type,Cost,Text\nOwl,A,Bird,2,Draw a card.\nOwl,B,Bird Bird,2,Draw one card from your deck.\nOwl,C,Bird,3,Draw a card.\n";
    assert_eq!(names(&with_cards(table), "owl"), ["Owl"; 3]);
}

#[test]
fn copies_stay_with_their_card_when_an_update_brings_its_namesake() {
    let user = with_cards("Name,Color,Pitch,Text\nPounce,Red,1,Draw.\n");
    user.json("collection add g Pounce -n 2");
    user.write("cards.csv", "Name,Color,Pitch,Text\nPounce,Blue,3,Draw.\nPounce,Red,1,Draw.\n");
    user.json("game update g");
    assert_eq!(names(&user, "owned=2"), ["Pounce (Red)"]);
    // A later table that has only one of them still means that one.
    user.write("blue.csv", "Name,Color,Pitch,Text\nPounce,Blue,3,Draw. Now.\n");
    assert_eq!(user.json("game import blue.csv --id g")["changed"][0]["name"], "Pounce (Blue)");
    assert_eq!(names(&user, "pounce").len(), 2);
}
