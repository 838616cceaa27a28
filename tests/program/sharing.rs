//! What leaves Shoebox carries only what was asked for, in the format that its name promises.

use crate::{User, contains, files_under, root, total};

impl User {
    fn any_file_has(&self, folder: &str, text: &str) -> bool {
        files_under(&self.path(folder))
            .iter()
            .any(|file| contains(&std::fs::read(file).unwrap(), text))
    }
}

#[test]
fn an_address_in_a_stored_picture_leaves_in_neither_a_pack_nor_a_copy() {
    let user = User::of_format_five();
    user.exits(0, "game export woods out/pack");
    user.exits(0, "backup out/copy.sqlite");
    assert!(user.any_file_has("db.sqlite.pictures", "Elm Street"));
    assert!(!user.any_file_has("out", "Elm Street"));
    user.exits(0, "--db new.sqlite restore out/copy.sqlite");
    user.exits(0, "--db new.sqlite doctor");
    assert_eq!(user.json("--db third.sqlite game import out/pack --id w")["pictures"], 2);
}

#[test]
fn a_pack_has_the_users_decks_and_notes_only_on_request() {
    let today = User::with_woods();
    today.exits(0, "deck set Bears --notes 'Ring Sam on 555 0100'");
    for user in [today, User::of_format_five()] {
        user.exits(0, "deck copy Bears Secret");
        user.exits(0, "game export woods out --my-decks");
        assert!(user.any_file_has("out", "Secret") && user.any_file_has("out", "Ring Sam"));
        user.exits(0, "game export woods out");
        assert!(!user.any_file_has("out", "Secret") && !user.any_file_has("out", "Ring Sam"));
        assert!(user.any_file_has("out", "From the pack"));
    }
}

#[test]
fn a_pack_over_an_earlier_one_loses_what_was_removed_but_none_of_the_users_files() {
    let user = User::with_woods();
    let moths = root().join("examples/moth-and-lantern");
    user.exits(0, &format!("game import '{}' --id moths", moths.display()));
    user.write("scan.png", crate::red_picture(1));
    user.exits(0, "card scan moths Gust scan.png");
    user.exits(0, "game export moths out");
    user.exits(0, "card scan moths Gust");
    user.exits(0, "game referee moths --remove");
    user.write("out/scripts/mine.lua", "-- not yet loaded");
    user.write("out/README.md", "Mine");
    assert!(user.refusal("game export moths out").contains("mine.lua"));
    assert!(user.path("out/scripts/rules.lua").exists());
    std::fs::remove_file(user.path("out/scripts/mine.lua")).unwrap();
    user.exits(0, "game export moths out");
    assert!(
        files_under(&user.path("out/scripts")).is_empty()
            && files_under(&user.path("out/cards/scans")).is_empty()
    );
    assert!(user.path("out/README.md").exists());
    assert!(user.refusal("game export woods out").contains("another game"));
}

#[test]
fn the_spares_name_no_deck() {
    let user = User::with_woods();
    user.exits(0, "deck copy Bears Secret");
    user.exits(0, "collection add woods Bear --quantity 9");
    for format in ["html", "csv"] {
        let spares = user.says(&format!("collection spares woods --as {format}"));
        assert!(spares.contains("Bear") && !spares.contains("Secret"));
    }
}

#[test]
fn a_files_ending_chooses_its_format_or_is_refused() {
    let user = User::with_woods();
    user.exits(0, "collection add woods Bear --quantity 3 --notes =1+1 --price 2.50");
    for (line, start) in [
        ("deck export Bears -o x.pdf", "%PDF"),
        ("deck export Bears -o x.JSON", "{"),
        ("deck export Bears -o x.list", "// Bears"),
        ("deck export Bears --as json -o x.txt", "{"),
        ("deck export Bears -o x.xlsx", "PK"),
        ("card export woods -o cards.xlsx", "PK"),
        ("collection checklist woods -o x.htm", "<!DOCTYPE"),
        ("collection export woods -o c.xlsx", "PK"),
    ] {
        user.exits(0, line);
        assert!(
            user.read(line.rsplit(' ').next().unwrap()).starts_with(start.as_bytes()),
            "{line}"
        );
    }
    for line in [
        "deck export Bears -o y.docx",
        "deck export Bears --as text -o y.pdf",
        "collection export woods -o y.json",
        "collection wants woods -o y.pdf",
        "backup y.zip",
    ] {
        assert!(user.refusal(line).contains("cannot be written as"));
        assert!(!user.path(line.rsplit(' ').next().unwrap()).exists());
    }
    let before = user.json("collection list woods");
    user.exits(0, "collection import woods c.xlsx --sync");
    assert_eq!(user.json("collection list woods"), before);
    assert_eq!(user.json("deck import woods x.xlsx")["copies"], 4);
    assert_eq!(total(&before), 3);
}
