//! With no option given, nothing that the user has is destroyed, or brought back against their will.

use serde_json::json;

use crate::{User, each, red_picture, root, total};

const WOODS: &str = r#"format = 2
id = "woods"
name = { en = "Woods" }
sections = [{ id = "deck", name = { en = "Deck" } }]
table = { counters = [{ name = { en = "Life" } }], zones = [{ id = "den", name = { en = "Den" } }] }
boosters = [{ name = "Cub", slots = [{ count = 1, query = "" }] }]
"#;

impl User {
    pub fn write_woods(&self) {
        self.write("woods/game.toml", WOODS);
        self.write("woods/cards/cards.csv", "name,image\nBear,bear.png\nFox,fox.png\n");
        self.write("woods/cards/bear.png", red_picture(10));
        self.write("woods/cards/fox.png", red_picture(20));
        self.write("woods/decks/a.txt", "// Bears\n// From the pack\n\n4 Bear\n");
        self.write("woods/decks/b.txt", "// Foxes\n\n4 Fox\n");
    }

    pub fn with_woods() -> Self {
        let user = Self::new();
        user.write_woods();
        user.exits(0, "game import woods --id woods");
        user
    }

    /// The shade of each card's picture.
    fn shades(&self) -> Vec<u8> {
        self.exits(0, "game export woods seen");
        let table = String::from_utf8(self.read("seen/cards/cards.csv")).unwrap();
        let files = table.split(',').filter(|cell| cell.starts_with("scans/"));
        files
            .map(|file| {
                image::open(self.path("seen/cards").join(file)).unwrap().into_rgb8()[(0, 0)][0]
            })
            .collect()
    }
}

#[test]
fn commands_that_look_after_a_database_never_create_one() {
    let user = User::new();
    user.write("keep.sqlite", "precious");
    for (status, line) in [
        (2, "backup keep.sqlite"),
        (2, "backup"),
        (2, "tidy"),
        (1, "doctor"),
        (1, "undo"),
        (1, "redo"),
    ] {
        user.exits(status, &format!("--db typo.sqlite {line}"));
    }
    assert_eq!(crate::files_under(user.folder.path()), [user.path("keep.sqlite")]);
    assert_eq!(user.read("keep.sqlite"), b"precious");
}

#[test]
fn a_database_a_foreign_copy_or_a_read_only_file_is_replaced_only_by_force() {
    let user = User::new();
    user.exits(0, "--db other.sqlite collection add kanon 61");
    user.exits(0, "--db other.sqlite backup other-copy.sqlite");
    user.exits(0, "game list");
    user.write("locked", "precious");
    let mut permissions = user.path("locked").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(user.path("locked"), permissions).unwrap();
    let writers = [
        "backup",
        "deck export 'Clock Rows' -o",
        "collection export kanon -o",
        "card export kanon -o",
        "collection wants kanon --as html -o",
        "goldfish 'Clock Rows' --games 1 --save",
    ];
    for file in ["other.sqlite", "other-copy.sqlite", "locked"] {
        let before = user.read(file);
        for writer in writers {
            assert!(
                user.refusal(&format!("{writer} {file}")).contains("--force"),
                "{writer} {file}"
            );
        }
        assert_eq!(user.read(file), before);
        user.exits(0, &format!("deck export 'Clock Rows' -o {file} --force"));
        assert!(user.read(file).starts_with(b"// Clock Rows"));
    }
    user.refusal("deck export 'Clock Rows' -o db.sqlite --force");
}

#[test]
fn a_copy_of_this_library_is_replaced_by_a_backup_but_not_by_an_export() {
    let user = User::of_format_five();
    std::fs::copy(user.path("db.sqlite"), user.path("old.sqlite")).unwrap();
    for file in ["old.sqlite", "new.sqlite", "new.sqlite"] {
        user.exits(0, &format!("backup {file}"));
    }
    user.refusal("collection export kanon -o new.sqlite");
}

#[test]
fn a_copy_with_pictures_is_not_replaced_by_one_without() {
    let user = User::with_woods();
    user.exits(0, "backup keep.sqlite");
    std::fs::copy(user.path("db.sqlite"), user.path("bare.sqlite")).unwrap();
    assert!(user.refusal("--db bare.sqlite backup keep.sqlite").contains("2 pictures are missing"));
}

#[test]
fn a_missing_database_is_a_loss_to_report_with_the_way_back() {
    let user = User::with_woods();
    std::fs::rename(user.path("db.sqlite"), user.path("moved")).unwrap();
    for line in ["tidy", "game list", "collection add kanon 61"] {
        let refusal = user.refusal(line);
        assert!(refusal.contains("missing") && refusal.contains("newest good backup"), "{refusal}");
    }
    assert!(!user.path("db.sqlite").exists());
    let backup = user.json_exiting(1, "doctor")["backup"].as_str().unwrap().to_owned();
    user.exits(0, &format!("restore {backup}"));
    assert_eq!(user.shades(), [10, 20]);
}

#[test]
fn the_newest_backup_holds_the_last_change() {
    let user = User::new();
    user.exits(0, "game list");
    user.exits(0, "collection add kanon 61 --quantity 30");
    let backup = user.json("doctor")["backup"].as_str().unwrap().to_owned();
    user.exits(0, &format!("--db new.sqlite restore {backup}"));
    assert_eq!(total(&user.json("--db new.sqlite collection list kanon")), 30);
}

#[test]
fn lost_pictures_are_told_of_and_importing_again_mends_them() {
    let user = User::with_woods();
    for folder in ["db.sqlite.pictures", "db.sqlite.backups"] {
        std::fs::remove_dir_all(user.path(folder)).unwrap();
    }
    for line in [
        "game export woods out",
        "deck export Bears --as proxies -o p.pdf",
        "deck export Bears -o p.html",
    ] {
        let said = user.says(line);
        assert!(said.contains("missing or damaged: Bear"), "{line}: {said}");
    }
    std::fs::remove_file(user.path("woods/cards/fox.png")).unwrap();
    let report = user.json("game import woods --id woods");
    assert_eq!(report["pictures"], 1);
    assert!(each(&report["problems"], "kind").contains(&"import.pictures-lost"));
    user.write_woods();
    assert_eq!(user.json("game import woods --id woods")["pictures"], 2);
    user.exits(0, "doctor");
}

#[test]
fn a_corrected_picture_replaces_the_imported_one_but_never_the_users_own() {
    let today = User::with_woods();
    today.write("mine.png", red_picture(30));
    today.exits(0, "card scan woods Fox mine.png");
    for user in [today, User::of_format_five()] {
        user.write_woods();
        user.write("woods/cards/bear.png", red_picture(11));
        user.write("woods/cards/fox.png", red_picture(21));
        user.exits(0, "game import woods --id woods");
        assert_eq!(user.shades(), [11, 30]);
    }
}

#[test]
fn a_different_game_is_no_update() {
    let user = User::with_woods();
    let moths = root().join("examples/moth-and-lantern");
    for id in ["kanon", "woods"] {
        assert!(
            user.refusal(&format!("game import '{}' --id {id}", moths.display()))
                .contains("different game")
        );
    }
    user.write("ships.csv", "name,hull,guns,crew\nSloop,1,2,3\n");
    user.refusal("game import ships.csv --id kanon");
    user.write("second-set.csv", "name,set\nOwl,B\n");
    user.exits(0, "game import second-set.csv --id woods");
    user.write("woods/game.toml", WOODS.replace("Woods", "Deep Woods"));
    user.exits(0, "game import woods --id woods");
    assert_eq!(each(&user.json("game list"), "name")[2], "Deep Woods");
}

#[test]
fn what_was_deleted_does_not_return_with_the_next_import() {
    let today = User::with_woods();
    for line in
        ["deck delete Foxes", "booster delete woods Cub", "game set woods --drop-counter Life"]
    {
        today.exits(0, line);
    }
    for user in [today, User::of_format_five()] {
        user.write_woods();
        user.exits(0, "deck rename Bears Cubs");
        user.write("woods/decks/c.txt", "// New\n\n1 Fox\n");
        user.exits(0, "game import woods --id woods");
        assert_eq!(each(&user.json("deck list woods"), "name"), ["Cubs", "New"]);
        assert_eq!(user.json("booster list woods"), json!([]));
        user.exits(0, "game export woods out");
        assert!(!crate::contains(&user.read("out/game.toml"), "Life"));
    }
}

#[test]
fn a_table_of_the_last_release_resumes_and_one_that_cannot_be_read_is_kept() {
    let user = User::of_format_five();
    let resumed = user.run_with(&["--json", "solo", "Clock Rows", "--resume"], "redo\nquit\n");
    assert!(crate::contains(&resumed.stdout, "Rolled"));
    let database = rusqlite::Connection::open(user.path("db.sqlite")).unwrap();
    database
        .execute("UPDATE table_action SET action = '[0,\"juggle\"]' WHERE position = 1", [])
        .unwrap();
    drop(database);
    assert!(user.refusal("solo 'Clock Rows' --resume").contains("cannot be read"));
    let said =
        String::from_utf8(user.run_with(&["solo", "Clock Rows"], "draw\nquit\n").stderr).unwrap();
    let kept = said.lines().find_map(|line| line.split_once("is kept in ")).unwrap().1;
    assert!(crate::contains(&user.read(kept), "juggle"));
    user.exits(0, "solo 'Clock Rows' --resume");
}

#[test]
fn a_library_in_a_synced_folder_is_refused_but_a_copy_there_is_not() {
    let user = User::new();
    user.write("Shared/.stfolder/mark", "");
    for folder in ["OneDrive - Work/Documents", "Shared"] {
        user.write(&format!("{folder}/other"), "");
        assert!(
            user.refusal(&format!("--db '{folder}/cards.sqlite' game list"))
                .contains("sync service")
        );
        assert!(!user.path(folder).join("cards.sqlite").exists());
        let mut inside = user.command(&["--db", "new/cards.sqlite", "game", "list"]);
        assert_eq!(inside.current_dir(user.path(folder)).output().unwrap().status.code(), Some(2));

        user.exits(0, "game list");
        user.exits(0, &format!("backup '{folder}/copy.sqlite'"));
        assert!(
            user.refusal(&format!("--db '{folder}/cards.sqlite' restore '{folder}/copy.sqlite'"))
                .contains("sync service")
        );
        user.exits(0, &format!("restore '{folder}/copy.sqlite'"));
    }
}

#[test]
fn a_library_on_a_share_is_used_by_one_computer_at_a_time() {
    let user = User::new();
    user.exits(0, "game list");
    user.write("db.sqlite.backups/.computer", "attic");
    user.write("db.sqlite-wal", "");
    assert!(user.refusal("game list").contains("open on the computer “attic”"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("db.sqlite", user.path("link")).unwrap();
        assert!(user.refusal("--db link game list").contains("“attic”"));
    }

    std::fs::remove_file(user.path("db.sqlite-wal")).unwrap();
    user.exits(0, "game list");
    assert_ne!(user.read("db.sqlite.backups/.computer"), b"attic");
}
