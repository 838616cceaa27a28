//! Whole games in, and decks and lists out, from the command line.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::User;

const SET: &str = r#"<set name="One"><cards><card name="Ash Wolf" id="c1"/><card name="Salt Ward" id="c2"/><card name="Old Shepherd" id="c3"/>
    <card name="Dawn // Dusk" id="c4"/></cards></set>"#;

fn definition([leader, pile]: [&str; 2]) -> String {
    format!(
        r#"<game name="Wolves" id="g"><card back="back.png"/><deck><section name="Leader" {leader}/>
        <section name="Beasts" {pile}/><section name="Spells" {pile}/></deck></game>"#
    )
}

fn picture(shade: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(6, 8, [shade].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn import(user: &User, groups: [&str; 2]) {
    let files = [
        ("def/definition.xml", definition(groups).into()),
        ("def/Sets/s/set.xml", SET.into()),
        ("def/back.png", picture(7)),
    ];
    user.write("wolves.o8g", zip(&files));
    user.json("game import wolves.o8g --id w");
}

/// The game with no groups, and a deck in all three of its sections.
fn wolves() -> User {
    let user = User::new();
    import(&user, ["", ""]);
    user.write("pack.txt", "Leader:\n1 Old Shepherd\nBeasts:\n12 Ash Wolf\nSpells:\n8 Salt Ward");
    user.json("deck import w pack.txt --name Pack");
    user
}

fn percent(user: &User, want: &str) -> String {
    let odds = user.json(&format!("odds Pack --want '{want}'"));
    format!("{:.2}", odds["probability"].as_f64().unwrap() * 100.0)
}

#[test]
fn sections_of_one_group_are_one_pile_once_the_game_is_imported_again() {
    let user = wolves();
    assert_eq!(percent(&user, "1 salt ward"), "0.00");
    import(&user, [r#"group="Hand""#, r#"group="Deck""#]);
    assert_eq!(
        ["1 salt ward", "1 shepherd", "2 shepherd"].map(|want| percent(&user, want)),
        ["98.98", "100.00", "0.00"]
    );
    let hand = user.json("hand Pack --size 20")["hands"][0].take();
    assert_eq!(
        (hand["cards"].as_array().unwrap().len(), &hand["starting"]),
        (20, &json!(["Old Shepherd"]))
    );
    let table = user.run_with(&["solo", "Pack"], "quit\n").stdout;
    assert!(String::from_utf8_lossy(&table).contains("1 Old Shepherd"));
}

#[test]
fn sections_can_be_shuffled_together_by_hand_and_an_import_leaves_that_alone() {
    let user = wolves();
    let dealt = |flags: &str| {
        user.json(&format!("hand Pack --size 99 {flags}"))["hands"][0]["cards"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([dealt(""), dealt("--section spells+leader")], [12, 9]);
    user.json("game set w --deal-from Beasts+Spells");
    assert_eq!(percent(&user, "1 salt ward"), "98.98");
    assert!(user.refusal("game set w --deal-from Beasts+Owls").contains("Owls"));

    let user = wolves();
    for _ in 0..2 {
        import(&user, ["", r#"group="Deck""#]);
        user.json("game set w --deal-from spells");
    }
    import(&user, ["", r#"group="Deck""#]);
    assert_eq!(percent(&user, "1 ash wolf"), "0.00");
}

#[test]
fn a_pack_of_pictures_joins_its_game_and_all_survives_export_undo_and_tidying() {
    let user = wolves();
    user.write(
        "art.o8c",
        zip(&[("g/Sets/s/Cards/c1.png", picture(1)), ("g/Sets/s/Cards/c1.awake.png", picture(2))]),
    );
    assert!(user.refusal("game import art.o8c --id other").contains("Import the game first"));
    assert_eq!(user.json("game import art.o8c --id w")["pictures"], 1);
    import(&user, [r#"group="Hand""#, r#"group="Deck""#]);
    for line in ["game delete w", "tidy", "undo", "tidy --forget", "game export w out"] {
        user.json(line);
    }
    assert_eq!(std::fs::read(user.path("out/back.png")).unwrap(), picture(7));
    assert_eq!(user.json("game import out --id again")["pictures"], 1);
    user.json("game export again out2");
    let definition = |folder| std::fs::read_to_string(user.path(folder).join("game.toml")).unwrap();
    assert_eq!(definition("out2").replacen("again", "w", 1), definition("out"));
}

#[test]
fn an_edit_finds_a_card_by_its_front_without_the_whole_catalogue() {
    let user = wolves();
    for typed in ["Dawn", "Ash Wolf // Awake"] {
        user.json(&format!("collection add w '{typed}'"));
    }
    user.json("collection add w 'Moth // Flame'");
    user.json("card add w Moth");
    let held = user.json("collection list w");
    let names: Vec<_> = held
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["known"] == true)
        .map(|row| &row["name"])
        .collect();
    assert_eq!(names.len(), 3, "{held}");
}

#[test]
fn problems_are_listed_by_kind() {
    let user = User::new();
    let rows: String =
        (0..20).map(|at| format!("broken {at}\nWolf {at}\tOne\tw{at}\textra\n")).collect();
    user.write("plugin/sets/carddata.txt", format!("Name\tSet\tImage\n{rows}"));
    let said = String::from_utf8(user.exits(0, "game import plugin --id p").stderr).unwrap();
    let lines: Vec<_> = said.lines().filter(|line| !line.contains("game set")).collect();
    assert!(
        lines[..8]
            .iter()
            .all(|line| line.starts_with("sets/carddata.txt, line") && line.contains("no tabs")),
        "{said}"
    );
    assert_eq!((lines.len(), said.matches("12 more of this kind").count()), (18, 2));
}

#[test]
fn decks_and_lists_go_out_as_pictures_pages_and_shared_objects() {
    let user = wolves();
    for line in [
        "deck export Pack --as png -o pack.png",
        "deck export Pack --as tts -o 'my pack.json' --base-url https://example.org/cards/",
        "collection want w 'Salt Ward' --quantity 2",
        "collection wants w -o wants.html",
        "collection add w 'Dawn // Dusk' -n 4",
    ] {
        user.json(line);
    }
    assert!(image::open(user.path("pack.png")).is_ok());
    let read = |name| std::fs::read_to_string(user.path(name)).unwrap();
    assert!(
        read("my pack.json")
            .contains(r#""FaceURL": "https://example.org/cards/my%20pack-sheet-1-"#)
    );
    assert!(read("wants.html").contains("<b>2×</b><span>Salt Ward"));
    let page = |line| user.json(line)["text"].as_str().unwrap().to_owned();
    assert!(page("collection spares w --as html").contains("<b>3×</b><span>Dawn // Dusk"));
    assert!(page("deck export Pack --as html").contains("<b>12×</b> Ash Wolf"));
    assert!(
        user.refusal("deck export Pack --as tts -o x.json --base-url cards")
            .contains("not a web address")
    );
}
