//! Downloads of loose tables and JSON, in which the cards must be told from what lies beside them.

use super::{import, import_text, names};
use crate::model::{Error, ErrorKind};

const CARDS: &str = "Name,Type,Cost\nAsh Wolf,Beast,2\nSalt Ward,Spell,1\n";

fn refusal(files: &[(&str, &str)]) -> Error {
    import(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>())
        .0
        .unwrap_err()
}

fn places(table: &str) -> Vec<String> {
    let cards = import_text(&[("list.csv", table)]).0.cards;
    cards
        .iter()
        .map(|card| format!("{} {}/{}/{}", card.name, card.set, card.number, card.get("rarity")))
        .collect()
}

#[test]
fn tables_of_cards_are_read_together_and_no_other_list_is() {
    let (read, _) = import_text(&[
        ("artist.csv", "Name\nA. Painter\n"),
        ("keyword.csv", "Name,Text\nHowl,It is loud.\n"),
        ("leaders.csv", "Name,Type,Set\nGrey Queen,Leader,FS\n"),
        ("library.csv", CARDS),
        ("library-old.csv", "Name,Type\nAsh Wolf,Beast\n"),
        ("french/library.csv", "Name,Type,Cost\nLoup,Bête,2\n"),
        ("~$cards.xlsx", "in use"),
        ("sets.csv", "Id,Abbrev,Full Name\n1,FS,First Set\n"),
        ("icon.csv", "Icon,Name\n{p},Power\n"),
    ]);
    assert_eq!(names(&read), ["Grey Queen", "Ash Wolf", "Salt Ward"]);
    assert_eq!((read.game.set_name("FS"), &*read.game.symbols["{p}"]), ("First Set", "Power"));

    let cards = r#"[{"name": "Owl", "type": "Bird"}]"#;
    let artists = r#"[{"name": "A. Painter", "type": "digital"}]"#;
    let (read, _) = import_text(&[
        ("birds.json", cards),
        ("artists.json", artists),
        ("fr/birds.json", artists),
    ]);
    assert_eq!(names(&read), ["Owl"]);
    assert!(refusal(&[("artists.json", artists)]).to_string().contains("not its cards"));
    assert!(
        refusal(&[("keywords.csv", "Name,Description\nHowl,Loud\n")])
            .to_string()
            .contains("not its cards")
    );
}

#[test]
fn cards_in_a_format_that_is_not_read_are_named_and_no_translation_stands_in() {
    let translation = ("translations/fr/cards.csv", CARDS);
    for (file, format) in [("data/cards/first.yaml", "YAML"), ("cards.cdb", "SQLite")] {
        for files in [
            &[(file, "x"), translation][..],
            &[(file, "x"), ("artists.csv", "Name\nA\n")],
            &[(file, "x")],
        ] {
            assert!(refusal(files).to_string().contains(format), "{files:?}");
        }
    }
    assert_eq!(
        import_text(&[("_config.yml", "theme: plain"), ("wolves.csv", CARDS)]).0.cards.len(),
        2
    );
}

#[test]
fn of_tables_that_show_nothing_the_user_is_asked() {
    let question = refusal(&[("a.csv", "Name\nOwl\n"), ("b.csv", "Name\nBat\n")]);
    assert_eq!(
        (question.kind(), question.choices()),
        (ErrorKind::NeedsPart, &["a.csv".into(), "b.csv".into()][..])
    );
}

#[test]
fn a_cell_of_several_sets_or_of_a_set_and_number_makes_no_set_of_its_own() {
    assert_eq!(
        places("Name,Set\nOwl,\"AB:C, CD:U\"\nBat,CD:R\n"),
        ["Owl AB//C", "Bat CD//R", "Owl CD//U"]
    );
    assert_eq!(places("Name,Set/Number\nOwl,AB/1\nBat,AB/2a\n"), ["Owl AB/1/", "Bat AB/2a/"]);
    assert_eq!(
        places("Name,Set\nOwl,\"Lords, Ladies\"\nBat,Series 2\n"),
        ["Owl Lords, Ladies//", "Bat Series 2//"]
    );
    assert_eq!(
        places("Name,Set\nOwl,Series 1\nBat,Series 2\n"),
        ["Owl Series 1//", "Bat Series 2//"]
    );
}

#[test]
fn values_under_front_and_back_and_chains_of_reprints_are_read() {
    let two_sided = r#"{"cards": [{"id": 1, "front": {"title": "Owl", "type": "Bird", "gametext": "Hoots.", "power": "1",
        "imageUrl": "http://a.invalid/f.gif"}, "back": {"title": "Owl, Awake", "gametext": "Hunts.", "power": "3",
        "imageUrl": "http://a.invalid/b.gif"}}]}"#;
    let (read, _) = import_text(&[("birds.json", two_sided)]);
    let values =
        ["name", "type", "gametext", "back_power", "aliases"].map(|id| read.cards[0].get(id));
    assert_eq!(
        (values, read.links.len()),
        (["Owl", "Bird", "Hoots.\n//\nHunts.", "3", "Owl, Awake"], 2)
    );

    let chain = r#"[{"code": "3", "duplicate_of": "2"}, {"code": "2", "duplicate_of": "1"}, {"code": "1", "name": "Owl"}]"#;
    assert_eq!(names(&import_text(&[("birds.json", chain)]).0), ["Owl"; 3]);
}

#[test]
fn every_kind_of_source_keeps_its_picture_links() {
    let xml = r#"<!DOCTYPE c [<!ENTITY big "bang">]><cockatrice_carddatabase><cards><card><name>Owl &big;</name>
        <set picURL="http://a.invalid/Owl.png">AB</set></card></cards></cockatrice_carddatabase>"#;
    let list = "w\t01-01-26\nplugins/w/sets/cards.txt\thttp://a.invalid/sets/carddata\t1\n";
    let plugin = |pictures: &'static str| format!("{list}{pictures}");
    let rows = ("sets/carddata", "Name\tSet\tImageFile\nOwl\tAB\tOwl\n");
    let sources: [&[(&str, &str)]; 7] = [
        &[("birds.xml", xml)],
        &[("birds.csv", "name,image\nOwl,http://a.invalid/Owl.png\n")],
        &[("birds.csv", "name,Image URL\nOwl,http://a.invalid/Owl.png\n")],
        &[(
            "birds.json",
            r#"{"imageUrlTemplate": "http://a.invalid/{code}.png", "data": [{"code": "Owl", "title": "Owl"}]}"#,
        )],
        &[
            ("cgs.json", r#"{"cardImageUrl": "http://a.invalid/{cardName}.{cardImageFileType}"}"#),
            ("AllCards.json", r#"[{"name": "Owl"}]"#),
        ],
        &[
            ("updatelist.txt", &plugin("CardURLFiles:\nMORE.txt\t\n")),
            ("more.txt", "CardImageURLs:\nab/OWL.jpg\thttp://a.invalid/Owl.png"),
            rows,
        ],
        &[
            ("updatelist.txt", &plugin("CardGeneralURLs:\nhttp://a.invalid/\n")),
            ("sets/carddata", "Name\tSet\tImageFile\nOwl\tAB\tOwl.png\n"),
        ],
    ];
    for files in sources {
        let (read, _) = import_text(files);
        let links: Vec<_> = read.links.iter().map(|link| link.2.to_string()).collect();
        assert_eq!(
            (links, read.game.fields.len()),
            (vec!["http://a.invalid/Owl.png".into()], 0),
            "{files:?}"
        );
    }
    assert_eq!(names(&import_text(sources[0]).0), ["Owl &big;"]);
}
