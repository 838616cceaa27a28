use super::{catalogue_from, import, import_text, pictures, problems, spelt};
use crate::exchange::catalogue::Imported;
use crate::exchange::deck::{self, DeckFormat};
use crate::exchange::{Hints, Notes, Source};
use crate::model::{SeenBy, Slot, SlotOutcome};
use crate::testing::{folder_of, read_deck};

const WOLF: &str = "00000000-0000-4000-8000-000000000012";
const DEFINITION: &str = r#"<game name="Wolves" id="g-1"><card back="art/rear.png"/><phases><phase name="Hunt"/></phases>
    <player><hand name="Grip" visibility="me"/><group name="Deck" visibility="none"/><counter name="Life" default="20"/></player>
    <shared><group name="Deck" visibility="all"/></shared>
    <deck><section name="Leader" group="Grip"/><section name="Beasts" group="Deck"/><section name="Spells" group="Deck"/></deck>
    <sharedDeck><section name="Spells" group="Deck"/></sharedDeck></game>"#;

fn set(packaging: &str) -> String {
    format!(
        r#"<set name="One" id="s-1"><packaging>{packaging}</packaging><cards><card name="Ash Wolf" id="{WOLF}"><property name="Rarity" value="C"/></card></cards></set>"#
    )
}

#[test]
fn an_octgn_folder_keeps_its_ids() {
    let (read, _) = import(&[
        ("definition.xml", br#"<game name="Wolves" id="g-1"><scripts><script src="run.py"/></scripts><deck><section name="Pack"/></deck></game>"#),
        ("Sets/One/set.xml", br#"<set name="One"><cards><card name="Ash Wolf" id="c-1"><property name="Text"><b>Howls.</b></property><alternate name="Awake"/></card></cards></set>"#),
    ]);
    let Imported { game, cards, .. } = read.unwrap();
    assert_eq!((game.octgn_id.as_deref(), game.sections[0].id.as_str()), (Some("g-1"), "pack"));
    assert_eq!(
        ["set", "text", "aliases"].map(|field| cards[0].get(field)),
        ["One", "Howls.", "Awake"]
    );
}

#[test]
fn a_definition_in_a_subfolder_gives_the_table_the_piles_and_the_back() {
    let (read, notes) = import_text(&[
        ("README.md", ""),
        ("o8g/definition.xml", DEFINITION),
        ("o8g/art/rear.png", ""),
        ("o8g/Sets/One/set.xml", &set("")),
        ("o8g/Sets/Two/set.xml", "<set"),
        ("built/Sets/One/set.xml", &set("")),
    ]);
    let game = &read.game;
    let table = &read.game.table;
    assert_eq!(
        (game.name.get(), read.cards.len(), read.back.as_ref().unwrap().name.as_str()),
        ("Wolves", 1, "art/rear.png")
    );
    assert_eq!(
        game.piles().iter().map(|pile| pile.spelt()).collect::<Vec<_>>(),
        ["beasts+spells", "spells-shared"]
    );
    assert!(
        game.starts_in_hand("leader")
            && table.zones[2].shared
            && table.zones[2].seen_by == SeenBy::Everyone
    );
    assert_eq!((table.counters[0].start, table.phases[0].get()), (20, "Hunt"));
    let files: Vec<_> = notes.problems.iter().map(|problem| problem.file.as_str()).collect();
    assert_eq!(files, ["Sets/Two/set.xml", "../built/Sets/One/set.xml"]);
}

#[test]
fn an_installed_games_pictures_are_found_but_not_its_drawn_stand_ins() {
    let cards = "ImageDatabase/g-1/Sets/s-1/Cards";
    let folder = folder_of(&[
        ("GameDatabase/g-1/definition.xml", DEFINITION.as_bytes()),
        ("GameDatabase/g-1/Sets/s-1/set.xml", set("").as_bytes()),
        (&format!("{cards}/Proxies/{WOLF}.jpg"), b""),
        (&format!("{cards}/{WOLF}.png"), b""),
        (&format!("{cards}/{WOLF}.awake.png"), b""),
    ]);
    for chosen in ["", "GameDatabase", "GameDatabase/g-1", "GameDatabase/g-1/definition.xml"] {
        let path = folder.path().join("game").join(chosen);
        let found = pictures(
            &Imported::read(&path, None, &Hints::default(), &mut Notes::default()).unwrap(),
        );
        assert!(
            found.len() == 2
                && found[0].ends_with(&format!("Cards/{WOLF}.png"))
                && found[1].starts_with("0 Back"),
            "{chosen}: {found:?}"
        );
    }
}

#[test]
fn packaging_gives_picks_chances_and_unlimited_cards() {
    let packs = r#"<pack name="Booster"><pick qty="3" key="Rarity" value="C"><property key="Name" value="Ash Wolf"/></pick>
        <options><option probability="0.25"><pick qty="unlimited" key="Rarity" value=""/></option></options><include id="c-9" set="s-2"/></pack>
        <pack name="Odd"><pick qty="some" key="Rarity" value="C"/></pack>"#;
    let (read, notes) = import_text(&[("sets/One/set.xml", &set(packs)), ("x.txt", "")]);
    let booster = &read.game.boosters[0];
    let one_of = vec![
        SlotOutcome { weight: 0.25, slots: vec![Slot::Every { every: "rarity:none".into() }] },
        SlotOutcome { weight: 0.75, slots: vec![] },
    ];
    assert_eq!(
        booster.slots,
        [
            Slot::Pick { count: 3, query: r#"rarity="C" name="Ash Wolf""#.into() },
            Slot::OneOf { one_of }
        ]
    );
    assert_eq!(
        (booster.pool.as_str(), &booster.also[..]),
        ("set=\"One\"", &["c-9".to_owned()][..])
    );
    assert!(problems(&notes)[0].contains("“Odd” was left out"));
}

#[test]
fn a_deck_says_which_sections_are_shared_and_has_its_notes_as_cdata() {
    let cards = catalogue_from(
        &import_text(&[("definition.xml", DEFINITION), ("sets/One/set.xml", &set(""))]).0,
    );
    let mut deck =
        crate::testing::deck("Spells:;2 Ash Wolf;#section spells-shared;3 Ash Wolf", &cards);
    deck.notes = "a < b & c".into();
    let (text, _) = deck::write(&deck, &cards, DeckFormat::O8d, None).unwrap();
    for part in [
        r#"name="Spells" shared="False""#,
        r#"name="Spells" shared="True""#,
        "<notes><![CDATA[a < b & c]]></notes>",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(
        spelt(&read_deck(&Source::pasted(&text), &cards).0),
        "spells:2 Ash Wolf; spells-shared:3 Ash Wolf"
    );
}

#[test]
fn a_list_with_no_headings_goes_to_and_is_dealt_from_the_players_own_pile() {
    let cards = catalogue_from(
        &import_text(&[("definition.xml", DEFINITION), ("sets/One/one.xml", &set(""))]).0,
    );
    let deck = crate::testing::deck("2 Ash Wolf;#section spells-shared;30 Ash Wolf", &cards);
    assert_eq!(
        (deck.size("beasts"), cards.game.draw_pile(&deck).spelt().as_str()),
        (2, "beasts+spells")
    );
}
