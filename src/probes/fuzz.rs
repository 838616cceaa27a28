//! Each parser that we wrote, fed any bytes. None may panic, hang or lose a line.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::{Hints, Notes, Source, catalogue, collection, deck};
use crate::games::require_ruleset;
use crate::model::{Card, Catalogue, Deck, Game, Result};
use crate::query::{Query, Reach, search};
use crate::rules::Rulebook;

/// Each built-in game, with one of its decks.
static GAMES: LazyLock<Vec<(Catalogue, Deck)>> = LazyLock::new(|| {
    let load = |pack: BuiltIn| {
        let pack = pack.read(&mut Notes::default()).ok()?;
        let cards = Catalogue::of_cards(pack.game.into(), &pack.cards);
        let deck =
            deck::read(pack.decks.first()?, &cards, &Hints::default(), &mut Notes::default())
                .ok()?;
        Some((cards, deck))
    };
    BuiltIn::all().filter_map(load).collect()
});

/// Feeds `bytes` to the parser named `query`, `rules`, `effect`, `deck`, `table`, `json` or
/// `archive`. For `download` they are files, each after a line that starts with `>>` and names it.
pub fn feed(parser: &str, bytes: &[u8]) {
    let (cards, sample) = &GAMES[bytes.len() % GAMES.len()];
    let text = String::from_utf8_lossy(bytes);
    let source = Source { name: String::new(), bytes: bytes.into() };
    let hints = &Hints::default();
    let notes = &mut Notes::default();
    let outcome = match parser {
        "query" => Query::searched(&text, cards)
            .map(|query| drop(search(cards, &query, &[], Reach::NamesAndText))),
        "rules" => Rulebook::parse(&text, cards)
            .map(|book| book.formats().iter().for_each(|format| drop(format.check(sample, cards)))),
        "effect" => {
            let mut card = Card::default();
            card.set_field("effect", &text);
            require_ruleset(&cards.game).and_then(|ruleset| ruleset.check_effect(&card, cards))
        }
        "deck" => deck::read(&source, cards, hints, notes).map(|read| {
            let again =
                deck::read(&Source::pasted(&deck::write_text(&read, cards)), cards, hints, notes);
            assert_eq!(
                again.map_or(0, |deck| deck.copies()),
                read.copies(),
                "copies were lost in a round trip"
            );
        }),
        "table" => catalogue::read_cards(&source, &cards.game, hints, notes)
            .and(collection::read(&source, cards, hints, notes))
            .map(drop),
        "json" => import(|folder| write(&folder.join("cards.json"), bytes)),
        "archive" => import(|folder| write(&folder.join("game.zip"), bytes)),
        "download" => import(|folder| {
            for (name, contents) in text.split(">>").filter_map(|file| file.split_once('\n')) {
                let is_within =
                    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
                if is_within {
                    write(&folder.join(name), contents.as_bytes());
                }
            }
            folder.to_owned()
        }),
        other => panic!("there is no parser called {other}"),
    };
    // Showing an error slices the input at its spot.
    outcome.err().map(|error| error.to_string());
}

/// A name that the file system refuses is simply a file that is not there.
fn write(path: &Path, bytes: &[u8]) -> PathBuf {
    path.parent().map(std::fs::create_dir_all);
    std::fs::write(path, bytes).ok();
    path.to_owned()
}

/// Imports what `fill` puts in a folder. A game that is read must also survive being stored.
fn import(fill: impl FnOnce(&Path) -> PathBuf) -> Result<()> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let read = catalogue::Imported::read(
        &fill(folder.path()),
        None,
        &Hints::default(),
        &mut Notes::default(),
    )?;
    let stored = serde_json::to_string(&read.game).expect("a game is plain data");
    serde_json::from_str::<Game>(&stored).expect("a stored game opens");
    Rulebook::of(&Catalogue::of_cards(read.game.into(), &read.cards)).map(drop)
}
