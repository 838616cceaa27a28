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

/// Exports group their lines, so a deck comes back in another order.
fn sorted_sections(user: &User, deck: &str) -> Value {
    let mut sections = user.json(&format!("deck show {deck}"))["sections"].take();
    for lines in sections.as_object_mut().unwrap().values_mut() {
        lines.as_array_mut().unwrap().sort_by_key(Value::to_string);
    }
    sections
}

/// `expected` is printings, decks, copies, unresolved lines and legal decks.
fn game_and_decks(folder: &str, expected: [u64; 5]) {
    let user = User::new();
    let folder = samples().join(folder);
    let mut found = [
        import(&user, &["game", "import", "--id", "g", "--preset"], &folder)["printings"]
            .as_u64()
            .unwrap(),
        0,
        0,
        0,
        0,
    ];
    let formats = ["text", "csv", "json", "markdown", "dek", "cod"]
        .into_iter()
        .chain(folder.to_string_lossy().contains("octgn").then_some("o8d"));
    let is_deck = |file: &PathBuf| {
        let path = file.strip_prefix(&folder).unwrap().to_string_lossy().to_lowercase();
        path.contains("decks/") || path.ends_with(".dek")
    };
    for file in files_under(&folder).into_iter().filter(is_deck) {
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
        let sections = sorted_sections(&user, "D");
        // The first deck goes through every format, and each later one through the next two.
        let (skipped, taken) =
            if found[1] == 1 { (0, formats.clone().count()) } else { (found[1] as usize * 2, 2) };
        for format in formats.clone().cycle().skip(skipped).take(taken) {
            user.json(&format!("deck export D --as {format} -o out"));
            user.json("deck import g out --name Again");
            assert_eq!(sorted_sections(&user, "Again"), sections, "{file:?} as {format}");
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

#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn the_real_harry_potter_cards_get_their_referee_and_decks() {
    for folder in ["lackey-harry-potter", "lackey-harry-potter-flat"] {
        let user = User::new();
        let mut importing = user.command(&["game", "import", "--id", "hp", "--preset", "--decks"]);
        let said = importing.arg(samples().join(folder)).output().unwrap().stdout;
        let decks = user.json("deck list hp").as_array().unwrap().len();
        assert!(String::from_utf8_lossy(&said).contains(&format!("{decks} new decks")));
        let checked = user.json("game check hp --games 10");
        assert_eq!(
            (&checked["scripted"], checked["unscripted"].as_array().unwrap().len()),
            (&475.into(), 165)
        );
        for deck in ["twintrouble", "Match Day"] {
            assert_eq!(user.json(&format!("match '{deck}' 'Creature Rush' --games 4"))["games"], 4);
        }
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
    harry_potter_flat: "lackey-harry-potter-flat" => [640, 2, 122, 0, 2],
    spellfire: "lackey-spellfire" => [3457, 30, 1629, 0, 0],
    on_the_edge: "lackey-on-the-edge" => [657, 0, 0, 0, 0],
    my_little_pony: "octgn-my-little-pony" => [2031, 12, 672, 0, 0],
    netrunner: "octgn-netrunner" => [972, 19, 907, 0, 0],
    thrones: "json-thrones" => [1413, 0, 0, 0, 0],
    cuajo: "cgs-cuajo" => [28, 1, 112, 0, 0],
}

#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn what_games_have_besides_cards() {
    // Printings with pictures, backs, formats, zones and boosters.
    for (folder, expected) in [
        ("lackey-harry-potter-flat", [640, 1, 0, 5, 8]),
        ("lackey-on-the-edge", [0, 1, 0, 4, 5]),
        ("lackey-redemption", [0, 0, 6, 7, 0]),
        ("lackey-spellfire", [0, 0, 0, 5, 3]),
        ("octgn-my-little-pony", [0, 0, 0, 6, 23]),
        ("cgs-cuajo", [28, 1, 0, 0, 0]),
    ] {
        let user = User::new();
        let receipt = import(&user, &["game", "import", "--id", "g"], &samples().join(folder));
        user.json("game export g out");
        let game: toml::Table =
            std::fs::read_to_string(user.path("out/game.toml")).unwrap().parse().unwrap();
        let count =
            |list: Option<&toml::Value>| list.map_or(0, |list| list.as_array().unwrap().len());
        let found = [
            receipt["pictures"].as_u64().unwrap() as usize,
            ["jpg", "png"]
                .iter()
                .filter(|ending| user.path(&format!("out/back.{ending}")).exists())
                .count(),
            count(game.get("formats")),
            count(game.get("table").and_then(|table| table.get("zones"))),
            count(game.get("boosters")),
        ];
        assert_eq!(found, expected, "{folder}");
    }
}

#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn collections() {
    let user = User::new();
    let folder = samples().join("collections-mtg");
    import(&user, &["game", "import", "--id", "g"], &folder.join("catalogue"));
    for (name, copies) in [
        // Of its 9,480 copies, 58 are proxies.
        ("moxfield-haves", 9422),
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
        let is_two_faced = |line: &&Value| {
            line["suggestions"][0].as_str().is_some_and(|name| {
                let front = |name: &str| name.split(" // ").next().map(str::to_owned);
                front(name) == front(line["text"].as_str().unwrap())
            })
        };
        assert_eq!(receipt["unresolved"].as_array().unwrap().iter().find(is_two_faced), None);
        let exported = user.exits(0, "collection export g").stdout;
        user.write("out.csv", &exported);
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

/// With no set-up by hand: the cards in hand, in play and face down, and a second pile.
#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn real_games_start_right_and_their_boosters_open() {
    for (folder, deck, expected, pile, boosters) in [
        ("lackey-wyvern", "1995_World_Champ_Deck", [7, 6, 6], "dragon-lair 15", 0),
        ("octgn-doomtown", "BlackJacks", [5, 5, 0], "43 in the deck", 0),
        ("octgn-my-little-pony", "Applejack Theme Deck", [6, 1, 0], "problem-deck 10", 23),
        ("lackey-harry-potter-flat", "twintrouble", [7, 1, 0], "53 in the deck", 8),
    ] {
        let user = User::new();
        import(&user, &["game", "import", "--id", "g", "--decks"], &samples().join(folder));
        let said = String::from_utf8(user.run_with(&["solo", deck], "").stdout).unwrap();
        let line = |zone| said.lines().find(|line| line.starts_with(zone)).unwrap();
        let numbered =
            |zone| (1..).take_while(|number| line(zone).contains(&format!(" {number} "))).count();
        assert_eq!(
            [numbered("hand:"), numbered("table:"), line("table:").matches("face down").count()],
            expected,
            "{said}"
        );
        assert!(said.contains(pile), "{said}");

        let recipes = user.json("booster list g");
        assert_eq!(recipes.as_array().unwrap().len(), boosters);
        for recipe in
            recipes.as_array().unwrap().iter().filter(|recipe| recipe["problem"].is_null())
        {
            let name = recipe["name"].as_str().unwrap();
            assert!(user.run_with(&["booster", "open", "g", name], "").stdout.len() > 2, "{name}");
        }
    }
}

#[test]
#[ignore = "needs the real samples"]
fn real_photographs_are_recognised_and_unknown_cards_are_not() {
    let user = User::new();
    let folder = samples().join("photos");
    import(&user, &["game", "import", "--id", "g"], &folder.join("cards.csv"));
    let answers = std::fs::read_to_string(folder.join("answers.csv")).unwrap();
    let photos = import(&user, &["photo", "match", "g"], &folder.join("pages"));
    assert_eq!(photos.as_array().unwrap().len(), 6);
    for photo in photos.as_array().unwrap() {
        let file = std::path::Path::new(photo["photo"].as_str().unwrap()).file_name().unwrap();
        let answers = answers.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let own = answers.filter(|answer| answer[0].ends_with(file.to_str().unwrap()));
        let mut expected: Vec<_> =
            own.flat_map(|answer| vec![answer[1]; answer[2].parse().unwrap()]).collect();
        let cards = photo["cards"].as_array().unwrap();
        let sure = cards.iter().filter(|card| card["sure"] == true);
        let mut named: Vec<_> =
            sure.map(|card| card["candidates"][0]["name"].as_str().unwrap()).collect();
        named.sort_unstable();
        expected.sort_unstable();
        assert_eq!(
            (&named, cards.len()),
            (&expected, if file == "binder.jpg" { 4 } else { expected.len() })
        );
    }
}

#[test]
#[ignore = "needs SHOEBOX_SAMPLES"]
fn games_of_links_loose_tables_and_gccg_come_in_whole() {
    // Printings, picture links, decks, and a card as people type it.
    let games = [
        ("lackey-dragon-ball", [1246, 1245, 6], "Evolution Attack Table"),
        ("json-star-wars", [1939, 1939, 0], "Luke Skywalker"),
        ("csv-vtes", [9600, 0, 0], "The Barrens"),
        ("csv-flesh-and-blood", [3878, 0, 0], "Absorb in Aether (blue)"),
        ("cgs-dominoes", [55, 0, 2], "0-1"),
        ("gccg-mythos", [1115, 0, 13], "The Haunted House"),
    ];
    for (folder, expected, typed) in games {
        let user = User::new();
        let report =
            import(&user, &["game", "import", "--id", "g", "--decks"], &samples().join(folder));
        let decks = user.json("deck list g").as_array().unwrap().len() as u64;
        let found = [
            report["printings"].as_u64().unwrap(),
            report["picture_links"].as_u64().unwrap(),
            decks,
        ];
        assert_eq!(found, expected, "{folder}");
        assert!(user.json("collection sets g").as_array().unwrap().len() < 150, "{folder}");
        user.json(&format!("card show g '{typed}'"));
    }
}
