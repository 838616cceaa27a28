//! Games and pictures from a server on loopback.

use serde_json::json;

use crate::server::{Answer, Server};
use crate::{User, each, red_picture};

const CARDS: &str =
    "Name\tSet\tImageFile\tText\nAsh Wolf\tOne\tw1\tHowls.\nSalt Ward\tOne\tw2\tGuards.\n";

/// A plugin of two cards and a deck, with its pictures.
fn plugin() -> Server {
    let server = Server::start();
    let list = format!(
        "Wolves\t01-01-26\nplugins/Wolves/sets/cards.txt\t{0}data/cards\t1\nplugins/Wolves/decks/Pack.txt\t{0}pack\t1\n\
        plugins/Wolves/images/button.jpg\t{0}button\t1\nimages/other.txt\t{0}other\t1\n\
        plugins/Wolves/../../../escaped.txt\t{0}escaped\t1\nCardGeneralURLs:\n{0}art/\n",
        server.link("")
    );
    server
        .serve("w/updatelist.txt", list)
        .serve("data/cards", CARDS)
        .serve("pack", "3\tAsh Wolf\n");
    server.serve("art/w1.jpg", red_picture(1)).serve("art/w2.jpg", red_picture(2));
    server
}

fn import(server: &Server, path: &str) -> String {
    format!("game import {} --id w --decks --rate 0", server.link(path))
}

#[test]
fn a_plugin_comes_from_its_link_and_its_pictures_only_when_asked() {
    let (user, server) = (User::new(), plugin());
    let report = user.json(&import(&server, "w/updatelist.txt"));
    assert_eq!(
        [&report["printings"], &report["picture_links"], &report["hosts"]],
        [&json!(2), &json!(2), &json!(["127.0.0.1"])]
    );
    assert_eq!(each(&report["problems"], "kind"), ["import.leads-outside"]);
    assert_eq!(user.json("deck list w").as_array().unwrap().len(), 1);
    assert_eq!(server.paths_visited(), ["w/updatelist.txt", "data/cards", "pack"]);

    user.json("card edit w 'Ash Wolf' text=Mine");
    server.answer(
        "art/w2.jpg",
        [Answer::File(b"<html>For sale</html>".into()), Answer::File(red_picture(2))],
    );
    let first = user.json("game pictures w");
    assert_eq!(
        [&first["fetched"], &first["lacking"], &first["failed"][0]["name"]],
        [&json!(1), &json!(1), &json!("Salt Ward")]
    );
    assert!(first["failed"][0]["cause"].as_str().unwrap().contains("web page"));
    server.visits();
    assert_eq!(user.json("game pictures w"), json!({"fetched": 1, "failed": [], "lacking": 0}));
    assert_eq!(server.paths_visited(), ["art/w2.jpg"]);

    // Undo takes back the edit that came before the pictures, and none of them.
    user.json("undo");
    assert_eq!(user.json("card show w 'Ash Wolf'")["fields"]["text"], "Howls.");
    assert_eq!(user.json("game pictures w"), json!({"fetched": 0, "failed": [], "lacking": 0}));
    user.json("undo");
    user.refusal("game pictures w");
    user.json("redo");
    assert_eq!(user.json("game pictures w")["lacking"], 0);
    assert!(server.visits().is_empty());
}

#[test]
fn an_update_shows_what_would_change_and_keeps_the_users_edits() {
    let (user, server) = (User::new(), plugin());
    user.json(&import(&server, "w/updatelist.txt"));
    user.json("game pictures w");
    user.json("card edit w 'Ash Wolf' text=Mine");
    let newer =
        CARDS.replace("Howls.", "Howls twice.").replace("Guards.", "Wards.").replace("w2", "w3");
    server.serve("data/cards", newer + "Meek Pup\tTwo\tw4\t\n").serve("art/w3.jpg", red_picture(3));
    let preview = user.json("game update w --dry-run --rate 0");
    assert_eq!(
        [&preview["added"], &preview["changed"]],
        [&json!(["Meek Pup"]), &json!([{"name": "Salt Ward", "fields": ["Text"]}])]
    );
    user.refusal("card show w 'Meek Pup'");

    user.json("game update w --rate 0");
    assert_eq!(user.json("card show w 'Ash Wolf'")["fields"]["text"], "Mine");
    let pictures = user.json("game pictures w");
    assert_eq!(
        (&pictures["fetched"], each(&pictures["failed"], "name")),
        (&json!(1), vec!["Meek Pup"])
    );
    assert!(user.refusal("game update kanon").contains("does not know where"));
}

#[test]
fn a_broken_download_changes_nothing() {
    let (user, server) = (User::new(), plugin());
    user.json(&import(&server, "w/updatelist.txt"));
    let before = user.says("card export w");
    let faults = [
        (Answer::Status(404, String::new()), "404"),
        (Answer::CutShort(CARDS.replace("Ash", "Bad").into()), "before the end"),
        (Answer::redirect("/data/cards"), "circle"),
        (Answer::File(b"<!DOCTYPE html><html>Gone</html>".into()), "web page"),
        (Answer::Endless, "limit of 64 MB"),
    ];
    for (answer, words) in faults {
        server.answer("data/cards", [answer]);
        let refusal = user.refusal("game update w --rate 0");
        assert!(refusal.contains(words) && refusal.contains("/data/cards"), "{refusal}");
    }
    assert_eq!(user.says("card export w"), before);
    server.serve("page", "<html></html>");
    assert!(user.refusal(&import(&server, "page")).contains("/page: This is a web page"));
}

#[test]
fn links_in_files_reach_no_private_address_that_the_user_did_not_type_or_allow() {
    let (user, server) = (User::new(), plugin());
    user.write("cards.csv", format!("name,image\nOwl,{}\n", server.link("art/w1.jpg")));
    assert_eq!(user.json("game import cards.csv --id owls")["picture_links"], 1);
    assert!(
        user.json("game pictures owls")["failed"][0]["cause"]
            .as_str()
            .unwrap()
            .contains("--allow-host 127.0.0.1")
    );
    user.write(
        "p/updatelist.txt",
        format!("p\t1\nplugins/p/updatelist.txt\t{}\t1\n", server.link("w/updatelist.txt")),
    );
    user.write("p/sets/carddata.txt", CARDS);
    user.json("game import p --id p");
    assert!(user.refusal("game update p").contains("private network"));
    assert!(server.visits().is_empty());

    let by_other_name =
        format!("game import http://localhost:{}/w/updatelist.txt --id w", server.port);
    assert!(user.refusal(&by_other_name).contains("private network"));
    assert_eq!(server.paths_visited(), ["w/updatelist.txt"]);
    assert_eq!(user.json("game pictures owls --allow-host 127.0.0.1")["fetched"], 1);
}

#[test]
fn a_simulators_game_comes_page_by_page_with_its_sets_decks_and_back() {
    let (user, server) = (User::new(), Server::start());
    let settings = json!({
        "name": "Owls", "allCardsUrl": server.link("cards"), "allCardsUrlPageCountIdentifier": "pages",
        "allSetsUrl": server.link("sets"), "allDecksUrl": server.link("decks"), "cardBackImageUrl": server.link("back"),
        "cardImageUrl": server.link("{cardSet}/{cardId}.png"),
    });
    server
        .serve("Owls.json", settings.to_string())
        .serve("sets", r#"[{"code": "A", "name": "Attic"}]"#);
    for (page, name) in [(1, "Owl"), (2, "Bat")] {
        let cards = json!({"pages": 2, "cards": [{"id": name, "name": name, "set": "A"}]});
        server
            .serve(&format!("cards?page={page}"), cards.to_string())
            .serve(&format!("A/{name}.png"), red_picture(page));
    }
    server.serve("decks", json!([{"name": "Night", "url": server.link("night")}]).to_string());
    server.serve("night", "2 Owl\n").serve("back", red_picture(9));
    assert_eq!(user.json(&import(&server, "Owls.json"))["printings"], 2);
    assert_eq!(user.json("game pictures w")["fetched"], 3);
    assert!(
        user.says("collection sets w").contains("Attic")
            && user.says("deck show Night").contains("Owl")
    );
}

#[test]
fn a_table_a_saved_table_and_a_pack_come_by_link_with_the_pictures_beside_them() {
    let (user, server) = (User::new(), Server::start());
    server
        .serve("owls/cards.csv", "name,image\nOwl,art/owl.png\nBat,art/bat.png\n")
        .serve("owls/art/owl.png", red_picture(1));
    user.json(&import(&server, "owls/cards.csv"));
    assert!(user.says("game list").contains("Owls"));
    assert_eq!(user.json("game pictures w")["fetched"], 1);

    // The pack has the picture that came, and the link of the one that did not.
    user.json("game export w pack");
    server.serve_folder(user.path("pack")).serve("owls/art/bat.png", red_picture(2));
    let friend = User::new();
    assert_eq!(friend.json(&import(&server, "game.toml"))["picture_links"], 2);
    assert_eq!(friend.json("game pictures w")["lacking"], 0);

    let card = |id: u32| json!({"Name": "Card", "Nickname": format!("Card {id}"), "CardID": id});
    let sheet = json!({"1": {"FaceURL": server.link("sheet"), "NumWidth": 2, "NumHeight": 2}});
    let save = json!({"ObjectStates": [{"Name": "Deck", "CustomDeck": sheet, "ContainedObjects": [card(100), card(103)]}]});
    server.serve("save.json", save.to_string()).serve("sheet", red_picture(3));
    let player = User::new();
    player.json(&import(&server, "save.json"));
    server.visits();
    assert_eq!(
        (player.json("game pictures w")["fetched"].clone(), server.visits().len()),
        (json!(2), 1)
    );
}

#[test]
fn scans_become_a_game_to_which_later_scans_add_cards() {
    let user = User::new();
    user.write("wolves/C1_AshWolf.png", red_picture(1));
    user.write("wolves/C2_MeekPup.png", red_picture(2));
    let report = user.json("game import wolves --id w");
    assert_eq!([&report["pictures"], &report["pattern"]], [&json!(2), &json!("{number}_{name}")]);
    user.json("card edit w C1 'name=Ashen Wolf'");
    user.write("wolves/R3_GreyQueen.png", red_picture(3));
    assert_eq!(user.json("game update w")["added"], json!(["Grey Queen"]));
    assert_eq!(user.json("card search w wolf").as_array().unwrap().len(), 1);
}
