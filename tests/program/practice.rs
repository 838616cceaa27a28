//! Hands, the free table and boosters.

use serde_json::json;

use super::{User, words};

/// With the game `g` and its deck `D`: ten cards to draw, and a chief who starts in play.
fn in_the_woods() -> User {
    let user = User::new();
    user.write(
        "cards.csv",
        "name,set,type,rarity\nFox,A,Beast,C\nOwl,A,Beast,R\nWard,A,Spell,C\nChief,A,Hero,R\n",
    );
    user.write("deck.txt", "Deck:\n6 Fox\n4 Ward\nLeader:\n1 Chief\n");
    user.exits(0, "game import cards.csv --id g");
    user.exits(0, "game set g --add-section Leader --hand 2 --starts leader=play --counter Gold=5 --zone Den=owner");
    user.exits(0, "deck import g deck.txt --name D");
    user
}

impl User {
    fn solo(&self, flags: &str, typed: &str) -> String {
        let output = self.run_with(&words(&format!("solo D {flags}")), &typed.replace(';', "\n"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn hands_are_marked_by_what_is_asked_or_what_the_deck_remembers() {
    let user = in_the_woods();
    let asked = user.json("hand D --seed 1 --count 40 --keep '1 type:beast' '1 type:spell'");
    assert!((asked["good_chance"].as_f64().unwrap() - 24.0 / 45.0).abs() < 1e-9);
    for hand in asked["hands"].as_array().unwrap() {
        assert_eq!(hand["good"], hand["cards"][0] != hand["cards"][1]);
    }
    user.exits(0, "deck keep D 'a Beast and a Spell'");
    assert_eq!(user.json("hand D --seed 1 --count 40"), asked);
    user.refusal("deck keep D '2 typ:beast'");
    user.refusal("deck keep D '1-2 Beasts'");

    user.exits(0, "deck keep D '2 Fox'");
    user.exits(0, "card edit g Fox name=Vixen");
    user.exits(0, "deck export D --as json -o out.json");
    user.exits(0, "deck import g out.json --name E");
    assert_eq!(user.json("deck show E")["good_hand"], json!(["2 name=\"Vixen\""]));
}

#[test]
fn a_hand_is_scored_under_the_referee() {
    let score = User::new().json("hand 'Clock Rows' --seed 1 --score")["score"].take();
    let [low, value, high] =
        ["low", "value", "high"].map(|key| score["kept"][key].as_f64().unwrap());
    assert!(0.0 < low && low < value && value < high && high < 1.0);
}

#[test]
fn a_typed_table_is_kept_and_resumed() {
    let user = in_the_woods();
    let said = user
        .solo("--seed 1", "tap 1;count 1 wounds 2;add gold -3;move hand 1 den;odds 8 spell;fly");
    for line in [
        "table: 1 Chief [turned; 2 wounds]",
        "Gold 2",
        "den: 1 ",
        "100.0% in the next 8 draws",
        "“fly” is no command",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
    assert!(user.solo("--resume", "").contains("Gold 2"));
    assert!(user.solo("--resume", "back;back;redo;back").ends_with("quit\n"));
    assert!(user.solo("--resume", "").contains("Gold 5"));
    assert!(user.solo("--against D", "turn;turn").contains("D (2): Turn 1: drew"));
}

#[test]
fn a_game_says_what_a_mulligan_is() {
    let user = in_the_woods();
    user.exits(0, "game set g --mulligan one-fewer");
    assert!(user.solo("", "mulligan").contains("9 in the deck"));
    user.refusal("game set g --mulligan conditional");
    user.exits(0, "game set g --mulligan-if '0 type:hero'");
    assert_eq!(user.json("hand D")["hands"][0]["may_mulligan"], true);
}

#[test]
fn boosters_fill_a_pool_against_which_its_deck_is_checked_and_mended() {
    let user = in_the_woods();
    user.exits(0, "booster new g Pack --slot '2 rarity=c' --slot '1 rarity=r type:beast'");
    assert_eq!(user.json("booster list g")[0]["name"], "Pack");
    let opened = user.json("booster open g pack --count 2 --seed 5 --pool Sealed");
    assert_eq!(opened, user.json("booster open g Pack --count 2 --seed 5"));
    assert_eq!(
        opened["boosters"][1]["cards"][2],
        json!({ "name": "Owl", "set": "A", "number": "" })
    );

    user.exits(0, "deck add Sealed Owl --quantity 2");
    user.exits(0, "deck check Sealed");
    user.exits(0, "deck add Sealed Owl");
    assert_eq!(user.json_exiting(1, "deck check Sealed")["faults"][0]["rule"], "pool");
    user.exits(0, "game set g --size deck=6..6");
    user.exits(0, "deck fix Sealed --apply");
    user.exits(0, "deck check Sealed");
    user.exits(0, "deck remove Sealed Owl");
    assert_ne!(user.json("deck fix Sealed --build --apply")["edits"], json!([]));
    user.exits(0, "deck check Sealed");
    assert!(user.refusal("deck fix D --build").contains("no sealed pool"));
    assert_eq!(user.json("collection list g"), json!([]));

    user.refusal("booster open g Pack --pool D");
    user.exits(0, "booster new g Empty --slot '1 rarity=x'");
    assert!(user.refusal("booster open g Empty").contains("rarity=x"));
}

#[test]
fn a_pool_fault_is_mended_in_a_game_with_no_rules() {
    let user = in_the_woods();
    user.exits(0, "booster new g Pack --slot '1 rarity=r type:beast'");
    user.exits(0, "booster open g Pack --count 2 --pool Sealed");
    user.exits(0, "deck add Sealed Owl --quantity 3");
    let edits = &user.json("deck fix Sealed")["edits"];
    assert_eq!((&edits[0]["name"], &edits[0]["change"]), (&json!("Owl"), &json!(-1)));
}
