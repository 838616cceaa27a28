//! Working with copies that are already catalogued: locations, loans, wants, values and trades.

use serde_json::{Value, json};

use super::{User, each, total};

/// Has the game `g`, in which Bear was printed twice.
fn collector() -> User {
    let user = User::new();
    user.write(
        "cards.csv",
        "name,set,number,type\nBear,A,1,Beast\nBear,B,7,Beast\nFox,A,2,Beast\nOwl,A,3,Bird\n",
    );
    user.says("game import cards.csv --id g");
    user
}

impl User {
    fn copies_of(&self, query: &str) -> u64 {
        total(&self.json(&format!("collection list g '{query}'")))
    }

    fn holding_id(&self, query: &str) -> Value {
        self.json(&format!("collection list g '{query}'"))[0]["id"].take()
    }
}

/// As "2 Bear B".
fn spelt(lines: &Value) -> Vec<String> {
    let spell = |line: &Value| {
        let [name, set] = ["name", "set"].map(|key| line[key].as_str().unwrap());
        format!("{} {name} {set}", line["quantity"]).trim().to_owned()
    };
    lines.as_array().unwrap().iter().map(spell).collect()
}

#[test]
fn copies_are_found_by_each_of_their_details() {
    let user = collector();
    user.says("collection add g Fox -n 1 --location 'Box 2' --condition NM --finish foil");
    user.says("collection add g Fox -n 2 --location 'Box 20' --condition 'near mint'");
    user.says("collection add g Owl -n 4 --condition LP --language French --borrower 'the club'");
    user.says("collection add g Owl -n 8 --condition signed");
    for (query, copies) in [
        ("location:\"box 2\"", 1),
        ("location:none", 12),
        ("condition:NM", 3),
        ("condition:\"Near Mint\"", 3),
        ("condition>=LP", 7),
        ("condition:signed", 8),
        ("finish:foil", 1),
        ("language:french", 4),
        ("lent:yes", 4),
        ("lent:club", 4),
        ("lent:no type:bird", 8),
        ("finish:foil or type:bird", 13),
        ("-location:\"Box 2\" fox", 2),
    ] {
        assert_eq!(user.copies_of(query), copies, "{query}");
    }
}

#[test]
fn lending_some_copies_loses_none_and_their_return_makes_one_holding_again() {
    for lend in ["--take 1", "--quantity 1"] {
        let user = collector();
        user.says("collection add g Fox -n 4 --location Attic");
        user.says(&format!("collection edit g {} {lend} --borrower club", user.holding_id("fox")));
        assert_eq!([user.copies_of("lent:yes"), user.copies_of("lent:no")], [1, 3]);

        user.says(&format!("collection edit g {} --borrower=", user.holding_id("lent:yes")));
        assert_eq!(spelt(&user.json("collection list g")), ["4 Fox A"]);
    }
}

#[test]
fn a_change_of_count_is_named() {
    let user = collector();
    user.says("collection add g Fox -n 4");
    let id = user.holding_id("fox");
    let said = user.says(&format!("collection edit g {id} --quantity 1 --location Attic"));
    assert!(said.contains('4') && said.contains('1'), "{said}");
}

#[test]
fn a_location_is_one_thing_however_it_is_typed_and_two_can_be_merged() {
    let user = collector();
    user.says("collection add g Fox -n 2 --location 'Box 2'");
    user.says("collection add g Owl --location 'box 2'");
    user.says("collection add g Fox --location Attic");
    user.says("collection add kanon 61 --location Attic");
    let apart = json!([{ "name": "Attic", "copies": 2 }, { "name": "Box 2", "copies": 3 }]);
    assert_eq!(user.json("collection locations"), apart);

    user.says("collection rename-location attic 'Box 2'");
    assert_eq!(user.json("collection locations"), json!([{ "name": "Box 2", "copies": 5 }]));
    assert_eq!(spelt(&user.json("collection list g fox")), ["3 Fox A"]);
    user.says("undo");
    assert_eq!(user.json("collection locations"), apart);
}

#[test]
fn what_was_typed_under_the_last_release_keeps_every_word() {
    let user = User::of_format_five();
    rusqlite::Connection::open(user.path("db.sqlite"))
        .unwrap()
        .execute_batch(
            "UPDATE holding SET condition = 'NM', location = 'Box 2' WHERE id = 1;
             UPDATE holding SET condition = 'corner bent', location = 'box 2' WHERE id = 2;",
        )
        .unwrap();
    let exported = user.says("collection export superstar-soccer");
    for word in ["NM", "corner bent", "Box 2", "box 2"] {
        assert!(exported.contains(word), "{word}: {exported}");
    }
    assert_eq!(user.json("collection locations").as_array().unwrap().len(), 1);
    assert_eq!(total(&user.json("collection list superstar-soccer 'condition:\"near mint\"'")), 5);
}

#[test]
fn a_deck_is_pulled_location_by_location_and_not_from_a_borrower() {
    let user = collector();
    user.says("collection add g Fox -n 1 --location Attic");
    user.says("collection add g Fox -n 1 --location Box");
    user.says("collection add g Fox -n 9 --borrower club");
    user.says("collection add g Owl -n 5 --location Box");
    user.says("deck new g Mine");
    user.says("deck add Mine Fox --quantity 2");
    user.says("deck add Mine Owl --quantity 3");
    let pulled = user.json("deck pull Mine --assemble");
    assert_eq!(spelt(&pulled), ["1 Fox A", "1 Fox A", "3 Owl A"]);
    assert_eq!(each(&pulled, "location"), ["Attic", "Box", "Box"]);

    user.says("deck new g Other");
    user.says("deck add Other Owl --quantity 3");
    assert_eq!(total(&user.json("deck missing Other")), 1);
}

#[test]
fn two_assembled_decks_are_never_given_the_same_copy() {
    let user = collector();
    for (deck, place) in [("One", "Attic"), ("Two", "Box")] {
        user.says(&format!("collection add g Fox --location {place}"));
        user.says(&format!("deck new g {deck}"));
        user.says(&format!("deck add {deck} Fox"));
        user.says(&format!("deck pull {deck} --assemble"));
    }
    assert_eq!(each(&user.json("deck pull One"), "location"), ["Attic"]);
    assert_eq!(each(&user.json("deck pull Two"), "location"), ["Box"]);
}

#[test]
fn getting_back_some_of_a_loan_loses_none() {
    let user = collector();
    user.says("collection add g Fox -n 4 --borrower club");
    user.says(&format!("collection edit g {} --quantity 1 --borrower=", user.holding_id("fox")));
    assert_eq!([user.copies_of("lent:yes"), user.copies_of("lent:no")], [3, 1]);
}

#[test]
fn a_value_for_a_bare_name_is_every_printings_and_dollars_are_not_euros() {
    let user = collector();
    user.says("collection add g 'Bear (B) 7'");
    user.says("collection add g Fox");
    user.says("collection value g Bear '2 EUR'");
    user.write("values.csv", "Name,Value (EUR)\nFox,$3\n");
    user.says("collection import-values g values.csv");
    let worth = user.json("collection summary g")["worth"].to_string();
    assert!(worth.contains("2.00") && worth.contains("3.00"), "{worth}");
}

#[test]
fn a_want_of_one_printing_is_met_by_no_other() {
    let user = collector();
    user.says("collection want g 'Bear (B) 7' --top-price '2 EUR'");
    user.says("collection want g Fox --quantity 2");
    user.says("collection add g 'Bear (A) 1'");
    let wants = user.json("collection wants g");
    assert_eq!(spelt(&wants), ["1 Bear B", "2 Fox"]);
    assert!(wants[0]["top_price"].as_str().unwrap().contains("2.00"));
    assert_eq!(spelt(&user.json("collection wants g set:B")), ["1 Bear B"]);
    assert!(user.says("collection wants g --as text").contains("1 Bear (B) 7"));

    user.says("collection add g 'Bear (B) 7'");
    assert_eq!(spelt(&user.json("collection wants g --clear-met")), ["2 Fox"]);
}

#[test]
fn worth_stands_beside_what_was_paid_and_currencies_stay_apart() {
    let user = collector();
    user.says("collection add g Fox -n 2 --price '1 EUR'");
    user.says("collection add g 'Bear (B) 7'");
    user.says("collection add g Owl -n 3");
    user.write("values.csv", "Name;Set;Value\nFox;;2,50 EUR\nBear;B;400円\nElk;;9 EUR\n");
    assert!(user.says("collection import-values g values.csv").contains("Elk"));
    let summary = user.json("collection summary g");
    let worth = summary["worth"].to_string();
    assert!(worth.contains("5.00") && worth.contains("400"), "{worth}");
    assert!(summary["paid"].to_string().contains("2.00"));
    assert_eq!(summary["unvalued"], 3);

    user.says("collection value g Owl '1 EUR'");
    assert!(user.json("collection summary g")["worth"].to_string().contains("8.00"));
}

#[test]
fn the_price_of_a_lot_is_spread_to_the_last_coin() {
    let user = collector();
    user.says("collection add g Fox -n 2");
    user.says("collection add g Owl");
    let ids = [user.holding_id("fox"), user.holding_id("owl")];
    user.says(&format!("collection edit g {} {} --lot-price '10 EUR'", ids[0], ids[1]));
    let summary = user.json("collection summary g");
    assert!(summary["paid"].to_string().contains("10.00"), "{summary}");
    assert_eq!(summary["copies"], 3);
}

#[test]
fn a_friends_lists_are_matched_in_any_form() {
    let user = collector();
    user.says("collection add g Fox -n 4");
    user.says("collection want g Owl --quantity 2");
    user.says("collection want g 'Bear (B) 7'");
    for (spares, wants) in [
        ("5 Owl\n1 Bear (A) 1\n", "9x Fox\n"),
        ("Haves:\n5 Owl\n**Wants**\n1 Bear (B) 7\n", "Wants:\n9 Fox\nHaves:\n2 Owl\n"),
        ("Name,Set,Count\nOwl,A,5\nBear,A,1\n", "Count,Wishlist Count,Name\n0,9,Fox\n"),
    ] {
        user.write("spares.txt", spares);
        user.write("wants.txt", wants);
        let matched = user.json("trade match g --spares spares.txt --wants wants.txt");
        assert_eq!(
            [each(&matched["get"], "name"), each(&matched["give"], "name")],
            [["Owl"], ["Fox"]]
        );
        assert_eq!([total(&matched["get"]), total(&matched["give"])], [2, 3]);
    }
}

#[test]
fn a_trade_is_one_change_with_a_history() {
    let user = collector();
    user.says("collection add g Fox -n 4");
    user.says("collection want g Owl --quantity 2");
    let refusal = user.refusal("trade record g --with club --give '5 Fox' --get '2 Owl'");
    assert!(refusal.contains("Fox") && refusal.contains('4'), "{refusal}");
    assert_eq!(user.copies_of(""), 4);

    user.says("trade record g --with club --give '3 Fox' --get '2 Owl' --location Box");
    assert_eq!([user.copies_of("fox"), user.copies_of("owl location:Box")], [1, 2]);
    assert_eq!(user.json("collection wants g"), json!([]));
    let trades = user.json("trade list g");
    assert_eq!(each(&trades, "with"), ["club"]);
    assert_eq!([total(&trades[0]["give"]), total(&trades[0]["get"])], [3, 2]);

    user.says("undo");
    assert_eq!(spelt(&user.json("collection list g")), ["4 Fox A"]);
    assert_eq!(spelt(&user.json("collection wants g")), ["2 Owl"]);
    assert_eq!(user.json("trade list g"), json!([]));
}

#[test]
fn the_page_for_a_phone_needs_nothing_else_and_keeps_text_as_text() {
    let user = collector();
    user.says("card add g '<b>Elk</b>' set=A number=4 --own 3");
    user.says("collection want g Owl");
    user.says("collection page g -o phone.html");
    let page = String::from_utf8(user.read("phone.html")).unwrap();
    assert!(page.contains("&lt;b&gt;Elk") && page.contains("Owl") && page.contains("viewport"));
    for foreign in ["<script", "<b>Elk", "src=", "http"] {
        assert!(!page.contains(foreign), "{foreign}");
    }
}

#[test]
fn a_new_deck_line_is_of_the_printing_that_is_owned() {
    let user = collector();
    user.says("collection add g 'Bear (B) 7' -n 2");
    user.says("deck new g Mine");
    user.says("deck add Mine Bear");
    assert!(user.says("deck export Mine").contains("1 Bear (B) 7"));
}

#[test]
fn fixing_from_ones_own_cards_swaps_and_never_only_deletes() {
    let user = collector();
    user.says("game set g --size deck=1..");
    user.says("deck new g Mine");
    user.says("deck add Mine Fox --quantity 6");
    user.says("collection add g Fox");
    assert_eq!(user.json_exiting(1, "deck fix Mine --owned --apply")["edits"], json!([]));
    assert!(user.says("deck export Mine").contains("6 Fox"));

    user.says("collection add g Owl -n 9");
    user.says("deck fix Mine --owned --apply");
    let text = user.says("deck export Mine");
    assert!(text.contains("1 Fox") && text.contains("5 Owl"), "{text}");
}

#[test]
fn exports_follow_the_grouping_and_grouped_text_is_read_back() {
    let user = collector();
    user.says("deck new g Mine");
    for (card, copies) in [("Fox", 2), ("Owl", 1), ("'Bear (B) 7'", 3)] {
        user.says(&format!("deck add Mine {card} --quantity {copies}"));
    }
    for format in ["text", "markdown", "html"] {
        let text = user.says(&format!("deck export Mine --as {format} --by type"));
        let at = |part| text.find(part).unwrap_or_else(|| panic!("{part}: {text}"));
        assert!(at("Beast (5)") < at("Bear") && at("Bear") < at("Bird (1)"), "{text}");
        assert!(at("Bird (1)") < at("Owl"));
    }
    user.says("deck export Mine --by type -o mine.txt");
    user.says("deck import g mine.txt --name Again");
    assert_eq!(user.json("deck diff Mine Again"), user.json("deck diff Mine Mine"));
}

#[test]
fn a_heroine_is_found_by_her_name_in_either_script() {
    let user = User::new();
    let found = user.json("card search kanon heroine:kaori");
    assert_ne!(found, json!([]));
    assert_eq!(found, user.json("card search kanon heroine:香里"));
}
