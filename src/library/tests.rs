use proptest::prelude::*;
use tempfile::TempDir;

use super::{Basics, Commit, Extras, Health, HoldingField, Library, List, Repeat};
use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::{Hints, Source};
use crate::model::{CardRef, ErrorKind, Face, Holding, PrintingId, Result, Text};
use crate::rules::Status;
use crate::testing::quick;

pub fn fresh() -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&folder.path().join("db")).unwrap();
    (folder, library)
}

fn fields(pairs: &str) -> Vec<(String, String)> {
    pairs
        .split(',')
        .map(|pair| {
            pair.split_once('=').map(|(field, value)| (field.into(), value.into())).unwrap()
        })
        .collect()
}

/// Shorthands, all in Kanon.
impl Library {
    fn id(&self, name: &str) -> PrintingId {
        let cards = self.catalogue("kanon").unwrap();
        cards.id(Self::find_card(&cards, name).unwrap())
    }

    fn own(&self, name: &str, quantity: u32) -> Result<Text> {
        self.add_holding(
            "kanon",
            Holding { card: CardRef::named(name), quantity, ..Holding::default() },
        )
    }

    fn bring(&self, table: &str, repeat: Repeat) -> Result<super::Receipt> {
        self.import_collection(
            "kanon",
            &Source::pasted(table),
            &Hints::default(),
            repeat,
            Commit::Undoable,
        )
    }

    fn held(&self) -> Vec<(String, u32, bool)> {
        let cards = self.catalogue("kanon").unwrap();
        self.holdings("kanon", "")
            .unwrap()
            .iter()
            .map(|holding| {
                (holding.reference(&cards).name, holding.quantity, holding.printing.is_some())
            })
            .collect()
    }

    /// All that the user can see.
    fn everything(&self) -> String {
        let each = |game: crate::model::Game| {
            format!(
                "{game:?}{:?}",
                [self.catalogue_csv(&game.id, false), self.collection_csv(&game.id)]
            )
        };
        format!(
            "{}{:?}{:?}",
            self.games().unwrap().into_iter().map(each).collect::<String>(),
            self.decks(None),
            self.list("kanon", &List::Wants)
        )
    }
}

#[test]
fn an_unknown_card_resolves_by_itself_once_it_is_catalogued() {
    let (_folder, library) = fresh();
    library
        .own("Snow Lamp", 2)
        .and(library.add_to_deck("Clock Rows", &CardRef::named("Snow Lamp"), 1, Some("spare")))
        .unwrap();
    let status = || library.deck_report("Clock Rows").unwrap().verdict.status;
    assert_eq!((library.held()[0].2, status()), (false, Status::CannotTell));
    library.add_card("kanon", &fields("name=snow lamp,種別=アイテム")).unwrap();
    assert_eq!((library.held()[0].2, status()), (true, Status::Legal));
}

#[test]
fn renaming_merging_and_deleting_cards_orphan_nothing() {
    let (_folder, library) = fresh();
    library.own("Pocket Watch", 2).unwrap();
    library.edit_card("kanon", library.id("Pocket Watch"), &fields("name=Fob Watch")).unwrap();
    let has = |name: &str| {
        library.deck("Clock Rows").unwrap().lines.iter().any(|line| line.card.name == name)
    };
    assert!(has("Fob Watch") && library.held() == [("Fob Watch".into(), 2, true)]);
    library.merge_cards("kanon", library.id("Fob Watch"), library.id("Hourglass")).unwrap();
    assert!(
        has("Hourglass") && !has("Fob Watch") && library.id("Fob Watch") == library.id("Hourglass")
    );
    library.delete_card("kanon", library.id("Hourglass")).unwrap();
    assert!(has("Hourglass") && library.held() == [("Hourglass".into(), 2, false)]);
}

#[test]
fn a_new_version_of_a_built_in_pack_leaves_the_users_work_alone() {
    let (_folder, library) = fresh();
    library
        .add_card("kanon", &fields("name=Mine,type=item"))
        .and(library.own("Hourglass", 1))
        .and(library.delete_deck("Wing Wishes"))
        .unwrap();
    library
        .edit_card("kanon", library.id("雪ウサギ"), &fields("cost=wing"))
        .and(library.delete_card("kanon", library.id("Town Picnic")))
        .unwrap();
    let (decks, undo) = (library.decks(None).unwrap(), library.undo_and_redo().unwrap());

    let newer = |notes: &mut _| {
        let mut pack = BuiltIn::all().find(|pack| pack.id() == "kanon").unwrap().read(notes)?;
        for card in &mut pack.cards {
            card.set_field("rarity", "C");
        }
        pack.cards.push(crate::model::Card { name: "Newcomer".into(), ..Default::default() });
        pack.game.rules += "\nban: Newcomer\n";
        Ok(pack)
    };
    library.install("kanon", "later", newer).unwrap();
    let cards = library.catalogue("kanon").unwrap();
    let value = |name, field| cards.get(cards.named(name)[0], field);
    assert_eq!(
        [
            value("雪ウサギ", "cost"),
            value("雪ウサギ", "rarity"),
            value("Mine", "rarity"),
            value("Newcomer", "name")
        ],
        ["wing", "C", "", "Newcomer"]
    );
    assert!(cards.named("Town Picnic").is_empty() && cards.game.rules.contains("ban: Newcomer"));
    assert_eq!(
        (library.decks(None).unwrap(), library.undo_and_redo().unwrap(), library.held().len()),
        (decks, undo, 1)
    );
}

#[test]
fn importing_a_newer_version_keeps_holdings_decks_rules_and_edits() {
    let (folder, library) = fresh();
    let import = |table: &str| {
        std::fs::write(folder.path().join("cards.tsv"), table).unwrap();
        library
            .import_game(
                &folder.path().join("cards.tsv"),
                "g",
                &Hints::default(),
                Extras::default(),
                Commit::Undoable,
            )
            .unwrap()
    };
    import("Name\tSet\tImageFile\tCost\tText\nAsh Wlof\tA\tw\t1\told\n");
    library
        .create_deck("g", "D")
        .and(library.add_to_deck("D", &CardRef::named("Ash Wlof"), 2, None))
        .and(library.set_rules("g", "rule a: count(deck) == 2"))
        .unwrap();
    library
        .add_holding(
            "g",
            Holding { card: CardRef::named("Ash Wlof"), quantity: 2, ..Holding::default() },
        )
        .unwrap();
    library
        .edit_card("g", library.holdings("g", "").unwrap()[0].printing.unwrap(), &fields("cost=9"))
        .unwrap();

    import("Name\tSet\tImageFile\tCost\tText\nAsh Wolf\tA\tw\t2\tnew\nEbb\tA\te\t1\t\n");
    let (cards, report) = (library.catalogue("g").unwrap(), library.deck_report("D").unwrap());
    assert_eq!(
        (cards.len(), ["cost", "text"].map(|field| cards.get(cards.named("Ash Wolf")[0], field))),
        (2, ["9", "new"])
    );
    assert_eq!((report.verdict.status, report.missing()), (Status::Legal, 0));
}

#[test]
fn a_preview_changes_nothing_and_a_second_import_must_add_or_replace() {
    let (folder, library) = fresh();
    const TABLE: &str = "name,qty,foil\nHourglass,2,foil\nHourglass,1,normal\n";
    assert_eq!(
        library
            .import_collection(
                "kanon",
                &Source::pasted(TABLE),
                &Hints::default(),
                Repeat::Refuse,
                Commit::Preview
            )
            .unwrap()
            .count,
        3
    );
    assert!(library.held().is_empty());
    library.bring(TABLE, Repeat::Refuse).and(library.own("Hourglass", 10)).unwrap();
    assert_eq!(Library::open(&folder.path().join("db")).unwrap().held().len(), 3);
    assert_eq!(library.bring(TABLE, Repeat::Refuse).unwrap_err().kind(), ErrorKind::ImportedBefore);
    let copies = |repeat| {
        library
            .bring(TABLE, repeat)
            .map(|_| library.held().iter().map(|holding| holding.1).sum::<u32>())
            .unwrap()
    };
    assert_eq!([copies(Repeat::Add), copies(Repeat::Replace)], [16, 13]);
}

#[test]
fn rapid_entry_takes_numbers_counts_and_parts_of_names() {
    let (_folder, library) = fresh();
    let cards = library.catalogue("kanon").unwrap();
    for (typed, change, name) in [
        ("61", 1, "ふだん着香里"),
        ("61 x3", 3, "ふだん着香里"),
        ("６１×２", 2, "ふだん着香里"),
        ("61 -1", -1, "ふだん着香里"),
        ("普段着", 1, "ふだん着香里"),
        ("hourg x4", 4, "Hourglass"),
    ] {
        let read = library.quick_entry(&cards, &[], typed).unwrap();
        assert_eq!((read.change, cards.name(read.candidates[0])), (change, name), "{typed}");
    }
}

#[test]
fn assembled_decks_and_loans_reserve_cards_and_say_where_they_are() {
    let (_folder, library) = fresh();
    library
        .bring(
            "name,qty,location,lent to\nHourglass,4,Blue box,\nHourglass,1,,a friend\n",
            Repeat::Refuse,
        )
        .unwrap();
    for name in ["One", "Two"] {
        library
            .create_deck("kanon", name)
            .and(library.add_to_deck(name, &CardRef::named("Hourglass"), 3, None))
            .unwrap();
    }
    let spares = || {
        library
            .list("kanon", &List::Spares { keep: 0 })
            .unwrap()
            .iter()
            .map(|line| line.quantity)
            .sum::<u32>()
    };
    assert_eq!((library.deck_report("Two").unwrap().missing(), spares()), (0, 2));
    library.edit_deck("One", |deck| deck.assembled = true).unwrap();
    let card = library.deck_report("Two").unwrap().stock.remove(0);
    assert_eq!(
        (card.missing, Text::List(card.whereabouts).to_string()),
        (2, "1 lent to a friend, 3 in the deck One, 1 in Blue box".into())
    );
}

#[test]
fn one_switch_hides_the_practice_cards() {
    let (_folder, library) = fresh();
    library.create_deck("kanon", "Empty").and(library.own("祈祷", 1)).unwrap();
    library.set_preferences(|saved| saved.hide_practice = true).unwrap();
    assert_eq!(library.search(&library.catalogue("kanon").unwrap(), &[], "").unwrap().len(), 11);
    assert_eq!(
        library
            .set_progress("kanon")
            .unwrap()
            .iter()
            .map(|set| (set.owned, set.printings))
            .collect::<Vec<_>>(),
        [(1, 11)]
    );
    assert!(library.repair("Empty", false).unwrap().edits.is_empty());
}

#[test]
fn a_deck_goes_back_to_any_version() {
    let (_folder, library) = fresh();
    let before = library.deck("Clock Rows").unwrap();
    library
        .add_to_deck("Clock Rows", &CardRef::named("Hourglass"), 2, None)
        .and(library.restore_deck("Clock Rows", 1))
        .unwrap();
    assert_eq!(
        (library.deck("Clock Rows").unwrap(), library.deck_history("Clock Rows").unwrap().len()),
        (before, 3)
    );
}

#[test]
fn the_form_writes_rules_beside_hand_written_ones() {
    let mut game = crate::model::Game {
        rules: "format a\n  en: A\nrule mine: count(deck) > 0\n".into(),
        ..crate::model::Game::blank("g", "G")
    };
    let basics = Basics { sizes: vec![[Some(40), None]], copies: Some(3) };
    basics.apply(&mut game).unwrap();
    assert_eq!((Basics::of(&game), super::games::validate(&game)), (basics, Ok(())));
    Basics::default().apply(&mut game).unwrap();
    assert_eq!(game.rules, "format a\n  en: A\nrule mine: count(deck) > 0\n");
}

#[test]
fn scans_are_matched_shared_in_packs_and_covered_by_backups() {
    let (folder, library) = fresh();
    let scans = folder.path().join("scans");
    std::fs::create_dir(&scans).unwrap();
    for name in &["061.png", "61-back.png", "Pocket_Watch.png", "nothing.png"] {
        image::RgbImage::new(6, 9).save(scans.join(name)).unwrap();
    }
    let receipt = library.import_scans("kanon", &scans, Commit::Undoable).unwrap();
    assert_eq!((receipt.count, receipt.notes.problems.len()), (3, 1));

    library.export_game("kanon", &folder.path().join("pack")).unwrap();
    library
        .import_game(
            &folder.path().join("pack"),
            "copy",
            &Hints::default(),
            Extras::default(),
            Commit::Undoable,
        )
        .unwrap();
    assert_eq!(library.catalogue_csv("copy", false), library.catalogue_csv("kanon", false));
    assert!(library.legal_deck("Clock Rows (copy)").is_ok());
    let backup = Library::open(&library.back_up(None).unwrap()).unwrap();
    let cards = backup.catalogue("copy").unwrap();
    assert!(
        backup.image(cards.scan(cards.numbered("61")[0], Face::Back).unwrap()).unwrap().is_some()
    );
}

#[test]
fn a_damaged_foreign_read_only_or_newer_file_is_left_untouched_and_can_be_restored() {
    type Harm = fn(&mut Vec<u8>);
    let harms: [(&str, Harm); 4] = [
        ("damaged", |bytes| bytes[4096..].iter_mut().step_by(7).for_each(|byte| *byte = 0xff)),
        ("not a Shoebox database", |bytes| bytes[68..72].fill(0)),
        ("newer Shoebox", |bytes| bytes[63] = 99),
        ("read-only", |_| {}),
    ];
    for (says, harm) in harms {
        let (folder, library) = fresh();
        library.own("Hourglass", 2).unwrap();
        let (backup, path) = (library.back_up(None).unwrap(), folder.path().join("db"));
        drop(library);
        let mut bytes = std::fs::read(&path).unwrap();
        harm(&mut bytes);
        std::fs::write(&path, &bytes).unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(says == "read-only");
        std::fs::set_permissions(&path, permissions).unwrap();

        let error =
            Library::open(&path).and_then(|library| library.own("Hourglass", 1)).unwrap_err();
        assert!(error.kind() == ErrorKind::Unusable && error.to_string().contains(says), "{error}");
        assert_eq!(
            (Health::of(&path).newest_good.unwrap().path, std::fs::read(&path).unwrap() == bytes),
            (backup.clone(), true)
        );
        Library::restore(&path, &backup).unwrap();
        assert_eq!(Library::open(&path).unwrap().held()[0].1, 2);
    }
}

#[test]
fn a_restore_is_seen_by_others_and_keeps_what_it_replaced() {
    let (folder, library) = fresh();
    let backup = library.back_up(Some(&folder.path().join("copy"))).unwrap();
    library.own("Hourglass", 2).and(Library::restore(library.path(), &backup)).unwrap();
    assert!(library.held().is_empty());
    assert_eq!(
        Library::open(&Health::of(library.path()).newest_good.unwrap().path).unwrap().held().len(),
        1
    );
}

#[test]
fn an_export_never_overwrites_the_database_or_a_backup() {
    let (folder, library) = fresh();
    for path in [
        folder.path().join("db"),
        folder.path().join(".").join("db-wal"),
        library.back_up(None).unwrap(),
    ] {
        assert!(library.write_file(&path, b"x").is_err() && library.back_up(Some(&path)).is_err());
    }
}

#[test]
fn a_database_of_format_one_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("db"),
        include_bytes!("../../tests/fixtures/format-1.sqlite"),
    )
    .unwrap();
    let library = Library::open(&folder.path().join("db")).unwrap();
    assert_eq!(
        library.held(),
        [
            ("Snow Lamp".into(), 3, true),
            ("Not Catalogued".into(), 1, false),
            ("Booster".into(), 2, false)
        ]
    );
    assert_eq!(
        HoldingField::ALL
            .map(|field| field.get(&library.holdings("kanon", "snow").unwrap()[0]))
            .join("|"),
        "3|Near Mint|foil|ja|Blue box|a friend|400 JPY|2023-03-01|a fair|first find"
    );
    let (cards, deck) = (library.catalogue("kanon").unwrap(), library.deck("Fixture").unwrap());
    assert!(
        library
            .image(cards.scan(cards.named("Snow Lamp")[0], Face::Front).unwrap())
            .unwrap()
            .is_some()
    );
    assert_eq!(
        (
            deck.assembled,
            deck.tags.len(),
            library.deck_history("Fixture").unwrap().len(),
            library.paper_results("Fixture").unwrap().len()
        ),
        (true, 2, 2, 1)
    );
    assert_eq!(
        (
            library.game("wolves").unwrap().opening.hand,
            library.list("kanon", &List::Wants).unwrap().len()
        ),
        (5, 1)
    );
    assert!(library.saved_game("kanon").unwrap().is_some());
    while library.undo().unwrap().is_some() {}
    assert!(library.held().is_empty() && library.game("wolves").is_err());
}

proptest! {
    #![proptest_config(quick(8))]

    #[test]
    fn any_changes_undo_and_redo_exactly_across_restarts(steps in prop::collection::vec(0..11_u8, 1..9)) {
        let (folder, library) = fresh();
        let mut states = vec![library.everything()];
        for step in steps {
            let first = library.catalogue("kanon").unwrap().rows().map(|row| library.catalogue("kanon").unwrap().id(row)).nth(11).unwrap();
            let done = match step {
                0 => library.own("Morning Tokiko", 2),
                1 => library.remove_copies("kanon", &CardRef::named("Morning Tokiko"), 2, &[]),
                2 => library.bring("name,qty\nMorning Tokiko,1\nStray,4", Repeat::Replace).map(|_| "".into()),
                3 => library.add_card("kanon", &fields("name=Stray,type=event")),
                4 => library.edit_card("kanon", first, &fields(&format!("name=Renamed {}", states.len()))),
                5 => library.delete_card("kanon", first),
                6 => library.delete_deck("Clock Rows"),
                7 => library.copy_deck("Wing Wishes", "Clock Rows"),
                8 => library.create_game("g", "G"),
                9 => library.delete_game("g"),
                _ => library.set_wants("kanon", &[("Stray".into(), states.len() as u32)]),
            };
            let now = library.everything();
            prop_assert!(done.is_ok() || Some(&now) == states.last(), "a failed change left a trace");
            states.extend(done.map(|_| now));
        }
        let reopened = || Library::open(&folder.path().join("db")).unwrap();
        for state in states.iter().rev().skip(1) {
            prop_assert!(reopened().undo().unwrap().is_some() && library.everything() == *state);
        }
        for state in &states[1..] {
            prop_assert!(reopened().redo().unwrap().is_some() && library.everything() == *state);
        }
        prop_assert!(Health::of(library.path()).trouble.is_none());
    }
}
