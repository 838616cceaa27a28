//! Other people's real files, which are not ours to ship. `SHOEBOX_SAMPLES` names their folder.

use std::path::PathBuf;

use serde_json::Value;

use crate::{User, files_under, total};

fn samples() -> PathBuf {
    std::path::absolute(std::env::var_os("SHOEBOX_SAMPLES").expect("set SHOEBOX_SAMPLES")).unwrap()
}

fn import(user: &User, before: &[&str], path: &std::path::Path) -> Value {
    let output = user.command(before).arg(path).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// `expected` is printings, decks, copies, unresolved lines and legal decks.
fn game_and_decks(folder: &str, expected: [u64; 5]) {
    let (user, folder) = (User::new(), samples().join(folder));
    let mut found = [
        import(&user, &["game", "import", "--id", "g", "--preset"], &folder)["printings"]
            .as_u64()
            .unwrap(),
        0,
        0,
        0,
        0,
    ];
    let formats = ["text", "csv", "json", "dek", "cod"]
        .into_iter()
        .chain(folder.join("definition.xml").exists().then_some("o8d"));
    for file in files_under(&folder.join("decks")) {
        let receipt = import(&user, &["deck", "import", "g", "--name", "D"], &file);
        let legal = user.command(&["deck", "check", "D"]).output().unwrap().status.success();
        let counts = [
            0,
            1,
            receipt["copies"].as_u64().unwrap(),
            receipt["unresolved"].as_array().unwrap().len() as u64,
            legal.into(),
        ];
        found = std::array::from_fn(|at| found[at] + counts[at]);
        let sections = user.json("deck show D")["sections"].take();
        for format in formats.clone() {
            user.json(&format!("deck export D --as {format} -o out"));
            user.json("deck import g out --name Again");
            assert_eq!(user.json("deck show Again")["sections"], sections, "{file:?} as {format}");
            user.json("undo");
        }
        user.json("undo");
    }
    assert_eq!(found, expected);
}

/// Catalogue, build, draw and export, with a name that has several printings.
#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn the_main_jobs_on_real_reprints_in_a_released_database() {
    let user = User::new();
    std::fs::write(user.path("db.sqlite"), include_bytes!("../fixtures/format-1-scans.sqlite"))
        .unwrap();
    for game in ["lackey-wyvern", "octgn-doomtown"] {
        import(&user, &["game", "import", "--id", game, "--decks"], &samples().join(game));
        let found = user.json(&format!("card search {game} owned=0"));
        let cards = found.as_array().unwrap();
        let is_reprint = |(at, card): &(usize, &Value)| {
            cards[..*at]
                .iter()
                .any(|first| first["name"] == card["name"] && first["set"] != card["set"])
                && !card.to_string().contains('\'')
        };
        let (_, reprint) = cards.iter().enumerate().find(is_reprint).unwrap();
        let [name, set] = ["name", "set"].map(|key| reprint[key].as_str().unwrap());
        for line in [
            format!("collection add {game} '{name} ({set})' -n 9"),
            format!("deck new {game} {game}"),
            format!("deck add {game} '{name}' -n 9"),
            format!("card edit {game} '{name} ({set})' name=Renamed"),
        ] {
            user.json(&line);
        }
        assert_eq!(total(&user.json(&format!("deck missing {game}"))), 0);
        assert_eq!(user.json(&format!("hand {game}"))["hands"][0]["cards"][0], "Renamed");
        assert!(
            user.json(&format!("deck export {game}"))["text"]
                .as_str()
                .unwrap()
                .contains("9 Renamed")
        );
    }
}

macro_rules! games {
    ($($name:ident: $folder:literal => $expected:expr,)+) => {$(
        #[test]
        #[ignore = "needs SHOEBOX_SAMPLES"]
        fn $name() {
            game_and_decks($folder, $expected);
        }
    )+};
}

games! {
    wyvern: "lackey-wyvern" => [457, 3, 242, 0, 0],
    harry_potter: "lackey-harry-potter" => [640, 4, 244, 0, 4],
    redemption: "lackey-redemption" => [5692, 16, 814, 0, 13],
    star_trek: "lackey-startrek2e" => [4375, 24, 1497, 4, 0],
    doomtown: "octgn-doomtown" => [1647, 11, 583, 0, 11],
    simpsons: "cockatrice-simpsons" => [161, 5, 200, 0, 0],
}

#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn collections() {
    let (user, folder) = (User::new(), samples().join("collections-mtg"));
    import(&user, &["game", "import", "--id", "g"], &folder.join("catalogue"));
    for (name, copies) in [
        ("moxfield-haves", 9480),
        ("dragonshield-collection", 3142),
        ("tcgplayer-collection", 1262),
        ("dragonshield-sample-official", 32),
        ("archidekt-real-export", 43),
        ("deckbox-real-export", 42),
        ("manabox-real-export", 42),
        ("moxfield-conditions-real-export", 6),
    ] {
        let receipt =
            import(&user, &["collection", "import", "g"], &folder.join(format!("csv/{name}.csv")));
        assert_eq!(
            [receipt["copies"].as_u64().unwrap(), total(&user.json("collection list g"))],
            [copies; 2],
            "{name}"
        );
        let exported = user.exits(0, "collection export g").stdout;
        user.write("out.csv", &String::from_utf8_lossy(&exported));
        for line in ["undo", "collection import g out.csv"] {
            user.json(line);
        }
        assert!(
            user.exits(0, "collection export g").stdout == exported,
            "{name} changed in a round trip"
        );
        user.json("undo");
    }
    let refusal = user
        .command(&["collection", "import", "g"])
        .arg(folder.join("csv/cardmarket-real-export.csv"))
        .output()
        .unwrap();
    assert!(
        refusal.status.code() == Some(2)
            && String::from_utf8_lossy(&refusal.stderr).contains("No column holds card names")
    );
}
