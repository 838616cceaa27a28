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
    assert!(["wins", "moves", "mean_score", "cards"].iter().all(|key| one[key] == two[key]));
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
        let (user, text) = (User::new(), std::fs::read_to_string(page).unwrap());
        for line in text.lines().filter_map(|line| line.strip_prefix("$ shoebox ")) {
            user.exits(i32::from(line.contains("# exits 1")), line.split(" #").next().unwrap());
            count += 1;
        }
    }
    assert!(count > 15);
}
