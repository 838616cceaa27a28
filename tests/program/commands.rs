//! The command-line contract, end to end.

use std::process::Stdio;

use serde_json::json;

use crate::{User, files_under, root, total, words};

#[test]
fn the_main_job_in_each_built_in_game() {
    let user = User::new();
    for (game, card, hand) in [("kanon", "Hourglass", 7), ("superstar-soccer", "Leap", 11)] {
        user.json(&format!("collection add {game} {card} --quantity 2"));
        user.json(&format!("deck new {game} {game}"));
        user.json(&format!("deck add {game} {card} --quantity 3"));
        assert_eq!(user.json(&format!("deck missing {game}"))[0]["quantity"], 1);
        let verdict = user.json_exiting(1, &format!("deck check {game}"));
        assert_eq!(
            (&verdict["status"], verdict["faults"][0]["rule"].as_str().unwrap().ends_with("10")),
            (&json!("illegal"), true)
        );
        assert!(user.refusal(&format!("goldfish {game}")).contains("only legal decks"));

        user.json(&format!("deck fix {game} --apply"));
        user.json(&format!(
            "deck add {game} {} --quantity 1",
            if hand == 7 { "'Town Picnic'" } else { "Leap" }
        ));
        assert_eq!(user.json(&format!("deck check {game}"))["legal"], true);
        assert_eq!(
            user.json(&format!("hand {game} --seed 1"))["hands"][0]["cards"]
                .as_array()
                .unwrap()
                .len(),
            hand
        );
        assert_eq!(user.json(&format!("goldfish {game} --games 4 --save replay.json"))["games"], 4);
        assert_eq!(user.json("replay replay.json")["verified"], true);
        user.json(&format!("deck export {game} --as text -o deck.txt"));
        user.json(&format!("deck import {game} deck.txt --name {game}-again"));
        assert_eq!(
            user.json(&format!("deck show {game}-again"))["sections"],
            user.json(&format!("deck show {game}"))["sections"]
        );
    }
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let user = User::new();
    user.write("open.csv", "name,qty\n\"Hourglass,1\n");
    for (line, says) in [
        ("card search kannon x", "Did you mean “kanon”"),
        ("deck show 'Clock Row'", "Did you mean “Clock Rows”"),
        ("card search kanon 'power>>3'", "^"),
        ("deck import kanon missing.txt", "missing.txt: There is no such file"),
        ("collection import kanon open.csv", "open.csv, line 2"),
        ("collection add kanon Hourglass --quantity 0", "not a quantity"),
        ("collection remove kanon Hourglass", "there are 0"),
        ("card add kanon X type=event 'effect=play: drw you 1'", "one of: boost, draw"),
        ("deck export 'Clock Rows' -o db.sqlite", "was not overwritten"),
        ("deck export 'Clock Rows' --as o8d", "OCTGN"),
        ("match 'Clock Rows' 'Quarry Counter'", "different games"),
        ("--lang ja deck show x", "デッキ「x」はありません"),
        ("--lang ja deck frob", "この指定は使えません"),
    ] {
        let message = user.refusal(line);
        assert!(message.contains(says), "{line}: {message}");
    }
    user.exits(1, "undo");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_so() {
    assert!(User::new().refusal("").contains("no display"));
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_threads() {
    let user = User::new();
    let [one, two] = [1, 2].map(|threads| user.json(&format!("match 'Clock Rows' 'Wing Wishes' --games 70 --bots greedy,random --seed 9 --threads {threads}")));
    assert!(
        ["wins", "moves", "mean_score", "cards"]
            .iter()
            .all(|key| !one[key].is_null() && one[key] == two[key])
    );
}

#[test]
fn imports_read_standard_input_and_keep_unknown_cards() {
    let user = User::new();
    let output = user
        .run_with(&words("deck import kanon - --name Piped --json"), "2 Hourglas\n1 Hourglass\n");
    let receipt: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&receipt["copies"], &receipt["unresolved"]),
        (&json!(3), &json!([{ "line": 1, "text": "Hourglas", "suggestions": ["Hourglass"] }]))
    );
    user.json("deck remove Piped Hourglas --quantity 2");
    user.json("deck add Piped Hourglas --quantity 2 --section spare");
    assert_eq!(user.json("deck show Piped")["sections"]["spare"][0]["known"], false);
}

#[test]
fn undo_backup_and_restore() {
    let user = User::new();
    user.json("collection add kanon 61 --quantity 3");
    user.json("backup copy.sqlite");
    user.json("undo");
    assert_eq!(total(&user.json("collection list kanon")), 0);
    user.write("db.sqlite", "not a database");
    assert!(user.refusal("game list").contains("newest good backup"));
    user.exits(1, "doctor");
    user.json("restore copy.sqlite");
    assert_eq!(
        (total(&user.json("collection list kanon")), &user.json("doctor")["ok"]),
        (3, &json!(true))
    );
}

#[test]
fn a_game_is_played_left_and_resumed_in_a_terminal() {
    let user = User::new();
    let text =
        |line, input: &str| String::from_utf8(user.run_with(&words(line), input).stdout).unwrap();
    let opening = text(
        "play 'Clock Rows' --against 'Wing Wishes' --seed 1",
        "attack 0\n2\nback\nhint\nquit\n",
    );
    assert!(
        opening.contains("(rule K40)")
            && opening.contains("Hint: ")
            && opening.contains("is saved"),
        "{opening}"
    );
    assert!(
        text("play 'Clock Rows' --resume --save game.json", &"1\n".repeat(200))
            .contains("Wing Wishes wins")
    );
    assert!(text("replay game.json --step", "\n\nq\n").contains("line 1:"));
    assert!(
        text("solo 'Clock Rows'", "move hand 1 table\nturn\n").contains("Turn 1, 51 in the deck")
    );
}

#[test]
fn a_closed_pipe_is_not_a_panic() {
    let user = User::new();
    let mut child = user
        .command(&["hand", "Clock Rows", "--count", "5000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn printed_formats_are_written() {
    let user = User::new();
    let output = user.run_with(&words("deck export 'Clock Rows' --as proxies -o proxies.pdf"), "");
    if String::from_utf8_lossy(&output.stderr).contains("No usable font") {
        return eprintln!("skipped: this machine has no fonts");
    }
    user.json("deck export 'Clock Rows' --as pdf -o sheet.pdf");
    assert!(
        ["proxies.pdf", "sheet.pdf"]
            .iter()
            .all(|name| std::fs::read(user.path(name)).unwrap().starts_with(b"%PDF"))
    );
    user.json("deck new kanon Small");
    user.json("deck add Small 祈祷 --quantity 3");
    user.json("deck export Small --as tts -o small.json");
    let object: serde_json::Value =
        serde_json::from_slice(&std::fs::read(user.path("small.json")).unwrap()).unwrap();
    assert_eq!(object["ObjectStates"][0]["DeckIDs"], json!([100, 100, 100]));
    assert!(
        std::path::Path::new(
            object["ObjectStates"][0]["CustomDeck"]["1"]["FaceURL"].as_str().unwrap()
        )
        .is_file()
    );
}

/// A line of a `console` block that starts with `$ shoebox` must run, in order, on a new database.
#[test]
fn the_documented_commands_run() {
    let mut count = 0;
    for page in files_under(&root().join("docs"))
        .into_iter()
        .chain([root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
    {
        let user = User::new();
        let text = std::fs::read_to_string(page).unwrap();
        for line in text.lines().filter_map(|line| line.strip_prefix("$ shoebox ")) {
            user.exits(i32::from(line.contains("# exits 1")), line.split(" #").next().unwrap());
            count += 1;
        }
    }
    assert!(count > 15);
}

#[test]
fn every_json_key_that_the_reference_promises_is_there() {
    let user = User::new();
    user.write("cards.csv", "name\nWolf\n");
    user.write("list.csv", "qty,name\n2,Hourglass\n");
    for (line, keys) in [
        ("game list", "id name"),
        ("game import cards.csv --id wolves", "printings problems"),
        ("card search kanon hourglass", "name set number"),
        ("collection import kanon list.csv", "copies unresolved problems"),
        ("collection list kanon", "id name set quantity known"),
        ("deck list", "name game legal"),
        ("deck import kanon list.csv", "name copies unresolved problems"),
        ("deck show list", "name game sections"),
        ("deck check 'Clock Rows'", "legal status faults advice unknown"),
        ("deck missing 'Clock Rows'", "name quantity where"),
        ("deck fix list", "edits minimal unmet"),
        ("hand list", "seed hands"),
        (
            "odds list --want '1 hourglass'",
            "probability exact unknown by_turn by_copies half_length",
        ),
        (
            "goldfish 'Clock Rows' --games 2",
            "seed games wins draws mean_score moves seconds figures cards",
        ),
        ("league 'Clock Rows' 'Wing Wishes' --games 2", "overall scores"),
        ("compare 'Clock Rows' 'Wing Wishes' --games 2", "merit difference real"),
    ] {
        let reply = user.json(line);
        let object = reply.get(0).unwrap_or(&reply);
        for key in keys.split(' ') {
            assert!(!object[key].is_null(), "{line} lacks {key}");
        }
    }
}

#[test]
fn a_holding_cannot_be_edited_through_another_game() {
    let user = User::new();
    user.json("collection add kanon 61");
    assert!(
        user.refusal("collection edit superstar-soccer 1 --quantity 9").contains("no holding 1")
    );
    assert_eq!(total(&user.json("collection list kanon")), 1);
}

#[test]
fn an_export_of_what_is_missing_leaves_out_the_copies_owned() {
    let user = User::new();
    user.write("mine.txt", "3 Hourglass\n1 Long Night\n");
    user.json("deck import kanon mine.txt");
    user.json("collection add kanon Hourglass");
    user.json("collection add kanon 'Long Night'");
    assert_eq!(user.json("deck export mine --missing")["text"], "// mine\n\nDeck:\n2 Hourglass\n");
    user.json("collection add kanon Hourglass -n 2");
    assert!(user.refusal("deck export mine --missing").contains("No card"));
}

#[test]
fn a_plugins_decks_come_along_once_and_only_on_request() {
    let user = User::new();
    std::fs::create_dir_all(user.path("wolves/decks")).unwrap();
    user.write("wolves/carddata.txt", "Name\tSet\nWolf\tone\n");
    user.write("wolves/decks/Pack.txt", "4\tWolf\n");
    user.write("wolves/decks/Broken.dek", "<deck></oops>");
    let decks = || user.json("deck list wolves").as_array().unwrap().len();
    user.json("game import wolves --id wolves");
    assert_eq!(decks(), 0);
    for _ in 0..2 {
        let problems = &user.json("game import wolves --id wolves --decks")["problems"];
        assert!(problems[0]["file"] == "decks/Broken.dek");
        assert_eq!(decks(), 1);
    }
}

#[test]
fn odds_say_how_many_cards_are_unknown_and_refuse_to_ask_the_collection() {
    let user = User::new();
    user.write("mine.txt", "9 Hourglass\n2 No Such Card\n");
    user.json("deck import kanon mine.txt");
    assert_eq!(user.json("odds mine --want '1 type:item'")["unknown"], 2);
    assert!(user.refusal("odds mine --want '1 owned>0'").contains("only in a search"));
}

#[test]
fn a_deck_table_refuses_a_mistyped_column_meaning() {
    let user = User::new();
    user.write("mine.csv", "name,set,n\nHourglass,,3\n");
    assert!(user.refusal("deck import kanon mine.csv --column n=quantiy").contains("quantiy"));
}

#[test]
fn a_legal_deck_that_the_referee_would_refuse_says_so() {
    let user = User::new();
    user.json("card add kanon Smudge type=item");
    user.json("deck add 'Clock Rows' Smudge");
    assert!(
        String::from_utf8_lossy(&user.exits(0, "deck check 'Clock Rows'").stderr)
            .contains("Smudge")
    );
    assert!(user.refusal("league 'Wing Wishes' 'Clock Rows'").contains("Clock Rows: "));
}

#[test]
fn rules_that_look_like_slips_are_refused_or_questioned() {
    let user = User::new();
    assert!(
        user.refusal("game set kanon --size deck=30..20")
            .contains("at least 30 cards and at most 20")
    );
    user.write("rules.txt", "ban: Hourglas\n");
    assert!(
        String::from_utf8_lossy(&user.exits(0, "game rules kanon rules.txt").stderr)
            .contains("Hourglas")
    );
}

#[test]
fn any_number_of_unfinished_games_are_kept_resumed_and_deleted() {
    let user = User::new();
    for (deck, seed) in [("Clock Rows", 1), ("Clock Rows", 2), ("Wing Wishes", 3)] {
        user.exits(0, &format!("play '{deck}' --seed {seed}"));
    }
    let seed = |line| user.json(line)["seed"].clone();
    assert_eq!(
        [seed("play 'Clock Rows' --resume"), seed("play 'Clock Rows' --resume --number 1")],
        [2, 1]
    );
    user.json("unfinished --delete 2");
    let numbers: Vec<_> = user
        .json("unfinished kanon")
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["number"].clone())
        .collect();
    assert_eq!(numbers, [1, 3]);
    assert!(user.refusal("play 'Clock Rows' --resume --number 2").contains("no unfinished game 2"));
}

#[test]
fn printings_roles_and_adoption_have_flags() {
    let user = User::new();
    user.write("cards.csv", "name,set,kind\nBear,A,Beast\nBear,B,Beast\nBear,C,Beast\n");
    for line in [
        "game import cards.csv --id g",
        "game set g --role kind=type",
        "card edit g 'Bear (C)' name=Cub --this-printing",
        "card edit g Bear name=Bruin",
        "deck new g D",
        "deck add D 'Bruin (B)'",
        "collection add g Bruin -n 3",
    ] {
        user.exits(0, line);
    }
    let found = user.json("card search g type:beast");
    assert_eq!([0, 1, 2].map(|at| found[at]["name"].clone()), ["Bruin", "Bruin", "Cub"]);
    let spare = || user.json("collection spares g --keep 0")[0].clone();
    assert_eq!((&spare()["quantity"], &spare()["decks"][0]), (&2.into(), &"D".into()));
    user.exits(0, "deck set D --adopted false");
    assert_eq!(spare()["quantity"], 3);
    user.exits(0, "card delete g 'Bruin (B)'");
    assert_eq!(user.json("deck show D")["sections"]["deck"][0]["printing_known"], false);
}

#[test]
fn an_emptied_database_is_not_called_sound_or_started_afresh() {
    let user = User::new();
    user.exits(0, "collection add kanon 61");
    let backup = user.json("backup")["file"].as_str().unwrap().to_owned();
    user.write("db.sqlite", "");
    assert!(user.refusal("collection list kanon").contains("is empty"));
    assert_eq!(user.json_exiting(1, "doctor")["backup"], backup);
    user.exits(0, &format!("restore {backup}"));
    assert_eq!(total(&user.json("collection list kanon")), 1);
}
