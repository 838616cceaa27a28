//! Imports that could lose something without a word.

use super::{Commit, Extras, Repeat};
use crate::exchange::{Hints, Source};
use crate::export::{Destination, Exports, PackDecks};
use crate::library::Library;
use crate::library::tests::fresh;
use crate::model::ErrorKind;

const WOLVES: &str = "name,set,number,power\nAsh Wolf,A,1,3\nEbb,A,2,1\n";

impl Library {
    fn wolves_from(&self, folder: &std::path::Path, table: &str) {
        let path = folder.join("wolves.csv");
        std::fs::write(&path, table).unwrap();
        self.imports()
            .run(Commit::Undoable, |library| {
                library.imports().plan_game(
                    &path,
                    &"wolves".into(),
                    &Hints::default(),
                    Extras::default(),
                    &Default::default(),
                )
            })
            .unwrap();
    }

    fn edit_wolves(&self, table: &str) {
        self.imports()
            .run(Commit::Undoable, |library| {
                library.imports().plan_cards(
                    &"wolves".into(),
                    &Source::pasted(table),
                    &Hints::default(),
                )
            })
            .unwrap();
    }

    fn values(&self, field: &str) -> Vec<String> {
        let cards = self.catalogue(&"wolves".into()).unwrap();
        cards.rows().map(|row| cards.get(row, field).to_owned()).collect()
    }
}

#[test]
fn a_narrower_table_keeps_the_columns_that_it_lacks() {
    let (folder, library) = fresh();
    library.wolves_from(folder.path(), WOLVES);
    library.wolves_from(folder.path(), "name,set,number\nAsh Wolf,A,1\n");
    assert_eq!(library.values("power"), ["3", "1"]);
}

#[test]
fn a_bare_name_edits_the_known_card() {
    let (folder, library) = fresh();
    library.wolves_from(folder.path(), WOLVES);
    library.edit_wolves("name,power\nEbb,9\n");
    assert_eq!(library.values("power"), ["3", "9"]);
}

#[test]
fn a_card_that_reads_like_headings_is_a_card_and_every_column_keeps_its_values() {
    let (folder, library) = fresh();
    library.wolves_from(folder.path(), "name,image_url\nA,a\nB,b\nTitle,No\n");
    assert_eq!(library.values("image_url"), ["a", "b", "No"]);
}

#[test]
fn an_unknown_holding_waits_for_its_own_printing_and_a_bad_file_does_not_replace_it() {
    let (folder, library) = fresh();
    library.wolves_from(folder.path(), WOLVES);
    let bring = |table: &str| {
        let source = Source { name: "held.csv".into(), bytes: table.into() };
        library.imports().run(Commit::Undoable, |library| {
            library.imports().plan_collection(
                &"wolves".into(),
                &source,
                &Hints::default(),
                Repeat::Replace,
            )
        })
    };
    bring("name,qty,source id\nLater,2,b\n").unwrap();
    assert!(bring("name,qty\nLater,two\n").is_err());
    library.edit_wolves("name,source_id\nLater,a\nLater,b\n");
    let cards = library.catalogue(&"wolves".into()).unwrap();
    let held = library.collection().holdings(&"wolves".into(), "").unwrap();
    assert_eq!(held[0].reference(&cards).source_id, "b");
}

#[test]
fn a_pack_is_not_written_over_decks_that_it_would_take_in() {
    let (folder, library) = fresh();
    let pack = folder.path().join("pack");
    Exports::new(&library)
        .write_pack(&"kanon".into(), PackDecks::All, &Destination::new(&pack))
        .unwrap();
    Exports::new(&library)
        .write_pack(&"kanon".into(), PackDecks::All, &Destination::new(&pack))
        .unwrap();
    std::fs::write(pack.join("decks/old.txt"), "1 Ebb").unwrap();
    assert!(
        Exports::new(&library)
            .write_pack(&"kanon".into(), PackDecks::All, &Destination::new(&pack))
            .unwrap_err()
            .to_string()
            .contains("old.txt")
    );
}

#[test]
fn a_repair_may_use_owned_cards_whose_values_are_unknown() {
    let (_folder, library) = fresh();
    let rows = |cell: &str| (0..20).map(|n| format!("Stranger {n},{cell}\n")).collect::<String>();
    let cards = format!("name,type\n{}", rows("character"));
    let held = format!("name,qty\n{}", rows("3"));
    let hints = Hints::default();
    library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_cards(&"kanon".into(), &Source::pasted(&cards), &hints)
        })
        .unwrap();
    library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_collection(
                &"kanon".into(),
                &Source::pasted(&held),
                &hints,
                Repeat::Add,
            )
        })
        .unwrap();
    let repair = library.decks().repair(library.deck_id("Clock Rows"), true).unwrap();
    assert_eq!(repair.edits.iter().filter(|edit| edit.change == 3).count(), 20);
}

#[test]
fn a_repair_adds_time_passes_whose_own_number_raises_the_need() {
    let (_folder, library) = fresh();
    let list = Source::pasted(
        "25 Nutmeg\n2 Bram Tidewick\n2 Cass Keelwick\n2 Dov Gullwick\n2 Emil Saltcombe\n2 Arlo Saltwick",
    );
    let hints = Hints::default();
    library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_deck(&"superstar-soccer".into(), &list, Some("Short"), &hints)
        })
        .unwrap();
    assert!(library.decks().repair(library.deck_id("Short"), false).unwrap().unmet.is_empty());
}

#[test]
fn a_preview_neither_waits_for_a_writer_nor_keeps_one_waiting() {
    let (folder, library) = fresh();
    let other = Library::open(&folder.path().join("db")).unwrap();
    let table = Source::pasted("name,qty\nHourglass,2\n");
    let plan = |library: &Library| {
        library.imports().plan_collection(&"kanon".into(), &table, &Hints::default(), Repeat::Add)
    };
    // Either would wait for a minute and then fail, if previews took the write lock.
    let planned = library
        .imports()
        .preview(|library| other.decks().create(&"kanon".into(), "Meanwhile").and(plan(library)));
    other.store.write_without_undo(|_| library.imports().preview(plan)).unwrap();
    library.imports().commit(&planned.unwrap(), &Default::default()).unwrap();
    assert_eq!(other.collection().holdings(&"kanon".into(), "").unwrap()[0].quantity, 2);
}

#[test]
fn a_commit_writes_what_was_previewed_or_nothing() {
    let (folder, library) = fresh();
    let table = folder.path().join("wolves.csv");
    let scan = folder.path().join("Ebb.png");
    std::fs::write(&table, WOLVES).unwrap();
    let preview = |id| {
        library
            .imports()
            .preview(|library| {
                library.imports().plan_game(
                    &table,
                    id,
                    &Hints::default(),
                    Extras::default(),
                    &Default::default(),
                )
            })
            .unwrap()
    };
    let ids = ["wolves".into(), "foxes".into()];
    let [first, second] = ids.each_ref().map(preview);
    std::fs::write(&table, "name,power\nOther,9\n").unwrap();
    library.imports().commit(&first, &Default::default()).unwrap();
    assert_eq!(library.values("power"), ["3", "1"]);
    assert_eq!(
        library.imports().commit(&second, &Default::default()).unwrap_err().kind(),
        ErrorKind::Stale
    );

    image::RgbImage::new(6, 9).save(&scan).unwrap();
    let scans = library
        .imports()
        .preview(|library| {
            library.imports().plan_scans(&"wolves".into(), folder.path(), &Default::default())
        })
        .unwrap();
    image::RgbImage::new(9, 6).save(&scan).unwrap();
    assert_eq!(
        library.imports().commit(&scans, &Default::default()).unwrap_err().kind(),
        ErrorKind::Stale
    );
}
