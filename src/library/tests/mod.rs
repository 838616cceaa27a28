//! The use cases, on a real database.

mod arranging;
mod collection;
mod entry;
mod history;
mod identity;
pub mod photos;
mod safety;

use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::exchange::{Hints, Source};
use crate::export::{Destination, Exports, PackDecks};
use crate::input;
use crate::input::{BasicRules, Counted, FromSet, QuickEntry};
use crate::model::{
    CardRef, ErrorKind, Face, GameId, Holding, HoldingField, PrintingId, Section, SectionRef,
    WantedCard,
};
use crate::query::Search;
use crate::rules::Legality;

const WITH_SCANS: &[u8] = include_bytes!("../../../tests/fixtures/format-1-scans.sqlite");

pub fn fresh() -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&folder.path().join("db")).unwrap();
    (folder, library)
}

/// With only an empty game, `g`.
pub fn without_built_in_games() -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open_with(&folder.path().join("db"), Vec::new()).unwrap();
    library.games().create(&"g".into(), "G").unwrap();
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

fn searching<'a>(cards: &'a Catalogue, owned: &'a [u32]) -> Search<'a> {
    Search { cards, owned, hide_practice: false, reach: crate::query::Reach::Names }
}

/// The game `g`, in which Bear has two printings, and its empty deck `D`.
pub fn woods() -> (TempDir, Library) {
    let (folder, library) = fresh();
    library.games().create(&"g".into(), "G").unwrap();
    let table = Source::pasted(
        "name,set,number,type\nBear,A,1,Beast\nBear,B,7,Beast\nFox,A,2,Beast\nOwl,A,3,Bird\n",
    );
    library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_cards(&"g".into(), &table, &Hints::default())
        })
        .unwrap();
    library.decks().create(&"g".into(), "D").unwrap();
    (folder, library)
}

pub fn woods_with_a_sideboard() -> (TempDir, Library) {
    let (folder, library) = woods();
    let add = |game: &mut crate::model::Game| {
        game.sections.push(Section::named("Side"));
        Ok(())
    };
    library.games().edit(&"g".into(), add).unwrap();
    (folder, library)
}

/// Shorthands, all in [`woods`]. Cards are typed as on the command line.
impl Library {
    fn card(&self, typed: &str) -> CardRef {
        input::identify_card(&self.cards().for_typed(&"g".into(), typed).unwrap(), typed)
    }

    fn printing(&self, typed: &str) -> PrintingId {
        let cards = self.cards().for_typed(&"g".into(), typed).unwrap();
        cards.id(input::find_card(&cards, typed).unwrap())
    }

    /// `details` are such as `finish=foil,notes=signed`.
    fn hold(&self, typed: &str, quantity: u32, details: &str) -> Change {
        let mut holding = Holding::of(self.card(typed), quantity);
        for (id, value) in if details.is_empty() { Vec::new() } else { fields(details) } {
            HoldingField::all()
                .find(|field| field.id() == id)
                .unwrap()
                .set(&mut holding, &value)
                .unwrap();
        }
        self.collection().add(&"g".into(), holding).unwrap()
    }

    fn put(&self, deck: &str, typed: &str, quantity: u32) {
        self.decks().add_card(self.deck_id(deck), &self.card(typed), quantity, None).unwrap();
    }

    fn rename(&self, typed: &str, name: &str) -> Change {
        self.cards()
            .edit(
                &"g".into(),
                self.printing(typed),
                &[("name".into(), name.into())],
                Renaming::Card,
            )
            .unwrap()
    }

    fn lines(&self, deck: &str) -> Vec<String> {
        let lines = self.decks().named(deck).unwrap().lines;
        lines.iter().map(|line| format!("{} {}", line.quantity, line.card.label())).collect()
    }

    fn listed(&self, game: &GameId, list: &CardList) -> Vec<String> {
        let lines = self.collection().list(game, list).unwrap();
        lines
            .iter()
            .map(|line| {
                format!("{} {} {}", line.quantity, line.card.name, line.card.set).trim().into()
            })
            .collect()
    }
}

fn want(name: &str, quantity: u32) -> WantedCard {
    WantedCard::new(CardRef::named(name), quantity)
}

/// A small picture, different for each shade.
pub fn picture(folder: &Path, shade: u8) -> PathBuf {
    let path = folder.join(format!("{shade}.png"));
    image::RgbImage::from_pixel(6, 9, image::Rgb([shade; 3])).save(&path).unwrap();
    path
}

/// Shorthands, all in Kanon.
impl Library {
    fn id(&self, name: &str) -> PrintingId {
        let cards = self.catalogue(&"kanon".into()).unwrap();
        cards.id(input::find_card(&cards, name).unwrap())
    }

    fn own(&self, name: &str, quantity: u32) -> Result<Change> {
        self.collection().add(
            &"kanon".into(),
            Holding { card: CardRef::named(name), quantity, ..Holding::default() },
        )
    }

    fn bring(&self, table: &str, repeat: Repeat) -> Result<super::ImportReport> {
        self.imports().run(Commit::Undoable, |library| {
            library.imports().plan_collection(
                &"kanon".into(),
                &Source::pasted(table),
                &Hints::default(),
                repeat,
            )
        })
    }

    fn held(&self) -> Vec<(String, u32, bool)> {
        let cards = self.catalogue(&"kanon".into()).unwrap();
        self.collection()
            .holdings(&"kanon".into(), "")
            .unwrap()
            .iter()
            .map(|holding| {
                (holding.reference(&cards).name, holding.quantity, holding.printing.is_some())
            })
            .collect()
    }
}

#[test]
fn an_unknown_card_resolves_by_itself_once_it_is_catalogued() {
    let (_folder, library) = fresh();
    library
        .own("Snow Lamp", 2)
        .and(library.decks().add_card(
            library.deck_id("Clock Rows"),
            &CardRef::named("Snow Lamp"),
            1,
            Some(SectionRef("spare")),
        ))
        .unwrap();
    let status = || library.decks().report(library.deck_id("Clock Rows")).unwrap().verdict.status;
    assert_eq!((library.held()[0].2, status()), (false, Legality::CannotTell));
    library.cards().add(&"kanon".into(), &fields("name=snow lamp,種別=アイテム")).unwrap();
    assert_eq!((library.held()[0].2, status()), (true, Legality::Legal));
}

#[test]
fn renaming_merging_and_deleting_cards_orphan_nothing() {
    let (_folder, library) = fresh();
    library.own("Pocket Watch", 2).unwrap();
    library
        .cards()
        .edit(
            &"kanon".into(),
            library.id("Pocket Watch"),
            &fields("name=Fob Watch"),
            Renaming::Card,
        )
        .unwrap();
    let has = |name: &str| {
        library.decks().named("Clock Rows").unwrap().lines.iter().any(|line| line.card.name == name)
    };
    assert!(has("Fob Watch") && library.held() == [("Fob Watch".into(), 2, true)]);
    library
        .cards()
        .merge(&"kanon".into(), library.id("Fob Watch"), library.id("Hourglass"))
        .unwrap();
    assert!(
        has("Hourglass") && !has("Fob Watch") && library.id("Fob Watch") == library.id("Hourglass")
    );
    library.cards().delete(&"kanon".into(), library.id("Hourglass")).unwrap();
    assert!(has("Hourglass") && library.held() == [("Hourglass".into(), 2, false)]);
}

#[test]
fn importing_a_newer_version_keeps_holdings_decks_rules_and_edits() {
    let (folder, library) = fresh();
    let import = |table: &str| {
        std::fs::write(folder.path().join("cards.tsv"), table).unwrap();
        library
            .imports()
            .run(Commit::Undoable, |library| {
                library.imports().plan_game(
                    &folder.path().join("cards.tsv"),
                    &"g".into(),
                    &Hints::default(),
                    Extras::default(),
                    &Default::default(),
                )
            })
            .unwrap()
    };
    import("Name\tSet\tImageFile\tCost\tText\nAsh Wlof\tA\tw\t1\told\n");
    library
        .decks()
        .create(&"g".into(), "D")
        .and(library.decks().add_card(library.deck_id("D"), &CardRef::named("Ash Wlof"), 2, None))
        .and(library.games().set_rules(&"g".into(), "rule a: count(deck) == 2"))
        .unwrap();
    library
        .collection()
        .add(
            &"g".into(),
            Holding { card: CardRef::named("Ash Wlof"), quantity: 2, ..Holding::default() },
        )
        .unwrap();
    library
        .cards()
        .edit(
            &"g".into(),
            library.collection().holdings(&"g".into(), "").unwrap()[0].printing.unwrap(),
            &fields("cost=9"),
            Renaming::Card,
        )
        .unwrap();

    import("Name\tSet\tImageFile\tCost\tText\nAsh Wolf\tA\tw\t2\tnew\nEbb\tA\te\t1\t\n");
    let cards = library.catalogue(&"g".into()).unwrap();
    let report = library.decks().report(library.deck_id("D")).unwrap();
    assert_eq!(
        (cards.len(), ["cost", "text"].map(|field| cards.get(cards.named("Ash Wolf")[0], field))),
        (2, ["9", "new"])
    );
    assert_eq!((report.verdict.status, report.missing()), (Legality::Legal, 0));
}

#[test]
fn a_preview_changes_nothing_and_a_second_import_must_add_or_replace() {
    let (folder, library) = fresh();
    const TABLE: &str = "name,qty,foil\nHourglass,2,foil\nHourglass,1,normal\n";
    assert_eq!(
        library
            .imports()
            .run(Commit::Preview, |library| library.imports().plan_collection(
                &"kanon".into(),
                &Source::pasted(TABLE),
                &Hints::default(),
                Repeat::Refuse
            ))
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
    let cards = library.catalogue(&"kanon".into()).unwrap();
    for (typed, change, name) in [
        ("61", 1, "ふだん着香里"),
        ("61 x3", 3, "ふだん着香里"),
        ("６１×２", 2, "ふだん着香里"),
        ("61 -1", -1, "ふだん着香里"),
        ("普段着香", 1, "ふだん着香里"),
        ("hourg x4", 4, "Hourglass"),
    ] {
        let read = QuickEntry::read(typed, searching(&cards, &[]), &FromSet::Any).unwrap();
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
            .decks()
            .create(&"kanon".into(), name)
            .and(library.decks().add_card(
                library.deck_id(name),
                &CardRef::named("Hourglass"),
                3,
                None,
            ))
            .unwrap();
    }
    let spares = || {
        library
            .collection()
            .list(&"kanon".into(), &CardList::Spares { keep: 0 })
            .unwrap()
            .iter()
            .map(|line| line.quantity)
            .sum::<u32>()
    };
    assert_eq!(
        (library.decks().report(library.deck_id("Two")).unwrap().missing(), spares()),
        (0, 1)
    );
    library.decks().edit(library.deck_id("One"), |deck| deck.assembled = true).unwrap();
    let card = library.decks().report(library.deck_id("Two")).unwrap().stock.remove(0);
    assert_eq!(
        (card.missing, Text::List(card.whereabouts).to_string()),
        (2, "1 lent to a friend, 3 in the deck One, 1 in Blue box".into())
    );
}

#[test]
fn one_switch_hides_the_practice_cards() {
    let (_folder, library) = fresh();
    library.decks().create(&"kanon".into(), "Empty").and(library.own("祈祷", 1)).unwrap();
    library.settings().set_preferences(|saved| saved.hide_practice = true).unwrap();
    assert_eq!(
        Search {
            hide_practice: true,
            ..searching(&library.catalogue(&"kanon".into()).unwrap(), &[])
        }
        .printings("")
        .unwrap()
        .len(),
        18
    );
    assert_eq!(
        library
            .collection()
            .set_progress(&"kanon".into())
            .unwrap()
            .iter()
            .map(|set| (set.owned, set.printings))
            .collect::<Vec<_>>(),
        [(1, 18)]
    );
    assert!(library.decks().repair(library.deck_id("Empty"), false).unwrap().edits.is_empty());
}

#[test]
fn a_deck_goes_back_to_any_version() {
    let (_folder, library) = fresh();
    let before = library.decks().named("Clock Rows").unwrap();
    library
        .decks()
        .add_card(library.deck_id("Clock Rows"), &CardRef::named("Hourglass"), 2, None)
        .and(library.decks().restore(library.deck_id("Clock Rows"), 1))
        .unwrap();
    assert_eq!(
        (
            library.decks().named("Clock Rows").unwrap(),
            library.decks().history(library.deck_id("Clock Rows")).unwrap().len()
        ),
        (crate::model::Deck { sample: false, ..before }, 3)
    );
}

#[test]
fn the_form_writes_rules_beside_hand_written_ones() {
    let mut game = crate::model::Game {
        rules: "format a\n  en: A\nrule mine: count(deck) > 0\n".into(),
        ..crate::model::Game::blank("g", "G")
    };
    let basics = BasicRules { sizes: vec![[Some(40), None]], copies: Some(3) };
    basics.apply(&mut game).unwrap();
    assert_eq!((BasicRules::of(&game), super::games::validate(&game)), (basics, Ok(())));
    BasicRules::default().apply(&mut game).unwrap();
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
    let receipt = library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_scans(&"kanon".into(), &scans, &Default::default())
        })
        .unwrap();
    assert_eq!((receipt.count, receipt.notes.problems.len()), (3, 1));

    Exports::new(&library)
        .write_pack(&"kanon".into(), PackDecks::All, &Destination::new(folder.path().join("pack")))
        .unwrap();
    library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_game(
                &folder.path().join("pack"),
                &"copy".into(),
                &Hints::default(),
                Extras::default(),
                &Default::default(),
            )
        })
        .unwrap();
    assert_eq!(
        Exports::new(&library).catalogue_csv(&"copy".into(), false),
        Exports::new(&library).catalogue_csv(&"kanon".into(), false)
    );
    assert!(library.decks().legal(library.deck_id("Clock Rows (copy)")).is_ok());
    let backup = Library::open(&library.upkeep().back_up().unwrap()).unwrap();
    let cards = backup.catalogue(&"copy".into()).unwrap();
    assert!(
        backup
            .pictures()
            .image(cards.scan(cards.numbered("61")[0], Face::Back).unwrap())
            .unwrap()
            .is_some()
    );
}

impl Library {
    pub fn deck_id(&self, name: &str) -> crate::model::DeckId {
        self.decks().id_of(name).unwrap()
    }
}

/// Adds one of the games in `examples/`, with its decks.
pub fn import_example(library: &Library, name: &str) {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
    let extras = super::Extras { decks: true, ..Default::default() };
    let plan = |library: &Library| {
        library.imports().plan_game(
            &*folder,
            &name.into(),
            &Hints::default(),
            extras,
            &Default::default(),
        )
    };
    library.imports().run(Commit::Undoable, plan).unwrap();
}
